//! Writes a site into a folder, and never harms a file that it did not write.
//!
//! [`write_folder`] renders every changed file into a staging folder first, so a failure leaves
//! the last site as it was. Only then does it claim the new paths in the manifest, prune its stale
//! files, and rename the new ones into place.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::manifest::Manifest;
use super::{refusal, unwritable};
use crate::base::{Diagnostic, Progress, Timings};
use crate::publish::route::SitePath;
use crate::publish::site::Files;
use crate::source::{keep_from_others, resolved};

const LOCK_NAME: &str = ".livingwiki-lock";
const STAGING_NAME: &str = ".livingwiki-staging";

const CHOOSE_ANOTHER: &str = "choose a new or empty folder with --out";

/// Files differ a thousandfold in cost, so long runs of them would leave a thread idle.
const FILES_PER_TASK: usize = 16;

pub struct Written {
    /// Each file, with its bytes.
    pub sizes: Vec<(SitePath, u64)>,
    pub changed: usize,
    pub removed: usize,
}

/// `root` holds the sources, which `out` must not cover.
pub fn write_folder(
    site: &impl Files,
    root: &Path,
    out: &Path,
    timings: &Timings,
) -> Result<Written, Diagnostic> {
    let folder = Folder::claim(out, root)?;
    let written = folder.update(site, timings);
    // What is left there is ours, and the next build clears it too.
    _ = fs::remove_dir_all(&folder.staging);
    written
}

/// Fails if `out` holds the sources in `root`, or files that are not ours.
pub fn check_folder(out: &Path, root: &Path) -> Result<(), Diagnostic> {
    let real = resolved(out);
    let inputs = ["static", "themes", ".git"];
    if root.starts_with(&real) || inputs.iter().any(|input| real.starts_with(root.join(input))) {
        return Err(refusal(out, "this folder holds the site's sources", CHOOSE_ANOTHER));
    }
    let mut names =
        fs::read_dir(out).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let holds_files =
        names.any(|name| !name.as_encoded_bytes().starts_with(b".") && name != "CNAME");
    if holds_files && !Manifest::exists_in(out) {
        let message = "this folder holds files, and livingwiki did not make it";
        return Err(refusal(out, message, CHOOSE_ANOTHER));
    }
    Ok(())
}

/// One file of the site, once it is rendered.
struct Staged {
    /// Whether it waits in the staging folder. If not, it is in place already.
    is_changed: bool,
    bytes: u64,
}

struct Folder<'a> {
    path: &'a Path,
    staging: PathBuf,
    previous: Manifest,
    /// Makes a second build wait. The system releases it if this one is killed.
    _lock: File,
}

impl<'a> Folder<'a> {
    fn claim(path: &'a Path, root: &Path) -> Result<Self, Diagnostic> {
        check_folder(path, root)?;
        fs::create_dir_all(path).map_err(unwritable(path))?;
        let lock_path = path.join(LOCK_NAME);
        refuse_symlink(&lock_path)?;
        // Windows cannot lock a file that is opened only to append.
        let lock = File::options()
            .read(true)
            .write(true)
            .truncate(false)
            .create(true)
            .open(&lock_path)
            .map_err(unwritable(&lock_path))?;
        // Some network file systems cannot lock, which is no reason not to build.
        _ = lock.lock();

        let staging = path.join(STAGING_NAME);
        _ = fs::remove_dir_all(&staging);
        fs::create_dir(&staging).map_err(unwritable(&staging))?;
        // Some network file systems have no permissions either.
        _ = keep_from_others(&staging);
        Ok(Self { path, staging, previous: Manifest::read(path)?, _lock: lock })
    }

