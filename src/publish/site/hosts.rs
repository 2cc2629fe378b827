//! What the usual hosts refuse.

use std::num::NonZeroUsize;

use rustc_hash::FxHashSet;

use super::Site;
use super::routes::Route;
use crate::base::{CONFIG_FILE, Code, Diagnostic};
use crate::publish::route::{SitePath, is_storable};
use crate::publish::{BOOKKEEPING_FILES, Written};

/// What Cloudflare Pages takes on its free plan.
const USUAL_FILES: usize = 20_000;
const USUAL_FILE_BYTES: u64 = 25 << 20;
/// What GitHub takes in a push, and on Pages.
const MOST_FILE_BYTES: u64 = 100 << 20;
const USUAL_BYTES: u64 = 1_000_000_000;

impl Site {
    /// The images, attachments and files of `static/` that are too large, or that Windows cannot name.
    pub(super) fn troublesome_copies(&self) -> Vec<Diagnostic> {
        let (mut problems, mut taken) = (Vec::new(), FxHashSet::default());
        for (path, route) in &self.routes {
            let Route::Copy(source) = route else { continue };
            let has_namesake = !taken.insert(path.as_str().to_lowercase());
            let misnamed = (has_namesake || !path.as_str().split('/').all(is_storable)).then(|| {
                let beside = if has_namesake { " beside one that differs only in case" } else { "" };
                let message = format!("Windows cannot store this name{beside}, and a file of static/ keeps its name");
                Diagnostic::new(Code::ReservedName, message, "rename it")
            });
            let too_large = too_large(path, self.project.worktree.size(source));
            problems.extend(
                misnamed.into_iter().chain(too_large).map(|problem| problem.in_file(source)),
            );
        }
        problems
    }

    /// What can be known only once the site is written.
    pub fn beyond_hosts(&self, written: &Written) -> Vec<Diagnostic> {
        let mut problems = too_much(
            written.sizes.len(),
            written.sizes.iter().map(|(_, size)| size).sum(),
            self.project.config.max_files,
        );
        let is_made = |path| !matches!(self.routes.get(path), Some(Route::Copy(_)));
        problems.extend(
            written
                .sizes
                .iter()
                .filter_map(|(path, size)| too_large(path, *size).filter(|_| is_made(path))),
        );
        problems
    }
}

fn too_large(path: &SitePath, bytes: u64) -> Option<Diagnostic> {
    let (code, limit) = match bytes {
        ..=USUAL_FILE_BYTES => return None,
        _ if bytes <= MOST_FILE_BYTES => (Code::LargeFile, "Cloudflare Pages takes 25 MiB"),
        _ => (Code::FileTooLarge, "GitHub refuses to push a file over 100 MiB"),
    };
    let message = format!("`{}` has {} MiB, and {limit}", path.as_str(), bytes.div_ceil(1 << 20));
    Some(Diagnostic::new(
        code,
        message,
        "keep it elsewhere and link to it, or silence this if your host takes more",
    ))
}

fn too_much(files: usize, bytes: u64, max_files: Option<NonZeroUsize>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let (limit, help) = match max_files {
        Some(limit) => (limit.get(), "`exclude` old notes, or raise `max_files`"),
        None => (USUAL_FILES, "set `max_files` to what your host takes, so that search uses fewer"),
    };
    let files = files + BOOKKEEPING_FILES;
    if files > limit {
        let message = format!("the output folder has {files} files, which is more than {limit}");
        warnings.push(Diagnostic::new(Code::TooManyFiles, message, help).in_file(CONFIG_FILE));
    }
    if bytes > USUAL_BYTES {
        let megabytes = bytes.div_ceil(1_000_000);
        let message = format!("the site has {megabytes} MB, and GitHub Pages takes 1 GB");
        let help =
            "`exclude` old notes or large attachments, or silence this if your host takes more";
        warnings.push(Diagnostic::new(Code::TooManyBytes, message, help).in_file(CONFIG_FILE));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_starts_just_past_each_limit() {
        let codes = |files, bytes| {
            let warnings = too_much(files, bytes, None);
            Vec::from_iter(warnings.iter().map(|warning| warning.code))
        };
        assert_eq!(codes(19_998, 1_000_000_000), []);
        assert_eq!(codes(19_999, 1_000_000_001), [Code::TooManyFiles, Code::TooManyBytes]);
    }
}
