//! A comparison as readers see it: only what changed, with `ins` and `del` marks.

use std::ops::Range;
use std::sync::Arc;

use super::{Block, Comparison, SectionDiff};
use crate::model::diff::{self, Format, Step};
use crate::parse::{Kind, Leaf, Mark, Style};

/// One block that changed, ready to show.
pub struct Hunk<'a> {
    pub edit: BlockEdit,
    pub leaf: Leaf,
    /// For a move, the section at its other end.
    pub other_end: Option<&'a SectionDiff>,
    /// The link destinations that went, and those that came.
    pub links: [Vec<String>; 2],
    /// The formats that went, and those that came.
    pub formats: [Vec<Format>; 2],
    /// For the first of a group of rows, the header of its table, if that is unchanged.
    pub header: Option<&'a Leaf>,
    /// Whether it is a row that is shown in one table with the hunk before.
    pub continues_table: bool,
}

/// What happened to a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockEdit {
    Added,
    Removed,
    Edited,
    /// The same words, in another format or with other links.
    Restyled,
    Split,
    Joined,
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
            Self::Split => "split",
            Self::Joined => "joined",
            Self::MovedIn => "moved_in",
            Self::MovedOut => "moved_out",
        }
    }
}

const BODY_ROW: Kind = Kind::Row { is_header: false };

impl Comparison {
    /// The changed blocks of one of its sections, in reading order.
    pub fn hunks<'a>(&'a self, section: &'a SectionDiff) -> Vec<Hunk<'a>> {
        let mut hunks: Vec<Hunk> = Vec::new();
        let (mut header, mut in_table) = (None, false);
        for step in &section.steps {
            let Some(mut hunk) = self.hunk(section, step) else {
                if let Step::Same { new, .. } = step
                    && let mut leaves =
                        section.new_blocks()[new.clone()].iter().map(|block| &block.leaf)
                    && let Some(leaf) = leaves.rfind(|leaf| leaf.kind != BODY_ROW)
                {
                    (header, in_table) = (leaf.is_row().then_some(leaf), false);
                }
                continue;
            };
            if hunk.leaf.kind == BODY_ROW {
                hunk.continues_table =
                    in_table && hunks.last().is_some_and(|last| last.shares_label_with(&hunk));
                hunk.header = header.filter(|_| !hunk.continues_table);
            } else {
                header = None;
            }
            in_table = hunk.leaf.is_row();
            hunks.push(hunk);
        }
        hunks
    }

    /// `None` for a block that is the same.
    fn hunk<'a>(&'a self, section: &'a SectionDiff, step: &Step) -> Option<Hunk<'a>> {
        let (old_blocks, new_blocks) = (section.old_blocks(), section.new_blocks());
        Some(match *step {
            Step::Same { .. } => return None,
            Step::Added { new } => Hunk::marked(BlockEdit::Added, &new_blocks[new].leaf, "ins"),
            Step::Removed { old } => Hunk::marked(BlockEdit::Removed, &old_blocks[old].leaf, "del"),
            Step::Edited { old, new } => {
                Hunk::edited(old_blocks[old].form(), new_blocks[new].form())
            }
            Step::Regrouped { ref old, ref new } => {
                let edit = if old.len() == 1 { BlockEdit::Split } else { BlockEdit::Joined };
                let (old, new) = (as_one(old_blocks, old), as_one(new_blocks, new));
                Hunk { edit, ..Hunk::edited((&old.0, old.1), (&new.0, new.1)) }
            }
            Step::MovedOut { old, to } => Hunk {
                other_end: Some(&self.sections[to.section]),
                ..Hunk::new(BlockEdit::MovedOut, old_blocks[old].leaf.clone())
            },
            Step::MovedIn { new, from } => Hunk {
                edit: BlockEdit::MovedIn,
                other_end: Some(&self.sections[from.section]),
                ..Hunk::edited(self.old_block(from).form(), new_blocks[new].form())
            },
        })
    }
}

/// Some paragraphs as one leaf, with the nesting of the last.
fn as_one<'a>(blocks: &'a [Arc<Block>], pieces: &Range<usize>) -> (Leaf, &'a str) {
    let leaves = blocks[pieces.clone()].iter().map(|block| &block.leaf);
    (diff::with_breaks(leaves), &blocks[pieces.end - 1].nesting)
}

impl Block {
    fn form(&self) -> (&Leaf, &str) {
        (&self.leaf, &self.nesting)
    }
}

impl Hunk<'_> {
    fn new(edit: BlockEdit, leaf: Leaf) -> Self {
        Self {
            edit,
            leaf,
            other_end: None,
            links: Default::default(),
            formats: Default::default(),
            header: None,
            continues_table: false,
        }
    }

    /// A leaf that is marked as a whole.
    fn marked(edit: BlockEdit, leaf: &Leaf, element: &'static str) -> Self {
        let mut leaf = leaf.clone();
        leaf.marks.insert(0, Mark { range: 0..leaf.text.len(), style: Style::Element(element) });
        Self::new(edit, leaf)
    }

    /// Each leaf comes with its nesting.
    fn edited(old: (&Leaf, &str), new: (&Leaf, &str)) -> Self {
        let hunk = if old.0.text == new.0.text {
            Self::new(BlockEdit::Restyled, new.0.clone())
        } else {
            Self::new(BlockEdit::Edited, diff::merge(old.0, new.0))
        };
        let (links, formats) = (diff::changed_links(old.0, new.0), diff::changed_formats(old, new));
        Self { links, formats, ..hunk }
    }

    /// Marks show what happened to other rows, but only the label of its group says that one moved.
    fn shares_label_with(&self, next: &Self) -> bool {
        let movement = |hunk: &Self| hunk.other_end.map(|other_end| (hunk.edit, other_end.id));
        movement(self) == movement(next)
    }
}
