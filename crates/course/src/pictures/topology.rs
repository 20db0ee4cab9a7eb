//! A topology's diagram: a box for each sub-topology, stacked so that it fits a phone, and the same in words.

use itertools::Itertools;
use streams::topology::{Backup, Node, NodeKind, SubTopology, Subscription};
use streams::{Analysis, Name};

use super::layers::{Layout, Shape, lay_out};
use crate::Html;
use crate::html::{escape, scroll_box};

/// More than this is no help as a picture, so only the words are given.
const MOST_NODES: usize = 150;
const MOST_STORES_SHOWN: usize = 4;
const LINE: i32 = 15;
const STORE_HEIGHT: i32 = 33;
const PADDING: i32 = 12;
const HEADER: i32 = 32;

/// What one node's box says.
struct Card {
    class: &'static str,
    /// Each line with its class.
    lines: Vec<(&'static str, String)>,
    stores: Vec<(String, String)>,
    tooltip: String,
}

pub fn topology(analysis: &Analysis) -> Html {
    let picture = if analysis.topology.nodes.len() <= MOST_NODES {
        svg(analysis)
    } else {
        format!("<p>This has more than {MOST_NODES} nodes, so it is not drawn.</p>")
    };
    Html::trusted(format!(
        r#"<figure class="topology">{picture}<details><summary>The diagram in words</summary>{}</details></figure>"#,
        words(analysis)
    ))
}

fn svg(analysis: &Analysis) -> String {
    let boxes = analysis.sub_topologies.iter().map(|group| (group, arrange(analysis, group))).collect_vec();
    let width = boxes.iter().map(|(_, (_, _, layout))| layout.width).max().unwrap_or(0).max(250) + 2 * PADDING;
    let (mut body, mut top) = (String::new(), 1);
    for (group, (cards, shapes, layout)) in &boxes {
        let height = layout.height + HEADER + PADDING;
        body += &format!(
            r#"<rect class="group" x="1" y="{top}" width="{}" height="{height}" rx="10"/><text class="title" x="{PADDING}" y="{}">{}</text>"#,
            width - 2,
            top + 20,
            title(group)
        );
        body += &format!(r#"<g transform="translate({} {})">"#, (width - layout.width) / 2, top + HEADER);
        body.extend(layout.edges.iter().map(|edge| arrow(edge)));
        body.extend(
            cards.iter().zip(shapes).zip(&layout.corners).map(|((card, shape), &corner)| card.svg(shape, corner)),
        );
        body += "</g>";
        top += height + 12;
    }
    let svg = format!(
        r#"<svg role="img" aria-label="Diagram of the topology. It is given in words below." viewBox="0 0 {width} {0}" width="{width}" height="{0}">{body}</svg>"#,
        top - 10
    );
    if width > 520 { format!("{}{svg}</div>", scroll_box("Diagram")) } else { svg }
}

fn title(group: &SubTopology) -> String {
    if group.is_global {
        format!("Global store (sub-topology {}, no tasks)", group.id)
    } else {
        format!("Sub-topology {}", group.id)
    }
}

fn arrange(analysis: &Analysis, group: &SubTopology) -> (Vec<Card>, Vec<Shape>, Layout) {
    let nodes = &analysis.topology.nodes;
    let is_chain = group.nodes.iter().flat_map(|&node| &nodes[node].parents).all_unique()
        && group.nodes.iter().all(|&node| nodes[node].parents.len() < 2);
    let is_chain = is_chain && group.nodes.iter().filter(|&&node| nodes[node].parents.is_empty()).count() == 1;
    let (width, letters) = if is_chain { (250, 34) } else { (152, 20) };
    let cards = group
        .nodes
        .iter()
        .map(|&node| Card::of(analysis, analysis.topology.node_name(node), &nodes[node], letters))
        .collect_vec();
    let shape = |(card, &node): (&Card, &usize)| Shape {
        width,
        height: card.lines.len() as i32 * LINE + 10 + card.stores.len() as i32 * (STORE_HEIGHT + 8),
        parents: nodes[node]
            .parents
            .iter()
            .filter_map(|parent| group.nodes.binary_search(parent).ok())
            .unique()
            .collect(),
    };
    let shapes = cards.iter().zip(&group.nodes).map(shape).collect_vec();
    let layout = lay_out(&shapes);
    (cards, shapes, layout)
}

fn arrow(stretches: &[(i32, i32, i32)]) -> String {
    let mut path = format!("M{} {}V{}", stretches[0].0, stretches[0].1, stretches[0].2);
    for (&(from_x, _, from_y), &(x, top, bottom)) in stretches.iter().tuple_windows() {
        let middle = (from_y + top) / 2 - 2;
        if from_x != x {
            path += &format!("C{from_x} {middle} {x} {middle} {x} {}", top - 6);
        }
        path += &format!("V{bottom}");
    }
    format!(r#"<path class="edge" d="{path}m-4-6 4 6 4-6"/>"#)
}

/// `KSTREAM-AGGREGATE-STATE-STORE-0000000003` becomes `…STORE-…03`, which keeps what tells two names apart.
fn shortened(name: &str, letters: usize) -> String {
    let name = name.replace("-00000000", "-…").replace("-0000000", "-…");
    let length = name.chars().count();
    if length <= letters { name } else { format!("…{}", name.chars().skip(length + 1 - letters).collect::<String>()) }
}

/// A, B and so on, the same where a topic is written and where it is read.
fn letter(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.to_string() } else { format!("{letter}{}", index / 26) }
}

fn backup(backup: &Backup) -> &'static str {
    match backup {
        Backup::Changelog { .. } => "store with changelog",
        Backup::GlobalTopic(_) => "global store",
        Backup::SourceTopic(_) | Backup::LoggingDisabled => "store, no changelog",
        Backup::Unknown => "store",
    }
}

impl Card {
    fn of(analysis: &Analysis, name: &Name, node: &Node, letters: usize) -> Self {
        let topology = &analysis.topology;
        let line = node.call.map_or(String::new(), |call| format!(" · line {}", call.line));
        let topics = node.topics().iter().chain(node.sink_topic()).collect_vec();
        let mut card = Self {
            class: "topic",
            lines: Vec::new(),
            stores: Vec::new(),
            tooltip: [name].into_iter().chain(topics.clone()).join("\n"),
        };
        let mut say = |class: &'static str, text: &str| {
            card.lines.push((class, shortened(text, if class == "note" { letters + 5 } else { letters })))
        };
        match (&node.kind, topics.first().and_then(|topic| topology.repartitions.get_index_of(*topic))) {
            (NodeKind::Processor { stores }, _) => {
                let is_generated =
                    ["KSTREAM-", "KTABLE-", "COGROUPKSTREAM-"].iter().any(|family| name.starts_with(family));
                say("name", if node.label.is_empty() { name } else { node.label });
                if !is_generated && !node.label.is_empty() && node.label != "null-key filter" {
                    say("note", name);
                }
                if let Some(call) = node.call.filter(|_| node.label != "null-key filter") {
                    say("note", &format!("line {}", call.line));
                }
                card.class = if node.label == "null-key filter" { "operator minor" } else { "operator" };
                card.stores = stores
                    .iter()
                    .take(MOST_STORES_SHOWN)
                    .map(|store| (shortened(store, letters), backup(&topology.stores[store].backup).to_owned()))
                    .collect();
                card.tooltip = [name].into_iter().chain(stores).join("\n");
            }
            (_, Some(index)) => {
                say("name", &format!("repartition topic {}", letter(index)));
                say("note", topics[0].trim_end_matches("-repartition"));
                card.class = "internal";
            }
            (NodeKind::Source(Subscription::Pattern(pattern)), _) => {
                [("name", &**pattern), ("note", &format!("pattern{line}"))]
                    .into_iter()
                    .for_each(|(class, text)| say(class, text))
            }
            _ => {
                topics.iter().take(3).for_each(|topic| say("name", topic));
                let kind = [
                    "topic chosen per record".to_owned(),
                    format!("topic{line}"),
                    format!("{} topics{line}", topics.len()),
                ];
                say("note", &kind[topics.len().min(2)]);
            }
        }
        card
    }

