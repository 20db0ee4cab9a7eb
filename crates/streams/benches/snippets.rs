//! From source to an explained answer, and how that grows with the number of operators.

use criterion::{Criterion, criterion_group, criterion_main};
use streamwise_streams::ask::{Ask, Givens};

const TEN_OPERATORS: &str = include_str!("ten_operators.java");

fn snippets(criterion: &mut Criterion) {
    let givens = Givens::default();
    let mut measure = |name: String, java: &str| {
        criterion.bench_function(&name, |bencher| {
            bencher.iter(|| Ask::RepartitionTopics.answer(Some(java), &givens).unwrap().value)
        });
    };
    for tens in [1, 10, 100] {
        let pipelines: String =
            (0..tens).map(|number| TEN_OPERATORS.replace("clicks", &format!("clicks-{number}"))).collect();
        measure(format!("pipelines/{}", tens * 10), &pipelines);
        let joins = (0..tens * 2).map(|number| {
            format!(".selectKey((k, v) -> v).join(builder.table(\"t{number}\"), (a, b) -> a).mapValues(v -> v).peek(p)")
        });
        measure(
            format!("chained joins/{}", tens * 10),
            &format!("builder.stream(\"s\"){};", joins.collect::<String>()),
        );
    }
}

criterion_group!(benches, snippets);
criterion_main!(benches);
