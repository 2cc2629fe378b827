//! Takes apart what flattening ran together on one line: fields, lists and pipe tables.

use super::line::{cut_at, split_ordinal};
use super::table;
use crate::base::Vocabulary;
use crate::parse::prose::{bracket_depths, ends_in_bracket};
use crate::parse::syntax::builder::Builder;
use crate::parse::syntax::phrase::Field;
use crate::parse::syntax::{Container, Kind, Leaf, Mark, Marker, Style, is_cjk};

/// Pushes a line as a paragraph, followed by any list or table that it holds.
pub fn push(line: &str, builder: &mut Builder) {
    if let Some((before, rows, after)) = table::split_piped(line) {
        push_paragraph(before, builder);
        table::push_rows(&rows, [], builder);
        return push_paragraph(after, builder);
    }
    let Some(List { before, marker, items }) =
        dashed(line).or_else(|| circled(line)).or_else(|| numbered(line))
    else {
        return push_paragraph(line, builder);
    };
    push_paragraph(before, builder);
    builder.within(Container::List { marker, is_tight: true }, |builder| {
        for item in items {
            builder.within(Container::Item, |builder| push_paragraph(item, builder));
        }
    });
}

/// A field's label is bold, as it was before flattening.
fn push_paragraph(text: &str, builder: &mut Builder) {
    let text = text.trim();
    let label = Field::parse(text).filter(|field| !field.label.contains(['，', '·']));
    let marks =
        label.map(|field| Mark { range: 0..text.len() - field.value.len(), style: Style::STRONG });
    if !text.is_empty() {
        builder.push(Leaf {
            kind: Kind::Paragraph,
            text: text.to_owned(),
            marks: marks.into_iter().collect(),
        });
    }
}

/// Splits `执行体：… 窗口定义：… 底本：…` before each label.
pub fn split_fields<'a>(
    line: &'a str,
    words: &Vocabulary,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let opens_field = |&at: &usize| {
        Field::parse(&line[at..]).is_some_and(|field| {
            let is_word = field.label.chars().all(|c| is_cjk(c) && c.is_alphabetic());
            is_word && field.label.chars().count() <= 8
                || field.is_known(words) && field.label.starts_with(char::is_alphabetic)
        })
    };
    let starts: Vec<_> =
        outside_brackets(line, |c| c == ' ').map(|at| at + 1).filter(opens_field).collect();
    cut_at(line, &starts).into_iter()
}

struct List<'a> {
    before: &'a str,
    marker: Marker,
    items: Vec<&'a str>,
}

/// `字段： - … - …`.
fn dashed(line: &str) -> Option<List<'_>> {
    let start = after_colon(line, " - ")?;
    let dashes = outside_brackets(&line[start..], |c| c == ' ').map(|at| start + at);
    let starts: Vec<_> = dashes.filter(|&at| line[at..].starts_with(" - ")).collect();
    let pieces = cut_at(line, &starts);
    let items: Vec<_> = pieces[1..].iter().map(|item| &item[" -".len()..]).collect();
    // In `- 5 到 - 3`, the dashes are signs.
    let is_range = matches!(items[..], [from, to] if from.ends_with(['到', '至', '~', '～']) && to.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    (!is_range).then_some(List { before: pieces[0], marker: Marker::Bullet, items })
}

/// `字段：① … ② …`. In `见 ① 和 ②`, the numerals are part of a sentence.
fn circled(line: &str) -> Option<List<'_>> {
    let mut starts: Vec<usize> = Vec::new();
    for at in outside_brackets(line, |c| ('①'..='⑳').contains(&c)) {
        let numeral = |at: usize| line[at..].chars().next();
        let continues = match starts.last() {
            Some(&last) => numeral(at) > numeral(last),
            None => {
                numeral(at) == Some('①')
                    && (at == 0 || line[..at].trim_end().ends_with(['：', ':']))
            }
        };
        starts.extend(continues.then_some(at));
    }
    let pieces = cut_at(line, &starts);
    (starts.len() > 1).then(|| List {
        before: pieces[0],
        marker: Marker::Written,
        items: pieces[1..].to_vec(),
    })
}

/// `字段： 1. … 2. …`.
fn numbered(line: &str) -> Option<List<'_>> {
    let start = after_colon(line, " 1. ")?;
    let mut starts = Vec::new();
    for at in outside_brackets(&line[start..], |c| c == ' ').map(|at| start + at) {
        if split_ordinal(&line[at + 1..]).is_some_and(|(number, _)| number == starts.len() + 1) {
            starts.push(at);
        }
    }
    let pieces = cut_at(line, &starts);
    let items = pieces[1..]
        .iter()
        .map(|item| item.split_once('.').map_or(*item, |(_, text)| text))
        .collect();
    (starts.len() > 1).then(|| List {
        before: pieces[0],
        marker: Marker::Number { start: 1 },
        items,
    })
}

/// Where `marker` first follows a colon.
fn after_colon(line: &str, marker: &str) -> Option<usize> {
    line.match_indices(marker).map(|(at, _)| at).find(|&at| line[..at].ends_with(['：', ':']))
}

/// The offsets of the wanted characters. Brackets count only where they balance.
fn outside_brackets(line: &str, wanted: fn(char) -> bool) -> impl Iterator<Item = usize> {
    let balances = !ends_in_bracket(line);
    bracket_depths(line)
        .filter(move |&(_, c, depth)| wanted(c) && (depth == 0 || !balances))
        .map(|(at, _, _)| at)
}
