//! What `show` prints: the view of a page, and every mention of its subject.
//!
//! The entry point is [`OpenSite::answer`]. `subject` finds what a reference names, `today` what the docs
//! say of it, and `written` prints the answers.

mod subject;
mod today;
mod written;

use std::ops::Range;

use serde::Serialize;
use tera::Value;

use self::subject::Subject;
pub use self::written::{AnswerFormat, Asked};
use super::route::{Page, Url};
use super::site::OpenSite;
use super::view::{
    self, Context, HoverCard, ItemSummary, Quoter, SectionView, SiteData, TopicView, View,
};
use crate::base::{ArxivId, Date, distinct};
use crate::model::{FileId, Proposal, Topic};
use crate::parse::{PassageId, clause_with_doubts};
use crate::source::SourcePath;

/// What the wiki knows of one reference.
#[derive(Serialize)]
pub struct Answer<'a> {
    #[serde(rename = "ref")]
    pub reference: &'a str,
    /// `paper`, `section`, `dispute`, `version`, `item` or `topic`.
    kind: &'static str,
    pub known: bool,
    /// Whether a doc's text asserts it today.
    in_doc: bool,
    title: Option<String>,
    /// Where `text` starts.
    source: Option<&'a SourcePath>,
    line: Option<usize>,
    /// What the docs say of it, unless that is `text`.
    today: Vec<Mention<'a>>,
    /// None for a name that has no page.
    url: Option<Url>,
    /// Its hover card.
    card: Option<HoverCard>,
    /// The text of a section, a dispute or an item, as Markdown.
    text: Option<String>,
    pub papers: Vec<ArxivId>,
    mentions: Vec<Mention<'a>>,
    /// What the template of its page is given.
    page: Option<Value>,
    /// For a name that is not known: names like it, and the first hits of a search.
    nearest: Vec<&'a str>,
    hits: serde_json::Value,
    /// For standard error, if the answer may not be of what was meant.
    #[serde(skip)]
    pub remark: Option<String>,
}

#[derive(Serialize)]
struct Mention<'a> {
    source: &'a SourcePath,
    line: usize,
    date: Option<Date>,
    url: Url,
    text: String,
}

impl OpenSite {
    pub fn answer<'a>(&'a self, reference: &'a str) -> Answer<'a> {
        let (cx, atlas) = (self.context(self.base_url()).for_programs(), &self.atlas);
        let (kind, subject) = subject::find(cx.wiki, reference);
        let (in_doc, today) =
            subject.as_ref().map(|subject| today::of(cx, subject)).unwrap_or_default();
        let start = subject.as_ref().and_then(|subject| subject.start(cx.wiki));
        let mut answer = Answer {
            reference,
            kind,
            known: subject.is_some(),
            in_doc,
            title: None,
            source: start.map(|(file, _)| &cx.wiki.corpus[file].article.path),
            line: start.and_then(|(file, at)| {
                Some(cx.wiki.corpus[file].article.tree.passages.get(at.index())?.line)
            }),
            today,
            nearest: Vec::new(),
            hits: serde_json::json!([]),
            url: None,
            card: None,
            text: None,
            papers: Vec::new(),
            mentions: Vec::new(),
            page: None,
            remark: None,
        };
        let page = match subject {
            None => return answer,
            Some(Subject::Name(topic)) => return answer.of_topic(cx, &topic),
            Some(Subject::Topic(id)) => {
                answer.url = Some(atlas.url(&Page::Topic(id)));
                answer.card = Some(HoverCard::of(cx, &Page::Topic(id)));
                return answer.of_topic(cx, &cx.wiki.topics()[id]);
            }
            Some(Subject::Item(proposal, namesake)) => {
                let (file, item) = (proposal.item.file, proposal.item.get(&cx.wiki.corpus));
                return Answer {
                    title: Some(item.title_or_label().to_owned()),
                    url: Some(atlas.item_url(proposal)),
                    text: Some(
                        view::FileText::new(cx, file).markdown(item.passages.without_first()),
                    ),
                    papers: proposal.papers.clone(),
                    page: Some(Value::from_serializable(&ItemSummary::whole(cx, proposal))),
                    remark: namesake.and_then(|other| ambiguity(cx, reference, [proposal, other])),
                    ..answer
                };
            }
            Some(Subject::Paper(id)) => Page::Paper(id),
            Some(Subject::Dispute(doc, id)) => Page::Dispute(doc, id),
            Some(Subject::Version(doc, label, absent)) => {
                answer.remark = absent.map(|absent| {
                    format!("The wiki has no text that is marked `{absent}`. This is `{label}`.")
                });
                Page::Version(doc, label)
            }
            Some(Subject::Section(doc, key)) => {
                answer.url = Some(atlas.section_url(doc, &key));
                Page::Section(doc, key)
            }
        };
        let card = HoverCard::of(cx, &page);
        Answer {
            title: Some(card.title.clone()),
            url: answer.url.take().or_else(|| Some(atlas.url(&page))),
            card: Some(card),
            text: view::text_as_markdown(cx, &page),
            papers: view::papers_of_page(cx.wiki, &page).into_iter().cloned().collect(),
            mentions: mentions_of(cx, &page),
            page: Some(match &page {
                Page::Section(doc, key) => {
                    Value::from_serializable(&SectionView::whole(cx, *doc, key))
                }
                _ => View::of(cx, &page, SiteData::default()).fields,
            }),
            ..answer
        }
    }
}

