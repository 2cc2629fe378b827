//! `livingwiki graph`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::{ArxivId, Date, DisputeId, Edition, SectionNumber, VersionLabel};
use crate::model::{
    Basis, DocId, FileId, Filing, FilingStatus, Proposal, Says, Section, SectionKey, SectionState,
    Target, Verdict,
};
use crate::parse::{BriefingOutline, DisputeStatus};
use crate::publish::{Atlas, Page, Quotation, Url, WordingEntry};
use crate::source::{DecisionState, SourcePath};

/// The whole wiki as JSON. Its keys are released: add to them, and never rename one.
#[derive(Serialize)]
pub struct Graph<'a> {
    docs: Vec<Doc<'a>>,
    briefings: Vec<Briefing<'a>>,
    notes: Vec<Note<'a>>,
    papers: Vec<Paper<'a>>,
    topics: Vec<Topic<'a>>,
}

#[derive(Serialize)]
struct Topic<'a> {
    name: &'a str,
    aliases: &'a [String],
    url: Url,
    mentions: usize,
}

#[derive(Serialize)]
struct Doc<'a> {
    name: &'a str,
    url: Url,
    versions: Vec<Version<'a>>,
    sections: Vec<SectionEntry<'a>>,
    disputes: Vec<Dispute<'a>>,
}

#[derive(Serialize)]
struct Version<'a> {
    label: &'a VersionLabel,
    edition: Option<&'a str>,
    date: Option<Date>,
    stub: bool,
    url: Url,
}

#[derive(Serialize)]
struct SectionEntry<'a> {
    number: Option<&'a SectionNumber>,
    title: &'a str,
    stub: bool,
    url: Url,
    permalink: Option<Url>,
    papers: Vec<&'a ArxivId>,
}

#[derive(Serialize)]
struct Dispute<'a> {
    id: &'a DisputeId,
    title: &'a str,
    stub: bool,
    url: Url,
    severity: Option<&'a str>,
    status: Option<&'static str>,
    status_version: Option<&'a VersionLabel>,
    merged_into: Option<&'a DisputeId>,
    sections: Vec<&'a SectionNumber>,
}

#[derive(Serialize)]
struct Briefing<'a> {
    source: &'a SourcePath,
    doc: &'a str,
    title: &'a str,
    date: Option<Date>,
    baseline: Option<VersionLabel>,
    baseline_edition: Option<&'a str>,
    url: Url,
    items: Vec<Item<'a>>,
    claims: Vec<ClaimEntry<'a>>,
}

#[derive(Serialize)]
struct ClaimEntry<'a> {
    line: usize,
    text: String,
    version: VersionLabel,
    edition: Option<&'a str>,
    subject: &'a str,
    says: Says,
    verdict: Verdict,
}

#[derive(Serialize)]
struct Item<'a> {
    id: String,
    title: &'a str,
    line: usize,
    stars: Option<usize>,
    url: Url,
    papers: &'a [ArxivId],
    filed_under: Vec<FilingEntry<'a>>,
    disputes: Vec<&'a DisputeId>,
    earlier: Vec<String>,
}

#[derive(Serialize)]
struct FilingEntry<'a> {
    section: Option<&'a SectionNumber>,
    new_section: Option<&'a str>,
    status: &'static str,
    version: Option<&'a VersionLabel>,
    basis: Option<Basis>,
    decision: Option<DecisionState>,
    wordings: Vec<WordingEntry<'a>>,
    evidence: Vec<Quotation>,
}

#[derive(Serialize)]
struct Note<'a> {
    source: &'a SourcePath,
    title: &'a str,
    date: Option<Date>,
    url: Url,
}

#[derive(Serialize)]
struct Paper<'a> {
    id: &'a ArxivId,
    title: &'a str,
    url: Url,
    fields: BTreeMap<&'a str, String>,
}

impl<'a> Graph<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        let wiki = &atlas.wiki;
        let notes = wiki.corpus.notes().map(|(id, file)| Note {
            source: &file.article.path,
            title: &file.article.title,
            date: file.article.date,
            url: atlas.file_url(id),
        });
        let papers =
            wiki.papers.iter().filter(|(_, paper)| paper.is_current).map(|(id, paper)| Paper {
                id,
                title: paper.title.as_ref().map_or("", |(title, _)| title),
                url: atlas.url(&Page::Paper(id.clone())),
                fields: wiki.card_fields(id).into_iter().collect(),
            });
        let topics = wiki.topics().iter().map(|(id, topic)| Topic {
            name: &topic.name,
            aliases: &topic.aliases,
            url: atlas.url(&Page::Topic(id)),
            mentions: topic.mention_count(),
        });
        Self {
            docs: wiki.corpus.doc_ids().map(|id| doc(atlas, id)).collect(),
            briefings: wiki
                .corpus
                .briefings()
                .into_iter()
                .map(|(file, doc, outline)| briefing(atlas, file, doc, outline))
                .collect(),
            notes: notes.collect(),
            papers: papers.collect(),
            topics: topics.collect(),
        }
    }
}

