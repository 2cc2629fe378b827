//! The version of its doc that a briefing was written against: its 底本.

use super::{Corpus, FileId};
use crate::base::{Edition, VersionLabel};
use crate::model::history::VersionId;

impl Corpus {
    /// The version to read a briefing against: its 底本, or if that is absent the last before it.
    /// A briefing that tells neither its 底本 nor its date is read against today's text.
    ///
    /// `None` if every version at hand is later.
    pub fn baseline(&self, briefing: FileId) -> Option<VersionId> {
        let file = &self[briefing];
        let history = &self[file.owner()?].history;
        match (file.briefing()?.baseline.as_ref(), file.article.date) {
            (None, None) => history.newest(),
            (label, date) => history.as_of(label, date),
        }
    }

    /// The label of the page that a briefing's 底本 leads to, which may be a stub.
    pub fn baseline_label(&self, briefing: FileId) -> Option<VersionLabel> {
        let file = &self[briefing];
        let history = &self[file.owner()?].history;
        let named = file.briefing()?.baseline.as_ref()?;
        let at_hand = history.named_as_baseline(named, file.article.date);
        Some(at_hand.map_or_else(|| history.page_label(named), |id| history[id].label.clone()))
    }

    /// The edition that a briefing's 底本 names, or else the one that it is taken to mean.
    pub fn baseline_edition(&self, briefing: FileId) -> Option<&Edition> {
        let file = &self[briefing];
        let history = &self[file.owner()?].history;
        let named = file.briefing()?.baseline.as_ref()?;
        named
            .edition()
            .or_else(|| history[history.named_as_baseline(named, file.article.date)?].edition())
    }
}
