//! A site as a zip file.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::unwritable;
use crate::base::{Diagnostic, Progress};
use crate::publish::site::Files;
use crate::source::replace_file;

/// The same site gives the same bytes: entries are in a fixed order, with a fixed time.
pub fn write_zip(site: &impl Files, out: &Path) -> Result<(), Diagnostic> {
    replace_file(out, |file| {
        let failure = OnceCell::new();
        let check =
            || failure.get().map_or(Ok(()), |error| Err(Diagnostic::unwritable(out, error)));
        let mut zip = ZipWriter::new(BufWriter::new(Uncomplaining { file, failure: &failure }));
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .unix_permissions(0o644);
        let paths = site.paths();
        let progress = Progress::start("render and pack", paths.len());
        for path in paths {
            progress.advance();
            let bytes = site.render_listed(path)?;
            zip.start_file(path.as_str(), options)
                .map_err(io::Error::from)
                .and_then(|()| zip.write_all(&bytes))
                .map_err(unwritable(out))?;
            check()?;
        }
        zip.finish()
            .map_err(io::Error::from)
            .and_then(|mut rest| rest.flush())
            .map_err(unwritable(out))?;
        check()
    })
}

/// Keeps a failed write from `ZipWriter`, which would print its own message as it is dropped.
struct Uncomplaining<'a> {
    file: &'a mut File,
    failure: &'a OnceCell<io::Error>,
}

impl Write for Uncomplaining<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let start = self.file.stream_position()?;
        if let Err(error) = self.file.write_all(bytes) {
            self.failure.get_or_init(|| error);
            self.file.seek(SeekFrom::Start(start + bytes.len() as u64))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Uncomplaining<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
