//! The methods of `KTable`.

use std::rc::Rc;

use super::Arguments;
use crate::dsl::Table;
use crate::java::Machine;
use crate::java::value::{Handle, Value};
use crate::{Refusal, Result};

impl<'t> Machine<'t> {
    pub(super) fn call_table(&mut self, table: &Table, arguments: &mut Arguments<'t>) -> Result<Value<'t>> {
        Ok(match arguments.operator {
            "filter" | "filterNot" | "mapValues" => {
                arguments.functions(1)?;
                Value::table(self.plan.derive_table(
                    table,
                    arguments.named().as_ref(),
                    arguments.materialized(),
                    Vec::new(),
                )?)
            }
            "transformValues" => {
                arguments.functions(1)?;
                let (materialized, named) = (arguments.materialized(), arguments.named());
                let reads = self.store_names(arguments)?;
                Value::table(self.plan.derive_table(table, named.as_ref(), materialized, reads)?)
            }
            "toStream" => {
                let has_key_mapper = arguments.has_function();
                arguments.functions(usize::from(has_key_mapper))?;
                let stream = self.plan.table_to_stream(table, arguments.named().as_ref())?;
                Value::stream(if has_key_mapper { self.plan.stateless(&stream, "selectKey", None)? } else { stream })
            }
            "suppress" => match arguments.option("Suppressed") {
                Some(options) => Value::table(self.plan.suppress(
                    table,
                    options.name.as_ref(),
                    options.until_window_closes,
                    options.store,
                )?),
                None => {
                    return Err(arguments
                        .next()
                        .map_or_else(|missing| missing, |other| arguments.does_not_fit(&other)));
                }
            },
            "groupBy" => {
                arguments.functions(1)?;
                Value::Dsl(Handle::GroupedTable(Rc::new(self.plan.group_table(table, arguments.name_from("Grouped"))?)))
            }
            "join" | "leftJoin" | "outerJoin" => Value::table(self.join_table(table, arguments)?),
            _ => return Err(arguments.no_such_method()),
        })
    }

    /// A second function makes it a foreign-key join.
    fn join_table(&mut self, table: &Table, arguments: &mut Arguments<'t>) -> Result<Table> {
        let other = match arguments.next()? {
            Value::Dsl(Handle::Table(other)) => other,
            other => return Err(arguments.does_not_fit(&other)),
        };
        arguments.functions(1)?;
        if !arguments.has_function() {
            return self.plan.join_tables(table, &other, arguments.named().as_ref(), arguments.materialized());
        }
        if arguments.operator == "outerJoin" {
            return Err(Refusal::invalid("A foreign-key join has no outer form. Use `join` or `leftJoin`."));
        }
        arguments.functions(1)?;
        if arguments.option("Named").is_some() {
            return Err(Refusal::invalid(
                "Kafka 4.0 removed `Named` from foreign-key joins. Use `TableJoined.as(..)`.",
            ));
        }
        self.plan.join_on_foreign_key(
            table,
            &other,
            arguments.name_from("TableJoined").as_ref(),
            arguments.materialized().unwrap_or_default(),
        )
    }
}
