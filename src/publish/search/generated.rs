//! The entries of the pages that the wiki makes, which are found by their ids and titles.

use std::collections::BTreeSet;

use super::entry::{Chunk, IndexedPage, Rank};
use super::facets::SectionFacets;
use crate::base::{ArxivId, Date, DisputeId, distinct};
use crate::model::{
    DocId, FileId, FileRole, Section, SectionKey, SectionState, Target, TopicId, Wiki,
};
use crate::parse::PassageId;
use crate::publish::route::{Atlas, Page, Url};

pub fn entries(atlas: &Atlas, facets: &SectionFacets) -> Vec<IndexedPage> {
    let wiki = &atlas.wiki;
    let mut entries: Vec<_> = wiki.papers.keys().map(|id| paper(atlas, facets, id)).collect();
    for doc in wiki.corpus.doc_ids() {
        let first_of_doc = entries.len();
        for (label, version) in wiki.versions(doc) {
            let url = atlas.version_url(doc, label);
            let date = version.and_then(|version| wiki.corpus[doc].history[version].date);
            entries.push(IndexedPage {
                date,
                ..titled(url, "version", label.to_string(), "", Vec::new())
            });
        }
        entries.extend(wiki.disputes(doc).keys().map(|id| dispute(atlas, facets, doc, id)));
        for section in wiki.sections(doc).iter().filter(|section| has_no_entry_yet(section)) {
            let (url, heading) = (atlas.section_url(doc, &section.key), &section.heading);
            let number = heading.number.as_ref().map(|number| format!("§{number}"));
            let filters = facets.of([(doc, &section.key)]);
            entries.push(titled(
                url,
                "section",
                number.unwrap_or_default(),
                &heading.title,
                filters,
            ));
        }
        for entry in &mut entries[first_of_doc..] {
            entry.docs.push(wiki.corpus[doc].name.clone());
        }
    }
    entries.extend(wiki.topics().iter().map(|(id, _)| topic(atlas, facets, id)));
    entries
}

/// A stub, or a section that lies on the page of another.
fn has_no_entry_yet(section: &Section) -> bool {
    section.is_current() && (!section.has_page() || matches!(section.state, SectionState::Stub))
}

fn titled(
    url: Url,
    kind: &'static str,
    id: String,
    title: &str,
    sections: Vec<String>,
) -> IndexedPage {
    let full = format!("{id} {title}").trim_end().to_owned();
    IndexedPage {
        is_generated: true,
        names: vec![id, title.to_owned(), short_name(title), full.clone()],
        chunks: vec![Chunk::generated(Rank::Title, vec![full.clone()], sections)],
        ..IndexedPage::new(url, kind, full)
    }
}

/// `KVSET` for `KVSET · 在线容量规划`.
fn short_name(title: &str) -> String {
    title.split([':', '：', '·']).next().unwrap_or_default().to_owned()
}

fn paper(atlas: &Atlas, facets: &SectionFacets, id: &ArxivId) -> IndexedPage {
    let (wiki, paper) = (&atlas.wiki, &atlas.wiki.papers[id]);
    let citers = Citers::of(wiki, &Target::Paper(id.clone()));
    let sections = facets.of(citers.sections.iter().copied());
    let title = paper.title.as_ref().map_or("", |(title, _)| title);
    let url = atlas.url(&Page::Paper(id.clone()));
    let mut entry = titled(url, "paper", id.to_string(), title, sections.clone());
    entry.names.extend(paper.short_title.as_deref().map(short_name));
    if let Some(record) = wiki.corpus.metadata.get(id) {
        let texts = vec![record.authors.join(", "), record.summary.clone()];
        entry.chunks.push(Chunk::generated(Rank::Prose, texts, sections));
    }
    citers.add_to(&mut entry, wiki);
    entry
}

