//! The list of the files that `build` wrote into a folder, and so may replace or delete.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::{refusal, unwritable};
use crate::base::Diagnostic;
use crate::source::{MANIFEST_NAME, replace_file_through};

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
pub struct Manifest {
    format: u32,
    #[serde(default)]
    pub files: BTreeSet<String>,
    /// Of the files that are slow to make. One that still has its hash is not made again.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hashes: BTreeMap<String, String>,
}

impl Manifest {
    pub fn of(files: impl IntoIterator<Item = String>) -> Self {
        Self { format: FORMAT, files: files.into_iter().collect(), hashes: BTreeMap::new() }
    }

    pub fn exists_in(folder: &Path) -> bool {
        folder.join(MANIFEST_NAME).is_file()
    }

    /// Empty where there is none.
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        if !Self::exists_in(folder) {
            return Ok(Self::of([]));
        }
        let path = folder.join(MANIFEST_NAME);
        let bytes = fs::read(&path).map_err(|error| Diagnostic::unreadable(&path, &error))?;
        let stays_inside = |file: &String| {
            Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
        };
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(manifest) if manifest.format > FORMAT => Err(refusal(
                &path,
                "a later release of livingwiki wrote this folder",
                "upgrade, or choose another folder",
            )),
            Ok(manifest) if manifest.files.iter().all(stays_inside) => Ok(manifest),
            _ => Err(refusal(
                &path,
                "this list of the folder's files is damaged",
                "delete the folder, or choose another with --out",
            )),
        }
    }

    /// On a case-blind disk, `KV.html` of the last build is what stands at `kv.html`.
    pub fn owns(&self, file: &str) -> bool {
        let is_case_blind = cfg!(any(windows, target_os = "macos"));
        self.files.contains(file)
            || is_case_blind
                && self.files.iter().any(|own| own.to_lowercase() == file.to_lowercase())
    }

    pub fn write(&self, folder: &Path, staging: &Path) -> Result<(), Diagnostic> {
        let path = folder.join(MANIFEST_NAME);
        let bytes = serde_json::to_vec_pretty(self).expect("a list of strings is JSON");
        if fs::read(&path).is_ok_and(|existing| existing == bytes) {
            return Ok(());
        }
        replace_file_through(staging, &path, |file| {
            file.write_all(&bytes).map_err(unwritable(&path))
        })
    }
}
