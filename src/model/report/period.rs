//! A stretch of a doc's past, and the versions and briefings that fall in it.

use chrono::{Datelike, Days};

use crate::base::{Code, Date, Diagnostic, distinct, find_date};
use crate::model::corpus::{DocId, FileId};
use crate::model::graph::Graph;
use crate::model::history::VersionId;

const REST_OF_A_WEEK: Days = Days::new(6);

#[derive(Clone, Copy)]
pub enum Bound {
    Day(Date),
    Version(VersionId),
}

/// It includes the days at its ends, and the version at its end. It starts after a version.
#[derive(Clone, Copy)]
pub struct ReportPeriod {
    pub doc: DocId,
    /// None where nothing is dated.
    pub since: Option<Bound>,
    pub until: Option<Bound>,
}

impl ReportPeriod {
    pub fn week(doc: DocId, monday: Date) -> Self {
        Self {
            doc,
            since: Some(Bound::Day(monday)),
            until: monday.checked_add_days(REST_OF_A_WEEK).map(Bound::Day),
        }
    }

    /// From two days or labels. By default it is the seven days up to the newest briefing or version.
    pub fn typed(graph: &Graph, doc: DocId, ends: [Option<&str>; 2]) -> Result<Self, Diagnostic> {
        let history = &graph.corpus[doc].history;
        let bound = |typed: &str| match history
            .version_ids()
            .find(|&id| history[id].label.as_str() == typed)
        {
            Some(version) => Ok(Bound::Version(version)),
            None if let Some((day, _)) = find_date(typed) => Ok(Bound::Day(day)),
            None => {
                history.typed(typed, &graph.corpus.words).map(Bound::Version).ok_or_else(|| {
                    let message = format!(
                        "`{typed}` is neither a day nor a version of {}",
                        graph.corpus[doc].name
                    );
                    Diagnostic::new(
                        Code::UnknownVersion,
                        message,
                        history.unknown_version(typed).help,
                    )
                })
            }
        };
        let [since, until] = ends.map(|typed| typed.map(bound).transpose());
        let (since, given_end) = (since?, until?);
        let day_of = |bound| match bound {
            Bound::Day(day) => Some(day),
            Bound::Version(version) => history[version].date,
        };
        let is_reversed = match since.zip(given_end) {
            Some((Bound::Version(first), Bound::Version(last))) => first > last,
            ends => ends
                .and_then(|(first, last)| day_of(first).zip(day_of(last)))
                .is_some_and(|(first, last)| first > last),
        };
        if is_reversed {
            return Err(Diagnostic::new(
                Code::Period,
                "the period ends before it starts",
                "swap `since` and `until`",
            ));
        }
        let until =
            given_end.or(graph.worklist(doc).as_of.max(since.and_then(day_of)).map(Bound::Day));
        let week_before = || Some(Bound::Day(day_of(until?)?.checked_sub_days(REST_OF_A_WEEK)?));
        Ok(Self { doc, since: since.or_else(week_before), until })
    }

    pub fn has_version(&self, graph: &Graph, version: VersionId) -> bool {
        let has_begun = match self.since {
            Some(Bound::Day(day)) => graph.corpus[self.doc].history[version].date >= Some(day),
            Some(Bound::Version(before)) => version > before,
            None => true,
        };
        has_begun && Some(version) <= self.last_version(graph)
    }

    /// The version that stood at its end.
    pub fn last_version(&self, graph: &Graph) -> Option<VersionId> {
        let history = &graph.corpus[self.doc].history;
        match self.until {
            Some(Bound::Day(day)) if Some(day) < graph.worklist(self.doc).as_of => {
                history.last_by(day)
            }
            Some(Bound::Version(last)) => Some(last),
            _ => history.newest(),
        }
    }

    /// A briefing comes just after its baseline.
    pub fn has_briefing(&self, graph: &Graph, file: FileId) -> bool {
        let has_begun = match self.since {
            Some(Bound::Day(day)) => graph.corpus[file].article.date >= Some(day),
            Some(Bound::Version(before)) => graph.corpus.baseline(file) >= Some(before),
            None => true,
        };
        has_begun && self.ends_after(graph, file)
    }

    pub fn ends_after(&self, graph: &Graph, briefing: FileId) -> bool {
        match self.until {
            Some(Bound::Day(day)) => graph.corpus[briefing].article.date <= Some(day),
            Some(Bound::Version(last)) => graph.corpus.baseline(briefing) < Some(last),
            None => true,
        }
    }
}

impl Graph {
    /// The Monday of each week in which a doc has a briefing or a version, oldest first.
    pub fn weeks(&self, doc: DocId) -> Vec<Date> {
        let mut mondays = distinct(self.corpus.days_of(doc).filter_map(|day| {
            day.checked_sub_days(Days::new(day.weekday().num_days_from_monday().into()))
        }));
        mondays.sort_unstable();
        mondays
    }
}

/// `2026-W40`.
pub fn week_name(day: Date) -> String {
    format!("{}-W{:02}", day.iso_week().year(), day.iso_week().week())
}
