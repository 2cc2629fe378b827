//! A file's past, read by running `git`: one `log`, then one `cat-file --batch`.
//!
//! Running git, unlike linking a library, reads every repository format that the user's git does.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use rustc_hash::FxHashSet;

use encoding_rs::Encoding;

use super::{SourceFile, SourcePath, decode};
use crate::base::{Code, Config, Date, Diagnostic, Sink, find_date};

/// A commit that changed the file.
#[derive(Clone, Debug)]
pub struct Commit {
    pub hash: String,
    /// Unknown for the oldest commit of a shallow clone, which only inherited the file.
    pub date: Option<Date>,
    /// Whether it came in through a merge, and so is not a state that the main line was ever in.
    pub on_side_branch: bool,
    /// The file's name in this commit, from the top of the repository.
    path: String,
    blob: String,
    parents: usize,
}

impl Commit {
    pub fn is_merge(&self) -> bool {
        self.parents > 1
    }

    /// A fixed length, since labels are URLs: git's own abbreviation grows with the repository.
    pub fn short_hash(&self) -> &str {
        self.hash.get(..7).unwrap_or(&self.hash)
    }
}

/// Why some or all of a file's past cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HistoryGap {
    NoGit,
    /// With git's own words.
    NoRepository(String),
    Shallow,
}

/// The commits that changed one file.
#[derive(Default)]
pub struct FileLog {
    /// Oldest first, those of side branches before those of the main line.
    pub commits: Vec<Commit>,
    pub gap: Option<HistoryGap>,
}

/// The git repository that a folder lies in, if there is one.
pub struct Repository {
    /// The folder that paths start at, which may lie below the top of the repository.
    pub(super) root: PathBuf,
    /// The commit that history is read back from.
    pub(super) head: String,
    /// Of old texts that have no BOM and are not UTF-8.
    pub(super) encoding: &'static Encoding,
}

impl Repository {
    pub fn at_head(root: &Path) -> Self {
        Self { root: root.to_owned(), head: "HEAD".into(), encoding: Config::ENCODING }
    }

    /// The commits that changed `path`, through renames.
    pub fn log(&self, path: &SourcePath) -> FileLog {
        self.try_log(path).unwrap_or_else(|gap| FileLog { commits: Vec::new(), gap: Some(gap) })
    }

    fn try_log(&self, path: &SourcePath) -> Result<FileLog, HistoryGap> {
        let is_shallow = self.run(&["rev-parse", "--is-shallow-repository"])?.trim() == "true";
        if self.resolve(&self.head).is_none() {
            return Ok(FileLog::default());
        }
        let path = self.committed_name(path);
        let mut commits = self.follow(&path, "--first-parent")?;
        if commits.iter().any(|commit| commit.parents > 1) {
            let main_line: FxHashSet<_> =
                commits.iter().map(|commit| commit.hash.clone()).collect();
            let side = self.follow(&path, "--no-merges")?.into_iter();
            let side = side.filter(|commit| !main_line.contains(&commit.hash));
            commits.extend(side.map(|commit| Commit { on_side_branch: true, ..commit }));
        }
        // `--reverse` would lose the commits before a rename.
        commits.reverse();
        let mut gap = None;
        for commit in commits.iter_mut().filter(|commit| is_shallow && commit.parents == 0) {
            commit.date = None;
            gap = Some(HistoryGap::Shallow);
        }
        Ok(FileLog { commits, gap })
    }

    /// The name that `HEAD` knows the file by, which differs behind a symlink or after a `git mv`.
    fn committed_name(&self, path: &SourcePath) -> String {
        let real = self.root.join(path).canonicalize().unwrap_or_default();
        let real = real.strip_prefix(&self.root).ok().and_then(Path::to_str);
        let path = real.map_or(path.to_string(), |real| real.replace('\\', "/"));
        let renames = [
            "diff-index",
            "--cached",
            "--relative",
            "-M",
            "--diff-filter=R",
            "--name-status",
            "-z",
            &self.head,
        ];
        let renames = self.run(&renames).unwrap_or_default();
        let fields: Vec<_> = renames.split('\0').collect();
        fields
            .chunks_exact(3)
            .find(|rename| rename[2] == path)
            .map_or(path.clone(), |rename| rename[1].into())
    }

    fn follow(&self, path: &str, which: &str) -> Result<Vec<Commit>, HistoryGap> {
        let options = "log --follow --raw -z --root --no-abbrev --no-color --no-show-signature --no-relative --topo-order";
        let mut arguments: Vec<_> = options.split(' ').collect();
        arguments.extend([which, "--format=%H %as %P", &self.head, "--", path]);
        Ok(parse_log(&self.run(&arguments)?))
    }

