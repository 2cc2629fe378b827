//! Figures by value, however they are spelled.
//!
//! | Written | Number | Unit |
//! |---|---|---|
//! | `4.5×`, `4.5x`, `4.50 倍` | 4.5 | `×` |
//! | `16,200 tok/s`, `16200 tokens/s`, `1.62 万 token/s` | 16200 | `tok/s` |
//! | `79ms`, `79 毫秒` | 79 | `ms` |
//! | `$8`, `8 美元` | 8 | `$` |
//!
//! Units are never converted, and a sign is no part of a value: `-83%` is written `减少 83%` too.

use std::fmt;

/// Each unit, then its other spellings. Capitals matter, since `4K` and `5 min` are not `k` and `M`.
const UNITS: &[&[&str]] = &[
    &["×", "x", "X", "倍", "times"],
    &["%", "％", "percent"],
    &["ms", "毫秒", "milliseconds"],
    &["µs", "μs", "us", "微秒", "microseconds"],
    &["ns", "纳秒"],
    &["s", "sec", "秒", "seconds"],
    &["min", "分钟", "minute", "minutes"],
    &["h", "小时", "hour", "hours"],
    &[
        "tok/s",
        "token/s",
        "tokens/s",
        "toks/s",
        "tok/秒",
        "token/秒",
        "t/s",
        "tps",
        "TPS",
        "tokens/sec",
        "tokens per second",
    ],
    &["req/s", "rps", "RPS"],
    &["QPS", "qps"],
    &["KB", "kB"],
    &["MB"],
    &["GB"],
    &["TB"],
    &["KiB"],
    &["MiB"],
    &["GiB"],
    &["TiB"],
    &["MB/s"],
    &["GB/s"],
    &["TB/s"],
    &["Mbps", "Mb/s"],
    &["Gbps", "Gb/s"],
    &["GFLOPS", "GFLOPs"],
    &["TFLOPS", "TFLOPs"],
    &["PFLOPS", "PFLOPs"],
    &["TOPS"],
    &["W"],
    &["kW"],
    &["pp", "个百分点", "个点"],
    &["$", "美元", "USD", "dollar", "dollars"],
    &["¢", "美分", "cents"],
    &["¥", "元"],
    &["tokens", "token", "个 token"],
    &["▲", "票"],
    &["stars", "star"],
    &["亿"],
    &["K", "k"],
    &["M"],
];

/// Units that stand before their number, each with the first spelling of the same unit.
const UNITS_BEFORE: [(&str, &str); 9] = [
    ("$", "$"),
    ("USD", "$"),
    ("¥", "¥"),
    ("￥", "¥"),
    ("€", "€"),
    ("QPS", "QPS"),
    ("RPS", "req/s"),
    ("TPS", "tok/s"),
    ("每秒", "/s"),
];

/// More digits than this are an id or a hash, and would not fit a `u64`.
const MOST_DIGITS: usize = 14;

/// A number with its unit. Equal values compare as equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Figure {
    pub number: Decimal,
    /// In its first spelling.
    pub unit: Option<&'static str>,
}

/// `digits` ÷ 10^`places`, with no zero at the end of the fraction. Its order is not numerical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal {
    digits: u64,
    places: usize,
}

