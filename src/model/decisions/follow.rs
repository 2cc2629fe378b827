//! Which of today's items a decision was made on.
//!
//! A decision with a `title` is on the item of its briefing that has that title. One without is on
//! the item that its id named in the commit that wrote the id.

use rustc_hash::FxHashMap;

use super::{refuse_several, unknown_item};
use crate::base::{Code, Diagnostic, Sink, Vocabulary, letters_and_digits};
use crate::model::corpus::{Corpus, FileId};
use crate::model::filings::{ItemId, Proposal, ProposalId};
use crate::parse::{Article, BriefingOutline, Form};
use crate::source::{BlobReader, Decision, Decisions, Original, Project};

/// How alike two titles must be, at the same place, to be one title with a typo mended.
const MENDED_TITLE: f64 = 0.7;

/// Each `did you mean` compares a name with that of every briefing.
const MOST_SUGGESTIONS: usize = 20;

pub struct Follower<'a> {
    project: &'a Project,
    corpus: &'a Corpus,
    /// Each briefing with its first item, under both its names.
    briefings: FxHashMap<String, Vec<(FileId, ProposalId)>>,
    /// For each line of `decisions.toml`, its commit. Git is asked only if a decision has no title.
    commits: Vec<Option<String>>,
    reader: BlobReader,
    /// The titles of a briefing in a commit, where its text was not today's.
    earlier_titles: FxHashMap<(FileId, String), Option<Vec<String>>>,
    /// How many decisions so far have named no briefing.
    unknown_briefings: usize,
}

impl<'a> Follower<'a> {
    pub fn new(
        project: &'a Project,
        corpus: &'a Corpus,
        decisions: &Decisions,
        proposals: &[Proposal],
    ) -> Self {
        let mut briefings: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for first in proposals.iter().filter(|proposal| proposal.item.index == 0) {
            for name in first.item.names(corpus) {
                briefings
                    .entry(split(&name).0.to_owned())
                    .or_default()
                    .push((first.item.file, first.id));
            }
        }
        let lacks_titles = decisions.list.iter().any(|decision| decision.title.is_none());
        Self {
            project,
            corpus,
            briefings,
            commits: if lacks_titles { decisions.commits(project) } else { Vec::new() },
            reader: project.repository.reader(),
            earlier_titles: FxHashMap::default(),
            unknown_briefings: 0,
        }
    }

    /// There are two where a briefing was saved twice.
    pub fn items_of(&mut self, decision: &Decision) -> Result<Vec<ProposalId>, Diagnostic> {
        let (corpus, (briefing, place)) = (self.corpus, split(&decision.item));
        let Some((briefings, place)) = self.briefings.get(briefing).cloned().zip(place) else {
            self.unknown_briefings += 1;
            let is_helped = self.unknown_briefings <= MOST_SUGGESTIONS;
            let candidates = if is_helped { corpus.briefing_ids() } else { &[] };
            return Err(unknown_item(corpus, candidates, &decision.item));
        };
        let found = briefings.iter().filter_map(|&(file, first)| {
            let index = self.place_today(decision, file, place)?;
            Some((ItemId { file, index }, ProposalId(first.0 + index)))
        });
        let found: Vec<_> = found.collect();
        refuse_several(&decision.item, found.iter().map(|(item, _)| item.long_name(corpus)))?;
        if !found.is_empty() {
            return Ok(found.into_iter().map(|(_, id)| id).collect());
        }
        let help = "delete the decision, or make it again with `livingwiki decide`";
        // An earlier title is not quoted: it may have been deleted to keep it private.
        let message = match &decision.title {
            Some(title) => format!(
                "`{briefing}` has no one item titled “{title}”, so this decision applies to none"
            ),
            None if self
                .titles_when_made(decision, briefings[0].0)
                .is_some_and(|then| place < then.len()) =>
            {
                format!(
                    "the item that `{}` named when this decision was committed is gone",
                    decision.item
                )
            }
            None => return Err(unknown_item(corpus, &[briefings[0].0], &decision.item)),
        };
        Err(Diagnostic::new(Code::UnknownItem, message, help))
    }

    fn place_today(&mut self, decision: &Decision, file: FileId, place: usize) -> Option<usize> {
        let (words, today) = (&self.corpus.words, self.corpus[file].briefing()?);
        let today = titles(today, words);
        if let Some(title) = &decision.title {
            return titled(&today, &comparable(title, words), place);
        }
        let then = self.titles_when_made(decision, file).unwrap_or(&today);
        let Some(title) = then.get(place) else {
            // The decision may have been committed ahead of its item.
            return (place < today.len()).then_some(place);
        };
        let is_mended = |new: &&String| {
            let numbers = |title: &str| title.replace(char::is_alphabetic, "");
            !then.contains(new)
                && numbers(new) == numbers(title)
                && strsim::normalized_levenshtein(new, title) >= MENDED_TITLE
        };
        titled(&today, title, place).or_else(|| today.get(place).filter(is_mended).map(|_| place))
    }

    /// None where the briefing was as it is today, or git cannot tell.
    fn titles_when_made(&mut self, decision: &Decision, id: FileId) -> Option<&Vec<String>> {
        let commit = self.commits.get(decision.line - 1)?.as_ref()?;
        let (file, words) = (&self.corpus[id], &self.corpus.words);
        let read = || {
            let text = self.reader.read_at(commit, &file.article.path)?;
            if file.original.has_text_of(&Original::new(&self.project.worktree, &text)) {
                return None;
            }
            let mut article =
                Article::parse(&text, Form::MaybeFlattened, words, None, &Sink::ignored()).ok()?;
            Some(titles(&BriefingOutline::new(&mut article, words), words))
        };
        self.earlier_titles.entry((id, commit.clone())).or_insert_with(read).as_ref()
    }
}

/// The briefing and the place from 0, of `a#item-3`.
fn split(name: &str) -> (&str, Option<usize>) {
    let (briefing, number) = name.rsplit_once("#item-").unwrap_or((name, ""));
    (briefing, number.parse::<usize>().ok().and_then(|number| number.checked_sub(1)))
}

/// The one item with a title. Of several, only the one that is still at `place` can be told.
fn titled(titles: &[String], wanted: &str, place: usize) -> Option<usize> {
    let places: Vec<_> = (0..titles.len()).filter(|&index| titles[index] == wanted).collect();
    if let [only] = places[..] { Some(only) } else { places.contains(&place).then_some(place) }
}

fn titles(outline: &BriefingOutline, words: &Vocabulary) -> Vec<String> {
    outline.items.iter().map(|item| comparable(&item.title, words)).collect()
}

fn comparable(title: &str, words: &Vocabulary) -> String {
    letters_and_digits(&words.filler.strip(title))
}
