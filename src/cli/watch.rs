//! Waits for a change that could alter the site, without polling.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::base::{Code, Config, Diagnostic};
use crate::source::{MANIFEST_NAME, SourcePath};

/// An editor saves in several steps, which should make one build.
const QUIET: Duration = Duration::from_millis(30);

/// A source that never stops changing is still built this often.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub struct Watcher {
    root: PathBuf,
    inner: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The folders that are watched with all below them.
    trees: Vec<PathBuf>,
    /// The first part of each path that `site.toml` names: a folder, or a file in the root.
    tops: Vec<PathBuf>,
    /// Where `build` writes, once `site.toml` has been read.
    out: Option<PathBuf>,
    /// Where git keeps the repository, which may be above the root or elsewhere.
    git_folder: Option<PathBuf>,
}

impl Watcher {
    pub fn new(root: &Path) -> Result<Self, Diagnostic> {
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
        Ok(Self {
            root: root.to_owned(),
            inner,
            events,
            trees: Vec::new(),
            tops: Vec::new(),
            out: None,
            git_folder: None,
        })
    }

    /// Watches only the folders that the site draws on: the root may hold a huge `target/`.
    pub fn follow(&mut self, config: &Config) {
        let settings = config
            .sources()
            .chain([&config.metadata, &config.decisions])
            .map(|setting| setting.value.as_str());
        let tops = settings.map(|path| {
            path.split('/')
                .next()
                .filter(|top| !top.contains(['*', '?', '[', '{']))
                .unwrap_or_default()
        });
        self.tops = tops.chain(["static", "themes"]).map(|top| self.root.join(top)).collect();
        let mut trees: Vec<_> = self.tops.iter().filter(|top| top.is_dir()).cloned().collect();
        trees.sort();
        trees.dedup_by(|inner, outer| inner.starts_with(outer));
        for tree in &trees {
            // A folder that vanished meanwhile has nothing to report.
            _ = self.inner.watch(tree, RecursiveMode::Recursive);
        }
        self.trees = trees;
        self.out = Some(self.root.join(&config.out.value));

        self.git_folder = git_folder(&self.root);
        if let Some(git) = self.git_folder.clone() {
            // The repository itself is watched for the logs that its first commit makes.
            for folder in [git.clone(), git.join("logs"), git.join("reftable")] {
                self.watch_unless_in_tree(&folder);
            }
        }
    }

    /// Also watches a folder that holds an image or an attachment.
    pub fn follow_folder(&mut self, folder: &str) {
        self.watch_unless_in_tree(&self.root.join(folder));
    }

    fn watch_unless_in_tree(&mut self, folder: &Path) {
        if !self.trees.iter().any(|tree| folder.starts_with(tree)) {
            _ = self.inner.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    /// Returns once sources have changed and then been quiet. Other files delay nothing.
    pub fn wait(&self) {
        self.events.iter().flatten().find(|event| self.matters(event));
        let latest = Instant::now() + LONGEST_WAIT;
        let mut end = Instant::now() + QUIET;
        while let Some(left) = end.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            if event.is_ok_and(|event| self.matters(&event)) {
                end = latest.min(Instant::now() + QUIET);
            }
        }
    }

    /// Whether sources have changed since the last call. It does not wait for a change.
    #[cfg(feature = "mcp")]
    pub fn has_seen_change(&mut self) -> bool {
        // A watch is a round trip through the watcher's thread. After two, that thread has passed
        // on every event from before this call.
        for _ in 0..2 {
            _ = self.inner.watch(&self.root, self.mode_of_root());
        }
        self.events
            .try_iter()
            .filter(|event| event.as_ref().map_or(true, |event| self.matters(event)))
            .count()
            > 0
    }

    #[cfg(feature = "mcp")]
    fn mode_of_root(&self) -> RecursiveMode {
        if self.trees.contains(&self.root) {
            RecursiveMode::Recursive
        } else {
            RecursiveMode::NonRecursive
        }
    }

    fn matters(&self, event: &Event) -> bool {
        event.need_rescan()
            || event.paths.iter().any(|path| self.moves_head(path) || self.may_be_source(path))
    }

    /// A commit changes the history, and always adds to git's log of `HEAD`. The branch moves a
    /// moment later, and only then is the lock removed.
    fn moves_head(&self, on_disk: &Path) -> bool {
        let Some(git) = &self.git_folder else { return on_disk == self.root.join(".git") };
        ["logs", "logs/HEAD", "HEAD.lock", "reftable/tables.list"]
            .iter()
            .any(|sign| on_disk == git.join(sign))
    }

    fn may_be_source(&self, on_disk: &Path) -> bool {
        let Ok(relative) = on_disk.strip_prefix(&self.root) else { return false };
        let path = SourcePath::new(relative.to_string_lossy().replace('\\', "/"));
        if path.name() == ".gitignore" {
            return true;
        }
        let is_named = self.tops.iter().any(|top| on_disk.starts_with(top));
        let is_input = if on_disk.is_file() {
            // The server's own log would otherwise start a build each time that it says "Rebuilt."
            let may_be_log = path.is_text() || path.has_extension(&["log"]);
            path.may_be_input() && (is_named || !may_be_log)
        } else {
            // What is gone may have been a folder, whatever its name: `2026.10`.
            is_named || path.may_be_input() || on_disk.is_dir() || relative.extension().is_none()
        };
        let is_hidden = relative.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
            || path.name().ends_with('~');
        let is_output = || {
            self.out.as_ref().is_some_and(|out| on_disk.starts_with(out))
                || on_disk.ancestors().any(|folder| folder.join(MANIFEST_NAME).exists())
        };
        is_input && !is_hidden && !is_output()
    }
}

/// In a worktree or a submodule, `.git` is a file that names the real folder.
fn git_folder(root: &Path) -> Option<PathBuf> {
    let entry = root.ancestors().map(|folder| folder.join(".git")).find(|entry| entry.exists())?;
    match fs::read_to_string(&entry) {
        Ok(text) => entry.with_file_name(text.strip_prefix("gitdir:")?.trim()).canonicalize().ok(),
        Err(_) => Some(entry),
    }
}
