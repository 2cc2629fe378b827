//! Where topics are published, and the files that go with pages.

use super::name::{Names, portable};
use super::{Atlas, Page, SitePath};
use crate::model::{TopicId, Wiki};

/// The folder of the topics, and each one's name in it.
pub struct TopicPaths {
    folder: String,
    names: Vec<String>,
}

impl TopicPaths {
    /// The folder is `topics`, unless a doc has that name.
    pub fn new(wiki: &Wiki) -> Self {
        let mut folders = Names::default();
        for doc in &wiki.corpus.docs {
            folders.numbered(doc.name.clone());
        }
        let mut names = Names::default();
        names.numbered("index".into());
        let name = |name: &str| portable(&name.replace('/', "-"));
        Self {
            folder: folders.numbered("topics".into()),
            names: wiki
                .listed_topics
                .iter()
                .map(|topic| names.numbered(name(&topic.name)))
                .collect(),
        }
    }

    pub fn index(&self) -> SitePath {
        SitePath(format!("{}/index.html", self.folder))
    }

    pub fn topic(&self, id: TopicId) -> SitePath {
        SitePath(format!("{}/{}.html", self.folder, self.name(id)))
    }

    pub fn period(&self, id: TopicId, period_name: &str) -> SitePath {
        SitePath(format!("mentions/{}/{}/{period_name}.html", self.folder, self.name(id)))
    }

    fn name(&self, id: TopicId) -> &str {
        &self.names[id.index()]
    }
}

impl Atlas {
    /// A page's copy for programs, where the llms.txt convention puts it.
    pub fn markdown_copy(&self, page: &Page) -> SitePath {
        SitePath(format!("{}.md", self.path(page).0))
    }

    /// The papers of a section's or a topic's page.
    pub fn bibliography(&self, page: &Page) -> SitePath {
        SitePath(format!("{}.bib", self.stem(page)))
    }

    /// A site with no topics has no index of them either.
    pub(super) fn topic_pages(&self) -> Vec<Page> {
        let topics = TopicId::all(&self.wiki.listed_topics).map(Page::Topic);
        topics.chain((!self.wiki.listed_topics.is_empty()).then_some(Page::Topics)).collect()
    }

    pub(super) fn topic_periods(&self) -> impl Iterator<Item = Page> {
        self.wiki.topics().iter().flat_map(|(id, topic)| {
            let periods = topic.earlier_periods().into_iter();
            periods.map(move |period| Page::TopicPeriod(id, topic.period_name(&period)))
        })
    }
}
