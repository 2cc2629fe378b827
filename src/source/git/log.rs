//! The commits that changed a file.

use rustc_hash::FxHashSet;

use super::{HistoryGap, Repository};
use crate::base::{Date, find_date};
use crate::source::SourcePath;

/// Git's mode for a symlink, whose blob is a path and no text.
pub const SYMLINK_MODE: &str = "120000";

/// A commit that changed the file.
#[derive(Clone, Debug, Hash)]
pub struct Commit {
    pub hash: String,
    pub date: Option<Date>,
    /// Whether it came in through a merge, and so is not a state that the main line was ever in.
    pub on_side_branch: bool,
    /// Whether it is the oldest commit of a shallow clone. That only inherited the file, so neither
    /// its date nor its hash tell when the text was written.
    pub is_cut_off: bool,
    /// The file's name in this commit, from the top of the repository.
    pub(in crate::source) path: String,
    /// Whether it deleted the file, and so has no text.
    pub(in crate::source) is_deletion: bool,
    pub(in crate::source) blob: String,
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

/// The past of one file.
#[derive(Clone, Default)]
pub struct FileLog {
    /// Oldest first, those of side branches before those of the main line.
    pub(in crate::source) commits: Vec<Commit>,
    pub gap: Option<HistoryGap>,
}

impl FileLog {
    /// How many of its commits hold a text.
    pub fn text_count(&self) -> usize {
        self.commits.iter().filter(|commit| !commit.is_deletion).count()
    }
}

impl Repository {
    /// The commits that changed `path`, through renames.
    pub fn log(&self, path: &SourcePath) -> FileLog {
        let (repository, name) = self.holding(path);
        let log = repository.try_log(&name, path);
        log.unwrap_or_else(|gap| FileLog { gap: Some(gap), ..FileLog::default() })
    }

    /// `configured` is the path that leads to the file `name`, perhaps through a symlink.
    fn try_log(&self, name: &str, configured: &SourcePath) -> Result<FileLog, HistoryGap> {
        let is_shallow = self.check()?;
        let Some(head) = self.resolve(&self.head) else {
            return match self.run(&["log", "-1", "--format=%H"]) {
                Err(HistoryGap::Unreadable { words, .. }) if words.contains("have any commits") => {
                    Ok(FileLog::default())
                }
                outcome => outcome.map(|_| FileLog::default()),
            };
        };
        let name = self.committed_name(name);
        let (mut commits, mut gap) = self.follow(&name, configured, "--first-parent", &head);
        if commits.iter().any(Commit::is_merge) {
            let main_line: FxHashSet<_> =
                commits.iter().map(|commit| commit.hash.clone()).collect();
            let (mut side, side_gap) = self.follow(&name, configured, "--no-merges", &head);
            side.retain(|commit| !main_line.contains(&commit.hash));
            commits
                .extend(side.into_iter().map(|commit| Commit { on_side_branch: true, ..commit }));
            gap = gap.or(side_gap);
        }
        // `--reverse` would lose the commits before a rename.
        commits.reverse();
        for commit in commits.iter_mut().filter(|commit| is_shallow && commit.parents == 0) {
            (commit.date, commit.is_cut_off) = (None, true);
            gap = gap.or(Some(HistoryGap::Shallow));
        }
        Ok(FileLog { commits, gap })
    }

    /// The name that the head knows the file by, which differs after a `git mv`.
    fn committed_name(&self, name: &str) -> String {
        let options = "diff-index --cached --relative -M --diff-filter=R --name-status -z";
        let arguments: Vec<_> = options.split(' ').chain([self.head.as_str()]).collect();
        let renames = self.run(&arguments).unwrap_or_default();
        let fields: Vec<_> = renames.split('\0').collect();
        fields
            .chunks_exact(3)
            .find(|rename| rename[2] == name)
            .map_or(name, |rename| rename[1])
            .into()
    }

    /// Newest first. If git fails on the way, they are those that it had found.
    fn follow(
        &self,
        name: &str,
        configured: &SourcePath,
        which: &str,
        range: &str,
    ) -> (Vec<Commit>, Option<HistoryGap>) {
        // Before git 2.31, `--first-parent` shows what a merge changed only with `-m`.
        let options = "log --follow --raw -z -m --root --no-abbrev --no-color --date=short";
        let mut arguments: Vec<_> = options.split(' ').collect();
        arguments.extend([which, "--format=%H %ad %P"]);
        // First parents come in order anyway. Unsorted, git prints them up to any damage.
        arguments.extend((which != "--first-parent").then_some("--topo-order"));
        arguments.extend([range, "--", name]);
        let (printed, outcome) = self.run_as_far_as_it_goes(&arguments);
        let is_former_place = |source: &str| {
            configured.as_str() != name && source == format!("{}{configured}", self.prefix())
        };
        (parse_log(&printed, is_former_place), outcome.err())
    }

    /// The file as it stood at `revision`, under today's name or an earlier one.
    pub fn commit_at(&self, revision: &str, path: &SourcePath) -> Option<Commit> {
        let (repository, name) = self.holding(path);
        let hash = repository.resolve(revision)?;
        let day = repository.run(&["show", "-s", "--date=short", "--format=%ad", &hash]).ok()?;
        let mut names: Vec<_> =
            self.log(path).commits.into_iter().map(|commit| commit.path).collect();
        names.push(format!("./{name}"));
        names.dedup();
        names.into_iter().rev().find_map(|path| {
            let blob =
                repository.run(&["rev-parse", "--verify", "--quiet", &format!("{hash}:{path}")]);
            Some(Commit {
                blob: blob.ok()?.trim().to_owned(),
                hash: hash.clone(),
                date: find_date(&day).map(|(date, _)| date),
                on_side_branch: false,
                is_cut_off: false,
                path,
                is_deletion: false,
                parents: 1,
            })
        })
    }
}

/// Reads `HASH DATE PARENTS␀:MODE MODE OLD NEW STATUS␀PATH␀`, where a rename or a copy has two paths.
///
/// A doc that began as a copy of a sister doc does not share its past. But one that was moved, with
/// a symlink left in its former place, looks like a copy too.
fn parse_log(log: &str, is_former_place: impl Fn(&str) -> bool) -> Vec<Commit> {
    let mut commits = Vec::new();
    let mut header = Vec::new();
    let mut fields = log.split('\0');
    while let Some(field) = fields.next() {
        let words: Vec<_> = field.split_whitespace().collect();
        let (true, [_, mode, _, blob, status]) = (field.trim_start().starts_with(':'), &words[..])
        else {
            header = words;
            continue;
        };
        let source = status.starts_with(['R', 'C']).then(|| fields.next()).flatten();
        let path = fields.next().unwrap_or_default();
        if let [hash, date, parents @ ..] = &header[..]
            && *mode != SYMLINK_MODE
        {
            commits.push(Commit {
                hash: (*hash).to_owned(),
                date: find_date(date).map(|(date, _)| date),
                on_side_branch: false,
                is_cut_off: false,
                path: path.to_owned(),
                is_deletion: *status == "D",
                blob: (*blob).to_owned(),
                parents: parents.len(),
            });
        }
        if status.starts_with('C') && !source.is_some_and(&is_former_place) {
            break;
        }
    }
    commits
}
