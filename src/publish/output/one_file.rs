//! The whole wiki as one page: every file gzipped into it, and a script that shows them.

use std::io::{BufWriter, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;

use super::unwritable;
use crate::base::{Code, Diagnostic, Progress};
use crate::publish::markup::escape;
use crate::publish::route::SitePath;
use crate::publish::site::Files;
use crate::source::replace_file;

const OPENING: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>";
const PACKED_FILE: &str = "<script type=\"text/plain\" data-path=";

const MAX_BYTES: usize = 200 << 20;

/// How many files are packed at once. It bounds the memory taken before the limit is noticed.
const BATCH: usize = 256;

/// `needs_script` is what a reader without JavaScript is told.
pub fn write_one_file(
    site: &impl Files,
    title: &str,
    needs_script: &str,
    out: &Path,
) -> Result<(), Diagnostic> {
    let mut head = String::from(OPENING);
    escape(&mut head, title);
    head.push_str("</title>\n<meta name=\"referrer\" content=\"no-referrer\">\n<noscript>");
    escape(&mut head, needs_script);
    head.push_str("</noscript>\n");
    replace_file(out, |file| {
        let (mut file, mut size) = (BufWriter::new(file), 0);
        let mut write = |text: &str| {
            size += text.len();
            if size > MAX_BYTES {
                let help = "keep only recent briefings and notes with --since, or export a .zip";
                return Err(Diagnostic::new(
                    Code::TooLarge,
                    "a one-file export is limited to 200 MiB",
                    help,
                )
                .in_file(out));
            }
            file.write_all(text.as_bytes()).map_err(unwritable(out))
        };
        write(&head)?;
        let paths = site.paths();
        let progress = Progress::start("render and pack", paths.len());
        for batch in paths.chunks(BATCH) {
            let packed =
                batch.par_iter().map(|path| pack(site, path)).inspect(|_| progress.advance());
            let packed: Vec<_> = packed.collect::<Result<_, _>>()?;
            packed.iter().try_for_each(|file| write(file))?;
        }
        write(&format!("<script>\n{}</script>\n", include_str!("one_file.js")))?;
        file.flush().map_err(unwritable(out))
    })
}

/// Whether a file that starts with these bytes is a one-file export.
pub(super) fn opens_export(start: &[u8]) -> bool {
    start.starts_with(OPENING.as_bytes())
        && memchr::memmem::find(start, format!("</noscript>\n{PACKED_FILE}").as_bytes()).is_some()
}

/// A URL's path and base64 hold nothing that HTML would read as markup.
fn pack(site: &impl Files, path: &SitePath) -> Result<String, Diagnostic> {
    let bytes = site.render_listed(path)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let packed = gzip
        .write_all(&bytes)
        .and_then(|()| gzip.finish())
        .expect("writing to memory does not fail");
    Ok(format!("{PACKED_FILE}\"{}\">{}</script>\n", path.url(), BASE64_STANDARD.encode(packed)))
}
