use std::fs;

use crate::browser::Browser;
use crate::people::account;
use crate::server::Server;

#[test]
fn an_export_served_alone_is_the_same_course() {
    let mut server = Server::stopped(&[
        ("00-first.md", "# Ours\n![A picture](picture.svg) [Joins](chapters/07-joins.md)\n## Q: No id?\nAnswer: 1"),
        ("picture.svg", "<svg/>"),
        ("99-windows.md", "# Our windows"),
        ("chapters/01-what-streams-is.md", "---\nid: same-path\n---\n# Another page at a built-in path"),
        ("broken.md", "# Last good"),
    ]);
    server.has_built_in = true;
    server.start();
    server.write("broken.md", "# Broken\n```java");
    let instructor = account(&server, "teacher", "instructor");
    let replaced = server.sql("SELECT min(history) FROM question_versions WHERE history LIKE 'join%'");
    instructor.edit(
        &server,
        "template=questions",
        &format!("# 문제\n## Q: Replaced?\n<!-- id: {replaced} -->\nAnswer: 2"),
        "publish",
    );
    instructor.edit(
        &server,
        "template=questions",
        "---\nuse: exam\n---\n# Final\n## Q: Kept back?\nAnswer: 3",
        "publish",
    );
    instructor.edit(&server, "path=chapters/08-time.md", "# Our time\n![Uploaded](up.png)", "publish");
    instructor.edit(&server, "template=chapters", "# Only a draft", "draft");
    instructor.upload(&server, "/teach/pages/upload", &[], &[("up.png", b"\x89PNG")]);

    let mut copy = Server::stopped(&[]);
    let folder = copy.path("").display().to_string();
    server.run(&["export", &folder]);
    assert!(!server.tool(&["export", &folder]).output().unwrap().status.success(), "it writes over nothing");
    let mut zip =
        zip::ZipArchive::new(std::io::Cursor::new(instructor.get(&server, "/teach/exchange/course.zip").bytes))
            .unwrap();
    assert_eq!(
        zip.len(),
        walkdir::WalkDir::new(&folder)
            .into_iter()
            .filter(|entry| entry.as_ref().unwrap().file_type().is_file())
            .count()
    );
    for index in 0..zip.len() {
        let file = zip.by_index(index).unwrap();
        let on_disk = fs::read(copy.path(&file.enclosed_name().unwrap().to_string_lossy())).unwrap();
        assert!(std::io::Read::bytes(std::io::BufReader::new(file)).map(Result::unwrap).eq(on_disk));
    }

    // With the same token, a guest gets the options in the same order.
    copy.start();
    let guest = Browser::default();
    let home = guest.get(&server, "/");
    let token = guest.token();
    guest.get(&copy, "/");
    guest.cookies.lock().unwrap().values_mut().for_each(|value| value.clone_from(&token));
    let pitfalls = guest.get(&server, "/pitfalls").attributes(".tiles a", "href");
    let pages = [home.attributes(".chapters a", "href"), pitfalls].concat();
    let others = [
        "/",
        "/pitfalls",
        "/files/picture.svg",
        "/files/images/up.png",
        "/practice/%EB%AC%B8%EC%A0%9C",
        &format!("/questions/{replaced}"),
    ];
    for address in pages.iter().map(String::as_str).chain(others) {
        let [served, exported] = [&server, &copy].map(|server| guest.get(server, address));
        assert!(served.status == 200 && served.bytes == exported.bytes, "{address}");
    }
    assert!(home.body.contains("Last good") && !home.body.contains("Only a draft"));
    let questions =
        |server: &Server, instructor: &Browser| instructor.get(server, "/teach/exchange/questions.gift").body;
    let all = questions(&server, &instructor);
    assert!(all.contains("Kept back?") && all == questions(&copy, &account(&copy, "teacher", "instructor")));
}

#[test]
fn an_uploaded_bank_opens_in_the_editor_with_what_was_left_out() {
    let server = Server::with(&[("pitfalls/pair.md", "# This or that\n## This\n## That")]);
    let instructor = account(&server, "teacher", "instructor");
    let import = |bytes: &[u8]| instructor.upload(&server, "/teach/exchange/import", &[], &[("Week 1.gift", bytes)]);
    let editor =
        import("\u{feff}::A::Which keeps state? {=count ~filter}\r\n\r\n::B::Write an essay. {}\r\n".as_bytes());
    assert!(editor.text(".notice").starts_with("Imported 1 question, with 1 error"));
    assert!(editor.text(".problems li").starts_with("Error in line 3 of the imported file"));
    let published = instructor
        .submit(&server, &editor.form("#sw-editor").with("text", &editor.text("textarea")).with("intent", "publish"));
    assert_eq!(Browser::default().answer(&server, &published.link("Learners see it"), "count").verdicts(), [true]);

    assert!(import(b"\xff\xfeA\0").text(".notice").contains("not UTF-8") && import(b"Only words.").status == 422);
    assert!(instructor.get(&server, "/teach/exchange/flashcards.txt").body.contains("This or that"));
}
