//! How replies are compressed. The benchmark's floor uses this too.

use tower_http::compression::{CompressionLayer, CompressionLevel};

pub fn layer() -> CompressionLayer {
    CompressionLayer::new().quality(CompressionLevel::Precise(3))
}
