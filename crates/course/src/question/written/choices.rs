//! Choice questions: a task list, with a quote or a bullet under an option as its feedback.

use std::sync::LazyLock;

use itertools::Itertools;
use pulldown_cmark::{Event, Tag};
use regex::Regex;

use super::{Core, Reader, by_hash};
use crate::Html;
use crate::markdown::{Context, Located, element_end, plain_text};
use crate::question::{Arrangement, Input, Solution};

pub const MOST_OPTIONS: usize = 26;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("valid")
}

static NEEDS_ITS_PLACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(all|none|both|neither|either|any) of (the )?(above|these|them|others)\b|위의? (모두|전부|모든|보기)",
    )
});
static CITES_LETTERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?i:both |only |neither |either )?\(?[A-H]\)?((,| ?&|,? (and|or|nor)|[와과]) ?\(?[A-H]\)?)+( only)?\.?$",
        r"|\b(?i:options?|choices?|answers?( is)?) \(?[A-H]\b",
        r"|\b[A-H]\)? (is|are) (also |both )?(wrong|right|correct|incorrect|true|false)\b",
        r"|(?i)\b(first|second|third|fourth|last) (option|choice)\b",
    ))
});
static SAYS_HOW_MANY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:select|choose|pick) (?:exactly )?(one|two|three|four|five|[1-5]|all)(?: (?:correct |right )?(?:answers?|options?|that apply|of the following)|[.):]|$)",
    )
});

struct Written {
    text: Vec<Located>,
    feedback: Vec<Located>,
    is_ticked: Option<bool>,
    line: u32,
}

struct Rendered {
    html: Html,
    feedback: Html,
    is_right: bool,
}

/// Where the first task list starts.
pub fn find(stem: &[Located]) -> Option<usize> {
    top_level(stem).find(|block| is_task_list(&stem[block.clone()])).map(|block| block.start)
}

/// The ranges of the elements that follow one another.
pub fn top_level(events: &[Located]) -> impl Iterator<Item = std::ops::Range<usize>> {
    std::iter::successors(Some(0..0), |last| (last.end < events.len()).then(|| last.end..element_end(events, last.end)))
        .skip(1)
}

/// The children of an element, each whole.
pub fn children(element: &[Located]) -> impl Iterator<Item = &[Located]> {
    let inner = &element[1..element.len() - 1];
    top_level(inner).map(move |child| &inner[child])
}

fn is_task_list(block: &[Located]) -> bool {
    matches!(block[0].0, Event::Start(Tag::List(_)))
        && block.iter().any(|(event, _)| matches!(event, Event::TaskListMarker(_)))
}

fn read_item(item: &[Located]) -> Written {
    let mut option = Written { text: Vec::new(), feedback: Vec::new(), is_ticked: None, line: item[0].1 };
    for child in children(item) {
        if matches!(child[0].0, Event::Start(Tag::BlockQuote(_))) {
            option.feedback.extend_from_slice(&child[1..child.len() - 1]);
            continue;
        }
        // A list is part of the option only where a colon leads up to it.
        if matches!(child[0].0, Event::Start(Tag::List(_))) && !plain_text(&option.text).ends_with([':', '：']) {
            let only_item = children(child).exactly_one().ok();
            option.feedback.extend_from_slice(only_item.map_or(child, |item| &item[1..item.len() - 1]));
            continue;
        }
        for located in child {
            match located.0 {
                Event::TaskListMarker(is_ticked) if option.is_ticked.is_none() => option.is_ticked = Some(is_ticked),
                _ => option.text.push(located.clone()),
            }
        }
    }
    option
}

impl Reader<'_, '_> {
    pub(super) fn choice(&mut self, start: usize) -> Option<Core> {
        let options = self.take_options(start)?;
        let texts = options.iter().map(|option| plain_text(&option.text)).collect_vec();
        let right = options
            .iter()
            .zip(&texts)
            .filter(|(option, _)| option.is_ticked == Some(true))
            .map(|(_, text)| text.clone())
            .collect_vec();
        let rendered = options.iter().map(|option| Rendered {
            html: self.renderer.inline(&option.text, Context::Question { is_computed: false }),
            feedback: self.renderer.inline(&option.feedback, Context::Feedback),
            is_right: option.is_ticked == Some(true),
        });
        let mut rendered = rendered.collect_vec();
        let takes_several = self.check_options(&options, &rendered, right.len())?;

        let arrangement = self.arrangement(&options, &texts);
        if let Arrangement::Shuffled { pinned } = arrangement {
            let tail = rendered.split_off(rendered.len() - pinned);
            rendered = by_hash(rendered, |option| &option.html).into_iter().chain(tail).collect();
        }
        let solution = Solution::Choice {
            right: rendered.iter().positions(|option| option.is_right).collect(),
            feedback: rendered.iter().map(|option| option.feedback.clone()).collect(),
        };
        let input = Input::Choice {
            options: rendered.into_iter().map(|option| option.html).collect(),
            takes_several,
            arrangement,
        };
        let mut core = Core::new(if takes_several { "multiple" } else { "single" }, input, solution, right);
        core.listing.options = texts;
        Some(core)
    }

