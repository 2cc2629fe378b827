//! `livingwiki diff`.

use crate::base::Diagnostic;
use crate::cli::arguments::{Diff, ReportFormat};
use crate::cli::report::diff;
use crate::cli::{Console, print, print_json};
use crate::model::History;
use crate::publish::{DiffStyle, Words, diff_text};
use crate::source::{Inventory, Project};

pub fn run(project: &Project, options: &Diff, console: &mut Console) -> Result<(), Diagnostic> {
    let doc = project
        .config
        .choose_doc(options.doc.as_deref())
        .inspect_err(|_| console.was_called_wrongly = options.doc.is_none())?;
    let files = &Inventory::find(project, &console.sink)?.docs[doc];
    let (history, _) = History::read(project, files, None, &console.sink);
    let comparison =
        history.compare_named([&options.old, &options.new], project, files.current.as_ref())?;
    let style = match options.format {
        ReportFormat::Json => return print_json(&diff::json(&comparison)),
        ReportFormat::Text => DiffStyle::Text,
        ReportFormat::Markdown => DiffStyle::Markdown,
    };
    print(diff_text(&comparison, style, &Words::of_project(project)?))
}
