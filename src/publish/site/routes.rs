//! Which paths a site has, and what makes the file at each.

use rayon::prelude::*;

use super::Site;
use crate::base::{Code, Diagnostic};
use crate::publish::render::{Extra, Theme};
use crate::publish::route::{Atlas, Page, SitePath, Url};
use crate::publish::{search, view};
use crate::source::SourcePath;

/// How one file of the site is made.
pub enum Route {
    Page(Page),
    Redirect(Url),
    Extra(Extra),
    Words,
    Constants,
    SearchEngine,
    ThemeAsset,
    LunrIndex,
    Copy(SourcePath),
    /// An image at a smaller width.
    #[cfg_attr(not(feature = "image-variants"), expect(dead_code))]
    Variant(SourcePath, u32),
}

impl Site {
    pub(super) fn supporting_files(&self, pages: usize) -> Vec<(SitePath, Route)> {
        let (atlas, config) = (&self.atlas, &self.project.config);
        let assets = self.theme.files.under("assets/");
        let assets = assets.filter(|(name, _)| !search::is_engine_part(name));
        let mut routes: Vec<_> =
            assets.map(|(name, _)| (SitePath::theme_asset(name), Route::ThemeAsset)).collect();
        routes.extend(Extra::all(config, pages).map(|extra| (extra.path(), Route::Extra(extra))));
        routes.extend(config.search.lunr_index.then(|| (SitePath::lunr_index(), Route::LunrIndex)));
        for (source, picture) in &atlas.wiki.pictures {
            let variant = |width| {
                (
                    SitePath::image_variant(source, picture, width),
                    Route::Variant(source.clone(), width),
                )
            };
            routes.extend(picture.variant_widths().map(variant));
        }
        routes.push((SitePath::theme_asset(search::ENGINE), Route::SearchEngine));
        routes.push((SitePath::words(), Route::Words));
        routes.push((SitePath::constants(), Route::Constants));
        routes
    }

    /// The files of `static/`, the images and the attachments. Some may replace a file of ours.
    pub(super) fn add_copies(&mut self) -> Result<(), Diagnostic> {
        let (statics, atlas) = (&self.open.statics, &self.open.atlas);
        let copied = statics.iter().chain(atlas.wiki.links.assets());
        for (path, source) in copied.map(|source| (atlas.copy_of(source), source)) {
            let is_free = match self.routes.insert(path.clone(), Route::Copy(source.clone())) {
                None => {
                    !path.is_in_search_index()
                        && !path.is_bookkeeping()
                        && self.script_at(&path).is_none()
                }
                Some(Route::Copy(other)) => other == *source,
                Some(Route::Page(
                    Page::Topics
                    | Page::Topic(_)
                    | Page::TopicPeriod(..)
                    | Page::Audit(_)
                    | Page::Weeks(_)
                    | Page::Week(..),
                )) => true,
                Some(replaced) => matches!(
                    replaced,
                    Route::ThemeAsset | Route::Extra(_) | Route::Page(Page::Folder(_))
                ),
            };
            if !is_free {
                let message =
                    format!("this would replace `{}`, which the wiki writes itself", path.as_str());
                return Err(Diagnostic::new(
                    Code::Collision,
                    message,
                    "rename it, or override the theme instead",
                )
                .in_file(source));
            }
        }
        Ok(())
    }
}

pub fn pages(atlas: &Atlas, theme: &Theme) -> Vec<(SitePath, Route)> {
    let route = |page: Page| (atlas.path(&page), Route::Page(page));
    let with_its_overflow =
        |page: Page| view::overflow_pages(&atlas.wiki, &page).into_iter().chain([page]);
    let mut routes: Vec<_> =
        atlas.pages().into_par_iter().flat_map_iter(with_its_overflow).map(route).collect();
    for index in &theme.indexes {
        routes.extend((2..=index.page_count()).map(|number| route(index.page.numbered(number))));
    }
    routes.extend(atlas.redirects().into_iter().map(|(path, to)| (path, Route::Redirect(to))));
    routes
}
