//! Finds a site, and opens its settings.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Cache, Repository, SourcePath, Worktree, read_text};
use crate::base::{CONFIG_FILE, Code, Config, Diagnostic, Sink};

/// A site's settings, and the two places that its text comes from.
pub struct Project {
    pub config: Config,
    /// Today's files.
    pub worktree: Worktree,
    /// Their past.
    pub repository: Repository,
    /// What earlier runs have made of both.
    pub cache: Cache,
}

impl Project {
    /// The folder that holds `site.toml`: `given`, or else the nearest at or above the current one.
    pub fn find_root(given: Option<&Path>) -> Result<PathBuf, Diagnostic> {
        let start = given.unwrap_or(Path::new("."));
        let start = start.canonicalize().map_err(|error| Diagnostic::unreadable(start, &error))?;
        let folders_to_try = if given.is_some() { 1 } else { usize::MAX };
        let mut folders = start.ancestors().take(folders_to_try);
        let root = folders.find(|folder| folder.join(CONFIG_FILE).is_file());
        root.map(Path::to_owned).ok_or_else(|| {
            let help = "write one (`title = \"…\"` is enough), or name its folder with --root";
            Diagnostic::new(Code::Config, "no site.toml found", help).in_file(&start)
        })
    }

    /// Reads the `site.toml` in `root`, which must be canonical.
    pub fn open(root: &Path, sink: &Sink) -> Result<Self, Diagnostic> {
        refuse_linked_config(root)?;
        let encoding = Config::own_encoding(&fs::read(root.join(CONFIG_FILE)).unwrap_or_default());
        let file = read_text(root, &SourcePath::new(CONFIG_FILE), encoding, sink)?;
        let project = Self::new(root, Config::parse(&file.text)?)?;
        Ok(Self { cache: Cache::of_site(root, &project.config, sink), ..project })
    }

    /// The SVG images that pages hold inline. They are known once the wiki is built.
    pub fn inline_images(&self) -> Vec<SourcePath> {
        self.worktree.linked().iter().filter(|path| path.has_extension(&["svg"])).cloned().collect()
    }

    pub fn new(root: &Path, config: Config) -> Result<Self, Diagnostic> {
        let worktree = Worktree::new(root, &config)?;
        let repository = Repository { encoding: config.encoding, ..Repository::at_head(root) };
        Ok(Self { config, worktree, repository, cache: Cache::default() })
    }
}

/// An error in `site.toml` quotes its line, so a symlink could print any file into a public log.
fn refuse_linked_config(root: &Path) -> Result<(), Diagnostic> {
    let Ok(real) = root.join(CONFIG_FILE).canonicalize() else { return Ok(()) };
    let message = match SourcePath::below(root, &real) {
        None => "this symlink leads out of the root",
        Some(real) if !real.has_extension(&["toml"]) => "this symlink leads to no .toml file",
        Some(_) => return Ok(()),
    };
    Err(Diagnostic::new(Code::Config, message, "put the settings in this file itself")
        .in_file(CONFIG_FILE))
}
