use streamwise_course::PageKind;
use streamwise_course::load::{Loaded, Memory, load, load_over};

use crate::files;

fn reload(memory: &Memory, texts: &[(&str, &str)]) -> Loaded {
    load(&[&files(texts)], memory.clone())
}

fn histories(loaded: &Loaded) -> Vec<String> {
    loaded
        .course
        .all_pages()
        .iter()
        .flat_map(|page| &page.questions)
        .map(|question| question.version.history.clone())
        .collect()
}

#[test]
fn a_later_layer_replaces_pages_and_questions_in_place() {
    let built_in = files(&[
        ("1-a.md", "---\npart: P\n---\n# A"),
        ("2-b.md", "---\npart: P\n---\n# B\n## Q: Old?\n<!-- id: q -->\nAnswer: 1"),
    ]);
    let added = files(&[
        ("0-new.md", "# New"),
        ("9-a.md", "# Better A"),
        ("questions/fix.md", "# Fix\n## Q: Mended?\n<!-- id: q -->\nAnswer: 2"),
    ]);
    let course = load(&[&built_in, &added], Memory::default()).course;
    assert_eq!(
        course.pages(PageKind::Chapter).map(|page| page.title.as_str()).collect::<Vec<_>>(),
        ["Better A", "B", "New"]
    );
    assert_eq!(course.page(PageKind::Chapter, "b").unwrap().questions[0].listing.title, "Mended?");
}

#[test]
fn a_clash_of_ids_falls_on_the_page_that_changed() {
    const QUESTION: &str = "\n## Q: Hm?\n<!-- id: q -->\nAnswer: 1";
    let before = reload(&Memory::default(), &[("a.md", "# A"), ("b.md", &format!("# B{QUESTION}"))]);
    let after =
        reload(&before.memory, &[("a.md", &format!("# Edited{QUESTION}")), ("b.md", &format!("# B{QUESTION}"))]);
    assert_eq!(after.problems.iter().map(|problem| problem.file.as_str()).collect::<Vec<_>>(), ["a.md"]);
    assert_eq!(
        after.course.all_pages().iter().map(|page| (page.title.as_str(), page.questions.len())).collect::<Vec<_>>(),
        [("A", 0), ("B", 1)]
    );
}

#[test]
fn a_question_without_an_id_keeps_its_history_through_one_change_at_a_time() {
    let mut loaded = reload(&Memory::default(), &[("a.md", "## Q: Same?\nAnswer: 1\n## Q: Same?\nAnswer: 2")]);
    let first = histories(&loaded);
    assert_eq!(first, ["a-same", "a-same-2"]);
    for (path, text) in [
        ("a.md", "## Q: Renamed?\nAnswer: 1\n## Q: Same?\nAnswer: 2"),
        ("a.md", "## Q: Renamed?\nMore.\n\nAnswer: 1\n## Q: Same?\nAnswer: 2"),
        ("b.md", "## Q: Renamed?\nMore.\n\nAnswer: 1\n## Q: Same?\nAnswer: 2"),
        ("b.md", "## Q: Renamed?\n<!-- id: mine -->\nMore.\n\nAnswer: 1\n## Q: Same?\nAnswer: 2"),
        ("b.md", "## Q: All new?\n<!-- id: mine -->\nAnswer: 9\n## Q: Same?\nAnswer: 2"),
    ] {
        loaded = reload(&loaded.memory, &[(path, text)]);
        assert_eq!(histories(&loaded), first, "{text}");
    }
    let newcomer = reload(&loaded.memory, &[("a.md", "## Q: Same?\nAnswer: 77")]);
    assert!(!first.contains(&histories(&newcomer)[0]));
}

#[test]
fn the_last_good_version_follows_a_renamed_page() {
    const BROKEN: &str = "# Broken\n## Q: Hm?";
    let mut memory = Memory::default();
    for (path, text, served) in [
        ("01-r.md", "# First", Some("First")),
        ("01-r.md", BROKEN, Some("First")),
        ("02-r.md", BROKEN, Some("First")),
        ("02-r.md", "# Second", Some("Second")),
        ("03-r.md", BROKEN, Some("Second")),
        ("01-r.md", BROKEN, Some("Second")),
        ("01-other.md", BROKEN, None),
        ("x.md", "---\nid: own\n---\n# Own", Some("Own")),
        ("y.md", "---\nid: own\n---\n## Q: Hm?", Some("Own")),
        ("z.md", BROKEN, None),
    ] {
        let loaded = reload(&memory, &[(path, text)]);
        assert_eq!(loaded.course.all_pages().first().map(|page| page.title.as_str()), served, "{path}");
        memory = loaded.memory;
    }
}

#[test]
fn a_folder_is_checked_against_the_layer_beneath_and_counted_alone() {
    let beneath = files(&[("1-joins.md", "# Joins\n[dead](no.md)\n## Q: Old?\nAnswer: 1")]);
    let added = files(&[
        ("questions/a.md", "---\nchapter: joins\n---\n# A\n[Joins](../1-joins.md)"),
        ("questions/b.md", "---\nchapter: nowhere\n---\n# B"),
    ]);
    let loaded = load_over(&beneath, &added);
    let messages: Vec<_> = loaded.problems.iter().map(|problem| problem.message.as_str()).collect();
    assert_eq!(messages, ["There is no chapter `nowhere` here."]);
    assert_eq!((loaded.course.all_pages().len(), loaded.missing_ids.len()), (2, 0));
}
