//! Finding a question's options among its lines.

use itertools::Itertools;

use super::Line;
use crate::exchange::item::Labels;
use crate::exchange::text::is_rule;
use crate::problem::Report;
use crate::question::written::MOST_OPTIONS;

pub struct Options {
    /// `None` for a task list without labels.
    pub labels: Option<Labels>,
    pub texts: Vec<String>,
    /// Those with a tick.
    pub marked: Vec<usize>,
    /// The lines that they take.
    pub range: std::ops::Range<usize>,
}

pub struct Start<'a> {
    pub label: &'a str,
    pub text: String,
    is_ticked: bool,
    indent: usize,
}

/// `- A. text`, `(b) text`, `**3.** text`, `- [x] text` and the like.
pub fn start<'a>(line: &Line<'a>) -> Option<Start<'a>> {
    let found = pattern!(concat!(
        r"^(?<indent>\s*)(?:[-*+•]\s+)?(?:\[(?<box>[ xX])\]\s+|(?<tick>[✅✔✓]\x{fe0f}?)\s*)?",
        r"(?:(?<open>\*\*)?\(?(?<label>[A-Za-z]|\d{1,2})(?:\\?[.)]|:)(?<close>\*\*)?(?:\s+|$))?(?<text>.*)",
    ))
    .captures(line.text)
    .filter(|_| !line.is_code || line.text.contains("```"))?;
    let label = found.name("label").map(|label| label.as_str()).or(found.name("box").map(|_| ""))?;
    let stars = if found.name("open").is_some() && found.name("close").is_none() { "**" } else { "" };
    let text = format!("{stars}{}", found["text"].trim());
    let tick = pattern!(
        r"(?i)\s*(?:[✅✔✓]\x{fe0f}?(?: *\(?correct\)?)?|\**[(\[]correct(?: answer)?[)\]]\**)(?:\s*(\*\*))?$|^[✅✔✓]\x{fe0f}?\s*"
    );
    let is_ticked = found.name("box").is_some_and(|mark| mark.as_str() != " ")
        || found.name("tick").is_some()
        || tick.is_match(&text);
    let text = tick.replace(&text, "$1").trim_matches(['❌', '✗', ' ']).to_owned();
    Some(Start { label, text, is_ticked, indent: found["indent"].len() })
}

pub fn opens_options(line: &Line<'_>) -> bool {
    start(line).is_some_and(|start| start.label.eq_ignore_ascii_case("a"))
}

impl Start<'_> {
    fn labels(&self) -> Option<Labels> {
        (!self.label.is_empty()).then(|| Labels::of(self.label))
    }
}

impl Options {
    /// They are the ticked list or else the last outer one, since the question's text may have lists too.
    pub fn find(lines: &[Line<'_>], question_line: u32, report: &mut Report) -> Option<Self> {
        let starts = lines.iter().enumerate().filter_map(|(index, line)| Some((index, start(line)?))).collect_vec();
        let of_kind = |labels: Option<Labels>| {
            let own = starts.iter().filter(|(_, start)| start.labels() == labels).collect_vec();
            let is_first = |start: &Start<'_>| labels.is_none_or(|labels| labels.index(start.label) == Some(0));
            let margin = own.iter().map(|(_, start)| start.indent).min()? + 1;
            let opens = |(_, start): &&(usize, Start<'_>)| is_first(start) && start.indent <= margin;
            let first =
                if labels == Some(Labels::Numbers) { own.iter().rposition(opens) } else { own.iter().position(opens) }?;
            let run = own[first..].iter().copied().filter(|(_, start)| start.indent <= margin).collect_vec();
            (run.len() > 1).then_some((labels, run))
        };
        let kinds = [Some(Labels::Capitals), Some(Labels::Small), None, Some(Labels::Numbers)];
        let runs = kinds.into_iter().filter_map(of_kind).collect_vec();
        let outer = runs.iter().filter(|(_, run)| run[0].1.indent <= runs[0].1[0].1.indent);
        let Some((labels, run)) =
            outer.max_by_key(|(_, run)| (run.iter().any(|(_, start)| start.is_ticked), run[0].0)).cloned()
        else {
            return report.fail(
                question_line,
                "This question has no options.",
                "Start each on its own line, with `A.`, `B.` and so on.",
            );
        };
        if run.len() > MOST_OPTIONS {
            return report.fail(
                question_line,
                format!("This question has over {MOST_OPTIONS} options."),
                "Remove some.",
            );
        }
        let is_astray = |(place, (_, start)): &(usize, &&(usize, Start<'_>))| {
            labels.is_some_and(|labels| labels.index(start.label) != Some(*place))
        };
        if let Some((_, (index, _))) = run.iter().enumerate().find(is_astray) {
            return report.fail(
                lines[*index].number,
                "This option's label is out of sequence.",
                "Label the options in order, with one set for each question.",
            );
        }
        let (last, start) = run[run.len() - 1];
        let may_have_code = start.text.is_empty() || lines[run[0].0..=*last].iter().any(|line| line.is_code);
        let end = last + 1 + continuation(&lines[last + 1..], may_have_code);
        let ends = run.iter().skip(1).map(|(index, _)| *index).chain([end]);
        let mut texts = run
            .iter()
            .zip(ends)
            .map(|((index, start), end)| whole_text(&start.text, &lines[index + 1..end]))
            .collect_vec();
        // Bold on only some of them points at the answer.
        let bold = pattern!(r"^\*\*((?:[^*]|\*[^*])+)\*\*\.?$");
        texts.iter_mut().for_each(|text| *text = bold.replace(text, "$1").into_owned());
        let marked = run.iter().positions(|(_, start)| start.is_ticked).collect();
        Some(Self { labels, texts, marked, range: run[0].0..end })
    }
}

/// How many lines still belong to the last option.
fn continuation(lines: &[Line<'_>], may_have_code: bool) -> usize {
    let goes_on = |(index, line): &(usize, &Line<'_>)| {
        let is_wrapped = line.text.starts_with(char::is_lowercase) && (*index == 0 || !lines[index - 1].is_blank());
        line.is_blank() || line.text.starts_with([' ', '\t']) || is_wrapped || line.is_code && may_have_code
    };
    lines.iter().enumerate().take_while(goes_on).count()
}

fn whole_text(first: &str, rest: &[Line<'_>]) -> String {
    let indent = |line: &Line<'_>| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
    let margin = rest.iter().filter(|line| !line.is_blank()).map(indent).min().unwrap_or(0);
    let rest = rest
        .iter()
        .filter(|line| line.is_code || !is_rule(line.text))
        .map(|line| line.text.get(margin..).unwrap_or(""));
    [first].into_iter().chain(rest).join("\n").trim().trim_end_matches("<br>").trim_end().to_owned()
}
