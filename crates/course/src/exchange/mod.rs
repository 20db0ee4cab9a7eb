//! Questions to and from other tools.
