//! Order and match questions.

use itertools::Itertools;
use pulldown_cmark::{Event, Tag};

use super::choices::{children, top_level};
use super::{Core, Reader, by_hash};
use crate::Html;
use crate::markdown::{Context, Located, plain_text};
use crate::question::{Input, Solution};

const MOST_ITEMS: usize = 20;

fn inner(element: &[Located]) -> &[Located] {
    &element[1..element.len() - 1]
}

impl Reader<'_, '_> {
    pub(super) fn order(&mut self) -> Option<Core> {
        let list = self.only_block("order", |tag| matches!(tag, Tag::List(_)), "a numbered list in the right order")?;
        let items = children(&list).map(inner).collect_vec();
        let placed = self.distinct(&items, list[0].1)?.into_iter().enumerate().collect();
        let (slots, shown) = by_hash(placed, |(_, html)| html).into_iter().unzip();
        Some(Core::new(
            "order",
            Input::Order { items: shown },
            Solution::Assigned { slots },
            items.into_iter().map(plain_text).collect(),
        ))
    }

    pub(super) fn matching(&mut self) -> Option<Core> {
        let table = self.only_block(
            "match",
            |tag| matches!(tag, Tag::Table(columns) if columns.len() == 2),
            "a table of two columns, with a header row",
        )?;
        let (lefts, rights): (Vec<_>, Vec<_>) = children(&table)
            .skip(1)
            .filter_map(|row| children(row).map(inner).next_tuple())
            .map(|(left, right)| (left, plain_text(right)))
            .unzip();
        let values = rights.iter().cloned().sorted().dedup().collect_vec();
        if values.len() < 2 || values[0].is_empty() {
            return self.fail(
                table[0].1,
                "The right column needs a value in every row, and at least two different ones.",
                "Fill in the table.",
            );
        }
        let slots = rights.iter().map(|right| values.partition_point(|value| value < right));
        let rows = slots.zip(self.distinct(&lefts, table[0].1)?).collect();
        let (slots, rows) = by_hash(rows, |(_, html)| html).into_iter().unzip();
        let answer = lefts.iter().zip(&rights).map(|(left, right)| format!("{} → {right}", plain_text(left))).collect();
        Some(Core::new("match", Input::Match { rows, values }, Solution::Assigned { slots }, answer))
    }

    /// The one list or table that must follow a label.
    fn only_block(&mut self, label: &str, fits: impl Fn(&Tag<'_>) -> bool, wanted: &str) -> Option<Vec<Located>> {
        let (events, (_, line)) = (self.labelled_events(label), self.value(label)?);
        let blocks =
            top_level(&events).map(|block| &events[block]).filter(|block| !plain_text(block).is_empty()).collect_vec();
        match blocks.as_slice() {
            [block] if matches!(&block[0].0, Event::Start(tag) if fits(tag)) => Some(block.to_vec()),
            _ => self.fail(
                line,
                format!("This label must be followed by {wanted}, and nothing else."),
                "Put other text above the label, or start it with `Explanation:`.",
            ),
        }
    }

    fn distinct(&mut self, items: &[&[Located]], line: u32) -> Option<Vec<Html>> {
        let rendered =
            items.iter().map(|item| self.renderer.inline(item, Context::Question { is_computed: false })).collect_vec();
        if !(2..=MOST_ITEMS).contains(&items.len()) || rendered.iter().any(Html::is_empty) {
            return self.fail(
                line,
                format!("This needs from 2 to {MOST_ITEMS} entries, none of them empty."),
                "Add or remove some.",
            );
        }
        match rendered.iter().enumerate().duplicates_by(|(_, html)| *html).next() {
            Some((index, _)) => self.fail(
                items[index][0].1,
                "This entry appears twice, so a learner cannot tell the two apart.",
                "Reword one.",
            ),
            None => Some(rendered),
        }
    }
}
