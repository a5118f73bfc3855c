//! Finding the answers in output that may also hold prompts, debug prints or blank lines.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Regex, escape};

use super::compare::lines;
use crate::tools::text::excerpt;

pub struct AnswerFinder {
    /// A number, or the word for no route in any letter case.
    answer: Regex,
    no_route: String,
}

impl AnswerFinder {
    pub fn new(no_route: &str) -> Self {
        let answer = Regex::new(&format!(r"-?\d+(?:\.\d+)?|(?i:{})", escape(no_route.trim())));
        Self { answer: answer.expect("the word is escaped"), no_route: no_route.trim().to_owned() }
    }

    /// The `count` answers in `output`, if some simple way of reading it finds exactly that many.
    pub fn answers(&self, output: &[u8], count: usize) -> Option<Vec<String>> {
        let text = without_colour(output);
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
        let last_in =
            |text: &str| self.answer.find_iter(text).last().map(|it| self.tidy(it.as_str()));
        let readings: [&dyn Fn() -> Vec<String>; 5] = [
            // A line for each answer, even if it is `Case 1: 3` or `NO`.
            &|| {
                let whole = |line: &str| excerpt(line.as_bytes(), 30);
                lines.iter().map(|line| last_in(line).unwrap_or_else(|| whole(line))).collect()
            },
            // Debug lines between the answers.
            &|| lines.iter().filter(|line| self.is_answer(line)).map(|it| self.tidy(it)).collect(),
            // Prompts, some on lines of their own.
            &|| lines.iter().filter_map(|line| last_in(line)).collect(),
            // Spaces in place of line ends.
            &|| text.split_whitespace().map(|word| self.tidy(word)).collect(),
            // Other text before a single answer. Of several plain answers, any may be meant.
            &|| {
                let are_all_answers = lines.iter().all(|line| self.is_answer(line));
                if are_all_answers { Vec::new() } else { Vec::from_iter(last_in(&text)) }
            },
        ];
        readings.iter().map(|read| read()).find(|answers| answers.len() == count)
    }

    /// Whether `output` is just these answers, a line each.
    pub fn is_tidy(output: &[u8], answers: &[String]) -> bool {
        // A line with no answer in it stands for itself, but may have been shortened.
        let is_same = |(line, answer): (&[u8], &String)| {
            excerpt(line, 30) == *answer || line == answer.as_bytes()
        };
        lines(output).count() == answers.len() && lines(output).zip(answers).all(is_same)
    }

    /// `output` as an answer a line, as far as it can be read, for comparing with `expected`.
    pub fn tidy_up(&self, output: &[u8], expected: &[u8]) -> Vec<u8> {
        let count = lines(expected).count();
        if squash(output) == squash(expected) {
            return expected.to_vec();
        }
        let last = if count == 1 { lines(output).last().unwrap_or(output) } else { output };
        let answers = self.answers(output, count).or_else(|| self.answers(last, count));
        answers.map_or(output.to_vec(), |answers| answers.join("\n").into_bytes())
    }

    /// Whether we may only have taken the wrong numbers for the answers. That is so if each answer that is
    /// `expected` is somewhere in `output`, in its order.
    pub fn may_be_right(&self, output: &[u8], expected: &[u8]) -> bool {
        let mut printed = self.candidates(output).into_iter();
        lines(expected).all(|answer| printed.any(|it| it.as_bytes() == answer))
            || self.is_wrong_in_a_sentence(output, expected)
    }

    /// Whether a wrong answer would be read out of a sentence, such as `cannot reach floor 7`. One after a
    /// prompt, as in `K: 3`, is believed. But where there is no route, that may be such a sentence too.
    pub fn is_wrong_in_a_sentence(&self, output: &[u8], expected: &[u8]) -> bool {
        let text = without_labels(output);
        let printed =
            text.lines().map(str::trim).filter(|line| self.answer.is_match(line)).collect_vec();
        let expected = lines(expected).map(String::from_utf8_lossy).collect_vec();
        if printed.iter().filter(|line| self.is_answer(line)).count() == expected.len() {
            return false;
        }
        printed.iter().rev().zip(expected.iter().rev()).any(|(line, right)| {
            let last = self.answer.find_iter(line).last().expect("the line has a match");
            let before = line[..last.start()].trim_end();
            let follows_a_prompt =
                before.ends_with([':', '：', '=', '?']) && *right != self.no_route;
            let stands_apart = last.end() == line.len() && (before.is_empty() || follows_a_prompt);
            !stands_apart && self.tidy(last.as_str()) != *right
        })
    }

    /// All that could be an answer in `output`. The number in `Case 1:` could not.
    pub fn candidates(&self, output: &[u8]) -> Vec<String> {
        let text = without_labels(output);
        self.answer.find_iter(&text).map(|found| self.tidy(found.as_str())).collect()
    }

    pub fn is_answer(&self, line: &str) -> bool {
        self.answer.find(line).is_some_and(|found| found.len() == line.len())
    }

    pub fn holds_an_answer(&self, output: &[u8]) -> bool {
        self.answer.is_match(&without_colour(output))
    }

    fn tidy(&self, answer: &str) -> String {
        let is_word = answer.eq_ignore_ascii_case(&self.no_route);
        if is_word { self.no_route.clone() } else { excerpt(answer.as_bytes(), 30) }
    }
}

fn without_colour(output: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(output)).to_string()
}

fn without_labels(output: &[u8]) -> String {
    static LABEL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)case\s*#?\d+\s*:").expect("the pattern is valid"));
    LABEL.replace_all(&without_colour(output), " ").into_owned()
}

/// `text` without white space or capitals.
fn squash(text: &[u8]) -> Vec<u8> {
    text.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase).collect()
}

#[test]
fn answers_are_found_among_other_text() {
    let finder = AnswerFinder::new("Impossible");
    for output in [
        "3\nImpossible\n",
        "Case 1: 3\n\nCase 2: IMPOSSIBLE\n",
        "u=1\nu=2\n3\nu=7\nImpossible\n",
        "Enter N:\nK[1]? 3\nEnter N:\nK[1]? Impossible\nEnter N:",
        "3 Impossible ",
    ] {
        let answers = finder.answers(output.as_bytes(), 2).unwrap();
        assert_eq!(answers, ["3", "Impossible"]);
        assert_eq!(AnswerFinder::is_tidy(output.as_bytes(), &answers), output.starts_with("3\n"));
    }
    assert_eq!(finder.answers(b"3\n4\n5\n", 2), None);
}

#[test]
fn any_number_but_a_label_may_be_the_answer() {
    let finder = AnswerFinder::new("-1");
    assert!(finder.may_be_right(b"1 press: 4 5", b"1\n"));
    assert!(!finder.may_be_right(b"Case #1: -1", b"1\n"));
    assert!(!finder.may_be_right(b"3\n2\n", b"2\n3\n"));
}

#[test]
fn no_wrong_answer_is_read_out_of_a_sentence_or_a_colour() {
    let finder = AnswerFinder::new("-1");
    for output in ["cannot reach floor 7", "no route to floor: 7", "7 is out of reach", "到不了7楼"]
    {
        assert!(finder.may_be_right(output.as_bytes(), b"-1\n"), "{output}");
    }
    assert!(!finder.may_be_right(b"visit 2\n7\n", b"-1\n"));
    assert!(!finder.may_be_right(b"Case 1: 7", b"-1\n"));
    assert!(!finder.may_be_right(b"answer: 7", b"3\n"));
    assert_eq!(finder.answers(b"\x1b[32m7\x1b[0m\n", 1).unwrap(), ["7"]);
}
