//! Decides what each reference means in this site, and leaves the look-alikes alone.

mod files;
mod lead;
mod place;
mod url;

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
pub use url::is_web_address;

use self::files::FileIndex;
use self::lead::Lead;
use super::{Link, SectionKey, Target, Unresolved};
use crate::base::{Code, Diagnostic, DisputeId, SectionNumber, Sink, VersionLabel, Vocabulary};
use crate::model::corpus::{Corpus, DocId, File, FileId, FileRole};
use crate::model::history::VersionId;
use crate::parse::{Cited, PassageId, Reference, find_references, to_mathml};
use crate::source::{Inventory, Project, SourcePath};

/// Past this many in one file, more warnings would only bury the rest.
const MAX_WARNINGS_PER_FILE: usize = 20;

type UnresolvedInFile = Vec<(PassageId, Unresolved)>;

/// Each file's links, and its references that lead nowhere, in reading order.
pub fn all(
    corpus: &Corpus,
    project: &Project,
    inventory: &Inventory,
    sink: &Sink,
) -> (Vec<Vec<Link>>, Vec<UnresolvedInFile>) {
    let site = Site::new(corpus, project, inventory);
    let resolved: Vec<_> = (0..corpus.files().len())
        .into_par_iter()
        .with_max_len(8)
        .map(|id| Resolver::run(&site, FileId(id)))
        .collect();
    let results = resolved.into_iter().map(|resolver| {
        sink.report_all(resolver.problems);
        (resolver.links, resolver.unresolved)
    });
    results.unzip()
}

/// What references are looked up in.
struct Site<'a> {
    corpus: &'a Corpus,
    project: &'a Project,
    inventory: &'a Inventory,
    files: FileIndex<'a>,
    cards: FxHashMap<u32, FileId>,
    /// Listed by the first embed that needs it.
    images: OnceLock<Vec<SourcePath>>,
    /// For each doc, its newest label, held or named as a 底本.
    newest: Vec<Option<&'a VersionLabel>>,
    defined: FxHashSet<(DocId, &'a DisputeId)>,
}

impl<'a> Site<'a> {
    fn new(corpus: &'a Corpus, project: &'a Project, inventory: &'a Inventory) -> Self {
        let briefings = corpus.briefings();
        let newest = |doc: DocId| {
            let baselines = briefings
                .iter()
                .filter(|(_, own, _)| *own == doc)
                .filter_map(|(_, _, outline)| outline.baseline.as_ref());
            let held = corpus[doc].history.versions.iter().map(|version| &version.label);
            held.chain(baselines).filter(|label| label.is_numbered()).max()
        };
        let owned = corpus.files().filter_map(|(_, file)| Some((file.owner()?, file)));
        Self {
            corpus,
            project,
            inventory,
            files: FileIndex::new(corpus),
            images: OnceLock::new(),
            cards: corpus
                .files()
                .rev()
                .filter_map(|(id, file)| Some((file.card()?.number?, id)))
                .collect(),
            newest: corpus.doc_ids().map(newest).collect(),
            defined: owned
                .flat_map(|(doc, file)| {
                    file.definitions().iter().map(move |dispute| (doc, &dispute.id))
                })
                .collect(),
        }
    }

    fn doc_named(&self, name: &str) -> Option<DocId> {
        self.corpus.doc_ids().find(|&doc| self.corpus[doc].name.eq_ignore_ascii_case(name))
    }
}

