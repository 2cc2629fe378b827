//! The clues to a column: shapes that stand at a like place in the rows of a table.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::word::{Shape, Word, is_year};

/// A place that the rows share.
pub struct Clue {
    /// For each row, the words that are each a cell. An empty range only marks a cell's start.
    pub places: Vec<Option<Range<usize>>>,
    /// A weak clue could be chance, as one figure in each of a few sentences is. It counts only if
    /// every row has it, and the columns then match the headers one to one.
    pub is_weak: bool,
}

/// The clues that enough rows have, the strong ones first.
/// `ends_in_filing` says that the last header is the field that files an item under sections.
pub fn find(rows: &[Vec<Word>], ends_in_filing: bool) -> Vec<Clue> {
    let each = |place: &dyn Fn(&[Word]) -> Option<Range<usize>>| {
        rows.iter().map(|row| place(row)).collect::<Vec<_>>()
    };
    // One row alone shares its figures with no other.
    let mut strong = if rows.len() > 1 { runs_of_figures(rows) } else { Vec::new() };
    for shape in [Shape::Id, Shape::File, Shape::Folder, Shape::Date] {
        strong.push(each(&|row| (row[0].shape == shape).then_some(0..1)));
    }
    strong.push(last_rating(rows));
    strong.push(each(&|row| {
        only(row, |word| word.shape == Shape::Rating).filter(|place| place.end < row.len())
    }));
    strong.push(each(&|row| {
        row.iter().position(|word| word.shape == Shape::File).filter(|&at| at > 0).map(|at| at..at)
    }));
    strong.push(each(&|row| {
        only(row, |word| word.shape == Shape::Status).map(|place| place.start..place.start)
    }));
    if ends_in_filing {
        strong.push(each(&|row| {
            row.iter().rposition(|word| word.shape == Shape::Section).map(|at| at..at)
        }));
    }

    let mut weak = vec![
        each(&|row| is_figure(&row[0]).then_some(0..1)),
        each(&|row| is_figure(row.last()?).then(|| row.len() - 1..row.len())),
        each(&|row| only(row, |word| word.shape == Shape::Venue || is_year(word.stem))),
    ];
    for shape in [Shape::Id, Shape::File, Shape::Date, Shape::Version, Shape::Quoted] {
        weak.push(each(&|row| {
            only(row, |word| word.shape == shape).filter(|place| place.start > 0)
        }));
    }
    for figure in
        rows[0].iter().filter(|word| word.shape == Shape::Figure && !word.unit().is_empty()).take(3)
    {
        weak.push(each(&|row| {
            only(row, |word| word.shape == Shape::Figure && word.unit() == figure.unit())
        }));
    }

    strong.retain(|places| is_enough(places.iter().flatten().count(), rows.len()));
    weak.retain(|places| {
        rows.len() > 1 && places.iter().all(Option::is_some) && !follows_a_label(rows, places)
    });
    let mut clues: Vec<Clue> = Vec::new();
    for (places, is_weak) in strong
        .into_iter()
        .map(|places| (places, false))
        .chain(weak.into_iter().map(|places| (places, true)))
    {
        if clues.iter().all(|clue| clue.places != places) {
            clues.push(Clue { places, is_weak });
        }
    }
    clues
}

/// Three rows in four must fit. The others, such as a closing remark, stay whole.
pub fn is_enough(fitting: usize, rows: usize) -> bool {
    fitting * 4 >= rows * 3
}

fn is_figure(word: &Word) -> bool {
    matches!(word.shape, Shape::Figure | Shape::Blank)
}

/// The place of the one word that is wanted.
fn only(row: &[Word], is_wanted: impl Fn(&Word) -> bool) -> Option<Range<usize>> {
    let at = row.iter().position(&is_wanted)?;
    (!row[at + 1..].iter().any(is_wanted)).then_some(at..at + 1)
}

/// In `… Top 0.5` and `… 快 23%`, the figure ends a phrase that every row repeats.
fn follows_a_label(rows: &[Vec<Word>], places: &[Option<Range<usize>>]) -> bool {
    let mut before = rows.iter().zip(places).map(|(row, place)| {
        Some(&row[place.as_ref()?.start.checked_sub(1)?])
            .filter(|word| word.shape == Shape::Text)
            .map(|word| word.stem)
    });
    let first = before.next().flatten();
    first.is_some() && before.all(|word| word == first)
}

/// Figures side by side, for each width that most rows reach. Where a row has more, the surplus
/// ends its name, as in `Llama 3.1 8B 85ms 380ms`, or else starts its remark: the units tell.
fn runs_of_figures(rows: &[Vec<Word>]) -> Vec<Vec<Option<Range<usize>>>> {
    let longest_run = |row: &Vec<Word>| {
        let (mut longest, mut start) = (0..0, 0);
        for run in row.chunk_by(|a, b| is_figure(a) == is_figure(b)) {
            if is_figure(&run[0]) && run.len() >= longest.len() {
                longest = start..start + run.len();
            }
            start += run.len();
        }
        longest
    };
    let runs: Vec<_> = rows.iter().map(longest_run).collect();
    let mut widths: Vec<_> = runs.iter().map(Range::len).collect();
    widths.sort_unstable();
    let shared = widths[rows.len() / 4];
    let place = |row: &[Word], run: &Range<usize>, width: usize| {
        let last = run.end.checked_sub(width).filter(|&start| start >= run.start)?;
        if run.end == row.len() || run.len() == width {
            return Some(last..run.end);
        }
        let has_one_unit = |&start: &usize| {
            row[start..start + width].iter().all(|word| word.unit() == row[start].unit())
        };
        let mut starts = (run.start..=last).filter(has_one_unit);
        starts.next().filter(|_| starts.next().is_none()).map(|start| start..start + width)
    };
    let of_width =
        |width| rows.iter().zip(&runs).map(|(row, run)| place(row, run, width)).collect();
    (2..=shared).rev().take(3).map(of_width).collect()
}

/// A rating that ends the row. Among ratings, any other word that ends several rows is one too.
fn last_rating(rows: &[Vec<Word>]) -> Vec<Option<Range<usize>>> {
    let lasts = || rows.iter().filter_map(|row| row.last());
    let are_ratings = lasts().filter(|word| word.shape == Shape::Rating).count() * 2 >= rows.len();
    let mut counts = FxHashMap::default();
    lasts().for_each(|word| *counts.entry(word.stem).or_insert(0) += 1);
    let is_rating =
        |word: &Word| matches!(word.shape, Shape::Rating | Shape::Blank) || counts[word.stem] > 1;
    rows.iter()
        .map(|row| (are_ratings && is_rating(row.last()?)).then(|| row.len() - 1..row.len()))
        .collect()
}
