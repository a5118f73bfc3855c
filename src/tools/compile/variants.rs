//! Building many variants of one source at once. Such a build only saves time: the real one decides.
//!
//! A compiler spends most of its time on starting and on the standard library. So a pack is the source
//! itself, in which a function has one more body for each variant that changes it:
//!
//! ```text
//! int bfs() { if (variant != 1 && variant != 2) { ... } else if (variant == 1) { ... } else { ... } }
//! ```
//!
//! The types, the globals and the prototypes stay as they are. An environment variable chooses the
//! variant, and variant 0 is the unchanged source.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use log::debug;
use regex_lite::{Captures, Regex, escape};

use super::compiler::Compiler;
use super::error::CompileError;
use super::executable::Executable;
use super::source::Source;
use crate::tools::language::Language;
use crate::tools::token::{closing, end_of_line, tokens, without_bom};

const VARIABLE: &str = "LIFTMAZE_VARIANT";

/// How many variants of `source` to build at once.
pub fn capacity(source: &Source) -> usize {
    let (variants, bytes) = match source.language {
        Language::C | Language::Cpp => (140, 200 << 10),
        // A Java method may have at most 64 KB of code.
        _ => (40, 80 << 10),
    };
    (bytes / source.bytes.len().max(1)).clamp(1, variants)
}

/// The parts of `source` that variants may change, if they are built together: the bodies of its
/// functions. Python needs no build, so there it is the whole.
pub fn bodies(source: &Source) -> Vec<Range<usize>> {
    let cuts = match source.language {
        Language::Python => vec![0, source.bytes.len()],
        language => cuts(&source.bytes, language),
    };
    cuts.into_iter().tuples().map(|(from, to)| from..to).collect()
}

/// A build of each variant that compiles. The pack leaves out those that the compiler blames.
///
/// It gives `None` if the pack itself is at fault: if it does not compile, or if the unchanged source in
/// it fails `is_trusted`. That never happens to one variant alone.
pub fn build(
    compiler: Compiler,
    source: &Source,
    variants: &[Source],
    is_trusted: impl Fn(&Executable) -> Result<bool>,
) -> Result<Option<Vec<Option<Executable>>>> {
    if variants.len() == 1 || source.language == Language::Python {
        return variants.iter().map(|it| Ok(Some(compiler.compile(it)?.ok()))).collect();
    }
    let mut members = (1..).zip(variants.iter().map(parts)).collect_vec();
    let own = parts(source);
    if members.iter().any(|(_, parts)| parts.iter().step_by(2).ne(own.iter().step_by(2))) {
        debug!("a pack is given up, since a variant differs outside the bodies of functions");
        return Ok(None);
    }
    let pack = loop {
        let text = PackSource::new(source.language, &own, &members);
        let packed = Source { bytes: text.bytes.clone(), ..source.clone() };
        let blamed = match compiler.compile(&packed)? {
            Ok(pack) => break pack,
            Err(error) => text.blamed(&error, source),
        };
        if blamed.is_empty() || blamed.contains(&0) {
            debug!("a pack is given up, since its error is in no variant");
            return Ok(None);
        }
        debug!("a pack is built again, without the variants that have errors: {blamed:?}");
        members.retain(|(number, _)| !blamed.contains(number));
    };
    let choose = |number: usize| pack.with_variable(VARIABLE, number.to_string());
    if !is_trusted(&choose(0))? {
        debug!(
            "a pack is given up, since the unchanged source does not run there as it does alone"
        );
        return Ok(None);
    }
    let is_built = |number: usize| members.iter().any(|member| member.0 == number);
    let builds = (1..=variants.len()).map(|number| is_built(number).then(|| choose(number)));
    Ok(Some(builds.collect()))
}

