//! Hands out one old text at a time, so that a long history is never in memory whole.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::{Commit, HistoryGap, Repository};
use crate::base::{Diagnostic, Sink};
use crate::source::{LfsPointer, SourceFile, SourcePath, decode};

/// Reads blobs through one `git cat-file --batch`.
pub struct BlobReader {
    repository: Repository,
    /// Started by the first read, and again after a failure, which may have ended it.
    batch: Option<Batch>,
}

struct Batch {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Repository {
    pub fn reader(&self) -> BlobReader {
        BlobReader { repository: self.clone(), batch: None }
    }

    /// The commits whose texts git itself still holds, and not LFS. Asking that reads none of them.
    pub fn with_texts<'a>(&self, commits: &[&'a Commit]) -> Vec<&'a Commit> {
        let blobs: String = commits.iter().flat_map(|commit| [&commit.blob, "\n"]).collect();
        let ask = || self.pipe(&["cat-file", "--batch-check"], &blobs).unwrap_or_default();
        let answer = if commits.is_empty() { String::new() } else { ask() };
        let size = |line: &str| line.split_once(" blob ")?.1.parse::<usize>().ok();
        let held = commits.iter().zip(answer.lines());
        held.filter(|(_, line)| size(line) >= Some(LfsPointer::MAX_BYTES))
            .map(|(&commit, _)| commit)
            .collect()
    }

    /// Why a commit's text could not be read, in git's words. A batch says only `missing`.
    pub fn why_unreadable(&self, commit: &Commit) -> HistoryGap {
        let asked_again = self.run(&["cat-file", "blob", &commit.blob]);
        asked_again.err().unwrap_or_else(|| self.gap_from(&format!("{} missing", commit.blob)))
    }
}

impl BlobReader {
    /// Fails if git cannot give the bytes, and holds an error if they are no text. Flaws that a text
    /// survives go unreported: nobody can mend an old commit.
    pub fn read(
        &mut self,
        commit: &Commit,
        path: &SourcePath,
    ) -> io::Result<Result<SourceFile, Diagnostic>> {
        let bytes = LfsPointer::followed(self.bytes(&commit.blob)?, &self.repository);
        Ok(decode::check_size(path, bytes.len() as u64).and_then(|()| {
            let text = decode::decode(path, &bytes, self.repository.encoding, &Sink::ignored())?;
            Ok(SourceFile { path: path.clone(), text })
        }))
    }

    /// A file as a commit has it, if it has it as text.
    pub fn read_at(&mut self, commit: &str, path: &SourcePath) -> Option<SourceFile> {
        let name = Some(format!("{commit}:./{path}")).filter(|name| !name.contains('\n'))?;
        let bytes = LfsPointer::followed(self.bytes(&name).ok()?, &self.repository);
        let text = decode::decode(path, &bytes, self.repository.encoding, &Sink::ignored()).ok()?;
        Some(SourceFile { path: path.clone(), text })
    }

    pub fn bytes(&mut self, blob: &str) -> io::Result<Vec<u8>> {
        let mut batch = self.batch.take().map_or_else(|| Batch::start(&self.repository), Ok)?;
        let bytes = batch.read(blob)?;
        self.batch = Some(batch);
        bytes.ok_or_else(|| io::Error::other("git does not hold its text"))
    }
}

impl Batch {
    fn start(repository: &Repository) -> io::Result<Self> {
        let mut command = repository.command(&["cat-file", "--batch"]);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { child, output })
    }

    /// `None` if git says that the blob is missing.
    fn read(&mut self, blob: &str) -> io::Result<Option<Vec<u8>>> {
        let input = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{blob}\n").as_bytes())?;
        let mut header = String::new();
        self.output.read_line(&mut header)?;
        let size = match header.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "missing"] => return Ok(None),
            [_, _, size] => size.parse::<u64>().map_err(io::Error::other)?,
            _ => return Err(io::ErrorKind::UnexpectedEof.into()),
        };
        // A damaged header may state any size, so it is not allocated ahead.
        let mut bytes = Vec::with_capacity(size.min(1 << 24) as usize);
        (&mut self.output).take(size).read_to_end(&mut bytes)?;
        // A newline follows each blob that git could read to its end.
        self.output.read_exact(&mut [0])?;
        Ok(Some(bytes))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // Both fail only if git has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