impl<'a> Answer<'a> {
    fn of_topic(self, cx: Context<'a>, topic: &Topic) -> Self {
        let places =
            topic.mentions().map(|mention| (mention.file, mention.passage, &mention.range));
        Self {
            title: Some(topic.name.clone()),
            papers: topic.related(cx.wiki, cx.wiki.topics()).papers.clone(),
            mentions: quoted(cx, places),
            page: Some(Value::from_serializable(&TopicView::whole(cx, topic))),
            ..self
        }
    }
}

fn ambiguity(cx: Context, reference: &str, items: [&Proposal; 2]) -> Option<String> {
    let [shown, other] = items.map(|item| item.item.long_name(&cx.wiki.corpus));
    // `a.md` and `a.txt` in one folder are one briefing, saved twice.
    (shown != other).then(|| {
        format!("Several briefings have an item `{reference}`. This is `{shown}`, not `{other}`.")
    })
}

fn mentions_of<'a>(cx: Context<'a>, page: &Page) -> Vec<Mention<'a>> {
    let (links, targets) = (&cx.wiki.links, view::backlink_targets(cx.wiki, page));
    let mentions = targets.iter().flat_map(|target| links.mentions(target));
    quoted(
        cx,
        mentions.map(|mention| (mention.file, links.of(mention).passage, &links.of(mention).range)),
    )
}

/// Each clause once: those of the docs, then the others from the oldest.
fn quoted<'a, 'r>(
    cx: Context<'a>,
    places: impl Iterator<Item = (FileId, PassageId, &'r Range<usize>)>,
) -> Vec<Mention<'a>> {
    let wiki = cx.wiki;
    let leaf = |file: FileId, passage| wiki.corpus[file].article.tree.leaf(passage);
    let mut clauses = distinct(places.map(|(file, passage, range)| {
        (file, passage, clause_with_doubts(&leaf(file, passage).text, range, &wiki.corpus.words))
    }));
    clauses
        .sort_by_key(|&(file, ..)| (!wiki.corpus[file].is_doc(), wiki.corpus[file].article.date));
    let mention = |(file, passage, clause)| {
        Mention::new(cx, file, passage, Quoter::new(cx, file, passage).clause(&clause).text)
    };
    clauses.into_iter().map(mention).collect()
}

impl<'a> Mention<'a> {
    fn new(cx: Context<'a>, file: FileId, passage: PassageId, text: String) -> Self {
        let article = &cx.wiki.corpus[file].article;
        let url = cx.atlas.passage_url(file, passage);
        Self {
            source: &article.path,
            line: article.tree[passage].line,
            date: article.date,
            url,
            text,
        }
    }
}
