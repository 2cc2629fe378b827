//! Cuts a section that would make too heavy a page. Pages are filled from the first, so text that is
//! added at the end changes only the last.

use super::{Atlas, Page, SitePath};
use crate::model::{DocId, FileId, Section, SectionKey, Wiki};
use crate::parse::{Container, Marker, PassageId, Passages, Tree};

/// With the lists under a section's first page, that stays below 500 KB.
const TEXT_BYTES_PER_PAGE: usize = 300_000;

/// About what a page writes around a passage, such as its age; around a link; and for a dispute's mark.
const PASSAGE_BYTES: usize = 450;
const LINK_BYTES: usize = 80;
const MARK_BYTES: usize = 230;

/// A sentence shows only a few of its disputes.
const MOST_MARKS: usize = 4;

/// What each of a section's pages shows. It is empty for a section without text.
pub fn cut(wiki: &Wiki, doc: DocId, section: &Section) -> Vec<Passages> {
    let text = section.passages().zip(wiki.sections(doc).text_on_page(&section.key));
    let Some(((file, _), all)) = text else { return Vec::new() };
    let (mut pages, mut start, mut bytes) = (Vec::new(), all.start, 0);
    for passage in all.iter().filter(|_| !section.is_front()) {
        if bytes > TEXT_BYTES_PER_PAGE && may_open_page(&wiki.corpus[file].article.tree, passage) {
            pages.push(start.up_to(passage));
            (start, bytes) = (passage, 0);
        }
        bytes += estimated_bytes(wiki, file, passage);
    }
    pages.push(start.up_to(all.end));
    pages
}

fn estimated_bytes(wiki: &Wiki, file: FileId, passage: PassageId) -> usize {
    let length = wiki.corpus[file].article.tree.text(passage).len();
    let marks = wiki.disputed_sentences(file, passage, &(0..length)).take(MOST_MARKS).count();
    let links = wiki.links.within(file, passage.alone()).len();
    // Names are linked too, and figures to where they came from.
    length * 3 / 2 + PASSAGE_BYTES + links * LINK_BYTES + marks * MARK_BYTES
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

    /// The script that says which of a section's pages has which anchor.
    pub fn anchors_file(&self, doc: DocId, key: &SectionKey) -> SitePath {
        SitePath(format!("pages/{}/anchors.js", self.stem(&Page::Section(doc, key.clone()))))
    }
}
