//! A comparison as readers see it: only what changed, with `ins` and `del` marks.

use super::{Comparison, SectionDiff};
use crate::model::diff::{self, Step};
use crate::parse::{Kind, Leaf, Mark, Style};

/// One block that changed, ready to show.
pub struct Hunk<'a> {
    pub edit: BlockEdit,
    pub leaf: Leaf,
    /// For a move, the section at its other end.
    pub other_end: Option<&'a SectionDiff>,
    /// The link destinations that went, and those that came.
    pub links: [Vec<&'a str>; 2],
    /// For the first changed row of a table, its header, if that is unchanged.
    pub header: Option<&'a Leaf>,
    /// Whether it is a row of the same table as the hunk before.
    pub continues_table: bool,
}

/// What happened to a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockEdit {
    Added,
    Removed,
    Edited,
    /// The same words, with other emphasis or links.
    Restyled,
    MovedIn,
    MovedOut,
}

impl BlockEdit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Edited => "edited",
            Self::Restyled => "restyled",
            Self::MovedIn => "moved_in",
            Self::MovedOut => "moved_out",
        }
    }
}

impl Comparison {
    /// The changed blocks of one of its sections, in reading order.
    pub fn hunks<'a>(&'a self, section: &'a SectionDiff) -> Vec<Hunk<'a>> {
        let (old, new) = (
            |at: usize| &section.old_blocks()[at].leaf,
            |at: usize| &section.new_blocks()[at].leaf,
        );
        let mut hunks = Vec::new();
        let (mut header, mut in_table) = (None, false);
        for step in &section.steps {
            let mut hunk = match *step {
                Step::Same { new: at, .. } => {
                    if new(at).kind != (Kind::Row { is_header: false }) {
                        (header, in_table) = (Some(new(at)).filter(|leaf| leaf.is_row()), false);
                    }
                    continue;
                }
                Step::Added { new: at } => Hunk::whole(BlockEdit::Added, new(at), Some("ins")),
                Step::Removed { old: at } => Hunk::whole(BlockEdit::Removed, old(at), Some("del")),
                Step::Edited { old: from, new: to } => Hunk::edited(old(from), new(to)),
                Step::MovedOut { old: at, to } => Hunk {
                    other_end: Some(&self.sections[to.section]),
                    ..Hunk::whole(BlockEdit::MovedOut, old(at), None)
                },
                Step::MovedIn { new: at, from } => Hunk {
                    edit: BlockEdit::MovedIn,
                    other_end: Some(&self.sections[from.section]),
                    ..Hunk::edited(&self.old_block(from).leaf, new(at))
                },
            };
            let is_body_row = hunk.leaf.kind == Kind::Row { is_header: false };
            hunk.header = header.take().filter(|_| is_body_row);
            hunk.continues_table =
                std::mem::replace(&mut in_table, hunk.leaf.is_row()) && is_body_row;
            hunks.push(hunk);
        }
        hunks
    }
}

impl<'a> Hunk<'a> {
    fn whole(edit: BlockEdit, leaf: &Leaf, element: Option<&'static str>) -> Self {
        let mut leaf = leaf.clone();
        let mark = element
            .map(|element| Mark { range: 0..leaf.text.len(), style: Style::Element(element) });
        leaf.marks.splice(0..0, mark);
        Self {
            edit,
            leaf,
            other_end: None,
            links: Default::default(),
            header: None,
            continues_table: false,
        }
    }

    fn edited(old: &'a Leaf, new: &'a Leaf) -> Self {
        let links = diff::changed_links(old, new);
        if old.text == new.text {
            return Self { links, ..Self::whole(BlockEdit::Restyled, new, None) };
        }
        Self { links, ..Self::whole(BlockEdit::Edited, &diff::merge(old, new), None) }
    }
}
