//! `livingwiki report`.

use crate::base::Diagnostic;
use crate::cli::arguments::{PeriodFormat, Report};
use crate::cli::{Console, print, print_json};
use crate::publish::SiteOptions;
use crate::source::Project;

pub fn run(project: Project, options: &Report, console: &mut Console) -> Result<(), Diagnostic> {
    let Some(site) = console.open(project, SiteOptions::default())? else { return Ok(()) };
    let reports =
        site.reports(options.doc.as_deref(), [options.since.as_deref(), options.until.as_deref()])?;
    match options.format {
        PeriodFormat::Json => print_json(&site.reports_as_json(&reports)),
        PeriodFormat::Markdown => print(site.reports_as_markdown(&reports)?),
    }
}
