//! The names of accounts and classes.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

const LONGEST: usize = 80;

/// As it is stored and shown: composed, with single spaces, and without characters that cannot be seen.
pub fn tidy(typed: &str) -> Result<String, String> {
    let name = visible(typed).nfc().collect::<String>().split_whitespace().join(" ");
    match name.chars().count() {
        0 => Err("Type a name.".to_owned()),
        1..=LONGEST => Ok(name),
        _ => Err(format!("A name can have at most {LONGEST} characters.")),
    }
}

/// Two names with the same key are the same name.
pub fn key(typed: &str) -> String {
    visible(typed).nfkc().collect::<String>().to_lowercase().split_whitespace().join(" ")
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| {
        let is_format = matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{3164}' | '\u{feff}');
        character.is_whitespace() || !(character.is_control() || is_format)
    })
}
