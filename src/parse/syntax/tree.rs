//! A parsed file: its passages in reading order, each pointing at the container around it.
//!
//! Because the tree is stored from the leaves up, a section, an item or a dispute is a plain range
//! of passages, and any range can be written as well-formed HTML.

use std::ops::{Index, Range};

use borsh::{BorshDeserialize, BorshSerialize};

use super::{PassageId, Passages};
use crate::base::stored;

/// Stands in the text for an image without alt text, so that the image has a range.
pub const OBJECT: char = '\u{fffc}';

/// Separates the cells of a row. No cell holds one.
pub const CELL_BREAK: char = '\t';

/// One file's passages, and the lists, quotes and tables that hold them.
#[derive(Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Tree {
    pub passages: Vec<Passage>,
    /// Each with the container around it.
    pub(super) containers: Vec<(Container, Option<ContainerId>)>,
}

/// The unit that is linked to, quoted and compared: a paragraph, heading, row or code block.
#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Passage {
    pub leaf: Leaf,
    pub parent: Option<ContainerId>,
    /// Where it starts in the source file.
    pub line: usize,
}

/// Flat text with marked ranges, so that links, diffs and snippets share one set of offsets.
///
/// It holds no position, so equal leaves of different versions can be stored once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Leaf {
    pub kind: Kind,
    /// A newline is a hard break.
    pub text: String,
    /// Sorted by start, outer before inner.
    pub marks: Vec<Mark>,
}

/// What sort of block a leaf is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub enum Kind {
    #[default]
    Paragraph,
    Heading(u8),
    Row {
        is_header: bool,
    },
    Code {
        language: Box<str>,
    },
    /// The visible line of a `<details>`.
    Summary,
    Rule,
}

/// A styled range of a leaf's text, in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Mark {
    pub range: Range<usize>,
    pub style: Style,
}

/// What a mark does to its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub enum Style {
    /// An HTML element that needs no attributes, such as `strong`, `code` or `sub`.
    Element(#[borsh(deserialize_with = "stored::read_names")] &'static str),
    /// A `<span>` of this class.
    Class(#[borsh(deserialize_with = "stored::read_names")] &'static str),
    /// A formula's source, with its dollars.
    Math,
    Link(Box<Destination>),
    /// Its range is the alt text.
    Image(Box<Destination>),
    /// An id that the author gave to this place.
    Anchor(Box<str>),
    /// The `[x]` of a task list.
    Task {
        is_done: bool,
    },
}

impl Style {
    pub const STRONG: Self = Self::Element("strong");
    pub const CODE: Self = Self::Element("code");
    pub const STRUCK: Self = Self::Element("s");
}

/// Where a link or image leads, as written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Destination {
    pub url: String,
    #[borsh(deserialize_with = "stored::read_names")]
    pub attributes: Attributes,
}

impl Destination {
    /// `//host/a` becomes `https://host/a`, since on a page opened from disk it would be a file.
    pub fn new(url: &str, attributes: Attributes) -> Box<Self> {
        let scheme = if url.starts_with("//") { "https:" } else { "" };
        Box::new(Self { url: format!("{scheme}{url}"), attributes })
    }
}

/// HTML attributes that have been checked to be harmless.
pub type Attributes = Vec<(&'static str, String)>;

/// A container, by its place in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct ContainerId(pub(super) u32);

/// A block that holds passages, and has no text itself.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Container {
    Quote,
    List {
        marker: Marker,
        is_tight: bool,
    },
    Item,
    /// Holds rows, and gives each column's `align`.
    Table(#[borsh(deserialize_with = "stored::read_names")] Box<[Option<&'static str>]>),
    /// Holds one row for each key: the key, then its value.
    FrontMatter,
    /// Rows of flattened text whose columns cannot be told apart.
    Lines,
    Footnote,
    /// Boxed, or every list item would take as much room.
    Html(Box<HtmlElement>),
}

/// A harmless element that the author wrote, or that stands for an alert.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct HtmlElement {
    #[borsh(deserialize_with = "stored::read_names")]
    pub name: &'static str,
    #[borsh(deserialize_with = "stored::read_names")]
    pub attributes: Attributes,
}

