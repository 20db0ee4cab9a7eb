//! Reads pasted `describe()` text back into a topology.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{
    Backup, Cause, Name, Node, NodeKind, Repartition, Store, SubTopology, Subscription, Topology, require_room,
};
use crate::{Refusal, Result};

/// Matches anywhere in a line, since logs add prefixes and some viewers drop the line breaks.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x)
        Sub-topology:\ *(?<id>[0-9]{1,9})(?<global>\ for\ global\ store)?
      | (?<kind>Source|Processor|Sink):\ *(?<name>[^\ \r\n]+)\ *\((?<what>topics|stores|topic|extractor\ class):\ *
        (?<detail>\[[^\]\n]*\]|[^\ \r\n]*(?:\ [^\ \r\n<][^\ \r\n]*)*?)\)(?:[\ \t\r\n]|$)
      | <--\ *(?<parents>[^\ \r\n,]+(?:,[\ \r\n]*[^\ \r\n,]+)*)",
    )
    .expect("the pattern is valid")
});

pub fn looks_like_describe(text: &str) -> bool {
    text.contains("Sub-topology:")
        && text.contains("-->")
        && !text.contains("StreamsBuilder")
        && !text.contains(".stream(")
}

pub fn read(text: &str) -> Result<(Topology, Vec<SubTopology>)> {
    let mut topology = Topology::default();
    let mut groups: Vec<SubTopology> = Vec::new();
    let mut edges = Vec::new();
    let line_at = |offset: usize| text[..offset].matches('\n').count() as u32 + 1;
    for part in PART.captures_iter(text) {
        let offset = part.get_match().start();
        let invalid = |message: String| Refusal::invalid(message).at(line_at(offset));
        if let Some(id) = part.name("id") {
            require_room(groups.len())?;
            let id = id.as_str().parse().expect("nine digits fit");
            groups.push(SubTopology { id, nodes: Vec::new(), is_global: part.name("global").is_some() });
        } else if let Some(parents) = part.name("parents") {
            let child =
                topology.nodes.len().checked_sub(1).ok_or_else(|| invalid("`<--` comes before any node.".into()))?;
            edges.extend(names(parents.as_str()).into_iter().map(|parent| (parent, child, offset)));
        } else {
            require_room(topology.nodes.len())?;
            let group =
                groups.last_mut().ok_or_else(|| invalid("This node comes before any `Sub-topology:` line.".into()))?;
            let node = Node {
                kind: node_kind(&part["what"], &part["detail"]),
                parents: Vec::new(),
                label: label(&part["name"]),
                call: None,
            };
            let (index, earlier) = topology.nodes.insert_full(part["name"].into(), node);
            if earlier.is_some() {
                return Err(invalid(format!("`{}` appears twice. Paste one topology at a time.", &part["name"])));
            }
            group.nodes.push(index);
        }
    }
    if topology.nodes.is_empty() {
        return Err(Refusal::invalid("This looks like describe() text, but it has no `Source:` line."));
    }
    for (parent, child, offset) in edges {
        // Kafka lists a node before its successors. Holding to that rules out cycles.
        let in_order = |&index: &usize| {
            index < child
                && groups.iter().any(|group| [index, child].iter().all(|node| group.nodes.binary_search(node).is_ok()))
        };
        let missing = || {
            Refusal::invalid(format!("`{parent}` is not listed above in this sub-topology. Paste the whole text."))
                .at(line_at(offset))
        };
        let index = topology.nodes.get_index_of(&parent).filter(in_order).ok_or_else(missing)?;
        topology.nodes[child].parents.push(index);
    }
    groups.retain(|group| !group.nodes.is_empty());
    find_stores(&mut topology, &groups);
    find_repartitions(&mut topology);
    Ok((topology, groups))
}

fn names(list: &str) -> Vec<Name> {
    list.trim_matches(['[', ']'])
        .split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .unique()
        .map(Name::from)
        .collect()
}

