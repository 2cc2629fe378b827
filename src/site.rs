//! A compiled site: every path that it publishes, and the bytes of each on demand.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::check::{self, Finding};
use crate::corpus::Corpus;
use crate::diagnostic::Diagnostic;
use crate::graph::Wiki;
use crate::picture;
use crate::render::{self, Extra, Theme};
use crate::review::Review;
use crate::route::{self, Atlas, Page, ROWS_PER_PAGE, SitePath, Url};
use crate::search::{self, Data};
use crate::source::{Inventory, Project, SourcePath};
use crate::view::{self, Viewer};

pub struct Site {
    pub project: Project,
    pub atlas: Atlas,
    theme: Theme,
    findings: Vec<Finding>,
    routes: BTreeMap<SitePath, Route>,
    /// Made on first use, so that `serve` shows a changed page without waiting for it.
    search: OnceLock<BTreeMap<SitePath, Data>>,
}

/// What `output` writes: a site, or a preview of one.
pub trait Files: Sync {
    fn paths(&self) -> Vec<&SitePath>;

    /// `None` for a path that is not among them.
    fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic>;

    /// Whether a path names its content by hash, so that a file which is there needs no remaking.
    fn is_immutable(&self, path: &SitePath) -> bool;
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
    let wiki = Wiki::new(corpus, project, &inventory, report);
    report.retain(|problem| project.config.check.reports(problem));
    Ok((Atlas::new(wiki), inventory))
}

/// The faults among `reported`, then what the checks find and `site.toml` does not silence.
pub fn findings(project: &Project, atlas: &Atlas, reported: &[Diagnostic]) -> Vec<Finding> {
    let faults = reported
        .iter()
        .filter(|problem| problem.is_fault())
        .map(|problem| Finding { diagnostic: problem.clone(), passage: None });
    let found = check::findings(&atlas.wiki)
        .into_iter()
        .filter(|finding| project.config.check.reports(&finding.diagnostic));
    faults.chain(found).collect()
}

impl Site {
    pub fn compile(project: Project, report: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let (atlas, inventory) = link(&project, report)?;
        let theme = Theme::new(project.theme(report)?, &project.config, &atlas)?;
        let findings = findings(&project, &atlas, report);
        let mut site = Self {
            project,
            atlas,
            theme,
            findings,
            routes: BTreeMap::new(),
            search: OnceLock::new(),
        };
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

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn word(&self, key: &str) -> &str {
        self.theme.words().get(key).map_or("", String::as_str)
    }

    pub fn page_at(&self, path: &SitePath) -> Option<&Page> {
        if let Route::Page(page) = self.routes.get(path)? { Some(page) } else { None }
    }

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

    /// The styles, scripts and words that any page needs.
    pub fn paths_of_theme(&self) -> impl Iterator<Item = &SitePath> {
        self.routes.keys().filter(|path| {
            path.0.strip_prefix("assets/").is_some_and(|name| !name.starts_with("cards/"))
        })
    }

    pub fn render_page(&self, page: &Page, review: Option<&Review>) -> Result<String, Diagnostic> {
        self.theme.page(&self.atlas, &self.findings, page, review)
    }
}

impl Files for Site {
    fn paths(&self) -> Vec<&SitePath> {
        self.routes.keys().chain(self.search().keys()).collect()
    }

    fn is_immutable(&self, path: &SitePath) -> bool {
        matches!(self.routes.get(path), Some(Route::Variant(..)))
    }

    fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic> {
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
            Route::Page(page) => self.render_page(page, None)?.into_bytes().into(),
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
