//! Finds each verb of a passage that says what a version has or lacks, and what it governs.

use std::ops::Range;

use super::{Claim, OpenClaim, Says, Verdict, list};
use crate::base::{ArxivId, Edition, VersionLabel, Vocabulary};
use crate::model::corpus::{DocId, FileId};
use crate::model::filings::Clues;
use crate::model::graph::Graph;
use crate::model::links::{Link, SectionKey, Target};
use crate::parse::{Break, Kind, PassageId, strongest_break};

/// More verbs than this in one passage are no prose.
const MOST_VERBS: usize = 200;

/// How far before its verb a version may stand, with its sections between them.
const REACH_BYTES: usize = 300;

/// The claims of one passage.
pub struct Reader<'a> {
    pub graph: &'a Graph,
    pub file: FileId,
    pub passage: PassageId,
    pub text: &'a str,
    pub words: &'a Vocabulary,
    pub links: &'a [Link],
    pub baseline: Option<&'a VersionLabel>,
    doc: DocId,
    verbs: Vec<Verb>,
    /// Each label of the doc, with its edition.
    labels: Vec<(Range<usize>, VersionLabel)>,
    claims: Vec<OpenClaim>,
}

#[derive(Clone)]
struct Verb {
    range: Range<usize>,
    sense: Sense,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    Has,
    /// `沿用`, which after a thing may also mean that the thing follows on from the version.
    Carries,
    Lacks,
    New,
}

/// The versions and sections that a verb speaks of, and what it says of them.
#[derive(Clone)]
pub struct Statement {
    pub lead: Range<usize>,
    pub versions: Vec<VersionLabel>,
    pub sections: Vec<SectionKey>,
    pub says: Says,
}

/// The end of each verb that stands around its version: `锚入` in `已在 v3.45 锚入`.
fn split_verbs(text: &str, words: &Vocabulary) -> impl Iterator<Item = Verb> {
    text.match_indices('已').filter_map(|(start, already)| {
        let label = text[start + already.len()..].strip_prefix(['在', '于'])?.trim_start();
        let (_, after) = VersionLabel::split(label)?;
        let rest = Edition::split_suffix(after, words).map_or(after, |(_, rest)| rest).trim_start();
        let mut stems = words.has.iter().filter_map(|verb| verb.strip_prefix(already));
        let (start, stem) = (text.len() - rest.len(), stems.find(|stem| rest.starts_with(stem))?);
        Some(Verb { range: start..start + stem.len(), sense: Sense::Has })
    })
}

impl<'a> Reader<'a> {
    /// None for a passage without such a verb.
    pub fn new(graph: &'a Graph, doc: DocId, file: FileId, passage: PassageId) -> Option<Self> {
        let (leaf, words) = (graph.corpus[file].article.tree.leaf(passage), &graph.corpus.words);
        let text = leaf.text.as_str();
        let lists = [
            (&words.has, Sense::Has),
            (&words.carries, Sense::Carries),
            (&words.lacks, Sense::Lacks),
            (&words.net_new, Sense::New),
        ];
        let found = lists.into_iter().flat_map(|(list, sense)| {
            list.find_in(text, 0..text.len()).map(move |range| Verb { range, sense })
        });
        let found = found.chain(split_verbs(text, words));
        let mut verbs: Vec<_> =
            found.filter(|verb| !leaf.is_struck_at(verb.range.start)).take(MOST_VERBS).collect();
        if verbs.is_empty() || matches!(leaf.kind, Kind::Code { .. }) {
            return None;
        }
        verbs.sort_by_key(|verb| verb.range.start);
        let links = graph.links.within(file, passage.alone());
        let label = |start: usize| {
            let (number, after) = VersionLabel::split(&text[start..])?;
            let (edition, rest) = Edition::split_suffix(after, words).unzip();
            Some((start..text.len() - rest.unwrap_or(after).len(), number.with_edition(edition)))
        };
        let baseline = graph.corpus[file].briefing()?.baseline.as_ref();
        let is_of_doc = |(range, label): &(Range<usize>, VersionLabel)| {
            let is_linked = links.iter().any(|link| {
                link.range.start == range.start
                    && matches!(link.target, Target::Version(of, _) if of == doc)
            });
            // A version after the newest gets no link, and may be claimed all the same.
            let is_subject = || {
                let next = verbs.iter().find(|verb| verb.range.start == range.end + 1);
                next.is_some_and(|verb| matches!(verb.sense, Sense::Has | Sense::Lacks))
                    && !text[..range.start].trim_end().ends_with(|c: char| c.is_ascii_alphabetic())
            };
            is_linked
                || baseline.is_some_and(|baseline| baseline.leads_up_to(label)) && is_subject()
        };
        let labels = text
            .match_indices('v')
            .filter_map(|(start, _)| label(start))
            .filter(is_of_doc)
            .collect();
        Some(Self {
            graph,
            file,
            passage,
            text,
            words,
            links,
            baseline,
            doc,
            verbs,
            labels,
            claims: Vec::new(),
        })
    }

