//! The methods of `KStream` and `BranchedKStream`.

use std::rc::Rc;

use super::Arguments;
use crate::dsl::{GroupedStream, JoinKind, JoinWindows, Split, Stream, StreamJoined};
use crate::java::Machine;
use crate::java::value::{Collection, CollectionId, Handle, Value};
use crate::{Refusal, Result};

impl<'t> Machine<'t> {
    pub(super) fn call_stream(&mut self, stream: &Stream, arguments: &mut Arguments<'t>) -> Result<Value<'t>> {
        let operator = arguments.operator;
        let grouped =
            |stream: &Stream, name| Value::Dsl(Handle::GroupedStream(Rc::new(GroupedStream::new(stream, name)), None));
        Ok(match operator {
            "filter" | "filterNot" | "map" | "mapValues" | "flatMap" | "flatMapValues" | "selectKey" | "peek"
            | "foreach" => {
                arguments.functions(1)?;
                let result = self.plan.stateless(stream, operator, arguments.named().as_ref())?;
                if operator == "foreach" { Value::Null } else { Value::stream(result) }
            }
            "print" => {
                self.plan.stateless(stream, operator, arguments.name_from("Printed").as_ref()).map(|_| Value::Null)?
            }
            "to" => {
                let is_dynamic = arguments.has_function();
                let target = arguments.next()?;
                let topic = if is_dynamic { None } else { Some(self.name(&target)?) };
                let named = self.node_name_from("Produced", arguments)?;
                self.plan.sink(stream, topic, named.as_ref()).map(|()| Value::Null)?
            }
            "merge" => match arguments.next()? {
                Value::Dsl(Handle::Stream(other)) => {
                    Value::stream(self.plan.merge(stream, &other, arguments.named().as_ref())?)
                }
                other => return Err(arguments.does_not_fit(&other)),
            },
            "split" => {
                let split = self.plan.split(stream, arguments.named().as_ref())?;
                self.collections.push(Collection::default());
                Value::Dsl(Handle::Split(Rc::new(split), self.collections.len() - 1))
            }
            "repartition" => {
                let options = arguments.option("Repartitioned").unwrap_or_default();
                Value::stream(self.plan.repartition(stream, options.name.as_ref(), options.partitions))
            }
            "toTable" => Value::table(self.plan.stream_to_table(
                stream,
                arguments.named().as_ref(),
                arguments.materialized().unwrap_or_default(),
            )?),
            "groupByKey" => grouped(stream, arguments.name_from("Grouped")),
            "groupBy" => {
                arguments.functions(1)?;
                let name = arguments.name_from("Grouped");
                grouped(&self.plan.stateless(stream, operator, name.as_ref())?, name)
            }
            "process" | "processValues" => {
                let owns = self.stores_of_supplier(&arguments.next()?)?;
                let named = arguments.named();
                let reads = self.store_names(arguments)?;
                Value::stream(self.plan.process(stream, named.as_ref(), owns, reads))
            }
            "join" | "leftJoin" | "outerJoin" => Value::stream(self.join_stream(stream, arguments)?),
            _ => return Err(arguments.no_such_method()),
        })
    }

    /// The trailing `String...` of `process`. An argument of unknown type could be a `Named` instead.
    pub(super) fn store_names(&mut self, arguments: &mut Arguments<'t>) -> Result<Vec<crate::Name>> {
        match arguments.peek() {
            Some(first @ Value::Unknown(_)) if first.type_name().is_none() => Err(arguments.does_not_fit(first)),
            _ => self.names(arguments.rest()),
        }
    }

    fn join_stream(&mut self, stream: &Stream, arguments: &mut Arguments<'t>) -> Result<Stream> {
        let kind = match arguments.operator {
            "join" => JoinKind::Inner,
            "leftJoin" => JoinKind::Left,
            _ => JoinKind::Outer,
        };
        match arguments.next()? {
            Value::Dsl(Handle::Stream(other)) => {
                arguments.functions(1)?;
                let windows = join_windows(arguments, kind)?;
                if arguments.option("Joined").is_some() {
                    return Err(Refusal::invalid(
                        "`Joined` is for stream-table joins. A stream-stream join takes `StreamJoined.with(..)`.",
                    ));
                }
                let options = arguments.option("StreamJoined").unwrap_or_default();
                let joined = StreamJoined { name: options.name, stores: options.store, suppliers: options.suppliers };
                self.plan.join_streams([stream, &other], kind, windows, &joined)
            }
            Value::Dsl(Handle::Table(_) | Handle::GlobalTable) if kind == JoinKind::Outer => Err(Refusal::invalid(
                "A stream has no outer join with a table, since only the stream triggers the join. Use `leftJoin`.",
            )),
            Value::Dsl(Handle::Table(table)) => {
                arguments.functions(1)?;
                let joined = arguments.option("Joined").unwrap_or_default();
                self.plan.join_stream_to_table(stream, &table, kind, joined.name.as_ref(), joined.grace)
            }
            Value::Dsl(Handle::GlobalTable) => {
                arguments.functions(2)?;
                self.plan.join_stream_to_global(stream, arguments.named().as_ref())
            }
            other => Err(arguments.does_not_fit(&other)),
        }
    }

    pub(super) fn call_split(
        &mut self,
        split: &Rc<Split>,
        branches: CollectionId,
        arguments: &mut Arguments<'t>,
    ) -> Result<Value<'t>> {
        let is_default = match arguments.operator {
            "noDefaultBranch" => return Ok(Value::Collection(branches)),
            "defaultBranch" => true,
            "branch" => arguments.functions(1).map(|()| false)?,
            _ => return Err(arguments.no_such_method()),
        };
        let branched = arguments.option("Branched").unwrap_or_default();
        let (name, branch) = self.plan.branch(split, branched.name.as_ref(), is_default);
        let entry = match branched.chain {
            Some((chain, is_kept)) => {
                Some(self.invoke(&chain, vec![Value::stream(branch)], self.plan.call.line)?).filter(|_| is_kept)
            }
            None => Some(Value::stream(branch)),
        };
        if let Some(entry) = entry.filter(|entry| !matches!(entry, Value::Null)) {
            self.collections[branches].entries.insert(name, entry);
        }
        Ok(if is_default { Value::Collection(branches) } else { Value::Dsl(Handle::Split(split.clone(), branches)) })
    }
}

fn join_windows(arguments: &mut Arguments<'_>, kind: JoinKind) -> Result<JoinWindows> {
    match arguments.next() {
        Ok(Value::JoinWindows(windows)) => Ok(windows),
        // An inner join has the same shape under any window.
        Ok(Value::Unknown(_)) if kind == JoinKind::Inner => {
            Ok(JoinWindows { before: None, after: None, grace: None, waits_for_close: true })
        }
        Ok(other @ Value::Unknown(_)) => Err(arguments.does_not_fit(&other)),
        _ => Err(Refusal::invalid(
            "A stream-stream join needs a window, such as `JoinWindows.ofTimeDifferenceWithNoGrace(..)`, after the joiner.",
        )),
    }
}
