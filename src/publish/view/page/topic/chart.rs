//! A topic's mentions over time, by day, week or month, whichever gives few enough bars.

use chrono::{Datelike, Days, Months};
use serde::Serialize;

use crate::base::Date;
use crate::model::Topic;
use crate::publish::view::part::bar::Bar;

const MOST_BARS: usize = 32;

/// Bars from the topic's first mention to its last, or the last of those bars.
#[derive(Serialize)]
pub struct Chart {
    /// `day`, `week` or `month`.
    step: Step,
    bars: Vec<Bar>,
    from: Date,
    to: Date,
    peak: usize,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    Day,
    Week,
    Month,
}

impl Step {
    /// The first day of the bar that holds `date`.
    fn start(self, date: Date) -> Date {
        let days_in = match self {
            Self::Day => 0,
            Self::Week => date.weekday().num_days_from_monday(),
            Self::Month => date.day0(),
        };
        date - Days::new(days_in.into())
    }

    /// The first days of the bars that cover `first..=last`, from the newest.
    fn starts(self, first: Date, last: Date) -> impl Iterator<Item = Date> {
        let previous = move |&start: &Date| match self {
            Self::Day => start.pred_opt(),
            Self::Week => start.checked_sub_days(Days::new(7)),
            Self::Month => start.checked_sub_months(Months::new(1)),
        };
        let starts = std::iter::successors(Some(self.start(last)), previous);
        starts.take_while(move |&start| start >= self.start(first))
    }
}

impl Chart {
    /// None unless the topic is named on two days at least.
    pub fn new(topic: &Topic) -> Option<Self> {
        let mentions = &topic.by_date;
        let first = mentions.iter().find_map(|mention| mention.date)?;
        let last = mentions.last()?.date.filter(|&last| last > first)?;
        let fits = |step: &Step| step.starts(first, last).nth(MOST_BARS).is_none();
        let step = [Step::Day, Step::Week].into_iter().find(fits).unwrap_or(Step::Month);
        let mut end = mentions.len();
        let mut bars = Vec::new();
        for from in step.starts(first, last).take(MOST_BARS) {
            let start = mentions.partition_point(|mention| mention.date < Some(from));
            bars.push(Bar::new(from, end - start));
            end = start;
        }
        bars.reverse();
        let peak = bars.iter().map(|bar| bar.count).max()?;
        bars.iter_mut().for_each(|bar| bar.scale_to(peak));
        Some(Self { step, from: first.max(bars[0].from), to: last, bars, peak })
    }
}
