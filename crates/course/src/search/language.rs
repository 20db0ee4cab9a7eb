//! The little that search knows of English and Korean: which endings and which words carry no meaning.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::words::is_eastern;

/// Each row holds endings that turn one form of a word into another, with how near in meaning the forms are.
const ENGLISH: [(&[&str], f32); 5] = [
    (&["", "s", "es"], 0.9),
    (&["y", "ies"], 0.9),
    (&["", "s", "ed", "ing", "ted", "ting", "ped", "ping"], 0.7),
    (&["e", "es", "ed", "ing", "ion", "ions", "ation", "ations"], 0.7),
    (&["y", "ies", "ied", "ying"], 0.7),
];
/// Korean particles, and the commonest endings of a noun that is used as a verb.
const KOREAN: &str = "은 는 이 가 을 를 의 에 와 과 도 만 로 나 란 랑 들 으로 에서 에게 부터 까지 보다 처럼 마다 이나 이란 이랑 \
    라는 이라는 로서 로써 으로서 으로써 이다 입니다 이며 이고 인 한 할 된 될 하는 하기 하면 하고 하여 한다 합니다 하나요 되는 되면 된다 됩니다";
const FILLERS: &str = "a about an and are at be between by can difference do does doesn don explain for from get happen \
    happens has have how i if in is isn it its many me mean means much my of on or s should t that the there this to use versus vs \
    was we what when where which who why will with work works you your 무엇 무엇인가 무엇인가요 뭐야 뭔가요 왜 어떻게 언제 차이";

static PARTICLES: LazyLock<HashSet<&str>> = LazyLock::new(|| KOREAN.split(' ').collect());

pub fn is_filler(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| FILLERS.split(' ').collect());
    WORDS.contains(word) || PARTICLES.contains(word)
}

/// Nothing, one particle, or two as in `에서는`.
pub fn is_particles(ending: &str) -> bool {
    let is_one = |text: &str| text.is_empty() || PARTICLES.contains(text);
    ending.is_empty() || ending.char_indices().any(|(cut, _)| is_one(&ending[..cut]) && is_one(&ending[cut..]))
}

/// A Korean word, and what it may be without particles. Only a dictionary could tell, so all are tried.
pub fn korean_roots(word: &str) -> impl Iterator<Item = &str> {
    let cuts = word.char_indices().skip(1).map(|(cut, _)| cut).chain([word.len()]);
    cuts.filter(|&cut| is_eastern(word) && is_particles(&word[cut..])).map(|cut| &word[..cut])
}

/// What other forms an English word may have, each with its nearness. Most are no words, and so match nothing.
pub fn english_forms(word: &str) -> impl Iterator<Item = (String, f32)> {
    ENGLISH.iter().filter(|_| word.is_ascii()).flat_map(move |&(endings, nearness)| {
        let roots = endings.iter().filter_map(move |ending| word.strip_suffix(ending)).filter(|root| root.len() >= 3);
        roots.flat_map(move |root| endings.iter().map(move |ending| ([root, ending].concat(), nearness)))
    })
}
