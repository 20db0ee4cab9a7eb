//! `Named`, `Materialized`, `Grouped` and the other option classes, and `Stores`.

use std::cell::RefCell;
use std::rc::Rc;

use super::{removed, windows};
use crate::dsl::{Millis, StoreKind, StoreSpec, Supplier, validate_name};
use crate::java::Machine;
use crate::java::calls::Invocation;
use crate::java::unknowns::from_elsewhere;
use crate::java::value::Value;
use crate::{Name, Refusal, Result};

#[rustfmt::skip]
pub const OPTION_CLASSES: &[&str] = &[
    "Named", "Consumed", "Produced", "Grouped", "Repartitioned", "Materialized", "Joined", "StreamJoined", "TableJoined", "Branched",
    "Printed", "Suppressed", "BufferConfig",
];

/// All that any option class can say about the topology. Serdes, partitioners and caching say nothing.
#[derive(Clone, Default)]
pub struct Options<'t> {
    pub class: &'static str,
    pub name: Option<Name>,
    pub store: StoreSpec,
    pub suppliers: [Option<Supplier>; 2],
    pub partitions: Option<i64>,
    pub grace: Option<Millis>,
    pub offset_reset: Option<Name>,
    pub until_window_closes: bool,
    /// What a `Branched` does with its branch, and whether the result goes into the map of branches.
    pub chain: Option<(Value<'t>, bool)>,
}

impl<'t> Machine<'t> {
    /// A static call on one of Kafka's classes.
    pub(in crate::java) fn make_option(&mut self, class: &str, call: &Invocation<'t>) -> Result<Option<Value<'t>>> {
        let (method, arguments) = (call.method, call.arguments.as_slice());
        match (class, method, arguments) {
            // Applications have classes of this name too.
            ("Stores", ..) if arguments.is_empty() || !is_stores_method(method) => return Ok(None),
            ("Stores", ..) => return self.call_stores(method, arguments).map(Some),
            ("StreamsConfig", "producerPrefix" | "consumerPrefix" | "topicPrefix", [name]) => {
                return Ok(Some(Value::Text(
                    format!("{}.{}", method.trim_end_matches("Prefix"), name.to_text()).into(),
                )));
            }
            ("Serialized", ..) | ("Joined", "named", _) => return Err(removed::no_such_method(class, method)),
            ("Suppressed", ..) if !method.starts_with("until") => return Ok(None),
            ("BufferConfig", ..) if !matches!(method, "unbounded" | "maxRecords" | "maxBytes") => return Ok(None),
            _ => {}
        }
        let Some(&class) = OPTION_CLASSES.iter().find(|&&known| known == class) else {
            return windows::make(class, call);
        };
        let mut options = Options { class, ..Options::default() };
        self.apply_option(&mut options, method, arguments)?;
        Ok(Some(Value::Options(Rc::new(RefCell::new(options)))))
    }

    /// A call such as `withName` on an option object, a window definition or a store builder.
    pub(in crate::java) fn call_option(
        &mut self,
        receiver: &Value<'t>,
        call: &Invocation<'t>,
    ) -> Result<Option<Value<'t>>> {
        match receiver {
            Value::Options(_) | Value::StoreBuilder(_) if call.method.starts_with("withCaching") => {
                Ok(Some(receiver.clone()))
            }
            Value::Options(shared) => {
                let mut options = shared.borrow().clone();
                self.apply_option(&mut options, call.method, &call.arguments)?;
                if !matches!(options.class, "Materialized" | "Printed") {
                    return Ok(Some(Value::Options(Rc::new(RefCell::new(options)))));
                }
                // These two change in place.
                self.require_certainty()?;
                *shared.borrow_mut() = options;
                Ok(Some(receiver.clone()))
            }
            Value::StoreBuilder(store) if call.method.starts_with("with") => {
                self.require_certainty()?;
                let mut spec = self.plan.store_spec(*store).clone();
                self.apply_logging(&mut spec, call.method, &call.arguments, false)?;
                *self.plan.store_spec(*store) = spec;
                Ok(Some(receiver.clone()))
            }
            Value::StoreBuilder(store) if call.method == "name" => {
                Ok(self.plan.store_spec(*store).name.clone().map(Value::Text))
            }
            Value::Supplier(supplier) if call.method == "name" => Ok(Some(Value::Text(supplier.name.clone()))),
            _ => windows::refine(receiver, call),
        }
    }

