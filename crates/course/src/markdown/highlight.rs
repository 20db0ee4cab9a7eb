//! Syntax highlighting, as classes that the style sheet colours.

use std::cell::RefCell;
use std::sync::LazyLock;

use tree_sitter::Language;
use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent, Highlighter};

use crate::html::escape;

/// The grammars' capture names, and the short class of each.
const CLASSES: [(&str, &str); 10] = [
    ("keyword", "k"),
    ("constant.builtin", "k"),
    ("attribute", "k"),
    ("string", "s"),
    ("number", "n"),
    ("comment", "c"),
    ("type", "t"),
    ("tag", "t"),
    ("function", "f"),
    ("property", "f"),
];
/// Highlighting text that does not parse is slow, and a block this long is no teaching example.
const LONGEST: usize = 20_000;

fn grammar(language: impl Into<Language>, query: &str) -> HighlightConfiguration {
    let mut grammar =
        HighlightConfiguration::new(language.into(), "", query, "", "").expect("a grammar's own query is valid");
    grammar.configure(&CLASSES.map(|(name, _)| name));
    grammar
}

fn grammar_of(language: &str) -> Option<&'static HighlightConfiguration> {
    type Grammar = LazyLock<HighlightConfiguration>;
    static JAVA: Grammar = LazyLock::new(|| grammar(tree_sitter_java::LANGUAGE, tree_sitter_java::HIGHLIGHTS_QUERY));
    static PROPERTIES: Grammar =
        LazyLock::new(|| grammar(tree_sitter_properties::LANGUAGE, tree_sitter_properties::HIGHLIGHTS_QUERY));
    static JSON: Grammar = LazyLock::new(|| grammar(tree_sitter_json::LANGUAGE, tree_sitter_json::HIGHLIGHTS_QUERY));
    static YAML: Grammar = LazyLock::new(|| grammar(tree_sitter_yaml::LANGUAGE, tree_sitter_yaml::HIGHLIGHTS_QUERY));
    static XML: Grammar =
        LazyLock::new(|| grammar(tree_sitter_xml::LANGUAGE_XML, tree_sitter_xml::XML_HIGHLIGHT_QUERY));
    Some(match language {
        "java" => &JAVA,
        "properties" => &PROPERTIES,
        "json" => &JSON,
        "yaml" | "yml" => &YAML,
        "xml" => &XML,
        _ => return None,
    })
}

/// A `<pre>`. With `is_numbered`, each line starts with an empty element that the style sheet numbers.
pub fn highlighted(language: &str, code: &str, is_numbered: bool) -> String {
    thread_local!(static HIGHLIGHTER: RefCell<Highlighter> = RefCell::new(Highlighter::new()));
    let code = code.trim_end();
    let coloured = grammar_of(language).filter(|_| code.len() <= LONGEST).and_then(|grammar| {
        HIGHLIGHTER.with_borrow_mut(|highlighter| {
            let mut html = String::new();
            for event in highlighter.highlight(grammar, code.as_bytes(), None, None, |_| None).ok()? {
                match event.ok()? {
                    HighlightEvent::HighlightStart(capture) => {
                        html += &format!(r#"<span class="{}">"#, CLASSES[capture.0].1)
                    }
                    HighlightEvent::Source { start, end } => html += &escape(code.get(start..end)?),
                    HighlightEvent::HighlightEnd => html += "</span>",
                }
            }
            Some(html)
        })
    });
    let html = coloured.unwrap_or_else(|| escape(code).into_owned());
    let html = if is_numbered { format!("<i></i>{}", html.replace('\n', "\n<i></i>")) } else { html };
    let class = if language.is_empty() { String::new() } else { format!(r#" class="language-{}""#, escape(language)) };
    format!(r#"<pre tabindex="0"><code{class}>{html}</code></pre>"#)
}
