//! Quick builds of many variants of one source. They only filter: the real build decides.
//!
//! A compiler spends most of its time on starting and on the standard library. So the variants are
//! packed into one file, each in a scope of its own, and an argument says which of them to run.

use anyhow::Result;
use itertools::Itertools;
use regex_lite::{Regex, escape};

use super::compile::{CompileError, Compiler, Executable};
use super::java;
use super::source::Source;
use crate::tools::language::Language;
use crate::tools::token::{Kind, Token, closing, tokens, without_bom};

pub enum Variant {
    Built(Executable),
    Refused,
    /// It could not be packed, so it must be built alone.
    Unpacked,
}

/// Packs `variants` of `original`. Those that the compiler blames are left out, and it tries again.
pub fn build(compiler: Compiler, original: &Source, variants: &[Vec<u8>]) -> Result<Vec<Variant>> {
    let language = compiler.dialect.language;
    let mut results = variants.iter().map(|_| Variant::Unpacked).collect_vec();
    // The original goes in too. If it is blamed, this source cannot be packed.
    let texts =
        variants.iter().chain([&original.bytes]).map(|text| without_bom(text)).collect_vec();
    let mut members = (0..texts.len()).collect_vec();
    while let Some(pack) = Pack::new(language, &texts, &members) {
        let source = Source { bytes: pack.text.clone(), language, path: original.path.clone() };
        let blamed = match compiler.compile(&source)? {
            Err(error) => pack.blamed(&error, &source),
            Ok(all) => {
                for &member in members.iter().filter(|&&member| member < variants.len()) {
                    results[member] = Variant::Built(all.with_argument(member));
                }
                break;
            }
        };
        if blamed.is_empty() || blamed.contains(&variants.len()) {
            break;
        }
        members.retain(|member| !blamed.contains(member));
        blamed.into_iter().for_each(|member| results[member] = Variant::Refused);
    }
    Ok(results)
}

struct Pack {
    text: Vec<u8>,
    /// The line on which each part begins, and its member. The first and last parts have none.
    parts: Vec<(usize, Option<usize>)>,
}

impl Pack {
    /// The last of `texts` is the original. C has no scopes, and Python needs no build.
    fn new(language: Language, texts: &[&[u8]], members: &[usize]) -> Option<Self> {
        let original = texts.last()?;
        let head = &original[..head_length(original, language)];
        let scope = match language {
            Language::Cpp => cpp_scope,
            Language::Java => java_scope,
            Language::Rust => rust_scope,
            Language::C | Language::Python => return None,
        };
        let mut pack = Self { text: Vec::new(), parts: Vec::new() };
        pack.add(None, head);
        // A variant that changes the head gets its own. It comes late, as it may change a macro.
        for &member in members.iter().sorted_by_key(|&&member| !texts[member].starts_with(head)) {
            let text = texts[member].strip_prefix(head).unwrap_or(texts[member]);
            pack.add(Some(member), &scope(member, text));
        }
        pack.add(None, entry_point(language, original, members).as_bytes());
        Some(pack)
    }

    fn add(&mut self, member: Option<usize>, text: &[u8]) {
        let lines = self.text.iter().filter(|&&byte| byte == b'\n').count();
        self.parts.push((lines + 1, member));
        self.text.extend([text, b"\n"].concat());
    }

    /// The members on whose lines there are errors. A C++ compiler also has notes, which may point at
    /// another member. It prints an error first, and so we learn its word for one.
    fn blamed(&self, error: &CompileError, source: &Source) -> Vec<usize> {
        let compile = |pattern: &str| Regex::new(pattern).expect("the pattern is valid");
        let first = compile(r":\d+:\d+: ([^\s:：][^:：\n]*)").captures(error.messages());
        let word = first
            .filter(|_| source.language.is_c_or_cpp())
            .map_or(String::new(), |it| escape(&it[1]));
        let file = escape(&source.path.to_string_lossy());
        // An error in a template is followed by an indented line that says where it was used.
        let places = compile(&format!(r"(?m)^{file}:(\d+)(?::\d+)?: (?:{word}| )"));
        let lines =
            places.captures_iter(error.messages()).filter_map(|it| it[1].parse::<usize>().ok());
        let member = |line| self.parts.iter().rfind(|(first, _)| *first <= line)?.1;
        lines.filter_map(member).unique().collect()
    }
}