    fn apply_option(&mut self, options: &mut Options<'t>, method: &str, arguments: &[Value<'t>]) -> Result<()> {
        match (options.class, method, arguments) {
            ("Materialized", "as", [Value::Supplier(supplier)]) => options.store = StoreSpec::supplied_by(supplier),
            ("Materialized", "as", [Value::Unknown(unknown)]) if unknown.type_name != Some("String") => {
                // A kind of store gives no name. Anything else is a name, or a supplier that has one.
                let clues = format!("{} {}", unknown.label, unknown.type_name.unwrap_or_default()).to_lowercase();
                if !clues.contains("storetype") && !clues.contains("storesuppliers") {
                    let name = self.name(&Value::unknown(&unknown.label, None))?;
                    options.store = StoreSpec::supplied_by(&Supplier { name, kind: StoreKind::Unseen });
                }
            }
            ("Materialized", "as", [name]) => options.store.name = self.checked_name(name)?,
            ("Materialized", "withRetention", [retention]) => options.store.retention = retention.millis(),
            ("StreamJoined", "as" | "withStoreName", [name]) => options.store.name = self.optional_name(name)?,
            ("StreamJoined", "with", [this, other]) => {
                options.suppliers = [Some(supplier(this)?), Some(supplier(other)?)]
            }
            ("StreamJoined", "withThisStoreSupplier", [this]) => options.suppliers[0] = Some(supplier(this)?),
            ("StreamJoined", "withOtherStoreSupplier", [other]) => options.suppliers[1] = Some(supplier(other)?),
            ("Named", "as" | "withName", [name]) => options.name = self.checked_name(name)?,
            (_, "as" | "withName", [name])
            | ("Grouped", "with", [name, _, _])
            | ("Joined", "with", [_, _, _, name]) => {
                options.name = self.optional_name(name)?;
            }
            ("Joined", "with", [_, _, _, name, grace]) => {
                (options.name, options.grace) = (self.optional_name(name)?, grace_period(grace))
            }
            ("Joined", "withGracePeriod", [grace]) => options.grace = grace_period(grace),
            ("Repartitioned", "numberOfPartitions" | "withNumberOfPartitions", [count]) => {
                let Value::Int(count) = count else { return Err(from_elsewhere(&count.to_text())) };
                options.partitions = Some(*count);
            }
            ("Consumed", "with" | "withOffsetResetPolicy", [.., last]) => {
                options.offset_reset = offset_reset(last, method)
            }
            ("Branched", "withFunction" | "withConsumer", [chain, name @ ..]) => {
                options.chain = Some((chain.clone(), method == "withFunction"));
                options.name = name.first().map(|name| self.optional_name(name)).transpose()?.flatten();
            }
            ("Suppressed", "untilWindowCloses" | "untilTimeLimit", [.., buffer]) => {
                let Value::Options(buffer) = buffer else { return Err(from_elsewhere(&buffer.to_text())) };
                (options.store, options.until_window_closes) =
                    (buffer.borrow().store.clone(), method == "untilWindowCloses");
            }
            (class, "withLoggingEnabled" | "withLoggingDisabled", _) => {
                self.apply_logging(&mut options.store, method, arguments, class == "Materialized")?
            }
            (_, method, _) if is_harmless(method) => {}
            (class, method, _) => return Err(removed::no_such_method(class, method)),
        }
        Ok(())
    }

    /// Only a `Materialized` keeps the caller's own map, and later tries to clear it.
    fn apply_logging(
        &mut self,
        spec: &mut StoreSpec,
        method: &str,
        arguments: &[Value<'t>],
        keeps_map: bool,
    ) -> Result<()> {
        match (method, arguments) {
            ("withLoggingDisabled", []) => spec.disable_logging()?,
            ("withLoggingEnabled", [config]) => {
                let Value::Collection(id) = *config else { return Err(from_elsewhere(&config.to_text())) };
                let config = &self.collections[id];
                let policy = config.entries.get("cleanup.policy").map(Value::exact_text);
                if config.is_open || policy == Some(None) {
                    return Err(Refusal::cannot_tell(
                        "This topic configuration could set a cleanup policy that the text does not show.",
                    ));
                }
                (spec.logging_disabled, spec.cleanup_policy) = (false, policy.flatten());
                spec.immutable_topic_config = keeps_map && config.is_immutable;
            }
            _ => {}
        }
        Ok(())
    }

    fn optional_name(&mut self, value: &Value<'t>) -> Result<Option<Name>> {
        if matches!(value, Value::Null) { Ok(None) } else { self.name(value).map(Some) }
    }

    fn checked_name(&mut self, value: &Value<'t>) -> Result<Option<Name>> {
        let name = self.name(value)?;
        validate_name(&name).map(|()| Some(name))
    }

    fn call_stores(&mut self, method: &str, arguments: &[Value<'t>]) -> Result<Value<'t>> {
        let [first, rest @ ..] = arguments else { return Err(removed::no_such_method("Stores", method)) };
        if method.ends_with("Builder") {
            return Ok(Value::StoreBuilder(self.plan.store_builder(&supplier(first)?)));
        }
        let name = self.name(first)?;
        let kind = match rest {
            [history, ..] if method.contains("Versioned") => StoreKind::Versioned { history: history.millis() },
            [retention, size, duplicates] if method.contains("WindowStore") => {
                if retention.millis().zip(size.millis()).is_some_and(|(retention, size)| size > retention) {
                    let message = format!(
                        "The retention period of the window store {name} must be no smaller than its window size. …"
                    );
                    return Err(Refusal::illegal_argument(message));
                }
                let keeps_duplicates = if let Value::Bool(keeps) = duplicates { Some(*keeps) } else { None };
                StoreKind::Window { retention: retention.millis(), size: size.millis(), keeps_duplicates }
            }
            [_] if method.contains("SessionStore") => StoreKind::Session,
            _ if method.contains("KeyValueStore") || method == "lruMap" => StoreKind::KeyValue,
            _ => return Err(removed::no_such_method("Stores", method)),
        };
        Ok(Value::Supplier(Supplier { name, kind }))
    }
}

#[rustfmt::skip]
fn is_harmless(method: &str) -> bool {
    method.ends_with("Serde") || method.ends_with("artitioner") || matches!(
        method,
        "with" | "withTimestampExtractor" | "withStoreType" | "withDslStoreSuppliers"
            | "toSysOut" | "toFile" | "withLabel" | "withKeyValueMapper" | "unbounded" | "maxRecords" | "maxBytes" | "withMaxRecords"
            | "withMaxBytes" | "withNoBound" | "shutDownWhenFull" | "emitEarlyWhenFull"
    )
}

#[rustfmt::skip]
fn is_stores_method(method: &str) -> bool {
    method.starts_with("persistent") || method.starts_with("inMemory") || matches!(
        method,
        "create" | "lruMap" | "keyValueStoreBuilder" | "windowStoreBuilder" | "sessionStoreBuilder"
            | "timestampedKeyValueStoreBuilder" | "timestampedWindowStoreBuilder" | "versionedKeyValueStoreBuilder"
    )
}

fn supplier(value: &Value<'_>) -> Result<Supplier> {
    if let Value::Supplier(supplier) = value { Ok(supplier.clone()) } else { Err(from_elsewhere(&value.to_text())) }
}

fn grace_period(value: &Value<'_>) -> Option<Millis> {
    (!matches!(value, Value::Null)).then(|| value.millis())
}

/// The policy in one spelling, such as `earliest`, whether it came from the old enum or the new class.
fn offset_reset(value: &Value<'_>, method: &str) -> Option<Name> {
    let Value::Unknown(unknown) = value else { return None };
    let policy = unknown.label.rsplit("AutoOffsetReset.").next()?.trim_end_matches("()").to_lowercase();
    (method != "with" || unknown.label.contains("AutoOffsetReset.")).then(|| policy.into())
}
