//! Phase 3: the wiki, as all the files make it together.
//!
//! It takes a project's files, and gives a [`Wiki`]. The entry point is [`Wiki::build`]. Each step
//! uses only those before it:
//!
//! 1. `corpus` parses every file, and `history` follows each doc through its versions with `diff`.
//! 2. `links` resolves the references, from which come `sections`, `filings`, `disputes`, `papers`
//!    with their `titles`, the `decisions` and the `worklist`. `graph` holds them all.
//! 3. `topic` finds the names, and asks `statement` what is said of each.
//! 4. `audit`, `check` and `review` judge a site, and a change to one.

mod audit;
mod check;
mod corpus;
mod decisions;
mod diff;
mod disputes;
mod filings;
mod graph;
mod history;
mod keywords;
mod links;
mod papers;
mod report;
mod review;
mod sections;
mod statement;
mod titles;
mod topic;
mod wiki;
mod worklist;

pub use audit::{AuditFinding, Message, Says, Verdict};
pub use check::{Finding, absent_files, absent_named_sections, find_inconsistencies};
pub use corpus::{Corpus, Doc, DocId, File, FileId, FileRole, Scope};
#[cfg(any(test, fuzzing))]
pub use diff::merge;
pub use diff::{append, compare, edits};
pub use disputes::{Dispute, DocMark, ItemReason, StatusSource};
pub use filings::{Basis, Filing, FilingId, FilingStatus, Proposal, ProposalId, Remark, Wording};
pub use history::{
    Age, Block, BlockEdit, Comparison, DisputeTurnover, Event, History, Hunk, LineageId,
    RemovedText, SectionChange, SectionDiff, SectionText, SentenceAge, Turnover, Version,
    VersionId,
};
pub use keywords::Keywords;
pub use links::{Link, Mention, MentionRole, SectionKey, Target, Unresolved, is_web_address};
pub use papers::{PaperEvent, TitleSource};
pub use report::{Bound, Report, ReportPeriod, week_name};
pub use review::{AssetChange, AssetFile, Review, new_problems};
pub use sections::{Section, SectionState};
pub use statement::{MOST_QUOTED_COLUMNS, continuing_rows, entries_under};
pub use topic::{
    Attributed, Clause, Inference, NameTarget, Period, Standing, Topic, TopicId, TopicMention,
    Topics,
};
pub use wiki::Wiki;
pub use worklist::{Task, TaskKind, TaskList};
