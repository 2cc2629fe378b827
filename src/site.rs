//! A compiled site: every path that it publishes, and the bytes of each on demand.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::corpus::Corpus;
use crate::diagnostic::Diagnostic;
use crate::graph::Wiki;
use crate::picture;
use crate::render::{self, Extra, Theme};
use crate::route::{self, Atlas, Page, ROWS_PER_PAGE, SitePath, Url};
use crate::search::{self, Data};
use crate::source::{Inventory, Project, SourcePath};
use crate::view::{self, Viewer};

pub struct Site {
    pub project: Project,
    pub atlas: Atlas,
    theme: Theme,
    routes: BTreeMap<SitePath, Route>,
    /// Made on first use, so that `serve` shows a changed page without waiting for it.
    search: OnceLock<BTreeMap<SitePath, Data>>,
}

/// How one file of the site is made.
enum Route {
    Page(Page),
    Redirect(Url),
    Extra(Extra),
    Data(Data),
    ThemeAsset,
    LunrIndex,
    Copy(SourcePath),
    /// An image at a smaller width.
    Variant(SourcePath, u32),
}

/// Reads and links a project. Faults in single files go to `report`, and leave those files out.
pub fn link(
    project: &Project,
    report: &mut Vec<Diagnostic>,
) -> Result<(Atlas, Inventory), Diagnostic> {
    let inventory = project.inventory(report)?;
    let corpus = Corpus::read(project, &inventory, report);
    Ok((Atlas::new(Wiki::new(corpus, project, &inventory, report)), inventory))
}

impl Site {
    pub fn compile(project: Project, report: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let (atlas, inventory) = link(&project, report)?;
        let theme = Theme::new(project.theme(report)?, &project.config, &atlas)?;
        let mut site =
            Self { project, atlas, theme, routes: BTreeMap::new(), search: OnceLock::new() };
        site.routes = site.pages().into_iter().chain(site.supporting_files()).collect();

        let copied = inventory.statics.iter().chain(site.atlas.wiki.links.assets());
        for (path, source) in copied.map(|source| (route::asset_path(source), source)) {
            let is_free = match site.routes.insert(path.clone(), Route::Copy(source.clone())) {
                None => !path.0.starts_with(search::FOLDER),
                Some(Route::Copy(other)) => other == *source,
                Some(replaced) => matches!(replaced, Route::ThemeAsset | Route::Extra(_)),
            };
            if !is_free {
                let message =
                    format!("this would replace `{}`, which the wiki writes itself", path.0);
                return Err(Diagnostic::error(
                    "collision",
                    message,
                    "rename it, or override the theme instead",
                )
                .in_file(source));
            }
        }
        Ok(site)
    }

    fn pages(&self) -> Vec<(SitePath, Route)> {
        let (atlas, viewer) = (&self.atlas, Viewer::new(&self.atlas, self.theme.words(), ""));
        let with_its_overflow = |page: Page| {
            let mut more = view::overflow_pages(&atlas.wiki, &page);
            let table = viewer.table(&page);
            more.extend(
                (2..=table.as_ref().map_or(0, |table| table.rows.len().div_ceil(ROWS_PER_PAGE)))
                    .map(|number| page.numbered(number)),
            );
            let rows =
                table.map(|table| (atlas.rows_file(&page), Route::Data(Data::json(&table.rows))));
            more.into_iter()
                .chain([page])
                .map(|page| (atlas.path(&page), Route::Page(page)))
                .chain(rows)
        };
        let mut routes: Vec<_> =
            atlas.pages().into_par_iter().flat_map_iter(with_its_overflow).collect();
        routes.extend(atlas.redirects().into_iter().map(|(path, to)| (path, Route::Redirect(to))));
        routes
    }

    fn supporting_files(&self) -> Vec<(SitePath, Route)> {
        let (atlas, config) = (&self.atlas, &self.project.config);
        let assets = self.theme.files.under("assets/");
        let mut routes: Vec<_> = assets
            .map(|(name, _)| (SitePath(format!("assets/{name}")), Route::ThemeAsset))
            .collect();
        routes.extend(Extra::all(config).map(|extra| (extra.path(), Route::Extra(extra))));
        routes.extend(
            config
                .search
                .lunr_index
                .then(|| (SitePath("search_index.json".into()), Route::LunrIndex)),
        );
        for (source, picture) in &atlas.wiki.pictures {
            let variant = |width| {
                (route::variant_path(source, picture, width), Route::Variant(source.clone(), width))
            };
            routes.extend(picture.variant_widths().map(variant));
        }

        let words = (SitePath("assets/words.js".into()), Data::json(self.theme.words()));
        let history = atlas.wiki.corpus.doc_ids().flat_map(|doc| render::history_files(atlas, doc));
        let cards = render::card_files(Viewer::new(atlas, self.theme.words(), "").cards());
        routes.extend(
            history.chain(cards).chain([words]).map(|(path, data)| (path, Route::Data(data))),
        );
        routes
    }

    fn search(&self) -> &BTreeMap<SitePath, Data> {
        self.search.get_or_init(|| search::Index::build(&self.atlas).files.into_iter().collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &SitePath> {
        self.routes.keys().chain(self.search().keys())
    }

    /// Whether a path names its content by hash, so that a file which is there needs no remaking.
    pub fn is_immutable(&self, path: &SitePath) -> bool {
        matches!(self.routes.get(path), Some(Route::Variant(..)))
    }

    /// `None` for a path that the site does not have.
    pub fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic> {
        let Some(route) = self.routes.get(path) else {
            let data =
                path.0.starts_with(search::FOLDER).then(|| self.search().get(path)).flatten();
            return Ok(data.map(|data| render::data_script(data).into()));
        };
        let pages = || {
            self.routes
                .iter()
                .filter(|(_, route)| matches!(route, Route::Page(_)))
                .map(|(path, _)| path.url())
                .collect()
        };
        Ok(Some(match route {
            Route::Page(page) => self.theme.page(&self.atlas, page)?.into_bytes().into(),
            Route::Redirect(to) => self.theme.redirect(path, to)?.into_bytes().into(),
            Route::Extra(extra) => {
                self.theme.extra(&self.atlas, *extra, pages)?.into_bytes().into()
            }
            Route::Data(data) => render::data_script(data).into(),
            Route::ThemeAsset => self.theme.files.get(&path.0).unwrap_or_default().into(),
            Route::LunrIndex => search::lunr_index(&self.atlas).into_bytes().into(),
            Route::Copy(source) => self.project.read_bytes(source)?.into(),
            Route::Variant(source, width) => {
                picture::shrink(self.project.read_bytes(source)?, *width).into()
            }
        }))
    }
}
