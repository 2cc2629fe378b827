//! The arXiv metadata file, which `fetch` writes and users commit.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};

use super::{Project, SourcePath};
use crate::base::{ArxivId, Code, Date, Diagnostic, Position, Sink};

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
pub struct Metadata {
    format: u32,
    /// By id, so that the file's diffs are small.
    #[serde(default)]
    papers: BTreeMap<String, ArxivRecord>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct ArxivRecord {
    pub title: String,
    pub authors: Vec<String>,
    pub published: Option<Date>,
    pub updated: Option<Date>,
    pub category: Option<String>,
    #[serde(rename = "abstract")]
    pub summary: String,
    /// Whatever users added, which must survive the next `fetch`.
    #[serde(flatten)]
    pub other: BTreeMap<String, serde_json::Value>,
}

impl Default for Metadata {
    fn default() -> Self {
        Self { format: FORMAT, papers: BTreeMap::new() }
    }
}

impl Metadata {
    pub fn get(&self, id: &ArxivId) -> Option<&ArxivRecord> {
        self.papers.get(id.as_str())
    }

    pub fn insert(&mut self, id: &ArxivId, record: ArxivRecord) {
        self.papers.insert(id.to_string(), record);
    }
}

impl Project {
    /// Empty until the first `fetch`.
    pub fn metadata(&self, sink: &Sink) -> Result<Metadata, Diagnostic> {
        let path = SourcePath::new(&self.config.metadata.value);
        if !self.holds(&path)? {
            return Ok(Metadata::default());
        }
        let text = self.read(&path, sink)?.text;
        let metadata: Metadata = serde_json::from_str(&text).map_err(|error| {
            let help = "mend it, or delete it and run `livingwiki fetch`";
            Diagnostic::new(Code::Metadata, format!("this is not a metadata file: {error}"), help)
                .at(&path, Position::line(error.line()))
        })?;
        if metadata.format > FORMAT {
            return Err(Diagnostic::new(
                Code::Metadata,
                "a later release of livingwiki wrote this file",
                "upgrade",
            )
            .in_file(&path));
        }
        Ok(metadata)
    }

    /// Replaces the file in one step, so that an interrupted `fetch` keeps what it had.
    pub fn save_metadata(&self, metadata: &Metadata) -> Result<(), Diagnostic> {
        let path = self.root.join(&self.config.metadata.value);
        let staged = path.with_file_name(format!(".livingwiki-metadata-{}", std::process::id()));
        let json =
            serde_json::to_string_pretty(metadata).expect("records have only string keys") + "\n";
        let saved = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&staged, json));
        saved
            .and_then(|()| fs::rename(&staged, &path))
            .map_err(|error| Diagnostic::unwritable(&path, &error))
    }
}
