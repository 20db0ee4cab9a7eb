//! A random pipeline that reads like application code.

use fastrand::Rng;
use itertools::Itertools;

use super::domains::{DOMAINS, Domain};
use super::pick;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    SelectKey,
    Map,
    MapKeepingKey,
    FlatMap,
    Repartition,
    JoinTable,
    JoinGlobal,
    JoinStream,
    LeftJoinStream,
    Merge,
    Reduce,
    ReduceWithoutLog,
    ReduceByNewKey,
    ThroughTable,
    Count,
    CountByNewKey,
    CountInWindows,
    FinalCounts,
    NamedTable,
    Sink,
}

use Move::*;

const KEY_CHANGES: [Move; 4] = [SelectKey, Map, MapKeepingKey, FlatMap];
const SIMPLE: [Move; 7] = [JoinTable, JoinGlobal, Repartition, Reduce, ReduceByNewKey, ThroughTable, JoinStream];
const INVOLVED: [Move; 4] = [JoinStream, LeftJoinStream, Merge, ReduceWithoutLog];
const ENDINGS: [Move; 6] = [Count, CountByNewKey, CountInWindows, FinalCounts, NamedTable, Sink];

pub struct Pipeline {
    pub code: String,
    pub moves: Vec<Move>,
    /// The topics that have tasks, and those that are read as global tables.
    pub topics: Vec<String>,
    pub global_topics: Vec<String>,
    domain: &'static Domain,
    declarations: String,
    /// Which of the domain's keys the stream has, if any.
    key: Option<usize>,
}

impl Pipeline {
    pub fn random(dice: &mut Rng, level: u8) -> Option<Self> {
        let domain = &DOMAINS[dice.usize(..DOMAINS.len())];
        let (code, moves, topics, global_topics, declarations) =
            (String::new(), Vec::new(), vec![domain.topic.to_owned()], Vec::new(), String::new());
        let mut pipeline = Self { code, moves, topics, global_topics, domain, declarations, key: None };
        let mut chain = String::new();
        for _ in 0..dice.u8(level.min(2)..=level.min(2) + 1) {
            if dice.u8(..10) < 6 {
                chain += &pipeline.apply(pick(dice, &KEY_CHANGES), dice)?;
            }
            let pool: &[Move] = if level > 1 && dice.u8(..10) < 4 { &INVOLVED } else { &SIMPLE };
            chain += &pipeline.apply(pick(dice, pool), dice)?;
        }
        if dice.u8(..10) < 6 {
            chain += &pipeline.apply(pick(dice, &KEY_CHANGES), dice)?;
        }

        let Domain { class, topic, .. } = domain;
        let source = format!("builder.<String, {class}>stream(\"{topic}\")");
        let first = pick(dice, &ENDINGS);
        let body = if level < 3 {
            format!("{source}{chain}{};", pipeline.apply(first, dice)?)
        } else {
            let second = Some(pick(dice, &ENDINGS)).filter(|&second| second != first)?;
            let key = pipeline.key;
            let ending = pipeline.apply(first, dice)?;
            pipeline.key = key;
            format!(
                "KStream<String, {class}> {topic} =\n  {source}{chain};\n\n{topic}{ending};\n{topic}{};",
                pipeline.apply(second, dice)?
            )
        };
        pipeline.code = format!("{}\n{body}", pipeline.declarations).trim_start().to_owned();
        Some(pipeline)
    }

    pub fn count(&self, moves: &[Move]) -> usize {
        self.moves.iter().filter(|own| moves.contains(own)).count()
    }