impl Figure {
    /// Splits off the figure that opens `text`, which follows `before`. `8B` and `4090D` are names, and hold none.
    pub(super) fn split<'a>(before: &str, text: &'a str) -> Option<(Self, &'a str)> {
        let (mut number, mut rest) = Decimal::split(text)?;
        if let Some(after) = rest.trim_start_matches(' ').strip_prefix('万') {
            (number, rest) = (Decimal::new(number.digits * 10_000, number.places), after);
        }
        match split_unit(rest) {
            Some((unit, rest)) => Some((Self { number, unit: Some(unit) }, rest)),
            None if rest.starts_with(|c: char| c.is_ascii_alphabetic()) => None,
            None => Some((Self { number, unit: unit_ending(before) }, rest)),
        }
    }

    /// `3×` may be written for `3.1×`, and `60%` for `58%`.
    fn is_rounded_from(self, exact: Self) -> bool {
        let Decimal { digits, places } = self.number;
        let zeros =
            (1..).take_while(|&n| digits > 0 && digits.is_multiple_of(10_u64.pow(n))).count();
        let step = 10_f64.powi(zeros as i32 - places as i32);
        let (gap, size) =
            ((self.number.value() - exact.number.value()).abs(), exact.number.value());
        self.unit == exact.unit && gap <= step / 2.0 && gap <= size / 10.0
    }

    /// Whether a writer who copies `exact` may write this: the same, rounded or turned around.
    pub fn may_be_written_for(self, exact: Self) -> bool {
        self.agrees_with(exact) || self.is_rounded_from(exact) || self.is_rest_of(exact)
    }

    /// Itself, and itself with each shorter fraction.
    pub fn with_roundings(self) -> impl Iterator<Item = Self> {
        let Decimal { digits, places } = self.number;
        (0..=places).map(move |dropped| {
            let step = 10_u64.pow(dropped as u32);
            Self { number: Decimal::new((digits + step / 2) / step, places - dropped), ..self }
        })
    }

    /// Whether it is the ratio of two figures, or their difference, to its own precision.
    pub fn compares(self, a: Self, b: Self) -> bool {
        let (own, ratio) = (self.number.value(), a.number.value() / b.number.value());
        let is_near =
            |exact: f64| (exact - own).abs() <= 0.51 / 10_f64.powi(self.number.places as i32);
        a.unit == b.unit
            && a != b
            && ![a, b].contains(&self)
            && match self.unit {
                Some("×") => is_near(ratio),
                Some("%") => {
                    a.unit != self.unit
                        && (is_near(100.0 * (ratio - 1.0).abs()) || is_near(100.0 * ratio))
                }
                Some("pp") => is_near(a.number.value() - b.number.value()),
                _ => false,
            }
    }

    /// To save 82% is to keep 18%.
    fn is_rest_of(self, other: Self) -> bool {
        let sum = self.number.value() + other.number.value();
        [self.unit, other.unit] == [Some("%"); 2] && (sum - 100.0).abs() < 1e-6
    }

    pub fn is_one_day(self) -> bool {
        self == Self { number: Decimal::new(24, 0), unit: Some("h") }
    }

    /// Whether the two can be one fact. A table may give its units in the header, so a number of
    /// three digits or more also agrees with itself bare. `每秒 12400 个` is as good as bare.
    pub fn agrees_with(self, other: Self) -> bool {
        let is_one_bare =
            [self.unit, other.unit].iter().any(|unit| matches!(unit, None | Some("/s")));
        self.number == other.number
            && (self.unit == other.unit || is_one_bare && self.number.has_three_digits())
    }
}

impl Decimal {
    fn value(self) -> f64 {
        self.digits as f64 / 10_f64.powi(self.places as i32)
    }

    fn new(mut digits: u64, mut places: usize) -> Self {
        while places > 0 && digits.is_multiple_of(10) {
            (digits, places) = (digits / 10, places - 1);
        }
        Self { digits, places }
    }

    /// A comma groups thousands only before exactly three digits: `1,2` is two numbers.
    fn split(text: &str) -> Option<(Self, &str)> {
        let run = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
        let mut end = run(0);
        let may_group = end <= 3;
        while may_group && text[end..].starts_with(',') && run(end + 1) == 3 {
            end += 4;
        }
        let places = if text[end..].starts_with('.') { run(end + 1) } else { 0 };
        let (written, rest) = text.split_at(if places > 0 { end + 1 + places } else { end });
        let digits = || written.bytes().filter(u8::is_ascii_digit).map(|byte| byte - b'0');
        let value = || digits().fold(0, |value, digit| value * 10 + u64::from(digit));
        (1..=MOST_DIGITS).contains(&digits().count()).then(|| (Self::new(value(), places), rest))
    }

