//! Topics: the names that `[topics]` lists, and every place where the text uses one.
//!
//! [`Topics::find`] reads all files once with a `finder`, which also knows the papers' short names
//! (`short_name`). It notes each mention, and each doc's last `removal` of one.
//! The rest is worked out when a page asks for it: the `timeline` of distinct clauses, its `period`s,
//! what is `related`, and the `attribution` of `figures`.

mod attribution;
mod figures;
mod finder;
mod period;
mod related;
mod removal;
mod short_name;
mod suggest;
mod timeline;

use std::cmp::Reverse;
use std::ops::{Index, Range};
use std::sync::OnceLock;

pub use attribution::{Attributed, Inference};
pub use period::Period;
use rayon::prelude::*;
pub use timeline::{Clause, Standing};

use self::finder::NameFinder;
use self::related::Related;
use self::short_name::ShortNames;
use super::corpus::{DocId, FileId};
use super::history::Event;
use crate::base::{ArxivId, Date, TopicConfig, compacted};
use crate::model::filings::ProposalId;
use crate::model::graph::Graph;
use crate::model::links::Link;
use crate::parse::{Kind, Leaf, PassageId, Passages, Style, clause_with_doubts};

/// A topic, by its place in `[topics]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TopicId(usize);

/// All topics, and the names that each file uses.
pub struct Topics {
    all: Vec<Topic>,
    /// For each file, in reading order.
    names: Vec<Vec<Name>>,
    short_names: ShortNames,
}

/// A name with its other spellings, and where they are written.
pub struct Topic {
    pub name: String,
    pub aliases: Vec<String>,
    /// In today's text of the docs, in reading order.
    pub in_docs: Vec<TopicMention>,
    /// In briefings and notes: the undated first, then from the oldest.
    pub by_date: Vec<TopicMention>,
    /// For each doc that has had one, the last version to drop a mention.
    pub removals: Vec<(DocId, Event)>,
    /// Made on first use, and shared by the topic's pages.
    clauses: OnceLock<Vec<Clause>>,
    related: OnceLock<Related>,
}

/// One use of a topic's name. What pages ask of its passage is noted while that is at hand.
pub struct TopicMention {
    pub file: FileId,
    /// The file's date.
    pub date: Option<Date>,
    pub passage: PassageId,
    pub range: Range<usize>,
    /// Found on first use, since only a topic's own pages quote it.
    clause: OnceLock<Range<usize>>,
    pub standing: Standing,
    pub is_in_heading: bool,
    /// The item that holds it.
    item: Option<ProposalId>,
    /// Whether the passage that holds this name also cites a paper.
    is_beside_a_paper: bool,
}

/// A topic's name or a paper's short name, where it is written.
struct Name {
    passage: PassageId,
    range: Range<usize>,
    named: Named,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Named {
    Topic(TopicId),
    /// By its place among the [`ShortNames`].
    Paper(usize),
}

/// Where a name in a passage leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameTarget<'a> {
    Topic(TopicId),
    Paper(&'a ArxivId),
}

impl TopicId {
    pub fn all(listed: &[TopicConfig]) -> impl Iterator<Item = Self> {
        (0..listed.len()).map(Self)
    }

    pub(super) fn named(name: &str, listed: &[TopicConfig]) -> Option<Self> {
        let having = |is_same: &dyn Fn(&str) -> bool| {
            listed.iter().position(|topic| topic.spellings().any(is_same))
        };
        let found = having(&|spelling| spelling == name);
        let folded = |text: &str| text.to_lowercase().replace(' ', "");
        found.or_else(|| having(&|spelling| folded(spelling) == folded(name))).map(Self)
    }

    /// For lists that hold one value for each topic.
    pub fn index(self) -> usize {
        self.0
    }
}

impl TopicMention {
    /// The clause around it.
    pub fn clause(&self, graph: &Graph) -> &Range<usize> {
        self.clause.get_or_init(|| {
            let text = graph.corpus[self.file].article.tree.text(self.passage);
            clause_with_doubts(text, &self.range, &graph.corpus.words)
        })
    }
}

impl Topic {
    /// The mentions in the docs, then the others by date.
    pub fn mentions(&self) -> impl DoubleEndedIterator<Item = &TopicMention> {
        self.in_docs.iter().chain(&self.by_date)
    }

