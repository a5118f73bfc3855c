//! The output that a sample expects.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use encoding_rs::UTF_8;
use itertools::Itertools;

use super::contents::Contents;
use super::find::Sample;
use crate::input::to_ascii;
use crate::tools::runner::{Terms, compare};
use crate::tools::text::{cannot_read, path_name};

pub struct AnswerFile {
    /// The file as it is, unless its word for no route must be replaced. Output that equals this is
    /// right, however odd it looks.
    verbatim: Option<Vec<u8>>,
    /// The file decoded, with the word that is in force for no route.
    pub text: Arc<[u8]>,
    /// Where the answers came from, if that is not obvious.
    pub origin: Option<String>,
}

impl AnswerFile {
    pub fn in_files(sample: &Sample, contents: &Contents, terms: &Terms) -> Result<Option<Self>> {
        let mut all: Vec<_> =
            sample.answers.iter().map(|it| Self::read(it, terms)).try_collect()?;
        if all.iter().all(|other| compare(&all[0].text, &other.text).is_none()) {
            return Ok(all.into_iter().next());
        }
        // One of them is usually an old output of the user's program.
        let agrees = |it: &Self| {
            contents.refusal.is_none() && compare(&it.text, &contents.answers).is_none()
        };
        let agreed = all.iter().position(agrees);
        let index = agreed.unwrap_or(0);
        let name = path_name(sample.answers[index].file_name().unwrap_or_default().as_ref());
        let why = if agreed.is_some() { "which" } else { "though neither is one that" };
        let origin = Some(format!(
            "the answer files differ; using {name}, {why} the built-in solver agrees with"
        ));
        Ok(Some(Self { origin, ..all.swap_remove(index) }))
    }

    pub fn of_solver(contents: &Contents) -> Self {
        let origin =
            Some("it has no answer file, so the built-in solver gave the answers".to_owned());
        Self { verbatim: None, text: contents.answers[..].into(), origin }
    }

    pub fn is_verbatim(&self, output: &[u8]) -> bool {
        self.verbatim.as_deref() == Some(output)
    }

    fn read(path: &Path, terms: &Terms) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| cannot_read(path))?;
        let is_no_route =
            |line: &str| terms.problem.facts().stored_no_routes.contains(&line.trim_end());
        let text = answer_text(&bytes);
        let mut lines =
            text.lines().map(|line| if is_no_route(line) { &terms.no_route } else { line });
        let has_other_word =
            text.lines().any(|line| is_no_route(line) && line.trim_end() != terms.no_route);
        let verbatim = (!has_other_word).then_some(bytes);
        Ok(Self { text: lines.join("\n").into_bytes().into(), verbatim, origin: None })
    }
}

/// A whole answer file, decoded as input is, with LF line ends and no BOM or Ctrl-Z.
fn answer_text(bytes: &[u8]) -> String {
    let text = UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(['\u{feff}', '\x1a'], "").chars().map(to_ascii).collect()
}
