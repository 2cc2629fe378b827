//! What a preview compares between two sites.

use super::Site;
use super::routes::Route;
use crate::base::Diagnostic;
use crate::publish::route::{SitePath, Url};
use crate::publish::view::{SiteData, View};
use crate::source::SourcePath;

/// What a file of the site says, in a form that two sites can compare.
#[derive(PartialEq)]
pub enum Content<'a> {
    Page(View),
    Redirect(&'a Url),
    Bytes(Vec<u8>),
    /// Its path holds the hash of its content.
    Variant,
}

impl Site {
    /// The pages, and the images and other files that they show.
    pub fn paths_of_content(&self) -> impl Iterator<Item = &SitePath> {
        let is_content = |route: &Route| {
            matches!(
                route,
                Route::Page(_) | Route::Redirect(_) | Route::Copy(_) | Route::Variant(..)
            )
        };
        self.routes.iter().filter(move |(_, route)| is_content(route)).map(|(path, _)| path)
    }

    /// `None` for a path that is not among [`Site::paths_of_content`].
    pub fn content_at(&self, path: &SitePath) -> Result<Option<Content<'_>>, Diagnostic> {
        Ok(match self.routes.get(path) {
            Some(Route::Page(page)) => {
                let (indexes, findings) = (&self.theme.indexes, &self.findings);
                let data = SiteData { indexes, findings, review: None };
                Some(Content::Page(View::of(self.context("").for_comparing(), page, data)))
            }
            Some(Route::Redirect(to)) => Some(Content::Redirect(to)),
            Some(Route::Copy(source)) => {
                Some(Content::Bytes(self.project.worktree.read_asset(source)?))
            }
            Some(Route::Variant(..)) => Some(Content::Variant),
            _ => None,
        })
    }

    /// Whether the two sites make the same page of the same view.
    pub fn has_layout_of(&self, other: &Self) -> bool {
        let [these, those] = [self, other].map(|site| site.theme.files.under("templates/"));
        let [this, that] = [self, other].map(|site| {
            (site.theme.words(), &site.project.config.title, &site.project.config.notice)
        });
        these.eq(those) && this == that
    }

    /// The images, attachments and files of `static/` that it publishes as they are.
    pub fn copied_files(&self) -> impl Iterator<Item = &SourcePath> {
        self.routes.values().filter_map(|route| match route {
            Route::Copy(source) => Some(source),
            _ => None,
        })
    }

    /// The scripts that hold history, hover cards and the rows of indexes.
    pub fn paths_of_data(&self) -> impl Iterator<Item = &SitePath> {
        self.data().keys()
    }

    /// The styles, scripts and words that any page needs.
    pub fn paths_of_theme(&self) -> impl Iterator<Item = &SitePath> {
        self.routes.keys().filter(|path| path.is_in_theme())
    }
}
