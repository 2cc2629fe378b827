//! Keeps a branch that nobody has vetted from adding code to its own preview.
//!
//! A preview is published beside the wiki, so its scripts could read whatever a reviewer can.

use std::fs;
use std::path::PathBuf;

use super::{Project, SourcePath, ThemeFiles, Worktree};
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
    /// Takes the theme and `base_url`, from which a preview loads scripts, from `base`.
    pub fn impose(base: &Project, branch: &mut Project, sink: &Sink) -> Self {
        let theme_of = |project| ThemeFiles::read(project, &Sink::ignored());
        let theme = theme_of(base).unwrap_or_default();
        if !theme_of(branch).is_ok_and(|changed| changed.under("").eq(theme.under(""))) {
            sink.report(left_out("the theme", format!("themes/{}", branch.config.theme.value)));
        }
        if branch.config.base_url != base.config.base_url {
            sink.report(left_out("`base_url`", CONFIG_FILE));
            branch.config.base_url.clone_from(&base.config.base_url);
        }
        Self { root: base.worktree.root.clone(), theme }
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

fn left_out(what: &str, path: impl AsRef<std::path::Path>) -> Diagnostic {
    let message = format!("the preview leaves out the branch's change to {what}");
    Diagnostic::new(Code::Unvetted, message, "read the change, then pass --trust").in_file(path)
}
