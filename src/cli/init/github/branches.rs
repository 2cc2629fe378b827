//! What `init` asks git about branches.

use std::io;

use crate::source::Repository;

/// The branch that a remote calls its default. Failing that, one with a usual name.
///
/// The current branch may be a feature's, so it counts only where there is no other at all.
pub fn default_branch(repository: &Repository) -> String {
    let ask = |arguments: &[&str]| repository.pipe(arguments, "").unwrap_or_default();
    for remote in ["origin"].into_iter().chain(ask(&["remote"]).lines()) {
        let folder = format!("refs/remotes/{remote}/");
        let head = ask(&["symbolic-ref", "--quiet", &format!("{folder}HEAD")]);
        if let Some(branch) = head.trim_end().strip_prefix(&folder) {
            return branch.to_owned();
        }
    }
    let on_remotes = ask(&["for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes"]);
    let local = ask(&["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
    let configured = ask(&["config", "init.defaultBranch"]);
    for branches in [&on_remotes, &local] {
        let mut usual = ["main", "master", configured.trim_end(), "trunk", "develop"].into_iter();
        if let Some(name) = usual.find(|name| branches.lines().any(|branch| branch == *name)) {
            return name.to_owned();
        }
    }
    let current = ask(&["symbolic-ref", "--quiet", "--short", "HEAD"]);
    let is_alone = on_remotes.is_empty() && local.lines().count() <= 1;
    current.lines().next().filter(|_| is_alone).unwrap_or("main").to_owned()
}

/// The commit of the first of `names` that the repository at `url` has.
pub fn remote_commit(repository: &Repository, url: &str, names: &[&str]) -> io::Result<String> {
    let listing = repository.pipe(&["ls-remote", "--", url], "")?;
    let commit_of = |name: &str| {
        let mut refs = listing.lines().filter_map(|line| line.split_once('\t'));
        // An annotated tag is listed twice, and `NAME^{}`, its commit, comes last.
        refs.rfind(|(_, listed)| listed.trim_end_matches("^{}") == name)
    };
    let (commit, _) = names
        .iter()
        .find_map(|name| commit_of(name))
        .ok_or_else(|| io::Error::other("it has no commit"))?;
    Ok(commit.to_owned())
}