    pub fn has_three_digits(self) -> bool {
        self.digits >= 100
    }

    pub fn is_whole(self) -> bool {
        self.places == 0
    }

    /// Whether it could be a year of this century or the last.
    pub fn is_year(self) -> bool {
        self.is_whole() && (1900..2100).contains(&self.digits)
    }
}

pub fn is_unit(word: &str) -> bool {
    UNITS.iter().any(|spellings| spellings.contains(&word))
}

/// The unit at the end of `$` or `QPS 达到 `, but not of `HTTPS `.
fn unit_ending(before: &str) -> Option<&'static str> {
    let before = before.trim_end_matches([' ', '：', ':', '=', '为', '达', '到', '约', '≥', '>']);
    UNITS_BEFORE.into_iter().find_map(|(spelling, unit)| {
        let rest = before.strip_suffix(spelling)?;
        let is_letter = |c: char| c.is_ascii_alphabetic();
        (!(rest.ends_with(is_letter) && spelling.starts_with(is_letter))).then_some(unit)
    })
}

/// The longest unit that opens `text` and ends a word there. In `8×RTX`, the `×` counts cards.
fn split_unit(text: &str) -> Option<(&'static str, &str)> {
    let text = text.strip_prefix([' ', '\u{a0}']).unwrap_or(text);
    let first = *text.as_bytes().first()?;
    let mut longest: Option<(&str, &str)> = None;
    for spellings in UNITS {
        for spelling in spellings.iter().filter(|spelling| spelling.as_bytes()[0] == first) {
            let Some(rest) = text.strip_prefix(spelling) else { continue };
            let runs_on = spelling.ends_with(|c: char| c.is_ascii_alphabetic() || c == '×')
                && rest.starts_with(|c: char| c.is_ascii_alphanumeric())
                // `3 元/百万` and `3 元每小时` are prices, and `3 元组` is none.
                || *spelling == "元" && rest.starts_with(|c: char| c.is_alphabetic() && c != '每');
            if !runs_on && longest.is_none_or(|(_, shortest_rest)| rest.len() < shortest_rest.len())
            {
                longest = Some((spellings[0], rest));
            }
        }
    }
    longest
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Decimal { digits, places } = self.number;
        let padded = format!("{digits:0width$}", width = places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        let point = if fraction.is_empty() { "" } else { "." };
        write!(f, "{whole}{point}{fraction}{}", self.unit.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figure(text: &str) -> Figure {
        Figure::split("", text).unwrap().0
    }

    #[test]
    fn every_spelling_gives_one_value() {
        for (value, spellings) in [
            ("4.5×", &["4.5×", "4.5x", "4.5 倍", "4.50X", "4.5 times"][..]),
            ("16200tok/s", &["16,200 tok/s", "16200 tokens/s", "1.62 万 token/s"]),
            ("79ms", &["79ms", "79 毫秒", "79.0 ms。"]),
            ("0.45GB", &["0.45GB", "0.450 GB"]),
            ("3GB/s", &["3 GB/s"]),
            ("8", &["8×RTX", "8 slots", "8,9", "8. 下一条"]),
        ] {
            for spelling in spellings {
                assert_eq!(figure(spelling).to_string(), value, "{spelling}");
            }
        }
    }

    #[test]
    fn names_and_hashes_are_no_figures() {
        for text in ["8B", "4090D", "3rd", "123456789012345678901234567890", "x"] {
            assert_eq!(Figure::split("", text), None, "{text}");
        }
    }

    #[test]
    fn only_a_long_number_agrees_without_its_unit() {
        assert!(figure("1,847 tok/s").agrees_with(figure("1847")));
        assert!(!figure("85ms").agrees_with(figure("85")));
        assert!(!figure("750×").agrees_with(figure("750ms")));
    }
}