    /// The mentions in what the docs say today, without disputes, change logs and lists of ids.
    pub fn stated_in_docs(&self, graph: &Graph) -> Vec<&TopicMention> {
        let states = |mention: &&TopicMention| {
            let file = &graph.corpus[mention.file];
            mention.standing != Standing::Listed && file.definition_at(mention.passage).is_none()
        };
        self.in_docs.iter().filter(states).collect()
    }

    /// Its name, then its aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str)
    }

    /// How often any of its spellings is written.
    pub fn mention_count(&self) -> usize {
        self.in_docs.len() + self.by_date.len()
    }

    fn unmentioned(TopicConfig { name, aliases }: TopicConfig) -> Self {
        let (in_docs, by_date, removals, clauses, related) = Default::default();
        Self { name, aliases, in_docs, by_date, removals, clauses, related }
    }
}

impl Topics {
    pub(super) fn find(graph: &Graph, configured: &[TopicConfig]) -> Self {
        let short_names = ShortNames::new(&graph.papers);
        let mut spellings = Vec::new();
        for (topic, id) in configured.iter().zip((0..).map(TopicId)) {
            spellings.extend(topic.spellings().map(|spelling| (spelling, Named::Topic(id))));
        }
        let of_papers = short_names.spellings(configured);
        let of_papers = of_papers.iter().map(|(name, index)| (&**name, Named::Paper(*index)));
        // Sought apart, or a short name that is then dropped would hide a topic within it.
        let mut papers = scan(graph, &NameFinder::new(of_papers));
        short_names.keep_distinctive(graph, &mut papers);
        let finder = NameFinder::new(spellings);
        let topics = scan(graph, &finder);
        let names: Vec<_> = topics.into_iter().zip(papers).map(|(a, b)| merged(a, b)).collect();
        let mut all = gather(graph, &names, configured);
        removal::note_last(&graph.corpus, &finder, &mut all);
        Self { all, names, short_names }
    }

    /// In the order of `[topics]`.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (TopicId, &Topic)> {
        self.all.iter().enumerate().map(|(index, topic)| (TopicId(index), topic))
    }

    fn names_within(&self, file: FileId, passages: Passages) -> &[Name] {
        let all = &self.names[file.0];
        let from = |passage| all.partition_point(|name| name.passage < passage);
        &all[from(passages.start)..from(passages.end)]
    }
}

impl Index<TopicId> for Topics {
    type Output = Topic;

    fn index(&self, id: TopicId) -> &Topic {
        &self.all[id.0]
    }
}

impl Topics {
    /// What a name would gather if `[topics]` listed it alone.
    pub fn unlisted(graph: &Graph, name: &str) -> Topic {
        let spelling =
            name.contains(char::is_alphanumeric).then_some((name, Named::Topic(TopicId(0))));
        let config = TopicConfig { name: name.to_owned(), aliases: Vec::new() };
        let finder = NameFinder::new(spelling);
        let mut alone = gather(graph, &scan(graph, &finder), &[config]);
        removal::note_last(&graph.corpus, &finder, &mut alone);
        alone.remove(0)
    }

