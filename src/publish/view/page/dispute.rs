//! A dispute's page.

use serde::Serialize;

use crate::base::DisputeId;
use crate::model::{DocId, FileId, ItemReason, Proposal, StatusSource};
use crate::parse::{DisputeDefinition, DisputeStatus};
use crate::publish::route::Page;
use crate::publish::view::part::backlinks::Backlinks;
use crate::publish::view::part::summary::{DisputeSummary, ItemSummary, PaperSummary};
use crate::publish::view::part::text::FileText;
use crate::publish::view::{Context, Ref};

/// A dispute, with each of its definitions whole.
#[derive(Serialize)]
pub struct DisputeView {
    doc: Ref,
    dispute: DisputeSummary,
    /// The days that it has been open, or was.
    age: Option<i64>,
    /// Oldest first.
    changes: Vec<ChangeView>,
    advice: Option<AdviceView>,
    /// While it is open, the entry that would close it.
    closing_entry: Option<String>,
    items: Vec<AttachedItem>,
    definitions: Vec<DefinitionView>,
    papers: Vec<PaperSummary>,
    backlinks: Backlinks,
}

#[derive(Serialize)]
struct ChangeView {
    status: &'static str,
    merged_into: Option<Ref>,
    source: Ref,
}

#[derive(Serialize)]
struct AdviceView {
    text: String,
    source: Ref,
}

/// An item that the dispute is about, and why it is taken to be.
#[derive(Serialize)]
struct AttachedItem {
    item: ItemSummary,
    reason: String,
}

#[derive(Serialize)]
struct DefinitionView {
    /// Leads to the definition where it is written.
    source: Ref,
    anchor: String,
    html: String,
}

impl DisputeView {
    pub fn new(cx: Context, doc: DocId, id: &DisputeId) -> Self {
        let dispute = &cx.wiki.disputes(doc)[id];
        let definition = |(file, definition): (FileId, &DisputeDefinition)| DefinitionView {
            source: Ref::passage(cx, file, definition.passages.start),
            anchor: cx.atlas.definition_anchor(file, definition),
            html: FileText::new(cx, file)
                .excerpt(cx.atlas.quoted_definition(dispute, file, definition)),
        };
        // Every new day would change the age, and so mark the page as changed in a preview.
        let today = cx.wiki.worklist(doc).as_of.filter(|_| !cx.is_for_comparing);
        // Advice that a definition gives is on the page already.
        let corpus = &cx.wiki.corpus;
        let advice = (dispute.advice(corpus))
            .filter(|(file, advice)| corpus[*file].definition_at(advice.passage).is_none());
        let attached = |item: &Proposal, attachment: &ItemReason| AttachedItem {
            item: ItemSummary::new(cx, item),
            reason: match attachment {
                ItemReason::Named => cx.word("attached_named").to_owned(),
                ItemReason::Paper => cx.word("attached_paper").to_owned(),
                ItemReason::Merged => cx.word("attached_merged").to_owned(),
                ItemReason::Words(shared) => {
                    format!("{} {}", cx.word("attached_words"), shared.join(" · "))
                }
            },
        };
        Self {
            doc: Ref::doc(cx, doc),
            dispute: DisputeSummary::new(cx, doc, id),
            age: dispute.age(corpus, doc, today),
            changes: dispute
                .changes
                .iter()
                .map(|change| ChangeView::new(cx, doc, &change.status, change.source))
                .collect(),
            advice: advice.map(|(file, advice)| AdviceView {
                text: corpus.words.filler.strip(&advice.text).into_owned(),
                source: Ref::passage(cx, file, advice.passage),
            }),
            closing_entry: (corpus.words.closed.first().filter(|_| dispute.is_open()))
                .map(|closed| format!("- **{id}**：{closed}")),
            items: dispute
                .items
                .iter()
                .rev()
                .map(|(item, why)| attached(&cx.wiki[*item], why))
                .collect(),
            definitions: dispute.definitions(&cx.wiki.corpus).map(definition).collect(),
            papers: dispute.papers.iter().map(|id| PaperSummary::new(cx, id)).collect(),
            backlinks: Backlinks::new(cx, &Page::Dispute(doc, id.clone())),
        }
    }
}

impl ChangeView {
    fn new(cx: Context, doc: DocId, status: &DisputeStatus, source: StatusSource) -> Self {
        let merged_into = match status {
            DisputeStatus::Merged(into) => Some(Ref::dispute(cx, doc, into)),
            _ => None,
        };
        Self { status: status.name(), merged_into, source: source_of(cx, doc, source) }
    }
}

/// The version or the briefing that gave a dispute a status, under a short name.
pub fn source_of(cx: Context, doc: DocId, source: StatusSource) -> Ref {
    let link = match source {
        StatusSource::Version(version) => {
            let link = Ref::known_version(cx, doc, version);
            let by = || format!("{} {}", cx.word("dispute_changed_by"), link.text);
            if cx.wiki.corpus[doc].history.is_known_to_bring(version) {
                link
            } else {
                Ref::new(by(), link.url.clone())
            }
        }
        StatusSource::Briefing(file, passage) => {
            Ref::new(cx.wiki.corpus[file].article.path.stem(), cx.atlas.passage_url(file, passage))
        }
    };
    Ref { date: source.date(&cx.wiki.corpus, doc), ..link }
}
