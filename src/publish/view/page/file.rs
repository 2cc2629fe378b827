//! What the pages of briefings and notes have in common.

use serde::Serialize;

use crate::base::Date;
use crate::model::FileId;
use crate::parse::PassageId;
use crate::publish::route::Page;
use crate::publish::view::part::backlinks::Backlinks;
use crate::publish::view::part::text::{Content, FileText, Title, without};
use crate::publish::view::{Context, Ref};

/// What briefings and notes have in common.
#[derive(Serialize)]
pub struct FileView {
    title: Title,
    source: String,
    date: Option<Date>,
    neighbours: Neighbours,
    contents: Vec<Content>,
    backlinks: Backlinks,
}

/// The briefings, or the dated notes, before and after a file.
#[derive(Default, Serialize)]
struct Neighbours {
    previous: Option<Ref>,
    next: Option<Ref>,
}

impl Neighbours {
    fn new(cx: Context, id: FileId) -> Self {
        // A new file is no change to the one before it.
        if cx.is_for_comparing {
            return Self::default();
        }
        let around = cx.atlas.series.around(id);
        let link = |file| Ref::file(cx, file);
        Self { previous: around.previous.map(link), next: around.next.map(link) }
    }
}

impl FileView {
    /// Also returns the passages of the body.
    pub fn new(cx: Context, id: FileId) -> (Self, impl Iterator<Item = PassageId> + Clone) {
        let article = &cx.wiki.corpus[id].article;
        let (title, taken) = FileText::new(cx, id).title();
        let body = without(article.tree.all(), taken);
        let (source, contents) =
            (article.path.to_string(), FileText::new(cx, id).contents(body.clone()));
        (
            Self {
                title,
                source,
                date: article.date,
                neighbours: Neighbours::new(cx, id),
                contents,
                backlinks: Backlinks::new(cx, &Page::File(id)),
            },
            body,
        )
    }
}