    /// The names that link in a passage: the first of each that is not within a link already. A
    /// paper that the passage cites needs no second link.
    pub fn name_links(
        &self,
        graph: &Graph,
        file: FileId,
        passage: PassageId,
    ) -> Vec<(Range<usize>, NameTarget<'_>)> {
        let leaf = graph.corpus[file].article.tree.leaf(passage);
        let names = self.names_within(file, passage.alone());
        // A click on a summary has to open its fold.
        if names.is_empty() || leaf.kind == Kind::Summary {
            return Vec::new();
        }
        let links = graph.links.within(file, passage.alone());
        let mut linked: Vec<(Range<usize>, NameTarget)> = Vec::new();
        for name in names {
            let target = match name.named {
                Named::Topic(id) => NameTarget::Topic(id),
                Named::Paper(index) => NameTarget::Paper(self.short_names.paper(index)),
            };
            let cites_it = |link: &Link| link.paper.as_ref().map(NameTarget::Paper) == Some(target);
            if linked.iter().all(|(_, earlier)| *earlier != target)
                && !is_in_link(leaf, links, &name.range)
                && !links.iter().any(cites_it)
            {
                linked.push((name.range.clone(), target));
            }
        }
        linked
    }
}

fn is_in_link(leaf: &Leaf, links: &[Link], name: &Range<usize>) -> bool {
    let overlaps = |range: &Range<usize>| range.start < name.end && name.start < range.end;
    links.iter().any(|link| overlaps(&link.range))
        || leaf
            .marks
            .iter()
            .any(|mark| matches!(mark.style, Style::Link(_)) && overlaps(&mark.range))
}

/// The names in each file.
fn scan(graph: &Graph, finder: &NameFinder<Named>) -> Vec<Vec<Name>> {
    let files: Vec<_> = graph.corpus.files().map(|(_, file)| &file.article.tree).collect();
    let names = files.into_par_iter().map(|tree| {
        let mut names = Vec::new();
        for passage in tree.all() {
            let found = finder.find(tree.leaf(passage)).into_iter();
            names.extend(found.map(|(range, named)| Name { passage, range, named }));
        }
        names
    });
    names.collect()
}

/// The names of one file, in reading order. Of two that overlap, the earlier or longer stays.
fn merged(mut names: Vec<Name>, others: Vec<Name>) -> Vec<Name> {
    names.extend(others);
    names.sort_by_key(|name| (name.passage, name.range.start, Reverse(name.range.end)));
    names.dedup_by(|next, kept| next.passage == kept.passage && next.range.start < kept.range.end);
    compacted(names)
}

/// Turns the names of each file into the mentions of each topic.
fn gather(graph: &Graph, names: &[Vec<Name>], configured: &[TopicConfig]) -> Vec<Topic> {
    let mut topics: Vec<_> = configured.iter().cloned().map(Topic::unmentioned).collect();
    let mut files: Vec<_> = graph.corpus.files().collect();
    files.sort_by_key(|(id, file)| (file.article.date.filter(|_| !file.is_doc()), *id));
    let found: Vec<_> =
        files.par_iter().map(|&(id, _)| mentions_in(graph, id, &names[id.0])).collect();
    for (TopicId(index), mention) in found.into_iter().flatten() {
        let (topic, is_in_doc) = (&mut topics[index], graph.corpus[mention.file].is_doc());
        if is_in_doc { &mut topic.in_docs } else { &mut topic.by_date }.push(mention);
    }
    topics.into_iter().map(|topic| Topic { by_date: compacted(topic.by_date), ..topic }).collect()
}

fn mentions_in(graph: &Graph, file: FileId, names: &[Name]) -> Vec<(TopicId, TopicMention)> {
    let article = &graph.corpus[file].article;
    let mut mentions = Vec::new();
    for of_passage in names.chunk_by(|a, b| a.passage == b.passage) {
        let passage = of_passage[0].passage;
        let (leaf, links) = (article.tree.leaf(passage), graph.links.within(file, passage.alone()));
        let standing = graph.standing(file, passage);
        let item = graph.proposal_at(file, passage).map(|item| item.id);
        let is_beside_a_paper = links.iter().any(|link| link.paper.is_some());
        for name in of_passage {
            let Named::Topic(topic) = name.named else { continue };
            let mention = TopicMention {
                file,
                date: article.date,
                passage,
                range: name.range.clone(),
                clause: OnceLock::new(),
                standing,
                is_in_heading: leaf.level().is_some(),
                item,
                is_beside_a_paper,
            };
            mentions.push((topic, mention));
        }
    }
    mentions
}
