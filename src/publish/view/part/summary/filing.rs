//! What became of a filing, with the evidence for saying so.

use serde::Serialize;

use crate::model::{Basis, DocId, Filing, FilingStatus, SectionKey, Wording};
use crate::publish::Quotation;
use crate::publish::route::Url;
use crate::publish::view::{Context, Ref};
use crate::source::DecisionState;

/// A filing wherever its item is listed.
#[derive(Serialize)]
pub struct FilingSummary {
    section: Ref,
    /// The number and title of a section that it asks for.
    new_section: Option<String>,
    status: &'static str,
    is_partly_in: bool,
    /// Whether `decision` is shown in the place of `status`.
    is_overruled: bool,
    /// The version that it landed in, or the other section that holds it.
    outcome: Option<Ref>,
    /// Whether the status is inferred from words, and not read from a citation.
    is_inferred: bool,
    /// The doc's own words behind the status.
    quotes: Vec<Quotation>,
    /// One for each wording that has something to trace.
    evidence: Vec<Evidence>,
    /// Where its label leads.
    evidence_url: Option<Url>,
    decision: Option<DecisionSummary>,
}

/// What the doc has of one wording.
#[derive(Serialize)]
pub struct Evidence {
    /// `7 of 8 found`.
    score: String,
    is_held: bool,
    found: Vec<String>,
    missing: Vec<String>,
    /// The passage that holds most of what was found.
    url: Option<Url>,
}

#[derive(Serialize)]
struct DecisionSummary {
    state: DecisionState,
    why: Option<String>,
}

impl FilingSummary {
    pub fn new(cx: Context, doc: DocId, filing: &Filing) -> Self {
        let outcome = match (filing.status, &filing.section) {
            (FilingStatus::Landed(version), SectionKey::Known(id)) => {
                Some(Ref::change(cx, doc, version, *id))
            }
            (FilingStatus::Elsewhere(id), _) => Some(Ref::section(cx, doc, &SectionKey::Known(id))),
            _ => None,
        };
        let wordings = filing.wordings.iter();
        let evidence: Vec<_> =
            wordings.filter_map(|one| Evidence::new(cx, doc, filing, one)).collect();
        let quotes = Quotation::all(cx.atlas, doc, filing);
        let evidence_url = (quotes.first().map(|quote| &quote.url))
            .or(evidence
                .iter()
                .filter(|one| !one.found.is_empty())
                .find_map(|one| one.url.as_ref()))
            .or(outcome.as_ref().map(|outcome| &outcome.url))
            .cloned();
        Self {
            section: Ref::section_of_site(cx, doc, &filing.section),
            status: filing.status.name(),
            new_section: filing.new_section.clone(),
            is_partly_in: is_partly_in(filing),
            is_overruled: filing.is_overruled(),
            outcome,
            is_inferred: filing.basis == Some(Basis::Wording)
                || matches!(filing.status, FilingStatus::Differs | FilingStatus::Declined),
            quotes,
            evidence,
            evidence_url,
            decision: (filing.decision.as_ref()).map(|decision| DecisionSummary {
                state: decision.state,
                why: decision.why.clone(),
            }),
        }
    }
}

/// Whether it is pending, though the doc has one of its wordings.
pub fn is_partly_in(filing: &Filing) -> bool {
    let is_open = filing.status == FilingStatus::Pending && filing.decision.is_none();
    is_open && filing.basis == Some(Basis::Wording) && filing.wordings.iter().any(Wording::is_held)
}

impl Evidence {
    /// None where there was nothing to look for, or no citation to look beside.
    pub fn new(cx: Context, doc: DocId, filing: &Filing, wording: &Wording) -> Option<Self> {
        let [found, missing] = [wording.found(), wording.missing()]
            .map(|terms| terms.into_iter().map(str::to_owned).collect::<Vec<_>>());
        let total = found.len() + missing.len();
        let is_uncited = filing.basis == Some(Basis::Paper)
            && matches!(filing.status, FilingStatus::Pending | FilingStatus::Declined);
        (total > 0 && !is_uncited).then(|| Self {
            score: cx.words.say("evidence_score", &[("found", &found.len()), ("total", &total)]),
            is_held: wording.is_held(),
            found,
            missing,
            url: passage_url(cx, doc, wording),
        })
    }
}

fn passage_url(cx: Context, doc: DocId, wording: &Wording) -> Option<Url> {
    let (section, position) = wording.trace.passage?;
    let (file, passages) = cx.wiki.sections(doc)[&SectionKey::Known(section)].passages()?;
    Some(cx.atlas.passage_url(file, passages.iter().nth(position)?))
}
