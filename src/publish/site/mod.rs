//! A compiled site: every path that it publishes, and the bytes of each on demand.
//!
//! [`Site::compile`] lists the `routes`, `files` renders them, `companion` makes the files for
//! programs, and `compare` serves a preview.

mod companion;
mod compare;
mod files;
mod hosts;
mod routes;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub use files::Files;

use self::companion::Companion;
use self::routes::{Route, pages};
use crate::base::{Date, Diagnostic, Sink, Timings};
use crate::model::{Finding, Review, Scope, Wiki, absent_named_sections, find_inconsistencies};
use crate::parse::{Form, PublicText};
use crate::publish::Words;
use crate::publish::lean::unmet_needs;
use crate::publish::render::{self, Theme};
use crate::publish::route::{Atlas, Page, SitePath};
use crate::publish::search::{self, Data};
use crate::publish::view::{Context, HoverCard, SiteData, View, news_by_month};
use crate::source::{Inventory, Project, ThemeFiles, Vetted};

/// A wiki with its theme. It knows every path, and renders a file when it is asked for.
pub struct Site {
    pub project: Project,
    pub atlas: Atlas,
    pub(super) theme: Theme,
    findings: Vec<Finding>,
    routes: BTreeMap<SitePath, Route>,
    /// Made on first use, so that `serve` shows a changed page without waiting for it.
    search: OnceLock<search::Index>,
    /// Likewise: hover cards, history, news and the rows of indexes.
    data: OnceLock<Scripts>,
    /// Likewise: the files for programs.
    companions: OnceLock<BTreeMap<SitePath, Companion>>,
}

/// An output folder also holds its manifest and its lock, which a host counts like any file.
pub const BOOKKEEPING_FILES: usize = 2;

type Scripts = BTreeMap<SitePath, Data>;

/// How a site differs from a plain build of its project.
#[derive(Clone, Copy, Default)]
pub struct SiteOptions<'a> {
    /// The site of the last build. Files that have not changed since are not parsed again.
    pub earlier: Option<&'a Site>,
    /// Briefings and notes from before this day are left out.
    pub since: Option<Date>,
    /// For a branch under review, the only code that its pages may run.
    pub vetted: Option<&'a Vetted>,
}

/// Reads and links a project, for the commands that render no page.
pub fn link(project: &Project, sink: &Sink) -> Result<Atlas, Diagnostic> {
    link_within(project, Scope::default(), sink)
}

pub fn link_within(project: &Project, scope: Scope, sink: &Sink) -> Result<Atlas, Diagnostic> {
    let inventory = Inventory::find(project, sink)?;
    let atlas = Atlas::new(Wiki::build(project, &inventory, scope, &Timings::default(), sink));
    sink.report_all(atlas.reserved_names());
    sink.report_all(absent_named_sections(&project.config, &atlas.wiki));
    sink.report_all(project.worktree.note_on_ignored_files());
    Ok(atlas)
}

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
        let mut inventory = timings.stage("find files", || Inventory::find(&project, sink))?;
        // A file of `static/` is copied unread, and may be a symlink to a draft.
        inventory.statics.retain(|path| {
            let file = path.is_text().then(|| project.worktree.read(path, &Sink::ignored()).ok());
            file.flatten().is_none_or(|file| !PublicText::of(&file, Form::AsNamed).is_draft)
        });
        if let Some(vetted) = options.vetted {
            vetted.filter_statics(&project.worktree, &mut inventory.statics, sink);
        }
        let earlier = options
            .earlier
            .filter(|site| site.project.config.vocabulary == project.config.vocabulary);
        let scope = Scope {
            earlier: earlier.map(|site| &site.atlas.wiki.corpus),
            since: options.since,
            drafts: None,
        };
        let atlas = Atlas::new(Wiki::build(&project, &inventory, scope, timings, sink));
        sink.report_all(atlas.reserved_names());
        sink.report_all(absent_named_sections(&project.config, &atlas.wiki));
        sink.report_all(unmet_needs(&project.config, &atlas.wiki));
        let theme_files = match options.vetted {
            Some(vetted) => vetted.theme.clone(),
            None => ThemeFiles::read(&project, sink)?,
        };
        sink.report_all(project.worktree.note_on_ignored_files());
        let theme = Theme::new(theme_files, &project.config, &atlas)?;
        let (findings, pages) = timings.stage("check, and list pages", || {
            rayon::join(|| findings(&project, &atlas, &sink.so_far()), || pages(&atlas, &theme))
        });
        let (search, data, companions) = Default::default();
        let mut site = Self {
            project,
            atlas,
            theme,
            findings,
            routes: BTreeMap::new(),
            search,
            data,
            companions,
        };
        let page_count = pages.iter().filter(|(_, route)| matches!(route, Route::Page(_))).count();
        site.routes = pages.into_iter().chain(site.supporting_files(page_count)).collect();
        site.add_copies(&inventory.statics)?;
        sink.report_all(site.troublesome_copies());
        Ok(site)
    }

    /// `room` is that of [`Site::room_for_search`].
    fn search(&self, room: Option<usize>) -> &search::Index {
        self.search
            .get_or_init(|| search::Index::build(&self.atlas, &self.project.config.search, room))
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
            let (atlas, cx) = (&self.atlas, Context::new(&self.atlas, self.theme.words(), ""));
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
            history.chain(news).chain(render::card_files(HoverCard::all(cx))).chain(rows).collect()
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

    /// `root` is what the links in its text start with.
    pub(super) fn context<'a>(&'a self, root: &'a str) -> Context<'a> {
        Context::new(&self.atlas, self.theme.words(), root)
    }

    /// Where the site is published, or nothing.
    pub(super) fn base_url(&self) -> &str {
        self.project.config.base_url.as_deref().unwrap_or_default()
    }

    pub(super) fn view(&self, cx: Context, page: &Page) -> View {
        let (indexes, findings) = (&self.theme.indexes, &self.findings);
        View::of(cx, page, SiteData { indexes, findings, review: None })
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn words(&self) -> &Words {
        self.theme.words()
    }

    pub fn word(&self, key: &str) -> &str {
        Context::new(&self.atlas, self.theme.words(), "").word(key)
    }

    pub fn page_at(&self, path: &SitePath) -> Option<&Page> {
        if let Route::Page(page) = self.routes.get(path)? { Some(page) } else { None }
    }

    pub fn render_page(&self, page: &Page, review: Option<&Review>) -> Result<Vec<u8>, Diagnostic> {
        self.theme.page(&self.atlas, &self.findings, page, review)
    }
}
