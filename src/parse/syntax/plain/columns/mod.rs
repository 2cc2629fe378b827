//! Finds the columns of a table whose cells are parted by mere spaces, as its words are.
//!
//! ```text
//! 指标 SGLang vLLM Delta
//! TTFT 79ms 103ms SGLang 快 23%
//! 输出吞吐 894 tok/s 413 tok/s SGLang 快 117%
//! ```
//!
//! 1. `word` splits each row, keeping `894 tok/s` together, and gives each word a shape.
//! 2. `clue` lists the shapes that the rows share: two figures side by side, and one at the end.
//! 3. Each set of clues cuts the rows into cells, and the text between them into one cell each.
//! 4. `header` shares out its words. Both clues would give five columns to four headers, so the
//!    first alone wins. Where two readings are as good, only the strong clues count.

mod clue;
mod header;
#[cfg(test)]
mod tests;
mod word;

use std::collections::BTreeMap;

pub use word::at_spaces;

use self::clue::Clue;
use self::header::Header;
use self::word::Word;
use super::line::cut_at;
use crate::base::Vocabulary;

/// Every set of clues is tried, so their number is bounded.
const MAX_CLUES: usize = 7;

/// The cells of each line, the header first. A row that fits no columns is one cell, and so is each
/// line where only the header can be told. `None` if the first line is no header.
pub fn split<'a>(lines: &[&'a str], vocabulary: &Vocabulary) -> Option<Vec<Vec<&'a str>>> {
    let (&first, texts) = lines.split_first()?;
    let header = Header::parse(first, &word::split(texts.first()?, false, vocabulary), vocabulary)?;
    let all_have_stars = texts.iter().all(|text| word::has_stars(text));
    let rows: Vec<_> =
        texts.iter().map(|text| word::split(text, all_have_stars, vocabulary)).collect();
    let mut clues = clue::find(&rows, header.ends_with_one_of(&vocabulary.filed_under));
    clues.truncate(MAX_CLUES);

    let mut readings = Vec::new();
    for set in 1..1_u32 << clues.len() {
        let chosen: Vec<_> = (0..clues.len())
            .filter(|index| set >> index & 1 == 1)
            .map(|index| &clues[index])
            .collect();
        readings.extend(Reading::new(&header, &rows, &chosen));
    }
    let Some(reading) =
        best(readings.iter()).or_else(|| best(readings.iter().filter(|reading| !reading.is_weak)))
    else {
        let is_prose = texts.iter().any(|text| text.ends_with(['。', '，', '.', ',', '；']));
        let are_longer = texts.len() > 1
            && texts.iter().all(|text| text.len() > first.len() && text.contains(' '));
        return (header.is_plain_to_see() && are_longer && !is_prose)
            .then(|| lines.iter().map(|&line| vec![line]).collect());
    };
    let mut table = vec![reading.headers.clone()];
    for ((text, words), starts) in texts.iter().zip(&rows).zip(&reading.starts) {
        let cuts: Vec<_> =
            starts.iter().flatten().skip(1).map(|&word| words[word].range.start).collect();
        table.push(cut_at(text, &cuts));
    }
    Some(table)
}

/// The one with the most columns, then the most rows, unless a different one has as many.
fn best<'r, 'a>(
    mut readings: impl Iterator<Item = &'r Reading<'a>> + Clone,
) -> Option<&'r Reading<'a>> {
    let merit =
        |reading: &Reading| (reading.headers.len(), reading.starts.iter().flatten().count());
    let best = readings.clone().max_by_key(|reading| merit(reading))?;
    readings.all(|other| merit(other) < merit(best) || other.starts == best.starts).then_some(best)
}

/// One way to cut a table.
struct Reading<'a> {
    headers: Vec<&'a str>,
    /// For each row that fits, the first word of each of its cells.
    starts: Vec<Option<Vec<usize>>>,
    is_weak: bool,
}

/// For each cell of a row, the clue whose shape it has, or `None` for free text.
type Layout = Vec<Option<usize>>;

impl<'a> Reading<'a> {
    fn new(header: &Header<'a>, rows: &[Vec<Word>], clues: &[&Clue]) -> Option<Self> {
        let cuts: Vec<_> =
            rows.iter().enumerate().map(|(row, words)| cut(row, words.len(), clues)).collect();
        let mut counts: BTreeMap<&Layout, usize> = BTreeMap::new();
        for (_, layout) in cuts.iter().flatten() {
            *counts.entry(layout).or_default() += 1;
        }
        let (layout, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        let is_weak = clues.iter().any(|clue| clue.is_weak);
        if layout.len() < 2 || !clue::is_enough(count, rows.len()) || is_weak && count < rows.len()
        {
            return None;
        }
        let fitting = |cut: &Option<(Vec<usize>, Layout)>| {
            cut.as_ref().filter(|(_, other)| other == layout).map(|(starts, _)| starts.clone())
        };
        let starts: Vec<_> = cuts.iter().map(fitting).collect();

        // A cell of two words cannot be three columns.
        let mut capacities = vec![usize::MAX; layout.len()];
        for (words, starts) in rows.iter().zip(&starts) {
            let Some(starts) = starts else { continue };
            for (column, start) in starts.iter().enumerate() {
                capacities[column] =
                    capacities[column].min(starts.get(column + 1).unwrap_or(&words.len()) - start);
            }
        }
        let opens_with_shape = layout[0].is_some();
        let headers = header
            .one_each(layout.len(), opens_with_shape)
            .or_else(|| header.shared(&capacities, opens_with_shape).filter(|_| !is_weak))?;
        Some(Self { headers, starts, is_weak })
    }
}

/// Where the cells of one row start. `None` if it lacks a clue, or if two clues overlap in it.
fn cut(row: usize, words: usize, clues: &[&Clue]) -> Option<(Vec<usize>, Layout)> {
    let mut places = Vec::new();
    for (index, clue) in clues.iter().enumerate() {
        places.push((clue.places[row].clone()?, index));
    }
    places.sort_by_key(|(place, _)| (place.start, place.end));
    let (mut cells, mut next) = (Vec::new(), 0);
    for (place, clue) in places {
        if place.start < next {
            return None;
        }
        cells.extend((place.start > next).then_some((next, None)));
        next = place.end;
        cells.extend(place.map(|word| (word, Some(clue))));
    }
    cells.extend((next < words).then_some((next, None)));
    Some(cells.into_iter().unzip())
}
