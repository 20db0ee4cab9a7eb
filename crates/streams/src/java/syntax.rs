//! Parsing, and small questions about the syntax tree.

use std::cell::RefCell;
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::{Refusal, Result};

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new({
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("the grammar fits this tree-sitter");
        parser
    });
}

/// Forgives what copying from a page does: odd spaces, and a lost last semicolon.
pub fn prepare(source: &str) -> String {
    source.replace(['\u{a0}', '\u{feff}', '\u{200b}', '\u{3000}'], " ").replace("\r\n", "\n").replace('\r', "\n")
        + "\n;"
}

pub fn parse(text: &str) -> Result<Tree> {
    // The parser reports progress every 100 operations. Recovering from errors is slow, so it gets few of them.
    const REPORTS: usize = 6_000;
    const REPORTS_AFTER_AN_ERROR: usize = 20;
    let (mut reports, mut first_error) = (0, None);
    let mut progress = |state: &ParseState| {
        reports += 1;
        if state.has_error() {
            first_error.get_or_insert((reports, state.current_byte_offset()));
        }
        let limit = first_error.map_or(REPORTS, |(seen, _)| seen + REPORTS_AFTER_AN_ERROR);
        if reports > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree = PARSER.with_borrow_mut(|parser| {
        parser.reset();
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(
            &mut |offset, _| text.as_bytes().get(offset..).unwrap_or_default(),
            None,
            Some(options),
        )
    });
    match (tree, first_error) {
        (Some(tree), _) if tree.root_node().has_error() => Err(syntax_error(tree.root_node(), text)),
        (Some(tree), _) => Ok(tree),
        (None, Some((_, offset))) => {
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1;
            Err(Refusal::invalid("This is not Java. The mistake is on this line or shortly before it.").at(line))
        }
        (None, None) => Err(Refusal::too_large(
            "This text takes too much work to parse. Paste only the code that builds the topology.",
        )),
    }
}

fn syntax_error(root: Node<'_>, text: &str) -> Refusal {
    let mut node = root;
    while let Some(child) = node.children(&mut root.walk()).find(|child| child.has_error()) {
        node = child;
    }
    let excerpt: String =
        text[node.start_byte()..].lines().next().unwrap_or_default().trim().chars().take(30).collect();
    let message = if node.is_missing() {
        format!("A `{}` is missing here.", node.kind())
    } else if excerpt.starts_with("...") || excerpt.starts_with('…') {
        "`...` is not Java. Put any name in its place: the model does not look inside functions.".to_owned()
    } else if excerpt.contains(['“', '”']) {
        "Java needs straight quotation marks, and these are curly.".to_owned()
    } else {
        format!("The Java cannot be read from `{excerpt}` on. Check the brackets, quotes and semicolons.")
    };
    let last_line = text.trim_end_matches(';').trim_end().lines().count().max(1) as u32;
    Refusal::invalid(message).at(line(node).min(last_line))
}

pub fn line(node: Node<'_>) -> u32 {
    node.start_position().row as u32 + 1
}

/// The named children, without comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub fn field_children<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.child_by_field_name(name).map(children).unwrap_or_default()
}

/// A field that the grammar guarantees in a tree without errors.
pub fn field<'t>(node: Node<'t>, name: &str) -> Node<'t> {
    node.child_by_field_name(name).unwrap_or(node)
}

/// `KStream` for `org.apache.kafka.streams.kstream.KStream<K, V>`.
pub fn simple_type_name(written: &str) -> &str {
    if written.ends_with(']') {
        return "[]";
    }
    written.split('<').next().and_then(|path| path.rsplit('.').next()).unwrap_or(written).trim()
}

/// Annotations and keywords, as written.
pub fn modifiers<'t>(declaration: Node<'_>, text: &'t str) -> &'t str {
    declaration
        .child(0)
        .filter(|first| first.kind() == "modifiers")
        .map_or("", |modifiers| &text[modifiers.byte_range()])
}

/// What stands in the brackets of an annotation, such as `"app1"` for `@Qualifier("app1")`.
pub fn annotation_text<'t>(modifiers: &'t str, name: &str) -> Option<&'t str> {
    let rest = modifiers.split_once(name)?.1.trim_start().strip_prefix('(')?;
    let mut is_quoted = false;
    let end = rest.find(|character| {
        is_quoted ^= character == '"';
        character == ')' && !is_quoted
    })?;
    Some(rest[..end].trim())
}

/// The node and all below it, in source order.
pub fn descendants(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = root.walk();
    std::iter::successors(Some(root), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return None;
                }
            }
        }
        Some(cursor.node())
    })
}

pub struct Parameter<'t> {
    pub name: &'t str,
    pub type_name: Option<&'t str>,
    pub modifiers: &'t str,
    pub is_variadic: bool,
}

/// Of a method, a constructor or a lambda.
pub fn parameters<'t>(function: Node<'_>, text: &'t str) -> Vec<Parameter<'t>> {
    let Some(list) = function.child_by_field_name("parameters") else { return Vec::new() };
    let nodes = if list.kind() == "identifier" { vec![list] } else { children(list) };
    let parameter = |node: Node<'_>| {
        let is_variadic = node.kind() == "spread_parameter";
        let declarator = if is_variadic { children(node).pop().unwrap_or(node) } else { node };
        let type_name = node.child_by_field_name("type").map(|written| simple_type_name(&text[written.byte_range()]));
        Parameter {
            name: &text[field(declarator, "name").byte_range()],
            type_name,
            modifiers: modifiers(node, text),
            is_variadic,
        }
    };
    nodes.into_iter().map(parameter).collect()
}

/// The value of a plain string literal. Text blocks and numeric escapes are left unknown.
pub fn string_value(literal: &str) -> Option<String> {
    let inner = literal.strip_prefix('"')?.strip_suffix('"').filter(|inner| !inner.starts_with("\"\""))?;
    let mut value = String::with_capacity(inner.len());
    let mut characters = inner.chars();
    while let Some(character) = characters.next() {
        value.push(match character {
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                escaped @ ('\\' | '"' | '\'') => escaped,
                _ => return None,
            },
            other => other,
        });
    }
    Some(value)
}
