//! Flashcards, as the text file with headers that Anki imports.

use super::portable::portable;
use crate::html::escape;
use crate::{Course, PageKind};

const HEADERS: &str = "#separator:Tab\n#html:true\n#notetype:Basic\n#deck:Streamwise\n#columns:Front\tBack\tTags\tGUID\n#tags column:3\n#guid column:4\n";

/// A card for each pitfall pair. Its GUID comes from the pitfall's id, so importing a later file updates the card.
pub fn anki(course: &Course) -> String {
    let mut file =
        csv::WriterBuilder::new().delimiter(b'\t').quote_style(csv::QuoteStyle::Always).from_writer(Vec::from(HEADERS));
    for page in course.pages(PageKind::Pitfall).filter(|page| !page.is_for_exams) {
        let front = format!("<b>{}</b><br>How do they differ?", escape(&page.title));
        let parts = [&page.body].into_iter().chain(page.sides.iter().flatten()).chain([&page.after_sides]);
        // Anki centres a card, which garbles code.
        let back = format!(r#"<div style="text-align: left">{}</div>"#, parts.map(portable).collect::<String>());
        let tag = page.chapter.as_ref().map_or("streamwise".to_owned(), |chapter| format!("streamwise::{chapter}"));
        file.write_record([front, back, tag, format!("streamwise-pitfall-{}", page.id)])
            .expect("memory can be written");
    }
    String::from_utf8(file.into_inner().expect("memory can be written")).expect("it was written from text")
}
