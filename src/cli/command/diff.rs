//! `livingwiki diff`.

use crate::base::{Code, Diagnostic};
use crate::cli::arguments::{Diff, DiffFormat};
use crate::cli::report::diff;
use crate::cli::{Console, print, print_json};
use crate::model::History;
use crate::publish::{DiffStyle, diff_text};
use crate::source::{Inventory, Project};

pub fn run(project: &Project, options: &Diff, console: &mut Console) -> Result<(), Diagnostic> {
    let doc = choose_doc(project, options.doc.as_deref())
        .inspect_err(|_| console.was_called_wrongly = options.doc.is_none())?;
    let files = &Inventory::find(project, &console.sink)?.docs[doc];
    let (history, _) = History::read(project, files, None, &console.sink);
    let comparison =
        history.compare_named([&options.old, &options.new], project, files.current.as_ref())?;
    match options.format {
        DiffFormat::Json => print_json(&diff::json(&comparison)),
        DiffFormat::Text => print(diff_text(&comparison, DiffStyle::Text)),
        DiffFormat::Markdown => print(diff_text(&comparison, DiffStyle::Markdown)),
    }
}

fn choose_doc(project: &Project, name: Option<&str>) -> Result<usize, Diagnostic> {
    let names: Vec<_> = project.config.docs.iter().map(|doc| doc.name.as_str()).collect();
    let (chosen, problem) = match name {
        Some(name) => (
            names.iter().position(|&known| known == name),
            format!("there is no doc named `{name}`"),
        ),
        None => ((names.len() == 1).then_some(0), format!("this site has {} docs", names.len())),
    };
    let help = if names.is_empty() {
        "add a [[doc]] to site.toml".into()
    } else {
        format!("pass --doc with one of: {}", names.join(", "))
    };
    chosen.ok_or_else(|| Diagnostic::new(Code::UnknownDoc, problem, help))
}
