//! What mentions a page: grouped by item, ranked by role and recency, each quoting its clause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use chrono::Datelike;
use serde::Serialize;

use super::card::HoverCard;
use super::place::item_or_dispute_start;
use super::quote::Quoter;
use crate::model::{FileId, Link, Mention, MentionRole, Target, Wiki};
use crate::parse::{PassageId, clause_with_doubts, one_line};
use crate::publish::route::{Page, Url};
use crate::publish::view::{Context, Ref};

/// Past this many groups, a page shows its best and links to a page for each month.
pub const GROUPS_PER_PAGE: usize = 60;

/// A group quotes this many of its passages, and links to the rest.
const QUOTES_PER_GROUP: usize = 3;
const LINKS_PER_GROUP: usize = 40;

/// The mentions of a page, quoted and grouped by where they stand.
#[derive(Default, Serialize)]
pub struct Backlinks {
    citing: Vec<Group>,
    /// Inventories and bare lists of ids, which fold to a count.
    listing: Vec<Group>,
    months: Vec<Ref>,
}

#[derive(Serialize)]
struct Group {
    source: Ref,
    /// The item, dispute, part or section within the source.
    place: Option<String>,
    role: MentionRole,
    quotes: Vec<Citation>,
    more: Vec<Url>,
    /// How many passages are neither quoted nor linked.
    unlisted: usize,
}

/// A reference, with the rest of its clause.
#[derive(Serialize)]
struct Citation {
    before: String,
    reference: String,
    after: String,
    url: Url,
}

/// One month of the mentions that overflow a page.
#[derive(Serialize)]
pub struct MentionsView {
    subject: Ref,
    month: String,
    backlinks: Backlinks,
}

/// The mentions within one item, dispute, part or section, one for each passage.
struct Gathered<'a> {
    file: FileId,
    /// The passage that names the place.
    heading: Option<PassageId>,
    role: MentionRole,
    mentions: Vec<&'a Mention>,
}

/// The pages that take the mentions for which `page` has no room.
pub fn overflow_pages(wiki: &Wiki, page: &Page) -> Vec<Page> {
    let mentions: usize =
        backlink_targets(wiki, page).iter().map(|target| wiki.links.mentions(target).len()).sum();
    if mentions <= GROUPS_PER_PAGE {
        return Vec::new();
    }
    months(wiki, &gather(wiki, page))
        .into_iter()
        .map(|month| Page::Mentions(Box::new(page.clone()), month))
        .collect()
}

fn months(wiki: &Wiki, groups: &[Gathered]) -> Vec<String> {
    let overflowing = groups.iter().filter(|_| groups.len() > GROUPS_PER_PAGE);
    let files: BTreeSet<_> = overflowing.map(|group| group.file).collect();
    let months: BTreeSet<_> = files.into_iter().map(|file| month(wiki, file)).collect();
    months.into_iter().rev().collect()
}

fn month(wiki: &Wiki, file: FileId) -> String {
    wiki.corpus[file]
        .article
        .date
        .map_or_else(|| "undated".into(), |date| format!("{}-{:02}", date.year(), date.month()))
}

fn gather<'a>(wiki: &'a Wiki, page: &Page) -> Vec<Gathered<'a>> {
    // A dispute's page shows its definitions whole.
    let is_shown_whole = |mention: &&Mention| {
        matches!(page, Page::Dispute(..)) && mention.role == MentionRole::Defines
    };
    let mut groups: BTreeMap<_, Vec<&Mention>> = BTreeMap::new();
    for mention in backlink_targets(wiki, page)
        .iter()
        .flat_map(|target| wiki.links.mentions(target))
        .filter(|mention| !is_shown_whole(mention))
    {
        let heading = place(wiki, mention.file, wiki.links.of(mention).passage);
        groups
            .entry((mention.file, heading, mention.role == MentionRole::Lists))
            .or_default()
            .push(mention);
    }
    let groups = groups.into_iter().map(|((file, heading, _), mut mentions)| {
        let passage = |mention: &Mention| wiki.links.of(mention).passage;
        mentions.sort_by_key(|mention| (passage(mention), mention.role));
        mentions.dedup_by_key(|mention| passage(mention));
        let role = mentions.iter().map(|mention| mention.role).min().unwrap_or(MentionRole::Lists);
        // A line that holds only the id says nothing, so it is quoted last.
        let tree = &wiki.corpus[file].article.tree;
        mentions.sort_by_key(|mention| {
            tree.text(passage(mention)).len() < wiki.links.of(mention).range.len() + 20
        });
        Gathered { file, heading, role, mentions }
    });
    let mut groups: Vec<_> = groups.collect();
    groups.sort_by_key(|group| {
        let file = &wiki.corpus[group.file];
        (group.role, !file.is_doc(), Reverse(file.article.date))
    });
    groups
}

