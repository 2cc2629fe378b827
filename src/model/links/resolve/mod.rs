//! Decides what each reference means in this site, and leaves the look-alikes alone.
//!
//! The entry point is [`all`]. It reads each passage from left to right, since a reference may
//! qualify the next:
//!
//! | Text | Links |
//! |---|---|
//! | `v3.45 §1.(2) + §1.(3)` | The version, and the two sections that had those numbers in it |
//! | `benchmarks.md §6` | That file, and its heading 6 |
//! | `DeepSeek v3.2`, `论文 §3` | None: they are a product's and a paper's |

mod files;
mod lookup;
mod numbered;
mod place;
mod qualifier;
#[cfg(test)]
mod tests;
mod url;

use std::ops::Range;

use rayon::prelude::*;
pub use url::is_web_address;

use self::lookup::Lookup;
use crate::base::{Code, Diagnostic, Feature, Sink, Vocabulary, compacted};
use crate::model::corpus::{Corpus, DocId, File, FileId};
use crate::model::links::{Link, Target, Unresolved};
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
    let lookup = Lookup::new(corpus, project, inventory);
    let resolved: Vec<_> = (0..corpus.files().len())
        .into_par_iter()
        .with_max_len(8)
        .map(|id| Resolver::run(&lookup, FileId(id)))
        .collect();
    let results = resolved.into_iter().map(|resolver| {
        sink.report_all(resolver.problems);
        (resolver.links, resolver.unresolved)
    });
    results.unzip()
}

/// Resolves the references of one file, in reading order.
struct Resolver<'a> {
    lookup: &'a Lookup<'a>,
    id: FileId,
    file: &'a File,
    /// The doc that a reference means unless it names another.
    home: Option<DocId>,
    /// The passage that is being read.
    passage: PassageId,
    /// The last reference in this passage, which may qualify the next.
    previous: Option<qualifier::Previous>,
    links: Vec<Link>,
    unresolved: UnresolvedInFile,
    problems: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    fn run(lookup: &'a Lookup<'a>, id: FileId) -> Self {
        let file = &lookup.corpus[id];
        let home = file.owner().or_else(|| lookup.home_of_note(file));
        let mut resolver = Self {
            lookup,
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
            if let Some(Err(reason)) = passage.leaf.diagram() {
                let message = format!("this diagram is shown as its source: {reason}");
                resolver.warn("", Diagnostic::new(Code::Diagram, message, "split it"));
            }
            for reference in find_references(&passage.leaf, &lookup.corpus.words) {
                resolver.resolve(reference);
            }
        }
        Self { links: compacted(resolver.links), ..resolver }
    }

    fn words(&self) -> &'a Vocabulary {
        &self.lookup.corpus.words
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
                self.lookup.cards.get(number).map(|&card| Target::File(card, None))
            }
            Cited::Url(url, _) => self.link(url, range.end).or(paper.clone().map(Target::Paper)),
            Cited::Image(url) => self.image(url),
            Cited::File(_) => self.file_name(&mut range).or(paper.clone().map(Target::Paper)),
            Cited::Wikilink { name, label } => {
                shown = Some(label.clone());
                // Without a label of its own, `[[1, 2]]` may be no link at all.
                let has_own_label = label.start > name.end;
                let name = &self.text()[name.clone()];
                let file = self.wikilink(name);
                file.or_else(|| self.attachment_named(name).filter(url::is_linkable)).or_else(
                    || {
                        has_own_label.then(|| {
                            self.leave_unresolved(Unresolved::Absent, &self.text()[range.clone()]);
                            Target::Nowhere
                        })
                    },
                )
            }
            Cited::Embed { name, label } => {
                let name = &self.text()[name.clone()];
                let image = self.attachment_named(name);
                (shown, is_image) = (Some(label.clone()), image.is_some());
                let is_named_as_image = SourcePath::new(name).is_image();
                image.or_else(|| self.wikilink(name)).or_else(|| {
                    self.leave_unresolved(
                        if is_named_as_image { Unresolved::Image } else { Unresolved::Absent },
                        name,
                    )
                })
            }
            Cited::Moment => self.note_of_moment(&mut range),
            Cited::Formula if Feature::Math.is_built() => self.check_formula(&range),
            Cited::Formula => None,
            Cited::Section(number) => self.section(number, &range),
            Cited::SectionRangeEnd(first, last) => self.section_range_end(first, last, &range),
            Cited::Place => self.other_place(self.section_qualifier(range.start, None), &range),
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
                paper = paper.or(self.lookup.corpus[*file].card().map(|card| card.paper.clone()))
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
}

/// The value, if there is exactly one.
fn only<T>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    values.next().filter(|_| values.next().is_none())
}
