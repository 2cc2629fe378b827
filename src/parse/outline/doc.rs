//! A living doc's label, sections and disputes.

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashSet;

use super::footnote;
use super::label::{self, LabelStatement};
use super::role::WrittenSection;
use super::{Article, DisputeDefinition, DisputePlace, dispute};
use crate::base::{SectionNumber, SectionRoles, VersionLabel, Vocabulary};
use crate::parse::syntax::phrase::{DisputeHeading, HeadingNumber};
use crate::parse::syntax::{Kind, Leaf, Passage, PassageId, Passages, one_line};

/// The structure of one text of a doc.
pub struct DocOutline {
    /// Where it says which version it is.
    pub statement: Option<LabelStatement>,
    /// In reading order. The first is the front: all that comes before the first section.
    pub sections: Vec<Section>,
    pub dispute_places: Vec<DisputePlace>,
    /// Empty until [`Self::describe_disputes`].
    pub disputes: Vec<DisputeDefinition>,
}

/// A section of one text. `history` follows it from version to version.
pub struct Section {
    pub heading: Heading,
    /// Its heading, then its own text, without that of its subsections.
    pub passages: Passages,
}

/// What a section's heading says, and where the section stands among the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Heading {
    pub number: Option<SectionNumber>,
    pub title: String,
    /// An id that the author gave it.
    pub id: Option<String>,
    /// 0 for the front. Depths 1 and 2 have pages; deeper sections are anchors on them.
    pub depth: u8,
    /// Whether it is a list of ids or the change log, where naming a paper is not citing it.
    pub is_listing: bool,
}

impl Heading {
    pub fn has_page(&self) -> bool {
        self.depth <= 2
    }

    /// `§1.(3) KV Cache`.
    pub fn name(&self) -> String {
        match &self.number {
            Some(number) => format!("§{number} {}", self.title).trim_end().to_owned(),
            None => self.title.clone(),
        }
    }
}

impl DocOutline {
    /// Turns the bold openings that stand for headings into headings in `article`.
    pub fn new(article: &mut Article, words: &Vocabulary, roles: &SectionRoles) -> Self {
        // The front is a section even in an empty doc, and each section has a first passage.
        if article.tree.passages.is_empty() {
            article.tree.passages.push(Passage { leaf: Leaf::default(), parent: None, line: 1 });
        }
        promote_bold_headings(article);
        if article.tree.has_footnotes() {
            footnote::move_to_their_sections(&mut article.tree);
            let first_heading = article.tree.headings().next().map(|(passage, _)| passage);
            article.title_passage = article.title_passage.and(first_heading);
        }
        let sections = sections(article, words, roles);
        let statement = label::find(article, sections[0].passages.end, words);

        let mut holders: Vec<Passages> = Vec::new();
        for Section { heading, passages } in &sections[1..] {
            let (tree, number, title) = (&article.tree, heading.number.as_ref(), &heading.title);
            let written = WrittenSection { tree, heading: passages.start, number, title };
            if !heading.is_listing && written.holds_disputes(words, roles) {
                holders.push(passages.start.up_to(article.tree.end_of(passages.start)));
            }
        }
        let dispute_places = dispute::find(&article.tree, words, |at| {
            holders.iter().any(|range| range.contains(at))
        });
        Self { statement, sections, dispute_places, disputes: Vec::new() }
    }

    /// For the text that gets pages. Doing so for each old version would cost versions × disputes.
    pub fn describe_disputes(&mut self, article: &Article, words: &Vocabulary) {
        self.disputes = dispute::describe(&article.tree, &self.dispute_places, words);
    }

    /// The label that it states, with its edition.
    pub fn label(&self) -> Option<&VersionLabel> {
        self.statement.as_ref()?.label.as_ref()
    }

    /// The index of the section whose own text holds a passage.
    pub fn section_at(&self, passage: PassageId) -> usize {
        self.sections.partition_point(|section| section.passages.end <= passage)
    }
}

/// `**(3) KV Cache**` opens a section, under a numbered heading that has no such subheadings.
fn promote_bold_headings(article: &mut Article) {
    let tree = &mut article.tree;
    let is_bracketed = |text| match HeadingNumber::split(text) {
        Some((HeadingNumber::Bracketed(_), _)) => Some(true),
        Some((HeadingNumber::Whole(number), _)) => {
            (number.depth() == 1 || number.is_bracketed()).then(|| number.is_bracketed())
        }
        None => None,
    };
    let mut promoted = Vec::new();
    let mut end = PassageId::FIRST;
    for (heading, level) in tree.headings() {
        if heading < end || is_bracketed(tree.text(heading)) != Some(false) {
            continue;
        }
        end = tree.end_of(heading);
        let under =
            || heading.next().up_to(end).iter().map(|passage| (passage, tree.leaf(passage)));
        if under().any(|(_, leaf)| leaf.level().is_some() && is_bracketed(&leaf.text) == Some(true))
        {
            continue;
        }
        promoted.extend(under().filter_map(|(passage, leaf)| {
            let bold = leaf
                .opening_bold()
                .filter(|_| leaf.kind == Kind::Paragraph && tree.list_item(passage).is_none())?;
            is_bracketed(&leaf.text[..bold])?.then_some((passage, bold, (level + 1).min(6)))
        }));
    }
    if promoted.is_empty() {
        return;
    }
    let mut promoted = promoted.into_iter().peekable();
    for (index, passage) in tree.all().iter().zip(std::mem::take(&mut tree.passages)) {
        match promoted.next_if(|&(at, _, _)| at == index) {
            Some((_, bold, level)) => tree.passages.extend(split_heading(&passage, bold, level)),
            None => tree.passages.push(passage),
        }
    }
}

