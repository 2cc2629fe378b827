//! `livingwiki preview`.

use super::review::review;
use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink};
use crate::cli::Console;
use crate::cli::arguments::Preview;
use crate::model::Review;
use crate::publish::{PreviewSite, Site, SiteOptions, write_folder};
use crate::source::{Checkout, Project, Vetted};

pub fn run(
    mut project: Project,
    options: &Preview,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    if options.changed_only && project.config.base_url.is_none() && options.published_at.is_none() {
        let help = "set `base_url` to where the wiki is published, or pass --published-at, so that unchanged pages can be linked there";
        return Err(Diagnostic::new(Code::Config, "--changed-only needs `base_url`", help)
            .in_file(CONFIG_FILE));
    }
    let out = options.out.clone().unwrap_or_else(|| project.worktree.root.join("preview"));
    let (base, checkout) = Checkout::of_merge_base(&project, &options.base)?;
    let base = Site::compile(base, SiteOptions::default(), &console.timings, &Sink::ignored())?;
    let vetted = (!options.trust)
        .then(|| Vetted::impose(&base.project, &checkout, &mut project, &console.sink))
        .transpose()?;
    let site_options = SiteOptions { vetted: vetted.as_ref(), ..SiteOptions::default() };
    let site = Site::compile(project, site_options, &console.timings, &console.sink)?;
    let left_out = console.sink.so_far().iter().filter(|note| note.code == Code::Unvetted).count();
    console.flush();
    if console.errors > 0 {
        return Ok(());
    }

    let [old, new] = [&base, &site].map(|site| {
        site.findings().iter().map(|finding| finding.diagnostic.clone()).collect::<Vec<_>>()
    });
    let review = review(&site.project, &options.base, (&base.atlas, &old), (&site.atlas, &new))?;
    let review = Review { left_out, ..review };
    let published_at = site.project.config.base_url.as_deref().or(options.published_at.as_deref());
    let is_partial = options.changed_only && checkout.has_wiki;
    let preview = PreviewSite::new(&site, &base, review, published_at, is_partial)?;
    let written = write_folder(&preview, &site.project.worktree.root, &out, &console.timings)?;
    console.say(&format!(
        "Wrote a preview of {} files. Open {}",
        written.sizes.len(),
        out.join("preview.html").display()
    ));
    Ok(())
}