impl Container {
    pub fn html(name: &'static str, attributes: Attributes) -> Self {
        Self::Html(Box::new(HtmlElement { name, attributes }))
    }

    pub fn is_quote_or_alert(&self) -> bool {
        let Self::Html(element) = self else { return *self == Self::Quote };
        element.attributes.iter().any(|(name, value)| *name == "class" && value == "alert")
    }
}

/// What stands before each item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Marker {
    Bullet,
    Number {
        start: usize,
    },
    /// Each item opens with its own, such as ①.
    Written,
}

impl Index<PassageId> for Tree {
    type Output = Passage;

    fn index(&self, id: PassageId) -> &Passage {
        &self.passages[id.0]
    }
}

impl Tree {
    /// The id that a further passage would get.
    pub fn end(&self) -> PassageId {
        PassageId(self.passages.len())
    }

    pub fn all(&self) -> Passages {
        PassageId::FIRST.up_to(self.end())
    }

    pub fn iter(&self) -> impl Iterator<Item = (PassageId, &Passage)> {
        self.all().iter().zip(&self.passages)
    }

    pub fn container(&self, id: ContainerId) -> &Container {
        &self.containers[id.0 as usize].0
    }

    pub fn has_footnotes(&self) -> bool {
        self.containers.iter().any(|(container, _)| *container == Container::Footnote)
    }

    /// Whether all of it lies in one item of a tight list of bullets.
    pub(super) fn is_one_tight_item(&self) -> bool {
        let list = Container::List { marker: Marker::Bullet, is_tight: true };
        matches!(&self.containers[..], [(first, _), (Container::Item, _), ..] if *first == list)
            && self.all().iter().all(|passage| self.is_inside(passage, ContainerId(1)))
    }

    /// The rows that show the front matter, which open the tree.
    pub fn front_matter(&self) -> Passages {
        let is_row = |passage: &&Passage| {
            passage.parent.is_some_and(|parent| *self.container(parent) == Container::FrontMatter)
        };
        PassageId::FIRST.up_to(PassageId(self.passages.iter().take_while(is_row).count()))
    }

    /// The containers around a passage, innermost first.
    pub fn ancestors(&self, passage: PassageId) -> impl Iterator<Item = ContainerId> {
        std::iter::successors(self[passage].parent, |id| self.containers[id.0 as usize].1)
    }

    /// The list item that most closely holds a passage.
    pub fn list_item(&self, passage: PassageId) -> Option<ContainerId> {
        self.ancestors(passage).find(|&id| *self.container(id) == Container::Item)
    }

    pub fn is_inside(&self, passage: PassageId, container: ContainerId) -> bool {
        self.ancestors(passage).any(|id| id == container)
    }

    pub fn leaf(&self, passage: PassageId) -> &Leaf {
        &self[passage].leaf
    }

    pub fn text(&self, passage: PassageId) -> &str {
        &self.leaf(passage).text
    }

    /// The header of the table that a row is in, unless that is very far above.
    pub fn header_of(&self, row: PassageId) -> Option<PassageId> {
        const MAX_ROWS: usize = 2000;
        let above = std::iter::successors(Some(row), |row| row.previous()).take(MAX_ROWS);
        let is_in_table = |&other: &PassageId| {
            self[other].parent == self[row].parent && self.leaf(other).is_row()
        };
        above
            .take_while(is_in_table)
            .find(|&other| self.leaf(other).kind == Kind::Row { is_header: true })
    }

    /// Each heading's passage and level.
    pub fn headings(&self) -> impl Iterator<Item = (PassageId, u8)> {
        self.iter().filter_map(|(index, passage)| Some((index, passage.leaf.level()?)))
    }

