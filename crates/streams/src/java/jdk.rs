//! The little of the JDK that topology code leans on: strings, durations, patterns and collections.

use super::Machine;
use super::calls::Invocation;
use super::expressions::combine;
use super::value::{Collection, CollectionId, Value};
use crate::{Result, Settings, limits};

impl<'t> Machine<'t> {
    pub(super) fn collect(&mut self, collection: Collection<'t>) -> Value<'t> {
        self.steps += collection.items.len() + collection.entries.len();
        self.collections.push(collection);
        Value::Collection(self.collections.len() - 1)
    }

    pub(super) fn call_jdk(&mut self, class: &str, call: &Invocation<'t>) -> Option<Value<'t>> {
        let arguments = call.arguments.as_slice();
        let immutable = Collection { is_immutable: true, ..Collection::default() };
        Some(match (class, call.method, arguments) {
            ("Duration", method, [amount]) => Value::Duration(scale(amount, unit_millis(method.strip_prefix("of")?)?)),
            ("Pattern", "compile", [pattern]) => Value::Pattern(pattern.exact_text()?),
            ("Objects", "requireNonNull", [value, ..]) => value.clone(),
            ("String", "valueOf", [value]) => Value::Text(value.to_text()),
            ("String", "format", [Value::Text(format), values @ ..]) => format_text(format, values)?,
            ("Integer" | "Long", "parseInt" | "parseLong" | "valueOf", [value]) => {
                Value::Int(value.exact_text()?.parse().ok()?)
            }
            ("Arrays", "asList", _)
            | ("List" | "Set", "of", _)
            | ("Collections", "singleton" | "singletonList" | "emptySet" | "emptyList", _) => {
                self.variadic(arguments.to_vec())
            }
            ("Collections", "emptyMap", _) => self.collect(Collection::default()),
            ("Map", "ofEntries", _) => {
                let mut map = immutable;
                for argument in arguments {
                    let Value::Collection(entry) = argument else { return None };
                    map.is_open |= self.collections[*entry].is_open;
                    map.entries.extend(
                        self.collections[*entry].entries.first().map(|(key, value)| (key.clone(), value.clone())),
                    );
                }
                self.collect(map)
            }
            ("Map", "of" | "entry", _) | ("Collections", "singletonMap", _) => {
                let mut map = immutable;
                arguments.chunks_exact(2).for_each(|pair| put(&mut map, &pair[0], pair[1].clone()));
                self.collect(map)
            }
            _ => return None,
        })
    }

    pub(super) fn new_collection(&mut self, class: &str, arguments: &[Value<'t>]) -> Option<Value<'t>> {
        let is_collection = matches!(
            class,
            "Properties"
                | "HashMap"
                | "LinkedHashMap"
                | "TreeMap"
                | "ArrayList"
                | "LinkedList"
                | "HashSet"
                | "LinkedHashSet"
        );
        let contents = match arguments.first().filter(|_| is_collection) {
            Some(Value::Collection(other)) if class != "Properties" => {
                Collection { is_immutable: false, ..self.collections[*other].clone() }
            }
            None | Some(Value::Int(_)) => Collection::default(),
            Some(_) => Collection { is_open: true, ..Collection::default() },
        };
        is_collection.then(|| self.collect(contents))
    }

    pub(super) fn call_collection(&mut self, id: CollectionId, call: &Invocation<'t>) -> Result<Option<Value<'t>>> {
        let is_sure = self.doubt.is_none();
        if matches!(call.method, "put" | "add")
            && !is_sure
            && call.arguments.iter().any(|value| self.can_shape_topology(value))
        {
            self.require_certainty()?;
        }
        if let ("putAll", [Value::Collection(other)], true) = (call.method, call.arguments.as_slice(), is_sure) {
            let other = self.collections[*other].clone();
            self.spend(other.entries.len())?;
            if other.is_open {
                self.forget_contents(id)?;
            }
            self.collections[id].entries.extend(other.entries);
            return Ok(Some(Value::Null));
        }
        let collection = &mut self.collections[id];
        Ok(Some(match (call.method, call.arguments.as_slice()) {
            ("put" | "setProperty", [key, value]) => {
                put(collection, key, if is_sure { value.clone() } else { Value::unknown(&key.to_text(), None) });
                Value::Null
            }
            ("add", [item]) if is_sure => {
                collection.items.push(item.clone());
                Value::Bool(true)
            }
            ("get", [Value::Int(index)]) if !collection.is_open => {
                return Ok(collection.items.get(*index as usize).cloned());
            }
            ("get" | "getProperty" | "getOrDefault", [key, default @ ..]) => {
                let name = key.to_text();
                match collection.entries.get(&name).cloned() {
                    // A forgotten value is labelled with its key, which other maps can have too.
                    Some(Value::Unknown(unknown)) if unknown.label == name => {
                        self.stand_in(&name, id, unknown.type_name)
                    }
                    Some(value) => value,
                    None if collection.is_open => {
                        self.stand_in(&name, id, (call.method == "getProperty").then_some("String"))
                    }
                    None if key.exact_text().is_none() => return Ok(None),
                    None => default.first().cloned().unwrap_or(Value::Null),
                }
            }
            ("size" | "isEmpty" | "contains" | "containsKey" | "toString", _) => Value::unknown(call.method, None),
            _ => return Ok(None),
        }))
    }

    pub(super) fn forget_contents(&mut self, id: CollectionId) -> Result<()> {
        self.spend(self.collections[id].entries.len())?;
        let collection = &mut self.collections[id];
        if !collection.is_immutable {
            collection.is_open = true;
            collection.entries.iter_mut().for_each(|(key, value)| *value = Value::unknown(key, value.type_name()));
        }
        Ok(())
    }

    /// The settings in a `Properties` or a map, and whether there may be more.
    pub(super) fn settings_in(&self, value: &Value<'t>) -> (Settings, bool) {
        let mut settings = Settings::default();
        let Value::Collection(id) = value else { return (settings, !matches!(value, Value::Null)) };
        for (name, value) in &self.collections[*id].entries {
            settings.set(&**name, value.exact_text().map(|text| text.to_string()));
        }
        (settings, self.collections[*id].is_open)
    }
}

fn put<'t>(map: &mut Collection<'t>, key: &Value<'t>, value: Value<'t>) {
    map.is_open |= key.exact_text().is_none();
    map.entries.insert(key.to_text(), value);
}

pub fn call_on_value<'t>(receiver: &Value<'t>, call: &Invocation<'t>) -> Option<Value<'t>> {
    Some(match (receiver, call.method, call.arguments.as_slice()) {
        (Value::Text(_), "toString" | "intern", []) => receiver.clone(),
        (Value::Text(_), "concat", [other]) => combine("+", receiver.clone(), other.clone()),
        (Value::Text(format), "formatted", values) => format_text(format, values)?,
        (Value::Duration(millis), "toMillis", []) => Value::Int((*millis)?),
        (Value::Duration(millis), "plus", [other]) => {
            Value::Duration(millis.zip(other.millis()).and_then(|(a, b)| a.checked_add(b)))
        }
        (Value::Duration(millis), "multipliedBy", [factor]) => {
            Value::Duration(millis.and_then(|millis| scale(factor, millis)))
        }
        _ => return None,
    })
}

fn unit_millis(unit: &str) -> Option<i64> {
    let units = [("Millis", 1), ("Seconds", 1_000), ("Minutes", 60_000), ("Hours", 3_600_000), ("Days", 86_400_000)];
    units.into_iter().find_map(|(name, millis)| (name == unit).then_some(millis))
}

fn scale(amount: &Value<'_>, factor: i64) -> Option<i64> {
    if let Value::Int(amount) = amount { amount.checked_mul(factor) } else { None }
}

/// Only `%s` and `%d` are filled in.
fn format_text<'t>(format: &str, values: &[Value<'t>]) -> Option<Value<'t>> {
    let mut parts = format.split('%');
    let mut text = parts.next()?.to_owned();
    for (index, part) in parts.enumerate() {
        text += &values.get(index)?.to_text();
        text += part.strip_prefix(['s', 'd'])?;
    }
    (text.len() <= limits::STRING_BYTES).then(|| Value::Text(text.into()))
}
