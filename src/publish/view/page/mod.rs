//! The view of each kind of page. [`View::of`] picks it, with its template.

mod audit;
mod briefing;
mod dispute;
mod doc;
pub mod feed;
mod file;
mod health;
pub mod home;
pub mod index;
mod note;
mod paper;
mod pending;
pub mod report;
pub mod review;
mod search;
pub mod section;
pub mod topic;
mod version;

use serde::Serialize;
use tera::Value;

use self::index::{Index, IndexView};
use super::Context;
use super::part::backlinks;
use crate::model::{FileRole, Finding, Review};
use crate::publish::route::Page;

/// A page that is ready to lay out.
#[derive(PartialEq)]
pub struct View {
    pub template: &'static str,
    /// The template's `page` variable.
    pub fields: Value,
}

/// What a few pages show that the wiki itself does not hold.
#[derive(Clone, Copy, Default)]
pub struct SiteData<'a> {
    pub indexes: &'a [Index],
    pub findings: &'a [Finding],
    /// The change under review, in a preview.
    pub review: Option<&'a Review>,
}

impl View {
    pub fn of(cx: Context, page: &Page, site: SiteData) -> Self {
        let (page, number) = match page {
            Page::Continued(first, number) => (&**first, *number),
            _ => (page, 1),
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
                Self::new("section.html", section::SectionView::new(cx, *doc, key, number))
            }
            Page::Version(doc, label) => {
                Self::new("version.html", version::VersionView::new(cx, *doc, label))
            }
            Page::Compare(doc) => Self::new("compare.html", version::CompareView::new(cx, *doc)),
            Page::Pending(doc) => {
                Self::new("pending.html", pending::PendingView::new(cx, *doc, number))
            }
            Page::Weeks(doc) => Self::new("weeks.html", report::WeeksView::new(cx, *doc)),
            Page::Week(doc, monday) => {
                Self::new("week.html", report::ReportView::of_week(cx, *doc, *monday))
            }
            Page::Audit(doc) => Self::new("audit.html", audit::AuditView::new(cx, *doc)),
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
            | Page::Disputes(_)
            | Page::Continued(..) => {
                let index = Index::find(site.indexes, &cx.atlas.path(page));
                Self::new("index.html", index.map(|index| IndexView::new(cx, index, number)))
            }
        }
    }

    fn new(template: &'static str, fields: impl Serialize) -> Self {
        Self { template, fields: Value::from_serializable(&fields) }
    }
}
