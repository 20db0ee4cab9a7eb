use streamwise_course::question::Response;

use crate::{problems, question};

const START: &str = r#"builder.stream("orders").filter((k, v) -> v != null).map((k, v) -> KeyValue.pair(k, v.trim())).groupByKey().count().toStream().to("totals");"#;

fn written(start: &str, solution: &str) -> String {
    format!("## Q: Mend it\n```java\n{start}\n```\nGoal: repartition-topics = 0\nSolution:\n```java\n{solution}\n```")
}

fn solution() -> String {
    START.replace("map((k, v) -> KeyValue.pair(k, v.trim()))", "mapValues(v -> v.trim())")
}

#[test]
fn any_code_that_meets_the_goal_and_keeps_the_work_passes() {
    let key = &question(&written(START, &solution())).key.key;
    let hint = |code: String| key.hint(&Response::Text(code));
    assert_eq!(hint(solution()), None);
    assert_eq!(hint(r#"var s = b.stream("orders").mapValues(String::trim); s.filterNot(Empty::test).groupByKey().count().toStream().to("totals")"#.into()), None);

    assert_eq!(
        hint(START.into()).unwrap(),
        "Not yet. This gives 1 repartition topic, and the goal is 0 repartition topics."
    );
    for (cut, lost) in [
        (".filter((k, v) -> v != null)", "a filter"),
        (".mapValues(v -> v.trim())", "a change of value"),
        (".groupByKey().count().toStream()", "an aggregation"),
        (r#".to("totals")"#, "writing `totals`"),
    ] {
        assert_eq!(
            hint(solution().replace(cut, "")).unwrap(),
            format!("Deleting the work is no solution. This code has lost {lost}.")
        );
    }
    let bypass = solution().replace(r#".to("totals")"#, r#"; builder.stream("orders").to("totals")"#);
    assert!(hint(bypass).unwrap().contains("an aggregation before `totals`"));
}

#[test]
fn check_makes_sure_that_the_start_fails_and_the_solution_passes() {
    assert_eq!(problems(&written(&solution(), &solution())), ["5: The starting code meets the goal already."]);
    assert!(problems(&written(START, START))[0].starts_with("7: The solution does not pass."));
    assert_eq!(
        problems(&written(START, &solution().replace(".mapValues(v -> v.trim())", ""))),
        ["7: The solution drops a change of value."]
    );
}

#[test]
fn work_that_ends_in_a_store_stays_tied_to_its_input() {
    let in_store = |code: &str| code.replace(r#".toStream().to("totals")"#, "");
    let key = &question(&written(&in_store(START), &in_store(&solution()))).key.key;
    let elsewhere = in_store(&solution()).replace(".groupByKey()", r#"; builder.stream("other").groupByKey()"#);
    assert!(key.hint(&Response::Text(elsewhere)).unwrap().contains("an aggregation after `orders`"));
}

#[test]
fn a_flat_map_cannot_become_a_map() {
    let flat = |code: &str| code.replace(".map", ".flatMap");
    let key = &question(&written(&flat(START), &flat(&solution()))).key.key;
    assert!(key.hint(&Response::Text(solution())).unwrap().contains("makes several records of one"));
}
