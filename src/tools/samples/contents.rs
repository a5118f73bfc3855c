//! What the built-in solver makes of a sample's input. The file is held only if it must be.

use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::input::{Decoder, Error, Position, Scanner, print_answer};
use crate::solver::Search;
use crate::tools::problem::Case;
use crate::tools::process::own_processor_time;
use crate::tools::runner::Terms;
use crate::tools::text::{cannot_read, ignored_input, path_name};

/// How many cases a file has before any refusal, and whether a closing `0` follows them.
#[derive(Clone, Copy, Default)]
pub struct Form {
    pub cases: usize,
    pub is_closed: bool,
}

pub struct Contents<'a> {
    path: &'a Path,
    terms: &'a Terms,
    /// The file as plain text, if a program needs it, or it is a pipe that we cannot read again.
    pub bytes: Option<Arc<Vec<u8>>>,
    pub form: Form,
    /// The solver's output for its cases.
    pub answers: Vec<u8>,
    pub refusal: Option<String>,
    /// Where more input begins, behind a closing `0`.
    ignored: Option<Position>,
    /// The processor time that reading and solving took.
    pub time: Duration,
}

impl<'a> Contents<'a> {
    pub fn read(path: &'a Path, terms: &'a Terms, is_for_a_program: bool) -> Result<Self> {
        let started = own_processor_time();
        let bytes = (is_for_a_program || !path.is_file()).then(|| plain_text(path).map(Arc::from));
        let mut contents = Self {
            path,
            terms,
            bytes: bytes.transpose().with_context(|| cannot_read(path))?,
            form: Form::default(),
            answers: Vec::new(),
            refusal: None,
            ignored: None,
            time: Duration::ZERO,
        };
        contents.refusal = match contents.solve() {
            Err(Error::Read(cause)) => return Err(cause).context(cannot_read(path)),
            Err(error) => Some(format!("the built-in solver refuses {}:{error}", path_name(path))),
            Ok(()) => None,
        };
        Ok(Self { time: own_processor_time().saturating_sub(started), ..contents })
    }

    fn solve(&mut self) -> Result<(), Error> {
        let bytes = self.bytes.clone();
        let mut input = open(self.path, &bytes)?;
        let mut scanner = Scanner::new(&mut input);
        let mut solver = self.terms.problem.solver();
        let mut search = Search::default();
        while !scanner.at_end()? {
            if !solver.advance(&mut scanner)? {
                self.form.is_closed = true;
                self.ignored = scanner.leftover();
                break;
            }
            self.form.cases += 1;
            print_answer(solver.answer(&mut search), &self.terms.no_route, &mut self.answers)
                .map_err(Error::Write)?;
        }
        Ok(())
    }

    /// `terms`, with a closing `0` only if this file has one.
    pub fn own_terms(&self) -> Terms {
        Terms { closing_zero: self.form.is_closed && !self.terms.single, ..self.terms.clone() }
    }

    /// Reads the input again, and gives its cases to `work` one at a time.
    pub fn with_cases<T>(
        &self,
        work: impl FnOnce(&mut dyn Iterator<Item = Case>) -> T,
    ) -> Result<T> {
        let mut input = open(self.path, &self.bytes)?;
        let mut scanner = Scanner::new(&mut input);
        Ok(work(&mut iter::from_fn(|| self.terms.problem.read(&mut scanner).ok()?)))
    }

    /// The case at `index`, with its first line and its last. It reads the file again.
    fn find(&self, index: usize) -> Option<(Case, u64, u64)> {
        if index >= self.form.cases {
            return None;
        }
        let mut input = open(self.path, &self.bytes).ok()?;
        let mut scanner = Scanner::new(&mut input);
        let mut solver = self.terms.problem.solver();
        (0..index).try_for_each(|_| solver.advance(&mut scanner).map(drop)).ok()?;
        let first = scanner.at_end().ok().and(scanner.leftover())?;
        let case = self.terms.problem.read(&mut scanner).ok()??;
        Some((case, first.line, scanner.last_position().line))
    }

    /// Where the answer at `index` comes from, as in "case 2 (input lines 3-4)"; and that case.
    pub fn locate(&self, index: usize) -> (String, Option<Case>) {
        let number = index + 1;
        let Some((case, first, last)) = self.find(index) else {
            return (format!("output line {number}"), None);
        };
        let lines =
            if first == last { format!("line {first}") } else { format!("lines {first}-{last}") };
        (format!("case {number} (input {lines})"), Some(case))
    }

    /// What makes a pass on this file mean less than it seems to.
    pub fn warning(&self) -> Option<String> {
        let name = path_name(self.path);
        let is_empty = self.form.cases == 0 && self.refusal.is_none();
        let empty =
            is_empty.then(|| format!("warning: {name} holds no case, so it checks nothing"));
        self.ignored.map(|position| ignored_input(&name, position)).or(empty)
    }
}

/// No judge sends a BOM, UTF-16 or a Unicode space. Whatever is ASCII stays as it is.
fn plain_text(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut text = Vec::with_capacity(file.metadata()?.len() as usize);
    Decoder::new(file).read_to_end(&mut text)?;
    Ok(text)
}

fn open<'a>(path: &Path, bytes: &'a Option<Arc<Vec<u8>>>) -> Result<Box<dyn Read + 'a>, Error> {
    Ok(match bytes {
        Some(bytes) => Box::new(&bytes[..]),
        None => Box::new(Decoder::new(File::open(path).map_err(Error::Read)?)),
    })
}
