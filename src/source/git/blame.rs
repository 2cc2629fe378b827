//! Which commit wrote each line of a file.

use super::Repository;
use crate::source::SourcePath;

impl Repository {
    /// One for each line. None for a line that is not committed, and no lines if git cannot tell.
    pub fn blame(&self, path: &SourcePath) -> Vec<Option<String>> {
        let mut arguments = vec!["blame", "--porcelain", "--no-textconv", "-w", "-M"];
        // Only an option overrules this setting. It came with git 2.23, and so did the setting.
        let skipped = self.pipe(&["config", "blame.ignoreRevsFile"], "").unwrap_or_default();
        arguments.extend((!skipped.is_empty()).then_some("--no-ignore-revs-file"));
        // Without a commit, git reads the working tree's file, whose lines are the ones asked about.
        arguments.extend((self.head != "HEAD").then_some(self.head.as_str()));
        let printed =
            self.run(&[&arguments[..], &["--", path.as_str()]].concat()).unwrap_or_default();
        // Each record opens with the commit, and ends with a tab and the line's text.
        let mut lines = printed.lines();
        let record = || {
            let commit = lines.next()?.split(' ').next()?;
            lines.find(|line| line.starts_with('\t'))?;
            Some(commit.contains(|digit| digit != '0').then(|| commit.to_owned()))
        };
        std::iter::from_fn(record).collect()
    }
}
