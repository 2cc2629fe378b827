//! Finds the files that `site.toml` names, and gives each one role.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

use super::git::unfetched_submodule;
use super::patterns::Patterns;
use super::worktree::is_content;
use super::{Project, SourcePath, Worktree, exclusions};
use crate::base::{CONFIG_FILE, Code, Diagnostic, SectionRoles, Setting, Sink, Withholding};

/// The site's files by role, each list sorted by path.
pub struct Inventory {
    /// One for each `[[doc]]`.
    pub docs: Vec<DocFiles>,
    pub notes: Vec<SourcePath>,
    /// Everything under `static/`.
    pub statics: Vec<SourcePath>,
}

/// The files of one `[[doc]]`.
pub struct DocFiles {
    /// Its place in `site.toml`.
    pub index: usize,
    /// Today's text, if `path` is set.
    pub current: Option<SourcePath>,
    pub snapshots: Vec<SourcePath>,
    pub briefings: Vec<SourcePath>,
    pub roles: SectionRoles,
    pub withhold: Vec<Withholding>,
}

impl DocFiles {
    /// A hash of what the doc's history is read from: the newest commit, the doc's files, and
    /// the settings that bear on it. While it is unchanged, `serve` reuses the history.
    pub fn sources_hash(&self, project: &Project) -> u64 {
        let mut hasher = Xxh3Default::new();
        self.roles.hash(&mut hasher);
        self.withhold.iter().for_each(|entry| entry.written.hash(&mut hasher));
        project.config.exclude.iter().for_each(|entry| entry.value.hash(&mut hasher));
        self.current
            .as_ref()
            .map(|path| project.repository.holding(path).0.state())
            .hash(&mut hasher);
        for path in self.current.iter().chain(&self.snapshots) {
            let file = project.worktree.read(path, &Sink::ignored());
            (path, file.ok().map(|file| file.text)).hash(&mut hasher);
        }
        hasher.finish()
    }
}

impl Inventory {
    /// A file that several keys match is a doc or snapshot first, then a briefing, then a note.
    pub fn find(
        Project { config, worktree, .. }: &Project,
        sink: &Sink,
    ) -> Result<Self, Diagnostic> {
        exclusions::check(&config.exclude, worktree, sink)?;
        let theme = config
            .theme
            .is_written()
            .then(|| (format!("themes/{}", config.theme.value), &config.theme));
        let stored = [&config.decisions, &config.metadata].map(|file| (file.value.clone(), file));
        for (path, setting) in theme.into_iter().chain(stored) {
            let fetched = worktree.refuse_unfetched(&SourcePath::new(path));
            fetched.map_err(|error| error.at(CONFIG_FILE, setting.position))?;
        }
        let mut finder = Finder { worktree, taken: BTreeSet::new(), sink };
        let mut docs = Vec::new();
        for doc in &config.docs {
            let current =
                doc.path.as_ref().map(|path| finder.claim_doc(path)).transpose()?.flatten();
            docs.push(DocFiles {
                index: docs.len(),
                current,
                snapshots: Vec::new(),
                briefings: Vec::new(),
                roles: doc.roles.clone(),
                withhold: doc.withhold.clone(),
            });
        }
        for (files, doc) in docs.iter_mut().zip(&config.docs) {
            files.snapshots = finder.claim(doc.snapshots.as_slice())?;
        }
        for (files, doc) in docs.iter_mut().zip(&config.docs) {
            files.briefings = finder.claim(&doc.briefings)?;
        }
        let notes = finder.claim(&config.notes)?;
        let is_static = |path: &SourcePath, _| {
            let is_for_hosts = [".well-known", ".nojekyll", ".htaccess"].contains(&path.name());
            (is_for_hosts || is_content(path)) && !worktree.excludes(path)
        };
        let mut statics = worktree.walk("static", &is_static, sink);
        statics.retain(|path| sink.recover(worktree.refuse_pointer(path)).is_some());
        statics.sort();
        let in_static =
            worktree.unfetched_submodules().iter().filter(|path| path.lies_in("static"));
        sink.report_all(in_static.map(|path| unfetched_submodule(path).in_file(path)));
        Ok(Self { docs, notes, statics })
    }

