//! Expressions other than calls.

use tree_sitter::Node;

use super::Machine;
use super::scopes::{ScopeId, constant_type, is_class_name};
use super::stand_ins::texts;
use super::syntax::{self, children, field, line};
use super::value::{Collection, Value};
use crate::{Result, limits};

impl<'t> Machine<'t> {
    pub(super) fn evaluate(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        self.nested(node, |machine| machine.evaluate_by_kind(node, scope))
    }

    pub(super) fn evaluate_all(&mut self, nodes: &[Node<'t>], scope: ScopeId) -> Result<Vec<Value<'t>>> {
        nodes.iter().map(|&node| self.evaluate(node, scope)).collect()
    }

    fn evaluate_by_kind(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        let text = self.text_of(node);
        Ok(match node.kind() {
            "method_invocation" => self.evaluate_chain(node, scope)?,
            "lambda_expression" | "method_reference" => Value::Function(node, scope),
            "identifier" | "type_identifier" => self.look_up(scope, text)?,
            "string_literal" if text.len() <= limits::STRING_BYTES => syntax::string_value(text)
                .map_or_else(|| Value::unknown(text, Some("String")), |value| Value::Text(value.into())),
            "decimal_integer_literal" => text
                .trim_end_matches(['l', 'L'])
                .replace('_', "")
                .parse()
                .map_or_else(|_| Value::unknown(text, Some("int")), Value::Int),
            "true" | "false" => Value::Bool(text == "true"),
            "null_literal" => Value::Null,
            "this" | "super" => self.this(scope).map_or(Value::Null, |(object, _)| Value::Object(object)),
            "field_access" => self.evaluate_field(node, scope)?,
            "object_creation_expression" => self.evaluate_new(node, scope)?,
            "parenthesized_expression" => self.evaluate_all(&children(node), scope)?.pop().unwrap_or(Value::Null),
            "cast_expression" => self.evaluate(field(node, "value"), scope)?.declared_as(self.declared_type(node)),
            "array_creation_expression" if node.child_by_field_name("value").is_some() => {
                self.evaluate(field(node, "value"), scope)?
            }
            "array_initializer" => {
                let items = self.evaluate_all(&children(node), scope)?;
                self.collect(Collection { items, ..Collection::default() })
            }
            "assignment_expression" | "update_expression" => self.evaluate_assignment(node, scope)?,
            "binary_expression" => self.evaluate_binary(node, scope)?,
            "unary_expression" => match (self.evaluate(field(node, "operand"), scope)?, text.starts_with('-')) {
                (Value::Int(number), true) => Value::Int(number.wrapping_neg()),
                (operand, _) => self.stand_in(text, operand.to_text(), None),
            },
            "switch_expression" => {
                self.execute_in_doubt("condition", node, scope)?;
                let origin = (node.id(), self.state(scope));
                self.stand_in(text, origin, None)
            }
            _ => self.evaluate_opaque(node, &children(node), scope)?,
        })
    }

    /// An expression whose value is not computed, such as `a ? b : c`. Its parts must leave the topology alone.
    fn evaluate_opaque(&mut self, node: Node<'t>, parts: &[Node<'t>], scope: ScopeId) -> Result<Value<'t>> {
        let cause = if node.kind() == "ternary_expression" { "condition" } else { "expression" };
        self.in_doubt(cause, line(node), |machine| {
            let values = machine.evaluate_all(parts, scope)?;
            if values.iter().any(|value| machine.can_shape_topology(value)) {
                machine.require_certainty()?;
            }
            let is_text = cause == "condition" && matches!(values.last(), Some(Value::Text(_)));
            Ok(machine.stand_in(machine.text_of(node), texts(&values), is_text.then_some("String")))
        })
    }

    /// The object or class whose method is running, and its class.
    pub(super) fn this(&self, scope: ScopeId) -> Option<(ScopeId, usize)> {
        self.enclosing(scope).find_map(|scope| Some((scope, self.scopes[scope].class?)))
    }

