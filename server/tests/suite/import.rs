use std::fs::{self, File};
use std::process::Output;

use crate::server::{scratch, streamwise};

const AIKEN: &str = "Which one ends a chain?\nA. peek\nB. foreach\nANSWER: B\n";

fn parts(output: Output) -> (i32, String, String) {
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn two_imported_banks_pass_check_side_by_side() {
    let (source, course) = (scratch(), scratch());
    let path = source.path().join("bank.gift");
    for (page, text) in [("a.md", AIKEN.to_owned()), ("b.md", format!("First?\nA) x\nB) y\nANSWER: A\n\n{AIKEN}"))] {
        fs::write(&path, text).unwrap();
        let (status, markdown, errors) =
            parts(streamwise().args(["import", "-"]).stdin(File::open(&path).unwrap()).output().unwrap());
        assert_eq!((status, errors.as_str()), (0, ""));
        fs::write(course.path().join(page), markdown).unwrap();
    }
    let (status, report, _) = parts(streamwise().arg("check").arg(course.path()).output().unwrap());
    assert!(status == 0 && report.contains("3 questions"), "{report}");
}

#[test]
fn a_question_that_is_left_out_is_named_and_the_rest_are_printed() {
    let folder = scratch();
    fs::write(folder.path().join("bank.md"), format!("{AIKEN}\nNo key?\nA. x\nB. y\n")).unwrap();
    let (status, markdown, errors) =
        parts(streamwise().current_dir(folder.path()).args(["import", "bank.md"]).output().unwrap());
    assert_eq!(status, 1);
    assert!(markdown.contains("- [ ] peek\n- [x] foreach\n") && !markdown.contains("No key"), "{markdown}");
    assert!(errors.starts_with("bank.md:6: This question has no answer."), "{errors}");
}
