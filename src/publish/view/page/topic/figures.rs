//! A topic's figures, each as written, with where it comes from and what disputes it.

use serde::Serialize;

use super::Room;
use crate::model::{FigureStatement, Inference, TopicMention};
use crate::parse::Leaf;
use crate::publish::route::Url;
use crate::publish::view::part::place::{place_name, place_ref};
use crate::publish::view::part::quote::{Cell, Quote, cells};
use crate::publish::view::{Context, Ref};
use crate::source::SourcePath;

/// How many statements of a group start unfolded.
const UNFOLDED: usize = 4;

/// Groups of statements with equal figures.
#[derive(Serialize)]
pub struct Figures {
    groups: Vec<Group>,
    count: usize,
    /// How many of the oldest statements the page has no room for.
    left_out: usize,
}

#[derive(Serialize)]
struct Group {
    /// The first statement of each item or doc, and any whose disputes would else be hidden.
    shown: Vec<Statement>,
    folded: Vec<Statement>,
}

#[derive(Serialize)]
struct Statement {
    /// A clause, or a row whose columns have no names.
    quote: Option<Quote>,
    cells: Vec<Cell>,
    url: Url,
    /// The file, and the line on which its passage starts.
    path: SourcePath,
    line: usize,
    stance: &'static str,
    /// The item, dispute, section or heading, with its file's date.
    place: Ref,
    /// Whom its item credits. A figure that the item only quotes from elsewhere has no source here.
    source: Option<String>,
    disputes: Vec<Ref>,
    /// The heading that ties it to the topic, where it does not name the topic itself.
    heading: Option<String>,
    /// Likewise, the first cell of the row above, where its own is blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_above: Option<String>,
    /// The lines that lead it in a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<String>,
}

impl Figures {
    pub fn new<'a>(
        cx: Context,
        mentions: impl Iterator<Item = &'a TopicMention>,
        mut room: Room,
    ) -> Self {
        let groups = cx.wiki.figure_groups(mentions);
        let count = groups.iter().map(Vec::len).sum();
        let mut figures = Self { groups: Vec::new(), count, left_out: count };
        for statements in groups {
            let mut group = Group { shown: Vec::new(), folded: Vec::new() };
            for found in &statements {
                let statement = Statement::new(cx, found);
                if !room.take(statement.bytes()) {
                    break;
                }
                figures.left_out -= 1;
                group.add(statement, found.is_second_hand);
            }
            if group.shown.is_empty() {
                break;
            }
            figures.groups.push(group);
        }
        figures
    }
}

impl Group {
    fn add(&mut self, statement: Statement, is_second_hand: bool) {
        let is_shown = |dispute: &Ref| {
            self.shown
                .iter()
                .flat_map(|other| &other.disputes)
                .any(|other| other.url == dispute.url)
        };
        let is_new_place = self.shown.iter().all(|other| other.place.url != statement.place.url);
        let is_wanted = self.shown.is_empty()
            || !statement.disputes.iter().all(is_shown)
            || !is_second_hand && is_new_place && self.shown.len() < UNFOLDED;
        if is_wanted { &mut self.shown } else { &mut self.folded }.push(statement);
    }
}

impl Statement {
    fn new(cx: Context, found: &FigureStatement) -> Self {
        let (id, passage) = (found.file, found.passage);
        let tree = &cx.wiki.corpus[id].article.tree;
        let marked: Vec<_> = found.figures.iter().map(|(_, range)| range.clone()).collect();
        let cells = cells(cx, tree, passage, &found.range, &marked);

        let disputes = cx.wiki.open_disputes_at(id, passage).into_iter();
        let first_cell = |leaf: &Leaf| {
            Quote::exact(cx, leaf, &leaf.cells().next().unwrap_or_default(), &[]).text
        };
        let (heading, cell_above) = match found.inference {
            Some(Inference::Heading(heading)) => (Some(place_name(cx, id, heading)), None),
            Some(Inference::RowAbove(row)) => (None, Some(first_cell(tree.leaf(row)))),
            None => (None, None),
        };
        Self {
            quote: cells
                .is_empty()
                .then(|| Quote::new(cx, tree.leaf(passage), &found.range, &marked)),
            cells,
            url: cx.atlas.passage_url(id, passage),
            path: cx.wiki.corpus[id].article.path.clone(),
            line: tree[passage].line,
            stance: match cx
                .wiki
                .corpus
                .words
                .caveats
                .within(tree.text(passage), found.range.clone())
                .next()
            {
                Some(_) => "doubted",
                None => "asserted",
            },
            place: place_ref(cx, id, passage),
            source: (!found.is_second_hand)
                .then(|| cx.wiki.credit(id, passage, &found.range))
                .flatten(),
            disputes: disputes.map(|(doc, id)| Ref::dispute(cx, doc, id)).collect(),
            heading,
            cell_above,
            lead: found
                .leads
                .iter()
                .map(|&lead| first_cell(tree.leaf(lead)))
                .reduce(|outer, inner| format!("{outer} › {inner}")),
        }
    }

    /// About how much of a page it takes.
    fn bytes(&self) -> usize {
        let quotes = self.quote.iter().chain(self.cells.iter().map(|cell| &cell.quote));
        let remarks = [&self.source, &self.heading, &self.cell_above, &self.lead];
        let words = self.cells.iter().map(|cell| &cell.header).chain(remarks.into_iter().flatten());
        quotes.map(|quote| quote.html.len() + Room::MARKUP_BYTES).sum::<usize>()
            + words.chain([&self.place.text]).map(String::len).sum::<usize>()
            + self.url.len()
            + (2 + self.disputes.len()) * Room::MARKUP_BYTES
    }
}
