//! What is searched: each page, cut into chunks of neighbouring passages. A hit is a chunk.

use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3Default;

use crate::base::Date;
use crate::model::{Corpus, FileId};
use crate::parse::{Kind, Leaf, PassageId, Passages, one_line};
use crate::publish::route::Url;

/// A chunk ends at the first heading past this size, and at the first passage past twice as much.
const CHUNK_BYTES: usize = 1200;

/// A page, as search knows it.
pub struct IndexedPage {
    pub url: Url,
    pub title: String,
    pub kind: &'static str,
    /// Whether the wiki made it, rather than the team.
    pub is_generated: bool,
    /// The names of the docs that it belongs to.
    pub docs: Vec<String>,
    pub date: Option<Date>,
    /// The dates of the files that cite it, which a filter counts as its own.
    pub cited_on: Vec<Date>,
    /// The queries that mean this very page: its id, and its title.
    pub names: Vec<String>,
    pub chunks: Vec<Chunk>,
}

/// Neighbouring passages of one page.
pub struct Chunk {
    pub rank: Rank,
    /// The section filters that it passes.
    pub sections: Vec<String>,
    /// The size of its text.
    pub bytes: usize,
    source: Source,
}

enum Source {
    File {
        file: FileId,
        passages: Passages,
        /// The heading that they stand under.
        context: Option<PassageId>,
        /// The one anchor of them all, where the hit's page only quotes them.
        quoted_at: Option<String>,
    },
    Generated(Vec<String>),
}

/// A passage of a chunk.
#[derive(Hash)]
pub struct Passage<'a> {
    pub anchor: &'a str,
    pub text: &'a str,
    pub is_heading: bool,
    pub is_table_header: bool,
    /// Its leaf, if some of that is struck out or raised.
    pub marked: Option<&'a Leaf>,
}

/// What sort of text a chunk is, from the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rank {
    /// The names of a topic.
    Topic,
    Title,
    /// The text of a doc.
    Doc,
    /// An item, a dispute or a card.
    WriteUp,
    Prose,
    /// A source inventory, a list of ids or the change log.
    Listing,
}

impl Rank {
    pub const ALL: [Self; 6] =
        [Self::Topic, Self::Title, Self::Doc, Self::WriteUp, Self::Prose, Self::Listing];
}

impl IndexedPage {
    /// An entry that has no docs, dates, names or chunks yet.
    pub fn new(url: Url, kind: &'static str, title: String) -> Self {
        let (docs, cited_on, names, chunks) = Default::default();
        Self { url, title, kind, is_generated: false, docs, date: None, cited_on, names, chunks }
    }

    /// Whether it belongs to one day, and so will hardly change again.
    pub fn is_dated(&self) -> bool {
        self.date.is_some() && self.kind != "section"
    }

    /// Of all that the index says of it. It leaves out file ids, which any new file shifts.
    pub fn content_hash(&self, corpus: &Corpus) -> u128 {
        let Self { url, title, kind, is_generated, docs, date, cited_on, names, chunks } = self;
        let mut hasher = Xxh3Default::new();
        (url.to_string(), title, kind, is_generated, docs, date, cited_on, names).hash(&mut hasher);
        for chunk in chunks {
            (chunk.rank, &chunk.sections, chunk.bytes, chunk.context(corpus)).hash(&mut hasher);
            chunk.passages(corpus).for_each(|passage| passage.hash(&mut hasher));
        }
        hasher.digest128()
    }

    pub fn bytes(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.bytes).sum()
    }
}

impl Chunk {
    /// A chunk of text that no file holds.
    pub fn generated(rank: Rank, texts: Vec<String>, sections: Vec<String>) -> Self {
        let bytes = texts.iter().map(String::len).sum();
        Self { rank, sections, bytes, source: Source::Generated(texts) }
    }

    /// Cuts some passages of a file into chunks. `title`, if among them, is a chunk of its own, so
    /// that a match in it ranks as one.
    pub fn cut(
        corpus: &Corpus,
        (file, passages): (FileId, Passages),
        title: Option<PassageId>,
        rank: Rank,
        sections: &[String],
    ) -> Vec<Self> {
        let tree = &corpus[file].article.tree;
        let starting_at = |at: PassageId, rank, context| Self {
            rank,
            sections: sections.to_vec(),
            bytes: tree.text(at).len(),
            source: Source::File { file, passages: at.alone(), context, quoted_at: None },
        };
        let mut chunks = Vec::from_iter(title.map(|title| starting_at(title, Rank::Title, None)));
        let (mut context, mut is_open) = (title, false);
        for at in passages.iter().filter(|&at| !tree.text(at).is_empty()) {
            if Some(at) == title {
                is_open = false;
                continue;
            }
            let is_heading = tree.leaf(at).level().is_some();
            let room = if is_heading { CHUNK_BYTES } else { 2 * CHUNK_BYTES };
            match chunks.last_mut() {
                Some(Self { bytes, source: Source::File { passages, .. }, .. })
                    if is_open && *bytes < room =>
                {
                    *bytes += tree.text(at).len();
                    passages.end = at.next();
                }
                _ => chunks.push(starting_at(at, rank, context)),
            }
            is_open = true;
            if is_heading && corpus[file].item_at(at).is_none() {
                context = Some(at);
            }
        }
        chunks
    }

    /// The same text, as another page quotes it.
    pub fn quoted_at(mut self, anchor: &str) -> Self {
        if let Source::File { quoted_at, .. } = &mut self.source {
            *quoted_at = Some(anchor.to_owned());
        }
        self
    }

    pub fn passages<'a>(
        &'a self,
        corpus: &'a Corpus,
    ) -> Box<dyn Iterator<Item = Passage<'a>> + 'a> {
        let is_title = matches!(self.rank, Rank::Topic | Rank::Title);
        match self.source {
            Source::Generated(ref texts) => Box::new(texts.iter().map(move |text| Passage {
                anchor: "",
                text,
                is_heading: is_title,
                is_table_header: false,
                marked: None,
            })),
            Source::File { file, passages, ref quoted_at, .. } => {
                let (anchors, tree) = (&corpus[file].anchors, &corpus[file].article.tree);
                let passage = move |at| Passage {
                    anchor: quoted_at.as_deref().unwrap_or(anchors.get(at)),
                    text: tree.text(at),
                    is_heading: is_title || tree.leaf(at).level().is_some(),
                    is_table_header: tree.leaf(at).kind == Kind::Row { is_header: true },
                    marked: Some(tree.leaf(at)).filter(|leaf| !leaf.is_plain()),
                };
                Box::new(passages.iter().map(passage).filter(|passage| !passage.text.is_empty()))
            }
        }
    }

    /// The heading that it stands under, or nothing.
    pub fn context(&self, corpus: &Corpus) -> String {
        match self.source {
            Source::File { file, context: Some(heading), .. } => one_line(
                &corpus.words.filler.elide(&corpus[file].article.tree.leaf(heading).title()),
            ),
            _ => String::new(),
        }
    }
}
