//! `streamwise check`

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use course::load::{File, Loaded, load_over, with_ids};
use course::question::Question;
use course::{Course, PageKind, Problem, Severity};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::content::files;

#[derive(Args)]
pub struct Options {
    /// The folder to check. Without it, the built-in course
    dir: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write an id under each question that has none
    #[arg(long, requires = "dir")]
    fix: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let read = || options.dir.as_deref().map_or_else(|| Ok(files::built_in()), files::read_folder);
    let mut files = read()?;
    ensure!(!files.is_empty(), "this folder has no markdown files; `streamwise init DIR` writes some to start from");
    // A folder is served over the built-in course, and may refer to it.
    let beneath = if options.dir.is_some() { files::built_in() } else { Vec::new() };
    let mut loaded = load_over(&beneath, &files);
    if let Some(folder) = options.dir.as_deref().filter(|_| options.fix) {
        write_ids(folder, &files, &loaded)?;
        files = read()?;
        loaded = load_over(&beneath, &files);
    }
    super::print(&match options.format {
        Format::Text => text(&loaded, options.dir.as_deref()),
        Format::Json => format!("{:#}\n", json(&loaded)),
    })?;
    Ok(ExitCode::from(u8::from(loaded.problems.iter().any(|problem| problem.severity == Severity::Error))))
}

fn questions(course: &Course) -> impl Iterator<Item = (&course::Page, &Question)> {
    course.all_pages().iter().flat_map(|page| page.questions.iter().map(move |question| (page, &**question)))
}

fn json(Loaded { course, problems, .. }: &Loaded) -> Value {
    let pages = |kind: PageKind| {
        course.pages(kind).map(|page| json!({"id": page.id, "title": page.title, "file": page.file})).collect_vec()
    };
    let question = |(page, question): (&course::Page, &Question)| {
        let mut entry = json!(question.listing);
        (entry["id"], entry["file"]) = (question.name.as_str().into(), page.file.as_str().into());
        entry
    };
    json!({"chapters": pages(PageKind::Chapter), "pitfalls": pages(PageKind::Pitfall), "questions": questions(course).map(question).collect_vec(), "problems": problems})
}

fn text(Loaded { course, problems, .. }: &Loaded, folder: Option<&Path>) -> String {
    use streams::ask::counted;
    let renderer = if std::io::stdout().is_terminal() { Renderer::styled() } else { Renderer::plain() };
    let describe = |problem: &Problem| {
        let level = if problem.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let path = folder.unwrap_or(Path::new("")).join(&problem.file).display().to_string();
        let excerpt = Snippet::source(&problem.excerpt)
            .path(&path)
            .line_start(problem.line as usize)
            .annotation(AnnotationKind::Primary.span(0..problem.excerpt.len()));
        renderer.render(&[level
            .primary_title(&problem.message)
            .element(excerpt)
            .element(Level::HELP.message(&problem.fix))])
            + "\n\n"
    };
    let listings = questions(course).map(|(_, question)| &question.listing).collect_vec();
    let kinds = listings
        .iter()
        .counts_by(|listing| listing.kind)
        .into_iter()
        .sorted()
        .map(|(kind, count)| format!("{count} {kind}, "))
        .join("");
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    format!(
        "{}{}, {}, {} ({kinds}{} with code)\n{}, {}\n",
        problems.iter().map(describe).join(""),
        counted(course.pages(PageKind::Chapter).count(), "chapter"),
        counted(course.pages(PageKind::Pitfall).count(), "pitfall"),
        counted(listings.len(), "question"),
        listings.iter().filter(|listing| listing.has_code).count(),
        counted(errors, "error"),
        counted(problems.len() - errors, "warning"),
    )
}

/// Changes nothing else in a file, its line ends included, and replaces it whole or not at all.
fn write_ids(folder: &Path, files: &[File], loaded: &Loaded) -> Result<()> {
    let by_file = loaded.missing_ids.iter().into_group_map_by(|missing| missing.file.as_str());
    for file in files {
        let (Some(missing), Ok(bytes)) = (by_file.get(file.course_path().as_str()), &file.bytes) else { continue };
        let text = with_ids(str::from_utf8(bytes)?, missing);
        let path = folder.join(&file.path).canonicalize()?;
        let write = || -> Result<()> {
            let mut replacement = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(folder))?;
            replacement.write_all(text.as_bytes())?;
            replacement.as_file().set_permissions(path.metadata()?.permissions())?;
            Ok(replacement.persist(&path).map(drop)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        eprintln!("Wrote {} into {}", streams::ask::counted(missing.len(), "id"), file.path);
    }
    Ok(())
}