struct Resolver<'a> {
    site: &'a Site<'a>,
    id: FileId,
    file: &'a File,
    /// The doc that a reference means unless it names another.
    home: Option<DocId>,
    passage: PassageId,
    /// Where the passage's last reference ended, and whose numbers one that follows on from it uses.
    previous: Option<lead::Previous>,
    links: Vec<Link>,
    unresolved: UnresolvedInFile,
    problems: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    fn run(site: &'a Site<'a>, id: FileId) -> Self {
        let file = &site.corpus[id];
        let home = file.owner().or_else(|| home_of_note(site.corpus, file));
        let mut resolver = Self {
            site,
            id,
            file,
            home,
            passage: PassageId::FIRST,
            previous: None,
            links: Vec::new(),
            unresolved: Vec::new(),
            problems: Vec::new(),
        };
        for (index, passage) in file.article.tree.iter() {
            (resolver.passage, resolver.previous) = (index, None);
            for reference in find_references(&passage.leaf, &site.corpus.words) {
                resolver.resolve(reference);
            }
        }
        resolver.links.shrink_to_fit();
        resolver
    }

    fn words(&self) -> &'a Vocabulary {
        &self.site.corpus.words
    }

    fn text(&self) -> &'a str {
        self.file.article.tree.text(self.passage)
    }

    fn resolve(&mut self, Reference { mut range, cited }: Reference) {
        let mut paper = cited.paper().cloned();
        let (mut shown, mut is_image) = (None, matches!(cited, Cited::Image(_)));
        let target = match &cited {
            Cited::Paper(id) => Some(Target::Paper(id.clone())),
            Cited::MalformedPaper => self.malformed_paper(&range),
            Cited::Card(number) => {
                self.site.cards.get(number).map(|&card| Target::File(card, None))
            }
            Cited::Url(url, _) => self.link(url, range.end).or(paper.clone().map(Target::Paper)),
            Cited::Image(url) => self.image(url),
            Cited::File(_) => self.file_name(&mut range).or(paper.clone().map(Target::Paper)),
            Cited::Wikilink { name, label } => {
                shown = Some(label.clone());
                self.wikilink(&self.text()[name.clone()])
            }
            Cited::Embed { name, label } => {
                let name = &self.text()[name.clone()];
                let image = self.embedded_image(name);
                (shown, is_image) = (Some(label.clone()), image.is_some());
                let is_named_as_image = SourcePath::new(name).is_image();
                image.or_else(|| self.wikilink(name)).or_else(|| {
                    self.leave_unresolved(
                        if is_named_as_image { Unresolved::Image } else { Unresolved::Absent },
                        name,
                    )
                })
            }
            Cited::Formula => self.check_formula(&range),
            Cited::Section(number) => self.section(number, &range),
            Cited::SectionRangeEnd(first, last) => self.section_range_end(first, last, &range),
            Cited::Place => self.other_place(self.section_lead(range.start, None), &range),
            Cited::Dispute(id) => {
                self.dispute_doc(id, &range).map(|doc| Target::Dispute(doc, id.clone()))
            }
            Cited::DisputeRange(first, last) => self
                .dispute_doc(last, &range)
                .or(self.file.owner())
                .map(|doc| Target::DisputeRange(doc, first.clone(), last.clone())),
            Cited::Version(label) => self.version(label, &range),
        };
        let Some(target) = target else {
            if let Cited::File(_) | Cited::Card(_) | Cited::Wikilink { .. } = cited {
                self.leave_unresolved(Unresolved::Absent, &self.text()[range]);
            }
            return;
        };
        match &target {
            Target::File(file, _) if *file != self.id => {
                paper = paper.or(self.site.corpus[*file].card().map(|card| card.paper.clone()))
            }
            Target::Paper(id) => paper = Some(id.clone()),
            _ => {}
        }
        let shown = shown.unwrap_or(range.clone());
        self.links.push(Link { passage: self.passage, range, shown, target, is_image, paper });
    }

    fn leave_unresolved(
        &mut self,
        kind: fn(String) -> Unresolved,
        written: &str,
    ) -> Option<Target> {
        self.unresolved.push((self.passage, kind(written.to_owned())));
        None
    }

    fn warn(&mut self, written: &str, warning: Diagnostic) {
        if self.problems.len() < MAX_WARNINGS_PER_FILE {
            self.problems.push(self.file.place(warning, self.passage, written));
        }
    }

    fn malformed_paper(&mut self, range: &Range<usize>) -> Option<Target> {
        let written = &self.text()[range.clone()];
        let help = "an id is YYMM.NNNNN, with four digits after the dot until 1412";
        self.warn(
            written,
            Diagnostic::new(Code::ArxivId, format!("`{written}` is not an arXiv id"), help),
        );
        None
    }

    fn check_formula(&mut self, range: &Range<usize>) -> Option<Target> {
        let written = &self.text()[range.clone()];
        let reason = to_mathml(written).err()?;
        let message = format!(
            "this formula is shown as its source: {}",
            reason.lines().next().unwrap_or_default()
        );
        self.warn(
            written,
            Diagnostic::new(
                Code::Math,
                message,
                "mend the TeX, or write `\\$` for a plain dollar sign",
            ),
        );
        None
    }

    fn is_note(&self) -> bool {
        matches!(self.file.role, FileRole::Note(_))
    }

    fn is_filing(&self, range: &Range<usize>) -> bool {
        self.file.item_at(self.passage).is_some_and(|item| item.files_at(self.passage, range.start))
    }

    /// In a note, or after a name as in `Cloudflare D1`, an id counts only if it is defined.
    fn dispute_doc(&self, id: &DisputeId, range: &Range<usize>) -> Option<DocId> {
        let defines = |doc: &DocId| self.site.defined.contains(&(*doc, id));
        match self.lead(range.start) {
            Lead::Doc(doc, _) => Some(doc),
            Lead::File(None) => None,
            Lead::None if !self.is_note() => self.home,
            Lead::Word(word) if !self.is_note() && !word.contains(char::is_alphabetic) => self.home,
            _ => self
                .home
                .filter(defines)
                .or_else(|| only(self.site.corpus.doc_ids().filter(defines))),
        }
    }

    fn version(&mut self, label: &VersionLabel, range: &Range<usize>) -> Option<Target> {
        // `DeepSeek（v3.2）` names a product as much as `DeepSeek v3.2` does.
        let bracketed = self.text()[..range.start]
            .strip_suffix(['（', '('])
            .filter(|_| self.text()[range.end..].starts_with(['）', ')']));
        let lead = self.lead(bracketed.map_or(range.start, str::len));
        let doc = match lead {
            Lead::Doc(doc, _) => Some(doc),
            Lead::File(_) => None,
            Lead::Word(ref word)
                if word.contains(char::is_alphabetic)
                    && !lead::names_edition(&self.text()[range.end..], self.words()) =>
            {
                None
            }
            _ => self.home,
        };
        let is_known = |&doc: &DocId| {
            let held = self.site.corpus[doc].history.versions.iter().map(|version| &version.label);
            self.site.newest[doc.0].into_iter().chain(held).any(|newest| label.leads_up_to(newest))
        };
        let doc = doc.filter(is_known);
        // `agent.md v106 §2` is still a place in agent.md.
        let lead = doc.map_or(lead, |doc| Lead::Doc(doc, Some(label.clone())));
        self.remember(range.end, lead);
        Some(Target::Version(doc?, label.clone()))
    }

    fn section(&mut self, number: &SectionNumber, range: &Range<usize>) -> Option<Target> {
        // Only living docs number like §1.(3) and §IX, so no nearby word makes those another file's.
        let is_distinctive =
            number.is_bracketed() || number.is_roman() && !self.is_note() || self.is_filing(range);
        let lead = self.section_lead(range.start, Some(number));
        let (doc, version, is_certain) = match &lead {
            Lead::Doc(doc, version) => (*doc, version.clone(), true),
            Lead::File(_) => return self.other_place(lead, range),
            _ if is_distinctive => (self.home?, None, true),
            Lead::Word(word) if lead::names_source(word, self.words()) => {
                return self.other_place(lead, range);
            }
            _ if self.is_note() => return None,
            _ => (self.home?, None, false),
        };
        let key = self.section_key(doc, version.as_ref(), number);
        let may_be_stub = is_certain || self.site.corpus[doc].file.is_none() && lead == Lead::None;
        if matches!(key, SectionKey::Stub(_)) && !may_be_stub {
            return None;
        }
        self.remember_section(range.end, Lead::Doc(doc, version), number.is_bracketed());
        let is_own_number = self.file.article.tree.leaf(self.passage).level().is_some()
            && self.file.is_doc()
            && !self.text()[..range.start].contains(char::is_alphanumeric);
        (!is_own_number).then_some(Target::Section(doc, key))
    }

    fn section_range_end(
        &mut self,
        first: &SectionNumber,
        number: &SectionNumber,
        range: &Range<usize>,
    ) -> Option<Target> {
        let Lead::Doc(doc, version) = self.section_lead(range.start, Some(number)) else {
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
        self.remember_section(range.end, Lead::Doc(doc, version), number.is_bracketed());
        Some(Target::Section(doc, key))
    }

    /// The section that had `number` in the version cited, else in the one that this file was
    /// written against, else in the latest version that has such a number.
    fn section_key(
        &self,
        doc: DocId,
        cited: Option<&VersionLabel>,
        number: &SectionNumber,
    ) -> SectionKey {
        let (history, file) = (&self.site.corpus[doc].history, self.file);
        let baseline = file
            .briefing()
            .filter(|_| file.owner() == Some(doc))
            .and_then(|outline| outline.baseline.as_ref());
        let date = file.article.date.filter(|_| !file.is_doc());
        let written_against = history
            .as_of(baseline, date)
            .or((baseline.is_some() || date.is_some()).then_some(VersionId::OLDEST));
        let first_tries =
            [cited.and_then(|label| history.as_of(Some(label), None)), written_against];
        let versions = first_tries
            .into_iter()
            .flatten()
            .filter(|_| !history.versions.is_empty())
            .map(|id| &history[id]);
        let found = versions
            .chain(history.versions.iter().rev())
            .find_map(|version| version.numbered(number));
        found.map_or_else(|| SectionKey::Stub(number.clone()), SectionKey::Known)
    }
}

/// A note belongs to the site's only doc, or else to the only one that it names.
fn home_of_note(corpus: &Corpus, note: &File) -> Option<DocId> {
    let is_named = |&doc: &DocId| {
        let name = format!("{}.md", corpus[doc].name);
        note.article.tree.passages.iter().any(|passage| passage.leaf.text.contains(&name))
    };
    only(corpus.doc_ids()).or_else(|| only(corpus.doc_ids().filter(is_named)))
}

fn only<T>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    values.next().filter(|_| values.next().is_none())
}
