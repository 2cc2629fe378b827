//! `livingwiki pending`.

use crate::base::Diagnostic;
use crate::cli::arguments::{Pending, ReportFormat};
use crate::cli::{Console, print, print_json, until_exit};
use crate::model::DocId;
use crate::publish::{self, Words};
use crate::source::Project;

pub fn run(project: &Project, options: &Pending, console: &mut Console) -> Result<(), Diagnostic> {
    let chosen =
        options.doc.as_deref().map(|name| project.config.choose_doc(Some(name))).transpose()?;
    // A list that lacks an unreadable briefing, or ignores a decision, would mislead.
    let Some(atlas) = console.link(project)?.map(until_exit) else { return Ok(()) };
    let is_chosen = |doc: &DocId| chosen.is_none_or(|chosen| chosen == doc.0);
    let docs = atlas.wiki.corpus.doc_ids().filter(is_chosen);
    let only = options.section.as_ref();
    let docs = publish::Pending::of_docs(atlas, docs, only)?;
    let write = match options.format {
        ReportFormat::Json => return print_json(&docs),
        ReportFormat::Text => publish::Pending::text,
        ReportFormat::Markdown => publish::Pending::markdown,
    };
    let words = Words::of_project(project)?;
    let texts: Vec<_> = docs.iter().map(|doc| write(doc, &words)).collect();
    print(texts.join("\n\n"))
}
