//! An author's mistakes, each with its place and its fix.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The page is not served as it is.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub file: String,
    pub line: u32,
    pub severity: Severity,
    pub message: String,
    pub fix: String,
    /// The text of the line.
    pub excerpt: String,
}

/// The problems of one file. Excerpts are filled in at the end.
#[derive(Clone, Default)]
pub(crate) struct Report(Vec<Problem>);

impl Report {
    pub fn error(&mut self, line: u32, message: impl Into<String>, fix: impl Into<String>) {
        self.add(Severity::Error, line, message.into(), fix.into());
    }

    pub fn warn(&mut self, line: u32, message: impl Into<String>, fix: impl Into<String>) {
        self.add(Severity::Warning, line, message.into(), fix.into());
    }

    /// Reports an error and gives up on the item at hand.
    pub fn fail<T>(&mut self, line: u32, message: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.error(line, message, fix);
        None
    }

    fn add(&mut self, severity: Severity, line: u32, message: String, fix: String) {
        self.0.push(Problem { file: String::new(), line, severity, message, fix, excerpt: String::new() });
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|problem| problem.severity == Severity::Error)
    }

    pub fn finish(self, file: &str, text: &str) -> Vec<Problem> {
        const LONGEST_EXCERPT: usize = 160;
        let lines: Vec<&str> = if self.0.is_empty() { Vec::new() } else { text.lines().collect() };
        let excerpt = |line: u32| {
            lines.get(line as usize - 1).map_or(String::new(), |text| text.chars().take(LONGEST_EXCERPT).collect())
        };
        self.0
            .into_iter()
            .map(|problem| Problem { file: file.to_owned(), excerpt: excerpt(problem.line), ..problem })
            .collect()
    }
}
