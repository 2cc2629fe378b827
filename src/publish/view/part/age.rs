//! What a doc's passages show of their past.
//!
//! A note after the passage says when it came and lists its changes. If its sentences came in
//! different versions, a small mark after each run of them leads to the version that brought it.

use crate::model::{Age, DocId, Event, FileId, History, SentenceAge};
use crate::parse::{Kind, PassageId};
use crate::publish::markup::{self, Insert};
use crate::publish::view::Context;

/// A note names this many of the last changes. The full list then opens from a button.
const CHANGES_IN_NOTE: usize = 2;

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
        let unnamed = changes.len().saturating_sub(CHANGES_IN_NOTE);
        let mut html = String::from(" <span class=\"age\">");
        self.push_link(&mut html, self.arrival_word(arrival), arrival);
        if unnamed > 0 {
            let id = format!("lw.changes.{}", self.passage.index());
            let title = self.cx.word("age_all_changes");
            html.push(' ');
            let button = [("type", "button"), ("popovertarget", &id), ("title", title)];
            markup::start_tag(&mut html, "button", button);
            html.push_str(&format!("+{unnamed}</button>"));
            markup::start_tag(&mut html, "span", [("id", id.as_str()), ("popover", "")]);
            self.push_changes(&mut html, &changes[..unnamed]);
            html.push_str("</span>");
        }
        self.push_changes(&mut html, &changes[unnamed..]);
        html + "</span>"
    }

    /// The style sheet shows their labels, so that finding and copying see the text as written.
    pub fn sentence_marks(&self) -> Vec<Insert> {
        if self.age.sentences.iter().all(|one| one.added.version == self.age.added) {
            return Vec::new();
        }
        let runs = self.age.sentences.chunk_by(|a, b| a.added.version == b.added.version);
        let mark = |last: &SentenceAge| {
            let (url, says) =
                (self.url(last.added), self.says(self.arrival_word(last.added), last.added));
            let label = self.history[last.added.version].label.as_str();
            let attributes = [
                ("class", "sentence-age"),
                ("href", &url),
                ("data-version", label),
                ("aria-label", &says),
            ];
            let mut html = String::new();
            markup::start_tag(&mut html, "a", attributes);
            Insert { at: last.range.end, html: html + "</a>" }
        };
        runs.filter_map(<[_]>::last).map(mark).collect()
    }

    fn arrival_word(&self, arrival: Event) -> &'static str {
        if self.history.is_known_to_bring(arrival.version) { "age_added" } else { "age_present" }
    }

    fn push_changes(&self, html: &mut String, changes: &[Event]) {
        for &change in changes {
            html.push(' ');
            self.push_link(html, "age_changed", change);
        }
    }

    fn push_link(&self, html: &mut String, word: &str, event: Event) {
        let (class, url) = (word.replace('_', "-"), self.url(event));
        markup::start_tag(html, "a", [("class", class.as_str()), ("href", &url)]);
        markup::escape(html, &self.says(word, event));
        html.push_str("</a>");
    }

    fn says(&self, word: &str, event: Event) -> String {
        self.cx.word(word).replace("{version}", self.history[event.version].label.as_str())
    }

    fn url(&self, event: Event) -> String {
        self.cx.relative(&self.cx.atlas.change_url(self.doc, event.version, event.section))
    }
}
