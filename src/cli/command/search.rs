//! `livingwiki search`.

use std::num::NonZeroUsize;

use crate::base::Diagnostic;
use crate::cli::arguments::{Search, SearchFormat};
use crate::cli::{Console, print, print_json};
use crate::publish::{Query, SiteOptions};
use crate::source::Project;

pub fn run(project: Project, options: &Search, console: &mut Console) -> Result<(), Diagnostic> {
    let site_options = SiteOptions { skips_tracing: true, ..SiteOptions::default() };
    let Some(site) = console.open(project, site_options)? else { return Ok(()) };
    let result = site.find(&Query {
        text: options.query.join(" "),
        limit: options.limit,
        per_page: options.per_page.map(NonZeroUsize::get),
        history: options.history,
        kind: options.kind.clone(),
        doc: options.doc.clone(),
        section: options.section.clone(),
        from: options.from.map(|day| day.to_string()),
        to: options.to.map(|day| day.to_string()),
        sort: options.sort.clone(),
    })?;
    match options.format {
        SearchFormat::Json => print_json(&result),
        SearchFormat::Text => print(site.hits_as_text(&result)),
    }
}
