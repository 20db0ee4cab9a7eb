//! Bounds on the work that one input can cause. Each is well above what real applications need.

pub const SOURCE_BYTES: usize = 256 * 1024;
/// Expressions, blocks and helper calls inside one another.
pub const NESTING: usize = 100;
/// Statements and expressions evaluated, counting a helper's again at each call.
pub const EVALUATION_STEPS: usize = 100_000;
/// Signatures and annotations are read again at each use, and so many bytes of them count as one step.
pub const BYTES_PER_STEP: usize = 8;
pub const NODES: usize = 2_000;
pub const PATTERN_SOURCES: usize = 20;
/// Longer strings are no names, so they are not computed.
pub const STRING_BYTES: usize = 1_000;
/// Visits to nodes while ordering `describe()` text, or while merging repartition topics.
pub const GRAPH_STEPS: usize = 5_000_000;
pub const PARTITIONS: u32 = 100_000;
pub const TRACE_RECORDS: usize = 1_000;
/// Windows that one record can fall into, which is a hopping window's size over its advance.
pub const WINDOWS_PER_RECORD: i64 = 100;
/// Records emitted by one trace.
pub const TRACE_OUTPUTS: usize = 100_000;
/// Timestamps and durations of a trace, in milliseconds: about 300 years.
pub const TRACE_TIME: i64 = 10_000_000_000_000;
pub const TRACE_TEXT_BYTES: usize = 100;
