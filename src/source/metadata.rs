//! The arXiv metadata file, which `fetch` writes and users commit.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Project, SourcePath, write_file};
use crate::base::{ArxivId, Code, Date, Diagnostic, Position, Sink};

const FORMAT: u32 = 1;

/// What arXiv says of each paper that `fetch` has asked about.
#[derive(Deserialize, Serialize)]
pub struct Metadata {
    format: u32,
    /// By id, so that the file's diffs are small.
    #[serde(default)]
    papers: BTreeMap<String, ArxivRecord>,
    /// Whatever users added, which must survive the next `fetch`.
    #[serde(flatten)]
    other: BTreeMap<String, serde_json::Value>,
}

/// One paper's entry.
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
        Self { format: FORMAT, papers: BTreeMap::new(), other: BTreeMap::new() }
    }
}

/// What any format starts with. The rest of a later one need not parse.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Metadata {
    pub fn get(&self, id: &ArxivId) -> Option<&ArxivRecord> {
        self.papers.get(id.as_str())
    }

    #[cfg_attr(not(feature = "fetch"), expect(dead_code))]
    pub fn insert(&mut self, id: &ArxivId, record: ArxivRecord) {
        self.papers.insert(id.to_string(), record);
    }

    /// Empty until the first `fetch`.
    pub fn read(project: &Project, sink: &Sink) -> Result<Self, Diagnostic> {
        let path = SourcePath::new(&project.config.metadata.value);
        if !project.worktree.holds(&path)? {
            return Ok(Self::default());
        }
        let text = project.worktree.read_unlimited(&path, sink)?;
        let explain = |error: serde_json::Error| {
            let help = "mend it, or delete it and run `livingwiki fetch`";
            Diagnostic::new(Code::Metadata, format!("this is not a metadata file: {error}"), help)
                .at(&path, Position::line(error.line()))
        };
        let metadata = serde_json::from_str::<Self>(&text);
        let format = match &metadata {
            Ok(metadata) => metadata.format,
            Err(_) => serde_json::from_str::<Header>(&text).map_err(explain)?.format,
        };
        if format > FORMAT {
            return Err(Diagnostic::new(
                Code::Metadata,
                "a later release of livingwiki wrote this file",
                "upgrade",
            )
            .in_file(&path));
        }
        metadata.map_err(explain)
    }

    /// Replaces the file in one step, so that an interrupted `fetch` keeps what it had.
    #[cfg_attr(not(feature = "fetch"), expect(dead_code))]
    pub fn save(&self, project: &Project) -> Result<(), Diagnostic> {
        let path = project.worktree.root.join(&project.config.metadata.value);
        let json =
            serde_json::to_string_pretty(self).expect("records have only string keys") + "\n";
        write_file(&path, json.as_bytes())
    }
}
