//! What each kind of page is: its template and view, its card, and whose backlinks it shows.

use serde::Serialize;
use tera::Value;

use super::card::HoverCard;
use super::index::{Index, IndexView};
use super::{
    Context, backlinks, briefing, dispute, doc, health, home, note, paper, pending, review, search,
    section, topic, version,
};
use crate::model::{FileRole, Finding, Review, Target, Wiki};
use crate::publish::route::Page;

/// A page that is ready to lay out.
#[derive(PartialEq)]
pub struct View {
    pub template: &'static str,
    /// The template's `page` variable.
    pub fields: Value,
}

/// What a few pages show that the wiki itself does not hold.
#[derive(Clone, Copy)]
pub struct SiteData<'a> {
    pub indexes: &'a [Index],
    pub findings: &'a [Finding],
    /// The change under review, in a preview.
    pub review: Option<&'a Review>,
}

impl View {
    pub fn of(cx: Context, page: &Page, site: SiteData) -> Self {
        let index = |page: &Page, number| {
            let index = Index::find(site.indexes, &cx.atlas.path(page));
            Self::new("index.html", index.map(|index| IndexView::new(cx, index, number)))
        };
        match page {
            Page::Home => Self::new("home.html", home::HomeView::new(cx)),
            Page::Search => Self::new("search.html", search::SearchView::new(cx)),
            Page::Health => Self::new("health.html", health::HealthView::new(cx, site.findings)),
            Page::Preview => Self::new(
                "preview.html",
                site.review.map(|review| review::PreviewView::new(cx, review)),
            ),
            Page::Paper(id) => Self::new("paper.html", paper::PaperView::new(cx, id)),
            Page::File(id) => match &cx.wiki.corpus[*id].role {
                FileRole::Briefing(doc, _) => {
                    Self::new("briefing.html", briefing::BriefingView::new(cx, *id, *doc))
                }
                _ => Self::new("note.html", note::NoteView::new(cx, *id)),
            },
            Page::Doc(doc) => Self::new("doc.html", doc::DocView::new(cx, *doc)),
            Page::Section(doc, key) => {
                Self::new("section.html", section::SectionView::new(cx, *doc, key))
            }
            Page::Version(doc, label) => {
                Self::new("version.html", version::VersionView::new(cx, *doc, label))
            }
            Page::Compare(doc) => Self::new("compare.html", version::CompareView::new(cx, *doc)),
            Page::Pending(doc) => Self::new("pending.html", pending::PendingView::new(cx, *doc, 1)),
            Page::Dispute(doc, id) => {
                Self::new("dispute.html", dispute::DisputeView::new(cx, *doc, id))
            }
            Page::Mentions(subject, month) => {
                Self::new("mentions.html", backlinks::MentionsView::new(cx, subject, month))
            }
            Page::Topic(id) => Self::new("topic.html", topic::TopicView::new(cx, *id)),
            Page::TopicPeriod(id, month) => {
                Self::new("topic-period.html", topic::TopicPeriodView::new(cx, *id, month))
            }
            Page::Papers
            | Page::Topics
            | Page::Briefings
            | Page::Notes
            | Page::Folder(_)
            | Page::Versions(_)
            | Page::Disputes(_) => index(page, 1),
            Page::Continued(first, number) => match **first {
                Page::Pending(doc) => {
                    Self::new("pending.html", pending::PendingView::new(cx, doc, *number))
                }
                _ => index(first, *number),
            },
        }
    }

    fn new(template: &'static str, fields: impl Serialize) -> Self {
        Self { template, fields: Value::from_serializable(&fields) }
    }
}

impl HoverCard {
    /// A page's card, which also gives it its `<title>` and description.
    pub fn of(cx: Context, page: &Page) -> Self {
        let named = |key| Self::titled(cx.word(key));
        match page {
            Page::Paper(id) => Self::paper(cx, id),
            Page::Section(doc, key) => Self::section(cx, *doc, key),
            Page::Dispute(doc, id) => Self::dispute(cx, *doc, id),
            Page::Version(doc, label) => Self::version(cx, *doc, label),
            Page::File(file) => Self::file(cx, *file),
            Page::Doc(doc) => match cx.wiki.corpus[*doc].file {
                Some(file) => Self::file(cx, file),
                None => Self::titled(&cx.wiki.corpus[*doc].name),
            },
            Page::Mentions(page, month) => {
                Self::titled(format!("{} {month}", Self::of(cx, page).title))
            }
            Page::Continued(page, number) => {
                Self::titled(format!("{} {number}", Self::of(cx, page).title))
            }
            Page::Folder(path) => Self::titled(path),
            Page::Topic(id) => topic::card(cx, *id),
            Page::TopicPeriod(id, month) => {
                Self::titled(format!("{} {month}", cx.wiki.topics[*id].name))
            }
            Page::Topics => named("topics"),
            Page::Home => Self::default(),
            Page::Search => named("search"),
            Page::Health => named("health"),
            Page::Preview => named("preview"),
            Page::Papers => named("papers"),
            Page::Briefings => named("briefings"),
            Page::Notes => named("notes"),
            Page::Versions(_) => named("versions"),
            Page::Compare(_) => named("compare"),
            Page::Pending(_) => named("pending"),
            Page::Disputes(_) => named("disputes"),
        }
    }
}

/// The things whose mentions a page lists as its backlinks.
pub fn backlink_targets(wiki: &Wiki, page: &Page) -> Vec<Target> {
    match page {
        Page::Paper(id) => vec![Target::Paper(id.clone())],
        Page::File(file) => vec![Target::File(*file, None)],
        Page::Version(doc, label) => vec![Target::Version(*doc, label.clone())],
        Page::Dispute(doc, id) => vec![Target::Dispute(*doc, id.clone())],
        Page::Section(doc, key) => {
            let shown = wiki.sections(*doc).on_page(key);
            shown.map(|section| Target::Section(*doc, section.key.clone())).collect()
        }
        _ => Vec::new(),
    }
}
