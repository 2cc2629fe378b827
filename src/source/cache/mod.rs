//! What one run keeps for the next. A run that finds nothing here does the same, only slower.
//!
//! Each site has a folder with a few slots, such as `history-0`. A slot is one file, which is
//! replaced whole, so a kill or a second run leaves an old value or a new one:
//!
//! ```text
//! stamp: a hash of the binary, the site's settings and the key │ the value │ a checksum of both
//! ```

mod folder;

use std::fs::File;
use std::hash::Hash;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use borsh::{BorshDeserialize, BorshSerialize};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::Scratch;
use crate::base::{Config, Sink, content_hash};

const BUFFER_BYTES: usize = 1 << 18;

/// Tells builds of one version apart too. None where the system cannot say what is running.
static BINARY: LazyLock<Option<u128>> = LazyLock::new(|| {
    let file = std::env::current_exe().and_then(std::fs::metadata).ok()?;
    Some(content_hash(&(env!("CARGO_PKG_VERSION"), file.len(), file.modified().ok()?)))
});

/// One site's cache. The default keeps nothing.
#[derive(Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    /// A hash of the binary, and of the settings that change how a text is read.
    reading: u128,
    may_write: bool,
    /// Whether the folder exists, and only the user can enter it.
    is_usable: OnceLock<bool>,
    pruned: OnceLock<()>,
}

impl Cache {
    /// `root` must be canonical. Nothing is created before the first use.
    pub(super) fn of_site(root: &Path, config: &Config, sink: &Sink) -> Self {
        Self {
            folder: BINARY.and_then(|_| folder::of_site(root, sink)),
            reading: content_hash(&(*BINARY, &config.vocabulary, config.encoding)),
            may_write: true,
            ..Self::default()
        }
    }

    /// For a temporary copy of a site, which has most of its texts and should displace none.
    pub(super) fn read_from(&mut self, original: &Self) {
        (self.folder, self.may_write) = (original.folder.clone(), false);
    }

    /// Whether a value would be kept, and so is worth preparing.
    pub fn is_writable(&self) -> bool {
        self.may_write && self.usable_folder().is_some()
    }

    /// What was last stored in a slot, if that was under the same key and is undamaged.
    pub fn load<T: BorshDeserialize>(&self, slot: &str, key: &impl Hash) -> Option<T> {
        let mut file = File::open(self.usable_folder()?.join(slot)).ok()?;
        let mut stamp = [0; 16];
        file.read_exact(&mut stamp).ok().filter(|()| stamp == self.stamp(slot, key))?;
        let mut bytes = stamp.to_vec();
        file.read_to_end(&mut bytes).ok()?;
        let (content, checksum) = bytes.split_last_chunk()?;
        let is_whole = xxh3_128(content).to_le_bytes() == *checksum;
        borsh::from_slice(content.get(stamp.len()..).filter(|_| is_whole)?).ok()
    }

    /// A failure, such as a full disk, costs only time, and so is not reported.
    pub fn store(&self, slot: &str, key: &impl Hash, value: &impl BorshSerialize) {
        let Some(folder) = self.usable_folder().filter(|_| self.may_write) else { return };
        self.pruned.get_or_init(|| folder::prune_beside(folder));
        let write = || -> io::Result<()> {
            let scratch = Scratch::new_in(folder)?;
            let file = NamedTempFile::new_in(&scratch.path)?;
            let hashed = Hashed { file, hasher: Xxh3Default::new() };
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, hashed);
            (self.stamp(slot, key), value).serialize(&mut out)?;
            let Hashed { mut file, hasher } = out.into_inner()?;
            file.write_all(&hasher.digest128().to_le_bytes())?;
            Ok(file.persist(folder.join(slot)).map(drop)?)
        };
        _ = write();
    }

    fn stamp(&self, slot: &str, key: &impl Hash) -> [u8; 16] {
        content_hash(&(self.reading, slot, key)).to_le_bytes()
    }

    fn usable_folder(&self) -> Option<&Path> {
        let folder = self.folder.as_deref()?;
        self.is_usable.get_or_init(|| folder::claim(folder).is_ok()).then_some(folder)
    }
}

/// Hashes what it writes, so that a large value is never in memory twice.
struct Hashed {
    file: NamedTempFile,
    hasher: Xxh3Default,
}

impl Write for Hashed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.hasher.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
