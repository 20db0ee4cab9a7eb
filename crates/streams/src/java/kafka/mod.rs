//! Kafka's API as Java code sees it: which overload a call means, and what its arguments say.

mod arguments;
mod builder;
mod functions;
mod grouped;
mod options;
mod processor_api;
mod removed;
mod stream;
mod table;
mod windows;

use super::Machine;
use super::calls::Invocation;
use super::value::{Handle, Value};
use crate::topology::require_room;
use crate::{Call, Operation, Refusal, Result};
use arguments::Arguments;
pub use options::Options;

#[rustfmt::skip]
const OPERATORS: &[&str] = &[
    "stream", "table", "globalTable", "addStateStore", "addGlobalStore", "filter", "filterNot", "map", "mapValues", "flatMap",
    "flatMapValues", "selectKey", "peek", "foreach", "print", "to", "merge", "split", "branch", "defaultBranch", "noDefaultBranch",
    "repartition", "toTable", "toStream", "groupBy", "groupByKey", "cogroup", "windowedBy", "emitStrategy", "count", "reduce",
    "aggregate", "suppress", "join", "leftJoin", "outerJoin", "process", "processValues", "transformValues", "addSource",
    "addProcessor", "addSink", "connectProcessorAndStateStores",
];

impl<'t> Machine<'t> {
    pub(super) fn call_dsl(&mut self, receiver: &Handle, call: Invocation<'t>) -> Result<Value<'t>> {
        if matches!(call.method, "queryableStoreName" | "toString" | "hashCode") {
            return Ok(Value::unknown(call.method, Some("String")));
        }
        self.require_certainty()?;
        if let Handle::Builder(name) = receiver {
            if self.builder.get_or_insert_with(|| name.clone()) != name {
                return Err(Refusal::cannot_tell(
                    "This text uses more than one builder. Paste one topology at a time.",
                ));
            }
            if call.method == "build" {
                return self.build(call.arguments.first());
            }
        }
        if self.built.is_some() {
            return Err(Refusal::cannot_tell(
                "This comes after build(), so it is not part of the topology that was built.",
            ));
        }
        let mut arguments = self.begin_operation(receiver.type_name(), call)?;
        let value = match receiver {
            Handle::Builder(_) => self.call_builder(receiver, &mut arguments),
            Handle::Stream(stream) => self.call_stream(stream, &mut arguments),
            Handle::Split(split, branches) => self.call_split(split, *branches, &mut arguments),
            Handle::Table(table) => self.call_table(table, &mut arguments),
            Handle::GlobalTable => Err(arguments.no_such_method()),
            Handle::GroupedStream(..) | Handle::GroupedTable(_) | Handle::Cogroup(..) => {
                self.call_grouped(receiver, &mut arguments)
            }
        }?;
        arguments.finish()?;
        require_room(self.plan.step_count())?;
        Ok(value)
    }

    fn begin_operation(&mut self, receiver: &'static str, call: Invocation<'t>) -> Result<Arguments<'t>> {
        let Some(&operator) = OPERATORS.iter().find(|&&operator| operator == call.method) else {
            return Err(removed::no_such_method(receiver, call.method));
        };
        self.plan.call = Call { operator, line: call.line, index: self.operations.len() as u32 };
        let function =
            call.arguments.first().map(|function| self.inspect_function(operator, function)).unwrap_or_default();
        self.operations.push(Operation {
            call: self.plan.call,
            receiver,
            keeps_key: function.keeps_key,
            keeps_value: function.keeps_value,
        });
        Ok(Arguments::new(receiver, operator, call.arguments))
    }
}

/// The constants that bear on the model's answers. Other `..._CONFIG` constants get a name that no rule reads.
pub fn constant<'t>(class: &str, name: &str) -> Option<Value<'t>> {
    if (class, name) == ("Duration", "ZERO") {
        return Some(Value::Duration(Some(0)));
    }
    if !matches!(
        class,
        "StreamsConfig"
            | "ProducerConfig"
            | "ConsumerConfig"
            | "TopicConfig"
            | "CommonClientConfigs"
            | "InternalConfig"
    ) {
        return None;
    }
    let text = match name {
        "OPTIMIZE" => "all",
        "NO_OPTIMIZATION" => "none",
        "EXACTLY_ONCE_V2" => "exactly_once_v2",
        "AT_LEAST_ONCE" => "at_least_once",
        "CLEANUP_POLICY_COMPACT" => "compact",
        "CLEANUP_POLICY_DELETE" => "delete",
        "ENABLE_PROCESS_PROCESSVALUE_FIX" => builder::PROCESS_FIX,
        "TRANSACTION_TIMEOUT_CONFIG" => "transaction.timeout.ms",
        "REUSE_KTABLE_SOURCE_TOPICS"
        | "MERGE_REPARTITION_TOPICS"
        | "SINGLE_STORE_SELF_JOIN"
        | "MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION" => &dotted(name),
        _ => &dotted(name.strip_suffix("_CONFIG")?),
    };
    Some(Value::Text(text.into()))
}

fn dotted(constant: &str) -> String {
    constant.to_lowercase().replace('_', ".")
}
