//! Waits for a change that could alter the site, without polling.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::base::{Code, Config, Diagnostic};
use crate::source::{MANIFEST_NAME, SourcePath};

/// An editor saves in several steps, which should make one build.
const QUIET: Duration = Duration::from_millis(30);

pub struct Watcher<'a> {
    root: &'a Path,
    inner: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The folders that are watched with all below them.
    trees: Vec<PathBuf>,
}

impl<'a> Watcher<'a> {
    pub fn new(root: &'a Path) -> Result<Self, Diagnostic> {
        let failed = |error: notify::Error| {
            Diagnostic::new(
                Code::Serve,
                format!("cannot watch for changes: {error}"),
                "raise the system's limit on watches",
            )
            .in_file(root)
        };
        let (sender, events) = channel();
        // Without the mask, our own reading of a file would be an event.
        let config = notify::Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        let mut inner = RecommendedWatcher::new(sender, config).map_err(failed)?;
        inner.watch(root, RecursiveMode::NonRecursive).map_err(failed)?;
        Ok(Self { root, inner, events, trees: Vec::new() })
    }

    /// Watches only the folders that the site draws on: the root may hold a huge `target/`.
    pub fn follow(&mut self, config: &Config) {
        let docs = config
            .docs
            .iter()
            .flat_map(|doc| doc.path.iter().chain(&doc.snapshots).chain(&doc.briefings));
        let settings = docs
            .chain(&config.notes)
            .chain([&config.metadata, &config.decisions])
            .map(|setting| setting.value.as_str());
        let tops = settings.map(|path| {
            path.split('/')
                .next()
                .filter(|top| !top.contains(['*', '?', '[', '{']))
                .unwrap_or_default()
        });
        // A commit changes the history, and always adds to git's log of HEAD.
        let mut trees: Vec<_> = tops
            .chain(["static", "themes", ".git/logs"])
            .map(|top| self.root.join(top))
            .filter(|top| top.is_dir())
            .collect();
        trees.sort();
        trees.dedup_by(|inner, outer| inner.starts_with(outer));
        for tree in &trees {
            // A folder that vanished meanwhile has nothing to report.
            _ = self.inner.watch(tree, RecursiveMode::Recursive);
        }
        self.trees = trees;
    }

    pub fn follow_folder(&mut self, folder: &str) {
        let folder = self.root.join(folder);
        if !self.trees.iter().any(|tree| folder.starts_with(tree)) {
            _ = self.inner.watch(&folder, RecursiveMode::NonRecursive);
        }
    }

    pub fn wait(&self) {
        let matters = |event: &Event| {
            event.need_rescan() || event.paths.iter().any(|path| self.may_be_source(path))
        };
        self.events.iter().flatten().find(matters);
        while self.events.recv_timeout(QUIET).is_ok() {}
    }

    fn may_be_source(&self, on_disk: &Path) -> bool {
        let relative = on_disk.strip_prefix(self.root).unwrap_or(on_disk);
        let path = SourcePath::new(relative.to_string_lossy().replace('\\', "/"));
        let is_output = relative.starts_with("public")
            || on_disk.ancestors().any(|folder| folder.join(MANIFEST_NAME).exists());
        let is_hidden = relative.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
            || path.name().ends_with('~');
        let is_input = path.may_be_input() || !on_disk.is_file() && relative.extension().is_none();
        path.as_str() == ".git/logs/HEAD" || is_input && !is_hidden && !is_output
    }
}
