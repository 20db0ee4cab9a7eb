//! How replies are compressed. The benchmark's floor uses this too.

use tower_http::compression::predicate::{DefaultPredicate, NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, CompressionLevel, Predicate};

/// A smaller reply arrives in one round trip as it is, and starting the compressor would take longer than rendering it.
const SMALLEST: u64 = 4096;

pub fn layer() -> CompressionLayer<impl Predicate> {
    let is_worth_it =
        DefaultPredicate::new().and(SizeAbove::new(SMALLEST)).and(NotForContentType::const_new("application/zip"));
    CompressionLayer::new().quality(CompressionLevel::Precise(3)).compress_when(is_worth_it)
}
