//! Finds the files that `site.toml` names, and gives each one role.

use std::collections::BTreeSet;
use std::path::Path;

use globset::{Glob, GlobBuilder, GlobSet};
use walkdir::WalkDir;

use super::{MANIFEST_NAME, Project, SourcePath};
use crate::base::{CONFIG_FILE, Code, Diagnostic, Setting, Sink};

/// The site's files by role, each list sorted by path.
pub struct Inventory {
    /// One for each `[[doc]]`.
    pub docs: Vec<DocFiles>,
    pub notes: Vec<SourcePath>,
    /// Everything under `static/`.
    pub statics: Vec<SourcePath>,
}

pub struct DocFiles {
    pub current: Option<SourcePath>,
    pub snapshots: Vec<SourcePath>,
    pub briefings: Vec<SourcePath>,
}

/// Whether to take a file, or (with `true`) to enter a folder.
type Wanted<'a> = &'a dyn Fn(&SourcePath, bool) -> bool;

/// Folders, files and globs, as one test on paths.
pub(super) struct Patterns(GlobSet);

impl Patterns {
    fn new(settings: &[Setting]) -> Result<Self, Diagnostic> {
        let globs = settings.iter().map(glob).collect::<Result<Vec<_>, _>>()?;
        let set = GlobSet::new(globs).map_err(|error| bad_glob(&error).in_file(CONFIG_FILE))?;
        Ok(Self(set))
    }

    /// Whether a pattern matches `path` or a folder above it.
    pub fn covers(&self, path: &str) -> bool {
        self.0.is_match(path)
            || path.match_indices('/').any(|(end, _)| self.0.is_match(&path[..end]))
    }
}

fn glob(setting: &Setting) -> Result<Glob, Diagnostic> {
    let glob = GlobBuilder::new(&setting.value).literal_separator(true).build();
    glob.map_err(|error| bad_glob(&error).at(CONFIG_FILE, setting.position))
}

fn bad_glob(error: &globset::Error) -> Diagnostic {
    Diagnostic::new(
        Code::Config,
        error.to_string(),
        "a glob may use `*`, `**`, `?`, `[ab]` and `{a,b}`",
    )
}

impl Project {
    /// A file that several keys match is a doc or snapshot first, then a briefing, then a note.
    pub fn inventory(&self, sink: &Sink) -> Result<Inventory, Diagnostic> {
        let excluded = self.exclusions()?;
        let mut finder =
            Finder { project: self, excluded: &excluded, taken: BTreeSet::new(), sink };
        let mut docs = Vec::new();
        for doc in &self.config.docs {
            let current =
                doc.path.as_ref().map(|path| finder.claim_doc(path)).transpose()?.flatten();
            docs.push(DocFiles { current, snapshots: Vec::new(), briefings: Vec::new() });
        }
        for (files, doc) in docs.iter_mut().zip(&self.config.docs) {
            files.snapshots = finder.claim(doc.snapshots.as_slice())?;
        }
        for (files, doc) in docs.iter_mut().zip(&self.config.docs) {
            files.briefings = finder.claim(&doc.briefings)?;
        }
        let notes = finder.claim(&self.config.notes)?;
        let is_static = |path: &SourcePath, _| {
            ![".DS_Store", ".git"].contains(&path.name()) && !excluded.covers(path.as_str())
        };
        let mut statics = self.walk("static", &is_static, sink);
        self.keep_vetted(&mut statics, sink);
        statics.sort();
        Ok(Inventory { docs, notes, statics })
    }

    pub(super) fn exclusions(&self) -> Result<Patterns, Diagnostic> {
        // As in .gitignore, a bare name matches at any depth. Excluding too much is the safer slip.
        let anywhere = |Setting { value, position }: &Setting| Setting {
            value: if value.contains('/') { value.clone() } else { format!("**/{value}") },
            position: *position,
        };
        Patterns::new(&self.config.exclude.iter().map(anywhere).collect::<Vec<_>>())
    }

