//! Temporary folders that only their owner can read, and that the next run removes after a kill.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = ".livingwiki-scratch-";
const LOCK_NAME: &str = "lock";

/// A folder that is removed when this is dropped, or else by the next [`Scratch::sweep`].
pub struct Scratch {
    /// Tells other runs that the folder is in use. The system releases it if this run is killed.
    _lock: File,
    _outer: TempDir,
    /// Canonical, and empty at first.
    pub path: PathBuf,
}

impl Scratch {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        Self::sweep(parent);
        let outer = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        keep_from_others(outer.path())?;
        // It gets its name once it is held, or another run could sweep the folder in between.
        let unheld = outer.path().join("unheld");
        let lock = File::create_new(&unheld)?;
        if lock.lock().is_ok() {
            fs::rename(unheld, outer.path().join(LOCK_NAME))?;
        }
        let path = outer.path().canonicalize()?.join("files");
        fs::create_dir(&path)?;
        Ok(Self { _lock: lock, _outer: outer, path })
    }

    /// Removes the folders that killed runs left in `parent`.
    pub fn sweep(parent: &Path) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let lock = entry.path().join(LOCK_NAME);
            let is_abandoned = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && lock.is_file()
                && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok());
            if is_abandoned {
                // Another run may be sweeping too.
                _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// Lets only its owner into a folder. On Windows, a folder is as private as the one around it.
pub fn keep_from_others(folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    fs::metadata(folder).map(drop)
}
