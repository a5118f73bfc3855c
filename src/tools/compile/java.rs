//! The class names in a Java source. `javac` insists that a file is named after its public class.

use crate::tools::language::Language;
use crate::tools::token::tokens;

pub struct Classes {
    /// The name that the file must have, without `.java`.
    pub file: String,
    /// The class to start, with its package.
    pub main: String,
    /// Whether a class has a `public static void main(String[])`. Only Java 25 and later do without.
    pub has_usual_main: bool,
}

pub fn classes(source: &str) -> Classes {
    let tokens = tokens(source.as_bytes(), Language::Java);
    let texts: Vec<_> = tokens.iter().map(|token| String::from_utf8_lossy(token.text)).collect();
    let tokens: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();

    let mut package = String::new();
    let mut public = None;
    let mut mains = Vec::new();
    let mut has_usual_main = false;
    // The classes around the current token, each with the depth of braces outside it.
    let mut open = Vec::<(&str, usize)>::new();
    let mut depth = 0_usize;
    let mut is_public = false;
    for (at, pair) in tokens.windows(2).enumerate() {
        match (pair[0], pair[1]) {
            ("package", _) => {
                package = tokens[at + 1..].iter().copied().take_while(|&it| it != ";").collect();
                package.push('.');
            }
            ("public", _) if depth == 0 => is_public = true,
            // `Main.class` declares nothing.
            ("class" | "interface" | "enum", name) if tokens[..at].last() != Some(&".") => {
                public = public.or(is_public.then_some(name));
                open.push((name, depth));
            }
            ("void", "main") => {
                let modifiers = tokens[..at].iter().rev().take_while(|it| !"{};".contains(**it));
                let has = |word: &str| modifiers.clone().any(|&token| token == word);
                let mut parameters = tokens[at..].iter().take_while(|&&token| token != ")");
                let is_real = has("static") && parameters.any(|token| token.contains("String"));
                let class = open.iter().map(|class| class.0).collect::<Vec<_>>().join("$");
                // In an interface, a method is public without that word.
                let is_public = has("public") || tokens.contains(&"interface");
                has_usual_main |= is_real && is_public && !class.is_empty();
                mains.push((is_real, class));
            }
            ("{", _) => depth += 1,
            ("}", _) => {
                depth = depth.saturating_sub(1);
                open.pop_if(|class| class.1 == depth);
            }
            _ => {}
        }
    }
    let file = public.filter(|name| is_file_name(name)).unwrap_or("Main").to_owned();
    // A `static void main(String[])` wins over any other, and then the one in the file's own class.
    let main = mains.into_iter().min_by_key(|(is_real, class)| (!is_real, *class != file));
    let main = main.map(|(_, class)| class).filter(|class| !class.is_empty());
    Classes { main: package + main.as_ref().unwrap_or(&file), file, has_usual_main }
}

fn is_file_name(name: &str) -> bool {
    name.len() < 200 && name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
}

#[test]
fn names_are_found_outside_comments_and_strings() {
    for (source, file, main) in [
        ("public class Lift { public static void main(String[] a) {} }", "Lift", "Lift"),
        ("// public class No\nclass N { char c = '}'; } class Go { void main() {} }", "Main", "Go"),
        ("package a.b; /* class X { */ public final class P { void main() {} }", "P", "a.b.P"),
        ("class A { public class B { String s = \"class C\"; void main() {} } }", "Main", "A$B"),
        ("public class \"../a\" { char c = '无解'; }", "Main", "Main"),
        ("class A { static void main(String... a) {} class B { void main() {} } }", "Main", "A"),
        (
            "public class P { static void main(int n) {} } class Q { static void main(String a[]) {} }",
            "P",
            "Q",
        ),
    ] {
        let found = classes(source);
        assert_eq!((found.file.as_str(), found.main.as_str()), (file, main));
    }
}
