//! Fenced blocks: code, and the ones that become a diagram, a timeline or a table of settings.

use pulldown_cmark::{CodeBlockKind, Event, Tag};
use streams::{Refusal, Settings, analyse, definitions};

use super::{Context, Located, element_end, highlighted};
use crate::html::{escape, scroll_box};
use crate::problem::Report;
use crate::{Html, pictures, playground, timeline};

pub struct CodeBlock {
    /// The words after the fence, in lower case.
    pub words: Vec<String>,
    pub code: String,
    /// Of the opening fence.
    pub line: u32,
}

pub fn code_blocks(events: &[Located]) -> impl Iterator<Item = CodeBlock> {
    (0..events.len()).filter_map(|start| CodeBlock::at(events, start))
}

/// Highlighted Java, for pages that are not markdown.
pub fn java_block(code: &str) -> Html {
    Html::trusted(highlighted("java", code, false))
}

impl CodeBlock {
    pub fn at(events: &[Located], start: usize) -> Option<Self> {
        let (Event::Start(Tag::CodeBlock(kind)), line) = &events[start] else { return None };
        let info = if let CodeBlockKind::Fenced(info) = kind { info.to_lowercase() } else { String::new() };
        let lines = events[start..element_end(events, start)]
            .iter()
            .filter_map(|(event, _)| if let Event::Text(text) = event { Some(&**text) } else { None });
        Some(Self {
            words: info.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::to_owned).collect(),
            code: lines.collect(),
            line: *line,
        })
    }

    pub fn language(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    pub fn is_marked(&self, word: &str) -> bool {
        self.words.iter().skip(1).any(|own| own == word)
    }

    /// Reports what the model said, at the line of the file that it means.
    pub fn report<T>(&self, refusal: &Refusal, report: &mut Report) -> Option<T> {
        let fix = "Mend the block, or fence it as plain `java` or `text` to show it without asking the model.";
        report.fail(self.line + refusal.line.unwrap_or(0), format!("{}: {}", refusal.headline(), refusal.message), fix)
    }

    /// A question shows no picture and no playground link until it is answered.
    pub(super) fn render(&self, context: Context, report: &mut Report) -> String {
        let is_question = matches!(context, Context::Question { .. });
        match self.language() {
            "timeline" => match timeline::parse(&self.code).and_then(|case| {
                if is_question { Ok(pictures::givens(&case)) } else { pictures::timeline(&case, usize::MAX) }
            }) {
                Ok(html) => html.to_string(),
                Err(refusal) => self.report(&refusal, report).unwrap_or_default(),
            },
            "settings" => self.settings_table(report),
            "java" if !is_question => {
                highlighted("java", &self.code, self.is_marked("topology")) + &self.extras("", report)
            }
            language => highlighted(
                language,
                &self.code,
                language == "java" && context == Context::Question { is_computed: true },
            ),
        }
    }

    /// What goes under a Java block: its diagram if it asks for one, and a way into the playground if it builds a topology.
    pub fn extras(&self, properties: &str, report: &mut Report) -> String {
        let link = || {
            playground::Input { code: self.code.clone(), properties: properties.to_owned(), ..Default::default() }
                .link_html()
        };
        match Settings::parse(properties).and_then(|settings| analyse(&self.code, &settings)) {
            Ok(analysis) if self.is_marked("topology") => format!("{}{}", pictures::topology(&analysis), link()),
            Err(refusal) if self.is_marked("topology") => self.report(&refusal, report).unwrap_or_default(),
            Err(refusal) if refusal.kind == streams::RefusalKind::CannotTell => String::new(),
            _ => link(),
        }
    }

    /// Lines such as `streams commit.interval.ms: How often it commits.` The defaults are Kafka's own.
    fn settings_table(&self, report: &mut Report) -> String {
        let mut rows = String::new();
        for (line, text) in (self.line + 1..).zip(self.code.lines()).filter(|(_, text)| !text.trim().is_empty()) {
            let (setting, purpose) = text.split_once(':').unwrap_or((text, ""));
            let Some(definition) = setting
                .trim()
                .split_once(char::is_whitespace)
                .and_then(|(scope, name)| definitions::find(scope, name.trim()))
            else {
                let fix =
                    "Write `scope name: purpose`, where the scope is streams, producer, consumer, broker or topic.";
                report.error(line, format!("Kafka 4.4 has no setting `{}`.", setting.trim()), fix);
                continue;
            };
            let default = match definition.default {
                "required" => "required".to_owned(),
                "null" | "" => "none".to_owned(),
                value => format!("<code>{}</code>", escape(value).replace(',', ",<wbr>")),
            };
            let (name, scope, purpose) =
                (definition.name.replace('.', ".<wbr>"), definition.scope, Html::from_text(purpose.trim()));
            rows += &format!(
                "<tr><td><code>{name}</code> <small>{scope}</small></td><td>{default}</td><td>{purpose}</td></tr>"
            );
        }
        format!(
            r#"{}<table class="settings"><thead><tr><th>Setting</th><th>Default</th><th>Purpose</th></tr></thead><tbody>{rows}</tbody></table></div>"#,
            scroll_box("Settings")
        )
    }
}