fn node_kind(what: &str, detail: &str) -> NodeKind {
    match what {
        "topics" if detail.starts_with('[') && detail.ends_with(']') => {
            NodeKind::Source(Subscription::Topics(names(detail)))
        }
        "topics" => NodeKind::Source(Subscription::Pattern(detail.into())),
        "stores" => NodeKind::Processor { stores: names(detail) },
        "topic" => NodeKind::Sink { topic: Some(detail.into()) },
        _ => NodeKind::Sink { topic: None },
    }
}

/// The operator behind a generated name. A name that the author chose gives an empty label.
fn label(name: &str) -> &'static str {
    #[rustfmt::skip]
    const LABELS: &[(&str, &str)] = &[
        ("FK-JOIN-", "foreign-key join"), ("FILTER-", "filter"), ("FLATMAPVALUES-", "flatMapValues"), ("FLATMAP-", "flatMap"),
        ("MAPVALUES-", "mapValues"), ("MAP-", "map"), ("KEY-SELECT-", "selectKey"), ("SELECT-", "groupBy"), ("PEEK-", "peek"),
        ("FOREACH-", "foreach"), ("PRINTER-", "print"), ("BRANCH-", "split"), ("MERGE-", "merge"), ("AGGREGATE-", "aggregate"),
        ("REDUCE-", "reduce"), ("TOSTREAM-", "toStream"), ("TOTABLE-", "toTable"), ("SUPPRESS-", "suppress"), ("SOURCE-", "table"),
        ("WINDOWED-", "keep in window"), ("JOINTHIS-", "join from left"), ("OUTERTHIS-", "join from left"),
        ("JOINOTHER-", "join from right"), ("OUTEROTHER-", "join from right"), ("JOIN-", "join"), ("LEFTJOIN-", "join"),
        ("PROCESSVALUES-", "processValues"), ("PROCESSOR-", "process"), ("TRANSFORMVALUES-", "transformValues"),
    ];
    let generated = ["KSTREAM-", "KTABLE-", "COGROUPKSTREAM-"].iter().find_map(|family| name.strip_prefix(family));
    generated.and_then(|rest| LABELS.iter().find(|(prefix, _)| rest.starts_with(prefix))).map_or("", |(_, label)| label)
}

fn has_generated_number(name: &str) -> bool {
    name.as_bytes().windows(10).any(|run| run.starts_with(b"00000") && run.iter().all(u8::is_ascii_digit))
}

fn find_stores(topology: &mut Topology, groups: &[SubTopology]) {
    for group in groups {
        let global_topic = topology.nodes[group.nodes[0]].topics().first().filter(|_| group.is_global);
        for &index in &group.nodes {
            for name in topology.nodes[index].stores() {
                let store = topology.stores.entry(name.clone()).or_insert_with(|| Store {
                    identity: 0,
                    backup: global_topic.cloned().map_or(Backup::Unknown, Backup::GlobalTopic),
                    name_is_generated: has_generated_number(name),
                    call: None,
                    needed_by: None,
                    users: Vec::new(),
                });
                store.users.push(index);
            }
        }
    }
}

/// The text does not mark internal topics. They are the ones both written and read under a name of Kafka's making.
fn find_repartitions(topology: &mut Topology) {
    let read: rustc_hash::FxHashSet<&Name> = topology.nodes.values().flat_map(Node::topics).collect();
    for topic in topology.nodes.values().filter_map(Node::sink_topic).filter(|topic| read.contains(topic)) {
        let foreign_key = |part: &str| topic.ends_with("-topic") && topic.to_ascii_lowercase().contains(part);
        let cause = match () {
            () if topic.ends_with("-repartition") => Cause::Unknown,
            () if foreign_key("-subscription-registration-") => Cause::ForeignKeySubscription,
            () if foreign_key("-subscription-response-") => Cause::ForeignKeyResponse,
            () => continue,
        };
        let repartition =
            Repartition { cause, call: None, fixed_partitions: None, name_is_generated: has_generated_number(topic) };
        topology.repartitions.insert(topic.clone(), repartition);
    }
}