    /// The files at or below `start`, sorted. Symlinks are followed while they stay in the root.
    pub(super) fn walk(&self, start: &str, wanted: Wanted, sink: &Sink) -> Vec<SourcePath> {
        let start = self.root.join(start);
        let mut files = Vec::new();
        if !start.exists() {
            return files;
        }
        let mut entries = WalkDir::new(start).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    sink.report_all(self.explain_walk_error(&error, wanted));
                    continue;
                }
            };
            let (path, is_folder) = (self.relative(entry.path()), entry.file_type().is_dir());
            let is_named = entry.depth() == 0;
            let may_lead_elsewhere = is_named || entry.path_is_symlink();
            let keep = if !is_named && !wanted(&path, is_folder) {
                false
            } else if may_lead_elsewhere && let Err(refusal) = self.check_destination(&path) {
                sink.report(refusal);
                false
            } else {
                is_named || !is_folder || !entry.path().join(MANIFEST_NAME).exists()
            };
            if is_folder && !keep {
                entries.skip_current_dir();
            } else if keep && entry.file_type().is_file() {
                files.push(path);
            }
        }
        files
    }

    fn explain_walk_error(&self, error: &walkdir::Error, wanted: Wanted) -> Option<Diagnostic> {
        let on_disk = error.path().unwrap_or(&self.root);
        let path = self.relative(on_disk);
        let problem = if on_disk.is_symlink() {
            Diagnostic::new(
                Code::Symlink,
                "this symlink leads nowhere, or in a circle",
                "mend or remove it",
            )
            .in_file(&path)
        } else {
            Diagnostic::unreadable(&path, error)
        };
        wanted(&path, on_disk.is_dir()).then_some(problem)
    }

    pub(super) fn relative(&self, on_disk: &Path) -> SourcePath {
        let parts = on_disk.strip_prefix(&self.root).unwrap_or(on_disk).iter();
        SourcePath::new(parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }
}

/// Leaves out hidden files, and the lock files of editors.
pub(super) fn is_content(path: &SourcePath) -> bool {
    !path.name().starts_with('.') && !path.name().starts_with("~$")
}

struct Finder<'a> {
    project: &'a Project,
    excluded: &'a Patterns,
    taken: BTreeSet<SourcePath>,
    sink: &'a Sink,
}

impl Finder<'_> {
    fn claim_doc(&mut self, setting: &Setting) -> Result<Option<SourcePath>, Diagnostic> {
        let path = SourcePath::new(&setting.value);
        if !self.project.root.join(&path).is_file() {
            let help = "correct `path`, or remove it to build from the briefings alone";
            let error =
                Diagnostic::new(Code::MissingFile, format!("the doc `{path}` is not a file"), help);
            return Err(error.at(CONFIG_FILE, setting.position));
        }
        if !path.is_text() && path.as_str().split('/').any(|part| part.starts_with('.')) {
            let error = Diagnostic::new(
                Code::Config,
                format!("`{path}` is a hidden file, and no doc"),
                "name a .md or .txt file",
            );
            return Err(error.at(CONFIG_FILE, setting.position));
        }
        self.taken.insert(path);
        Ok(self.project.walk(&setting.value, &|_, _| true, self.sink).pop())
    }

    fn claim(&mut self, settings: &[Setting]) -> Result<Vec<SourcePath>, Diagnostic> {
        let mut claimed = Vec::new();
        for setting in settings {
            let mut found = self.matches(setting)?;
            found.retain(|path| {
                !self.excluded.covers(path.as_str()) && self.taken.insert(path.clone())
            });
            claimed.append(&mut found);
        }
        claimed.sort();
        Ok(claimed)
    }

    fn matches(&mut self, setting: &Setting) -> Result<Vec<SourcePath>, Diagnostic> {
        let value = &setting.value;
        // A name that exists is taken literally, even if it holds brackets.
        let is_literal = self.project.root.join(value).exists();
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
                && !self.excluded.covers(path.as_str())
        };
        let mut found = self.project.walk(&start.collect::<Vec<_>>().join("/"), &wanted, self.sink);
        found.retain(SourcePath::is_text);
        if found.is_empty() && !self.project.root.join(value).is_dir() {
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