    pub fn claims(mut self) -> Vec<OpenClaim> {
        let (mut last, mut governed) = (None::<Statement>, 0..0);
        for verb in self.verbs.clone() {
            let statement = self.statement(&verb, last.as_ref());
            let after =
                self.skip_asides(statement.as_ref().map_or(verb.range.end, |found| found.lead.end));
            let object = list::from(self.text, after, self.words);
            let is_after_subject = !self.text[object.clone()].contains(char::is_alphanumeric)
                || self.text[after..].starts_with('+');
            let Some(statement) = statement else {
                if verb.sense == Sense::New && !governed.contains(&verb.range.start) {
                    self.read_novelty(verb.range);
                }
                continue;
            };
            let is_aside = governed.contains(&verb.range.start) && is_after_subject;
            let is_attribute = self.words.possessive.occur_in(&self.text[verb.range.end..after]);
            let copula = self.words.copulas.strip_end(self.text[..statement.lead.start].trim_end());
            if let Some(before) =
                copula.filter(|_| is_after_subject || is_attribute && statement.says == Says::Lacks)
            {
                self.read_list(&statement, list::up_to(self.text, before.len()), usize::MAX);
            } else if is_after_subject
                || verb.sense == Sense::New
                || statement.lead.start == verb.range.start && statement.lead.end > verb.range.end
            {
                self.read_subject(&statement, verb.sense != Sense::Carries);
            } else if !governed.contains(&verb.range.start) || statement.says == Says::Lacks {
                // In `v3.45 已锚定的 A + B`, B may be no part of what `的` qualifies.
                self.read_list(
                    &statement,
                    object.clone(),
                    if is_attribute { 1 } else { usize::MAX },
                );
                governed = object;
            }
            last = if is_aside { last } else { Some(statement) };
        }
        self.claims.sort_by_key(|claim| claim.entry.start);
        self.claims
    }

    /// `last` is the statement before, whose version goes on after `，但`.
    fn statement(&self, verb: &Verb, last: Option<&Statement>) -> Option<Statement> {
        let says = if verb.sense == Sense::Lacks { Says::Lacks } else { Says::Has };
        let of =
            |lead, versions| Statement { sections: self.sections_in(&lead), lead, versions, says };
        let before = self.labels.partition_point(|(label, _)| label.end <= verb.range.start);
        if let Some((label, _)) = self.labels[..before]
            .last()
            .filter(|(label, _)| self.is_lead(label.end..verb.range.start))
        {
            let joined = self.labels[..before]
                .windows(2)
                .rev()
                .take_while(|two| self.text[two[0].0.end..two[1].0.start].trim() == "+");
            let all = &self.labels[before - 1 - joined.count()..before];
            let is_proposed =
                self.words.proposals.strip_end(self.text[..label.start].trim_end()).is_some();
            let is_bare = self.text[label.end..verb.range.start].trim().is_empty();
            let is_new_then = is_bare && self.text[verb.range.end..].starts_with(['）', ')']);
            return (!is_proposed && (verb.sense != Sense::New || is_new_then)).then(|| {
                of(
                    all[0].0.start..verb.range.end,
                    all.iter().map(|(_, label)| label.clone()).collect(),
                )
            });
        }
        if verb.sense == Sense::New {
            return None;
        }
        if let Some((label, version)) = self.labels.get(before).filter(|(label, _)| {
            self.text.get(verb.range.end..label.start).is_some_and(|gap| gap.trim().is_empty())
        }) {
            let is_own_lead = self.verbs.iter().any(|next| {
                next.range.start >= label.end && self.is_lead(label.end..next.range.start)
            });
            return (!is_own_lead).then(|| of(verb.range.start..label.end, vec![version.clone()]));
        }
        if verb.sense == Sense::Carries {
            return None;
        }
        let opening = self.text[..verb.range.start].trim_end();
        let opens_clause =
            opening.ends_with(['，', ',']) || self.words.contrasts.strip_end(opening).is_some();
        let is_same_sentence = |last: &&Statement| {
            last.lead.end <= verb.range.start
                && strongest_break(self.text, last.lead.end..verb.range.start)
                    .is_none_or(|found| found > Break::Part)
        };
        if let Some(last) = last.filter(|_| opens_clause).filter(is_same_sentence) {
            return Some(Statement { lead: verb.range.clone(), says, ..last.clone() });
        }
        let mut sections =
            self.links.iter().filter(|link| matches!(link.target, Target::Section(..)));
        let first = sections.find(|link| {
            link.range.end <= verb.range.start && self.is_lead(link.range.start..verb.range.start)
        })?;
        Some(of(first.range.start..verb.range.end, vec![self.baseline?.clone()]))
    }

