//! The style sheet, the script and the icon. Each address holds a hash of the content, so browsers may keep it for ever.

use std::sync::LazyLock;

pub struct Asset {
    pub address: String,
    pub media_type: &'static str,
    pub content: String,
}

fn asset(ending: &str, media_type: &'static str, content: String) -> Asset {
    Asset {
        address: format!("/assets/{}.{ending}", &blake3::hash(content.as_bytes()).to_hex()[..12]),
        media_type,
        content,
    }
}

const STYLE_SHEETS: &str = concat!(
    include_str!("../../style/theme.css"),
    include_str!("../../style/frame.css"),
    include_str!("../../style/prose.css"),
    include_str!("../../style/controls.css"),
    include_str!("../../style/quiz.css"),
    include_str!("../../style/pictures.css"),
    include_str!("../../style/study.css"),
    include_str!("../../style/exam.css"),
    include_str!("../../style/teach.css"),
    include_str!("../../style/print.css"),
);

/// Each module comes after those that it imports.
const MODULES: [&str; 7] = [
    include_str!("../browser/requests.js"),
    include_str!("../browser/inputs.js"),
    include_str!("../browser/quiz.js"),
    include_str!("../browser/exam.js"),
    include_str!("../browser/tools.js"),
    include_str!("../browser/editor.js"),
    include_str!("../browser/frame.js"),
];

pub static STYLE: LazyLock<Asset> =
    LazyLock::new(|| asset("css", "text/css; charset=utf-8", condensed(&[STYLE_SHEETS])));
pub static SCRIPT: LazyLock<Asset> =
    LazyLock::new(|| asset("js", "text/javascript; charset=utf-8", condensed(&MODULES)));

/// In the page itself, which saves a request.
pub fn icon() -> String {
    format!("data:image/svg+xml,{}", course::encode_path(include_str!("../browser/icon.svg").trim()))
}

/// One file, without indentation, top-level comments or the imports between its parts.
fn condensed(sources: &[&str]) -> String {
    let is_needed = |line: &&str| !["import ", "//", "/**", " *"].iter().any(|start| line.starts_with(start));
    let lines = sources.iter().flat_map(|source| source.lines());
    lines.filter(is_needed).flat_map(|line| [line.trim(), "\n"]).collect()
}

pub fn all() -> [&'static Asset; 2] {
    [&STYLE, &SCRIPT]
}
