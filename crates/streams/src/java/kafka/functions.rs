//! The two things that are read from a function argument: whether it plainly keeps the key, and which stores it brings.

use tree_sitter::Node;

use crate::dsl::StoreId;
use crate::java::Machine;
use crate::java::calls::Invocation;
use crate::java::syntax::{children, field, field_children, parameters};
use crate::java::unknowns::from_elsewhere;
use crate::java::value::Value;
use crate::{Refusal, Result};

#[derive(Default)]
pub struct Effect {
    pub keeps_key: bool,
    pub keeps_value: bool,
}

impl<'t> Machine<'t> {
    /// Recognises `(k, v) -> k`, and `(k, v) -> KeyValue.pair(k, ..)` in its usual spellings.
    pub(super) fn inspect_function(&self, operator: &str, function: &Value<'t>) -> Effect {
        let (&Value::Function(lambda, _), "map" | "selectKey" | "groupBy") = (function, operator) else {
            return Effect::default();
        };
        let parameters = parameters(lambda, self.text);
        let ([key, value], Some(result)) = (parameters.as_slice(), result_of(field(lambda, "body"))) else {
            return Effect::default();
        };
        let is_pair = self.declared_type(result) == Some("KeyValue") || self.text_of(field(result, "name")) == "pair";
        match field_children(result, "arguments").as_slice() {
            &[new_key, new_value] if is_pair => Effect {
                keeps_key: self.text_of(new_key) == key.name,
                keeps_value: self.text_of(new_value) == value.name,
            },
            _ => Effect { keeps_key: operator != "map" && self.text_of(result) == key.name, keeps_value: false },
        }
    }

    /// A lambda brings no stores. A supplier object brings what its `stores()` returns.
    pub(super) fn stores_of_supplier(&mut self, supplier: &Value<'t>) -> Result<Vec<StoreId>> {
        let unseen = |what: &str| {
            Refusal::cannot_tell(format!(
                "`{what}` is not in this text, and its stores() could add state stores. Paste it too."
            ))
        };
        let object = match supplier {
            Value::Function(..) => return Ok(Vec::new()),
            Value::Object(object) => *object,
            Value::Unknown(unknown) => return Err(unseen(unknown.type_name.unwrap_or(&unknown.label))),
            _ => return Err(Refusal::invalid("A processor supplier is expected here.")),
        };
        let call = self.plan.call;
        let stores =
            self.call_member(object, &Invocation { method: "stores", arguments: Vec::new(), line: call.line })?;
        self.plan.call = call;
        match stores {
            None => {
                let lineage = self.scopes[object].class.map(|class| self.lineage(class)).unwrap_or_default();
                let mut supertypes = lineage
                    .iter()
                    .flat_map(|&class| self.classes[class].superclass.iter().chain(&self.classes[class].interfaces));
                let is_seen = |name: &str| {
                    matches!(name, "ProcessorSupplier" | "FixedKeyProcessorSupplier")
                        || lineage.iter().any(|&class| self.classes[class].name == name)
                };
                supertypes.find(|name| !is_seen(name)).map_or(Ok(Vec::new()), |name| Err(unseen(name)))
            }
            Some(Value::Null) => Ok(Vec::new()),
            Some(Value::Collection(id)) if !self.collections[id].is_open => {
                self.collections[id].items.iter().map(store_builder).collect()
            }
            Some(other) => Err(from_elsewhere(&other.to_text())),
        }
    }
}

pub fn store_builder(value: &Value<'_>) -> Result<StoreId> {
    if let Value::StoreBuilder(store) = value { Ok(*store) } else { Err(from_elsewhere(&value.to_text())) }
}

/// The expression of a lambda's body, or of a block that is one `return`.
fn result_of(body: Node<'_>) -> Option<Node<'_>> {
    if body.kind() != "block" {
        return Some(body);
    }
    match children(body).as_slice() {
        [statement] if statement.kind() == "return_statement" => children(*statement).pop(),
        _ => None,
    }
}
