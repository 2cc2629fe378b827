//! A site's files onto the disk: as a folder, as a zip, or as one page.

mod folder;
mod manifest;
mod one_file;

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use folder::{Written, write_folder};
pub use one_file::write_one_file;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::base::{Code, Diagnostic};
use crate::publish::site::Files;
use crate::source::replace_file;

/// The same site gives the same bytes: entries are in a fixed order, with a fixed time.
pub fn write_zip(site: &impl Files, out: &Path) -> Result<(), Diagnostic> {
    replace_file(out, |file| {
        let mut zip = ZipWriter::new(BufWriter::new(file));
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .unix_permissions(0o644);
        for path in site.paths() {
            let bytes = site.render_listed(path)?;
            zip.start_file(path.as_str(), options)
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

fn refusal(path: &Path, message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::Output, message, help).in_file(path)
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| Diagnostic::unwritable(path, &error)
}
