//! Keeps a branch that nobody has vetted from adding code to its own preview.
//!
//! A preview is published beside the wiki, so its scripts could read whatever a reviewer can.

use std::fs;
use std::path::PathBuf;

use super::{Project, SourcePath, ThemeFiles};
use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink};

/// What no browser runs, beside raster images.
const INERT: [&str; 12] =
    ["bib", "csv", "json", "md", "mp4", "otf", "pdf", "tsv", "ttf", "txt", "woff", "woff2"];

/// A copy of the merge base.
pub(super) struct Vetted {
    root: PathBuf,
    pub theme: ThemeFiles,
}

impl Project {
    /// Takes the theme and `base_url`, from which a preview loads scripts, from `base`.
    pub fn distrust(&mut self, base: &Self, sink: &Sink) {
        let theme = base.theme(&Sink::ignored()).unwrap_or_else(|_| ThemeFiles::default());
        if !self.theme(&Sink::ignored()).is_ok_and(|own| own.under("").eq(theme.under(""))) {
            sink.report(left_out("the theme", format!("themes/{}", self.config.theme.value)));
        }
        if self.config.base_url != base.config.base_url {
            sink.report(left_out("`base_url`", CONFIG_FILE));
            self.config.base_url.clone_from(&base.config.base_url);
        }
        self.vetted = Some(Vetted { root: base.root.clone(), theme });
    }

    pub(super) fn keep_vetted(&self, statics: &mut Vec<SourcePath>, sink: &Sink) {
        let Some(vetted) = &self.vetted else { return };
        let is_unvetted = |path: &mut SourcePath| {
            let is_inert =
                path.has_extension(&INERT) || path.is_image() && !path.has_extension(&["svg"]);
            !is_inert && fs::read(vetted.root.join(&*path)).ok() != self.read_bytes(path).ok()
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
