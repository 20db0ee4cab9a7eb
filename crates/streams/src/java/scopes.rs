//! Variables and fields.

use rustc_hash::FxHashMap;

use super::Machine;
use super::value::{Unknown, Value};
use crate::Result;

pub type ScopeId = usize;

/// A block, an object, or the static part of a class.
#[derive(Default)]
pub struct Scope<'t> {
    pub parent: Option<ScopeId>,
    /// The class whose methods can be called here.
    pub class: Option<usize>,
    pub variables: FxHashMap<&'t str, Variable<'t>>,
}

pub struct Variable<'t> {
    pub value: Value<'t>,
    type_name: Option<&'t str>,
}

impl<'t> Machine<'t> {
    pub(super) fn open_scope(&mut self, parent: Option<ScopeId>, class: Option<usize>) -> ScopeId {
        self.scopes.push(Scope { parent, class, ..Scope::default() });
        self.scopes.len() - 1
    }

    /// The scope and those around it, innermost first.
    pub(super) fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub(super) fn declare(&mut self, scope: ScopeId, name: &'t str, type_name: Option<&'t str>, value: Value<'t>) {
        self.scopes[scope].variables.insert(name, Variable { value: value.declared_as(type_name), type_name });
    }

    pub(super) fn owner_of(&self, scope: ScopeId, name: &str) -> Option<ScopeId> {
        self.enclosing(scope).find(|&scope| self.scopes[scope].variables.contains_key(name))
    }

    pub(super) fn variable(&self, scope: ScopeId, name: &str) -> Option<Value<'t>> {
        self.owner_of(scope, name).map(|owner| self.scopes[owner].variables[name].value.clone())
    }

    pub(super) fn look_up(&mut self, scope: ScopeId, name: &'t str) -> Result<Value<'t>> {
        if let Some(value) = self.variable(scope, name) {
            return Ok(value);
        }
        if self.class_names.contains_key(name) || is_class_name(name) {
            return Ok(Value::Class(name));
        }
        let classes =
            self.enclosing(scope).filter_map(|scope| self.scopes[scope].class).flat_map(|class| self.lineage(class));
        let interfaces: Vec<&str> = classes.flat_map(|class| self.classes[class].interfaces.iter().copied()).collect();
        self.spend(interfaces.len())?;
        for class in interfaces.into_iter().chain(self.imported_from(name)) {
            if let Some(value) = self.static_field(class, name)? {
                return Ok(value);
            }
        }
        Ok(Value::Unknown(Unknown { label: name.into(), type_name: constant_type(name), is_undeclared: true }))
    }

    /// In doubt, the variable may hold either value, so it becomes unknown.
    pub(super) fn assign(&mut self, scope: ScopeId, name: &'t str, mut value: Value<'t>) -> Result<()> {
        let owner = self.owner_of(scope, name).unwrap_or(scope);
        self.changes += usize::from(self.scopes[owner].class.is_some());
        let old = self.scopes[owner].variables.remove(name);
        if self.doubt.is_some() {
            if old.iter().map(|old| &old.value).chain([&value]).any(|value| self.can_shape_topology(value)) {
                self.require_certainty()?;
            }
            let origin = (self.state(scope), old.as_ref().map(|old| old.value.to_text()), value.to_text());
            value = self.stand_in(name, origin, value.type_name());
        }
        self.declare(owner, name, old.and_then(|old| old.type_name), value);
        Ok(())
    }

    /// The classes that a static import could take this name from.
    pub(super) fn imported_from(&mut self, name: &str) -> Vec<&'t str> {
        self.steps += self.static_imports.len() / 16;
        self.static_imports
            .iter()
            .filter(|(_, member)| *member == name || *member == "*")
            .map(|(class, _)| *class)
            .collect()
    }
}

pub fn is_class_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// A constant from elsewhere, such as `ORDERS_TOPIC`, is taken for a string when its name says so.
pub fn constant_type(name: &str) -> Option<&'static str> {
    let last = name.rsplit('_').next().unwrap_or(name);
    (matches!(last, "TOPIC" | "NAME" | "STORE") || name.starts_with("TOPIC_")).then_some("String")
}
