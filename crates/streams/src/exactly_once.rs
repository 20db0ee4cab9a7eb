//! Whether exactly-once processing works with the given client settings and brokers.

use crate::ask::Reason;
use crate::{Refusal, Result, Settings, definitions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Works,
    NotEnabled,
    InvalidConfig,
    TooFewBrokers,
}

pub struct Cluster<'a> {
    pub brokers: Option<u32>,
    pub settings: &'a Settings,
}

/// Settings that the rules below read, or whose sensible values cannot stop transactions.
#[rustfmt::skip]
const UNDERSTOOD: &[&str] = &[
    "processing.guarantee", "acks", "retries", "max.in.flight.requests.per.connection", "transaction.timeout.ms", "commit.interval.ms",
    "enable.idempotence", "isolation.level", "transactional.id", "enable.auto.commit", "replication.factor", "application.id",
    "bootstrap.servers", "client.id", "num.stream.threads", "num.standby.replicas", "state.dir", "default.key.serde", "default.value.serde",
    "statestore.cache.max.bytes", "auto.offset.reset", "linger.ms", "compression.type", "batch.size", "max.poll.records",
    "topology.optimization", "offsets.topic.replication.factor", "transaction.state.log.replication.factor",
    "transaction.state.log.min.isr", "transaction.max.timeout.ms", "num.partitions",
];

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Works => "works",
            Self::NotEnabled => "not-enabled",
            Self::InvalidConfig => "invalid-config",
            Self::TooFewBrokers => "too-few-brokers",
        }
    }
}

/// Required settings that are not shown, such as `bootstrap.servers`, are taken to be set.
pub fn judge(client: &Settings, cluster: &Cluster<'_>) -> Result<(Verdict, Vec<Reason>)> {
    for name in client.names().chain(cluster.settings.names()) {
        let bare = ["producer.", "consumer.", "main.consumer."]
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix))
            .unwrap_or(name);
        if !UNDERSTOOD.contains(&bare) && definitions::named(bare).next().is_some() {
            return Err(Refusal::cannot_tell(format!("The model does not know how `{name}` bears on exactly-once.")));
        }
    }
    let only = |verdict: Verdict, text: &str| Ok((verdict, vec![Reason::general(text)]));
    if producer_number(client, "max.in.flight.requests.per.connection")?.is_some_and(|count| count > 5) {
        return only(
            Verdict::InvalidConfig,
            "An idempotent producer allows at most 5 requests in flight, so `max.in.flight.requests.per.connection` is refused.",
        );
    }
    match client.get("processing.guarantee")? {
        None => {
            return only(
                Verdict::NotEnabled,
                "`processing.guarantee` is not set, and its default is `at_least_once`. No other setting turns transactions on.",
            );
        }
        Some("at_least_once") => {
            return only(
                Verdict::NotEnabled,
                "`processing.guarantee` is `at_least_once`, so Streams uses no transactions.",
            );
        }
        Some("exactly_once_v2") => {}
        Some(other) => {
            let text = format!(
                "`{other}` is not a value of `processing.guarantee`. Since Kafka 4.0 the only values are `at_least_once` and `exactly_once_v2`."
            );
            return only(Verdict::InvalidConfig, &text);
        }
    }

    let mut reasons = vec![Reason::general(
        "`processing.guarantee=exactly_once_v2` makes each stream thread's producer transactional.",
    )];
    let (verdict, text) = match client_fault(client, cluster)? {
        Some(fault) => (Verdict::InvalidConfig, fault),
        None => {
            let overruled = ["enable.idempotence", "isolation.level", "transactional.id"]
                .into_iter()
                .filter(|name| client.names().any(|set| set.ends_with(name)));
            reasons.extend(
                overruled
                    .map(|name| Reason::general(format!("Streams sets `{name}` itself, and ignores another value."))),
            );
            judge_brokers(client, cluster)?
        }
    };
    reasons.push(Reason::general(text));
    Ok((verdict, reasons))
}

fn producer_name(client: &Settings, name: &str) -> String {
    Some(format!("producer.{name}")).filter(|prefixed| client.contains(prefixed)).unwrap_or_else(|| name.to_owned())
}

fn producer_number(client: &Settings, name: &str) -> Result<Option<i64>> {
    client.number(&producer_name(client, name))
}

fn client_fault(client: &Settings, cluster: &Cluster<'_>) -> Result<Option<String>> {
    const STREAMS_TRANSACTION_TIMEOUT: i64 = 10_000;
    // Streams compares the commit interval with the prefixed setting only.
    let timeout = client.number("producer.transaction.timeout.ms")?.unwrap_or(STREAMS_TRANSACTION_TIMEOUT);
    let allowed = broker_number(cluster, "transaction.max.timeout.ms")?;
    Ok(
        if let Some(interval) =
            client.number("commit.interval.ms")?.or(Some(100)).filter(|&interval| interval > timeout)
        {
            Some(format!(
                "A transaction would last {interval} ms, the commit interval, but `producer.transaction.timeout.ms` is {timeout}. Streams refuses to start."
            ))
        } else if let Some(acks) =
            client.get(&producer_name(client, "acks"))?.filter(|acks| !["all", "-1"].contains(acks))
        {
            Some(format!(
                "Transactions need an idempotent producer, and that needs `acks=all`. With `acks={acks}` the producer cannot be created."
            ))
        } else if producer_number(client, "retries")? == Some(0) {
            Some("Transactions need an idempotent producer, and that needs `retries` above 0. The producer cannot be created.".to_owned())
        } else {
            let asked = producer_number(client, "transaction.timeout.ms")?.unwrap_or(STREAMS_TRANSACTION_TIMEOUT);
            (asked > allowed).then(|| format!("The broker refuses a transaction timeout of {asked} ms, since its `transaction.max.timeout.ms` is {allowed}."))
        },
    )
}

fn broker_number(cluster: &Cluster<'_>, name: &str) -> Result<i64> {
    let default = definitions::find("broker", name).and_then(|definition| definition.default.parse().ok());
    Ok(cluster.settings.number(name)?.or(default).expect("the recorded table has this broker setting"))
}

fn judge_brokers(client: &Settings, cluster: &Cluster<'_>) -> Result<(Verdict, String)> {
    let brokers = i64::from(cluster.brokers.ok_or_else(|| {
        Refusal::cannot_tell("The client settings are valid, so it depends on the number of brokers. Give that.")
    })?);
    let has = if brokers == 1 { "there is 1 broker".to_owned() } else { format!("there are {brokers} brokers") };
    for (topic, name) in [
        ("__consumer_offsets", "offsets.topic.replication.factor"),
        ("__transaction_state", "transaction.state.log.replication.factor"),
    ] {
        let replicas = broker_number(cluster, name)?;
        if replicas > brokers {
            let origin = if cluster.settings.contains(name) { "is" } else { "defaults to" };
            return Ok((
                Verdict::TooFewBrokers,
                format!(
                    "`{name}` {origin} {replicas}, but {has}. `{topic}` cannot be created, so no transaction ever commits."
                ),
            ));
        }
    }
    if client.number("replication.factor")?.is_some_and(|replicas| replicas > brokers) {
        return Err(Refusal::cannot_tell(
            "`replication.factor` is above the number of brokers, which stops the application only if it has internal topics.",
        ));
    }
    let text = format!(
        "`__consumer_offsets` and `__transaction_state` can be created, since {has}. Readers of the output still need `isolation.level=read_committed`."
    );
    Ok((Verdict::Works, text))
}
