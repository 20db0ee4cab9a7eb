use nix::sys::signal::Signal;

use crate::browser::Browser;
use crate::people::account;
use crate::server::{Server, eventually};
use crate::{BASICS, CHAPTER};

const THE_FILE: &str = "path=01-basics.md";

fn title(server: &Server, address: &str) -> String {
    Browser::default().get(server, address).text("h1")
}

#[test]
fn a_page_goes_from_draft_to_published_to_restored_to_unpublished() {
    let mut server = Server::basics();
    let (instructor, address) =
        (account(&server, "teacher", "instructor"), format!("/chapters/{}", course::encode_path("첫-장")));
    let draft = instructor.edit(&server, "template=chapters", "# 첫 장\r\n\r\nOne.\r\n", "draft");
    let query = draft.address.split_once('?').unwrap().1;
    assert_eq!([draft.text("h1"), title(&server, &address)], ["chapters/첫-장.md", "No such page"]);
    instructor.edit(&server, query, "# First\n\nOne.", "publish");
    instructor.edit(&server, query, "# Second\n\nOne.", "publish");
    instructor.edit(&server, query, "# Only a draft", "draft");
    server.stop(Signal::SIGKILL);
    server.start();
    assert_eq!(title(&server, &address), "Second");

    let history = instructor.get(&server, &format!("/teach/pages/history?{query}&revision=3"));
    assert_eq!([history.text("del"), history.text("ins")], ["− # First", "+ # Second"]);
    let restoring = instructor.get(&server, &history.attributes("td:last-child a", "href")[2]);
    let restored = instructor.submit(
        &server,
        &restoring.form("#sw-editor").with("text", &restoring.text("textarea")).with("intent", "publish"),
    );
    assert_eq!(title(&server, &address), "First");
    instructor.submit(&server, &restored.form("#sw-editor").with("text", "# Kept").with("intent", "unpublish"));
    assert_eq!(
        [title(&server, &address), instructor.get(&server, &draft.address).text("textarea")],
        ["No such page", "# Kept"]
    );
}

#[test]
fn the_preview_has_computed_keys_and_located_problems_and_an_invalid_page_stays_a_draft() {
    let server = Server::basics();
    let instructor = account(&server, "teacher", "instructor");
    for kind in ["chapters", "pitfalls", "questions"] {
        assert_eq!(
            instructor.get(&server, &format!("/teach/pages/edit?template={kind}")).texts(".problems li"),
            [""; 0]
        );
    }
    let template = instructor.get(&server, "/teach/pages/edit?template=chapters");
    // Two sub-topologies of four partitions each.
    assert!(template.text("#sw-q2 .part") == "8" && !template.texts("#sw-preview svg").is_empty());

    let broken = CHAPTER.replace("[x] right", "[ ] right");
    let live = instructor.swap(
        &server,
        &instructor.get(&server, &format!("/teach/pages/edit?{THE_FILE}")).form("#sw-editor").with("text", &broken),
    );
    assert!(live.text(".problems li").starts_with("Error in line 8: No option is ticked"));
    for text in [broken.as_str(), "---\ndraft: true\n---\n# Hidden", "---\nid: moved\n---\n# Moved", ""] {
        let refused = instructor.edit(&server, THE_FILE, text, "publish");
        assert_eq!(
            (refused.status, refused.text("textarea"), title(&server, BASICS)),
            (422, text.trim().into(), "Basics".into())
        );
        assert_eq!(instructor.get(&server, &format!("/teach/pages/edit?{THE_FILE}")).text("textarea"), text.trim());
    }
    let large = "word ".repeat(250_000);
    let refused = instructor.edit(&server, THE_FILE, &large, "publish");
    assert!(
        refused.status == 422 && refused.text("textarea") == large.trim() && refused.text(".notice").contains("1 MiB")
    );
}

#[test]
fn two_people_editing_one_page_get_a_conflict_and_lose_nothing() {
    let server = Server::basics();
    let [first, second] = ["first", "second"].map(|name| account(&server, name, "instructor"));
    let form =
        first.get(&server, &format!("/teach/pages/edit?{THE_FILE}")).form("#sw-editor").with("intent", "publish");
    for _double_click in 0..2 {
        assert_eq!(first.submit(&server, &form.clone().with("text", "# By the first")).status, 200);
    }
    let conflict = second.submit(&server, &form.with("text", "# By the second"));
    assert_eq!((conflict.status, title(&server, BASICS)), (409, "By the first".into()));
    assert_eq!([conflict.text("del"), conflict.text("textarea")], ["− # By the first", "# By the second"]);
    second.submit(&server, &conflict.form("#sw-editor").with("text", "# By both").with("intent", "publish"));
    assert_eq!((title(&server, BASICS), server.rows(&["published_revisions"])), ("By both".into(), vec![2]));
}

