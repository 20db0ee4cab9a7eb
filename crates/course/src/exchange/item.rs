//! An imported question, whatever its format was, and how it is written as markdown.

use itertools::Itertools;
use pulldown_cmark::{Event, TagEnd};

use super::text::{code_span, defused, events, one_line, split_title};
use crate::markdown::plain_text;

/// Every text is markdown, but for the values of a typed answer.
pub struct Item {
    pub line: u32,
    /// The id that it had in a course.
    pub id: Option<String>,
    /// Its name in the other tool, which learners never saw and which may give the answer away.
    pub origin: String,
    pub stem: String,
    pub answer: Answer,
    pub explanation: String,
}

pub enum Answer {
    Choice(Vec<Choice>, Option<Labels>),
    Match(Vec<(String, String)>),
    Typed(Vec<String>),
}

pub struct Choice {
    pub text: String,
    pub feedback: String,
    pub is_right: bool,
}

/// How the options were labelled, and so how text may cite them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    Capitals,
    Small,
    Numbers,
}

pub fn letter(index: usize) -> char {
    char::from(b'A' + (index % 26) as u8)
}

impl Item {
    /// `number` stands in for the title when the question opens with code.
    pub fn markdown(&self, id: &str, number: usize) -> String {
        let (title, body) = split_title(&self.stem);
        let title = title.unwrap_or_else(|| format!("Question {number}"));
        let mut head = format!("## Q: {title}\n<!-- id: {id} -->");
        if !self.origin.is_empty() {
            head += &format!("\n<!-- from: {} -->", one_line(&self.origin).replace("--", "–"));
        }
        let body = defused(body);
        // Or the options would continue that list.
        let divider = if matches!(events(&body).last(), Some((Event::End(TagEnd::List(_)), _))) {
            "<!-- options -->"
        } else {
            ""
        };
        let explanation = defused(&self.explanation);
        let explanation = match explanation.chars().next() {
            None => explanation,
            Some(first) if first.is_alphabetic() => format!("Explanation: {explanation}"),
            Some(_) => format!("Explanation:\n\n{explanation}"),
        };
        [&head, &body, divider, &self.answer.markdown(), &explanation]
            .iter()
            .filter(|part| !part.is_empty())
            .join("\n\n")
            + "\n"
    }

    /// The words that a learner sees, without the key.
    pub fn wording(&self) -> Vec<&str> {
        let mut wording = vec![self.stem.as_str()];
        match &self.answer {
            Answer::Choice(choices, _) => wording.extend(choices.iter().map(|choice| choice.text.as_str())),
            Answer::Match(rows) => wording.extend(rows.iter().map(|(left, _)| left.as_str())),
            Answer::Typed(_) => {}
        }
        wording.into_iter().flat_map(str::split_whitespace).collect()
    }

    /// A sentence that keeps citations true: a question that names its options by letter is not shuffled.
    /// Rewriting the citations would be a guess, since "2" or "B" may mean something else.
    pub fn legend(&self) -> Option<String> {
        let Answer::Choice(choices, Some(labels)) = &self.answer else { return None };
        let last = letter(choices.len().saturating_sub(1));
        self.cites(choices, *labels).then(|| match labels {
            Labels::Numbers => format!("Options A to {last} were numbered 1 to {} in the original.", choices.len()),
            _ => format!("Options A to {last} are in their original order."),
        })
    }

    /// Whether an option such as "Both 1 and 2" needs the legend before the question is answered.
    pub fn options_cite_numbers(&self) -> bool {
        let is_citation = |choice: &Choice| {
            pattern!(
                r"(?i)^(both |only |neither |either )?(options? )?\(?\d\)?(,? (and|or|nor|&)|,) |(options?|choices?) \d"
            )
            .is_match(&prose(&choice.text))
        };
        matches!(&self.answer, Answer::Choice(choices, Some(Labels::Numbers)) if choices.iter().any(is_citation))
    }

