//! Calls into code that the text does not hold. They are harmless unless they can reach the topology.

use itertools::Itertools;

use super::Machine;
use super::calls::Invocation;
use super::scopes::ScopeId;
use super::stand_ins::texts;
use super::value::{Handle, Unknown, Value, is_dsl_type};
use crate::{Name, Refusal, Result};

/// Methods that are taken to read their arguments and no more.
const READERS: &[&str] = &[
    "println",
    "print",
    "printf",
    "info",
    "debug",
    "warn",
    "error",
    "trace",
    "format",
    "valueOf",
    "assertNotNull",
    "assertEquals",
    "assertThat",
];
/// Methods that give away a stream or a table, where the receiver's type is not known.
const DSL_ONLY: &[&str] = &[
    "to",
    "foreach",
    "selectKey",
    "mapValues",
    "flatMapValues",
    "filterNot",
    "groupByKey",
    "groupBy",
    "windowedBy",
    "toTable",
    "toStream",
    "leftJoin",
    "outerJoin",
    "processValues",
    "repartition",
    "cogroup",
    "suppress",
];
const RETURN_TEXT: &[&str] = &["getProperty", "getString", "getenv", "toString", "name", "getName", "format"];
/// Parts of the names of methods that give something else at each call.
const NEVER_THE_SAME: &[&str] =
    &["random", "nanotime", "currenttime", "increment", "decrement", "andadd", "addand", "unique", "generate"];

