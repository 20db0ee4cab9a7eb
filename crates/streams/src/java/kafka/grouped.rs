//! The methods of grouped, windowed and cogrouped streams, and of grouped tables.

use std::rc::Rc;

use super::Arguments;
use crate::dsl::{Aggregation, Cogroup, Windows};
use crate::java::Machine;
use crate::java::value::{Handle, Value};
use crate::{Refusal, Result};

impl<'t> Machine<'t> {
    pub(super) fn call_grouped(&mut self, receiver: &Handle, arguments: &mut Arguments<'t>) -> Result<Value<'t>> {
        Ok(Value::Dsl(match (receiver, arguments.operator) {
            (_, "count" | "reduce" | "aggregate") => return self.aggregate(receiver, arguments),
            (Handle::GroupedStream(grouped, None), "windowedBy") => {
                Handle::GroupedStream(grouped.clone(), Some(windows(arguments)?))
            }
            (Handle::Cogroup(cogroup, None), "windowedBy") => {
                Handle::Cogroup(cogroup.clone(), Some(windows(arguments)?))
            }
            (Handle::GroupedStream(_, Some(windows)), "emitStrategy") => {
                if matches!(windows, Windows::Unlimited)
                    && arguments.peek().is_some_and(|strategy| strategy.to_text().contains("onWindowClose"))
                {
                    return Err(Refusal::illegal_argument(
                        "ON_WINDOW_CLOSE emit strategy cannot be used for UnlimitedWindows",
                    ));
                }
                arguments.functions(1).map(|()| receiver.clone())?
            }
            (Handle::GroupedStream(grouped, None), "cogroup") => {
                arguments.functions(1)?;
                let cogroup = Cogroup::default();
                cogroup.add(grouped.clone());
                Handle::Cogroup(Rc::new(cogroup), None)
            }
            (Handle::Cogroup(cogroup, None), "cogroup") => {
                match arguments.next()? {
                    Value::Dsl(Handle::GroupedStream(grouped, None)) => cogroup.add(grouped),
                    other => return Err(arguments.does_not_fit(&other)),
                }
                arguments.functions(1).map(|()| receiver.clone())?
            }
            _ => return Err(arguments.no_such_method()),
        }))
    }

    fn aggregate(&mut self, receiver: &Handle, arguments: &mut Arguments<'t>) -> Result<Value<'t>> {
        let windows = match receiver {
            Handle::GroupedStream(_, windows) | Handle::Cogroup(_, windows) => *windows,
            _ => None,
        };
        let session_merger = usize::from(matches!(windows, Some(Windows::Session { .. })));
        let subtractor = usize::from(matches!(receiver, Handle::GroupedTable(_)));
        arguments.functions(match (receiver, arguments.operator) {
            (Handle::Cogroup(..), "aggregate") => 1 + session_merger,
            (Handle::Cogroup(..), _) => return Err(arguments.no_such_method()),
            (_, "count") => 0,
            (_, "reduce") => 1 + subtractor,
            _ => 2 + subtractor + session_merger,
        })?;
        let named = arguments.named();
        let aggregation = Aggregation { named: named.as_ref(), materialized: arguments.materialized(), windows };
        let table = match receiver {
            Handle::GroupedStream(grouped, _) => self.plan.aggregate_stream(grouped, aggregation),
            Handle::GroupedTable(grouped) => self.plan.aggregate_table(grouped, aggregation),
            Handle::Cogroup(cogroup, _) => self.plan.aggregate_cogroup(cogroup, aggregation),
            _ => Err(arguments.no_such_method()),
        };
        table.map(Value::table)
    }
}

/// A definition from elsewhere will do if its declared type says which kind it is.
fn windows(arguments: &mut Arguments<'_>) -> Result<Windows> {
    let value = arguments.next()?;
    match (&value, value.type_name()) {
        (Value::Windows(windows), _) => Ok(*windows),
        (_, Some("TimeWindows" | "Windows")) => Windows::time(None, None),
        (_, Some("SlidingWindows")) => Windows::sliding(None, None),
        (_, Some("SessionWindows")) => Windows::session(None, None),
        _ => Err(arguments.does_not_fit(&value)),
    }
}
