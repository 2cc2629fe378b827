//! A substring index that a browser can query from disk, a few kilobytes at a time.
//!
//! `entry` cuts the site into chunks, `normalize` folds their text, `grams` inverts it, and `shard`
//! packs the result. [`Index::build`] does so for each segment. The format is in `docs/search.md`,
//! and its reader is `themes/default/assets/search-index.js`.

mod entry;
mod grams;
mod lunr;
mod normalize;
mod segment;
mod shard;

pub use entry::section_facet;
pub use lunr::lunr_index;
use rayon::prelude::*;
use serde_json::json;

use self::entry::Entry;
use self::segment::Segment;
use crate::publish::route::{Atlas, SitePath};

/// The archive is cut anew each time the dated text has grown by this factor. In between, a new
/// day rewrites only the recent segment, which is at most this much of the whole.
const ARCHIVE_GROWTH: f64 = 1.07;

/// Below this much dated text, one segment is cheap to rewrite and quicker to query.
const SMALLEST_ARCHIVE_BYTES: f64 = 256.0 * 1024.0;

/// What a data script holds.
pub enum Data {
    Json(String),
    Binary(Vec<u8>),
}

impl Data {
    pub fn json(value: &impl serde::Serialize) -> Self {
        let json = serde_json::to_string(value).expect("data has only string keys");
        // A copy has no spare room, which in a whole index adds up.
        Self::Json(json.as_str().into())
    }
}

pub struct Index {
    pub files: Vec<(SitePath, Data)>,
}

impl Index {
    pub fn build(atlas: &Atlas) -> Self {
        let (mut dated, mut undated): (Vec<_>, Vec<_>) =
            entry::written(atlas).into_iter().partition(|entry| entry.is_dated());
        dated.sort_by_key(|entry| entry.date);
        // Later entries rank first, so this puts the doc before the notes, in reading order.
        undated.reverse();
        let (archive, recent) = dated.split_at(archive_length(&dated));
        let generated = entry::generated(atlas);

        // Among equal hits, this is the order in which they are shown.
        let groups = [&undated[..], recent, archive, &generated[..]];
        let segments: Vec<_> = groups
            .into_par_iter()
            .filter(|entries| !entries.is_empty())
            .map(Segment::build)
            .collect();
        let manifest = json!({ "format": 1, "segments": segments.iter().map(|segment| &segment.summary).collect::<Vec<_>>() });
        let manifest = (SitePath::search_file("index"), Data::json(&manifest));
        Self {
            files: segments.into_iter().flat_map(Segment::into_files).chain([manifest]).collect(),
        }
    }
}

/// How many of the oldest entries fit below the last size threshold that the whole has passed.
fn archive_length(dated: &[Entry]) -> usize {
    let total = dated.iter().map(Entry::bytes).sum::<usize>() as f64;
    let thresholds =
        std::iter::successors(Some(SMALLEST_ARCHIVE_BYTES), |size| Some(size * ARCHIVE_GROWTH));
    let mut room = thresholds.take_while(|&size| size <= total).last().unwrap_or(0.0);
    let fits = |entry: &&Entry| {
        room -= entry.bytes() as f64;
        room >= 0.0
    };
    dated.iter().take_while(fits).count()
}
