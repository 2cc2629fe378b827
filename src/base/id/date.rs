//! Days, as they are written in titles, fields and file names.

use std::ops::Range;

use super::split_digits;

/// A day as written, in no time zone.
pub type Date = chrono::NaiveDate;

/// A date as written, which may leave out its day.
type YearMonthDay = (u32, u32, Option<u32>);

/// The first real day in `text`, and where it stands.
pub fn find_date(text: &str) -> Option<(Date, Range<usize>)> {
    text.match_indices(['1', '2']).find_map(|(start, _)| {
        let is_in_number = text[..start].ends_with(|c: char| c.is_ascii_digit());
        let ((year, month, day), rest) = (!is_in_number).then(|| split_date(&text[start..]))??;
        Some((Date::from_ymd_opt(year.cast_signed(), month, day?)?, start..text.len() - rest.len()))
    })
}

/// Splits off the year, the month and any day that open `text`: `2026-03-21`, `20260321`, `2026 年 3 月`.
pub fn split_date(text: &str) -> Option<(YearMonthDay, &str)> {
    fn after_sign(text: &str, sign: char) -> Option<&str> {
        text.strip_prefix(' ').unwrap_or(text).strip_prefix(sign)
    }
    fn part(text: &str, sign: char, most: u32) -> Option<(u32, &str)> {
        let spaced = after_sign(text, sign).map(|rest| rest.strip_prefix(' ').unwrap_or(rest));
        let (digits, rest) = split_digits(text.strip_prefix(['-', '/', '.', '_']).or(spaced)?);
        let number = digits.parse().ok().filter(|number| (1..=most).contains(number))?;
        (digits.len() <= 2).then_some((number, rest))
    }
    let (digits, after_year) = split_digits(text);
    let year = digits.get(..4)?.parse().ok().filter(|year| (1900..2100).contains(year))?;
    if digits.len() == 8 {
        let (month, day) = (digits[4..6].parse().ok()?, digits[6..].parse().ok()?);
        Date::from_ymd_opt(u32::cast_signed(year), month, day)?;
        return Some(((year, month, Some(day)), after_year));
    }
    let (month, rest) = part(after_year, '年', 12).filter(|_| digits.len() == 4)?;
    match part(rest, '月', 31) {
        Some((day, rest)) => {
            Some(((year, month, Some(day)), after_sign(rest, '日').unwrap_or(rest)))
        }
        // `1999.5` is a number.
        None if after_year.starts_with(['.', '_']) => None,
        None => Some(((year, month, None), after_sign(rest, '月').unwrap_or(rest))),
    }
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
