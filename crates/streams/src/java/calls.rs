//! Calls: finding out what is called, and running the methods and lambdas that the text holds.

use tree_sitter::Node;

use super::Machine;
use super::scopes::ScopeId;
use super::stand_ins::texts;
use super::statements::Flow;
use super::syntax::{children, field, field_children, line, modifiers, parameters};
use super::value::{Collection, Value};
use crate::{Refusal, Result};

/// A call whose receiver and arguments are evaluated.
pub struct Invocation<'t> {
    pub method: &'t str,
    pub arguments: Vec<Value<'t>>,
    pub line: u32,
}

impl<'t> Machine<'t> {
    /// Goes along `a.b().c()` in a loop, so that a long chain is not deep nesting.
    pub(super) fn evaluate_chain(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        let (mut links, mut start) = (Vec::new(), Some(node));
        while let Some(link) = start.filter(|link| link.kind() == "method_invocation") {
            self.spend(1)?;
            links.push(link);
            start = link.child_by_field_name("object");
        }
        let mut receiver = start.map(|start| self.evaluate(start, scope)).transpose()?;
        for link in links.into_iter().rev() {
            let name = field(link, "name");
            let arguments = self.evaluate_all(&field_children(link, "arguments"), scope)?;
            let call = Invocation { method: self.text_of(name), arguments, line: line(name) };
            let result = match receiver {
                Some(receiver) => self.call(receiver, call),
                None => self.call_unqualified(call, link, scope),
            };
            receiver = Some(result.map_err(|refusal| refusal.at(line(name)))?);
        }
        Ok(receiver.unwrap_or(Value::Null))
    }