    fn svg(&self, shape: &Shape, (x, y): (i32, i32)) -> String {
        let (Shape { width, height, .. }, centre) = (shape, shape.width / 2);
        let radius = if self.class.starts_with("operator") { 4 } else { 18 };
        let text = |class: &str, y: i32, text: &str| {
            format!(r#"<text class="{class}" x="{centre}" y="{y}">{}</text>"#, escape(text))
        };
        let mut svg = format!(
            r#"<g class="{}" transform="translate({x} {y})"><title>{}</title><rect width="{width}" height="{height}" rx="{radius}"/>"#,
            self.class,
            escape(&self.tooltip)
        );
        svg.extend((1..).zip(&self.lines).map(|(number, (class, line))| text(class, number * LINE + 2, line)));
        for (index, (name, backup)) in (0..).zip(&self.stores) {
            let (top, across) = (self.lines.len() as i32 * LINE + 10 + index * (STORE_HEIGHT + 8), width - 10);
            svg += &format!(
                r#"<path class="store" d="M5 {top}a{0} 3 0 0 1 {across} 0v{STORE_HEIGHT}a{0} 3 0 0 1-{across} 0za{0} 3 0 0 0 {across} 0"/>"#,
                across / 2
            );
            svg += &(text("label", top + 17, name) + &text("note", top + 30, backup));
        }
        svg + "</g>"
    }
}

fn words(analysis: &Analysis) -> String {
    let topology = &analysis.topology;
    let code = |text: &str| format!("<code>{}</code>", escape(text));
    let topic = |name: &Name| {
        format!(
            "the {}topic {}",
            if topology.is_repartition(name) { "repartition " } else { "" },
            code(&analysis.full_topic_name(name))
        )
    };
    let list = |group: &SubTopology| {
        let item = |(position, &index): (usize, &usize)| {
            let node = &topology.nodes[index];
            let action = match &node.kind {
                NodeKind::Source(Subscription::Pattern(pattern)) => {
                    format!("Reads the topics that match {}", code(pattern))
                }
                NodeKind::Source(_) => format!("Reads {}", node.topics().iter().map(topic).join(" and ")),
                NodeKind::Sink { topic: name } => {
                    format!("Writes {}", name.as_ref().map_or("a topic chosen for each record".to_owned(), topic))
                }
                NodeKind::Processor { .. } => {
                    code(if node.label.is_empty() { topology.node_name(index) } else { node.label })
                }
            };
            let parents = node.parents.iter().filter_map(|parent| group.nodes.binary_search(parent).ok()).collect_vec();
            let after = if parents.iter().all(|parent| parent + 1 == position) {
                String::new()
            } else {
                format!(", after step {}", parents.iter().map(|parent| parent + 1).join(" and "))
            };
            let stores = node
                .stores()
                .iter()
                .map(|store| format!(", using {} ({})", code(store), backup(&topology.stores[store].backup)))
                .join("");
            format!("<li>{action}{after}{stores}.</li>")
        };
        format!("<p>{}</p><ol>{}</ol>", title(group), group.nodes.iter().enumerate().map(item).join(""))
    };
    analysis.sub_topologies.iter().map(list).join("")
}
