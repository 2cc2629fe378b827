//! The files that go with pages, for programs to read: Markdown copies, BibTeX and `llms.txt`.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::Site;
use crate::base::Diagnostic;
use crate::publish::bibtex::bibliography;
use crate::publish::route::{Atlas, Page, SitePath};
use crate::publish::view::{self, Context, HoverCard, Ref, ReportView, SectionView, TopicView};
use crate::publish::worklist::Pending;

/// How one such file is made.
pub enum Companion {
    /// Leads to the Markdown copies.
    LlmsTxt,
    Markdown(Page),
    Bibliography(Page),
}

/// A heading of `llms.txt`, and the links under it.
#[derive(Serialize)]
struct LinkList {
    title: String,
    links: Vec<Ref>,
}

impl Companion {
    pub fn all(atlas: &Atlas) -> BTreeMap<SitePath, Self> {
        let of_page = |page: Page| {
            let has_papers = matches!(page, Page::Section(..) | Page::Topic(_))
                && !view::papers_of_page(&atlas.wiki, &page).is_empty();
            let papers =
                has_papers.then(|| (atlas.bibliography(&page), Self::Bibliography(page.clone())));
            papers.into_iter().chain([(atlas.markdown_copy(&page), Self::Markdown(page))])
        };
        let mut all: BTreeMap<_, _> =
            copied_pages(atlas).into_par_iter().flat_map_iter(of_page).collect();
        all.insert(SitePath::llms_txt(), Self::LlmsTxt);
        all
    }
}

/// The pages that have a Markdown copy. A doc's own page shows its front, which is a section too.
fn copied_pages(atlas: &Atlas) -> Vec<Page> {
    let wiki = &atlas.wiki;
    let mut pages = Vec::new();
    for doc in wiki.corpus.doc_ids() {
        let sections = wiki.sections(doc).iter().filter(|section| section.has_page());
        pages.extend(sections.map(|section| Page::Section(doc, section.key.clone())));
        pages.extend([Page::Pending(doc), Page::Disputes(doc)]);
        pages.extend(wiki.weeks(doc).into_iter().map(|monday| Page::Week(doc, monday)));
    }
    pages.extend(wiki.topics().iter().map(|(id, _)| Page::Topic(id)));
    pages.push(Page::Papers);
    pages
}

impl Site {
    pub(super) fn render_companion(
        &self,
        path: &SitePath,
        companion: &Companion,
    ) -> Result<String, Diagnostic> {
        let root = path.root();
        let cx = self.context(&root);
        match companion {
            Companion::LlmsTxt => self.theme.markdown(
                "llms",
                self.base_url(),
                json!({ "lists": self.link_lists(cx) }),
            ),
            Companion::Bibliography(page) => {
                Ok(bibliography(cx.wiki, view::papers_of_page(cx.wiki, page)))
            }
            Companion::Markdown(page @ Page::Section(doc, key)) => {
                let (view, text) =
                    (SectionView::whole(cx, *doc, key), view::text_as_markdown(cx, page));
                self.theme.markdown("section", &root, json!({ "view": view, "text": text }))
            }
            Companion::Markdown(Page::Topic(id)) => {
                self.theme.markdown("topic", &root, TopicView::new(cx, *id))
            }
            Companion::Markdown(Page::Pending(doc)) => {
                Ok(Pending::new(cx.atlas, *doc, None).markdown(cx.words) + "\n")
            }
            Companion::Markdown(Page::Week(doc, monday)) => {
                self.theme.markdown("report", &root, ReportView::of_week(cx, *doc, *monday))
            }
            Companion::Markdown(index) => {
                let name = HoverCard::of(cx, index).title;
                let table = self
                    .theme
                    .indexes
                    .iter()
                    .find(|made| made.page == *index)
                    .map(|made| &made.table);
                self.theme.markdown("table", &root, json!({ "name": name, "table": table }))
            }
        }
    }

    /// One for each doc, then the topics, then the papers.
    fn link_lists(&self, cx: Context) -> Vec<LinkList> {
        let mut lists: Vec<LinkList> = Vec::new();
        for page in copied_pages(cx.atlas) {
            let (title, name) = match &page {
                Page::Section(doc, key) if cx.wiki.sections(*doc)[key].passages().is_none() => {
                    continue;
                }
                Page::Section(doc, key) => {
                    (&*cx.wiki.corpus[*doc].name, Ref::section(cx, *doc, key).text)
                }
                Page::Pending(doc) | Page::Disputes(doc) => {
                    (&*cx.wiki.corpus[*doc].name, HoverCard::of(cx, &page).title)
                }
                Page::Topic(id) => (cx.word("topics"), cx.wiki.topics()[*id].name.clone()),
                _ => (cx.word("papers"), cx.word("papers").to_owned()),
            };
            let link = Ref::new(name, cx.atlas.markdown_copy(&page).url());
            match lists.last_mut().filter(|list| list.title == title) {
                Some(list) => list.links.push(link),
                None => lists.push(LinkList { title: title.to_owned(), links: vec![link] }),
            }
        }
        lists
    }
}
