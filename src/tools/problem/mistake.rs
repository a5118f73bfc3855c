//! Models of the wrong rules that people solve a problem with.

use super::case::Case;
use super::shape::Rng;

pub struct Mistake {
    /// The NAME of `cause[NAME]`.
    pub name: &'static str,
    /// What is wrong, and what to change.
    pub advice: &'static str,
}

/// A search that has some mistakes. One mistake can be made in several ways, and each way is a
/// variant of its own.
pub struct Variant {
    pub mistakes: Vec<&'static Mistake>,
    pub answer: Box<Answer>,
}

pub type Answer = dyn Fn(&Case) -> Option<usize>;

pub struct Mistakes {
    pub variants: fn() -> Vec<Variant>,
    /// Being wrong only where the answer is 0, if the problem has such cases.
    pub no_move: Option<&'static Mistake>,
    /// A small case that tells mistakes apart, of a kind that the shapes rarely make.
    pub telling_case: fn(&mut Rng) -> Case,
}

impl Mistakes {
    /// The variants that have one mistake each.
    pub fn simple_variants(&self) -> impl Iterator<Item = Variant> {
        (self.variants)().into_iter().filter(|variant| variant.mistakes.len() == 1)
    }
}
