//! A compiled site: every path that it publishes, and the bytes of each on demand.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::base::{Code, Date, Diagnostic, Sink, Timings};
use crate::model::{Finding, Review, Scope, Wiki, find_inconsistencies};
use crate::publish::companion::Companion;
use crate::publish::lean::unmet_needs;
use crate::publish::render::{self, Extra, Theme};
use crate::publish::route::{Atlas, Page, SitePath, Url};
use crate::publish::search::{self, Data};
use crate::publish::view::{self, Context, HoverCard, SiteData, View};
use crate::source::{Inventory, Project, SourcePath, ThemeFiles, Vetted};

/// A wiki with its theme. It knows every path, and renders a file when it is asked for.
pub struct Site {
    pub project: Project,
    pub atlas: Atlas,
    pub(super) theme: Theme,
    findings: Vec<Finding>,
    routes: BTreeMap<SitePath, Route>,
    /// Made on first use, so that `serve` shows a changed page without waiting for it.
    search: OnceLock<search::Index>,
    /// Likewise: hover cards, history and the rows of indexes.
    data: OnceLock<Scripts>,
    /// Likewise: the files for programs.
    companions: OnceLock<BTreeMap<SitePath, Companion>>,
}

/// An output folder also holds its manifest and its lock, which a host counts like any file.
const BOOKKEEPING_FILES: usize = 2;

type Scripts = BTreeMap<SitePath, Data>;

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
}

/// How one file of the site is made.
enum Route {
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
    Variant(SourcePath, u32),
}

/// What a file of the site says, in a form that two sites can compare.
#[derive(PartialEq)]
pub enum Content<'a> {
    Page(View),
    Redirect(&'a Url),
    Bytes(Vec<u8>),
    /// Its path holds the hash of its content.
    Variant,
}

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
    let inventory = Inventory::find(project, sink)?;
    let atlas =
        Atlas::new(Wiki::build(project, &inventory, Scope::default(), &Timings::default(), sink));
    sink.report_all(atlas.reserved_names());
    Ok(atlas)
}

/// The faults among `reported`, then what the checks find and `site.toml` does not silence.
pub fn findings(project: &Project, atlas: &Atlas, reported: &[Diagnostic]) -> Vec<Finding> {
    let faults = reported
        .iter()
        .filter(|problem| problem.is_fault())
        .map(|problem| Finding { diagnostic: problem.clone(), passage: None });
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
        if let Some(vetted) = options.vetted {
            vetted.filter_statics(&project.worktree, &mut inventory.statics, sink);
        }
        let earlier = options
            .earlier
            .filter(|site| site.project.config.vocabulary == project.config.vocabulary);
        let scope =
            Scope { earlier: earlier.map(|site| &site.atlas.wiki.corpus), since: options.since };
        let atlas = Atlas::new(Wiki::build(&project, &inventory, scope, timings, sink));
        sink.report_all(atlas.reserved_names());
        sink.report_all(unmet_needs(&project.config, &atlas.wiki));
        let theme_files = match options.vetted {
            Some(vetted) => vetted.theme.clone(),
            None => ThemeFiles::read(&project, sink)?,
        };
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
        site.routes = pages.into_iter().chain(site.supporting_files()).collect();
        let copied = inventory.statics.iter().chain(site.atlas.wiki.links.assets());
        for (path, source) in copied.map(|source| (SitePath::copy_of(source), source)) {
            let is_free = match site.routes.insert(path.clone(), Route::Copy(source.clone())) {
                None => {
                    !path.is_in_search_index()
                        && !path.is_bookkeeping()
                        && site.script_at(&path).is_none()
                }
                Some(Route::Copy(other)) => other == *source,
                Some(Route::Page(Page::Topics | Page::Topic(_) | Page::TopicPeriod(..))) => true,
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
        Ok(site)
    }

    fn supporting_files(&self) -> Vec<(SitePath, Route)> {
        let (atlas, config) = (&self.atlas, &self.project.config);
        let assets = self.theme.files.under("assets/");
        let assets = assets.filter(|(name, _)| !search::is_engine_part(name));
        let mut routes: Vec<_> =
            assets.map(|(name, _)| (SitePath::theme_asset(name), Route::ThemeAsset)).collect();
        routes.extend(Extra::all(config).map(|extra| (extra.path(), Route::Extra(extra))));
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

    /// `room` is that of [`Site::room_for_search`].
    fn search(&self, room: Option<usize>) -> &search::Index {
        self.search.get_or_init(|| search::Index::build(&self.atlas, room))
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
            let history = atlas
                .wiki
                .corpus
                .doc_ids()
                .flat_map(|doc| render::history_files(atlas, doc, &self.theme.files));
            let rows = self
                .theme
                .indexes
                .iter()
                .map(|index| (atlas.rows_file(&index.page), Data::json(&index.table.rows)));
            history.chain(render::card_files(HoverCard::all(cx))).chain(rows).collect()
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

    fn script_at(&self, path: &SitePath) -> Option<Vec<u8>> {
        if !path.as_str().ends_with(".js") {
            None
        } else if path.is_in_search_index() {
            let index = self.search(self.room_for_search());
            index.file(&self.atlas.wiki.corpus, path).as_ref().map(render::data_script)
        } else {
            self.data().get(path).map(render::data_script)
        }
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn word(&self, key: &str) -> &str {
        Context::new(&self.atlas, self.theme.words(), "").word(key)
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

    /// `None` for a path that is not among [`Site::paths_of_content`].
    pub fn content_at(&self, path: &SitePath) -> Result<Option<Content<'_>>, Diagnostic> {
        Ok(match self.routes.get(path) {
            Some(Route::Page(page)) => {
                Some(Content::Page(self.view(self.context("").for_comparing(), page)))
            }
            Some(Route::Redirect(to)) => Some(Content::Redirect(to)),
            Some(Route::Copy(source)) => {
                Some(Content::Bytes(self.project.worktree.read_bytes(source)?))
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

    pub fn render_page(&self, page: &Page, review: Option<&Review>) -> Result<String, Diagnostic> {
        self.theme.page(&self.atlas, &self.findings, page, review)
    }
}

fn pages(atlas: &Atlas, theme: &Theme) -> Vec<(SitePath, Route)> {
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

impl Files for Site {
    fn paths(&self) -> Vec<&SitePath> {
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
            Route::Page(page) => self.render_page(page, None)?.into_bytes().into(),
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
            Route::Copy(source) => self.project.worktree.read_bytes(source)?.into(),
            #[cfg(feature = "image-variants")]
            Route::Variant(source, width) => {
                crate::source::shrink_picture(self.project.worktree.read_bytes(source)?, *width)
                    .into()
            }
            #[cfg(not(feature = "image-variants"))]
            Route::Variant(..) => return Err(crate::base::Feature::ImageVariants.missing()),
        }))
    }
}
