//! The arguments of one DSL call, taken from left to right.

use std::collections::VecDeque;

use super::options::{OPTION_CLASSES, Options};
use super::removed;
use crate::dsl::StoreSpec;
use crate::java::Machine;
use crate::java::unknowns::from_elsewhere;
use crate::java::value::Value;
use crate::{Name, Refusal, Result};

pub struct Arguments<'t> {
    receiver: &'static str,
    pub operator: &'static str,
    values: VecDeque<Value<'t>>,
}

impl<'t> Arguments<'t> {
    pub fn new(receiver: &'static str, operator: &'static str, values: Vec<Value<'t>>) -> Self {
        Self { receiver, operator, values: values.into() }
    }

    pub fn peek(&self) -> Option<&Value<'t>> {
        self.values.front()
    }

    pub fn next(&mut self) -> Result<Value<'t>> {
        self.values
            .pop_front()
            .ok_or_else(|| Refusal::invalid(format!("`{}.{}` needs more arguments.", self.receiver, self.operator)))
    }

    /// Whether the next argument is surely a function, whatever it does.
    pub fn has_function(&self) -> bool {
        match self.peek() {
            Some(Value::Function(..) | Value::Object(_)) => true,
            Some(Value::Unknown(unknown)) => unknown
                .type_name
                .is_some_and(|name| !OPTION_CLASSES.contains(&name) && !matches!(name, "String" | "[]")),
            _ => false,
        }
    }

    /// Takes arguments in places where only a function can stand. What they do is not looked at.
    pub fn functions(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            match self.next()? {
                Value::Function(..) | Value::Object(_) | Value::Unknown(_) => {}
                other => return Err(self.does_not_fit(&other)),
            }
        }
        Ok(())
    }

    /// Takes the next argument if it is of this option class.
    pub fn option(&mut self, class: &str) -> Option<Options<'t>> {
        let Some(Value::Options(options)) = self.peek() else { return None };
        let options = Some(options.borrow().clone()).filter(|options| options.class == class)?;
        self.values.pop_front();
        Some(options)
    }

    pub fn name_from(&mut self, class: &str) -> Option<Name> {
        self.option(class)?.name
    }

    pub fn named(&mut self) -> Option<Name> {
        self.name_from("Named")
    }

    pub fn materialized(&mut self) -> Option<StoreSpec> {
        self.option("Materialized").map(|options| options.store)
    }

    pub fn rest(&mut self) -> Vec<Value<'t>> {
        self.values.drain(..).collect()
    }

    pub fn finish(&self) -> Result<()> {
        self.peek().map_or(Ok(()), |extra| Err(self.does_not_fit(extra)))
    }

    pub fn no_such_method(&self) -> Refusal {
        removed::no_such_method(self.receiver, self.operator)
    }

    pub fn does_not_fit(&self, value: &Value<'t>) -> Refusal {
        let Self { receiver, operator, .. } = self;
        match (value, value.type_name()) {
            (Value::Unknown(unknown), _) => from_elsewhere(&unknown.label),
            (Value::Class(name), _) => from_elsewhere(name),
            (_, Some(class)) => Refusal::invalid(format!("`{receiver}.{operator}` takes no `{class}` in this place.")),
            (_, None) => Refusal::invalid(format!("These arguments do not fit `{receiver}.{operator}`.")),
        }
    }
}

impl<'t> Machine<'t> {
    /// A topic's, store's or node's name. One that is not in the text gets a stand-in.
    pub(super) fn name(&mut self, value: &Value<'t>) -> Result<Name> {
        match value {
            Value::Unknown(unknown) if unknown.type_name.is_some_and(|name| name != "String") => {
                return Err(from_elsewhere(&unknown.label));
            }
            // A constant from elsewhere can be spelt like a class.
            Value::Class(name) => return Err(from_elsewhere(name)),
            Value::Unknown(_) | Value::Text(_) => {}
            _ => return Err(Refusal::invalid("A name is expected here.")),
        }
        let name = value.to_text();
        if name.contains('‹') {
            self.stand_ins.push(name.clone());
        }
        Ok(name)
    }

    /// The last argument, where only an option class that can do no more than name one node may stand.
    pub(super) fn node_name_from(&mut self, class: &str, arguments: &mut Arguments<'t>) -> Result<Option<Name>> {
        let Some(Value::Unknown(unknown)) = arguments.peek() else { return Ok(arguments.name_from(class)) };
        let stand_in = Value::unknown(&format!("{} on line {}", unknown.label, self.plan.call.line), None);
        arguments.next()?;
        self.name(&stand_in).map(Some)
    }

    /// Names given one by one, or in one list or array.
    pub(super) fn names(&mut self, values: Vec<Value<'t>>) -> Result<Vec<Name>> {
        let items = match values.as_slice() {
            [Value::Collection(id)] if self.collections[*id].is_open => {
                return Err(Refusal::cannot_tell("This list is filled by code that the model does not follow."));
            }
            [Value::Collection(id)] => self.collections[*id].items.clone(),
            _ => values,
        };
        self.spend(items.len())?;
        items.iter().map(|item| self.name(item)).collect()
    }
}
