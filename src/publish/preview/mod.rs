//! A site for review: the wiki with its changed pages marked, `preview.html` and `summary.md`.
//!
//! `changes` finds what differs from the merge base's site. A partial preview keeps only that, and
//! `relink` points its other links at the published wiki.

mod changes;
mod relink;
mod summary;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::base::Diagnostic;
use crate::model::Review;
use crate::publish::route::{Page, Published, SitePath};
use crate::publish::site::{Files, Site};
use crate::source::SourcePath;

/// The files of a preview.
pub struct PreviewSite<'a> {
    site: &'a Site,
    base: &'a Site,
    review: Review,
    /// The pages and files whose content differs from the base's.
    changed: BTreeSet<SitePath>,
    /// The base's side of each asset that is replaced or removed.
    old_assets: BTreeMap<SitePath, SourcePath>,
    paths: BTreeSet<SitePath>,
    published_at: Option<&'a str>,
    is_partial: bool,
}

impl<'a> PreviewSite<'a> {
    /// A partial preview keeps only what changed, and its links to the rest lead to `published_at`.
    pub fn new(
        site: &'a Site,
        base: &'a Site,
        mut review: Review,
        published_at: Option<&'a str>,
        is_partial: bool,
    ) -> Result<Self, Diagnostic> {
        let is_partial = is_partial && published_at.is_some();
        review.assets = changes::assets(site, base)?;
        review.settings = changes::settings(site, base);
        let changed = changes::content(site, base, &review)?;
        let old_assets: BTreeMap<_, _> = review
            .assets
            .iter()
            .filter(|asset| asset.old.as_ref().is_some_and(|old| old.is_copied))
            .map(|asset| (SitePath::old_copy_of(&asset.path), asset.path.clone()))
            .collect();

        let mut paths =
            BTreeSet::from([site.atlas.path(&Page::Preview), SitePath::preview_summary()]);
        paths.extend(old_assets.keys().cloned());
        if is_partial {
            paths.extend(changed.iter().chain(site.paths_of_theme()).cloned());
            paths.extend(changes::data(site, base)?);
        } else {
            paths.extend(site.paths().into_iter().cloned());
        }
        Ok(Self { site, base, review, changed, old_assets, paths, published_at, is_partial })
    }

    /// A file as a whole preview has it.
    fn render_whole(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic> {
        let marked = |page| self.site.render_page(page, Some(&self.review));
        let bytes = if *path == SitePath::preview_summary() {
            Ok(summary::markdown(&self.site.atlas.wiki, &self.review, self.published_at)
                .into_bytes())
        } else if *path == self.site.atlas.path(&Page::Preview) {
            marked(&Page::Preview)
        } else if let Some(source) = self.old_assets.get(path) {
            self.base.project.worktree.read_asset(source)
        } else if let Some(page) = self.site.page_at(path).filter(|_| self.changed.contains(path)) {
            marked(page)
        } else {
            return self.site.render(path);
        };
        bytes.map(|bytes| Some(bytes.into()))
    }
}

impl Files for PreviewSite<'_> {
    fn paths(&self) -> Vec<&SitePath> {
        self.paths.iter().collect()
    }

    fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic> {
        let bytes = self.render_whole(path)?;
        let Some(base_url) = self.published_at.filter(|_| self.is_partial) else {
            return Ok(bytes);
        };
        let published = Published { base_url, kept: &self.paths };
        Ok(bytes.map(|bytes| {
            if *path == SitePath::theme_asset("core.js") {
                [&bytes, relink::list_for_scripts(published).as_bytes()].concat().into()
            } else if path.as_str().ends_with(".html") {
                let html = String::from_utf8_lossy(&bytes);
                relink::to_published(&html, path, published).into_bytes().into()
            } else {
                bytes
            }
        }))
    }

    fn is_immutable(&self, path: &SitePath) -> bool {
        self.site.is_immutable(path)
    }

    fn may_replace(&self, earlier: &BTreeSet<String>) -> bool {
        let own = [self.site.atlas.path(&Page::Preview), SitePath::preview_summary()];
        earlier.is_empty() || own.iter().all(|path| earlier.contains(path.as_str()))
    }
}
