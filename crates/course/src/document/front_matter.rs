//! The optional block of YAML at the top of a file.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::identifier;
use crate::problem::Report;

const NAMES: [&str; 9] = ["id", "title", "part", "chapter", "lang", "draft", "use", "order", "priority"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FrontMatter {
    pub id: Option<String>,
    pub title: Option<String>,
    pub part: Option<String>,
    pub chapter: Option<String>,
    pub lang: Option<String>,
    pub draft: bool,
    /// In place of the number in the file's name.
    pub order: Option<u32>,
    /// Within a layer, a question takes the place of one with the same id on a page of lower priority.
    pub priority: u32,
    #[serde(rename = "use")]
    usage: Option<String>,
}

impl FrontMatter {
    /// The front matter, and where the markdown starts.
    pub fn read(text: &str, report: &mut Report) -> (Self, usize) {
        let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((line.trim(), *end))
        });
        let Some(("---", start)) = lines.find(|(line, _)| !line.is_empty()) else { return (Self::default(), 0) };
        let first_line = text[..start].matches('\n').count() as u32;
        let Some((_, end)) = lines.find(|(line, _)| *line == "---") else {
            report.error(first_line, "The front matter never ends.", "Put a line of `---` after it.");
            return (Self::default(), start);
        };
        // Names are read in any letter case.
        let lower_name = |line: &str| {
            line.split_once(':')
                .map_or_else(|| line.to_owned(), |(name, value)| format!("{}: {}", name.to_lowercase(), value.trim()))
        };
        let yaml: Vec<String> = text[start..end].trim_end().trim_end_matches('-').lines().map(lower_name).collect();
        let line_of =
            |name: &str| first_line + 1 + yaml.iter().position(|line| line.starts_with(name)).unwrap_or(0) as u32;
        let matter: Self = match serde_saphyr::from_str::<Option<Self>>(&yaml.join("\n")) {
            Ok(matter) => matter.unwrap_or_default(),
            Err(error) => {
                let line = first_line + error.location().map_or(1, |place| place.line().max(1) as u32);
                let message = format!("The front matter cannot be read: {}", error.without_snippet());
                report.error(
                    line,
                    message,
                    "Write one `name: value` a line, and put a value that has a colon in quotes.",
                );
                return (Self::default(), end);
            }
        };
        let names: BTreeMap<String, IgnoredAny> = serde_saphyr::from_str(&yaml.join("\n")).unwrap_or_default();
        for name in names.keys().filter(|name| !NAMES.contains(&name.as_str())) {
            report.warn(
                line_of(name),
                format!("`{name}` means nothing in front matter."),
                format!("Use one of: {}.", NAMES.join(", ")),
            );
        }
        if matter.usage.as_ref().is_some_and(|usage| !matter.is_for_exams() && !usage.eq_ignore_ascii_case("practice"))
        {
            report.error(
                line_of("use"),
                "`use` is either `exam` or `practice`.",
                "Write `use: exam` to keep these questions out of practice.",
            );
        }
        (matter, end)
    }

    pub fn page_id(&self, from_file_name: String) -> String {
        self.id.as_deref().map_or(from_file_name, identifier)
    }

    pub fn is_for_exams(&self) -> bool {
        self.usage.as_ref().is_some_and(|usage| usage.eq_ignore_ascii_case("exam"))
    }
}

/// Sets each name to a YAML value, or removes it. The rest of the text stays as it is.
pub fn with_front_matter(text: &str, entries: &[(&str, Option<String>)]) -> String {
    if entries.is_empty() {
        return text.to_owned();
    }
    let (block, body) = text.split_at(FrontMatter::read(text, &mut Report::default()).1);
    let is_kept = |line: &&str| {
        let name = line.split(':').next().unwrap_or_default().trim();
        !matches!(name, "" | "---") && entries.iter().all(|(own, _)| !own.eq_ignore_ascii_case(name))
    };
    let added = entries.iter().filter_map(|(name, value)| Some(format!("{name}: {}\n", value.as_ref()?)));
    let lines: String = block.lines().filter(is_kept).map(|line| format!("{line}\n")).chain(added).collect();
    if lines.is_empty() { body.to_owned() } else { format!("---\n{lines}---\n{body}") }
}