    /// The calls for one move, now and then after one that changes nothing. `None` if the move would make no sense here.
    fn apply(&mut self, next: Move, dice: &mut Rng) -> Option<String> {
        let Domain { class, topic, keys, flag, tidy, events } = *self.domain;
        let it = class.to_lowercase();
        let new_key = (self.key.map_or(dice.usize(..3), |key| key + dice.usize(1..3))) % 3;
        let (accessor, store) = (format!("{it}.{}()", keys[new_key].0), format!("{topic}-{}", self.moves.len()));
        let window = "JoinWindows.ofTimeDifferenceWithNoGrace(\n            Duration.ofMinutes(5))";
        let hourly = "windowedBy(TimeWindows.ofSizeWithNoGrace(\n        Duration.ofHours(1)))";
        let by_key = |name: &str| ["groupByKey()".to_owned(), name.to_owned()];
        let calls: Vec<String> = match next {
            SelectKey => vec![format!("selectKey((key, {it}) -> {accessor})")],
            Map => vec![format!("map((key, {it}) -> KeyValue.pair(\n        {accessor}, {it}.{tidy}()))")],
            MapKeepingKey => vec![format!("map((key, {it}) ->\n        KeyValue.pair(key, {it}.{tidy}()))")],
            FlatMap => vec![format!("flatMap((key, {it}) -> {it}.byTag())")],
            Repartition if self.moves.last() == Some(&Repartition) => return None,
            Repartition => vec!["repartition()".into()],
            JoinTable => vec![format!(
                "join({}, {class}::with)",
                self.declare("KTable", "String", "table", self.key.map_or("details", |key| keys[key].1))?
            )],
            JoinGlobal => vec![format!(
                "join({}, (key, {it}) -> {accessor},\n        {class}::with)",
                self.declare("GlobalKTable", "String", "globalTable", keys[new_key].1)?
            )],
            JoinStream => vec![format!(
                "join({}, {class}::with,\n        {window})",
                self.declare("KStream", "String", "stream", events[0])?
            )],
            LeftJoinStream => vec![format!(
                "leftJoin({}, {class}::with,\n        {window})",
                self.declare("KStream", "String", "stream", events[1])?
            )],
            Merge => vec![format!("merge({})", self.declare("KStream", class, "stream", "imported")?)],
            Reduce => vec!["groupByKey()".into(), format!("reduce({class}::latest)"), "toStream()".into()],
            ReduceWithoutLog => {
                let types = format!("<String, {class},\n        KeyValueStore<Bytes, byte[]>>");
                vec![
                    "groupByKey()".into(),
                    format!(
                        "reduce({class}::latest, Materialized.{types}as(\"{store}\")\n        .withLoggingDisabled())"
                    ),
                    "toStream()".into(),
                ]
            }
            ReduceByNewKey => vec![
                format!("groupBy((key, {it}) -> {accessor})"),
                format!("reduce({class}::latest)"),
                "toStream()".into(),
            ],
            ThroughTable => {
                vec!["toTable()".into(), format!("filter((key, {it}) -> {it}.{flag}())"), "toStream()".into()]
            }
            Count => by_key("count()").into(),
            CountByNewKey => vec![format!("groupBy((key, {it}) -> {accessor})"), "count()".into()],
            CountInWindows => by_key(hourly).into_iter().chain(["count()".into()]).collect(),
            FinalCounts => {
                let grouped = format!("groupByKey(Grouped.with(Serdes.String(), {it}Serde))");
                vec![
                    grouped,
                    hourly.into(),
                    "count()".into(),
                    "suppress(Suppressed.untilWindowCloses(\n        Suppressed.BufferConfig.unbounded()))".into(),
                ]
            }
            NamedTable => vec![format!("toTable(Materialized.as(\"latest-{topic}\"))")],
            Sink => vec![format!("to(\"{topic}-out\")")],
        };
        match next {
            SelectKey | Map | ReduceByNewKey => self.key = Some(new_key),
            FlatMap => self.key = None,
            _ => {}
        }
        self.moves.push(next);
        let idle = [
            format!("filter((key, {it}) -> {it}.{flag}())"),
            format!("mapValues({class}::{tidy})"),
            format!("flatMapValues({class}::parts)"),
        ];
        let idle = idle.into_iter().nth(dice.usize(..14)).filter(|_| next != ThroughTable);
        Some(idle.into_iter().chain(calls).map(|call| format!("\n    .{call}")).join(""))
    }

    /// Each topic is read once.
    fn declare(&mut self, kind: &str, value: &str, method: &str, topic: &'static str) -> Option<&'static str> {
        if self.topics.iter().chain(&self.global_topics).any(|known| known == topic) {
            return None;
        }
        if method == "globalTable" { &mut self.global_topics } else { &mut self.topics }.push(topic.to_owned());
        self.declarations += &format!("{kind}<String, {value}> {topic} =\n  builder.{method}(\"{topic}\");\n");
        Some(topic)
    }
}