    pub(super) fn call(&mut self, receiver: Value<'t>, call: Invocation<'t>) -> Result<Value<'t>> {
        let known = match &receiver {
            Value::Dsl(handle) => return self.call_dsl(handle, call),
            Value::Topology => return self.call_topology(call),
            Value::Function(..) if matches!(call.method, "apply" | "accept" | "get" | "run" | "call") => {
                return self.invoke(&receiver, call.arguments, call.line);
            }
            Value::Object(object) => self.call_member(*object, &call)?,
            Value::Class(class) => self.call_static(class, &call)?,
            Value::Collection(collection) => self.call_collection(*collection, &call)?,
            Value::Text(_) | Value::Duration(_) => super::jdk::call_on_value(&receiver, &call),
            _ => self.call_option(&receiver, &call)?,
        };
        known.map_or_else(|| self.call_unknown(Some(receiver), call), Ok)
    }

    fn call_unqualified(&mut self, call: Invocation<'t>, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        for owner in self.enclosing(scope).collect::<Vec<_>>() {
            if let Some(value) = self.call_member(owner, &call)? {
                return Ok(value);
            }
        }
        // Snippets often use these without showing their static imports.
        for class in self.imported_from(call.method).into_iter().chain(["Suppressed", "BufferConfig", "Duration"]) {
            if let Some(value) = self.call_static(class, &call)? {
                return Ok(value);
            }
        }
        self.require_fields_kept(&call, node, scope)?;
        self.call_unknown(None, call)
    }

    fn call_static(&mut self, class: &'t str, call: &Invocation<'t>) -> Result<Option<Value<'t>>> {
        if let Some(declared) = self.class_named(class)? {
            let statics = self.statics(declared)?;
            return self.call_member(statics, call);
        }
        Ok(self.make_option(class, call)?.or_else(|| self.call_jdk(class, call)))
    }

    pub(super) fn call_member(&mut self, owner: ScopeId, call: &Invocation<'t>) -> Result<Option<Value<'t>>> {
        let Some(class) = self.scopes[owner].class else { return Ok(None) };
        let methods = self.overloads(class, call.method, call.arguments.len())?;
        if methods.is_empty() {
            // A record has an accessor for each component.
            let is_accessor = call.arguments.is_empty() && self.classes[class].is_record();
            Ok(self.scopes[owner].variables.get(call.method).filter(|_| is_accessor).map(|field| field.value.clone()))
        } else {
            self.call_overloads(&methods, owner, call.arguments.clone(), call.line).map(Some)
        }
    }

    /// Picks the overload whose parameter types match. If that leaves a choice, each one is run in doubt.
    pub(super) fn call_overloads(
        &mut self,
        methods: &[Node<'t>],
        owner: ScopeId,
        arguments: Vec<Value<'t>>,
        line: u32,
    ) -> Result<Value<'t>> {
        let matches = |method: &&Node<'t>| {
            parameters(**method, self.text)
                .iter()
                .zip(&arguments)
                .all(|(parameter, value)| value.type_name().is_none_or(|name| parameter.type_name == Some(name)))
        };
        let matching: Vec<Node<'t>> = methods.iter().filter(matches).copied().collect();
        if let (&[method], _) | (_, &[method]) = (methods, matching.as_slice()) {
            return self.run_method(method, owner, arguments);
        }
        for &method in methods {
            self.in_doubt("choice among overloaded methods", line, |machine| {
                machine.run_method(method, owner, arguments.clone())
            })?;
        }
        let origin = (methods[0].id(), owner, texts(&arguments), self.changes);
        Ok(self.stand_in(self.text_of(field(methods[0], "name")), origin, None))
    }

    pub(super) fn run_method(
        &mut self,
        method: Node<'t>,
        owner: ScopeId,
        arguments: Vec<Value<'t>>,
    ) -> Result<Value<'t>> {
        let name = self.text_of(field(method, "name"));
        self.spend_on_signature(method)?;
        let is_bean = modifiers(method, self.text).contains("@Bean");
        if let Some((maker, bean)) = self.beans.get(name).filter(|_| is_bean) {
            if *maker != method {
                let message =
                    format!("Two `@Bean` methods are named `{name}`, and one may replace the other. Rename one.");
                return Err(Refusal::cannot_tell(message).at(line(method)));
            }
            return Ok(bean.clone());
        }
        if self.running_methods.contains(&method) {
            self.hand_to_unknown_code(&arguments, name, line(method), true)?;
            return Ok(self.stand_in(name, (method.id(), owner, texts(&arguments)), None));
        }
        self.running_methods.push(method);
        let result = self.call_implicit_super(method, owner).and_then(|()| self.run_body(method, owner, arguments));
        self.running_methods.pop();
        let value = result?.declared_as(self.declared_type(method));
        if is_bean {
            self.beans.insert(name, (method, value.clone()));
        }
        Ok(value)
    }

    /// Missing arguments are unknown.
    fn run_body(&mut self, function: Node<'t>, outer: ScopeId, arguments: Vec<Value<'t>>) -> Result<Value<'t>> {
        let scope = self.open_scope(Some(outer), None);
        let mut arguments = arguments.into_iter();
        for parameter in parameters(function, self.text) {
            self.spend(1)?;
            let value = if parameter.is_variadic {
                let items = arguments.by_ref().collect();
                self.variadic(items)
            } else {
                arguments
                    .next()
                    .unwrap_or_else(|| self.injected(parameter.name, parameter.type_name, parameter.modifiers, scope))
            };
            self.declare(scope, parameter.name, parameter.type_name, value);
        }
        let Some(body) = function.child_by_field_name("body") else { return Ok(Value::Null) };
        if !matches!(body.kind(), "block" | "constructor_body") {
            return self.evaluate(body, scope);
        }
        Ok(match self.execute(body, scope)? {
            Flow::Returns(value) => value,
            Flow::Continues => Value::Null,
            Flow::Throws | Flow::MayReturn(_) => {
                let origin = (function.id(), self.state(scope));
                self.stand_in(self.text_of(field(function, "name")), origin, None)
            }
        })
    }

    /// An array passed for `String...` is the list itself.
    pub(super) fn variadic(&mut self, items: Vec<Value<'t>>) -> Value<'t> {
        match items.as_slice() {
            [Value::Collection(_)] => items[0].clone(),
            _ => {
                let is_open = items.iter().any(|item| item.type_name() == Some("[]"));
                self.collect(Collection { items, is_open, ..Collection::default() })
            }
        }
    }

    /// Calls a lambda, a method reference or a one-method object.
    pub(super) fn invoke(
        &mut self,
        function: &Value<'t>,
        mut arguments: Vec<Value<'t>>,
        line: u32,
    ) -> Result<Value<'t>> {
        let not_here = || {
            Refusal::cannot_tell(
                "The function that is called here is not in this text, and it could shape the topology.",
            )
        };
        match *function {
            Value::Function(node, scope) if node.kind() == "lambda_expression" => {
                self.nested(node, |machine| machine.run_body(node, scope, arguments))
            }
            Value::Function(node, scope) => self.nested(node, |machine| {
                let parts = children(node);
                let method = machine.text_of(node).rsplit("::").next().unwrap_or_default().trim();
                let mut receiver = machine.evaluate(parts[0], scope)?;
                if matches!(receiver, Value::Class(class) if super::value::is_dsl_type(class)) && !arguments.is_empty()
                {
                    receiver = arguments.remove(0);
                }
                machine.call(receiver, Invocation { method, arguments, line })
            }),
            Value::Object(object) => {
                for method in ["apply", "accept"] {
                    if let Some(value) =
                        self.call_member(object, &Invocation { method, arguments: arguments.clone(), line })?
                    {
                        return Ok(value);
                    }
                }
                Err(not_here())
            }
            _ => Err(not_here()),
        }
    }

    pub(super) fn evaluate_new(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        let name = self.declared_type(node).unwrap_or_default();
        let arguments = self.evaluate_all(&field_children(node, "arguments"), scope)?;
        let mut class = self.class_named(name)?;
        if let Some(body) = children(node).pop().filter(|last| last.kind() == "class_body") {
            let anonymous = self.add_class("", body, Some(scope))?;
            self.classes[anonymous].superclass = Some(name);
            class = Some(anonymous);
        }
        if let Some(class) = class {
            let object = self.allocate(class)?;
            self.construct(class, object, arguments, node)?;
            return Ok(Value::Object(object));
        }
        if let Some(value) = self.new_kafka_object(name, &arguments)?.or_else(|| self.new_collection(name, &arguments))
        {
            return Ok(value);
        }
        self.hand_to_unknown_code(&arguments, name, line(node), false)?;
        Ok(self.stand_in(self.text_of(node), texts(&arguments), Some(name)))
    }
}
