//! A site's files onto the disk: as a folder, as a zip, or as one page.

mod archive;
mod folder;
mod manifest;
mod one_file;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use archive::write_zip;
pub use folder::{Written, check_folder, write_folder};
pub use one_file::write_one_file;
use zip::ZipArchive;

use crate::base::{Code, Diagnostic};

/// Fails if an export to `out` would replace something other than an export or an empty file.
pub fn refuse_to_replace_other_file(out: &Path) -> Result<(), Diagnostic> {
    let is_export = |file: File| {
        let mut start = Vec::new();
        let is_read = (&file).take(1 << 16).read_to_end(&mut start).is_ok();
        let holds_wiki = |zip: ZipArchive<File>| {
            let ours = ["health.html", "search.html", "assets/core.js"];
            ours.iter().all(|name| zip.index_for_name(name).is_some())
        };
        is_read && (start.is_empty() || one_file::opens_export(&start))
            || ZipArchive::new(file).is_ok_and(holds_wiki)
    };
    if !out.exists() || out.is_file() && File::open(out).is_ok_and(is_export) {
        return Ok(());
    }
    let help = "choose another name with --out, or pass --force to replace it";
    Err(refusal(out, "this exists already, and is not an export", help))
}

fn refusal(path: &Path, message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::Output, message, help).in_file(path)
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| Diagnostic::unwritable(path, &error)
}
