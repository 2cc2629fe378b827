//! Divides a topic's mentions by time, so that its page stays small however often it is named.
//!
//! A period is a run of whole months, as short as holds enough mentions to be worth a page. A
//! crowded month is cut between days. Periods are counted off from the oldest, so a new briefing changes only the last:
//!
//! ```text
//! month      Jan  Feb  Mar  Apr  May
//! mentions    90   10   35   60    5
//! period     ───  ────────  ───  ───
//! ```

use std::ops::Range;

use chrono::Datelike;

use super::{Topic, TopicMention};

const MENTIONS_PER_PERIOD: usize = 40;

/// A period that has this many ends with its day, since a page would have no room for the month.
const CROWDED_MENTIONS: usize = 900;

/// What is recent reaches back over this many days with a mention, but to no more mentions than this.
const RECENT_DAYS: usize = 7;
const RECENT_MENTIONS: usize = 400;

/// A stretch of [`Topic::by_date`].
pub type Period = Range<usize>;

impl Topic {
    /// What the topic's own page shows: the last period, and at least the last few days.
    pub fn recent(&self) -> Period {
        let all = self.by_date.len();
        let days = self.by_date.chunk_by(|a, b| a.date == b.date).rev().take(RECENT_DAYS);
        let in_last_days: usize = days.map(<[_]>::len).sum();
        let in_last_period = self.periods().last().map_or(0, Period::len);
        all - in_last_days.max(in_last_period).min(RECENT_MENTIONS)..all
    }

    /// The periods that [`Self::recent`] does not wholly cover, from the oldest.
    pub fn earlier_periods(&self) -> Vec<Period> {
        let (mut periods, recent) = (self.periods(), self.recent());
        periods.retain(|period| period.start < recent.start);
        periods
    }

    /// The first month of a period, as `2026-09`, or `undated`. For one that starts within a month,
    /// its first day.
    pub fn period_name(&self, period: &Period) -> String {
        self.day_of_cut(period.start, period.start)
            .unwrap_or_else(|| self.by_date[period.start].month())
    }

    /// The last month of a period, or its last day if that month goes on.
    pub fn period_end(&self, period: &Period) -> String {
        let last = period.end - 1;
        let cut = self.day_of_cut(period.end, last).or_else(|| self.day_of_cut(period.start, last));
        cut.unwrap_or_else(|| self.by_date[last].month())
    }

    /// The day of a mention, if the one at `cut` is not the first of its month.
    fn day_of_cut(&self, cut: usize, mention: usize) -> Option<String> {
        let (before, after) = (&self.by_date[cut.checked_sub(1)?], self.by_date.get(cut)?);
        let day = self.by_date[mention].date.filter(|_| before.month() == after.month())?;
        Some(day.to_string())
    }

    fn periods(&self) -> Vec<Period> {
        let month = |mention: &TopicMention| mention.date.map(|date| (date.year(), date.month()));
        let mut periods: Vec<Period> = Vec::new();
        let mut start = 0;
        while let Some(first) = self.by_date.get(start) {
            let last_day = self.by_date.get(start + CROWDED_MENTIONS).map(|mention| mention.date);
            let end = self.by_date.partition_point(|other| {
                month(other) <= month(first) && last_day.is_none_or(|day| other.date <= day)
            });
            match periods.last_mut() {
                Some(last)
                    if last.len() < MENTIONS_PER_PERIOD
                        && self.by_date[last.start].date.is_some() =>
                {
                    last.end = end;
                }
                _ => periods.push(start..end),
            }
            start = end;
        }
        periods
    }
}

impl TopicMention {
    /// `2026-09`, or `undated`.
    pub fn month(&self) -> String {
        self.date
            .map_or_else(|| "undated".into(), |date| format!("{}-{:02}", date.year(), date.month()))
    }
}