fn number<'a>(atlas: &'a Atlas, doc: DocId, key: &SectionKey) -> Option<&'a SectionNumber> {
    atlas.wiki.sections(doc)[key].heading.number.as_ref()
}

fn doc(atlas: &Atlas, id: DocId) -> Doc<'_> {
    let (wiki, doc) = (&atlas.wiki, &atlas.wiki.corpus[id]);
    let withheld = |label| doc.history.withheld_as(label);
    let versions = wiki.versions(id).into_iter().map(|(label, version_id)| Version {
        label,
        edition: version_id
            .map_or_else(
                || withheld(label)?.full_name.as_ref()?.edition(),
                |id| doc.history[id].edition(),
            )
            .map(Edition::as_str),
        date: version_id.map_or_else(|| withheld(label)?.date, |id| doc.history[id].date),
        stub: version_id.is_none(),
        url: atlas.url(&Page::Version(id, label.clone())),
    });
    // §6.99 may exist only as the page that holds §6.99.2.
    let is_listed = |section: &&Section| {
        section.is_current() && section.passages().is_some()
            || !wiki.links.mentions(&Target::Section(id, section.key.clone())).is_empty()
                && matches!(section.state, SectionState::Stub)
    };
    let sections = wiki.sections(id).iter().filter(is_listed).map(|section| SectionEntry {
        number: section.heading.number.as_ref(),
        title: &section.heading.title,
        stub: matches!(section.state, SectionState::Stub),
        url: atlas.section_url(id, &section.key),
        permalink: section.lineage().map(|lineage| atlas.permalink(id, lineage).url()),
        papers: wiki.papers_of(id, section),
    });
    let disputes = wiki.disputes(id).iter().map(|(dispute_id, dispute)| Dispute {
        id: dispute_id,
        title: &dispute.title,
        stub: dispute.is_stub(),
        url: atlas.url(&Page::Dispute(id, dispute_id.clone())),
        severity: dispute.severity_or_marks(),
        status: dispute.status().map(DisputeStatus::name),
        status_version: dispute
            .status_version(&doc.history)
            .map(|version| &doc.history[version].label),
        merged_into: dispute.merged_into(),
        sections: dispute.sections.iter().filter_map(|key| number(atlas, id, key)).collect(),
    });
    Doc {
        name: &doc.name,
        url: atlas.url(&Page::Doc(id)),
        versions: versions.collect(),
        sections: sections.collect(),
        disputes: disputes.collect(),
    }
}

fn briefing<'a>(
    atlas: &'a Atlas,
    file: FileId,
    doc: DocId,
    outline: &'a BriefingOutline,
) -> Briefing<'a> {
    let corpus = &atlas.wiki.corpus;
    let article = &corpus[file].article;
    let filing = |filing: &'a Filing| FilingEntry {
        basis: filing.basis,
        new_section: filing.new_section.as_deref(),
        evidence: Quotation::all(atlas, doc, filing),
        decision: filing.decision.as_ref().map(|decision| decision.state),
        wordings: filing
            .wordings
            .iter()
            .map(|wording| WordingEntry::new(filing, wording))
            .collect(),
        section: number(atlas, doc, &filing.section),
        status: filing.status.name(),
        version: if let FilingStatus::Landed(version) = filing.status {
            Some(&corpus[doc].history[version].label)
        } else {
            None
        },
    };
    let item = |proposal: &'a Proposal| {
        let item = proposal.item.get(corpus);
        Item {
            id: proposal.item.name(corpus),
            disputes: proposal
                .disputes
                .iter()
                .filter(|(of, _)| *of == doc)
                .map(|(_, id)| id)
                .collect(),
            earlier: proposal.earlier.iter().map(|&id| atlas.wiki[id].item.name(corpus)).collect(),
            title: &item.title,
            line: article.tree[item.passages.start].line,
            stars: item.stars,
            url: atlas.passage_url(file, item.passages.start),
            papers: &proposal.papers,
            filed_under: proposal.filings.iter().map(filing).collect(),
        }
    };
    Briefing {
        source: &article.path,
        doc: &corpus[doc].name,
        title: &article.title,
        date: article.date,
        baseline: outline.baseline.as_ref().map(VersionLabel::bare),
        baseline_edition: corpus.baseline_edition(file).map(Edition::as_str),
        url: atlas.file_url(file),
        items: atlas.wiki.proposals_in(file).iter().map(item).collect(),
        claims: Vec::from_iter(atlas.wiki.audit().claims(file).iter().map(|claim| ClaimEntry {
            line: article.tree[claim.passage].line,
            text: claim.quote(article.tree.text(claim.passage)),
            version: claim.version.bare(),
            edition: claim.version.edition().map(Edition::as_str),
            subject: claim.subject(article.tree.text(claim.passage)),
            says: claim.says,
            verdict: claim.verdict,
        })),
    }
}
