//! The checked build: a second build of a C or C++ source, which stops at an index out of bounds.
//!
//! Not every recipe for it works with every compiler, system and source. So we go down a list, until one
//! links and starts.

use std::sync::{Mutex, MutexGuard};

use itertools::iproduct;
use log::debug;

use super::channel::Channel;
use super::compiler::{Checks, Compiler, Mode, Recipe};
use super::executable::Executable;
use super::source::Source;
use super::toolchain;
use crate::tools::language::Language;
use crate::tools::{process, timing};

pub struct CheckedBuild {
    compiler: Compiler,
    source: Source,
    recipes: Mutex<Recipes>,
}

struct Recipes {
    current: Option<(Recipe, Executable)>,
    untried: Vec<Recipe>,
}

impl CheckedBuild {
    /// Tries only the first recipe, since we do not know yet that the source compiles at all.
    pub fn begin(compiler: Compiler, source: &Source) -> Self {
        let mut best_first = vec![Checks::Sanitizers, Checks::Indexes];
        if compiler.dialect.language == Language::Cpp {
            best_first.push(Checks::Containers);
        }
        let all = iproduct!(best_first, [false, true]);
        let untried = all.map(|(checks, optimise)| Recipe { checks, optimise }).collect();
        let recipes = Mutex::new(Recipes { current: None, untried });
        let build = Self { compiler, source: source.clone(), recipes };
        build.try_next(&mut build.recipes());
        build
    }

    /// The best build that is not known to fail.
    pub fn current(&self) -> Option<(Recipe, Executable)> {
        let mut recipes = self.recipes();
        while recipes.current.is_none() && !recipes.untried.is_empty() {
            self.try_next(&mut recipes);
        }
        recipes.current.clone()
    }

    /// Call this when a build with these checks does not start.
    pub fn give_up(&self, checks: Checks) {
        let mut recipes = self.recipes();
        recipes.untried.retain(|recipe| recipe.checks != checks);
        recipes.current.take_if(|(recipe, _)| recipe.checks == checks);
    }

    /// What it cannot see, though the sanitizers would.
    pub fn blind_spot(&self) -> Option<&'static str> {
        match self.current().map(|(recipe, _)| recipe.checks) {
            Some(Checks::Sanitizers) => None,
            Some(Checks::Indexes) => Some(
                "indexes are checked here, but an access through a pointer, or by `scanf` or \
                 `memset`, may go unseen",
            ),
            _ => Some("the sanitizers do not work here, so an index out of bounds may go unseen"),
        }
    }

    fn try_next(&self, recipes: &mut Recipes) {
        let Some(at) = recipes.untried.iter().position(|recipe| self.can_make(recipe.checks))
        else {
            debug!("there is no checked build, since no recipe is left");
            return recipes.untried.clear();
        };
        let recipe = recipes.untried.remove(at);
        let compiler = Compiler { mode: Mode::Checked(recipe), ..self.compiler };
        if let Ok(Ok(executable)) = compiler.compile(&self.source) {
            debug!("the checked build has {recipe:?}");
            recipes.current = Some((recipe, executable));
        } else {
            debug!("{recipe:?} is passed over, since it does not build this source");
        }
    }

    /// Whether a right source can be built with these checks, and then runs. That is tried only once.
    fn can_make(&self, checks: Checks) -> bool {
        static KNOWN: Mutex<Vec<((Language, Checks), bool)>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().expect("no thread panics");
        let question = (self.compiler.dialect.language, checks);
        if let Some(&(_, answer)) = known.iter().find(|(asked, _)| *asked == question) {
            return answer;
        }
        let mode = Mode::Checked(Recipe { checks, optimise: false });
        let control = Compiler { mode, ..self.compiler }.compile(&Source::right(question.0));
        let answer = matches!(control, Ok(Ok(control)) if runs(&control));
        if !answer {
            debug!("{checks:?} is passed over, since a right source does not build and run so");
        }
        known.push((question, answer));
        answer
    }

    fn recipes(&self) -> MutexGuard<'_, Recipes> {
        self.recipes.lock().expect("no thread panics")
    }
}

fn runs(control: &Executable) -> bool {
    let mut command = process::command(&control.command);
    command.envs(control.variables.iter().cloned());
    let Ok(_channel) = Channel::open(control, &mut command) else { return false };
    let mut guard = toolchain::GUARD;
    guard.limits.time = timing::CONTROL_RUN;
    toolchain::run(command, b"", &guard).is_ok_and(|said| said.succeeded)
}