#[test]
fn a_page_says_when_the_file_underneath_has_changed() {
    let server = Server::basics();
    let (instructor, learner) = (account(&server, "teacher", "instructor"), Browser::default());
    learner.answer(&server, BASICS, "right");
    let editor = instructor.edit(&server, THE_FILE, &CHAPTER.replace("# Basics", "# Ours"), "publish");
    assert!(editor.texts("#sw-beneath").is_empty() && learner.get(&server, BASICS).verdicts() == [true]);

    server.write("01-basics.md", &CHAPTER.replace("Some text.", "A correction."));
    eventually(|| instructor.get(&server, "/teach/pages").texts(".flag") == ["⚑ The file underneath has changed"]);
    let told = instructor.edit(&server, THE_FILE, "# Ours", "publish");
    assert!(told.texts("#sw-beneath ins").contains(&"+ A correction.".to_owned()) && title(&server, BASICS) == "Ours");
    let seen = told.form("#sw-editor").with("seen_beneath", &told.attributes("[name=seen_beneath]", "value")[0]);
    assert!(
        instructor
            .submit(&server, &seen.with("text", "# Ours").with("intent", "publish"))
            .texts("#sw-beneath")
            .is_empty()
    );
    instructor.edit(&server, THE_FILE, "# Ours", "unpublish");
    assert!(learner.get(&server, BASICS).body.contains("A correction."));
}

#[test]
fn a_copy_stands_beside_its_page_and_a_new_page_replaces_none() {
    let server = Server::basics();
    let instructor = account(&server, "teacher", "instructor");
    let copy = instructor.get(&server, "/teach/pages/edit?copy=01-basics.md");
    assert_eq!(copy.texts(".problems li").iter().filter(|problem| problem.contains("is the same as")).count(), 5);
    let form = copy
        .form("#sw-editor")
        .with("text", &copy.text("textarea").replace("One?", "Copied?"))
        .with("intent", "publish");
    let refused = instructor.submit(&server, &form);
    assert!(refused.status == 422 && refused.text(".notice").contains("a page with this name"));
    instructor.submit(&server, &form.with("name", "../../Second.md"));
    let first_question = |address: &str| Browser::default().get(&server, address).text(".card h3");
    assert_eq!([first_question(BASICS), first_question("/chapters/second")], ["One?", "Copied?"]);
    instructor.submit(&server, &instructor.get(&server, BASICS).question(5).with("text", "7654321"));
    instructor.edit(&server, "path=chapters/second.md", "# Gone", "unpublish");
    instructor.edit(&server, THE_FILE, &copy.text("textarea"), "publish");
    instructor.edit(&server, THE_FILE, "# Gone", "unpublish");
    assert_eq!(instructor.get(&server, BASICS).text("#sw-score"), "1/5", "the page's history does not pass to a copy");

    let same_id = |name: &str| {
        instructor.edit(
            &server,
            "template=questions",
            &format!("# {name}\n## Q: {name}?\n<!-- id: one -->\nAnswer: 1"),
            "publish",
        )
    };
    assert!(
        same_id("Over").text(".problems .warning").contains("takes its place") && first_question(BASICS) == "Over?"
    );
    assert!(
        same_id("Again").text(".problems .error").contains("is taken by `questions/over.md`".replace('`', "").as_str())
    );

    let made_up =
        copy.form("#sw-editor").with("path", "../../outside.md").with("text", "# Inside").with("intent", "draft");
    assert_eq!(instructor.submit(&server, &made_up).text("h1"), "chapters/inside.md");
}

#[test]
fn uploads_become_drafts_and_images_whatever_their_names() {
    let server = Server::basics();
    let instructor = account(&server, "teacher", "instructor");
    let upload = |fields: &[(&str, &str)], files: &[(&str, &[u8])]| {
        instructor.upload(&server, "/teach/pages/upload", fields, files)
    };
    let (huge_page, huge_image) = (vec![b'a'; (1 << 20) + 1], vec![0; (5 << 20) + 1]);
    let page = upload(
        &[],
        &[
            ("../../etc/02 My Page.MD", "\u{feff}# Mine\r\n![A picture](<img/My Picture.svg>)".as_bytes()),
            ("/tmp/My Picture.SVG", b"<svg/>"),
            ("basics.md", b"# Not yet"),
            ("latin.md", b"caf\xe9"),
            ("run.sh", b"true"),
            ("huge.md", &huge_page),
            ("huge.png", &huge_image),
        ],
    );
    let results: Vec<_> = page.table("Your upload").into_iter().map(|row| row[1].clone()).collect();
    let parts = [
        "draft",
        "images/my-picture.svg",
        "will replace the page “Basics”",
        "not UTF-8",
        "neither markdown",
        "1 MiB",
        "5 MiB",
    ];
    assert!(page.status == 422 && results.iter().zip(parts).all(|(result, part)| result.contains(part)), "{results:?}");
    assert_eq!(page.texts("[aria-label='Edited here'] a"), ["01-basics.md", "chapters/02-my-page.md"]);
    assert_eq!(title(&server, BASICS), "Basics");
    let image = instructor.get(&server, &page.link("✓ Saved")).attributes("#sw-preview img", "src").remove(0);

    assert_eq!(
        (upload(&[], &[("my-picture.svg", b"<svg></svg>")]).status, instructor.get(&server, &image).body),
        (422, "<svg/>".into())
    );
    assert_eq!(
        (
            upload(&[("replace", "yes")], &[("my-picture.svg", b"<svg></svg>")]).status,
            instructor.get(&server, &image).body
        ),
        (200, "<svg></svg>".into())
    );
    instructor.submit(&server, &page.form("form[action$=delete]"));
    assert_eq!(instructor.get(&server, &image).status, 404);

    let refused = upload(&[], &[("many.md", b"# Many".as_slice()); 51]);
    assert!(refused.status == 413 && refused.text("#sw-advice").contains("50 files"));
    assert_eq!(server.rows(&["published_revisions"]), [2]);
}
