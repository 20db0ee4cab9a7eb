//! The playground and the labs. They store nothing: a link holds the whole input.

pub mod labs;
pub mod playground;