    fn evaluate_field(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        let name = self.text_of(field(node, "field"));
        let owner = self.evaluate(field(node, "object"), scope)?;
        let found = match owner {
            Value::Object(object) => self.variable(object, name),
            Value::Class(class) => self.static_field(class, name)?,
            _ => None,
        };
        // `Constants.OutputTopic` is spelt like a class, but only a member access can follow a class.
        let next = self.text[node.end_byte()..].bytes().take(200).find(|byte| !byte.is_ascii_whitespace());
        let is_value = matches!(next, Some(b')' | b',' | b';' | b'+'));
        Ok(match (found, owner) {
            (Some(value), _) => value,
            (None, _) if is_class_name(name) && !is_value => Value::Class(name),
            (None, Value::Unknown(owner)) => Value::unknown(&format!("{}.{name}", owner.label), constant_type(name)),
            (None, owner) => self.stand_in(self.text_of(node), owner.to_text(), constant_type(name)),
        })
    }

    fn evaluate_assignment(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        let Some(&target) = children(node).first() else { return Ok(Value::Null) };
        let operator = node.child_by_field_name("operator").map_or("++", |operator| self.text_of(operator));
        let mut before = None;
        let value = match operator {
            "=" => self.evaluate(field(node, "right"), scope)?,
            "++" => {
                let (text, old) = (self.text_of(node), self.evaluate(target, scope)?);
                before = Some(old.clone()).filter(|_| !text.starts_with(['+', '-']));
                combine(if text.starts_with('-') || text.ends_with('-') { "-" } else { "+" }, old, Value::Int(1))
            }
            _ => combine(&operator[..1], self.evaluate(target, scope)?, self.evaluate(field(node, "right"), scope)?),
        };
        let owner = match target.kind() {
            "identifier" => Some(scope),
            "field_access" => match self.evaluate(field(target, "object"), scope)? {
                Value::Object(object) => Some(object),
                Value::Class(name) => self.class_named(name)?.map(|class| self.statics(class)).transpose()?,
                _ => None,
            },
            _ => {
                let array = self.evaluate(field(target, "array"), scope)?;
                self.hand_to_unknown_code(&[array], "[]", line(node), true)?;
                None
            }
        };
        match owner {
            Some(owner) => self.assign(owner, self.text_of(field(target, "field")), value.clone())?,
            None => self.hand_to_unknown_code(std::slice::from_ref(&value), self.text_of(target), line(node), false)?,
        }
        Ok(before.unwrap_or(value))
    }

    /// Goes along `a + b + c` in a loop, so that a long message is not deep nesting.
    fn evaluate_binary(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Value<'t>> {
        let left = |node: &Node<'t>| Some(field(*node, "left")).filter(|left| left.kind() == "binary_expression");
        let links: Vec<Node<'t>> = std::iter::successors(Some(node), left).collect();
        let mut value = self.evaluate(field(links[links.len() - 1], "left"), scope)?;
        for &link in links.iter().rev() {
            value = match self.text_of(field(link, "operator")) {
                "&&" | "||" => {
                    let right = self.evaluate_opaque(link, &[field(link, "right")], scope)?;
                    self.stand_in(self.text_of(link), texts(&[value, right]), None)
                }
                operator => combine(operator, value, self.evaluate(field(link, "right"), scope)?),
            };
        }
        Ok(value)
    }
}

pub fn combine<'t>(operator: &str, left: Value<'t>, right: Value<'t>) -> Value<'t> {
    let number = match (operator, &left, &right) {
        ("+", Value::Int(a), Value::Int(b)) => a.checked_add(*b),
        ("-", Value::Int(a), Value::Int(b)) => a.checked_sub(*b),
        ("*", Value::Int(a), Value::Int(b)) => a.checked_mul(*b),
        ("/", Value::Int(a), Value::Int(b)) => a.checked_div(*b),
        _ => None,
    };
    if let Some(number) = number {
        return Value::Int(number);
    }
    let is_text = operator == "+" && [&left, &right].iter().any(|side| side.type_name() == Some("String"));
    let (left, right) = (left.to_text(), right.to_text());
    if is_text && left.len() + right.len() <= limits::STRING_BYTES {
        return Value::Text([left, right].concat().into());
    }
    Value::unknown(&format!("{left} {operator} {right}").replace(['‹', '›'], ""), is_text.then_some("String"))
}
