//! A site's files onto the disk: as a folder, as a zip, or as one page.

mod folder;
mod manifest;
mod one_file;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use folder::write_folder;
pub use one_file::write_one_file;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::base::{Code, Diagnostic};
use crate::publish::site::Files;

/// The same site gives the same bytes: entries are in a fixed order, with a fixed time.
pub fn write_zip(site: &impl Files, out: &Path) -> Result<(), Diagnostic> {
    replace(out, |file| {
        let mut zip = ZipWriter::new(BufWriter::new(file));
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .unix_permissions(0o644);
        for path in site.paths() {
            let bytes = site.render(path)?.unwrap_or_default();
            zip.start_file(&path.0, options)
                .map_err(io::Error::from)
                .and_then(|()| zip.write_all(&bytes))
                .map_err(unwritable(out))?;
        }
        zip.finish()
            .map_err(io::Error::from)
            .and_then(|mut rest| rest.flush())
            .map_err(unwritable(out))
    })
}

/// Writes beside `out` and then renames, so that a failure leaves an earlier file as it was.
fn replace(
    out: &Path,
    write: impl FnOnce(File) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let staged = out.with_file_name(format!(".livingwiki-export-{}", std::process::id()));
    let file = staged
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create(&staged))
        .map_err(unwritable(out))?;
    let written = write(file).and_then(|()| fs::rename(&staged, out).map_err(unwritable(out)));
    written.inspect_err(|_| _ = fs::remove_file(&staged))
}

fn refusal(path: &Path, message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::Output, message, help).in_file(path)
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| Diagnostic::unwritable(path, &error)
}