    fn update(&self, site: &impl Files, timings: &Timings) -> Result<Written, Diagnostic> {
        if !site.may_replace(&self.previous.files) {
            let message = "`build` wrote this folder, and a preview would replace that site";
            return Err(refusal(self.path, message, CHOOSE_ANOTHER));
        }
        let paths = timings.stage("index", || site.paths());
        let next = Manifest::of(paths.iter().map(|path| path.as_str().to_owned()));
        let stale: Vec<_> = self.previous.files.difference(&next.files).collect();
        let folders = parents(&next.files);
        for folder in folders.union(&parents(stale.iter().copied())) {
            refuse_symlink(&self.path.join(folder))?;
        }

        let progress = Progress::start("render and write", paths.len());
        let staged =
            paths.par_iter().with_max_len(FILES_PER_TASK).map(|path| self.stage(site, path));
        let staged = staged.inspect(|_| progress.advance());
        // Collected whole, so that the same error is reported whatever the threads do.
        let staged: Vec<_> = timings.stage("render and write", || staged.collect());
        let staged: Vec<_> = staged.into_iter().collect::<Result<_, _>>()?;
        // An equal file that was here before us stays its owner's.
        let owned = paths
            .iter()
            .zip(&staged)
            .filter(|(path, file)| file.is_changed || self.previous.files.contains(path.as_str()));
        let mut next = Manifest::of(owned.map(|(path, _)| path.as_str().to_owned()));

        // If this build dies from here on, the next one still knows every file as its own.
        Manifest::of(self.previous.files.union(&next.files).cloned())
            .write(self.path, &self.staging)?;
        timings.stage("move into place", || {
            self.prune(&stale)?;
            move_into(&self.staging, self.path)
        })?;
        let immutable = paths.par_iter().filter(|path| site.is_immutable(path));
        next.hashes = immutable
            .filter_map(|path| Some((path.as_str().to_owned(), self.hash_on_disk(path)?)))
            .collect();
        next.write(self.path, &self.staging)?;
        Ok(Written {
            sizes: paths
                .iter()
                .zip(&staged)
                .map(|(&path, file)| (path.clone(), file.bytes))
                .collect(),
            changed: staged.iter().filter(|file| file.is_changed).count(),
            removed: stale.len(),
        })
    }

    /// Renders one file into the staging folder, unless it is in place already.
    fn stage(&self, site: &impl Files, path: &SitePath) -> Result<Staged, Diagnostic> {
        let destination = self.path.join(path.as_str());
        let written = self.previous.hashes.get(path.as_str()).filter(|_| site.is_immutable(path));
        if written.is_some() && written == self.hash_on_disk(path).as_ref() {
            let bytes = fs::metadata(&destination).map_or(0, |file| file.len());
            return Ok(Staged { is_changed: false, bytes });
        }
        let bytes = site.render_listed(path)?;
        if let Ok(existing) = fs::symlink_metadata(&destination) {
            let may_be_equal = existing.is_file() && existing.len() == bytes.len() as u64;
            if may_be_equal && fs::read(&destination).is_ok_and(|existing| existing == *bytes) {
                return Ok(Staged { is_changed: false, bytes: existing.len() });
            }
            if !self.previous.owns(path.as_str()) {
                let message =
                    "the site has a file of this name, and livingwiki did not write this one";
                return Err(refusal(
                    &destination,
                    message,
                    "move it away, or put it under static/",
                ));
            }
        }
        let staged = self.staging.join(path.as_str());
        let write = || fs::write(&staged, &bytes);
        let with_its_folder =
            |_| staged.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write());
        write().or_else(with_its_folder).map_err(unwritable(&destination))?;
        Ok(Staged { is_changed: true, bytes: bytes.len() as u64 })
    }

    fn hash_on_disk(&self, path: &SitePath) -> Option<String> {
        let bytes = fs::read(self.path.join(path.as_str())).ok()?;
        Some(format!("{:016x}", xxh3_64(&bytes)))
    }

    fn prune(&self, stale: &[&String]) -> Result<(), Diagnostic> {
        for path in stale.iter().map(|path| self.path.join(path)).filter(|path| path.is_file()) {
            fs::remove_file(&path).map_err(unwritable(&path))?;
        }
        for folder in parents(stale.iter().copied()).iter().rev() {
            // This fails, as it should, while anything is left in it.
            _ = fs::remove_dir(self.path.join(folder));
        }
        Ok(())
    }
}

/// A folder that is new moves in one step, with all that it holds.
fn move_into(staged: &Path, folder: &Path) -> Result<(), Diagnostic> {
    let entries = fs::read_dir(staged).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    entries.map_err(unwritable(folder))?.par_iter().try_for_each(|entry| {
        let (from, to) = (entry.path(), folder.join(entry.file_name()));
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && to.is_dir() {
            move_into(&from, &to)
        } else {
            fs::rename(&from, &to).map_err(unwritable(&to))
        }
    })
}

/// Every folder above the files, outer before inner.
fn parents<'a>(files: impl IntoIterator<Item = &'a String>) -> BTreeSet<&'a str> {
    files
        .into_iter()
        .flat_map(|file| file.match_indices('/').map(|(end, _)| &file[..end]))
        .collect()
}

fn refuse_symlink(path: &Path) -> Result<(), Diagnostic> {
    if path.is_symlink() {
        return Err(refusal(
            path,
            "this symlink could lead a write out of the output folder",
            "remove it",
        ));
    }
    Ok(())
}
