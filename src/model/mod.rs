//! Phase 3: the wiki, as all the files make it together.
//!
//! It takes a project's files, and gives a [`Wiki`]. The entry point is [`Wiki::build`]. `corpus`
//! parses every file, `history` follows each doc through its versions with the help of `diff`, and
//! `graph` resolves the references, and
//! `topic` finds the names. `check` and `review` then judge a wiki, and a change to one.

mod check;
mod corpus;
mod diff;
mod graph;
mod history;
mod review;
mod topic;

pub use check::{Finding, find_inconsistencies};
pub use corpus::{Corpus, DocId, File, FileId, FileRole, Scope};
#[cfg(any(test, fuzzing))]
pub use diff::merge;
pub use diff::{append, compare, edits};
pub use graph::{
    Basis, Dispute, Filing, FilingId, FilingStatus, ItemReason, Link, Mention, MentionRole,
    PaperEvent, Proposal, ProposalId, Section, SectionKey, SectionState, StatusSource, Target,
    Task, TaskKind, TitleSource, Unresolved, Wiki, Wording, distinct, is_web_address,
};
pub use history::{
    Age, Block, BlockEdit, Comparison, Event, History, Hunk, LineageId, SectionChange, SectionDiff,
    SectionText, SentenceAge, Turnover, Version, VersionId,
};
pub use review::{AssetChange, AssetFile, Review};
pub use topic::{
    Clause, FigureStatement, Inference, NameTarget, Period, Standing, Topic, TopicId, TopicMention,
    clause_around, continuing_rows, led_by,
};
