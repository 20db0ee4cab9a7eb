//! Reading which options a stated answer means. What could be read in two ways is not read at all.

use itertools::Itertools;

use super::options::Options;
use crate::exchange::item::Labels;

pub struct Key {
    pub right: Vec<usize>,
    /// It says no more than the options' labels and texts, so the explanation can do without it.
    pub is_bare: bool,
}

/// Without emphasis, which banks put anywhere in an answer.
fn unstyled(line: &str) -> String {
    pattern!(r"\*|`|__|</?(?:b|strong|em|i|p|code|span)\b[^>]*>|[✅✔✓\x{fe0f}]").replace_all(line, "").trim().to_owned()
}

/// What follows "Answer:" or "The correct answer is".
pub fn stated(line: &str) -> Option<String> {
    let label = pattern!(concat!(
        r"(?i)^\W*(?:(?:the )?(?:correct |right |best )?(?:answers?|answer\(s\)|ans)|(?:the )?(?:correct|right) (?:options?|choices?)|정답|답)",
        r"\s*(?:(?:is|are)\b\s*:?|[:：]|[-–—=]>? |$)\s*(.*)",
    ));
    label.captures(&unstyled(line)).map(|found| found[1].to_owned())
}

/// Only letters, digits and signs, so that an option is known again whatever its punctuation.
fn squashed(text: &str) -> String {
    unstyled(text)
        .chars()
        .filter(|character| character.is_alphanumeric() || "<>+-".contains(*character))
        .flat_map(char::to_lowercase)
        .collect()
}

impl Options {
    fn index(&self, label: &str) -> Option<usize> {
        self.labels?.index(&label.to_uppercase()).filter(|&index| index < self.texts.len())
    }

    fn with_text(&self, text: &str) -> Vec<usize> {
        let text = squashed(text);
        self.texts.iter().positions(|own| !text.is_empty() && squashed(own) == text).collect()
    }

    /// `B`, `A, C`, `2. The option's text`, `B - a reason`, or an option's text alone.
    pub fn key(&self, answer: &str) -> Option<Key> {
        let answer = unstyled(answer);
        let answer = pattern!(r"(?i)^(?:[-•] +)?(?:(?:options?|choices?) +)?").replace(&answer, "");
        let by_text = self.with_text(&answer);
        match (self.by_labels(&answer), by_text.as_slice()) {
            // "Answer: 3" among numbered options, one of which is 3.
            (Some(key), [_, ..]) if self.labels == Some(Labels::Numbers) && key.right != by_text => None,
            (None, [_]) => Some(Key { right: by_text, is_bare: true }),
            (key, _) => key,
        }
    }

    fn by_labels(&self, answer: &str) -> Option<Key> {
        let found = pattern!(concat!(
            r"^(?<labels>[(\[]?(?:[A-Za-z]|\d\d?)\)?(?:(?:\s*[,&/+]\s*(?:and\s+)?|\s+(?:and\s+)?)\(?(?:[A-Za-z]|\d\d?)\)?)*)",
            r"(?:\]?\.?$|[.):\]](?:\s+|$)|\s*(?:=>|→|[–—])\s*|\s+-\s+|\s+\(|,?\s+(?:because|since)\s)(?<rest>.*)",
        ))
        .captures(answer)?;
        let labels =
            pattern!(r"\w+").find_iter(&found["labels"]).map(|label| label.as_str()).filter(|word| *word != "and");
        let mut right: Vec<usize> = labels.map(|label| self.index(label)).collect::<Option<_>>()?;
        let rest = &found["rest"];
        let mut is_bare = rest.is_empty() || right.len() == 1 && self.with_text(rest).contains(&right[0]);
        if !is_bare && right.len() == 1 {
            // "1. Its text, and 3. Its text"
            let further =
                pattern!(r"(?:[,;&]\s*(?:and\s+)?|(?:^|\s)and\s+)\(?([A-Za-z]|\d\d?)(?:[.):]\s|\s[(–-]|\)?\.?$)");
            let further = further
                .captures_iter(rest)
                .filter_map(|found| Some((self.index(&found[1])?, found.get_match())))
                .collect_vec();
            let starts = [0].into_iter().chain(further.iter().map(|(_, found)| found.end()));
            let echoes = starts
                .zip(further.iter().map(|(_, found)| found.start()).chain([rest.len()]))
                .map(|(start, end)| &rest[start..end])
                .collect_vec();
            right.extend(further.iter().map(|(index, _)| index));
            let repeats = |(&index, echo): (&usize, &&str)| squashed(echo).starts_with(&squashed(&self.texts[index]));
            is_bare = right.iter().zip(&echoes).all(|(index, echo)| self.with_text(echo).contains(index));
            let is_clear = if further.is_empty() {
                self.with_text(rest).is_empty()
            } else {
                right.iter().zip(&echoes).all(repeats)
            };
            if !is_clear {
                return None;
            }
        }
        Some(Key { right: right.into_iter().sorted().dedup().collect(), is_bare })
    }
}
