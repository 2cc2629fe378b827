//! Holds a claim against the text of the version that it names.
//!
//! | Claim | False if | Unknown if |
//! |---|---|---|
//! | Has a paper | No passage cites it | It is in another section; the doc names it, and never cites it |
//! | Has a figure or a quoted date | No passage has it | It is in another section |
//! | Has some names | None of them is there | Only some are |
//! | Lacks a paper | The text cites it | Only a list or a dispute does |
//! | Lacks names or figures | One passage has them all | They stand apart |

use rustc_hash::FxHashSet;

use super::{Claim, OpenClaim, Says, Verdict, list};
use crate::base::{Code, VersionLabel, ellipsized};
use crate::model::audit::presence::{Presence, Sighting};
use crate::model::audit::{AuditFinding, Message, Place};
use crate::model::corpus::FileId;
use crate::model::filings::{Clue, ClueSet, Clues, Key};
use crate::model::graph::Graph;
use crate::model::history::{History, LineageId, VersionId};
use crate::model::links::SectionKey;

const LONGEST_SUBJECT_CHARS: usize = 60;

enum Outcome {
    True,
    Unknown,
    /// With what is true instead.
    False(Message),
}

/// Gives each of a briefing's claims its verdict, and returns a finding for each false one.
pub(in crate::model::audit) fn judge(
    graph: &Graph,
    presence: &Presence,
    file: FileId,
    claims: Vec<OpenClaim>,
) -> (Vec<Claim>, Vec<AuditFinding>) {
    let Some(doc) = graph.corpus[file].owner() else { return Default::default() };
    let had = claims.iter().filter(|claim| claim.says == Says::Has);
    let familiar = had.flat_map(|claim| claim.head.iter()).map(|(_, clue)| clue.key).collect();
    let judge = Judge { graph, presence, file, history: &graph.corpus[doc].history, familiar };
    let (mut judged, mut findings) = (Vec::with_capacity(claims.len()), Vec::<AuditFinding>::new());
    for claim in claims {
        let place = Place { file, passage: claim.passage, range: claim.entry.clone() };
        let verdict = match judge.outcome(&claim) {
            Outcome::True => Verdict::True,
            Outcome::False(truth) if claim.is_firm => {
                let is_repeat = findings.last().is_some_and(|last| {
                    (last.place.passage, &last.place.range, &last.message.values[0])
                        == (place.passage, &place.range, &truth.values[0])
                });
                findings.extend((!is_repeat).then(|| truth.at(Code::FalseClaim, place)));
                Verdict::False
            }
            _ => Verdict::Unknown,
        };
        judged.push(Claim { verdict, ..claim.claim });
    }
    (judged, findings)
}

struct Judge<'a> {
    graph: &'a Graph,
    presence: &'a Presence<'a>,
    history: &'a History,
    file: FileId,
    /// The names that the briefing says the doc has. What it lacks of such a thing is some detail.
    familiar: FxHashSet<Key>,
}

