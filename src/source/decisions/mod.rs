//! `decisions.toml`, in which the editor marks items as done, rejected or deferred.

mod write;

use serde::{Deserialize, Serialize};
use toml::Spanned;

pub use self::write::Entry;
use super::{Project, SourcePath};
use crate::base::{CONFIG_FILE, Code, DECISIONS_FILE, Diagnostic, Position, Sink};

const FORMAT: u32 = 1;

const HELP: &str = "each [[decision]] has an `item`, a `state` (done, rejected or deferred), \
                    and may have a `title`, a `section` and a `why`, all in \"straight quotes\"";

/// The editor's decisions, in the order of the file.
#[derive(Default)]
pub struct Decisions {
    path: String,
    pub list: Vec<Decision>,
}

/// The editor's word on an item, or on one of its filings.
#[derive(Clone)]
pub struct Decision {
    /// A briefing's stem and an item's anchor: `2026-09-30-llm-infra-e1prep#item-3`.
    pub item: String,
    /// The item's title, by which it is found after it has moved.
    pub title: Option<String>,
    /// A section's number, as written.
    pub section: Option<String>,
    pub state: DecisionState,
    pub why: Option<String>,
    /// Its place among the decisions of the file.
    pub index: usize,
    /// The line of its `item`.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum DecisionState {
    Done,
    Rejected,
    Deferred,
}

/// Read before the rest, whose keys a later format may have changed.
#[derive(Deserialize)]
struct Header {
    format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    decision: Vec<WrittenDecision>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenDecision {
    item: Spanned<String>,
    title: Option<String>,
    section: Option<String>,
    state: DecisionState,
    why: Option<String>,
}

impl DecisionState {
    /// As the file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Rejected => "rejected",
            Self::Deferred => "deferred",
        }
    }
}

impl Decisions {
    /// Empty while there is no such file. Under any name but the usual one, that may be a typo.
    pub fn read(project: &Project, sink: &Sink) -> Result<Self, Diagnostic> {
        let path = SourcePath::new(&project.config.decisions.value);
        if !project.worktree.holds(&path)? {
            let setting = &project.config.decisions;
            if setting.value != DECISIONS_FILE {
                let warning = Diagnostic::new(
                    Code::NoMatch,
                    format!("there is no file `{path}`"),
                    "correct the path, or create the file",
                );
                sink.report(warning.at(CONFIG_FILE, setting.position));
            }
            return Ok(Self::default());
        }
        let text = project.worktree.read(&path, sink)?.text;
        let explain = |error: toml::de::Error| {
            let message = error.message().trim().replace("unknown field", "unknown key");
            let position = Position::of(&text, error.span().unwrap_or_default().start);
            let conflict = Diagnostic::of_conflict(Code::Decisions, &path, &text);
            conflict.unwrap_or_else(|| {
                Diagnostic::new(Code::Decisions, message, HELP).at(&path, position)
            })
        };
        if toml::from_str::<Header>(&text).map_err(explain)?.format > Some(FORMAT) {
            let message = "this file is in the format of a later release of livingwiki";
            return Err(Diagnostic::new(Code::Decisions, message, "upgrade").in_file(&path));
        }
        let written: Written = toml::from_str(&text).map_err(explain)?;
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        let decision = |(index, WrittenDecision { item, title, section, state, why })| Decision {
            index,
            title: title.filter(|title| !title.trim().is_empty()),
            line: line_ends.partition_point(|&end| end < item.span().start) + 1,
            item: item.into_inner().trim().to_owned(),
            section,
            state,
            why: why.filter(|why| !why.trim().is_empty()),
        };
        Ok(Self {
            path: path.to_string(),
            list: written.decision.into_iter().enumerate().map(decision).collect(),
        })
    }

    /// For each line of the file, the commit that wrote it, if one did.
    pub fn commits(&self, project: &Project) -> Vec<Option<String>> {
        project.repository.blame(&SourcePath::new(&self.path))
    }

    /// Places a problem at a decision's `item`.
    pub fn place(&self, problem: Diagnostic, decision: &Decision) -> Diagnostic {
        problem.at(&self.path, Position::line(decision.line))
    }
}
