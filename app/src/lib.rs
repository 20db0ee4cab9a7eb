//! The pages of Streamwise, as Leptos components. View data goes in and HTML comes out; nothing here does I/O.

pub mod assets;
mod frame;
pub mod pages;
mod parts;
pub mod quiz;
mod standings;

pub use frame::Site;
pub use standings::Standings;
