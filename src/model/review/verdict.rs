//! The filings whose verdict a branch changes.

use rustc_hash::FxHashMap;

use crate::model::corpus::DocId;
use crate::model::filings::{Filing, FilingId, FilingStatus, Proposal};
use crate::model::history::Comparison;
use crate::model::wiki::Wiki;

/// Those that land by a change to the doc, and the others.
pub fn changed(
    base: &Wiki,
    head: &Wiki,
    docs: &[(DocId, Comparison)],
) -> (Vec<FilingId>, Vec<FilingId>) {
    // An inserted item renumbers those below it, so an item is known by its title.
    let identity = |wiki: &Wiki, item: &Proposal| {
        let title = item.item.get(&wiki.corpus).title_or_label().to_owned();
        (wiki.corpus[item.item.file].article.path.clone(), title, item.papers.clone())
    };
    let mut before: FxHashMap<_, Vec<&Filing>> = FxHashMap::default();
    for item in &base.proposals {
        before.entry(identity(base, item)).or_default().extend(&item.filings);
    }
    let (mut landed, mut others) = (Vec::new(), Vec::new());
    for item in &head.proposals {
        let changes =
            docs.iter().filter(|(doc, _)| *doc == item.doc).flat_map(|(_, one)| &one.sections);
        let mut old_filings = before.get_mut(&identity(head, item));
        for (id, new) in item.identified_filings() {
            let old =
                old_filings.as_mut().and_then(|all| {
                    Some(all.remove(
                        all.iter().position(|old| old.written_number == new.written_number)?,
                    ))
                });
            let (was, is) = (old.map_or(OPEN, verdict), verdict(new));
            let is_touched = || {
                new.evidence
                    .iter()
                    .any(|remark| changes.clone().any(|diff| diff.id == remark.section))
                    || new.evidence.is_empty() && matches!(new.status, FilingStatus::Landed(_))
            };
            if was != is && is == HELD {
                landed.extend(is_touched().then_some(id));
            } else if was != is {
                others.push(id);
            }
        }
    }
    (landed, others)
}

const HELD: &str = "held";
const OPEN: &str = "open";

fn verdict(filing: &Filing) -> &'static str {
    match (filing.decision.as_ref().filter(|_| filing.is_overruled()), filing.status) {
        (Some(decision), _) => decision.state.name(),
        (None, FilingStatus::Already | FilingStatus::Landed(_)) => HELD,
        (None, FilingStatus::Pending | FilingStatus::Untraceable) => OPEN,
        (None, status) => status.name(),
    }
}
