//! Computed and rewrite questions: `Ask:` and `Goal:`, with their code and givens.

use itertools::Itertools;
use pulldown_cmark::{Event, Tag};
use streams::Refusal;
use streams::ask::Ask;

use super::{Core, Reader};
use crate::markdown::{CodeBlock, code_blocks, element_end};
use crate::question::computed::{TIMELINE_ASKS, Worked, timeline_assumption, work_out_timeline};
use crate::question::{Arrangement, Goal, Input, Key, Response, Rewrite, Snippet, Solution};
use crate::{Html, timeline};

impl Reader<'_, '_> {
    pub(super) fn computed(&mut self) -> Option<Core> {
        let (name, line) = self.value("ask")?;
        let name = name.trim_matches(['`', '*', '.']).to_lowercase().replace([' ', '_'], "-");
        let blocks = code_blocks(&self.stem).collect_vec();
        let ask = Ask::from_name(&name);
        let (worked, givens) = if let Some(ask) = ask {
            let snippet = self.snippet(&blocks)?;
            (
                snippet.work_out(ask).map_or_else(|refusal| self.refused(&refusal, &blocks, line), Some)?,
                snippet.givens_html(ask),
            )
        } else if TIMELINE_ASKS.contains(&name.as_str()) {
            (self.timeline(&name, &blocks, line)?, timeline_assumption(&name))
        } else {
            let names = Ask::NAMES.iter().map(|(name, _)| *name).chain(TIMELINE_ASKS).join(", ");
            return self.fail(line, format!("The model cannot be asked `{name}`."), format!("Use one of: {names}."));
        };

        let Worked { value, explanation, check } = worked;
        let typed = Solution::Typed { accepted: vec![value.clone()] };
        if let Some((_, line)) = self.value("answer") {
            let key = Key { solution: typed.clone(), explanation: Html::default(), see: Html::default() };
            if let Some(written) =
                self.accepted_values()?.into_iter().find(|written| !key.accepts(&Response::Text(written.clone())))
            {
                return self.fail(
                    line,
                    format!("The answer is `{written}`, but the model computes `{value}`."),
                    "Paste the code into the playground to see why, then mend the code or the answer.",
                );
            }
        }
        let (input, solution) = match ask.map_or(&[][..], Ask::verdicts) {
            [] => (Input::Typed { is_number: true }, typed),
            verdicts => {
                let options = verdicts.iter().map(|(_, wording)| Html::from_text(wording)).collect();
                let right = verdicts.iter().positions(|(name, _)| *name == value).collect();
                let input =
                    Input::Choice { options, takes_several: false, arrangement: Arrangement::Shuffled { pinned: 0 } };
                (input, Solution::Choice { right, feedback: vec![Html::default(); verdicts.len()] })
            }
        };
        let mut core = Core { givens, working: explanation, ..Core::new("computed", input, solution, vec![value]) };
        core.listing.checks.push(check);
        Some(core)
    }

    fn timeline(&mut self, ask: &str, blocks: &[CodeBlock], line: u32) -> Option<Worked> {
        let Ok(block) = blocks.iter().filter(|block| block.language() == "timeline").exactly_one() else {
            return self.fail(
                line,
                format!("`{ask}` is asked of one `timeline` block."),
                "Put exactly one above this line.",
            );
        };
        let case =
            timeline::parse(&block.code).map_or_else(|refusal| block.report(&refusal, self.renderer.report), Some)?;
        if ask == "windows" && (case.suppress || !case.operation.is_windowed()) {
            return self.fail(
                line,
                "`windows` is asked of a windowed count without `suppress`.",
                "Ask `outputs` instead.",
            );
        }
        if case.run().is_ok_and(|steps| steps.iter().any(|step| step.is_quirk)) {
            self.renderer.report.warn(
                block.line,
                "This answer rests on what looks like a bug in Kafka 4.4.",
                "Move a timestamp away from the window's close.",
            );
        }
        work_out_timeline(&case, ask).map_or_else(|refusal| block.report(&refusal, self.renderer.report), Some)
    }

