//! The methods of `Topology`, which add nodes directly.

use super::Arguments;
use super::functions::store_builder;
use crate::dsl::StoreId;
use crate::java::Machine;
use crate::java::calls::Invocation;
use crate::java::value::Value;
use crate::{Name, Refusal, Result, Topology};

impl<'t> Machine<'t> {
    pub(in crate::java) fn call_topology(&mut self, call: Invocation<'t>) -> Result<Value<'t>> {
        if matches!(call.method, "describe" | "toString") {
            return Ok(Value::unknown(call.method, None));
        }
        self.require_certainty()?;
        if matches!(call.method, "addGlobalStore" | "addReadOnlyStateStore") {
            return Err(Refusal::cannot_tell(format!("The model does not cover `Topology.{}`.", call.method)));
        }
        let mut arguments = self.begin_operation("Topology", call)?;
        let call = self.plan.call;
        match arguments.operator {
            "addSource" => {
                let mut values = arguments.rest();
                values.retain(|value| !is_wiring_detail(value));
                let (name, topics) =
                    values.split_first().ok_or_else(|| Refusal::invalid("`addSource` needs a name and topics."))?;
                let (name, subscription) =
                    (self.name(name)?, self.subscription(certain(topics.to_vec(), &arguments)?)?);
                self.topology().add_source(&name, subscription, call)?;
            }
            "addProcessor" => {
                let name = self.name(&arguments.next()?)?;
                let stores = self.stores_of_supplier(&arguments.next()?)?;
                let parents = self.names(arguments.rest())?;
                self.topology().add_processor(&name, &parents, "process", call)?;
                stores.into_iter().try_for_each(|store| self.attach_store(store, std::slice::from_ref(&name)))?;
            }
            "addSink" => {
                let name = self.name(&arguments.next()?)?;
                let is_dynamic = arguments.has_function();
                let target = arguments.next()?;
                let topic = if is_dynamic { None } else { Some(self.name(&target)?) };
                let parents = arguments.rest().into_iter().filter(|value| !is_wiring_detail(value)).collect();
                let parents = self.names(certain(parents, &arguments)?)?;
                self.topology().add_sink(&name, &parents, topic, call)?;
            }
            "addStateStore" => {
                let store = store_builder(&arguments.next()?)?;
                let processors = self.names(arguments.rest())?;
                self.attach_store(store, &processors)?;
            }
            "connectProcessorAndStateStores" => {
                let processor = self.name(&arguments.next()?)?;
                self.names(arguments.rest())?.iter().try_for_each(|store| self.connect(&processor, store))?;
            }
            _ => return Err(arguments.no_such_method()),
        }
        Ok(Value::Topology)
    }

    fn topology(&mut self) -> &mut Topology {
        &mut self.built.get_or_insert_default().0
    }

    fn attach_store(&mut self, store: StoreId, processors: &[Name]) -> Result<()> {
        let Some((name, store)) = self.plan.finished_store(store).map(|(name, store)| (name.clone(), store)) else {
            return Ok(());
        };
        self.topology().add_store(&name, store)?;
        processors.iter().try_for_each(|processor| self.connect(processor, &name))
    }

    fn connect(&mut self, processor: &Name, store: &Name) -> Result<()> {
        let missing = || Refusal::topology_exception(format!("Processor {processor} is not added yet."));
        let node = self.topology().nodes.get_index_of(processor).ok_or_else(missing)?;
        self.topology().connect_store(node, store)
    }
}

/// A serializer, a timestamp extractor, a partitioner or a reset policy, which stand among the names.
fn is_wiring_detail(value: &Value<'_>) -> bool {
    match value {
        Value::Text(_) | Value::Pattern(_) | Value::Collection(_) => false,
        Value::Unknown(unknown) => unknown
            .type_name
            .map_or(unknown.label.ends_with("erializer()") || unknown.label.contains("AutoOffsetReset."), |name| {
                !matches!(name, "String" | "[]" | "Pattern")
            }),
        _ => true,
    }
}

/// A value of unknown type could be a name or a serializer.
fn certain<'t>(values: Vec<Value<'t>>, arguments: &Arguments<'t>) -> Result<Vec<Value<'t>>> {
    match values
        .iter()
        .find(|value| values.len() > 1 && matches!(value, Value::Unknown(unknown) if unknown.type_name.is_none()))
    {
        Some(unclear) => Err(arguments.does_not_fit(unclear)),
        None => Ok(values),
    }
}