impl<'t> Machine<'t> {
    pub(super) fn call_unknown(&mut self, receiver: Option<Value<'t>>, call: Invocation<'t>) -> Result<Value<'t>> {
        let Invocation { method, ref arguments, line } = call;
        let mut owner = String::new();
        match &receiver {
            Some(Value::Unknown(unknown)) if is_builder_call(unknown, &call) => {
                return self.call_dsl(&Handle::Builder(unknown.label.clone()), call);
            }
            Some(Value::Unknown(Unknown { label, type_name, .. }))
                if type_name.map_or(DSL_ONLY.contains(&method), is_dsl_type) =>
            {
                return Err(from_elsewhere(label));
            }
            Some(Value::Unknown(Unknown { label, type_name: Some("Topology"), .. })) if method.starts_with("add") => {
                return Err(from_elsewhere(label));
            }
            Some(Value::Null)
                if DSL_ONLY.contains(&method)
                    || matches!(method, "filter" | "map" | "peek" | "merge" | "join" | "process") =>
            {
                return Err(Refusal::invalid(format!(
                    "`{method}` is called on null. A terminal operator returns nothing, and a branch's key is the name of the split followed by its own."
                )));
            }
            Some(Value::Unknown(unknown)) => owner = format!("{}.", unknown.label),
            Some(Value::Class(class)) => owner = format!("{class}."),
            Some(Value::Text(text)) => owner = format!("{text}."),
            Some(other) => self.hand_to_unknown_code(std::slice::from_ref(other), method, line, true)?,
            // An unseen method of this class could use a builder that is a field.
            None if arguments.is_empty() && !method.starts_with("get") => {
                self.escaped_names.entry("".into()).or_insert(line);
            }
            None => {}
        }
        if !READERS.contains(&method) {
            self.hand_to_unknown_code(arguments, method, line, method != "create")?;
        }
        let lowercase = method.to_lowercase();
        let varies = method.starts_with("next")
            || matches!(method, "now" | "poll" | "pop" | "remove")
            || NEVER_THE_SAME.iter().any(|part| lowercase.contains(part));
        self.changes += usize::from(varies);
        let version = receiver.as_ref().map(|receiver| self.note_change(receiver, &call)).transpose()?;
        let origin = (receiver.as_ref().map(Value::to_text), version, texts(arguments), varies.then_some(self.changes));
        let arguments = arguments.iter().map(Value::to_text).join(", ").replace(['‹', '›'], "");
        let label = if matches!(method, "getProperty" | "getString") {
            arguments
        } else {
            format!("{owner}{method}({arguments})")
        };
        Ok(self.stand_in(&label, origin, RETURN_TEXT.contains(&method).then_some("String")))
    }

    /// Follows an unseen call that changes its receiver, and gives the number of such calls so far.
    fn note_change(&mut self, receiver: &Value<'t>, call: &Invocation<'t>) -> Result<usize> {
        // Lombok's setters are not in the text.
        if let (&Value::Object(object), Some(property)) = (receiver, call.method.strip_prefix("set")) {
            self.spend(self.scopes[object].variables.len())?;
            if let Some(&name) = self.scopes[object].variables.keys().find(|name| name.eq_ignore_ascii_case(property)) {
                let value = self.stand_in(name, texts(&call.arguments), None);
                self.assign(object, name, value)?;
            }
        }
        let is_change = ["append", "insert", "delete", "set", "put"].iter().any(|verb| call.method.starts_with(verb));
        let version = self.versions.entry(receiver.to_text()).or_default();
        *version += usize::from(is_change);
        Ok(*version)
    }

    /// Assumes the worst of code that is not here: it calls each function, and changes each collection if it `may_write`.
    pub(super) fn hand_to_unknown_code(
        &mut self,
        values: &[Value<'t>],
        callee: &str,
        line: u32,
        may_write: bool,
    ) -> Result<()> {
        for value in values {
            if self.holds(value, |held| matches!(held, Value::Dsl(_) | Value::Topology)) {
                return Err(handed_over(callee).at(line));
            }
            match *value {
                Value::Unknown(Unknown { ref label, is_undeclared: true, .. }) => {
                    self.escaped_names.entry(label.clone()).or_insert(line);
                }
                Value::Collection(collection) if may_write => self.forget_contents(collection)?,
                Value::Function(..) => {
                    self.in_doubt("callback", line, |machine| machine.invoke(value, Vec::new(), line)).map(drop)?
                }
                Value::Object(object) => {
                    let Some(class) = self.scopes[object].class.filter(|&class| self.classes[class].name.is_empty())
                    else {
                        continue;
                    };
                    for method in self.classes[class].methods.values().flatten().copied().collect_vec() {
                        if !self.running_methods.contains(&method) {
                            self.in_doubt("callback", line, |machine| machine.run_method(method, object, Vec::new()))?;
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether the value is, or holds, a builder, a stream or a table.
    pub(super) fn can_shape_topology(&mut self, value: &Value<'t>) -> bool {
        self.holds(value, |held| matches!(held, Value::Dsl(_)))
    }

    fn holds(&mut self, value: &Value<'t>, is_wanted: impl Fn(&Value<'t>) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![value], rustc_hash::FxHashSet::default());
        while let Some(value) = pending.pop() {
            self.steps += 1;
            match *value {
                _ if is_wanted(value) => return true,
                Value::Collection(id) if seen.insert((true, id)) => {
                    pending.extend(self.collections[id].items.iter().chain(self.collections[id].entries.values()))
                }
                Value::Object(id) if seen.insert((false, id)) => {
                    pending.extend(self.scopes[id].variables.values().map(|variable| &variable.value))
                }
                _ => {}
            }
        }
        false
    }

    /// An unseen method of this class could use a builder, a stream or a topology that is a field.
    pub(super) fn require_fields_kept(
        &mut self,
        call: &Invocation<'t>,
        node: tree_sitter::Node<'t>,
        scope: ScopeId,
    ) -> Result<()> {
        // A getter, or a call that turns arguments into a value which is then used, is taken to do only that.
        let gives_a_value = || {
            call.method.starts_with("get")
                || !call.arguments.is_empty()
                    && node.parent().is_some_and(|parent| parent.kind() != "expression_statement")
        };
        // The variables of bare statements are no fields.
        if self.running_methods.is_empty() || gives_a_value() {
            return Ok(());
        }
        let is_open = self.built.is_none();
        for owner in self.enclosing(scope).filter(|&scope| self.scopes[scope].class.is_some()).collect_vec() {
            if self.holds(&Value::Object(owner), |held| {
                matches!(held, Value::Topology) || is_open && matches!(held, Value::Dsl(_))
            }) {
                return Err(Refusal::cannot_tell(format!(
                    "`{}` is not in this text, and it could shape the topology through a field. Paste it too.",
                    call.method
                )));
            }
        }
        Ok(())
    }

    /// The builder's name is known only from its use, so this waits until the end.
    pub(super) fn require_builder_kept(&self) -> Result<()> {
        let is_ambient = |name: &&Name| name.starts_with(char::is_alphabetic);
        let Some(builder) = self.builder.as_ref().filter(is_ambient) else { return Ok(()) };
        match self.escaped_names.get(builder).or(self.escaped_names.get("")) {
            Some(&line) => Err(Refusal::cannot_tell(format!(
                "This calls code that is not in the text, and it could use `{builder}`. Paste that method too."
            ))
            .at(line)),
            None => Ok(()),
        }
    }
}

fn is_builder_call(receiver: &Unknown<'_>, call: &Invocation<'_>) -> bool {
    let is_builder_method =
        matches!(call.method, "stream" | "table" | "globalTable" | "addStateStore" | "addGlobalStore");
    let is_build =
        call.method == "build" && receiver.is_undeclared && receiver.label.to_lowercase().ends_with("builder");
    receiver.type_name.is_none() && (is_builder_method && !call.arguments.is_empty() || is_build)
}

fn handed_over(callee: &str) -> Refusal {
    Refusal::cannot_tell(format!(
        "`{callee}` is not in this text, and it is given something that can shape the topology. Paste it too."
    ))
}

pub fn from_elsewhere(label: &str) -> Refusal {
    let label = label.trim_matches(['‹', '›']);
    Refusal::cannot_tell(format!(
        "`{label}` comes from code that is not in this text. Paste the code that makes it too."
    ))
}
