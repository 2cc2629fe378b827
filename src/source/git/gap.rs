//! Why a file's past cannot be read, and what to do about it.
//!
//! With no git, no repository or a shallow clone, a site is built from what there is. A repository
//! that is there and cannot be read is an error, or a build would delete the pages of every version.

use std::path::{Path, PathBuf};

use super::Repository;
use crate::base::{Code, Diagnostic};

/// Why some or all of a file's past cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HistoryGap {
    NoGit,
    /// With git's own words.
    NoRepository(String),
    Shallow,
    /// The repository is damaged, lacks objects, or belongs to somebody else.
    Unreadable {
        words: String,
        cure: &'static str,
    },
}

const NOT_OURS: &str = "if you trust this repository, run the `git config` command above";
const PARTIAL: &str = "this is a partial clone: fetch the old texts with \
    `git fetch --refetch --no-filter`, or clone without `--filter`";
const DAMAGED: &str = "`git fsck --full` says what is damaged; restore that, or clone afresh";

impl HistoryGap {
    pub fn explain(&self) -> Diagnostic {
        match self {
            Self::NoGit => Diagnostic::new(
                Code::MissingHistory,
                "git was not found, so this doc has one version",
                "install git, or set `snapshots`",
            ),
            Self::NoRepository(reason) => Diagnostic::new(
                Code::MissingHistory,
                format!("this doc has one version, since git has no history for it ({reason})"),
                "keep it in a git repository, or set `snapshots`",
            ),
            Self::Shallow => Diagnostic::new(
                Code::PartialHistory,
                "this is a shallow clone, so earlier versions are missing",
                "run `git fetch --unshallow`, or check out with `fetch-depth: 0`",
            ),
            Self::Unreadable { words, cure } => {
                Diagnostic::new(Code::Git, format!("git cannot read the history: {words}"), *cure)
            }
        }
    }
}

impl Repository {
    /// Whether the repository is a shallow clone, if git can open it at all.
    pub(super) fn check(&self) -> Result<bool, HistoryGap> {
        let found = self.run(&["rev-parse", "--is-shallow-repository", "--show-cdup"])?;
        let (is_shallow, way_up) = found.split_once('\n').unwrap_or_default();
        // Git passes over a `.git` that it cannot read, and may find another repository above it.
        let top = self.root.ancestors().nth(way_up.matches("../").count());
        match self.nearest_marked_folder() {
            Some(marked) if top.is_some_and(|top| marked != top && marked.starts_with(top)) => {
                let words = format!("not a git repository: {}", marked.join(".git").display());
                Err(HistoryGap::Unreadable { words, cure: DAMAGED })
            }
            _ => Ok(is_shallow == "true"),
        }
    }

    /// What a complaint of git's means.
    pub(super) fn gap_from(&self, complaint: &str) -> HistoryGap {
        let words = complaint.split_whitespace().collect::<Vec<_>>().join(" ");
        if words.contains("not a git repository") && self.nearest_marked_folder().is_none() {
            return HistoryGap::NoRepository(complaint.lines().next().unwrap_or_default().into());
        }
        let is_partial = || {
            let keys = r"^(remote\..*\.promisor|extensions\.partialclone)$";
            self.pipe(&["config", "--get-regexp", keys], "").is_ok_and(|found| !found.is_empty())
        };
        let cure = if words.contains("safe.directory") {
            NOT_OURS
        } else if words.contains("unrecognized argument") || words.contains("unknown option") {
            "install git 2.20 or later"
        } else if words.contains("Permission denied") {
            "let this user read all of `.git`"
        } else if !words.contains("corrupt") && is_partial() {
            PARTIAL
        } else {
            DAMAGED
        };
        HistoryGap::Unreadable { words, cure }
    }

    /// The nearest folder, at or above the root, whose `.git` is or was a repository.
    fn nearest_marked_folder(&self) -> Option<&Path> {
        let ceilings = std::env::var_os("GIT_CEILING_DIRECTORIES").unwrap_or_default();
        let ceilings: Vec<PathBuf> = std::env::split_paths(&ceilings).collect();
        let is_searched =
            |folder: &&Path| *folder == self.root || !ceilings.iter().any(|c| c == folder);
        self.root.ancestors().take_while(is_searched).find(|folder| {
            let marker = folder.join(".git");
            // One that cannot be looked into counts too.
            let may_hold = |name| marker.join(name).try_exists().unwrap_or(true);
            marker.is_file() || marker.is_dir() && (may_hold("objects") || may_hold("HEAD"))
        })
    }
}