/// The head is shared: Java's imports, or all that comes before the first function in C++. Then the
/// members have the same types, and a `queue<node>` is compiled only once.
fn head_length(text: &[u8], language: Language) -> usize {
    let all = tokens(text, language);
    let mut length = 0;
    for pair in outermost(&all).windows(2).take_while(|_| language != Language::Rust) {
        let is_include = pair[0].kind == Kind::Directive && !pair[0].is_define();
        if pair[0].is(";") || is_include {
            length = pair[0].end();
        } else if pair[1].is("{") && (pair[0].is(")") || language == Language::Java) {
            break;
        }
    }
    length
}

/// The tokens that are inside no brackets, with the brackets themselves.
fn outermost<'a>(all: &[Token<'a>]) -> Vec<Token<'a>> {
    let indices = std::iter::successors(Some(0), |&at| Some(closing(all, at).unwrap_or(at + 1)));
    indices.map_while(|at| all.get(at).copied()).collect()
}

fn cpp_scope(member: usize, text: &[u8]) -> Vec<u8> {
    let all = tokens(text, Language::Cpp);
    let outer = outermost(&all);
    let mut text = text.to_vec();
    // Only the real `main` may leave out its `return`.
    if let Some(main) = outer.windows(5).find(|five| five[0].is("main") && five[3].is("{")) {
        text.splice(main[4].start..main[4].start, *b"return 0;");
    }
    [format!("namespace v{member} {{\n").as_bytes(), &text, b"\n}"].concat()
}

fn java_scope(member: usize, text: &[u8]) -> Vec<u8> {
    let mut nested = [b"static ", text].concat();
    let outer = outermost(&tokens(text, Language::Java));
    for pair in outer.windows(2).rev().filter(|pair| pair[0].is("} ;") && !pair[1].is(";")) {
        let at = b"static ".len() + pair[1].start;
        nested.splice(at..at, *b"static ");
    }
    [format!("class V{member} {{\n").as_bytes(), &nested, b"\n}"].concat()
}

fn rust_scope(member: usize, text: &[u8]) -> Vec<u8> {
    [format!("mod v{member} {{\n").as_bytes(), text, b"\npub fn run_() { main(); } }"].concat()
}

/// A `main` that runs the member that its argument names.
fn entry_point(language: Language, original: &[u8], members: &[usize]) -> String {
    let each = |arm: &dyn Fn(usize) -> String| members.iter().map(|&member| arm(member)).join("\n");
    match language {
        Language::Rust => format!(
            "fn main() {{ match &*std::env::args().nth(1).unwrap() {{\n{}\n_ => {{}} }} }}",
            each(&|it| format!("\"{it}\" => v{it}::run_(),"))
        ),
        Language::Java => {
            let main = java::classes(&String::from_utf8_lossy(original)).main;
            let class = main.rsplit('.').next().unwrap_or_default().replace('$', ".");
            format!(
                "public class Pack {{ public static void main(String[] a) throws Throwable {{\n{}\n}} }}",
                each(&|it| format!(
                    "if (a[0].equals(\"{it}\")) V{it}.{class}.main(new String[0]);"
                ))
            )
        }
        // It says `signed`, since `int` is often a macro.
        _ => format!(
            "signed run_(signed (*f)(), char**) {{ return f(); }}\n\
             template <class A> signed run_(signed (*f)(signed, A), char** a) {{ return f(1, (A)a); }}\n\
             signed main(signed, char** a_) {{ signed m_ = 0;\n\
             for (char* c_ = a_[1]; *c_; ++c_) m_ = 10 * m_ + *c_ - '0';\n{}\n}}",
            each(&|it| format!("if (m_ == {it}) return run_(v{it}::main, a_);"))
        ),
    }
}
