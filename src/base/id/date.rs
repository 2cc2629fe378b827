//! Days, as they are written in titles, fields and file names.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A day as written, in no time zone.
pub type Date = chrono::NaiveDate;

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x)(?:^|[^0-9])(
            ((?:19|20)[0-9]{2}) (?:[-/._]|\ ?年\ ?) ([0-9]{1,2}) (?:[-/._]|\ ?月\ ?) ([0-9]{1,2}) (?:\ ?日)?
          | ((?:19|20)[0-9]{2}) ([0-9]{2}) ([0-9]{2})
        )(?:$|[^0-9])",
    )
    .expect("the pattern is valid")
});

/// The first real day in `text`, and where it stands.
pub fn find_date(text: &str) -> Option<(Date, Range<usize>)> {
    DATE.captures_iter(text).find_map(|found| {
        let (_, [_, year, month, day]) = found.extract();
        let date = Date::from_ymd_opt(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)?;
        Some((date, found.get(1)?.range()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_day() {
        for text in [
            "2026-09-28",
            "简报（2026/9/28）",
            "2026年9月28日",
            "2026 年 9 月 28 日",
            "x-20260928.md",
            "2026-09-28T1150-jay",
            "notes/2026/09/28/a.md",
        ] {
            assert_eq!(find_date(text).unwrap().0.to_string(), "2026-09-28", "{text}");
        }
    }

    #[test]
    fn impossible_days_and_ids_are_no_dates() {
        for text in ["2026-02-30", "2026-09", "1531-2609-30216", "#120260928", "2012.05123"] {
            assert_eq!(find_date(text), None, "{text}");
        }
    }
}
