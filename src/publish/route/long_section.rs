//! Cuts a section that would make too heavy a page. Pages are filled from the first, so text that is
//! added at the end changes only the last.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Atlas, Page, SitePath, Url, name};
use crate::model::{DocId, FileId, LineageId, Section, SectionKey, SectionText, Wiki};
use crate::parse::{Container, Marker, PassageId, Passages, Tree};

/// A section of no more HTML than this has one page. That is about 90 KB of Markdown.
const LONGEST_SINGLE_PAGE_BYTES: usize = 300_000;

/// With the lists under a section's first page, and an estimate that is too low, that stays below 500 KB.
const TEXT_BYTES_PER_PAGE: usize = 240_000;

/// About what a page writes around a passage, such as its age, and around a link.
const PASSAGE_BYTES: usize = 450;
const LINK_BYTES: usize = 80;

/// What each of a section's pages shows. It is empty for a section without text.
pub fn cut(wiki: &Wiki, doc: DocId, section: &Section) -> Vec<Passages> {
    let text = section.passages().zip(wiki.sections(doc).text_on_page(&section.key));
    let Some(((file, _), all)) = text else { return Vec::new() };
    let whole: usize = all.iter().map(|passage| estimated_bytes(wiki, file, passage)).sum();
    if section.is_front() || whole <= LONGEST_SINGLE_PAGE_BYTES {
        return vec![all];
    }
    let (mut pages, mut start, mut bytes) = (Vec::new(), all.start, 0);
    for passage in all {
        if bytes > TEXT_BYTES_PER_PAGE && may_open_page(&wiki.corpus[file].article.tree, passage) {
            pages.push(start.up_to(passage));
            (start, bytes) = (passage, 0);
        }
        bytes += estimated_bytes(wiki, file, passage);
    }
    pages.push(start.up_to(all.end));
    pages
}

/// It follows the passage alone, so that no briefing or dispute moves a cut.
fn estimated_bytes(wiki: &Wiki, file: FileId, passage: PassageId) -> usize {
    let length = wiki.corpus[file].article.tree.text(passage).len();
    let links = wiki.links.within(file, passage.alone()).len();
    html_bytes(length, 1, links)
}

/// Text counts twice, since names are linked, figures to where they came from, and sentences to their disputes.
fn html_bytes(text_bytes: usize, passages: usize, links: usize) -> usize {
    2 * text_bytes + passages * PASSAGE_BYTES + links * LINK_BYTES
}

/// The most pages that a section, with those that it hosts, can have had in an old version.
fn most_pages(sections: &[(LineageId, Arc<SectionText>)]) -> usize {
    /// An old version's links are not known. A list of ids has one in this many bytes.
    const BYTES_PER_LINK: usize = 12;
    let bytes = |text: &SectionText| {
        html_bytes(text.text_bytes, text.blocks.len(), text.text_bytes / BYTES_PER_LINK)
    };
    match sections.iter().map(|(_, text)| bytes(text)).sum::<usize>() {
        ..=LONGEST_SINGLE_PAGE_BYTES => 1,
        whole => whole.div_ceil(TEXT_BYTES_PER_PAGE),
    }
}

/// A heading stays with its text, and a table, a quote or a numbered list stays whole.
fn may_open_page(tree: &Tree, passage: PassageId) -> bool {
    let Some(before) = passage.previous() else { return false };
    let mut shared = tree.ancestors(passage).filter(|&container| tree.is_inside(before, container));
    let is_bullets =
        |id| matches!(tree.container(id), Container::List { marker: Marker::Bullet, .. });
    tree.leaf(before).level().is_none()
        && shared.next().is_none_or(is_bullets)
        && shared.next().is_none()
}

impl Atlas {
    /// What each page of a section shows, if it has a page and text.
    pub fn section_pages(&self, doc: DocId, key: &SectionKey) -> &[Passages] {
        self.section_pages.get(&(doc, key.clone())).map_or(&[], Vec::as_slice)
    }

    /// The later pages that sections may have had, and no longer have. Each leads to its section.
    pub(super) fn former_later_pages(&self, doc: DocId) -> BTreeMap<SitePath, Url> {
        let mut former = BTreeMap::new();
        for version in &self.wiki.corpus[doc].history.versions {
            for hosted in version.sections.chunk_by(|_, (_, next)| !next.heading.has_page()).skip(1)
            {
                let (id, text) = &hosted[0];
                for number in 2..=most_pages(hosted) {
                    let first = self.section_path(doc, &name::of_section(&text.heading));
                    former.insert(first.continued(number), SectionKey::Known(*id));
                }
            }
        }
        for section in self.wiki.sections(doc).iter() {
            for number in 2..=self.section_pages(doc, &section.key).len() {
                former
                    .remove(&self.path(&Page::Section(doc, section.key.clone()).numbered(number)));
            }
        }
        former.into_iter().map(|(path, key)| (path, self.section_url(doc, &key))).collect()
    }

    /// The script that says which of a section's pages has which anchor.
    pub fn anchors_file(&self, doc: DocId, key: &SectionKey) -> SitePath {
        SitePath(format!("pages/{}/anchors.js", self.stem(&Page::Section(doc, key.clone()))))
    }
}
