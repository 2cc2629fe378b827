//! Which of the commits that git lists for a doc may be published as its past.
//!
//! The past starts anew where the file was moved out of a private place, and where another file
//! took the path of a deleted one.

use std::io;

use rustc_hash::FxHashSet;

use super::{Commit, FileLog, Project, Repository, SourcePath};

impl Project {
    /// The commits of `log` that hold a text of the doc at `path`, in the same order.
    pub fn publishable_commits<'a>(&self, log: &'a FileLog, path: &SourcePath) -> Vec<&'a Commit> {
        let (repository, name) = self.repository.holding(path);
        let past = Past { project: self, repository, name, path };
        let (side, main): (Vec<_>, Vec<_>) = log.commits.iter().partition(|c| c.on_side_branch);
        let mut commits = [side, main].map(|line| line[past.start(&line)..].to_vec());
        // A branch of the earlier file has no deletion of its own to stop at.
        let first_of_main = log.commits.iter().find(|commit| !commit.on_side_branch);
        let start = commits[1].first().copied();
        if start.map(|commit| &commit.hash) != first_of_main.map(|commit| &commit.hash) {
            commits[0].retain(|side| start.is_some_and(|start| past.descends(side, start)));
        }
        commits.into_iter().flatten().filter(|commit| !commit.is_deletion).collect()
    }
}

struct Past<'a> {
    project: &'a Project,
    /// The one that holds the doc, which may be a submodule.
    repository: Repository,
    /// The doc's real path from the root of that repository.
    name: String,
    /// The doc's path in `site.toml`.
    path: &'a SourcePath,
}

impl Past<'_> {
    /// The index at which the doc's own past starts, among commits that are oldest first.
    fn start(&self, commits: &[&Commit]) -> usize {
        let is_last_of_another = |&index: &usize| {
            let (commit, next) = (commits[index], commits.get(index + 1));
            if commit.is_deletion {
                let deleted = commits[..index].iter().rfind(|earlier| !earlier.is_deletion);
                let is_added_next = next.is_none_or(|next| !next.is_deletion);
                is_added_next && !deleted.is_some_and(|old| self.is_restored(old, next.copied()))
            } else {
                // What git cannot tell counts as private.
                next.is_none_or(|next| next.path != commit.path)
                    && self.lay_in_private_place(commit, next.copied()).unwrap_or(true)
            }
        };
        (0..commits.len()).rfind(is_last_of_another).map_or(0, |last| last + 1)
    }

    /// Whether a commit has the file in a hidden, excluded or ignored place, unlike today's. The
    /// rules are today's, those of its own time, and those of the commit that moved it.
    fn lay_in_private_place(&self, commit: &Commit, moved: Option<&Commit>) -> io::Result<bool> {
        let prefix = self.repository.prefix();
        let (then, now) = (commit.path.as_str(), format!("{prefix}{}", self.name));
        if then == now {
            return Ok(false);
        }
        let [from, to] = [then, &now].map(SourcePath::new);
        let hidden_part = |path: &SourcePath| {
            let mut parts = path.as_str().rsplit('/');
            parts.find(|part| part.starts_with('.')).map(str::to_owned)
        };
        let is_hidden = from.is_hidden() && hidden_part(&from) != hidden_part(&to);
        let from_root = then.strip_prefix(&prefix);
        let excludes = |path: &str| self.project.worktree.excludes(&SourcePath::new(path));
        let is_excluded = excludes(from_root.unwrap_or(then))
            && !(excludes(self.path.as_str()) && from.folder() == to.folder());
        let mut is_ignored = false;
        let rules = [&self.repository.head, &commit.hash].into_iter().chain(moved.map(|c| &c.hash));
        for rules in rules {
            let ignored = self.repository.matched_by_rules_of(rules, &[then, &now])?;
            is_ignored |= ignored.contains(then) && !ignored.contains(&now);
        }
        // Rules that are not committed, such as those of `.git/info/exclude`.
        let asked =
            from_root.and_then(|then| self.repository.matched_by_rules(&[then, &self.name]).ok());
        is_ignored |=
            asked.is_some_and(|ignored| ignored.len() == 1 && !ignored.contains(&self.name));
        Ok(is_hidden || is_excluded || is_ignored)
    }

    /// Whether the file that `added` brought, or else the one on disk, is `deleted` again: half of
    /// the shorter text is in both. Headings do not count, since a team's docs share a template.
    fn is_restored(&self, deleted: &Commit, added: Option<&Commit>) -> bool {
        let mut reader = self.repository.reader();
        let new = match added {
            Some(added) => reader.bytes(&added.blob).ok(),
            None => self.project.worktree.read_bytes(self.path).ok(),
        };
        let Some((old, new)) = reader.bytes(&deleted.blob).ok().zip(new) else { return false };
        let [old_lines, new_lines] = [&old, &new].map(|bytes| {
            let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
            lines.filter(|line| !line.starts_with(b"#")).collect::<FxHashSet<_>>()
        });
        let size =
            |lines: &mut dyn Iterator<Item = &&[u8]>| lines.map(|line| line.len()).sum::<usize>();
        let shared = size(&mut old_lines.intersection(&new_lines));
        let shorter = size(&mut old_lines.iter()).min(size(&mut new_lines.iter()));
        old == new || shared > 0 && shared * 2 >= shorter
    }

    fn descends(&self, commit: &Commit, ancestor: &Commit) -> bool {
        let base = self.repository.pipe(&["merge-base", &commit.hash, &ancestor.hash], "");
        base.is_ok_and(|base| base.trim() == ancestor.hash)
    }
}
