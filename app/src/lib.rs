//! The pages of Streamwise, as Leptos components. View data goes in and HTML comes out; nothing here does I/O.

pub mod assets;
mod charts;
mod forms;
mod frame;
pub mod pages;
mod parts;
pub mod quiz;
mod visitor;

pub use forms::{Filled, Mend};
pub use visitor::{Role, Site, Visitor};
