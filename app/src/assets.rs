//! The style sheet, the script and the icon. Each address holds a hash of the content, so browsers may keep it for ever.

use std::sync::LazyLock;

pub struct Asset {
    pub address: String,
    pub media_type: &'static str,
    pub content: &'static str,
}

fn asset(ending: &str, media_type: &'static str, content: &'static str) -> Asset {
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
    include_str!("../../style/print.css"),
);

pub static STYLE: LazyLock<Asset> = LazyLock::new(|| asset("css", "text/css; charset=utf-8", STYLE_SHEETS));
pub static SCRIPT: LazyLock<Asset> =
    LazyLock::new(|| asset("js", "text/javascript; charset=utf-8", include_str!("../browser/streamwise.js")));
pub static ICON: LazyLock<Asset> = LazyLock::new(|| asset("svg", "image/svg+xml", include_str!("../browser/icon.svg")));

pub fn all() -> [&'static Asset; 3] {
    [&STYLE, &SCRIPT, &ICON]
}
