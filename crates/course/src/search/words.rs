//! Cutting text into words, and words into parts. `num.standby.replicas` and `selectKey` are each one word.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Upper,
    /// Lower case, digits and scripts that have no case.
    Lower,
    /// Korean, Chinese and Japanese, which join words and particles without a space.
    Eastern,
    Joiner,
    Other,
}

fn class(character: char) -> Class {
    match character {
        'a'..='z' | '0'..='9' => Class::Lower,
        '.' | '_' | '-' => Class::Joiner,
        _ if character.is_uppercase() => Class::Upper,
        _ if character.is_ascii() || !(character.is_alphanumeric() || is_combining_mark(character)) => Class::Other,
        '\u{1100}'..='\u{11ff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7ff}' => Class::Eastern,
        _ => Class::Lower,
    }
}

pub fn is_eastern(word: &str) -> bool {
    word.starts_with(|character| class(character) == Class::Eastern)
}

/// Calls `visit` with the parts of each word.
pub fn for_each(text: &str, mut visit: impl FnMut(&[Range<usize>])) {
    use Class::{Eastern, Joiner, Lower, Other, Upper};
    let (mut parts, mut previous) = (Vec::<Range<usize>>::new(), Other);
    let mut characters = text.char_indices().chain([(text.len(), ' ')]).peekable();
    while let Some((start, character)) = characters.next() {
        let own = class(character);
        let ends_word =
            own == Other || (own, previous) == (Joiner, Joiner) || (own == Eastern) != (previous == Eastern);
        if ends_word && !parts.is_empty() {
            visit(&parts);
            parts.clear();
        }
        let continues_part = match (previous, own) {
            (Upper | Lower, Lower) | (Eastern, Eastern) => true,
            // The `T` of `KTable` starts a part.
            (Upper, Upper) => !characters.peek().is_some_and(|(_, next)| next.is_lowercase()),
            _ => false,
        };
        let end = start + character.len_utf8();
        match parts.last_mut() {
            Some(part) if continues_part => part.end = end,
            _ if matches!(own, Joiner | Other) => {}
            _ => parts.push(start..end),
        }
        previous = own;
    }
}

/// The form in which words are compared: lower case, without joiners, and with `-ize` spelt `-ise`.
pub fn fold_into(folded: &mut String, word: &str) {
    let push = |character: char| match character {
        'z' if folded.ends_with('i') => folded.push('s'),
        _ if class(character) == Class::Joiner => {}
        _ => folded.push(character),
    };
    if word.is_ascii() {
        word.chars().map(|character| character.to_ascii_lowercase()).for_each(push);
    } else {
        word.nfkc().flat_map(char::to_lowercase).for_each(push);
    }
}

pub fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    fold_into(&mut folded, word);
    folded
}
