//! The entries of the pages that show what the team wrote: sections, briefings and notes.

use rayon::prelude::*;

use super::entry::{Chunk, IndexedPage, Rank};
use super::facets::SectionFacets;
use crate::model::{DocId, File, FileId, FileRole, Section, SectionState};
use crate::parse::{PassageId, Passages};
use crate::publish::route::Atlas;

pub fn entries(atlas: &Atlas, facets: &SectionFacets) -> Vec<IndexedPage> {
    let corpus = &atlas.wiki.corpus;
    let mut entries = Vec::new();
    for doc in corpus.doc_ids() {
        let pages = atlas.wiki.sections(doc).iter().filter(|section| {
            section.has_page() && matches!(section.state, SectionState::Live(..))
        });
        for section in pages {
            let parts = atlas.section_pages(doc, &section.key).iter();
            entries.extend(parts.map(|&part| section_entry(atlas, facets, doc, section, part)));
        }
    }
    let files: Vec<_> = corpus.files().filter(|(_, file)| !file.is_doc()).collect();
    entries.par_extend(files.into_par_iter().map(|(id, file)| file_entry(atlas, facets, id, file)));
    entries
}

/// `part` is what one of the section's pages shows.
fn section_entry(
    atlas: &Atlas,
    facets: &SectionFacets,
    doc: DocId,
    page: &Section,
    part: Passages,
) -> IndexedPage {
    let corpus = &atlas.wiki.corpus;
    let title = if page.is_front() { corpus[doc].name.clone() } else { page.heading.name() };
    let mut entry = IndexedPage::new(atlas.section_url(doc, &page.key), "section", title.clone());
    entry.docs.push(corpus[doc].name.clone());
    entry.date = corpus[doc].history.versions.last().and_then(|version| version.date);
    match page.passages() {
        Some((file, own)) if own.start < part.start => {
            entry.url = atlas.url(&atlas.page_of(file, part.start))
        }
        _ => {
            entry.names.extend(page.heading.number.as_ref().map(|number| format!("§{number}")));
            entry.names.extend([page.heading.title.clone(), title]);
        }
    }

    let filters = facets.of([(doc, &page.key)]);
    for section in atlas.wiki.sections(doc).on_page(&page.key) {
        let Some((file, passages)) = section.passages() else { continue };
        let rank = if section.heading.is_listing { Rank::Listing } else { Rank::Doc };
        let title = if section.is_front() {
            corpus[file].article.title_passage
        } else {
            Some(passages.start).filter(|_| section.has_page())
        };
        let (start, end) = (passages.start.max(part.start), passages.end.min(part.end));
        let (shown, title) =
            (start.up_to(end.max(start)), title.filter(|&title| part.contains(title)));
        entry.chunks.extend(Chunk::cut(corpus, (file, shown), title, rank, &filters));
    }
    entry
}

fn file_entry(atlas: &Atlas, facets: &SectionFacets, id: FileId, file: &File) -> IndexedPage {
    let (corpus, article) = (&atlas.wiki.corpus, &file.article);
    let kind = if file.briefing().is_some() { "briefing" } else { "note" };
    let mut entry = IndexedPage::new(atlas.file_url(id), kind, article.title.clone());
    entry.docs.extend(file.owner().map(|doc| corpus[doc].name.clone()));
    entry.date = article.date;

    let written_title = article.title_passage.map(|passage| article.tree.leaf(passage).title());
    if written_title.as_ref() != Some(&article.title) {
        entry.chunks.push(Chunk::generated(Rank::Title, vec![article.title.clone()], Vec::new()));
    }
    if let FileRole::Briefing(doc, _) = file.role {
        entry.chunks.extend(briefing_chunks(atlas, facets, doc, id));
    } else {
        let rank = if file.card().is_some() { Rank::WriteUp } else { Rank::Prose };
        let all = (id, article.tree.all());
        entry.chunks.extend(Chunk::cut(corpus, all, article.title_passage, rank, &[]));
    }
    entry
}

/// Each item and each dispute starts a chunk, and belongs to the sections that it names.
fn briefing_chunks(atlas: &Atlas, facets: &SectionFacets, doc: DocId, id: FileId) -> Vec<Chunk> {
    let (wiki, file) = (&atlas.wiki, &atlas.wiki.corpus[id]);
    let tree = &file.article.tree;
    let items = file.briefing().map_or(&[][..], |outline| &outline.items);
    let mut chunks = Vec::new();
    let mut at = PassageId::FIRST;
    while at < tree.end() {
        let item = items.binary_search_by_key(&at, |item| item.passages.start).ok();
        let (title, end, rank, sections) = if let Some(index) = item {
            let filings = wiki.proposals_in(id)[index].filings.iter();
            let sections = facets.of(filings.map(|filing| (doc, &filing.section)));
            (Some(at), items[index].passages.end, Rank::WriteUp, sections)
        } else if let Some(definition) = file.definition_at(at) {
            let cited = wiki.disputes(doc)[&definition.id].sections.iter();
            (None, definition.passages.end, Rank::WriteUp, facets.of(cited.map(|key| (doc, key))))
        } else {
            let is_listing = file.part_at(at).is_some_and(|part| part.is_listing);
            let mut later = at.next().up_to(tree.end()).iter();
            let next_heading = later.find(|&next| tree.leaf(next).level().is_some());
            let rank = if is_listing { Rank::Listing } else { Rank::Prose };
            let title = file.article.title_passage.filter(|&title| title == at);
            (title, next_heading.unwrap_or(tree.end()), rank, Vec::new())
        };
        chunks.extend(Chunk::cut(&wiki.corpus, (id, at.up_to(end)), title, rank, &sections));
        at = end;
    }
    chunks
}
