//! Single source files for a judge's form, put together from text embedded at build time.

const BFS: &str = include_str!("../solver/bfs.rs");

/// The modules of `solver` that every problem needs.
const SHARED: [(&str, &str); 7] = [
    ("bfs", BFS),
    ("run", include_str!("../solver/run.rs")),
    ("scan", include_str!("../solver/scan.rs")),
    ("bulk", include_str!("../solver/bulk.rs")),
    ("token", include_str!("../solver/token.rs")),
    ("cursor", include_str!("../solver/cursor.rs")),
    ("error", include_str!("../solver/error.rs")),
];

const CREDIT: &str = concat!("Made by liftmaze ", env!("CARGO_PKG_VERSION"), " (MIT licence).");

/// One problem's share of a bundle.
pub struct Sources {
    title: &'static str,
    module: &'static str,
    /// The problem's type, in both languages.
    name: &'static str,
    rust: &'static str,
    cpp: &'static str,
}

pub const LIFT: Sources = Sources {
    title: "A strange lift (HDU 1548, Luogu P1135, ybt 1360)",
    module: "lift",
    name: "Lift",
    rust: include_str!("../solver/lift.rs"),
    cpp: include_str!("../problem/lift/submission.cpp"),
};

pub const MAZE: Sources = Sources {
    title: "Number Maze (TZOJ 3709)",
    module: "maze",
    name: "Maze",
    rust: include_str!("../solver/maze.rs"),
    cpp: include_str!("../problem/maze/submission.cpp"),
};

impl Sources {
    pub fn rust(&self, unreachable: &str) -> String {
        let Self { title, module, name, rust, .. } = *self;
        let word = unreachable.escape_default();
        let modules: String = [(module, rust)].into_iter().chain(SHARED).map(wrap).collect();
        format!(
            r#"// {title}
// Compile with Rust 1.56 or later, in any edition: rustc -O main.rs
// {CREDIT}

fn main() {{
    let (input, output) = (std::io::stdin(), std::io::stdout());
    let result = run::solve::<{module}::{name}, _, _>(input.lock(), output.lock(), "{word}");
    if let Err(error) = result {{
        eprintln!("error: {{}}", error);
        std::process::exit(2);
    }}
}}
{modules}"#
        )
    }

    pub fn cpp(&self, unreachable: &str) -> String {
        let Self { title, name, cpp, .. } = *self;
        let (common, word) = (include_str!("common.cpp"), cpp_escape(unreachable));
        format!(
            r#"// {title}
// Compile as C++98 or later: g++ -O2 main.cpp
// {CREDIT}

{common}
{cpp}
int main() {{
    solve<{name}>("{word}");
    return 0;
}}
"#
        )
    }
}

/// The search alone, as a module to paste into any Rust program.
pub fn bfs() -> String {
    let module = wrap(("bfs", BFS));
    format!("// Paste above your solution. Needs Rust 1.56 or later.\n// {CREDIT}\n{module}")
}

/// A file as an inline module. Judges limit a source's size, so it is indented with tabs.
fn wrap((name, source): (&str, &str)) -> String {
    let with_tabs = |line: &str| {
        let depth = (line.len() - line.trim_start_matches(' ').len()) / 4;
        format!("{}{}\n", "\t".repeat(depth), &line[4 * depth..])
    };
    let source: String =
        source.replace("use liftmaze::", "use bfs::").lines().map(with_tabs).collect();
    format!("\n#[allow(dead_code)]\nmod {name} {{\n{source}}}\n")
}

/// The inside of a C++ string literal. Three octal digits cannot swallow the next character as a
/// hex escape can, and escaping `?` rules out trigraphs.
fn cpp_escape(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    text.bytes().map(escape).collect()
}
