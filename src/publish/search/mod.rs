//! A substring index that a browser can query from disk, a few kilobytes at a time.
//!
//! 1. `written` and `generated` cut the pages into chunks of neighbouring passages.
//! 2. [`Index::build`] groups the pages into up to three segments, by how often they change.
//!    One more holds the `past`.
//! 3. In each segment, `normalize` folds case and accents, `grams` cuts the text into short keys,
//!    and `invert` lists each key's positions in a `table`.
//! 4. `words` adds keys for the insides of words, `summary` lists the chunks of very frequent
//!    text, and `side` adds keys for filters and names. `shard` packs all these lists.
//! 5. `quotes` writes the copy of the text that snippets come from.
//!
//! `traditional`, `glossary` and `glosses` let a word find its other forms.
//!
//! `docs/search.md` describes the format, and `themes/default/assets/search-engine/` reads it.

mod engine;
mod entry;
mod facets;
mod generated;
mod glossary;
mod glosses;
mod grams;
mod invert;
mod list;
#[cfg(feature = "lunr")]
mod lunr;
mod normalize;
mod past;
mod query;
#[cfg(feature = "search")]
mod quickjs;
mod quotes;
mod segment;
mod shard;
mod side;
mod summary;
mod table;
mod traditional;
mod words;
mod written;

use std::collections::BTreeMap;

pub use engine::{ENGINE, engine, is_engine_part};
pub use facets::section_facet;
#[cfg(feature = "lunr")]
pub use lunr::lunr_index;
pub use query::Query;
use rayon::prelude::*;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use self::entry::{IndexedPage, Rank};
use self::facets::SectionFacets;
use self::segment::{Cut, Segment, SegmentFile};
use self::shard::Kind;
use self::side::Space;
use crate::model::Corpus;
use crate::publish::route::{Atlas, SitePath};
use crate::source::Project;

/// The version of the files' format, which `FORMAT` in `engine.js` must equal. Raise both when the
/// format changes, so that a tab opened before an upgrade reports an error and misreads nothing.
const FORMAT: u32 = 5;

/// The archive is cut anew each time the dated text has grown by this factor. In between, a new
/// day rewrites only the recent segment, which holds the dated text added since the last cut.
const ARCHIVE_GROWTH: f64 = 1.07;

/// Below this much dated text, one segment is cheap to rewrite and quicker to query.
const SMALLEST_ARCHIVE_BYTES: f64 = 256.0 * 1024.0;

/// To meet `max_files`, the index's files grow in steps of this factor. With coarse steps, most
/// builds choose the same size as the build before, and so leave the archive's files unchanged.
const SCALE_STEP: f64 = 1.25;

/// The most that files grow to meet `max_files`. They are then about a megabyte each, which is as
/// much as a query can be asked to load.
const LARGEST_SCALE: f64 = 64.0;

/// The manifest, the glossary and the table of traditional characters.
const UNSEGMENTED_FILES: usize = 3;

/// What a data script passes to `livingwiki.receive`. Bytes are passed as a string in base64.
pub enum Data {
    Json(String),
    Binary(Vec<u8>),
}

impl Data {
    pub fn json(value: &impl serde::Serialize) -> Self {
        let json = serde_json::to_string(value).expect("data has only string keys");
        // Copying drops the string's spare capacity, which adds up over thousands of files.
        Self::Json(json.as_str().into())
    }
}

/// The search index of a site. It knows all its paths, and makes a file when it is asked for.
pub struct Index {
    segments: Vec<Segment>,
    /// The files of the segments, each with its segment's index in `segments`.
    files: BTreeMap<SitePath, (usize, SegmentFile)>,
    unsegmented: BTreeMap<SitePath, String>,
}

