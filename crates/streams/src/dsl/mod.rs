//! What each DSL operator adds to the plan, one family of rules a file.
//!
//! Operators append steps to a [`Plan`]. `build` then optimises the plan and assembles it into a topology.

mod aggregations;
mod assemble;
mod names;
mod optimise;
mod plan;
mod repartition;
mod stores;
mod stream_joins;
mod streams;
mod table_joins;
mod tables;
mod windows;

pub use aggregations::{Aggregation, Cogroup, GroupedStream, GroupedTable};
pub use names::validate_name;
pub use optimise::Optimisations;
pub use plan::Plan;
pub use stores::{StoreId, StoreKind, StoreSpec, Supplier};
pub use stream_joins::{JoinKind, StreamJoined};
pub use streams::{Split, Stream};
pub use tables::Table;
pub use windows::{JoinWindows, Millis, Windows};
