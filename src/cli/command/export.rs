//! `livingwiki export`.

use crate::base::{Code, Diagnostic};
use crate::cli::Console;
use crate::cli::arguments::Export;
use crate::model::{Target, Wiki};
use crate::publish::{Site, SiteOptions, refuse_to_replace_other_file, write_one_file, write_zip};
use crate::source::Project;

pub fn run(
    mut project: Project,
    options: &Export,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    if !options.force {
        refuse_to_replace_other_file(&options.out)?;
    }
    let is_zip =
        options.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));

    if !is_zip {
        // One file has no use for a feed, a sitemap or a second index.
        (project.config.base_url, project.config.search.lunr_index) = (None, false);
    }
    let site_options = SiteOptions { since: options.since, ..SiteOptions::default() };
    let site = Site::compile(project, site_options, &console.timings, &console.sink)?;
    console.flush();
    if console.errors > 0 {
        return Ok(());
    }
    console.sink.report_all(remote_images(&site.atlas.wiki));
    console.flush();
    if is_zip {
        write_zip(&site, &options.out)?;
    } else {
        write_one_file(&site, &site.project.config.title, site.word("needs_script"), &options.out)?;
    }
    console.say(&format!("Wrote {}", options.out.display()));
    Ok(())
}

/// One warning for each file that shows any.
fn remote_images(wiki: &Wiki) -> impl Iterator<Item = Diagnostic> {
    wiki.corpus.files().filter_map(|(id, file)| {
        let images =
            wiki.links.within(id, file.article.tree.all()).iter().filter(|link| link.is_image);
        let mut remote = images.filter_map(|link| match &link.target {
            Target::External(url) if !url.starts_with("data:") => Some((link.passage, url)),
            _ => None,
        });
        let (passage, url) = remote.next()?;
        let more = Some(remote.count())
            .filter(|&more| more > 0)
            .map(|more| format!(" and {more} more"))
            .unwrap_or_default();
        let help = "save the image beside this file, and link to the copy";
        let warning = Diagnostic::new(
            Code::RemoteImage,
            format!("the export cannot include the remote image {url}{more}"),
            help,
        );
        Some(file.place(warning, passage, url))
    })
}
