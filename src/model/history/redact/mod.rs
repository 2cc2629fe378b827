//! Blacks out in old texts what their authors have since taken back.
//!
//! Git remembers a sentence from before it was wrapped in a comment, and a key from before it was
//! deleted. Whatever today's text still shows is left as it is.

mod credential;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use aho_corasick::AhoCorasick;
use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashMap;

use self::words::{BareWords, Phrase, phrases};
use crate::base::{Date, VersionLabel, content_hash};
use crate::parse::{Form, PublicText};
use crate::source::SourceFile;

/// What stands in the place of the text.
const BLACKOUT: &str = "███";

/// What one text holds that others must not show.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Secrets {
    /// The clauses of its comments, unless it shows them too.
    commented: Arc<[Phrase]>,
    pub has_credential: bool,
}

/// When a text was written, as far as that is known.
#[derive(Clone, Default)]
pub struct Moment {
    /// Its place among the commits of the main line. Today's text comes after them all.
    pub on_main_line: Option<usize>,
    pub label: Option<VersionLabel>,
    pub date: Option<Date>,
}

/// Knows what a file's texts have hidden, and what the file shows today.
pub struct Redactor {
    /// Each phrase that some text has in a comment, and when.
    commented: Vec<(Phrase, Vec<Moment>)>,
    finder: AhoCorasick,
    /// The bare words of today's text. Empty if nothing is commented.
    shown_today: String,
    credentials_today: BTreeSet<String>,
    /// All that has been asked of `shown_today`.
    answers: Mutex<Answers>,
}

/// Clauses of comments, each with whether today's text shows it too.
pub type Answers = BTreeMap<String, bool>;

/// Ranges of a line, each with the index of the commented phrase that it repeats.
type Repeats = Vec<(Range<usize>, usize)>;

/// Versions share most of their lines, so each is searched once.
#[derive(Default)]
pub struct SearchedLines(FxHashMap<String, Repeats>);

impl Secrets {
    pub fn of(file: &SourceFile, form: Form) -> Self {
        let public = PublicText::of(file, form);
        let mut commented: Vec<_> = public.comments.iter().flat_map(phrases).collect();
        if !commented.is_empty() {
            let shown = BareWords::of(public.shown()).text;
            commented.retain(|phrase| !shown.contains(&phrase.text));
        }
        let has_credential = credential::find(&file.text).next().is_some();
        Self { commented: commented.into(), has_credential }
    }
}

impl Moment {
    fn is_known_to_follow(&self, other: &Self) -> bool {
        match (
            self.on_main_line.zip(other.on_main_line),
            self.label.as_ref().zip(other.label.as_ref()),
        ) {
            (Some((own, others)), _) => own > others,
            (None, Some((own, others))) if own != others => others.is_before(own),
            _ => other.date.is_some() && other.date < self.date,
        }
    }
}