/// `source` in pieces, of which every second one is the body of a function, without its braces.
fn parts(source: &Source) -> Vec<&[u8]> {
    let text = without_bom(&source.bytes);
    let cuts = [vec![0], cuts(text, source.language), vec![text.len()]].concat();
    cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// Where each body of a function begins, and where it ends.
fn cuts(text: &[u8], language: Language) -> Vec<usize> {
    let all = tokens(text, language);
    let mut cuts = Vec::new();
    let mut follows_parameters = false;
    let mut at = 0;
    while let Some(token) = all.get(at) {
        let is_body = token.is("{") && follows_parameters;
        follows_parameters |= token.is("(");
        follows_parameters &= !token.is("; { } = class struct union enum interface namespace");
        match closing(&all, at) {
            Some(close) if is_body || !token.is("{") => {
                if is_body {
                    cuts.extend([token.end(), all[close].start]);
                }
                at = close + 1;
            }
            _ if token.is_define() => at = end_of_line(text, &all, at),
            _ => at += 1,
        }
    }
    cuts
}

/// The source of a pack.
#[derive(Default)]
struct PackSource {
    bytes: Vec<u8>,
    /// For each line, the variant whose body it is in.
    owners: Vec<Option<usize>>,
}

impl PackSource {
    fn new(language: Language, own: &[&[u8]], members: &[(usize, Vec<&[u8]>)]) -> Self {
        let [before, chosen, after] = chooser(language);
        let mut text = Self::default();
        text.add(None, before.as_bytes());
        for (index, &own) in own.iter().enumerate() {
            let bodies = members.iter().map(|(number, parts)| (*number, parts[index]));
            let others = bodies.filter(|(_, body)| *body != own).collect_vec();
            let Some((last, _)) = others.last() else {
                text.add((index % 2 == 1).then_some(0), own);
                continue;
            };
            let is_own =
                others.iter().map(|(number, _)| format!("{chosen} != {number}")).join(" && ");
            text.add_block(&format!("if ({is_own})"), 0, own, language);
            for (number, body) in &others {
                let test = if number == last {
                    String::new()
                } else {
                    format!("if ({chosen} == {number})")
                };
                text.add_block(&format!("else {test}"), *number, body, language);
            }
        }
        text.add(None, after.as_bytes());
        text
    }

    fn add_block(&mut self, head: &str, owner: usize, body: &[u8], language: Language) {
        self.add(None, format!("{head} {{").as_bytes());
        // gcc and clang let each block have labels of its own.
        let all = tokens(body, language);
        let jumps = all.windows(2).filter(|pair| language.is_c_or_cpp() && pair[0].is("goto"));
        for label in jumps.map(|pair| pair[1].text).unique() {
            self.add(None, &[b"__label__ ", label, b";"].concat());
        }
        self.add(Some(owner), body);
        self.add(None, b"}");
    }

    fn add(&mut self, owner: Option<usize>, lines: &[u8]) {
        self.owners.extend(lines.split(|&byte| byte == b'\n').map(|_| owner));
        self.bytes.extend([lines, b"\n"].concat());
    }

    /// The variants whose lines the compiler mentions. Its words may be in any human language.
    fn blamed(&self, error: &CompileError, source: &Source) -> Vec<usize> {
        let file = escape(&source.path.to_string_lossy());
        let places =
            Regex::new(&format!(r"(?m)^{file}:(\d+)(:\d+:  )?")).expect("the name is escaped");
        let owner = |found: Captures| {
            let owner = (*self.owners.get(found[1].parse::<usize>().ok()?.checked_sub(1)?)?)?;
            // An indented line only says where a template was used.
            (owner != 0 || found.get(2).is_none()).then_some(owner)
        };
        places.captures_iter(&error.messages).filter_map(owner).unique().collect()
    }
}

/// The code that goes before the source, that names the chosen variant, and that goes after the source.
fn chooser(language: Language) -> [String; 3] {
    match language {
        Language::Rust => [
            String::new(),
            format!("crate::{VARIABLE}.with(|it| *it)"),
            format!(
                r#"thread_local!(static {VARIABLE}: u32 = std::env::var("{VARIABLE}").unwrap().parse().unwrap());"#
            ),
        ],
        Language::Java => [
            String::new(),
            format!("{VARIABLE}.IT"),
            format!(
                r#"class {VARIABLE} {{ static final int IT = Integer.parseInt(System.getenv("{VARIABLE}")); }}"#
            ),
        ],
        _ => [
            format!(
                "#include <stdlib.h>\nstatic int {VARIABLE}(void) {{ static int it = -1;\n\
                 return it < 0 ? (it = atoi(getenv(\"{VARIABLE}\"))) : it; }}"
            ),
            format!("{VARIABLE}()"),
            String::new(),
        ],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::compile::compiler::Mode;
    use crate::tools::language::DIALECTS;
    use crate::tools::process::{Deadline, command};

    fn source(language: Language, text: &str) -> Source {
        Source::new("sol", language, text)
    }

    /// What each variant prints, with `ANSWER` replaced. The pack is trusted if 0 gives `control`.
    fn outputs(
        language: Language,
        text: &str,
        control: &str,
        answers: &[&str],
    ) -> Option<Vec<String>> {
        let with = |answer: &&str| source(language, &text.replace("ANSWER", answer));
        let variants = answers.iter().map(with).collect_vec();
        let dialect = *DIALECTS.iter().find(|it| it.language == language).unwrap();
        let mode = Mode::Quick { recipe: Default::default(), size: 0 };
        let compiler =
            Compiler { judge: None, stack: 8 << 20, dialect, mode, deadline: Deadline::NEVER };
        let output = |build: &Executable| {
            let output = command(&build.command).envs(build.variables.clone()).output().unwrap();
            String::from_utf8(output.stdout).unwrap()
        };
        let builds =
            build(compiler, &with(&"0"), &variants, |it| Ok(output(it) == control)).unwrap()?;
        Some(builds.iter().map(|it| it.as_ref().map_or("CE".to_owned(), output)).collect())
    }

    #[test]
    fn only_the_bodies_of_functions_can_differ() {
        let text = "#define F(x) { 1; }\nconst int N = 2;\nint d[] = {3}, g(int);\n\
                    struct P { int x = 4; P(int y = 5) : x(y) { 6; } bool operator<(P) const { 7; } };\n\
                    template <class T> auto f(T) -> T { if (8) { 9; } }";
        let bodies = bodies(&source(Language::Cpp, text));
        let inside = bodies.into_iter().flat_map(|body| text[body].chars());
        assert_eq!(String::from_iter(inside.filter(char::is_ascii_digit)), "6789");
    }

    #[test]
    fn each_variant_runs_its_own_code_and_one_that_does_not_compile_is_left_out() {
        let text = r#"fn f() -> i32 { ANSWER } fn main() { print!("{}", f() + 10 * ANSWER) }"#;
        let printed = outputs(Language::Rust, text, "0", &["1", "no", "2", "true"]);
        assert_eq!(printed.unwrap(), ["11", "CE", "22", "CE"]);
        assert_eq!(outputs(Language::Rust, text, "9", &["1", "2"]), None);
    }

    #[test]
    fn a_pack_that_is_itself_at_fault_blames_no_variant() {
        let text = r#"const fn f() -> i32 { ANSWER } fn main() { print!("{}", f()) }"#;
        assert_eq!(outputs(Language::Rust, text, "0", &["1", "2"]), None);
        assert_eq!(
            outputs(Language::Rust, "const A: i32 = ANSWER; fn main() {}", "", &["1", "2"]),
            None
        );
    }

    #[test]
    #[ignore = "needs gcc, g++ and javac"]
    fn operators_prototypes_macros_labels_and_globals_work_in_a_pack() {
        let cpp = r#"#include <cstdio>
            #include <queue>
            #define int long long
            #define SHOW(x) printf("%lld", x)
            struct P { int x; }; bool operator<(P a, P b) { return a.x < b.x; }
            int f(), v1 = SHOW(7LL);
            signed main() { goto end; end: SHOW(f() + ANSWER); }
            template <class T> T same(T x) { return x + (ANSWER - ANSWER); }
            int f() { std::priority_queue<P> q; q.push({ANSWER}); return same(q.top().x); }"#;
        let c = "#include <stdio.h>\nmain() { int x = 2 * ANSWER; printf(\"7%d\", x); return 0; }";
        let java = r#"public class A { static int f() { return ANSWER; }
            public static void main(String[] a) throws Exception { System.out.print("7" + 2 * f()); } }"#;
        for (language, text) in [(Language::Cpp, cpp), (Language::C, c), (Language::Java, java)] {
            let printed = outputs(language, text, "70", &["no", "1", "no", "2"]);
            assert_eq!(printed.unwrap(), ["CE", "72", "CE", "74"], "{language:?}");
        }
    }
}
