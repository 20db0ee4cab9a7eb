//! Markdown to safe HTML: parse to events, mend them, and serialise.

mod code;
mod events;
mod highlight;
mod links;
mod raw_html;
mod render;

pub use code::java_block;
pub(crate) use code::{CodeBlock, code_blocks};
pub(crate) use events::{Located, OPTIONS, element_end, parse, plain_text};
pub(crate) use highlight::highlighted;
pub use links::encode_path;
pub(crate) use links::{Site, Target};
pub(crate) use render::{Context, Renderer};
