//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use super::Scratch;
use crate::base::Diagnostic;

/// Lets `write` fill a temporary file, which then takes the place of `path`. So a failure or a kill
/// leaves an earlier file as it was.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let folder = path.parent().filter(|parent| *parent != Path::new(""));
    replace_file_through(folder.unwrap_or(Path::new(".")), path, write)
}

/// The same, with the temporary file in `folder`, which must be on the same disk.
pub fn replace_file_through(
    folder: &Path,
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let unwritable = |error| Diagnostic::unwritable(path, &error);
    fs::create_dir_all(folder).map_err(unwritable)?;
    // The slow part goes to a file without a name, of which a kill leaves nothing.
    let mut nameless = tempfile::tempfile_in(folder).map_err(unwritable)?;
    write(&mut nameless)?;
    let mut move_into_place = || {
        let scratch = Scratch::new_in(folder)?;
        let staged = scratch.path.join("staged");
        nameless.rewind()?;
        io::copy(&mut nameless, &mut File::create_new(&staged)?)?;
        fs::rename(staged, path)
    };
    move_into_place().map_err(unwritable)
}

/// [`replace_file`] for bytes that are at hand.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace_file(path, |file| {
        file.write_all(bytes).map_err(|error| Diagnostic::unwritable(path, &error))
    })
}
