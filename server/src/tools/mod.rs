//! The playground, the labs and search. They store nothing: a link holds the whole input.

pub mod labs;
pub mod playground;
pub mod search;
