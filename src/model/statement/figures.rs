//! The figures of a passage that a page may list.

use std::ops::Range;

use crate::base::Vocabulary;
use crate::model::corpus::File;
use crate::parse::{
    CELL_BREAK, Figure, Kind, PassageId, Sense, TokenValue, Tree, find_tokens, is_cjk, is_unit,
};

/// A figure, and where its passage has it.
pub type PlacedFigure = (Figure, Range<usize>);

/// The figures in a part of a passage. A bare number that fills its cell counts too, if the column's
/// header gives a unit, or if the column is `named_column`, whose header is a topic.
pub fn figures_in(
    file: &File,
    words: &Vocabulary,
    passage: PassageId,
    part: Range<usize>,
    named_column: Option<usize>,
) -> Vec<PlacedFigure> {
    let leaf = file.article.tree.leaf(passage);
    let text = &leaf.text[part.clone()];
    if matches!(leaf.kind, Kind::Code { .. }) || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return Vec::new();
    }
    let code_bytes = if leaf.marks.is_empty() { Vec::new() } else { leaf.code_bytes() };
    let is_in_listing = file.part_at(passage).is_some_and(|around| around.is_listing);
    let cells = cells_of_numbers(&file.article.tree, passage, &part, named_column);
    let mut figures = Vec::new();
    for token in find_tokens(text) {
        let place = part.start + token.range.start..part.start + token.range.end;
        let cell = cells.get(cells.partition_point(|cell| cell.end <= place.start));
        let figure = match token.value {
            TokenValue::Figure(figure) => figure,
            TokenValue::Number(number) if cell.is_some_and(|cell| cell.contains(&place.start)) => {
                number
            }
            _ => continue,
        };
        // A list of sources gives each file's size, and a daily report says which 24 hours it covers.
        let is_bookkeeping = is_in_listing && figure.unit == Some("KB")
            || figure.is_one_day()
            || figure.unit == Some("min")
                && is_reading_time(&file.article.tree, passage, &place, words);
        // A figure that is struck out is withdrawn, and the digits of 2¹⁰ are not 210.
        let is_plain = || matches!(leaf.runs(place.clone())[..], [(_, Sense::Plain)]);
        if !is_bookkeeping && code_bytes.get(place.start) != Some(&true) && is_plain() {
            figures.push((figure, place));
        }
    }
    figures
}

/// Minutes are an article's length beside `阅读`, or right after its title: `… Disaggregation 22 min`.
fn is_reading_time(
    tree: &Tree,
    passage: PassageId,
    minutes: &Range<usize>,
    words: &Vocabulary,
) -> bool {
    let text = tree.text(passage);
    let (before, after) = (
        text[..minutes.start].trim_end_matches([' ', '（', '(', '·', '：', ':']),
        &text[minutes.end..],
    );
    let column = before.matches(CELL_BREAK).count();
    let header =
        tree.header_of(passage).and_then(|header| tree.text(header).split(CELL_BREAK).nth(column));
    // A title has four words or more, since fewer may name what was timed. Minutes before a Chinese
    // noun are a length after any capitalised word: `Dynamo 16 min 架构对比`.
    let title = before
        .trim_end()
        .rsplit(|c: char| !c.is_ascii() || c == CELL_BREAK)
        .next()
        .unwrap_or_default();
    let is_capitalised =
        |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let is_title = title.rsplit([' ', '-']).next().is_some_and(is_capitalised)
        && (title.split([' ', '-']).filter(|word| word.starts_with(char::is_alphabetic)).count()
            >= 4
            || after.strip_prefix(' ').is_some_and(|noun| noun.starts_with(is_cjk)));
    text[minutes.clone()].ends_with("min") && is_title
        || words.reading_time.strip_end(before).is_some()
        || words.reading_time.strip_start(after.trim_start()).is_some()
        || header.is_some_and(|header| words.reading_time.has_label(header))
}

/// The cells within `part` that hold a bare number, under a unit or in `named_column`.
fn cells_of_numbers(
    tree: &Tree,
    row: PassageId,
    part: &Range<usize>,
    named_column: Option<usize>,
) -> Vec<Range<usize>> {
    let is_body_row = tree.leaf(row).kind == Kind::Row { is_header: false };
    let Some(header) = is_body_row.then(|| tree.header_of(row)).flatten() else {
        return Vec::new();
    };
    let is_number = |cell: &Range<usize>| {
        tree.text(row)[cell.clone()]
            .chars()
            .all(|c| c.is_ascii_digit() || " .,~～≈<>≤≥±+-–".contains(c))
    };
    // As in `延迟（ms）`.
    let names_unit =
        |header: &str| header.split([' ', '(', ')', '（', '）', '[', ']']).skip(1).any(is_unit);
    let cells = tree.leaf(row).cells().zip(tree.text(header).split(CELL_BREAK)).enumerate();
    let cells = cells.skip(tree.leaf(row).column_at(part.start));
    let cells = cells.take_while(|(_, (cell, _))| cell.start < part.end);
    let measuring = cells.filter(|(column, (cell, header))| {
        is_number(cell) && (named_column == Some(*column) || names_unit(header))
    });
    measuring.map(|(_, (cell, _))| cell).collect()
}