impl Redactor {
    /// `texts` include today's.
    pub fn new<'a>(
        today: &SourceFile,
        form: Form,
        texts: impl IntoIterator<Item = (&'a Secrets, &'a Moment)>,
    ) -> Self {
        let mut commented = BTreeMap::<_, Vec<_>>::new();
        for (secrets, moment) in texts {
            for phrase in secrets.commented.iter() {
                commented.entry(phrase).or_default().push(moment.clone());
            }
        }
        let public = PublicText::of(today, form);
        let shown_today =
            if commented.is_empty() { String::new() } else { BareWords::of(public.shown()).text };
        commented.retain(|phrase, _| !shown_today.contains(&phrase.text));
        Self {
            finder: AhoCorasick::new(commented.keys().map(|phrase| &phrase.text))
                .expect("a file has too few words to fail"),
            commented: commented
                .into_iter()
                .map(|(phrase, when)| (phrase.to_owned(), when))
                .collect(),
            shown_today,
            credentials_today: credential::find(public.shown())
                .map(|key| key.as_str().into())
                .collect(),
            answers: Mutex::default(),
        }
    }

    /// Equal for two redactions that must give the same, provided that [`Self::confirm`] holds.
    pub fn key(&self, text: &impl Hash, written: &Moment) -> u128 {
        let phrases = self.commented.iter().enumerate();
        let phrases =
            phrases.map(|(index, (phrase, _))| (phrase, self.is_hidden_after(index, written)));
        content_hash(&(text, Vec::from_iter(phrases), &self.credentials_today))
    }

    /// Whether today's text still gives the answers that earlier redactions rest on.
    pub fn confirm(&self, earlier: &Answers) -> bool {
        earlier.iter().all(|(clause, &was_shown)| self.is_shown_today(clause) == was_shown)
    }

    pub fn answers(&self) -> Answers {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn is_shown_today(&self, clause: &str) -> bool {
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        *answers.entry(clause.to_owned()).or_insert_with(|| self.shown_today.contains(clause))
    }

    /// A comment that a later text opens to readers was no secret from then on.
    fn is_hidden_after(&self, phrase: usize, written: &Moment) -> bool {
        self.commented[phrase].1.iter().rev().any(|hidden| !written.is_known_to_follow(hidden))
    }

    /// Whether some text may need a change even though it has no credential.
    pub fn knows_comments(&self) -> bool {
        !self.commented.is_empty()
    }

    /// An old text with its secrets blacked out, if it shows any.
    pub fn redact(
        &self,
        old: &SourceFile,
        form: Form,
        written: &Moment,
        searched: &mut SearchedLines,
    ) -> Option<SourceFile> {
        let public = PublicText::of(old, form);
        let shown = public.shown();
        let keys =
            credential::find(shown).filter(|key| !self.credentials_today.contains(key.as_str()));
        let mut secret: Vec<_> = keys.map(|key| key.range()).collect();
        let (mut start, body_start) = (0, public.body_start());
        for line in shown.split_inclusive('\n').filter(|_| self.knows_comments()) {
            if !searched.0.contains_key(line) {
                searched.0.insert(line.to_owned(), self.repeats_in(line));
            }
            // Without its keys, front matter would be read as a heading.
            let key_end = line.find([':', '=']).filter(|_| start < body_start).unwrap_or(0);
            let repeats = searched.0[line]
                .iter()
                .filter(|&&(_, phrase)| self.is_hidden_after(phrase, written));
            let repeats = repeats.filter(|(range, _)| range.start >= key_end);
            secret.extend(repeats.map(|(range, _)| start + range.start..start + range.end));
            start += line.len();
        }
        (!secret.is_empty())
            .then(|| SourceFile { path: old.path.clone(), text: black_out(shown, secret) })
    }

    /// Where a line has a commented phrase, or a clause that such a phrase has among other words.
    fn repeats_in(&self, line: &str) -> Repeats {
        let words = BareWords::of(line);
        let without_margins = |found: aho_corasick::Match| {
            let index = found.pattern().as_usize();
            let [before, after] = self.commented[index].0.margins;
            (found.start() + before..found.end() - after, index)
        };
        let mut repeats: Repeats =
            self.finder.find_overlapping_iter(&words.text).map(without_margins).collect();
        for clause in words.long_clauses() {
            let text = &words.text[clause.clone()];
            let holds_it = |&index: &usize| {
                self.commented[index].0.text.contains(text) && !self.is_shown_today(text)
            };
            repeats.extend(
                (0..self.commented.len()).filter(holds_it).map(|index| (clause.clone(), index)),
            );
        }
        let with_markup = |range| with_markup(line, words.source_of(range));
        repeats.into_iter().map(|(range, phrase)| (with_markup(range), phrase)).collect()
    }
}

/// The earlier text of a briefing or a note, without what `today` takes back. `None` if that is nothing.
pub fn redact_earlier_text(
    earlier: &SourceFile,
    today: &SourceFile,
    form: Form,
) -> Option<SourceFile> {
    let (secrets, unknown) = (Secrets::of(today, form), Moment::default());
    let redactor = Redactor::new(today, form, [(&secrets, &unknown)]);
    redactor.redact(earlier, form, &unknown, &mut SearchedLines::default())
}

/// Widens a range over the marks that open or close within it, so that none is left unpaired.
fn with_markup(line: &str, words: Range<usize>) -> Range<usize> {
    let inside = &line[words.clone()];
    let is_paired_inside = |c: char| match c {
        '[' | '!' => inside.contains("]("),
        ')' => inside.contains('('),
        '*' | '`' | '~' => inside.contains(c),
        _ => false,
    };
    line[..words.start].trim_end_matches(is_paired_inside).len()
        ..line.len() - line[words.end..].trim_start_matches(is_paired_inside).len()
}

/// A table's row keeps its cells.
fn black_out(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    let (mut redacted, mut copied_to) = (String::new(), 0);
    for range in ranges {
        let cells = vec![BLACKOUT; text[range.clone()].split('|').count()];
        redacted.extend([&text[copied_to..range.start], &cells.join(" | ")]);
        copied_to = range.end;
    }
    redacted + &text[copied_to..]
}
