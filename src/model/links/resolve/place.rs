//! A `§` in another file: `benchmarks.md §6`, `jay 9-28 17:00 §一.1`, `daily-brief §增量 5`.

use std::ops::Range;

use chrono::Datelike;

use super::qualifier::Qualifier;
use super::{Resolver, only};
use crate::base::{Date, find_date, han_number};
use crate::model::corpus::FileId;
use crate::model::links::Target;
use crate::parse::{PassageId, Passages, Tree};

impl Resolver<'_> {
    /// The heading that `range` names, in the file that the qualifier names or describes.
    pub(super) fn other_place(
        &mut self,
        qualifier: Qualifier,
        range: &Range<usize>,
    ) -> Option<Target> {
        let file = match qualifier {
            Qualifier::File(file) => file,
            Qualifier::Word(_) => self.described_file(range.start),
            Qualifier::Doc(..) | Qualifier::None => return None,
        };
        let place = self.text()[range.clone()].trim_start_matches(['§', ' ']);
        self.remember_section(range.end, Qualifier::File(file), place.ends_with([')', '）']));
        Some(Target::File(file?, find_heading(&self.lookup.corpus[file?].article.tree, place)))
    }

    /// The one note of `jay 9-28 11:50`: of that author and day, with that time in its name.
    /// `range` holds the day and the time, and is widened to the author.
    pub(super) fn note_of_moment(&self, range: &mut Range<usize>) -> Option<Target> {
        let (day, time) = self.text()[range.clone()].split_once(' ')?;
        let before = self.text()[..range.start].strip_suffix(' ')?;
        let start = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len();
        let (author, time) = (&before[start..], format!("{:0>4}", time.replace(':', "")));
        let fits = |id: &FileId| {
            let path = &self.lookup.corpus[*id].article.path;
            let after_date = find_date(path.name()).map_or(0, |(_, date)| date.end);
            let digits = path.stem().get(after_date..).unwrap_or_default().replace(':', "");
            let mut names = path.as_str().split(|c: char| !c.is_alphanumeric());
            digits.split(|c: char| !c.is_ascii_digit()).any(|number| number == time)
                && names.any(|name| name.eq_ignore_ascii_case(author))
        };
        let files = &self.lookup.files;
        let days = match (find_date(day), self.file.article.date) {
            (Some((date, _)), _) => vec![date],
            (None, Some(written)) => vec![day_near(day, written)?],
            (None, None) => files
                .years
                .iter()
                .filter_map(|&year| day_near(day, Date::from_ymd_opt(year, 12, 31)?))
                .collect(),
        };
        let note = only(days.into_iter().flat_map(|date| files.dated(date)).copied().filter(fits))?;
        let is_taken = self
            .links
            .last()
            .is_some_and(|link| link.passage == self.passage && link.range.end > start);
        if is_taken || note == self.id || !author.contains(char::is_alphabetic) {
            return None;
        }
        range.start = start;
        Some(self.whole_file(note))
    }

    /// The one file of its day whose path holds every word of `jay 9-28 17:00` or `daily-brief`.
    fn described_file(&self, start: usize) -> Option<FileId> {
        let before = &self.text()[self.text().ceil_char_boundary(start.saturating_sub(100))..start];
        let is_word = |word: &&str| word.starts_with(|c: char| c.is_ascii_alphanumeric());
        let ascii = before.rsplit(|c: char| !c.is_ascii()).next()?;
        let mut words: Vec<_> =
            ascii.split_whitespace().rev().take_while(is_word).take(4).collect();
        let written_on = self.file.article.date;
        let day = words
            .iter()
            .enumerate()
            .find_map(|(index, word)| Some((index, day_near(word, written_on?)?)));
        match day {
            // The word before the day is the author.
            Some((index, _)) => {
                words.truncate(index + 2);
                words.remove(index);
            }
            None => words.truncate(1),
        }
        let last_word = *words.first()?;
        let by_name = || {
            self.lookup.files.named(last_word, &self.file.article.path).filter(|_| day.is_none())
        };
        by_name().or_else(|| {
            let words: Vec<_> =
                words.iter().map(|word| word.replace(':', "").to_lowercase()).collect();
            only(
                self.lookup
                    .files
                    .dated(day.map(|(_, date)| date).or(written_on)?)
                    .iter()
                    .copied()
                    .filter(|&id| {
                        let path = self.lookup.corpus[id].article.path.as_str().to_lowercase();
                        id != self.id
                            && words.iter().all(|word| word.len() > 2 && path.contains(word))
                    }),
            )
        })
    }
}

/// Reads `9-28` as the latest such day that is not after `written`.
fn day_near(word: &str, written: Date) -> Option<Date> {
    let (month, day) = word.split_once('-')?;
    let in_year = |year| Date::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?);
    in_year(written.year()).filter(|&date| date <= written).or_else(|| in_year(written.year() - 1))
}

/// The heading that opens with `place`. For `一.1`, the heading `1` under `一`, or else `一` itself.
fn find_heading(tree: &Tree, place: &str) -> Option<PassageId> {
    let opening_with = |wanted: &str, among: Passages| {
        let wanted = wanted.replace(' ', "");
        let opens = |text: &str| {
            let text = text.trim_start_matches(|c: char| !c.is_alphanumeric()).replace(' ', "");
            let Some(rest) = text.strip_prefix(&wanted) else { return false };
            !rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
                && han_number(rest).is_none()
        };
        among.into_iter().find(|&at| tree.leaf(at).level().is_some() && opens(tree.text(at)))
    };
    let everywhere = tree.all();
    opening_with(place, everywhere).or_else(|| {
        let (outer, inner) = place.split_once('.')?;
        let outer = opening_with(outer, everywhere)?;
        let under = || outer.next().up_to(tree.end_of(outer));
        let in_digits = han_number(place)
            .and_then(|(number, _)| opening_with(&format!("{number}.{inner}"), under()));
        in_digits.or_else(|| opening_with(inner, under())).or(Some(outer))
    })
}