    /// Where the text under a heading ends: at the next heading that is not below it.
    pub fn end_of(&self, heading: PassageId) -> PassageId {
        let ends_it = |level| self.leaf(heading).level().is_none_or(|opening| level <= opening);
        let mut after = heading.next().up_to(self.end()).iter();
        after.find(|&index| self.leaf(index).level().is_some_and(ends_it)).unwrap_or(self.end())
    }
}

impl Leaf {
    pub fn plain(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), marks: Vec::new() }
    }

    pub fn level(&self) -> Option<u8> {
        if let Kind::Heading(level) = self.kind { Some(level) } else { None }
    }

    /// The source of a `mermaid` block. `Err` says why it is too large to be drawn.
    pub fn diagram(&self) -> Option<Result<&str, String>> {
        // Layout takes time by a power of the number of nodes.
        const MOST_BYTES: usize = 10_000;
        const MOST_PARTS: usize = 200;
        if !matches!(&self.kind, Kind::Code { language } if language.eq_ignore_ascii_case("mermaid"))
        {
            return None;
        }
        let parts = self.text.lines().count().max(self.text.matches(['>', '&', ';']).count() / 2);
        Some(match self.text.len() {
            bytes if bytes > MOST_BYTES => Err(format!("it is longer than {MOST_BYTES} bytes")),
            _ if parts > MOST_PARTS => {
                Err(format!("it has more than {MOST_PARTS} lines, or as many arrows"))
            }
            _ => Ok(&self.text),
        })
    }

    pub fn is_row(&self) -> bool {
        matches!(self.kind, Kind::Row { .. })
    }

    /// The end of the bold text that opens this leaf.
    pub fn opening_bold(&self) -> Option<usize> {
        let mut opening = self.marks.iter().take_while(|mark| mark.range.start == 0);
        opening.find(|mark| mark.style == Style::STRONG).map(|mark| mark.range.end)
    }

    /// The ids that the author gave to this leaf.
    pub fn anchors(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().filter_map(|mark| match &mark.style {
            Style::Anchor(name) => Some(&**name),
            _ => None,
        })
    }

    /// Where its links and images lead, each with whether it is an image.
    pub fn destinations(&self) -> impl Iterator<Item = (&str, bool)> {
        self.marks.iter().filter_map(|mark| match &mark.style {
            Style::Link(link) => Some((link.url.as_str(), false)),
            Style::Image(image) => Some((image.url.as_str(), true)),
            _ => None,
        })
    }

    /// Where its links lead.
    pub fn link_urls(&self) -> impl Iterator<Item = &str> {
        self.destinations().filter(|(_, is_image)| !is_image).map(|(url, _)| url)
    }

    /// Where each cell of a row stands in its text.
    pub fn cells(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.text.match_indices(CELL_BREAK).map(|(at, _)| at).chain([self.text.len()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end))
    }

    /// The cell of a row in one column, counted from 0.
    pub fn cell(&self, column: usize) -> Option<Range<usize>> {
        let mut ends = memchr::memchr_iter(CELL_BREAK as u8, self.text.as_bytes());
        let start = if column == 0 { 0 } else { ends.nth(column - 1)? + 1 };
        Some(start..ends.next().unwrap_or(self.text.len()))
    }

    pub fn column_at(&self, offset: usize) -> usize {
        memchr::memchr_iter(CELL_BREAK as u8, &self.text.as_bytes()[..offset]).count()
    }

    /// A part of this leaf, with the marks that reach into it.
    pub fn slice(&self, kind: Kind, range: Range<usize>) -> Self {
        let clip = |offset: usize| offset.clamp(range.start, range.end) - range.start;
        let marks = self.marks.iter().filter_map(|mark| {
            let clipped = clip(mark.range.start)..clip(mark.range.end);
            (!clipped.is_empty() || range.contains(&mark.range.start))
                .then(|| Mark { range: clipped, style: mark.style.clone() })
        });
        Self { kind, marks: marks.collect(), text: self.text[range].to_owned() }
    }
}

/// A leaf's text on one line, for titles and quotes.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_ascii_whitespace() || c == OBJECT);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
