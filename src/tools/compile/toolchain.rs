//! Finding the compiler of each language, and running it. It may hang or flood as any program may.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, io, iter};

use anyhow::{Context, Result, bail};
use log::debug;

use crate::tools::language::Language;
use crate::tools::process::{self, Deadline, Ending, Guard, Limits, NO_LIBRARY, Role};
use crate::tools::text::{megabytes, printable, seconds, shell};
use crate::tools::timing;

/// A source with a huge array that is not all zeros makes an executable as large as that array.
pub const GUARD: Guard = Guard {
    role: Role::Tool,
    limits: Limits { time: timing::COMPILER_LIMIT, memory: 4 << 30 },
    most_printed: 64 << 20,
    most_written: 1 << 30,
    folder: None,
    deadline: Deadline::NEVER,
};

/// How much the trace shows of what a tool said.
const TRACED_LINES: usize = 5;

/// The user's own packages are in the home folder, which a run does not have.
const PYTHON_PATHS: &str =
    "import site, sys; print(*sys.path, site.getusersitepackages(), sys.executable, sep=chr(10))";

pub struct Toolchain {
    /// The words that start the compiler, or for Python the interpreter.
    pub compiler: Vec<OsString>,
    /// The PATH for a C or C++ compiler and its programs.
    pub path: Option<OsString>,
    /// The `java` that belongs to the compiler. The one on the PATH may be older.
    pub runtime: Option<OsString>,
    /// Where Python finds its own modules.
    pub libraries: Vec<PathBuf>,
    /// A Mac's `g++` is clang too.
    pub is_clang: bool,
    /// LLVM's own clang for Windows uses that linker, which has other flags and no `-lm`.
    pub has_microsoft_linker: bool,
}

impl Toolchain {
    /// The search for a compiler is made only once.
    pub fn of(language: Language) -> Result<&'static Self> {
        static FOUND: [OnceLock<Toolchain>; 5] = [const { OnceLock::new() }; 5];
        let found = &FOUND[language as usize];
        match found.get() {
            Some(toolchain) => Ok(toolchain),
            None => Self::find(language).map(|toolchain| found.get_or_init(|| toolchain)),
        }
    }

    pub fn command(&self) -> Command {
        command(&self.compiler, self.path.as_deref())
    }

    fn find(language: Language) -> Result<Self> {
        let (variable, names, install): (_, &[&str], _) = match language {
            Language::C => (Some("CC"), &["gcc", "clang", "cc"], "gcc (on Windows, MinGW-w64)"),
            Language::Cpp => {
                (Some("CXX"), &["g++", "clang++", "c++"], "g++ (on Windows, MinGW-w64)")
            }
            Language::Rust => (None, &["rustc"], "Rust, from https://rustup.rs"),
            Language::Java => (None, &["javac"], "a Java Development Kit (JDK)"),
            Language::Python => (None, &["python3", "python", "py"], "Python 3"),
        };
        let chosen = variable.map(words).unwrap_or_default();
        if let (Some(variable), Some(name)) = (variable, chosen.first()) {
            let reply = ask(language, &chosen)?.with_context(|| {
                let name = printable(&name.to_string_lossy());
                format!("cannot start `{name}`; install it or {install}, or correct {variable}")
            })?;
            return Ok(Self::from_reply(language, chosen, &reply.text));
        }
        for name in names {
            if let Some(reply) = ask(language, &[name.into()])?.filter(|reply| reply.succeeded) {
                return Ok(Self::from_reply(language, vec![name.into()], &reply.text));
            }
            debug!("`{name}` is passed over, since it does not tell its version");
        }
        let or_name_it = variable.map(|variable| format!(", or set {variable} to its full path"));
        bail!(
            "cannot find `{}`; install {install}, and put it on your PATH{}",
            names[0],
            or_name_it.unwrap_or_default()
        )
    }

    fn from_reply(language: Language, compiler: Vec<OsString>, reply: &str) -> Self {
        let has_microsoft_linker = reply.contains("-windows-msvc");
        let is_clang = reply.contains("clang");
        let path = path_for(language, &compiler);
        let mut found = Self {
            compiler,
            path,
            runtime: None,
            libraries: Vec::new(),
            is_clang,
            has_microsoft_linker,
        };
        if language == Language::Python {
            found.libraries = reply.lines().map(PathBuf::from).collect();
            if let Some(python) = found.libraries.pop().filter(|path| path.is_file()) {
                found.compiler = vec![python.into()];
            }
        } else if language == Language::Rust {
            // rustup's `rustc` would obey a `rust-toolchain.toml` beside the source.
            let rustc = Path::new(reply.trim())
                .join("bin/rustc")
                .with_extension(env::consts::EXE_EXTENSION);
            if rustc.is_file() {
                found.compiler = vec![rustc.into()];
            }
        } else if let Some(home) =
            reply.lines().find_map(|line| line.trim().strip_prefix("java.home = "))
        {
            let java = Path::new(home).join("bin/java").with_extension(env::consts::EXE_EXTENSION);
            found.runtime = java.is_file().then(|| java.into());
        }
        debug!("the tool for {} is {}", language.name(), shell::line(&found.compiler));
        found
    }
}

