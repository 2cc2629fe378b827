//! Links to the things of the wiki, each under the name that it has everywhere.

use serde::Serialize;

use crate::base::{ArxivId, Date, DisputeId, VersionLabel};
use crate::model::{
    DocId, FileId, LineageId, Proposal, SectionKey, SectionState, TopicId, VersionId,
};
use crate::parse::PassageId;
use crate::publish::route::{Page, Url};
use crate::publish::view::Context;

/// One thing may have hundreds of disputes, and stand on as many pages.
const DISPUTES_IN_A_ROW: usize = 6;

/// A link to something in the wiki.
#[derive(Clone, Serialize)]
pub struct Ref {
    pub text: String,
    pub url: Url,
    /// Whether its text is not in the site: a stub, or a removed section.
    pub stub: bool,
    pub date: Option<Date>,
}

impl Ref {
    pub fn new(text: impl Into<String>, url: Url) -> Self {
        Self { text: text.into(), url, stub: false, date: None }
    }

    pub fn dispute(cx: Context, doc: DocId, id: &DisputeId) -> Self {
        Self::new(id.to_string(), cx.atlas.url(&Page::Dispute(doc, id.clone())))
    }

    pub fn titled_dispute(cx: Context, doc: DocId, id: &DisputeId) -> Self {
        Self::new(dispute_name(cx, doc, id), cx.atlas.url(&Page::Dispute(doc, id.clone())))
    }

    /// The last few of some disputes, then `+N` for the others, which leads to `rest`.
    pub fn last_disputes<'a>(
        cx: Context,
        all: impl DoubleEndedIterator<Item = (DocId, &'a DisputeId)> + ExactSizeIterator,
        rest: impl FnOnce() -> Url,
    ) -> Vec<Self> {
        let others = all.len().saturating_sub(DISPUTES_IN_A_ROW);
        let last = all.rev().take(DISPUTES_IN_A_ROW).map(|(doc, id)| Self::dispute(cx, doc, id));
        let mut links: Vec<_> = last.collect();
        links.reverse();
        links.extend((others > 0).then(|| Self::new(format!("+{others}"), rest())));
        links
    }

    /// The open disputes on an item. Its briefing lists those that do not fit.
    pub fn disputes_on(cx: Context, proposal: &Proposal) -> Vec<Self> {
        let open = cx.wiki.open_disputes(proposal).map(|(doc, id, _)| (doc, id));
        Self::last_disputes(cx, open, || Self::item(cx, proposal).url)
    }

    pub fn doc(cx: Context, doc: DocId) -> Self {
        let living_doc = &cx.wiki.corpus[doc];
        Self {
            stub: living_doc.file.is_none(),
            ..Self::new(&living_doc.name, cx.atlas.url(&Page::Doc(doc)))
        }
    }

    pub fn file(cx: Context, file: FileId) -> Self {
        let article = &cx.wiki.corpus[file].article;
        Self { date: article.date, ..Self::new(&article.title, cx.atlas.file_url(file)) }
    }

    /// Named after a file, and leading to one of its passages.
    pub fn passage(cx: Context, file: FileId, passage: PassageId) -> Self {
        Self { url: cx.atlas.passage_url(file, passage), ..Self::file(cx, file) }
    }

    pub fn item(cx: Context, proposal: &Proposal) -> Self {
        let title = proposal.item.get(&cx.wiki.corpus).title_or_label();
        Self::new(cx.wiki.corpus.words.filler.strip(title), cx.atlas.item_url(proposal))
    }

    pub fn topic(cx: Context, id: TopicId) -> Self {
        Self::new(&cx.wiki.listed_topics[id.index()].name, cx.atlas.url(&Page::Topic(id)))
    }

    /// The pages of an index or a long section, each under its number.
    pub fn numbered_pages(cx: Context, first: &Page, count: usize) -> Vec<Self> {
        let link =
            |number: usize| Self::new(number.to_string(), cx.atlas.url(&first.numbered(number)));
        (1..=count).map(link).collect()
    }

    pub fn section(cx: Context, doc: DocId, key: &SectionKey) -> Self {
        let section = &cx.wiki.sections(doc)[key];
        let text =
            if section.is_front() { cx.word("front").to_owned() } else { section.heading.name() };
        Self {
            stub: !matches!(section.state, SectionState::Live(..)),
            ..Self::new(text, cx.atlas.section_url(doc, key))
        }
    }

    /// For a page that belongs to no one doc. With several docs, it says which the section is in.
    pub fn section_of_site(cx: Context, doc: DocId, key: &SectionKey) -> Self {
        let mut section = Self::section(cx, doc, key);
        if cx.wiki.corpus.docs.len() > 1 {
            section.text = format!("{} {}", cx.wiki.corpus[doc].name, section.text);
        }
        section
    }

    pub fn version(cx: Context, doc: DocId, label: &VersionLabel) -> Self {
        match cx.wiki.corpus[doc].history.find(label) {
            Some(index) => Self::known_version(cx, doc, index),
            None => Self {
                stub: true,
                date: cx.wiki.corpus[doc]
                    .history
                    .withheld_as(label)
                    .and_then(|version| version.date),
                ..Self::new(label.as_str(), cx.atlas.url(&Page::Version(doc, label.clone())))
            },
        }
    }

    /// The version that a briefing was written against, if it names one.
    pub fn baseline(cx: Context, briefing: FileId) -> Option<Self> {
        let corpus = &cx.wiki.corpus;
        Some(Self::version(cx, corpus[briefing].owner()?, &corpus.baseline_label(briefing)?))
    }

    pub fn known_version(cx: Context, doc: DocId, id: VersionId) -> Self {
        let version = &cx.wiki.corpus[doc].history[id];
        Self {
            date: version.date,
            ..Self::new(version.lasting_name().as_str(), cx.atlas.version_url(doc, &version.label))
        }
    }

    /// Named after a version, and leading to what it changed in a section.
    pub fn change(cx: Context, doc: DocId, version: VersionId, section: LineageId) -> Self {
        Self {
            url: cx.atlas.change_url(doc, version, section),
            ..Self::known_version(cx, doc, version)
        }
    }

    pub fn paper_id(cx: Context, id: &ArxivId) -> Self {
        Self::new(id.as_str(), cx.atlas.url(&Page::Paper(id.clone())))
    }

    /// A paper's id, with its title where that is known.
    pub fn paper(cx: Context, id: &ArxivId) -> Self {
        let title = cx.wiki.papers.get(id).and_then(|paper| paper.title.as_ref());
        Self::new(
            title.map_or_else(|| id.to_string(), |(title, _)| format!("{id} {title}")),
            cx.atlas.url(&Page::Paper(id.clone())),
        )
    }
}

/// The sections that cite a paper today.
pub fn citing_sections(cx: Context, id: &ArxivId) -> Vec<Ref> {
    let citing = |doc: DocId| {
        let sections = cx.wiki.corpus[doc].history.citing_today(id).iter();
        sections.map(move |&section| Ref::section_of_site(cx, doc, &SectionKey::Known(section)))
    };
    cx.wiki.corpus.doc_ids().flat_map(citing).collect()
}

/// A dispute's number and title.
pub fn dispute_name(cx: Context, doc: DocId, id: &DisputeId) -> String {
    format!("{id} {}", cx.wiki.disputes(doc)[id].title)
}
