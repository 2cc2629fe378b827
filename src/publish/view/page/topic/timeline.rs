//! A topic's clauses, under the files that first said them, from the newest.

use serde::Serialize;

use super::Room;
use crate::base::Date;
use crate::model::{Clause, Period, Standing, Topic};
use crate::publish::route::Url;
use crate::publish::view::part::place::{place_name, place_of};
use crate::publish::view::part::quote::{Quote, Quoter};
use crate::publish::view::{Context, Ref};

/// What was first said of a topic in one period.
#[derive(Serialize)]
pub struct Timeline {
    files: Vec<SaidInFile>,
    clause_count: usize,
    /// How many of the oldest clauses the page has no room for.
    left_out: usize,
}

#[derive(Serialize)]
struct SaidInFile {
    source: Ref,
    places: Vec<SaidInPlace>,
    /// Those in its inventory of sources or its lists of ids, which start folded.
    listed: Vec<Said>,
}

#[derive(Serialize)]
struct SaidInPlace {
    /// The item, dispute or heading.
    name: Option<String>,
    clauses: Vec<Said>,
}

#[derive(Serialize)]
struct Said {
    text: String,
    /// The same, with the name marked.
    html: String,
    url: Url,
    /// How often it is said up to the end of the period.
    count: usize,
    /// The last day of those, if that is not the first.
    until: Option<Date>,
}

impl Timeline {
    pub fn new(cx: Context, topic: &Topic, period: &Period, mut room: Room) -> Self {
        let clauses = topic.clauses(cx.wiki, period);
        let mut timeline =
            Self { files: Vec::new(), clause_count: clauses.len(), left_out: clauses.len() };
        let file_of = |clause: &Clause| topic.by_date[clause.mention].file;
        for of_file in clauses.chunk_by(|a, b| file_of(a) == file_of(b)).rev() {
            let file = file_of(&of_file[0]);
            let mut entry =
                SaidInFile { source: Ref::file(cx, file), places: Vec::new(), listed: Vec::new() };
            room.take(entry.source.text.len() + entry.source.url.len() + Room::MARKUP_BYTES);
            let mut last_place = None;
            for clause in of_file {
                let (said, passage) =
                    (Said::new(cx, topic, clause, period), topic.by_date[clause.mention].passage);
                if !room.take(said.html.len() + said.url.len() + Room::MARKUP_BYTES) {
                    break;
                }
                timeline.left_out -= 1;
                if topic.by_date[clause.mention].standing == Standing::Listed {
                    entry.listed.push(said);
                    continue;
                }
                let place = place_of(cx, file, passage);
                match entry.places.last_mut().filter(|_| last_place == place) {
                    Some(group) => group.clauses.push(said),
                    None => {
                        let name = place.map(|place| place_name(cx, file, place));
                        room.take(name.as_ref().map_or(0, String::len));
                        entry.places.push(SaidInPlace { name, clauses: vec![said] });
                    }
                }
                last_place = place;
            }
            if entry.places.is_empty() && entry.listed.is_empty() {
                break;
            }
            timeline.files.push(entry);
        }
        timeline
    }
}

impl Said {
    fn new(cx: Context, topic: &Topic, clause: &Clause, period: &Period) -> Self {
        let mention = &topic.by_date[clause.mention];
        let name = std::slice::from_ref(&mention.range);
        let quoter = Quoter::new(cx, mention.file, mention.passage).marking(name);
        let Quote { text, html, .. } = match &quoter.cells(mention.clause(cx.wiki))[..] {
            [] => quoter.clause(mention.clause(cx.wiki)),
            cells => Quote::of_cells(cells),
        };
        // Later repeats are not counted, so that the page of a past period never changes.
        let repeats = || clause.repeats.iter().filter(|&&repeat| repeat < period.end);
        let last_day = repeats().filter_map(|&repeat| topic.by_date[repeat].date).max();
        Self {
            text,
            html,
            url: cx.atlas.passage_url(mention.file, mention.passage),
            count: 1 + repeats().count(),
            until: last_day.filter(|&day| Some(day) != mention.date),
        }
    }
}
