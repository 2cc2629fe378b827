//! `livingwiki pending`.

use crate::base::{Code, Diagnostic};
use crate::cli::arguments::{DiffFormat, Pending};
use crate::cli::{Console, print, print_json};
use crate::model::DocId;
use crate::publish::{self, link};
use crate::source::Project;

pub fn run(project: &Project, options: &Pending, console: &mut Console) -> Result<(), Diagnostic> {
    let names: Vec<_> = project.config.docs.iter().map(|doc| doc.name.as_str()).collect();
    let chosen = options.doc.as_deref();
    if let Some(name) = chosen.filter(|name| !names.contains(name)) {
        let help = format!("leave --doc out, or pass one of: {}", names.join(", "));
        return Err(Diagnostic::new(
            Code::UnknownDoc,
            format!("there is no doc named `{name}`"),
            help,
        ));
    }
    let atlas = link(project, &console.sink)?;
    console.flush();
    // A list that lacks an unreadable briefing, or ignores a decision, would mislead.
    if console.errors > 0 {
        return Ok(());
    }
    let is_chosen = |doc: &DocId| chosen.is_none_or(|name| name == names[doc.0]);
    let docs = atlas.wiki.corpus.doc_ids().filter(is_chosen);
    let docs: Vec<_> = docs.map(|doc| publish::Pending::new(&atlas, doc)).collect();
    let write = match options.format {
        DiffFormat::Json => return print_json(&docs),
        DiffFormat::Text => publish::Pending::text,
        DiffFormat::Markdown => publish::Pending::markdown,
    };
    let texts: Vec<_> = docs.iter().map(write).collect();
    print(texts.join("\n\n"))
}