    /// A quote that is not indented ends the list for the parser, so the options may span several lists.
    fn take_options(&mut self, start: usize) -> Option<Vec<Written>> {
        let events = self.stem.split_off(start);
        let mut options: Vec<Written> = Vec::new();
        for block in top_level(&events).map(|block| &events[block]) {
            match (&block[0].0, options.last_mut()) {
                _ if is_task_list(block) => options.extend(children(block).map(read_item)),
                (Event::Start(Tag::BlockQuote(_)), Some(last)) => {
                    last.feedback.extend_from_slice(&block[1..block.len() - 1])
                }
                _ if plain_text(block).is_empty() => {}
                _ => {
                    return self.fail(
                        block[0].1,
                        "This text comes after the options.",
                        "Move it above them, start it with `Explanation:`, or end the question with `---`.",
                    );
                }
            }
        }
        let mut inner = options.iter().flat_map(|option| option.text.iter().chain(&option.feedback));
        if let Some((_, line)) = inner.find(|(event, _)| matches!(event, Event::TaskListMarker(_))) {
            return self.fail(*line, "This option is inside another.", "Indent all the options alike.");
        }
        Some(options)
    }

    /// Whether the question takes several answers.
    fn check_options(&mut self, options: &[Written], rendered: &[Rendered], ticks: usize) -> Option<bool> {
        let prompt = format!("{}. {}", self.title, plain_text(&self.stem));
        let stated = SAYS_HOW_MANY.captures(&prompt).map(|found| found[1].to_lowercase());
        let number = |word: &String| {
            word.parse().ok().or_else(|| {
                ["one", "two", "three", "four", "five"].iter().position(|known| known == word).map(|index| index + 1)
            })
        };
        let repeated = rendered.iter().enumerate().duplicates_by(|(_, option)| &option.html).next();
        if !(2..=MOST_OPTIONS).contains(&options.len()) {
            self.fail(
                options[0].line,
                format!("A question needs from 2 to {MOST_OPTIONS} options."),
                "Write each as `- [ ] text` on its own line.",
            )
        } else if let Some((option, _)) = options
            .iter()
            .zip(rendered)
            .find(|(option, rendered)| option.is_ticked.is_none() || rendered.html.is_empty())
        {
            self.fail(
                option.line,
                "This option has no box or no text.",
                "Write `- [ ] text`, with a space inside the box and one after it.",
            )
        } else if let Some((index, _)) = repeated {
            self.fail(options[index].line, "This option appears twice.", "Remove or reword one.")
        } else if ticks == 0 {
            self.fail(options[0].line, "No option is ticked.", "Mark the right one with `[x]`.")
        } else if let Some(stated) = stated.as_ref().and_then(number).filter(|&stated| stated != ticks) {
            self.fail(
                self.line,
                format!("The question asks for {stated} of its options, but the key ticks {ticks}."),
                "Change the number or the ticks.",
            )
        } else {
            Some(ticks > 1 || stated.is_some_and(|word| word == "all"))
        }
    }

    fn arrangement(&self, options: &[Written], texts: &[String]) -> Arrangement {
        let pinned = texts.iter().rev().take_while(|text| NEEDS_ITS_PLACE.is_match(text)).count();
        let feedback = options
            .iter()
            .map(|option| plain_text(&option.feedback))
            .chain([plain_text(&self.labelled_events("explanation"))]);
        let cites_letters = texts.iter().cloned().chain(feedback).any(|text| CITES_LETTERS.is_match(&text));
        let is_pinned_inside =
            texts[..texts.len() - pinned].iter().any(|text| text.contains("above") && NEEDS_ITS_PLACE.is_match(text));
        if cites_letters || is_pinned_inside { Arrangement::Lettered } else { Arrangement::Shuffled { pinned } }
    }
}
