//! An item's finding in a line or two. It is quoted, and never composed.
//!
//! The 核心论点 often opens with what the doc had already, and the wording with what the title says.
//! So the gist is the 核心论点 only where that is news, and else the wording's details, figures first.

use crate::base::{VersionLabel, Vocabulary};
use crate::model::{Keywords, Proposal};
use crate::parse::{
    Break, breaks, ends_in_bracket, find_tokens, has_figure, one_line, whole_words,
};
use crate::publish::view::Context;

/// About two lines of a phone. A Han character is two wide.
const GIST_WIDTH: usize = 104;

pub fn gist(cx: Context, proposal: &Proposal) -> Option<String> {
    let (words, item) = (&cx.wiki.corpus.words, proposal.item.get(&cx.wiki.corpus));
    let plain = |text: &str| one_line(&words.filler.strip(text));
    let [thesis, key_points] = [&item.thesis, &item.key_points]
        .map(|field| field.as_ref().map(|field| plain(&field.lines.join(" / "))));
    let news =
        thesis.as_deref().map(|thesis| news_of(thesis, words)).filter(|news| !news.is_empty());
    let wordings = proposal.filings.iter().take(1).flat_map(|filing| &filing.wordings);
    let details = details_of(
        &Vec::from_iter(wordings.map(|wording| plain(&wording.text))),
        &item.title,
        words,
    );
    let details = details.filter(|details| {
        news.is_none_or(|news| has_figure(details) && !has_figure(&cut_to_width(news, GIST_WIDTH)))
    });
    let gist = details.or(news.map(str::to_owned)).or(key_points).or(thesis)?;
    Some(cut_to_width(&gist, GIST_WIDTH)).filter(|gist| !gist.is_empty())
}

/// Whether words are about the doc or the team's own filing, and not about the world.
fn is_bookkeeping(text: &str, words: &Vocabulary) -> bool {
    let names_edition =
        VersionLabel::find_with_edition(text, words).is_some_and(|label| label.edition().is_some());
    names_edition
        || [&words.bookkeeping, &words.card, &words.has, &words.lacks]
            .iter()
            .any(|list| list.occur_in(text))
}

/// A thesis, up to the first of its parts that is bookkeeping.
fn news_of<'a>(thesis: &'a str, words: &Vocabulary) -> &'a str {
    let ends = breaks(thesis, 0..thesis.len())
        .filter(|(_, found)| *found <= Break::Part)
        .map(|(sign, _)| sign.start);
    let end =
        ends.chain([thesis.len()]).take_while(|&end| !is_bookkeeping(&thesis[..end], words)).last();
    thesis[..end.unwrap_or(0)].trim_end_matches('—')
}

/// As many of the details that the title lacks as fit, in their order. `…` stands for any between them.
fn details_of(wordings: &[String], title: &str, words: &Vocabulary) -> Option<String> {
    let in_title = Keywords::of(title, words);
    let has_new_figure = |detail: &str| {
        has_figure(detail)
            && find_tokens(detail).iter().any(|token| {
                token.value.number().is_some() && !title.contains(&detail[token.range.clone()])
            })
    };
    let is_new = |detail: &str| {
        let own = Keywords::of(detail, words);
        has_new_figure(detail) || 2 * own.shared_with(&in_title) < own.len()
    };
    let all = wordings.iter().flat_map(|wording| wording.split(" · ")).enumerate();
    let mut details: Vec<_> =
        all.filter(|(_, detail)| is_new(detail) && !is_bookkeeping(detail, words)).collect();
    details.sort_by_key(|(_, detail)| !has_new_figure(detail));
    let mut used = 0;
    let fits = |(_, detail): &(usize, &str)| {
        let is_first = used == 0;
        used += width(detail) + 3;
        is_first || used <= GIST_WIDTH + 3
    };
    let mut kept: Vec<_> = details.into_iter().take_while(fits).collect();
    kept.sort_unstable();
    let mut text = kept.first()?.1.to_owned();
    for pair in kept.windows(2) {
        text.extend([if pair[1].0 == pair[0].0 + 1 { " · " } else { " … " }, pair[1].1]);
    }
    Some(if ends_in_bracket(&text) { text + "…" } else { text })
}

fn width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

fn char_width(c: char) -> usize {
    if c.is_ascii() { 1 } else { 2 }
}

/// Never cuts inside a Latin word or a figure: `16,2…` would read as another number.
fn cut_to_width(text: &str, limit: usize) -> String {
    let mut width = 0;
    let overflows = |&(_, c): &(usize, char)| {
        width += char_width(c);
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
