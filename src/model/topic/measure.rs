//! Which numbers of a passage measure something, and so are listed as figures.
//!
//! | Listed | Not listed |
//! |---|---|
//! | `79ms`, `16,200`, `$3`, `8 美元`, `3200 tokens`, `QPS 达到 5000` | `45 层`, `2026`, `CUDA 12.8`, `~~900 tok/s~~` |

use std::ops::Range;

use super::finder::not_prose;
use crate::model::corpus::File;
use crate::parse::{
    CELL_BREAK, Figure, Kind, PassageId, Sense, TermValue, Tree, find_terms, is_cjk, names_a_unit,
};

/// Their releases look like exact figures. By its shape, `CUDA 12.8` is no different from `MMLU 85.2`.
const PLATFORMS: [&str; 20] = [
    "alpine",
    "cann",
    "cuda",
    "cudnn",
    "debian",
    "glibc",
    "go",
    "ios",
    "k8s",
    "kubernetes",
    "linux",
    "macos",
    "nccl",
    "python",
    "pytorch",
    "rocm",
    "rust",
    "tensorrt",
    "transformers",
    "ubuntu",
];

/// What may stand before or after a number in place of a unit.
const MEASURES_BEFORE: [&str; 9] = ["$", "¥", "￥", "€", "USD", "QPS", "RPS", "TPS", "每秒"];
const MEASURES_AFTER: [&str; 7] = ["美元", "美分", "USD", "dollar", "cents", "token", "个 token"];

/// May stand between a measure and its number: `QPS 达到 5000`.
const LINKING: [char; 10] = [' ', '：', ':', '=', '为', '达', '到', '约', '≥', '>'];

/// The figures in part of a passage, each with its place. `column` is the one whose header names
/// the topic.
pub fn figures_in(
    file: &File,
    passage: PassageId,
    range: Range<usize>,
    column: Option<usize>,
) -> Vec<(Figure, Range<usize>)> {
    let leaf = file.article.tree.leaf(passage);
    let text = &leaf.text[range.clone()];
    if matches!(leaf.kind, Kind::Code { .. }) || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return Vec::new();
    }
    let is_code = if leaf.marks.is_empty() { Vec::new() } else { not_prose(leaf) };
    let is_listed = file.part_at(passage).is_some_and(|part| part.is_listing);

    let cells = measuring_cells(&file.article.tree, passage, column);
    let mut figures = Vec::new();
    for term in find_terms(text) {
        let TermValue::Figure(figure) = term.value else { continue };
        let place = range.start + term.range.start..range.start + term.range.end;
        let (before, after) =
            (text[..term.range.start].trim_end_matches(LINKING), &text[term.range.end..]);
        let cell = cells.get(cells.partition_point(|cell| cell.end <= place.start));
        let is_release = figure.unit.is_none()
            && !text[term.range.clone()].contains(',')
            && ends_with_platform(&text[..term.range.start]);
        let measures = term.measurement(text).is_some() && !is_release
            || stands_by_a_measure(before, after)
            || cell.is_some_and(|cell| cell.contains(&place.start));
        // An inventory gives the size of each file that it lists.
        let is_file_size = is_listed && figure.unit == Some("KB");
        // A figure that is struck out is withdrawn, and the digits of 2¹⁰ are not 210.
        let is_plain = || matches!(leaf.runs(place.clone())[..], [(_, Sense::Plain)]);
        if measures && !is_file_size && is_code.get(place.start) != Some(&true) && is_plain() {
            figures.push((figure, place));
        }
    }
    figures
}

/// `3 元/百万 token` is a price, and `3 元组` is none.
fn stands_by_a_measure(before: &str, after: &str) -> bool {
    let after = after.trim_start_matches(' ');
    let goes_on =
        |rest: &str| rest.starts_with(|c: char| is_cjk(c) && c.is_alphabetic() && c != '每');
    // Not the end of `HTTPS`, nor the start of `tokenizer`.
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let ends = |measure: &&str| {
        before
            .strip_suffix(measure)
            .is_some_and(|rest| !(rest.ends_with(is_letter) && measure.starts_with(is_letter)))
    };
    let starts = |measure: &&str| {
        after
            .strip_prefix(measure)
            .is_some_and(|rest| !rest.trim_start_matches('s').starts_with(is_letter))
    };
    MEASURES_BEFORE.iter().any(ends)
        || MEASURES_AFTER.iter().any(starts)
        || after.strip_prefix('元').is_some_and(|rest| !goes_on(rest))
}

fn ends_with_platform(text: &str) -> bool {
    let text = text.trim_end_matches([' ', '≥', '>', '=']);
    let word = &text[text.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len()..];
    PLATFORMS.iter().any(|platform| word.eq_ignore_ascii_case(platform))
}

/// The cells of a row that hold only a number, in the topic's own column or under a unit.
fn measuring_cells(tree: &Tree, row: PassageId, own_column: Option<usize>) -> Vec<Range<usize>> {
    let is_body_row = tree.leaf(row).kind == Kind::Row { is_header: false };
    let Some(header) = is_body_row.then(|| tree.header_of(row)).flatten() else {
        return Vec::new();
    };
    let is_number = |cell: &Range<usize>| {
        let mut characters = tree.text(row)[cell.clone()].chars();
        characters.all(|c| c.is_ascii_digit() || " .,~～≈<>≤≥±+-–".contains(c))
    };
    let cells = tree.leaf(row).cells().zip(tree.text(header).split(CELL_BREAK)).enumerate();
    let measuring = cells.filter(|(column, (cell, header))| {
        is_number(cell) && (own_column == Some(*column) || names_a_unit(header))
    });
    measuring.map(|(_, (cell, _))| cell).collect()
}
