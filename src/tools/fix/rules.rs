//! The edits, as data. They are shared by the languages, and know nothing of lifts or mazes.

use self::Change::*;
use self::Piece::*;

/// Wherever the pieces of `pattern` follow each other, `change` is tried.
pub struct Rule {
    /// Edits are tried from the cheapest up. So the common slips are cheap, and so are the plain edits.
    pub cost: u8,
    pub pattern: &'static [Piece],
    pub change: Change,
}

#[derive(Clone, Copy)]
pub enum Piece {
    /// One of these tokens.
    Is(&'static str),
    /// One of these tokens, with an operand before it.
    Infix(&'static str),
    Name,
    Number,
    /// A number or a variable, with any index, field or call: `k[x]`, `u.step`, `q.size()`.
    Operand,
    /// An operand that stands for a number, and is not assigned to.
    Value,
    /// A part of a condition, up to the next `&&` or `||`.
    Test,
    /// `(...)`.
    Parentheses,
    /// A statement with no block in it.
    Statement,
}

#[derive(Clone, Copy)]
pub enum Change {
    /// Each other token of the pattern's list.
    Other,
    /// Each of these texts. `$` stands for all that matched, and `@` for its first piece.
    To(&'static [&'static str]),
    DropLast,
    /// The last piece becomes this text.
    LastTo(&'static str),
    /// The first piece and the last change places.
    Swap,
    /// Each name in scope that is used in the same way. One that looks out of place costs more.
    OtherName,
    /// Each of these, given the number that is there.
    Numbers(fn(i64) -> Vec<i64>),
    /// A copy goes before each statement nearby.
    Copy,
    /// One level in or out, in Python.
    Indent,
}

const fn rule(cost: u8, pattern: &'static [Piece], change: Change) -> Rule {
    Rule { cost, pattern, change }
}

const DROP: Change = To(&[""]);
const OPERATORS: &str = "< <= > >= == != && || + - * / % =";
const JOINS: &str = "&& || and or";

pub static RULES: &[Rule] = &[
    // Operators.
    rule(1, &[Infix("< <=")], Other),
    rule(1, &[Infix("> >=")], Other),
    rule(2, &[Infix("== !=")], Other),
    rule(2, &[Infix("&& ||")], Other),
    rule(2, &[Is("and or")], Other),
    rule(2, &[Infix("+ -")], Other),
    rule(2, &[Is(".. ..=")], Other),
    rule(3, &[Is("++ --")], Other),
    rule(3, &[Is("+= -=")], To(&["+=", "-=", "="])),
    rule(3, &[Infix("=")], To(&["=="])),
    rule(3, &[Infix("==")], To(&["="])),
    rule(3, &[Is("! not")], DROP),
    rule(4, &[Infix("< <= > >= == !=")], Other),
    rule(5, &[Infix("+ - * / %")], Other),
    rule(5, &[Infix("//")], To(&["%", "+", "-", "*"])),
    rule(5, &[Infix("& |")], To(&["$$"])),
    rule(7, &[Infix("=")], To(&["+="])),
    rule(7, &[Is("+= -= *= /= %=")], Other),
    rule(7, &[Test], To(&["!$", "not $"])),
    rule(8, &[Infix(OPERATORS)], Other),
    rule(8, &[Is("in")], To(&["not in"])),
    // Keywords, and the standard library.
    rule(1, &[Is("if for while"), Parentheses, Is(";")], DropLast),
    rule(2, &[Is("else"), Is("if")], To(&["if"])),
    rule(2, &[Is("elif")], To(&["if"])),
    rule(2, &[Is("break continue")], Other),
    rule(2, &[Is("true false")], Other),
    rule(2, &[Is("True False")], Other),
    rule(2, &[Is("min max")], Other),
    rule(2, &[Is("front back")], Other),
    rule(2, &[Is("first second")], Other),
    rule(2, &[Is("pop_front pop_back")], Other),
    rule(2, &[Is("push_front push_back")], Other),
    rule(2, &[Is("pop"), Is("("), Is(")")], To(&["pop(0)", "popleft()"])),
    rule(2, &[Is("pollLast removeLast")], To(&["pollFirst"])),
    rule(3, &[Is("push addFirst offerFirst")], To(&["add"])),
    rule(3, &[Is("appendleft")], To(&["append"])),
    rule(3, &[Is("char short byte bool Integer")], To(&["int"])),
    rule(3, &[Is("signed unsigned"), Is("char short int")], To(&["int"])),
    rule(3, &[Is(">>"), Operand, Is(", && ||")], LastTo(">>")),
    rule(3, &[Is("void"), Is("main")], To(&["int main"])),
    rule(4, &[Is("if while")], Other),
    rule(5, &[Is("return"), Is("0"), Is(";")], To(&["continue;", "break;"])),
    rule(5, &[Is("else")], DROP),
    // Numbers.
    rule(2, &[Number], Numbers(|n| if n < 10 { vec![n - 1, n + 1] } else { vec![n + 1] })),
    rule(3, &[Number], Numbers(|n| if n < 10 { vec![0, 1] } else { vec![10 * n] })),
    rule(3, &[Is("-"), Number], To(&["0", "1"])),
    rule(4, &[Infix("+ -"), Number], DROP),
    rule(4, &[Is("-")], DROP),
    rule(
        5,
        &[Number],
        Numbers(|n| if n < 10 { vec![-1, 2, 3, 4] } else { vec![100 * n, n / 10, n - 1, 0, 1] }),
    ),
    rule(6, &[Value], To(&["$ + 1", "$ - 1"])),
    rule(7, &[Number], Numbers(|_| vec![1000])),
    rule(8, &[Value], To(&["0", "1"])),
    // Names.
    rule(2, &[Name], OtherName),
    rule(5, &[Number], OtherName),
    rule(5, &[Operand, Is(", % / - >>"), Operand], Swap),
    rule(5, &[Operand, Is(","), Is("&"), Operand], Swap),
    rule(5, &[Name, Is("]"), Is("["), Name], Swap),
    // Conditions and statements.
    rule(4, &[Statement], DROP),
    rule(4, &[Name, Is("."), Is("front top"), Parentheses, Is(";")], To(&["$ @.pop();"])),
    rule(5, &[Is(JOINS), Test], DROP),
    rule(5, &[Test, Is(JOINS)], DROP),
    rule(
        6,
        &[Value, Is("< <="), Operand],
        To(&["@ > 0 && $", "@ >= 0 && $", "@ > 0 and $", "@ >= 0 and $"]),
    ),
    rule(
        6,
        &[Value, Is("> >="), Operand],
        To(&["@ < 1 || $", "@ < 0 || $", "@ < 1 or $", "@ < 0 or $"]),
    ),
    rule(6, &[Statement, Statement], Swap),
    rule(6, &[Statement, Is("}")], Swap),
    rule(6, &[Is("}"), Statement], Swap),
    rule(6, &[Statement], Indent),
    rule(9, &[Statement], Copy),
];

/// A text is not tried in a language that lacks one of its words.
pub const ONLY_PYTHON: [&str; 5] = ["not ", " and ", " or ", "pop(0)", "popleft()"];
pub const NOT_PYTHON: [&str; 4] = ["!$", "&&", "||", "int"];
