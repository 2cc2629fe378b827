//! What a tree means: titles, sections, items, fields and disputes, each a range of passages.
//!
//! [`Article::parse`] reads any file. [`DocOutline`] and [`BriefingOutline`] find the structure of
//! those two kinds, and [`Anchors`] names every passage.

mod advice;
mod anchor;
mod briefing;
mod dispute;
mod doc;
mod drift;
mod field;
mod footnote;
mod label;
mod refusal;
mod role;
mod size;
mod source;
mod verdict;
mod wording;

use std::ops::Range;

pub use advice::Advice;
pub use anchor::{Anchors, slug};
pub use briefing::{BriefingOutline, Item, Part};
pub use dispute::{DisputeDefinition, DisputePlace, opening_dispute, opens_with_only_verdict};
pub use doc::{DocOutline, Heading};
pub use drift::{Drift, DriftRole};

use borsh::{BorshDeserialize, BorshSerialize};
use source::Source;
pub use verdict::{DisputeStatus, Verdict, find_near_verdict, find_verdicts, is_only_verdict};
pub use wording::WordingPlace;

use crate::base::{Date, Diagnostic, Sink, Vocabulary, find_date, stored};
use crate::parse::syntax::phrase::HeadingNumber;
use crate::parse::syntax::{self, Form, FrontMatter, Memo, Parsed, PassageId, Tree};
use crate::source::{SourceFile, SourcePath};

/// A parsed file of any kind.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Article {
    pub path: SourcePath,
    pub front_matter: FrontMatter,
    pub tree: Tree,
    pub title: String,
    /// The heading that is the title, where there is one.
    pub title_passage: Option<PassageId>,
    #[borsh(serialize_with = "stored::write_date", deserialize_with = "stored::read_date")]
    pub date: Option<Date>,
}

impl Article {
    pub fn parse(
        file: &SourceFile,
        form: Form,
        words: &Vocabulary,
        memo: Option<&mut Memo>,
        sink: &Sink,
    ) -> Result<Self, Diagnostic> {
        if let Some(error) = size::too_many_pieces(file) {
            // Where the pieces are nested, that is the more telling fault, and the start shows it.
            syntax::parse(&size::start_of(file), form, words, None, &Sink::ignored())?;
            return Err(error);
        }
        let Parsed { front_matter, tree } = syntax::parse(file, form, words, memo, sink)?;
        let first =
            tree.headings().next().filter(|&(_, level)| level == 1).map(|(passage, _)| passage);
        let heading = first.map(|passage| tree.leaf(passage).title()).filter(|text| {
            !text.is_empty() && (form == Form::AsNamed || HeadingNumber::split(text).is_none())
        });
        let given = front_matter.title.clone().filter(|title| !title.trim().is_empty());
        let title = given.or(heading.clone()).unwrap_or_else(|| file.path.stem().to_owned());
        let date = date(&front_matter, heading.as_deref().unwrap_or(&title), &file.path);
        let title_passage = first.filter(|_| heading.is_some());
        Ok(Self { path: file.path.clone(), front_matter, tree, title, title_passage, date })
    }
}

/// A date that ends the title dates the file. One inside it may be its subject
/// (`MCP 2026-07-28 规范`), and yields to the file's name.
fn date(front_matter: &FrontMatter, title: &str, path: &SourcePath) -> Option<Date> {
    let in_title = find_date(title);
    let ends_title =
        in_title.clone().filter(|(_, range)| !title[range.end..].contains(char::is_alphanumeric));
    let found = front_matter
        .date
        .as_deref()
        .and_then(find_date)
        .or(ends_title)
        .or_else(|| find_date(path.name()));
    let written = || find_date(front_matter.written.as_deref()?);
    Some(found.or_else(|| find_date(path.as_str())).or_else(written).or(in_title)?.0)
}

/// Whether a passage only lists ids, with next to no words about them. `ids` are their ranges.
pub fn is_bare_list(text: &str, ids: impl Iterator<Item = Range<usize>> + Clone) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    let count = ids.clone().count();
    count >= 4 && {
        let in_ids: usize = ids.map(|range| letters(&text[range])).sum();
        letters(&text.replace("arXiv ", "")).saturating_sub(in_ids) <= 2 * count
    }
}
