//! Where disputes are defined, as opposed to mentioned.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::field;
use super::verdict::{find_verdicts, is_only_verdict};
use crate::base::{DisputeId, Vocabulary};
use crate::parse::prose::{Break, breaks};
use crate::parse::syntax::phrase::{DisputeHeading, Field};
use crate::parse::syntax::reference::{self, Cited};
use crate::parse::syntax::{CELL_BREAK, Container, Kind, Leaf, PassageId, Passages, Sense, Tree};

/// The heading or entry that says what a dispute is, with the text under it.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct DisputeDefinition {
    pub id: DisputeId,
    pub title: String,
    /// Whether its title only says where the dispute stands, and not what it is about.
    pub is_only_verdict: bool,
    /// The 风险等级 given for it.
    pub severity: Option<String>,
    /// Its ⚠ marks as written; may be empty.
    pub marks: String,
    pub passages: Passages,
}

/// Where a dispute is defined. That is all that an old version needs, and far cheaper to find.
pub struct DisputePlace {
    pub id: DisputeId,
    pub passages: Passages,
}

/// A heading defines a dispute anywhere. Where `holds_entries`, so does a passage that opens with
/// an id. Without a colon, an entry for an id that is defined already only recaps it.
pub fn find(
    tree: &Tree,
    words: &Vocabulary,
    holds_entries: impl Fn(PassageId) -> bool,
) -> Vec<DisputePlace> {
    let mut definitions: Vec<DisputePlace> = Vec::new();
    let mut seen = FxHashSet::default();
    let opening = |passage: PassageId| {
        let leaf = tree.leaf(passage);
        let may_define = leaf.level().is_some()
            || holds_entries(passage) && !matches!(leaf.kind, Kind::Code { .. });
        may_define.then(|| DisputeHeading::parse(&leaf.text, words))?
    };
    for passage in tree.all() {
        let Some(heading) = opening(passage) else { continue };
        let is_heading = tree.leaf(passage).level().is_some();
        let is_in_another = definitions.last().is_some_and(|last| last.passages.contains(passage));
        // `D99 已在上一版关闭。` is a sentence, not an entry.
        let is_set_apart =
            tree[passage].parent.is_some() || tree.leaf(passage).opening_bold().is_some();
        let is_emphatic = is_heading || heading.has_colon && !heading.title.is_empty();
        if !is_emphatic && (!is_set_apart || is_in_another || seen.contains(&heading.id)) {
            continue;
        }
        seen.insert(heading.id.clone());
        if let Some(last) = definitions.last_mut() {
            last.passages.end = last.passages.end.min(passage);
        }
        let end = if is_heading {
            end_of_heading(tree, passage, words)
        } else {
            end_of_entry(tree, passage, words)
        };
        definitions.push(DisputePlace { id: heading.id, passages: passage.up_to(end) });
    }
    definitions
}

pub fn describe(
    tree: &Tree,
    places: &[DisputePlace],
    words: &Vocabulary,
) -> Vec<DisputeDefinition> {
    let mut tabled =
        if places.is_empty() { FxHashMap::default() } else { tabled_severities(tree, words) };
    let definition = |&DisputePlace { ref id, passages }: &DisputePlace| {
        let leaf = tree.leaf(passages.start);
        let heading = DisputeHeading::parse(&leaf.text, words)?;
        let title = written_title(leaf, heading.title, words);
        let has_verdict = !find_verdicts(leaf, Some(id), words).is_empty();
        let is_only_verdict = is_only_verdict(&title, words);
        let given = field::find(tree, passages, &words.severity, words);
        let severity =
            given.first().and_then(|value| severity_word(field::first_line(tree, value)));
        Some(DisputeDefinition {
            id: id.clone(),
            title: as_name(&title, has_verdict && !is_only_verdict, words).to_owned(),
            is_only_verdict,
            severity: severity.or_else(|| tabled.remove(id)),
            marks: entry_marks(tree, passages.start, words).unwrap_or(heading.marks).to_owned(),
            passages,
        })
    };
    places.iter().filter_map(definition).collect()
}

/// The id that a passage opens with, as one that defines a dispute does.
pub fn opening_dispute(leaf: &Leaf, words: &Vocabulary) -> Option<DisputeId> {
    Some(DisputeHeading::parse(&leaf.text, words)?.id)
}

/// Whether the passage that opens a definition only says where its dispute stands.
pub fn opens_with_only_verdict(leaf: &Leaf, words: &Vocabulary) -> bool {
    DisputeHeading::parse(&leaf.text, words)
        .is_some_and(|heading| is_only_verdict(&written_title(leaf, heading.title, words), words))
}

/// `rest` is what follows the id.
fn written_title(leaf: &Leaf, rest: &str, words: &Vocabulary) -> String {
    let title = if leaf.level().is_some() { rest } else { entry_title(leaf, rest, words) };
    leaf.title_from(title)
}

