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
        Self { text: contents.answers[..].into(), origin }
    }

    fn read(path: &Path, terms: &Terms) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| cannot_read(path))?;
        let text = UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace(['\u{feff}', '\x1a'], "");
        let text = text.split(['\n', '\r']).map(|line| answer(line, terms)).join("\n");
        Ok(Self { text: text.into_bytes().into(), origin: None })
    }
}

/// A line of an answer file, with plain digits and spaces, as input gets them.
fn answer(line: &str, terms: &Terms) -> String {
    let plain: String = line.chars().map(to_ascii).collect();
    let is_stored_word = terms.problem.facts().stored_no_routes.contains(&plain.trim_end());
    if is_stored_word || line == terms.no_route { terms.no_route.clone() } else { plain }
}
