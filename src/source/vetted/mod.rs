//! Keeps a branch that nobody has vetted from adding code or private files to its own preview.
//!
//! A preview is published beside the wiki, so its scripts could read whatever a reviewer can.

use std::fs;
use std::io;
use std::path::PathBuf;

use super::worktree::{BaseRules, PathSet, Use};
use super::{Checkout, Inventory, Project, Repository, SourcePath, ThemeFiles, Worktree};
use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink};

/// What no browser runs, beside raster images.
const INERT: [&str; 12] =
    ["bib", "csv", "json", "md", "mp4", "otf", "pdf", "tsv", "ttf", "txt", "woff", "woff2"];

/// The code of a merge base, which somebody has reviewed and a preview may therefore run.
pub struct Vetted {
    /// Where the copy of the merge base lies.
    root: PathBuf,
    pub theme: ThemeFiles,
}

impl Vetted {
    /// Holds `branch` to the merge base's theme, to its `base_url`, from which a preview loads
    /// scripts, and to what it keeps private. `base` has been built, so its images are known.
    pub fn impose(
        base: &Project,
        checkout: &Checkout,
        branch: &mut Project,
        sink: &Sink,
    ) -> Result<Self, Diagnostic> {
        let theme_of = |project| ThemeFiles::read(project, &Sink::ignored());
        let theme = theme_of(base).unwrap_or_default();
        if !theme_of(branch).is_ok_and(|changed| changed.under("").eq(theme.under(""))) {
            sink.report(left_out("the theme", format!("themes/{}", branch.config.theme.value)));
        }
        let base_url = base.config.base_url.clone().filter(|_| checkout.has_wiki);
        if branch.config.base_url != base_url {
            sink.report(left_out("`base_url`", CONFIG_FILE));
            branch.config.base_url = base_url;
        }
        let unignored = unignored_files(&base.repository).map_err(|error| {
            let message = format!("git cannot say which files it ignores: {error}");
            Diagnostic::new(Code::Base, message, "mend what git names, or pass --trust")
        })?;
        branch.worktree.gate.merge_base = Some(BaseRules {
            excluded: base.worktree.gate.excluded.clone(),
            unignored: unignored.into_iter().collect(),
            published: if checkout.has_wiki { published_by(base)? } else { PathSet::default() },
        });
        Ok(Self { root: base.worktree.root.clone(), theme })
    }

    /// Leaves out the files under `static/` that the branch changed and that a browser could run.
    pub fn filter_statics(&self, branch: &Worktree, statics: &mut Vec<SourcePath>, sink: &Sink) {
        let is_unvetted = |path: &mut SourcePath| {
            let is_inert =
                path.has_extension(&INERT) || path.is_image() && !path.has_extension(&["svg"]);
            !is_inert && fs::read(self.root.join(&*path)).ok() != branch.read_bytes(path).ok()
        };
        sink.report_all(
            statics.extract_if(.., is_unvetted).map(|path| left_out("this file", path)),
        );
    }
}

/// The files that neither today's rules nor the merge base's ignore: a branch can edit `.gitignore`.
fn unignored_files(merge_base: &Repository) -> io::Result<Vec<SourcePath>> {
    let (mut files, prefix) = (merge_base.unignored_files()?, merge_base.prefix());
    let from_top: Vec<_> = files.iter().map(|file| format!("{prefix}{file}")).collect();
    let from_top: Vec<_> = from_top.iter().map(String::as_str).collect();
    let ignored = merge_base.matched_by_rules_of(&merge_base.head, &from_top)?;
    files.retain(|file| !ignored.contains(&format!("{prefix}{file}")));
    Ok(files)
}

/// The real path of each file that went into a site.
fn published_by(project: &Project) -> Result<PathSet, Diagnostic> {
    let worktree = &project.worktree;
    let mut paths: Vec<_> = Inventory::find(project, &Sink::ignored())?.into_paths().collect();
    paths.extend(worktree.linked().iter().cloned());
    paths.push(SourcePath::new(&project.config.metadata.value));
    paths.retain(|path| worktree.root.join(path).is_file());
    Ok(paths.iter().filter_map(|path| worktree.gate.admit(path, Use::Content).ok()).collect())
}

fn left_out(what: &str, path: impl AsRef<std::path::Path>) -> Diagnostic {
    let message = format!("the preview leaves out the branch's change to {what}");
    Diagnostic::new(Code::Unvetted, message, "read the change, then pass --trust").in_file(path)
}
