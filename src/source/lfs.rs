//! The few lines that git holds in place of a file that Git LFS keeps.

use std::fs;

use super::{Repository, SourcePath};
use crate::base::{Code, Diagnostic};

pub struct LfsPointer<'a> {
    hash: &'a str,
    /// Of the file that it stands for.
    pub size: usize,
}

impl<'a> LfsPointer<'a> {
    /// The specification keeps a pointer below this.
    pub(super) const MAX_BYTES: usize = 1024;

    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let fields = bytes.strip_prefix(b"version https://git-lfs.github.com/spec/")?;
        let fields = str::from_utf8(fields).ok().filter(|_| bytes.len() < Self::MAX_BYTES)?;
        let field = |name| fields.lines().find_map(|line| line.strip_prefix(name));
        let hash = field("oid sha256:")?;
        let is_hash = hash.len() == 64 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hash.then_some(Self { hash, size: field("size ")?.parse().ok()? })
    }

    pub(super) fn refuse(path: &SourcePath, bytes: &[u8]) -> Result<(), Diagnostic> {
        if LfsPointer::parse(bytes).is_none() {
            return Ok(());
        }
        let message = format!("`{path}` is a Git LFS pointer, and not the file itself");
        let help = "install Git LFS and run `git lfs pull`; in CI, check out with `lfs: true`";
        Err(Diagnostic::new(Code::Lfs, message, help).in_file(path))
    }

    /// For a pointer, its file, if this clone has that. Asking LFS could use the network.
    pub(super) fn followed(bytes: Vec<u8>, repository: &Repository) -> Vec<u8> {
        let stored = |LfsPointer { hash, .. }: LfsPointer| {
            let git_folder = repository.pipe(&["rev-parse", "--git-common-dir"], "").ok()?;
            let store = repository.root.join(git_folder.trim_end()).join("lfs/objects");
            fs::read(store.join(&hash[..2]).join(&hash[2..4]).join(hash)).ok()
        };
        LfsPointer::parse(&bytes).and_then(stored).unwrap_or(bytes)
    }
}
