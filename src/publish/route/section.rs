//! The paths of sections: today's, the permanent one, and those that they once had.

use std::collections::BTreeMap;

use super::name::{self, Names};
use super::{Atlas, Page, SitePath, Url};
use crate::model::{DocId, LineageId, SectionKey, SectionState, VersionId};
use crate::parse::Heading;

impl Atlas {
    /// A distinct path for each section of a doc that has a page.
    pub(super) fn section_paths(&self, doc: DocId) -> Vec<((DocId, SectionKey), SitePath)> {
        let mut sections: Vec<_> =
            self.wiki.sections(doc).iter().filter(|section| section.has_page()).collect();
        // §1.(2) and §1.2 spell the same path, and the first has the better claim.
        sections.sort_by_key(|section| {
            section.heading.number.as_ref().map_or(2, |number| u8::from(!number.is_bracketed()))
        });
        let (mut names, mut paths) = (Names::default(), Vec::new());
        for section in sections {
            let path = match (&section.state, section.lineage()) {
                _ if section.is_front() => self.path(&Page::Doc(doc)),
                (SectionState::Removed(_), Some(id)) => self.permalink(doc, id),
                _ => self.section_path(doc, &names.numbered(name::of_section(&section.heading))),
            };
            paths.push(((doc, section.key.clone()), path));
        }
        paths
    }

    pub(super) fn section_path(&self, doc: DocId, name: &str) -> SitePath {
        self.in_doc(doc, format_args!("sections/{name}"))
    }

    /// The path that follows a section through renumbering and retitling.
    pub fn permalink(&self, doc: DocId, id: LineageId) -> SitePath {
        let lineage = &self.wiki.corpus[doc].history.lineages[id.0];
        self.section_path(doc, &format!("id/{}", lineage.permanent_id))
    }

    /// Permalinks, and the paths that sections once had, each with where it leads today. A path
    /// that several sections have had leads to the last of them.
    pub fn redirects(&self) -> BTreeMap<SitePath, Url> {
        let mut latest: BTreeMap<SitePath, (VersionId, Url)> = BTreeMap::new();
        for doc in self.wiki.corpus.doc_ids() {
            let lineages = &self.wiki.corpus[doc].history.lineages;
            // The first lineage is the doc's opening, which is on the doc's page.
            for (id, lineage) in (0..).map(LineageId).zip(lineages).skip(1) {
                let url = self.section_url(doc, &SectionKey::Known(id));
                let path_of = |heading: &Heading| {
                    heading.has_page().then(|| self.section_path(doc, &name::of_section(heading)))
                };
                let former = lineage
                    .states
                    .iter()
                    .filter_map(|(since, text)| Some((*since, path_of(&text.as_ref()?.heading)?)));
                for (since, path) in former.chain([(VersionId::OLDEST, self.permalink(doc, id))]) {
                    if latest.get(&path).is_none_or(|&(other, _)| other <= since) {
                        latest.insert(path, (since, url.clone()));
                    }
                }
                for alias in &lineage.aliases {
                    let path = self.section_path(doc, &format!("id/{alias}"));
                    latest.insert(path, (VersionId::OLDEST, url.clone()));
                }
            }
        }
        for path in self.sections.values() {
            latest.remove(path);
        }
        let later_pages = self.wiki.corpus.doc_ids().flat_map(|doc| self.former_later_pages(doc));
        latest.into_iter().map(|(path, (_, url))| (path, url)).chain(later_pages).collect()
    }
}