    pub(super) fn into_paths(self) -> impl Iterator<Item = SourcePath> {
        let of_doc =
            |doc: DocFiles| doc.current.into_iter().chain(doc.snapshots).chain(doc.briefings);
        self.docs.into_iter().flat_map(of_doc).chain(self.notes).chain(self.statics)
    }
}

struct Finder<'a> {
    worktree: &'a Worktree,
    taken: BTreeSet<SourcePath>,
    sink: &'a Sink,
}

impl Finder<'_> {
    fn claim_doc(&mut self, setting: &Setting) -> Result<Option<SourcePath>, Diagnostic> {
        let path = SourcePath::new(&setting.value);
        self.worktree
            .refuse_unfetched(&path)
            .map_err(|error| error.at(CONFIG_FILE, setting.position))?;
        if !self.worktree.root.join(&path).is_file() {
            let help = "correct `path`, or remove it to build from the briefings alone";
            let error =
                Diagnostic::new(Code::MissingFile, format!("the doc `{path}` is not a file"), help);
            return Err(error.at(CONFIG_FILE, setting.position));
        }
        if !path.is_text() && path.is_hidden() {
            let error = Diagnostic::new(
                Code::Config,
                format!("`{path}` is a hidden file, and no doc"),
                "name a .md or .txt file",
            );
            return Err(error.at(CONFIG_FILE, setting.position));
        }
        self.taken.insert(path);
        Ok(self.worktree.walk(&setting.value, &|_, _| true, self.sink).pop())
    }

    fn claim(&mut self, settings: &[Setting]) -> Result<Vec<SourcePath>, Diagnostic> {
        let mut claimed = Vec::new();
        for setting in settings {
            let mut found = self.matches(setting)?;
            found.retain(|path| !self.worktree.excludes(path) && self.taken.insert(path.clone()));
            claimed.append(&mut found);
        }
        claimed.sort();
        Ok(claimed)
    }

    fn matches(&mut self, setting: &Setting) -> Result<Vec<SourcePath>, Diagnostic> {
        let value = &setting.value;
        // A name that exists is taken literally, even if it holds brackets.
        let is_literal = self.worktree.root.join(value).exists();
        let pattern =
            (!is_literal).then(|| Patterns::new(std::slice::from_ref(setting))).transpose()?;
        let start =
            value.split('/').take_while(|part| is_literal || !part.contains(['*', '?', '[', '{']));
        let wanted = |path: &SourcePath, is_folder: bool| {
            let depth = |path: &str| path.matches('/').count();
            let may_hold_matches =
                is_folder && (value.contains("**") || depth(path.as_str()) < depth(value));
            let is_named = pattern
                .as_ref()
                .is_none_or(|pattern| may_hold_matches || pattern.covers(path.as_str()));
            is_named
                && is_content(path)
                && (is_folder || path.is_text())
                && !self.worktree.excludes(path)
        };
        let met = Sink::default();
        let start =
            SourcePath::new(start.filter(|part| *part != ".").collect::<Vec<_>>().join("/"));
        let mut found = self.worktree.walk(start.as_str(), &wanted, &met);
        let unfetched = self.worktree.unfetched_submodules().iter().filter(|folder| {
            start.lies_in(folder.as_str())
                || folder.lies_in(start.as_str()) && !folder.is_hidden() && wanted(folder, true)
        });
        met.report_all(
            unfetched.map(|path| unfetched_submodule(path).at(CONFIG_FILE, setting.position)),
        );
        let problems = met.take();
        let is_whole = problems
            .iter()
            .all(|problem| ![Code::Unreadable, Code::Submodule].contains(&problem.code));
        self.sink.report_all(problems);
        found.retain(SourcePath::is_text);
        if found.is_empty() && is_whole && !self.worktree.root.join(value).is_dir() {
            let message = format!("`{value}` matches no .md or .txt file");
            let warning = Diagnostic::new(
                Code::NoMatch,
                message,
                "paths start at the folder that holds site.toml",
            );
            self.sink.report(warning.at(CONFIG_FILE, setting.position));
        }
        Ok(found)
    }
}
