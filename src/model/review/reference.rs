//! References to sections that a change leaves behind.
//!
//! Insert a §1.(4), and 评测 moves from §1.(9) to §1.(10). An untouched `见 §1.(9)` still resolves,
//! but to another section. So the references of the two wikis are paired, section by section:
//!
//! 1. In a passage whose text is the same, a reference is the one at the same place.
//! 2. In edited passages, it is one that is written the same. There the author may have corrected
//!    it, so it counts only while fewer references lead to 评测 than did before.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::same_doc;
use crate::base::{Code, Diagnostic, SectionNumber};
use crate::model::corpus::{DocId, File, FileId};
use crate::model::history::{Comparison, SectionDiff};
use crate::model::links::{Link, MentionRole, Target};
use crate::model::sections::{Section, SectionState};
use crate::model::wiki::Wiki;
use crate::source::SourcePath;

/// A link to a section by its number.
struct Reference<'a> {
    file: FileId,
    link: &'a Link,
    /// The whole text of its passage.
    passage: &'a str,
    target: &'a Section,
}

/// Where references stand: a file, and in a doc the title of the section, which outlasts its number.
type Place<'a> = (&'a SourcePath, &'a str);

/// The sections that were renumbered or removed, by the number that they had.
type Moves<'a> = FxHashMap<&'a SectionNumber, &'a SectionDiff>;

/// A warning for each reference to `doc` that `changes` made wrong, or that names a removed section.
pub fn stale_references(
    base: &Wiki,
    head: &Wiki,
    doc: DocId,
    changes: Option<&Comparison>,
) -> Vec<Diagnostic> {
    let before = same_doc(base, head, doc).map(|old| references(base, old)).unwrap_or_default();
    let moves = changes.map(moves).unwrap_or_default();
    let mut warnings = Vec::new();
    for (place, new) in references(head, doc) {
        let old = before.get(&place).map_or(&[][..], Vec::as_slice);
        let mut found = redirected(old, &new, &moves);
        found.extend(newly_dangling(old, &new));
        found.sort_by_key(|(reference, _)| (reference.link.passage, reference.link.range.start));
        warnings.extend(found.into_iter().map(|(reference, warning)| {
            head.corpus[reference.file].place(warning, reference.link.passage, reference.written())
        }));
    }
    warnings
}

/// The references to a doc's sections that go by today's numbers, in reading order.
fn references(wiki: &Wiki, doc: DocId) -> BTreeMap<Place<'_>, Vec<Reference<'_>>> {
    let mut by_place: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for target in wiki.sections(doc).iter() {
        for mention in wiki.links.mentions(&Target::Section(doc, target.key.clone())) {
            let (file, link) = (&wiki.corpus[mention.file], wiki.links.of(mention));
            let passage = file.article.tree.text(link.passage);
            let reference = Reference { file: mention.file, link, passage, target };
            // A change log speaks of the numbers of its day, and so does `v3.45 §1.(9)`.
            if speaks_of_today(file)
                && mention.role != MentionRole::Lists
                && matches!(link.target, Target::Section(..))
                && !reference.follows_version(wiki)
            {
                let section = wiki.section_at(mention.file, link.passage);
                let title = section.map_or("", |(_, section)| &section.heading.title);
                by_place.entry((&file.article.path, title)).or_default().push(reference);
            }
        }
    }
    for references in by_place.values_mut() {
        references.sort_by_key(|reference| (reference.link.passage, reference.link.range.start));
    }
    by_place
}

/// A briefing, or a note with a date, is read against the version of its day, and stays right.
fn speaks_of_today(file: &File) -> bool {
    file.is_doc() || file.briefing().is_none() && file.article.date.is_none()
}

fn moves(changes: &Comparison) -> Moves<'_> {
    let mut moves = Moves::default();
    for diff in &changes.sections {
        let [old, new] = [&diff.old, &diff.new].map(|text| text.as_ref()?.heading.number.as_ref());
        moves.extend(old.filter(|_| old != new).map(|number| (number, diff)));
    }
    moves
}

