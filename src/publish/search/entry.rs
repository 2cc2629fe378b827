//! What is searched: each page, cut into chunks of neighbouring passages. A hit is a chunk.

use std::borrow::Cow;

use rayon::prelude::*;

use crate::base::Date;
use crate::model::{DocId, File, FileId, FileRole, Section, SectionKey, SectionState};
use crate::parse::{PassageId, Passages, one_line};
use crate::publish::route::{Atlas, Page, Url};

/// A chunk ends at the first heading past this size, and at the first passage past twice as much.
const CHUNK_BYTES: usize = 1200;

pub struct Entry<'a> {
    pub url: Url,
    pub title: String,
    pub kind: &'static str,
    pub doc: Option<&'a str>,
    pub date: Option<Date>,
    /// The queries that mean this very page: its id, and its title.
    pub names: Vec<String>,
    pub chunks: Vec<Chunk<'a>>,
}

pub struct Chunk<'a> {
    pub rank: Rank,
    /// The heading that it stands under.
    pub context: String,
    /// The section filters that it passes.
    pub sections: Vec<String>,
    /// Each with its anchor.
    pub passages: Vec<(&'a str, Cow<'a, str>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    Title,
    WriteUp,
    Prose,
    Listing,
}

impl Entry<'_> {
    pub fn is_dated(&self) -> bool {
        self.date.is_some() && self.kind != "section"
    }

    pub fn bytes(&self) -> usize {
        self.chunks.iter().flat_map(|chunk| &chunk.passages).map(|(_, text)| text.len()).sum()
    }
}

impl Chunk<'_> {
    fn title(text: String, sections: Vec<String>) -> Self {
        Self {
            rank: Rank::Title,
            context: String::new(),
            sections,
            passages: vec![("", text.into())],
        }
    }
}

/// The value of the filter for a section, which is the same for all that its page shows.
pub fn section_facet(atlas: &Atlas, doc: DocId, key: &SectionKey) -> String {
    atlas.stem(&Page::Section(doc, atlas.wiki.sections(doc)[key].host.clone()))
}

/// The pages that show what the team wrote.
pub fn written(atlas: &Atlas) -> Vec<Entry<'_>> {
    let corpus = &atlas.wiki.corpus;
    let sections = corpus.doc_ids().flat_map(|doc| {
        let live = atlas.wiki.sections(doc).iter().filter(|section| {
            section.has_page() && matches!(section.state, SectionState::Live(..))
        });
        live.map(move |section| section_entry(atlas, doc, section))
    });
    let files: Vec<_> = corpus.files().filter(|(_, file)| !file.is_doc()).collect();
    let files: Vec<_> =
        files.into_par_iter().map(|(id, file)| file_entry(atlas, id, file)).collect();
    sections.chain(files).collect()
}

/// The pages that the wiki makes, which are found by their ids and titles.
pub fn generated(atlas: &Atlas) -> Vec<Entry<'_>> {
    let wiki = &atlas.wiki;
    let entry = |url, kind, doc: Option<DocId>, id: String, title: &str, sections| {
        let full = format!("{id} {title}").trim_end().to_owned();
        let short = short_name(title);
        let doc = doc.map(|doc| wiki.corpus[doc].name.as_str());
        let chunks = vec![Chunk::title(full.clone(), sections)];
        Entry {
            url,
            kind,
            doc,
            date: None,
            names: vec![id, title.to_owned(), short, full.clone()],
            title: full,
            chunks,
        }
    };
    let mut entries = Vec::new();
    for (id, paper) in &wiki.papers {
        let title = paper.title.as_ref().map_or("", |(title, _)| title);
        let mut entry = entry(
            atlas.url(&Page::Paper(id.clone())),
            "paper",
            None,
            id.to_string(),
            title,
            Vec::new(),
        );
        entry.names.extend(paper.short_title.as_deref().map(short_name));
        if let Some(record) = wiki.corpus.metadata.get(id) {
            let passages =
                vec![("", record.authors.join(", ").into()), ("", record.summary.as_str().into())];
            entry.chunks.push(Chunk {
                rank: Rank::Prose,
                context: String::new(),
                sections: Vec::new(),
                passages,
            });
        }
        entries.push(entry);
    }
    for doc in wiki.corpus.doc_ids() {
        for (label, held) in wiki.versions(doc) {
            let url = atlas.url(&Page::Version(doc, label.clone()));
            let date = held.and_then(|index| wiki.corpus[doc].history[index].date);
            entries.push(Entry {
                date,
                ..entry(url, "version", Some(doc), label.to_string(), "", Vec::new())
            });
        }
        for (id, dispute) in wiki.disputes(doc) {
            let url = atlas.url(&Page::Dispute(doc, id.clone()));
            let sections =
                dispute.sections.iter().map(|key| section_facet(atlas, doc, key)).collect();
            entries.push(Entry {
                date: dispute.raised,
                ..entry(url, "dispute", Some(doc), id.to_string(), &dispute.title, sections)
            });
        }
        let is_apart = |section: &&Section| {
            section.is_current()
                && (!section.has_page() || matches!(section.state, SectionState::Stub))
        };
        for section in wiki.sections(doc).iter().filter(is_apart) {
            let (url, facet) =
                (atlas.section_url(doc, &section.key), section_facet(atlas, doc, &section.key));
            let number = section
                .heading
                .number
                .as_ref()
                .map(|number| format!("§{number}"))
                .unwrap_or_default();
            entries.push(entry(
                url,
                "section",
                Some(doc),
                number,
                &section.heading.title,
                vec![facet],
            ));
        }
    }
    entries
}

