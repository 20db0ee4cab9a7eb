//! Kafka's settings and their defaults, as `conformance/` recorded them from Kafka's own definitions.

use std::sync::LazyLock;

#[derive(Debug)]
pub struct Definition {
    /// `streams`, `producer`, `consumer`, `broker` or `topic`.
    pub scope: &'static str,
    pub name: &'static str,
    /// `null` when there is none, and `required` when the setting must be given.
    pub default: &'static str,
}

static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut cells = line.split('\t');
        Some(Definition { scope: cells.next()?, name: cells.next()?, default: cells.next()? })
    };
    include_str!("../data/settings.tsv").lines().filter_map(row).collect()
});

pub fn all() -> &'static [Definition] {
    &DEFINITIONS
}

/// The definitions of this name in all scopes.
pub fn named(name: &str) -> impl Iterator<Item = &'static Definition> {
    DEFINITIONS.iter().filter(move |definition| definition.name == name)
}

pub fn find(scope: &str, name: &str) -> Option<&'static Definition> {
    named(name).find(|definition| definition.scope == scope)
}
