//! A file's past, read by running `git`: one `log`, then one `cat-file --batch`.
//!
//! Running git, unlike linking a library, reads every repository format that the user's git does.

mod blame;
mod blob;
mod gap;
mod ignore;
mod log;
mod submodule;

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

pub use blob::BlobReader;
use encoding_rs::Encoding;
pub use gap::HistoryGap;
pub use log::{Commit, FileLog, SYMLINK_MODE};
pub use submodule::{SUBMODULE_MODE, unfetched_submodule};

use super::SourcePath;
use crate::base::{Code, Diagnostic};

/// Settings of the user's that would change what git prints, or which commits it finds.
/// Unlike an option, a setting that an old git does not know is no error.
const SETTINGS: [&str; 6] = [
    "diff.orderFile=/dev/null",
    "diff.relative=false",
    "diff.renameLimit=32767",
    "i18n.logOutputEncoding=UTF-8",
    "log.diffMerges=separate",
    "log.showSignature=false",
];

/// The git repository that a folder lies in, if there is one.
#[derive(Clone)]
pub struct Repository {
    /// The folder that paths start at, which may lie below the top of the repository.
    pub(super) root: PathBuf,
    /// The commit that history is read back from.
    pub(super) head: String,
    /// The site's `encoding`.
    pub(super) encoding: Option<&'static Encoding>,
}

impl Repository {
    pub fn at_head(root: &Path) -> Self {
        Self { root: root.to_owned(), head: "HEAD".into(), encoding: None }
    }

    /// The repository that holds a file, and the file's path from its root. Symlinks are followed,
    /// and a file in a submodule is held by the submodule.
    pub fn holding(&self, path: &SourcePath) -> (Self, String) {
        let real = self.root.join(path).canonicalize().ok();
        let real = real.and_then(|real| SourcePath::below(&self.root, &real));
        let name = real.as_ref().unwrap_or(path).as_str();
        let is_submodule = |end: &usize| self.root.join(&name[..*end]).join(".git").exists();
        let Some(end) = name.rmatch_indices('/').map(|(end, _)| end).find(is_submodule) else {
            return (self.clone(), name.to_owned());
        };
        // An earlier commit of the site names the submodule's commit of that time.
        let recorded = (self.head != "HEAD")
            .then(|| self.run(&["rev-parse", &format!("{}:./{}", self.head, &name[..end])]).ok());
        let head = recorded.flatten().map_or("HEAD".into(), |hash| hash.trim().to_owned());
        (Self { root: self.root.join(&name[..end]), head, ..*self }, name[end + 1..].to_owned())
    }

    /// The commit that a revision names. A name that starts with `-` never becomes an option.
    pub(super) fn resolve(&self, revision: &str) -> Option<String> {
        let commit =
            Some(format!("{revision}^{{commit}}")).filter(|name| !name.starts_with('-'))?;
        let hash = self.run(&["rev-parse", "--verify", "--quiet", &commit]).ok()?;
        Some(hash.trim().to_owned())
            .filter(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }

    /// The last commit that `reference` shares with the head.
    pub fn merge_base(&self, reference: &str) -> Result<String, Diagnostic> {
        let failure = |message: String, help: &str| Diagnostic::new(Code::Base, message, help);
        match self.check() {
            Err(HistoryGap::NoGit) => {
                return Err(failure("--base needs git, which was not found".into(), "install git"));
            }
            Err(gap @ HistoryGap::Unreadable { .. }) => return Err(gap.explain()),
            Err(_) => {
                return Err(failure(
                    "--base needs a git repository".into(),
                    "run `git init`, and commit the site",
                ));
            }
            Ok(_) => {}
        }
        let help = "fetch it, as with `git fetch origin main` and then `--base origin/main`; in CI, check out with `fetch-depth: 0`";
        let commit = self
            .resolve(reference)
            .ok_or_else(|| failure(format!("git knows no commit `{reference}`"), help))?;
        let base =
            self.run(&["merge-base", &commit, &self.head]).map(|hash| hash.trim().to_owned());
        let help = "in a shallow clone run `git fetch --unshallow`; in CI, check out with `fetch-depth: 0`";
        base.map_err(|_| failure(format!("`{reference}` and HEAD have no merge base"), help))
    }

    /// What leads from the top of the repository to the root: empty, or `wiki/`.
    pub fn prefix(&self) -> String {
        self.run(&["rev-parse", "--show-prefix"])
            .unwrap_or_default()
            .trim_end_matches('\n')
            .to_owned()
    }

    /// The head's commit, and whether the clone is shallow.
    pub fn state(&self) -> Option<String> {
        self.run(&["rev-parse", "--is-shallow-repository", &self.head]).ok()
    }

    /// What git prints when it is given `input`. A status of 1 only says that nothing matched.
    pub fn pipe(&self, arguments: &[&str], input: &str) -> io::Result<String> {
        // From a file, so that neither side can wait on a full pipe.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let output = self.command(arguments).stdin(stdin).output()?;
        if !matches!(output.status.code(), Some(0 | 1)) {
            return Err(io::Error::other(
                String::from_utf8_lossy(&output.stderr).trim().to_owned(),
            ));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        command.current_dir(&self.root).arg("--literal-pathspecs").args(arguments);
        // In a partial clone, git would otherwise go to the network for old text.
        command.env("GIT_NO_LAZY_FETCH", "1");
        // Its complaints are told apart by their words.
        command.env("LC_ALL", "C");
        // Git refuses these beside `--literal-pathspecs`.
        command.env_remove("GIT_GLOB_PATHSPECS").env_remove("GIT_ICASE_PATHSPECS");
        // Hooks set these, relative to a folder that need not be the root.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        command
    }

    fn run(&self, arguments: &[&str]) -> Result<String, HistoryGap> {
        let (printed, outcome) = self.run_as_far_as_it_goes(arguments);
        outcome.map(|()| printed)
    }

    /// What git printed, even if it then failed.
    fn run_as_far_as_it_goes(&self, arguments: &[&str]) -> (String, Result<(), HistoryGap>) {
        match self.command(arguments).output() {
            Ok(output) => {
                let complaint = || self.gap_from(&String::from_utf8_lossy(&output.stderr));
                let outcome = output.status.success().then_some(()).ok_or_else(complaint);
                (String::from_utf8_lossy(&output.stdout).into_owned(), outcome)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                (String::new(), Err(HistoryGap::NoGit))
            }
            Err(error) => {
                let (words, cure) = (error.to_string(), "check that `git --version` runs");
                (String::new(), Err(HistoryGap::Unreadable { words, cure }))
            }
        }
    }
}
