//! Phase 2: one tree for each file, and what that tree means by itself.
//!
//! It takes a decoded text, and gives an [`Article`]. The entry point is [`Article::parse`].
//! [`DocOutline`] and [`BriefingOutline`] then find the structure of those two kinds of file, and
//! [`find_references`] what a passage cites. `prose` reads running text. Nothing here looks at a second file.

mod math;
mod outline;
mod prose;
mod syntax;

pub use math::to_mathml;
pub use outline::{
    Advice, Anchors, Article, BriefingOutline, DisputeDefinition, DisputePlace, DisputeStatus,
    DocOutline, Drift, DriftRole, Heading, Item, Part, Verdict, WordingPlace, find_near_verdict,
    find_verdicts, is_bare_list, is_only_verdict, opening_dispute, opens_with_only_verdict, slug,
};
pub use prose::*;
pub use syntax::phrase::{Field, HeadingNumber};
pub use syntax::reference::{Cited, Reference, find_references};
pub use syntax::{
    Attributes, CELL_BREAK, Comment, Container, ContainerId, Destination, Form, Kind, Leaf, Mark,
    Marker, Memo, OBJECT, PassageId, Passages, PublicText, Sense, Style, Tree, is_cjk, one_line,
};