    /// Whether only sections, a paper or idle words stand between a version and a verb.
    fn is_lead(&self, gap: Range<usize>) -> bool {
        if gap.len() > REACH_BYTES || self.verbs.iter().any(|verb| gap.contains(&verb.range.start))
        {
            return false;
        }
        let rest = self.skip_asides(gap.start).min(gap.end);
        let after_paper = self
            .papers_in(&gap)
            .next()
            .filter(|(id, _)| id.start <= rest)
            .map_or(rest, |(id, _)| self.skip_asides(id.end));
        let is_sections = list::entries(self.text, rest..gap.end)
            .into_iter()
            .all(|entry| self.text[entry].starts_with('§'))
            && strongest_break(self.text, gap.clone()).is_none_or(|found| {
                matches!(found, Break::Plus | Break::Sign) || self.text[gap.clone()].contains('、')
            });
        after_paper >= gap.end
            || is_sections && self.sections_in(&gap).len() == self.text[gap].matches('§').count()
    }

    fn skip_asides(&self, mut at: usize) -> usize {
        loop {
            let rest = self.text[at..].trim_start_matches([' ', '：', ':']);
            match self.words.claim_asides.strip_start(rest) {
                Some(after) => at = self.text.len() - after.len(),
                None => return self.text.len() - rest.len(),
            }
        }
    }

    fn sections_in(&self, part: &Range<usize>) -> Vec<SectionKey> {
        let section = |link: &Link| match &link.target {
            Target::Section(doc, key) if *doc == self.doc && part.contains(&link.range.start) => {
                Some(key.clone())
            }
            _ => None,
        };
        self.links.iter().filter_map(section).collect()
    }

