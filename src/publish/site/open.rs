//! A site before any of its files is listed, which is all that most commands need.

use std::sync::OnceLock;

use crate::base::{Date, Diagnostic, Sink, Timings};
use crate::model::{Scope, Wiki, absent_named_sections};
use crate::parse::{Form, PublicText};
use crate::publish::Words;
use crate::publish::lean::unmet_needs;
use crate::publish::render::{self, Theme};
use crate::publish::route::{Atlas, SitePath};
use crate::publish::search;
use crate::publish::view::Context;
use crate::source::{Inventory, Project, SourcePath, ThemeFiles, Vetted};

/// A wiki with its theme. It answers `show`, `search` and `report`.
pub struct OpenSite {
    pub project: Project,
    pub atlas: Atlas,
    pub(in crate::publish) theme: Theme,
    pub(super) statics: Vec<SourcePath>,
    /// Made on first use, so that `serve` shows a changed page without waiting for it.
    search: OnceLock<search::Index>,
}

/// How a site differs from a plain build of its project.
#[derive(Clone, Copy, Default)]
pub struct SiteOptions<'a> {
    /// The site of the last build. Files that have not changed since are not parsed again.
    pub earlier: Option<&'a OpenSite>,
    /// Briefings and notes from before this day are left out.
    pub since: Option<Date>,
    /// For a branch under review, the only code that its pages may run.
    pub vetted: Option<&'a Vetted>,
    /// Whether it is only searched, which asks what became of no filing.
    pub skips_tracing: bool,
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

impl OpenSite {
    /// A fault in a single file goes to `sink`, and leaves that file out.
    pub fn open(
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
        let earlier = options.earlier.filter(|site| {
            let (old, new) = (&site.project.config, &project.config);
            old.vocabulary == new.vocabulary && old.encoding == new.encoding
        });
        let scope = Scope {
            earlier: earlier.map(|site| &site.atlas.wiki.corpus),
            since: options.since,
            drafts: None,
            skips_tracing: options.skips_tracing,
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
        Ok(Self { project, atlas, theme, statics: inventory.statics, search: OnceLock::new() })
    }

    /// `room` is how many files the index may have. Only the first call's counts.
    pub(super) fn search(&self, room: Option<usize>) -> &search::Index {
        self.search.get_or_init(|| search::Index::build(&self.atlas, &self.project, room))
    }

    pub(in crate::publish) fn search_script(
        &self,
        path: &SitePath,
        room: Option<usize>,
    ) -> Option<Vec<u8>> {
        self.search(room).file(&self.atlas.wiki.corpus, path).as_ref().map(render::data_script)
    }

    /// `root` is what the links in its text start with.
    pub(in crate::publish) fn context<'a>(&'a self, root: &'a str) -> Context<'a> {
        Context::new(&self.atlas, self.theme.words(), root)
    }

    /// Where the site is published, or nothing.
    pub(in crate::publish) fn base_url(&self) -> &str {
        self.project.config.base_url.as_deref().unwrap_or_default()
    }

    pub fn words(&self) -> &Words {
        self.theme.words()
    }

    pub fn word(&self, key: &str) -> &str {
        self.words().word(key)
    }
}
