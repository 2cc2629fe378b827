//! A compiled site: every path that it publishes, and the bytes of each on demand.
//!
//! [`Site::compile`] `open`s the project and lists the `routes`, `files` renders them, `companion` makes the files for
//! programs, and `compare` serves a preview.

mod companion;
mod compare;
mod files;
mod hosts;
mod open;
mod routes;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::OnceLock;

pub use files::Files;
pub use open::{OpenSite, SiteOptions, link, link_within};

use self::companion::Companion;
use self::routes::{Route, pages};
use crate::base::{Diagnostic, Sink, Timings};
use crate::model::{Finding, Review, find_inconsistencies};
use crate::publish::render;
use crate::publish::route::{Atlas, Page, SitePath};
use crate::publish::search::Data;
use crate::publish::view::{HoverCard, anchors_by_page, news_by_month};
use crate::source::Project;

/// An open site that also knows every path, and renders a file when it is asked for.
pub struct Site {
    open: OpenSite,
    findings: Vec<Finding>,
    routes: BTreeMap<SitePath, Route>,
    /// Made on first use: hover cards, history, news, the rows of indexes and the anchors of long sections.
    data: OnceLock<Scripts>,
    /// Likewise: the files for programs.
    companions: OnceLock<BTreeMap<SitePath, Companion>>,
}

/// An output folder also holds its manifest and its lock, which a host counts like any file.
pub const BOOKKEEPING_FILES: usize = 2;

type Scripts = BTreeMap<SitePath, Data>;

/// The faults among `reported`, then what the checks find and `site.toml` does not silence.
pub fn findings(project: &Project, atlas: &Atlas, reported: &[Diagnostic]) -> Vec<Finding> {
    let faults = reported
        .iter()
        .filter(|problem| problem.is_fault())
        .map(|problem| Finding::from(problem.clone()));
    let all = faults.chain(find_inconsistencies(&atlas.wiki));
    all.filter(|finding| project.config.check.reports(&finding.diagnostic)).collect()
}

impl Site {
    /// A fault in a single file goes to `sink`, and leaves that file out.
    pub fn compile(
        project: Project,
        options: SiteOptions,
        timings: &Timings,
        sink: &Sink,
    ) -> Result<Self, Diagnostic> {
        let mut open = OpenSite::open(project, options, timings, sink)?;
        timings.stage("find names", || open.atlas.wiki.prepare_topics());
        open.theme.add_indexes(&open.atlas);
        let OpenSite { project, atlas, theme, .. } = &open;
        let (findings, pages) = timings.stage("check, and list pages", || {
            rayon::join(|| findings(project, atlas, &sink.so_far()), || pages(atlas, theme))
        });
        let (routes, data, companions) = Default::default();
        let mut site = Self { open, findings, routes, data, companions };
        let page_count = pages.iter().filter(|(_, route)| matches!(route, Route::Page(_))).count();
        site.routes = pages.into_iter().chain(site.supporting_files(page_count)).collect();
        site.add_copies()?;
        sink.report_all(site.troublesome_copies());
        Ok(site)
    }

    /// How many files `max_files` leaves to the search index.
    fn room_for_search(&self) -> Option<usize> {
        let most = self.project.config.max_files?.get();
        Some(most.saturating_sub(
            self.routes.len() + self.companions().len() + self.data().len() + BOOKKEEPING_FILES,
        ))
    }

    fn data(&self) -> &Scripts {
        self.data.get_or_init(|| {
            let (atlas, cx) = (&self.atlas, self.context(""));
            let history =
                atlas.wiki.corpus.doc_ids().flat_map(|doc| render::history_files(atlas, doc));
            let rows = self
                .theme
                .indexes
                .iter()
                .map(|index| (atlas.rows_file(&index.page), Data::json(&index.table.rows)));
            let news = atlas.wiki.corpus.doc_ids().flat_map(|doc| {
                let path = move |month| atlas.history_file(doc, &format!("news-{month}"));
                let months = news_by_month(cx, doc).into_iter();
                months.map(move |(month, days)| (path(month), Data::json(&days)))
            });
            let anchors = atlas.wiki.corpus.doc_ids().flat_map(|doc| anchors_by_page(cx, doc));
            let anchors = anchors.map(|(path, pages)| (path, Data::json(&pages)));
            let cards = render::card_files(HoverCard::all(cx));
            history.chain(news).chain(cards).chain(rows).chain(anchors).collect()
        })
    }

    /// Those whose paths no file or folder of the user's has taken.
    fn companions(&self) -> &BTreeMap<SitePath, Companion> {
        self.companions.get_or_init(|| {
            let is_taken = |path: &SitePath| {
                let folder = SitePath::requested(format!("{}/", path.as_str()));
                let next = self.routes.range(&folder..).next();
                self.routes.contains_key(path)
                    || next.is_some_and(|(next, _)| next.as_str().starts_with(folder.as_str()))
            };
            Companion::all(&self.atlas).into_iter().filter(|(path, _)| !is_taken(path)).collect()
        })
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn page_at(&self, path: &SitePath) -> Option<&Page> {
        if let Route::Page(page) = self.routes.get(path)? { Some(page) } else { None }
    }

    pub fn render_page(&self, page: &Page, review: Option<&Review>) -> Result<Vec<u8>, Diagnostic> {
        self.theme.page(&self.atlas, &self.findings, page, review)
    }
}

impl Deref for Site {
    type Target = OpenSite;

    fn deref(&self) -> &OpenSite {
        &self.open
    }
}