impl Index {
    /// With `max_files`, the index is cut into larger files until it has no more than that many, or
    /// until they reach [`LARGEST_SCALE`].
    pub fn build(atlas: &Atlas, project: &Project, max_files: Option<usize>) -> Self {
        let facets = SectionFacets::new(atlas);
        let (mut dated, mut undated): (Vec<_>, Vec<_>) =
            written::entries(atlas, &facets).into_iter().partition(IndexedPage::is_dated);
        dated.sort_by_key(|entry| entry.date);
        // Later entries rank first, so this puts the doc before the notes, in reading order.
        undated.reverse();
        // Generated pages change as often as recent ones, so they share a segment. One of their own
        // would make every query load more files.
        let mut recent = generated::entries(atlas, &facets);
        recent.extend(dated.drain(archived_entry_count(&dated)..));

        let has_text =
            |entries: &Vec<IndexedPage>| entries.iter().any(|entry| !entry.chunks.is_empty());
        // Hits that rank alike are shown in the order of their segments.
        let mut parts: Vec<_> = [undated, recent, dated].into_iter().filter(has_text).collect();
        // The glosses change with any new file, and are looked up together with the names.
        let with_glosses =
            parts.iter().position(|entries| entries.iter().any(|entry| entry.is_generated));
        let with_glosses = with_glosses.unwrap_or(parts.len().saturating_sub(2));
        let of_today = parts.len();
        let (past, glosses) =
            rayon::join(|| past::entries(atlas, &facets), || glosses::learn(&atlas.wiki.corpus));
        parts.extend(Some(past).filter(has_text));
        let segment = |(number, entries)| {
            Segment::build(
                &atlas.wiki.corpus,
                entries,
                if number == with_glosses { &glosses } else { &[] },
                (&project.cache, &format!("search-{number}")),
            )
        };
        let segments: Vec<_> = parts.into_par_iter().enumerate().map(segment).collect();

        let (mut files, mut folders) = (BTreeMap::new(), Vec::new());
        for (number, cut) in finest_cuts(&segments, max_files).into_iter().enumerate() {
            let (folder, named_files) = segments[number].files(cut);
            for (name, file) in named_files {
                files.insert(SitePath::search_file(&format!("{folder}/{name}")), (number, file));
            }
            folders.push(folder);
        }
        let mut unsegmented = BTreeMap::new();
        let mut add_by_hash = |name: &str, content: Value| {
            let json = content.to_string();
            let name = format!("{name}-{:012x}", xxh3_64(json.as_bytes()) >> 16);
            unsegmented.insert(SitePath::search_file(&name), json);
            name
        };
        let manifest = json!({
            "format": FORMAT,
            "folders": folders[..of_today],
            "past": folders.get(of_today),
            "glossary": add_by_hash("glossary", json!(glossary::groups(&project.config.search))),
            "traditional": add_by_hash("traditional", json!(traditional::all_pairs())),
            "constants": constants(),
        });
        unsegmented.insert(SitePath::search_file("index"), manifest.to_string());
        Self { segments, files, unsegmented }
    }

    pub fn paths(&self) -> impl Iterator<Item = &SitePath> {
        self.files.keys().chain(self.unsegmented.keys())
    }

    /// `None` for a path that is not among [`Index::paths`].
    pub fn file(&self, corpus: &Corpus, path: &SitePath) -> Option<Data> {
        if let Some(json) = self.unsegmented.get(path) {
            return Some(Data::Json(json.clone()));
        }
        let (segment, file) = self.files.get(path)?;
        Some(self.segments[*segment].render(corpus, file))
    }
}

/// What the scripts must know of the format. `SearchConstants` in `shard.js` is its type.
fn constants() -> Value {
    json!({
        "gramBytes": grams::GRAM_BYTES,
        "slot": invert::SLOT,
        "headingRoom": invert::HEADING_ROOM,
        "repeated": summary::REPEATED,
        "filesPerFolder": segment::FILES_PER_FOLDER,
        "glossSign": side::GLOSS_SIGN,
        "firstSwapped": quotes::FIRST_SWAPPED,
        "passageEnd": quotes::PASSAGE_END,
        "kinds": {
            "inPart": Kind::InPart as u8,
            "inPassing": Kind::InPassing as u8,
            "repeated": Kind::Repeated as u8,
            "inHeading": Kind::InHeading as u8,
            "positions": Kind::Positions as u8,
            "insideWord": Kind::InsideWord as u8,
            "chunks": Kind::Chunks as u8,
        },
        "spaces": {
            "facet": Space::Facet as u8,
            "date": Space::Date as u8,
            "citedOn": Space::CitedOn as u8,
            "name": Space::Name as u8,
            "word": Space::Word as u8,
            "wordBackwards": Space::WordBackwards as u8,
        },
        "ranks": {
            "topic": Rank::Topic as u8,
            "title": Rank::Title as u8,
            "doc": Rank::Doc as u8,
            "prose": Rank::Prose as u8,
            "listing": Rank::Listing as u8,
        },
    })
}

/// The finest cut of each segment that keeps the index, with its manifest, within `max_files`.
fn finest_cuts(segments: &[Segment], max_files: Option<usize>) -> Vec<Cut> {
    let mut scale = 1.0;
    loop {
        let cuts: Vec<_> = segments.iter().map(|segment| segment.cut(scale)).collect();
        let files = UNSEGMENTED_FILES + cuts.iter().map(Cut::file_count).sum::<usize>();
        if max_files.is_none_or(|most| files <= most) || scale >= LARGEST_SCALE {
            return cuts;
        }
        scale *= SCALE_STEP;
    }
}

/// How many entries of `dated`, which has the oldest first, go in the archive.
///
/// The archive has room for [`SMALLEST_ARCHIVE_BYTES`] times a power of [`ARCHIVE_GROWTH`]: the
/// largest such size that the dated text has reached. So its entries stay the same until that text
/// reaches the next size.
fn archived_entry_count(dated: &[IndexedPage]) -> usize {
    let total = dated.iter().map(IndexedPage::bytes).sum::<usize>() as f64;
    let thresholds =
        std::iter::successors(Some(SMALLEST_ARCHIVE_BYTES), |size| Some(size * ARCHIVE_GROWTH));
    let mut room = thresholds.take_while(|&size| size <= total).last().unwrap_or(0.0);
    let fits = |entry: &&IndexedPage| {
        room -= entry.bytes() as f64;
        room >= 0.0
    };
    dated.iter().take_while(fits).count()
}
