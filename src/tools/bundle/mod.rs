//! Single source files for a judge's form, put together from text embedded at build time.

use regex_lite::Regex;

use crate::tools::problem::{Facts, Problem};
use crate::tools::text::c_escape;

const SEARCH: &str = include_str!("../../solver/search.rs");
const CREDIT: &str = concat!("Made by liftmaze ", env!("CARGO_PKG_VERSION"), " (MIT licence).");

pub fn rust(problem: &dyn Problem, no_route: &str) -> String {
    let Facts { name, title, rust_rules: rules, rust_main: main, .. } = problem.facts();
    let rules = module(name, rules);
    let search = module("search", SEARCH);
    let console = module("console", include_str!("console.rs"));
    let word = no_route.escape_default();
    format!(
        r#"// {title}. Compile with Rust 1.56 or later, in any edition: rustc -O main.rs
// {CREDIT}

{rules}
const NO_ROUTE: &str = "{word}";

{main}
#[allow(dead_code)]
{search}
{console}"#
    )
}

pub fn cpp(problem: &dyn Problem, no_route: &str) -> String {
    let Facts { title, cpp, .. } = problem.facts();
    let head = include_str!("head.cpp");
    let search = include_str!("search.cpp");
    let reader = include_str!("reader.cpp");
    let word = c_escape(no_route);
    format!(
        r#"// {title}. Compile as C++98 or later: g++ -O2 main.cpp
// {CREDIT}

{head}
{cpp}
const char* const NO_ROUTE = "{word}";

{search}
{reader}"#
    )
}

/// The search alone, as one module to paste into any Rust program.
pub fn rust_bfs() -> String {
    let api = include_str!("../../solver/bfs.rs").replace("use liftmaze::", "use bfs::");
    let api = module("api", &without_reference(&api));
    let search = module("search", SEARCH);
    let inside =
        format!("pub use self::api::Bfs;\npub use self::search::Space;\n\n{api}\n{search}");
    format!(
        "// Paste above your solution. Needs Rust 1.56 or later.\n// {CREDIT}\n\n\
         #[allow(dead_code, unused_imports)]\n{}",
        module("bfs", &inside)
    )
}

/// The search alone, to paste into any C++ program.
pub fn cpp_bfs() -> String {
    let api = include_str!("bfs.cpp");
    format!(
        "// Paste above your solution. Needs C++98 or later.\n// {CREDIT}\n\n\
         #ifndef LIFTMAZE_BFS\n#define LIFTMAZE_BFS\n\n{api}\n#endif\n"
    )
}

/// Drops the sections that end a doc comment and that only the library's manual needs.
fn without_reference(source: &str) -> String {
    let sections = Regex::new(r" *///\n */// # (Panics|Complexity)\n( *///.*\n)*");
    sections.expect("the pattern is valid").replace_all(source, "").into_owned()
}

/// A file as an inline module. Only its indentation changes.
fn module(name: &str, source: &str) -> String {
    let indent = |line: &str| format!("    {line}").trim_end().to_owned() + "\n";
    format!("mod {name} {{\n{}}}\n", source.lines().map(indent).collect::<String>())
}
