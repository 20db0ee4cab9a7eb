//! Generated names. One counter numbers nodes and stores alike, and naming a node uses up its number all the same.

use itertools::Itertools;

use super::Plan;
use crate::{Name, Refusal, Result};

pub(super) const SOURCE: &str = "KSTREAM-SOURCE-";
pub(super) const SINK: &str = "KSTREAM-SINK-";

#[derive(Clone, Default)]
pub(super) struct GeneratedNames {
    counter: u32,
    /// What `ensure.explicit.internal.resource.naming` would complain of.
    pub stores: Vec<Name>,
    pub changelogs_of: Vec<Name>,
    pub repartition_topics: Vec<Name>,
}

impl Plan {
    pub(super) fn skip_number(&mut self) {
        self.generated.counter += 1;
    }

    pub(super) fn generate(&mut self, prefix: &str) -> Name {
        let number = self.generated.counter;
        self.skip_number();
        let mut name = String::with_capacity(prefix.len() + 10);
        name.push_str(prefix);
        name.extend((0..10).rev().map(|place| char::from(b'0' + (number / 10_u32.pow(place) % 10) as u8)));
        name.into()
    }

    pub(super) fn node_name(&mut self, given: Option<&Name>, prefix: &str) -> Result<Name> {
        self.suffixed_name(given, "", prefix)
    }

    /// Names one of several nodes that an operator makes.
    pub(super) fn suffixed_name(&mut self, given: Option<&Name>, suffix: &str, prefix: &str) -> Result<Name> {
        let Some(given) = given else { return Ok(self.generate(prefix)) };
        self.skip_number();
        let name = suffixed(given, suffix);
        validate_name(given).and_then(|()| validate_name(&name))?;
        Ok(name)
    }

    pub(super) fn check_explicit_names(&self) -> Result<()> {
        let GeneratedNames { stores, changelogs_of, repartition_topics, .. } = &self.generated;
        let lists = [
            ("changelog topic", changelogs_of, "-changelog"),
            ("state store", stores, ""),
            ("repartition topic", repartition_topics, ""),
        ];
        let unnamed = lists.iter().filter(|(_, names, _)| self.requires_explicit_names && !names.is_empty());
        let message: String = unnamed
            .map(|(what, names, suffix)| {
                format!(
                    "Following {what}(s) has not been named: {}\n",
                    names.iter().map(|name| suffixed(name, suffix)).join(", ")
                )
            })
            .collect();
        if message.is_empty() { Ok(()) } else { Err(Refusal::topology_exception(message)) }
    }
}

pub(super) fn suffixed(name: &str, suffix: &str) -> Name {
    [name, suffix].concat().into()
}

pub fn validate_name(name: &str) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-');
    let fault = match name {
        // A stand-in for a name that is not in the text.
        _ if name.contains('‹') => return Ok(()),
        "" => "Name is illegal, it can't be empty".to_owned(),
        "." | ".." => r#"Name cannot be "." or "..""#.to_owned(),
        _ if name.len() > 249 && name.encode_utf16().count() > 249 => {
            format!("Name is illegal, it can't be longer than 249 characters, name: {name}")
        }
        _ if name.chars().all(is_legal) => return Ok(()),
        _ => format!(
            "Name \"{name}\" is illegal, it contains a character other than ASCII alphanumerics, '.', '_' and '-'"
        ),
    };
    Err(Refusal::topology_exception(fault))
}
