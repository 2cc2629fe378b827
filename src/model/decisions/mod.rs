//! Gives each of the editor's decisions to the item that it was made on.
//!
//! An item's id is its place in its briefing, which an inserted item shifts. So `follow` finds the
//! item by its title.

mod follow;

use self::follow::Follower;
use crate::base::{Code, Diagnostic, SectionNumber, Sink, nearest};
use crate::model::corpus::{Corpus, FileId};
use crate::model::filings::{Filing, Proposal};
use crate::model::graph::Graph;
use crate::model::sections::Sections;
use crate::source::{Decision, DecisionState, Decisions, Entry, Project};

/// One on a section outranks one on the whole item, and else a later one an earlier. `sections` has
/// one entry for each doc.
pub(super) fn apply(
    project: &Project,
    corpus: &Corpus,
    sections: &[Sections],
    decisions: &Decisions,
    proposals: &mut [Proposal],
    sink: &Sink,
) {
    let mut follower = Follower::new(project, corpus, decisions, proposals);
    let mut ordered: Vec<_> = decisions.list.iter().collect();
    ordered.sort_by_key(|decision| decision.section.is_some());
    for decision in ordered {
        let mut apply = || {
            for id in follower.items_of(decision)? {
                let proposal = &mut proposals[id.0];
                let covered = match &decision.section {
                    None => 0..proposal.filings.len(),
                    Some(section) => {
                        let index =
                            filing_under(section, &sections[proposal.doc.0], &proposal.filings)
                                .ok_or_else(|| not_filed(&decision.item, section))?;
                        index..index + 1
                    }
                };
                proposal.filings[covered]
                    .iter_mut()
                    .for_each(|one| one.decision = Some(decision.clone()));
                proposal.decisions.push(decision.clone());
            }
            Ok(())
        };
        sink.report_all(apply().err().map(|problem| decisions.place(problem, decision)));
    }
}

impl Graph {
    /// Writes a decision on the item that has this id today. It gives the item, and the decision that
    /// the new one has replaced.
    pub fn decide(
        &self,
        project: &Project,
        item: &str,
        section: Option<&str>,
        (state, why): (DecisionState, Option<&str>),
    ) -> Result<(&Proposal, Option<&Decision>), Diagnostic> {
        let as_error =
            |fault: Diagnostic| Diagnostic::new(Code::Decisions, fault.message, fault.help);
        let proposal = self.item_named(item).map_err(as_error)?;
        let place_of =
            |section| filing_under(section, self.sections(proposal.doc), &proposal.filings);
        let place =
            section.map(|section| place_of(section).ok_or_else(|| not_filed(item, section)));
        let place = place.transpose().map_err(as_error)?;
        let mut earlier = proposal.decisions.iter();
        let replaced = earlier.rfind(|old| old.section.as_deref().and_then(place_of) == place);
        let entry = Entry { why, ..proposal.entry(&self.corpus, place, state) };
        entry.write(project, replaced.map(|old| old.index))?;
        Ok((proposal, replaced))
    }

    fn item_named(&self, name: &str) -> Result<&Proposal, Diagnostic> {
        let is_named =
            |proposal: &&Proposal| proposal.item.names(&self.corpus).iter().any(|own| own == name);
        let named: Vec<_> = self.proposals.iter().filter(is_named).collect();
        refuse_several(name, named.iter().map(|one| one.item.long_name(&self.corpus)))?;
        named
            .first()
            .copied()
            .ok_or_else(|| unknown_item(&self.corpus, self.corpus.briefing_ids(), name))
    }
}

impl Proposal {
    /// A decision on it, or on the filing at `place`.
    pub fn entry(&self, corpus: &Corpus, place: Option<usize>, state: DecisionState) -> Entry<'_> {
        Entry {
            item: self.item.name(corpus),
            title: corpus.words.filler.strip(&self.item.get(corpus).title).into_owned(),
            section: place.and_then(|place| self.filings[place].written_number.as_ref()),
            state,
            why: None,
        }
    }
}

/// A section's number is read as the briefing writes it, and failing that as the doc does today.
fn filing_under(section: &str, sections: &Sections, filings: &[Filing]) -> Option<usize> {
    let number = Some(SectionNumber::parse(section)?);
    let as_written = filings.iter().position(|filing| filing.written_number == number);
    as_written
        .or_else(|| filings.iter().position(|one| sections[&one.section].heading.number == number))
}

fn not_filed(item: &str, section: &str) -> Diagnostic {
    let help = "write a number that its briefing gives, as \"1.(3)\", or leave `section` out";
    Diagnostic::new(Code::UnknownItem, format!("`{item}` is not filed under `{section}`"), help)
}

/// `a.md` and `a.txt` in one folder are one briefing, saved twice, and have the same long names.
fn refuse_several(
    name: &str,
    mut long_names: impl Iterator<Item = String>,
) -> Result<(), Diagnostic> {
    let first = long_names.next().unwrap_or_default();
    let Some(other) = long_names.find(|other| *other != first) else { return Ok(()) };
    let message = format!("several briefings have an item `{name}`");
    Err(Diagnostic::new(Code::UnknownItem, message, format!("write `{first}` or `{other}`")))
}

/// Its help is drawn from `briefings`.
fn unknown_item(corpus: &Corpus, briefings: &[FileId], name: &str) -> Diagnostic {
    let stem = name.rsplit_once('#').map_or(name, |(stem, _)| stem);
    let counts = briefings.iter().map(|&id| &corpus[id]);
    let counts =
        counts.filter_map(|file| Some((file.article.path.stem(), file.briefing()?.items.len())));
    let help = match counts.clone().find(|&(own, count)| own == stem && count > 0) {
        Some((_, count)) => format!("its briefing has `{stem}#item-1` to `#item-{count}`"),
        None => match nearest(stem, counts.map(|(own, _)| own)) {
            Some(near) => format!("did you mean the briefing `{near}`?"),
            None => "`livingwiki pending` prints the id of each item".to_owned(),
        },
    };
    Diagnostic::new(Code::UnknownItem, format!("no briefing has an item `{name}`"), help)
}
