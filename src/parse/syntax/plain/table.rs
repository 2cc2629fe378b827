//! Tables in flattened text. A wrong column is worse than none, so rows in doubt stay lines.

use super::columns::at_spaces;
use super::line::{Line, split_ordinal};
use crate::parse::syntax::builder::Builder;
use crate::parse::syntax::{CELL_BREAK, Container, Kind, Leaf};

type Rows<'a> = Vec<Vec<&'a str>>;

/// The cells of consecutive lines, if they are a table.
pub fn split<'a>(lines: &[Line<'a>]) -> Option<Rows<'a>> {
    tabbed(lines).or_else(|| piped(lines)).or_else(|| spaced(lines))
}

/// The first row is the header. `lines` are those of the rows, where each has its own.
pub fn push_rows<'a>(
    rows: &[Vec<&str>],
    lines: impl IntoIterator<Item = &'a Line<'a>>,
    builder: &mut Builder,
) {
    let mut lines = lines.into_iter();
    builder.within(Container::Table(vec![None; rows[0].len()].into()), |builder| {
        for (index, cells) in rows.iter().enumerate() {
            let cells: Vec<_> =
                cells.iter().map(|cell| cell.trim().replace(CELL_BREAK, " ")).collect();
            builder.line = lines.next().map_or(builder.line, |line| line.number);
            builder.push(Leaf::plain(Kind::Row { is_header: index == 0 }, cells.join("\t")));
        }
    });
}

fn tabbed<'a>(lines: &[Line<'a>]) -> Option<Rows<'a>> {
    lines
        .iter()
        .map(|line| line.text.trim().contains('\t').then(|| line.text.split('\t').collect()))
        .collect()
}

fn piped<'a>(lines: &[Line<'a>]) -> Option<Rows<'a>> {
    let cells =
        |line: &Line<'a>| Some(line.text.trim().strip_prefix('|')?.split_terminator('|').collect());
    let mut rows: Rows = lines.iter().map(cells).collect::<Option<_>>()?;
    rows.remove(1).iter().all(|cell| is_rule(cell)).then_some(rows)
}

/// Rows fit the header in exactly one way only if each has as many words as it has.
fn spaced<'a>(lines: &[Line<'a>]) -> Option<Rows<'a>> {
    let columns = words(lines[0].text).len();
    let is_prose = |line: &Line| {
        line.text.contains(['。', '，', '；', '：'])
            || line.text.ends_with(['.', ','])
            || split_ordinal(line.text).is_some()
    };
    let row = |line: &Line<'a>| {
        Some(words(line.text)).filter(|row| row.len() == columns && !is_prose(line))
    };
    (columns > 1 && lines.len() > 2).then(|| lines.iter().map(row).collect())?
}

fn words(line: &str) -> Vec<&str> {
    at_spaces(line).into_iter().map(|range| &line[range]).collect()
}

/// Splits `before | a | b | |---|---| | 1 | 2 | after` into those three.
pub fn split_piped(line: &str) -> Option<(&str, Rows<'_>, &str)> {
    let (before, rest) = line.split_once('|')?;
    let (table, after) = rest.rsplit_once('|')?;
    let cells: Vec<_> = table.split('|').collect();
    // The blank between two rows counts as one more cell.
    let width = cells.iter().position(|cell| is_rule(cell)).filter(|&width| width > 1)?;
    let mut rows: Rows = Vec::new();
    for chunk in cells.chunks(width) {
        let (row, gap) = chunk.split_at_checked(width - 1)?;
        gap.iter().all(|gap| gap.trim().is_empty()).then(|| rows.push(row.to_vec()))?;
    }
    rows.remove(1).iter().all(|cell| is_rule(cell)).then_some((before, rows, after))
}

fn is_rule(cell: &str) -> bool {
    let dashes = cell.trim().trim_matches(':');
    dashes.len() > 1 && dashes.bytes().all(|byte| byte == b'-')
}
