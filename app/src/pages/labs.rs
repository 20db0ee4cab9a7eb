//! The labs: one window or join, the four windows together, and tasks on threads. A lab's address is its form.

use course::task_lab::{self, Spread};
use course::timeline::{self, COMPARISONS, Lab, OPERATIONS, PRESETS};
use course::{Html, java_block};
use leptos::prelude::*;
use streams::ask::counted;

use crate::Site;
use crate::frame::Frame;
use crate::parts::{CodeField, Notice, Phrase, Presets, Prose, TextField, hidden, tabs};

const LABS: [(&str, &str); 3] =
    [("/labs", "Windows and joins"), ("/labs/windows", "Four windows"), ("/labs/tasks", "Tasks and threads")];

/// A picture and the Java that it stands for, or why there is none.
pub type Pictured = Result<Vec<(Html, String)>, String>;

struct Workbench {
    index: usize,
    lead: &'static str,
    presets: Vec<(String, &'static str)>,
    fields: AnyView,
    result: AnyView,
}

impl Workbench {
    fn render(self, site: Site<'_>, lab: &Lab) -> String {
        let (address, title) = LABS[self.index];
        let tabs = tabs("Labs", &LABS, address);
        let link = format!("{address}?{}", lab.query());
        let own_address = link.clone();
        let content = view! {
            <h1>"Labs"</h1>
            {tabs}
            <p>{self.lead}</p>
            <div class="workbench lab">
                <form method="get" action=format!("{address}#sw-lab") data-live="sw-lab">{self.fields}<button class="primary">"Show"</button></form>
                <section id="sw-lab" aria-label="Result" data-address=own_address>{self.result}<p class="open"><a href=link>"Link to this"</a></p></section>
            </div>
            <h2>"Classic surprises"</h2>
            <Presets label="Classic surprises" links=self.presets />
        };
        Frame { title, address, is_wide: true, ..Frame::default() }.render(site, content.into_any())
    }
}

fn pictures(pictured: Pictured) -> AnyView {
    match pictured {
        Ok(pictures) => pictures
            .into_iter()
            .map(|(html, java)| view! { <div><Prose html /><Prose html=java_block(&java) /></div> })
            .collect_view()
            .into_any(),
        Err(text) => view! { <Notice text /> }.into_any(),
    }
}

fn number(lab: &Lab, name: &'static str, label: String) -> AnyView {
    let value = lab.get(name).to_owned();
    view! { <TextField label name value is_number=true /> }.into_any()
}

fn preset_links<const N: usize>(
    address: &str,
    presets: &[(&'static str, [(&str, &str); N])],
) -> Vec<(String, &'static str)> {
    presets.iter().map(|(name, fields)| (format!("{address}?{}", Lab::from_pairs(fields).query()), *name)).collect()
}

pub fn timeline(site: Site<'_>, lab: &Lab, pictured: Pictured) -> String {
    let presets: Vec<(Lab, &'static str)> =
        PRESETS.iter().filter_map(|(name, block)| Some((Lab::of(&timeline::parse(block).ok()?), *name))).collect();
    let address = |preset: &Lab| format!("/labs?{}", preset.query());
    let choice = |&(name, title, _): &(&'static str, &'static str, _)| {
        let target =
            presets.iter().find(|(preset, _)| preset.get("operation") == name).map(|(preset, _)| address(preset));
        view! { <li><a href=target aria-current=(lab.get("operation") == name).then_some("true")>{title}</a></li> }
    };
    let choices = OPERATIONS.iter().map(choice).collect_view();
    let parameters = OPERATIONS
        .iter()
        .find(|(name, ..)| *name == lab.get("operation"))
        .map_or(&[][..], |(.., parameters)| parameters);
    let parameters = parameters.iter().map(|&name| parameter(lab, name)).collect_view();
    let label = if lab.get("operation").ends_with("join") {
        "Records in order of arrival, as left key=value @time"
    } else {
        "Records in order of arrival, as key=value @time"
    };
    let (operation, text) = (lab.get("operation").to_owned(), lab.get("records").to_owned());
    let fields = view! {
        <ul class="presets" aria-label="Operation">{choices}</ul>
        {hidden([("operation", operation)])}
        <div class="fields">{parameters}</div>
        <CodeField label name="records" text rows=7 />
        <p class="aside">"Times are milliseconds. Write null for a null key or value. There is one partition, the cache is off, and non-matches are checked at every record."</p>
    };
    let presets = presets.iter().map(|(preset, name)| (format!("{}&step=0", address(preset)), *name)).collect();
    let lead = "Choose a window or a join, edit a few records, and step through what Kafka Streams does with each.";
    Workbench { index: 0, lead, presets, fields: fields.into_any(), result: pictures(pictured) }.render(site, lab)
}

fn parameter(lab: &Lab, name: &'static str) -> AnyView {
    match name {
        "suppress" => {
            let is_on = lab.get(name) == "true";
            view! { <label class="toggle"><input type="checkbox" name=name value="true" checked=is_on />"Suppress until it closes"</label> }.into_any()
        }
        "join" => {
            let kinds = ["inner", "left", "outer"]
                .map(|kind| view! { <option value=kind selected=lab.get(name) == kind>{kind}</option> });
            view! { <label class="field short"><span>"Join"</span><select name=name>{kinds}</select></label> }
                .into_any()
        }
        _ => number(lab, name, name[..1].to_uppercase() + &name[1..]),
    }
}

pub fn four_windows(site: Site<'_>, lab: &Lab, pictured: Pictured) -> String {
    let numbers = [("length", "Length"), ("advance", "Advance"), ("grace", "Grace"), ("step", "Stop after")]
        .map(|(name, label)| number(lab, name, label.to_owned()));
    let text = lab.get("records").to_owned();
    let fields = view! { <div class="fields">{numbers}</div><CodeField label="Records in order of arrival, as key @time" name="records" text rows=7 /> };
    let lead = "The same records in all four kinds of window. The length is the size, the time difference and the gap. To step through, give the number of records to stop after.";
    Workbench {
        index: 1,
        lead,
        presets: preset_links("/labs/windows", &COMPARISONS),
        fields: fields.into_any(),
        result: pictures(pictured),
    }
    .render(site, lab)
}

pub fn tasks(site: Site<'_>, lab: &Lab, spread: Result<Spread, String>) -> String {
    let numbers = [("instances", "Instances"), ("threads", "Threads each")]
        .map(|(name, label)| number(lab, name, label.to_owned()));
    let value = lab.get("partitions").to_owned();
    let fields = view! { <TextField label="Partitions of each sub-topology's largest input" name="partitions" value /><div class="fields">{numbers}</div> };
    let result = spread
        .map_or_else(|text| view! { <Notice text /> }.into_any(), |spread| view! { <TaskPicture spread /> }.into_any());
    let lead = "The partitions fix the number of tasks. Instances and threads only share them out.";
    Workbench {
        index: 2,
        lead,
        presets: preset_links("/labs/tasks", &task_lab::PRESETS),
        fields: fields.into_any(),
        result,
    }
    .render(site, lab)
}

#[component]
fn TaskPicture(spread: Spread) -> AnyView {
    let thread = |(index, tasks): (usize, Vec<(usize, u32)>)| {
        let idle = tasks.is_empty().then(|| view! { <i>"idle"</i> });
        let tasks = tasks.into_iter().map(|(group, partition)| view! { <code class=format!("task group-{}", group % 3)>{format!("{group}_{partition}")}</code> }).collect_view();
        view! { <li><small>{format!("Thread {}", index + 1)}</small>{tasks}{idle}</li> }
    };
    let instance = |(index, threads): (usize, Vec<_>)| view! { <li><b>{format!("Instance {}", index + 1)}</b><ul>{threads.into_iter().enumerate().map(thread).collect_view()}</ul></li> };
    let summary = format!(
        "{}, and {}.",
        counted(spread.tasks as usize, "task"),
        counted(spread.idle_threads as usize, "idle thread")
    );
    view! {
        <p class="heading" role="status">{summary}</p>
        <ul class="instances">{spread.instances.into_iter().enumerate().map(instance).collect_view()}</ul>
        <p class="aside">"A task is named after its sub-topology and partition. This is one even spread: Kafka also weighs where a task's state already is."</p>
        <Prose html=java_block(&spread.java) />
        <p class="aside"><Phrase text=format!("Partitions: {}.", spread.partitions) /></p>
    }
    .into_any()
}