fn place(wiki: &Wiki, id: FileId, passage: PassageId) -> Option<PassageId> {
    let file = &wiki.corpus[id];
    let section = || {
        wiki.section_at(id, passage)
            .filter(|(_, section)| !section.is_front())?
            .1
            .passages()
            .map(|(_, passages)| passages.start)
    };
    let part = || Some(file.part_at(passage)?.passages.start);
    item_or_dispute_start(file, passage).or_else(part).or_else(section)
}

impl Backlinks {
    pub fn new(cx: Context, page: &Page) -> Self {
        let groups = gather(cx.wiki, page);
        let month = |month: String| {
            Ref::new(month.clone(), cx.atlas.url(&Page::Mentions(Box::new(page.clone()), month)))
        };
        let months = months(cx.wiki, &groups).into_iter().map(month).collect();
        // A section's page has a list of the items filed under it.
        let shown =
            groups.iter().filter(|group| group.role != MentionRole::Files).take(GROUPS_PER_PAGE);
        Self { months, ..Self::quoting(cx, shown) }
    }

    fn quoting<'g>(cx: Context, groups: impl Iterator<Item = &'g Gathered<'g>>) -> Self {
        let (listing, citing) = groups
            .map(|group| Group::new(cx, group))
            .partition(|group| group.role == MentionRole::Lists);
        Self { citing, listing, months: Vec::new() }
    }
}

impl MentionsView {
    pub fn new(cx: Context, page: &Page, wanted: &str) -> Self {
        let subject = Ref::new(HoverCard::of(cx, page).title, cx.atlas.url(page));
        let groups = gather(cx.wiki, page);
        Self {
            subject,
            month: wanted.to_owned(),
            backlinks: Backlinks::quoting(
                cx,
                groups.iter().filter(|group| month(cx.wiki, group.file) == wanted),
            ),
        }
    }
}

impl Citation {
    fn new(cx: Context, file: FileId, link: &Link) -> Self {
        let text = cx.wiki.corpus[file].article.tree.text(link.passage);
        let clause = clause_with_doubts(text, &link.range, &cx.wiki.corpus.words);
        let quote = Quoter::new(cx, file, link.passage)
            .marking(std::slice::from_ref(&link.range))
            .clause(&clause);
        let reference = quote.marked.unwrap_or_default();
        Self {
            before: quote.text[..reference.start].to_owned(),
            after: quote.text[reference.end..].to_owned(),
            reference: quote.text[reference].to_owned(),
            url: cx.atlas.passage_url(file, link.passage),
        }
    }
}

impl Group {
    fn new(cx: Context, group: &Gathered) -> Self {
        let file = &cx.wiki.corpus[group.file];
        let links = group.mentions.iter().map(|mention| cx.wiki.links.of(mention));
        let filler = &cx.wiki.corpus.words.filler;
        let url = |passage| cx.atlas.passage_url(group.file, passage);
        let quotes =
            links.clone().take(QUOTES_PER_GROUP).map(|link| Citation::new(cx, group.file, link));
        let place = group.heading.map(|heading| {
            match (file.definition_at(heading), cx.wiki.section_at(group.file, heading)) {
                (Some(dispute), _) => format!("{} {}", dispute.id, dispute.title),
                (None, Some((_, section))) => section.heading.name(),
                (None, None) => one_line(&filler.strip(&file.article.tree.leaf(heading).title())),
            }
        });
        Self {
            source: match file.owner().filter(|_| file.is_doc()) {
                Some(doc) => Ref::doc(cx, doc),
                None => Ref::file(cx, group.file),
            },
            place,
            role: group.role,
            quotes: quotes.collect(),
            more: links
                .skip(QUOTES_PER_GROUP)
                .take(LINKS_PER_GROUP)
                .map(|link| url(link.passage))
                .collect(),
            unlisted: group.mentions.len().saturating_sub(QUOTES_PER_GROUP + LINKS_PER_GROUP),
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
