//! A site as bytes at paths, each rendered when it is asked for.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Site;
use super::routes::Route;
use crate::base::{Code, Diagnostic};
use crate::publish::render;
use crate::publish::route::SitePath;
use crate::publish::search::{self, Data};
use crate::source::ThemeFiles;

/// What `output` writes: a site, or a preview of one.
pub trait Files: Sync {
    fn paths(&self) -> Vec<&SitePath>;

    /// `None` for a path that is not among them.
    fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic>;

    /// The bytes of one of [`Files::paths`].
    fn render_listed(&self, path: &SitePath) -> Result<Cow<'_, [u8]>, Diagnostic> {
        self.render(path)?.ok_or_else(|| {
            let message = format!("the site lists `{}`, but nothing makes it", path.as_str());
            Diagnostic::new(Code::Output, message, "this is a bug in livingwiki; please report it")
        })
    }

    /// Whether a path names its content by hash, so that a file which is there needs no remaking.
    fn is_immutable(&self, path: &SitePath) -> bool;

    /// Whether it may take the place of an earlier output that had these files.
    fn may_replace(&self, _earlier: &BTreeSet<String>) -> bool {
        true
    }
}

impl Files for Site {
    fn paths(&self) -> Vec<&SitePath> {
        // Every page is about to be rendered, so no file need be audited alone.
        self.atlas.wiki.audit();
        // Asked before the join, within which waiting for the data could wait for itself.
        let room = self.room_for_search();
        let (search, data) = rayon::join(|| self.search(room), || self.data());
        self.routes
            .keys()
            .chain(self.companions().keys())
            .chain(data.keys())
            .chain(search.paths())
            .collect()
    }

    fn is_immutable(&self, path: &SitePath) -> bool {
        matches!(self.routes.get(path), Some(Route::Variant(..)))
    }

    fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic> {
        let Some(route) = self.routes.get(path) else {
            if let Some(script) = self.script_at(path) {
                return Ok(Some(script.into()));
            }
            let text = self.companions().get(path).map(|file| self.render_companion(path, file));
            return Ok(text.transpose()?.map(|text| text.into_bytes().into()));
        };
        let pages = || {
            self.routes
                .iter()
                .filter(|(_, route)| matches!(route, Route::Page(_)))
                .map(|(path, _)| path.url())
                .collect()
        };
        Ok(Some(match route {
            Route::Page(page) => self.render_page(page, None)?.into(),
            Route::Redirect(to) => self.theme.redirect(path, to)?.into_bytes().into(),
            Route::Extra(extra) => {
                self.theme.extra(&self.atlas, *extra, pages)?.into_bytes().into()
            }
            Route::Words => render::data_script(&Data::json(self.theme.words())).into(),
            Route::Constants => render::data_script(&render::constants()).into(),
            Route::SearchEngine => search::engine(&self.theme.files).into(),
            Route::ThemeAsset => return Ok(self.theme.files.get(path.as_str()).map(Cow::from)),
            #[cfg(feature = "lunr")]
            Route::LunrIndex => search::lunr_index(&self.atlas).into_bytes().into(),
            #[cfg(not(feature = "lunr"))]
            Route::LunrIndex => return Err(crate::base::Feature::Lunr.missing()),
            Route::Copy(source) => self.project.worktree.read_asset(source)?.into(),
            #[cfg(feature = "image-variants")]
            Route::Variant(source, width) => {
                crate::source::shrink_picture(self.project.worktree.read_asset(source)?, *width)
                    .into()
            }
            #[cfg(not(feature = "image-variants"))]
            Route::Variant(..) => return Err(crate::base::Feature::ImageVariants.missing()),
        }))
    }
}

impl Site {
    /// Renders every file, if the theme has templates of its own. Some faults show only on a page.
    pub fn try_own_templates(&self) -> Result<(), Diagnostic> {
        let built_in = ThemeFiles::default();
        if self.theme.files.under("templates/").eq(built_in.under("templates/")) {
            return Ok(());
        }
        let is_copy = |route: &Route| matches!(route, Route::Copy(_) | Route::Variant(..));
        let made = self.routes.iter().filter(|(_, route)| !is_copy(route)).map(|(path, _)| path);
        let paths: Vec<_> = made.chain(self.companions().keys()).collect();
        paths.par_iter().find_map_first(|path| self.render(path).err()).map_or(Ok(()), Err)
    }

    pub(super) fn script_at(&self, path: &SitePath) -> Option<Vec<u8>> {
        if !path.as_str().ends_with(".js") {
            None
        } else if path.is_in_search_index() {
            self.search_script(path, self.room_for_search())
        } else {
            self.data().get(path).map(render::data_script)
        }
    }
}