/// `KVSET` for `KVSET · 在线容量规划`.
fn short_name(title: &str) -> String {
    title.split([':', '：', '·']).next().unwrap_or_default().to_owned()
}

fn section_entry<'a>(atlas: &'a Atlas, doc: DocId, page: &Section) -> Entry<'a> {
    let wiki = &atlas.wiki;
    let mut cutter = Cutter::default();
    let facets = vec![section_facet(atlas, doc, &page.key)];
    for section in wiki.sections(doc).on_page(&page.key) {
        let SectionState::Live(file, passages) = &section.state else { continue };
        let file = &wiki.corpus[*file];
        let rank = if section.heading.is_listing { Rank::Listing } else { Rank::WriteUp };
        let title = if section.is_front() {
            file.article.title_passage
        } else {
            Some(passages.start).filter(|_| section.has_page())
        };
        cutter.add_titled(file, title, *passages, rank, &facets);
    }
    let name = wiki.corpus[doc].name.as_str();
    let number = page.heading.number.as_ref().map(|number| format!("§{number}"));
    let title = if page.is_front() { name.to_owned() } else { page.heading.name() };
    Entry {
        url: atlas.section_url(doc, &page.key),
        kind: "section",
        doc: Some(name),
        date: wiki.corpus[doc].history.versions.last().and_then(|version| version.date),
        names: number.into_iter().chain([page.heading.title.clone(), title.clone()]).collect(),
        title,
        chunks: cutter.chunks,
    }
}

fn file_entry<'a>(atlas: &'a Atlas, id: FileId, file: &'a File) -> Entry<'a> {
    let (wiki, article) = (&atlas.wiki, &file.article);
    let mut cutter = Cutter::default();
    if article
        .title_passage
        .is_none_or(|passage| one_line(article.tree.text(passage)) != article.title)
    {
        cutter.chunks.push(Chunk::title(article.title.clone(), Vec::new()));
    }
    let kind = match &file.role {
        FileRole::Briefing(doc, outline) => {
            let facets = |keys: &mut dyn Iterator<Item = &SectionKey>| {
                keys.map(|key| section_facet(atlas, *doc, key)).collect::<Vec<_>>()
            };
            let proposals = wiki.proposals_in(id);
            let mut at = PassageId::FIRST;
            while at < article.tree.end() {
                let item = outline.items.binary_search_by_key(&at, |item| item.passages.start).ok();
                let (title, end, rank, sections) = if let Some(index) = item {
                    let filed =
                        facets(&mut proposals[index].filings.iter().map(|filing| &filing.section));
                    (Some(at), outline.items[index].passages.end, Rank::WriteUp, filed)
                } else if let Some(dispute) = file.definition_at(at) {
                    (
                        None,
                        dispute.passages.end,
                        Rank::WriteUp,
                        facets(&mut wiki.disputes(*doc)[&dispute.id].sections.iter()),
                    )
                } else {
                    let is_listing = file.part_at(at).is_some_and(|part| part.is_listing);
                    let next_heading = at
                        .next()
                        .up_to(article.tree.end())
                        .iter()
                        .find(|&next| article.tree.leaf(next).level().is_some());
                    let rank = if is_listing { Rank::Listing } else { Rank::Prose };
                    (
                        article.title_passage.filter(|&title| title == at),
                        next_heading.unwrap_or(article.tree.end()),
                        rank,
                        Vec::new(),
                    )
                };
                cutter.add_titled(file, title, at.up_to(end), rank, &sections);
                at = end;
            }
            "briefing"
        }
        _ => {
            let rank = if file.card().is_some() { Rank::WriteUp } else { Rank::Prose };
            cutter.add_titled(file, article.title_passage, article.tree.all(), rank, &[]);
            "note"
        }
    };
    let doc = file.owner().map(|doc| wiki.corpus[doc].name.as_str());
    Entry {
        url: atlas.file_url(id),
        title: article.title.clone(),
        kind,
        doc,
        date: article.date,
        names: Vec::new(),
        chunks: cutter.chunks,
    }
}

#[derive(Default)]
struct Cutter<'a> {
    chunks: Vec<Chunk<'a>>,
}

impl<'a> Cutter<'a> {
    /// `title`, one of `passages`, is a chunk of its own, so that a match in it ranks as one.
    fn add_titled(
        &mut self,
        file: &'a File,
        title: Option<PassageId>,
        passages: Passages,
        rank: Rank,
        sections: &[String],
    ) {
        let tree = &file.article.tree;
        let passage = |at: PassageId| (file.anchors.get(at), Cow::Borrowed(tree.text(at)));
        let chunk = |rank, context: &str, first| Chunk {
            rank,
            context: one_line(context),
            sections: sections.to_vec(),
            passages: vec![first],
        };
        self.chunks.extend(title.map(|title| chunk(Rank::Title, "", passage(title))));

        let mut context = title.map_or("", |title| tree.text(title));
        let mut bytes = usize::MAX;
        for at in passages.iter().filter(|&at| Some(at) != title && !tree.text(at).is_empty()) {
            let is_heading = tree.leaf(at).level().is_some();
            match self.chunks.last_mut() {
                Some(open) if bytes < if is_heading { CHUNK_BYTES } else { 2 * CHUNK_BYTES } => {
                    open.passages.push(passage(at))
                }
                _ => {
                    self.chunks.push(chunk(rank, context, passage(at)));
                    bytes = 0;
                }
            }
            bytes += tree.text(at).len();
            if is_heading && file.item_at(at).is_none() {
                context = tree.text(at);
            }
        }
    }
}
