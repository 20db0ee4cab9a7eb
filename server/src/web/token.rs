//! The secret in a cookie or a one-time link: 128 random bits.

use std::fmt;

use uuid::Uuid;

#[derive(Clone, Copy, serde::Deserialize)]
pub struct Token(Uuid);

impl Token {
    pub fn new() -> Self {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system gives random bytes");
        Self(Uuid::from_bytes(bytes))
    }

    pub fn parse(text: &str) -> Option<Self> {
        Uuid::try_parse(text).ok().map(Self)
    }

    /// Only this is stored, so a copy of the database lets nobody in.
    pub fn hash(self) -> [u8; 32] {
        blake3::hash(self.0.as_bytes()).into()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.simple().fmt(f)
    }
}