/// A title without the verdict that ends it. In `~~硬件不明~~ 已撤销`, what is struck out is the name.
fn as_name<'a>(title: &'a str, has_verdict: bool, words: &Vocabulary) -> &'a str {
    let [opening, closing] = Sense::Struck.signs();
    if let Some((struck, rest)) =
        title.strip_prefix(opening).and_then(|rest| rest.split_once(closing))
    {
        let has_ended = !rest.contains(char::is_alphanumeric) || is_only_verdict(rest, words);
        return if has_ended { struck } else { title };
    }
    let is_lead_in = |c| "→⇒✅（(【[—，,：: ".contains(c);
    let signs = title.match_indices(|c| c != ' ' && is_lead_in(c)).filter(|_| has_verdict);
    let parts =
        signs.map(|(at, _)| title.split_at(at)).rfind(|(_, rest)| is_only_verdict(rest, words));
    let name = parts.map(|(name, _)| name.trim_end_matches(is_lead_in));
    name.filter(|name| !name.is_empty()).unwrap_or(title)
}

/// `沿用闭合：D1-D194 …` after the last dispute of a part closes the part, not that dispute.
fn end_of_heading(tree: &Tree, heading: PassageId, words: &Vocabulary) -> PassageId {
    let end = tree.end_of(heading);
    let closes_part = |&passage: &PassageId| {
        let references = reference::find_references(tree.leaf(passage), words);
        tree[passage].parent.is_none()
            && references
                .first()
                .is_some_and(|first| matches!(first.cited, Cited::DisputeRange(..)))
    };
    heading.next().up_to(end).iter().skip(1).find(closes_part).unwrap_or(end)
}

/// An entry is a row, a list item with all that it holds, or a paragraph with its list and fields.
fn end_of_entry(tree: &Tree, entry: PassageId, words: &Vocabulary) -> PassageId {
    let item = tree.list_item(entry);
    let belongs = |passage: PassageId| match item {
        _ if tree.leaf(entry).is_row() => false,
        Some(item) => tree.is_inside(passage, item),
        None => {
            let leaf = tree.leaf(passage);
            leaf.level().is_none()
                && DisputeHeading::parse(&leaf.text, words).is_none()
                && (tree.list_item(passage).is_some() || Field::parse(&leaf.text).is_some())
        }
    };
    entry.next().up_to(tree.end()).iter().find(|&passage| !belongs(passage)).unwrap_or(tree.end())
}

/// The bold words that an entry opens with, or else its first sentence or cell.
fn entry_title<'a>(leaf: &'a Leaf, rest: &'a str, words: &Vocabulary) -> &'a str {
    let bold = leaf.opening_bold().and_then(|end| DisputeHeading::parse(&leaf.text[..end], words));
    let sentence = || first_sentence(rest).split(CELL_BREAK).next().unwrap_or_default();
    let title = bold
        .map(|heading| heading.title)
        .filter(|title| !title.is_empty() && rest.starts_with(title))
        .unwrap_or_else(sentence);
    title.trim_end_matches(['。', '：', ':'])
}

/// The marks that end an entry's first sentence: `**D195：…**（⚠⚠⚬）。…`.
fn entry_marks<'a>(tree: &'a Tree, entry: PassageId, words: &Vocabulary) -> Option<&'a str> {
    let sentence = first_sentence(tree.text(entry));
    Some(DisputeHeading::parse(sentence, words)?.marks).filter(|marks| !marks.is_empty())
}

/// A title may be a question, or list several things with `；`.
fn first_sentence(text: &str) -> &str {
    let ends_title = |(sign, found): &(Range<usize>, Break)| {
        *found == Break::Sentence && !text[sign.clone()].contains(['；', ';', '？', '?'])
    };
    &text[..breaks(text, 0..text.len()).find(ends_title).map_or(text.len(), |(stop, _)| stop.start)]
}

fn severity_word(value: &str) -> Option<String> {
    let word = value
        .split([' ', '。', '，', '；', '（', '('])
        .find(|word| word.contains(char::is_alphanumeric))?;
    Some(word.to_owned())
}

/// Reads the 风险等级 column of recap tables, and of rows whose columns were flattened away.
fn tabled_severities(tree: &Tree, words: &Vocabulary) -> FxHashMap<DisputeId, String> {
    let mut severities = FxHashMap::default();
    let mut header = None;
    for passage in &tree.passages {
        let is_line = passage.parent.is_some_and(|id| *tree.container(id) == Container::Lines);
        if !is_line && !passage.leaf.is_row() {
            continue;
        }
        let cells = || passage.leaf.text.split(if is_line { ' ' } else { CELL_BREAK });
        let Some(dispute) = DisputeHeading::parse(&passage.leaf.text, words) else {
            let column = cells().position(|cell| words.severity.has_label(cell));
            header = column.map(|column| (passage.parent, column)).or(header);
            continue;
        };
        let Some((_, column)) = header.filter(|&(table, _)| table == passage.parent) else {
            continue;
        };
        let severity = if is_line {
            let mut candidates = cells().filter(|word| words.severities.has(word));
            candidates.next().filter(|_| candidates.next().is_none()).map(str::to_owned)
        } else {
            cells().nth(column).and_then(severity_word)
        };
        severities.extend(severity.map(|severity| (dispute.id, severity)));
    }
    severities
}
