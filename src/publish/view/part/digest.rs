//! A briefing in a screen or two.

use serde::Serialize;

use super::summary::{DisputeSummary, ItemSummary};
use crate::base::distinct;
use crate::model::{DocId, FileId, Proposal};
use crate::parse::whole_words;
use crate::publish::view::Context;

/// About two lines of the page. A Han character is two wide.
const GIST_WIDTH: usize = 160;

/// A briefing's items in reading order, then the disputes that it raises.
#[derive(Serialize)]
pub struct Digest {
    entries: Vec<DigestEntry>,
    disputes: Vec<DisputeSummary>,
}

#[derive(Serialize)]
struct DigestEntry {
    item: ItemSummary,
    /// The start of its 核心论点, or else of its 要点.
    gist: Option<String>,
}

impl Digest {
    pub fn new(cx: Context, file: FileId, doc: DocId) -> Self {
        let entry = |proposal| DigestEntry {
            item: ItemSummary::new(cx, proposal),
            gist: gist(cx, proposal),
        };
        let defined =
            distinct(cx.wiki.corpus[file].definitions().iter().map(|dispute| &dispute.id));
        Self {
            entries: cx.wiki.proposals_in(file).iter().map(entry).collect(),
            disputes: defined.into_iter().map(|id| DisputeSummary::new(cx, doc, id)).collect(),
        }
    }
}

fn gist(cx: Context, proposal: &Proposal) -> Option<String> {
    let corpus = &cx.wiki.corpus;
    let item = proposal.item.get(corpus);
    let lines = &item.thesis.as_ref().or(item.key_points.as_ref())?.lines;
    let text = corpus.words.filler.strip(&lines.join(" / ")).into_owned();
    Some(cut_to_width(&text, GIST_WIDTH)).filter(|gist| !gist.is_empty())
}

/// Never cuts inside a Latin word or a figure: `16,2…` would read as another number.
fn cut_to_width(text: &str, limit: usize) -> String {
    let mut width = 0;
    let overflows = |&(_, c): &(usize, char)| {
        width += if c.is_ascii() { 1 } else { 2 };
        width > limit
    };
    let Some((end, _)) = text.char_indices().find(overflows) else { return text.to_owned() };
    let kept = text[whole_words(text, 0..end, &(0..0))].trim_end();
    format!("{}…", if kept.is_empty() { &text[..end] } else { kept })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_leaves_figures_whole() {
        assert_eq!(cut_to_width("吞吐 16,200 tok/s", 9), "吞吐…");
        assert_eq!(cut_to_width("吞吐 16,200 tok/s", 11), "吞吐 16,200…");
        assert_eq!(cut_to_width("吞吐翻倍", 5), "吞吐…");
        assert_eq!(cut_to_width("吞吐翻倍", 8), "吞吐翻倍");
    }
}