    /// In doubt it says yes, which costs only the shuffling.
    fn cites(&self, choices: &[Choice], labels: Labels) -> bool {
        let options = choices.iter().filter(|_| labels != Labels::Numbers).map(|choice| &choice.text);
        let text = options.chain([&self.explanation]).map(|text| prose(text)).join(" . ");
        let is_label = |word: &str| labels.index(word).is_some_and(|index| index < choices.len());
        let is_verb = |word: &str| {
            pattern!(r"^(are|and|or|nor|can|cannot|could|would|will|may|might|should|also|only|\w*([^su]s|ly|ed))$")
                .is_match(word)
        };
        let words = pattern!(r"[A-Za-z0-9]+(?:['’._-][A-Za-z0-9]+)*|\S").find_iter(&text).map(|word| word.as_str());
        let is_article = |word: &str, next: &str| {
            word.eq_ignore_ascii_case("a")
                && next.starts_with(|first: char| first.is_ascii_alphanumeric())
                && !is_verb(next)
        };
        let has_numbered_list = || pattern!(r"(?m)^\W*\d[.)] ").is_match(&self.explanation);
        self.options_cite_numbers()
            || words.chain(["."]).tuple_windows().any(|(word, next)| is_label(word) && !is_article(word, next))
            || labels == Labels::Numbers && has_numbered_list()
    }
}

/// The text as it reads, without its code.
fn prose(markdown: &str) -> String {
    let mut is_in_code = false;
    let read = |(event, line)| {
        is_in_code ^= matches!(event, Event::Start(pulldown_cmark::Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock));
        match event {
            Event::Code(_) => (Event::Text("code".into()), line),
            Event::End(TagEnd::Item | TagEnd::TableCell | TagEnd::Heading(_)) => (Event::SoftBreak, line),
            _ if is_in_code => (Event::SoftBreak, line),
            other => (other, line),
        }
    };
    plain_text(&events(markdown).into_iter().map(read).collect_vec())
}

impl Labels {
    pub fn of(label: &str) -> Self {
        match label.chars().next() {
            Some('A'..='Z') => Self::Capitals,
            Some('a'..='z') => Self::Small,
            _ => Self::Numbers,
        }
    }

    /// The place that a label of this kind stands for. Small letters are often cited as capitals.
    pub fn index(self, label: &str) -> Option<usize> {
        match (self, label.as_bytes()) {
            (Self::Numbers, _) => label.parse::<usize>().ok()?.checked_sub(1),
            (_, [letter @ b'A'..=b'Z']) => Some(usize::from(letter - b'A')),
            (Self::Small, [letter @ b'a'..=b'z']) => Some(usize::from(letter - b'a')),
            _ => None,
        }
    }
}

impl Answer {
    fn markdown(&self) -> String {
        let cell = |text: &str| one_line(text).replace("\\|", "|").replace('|', "\\|");
        match self {
            Self::Choice(choices, _) => choices.iter().map(Choice::markdown).join("\n"),
            Self::Match(rows) => format!(
                "Match:\n\n| Item | Match |\n|---|---|\n{}",
                rows.iter().map(|(left, right)| format!("| {} | {} |", cell(left), cell(right))).join("\n")
            ),
            Self::Typed(values) => format!("Answer: {}", values.iter().map(|value| code_span(value)).join(", ")),
        }
    }
}

impl Choice {
    fn markdown(&self) -> String {
        let (text, feedback) = (defused(&self.text), defused(&self.feedback));
        // A fence needs a line of its own.
        let gap = if text.starts_with("```") || text.starts_with("~~~") { "\n" } else { " " };
        let lines = format!("[{}]{gap}{text}", if self.is_right { 'x' } else { ' ' });
        let quoted = feedback.lines().map(|line| format!("> {line}").trim_end().to_owned());
        format!("- {}", lines.lines().map(str::to_owned).chain(quoted).join("\n  ").replace("\n  \n", "\n\n"))
    }
}
