//! Pictures as inline SVG. They carry classes and no colours, so the style sheet themes them.

mod layers;
mod timeline;
mod timeline_chart;
mod topology;

pub use timeline::{givens, timeline, windows_chart};
pub use topology::topology;