    pub(super) fn rewrite(&mut self) -> Option<Core> {
        let (text, line) = self.value("goal")?;
        let Some(goal) = Goal::parse(&text) else {
            return self.fail(
                line,
                format!("`{text}` is not a goal."),
                "Write an `Ask:` name, `=` or `<=`, and a value, as in `repartition-topics = 0`.",
            );
        };
        let blocks = code_blocks(&self.stem).collect_vec();
        let start = self.snippet(&blocks)?;
        let solutions = code_blocks(&self.labelled_events("solution")).collect_vec();
        let (Some(code), [solution]) = (start.java.clone(), solutions.as_slice()) else {
            return self.fail(
                line,
                "A rewrite question needs a `java` block, and after `Solution:` another.",
                "Add the one that is missing.",
            );
        };
        let before = start.answer(goal.ask).map_or_else(|refusal| self.refused(&refusal, &blocks, line), Some)?;
        let rewrite = Rewrite { start, solution: solution.code.clone(), goal, drawn: Default::default() };
        let (ask, dropped) = (rewrite.goal.ask, rewrite.dropped_by_solution());
        if rewrite.shortfall(&code).is_none() {
            return self.fail(
                line,
                "The starting code meets the goal already.",
                "Make the goal stricter, or the code worse.",
            );
        } else if let Some(shortfall) = rewrite.shortfall(&rewrite.solution) {
            return self.fail(
                solution.line,
                format!("The solution does not pass. {shortfall}"),
                "Mend the solution or the goal.",
            );
        } else if !dropped.is_empty() {
            return self.fail(
                solution.line,
                format!("The solution drops {}.", dropped.join(", ")),
                "Keep the sources, sinks, filters, value changes, aggregations and joins.",
            );
        }

        // The starting code goes in the learner's box, not above it.
        let java = self.stem.iter().enumerate().position(|(index, (event, _))| {
            matches!(event, Event::Start(Tag::CodeBlock(_)))
                && CodeBlock::at(&self.stem, index).is_some_and(|block| block.language() == "java")
        })?;
        self.stem.drain(java..element_end(&self.stem, java));
        let after = rewrite.with_code(&rewrite.solution);
        let checks = vec![rewrite.start.check(ask, &before.value), after.check(ask, &after.answer(ask).ok()?.value)];
        let givens = format!(
            r#"{}<p class="goal"><b>Goal:</b> {}, with the same work done.</p>"#,
            rewrite.start.givens_html(ask),
            rewrite.goal.text()
        );
        let mut core = Core {
            givens,
            ..Core::new(
                "rewrite",
                Input::Rewrite { code },
                Solution::Rewrite(Box::new(rewrite)),
                vec![solution.code.clone()],
            )
        };
        core.listing.checks = checks;
        Some(core)
    }

    pub(super) fn snippet(&mut self, blocks: &[CodeBlock]) -> Option<Snippet> {
        let java = blocks.iter().filter(|block| block.language() == "java").collect_vec();
        if let Some(second) = java.get(1) {
            return self.fail(
                second.line,
                "The model reads one `java` block, and this is a second.",
                "Join them into one.",
            );
        }
        let listed = |label: &str| self.value(label).map_or(String::new(), |(text, _)| text.replace('`', ""));
        let (partitions, broker_config) =
            (listed("partitions"), listed("broker config").split([',', ';', '\n']).map(str::trim).join("\n"));
        if let Some((refusal, (_, line))) =
            streams::partitions::parse_counts(&partitions).err().zip(self.value("partitions"))
        {
            return self.fail(line, refusal.message, "Write, for example, `Partitions: orders=6, customers=3`.");
        }
        Some(Snippet {
            java: java.first().map(|block| block.code.clone()),
            properties: blocks
                .iter()
                .filter(|block| block.language() == "properties")
                .map(|block| &block.code)
                .join(""),
            partitions,
            instances: self.count("instances")?,
            brokers: self.count("brokers")?,
            broker_config,
        })
    }

    fn count(&mut self, label: &str) -> Option<Option<u32>> {
        let Some((text, line)) = self.value(label) else { return Some(None) };
        match text.trim_matches('`').parse() {
            Ok(count @ 1..) => Some(Some(count)),
            _ => self.fail(line, format!("`{text}` is not a number of {label}."), "Write a whole number from 1 up."),
        }
    }

    /// Points into the Java where the model names a line, and otherwise at the label.
    fn refused<T>(&mut self, refusal: &Refusal, blocks: &[CodeBlock], label_line: u32) -> Option<T> {
        let java = blocks.iter().find(|block| block.language() == "java");
        let line = java.zip(refusal.line).map_or(label_line, |(block, line)| block.line + line);
        self.fail(
            line,
            format!("{}: {}", refusal.headline(), refusal.message),
            "Mend the code or the givens, or write the key yourself with `Answer:` alone.",
        )
    }
}