fn dispute(atlas: &Atlas, facets: &SectionFacets, doc: DocId, id: &DisputeId) -> IndexedPage {
    let (wiki, dispute) = (&atlas.wiki, &atlas.wiki.disputes(doc)[id]);
    let citers = Citers::of(wiki, &Target::Dispute(doc, id.clone()));
    let cited = dispute.sections.iter().map(|key| (doc, key));
    let sections = facets.of(cited.chain(citers.sections.iter().copied()));
    let url = atlas.url(&Page::Dispute(doc, id.clone()));
    let mut entry = titled(url, "dispute", id.to_string(), &dispute.title, sections.clone());
    entry.date = dispute.raised;
    // A dispute's title is a passing doubt about its subject, and no write-up of it.
    entry.chunks[0].rank = Rank::WriteUp;
    for (file, definition) in dispute.definitions(&wiki.corpus) {
        // The title has a chunk already.
        let text = (file, atlas.quoted_definition(dispute, file, definition));
        let chunks = Chunk::cut(&wiki.corpus, text, None, Rank::Prose, &sections);
        let anchor = atlas.definition_anchor(file, definition);
        entry.chunks.extend(chunks.into_iter().map(|chunk| chunk.quoted_at(&anchor)));
    }
    citers.add_to(&mut entry, wiki);
    entry
}

/// Each of its spellings names it, and gives the browser the others.
fn topic(atlas: &Atlas, facets: &SectionFacets, id: TopicId) -> IndexedPage {
    let (wiki, topic) = (&atlas.wiki, &atlas.wiki.topics()[id]);
    let citers = Citers::at(wiki, topic.mentions().map(|mention| (mention.file, mention.passage)));
    let names: Vec<_> = topic.spellings().map(str::to_owned).collect();
    let sections = facets.of(citers.sections.iter().copied());
    let mut entry = IndexedPage {
        is_generated: true,
        chunks: vec![Chunk::generated(Rank::Topic, names.clone(), sections)],
        names,
        ..IndexedPage::new(atlas.url(&Page::Topic(id)), "topic", topic.name.clone())
    };
    citers.add_to(&mut entry, wiki);
    entry
}

/// Where a paper, a dispute or a topic is cited. It passes the filters of all these.
#[derive(Default)]
struct Citers<'a> {
    docs: Vec<DocId>,
    /// Those that cite it, and those that an item or a dispute which cites it belongs to.
    sections: Vec<(DocId, &'a SectionKey)>,
    dates: BTreeSet<Date>,
}

impl<'a> Citers<'a> {
    fn of(wiki: &'a Wiki, target: &Target) -> Self {
        let mentions = wiki.links.mentions(target).iter();
        Self::at(wiki, mentions.map(|mention| (mention.file, wiki.links.of(mention).passage)))
    }

    fn at(wiki: &'a Wiki, places: impl Iterator<Item = (FileId, PassageId)>) -> Self {
        let mut citers = Self::default();
        for (id, passage) in places {
            let file = &wiki.corpus[id];
            citers.docs.extend(file.owner());
            if let Some((doc, section)) = wiki.section_at(id, passage) {
                citers.sections.push((doc, &section.key));
                citers.dates.extend(wiki.corpus[doc].history.versions.last().and_then(|v| v.date));
            } else {
                citers.dates.extend(file.article.date);
            }
            let FileRole::Briefing(doc, _) = &file.role else { continue };
            if let Some(proposal) = wiki.proposal_at(id, passage) {
                citers
                    .sections
                    .extend(proposal.filings.iter().map(|filing| (*doc, &filing.section)));
            } else if let Some(definition) = file.definition_at(passage) {
                let cited = &wiki.disputes(*doc)[&definition.id].sections;
                citers.sections.extend(cited.iter().map(|key| (*doc, key)));
            }
        }
        citers
    }

    fn add_to(self, entry: &mut IndexedPage, wiki: &Wiki) {
        entry.docs.extend(distinct(self.docs).into_iter().map(|doc| wiki.corpus[doc].name.clone()));
        entry.cited_on.extend(self.dates);
    }
}
