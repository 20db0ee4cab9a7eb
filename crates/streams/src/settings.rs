//! Configuration, as a `.properties` file or a `Properties` object holds it.

use std::collections::BTreeMap;

use crate::{Refusal, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// `None` stands for a value that the code computes in a way that the model cannot follow.
    values: BTreeMap<String, Option<String>>,
}

impl Settings {
    pub fn parse(properties: &str) -> Result<Self> {
        let mut settings = Self::default();
        java_properties::PropertiesIter::new_with_encoding(
            properties.trim_start_matches('\u{feff}').as_bytes(),
            encoding_rs::UTF_8,
        )
        .read_into(|name, value| settings.set(name, Some(value)))
        .map_err(|error| Refusal::invalid(format!("The properties cannot be read: {error}")))?;
        Ok(settings)
    }

    pub fn set(&mut self, name: impl Into<String>, value: Option<String>) {
        self.values.insert(name.into(), value);
    }

    /// Adds the other settings, which win.
    pub fn extend(&mut self, other: &Self) {
        self.values.extend(other.values.clone());
    }

    /// Kafka trims a value when it parses a configuration.
    pub fn get(&self, name: &str) -> Result<Option<&str>> {
        Ok(self.untrimmed(name)?.map(str::trim))
    }

    pub(crate) fn untrimmed(&self, name: &str) -> Result<Option<&str>> {
        match self.values.get(name) {
            Some(None) => Err(Refusal::cannot_tell(format!("The value of `{name}` is not in this text."))),
            value => Ok(value.and_then(Option::as_deref)),
        }
    }

    pub fn number(&self, name: &str) -> Result<Option<i64>> {
        let parse = |text: &str| {
            text.parse().map_err(|_| Refusal::invalid(format!("`{name}` must be a whole number, and it is `{text}`.")))
        };
        self.get(name)?.map(parse).transpose()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }
}