/// MinGW and its programs find their DLLs through PATH, where they may be missing, or may come after
/// those of another MinGW. So the compiler's own folder goes first.
fn path_for(language: Language, compiler: &[OsString]) -> Option<OsString> {
    if !language.is_c_or_cpp() {
        return None;
    }
    let own_folder = which::which(&compiler[0]).ok()?.parent()?.to_owned();
    let others = env::var_os("PATH").unwrap_or_default();
    env::join_paths(iter::once(own_folder).chain(env::split_paths(&others))).ok()
}

fn command(words: &[OsString], path: Option<&OsStr>) -> Command {
    let mut command = process::command(words);
    command.envs(path.map(|path| ("PATH", path)));
    command
}

/// What a tool says about itself, if it can be started.
fn ask(language: Language, words: &[OsString]) -> Result<Option<Messages>> {
    let mut command = command(words, path_for(language, words).as_deref());
    command.args(match language {
        // `python3` is often a slow wrapper, or on Windows the Microsoft Store's stub.
        Language::Python => &["-X", "utf8", "-I", "-c", PYTHON_PATHS][..],
        Language::Java => &["-J-XshowSettings:properties", "-version"],
        Language::Rust => &["--print", "sysroot"],
        _ => &["--version"],
    });
    if language == Language::Rust {
        command.current_dir(env::temp_dir());
    }
    match run(command, b"", &GUARD) {
        Err(error) if error.is::<io::Error>() => Ok(None),
        Ok(Messages { stopped: Some(why), .. }) => bail!(why),
        reply => reply.map(Some),
    }
}

/// All that a tool printed.
pub struct Messages {
    pub text: String,
    pub succeeded: bool,
    /// What happened, if the tool did not come to its own end.
    pub stopped: Option<String>,
}

pub fn run(command: Command, input: &[u8], guard: &Guard) -> Result<Messages> {
    let name = printable(&command.get_program().to_string_lossy());
    let line = shell::line(iter::once(command.get_program()).chain(command.get_args()));
    let outcome = process::run(command, process::file_with(input)?, guard)
        .inspect_err(|error| debug!("{line}: {error}"))
        .with_context(|| format!("cannot start `{name}`"))?;
    debug!("{line}: {outcome}");
    let text = String::from_utf8_lossy(&[outcome.stderr, outcome.stdout].concat()).into_owned();
    for line in text.lines().take(TRACED_LINES) {
        debug!("{name} said: {line}");
    }
    let why = match &outcome.ending {
        Ending::Finished | Ending::Exited(_) => None,
        Ending::Crashed { how, .. } => Some(format!("itself crashed, with {how}")),
        Ending::NoLibrary => Some(format!("could not start: {NO_LIBRARY}")),
        Ending::TimedOut => Some(format!("was stopped after {}", seconds(guard.limits.time))),
        Ending::OutOfMemory => Some(format!("was stopped at {}", megabytes(outcome.memory))),
        Ending::Flooded => Some("was stopped for printing far too much".to_owned()),
        Ending::FilledFiles => Some(format!(
            "was stopped for writing {} MB; a huge array with a first value can cause that",
            guard.most_written >> 20
        )),
    };
    let stopped = why.map(|why| format!("`{name}` {why}"));
    Ok(Messages { text, succeeded: outcome.ending == Ending::Finished, stopped })
}

/// The user's own flags for a C or C++ compiler.
pub fn own_flags(language: Language) -> Vec<OsString> {
    [words("CPPFLAGS"), words(if language == Language::C { "CFLAGS" } else { "CXXFLAGS" })].concat()
}

/// The words of an environment variable, such as `CXXFLAGS`. The name of a file stays whole.
pub fn words(variable: &str) -> Vec<OsString> {
    let value = env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() || which::which(&value).is_ok() {
        return vec![value];
    }
    let text = value.to_string_lossy();
    // On Windows a backslash separates folders, and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.into_owned() };
    shlex::split(&text).map_or(vec![value], |words| words.into_iter().map(Into::into).collect())
}
