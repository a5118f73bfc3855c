//! The edits, as data. Each undoes a slip that people really make.

use self::Change::*;
use self::Piece::*;
use crate::tools::language::Language::{self, *};

/// Wherever the pieces of `pattern` follow each other, `change` is tried.
pub struct Rule {
    /// Edits are tried from the cheapest up.
    pub cost: u8,
    pub languages: &'static [Language],
    pub pattern: &'static [Piece],
    pub change: Change,
}

/// The commonest slips cost up to this much.
pub const COMMON: u8 = 3;
/// The deletions come next. A rarer edit may only switch something off, as `i > 205` does. Then the
/// plain deletion passes too, and is found first.
pub const DELETION: u8 = 4;

#[derive(Clone, Copy)]
pub enum Piece {
    /// One of these tokens.
    Is(&'static str),
    /// One of these tokens, with an operand before it.
    Infix(&'static str),
    /// One of these tokens, with no operand before it.
    Prefix(&'static str),
    Name,
    Number,
    /// A number or a variable, with any index, field or call: `k[x]`, `u.step`, `q.size()`, `(a + b)`.
    Operand,
    /// An operand that is no number, and ends its expression.
    Value,
    /// A part of a condition, up to the next `&&` or `||`.
    Test,
    /// All the tests that are joined by the operator before them.
    OtherTests,
    /// An expression, up to the next `,` or `;`.
    Expression,
    /// `(...)`.
    Parentheses,
    /// A statement, with its blocks.
    Statement,
    /// Likewise, but only up to any `else`.
    Branch,

    // These only look around, and take no token.
    After(&'static str),
    NotAfter(&'static str),
    Before(&'static str),
    /// Inside the parentheses that follow one of these words.
    Within(&'static str),
    /// Inside no `(` or `[`, and in a block of code.
    InBlock,
    /// The start of a test.
    AtTest,
}

#[derive(Clone, Copy)]
pub enum Change {
    /// Each other token of the pattern's list.
    Other,
    /// Each of these texts. `$` stands for all that matched, `@` for its first piece and `#` for its last.
    To(&'static [&'static str]),
    /// The first piece and the last change places.
    Swap,
    /// Each name in scope that is used in the same way. One that looks out of place costs more.
    OtherName,
    /// The larger number that this gives, if any.
    Larger(fn(u32) -> Option<u32>),
    /// One level in or out.
    Indent,
}

const fn rule(cost: u8, pattern: &'static [Piece], change: Change) -> Rule {
    Rule { cost, languages: &[C, Cpp, Rust, Java, Python], pattern, change }
}

impl Rule {
    const fn only(self, languages: &'static [Language]) -> Self {
        Self { languages, ..self }
    }
}

const DROP: Change = To(&[""]);
pub const JOINS: &str = "&& || and or";
const TEST_ENDS: &str = "&& || and or ) : {";
const BEFORE_A_VALUE: Piece = After("= == != , ( [ { ? : return << ..");
const LIKE_C: &[Language] = &[C, Cpp, Java];
const NOT_PYTHON: &[Language] = &[C, Cpp, Java, Rust];

pub static RULES: &[Rule] = &[
    // Operators.
    rule(1, &[Infix("< <=")], Other),
    rule(1, &[Infix("> >=")], Other),
    rule(1, &[Is(".. ..=")], Other).only(&[Rust]),
    rule(1, &[Within("if while"), Infix("=")], To(&["=="])).only(LIKE_C),
    rule(1, &[After("; { } ) :"), Operand, Is("==")], To(&["@ ="])),
    rule(2, &[Infix("== !=")], Other),
    rule(2, &[Infix("&& ||")], Other),
    rule(2, &[Is("and or")], Other),
    rule(2, &[Infix("+ -")], Other),
    rule(2, &[Is("! not"), Operand], To(&["#"])),
    rule(2, &[Is("not"), Before("in")], DROP).only(&[Python]),
    rule(2, &[AtTest, Operand, Is("in")], To(&["@ not in"])).only(&[Python]),
    rule(2, &[AtTest, Operand, Before(TEST_ENDS)], To(&["!$"])).only(NOT_PYTHON),
    rule(2, &[AtTest, Operand, Before(TEST_ENDS)], To(&["not $"])).only(&[Python]),
    rule(2, &[Operand, Is("%"), Operand], Swap),
    rule(2, &[Test, Is(JOINS), OtherTests], Swap),
    rule(2, &[After("< <= > >="), Operand, Is("< <= > >=")], To(&["@ && $"])).only(&[C, Cpp]),
    rule(5, &[Infix("< >")], Other),
    rule(5, &[Infix("<= >=")], Other),
    rule(5, &[Infix("/ //")], To(&["%"])),
    rule(5, &[Is("++ --")], Other),
    rule(5, &[Is("+=")], To(&["="])),
    rule(5, &[After(", ("), Operand, Is("++"), Before(") , }")], To(&["@ + 1"])),
    rule(5, &[After(", ("), Is("++"), Operand, Before(") , }")], To(&["# + 1"])),
    // Keywords, punctuation and the standard library.
    rule(1, &[After("if for while"), Parentheses, Is(";")], To(&["@"])).only(LIKE_C),
    rule(1, &[Is("else"), Is("if")], To(&["if"])),
    rule(1, &[Is("elif")], To(&["if"])).only(&[Python]),
    rule(1, &[Within("scanf"), Is(","), Operand, Before(", )")], To(&[", &#"])).only(&[C, Cpp]),
    rule(1, &[After(">>"), Operand, Is(",")], To(&["@ >>"])).only(&[Cpp]),
    rule(1, &[Is("void"), Before("main")], To(&["int"])).only(&[C, Cpp]),
    rule(2, &[After(") : { else"), Is("break continue")], Other),
    rule(2, &[Is("true false")], Other).only(NOT_PYTHON),
    rule(2, &[Is("True False")], Other).only(&[Python]),
    rule(2, &[Is("min max"), Before("(")], Other),
    rule(2, &[After(". ->"), Is("front back")], Other),
    rule(2, &[After(". ->"), Is("first second")], Other),
    rule(2, &[Is("pop_front pop_back")], Other),
    rule(2, &[Is("push_front push_back")], Other),
    rule(2, &[Is("pop"), Is("("), Is(")")], To(&["popleft()", "pop(0)"])).only(&[Python]),
    rule(2, &[Is("appendleft")], To(&["append"])).only(&[Python]),
    rule(2, &[Is("pollLast removeLast")], To(&["pollFirst"])).only(&[Java]),
    rule(2, &[Is("push addFirst offerFirst")], To(&["add"])).only(&[Java]),
    rule(2, &[Is("signed unsigned"), Is("char short int")], To(&["int"])).only(&[C, Cpp]),
    rule(3, &[Is("char short byte bool Integer")], To(&["int"])).only(LIKE_C),
    rule(3, &[Name, Is("."), Is("front top"), Parentheses, Is(";")], To(&["$ @.pop();"])),
    rule(5, &[Is("break continue")], Other),
    rule(5, &[Is("return"), Is("0"), Is(";")], To(&["continue;"])),
    rule(5, &[Is("else")], DROP).only(NOT_PYTHON),
    // Numbers. A right program needs no size and no "infinity" above 1000.
    rule(3, &[Is("0")], To(&["1"])),
    rule(3, &[NotAfter("+ -"), Is("1")], To(&["0"])),
    rule(3, &[Infix("+ -"), Is("1")], DROP),
    rule(3, &[Prefix("-"), Is("1")], To(&["0"])),
    rule(3, &[Is("3")], To(&["4"])),
    rule(3, &[Number], Larger(|it| (5..1000).contains(&it).then_some(it + 5))),
    rule(5, &[BEFORE_A_VALUE, Is("0 1")], To(&["-1"])),
    rule(5, &[BEFORE_A_VALUE, Is("-"), Is("1")], To(&["1"])),
    rule(5, &[Number], Larger(|it| (16..995).contains(&it).then_some(1000))),
    rule(5, &[BEFORE_A_VALUE, Value], To(&["$ + 1"])),
    rule(6, &[BEFORE_A_VALUE, Value], To(&["$ - 1"])),
    // Names.
    rule(2, &[Name], OtherName),
    rule(3, &[After("( [ = =="), Is("1")], OtherName),
    rule(5, &[Operand, Is(", - >>"), Operand], Swap),
    rule(5, &[After("("), Expression, Is(","), Operand, Before(", )")], Swap),
    rule(5, &[Operand, Is(","), Is("&"), Operand], Swap),
    rule(5, &[After("["), Operand, Is("]"), Is("["), Operand, Before("]")], Swap),
    // Deletions.
    rule(DELETION, &[Statement], DROP),
    rule(DELETION, &[Is(JOINS), Test], DROP),
    rule(DELETION, &[Test, Is(JOINS)], DROP),
    rule(DELETION, &[After("="), Operand, Is("=")], DROP),
    rule(DELETION, &[InBlock, Is(","), Expression], DROP).only(&[C, Cpp]),
    rule(DELETION, &[Is("if"), Parentheses], DROP).only(LIKE_C),
    rule(DELETION, &[Is("if"), Branch, Is("else")], DROP).only(LIKE_C),
    // A missing bound, and statements in the wrong place.
    rule(6, &[AtTest, Operand, Is("< <="), Operand], To(&["@ > 0 && $", "@ >= 0 && $"]))
        .only(NOT_PYTHON),
    rule(6, &[AtTest, Operand, Is("< <="), Operand], To(&["0 < $", "0 <= $"])).only(&[Python]),
    rule(6, &[Statement, Statement], Swap),
    rule(6, &[Statement, InBlock, Is("}")], Swap),
    rule(6, &[Statement], Indent).only(&[Python]),
];
