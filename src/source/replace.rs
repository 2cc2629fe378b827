//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::path::Path;

use crate::base::Diagnostic;

/// Lets `write` fill a temporary file beside `path`, and then renames it. So a failure or a kill
/// leaves an earlier file as it was, and a failure leaves no temporary one.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    replace_file_through(path.parent().unwrap_or(Path::new("")), path, write)
}

/// The same, with the temporary file in `scratch`, which must be on the same disk.
pub fn replace_file_through(
    scratch: &Path,
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let unwritable = |error| Diagnostic::unwritable(path, &error);
    fs::create_dir_all(scratch).map_err(unwritable)?;
    // tempfile's own way to create it would let only its owner read the result.
    let mut staged = tempfile::Builder::new()
        .prefix(".livingwiki-")
        .make_in(scratch, |name| File::create_new(name))
        .map_err(unwritable)?;
    write(staged.as_file_mut())?;
    staged.into_temp_path().persist(path).map_err(|failure| unwritable(failure.error))
}