impl Judge<'_> {
    fn outcome(&self, claim: &OpenClaim) -> Outcome {
        let editions = self.history.editions(&claim.version);
        let baseline = self.graph.corpus.baseline(self.file).filter(|id| editions.contains(id));
        // A number without its edition may mean any of them, so each gets the benefit of the doubt.
        let meant = baseline.filter(|_| claim.says == Says::Lacks).map_or(editions, |id| vec![id]);
        let outcomes = meant.into_iter().map(|version| match claim.says {
            Says::Has => self.has(claim, version),
            Says::Lacks => self.lacks(claim, version),
        });
        let doubt = |outcome: &Outcome| match outcome {
            Outcome::True => 0,
            Outcome::Unknown => 1,
            Outcome::False(_) => 2,
        };
        outcomes.min_by_key(doubt).unwrap_or(Outcome::Unknown)
    }

    fn has(&self, claim: &OpenClaim, version: VersionId) -> Outcome {
        let (clues, entry) = (&claim.head, self.entry(claim));
        let is_there = |seen: &Sighting| seen.versions.contains(&version);
        let is_in_place =
            |seen: &Sighting| is_there(seen) && self.is_under(claim, version, seen.section);
        let names = || clues.among(clues.all() - clues.facts).filter(|clue| clue.figure.is_none());
        if let Some(paper) = &claim.paper {
            let seen = self.presence.of_paper(paper);
            let is_only_named = seen.is_empty()
                && names().next().is_some_and(|name| self.sightings(name).any(is_there));
            return match () {
                () if seen.iter().any(is_in_place) => Outcome::True,
                () if seen.iter().any(is_there) || is_only_named => Outcome::Unknown,
                () => self.absent(paper.to_string(), claim, version, seen.iter()),
            };
        }
        let exact = if list::is_quotation(entry) { clues.facts } else { clues.measurements };
        let is_missing = |clue: &&Clue| !self.sightings(clue).any(is_there);
        if let Some(figure) = clues.among(exact).find(is_missing) {
            let subject = format!("{} ({})", &entry[figure.range.clone()], quoted(entry));
            return self.absent(subject, claim, version, self.sightings(figure));
        }
        let all = || clues.iter().map(|(_, clue)| clue);
        match names().next() {
            Some(name) if all().all(|clue| is_missing(&clue)) => {
                self.absent(quoted(entry), claim, version, self.sightings(name))
            }
            _ if all().next().is_some()
                && all().all(|clue| self.sightings(clue).any(is_in_place)) =>
            {
                Outcome::True
            }
            _ => Outcome::Unknown,
        }
    }

    fn lacks(&self, claim: &OpenClaim, version: VersionId) -> Outcome {
        let is_in_place = |seen: &&Sighting| {
            seen.versions.contains(&version) && self.is_under(claim, version, seen.section)
        };
        if let Some(paper) = &claim.paper {
            let all = self.presence.of_paper(paper);
            return match all.iter().filter(is_in_place).max_by_key(|seen| seen.is_stated) {
                None => Outcome::True,
                Some(seen) => self.present(paper.to_string(), claim, version, seen),
            };
        }
        let (head, whole) = (&claim.head, &claim.whole);
        let Some((rarest, _)) = self.rarest(whole, whole.all()) else { return Outcome::Unknown };
        // Only a passage with the rarest of some clues can have them all, and reading one is dear.
        let candidates = |clues, set| {
            let all =
                self.rarest(clues, set).into_iter().flat_map(|(_, clue)| self.sightings(clue));
            all.filter(|seen| seen.is_stated).filter(is_in_place)
        };
        let exact = whole.measurements | whole.addresses;
        let naming = whole.iter().take(1).fold(rarest, |both, (first, _)| both | first);
        let by_facts = candidates(whole, exact).find(|seen| {
            let found = whole.found_in(&seen.block.leaf.text);
            // One figure alone may be there by chance.
            found.contains(exact) && found.len() >= 2 && !(found & naming).is_empty()
        });
        let is_new_name =
            head.iter().next().is_some_and(|(_, name)| !self.familiar.contains(&name.key));
        let by_names = || {
            let mut all = (is_new_name && head.measurements.is_empty())
                .then(|| candidates(head, head.all()))?;
            all.find(|seen| has_names_and_words(head, &seen.block.leaf.text))
        };
        if let Some(seen) = by_facts.or_else(by_names) {
            return self.present(quoted(self.entry(claim)), claim, version, seen);
        }
        let is_missing =
            |(_, clue): (_, &Clue)| !self.sightings(clue).any(|seen| is_in_place(&seen));
        if whole.iter().any(is_missing) { Outcome::True } else { Outcome::Unknown }
    }

    /// Of some clues, the one that the fewest passages have had.
    fn rarest<'c>(&self, clues: &'c Clues, among: ClueSet) -> Option<(ClueSet, &'c Clue)> {
        let chosen = clues.iter().filter(|&(only, _)| among.contains(only));
        chosen.min_by_key(|(_, clue)| self.sightings(clue).size_hint().1)
    }

    /// The truth about something that `version` does not have.
    fn absent<'s>(
        &self,
        subject: String,
        claim: &OpenClaim,
        version: VersionId,
        seen: impl Iterator<Item = &'s Sighting<'s>> + Clone,
    ) -> Outcome {
        let came =
            seen.clone().map(|seen| *seen.versions.start()).filter(|&since| since > version).min();
        let left = seen.map(|seen| *seen.versions.end()).filter(|&until| until < version).max();
        let (word, actual) = match (left.and_then(|last| self.history.version_after(last)), came) {
            (Some(left), _) => ("audit_left_before", left),
            (None, Some(came)) => ("audit_entered_later", came),
            (None, None) => ("audit_in_no_version", version),
        };
        Outcome::False(Message::new(
            word,
            [("subject", &subject), ("version", &claim.version), ("actual", self.name(actual))],
        ))
    }

    /// The truth about something that `version` has.
    fn present(
        &self,
        subject: String,
        claim: &OpenClaim,
        version: VersionId,
        seen: &Sighting,
    ) -> Outcome {
        // A text of the briefing's own day that names no edition may be the one after it.
        let (text, day) = (&self.history[version], self.graph.corpus[self.file].article.date);
        let may_be_later = claim.version.edition().is_some()
            && text.edition().is_none()
            && day.is_some()
            && text.date == day;
        let Some(section) =
            self.history.text_in(version, seen.section).filter(|_| seen.is_stated && !may_be_later)
        else {
            return Outcome::Unknown;
        };
        let word =
            if section.heading.depth > 0 { "audit_already_in_section" } else { "audit_already_in" };
        Outcome::False(Message::new(
            word,
            [
                ("subject", &subject),
                ("version", &claim.version),
                ("section", &section.heading.name()),
            ],
        ))
    }

    /// Whether a section was, in a version, one of those that a claim names, or below one.
    fn is_under(&self, claim: &OpenClaim, version: VersionId, section: LineageId) -> bool {
        if claim.sections.is_empty() {
            return true;
        }
        let mut depth = u8::MAX;
        let above =
            self.history[version].sections.iter().rev().skip_while(|(id, _)| *id != section);
        let mut ancestors = above.filter(|(_, text)| {
            let is_outer = text.heading.depth < depth;
            depth = depth.min(text.heading.depth);
            is_outer
        });
        ancestors.any(|(id, _)| claim.sections.contains(&SectionKey::Known(*id)))
    }

    fn sightings(&self, clue: &Clue) -> impl Iterator<Item = &Sighting<'_>> + Clone {
        self.presence.of(clue.key, clue.figure)
    }

    fn entry(&self, claim: &OpenClaim) -> &str {
        &self.graph.corpus[self.file].article.tree.text(claim.passage)[claim.entry.clone()]
    }

    fn name(&self, version: VersionId) -> &VersionLabel {
        self.history[version].full_name().unwrap_or(&self.history[version].label)
    }
}

/// Whether a passage has all of an entry's names, and a third of its Chinese.
fn has_names_and_words(entry: &Clues, text: &str) -> bool {
    (entry.han_pairs.is_empty() || 3 * entry.shared_pairs([text]) >= entry.han_pairs.len())
        && entry.found_in(text) == entry.all()
}

fn quoted(entry: &str) -> String {
    format!("“{}”", ellipsized(entry.trim_matches(['"', '“', '”']), LONGEST_SUBJECT_CHARS))
}
