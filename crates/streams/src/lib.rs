//! A model of Kafka Streams 4.4. Text goes in; data, or a [`Refusal`] with a line, comes out.
//!
//! `java` runs the source and calls into `dsl`, whose plan is optimised and assembled into a [`Topology`].
//! `trace` stands apart, and runs records through one window or join. Everything else reads the topology.
//! Nothing here knows markdown, HTML, HTTP or SQL.

pub mod advice;
mod analysis;
pub mod ask;
pub mod definitions;
mod dsl;
pub mod exactly_once;
mod java;
pub mod limits;
pub mod partitions;
mod refusal;
mod settings;
pub mod topology;
pub mod trace;
pub mod work;

pub use analysis::{Analysis, Changelog, Operation, analyse};
pub use refusal::{Refusal, RefusalKind, Result};
pub use settings::Settings;
pub use topology::{Call, Name, Topology};
