//! Phrases that the writer of the briefings repeats, and that say nothing.

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;

use super::Words;

/// What joins a run to its neighbours, and is left dangling without it.
const JOINERS: &[char] = &[' ', '·', '—', '：', ':', '，', ',', '、', '；', ';', '+'];

/// `[vocabulary] filler`. Phrases that follow one another make one run.
///
/// | Method | On `§1.(3) KV Cache · 预备级预备预备级预备（KVSET）` |
/// |---|---|
/// | [`Filler::runs`] | The range of `预备级预备预备级预备` |
/// | [`Filler::elide`] | `§1.(3) KV Cache · …（KVSET）` |
/// | [`Filler::strip`] | `§1.(3) KV Cache（KVSET）` |
#[derive(Clone, Debug, Deserialize, Hash, PartialEq)]
#[serde(transparent)]
pub struct Filler(Words);

impl From<&str> for Filler {
    fn from(joined_by_bars: &str) -> Self {
        Self(joined_by_bars.into())
    }
}

impl Filler {
    /// In reading order.
    pub fn runs(&self, text: &str) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for phrase in self.0.find_in(text, 0..text.len()) {
            match runs.last_mut() {
                Some(run) if text[run.end..phrase.start].bytes().all(|byte| byte == b' ') => {
                    run.end = phrase.end
                }
                _ => runs.push(phrase),
            }
        }
        runs
    }

    /// With `…` for each run. For a quotation, which must show that it leaves something out.
    pub fn elide<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match &self.around_runs(text)[..] {
            [whole] => Cow::Borrowed(whole),
            pieces => pieces.join("…").into(),
        }
    }

    /// Without the runs, or the punctuation that they leave dangling. For a title or a wording.
    pub fn strip<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let pieces = self.around_runs(text);
        let mut kept = Cow::Borrowed(pieces[0]);
        for &piece in &pieces[1..] {
            let (before, after) =
                (kept.trim_end_matches(JOINERS), piece.trim_start_matches(JOINERS));
            let opens = before.is_empty() || before.ends_with(['（', '(']);
            let is_set_off = piece.is_empty() || piece.starts_with(['（', '）', ')', '。', '\n']);
            let is_joined_twice =
                before.len() < kept.trim_end().len() && after.len() < piece.trim_start().len();
            let (end, piece) = if opens {
                (before.len(), after)
            } else if is_set_off || is_joined_twice {
                (before.len(), piece)
            } else if piece.starts_with(' ') {
                (kept.trim_end_matches(' ').len(), piece)
            } else {
                (kept.len(), piece)
            };
            kept.to_mut().replace_range(end.., piece);
        }
        kept
    }

    /// The text before, between and after the runs: always one piece more than there are runs.
    fn around_runs<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for run in self.runs(text) {
            pieces.push(&text[start..run.start]);
            start = run.end;
        }
        pieces.push(&text[start..]);
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filler() -> Filler {
        Filler(Words::from("稳态锚定|预备级预备|as ever"))
    }

    #[test]
    fn phrases_in_a_row_are_one_run() {
        assert_eq!(filler().elide("甲稳态锚定预备级预备 稳态锚定乙，预备级预备"), "甲…乙，…");
        assert_eq!(filler().elide("预备级，as ever, has everything"), "预备级，…, has everything");
    }

    #[test]
    fn stripping_leaves_no_dangling_punctuation() {
        for (text, stripped) in [
            ("§1.(3) KV Cache · 稳态锚定预备级预备（KVSET）", "§1.(3) KV Cache（KVSET）"),
            ("稳态锚定——v3.47 已收录", "v3.47 已收录"),
            ("稳态锚定 #1：py-kvcache", "#1：py-kvcache"),
            ("甲 · 稳态锚定 · 乙", "甲 · 乙"),
            ("甲 稳态锚定 乙", "甲 乙"),
            ("（稳态锚定 · 甲 + 稳态锚定）", "（甲）"),
            ("甲，稳态锚定乙", "甲，乙"),
            ("稳态锚定 -80%", "-80%"),
            ("新增稳态锚定：bex.co", "新增：bex.co"),
            (" · 没有 · ", " · 没有 · "),
        ] {
            assert_eq!(filler().strip(text), stripped);
        }
    }
}
