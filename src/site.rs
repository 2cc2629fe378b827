//! A compiled site: every path that it publishes, and the bytes of each on demand.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::corpus::Corpus;
use crate::diagnostic::Diagnostic;
use crate::graph::Wiki;
use crate::render::{self, Theme};
use crate::route::{self, Atlas, Page, SitePath, Url};
use crate::search::{self, Data};
use crate::source::{Inventory, Project, SourcePath};
use crate::view;

pub struct Site {
    project: Project,
    pub atlas: Atlas,
    theme: Theme,
    routes: BTreeMap<SitePath, Route>,
}

/// How one file of the site is made.
enum Route {
    Page(Page),
    Redirect(Url),
    Data(Data),
    ThemeAsset,
    LunrIndex,
    Copy(SourcePath),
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
        let mut site = Self { project, atlas, theme, routes: BTreeMap::new() };
        site.routes = site.generated().into_iter().collect();

        let copied = inventory.statics.iter().chain(site.atlas.wiki.links.assets());
        for (path, source) in copied.map(|source| (route::asset_path(source), source)) {
            match site.routes.insert(path.clone(), Route::Copy(source.clone())) {
                None | Some(Route::ThemeAsset) => {}
                Some(Route::Copy(other)) if other == *source => {}
                Some(_) => {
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
        }
        Ok(site)
    }

    fn generated(&self) -> Vec<(SitePath, Route)> {
        let atlas = &self.atlas;
        let mut pages = atlas.pages();
        pages.extend(
            pages
                .par_iter()
                .flat_map_iter(|page| view::overflow_pages(&atlas.wiki, page))
                .collect::<Vec<_>>(),
        );
        let mut routes: Vec<_> =
            pages.into_iter().map(|page| (atlas.path(&page), Route::Page(page))).collect();
        routes.extend(atlas.redirects().into_iter().map(|(path, to)| (path, Route::Redirect(to))));
        routes.extend(
            self.theme
                .files
                .under("assets/")
                .map(|(name, _)| (SitePath(format!("assets/{name}")), Route::ThemeAsset)),
        );
        routes.extend(
            self.project
                .config
                .search
                .lunr_index
                .then(|| (SitePath("search_index.json".into()), Route::LunrIndex)),
        );

        let words = (
            SitePath("assets/words.js".into()),
            Data::Json(serde_json::json!(self.theme.words()).to_string()),
        );
        let history = atlas.wiki.corpus.doc_ids().flat_map(|doc| render::history_files(atlas, doc));
        let data = search::Index::build(atlas).files.into_iter().chain(history).chain([words]);
        routes.extend(data.map(|(path, data)| (path, Route::Data(data))));
        routes
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Sorted.
    pub fn paths(&self) -> impl Iterator<Item = &SitePath> {
        self.routes.keys()
    }

    /// `path` is one of [`Site::paths`].
    pub fn render(&self, path: &SitePath) -> Result<Cow<'_, [u8]>, Diagnostic> {
        Ok(match &self.routes[path] {
            Route::Page(page) => self.theme.page(&self.atlas, page)?.into_bytes().into(),
            Route::Redirect(to) => self.theme.redirect(path, to)?.into_bytes().into(),
            Route::Data(data) => render::data_script(data).into(),
            Route::ThemeAsset => self.theme.files.get(&path.0).unwrap_or_default().into(),
            Route::LunrIndex => search::lunr_index(&self.atlas).into_bytes().into(),
            Route::Copy(source) => self.project.read_bytes(source)?.into(),
        })
    }
}