    /// The commit that a revision names. A name that starts with `-` never becomes an option.
    fn resolve(&self, revision: &str) -> Option<String> {
        let commit = format!("{revision}^{{commit}}");
        let hash =
            self.run(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).ok()?;
        Some(hash.trim().to_owned())
            .filter(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }

    /// The file as it stood at `revision`, under today's name or an earlier one.
    pub fn commit_at(&self, revision: &str, path: &SourcePath) -> Option<Commit> {
        let hash = self.resolve(revision)?;
        let date = find_date(
            &self.run(&["show", "-s", "--no-show-signature", "--format=%as", &hash]).ok()?,
        );
        let mut names: Vec<_> =
            self.log(path).commits.into_iter().map(|commit| commit.path).collect();
        names.push(format!("./{path}"));
        names.dedup();
        names.into_iter().rev().find_map(|path| {
            let blob =
                self.run(&["rev-parse", "--verify", "--quiet", &format!("{hash}:{path}")]).ok()?;
            let (hash, blob, date) =
                (hash.clone(), blob.trim().to_owned(), date.clone().map(|(date, _)| date));
            Some(Commit { hash, date, on_side_branch: false, path, blob, parents: 1 })
        })
    }

    /// The last commit that `reference` shares with the head.
    pub fn merge_base(&self, reference: &str) -> Result<String, Diagnostic> {
        let failure = |message: String, help: &str| Diagnostic::new(Code::Base, message, help);
        match self.run(&["rev-parse", "--git-dir"]) {
            Err(HistoryGap::NoGit) => {
                return Err(failure("--base needs git, which was not found".into(), "install git"));
            }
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

    pub fn reader(&self) -> io::Result<BlobReader> {
        let mut command = self.command(&["cat-file", "--batch"]);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(BlobReader { child, output, encoding: self.encoding })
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
        command.current_dir(&self.root).arg("--literal-pathspecs").args(arguments);
        // In a partial clone, git would otherwise go to the network for old text.
        command.env("GIT_NO_LAZY_FETCH", "1");
        // Hooks set these, relative to a folder that need not be the root.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        command
    }

    fn run(&self, arguments: &[&str]) -> Result<String, HistoryGap> {
        let output = self.command(arguments).output().map_err(|_| HistoryGap::NoGit)?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(HistoryGap::NoRepository(
                complaint.lines().next().unwrap_or_default().to_owned(),
            ));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

/// Reads `HASH DATE PARENTS␀:MODE MODE OLD NEW STATUS␀PATH␀`, where a rename has two paths.
fn parse_log(log: &str) -> Vec<Commit> {
    let mut commits = Vec::new();
    let mut header = Vec::new();
    let mut fields = log.split('\0');
    while let Some(field) = fields.next() {
        let words: Vec<_> = field.split_whitespace().collect();
        let (true, [.., blob, status]) = (field.trim_start().starts_with(':'), &words[..]) else {
            header = words;
            continue;
        };
        let path = fields.nth(usize::from(status.starts_with(['R', 'C']))).unwrap_or_default();
        if let [hash, date, parents @ ..] = &header[..]
            && *status != "D"
        {
            commits.push(Commit {
                hash: (*hash).to_owned(),
                date: find_date(date).map(|(date, _)| date),
                on_side_branch: false,
                path: path.to_owned(),
                blob: (*blob).to_owned(),
                parents: parents.len(),
            });
        }
        // A doc that began as a copy of a sister doc does not share its past.
        if status.starts_with('C') {
            break;
        }
    }
    commits
}

/// Hands out one old text at a time, so that a long history is never in memory whole.
pub struct BlobReader {
    child: Child,
    output: BufReader<ChildStdout>,
    encoding: &'static Encoding,
}

impl BlobReader {
    /// Flaws that a text survives go unreported: nobody can mend an old commit.
    pub fn read(&mut self, commit: &Commit, path: &SourcePath) -> Result<SourceFile, Diagnostic> {
        let bytes =
            self.bytes(&commit.blob).map_err(|error| Diagnostic::unreadable(path, &error))?;
        decode::check_size(path, bytes.len() as u64)?;
        Ok(SourceFile {
            path: path.clone(),
            text: decode::decode(path, &bytes, self.encoding, &Sink::ignored())?,
        })
    }

    pub fn bytes(&mut self, blob: &str) -> io::Result<Vec<u8>> {
        // A newline follows each blob.
        let mut bytes = vec![0; self.request(blob)? + 1];
        self.output.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }

    fn request(&mut self, blob: &str) -> io::Result<usize> {
        let input = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{blob}\n").as_bytes())?;
        let mut header = String::new();
        self.output.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse().ok());
        size.ok_or_else(|| io::Error::other("git does not hold its text"))
    }
}

impl Drop for BlobReader {
    fn drop(&mut self) {
        // Both fail only if git has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
