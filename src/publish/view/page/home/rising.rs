//! The topics that are named more often than they were.
//!
//! The last seven days that have any briefing or note are held against the seven before. A topic
//! that went from 4 mentions to 20 ranks above one that went from 100 to 120: the gain is weighed
//! against the square root of the total, which is about what chance alone would move.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::base::Date;
use crate::publish::view::{Context, Ref};

/// A week, so that each period has the same weekdays.
const DAYS_PER_PERIOD: usize = 7;

/// One long briefing after a short one would make every topic rise.
const FEWEST_DAYS_PER_PERIOD: usize = 3;

const TOPICS_SHOWN: usize = 6;

/// A smaller gain is no news.
const LEAST_GAIN: usize = 3;

/// The topics that gained most, and the two periods that were counted.
#[derive(Serialize)]
pub struct Rising {
    earlier: Period,
    recent: Period,
    topics: Vec<RisingTopic>,
}

#[derive(Clone, Copy, Serialize)]
struct Period {
    first: Date,
    last: Date,
}

#[derive(Serialize)]
struct RisingTopic {
    topic: Ref,
    earlier: usize,
    recent: usize,
}

impl Rising {
    /// `None` where nothing rises, or there are too few days to compare.
    pub fn new(cx: Context) -> Option<Self> {
        let files = cx.wiki.corpus.files().filter(|(_, file)| !file.is_doc());
        let days = Vec::from_iter(
            files.filter_map(|(_, file)| file.article.date).collect::<BTreeSet<_>>(),
        );
        let length = (days.len() / 2).clamp(FEWEST_DAYS_PER_PERIOD, DAYS_PER_PERIOD);
        let mut periods = days
            .rchunks_exact(length)
            .map(|days| Period { first: days[0], last: days[length - 1] });
        let (recent, earlier) = (periods.next()?, periods.next()?);

        let mut topics = Vec::new();
        for (id, topic) in cx.wiki.topics().iter() {
            let mentions_in = |period: Period| {
                let start =
                    topic.by_date.partition_point(|mention| mention.date < Some(period.first));
                topic.by_date[start..].partition_point(|mention| mention.date <= Some(period.last))
            };
            let (earlier, recent) = (mentions_in(earlier), mentions_in(recent));
            if recent >= earlier + LEAST_GAIN {
                topics.push(RisingTopic { topic: Ref::topic(cx, id), earlier, recent });
            }
        }
        topics.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        topics.truncate(TOPICS_SHOWN);
        (!topics.is_empty()).then_some(Self { earlier, recent, topics })
    }
}

impl RisingTopic {
    fn weight(&self) -> f64 {
        (self.recent - self.earlier) as f64 / ((self.recent + self.earlier) as f64).sqrt()
    }
}