/// The text up to `bold` as a heading, then any that follows it.
fn split_heading(passage: &Passage, bold: usize, level: u8) -> impl Iterator<Item = Passage> {
    let Passage { leaf, parent, line } = passage;
    let length = leaf.text.len();
    let body = length - leaf.text[bold..].trim_start_matches(['：', ':', '。', ' ', '\n']).len();
    let heading = leaf.slice(Kind::Heading(level), 0..leaf.text[..body].trim_end().len());
    let rest = (body < length).then(|| leaf.slice(Kind::Paragraph, body..length));
    std::iter::once(heading).chain(rest).map(|leaf| Passage { leaf, parent: *parent, line: *line })
}

fn sections(article: &Article, words: &Vocabulary, roles: &SectionRoles) -> Vec<Section> {
    let tree = &article.tree;
    let headings = section_headings(article, words);
    let mut levels: Vec<_> = headings.iter().map(|&(_, level)| level).collect();
    levels.sort_unstable();
    levels.dedup();

    let mut sections = vec![Section { heading: Heading::default(), passages: tree.all() }];
    let mut above: Vec<(u8, Heading)> = Vec::new();
    let mut used = FxHashSet::default();
    for (passage, level) in headings {
        above.retain(|&(outer, _)| outer < level);
        let text = one_line(tree.text(passage));
        let outer_number = above.iter().rev().find_map(|(_, heading)| heading.number.as_ref());
        let numbered =
            number(&text, outer_number).filter(|(number, _)| used.insert(number.clone()));
        let title = numbered
            .as_ref()
            .map_or(text.as_str(), |(_, title)| title)
            .trim_end_matches(['：', ':', '。'])
            .to_owned();
        let number = numbered.map(|(number, _)| number);
        let depth = if above.is_empty() {
            1
        } else {
            levels.partition_point(|&known| known <= level) as u8
        };
        let is_listing = above.last().is_some_and(|(_, outer)| outer.is_listing)
            || WrittenSection { tree, heading: passage, number: number.as_ref(), title: &title }
                .is_listing(words, roles);
        let id = tree.leaf(passage).anchors().next().map(str::to_owned);
        let heading = Heading { number, title, id, depth, is_listing };
        if heading.has_page() || heading.number.is_some() {
            above.push((level, heading.clone()));
            if let Some(previous) = sections.last_mut() {
                previous.passages.end = passage;
            }
            sections.push(Section { heading, passages: passage.up_to(tree.end()) });
        }
    }
    sections
}

/// The headings under the title. A dispute's heading stays in its section: it has a page already.
fn section_headings(article: &Article, words: &Vocabulary) -> Vec<(PassageId, u8)> {
    let tree = &article.tree;
    let mut dispute_end = PassageId::FIRST;
    let mut headings = Vec::new();
    for (passage, level) in
        tree.headings().filter(|&(passage, _)| Some(passage) != article.title_passage)
    {
        if DisputeHeading::parse(tree.text(passage), words).is_some() {
            dispute_end = tree.end_of(passage);
        } else if passage >= dispute_end {
            headings.push((passage, level));
        }
    }
    // A lone `# Contents` above everything else is one more title, not an outermost level.
    if let [(first, 1), rest @ ..] = &headings[..]
        && HeadingNumber::split(tree.text(*first)).is_none()
        && rest.iter().map(|&(_, level)| level).min() > Some(1)
    {
        headings.remove(0);
    }
    headings
}

/// A heading's number counts only if it fits the one above: `### 1. 背景` under §3 is not §1.
fn number<'a>(text: &'a str, outer: Option<&SectionNumber>) -> Option<(SectionNumber, &'a str)> {
    match HeadingNumber::split(text)? {
        (HeadingNumber::Bracketed(number), title) => Some((outer?.bracketed_child(number), title)),
        (HeadingNumber::Whole(number), title) => {
            let fits = outer.is_none_or(|outer| number.is_under(outer)) || text.starts_with('§');
            fits.then_some((number, title))
        }
    }
}
