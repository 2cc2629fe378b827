//! What a doc's passages show of their past.
//!
//! A sentence carries one version at most. If a passage's sentences came in different versions, a
//! small mark after each run of them names its own; else one note after the passage does. A button
//! opens the passage's whole history.

use crate::model::{Age, DocId, Event, FileId, History, SentenceAge};
use crate::parse::{Kind, PassageId};
use crate::publish::markup::{self, Insert};
use crate::publish::view::Context;

/// The past of one passage, for the page at hand.
pub struct AgeView<'a> {
    cx: Context<'a>,
    doc: DocId,
    history: &'a History,
    passage: PassageId,
    age: &'a Age,
}

impl<'a> AgeView<'a> {
    /// `None` where there is one version, nothing to read, or nothing that a table's header does
    /// not say already.
    pub fn new(cx: Context<'a>, file: FileId, passage: PassageId) -> Option<Self> {
        let (doc, _) = cx.wiki.corpus.section_at(file, passage)?;
        let history = &*cx.wiki.corpus[doc].history;
        let leaf = cx.wiki.corpus[file].article.tree.leaf(passage);
        let age = history.ages.get(passage.index())?;
        let is_dated = history.versions.len() > 1
            && !cx.is_for_comparing
            && !leaf.text.is_empty()
            && !matches!(leaf.kind, Kind::Heading(_) | Kind::Summary)
            && !age.is_as_old_as_its_table;
        is_dated.then_some(Self { cx, doc, history, passage, age })
    }

    pub fn note(&self) -> String {
        let (arrival, changes) = (self.age.events[0], &self.age.events[1..]);
        let mut html = String::from(" <span class=\"age\">");
        if !self.has_sentence_marks() {
            // That the oldest version had it says less than that it has changed since.
            match changes.last().filter(|_| !self.history.is_known_to_bring(arrival.version)) {
                Some(&change) => self.push_link(&mut html, "age_changed", change),
                None => self.push_link(&mut html, self.arrival_word(arrival), arrival),
            }
        }
        if !changes.is_empty() {
            let id = format!("lw.changes.{}", self.passage.index());
            let title = self.cx.word("age_all_changes");
            let button = [("type", "button"), ("popovertarget", &id), ("title", title)];
            markup::text_element(&mut html, "button", button, self.cx.word("age_history"));
            markup::start_tag(&mut html, "span", [("id", id.as_str()), ("popover", "")]);
            self.push_link(&mut html, self.arrival_word(arrival), arrival);
            for &change in changes {
                html.push(' ');
                self.push_link(&mut html, "age_changed", change);
            }
            html.push_str("</span>");
        }
        html + "</span>"
    }

    fn has_sentence_marks(&self) -> bool {
        self.age.sentences.iter().any(|one| one.added.version != self.age.added)
    }

    /// The style sheet shows their labels, so that finding and copying see the text as written.
    pub fn sentence_marks(&self) -> Vec<Insert> {
        if !self.has_sentence_marks() {
            return Vec::new();
        }
        let runs = self.age.sentences.chunk_by(|a, b| a.added.version == b.added.version);
        let mark = |last: &SentenceAge| {
            let (url, says) =
                (self.url(last.added), self.says(self.arrival_word(last.added), last.added));
            let label = self.history[last.added.version].lasting_name().as_str();
            let attributes = [
                ("class", "sentence-age"),
                ("href", &url),
                ("data-version", label),
                ("aria-label", &says),
            ];
            let mut html = String::new();
            markup::text_element(&mut html, "a", attributes, "");
            Insert { at: last.range.end, html }
        };
        runs.filter_map(<[_]>::last).map(mark).collect()
    }

    fn arrival_word(&self, arrival: Event) -> &'static str {
        if self.history.is_known_to_bring(arrival.version) { "age_added" } else { "age_present" }
    }

    fn push_link(&self, html: &mut String, word: &str, event: Event) {
        let (class, url) = (word.replace('_', "-"), self.url(event));
        let attributes = [("class", class.as_str()), ("href", &url)];
        markup::text_element(html, "a", attributes, &self.says(word, event));
    }

    fn says(&self, word: &str, event: Event) -> String {
        self.cx.word(word).replace("{version}", self.history[event.version].lasting_name().as_str())
    }

    fn url(&self, event: Event) -> String {
        self.cx.relative(&self.cx.atlas.change_url(self.doc, event.version, event.section))
    }
}
