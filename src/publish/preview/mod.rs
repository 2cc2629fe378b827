//! A site for review: the wiki with its changed pages marked, `preview.html` and `summary.md`.

mod relink;
mod summary;

use std::borrow::Cow;
use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::base::Diagnostic;
use crate::model::Review;
use crate::publish::route::{Page, Published, SitePath};
use crate::publish::site::{Files, Site};

pub struct PreviewSite<'a> {
    site: &'a Site,
    review: Review,
    /// The pages whose own content differs from the base's.
    changed: BTreeSet<&'a SitePath>,
    paths: BTreeSet<SitePath>,
    published_at: Option<&'a str>,
    /// Where the files that are left out are published.
    elsewhere: Option<&'a str>,
}

impl<'a> PreviewSite<'a> {
    /// A partial preview keeps only what changed, and its links to the rest lead to `published_at`.
    pub fn new(
        site: &'a Site,
        base: &Site,
        review: Review,
        published_at: Option<&'a str>,
        is_partial: bool,
    ) -> Result<Self, Diagnostic> {
        let elsewhere = published_at.filter(|_| is_partial);
        let changed = changed_paths(site, base)?;
        let mut paths: BTreeSet<_> = match elsewhere {
            Some(_) => changed.iter().copied().chain(site.paths_of_theme()).cloned().collect(),
            None => site.paths().into_iter().cloned().collect(),
        };
        paths.extend([site.atlas.path(&Page::Preview), SitePath::preview_summary()]);
        Ok(Self { site, review, changed, paths, published_at, elsewhere })
    }
}

/// The pages and files that say something else than the base's, or that the base lacks.
fn changed_paths<'a>(site: &'a Site, base: &Site) -> Result<BTreeSet<&'a SitePath>, Diagnostic> {
    let has_same_layout = site.has_layout_of(base);
    let differs = |path: &'a SitePath| -> Result<_, Diagnostic> {
        let is_laid_out_anew = !has_same_layout && site.page_at(path).is_some();
        let differs = is_laid_out_anew || base.content_at(path)? != site.content_at(path)?;
        Ok(differs.then_some(path))
    };
    let candidates: Vec<_> = site.paths_of_content().collect();
    candidates.into_par_iter().filter_map(|path| differs(path).transpose()).collect()
}

impl Files for PreviewSite<'_> {
    fn paths(&self) -> Vec<&SitePath> {
        self.paths.iter().collect()
    }

    fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic> {
        if *path == SitePath::preview_summary() {
            return Ok(Some(
                summary::markdown(&self.site.atlas.wiki, &self.review, self.published_at)
                    .into_bytes()
                    .into(),
            ));
        }
        let is_front = *path == self.site.atlas.path(&Page::Preview);
        let page = if is_front {
            Some(&Page::Preview)
        } else {
            self.site.page_at(path).filter(|_| self.changed.contains(path))
        };
        let Some(page) = page else {
            let is_page = self.elsewhere.is_some() && path.as_str().ends_with(".html");
            let bytes = self.site.render(path)?;
            return Ok(if is_page {
                bytes.map(|html| self.relinked(path, String::from_utf8_lossy(&html).into_owned()))
            } else {
                bytes
            });
        };
        Ok(Some(self.relinked(path, self.site.render_page(page, Some(&self.review))?)))
    }

    fn is_immutable(&self, path: &SitePath) -> bool {
        self.site.is_immutable(path)
    }
}

impl PreviewSite<'_> {
    fn relinked(&self, path: &SitePath, html: String) -> Cow<'_, [u8]> {
        let html = match self.elsewhere {
            Some(base_url) => {
                relink::to_published(&html, path, Published { base_url, kept: &self.paths })
            }
            None => html,
        };
        html.into_bytes().into()
    }
}
