//! What programs take from a page: its text as Markdown, and its papers.

use super::text::FileText;
use crate::base::{ArxivId, distinct};
use crate::model::{DocId, SectionKey, Wiki};
use crate::publish::route::Page;
use crate::publish::view::Context;

/// The team's own words on a section's, a dispute's or a paper's page, without the page's heading.
pub fn text_as_markdown(cx: Context, page: &Page) -> Option<String> {
    let corpus = &cx.wiki.corpus;
    let mut texts = Vec::new();
    match page {
        Page::Section(doc, key) => {
            let sections = cx.wiki.sections(*doc);
            let section = &sections[key];
            let (file, _) = section.passages()?;
            let shown = sections.on_page(key).filter_map(|section| section.passages());
            let passages = shown.flat_map(|(_, passages)| passages);

            let heading = usize::from(!section.is_front());
            texts.push(FileText::new(cx, file).markdown(passages.skip(heading)));
        }
        Page::Dispute(doc, id) => {
            for (file, definition) in cx.wiki.disputes(*doc)[id].definitions(corpus) {
                texts.push(FileText::new(cx, file).markdown(definition.passages));
            }
        }
        Page::Paper(id) => {
            let paper = &cx.wiki.papers[id];
            for proposal in paper.proposals.iter().rev().map(|&proposal| &cx.wiki[proposal]) {
                texts.push(
                    FileText::new(cx, proposal.item.file)
                        .markdown(cx.wiki.passages_on_paper(proposal, id)),
                );
            }
            for &card in &paper.cards {
                let article = &corpus[card].article;
                texts.push(
                    FileText::new(cx, card)
                        .markdown(super::text::without(article.tree.all(), article.title_passage)),
                );
            }
        }
        _ => {}
    }
    texts.retain(|text| !text.is_empty());
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// The papers of a page's subject, for BibTeX.
pub fn papers_of_page<'a>(wiki: &'a Wiki, page: &'a Page) -> Vec<&'a ArxivId> {
    match page {
        Page::Paper(id) => vec![id],
        Page::Topic(id) => wiki.topics()[*id].related(wiki, wiki.topics()).papers.iter().collect(),
        Page::Dispute(doc, id) => wiki.disputes(*doc)[id].papers.iter().collect(),
        Page::Section(doc, key) => papers_on_section_page(wiki, *doc, key),
        Page::Version(doc, label) => {
            let history = &wiki.corpus[*doc].history;
            let sections =
                history.find(label).into_iter().flat_map(|version| &history[version].sections);
            distinct(sections.flat_map(|(_, text)| &text.papers))
        }
        _ => Vec::new(),
    }
}

/// The papers of a section, and of the deeper sections that share its page.
pub fn papers_on_section_page<'a>(
    wiki: &'a Wiki,
    doc: DocId,
    key: &'a SectionKey,
) -> Vec<&'a ArxivId> {
    distinct(wiki.sections(doc).on_page(key).flat_map(|section| wiki.papers_of(doc, section)))
}
