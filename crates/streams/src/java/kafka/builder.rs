//! `StreamsBuilder`: sources, stores and `build()`, and the settings that the code runs with.

use itertools::Itertools;

use super::Arguments;
use super::functions::store_builder;
use crate::dsl::Optimisations;
use crate::java::value::{Handle, Unknown, Value};
use crate::java::{Machine, Program};
use crate::topology::Subscription;
use crate::{Refusal, Result, Settings, Topology};

pub const PROCESS_FIX: &str = "__enable.process.processValue.fix__";

impl<'t> Machine<'t> {
    pub(in crate::java) fn new_kafka_object(
        &mut self,
        class: &str,
        arguments: &[Value<'t>],
    ) -> Result<Option<Value<'t>>> {
        Ok(Some(match (class, arguments) {
            ("StreamsConfig" | "TopologyConfig" | "KafkaStreamsConfiguration", [settings, ..]) => settings.clone(),
            ("StreamsBuilder", _) => {
                if let Some(config) = arguments.first() {
                    let (settings, is_open) = self.settings_passed(config)?;
                    if is_open {
                        return Err(Refusal::cannot_tell(
                            "This builder's TopologyConfig is not in the text, and it can change what is built.",
                        ));
                    }
                    let is_on =
                        |name: &str| Ok(settings.get(name)?.is_some_and(|value| value.eq_ignore_ascii_case("true")));
                    self.plan.optimiser_sees_processors = is_on(PROCESS_FIX)?;
                    self.plan.requires_explicit_names = is_on("ensure.explicit.internal.resource.naming")?;
                }
                Value::Dsl(Handle::Builder(format!("#{}", self.steps).into()))
            }
            ("Topology", []) => {
                if self.built.is_some() || self.builder.is_some() {
                    return Err(Refusal::cannot_tell("This text makes more than one topology. Paste one at a time."));
                }
                self.built = Some((Topology::default(), Optimisations::default()));
                Value::Topology
            }
            ("KafkaStreams" | "TopologyTestDriver", [_, settings, ..]) => {
                self.started_with = Some(settings.clone());
                Value::unknown(class, Some("KafkaStreams"))
            }
            ("TopologyTestDriver", [_]) => Value::unknown(class, Some("KafkaStreams")),
            _ => return Ok(None),
        }))
    }

    pub(super) fn call_builder(&mut self, builder: &Handle, arguments: &mut Arguments<'t>) -> Result<Value<'t>> {
        match arguments.operator {
            "stream" => {
                let subscription = self.subscription(vec![arguments.next()?])?;
                let consumed = arguments.option("Consumed").unwrap_or_default();
                return self
                    .plan
                    .stream(subscription, consumed.name.as_ref(), consumed.offset_reset)
                    .map(Value::stream);
            }
            operator @ ("table" | "globalTable") => {
                let topic = self.name(&arguments.next()?)?;
                let (consumed, mut materialized) = (arguments.option("Consumed"), arguments.materialized());
                if let ("globalTable", Some(_), Some(spec)) = (operator, &consumed, &mut materialized) {
                    // This overload turns logging off before it checks anything else.
                    spec.disable_logging()?;
                }
                let named = consumed.and_then(|consumed| consumed.name);
                return if operator == "table" {
                    self.plan.table(topic, named.as_ref(), materialized.unwrap_or_default()).map(Value::table)
                } else {
                    self.plan
                        .global_table(topic, named.as_ref(), materialized)
                        .map(|()| Value::Dsl(Handle::GlobalTable))
                };
            }
            "addStateStore" => self.plan.add_state_store(store_builder(&arguments.next()?)?),
            "addGlobalStore" => {
                let store = store_builder(&arguments.next()?)?;
                let (topic, named) = (self.name(&arguments.next()?)?, arguments.name_from("Consumed"));
                arguments.functions(1)?;
                self.plan.add_global_store(topic, named.as_ref(), store)?;
            }
            _ => return Err(arguments.no_such_method()),
        }
        Ok(Value::Dsl(builder.clone()))
    }

    pub(super) fn subscription(&mut self, values: Vec<Value<'t>>) -> Result<Subscription> {
        Ok(match values.as_slice() {
            [Value::Pattern(pattern)] => Subscription::Pattern(pattern.clone()),
            _ => Subscription::Topics(self.names(values)?.into_iter().unique().collect()),
        })
    }

    /// Optimisations apply only when the properties are passed to `build`.
    pub(super) fn build(&mut self, properties: Option<&Value<'t>>) -> Result<Value<'t>> {
        let (settings, is_open) = self.settings_passed(properties.unwrap_or(&Value::Null))?;
        let is_unknown = settings.get(Optimisations::SETTING).map_or(true, |value| is_open && value.is_none());
        let optimisations =
            if is_unknown { Optimisations::default() } else { Optimisations::from_settings(&settings)? };
        if let Some((_, earlier)) = &self.built {
            let again = "build() is called again with other properties, which the model does not follow.";
            return if *earlier == optimisations && !is_unknown {
                Ok(Value::Topology)
            } else {
                Err(Refusal::cannot_tell(again))
            };
        }
        let topology = self.plan.clone().build(optimisations)?;
        if is_unknown
            && !self.plan.clone().build(Optimisations::ALL).is_ok_and(|optimised| optimised.has_same_shape(&topology))
        {
            return Err(Refusal::cannot_tell(
                "These properties are not all in the text, and `topology.optimization` would change this topology.",
            ));
        }
        self.built = Some((topology, optimisations));
        Ok(Value::Topology)
    }

    /// A name that the text never declares, such as `props`, means the properties that came with the text.
    fn settings_passed(&mut self, value: &Value<'t>) -> Result<(Settings, bool)> {
        if let Value::Collection(id) = value {
            self.spend(self.collections[*id].entries.len())?;
        }
        Ok(match value {
            Value::Unknown(Unknown { is_undeclared: true, .. }) => (self.given_settings.clone(), false),
            _ => {
                // What the code loads from elsewhere is taken to be the properties that came with it.
                let (mut settings, is_open) = self.settings_in(value);
                let is_given = is_open && self.given_settings != Settings::default();
                if is_given {
                    settings.extend(&self.given_settings);
                }
                (settings, is_open && !is_given)
            }
        })
    }

    pub(in crate::java) fn finish(mut self) -> Result<Program> {
        self.require_builder_kept()?;
        let names_an_application = |&id: &usize| self.collections[id].entries.contains_key("application.id");
        let in_text = self
            .started_with
            .clone()
            .or_else(|| (0..self.collections.len()).rfind(names_an_application).map(Value::Collection));
        let mut settings = in_text.map(|value| self.settings_in(&value).0).unwrap_or_default();
        settings.extend(&self.given_settings);

        let (topology, optimisations) = match self.built.take() {
            Some(built) => built,
            // A framework, or the reader of a snippet, calls build(props).
            None => {
                let optimisations = Optimisations::from_settings(&settings)?;
                (self.plan.build(optimisations)?, optimisations)
            }
        };
        if topology.nodes.is_empty() {
            return Err(Refusal::cannot_tell(
                "No topology is built here. Start with a source, such as `builder.stream(\"orders\")`.",
            )
            .at(1));
        }
        Ok(Program {
            topology,
            settings,
            optimisations,
            operations: self.operations,
            stand_ins: self.stand_ins.into_iter().unique().collect(),
        })
    }
}
