//! Labels for values that the text does not show. Values that come about in different ways never share one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::Machine;
use super::scopes::ScopeId;
use super::syntax::annotation_text;
use super::value::{Handle, Value};
use crate::Name;

impl<'t> Machine<'t> {
    /// The same label and origin give the same value. Another origin gives `label #2`, and so on.
    pub(super) fn stand_in(&mut self, label: &str, origin: impl Hash, type_name: Option<&'t str>) -> Value<'t> {
        // Leaves room for the number within the longest label.
        let label = &label[..label.floor_char_boundary(180)];
        let origins = self.origins.entry(label.into()).or_default();
        let next = origins.len() + 1;
        match *origins.entry(BuildHasherDefault::<DefaultHasher>::default().hash_one(origin)).or_insert(next) {
            1 => Value::unknown(label, type_name),
            number => Value::unknown(&format!("{label} #{number}"), type_name),
        }
    }

    /// All that code in this scope can depend on: its local variables, its object, and the changes made so far.
    pub(super) fn state(&mut self, scope: ScopeId) -> impl Hash + use<> {
        let locals: Vec<Name> = self
            .enclosing(scope)
            .take_while(|&scope| self.scopes[scope].class.is_none())
            .flat_map(|scope| self.scopes[scope].variables.values())
            .map(|variable| variable.value.to_text())
            .collect();
        self.steps += locals.len() / 4;
        (locals, self.this(scope), self.changes)
    }

    /// The value of a field or parameter that something outside the text sets.
    pub(super) fn injected(&mut self, name: &str, type_name: Option<&str>, modifiers: &str, owner: usize) -> Value<'t> {
        let qualifier = annotation_text(modifiers, "@Qualifier").or_else(|| annotation_text(modifiers, "@Named"));
        let setting = annotation_text(modifiers, "@Value").or_else(|| annotation_text(modifiers, "@ConfigProperty"));
        match (type_name, qualifier, setting) {
            (Some("StreamsBuilder"), Some(qualifier), _) => Value::Dsl(Handle::Builder(format!("@{qualifier}").into())),
            (_, _, Some(setting)) => {
                let key = setting.strip_prefix("\"${").and_then(|rest| rest.strip_suffix("}\""));
                self.stand_in(key.unwrap_or(setting), setting, None)
            }
            (None, ..) => Value::unknown(name, None),
            // Plain data belongs to its owner, whereas a bean of one type is shared.
            (Some("String" | "int" | "long" | "boolean" | "[]" | "List" | "Set" | "Map" | "Properties"), None, _) => {
                self.stand_in(name, owner, None)
            }
            _ => self.stand_in(name, (type_name, qualifier), None),
        }
    }
}

pub fn texts(values: &[Value<'_>]) -> Vec<Name> {
    values.iter().map(Value::to_text).collect()
}
