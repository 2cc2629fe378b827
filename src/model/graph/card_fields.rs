//! The fields of a paper's card: its front matter, and its `**字段**：值` lines.

use super::Graph;
use crate::base::ArxivId;
use crate::model::corpus::FileId;
use crate::parse::{CELL_BREAK, Kind, Leaf, PassageId, Style, Tree, one_line};

const COLONS: [char; 2] = ['：', ':'];
const LONGEST_NAME_CHARS: usize = 24;

impl Graph {
    /// The names and values on a paper's cards, in reading order. Of a name given twice, the first.
    pub fn card_fields(&self, id: &ArxivId) -> Vec<(&str, String)> {
        let mut fields: Vec<(&str, String)> = Vec::new();
        let mut names = rustc_hash::FxHashSet::default();
        for &card in &self.papers[id].cards {
            let all = self.fields_on(card, id).into_iter();
            fields.extend(all.filter(|(name, value)| !value.is_empty() && names.insert(*name)));
        }
        fields
    }

    fn fields_on(&self, card: FileId, id: &ArxivId) -> Vec<(&str, String)> {
        let article = &self.corpus[card].article;
        let tree = &article.tree;
        let rows =
            tree.front_matter().iter().filter_map(|row| tree.text(row).split_once(CELL_BREAK));
        let mut fields: Vec<_> = rows.map(|(name, value)| (name, one_line(value))).collect();
        // The fields under a heading or a list entry that cites another paper are that paper's.
        let mut of_another = PassageId::FIRST;
        for (at, passage) in tree.iter() {
            if at < of_another {
                continue;
            }
            let mut labelled = in_bold(&passage.leaf);
            if let Some((_, value)) = labelled.last_mut().filter(|(_, value)| value.is_empty()) {
                *value = listed_under(tree, at);
            }
            fields.extend(labelled);
            let mut cited = self.links.within(card, at.alone()).iter().flat_map(|link| &link.paper);
            if Some(at) != article.title_passage && cited.next().is_some_and(|first| first != id) {
                of_another = end_of_entry(tree, at);
            }
        }
        fields
    }
}

/// The first passage that does not stand under a heading or a list entry.
fn end_of_entry(tree: &Tree, opening: PassageId) -> PassageId {
    if tree.leaf(opening).level().is_some() {
        return tree.end_of(opening);
    }
    let Some(entry) = tree.list_item(opening) else { return opening.next() };
    let mut later = opening.up_to(tree.end()).iter();
    later.find(|&passage| !tree.is_inside(passage, entry)).unwrap_or(tree.end())
}

/// The entries of the list under a label that stands alone, up to one that is a field itself.
fn listed_under(tree: &Tree, label: PassageId) -> String {
    let own_entry = tree.list_item(label);
    let is_value = |&passage: &PassageId| {
        tree.list_item(passage).is_some_and(|entry| Some(entry) != own_entry)
            && own_entry.is_none_or(|own| tree.is_inside(passage, own))
            && in_bold(tree.leaf(passage)).is_empty()
    };
    let entries = label.next().up_to(tree.end()).iter().take_while(is_value);
    let lines =
        entries.map(|entry| one_line(&tree.leaf(entry).plain_text(0..tree.text(entry).len())));
    lines.collect::<Vec<_>>().join(" / ")
}

/// Lines with no blank one between them are one passage, so it may hold many fields:
/// `**主分类**：agent **被引：** 52`. Bold words amid prose are none.
fn in_bold(leaf: &Leaf) -> Vec<(&str, String)> {
    let text = leaf.text.as_str();
    let bold = leaf.marks.iter().filter(|mark| mark.style == Style::STRONG);
    let labels = bold.filter_map(|mark| {
        let name = text[mark.range.clone()].trim_end().trim_end_matches(COLONS).trim_end();
        let value = text[mark.range.start + name.len()..].trim_start().strip_prefix(COLONS)?;
        let is_name = (1..=LONGEST_NAME_CHARS).contains(&name.chars().count());
        is_name.then_some((mark.range.start, name, text.len() - value.len()))
    });
    let labels: Vec<_> = labels.collect();
    let opens_line =
        labels.first().is_some_and(|label| !text[..label.0].contains(char::is_alphanumeric));
    if leaf.kind != Kind::Paragraph || !opens_line {
        return Vec::new();
    }
    let ends = labels.iter().skip(1).map(|next| next.0).chain([text.len()]);
    let field = |(&(_, name, start), end): (_, usize)| {
        let value = leaf.plain_text(end.min(start)..end);
        let is_separator = |c: char| c.is_whitespace() || "·|｜；;，、。".contains(c);
        (name, one_line(value.trim_start().trim_end_matches(is_separator)))
    };
    labels.iter().zip(ends).map(field).collect()
}