    pub fn papers_in(
        &self,
        part: &Range<usize>,
    ) -> impl DoubleEndedIterator<Item = (Range<usize>, &'a ArxivId)> + use<'a> {
        let from = |at| self.links.partition_point(|link| link.range.start < at);
        self.links[from(part.start)..from(part.end.max(part.start))]
            .iter()
            .filter_map(|link| Some((link.range.clone(), link.paper.as_ref()?)))
    }

    /// Of the entries, the first `firm` are sure to be governed.
    fn read_list(&mut self, statement: &Statement, list: Range<usize>, mut firm: usize) {
        let mut statement = statement.clone();
        for (place, mut entry) in list::entries(self.text, list).into_iter().enumerate() {
            if self.words.own_work.strip_start(&self.text[entry.clone()]).is_some() {
                break;
            }
            // After a note, or words that name nothing, the list may have gone on to other matters.
            if self.is_a_note(&entry) || statement.says == Says::Has && self.names_nothing(&entry) {
                firm = firm.min(place);
                continue;
            }
            if self.words.item.occur_in(&self.words.filler.elide(&self.text[entry.clone()])) {
                firm = firm.min(place);
            }
            if let Some((label, version)) =
                self.labels.iter().find(|(label, _)| label.start == entry.start).cloned()
            {
                let verb =
                    self.verbs.iter().find(|verb| verb.range.start == self.skip_asides(label.end));
                let lead =
                    label.start..verb.map_or(label.end, |verb| verb.range.end).min(entry.end);
                let says = if verb.is_some_and(|verb| verb.sense == Sense::Lacks) {
                    Says::Lacks
                } else {
                    statement.says
                };
                entry.start = self.skip_asides(lead.end).min(entry.end);
                let own = Statement { lead, versions: vec![version], sections: Vec::new(), says };
                let is_earlier =
                    statement.versions.iter().any(|outer| own.versions[0].is_before(outer));
                if !is_earlier && statement.sections.is_empty() || says != statement.says {
                    (statement, firm) = (own, place + 1);
                } else if is_earlier {
                    self.read_entry(&own, entry.clone(), true);
                }
            }
            self.read_entry(&statement, entry, place < firm);
        }
    }

    /// Whether an entry opens as `jay 9-30 …` does.
    fn is_a_note(&self, entry: &Range<usize>) -> bool {
        let is_number = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok();
        let second_word = self.text[entry.clone()].split(' ').nth(1);
        second_word
            .and_then(|word| word.split_once('-'))
            .is_some_and(|(month, day)| is_number(month) && is_number(day))
    }

    /// Whether an entry has no count, name or figure before its first bracket.
    fn names_nothing(&self, entry: &Range<usize>) -> bool {
        let head = self.text[entry.clone()].split(['（', '(']).next().unwrap_or_default();
        !head.contains(|c: char| c.is_ascii_alphanumeric())
            && self.papers_in(entry).next().is_none()
    }

    fn read_entry(&mut self, statement: &Statement, entry: Range<usize>, is_firm: bool) {
        let after_number =
            self.text[entry.clone()].trim_start_matches(|c: char| c.is_ascii_digit());
        let is_count = after_number.len() < entry.len()
            && self.words.counters.strip_start(after_number.trim_start()).is_some();
        let inner = list::first_bracket(self.text, entry.clone());
        let parts = inner.map(|inner| list::entries(self.text, inner)).unwrap_or_default();
        if is_count && !parts.is_empty() {
            parts.into_iter().for_each(|part| self.add(statement, part, is_firm));
        } else if !is_count || self.papers_in(&entry).next().is_some() {
            self.add(statement, entry, is_firm);
            let is_list = parts.len() > 1 && statement.says == Says::Has;
            parts.into_iter().filter(|_| is_list).for_each(|part| self.add(statement, part, false));
        }
    }

    /// For a statement that follows its subject: `GeoPair（v3.43 已锚入）`, or a row's last cell.
    fn read_subject(&mut self, statement: &Statement, is_firm: bool) {
        let (text, end) = (self.text, statement.lead.start);
        let opening = list::opening_around(text, end);
        let beside = opening.as_ref().map_or(0, |opening| opening.end)..statement.lead.end;
        let is_near = |(id, _): &(Range<usize>, _)| {
            strongest_break(text, id.end.min(end)..end) != Some(Break::Sentence)
        };
        let papers: Vec<_> = self.papers_in(&beside).filter(is_near).collect();
        for (id, paper) in &papers {
            self.push(statement, id.clone(), Some(paper), is_firm && papers.len() == 1);
        }
        let Some(opening) = opening.filter(|_| papers.is_empty()) else { return };
        let Some(mut entry) = list::entries(text, list::up_to(text, opening.start)).pop() else {
            return;
        };
        let before: Vec<_> = self.papers_in(&(0..opening.start)).collect();
        // `arXiv:2609.25963 · GeoPair · 稀疏注意力（…）` is one entry.
        if let [(id, _)] = &before[..]
            && strongest_break(text, id.end..opening.start).is_none_or(|found| found >= Break::Dot)
            && !text[id.end..opening.start].contains(['，', ','])
        {
            entry.start = entry.start.min(id.start);
        }
        let opens_bracket = text[opening.end..end].trim().is_empty();
        if opens_bracket || self.papers_in(&entry).next().is_some() {
            self.add(statement, entry, is_firm);
        }
    }

    /// One claim on each paper of an entry, or else one on its names and figures, if it has any.
    pub fn add(&mut self, statement: &Statement, entry: Range<usize>, is_firm: bool) {
        let papers: Vec<_> = self.papers_in(&entry).collect();
        for (place, (id, paper)) in papers.iter().enumerate() {
            let entry = if papers.len() == 1 { entry.clone() } else { id.clone() };
            self.push(statement, entry, Some(paper), is_firm && place == 0);
        }
        if papers.is_empty() {
            self.push(statement, entry, None, is_firm);
        }
    }

    /// One claim for each version of a statement.
    pub fn push(
        &mut self,
        statement: &Statement,
        entry: Range<usize>,
        paper: Option<&ArxivId>,
        is_firm: bool,
    ) {
        let text = &self.text[entry.clone()];
        let of_doc = self.links.iter().filter(|link| {
            entry.contains(&link.range.start) && !matches!(link.target, Target::External(_))
        });
        let of_doc = of_doc
            .map(|link| link.range.clone())
            .chain(self.verbs.iter().map(|verb| verb.range.clone()));
        let bookkeeping: Vec<_> = of_doc
            .filter(|range| entry.contains(&range.start))
            .map(|range| range.start - entry.start..range.end - entry.start)
            .collect();
        let head = text.split(['（', '(']).next().unwrap_or_default();
        let [head, whole] = [head, text].map(|text| Clues::of(text, &bookkeeping, self.words));
        if paper.is_none() && whole.all().is_empty() {
            return;
        }
        for version in &statement.versions {
            let claim = Claim {
                passage: self.passage,
                entry: entry.clone(),
                lead: statement.lead.clone(),
                version: version.clone(),
                says: statement.says,
                paper: paper.cloned(),
                verdict: Verdict::Unknown,
            };
            let (sections, head, whole) = (statement.sections.clone(), head.clone(), whole.clone());
            self.claims.push(OpenClaim { claim, sections, head, whole, is_firm });
        }
    }
}
