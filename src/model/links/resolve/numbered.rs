//! What a doc numbers: its sections, versions and disputes. Other things are numbered alike, so
//! each of these references is weighed by its [`Qualifier`].

use std::ops::Range;

use super::qualifier::{self, Qualifier};
use super::{Resolver, only};
use crate::base::{
    DisputeId, Edition, SectionNumber, TopicConfig, VersionLabel, letters_and_digits, names_agree,
};
use crate::model::corpus::{DocId, FileRole};
use crate::model::history::{LineageId, VersionId};
use crate::model::links::{Link, SectionKey, Target};
use crate::model::titles::proposed_title;
use crate::parse::is_cjk;

impl Resolver<'_> {
    fn is_note(&self) -> bool {
        matches!(self.file.role, FileRole::Note(_))
    }

    fn is_filing(&self, range: &Range<usize>) -> bool {
        self.file.item_at(self.passage).is_some_and(|item| item.files_at(self.passage, range.start))
    }

    /// In a note, or after a name as in `Cloudflare D1`, an id counts only if it is defined.
    pub(super) fn dispute_doc(&self, id: &DisputeId, range: &Range<usize>) -> Option<DocId> {
        let defines = |doc: &DocId| self.lookup.defined.contains(&(*doc, id));
        match self.qualifier(range.start) {
            Qualifier::Doc(doc, _) => Some(doc),
            Qualifier::File(None) => None,
            Qualifier::None if !self.is_note() => self.home,
            Qualifier::Word(word) if !self.is_note() && !word.contains(char::is_alphabetic) => {
                self.home
            }
            _ => self
                .home
                .filter(defines)
                .or_else(|| only(self.lookup.corpus.doc_ids().filter(defines))),
        }
    }

    pub(super) fn version(
        &mut self,
        number: &VersionLabel,
        range: &Range<usize>,
    ) -> Option<Target> {
        let after = &self.text()[range.end..];
        let label = &number.with_edition(Edition::beside(after, self.words()));
        let after_edition = Edition::split_suffix(after, self.words()).map(|(_, rest)| rest);
        // `DeepSeek（v3.2）` names a product as much as `DeepSeek v3.2` does.
        let bracketed = self.text()[..range.start]
            .strip_suffix(['（', '('])
            .filter(|_| self.text()[range.end..].starts_with(['）', ')']));
        let qualifier = self.qualifier(bracketed.map_or(range.start, str::len));
        let doc = match qualifier {
            Qualifier::Doc(doc, _) => Some(doc),
            Qualifier::File(_) => None,
            Qualifier::Word(ref word)
                if word.contains(char::is_alphabetic) && after_edition.is_none() =>
            {
                None
            }
            _ if after_edition.is_none()
                && self.ends_with_product(bracketed.map_or(range.start, str::len)) =>
            {
                None
            }
            _ => self.home,
        };
        let is_known = |&doc: &DocId| {
            let labels =
                self.lookup.corpus[doc].history.versions.iter().map(|version| &version.label);
            self.lookup.newest[doc.0]
                .into_iter()
                .chain(labels)
                .any(|newest| label.leads_up_to(newest))
        };
        let doc = doc.filter(is_known);
        // `agent.md v106 §2` is still a place in agent.md.
        let qualifier = doc.map_or(qualifier, |doc| Qualifier::Doc(doc, Some(label.clone())));
        self.remember(self.text().len() - after_edition.unwrap_or(after).len(), qualifier);
        Some(Target::Version(doc?, self.lookup.corpus[doc?].history.page_label(label)))
    }

    /// Whether a product's Chinese name, which no space sets apart as a word, ends at `end`.
    fn ends_with_product(&self, end: usize) -> bool {
        let before = self.text()[..end].trim_end();
        let mut topics = self.lookup.project.config.topics.iter().flat_map(TopicConfig::spellings);
        before.ends_with(is_cjk)
            && (self.words().products.strip_end(before).is_some()
                || topics.any(|name| before.ends_with(name)))
    }

    pub(super) fn section(
        &mut self,
        number: &SectionNumber,
        range: &Range<usize>,
    ) -> Option<Target> {
        // Only living docs number like §1.(3) and §IX, so no nearby word makes those another file's.
        let is_distinctive =
            number.is_bracketed() || number.is_roman() && !self.is_note() || self.is_filing(range);
        let qualifier = self.section_qualifier(range.start, Some(number));
        let (doc, version, is_certain) = match &qualifier {
            Qualifier::Doc(doc, version) => (*doc, version.clone(), true),
            Qualifier::File(_) => return self.other_place(qualifier, range),
            _ if is_distinctive => (self.home?, None, true),
            Qualifier::Word(word) if qualifier::names_source(word, self.words()) => {
                return self.other_place(qualifier, range);
            }
            _ if self.is_note() => return None,
            _ => (self.home?, None, false),
        };
        let mut key = self.section_key(doc, version.as_ref(), number);
        if let Some(title) =
            proposed_title(self.text(), range, self.words()).filter(|_| !self.file.is_doc())
        {
            key = self.proposed_section(doc, number, title, key);
        }
        let may_be_stub =
            is_certain || self.lookup.corpus[doc].file.is_none() && qualifier == Qualifier::None;
        if matches!(key, SectionKey::Stub(_)) && !may_be_stub {
            return None;
        }
        self.remember_section(range.end, Qualifier::Doc(doc, version), number.is_bracketed());
        let numbers_its_heading = self.file.article.tree.leaf(self.passage).level().is_some()
            && self.file.is_doc()
            && !self.text()[..range.start].contains(char::is_alphanumeric);
        (!numbers_its_heading).then_some(Target::Section(doc, key))
    }

    pub(super) fn section_range_end(
        &mut self,
        first: &SectionNumber,
        number: &SectionNumber,
        range: &Range<usize>,
    ) -> Option<Target> {
        let Qualifier::Doc(doc, version) = self.section_qualifier(range.start, Some(number)) else {
            return None;
        };
        // A filing under a range is one under each section in it. These links have no text to show.
        for inner in
            first.between(number).iter().filter(|_| self.is_filing(range)).collect::<Vec<_>>()
        {
            let (target, empty) = (
                Target::Section(doc, self.section_key(doc, version.as_ref(), inner)),
                range.start..range.start,
            );
            self.links.push(Link {
                passage: self.passage,
                range: empty.clone(),
                shown: empty,
                target,
                is_image: false,
                paper: None,
            });
        }
        let key = self.section_key(doc, version.as_ref(), number);
        self.remember_section(range.end, Qualifier::Doc(doc, version), number.is_bracketed());
        Some(Target::Section(doc, key))
    }

    /// Where `新增 §1.(4) 图检索` leads: to the section that has come to have that title. Until there is
    /// one, and while another has the number, it leads to the section above.
    fn proposed_section(
        &self,
        doc: DocId,
        number: &SectionNumber,
        title: &str,
        numbered: SectionKey,
    ) -> SectionKey {
        let (history, title) = (&self.lookup.corpus[doc].history, letters_and_digits(title));
        let titles = |id: LineageId| {
            history.lineages[id.0].texts().map(|text| letters_and_digits(&text.heading.title))
        };
        let titled = || {
            (0..history.lineages.len())
                .map(LineageId)
                .rfind(|&id| titles(id).any(|had| had == title))
        };
        match (&numbered, titled()) {
            (&SectionKey::Known(id), _) if titles(id).any(|had| names_agree(&had, &title)) => {
                numbered
            }
            (_, Some(id)) => SectionKey::Known(id),
            (SectionKey::Stub(_), None) => numbered,
            (SectionKey::Known(_), None) => {
                let mut above = (1..number.depth())
                    .rev()
                    .map(|depth| self.section_key(doc, None, &number.ancestor(depth)));
                above
                    .find(|key| matches!(key, SectionKey::Known(_)))
                    .unwrap_or(SectionKey::Known(LineageId::FRONT))
            }
        }
    }

    /// The section that had `number` in the version cited, else in the one that this file was
    /// written against, else in the latest version that has such a number.
    fn section_key(
        &self,
        doc: DocId,
        cited: Option<&VersionLabel>,
        number: &SectionNumber,
    ) -> SectionKey {
        let (history, file) = (&self.lookup.corpus[doc].history, self.file);
        let baseline = file
            .briefing()
            .filter(|_| file.owner() == Some(doc))
            .and_then(|outline| outline.baseline.as_ref());
        let date = file.article.date.filter(|_| !file.is_doc());
        let written_against = history
            .as_of(baseline, date)
            .or((baseline.is_some() || date.is_some()).then_some(VersionId::OLDEST));
        // In a briefing on v3.45 morning, `v3.45 §2` is of the morning too.
        let cited =
            cited.filter(|&cited| baseline.is_none_or(|baseline| baseline.bare() != *cited));
        let cited =
            cited.and_then(|label| history.find(label).or(history.as_of(Some(label), None)));
        let first_tries = [cited, written_against].into_iter().flatten();
        let found = history.numbered(number, first_tries.chain(history.version_ids().rev()));
        found.map_or_else(|| SectionKey::Stub(number.clone()), SectionKey::Known)
    }
}
