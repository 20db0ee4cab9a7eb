//! Grading: a pure function of a key and a response. A question is right or wrong as a whole.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{Key, Response, Solution};

impl Key {
    pub fn accepts(&self, response: &Response) -> bool {
        match (&self.solution, response) {
            (Solution::Choice { right, .. }, Response::Chosen(chosen)) => right == chosen,
            (Solution::Assigned { slots }, Response::Assigned(given)) => slots == given,
            (Solution::Typed { accepted }, Response::Text(text)) => {
                accepted.iter().any(|accepted| comparable(accepted) == comparable(text))
            }
            (Solution::Rewrite(rewrite), Response::Text(code)) => rewrite.shortfall(code).is_none(),
            (Solution::Recall, Response::Recalled(is_recalled)) => *is_recalled,
            _ => false,
        }
    }

    /// Why a rewrite is not there yet. The learner may go on editing, so this gives nothing of the solution away.
    pub fn hint(&self, response: &Response) -> Option<String> {
        let (Solution::Rewrite(rewrite), Response::Text(code)) = (&self.solution, response) else { return None };
        rewrite.shortfall(code)
    }
}

/// Without the differences that a keyboard makes: width, composition, case, spacing, and quotes around the answer.
pub(super) fn normalised(text: &str) -> String {
    let folded =
        text.nfkc().collect::<String>().to_lowercase().replace(['\u{2212}', '\u{2013}'], "-").replace('\u{200b}', "");
    folded.split_whitespace().join(" ").trim_matches(['`', '"', '“', '”']).to_owned()
}

/// A number in one spelling, so that `01`, `1.0` and `1` are equal, as are `30,000` and `30000`.
pub(super) fn as_number(text: &str) -> Option<String> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:\+|(-))?([0-9]+|[1-9][0-9]{0,2}(?:[,_ ][0-9]{3})+)(?:\.([0-9]*))?$").expect("valid")
    });
    let parts = NUMBER.captures(text)?;
    let part = |index: usize| parts.get(index).map_or("", |part| part.as_str());
    let whole = part(2).replace([',', '_', ' '], "");
    Some(format!("{}{}.{}", part(1), whole.trim_start_matches('0'), part(3).trim_end_matches('0')))
}

fn comparable(text: &str) -> String {
    let text = normalised(text);
    as_number(&text).unwrap_or(text)
}
