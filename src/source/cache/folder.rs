//! Where the caches lie, who may read them, and how much room they take.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder};
use std::io;
use std::path::{Path, PathBuf};

use crate::base::{Code, Diagnostic, Sink, content_hash};
use crate::source::{keep_from_others, resolved};

const VARIABLE: &str = "LIVINGWIKI_CACHE";

/// Opens the name of a site's folder. The user may keep other things beside those.
const PREFIX: &str = "livingwiki-site-";

/// For the sites other than the one in use, whose slots are as large as its texts make them.
const MOST_SITES: usize = 20;
const MOST_BYTES: u64 = 1 << 30;

/// None if caching is off, or if the folder would lie where a branch could supply its files.
pub fn of_site(root: &Path, sink: &Sink) -> Option<PathBuf> {
    let named = std::env::var_os(VARIABLE).filter(|value| !value.is_empty());
    let all = match &named {
        Some(value) if value == "off" => return None,
        Some(value) => PathBuf::from(value),
        None => dirs::cache_dir()?.join("livingwiki"),
    };
    let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    let all = resolved(&all);
    if all.starts_with(top) {
        let message =
            format!("{VARIABLE} names a folder among the site's files, so no cache is used");
        let note = Diagnostic::new(Code::Cache, message, "name a folder outside the repository");
        sink.report_all(named.map(|_| note));
        return None;
    }
    Some(all.join(format!("{PREFIX}{:032x}", content_hash(&root))))
}

/// Makes a site's folder, for the user alone. It fails on one that somebody else has made.
pub fn claim(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    if folder.is_symlink() {
        Err(io::ErrorKind::InvalidInput.into())
    } else {
        keep_from_others(folder)
    }
}

/// Removes the other sites' folders that were written longest ago, until the rest are within bounds.
pub fn prune_beside(own: &Path) {
    let entries =
        own.parent().and_then(|all| fs::read_dir(all).ok()).into_iter().flatten().flatten();
    let others = entries.filter(|entry| {
        entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) && entry.path() != own
    });
    let mut others: Vec<_> = others.collect();
    others.sort_by_cached_key(|site| Reverse(site.metadata().and_then(|one| one.modified()).ok()));
    let mut bytes = 0;
    for (count, site) in (1..).zip(others) {
        let files = walkdir::WalkDir::new(site.path()).into_iter().flatten();
        bytes += files.filter_map(|file| Some(file.metadata().ok()?.len())).sum::<u64>();
        if count > MOST_SITES || bytes > MOST_BYTES {
            // Another run may be pruning too.
            _ = fs::remove_dir_all(site.path());
        }
    }
}
