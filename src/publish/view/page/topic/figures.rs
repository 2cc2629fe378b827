//! A topic's figures, each as written, with where it comes from and what disputes it.

use serde::Serialize;

use super::Room;
use crate::base::distinct;
use crate::model::{Attributed, Inference, TopicMention};
use crate::parse::Stance;
use crate::publish::route::Url;
use crate::publish::view::part::place::{place_name, place_ref};
use crate::publish::view::part::quote::{Cell, Quote, Quoter};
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
    shown: Vec<StatementView>,
    folded: Vec<StatementView>,
}

#[derive(Serialize)]
struct StatementView {
    /// A clause, or a row whose columns have no names.
    quote: Option<Quote>,
    cells: Vec<Cell>,
    url: Url,
    /// The file, and the line on which its passage starts.
    path: SourcePath,
    line: usize,
    stance: Stance,
    /// The item, dispute, section or heading, with its file's date.
    place: Ref,
    /// The source field of its item. A figure that the item only quotes from elsewhere has no source here.
    source: Option<String>,
    disputes: Vec<Ref>,
    /// The heading that ties it to the topic, where it does not name the topic itself.
    heading: Option<String>,
    /// Likewise, the first cell of the row above, where its own is blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_above: Option<String>,
    /// The lines that open the lists around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<String>,
}

impl Figures {
    pub fn new<'a>(
        cx: Context,
        mentions: impl Iterator<Item = &'a TopicMention>,
        mut room: Room,
    ) -> Self {
        let groups = cx.wiki.topics().figure_groups(cx.wiki, mentions);
        let count = groups.iter().map(Vec::len).sum();
        let mut figures = Self { groups: Vec::new(), count, left_out: count };
        for statements in groups {
            let mut group = Group { shown: Vec::new(), folded: Vec::new() };
            for found in &statements {
                let statement = StatementView::new(cx, found);
                if !room.take(statement.bytes()) {
                    break;
                }
                figures.left_out -= 1;
                group.add(statement, found.statement.is_second_hand);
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
    fn add(&mut self, statement: StatementView, is_second_hand: bool) {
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

impl StatementView {
    fn new(cx: Context, Attributed { statement, inference }: &Attributed) -> Self {
        let (id, passage) = (statement.file, statement.passage);
        let article = &cx.wiki.corpus[id].article;
        let marked: Vec<_> = statement.figures.iter().map(|(_, range)| range.clone()).collect();
        let quoter = Quoter::new(cx, id, passage).marking(&marked);
        let cells = quoter.cells(&statement.range);
        let disputes =
            distinct(marked.iter().flat_map(|at| cx.wiki.open_disputes_at(id, passage, at)));
        let first_cell = |passage| {
            let cell = article.tree.leaf(passage).cells().next().unwrap_or_default();
            Quoter::new(cx, id, passage).exactly(cell).text
        };
        let (heading, cell_above) = match *inference {
            Some(Inference::Heading(heading)) => (Some(place_name(cx, id, heading)), None),
            Some(Inference::RowAbove(row)) => (None, Some(first_cell(row))),
            None => (None, None),
        };
        let opening_lines = statement.opening_lines.iter().map(|&line| first_cell(line));
        let place = place_ref(cx, id, passage);
        Self {
            quote: cells.is_empty().then(|| quoter.clause(&statement.range)),
            cells,
            url: cx.atlas.passage_url(id, passage),
            path: article.path.clone(),
            line: article.tree[passage].line,
            stance: statement.stance(cx.wiki),
            source: statement.source(cx.wiki),
            disputes: Ref::last_disputes(cx, disputes.into_iter(), || place.url.clone()),
            place,
            heading,
            cell_above,
            lead: opening_lines.reduce(|outer, inner| format!("{outer} › {inner}")),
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
