//! The playground: code on one side, and what the model finds in it on the other.

use course::playground::{EXAMPLES, Findings, Input};
use leptos::prelude::*;
use streams::ask::{counted, repartition_cause, store_cause, unchecked_join};
use streams::partitions::{Layout, Startup};
use streams::{Analysis, Call, Refusal};

use crate::Site;
use crate::frame::Frame;
use crate::parts::{CodeField, Notice, Phrase, Presets, Prose, Table, TextField, phrase};

pub fn render(site: Site<'_>, input: &Input, outcome: &Result<Findings, Refusal>) -> String {
    let links =
        (0..EXAMPLES.len()).filter_map(|index| Some((Input::example(index).link()?, EXAMPLES[index].0))).collect();
    let results = view! { <Results input outcome /> };
    let Input { code, properties, partitions, instances } = input.clone();
    let content = view! {
        <h1>"Playground"</h1>
        <p class="lead">"Paste Kafka Streams code, from a few statements to a whole class, or the output of " <code>"describe()"</code> ". Nothing is run or stored."</p>
        <Presets label="Examples" links />
        <div class="workbench">
            <form method="post" action="/playground" data-live="sw-results">
                <CodeField label="Java, or describe() text" name="code" text=code rows=16 />
                <div class="fields">
                    <TextField label="Partitions, as topic=count" name="partitions" value=partitions />
                    <TextField label="Instances" name="instances" value=instances is_number=true />
                </div>
                <CodeField label="Properties, such as topology.optimization=all" name="properties" text=properties rows=3 />
                <button class="primary">"Analyse"</button>
            </form>
            {results}
        </div>
    };
    Frame::new("Playground", "/playground").wide().render(site, content.into_any())
}

/// The results alone, for the script.
pub fn results(input: &Input, outcome: &Result<Findings, Refusal>) -> String {
    view! { <Results input outcome /> }.to_html()
}

#[component]
fn Results<'a>(input: &'a Input, outcome: &'a Result<Findings, Refusal>) -> AnyView {
    let body = match outcome {
        Ok(findings) => view! { <Found findings /> }.into_any(),
        Err(refusal) => {
            let quoted = refusal
                .line
                .and_then(|line| input.code.lines().nth(line as usize - 1))
                .map(|line| line.trim().chars().take(200).collect::<String>());
            let text = refusal.to_string();
            view! { <Notice text />{quoted.filter(|line| !line.is_empty()).map(|line| view! { <pre tabindex="0"><code>{line}</code></pre> })} }.into_any()
        }
    };
    let link = input.link();
    let share = match link.clone() {
        Some(address) => view! { <a href=address>"Link to this"</a> }.into_any(),
        None => "This is too long to share by link.".into_any(),
    };
    view! { <section id="sw-results" aria-label="Results" data-address=link.unwrap_or_else(|| "/playground".to_owned())>{body}<p class="open">{share}</p></section> }.into_any()
}

#[component]
fn Found<'a>(findings: &'a Findings) -> AnyView {
    let Findings { analysis, startup, .. } = findings;
    let layout = if let Ok(Startup::Runs(Ok(layout))) = startup { Some(layout) } else { None };
    let stand_ins = (!analysis.stand_ins.is_empty()).then(|| {
        let text = format!(
            "Names in ‹ › are not in this text. They are taken to be valid, and to differ from one another: {}.",
            analysis.stand_ins.join(", ")
        );
        view! { <p class="aside">{text}</p> }
    });
    let section = |title: &'static str, html: &Option<course::Html>| {
        html.clone().map(|html| view! { <h2>{title}</h2><Prose html /> })
    };
    let (advice, exactly_once) = (section("Advice", &findings.advice), section("Exactly-once", &findings.exactly_once));
    let describe = analysis.describe().unwrap_or_else(|refusal| refusal.to_string());
    let (picture, topics, tasks) =
        (findings.picture.clone(), view! { <InternalTopics analysis layout /> }, view! { <Tasks findings /> });
    view! {
        {stand_ins}
        <Prose html=picture />
        <h2>"Internal topics"</h2>{topics}
        <h2>"Tasks"</h2>{tasks}
        {advice}
        {exactly_once}
        <details><summary>"The text of describe()"</summary><pre tabindex="0"><code>{describe}</code></pre></details>
    }
    .into_any()
}

#[component]
fn InternalTopics<'a>(analysis: &'a Analysis, layout: Option<&'a Layout>) -> AnyView {
    let item = |name: String, kind: String, partitions: Option<u32>, call: Option<Call>, cause: String| {
        let partitions =
            partitions.map_or(String::new(), |count| format!(", {}", counted(count as usize, "partition")));
        let line = call.map_or(String::new(), |call| format!("Line {}: ", call.line));
        view! { <li><code>{name}</code><small>{kind + &partitions}</small><Phrase text=format!("{line}{cause}.") /></li> }
    };
    let repartitions = analysis.topology.repartitions.iter().map(|(name, topic)| {
        let name = analysis.full_topic_name(name);
        let partitions = layout.and_then(|layout| layout.partitions.get(&name).copied());
        item(name, "Repartition topic, cleanup.policy=delete".into(), partitions, topic.call, repartition_cause(topic))
    });
    let changelogs = analysis.changelogs().map(|log| {
        let partitions = layout.and_then(|layout| layout.partitions_of_store(analysis, log.store));
        item(
            log.topic,
            format!("Changelog, cleanup.policy={}", log.cleanup_policy),
            partitions,
            log.store.call,
            store_cause(log.store),
        )
    });
    let items: Vec<_> = repartitions.chain(changelogs).collect();
    let note = match (analysis.is_from_describe(), items.is_empty()) {
        (true, _) => {
            "describe() text does not show changelogs, joins or fixed partition counts. By default each store that is not global has a changelog."
        }
        (_, true) => "None.",
        _ => "",
    };
    view! { <ul class="topics">{items}</ul><p>{note}</p> }.into_any()
}

#[component]
fn Tasks<'a>(findings: &'a Findings) -> AnyView {
    let layout = match &findings.startup {
        Ok(Startup::Runs(Ok(layout))) => layout,
        Ok(Startup::FailsAtRebalance(mismatch)) => {
            let text = format!(
                "It fails at the first rebalance. The inputs of `{}` on line {} are not co-partitioned: {}.",
                mismatch.join.operator,
                mismatch.join.line,
                mismatch.counts()
            );
            return view! { <Notice text /> }.into_any();
        }
        Ok(Startup::Runs(Err(refusal))) | Err(refusal) => {
            let text = refusal.message.clone();
            return view! { <p><Phrase text /></p> }.into_any();
        }
    };
    let warning = layout
        .unchecked
        .as_ref()
        .map(|mismatch| unchecked_join(mismatch).map(|reason| reason.text).join(" "))
        .map(|text| view! { <Notice text /> });
    let row = |tasks: &streams::partitions::Tasks| {
        let inputs: Vec<String> = tasks.inputs.iter().map(|(topic, count)| format!("`{topic}` ({count})")).collect();
        vec![tasks.id.into_any(), phrase(inputs.join(", ")), tasks.count.into_any()]
    };
    let rows = layout.sub_topologies.iter().map(row).collect();
    let threads = findings.threads.map_or(String::new(), |threads| {
        format!(" With {}, {} would be idle.", counted(threads as usize, "thread"), layout.idle_threads(threads))
    });
    let total = format!("{} in all.{threads}", counted(layout.tasks() as usize, "task"));
    view! { {warning}<Table label="Tasks" headings=vec!["Sub-topology", "Reads (partitions)", "Tasks"] rows /><p>{total}</p> }.into_any()
}
