//! A doc's sections: those it has, those it once had, and stubs for those only cited.

use std::collections::BTreeSet;
use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::history::{LineageId, VersionId};
use crate::model::links::{Links, SectionKey, Target};
use crate::model::titles;
use crate::parse::{Heading, Passages};

/// All the sections of one doc.
pub struct Sections {
    /// In reading order, with stubs where their numbers put them, and removed sections last.
    all: Vec<Section>,
    by_key: FxHashMap<SectionKey, usize>,
    /// For each section with a page, those that the page shows.
    hosted: FxHashMap<SectionKey, Vec<usize>>,
}

/// A section as the wiki shows it: present, removed, or only cited.
pub struct Section {
    pub key: SectionKey,
    pub heading: Heading,
    pub state: SectionState,
    /// The section whose page shows this one, which is itself unless it lies too deep.
    pub host: SectionKey,
}

/// Whether the doc has a section today.
pub enum SectionState {
    /// With its passages, less those of its subsections.
    Live(FileId, Passages),
    /// With the version that removed it.
    Removed(VersionId),
    Stub,
}

impl Section {
    pub fn has_page(&self) -> bool {
        self.host == self.key
    }

    pub fn is_front(&self) -> bool {
        self.heading.depth == 0
    }

    /// Whether it belongs in today's table of contents.
    pub fn is_current(&self) -> bool {
        !self.is_front() && !matches!(self.state, SectionState::Removed(_))
    }

    /// Whether it is only cited. With the doc's text at hand, such a section does not exist.
    pub fn is_stub(&self) -> bool {
        matches!(self.state, SectionState::Stub)
    }

    /// Its heading and its text up to the first subsection, if the doc has it today.
    pub fn passages(&self) -> Option<(FileId, Passages)> {
        if let SectionState::Live(file, passages) = &self.state {
            Some((*file, *passages))
        } else {
            None
        }
    }

    pub fn lineage(&self) -> Option<LineageId> {
        if let SectionKey::Known(id) = self.key { Some(id) } else { None }
    }
}

impl Sections {
    pub(super) fn new(corpus: &Corpus, links: &Links, doc: DocId) -> Self {
        let mut all = with_stubs(live(corpus, doc), corpus, links, doc);
        for (id, lineage) in (0..).map(LineageId).zip(&corpus[doc].history.lineages) {
            let (key, heading) = (SectionKey::Known(id), lineage.last_text().heading.clone());
            all.extend(lineage.removed_in().map(|version| Section {
                host: key.clone(),
                key,
                heading,
                state: SectionState::Removed(version),
            }));
        }
        let mut hosted: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, section) in all.iter().enumerate() {
            hosted.entry(section.host.clone()).or_default().push(index);
        }
        Self {
            hosted,
            by_key: all.iter().map(|section| section.key.clone()).zip(0..).collect(),
            all,
        }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Section> {
        self.all.iter()
    }

    /// A section, then the deeper ones that its page shows, if it has a page.
    pub fn on_page<'a>(&'a self, key: &'a SectionKey) -> impl Iterator<Item = &'a Section> {
        let first = self.by_key[key];
        let deeper =
            self.hosted.get(key).into_iter().flatten().filter(move |&&index| index > first);
        std::iter::once(&self.all[first]).chain(deeper.map(|&index| &self.all[index]))
    }

    /// The passages of all those, if the doc has the section today.
    pub fn text_on_page(&self, key: &SectionKey) -> Option<Passages> {
        let (_, own) = self[key].passages()?;
        let (_, last) = self.on_page(key).filter_map(Section::passages).last()?;
        Some(own.start.up_to(last.end))
    }

    /// The sections with pages of their own that lie directly under one.
    pub fn below(&self, key: &SectionKey) -> impl Iterator<Item = &Section> {
        let (parent, after) = (&self[key], &self.all[self.by_key[key] + 1..]);
        let is_below = |section: &&Section| {
            parent.is_current()
                && section.is_current()
                && section.heading.depth > parent.heading.depth
        };
        let fits_number = |section: &&Section| match (&section.key, &parent.heading.number) {
            (SectionKey::Stub(number), Some(outer)) => number.is_under(outer),
            (key, _) => matches!(key, SectionKey::Known(_)),
        };
        after.iter().take_while(is_below).filter(fits_number).filter(|section| section.has_page())
    }
}

impl Index<&SectionKey> for Sections {
    type Output = Section;

    fn index(&self, key: &SectionKey) -> &Section {
        &self.all[self.by_key[key]]
    }
}

fn live(corpus: &Corpus, doc: DocId) -> Vec<Section> {
    let (Some((file, outline)), Some(today)) =
        (corpus.current(doc), corpus[doc].history.versions.last())
    else {
        return Vec::new();
    };
    let mut host = LineageId::FRONT;
    let sections = outline.sections.iter().zip(&today.sections).map(|(section, &(id, _))| {
        if section.heading.has_page() {
            host = id;
        }
        let state = SectionState::Live(file, section.passages);
        Section {
            key: SectionKey::Known(id),
            heading: section.heading.clone(),
            state,
            host: SectionKey::Known(host),
        }
    });
    sections.collect()
}

/// Puts each stub before the first section of a higher number.
fn with_stubs(live: Vec<Section>, corpus: &Corpus, links: &Links, doc: DocId) -> Vec<Section> {
    let cited = links.targets().filter_map(|target| match target {
        Target::Section(of, SectionKey::Stub(number)) if *of == doc => Some(number),
        _ => None,
    });
    // §6.99.2 is an anchor on the page of §6.99, so that page must exist.
    let numbers: BTreeSet<_> =
        cited.flat_map(|number| [number.ancestor(2), number.clone()]).collect();
    let numbered =
        |section: &Section| Some((section.heading.number.clone()?, section.host.clone()));
    let hosts: FxHashMap<_, _> = live.iter().filter_map(numbered).collect();

    let (mut all, mut live) = (Vec::new(), live.into_iter().peekable());
    for number in numbers.into_iter().filter(|number| !hosts.contains_key(number)) {
        while let Some(section) =
            live.next_if(|section| section.heading.number.as_ref() < Some(&number))
        {
            all.push(section);
        }
        let (key, outer) = (SectionKey::Stub(number.clone()), number.ancestor(2));
        let host = hosts.get(&outer).cloned().unwrap_or(SectionKey::Stub(outer));
        let title = titles::of_stub_section(corpus, links, &Target::Section(doc, key.clone()));
        let heading = Heading {
            depth: number.depth() as u8,
            number: Some(number),
            title,
            ..Heading::default()
        };
        all.push(Section { key, heading, state: SectionState::Stub, host });
    }
    all.extend(live);
    all
}