/// Those of `new` that meant one section in `old`, and now mean another that is in the doc.
fn redirected<'a>(
    old: &[Reference],
    new: &'a [Reference<'a>],
    moves: &Moves,
) -> Vec<(&'a Reference<'a>, Diagnostic)> {
    let mut by_spot: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, reference) in new.iter().enumerate().rev() {
        by_spot.entry(reference.spot()).or_default().push(index);
    }
    let (mut pairs, mut edited) = (Vec::new(), Vec::new());
    for reference in old {
        let same = by_spot.get_mut(&reference.spot()).and_then(Vec::pop);
        match (reference.move_of_target(moves), same) {
            (Some(meant), Some(index)) => pairs.push((&new[index], meant)),
            (Some(meant), None) => edited.push((reference.written(), meant)),
            (None, _) => {}
        }
    }

    let mut unpaired: Vec<_> = by_spot.into_values().flatten().collect();
    unpaired.sort_unstable();
    let (mut by_writing, mut corrected) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
    for reference in unpaired.into_iter().map(|index| &new[index]) {
        by_writing.entry(reference.written()).or_default().push(reference);
        *corrected.entry(reference.target.lineage()).or_insert(0) += 1;
    }
    for (written, meant) in edited {
        match corrected.get_mut(&Some(meant.id)) {
            Some(count @ 1..) => *count -= 1,
            _ => pairs.extend(by_writing.get_mut(written).and_then(Vec::pop).zip(Some(meant))),
        }
    }

    pairs.retain(|(reference, meant)| {
        matches!(reference.target.state, SectionState::Live(..))
            && reference.target.lineage() != Some(meant.id)
    });
    pairs.into_iter().map(|(reference, meant)| (reference, now_means(reference, meant))).collect()
}

fn now_means(reference: &Reference, meant: &SectionDiff) -> Diagnostic {
    let (written, now) = (reference.written(), &reference.target.heading.title);
    let message = format!("{written} meant {}, and now means {now}", meant.heading().title);
    let help = match &meant.new {
        Some(text) => format!("that section is now {}", text.heading.name()),
        None => "that section is removed; cite another, or name the version that had it".to_owned(),
    };
    Diagnostic::new(Code::StaleReference, message, help)
}

/// Those of `new` whose number no section has any more, beyond as many as `old` had.
fn newly_dangling<'a>(
    old: &[Reference],
    new: &'a [Reference<'a>],
) -> Vec<(&'a Reference<'a>, Diagnostic)> {
    let mut known: FxHashMap<_, usize> = FxHashMap::default();
    for reference in old.iter().filter(|reference| reference.is_dangling()) {
        *known.entry(reference.written()).or_default() += 1;
    }
    let mut found = Vec::new();
    for reference in new.iter().filter(|reference| reference.is_dangling()) {
        if let Some(count @ 1..) = known.get_mut(reference.written()) {
            *count -= 1;
            continue;
        }
        let (written, title) = (reference.written(), &reference.target.heading.title);
        let message = format!("{written} means {title}, which is removed");
        let help = "cite another section, or name the version that had it, as in `v3.45 §1.(9)`";
        found.push((reference, Diagnostic::new(Code::StaleReference, message, help)));
    }
    found
}

impl<'a> Reference<'a> {
    fn written(&self) -> &'a str {
        &self.passage[self.link.range.clone()]
    }

    /// Equal for the same reference in two copies of a passage.
    fn spot(&self) -> (&'a str, usize) {
        (self.passage, self.link.range.start)
    }

    fn is_dangling(&self) -> bool {
        matches!(self.target.state, SectionState::Removed(_))
    }

    fn move_of_target<'m>(&self, moves: &Moves<'m>) -> Option<&'m SectionDiff> {
        let number =
            self.target.heading.number.as_ref().filter(|_| self.target.passages().is_some());
        moves.get(number?).copied()
    }

    fn follows_version(&self, wiki: &Wiki) -> bool {
        let links = wiki.links.within(self.file, self.link.passage.alone());
        let earlier =
            &links[..links.partition_point(|link| link.range.start < self.link.range.start)];
        earlier.last().is_some_and(|link| {
            let between = self.passage.get(link.range.end..self.link.range.start).unwrap_or("");
            // One word may stand between them: the edition.
            matches!(link.target, Target::Version(..))
                && between.trim().chars().all(|c| c.is_ascii_alphabetic())
        })
    }
}
