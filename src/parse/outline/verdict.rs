//! The words that close, merge, withdraw or reopen a dispute, and which dispute they speak of.
//!
//! | Text | Reading |
//! |---|---|
//! | `D197：是否已用于生产 → ✅ 已闭合` | D197 is closed |
//! | `D3、D4 已于 v3.46 撤销`; `已撤销：D3、D4` | Both are withdrawn |
//! | `D216：已核实，关闭`; `D216: resolved in v3.46` | D216 is closed |
//! | `D205 并入 D212` | D205 is merged, whichever entry says so |
//! | `D5：该 bug 已解决`; `D5：建议并入 D6`; `D5：关闭缓存后变慢`; `沿用闭合：D1-D194` | Nothing |

use std::ops::{Range, RangeInclusive};

use crate::base::{DisputeId, Vocabulary, Words, find_word};
use crate::parse::prose::{Break, Stance, TokenValue, breaks, find_tokens, piece_around};
use crate::parse::syntax::phrase::HeadingNumber;
use crate::parse::syntax::reference::{Cited, Reference, find_references};
use crate::parse::syntax::{Leaf, Style, is_cjk};

/// Opens most of the words, and may stand apart from the rest: `已于 v3.46 闭合`.
const ALREADY: char = '已';

/// Where a dispute stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum DisputeStatus {
    #[default]
    Open,
    Closed,
    /// With the dispute that carries it on.
    Merged(DisputeId),
    Withdrawn,
}

/// One statement of where some disputes stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub disputes: RangeInclusive<DisputeId>,
    pub status: DisputeStatus,
}

impl DisputeStatus {
    /// As the JSON and the theme spell it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Closed => "closed",
            Self::Merged(_) => "merged",
            Self::Withdrawn => "withdrawn",
        }
    }

    /// The status of the entries under a heading such as `已闭合的争议`.
    pub fn of_group(heading: &str, words: &Vocabulary) -> Option<Self> {
        let title = HeadingNumber::split(heading).map_or(heading, |(_, title)| title);
        let title = title.trim_start_matches(|c: char| !c.is_alphanumeric());
        let groups = [(&words.closed, Self::Closed), (&words.withdrawn, Self::Withdrawn)];
        groups.into_iter().find_map(|(names, status)| {
            let already = title.starts_with(ALREADY);
            let rest = (names.strip_start(title))
                .or_else(|| names.strip_start(title.strip_prefix(ALREADY)?))?;
            // `Closed disputes` is a group, and `Closed models` is none.
            (already || ends_clause(rest, words) || words.dispute.occur_in(rest)).then_some(status)
        })
    }
}

/// Whether a definition's title only says where the dispute stands: `已闭合`, `已核实，关闭`.
pub fn is_only_verdict(title: &str, words: &Vocabulary) -> bool {
    let stated =
        status_words(title, words).into_iter().map(|word| (word.stem, word.status.is_none()));
    let near = words.near_verdicts.find_in(title, 0..title.len()).map(|word| (word, false));
    stated.chain(near).any(|(word, is_merge)| {
        let before = words.asides.replace_in(&title[..word.start], " ");
        let before = words.editions.replace_in(&before, " ");
        !before.contains(|c: char| c.is_alphabetic() && c != ALREADY && c != 'v')
            && title[word.clone()].contains(char::is_alphabetic)
            && (is_merge || ends_clause(&title[word.end..], words))
    })
}

/// A word that stands alone in its clause like a verdict, and is none that is known: `→ 已澄清`.
pub fn find_near_verdict(leaf: &Leaf, words: &Vocabulary) -> Option<Range<usize>> {
    let text = &leaf.text;
    let near = words.near_verdicts.find_in(text, 0..text.len()).filter(|word| {
        let is_a_sign = !text[word.clone()].contains(char::is_alphabetic);
        let ends_text =
            !text[piece_around(text, word, Break::Sign).end..].contains(char::is_alphabetic);
        let opens_clause = text[..word.start].trim_end().chars().next_back().is_none_or(is_sign);
        let is_announced = text[..word.start].trim_end().ends_with(['→', '：', ':']);
        (is_a_sign || opens_clause && ends_clause(&text[word.end..], words))
            && (ends_text || is_announced)
            && Stance::on_act(leaf, word, words) == Stance::Asserted
    });
    near.last()
}

/// Whether nothing follows a word but a sign, or the likes of `in v3.46`.
fn ends_clause(after: &str, words: &Vocabulary) -> bool {
    let rest = after.trim_start_matches(' ');
    let is_hyphenated = after.starts_with('-');
    !rest.starts_with(char::is_alphanumeric) && !is_hyphenated
        || words.plain_words.strip_start(rest).is_some()
        || matches!(find_tokens(rest).first(), Some(token) if token.range.start == 0
            && matches!(token.value, TokenValue::Date(..) | TokenValue::Release(_)))
}

/// The verdicts of a passage, in reading order. `entry` is the dispute whose definition holds it.
pub fn find_verdicts(leaf: &Leaf, entry: Option<&DisputeId>, words: &Vocabulary) -> Vec<Verdict> {
    let mut found = status_words(&leaf.text, words);
    if found.is_empty() {
        return Vec::new();
    }
    found.sort_by_key(|word| (word.stem.start, word.needs_already));
    found.dedup_by_key(|word| word.stem.start);
    let references = find_references(leaf, words);
    let labels = references.iter().filter(|found| matches!(found.cited, Cited::Version(_)));
    let dates = find_tokens(&leaf.text).into_iter();
    let dates = dates.filter(|token| matches!(token.value, TokenValue::Date(..)));
    let times = labels.map(|label| label.range.clone()).chain(dates.map(|date| date.range));
    let reader = Reader {
        leaf,
        text: &leaf.text,
        times: times.collect(),
        references: &references,
        entry,
        words,
    };
    found.iter().take(MOST_IN_A_PASSAGE).filter_map(|word| reader.read(word)).flatten().collect()
}

/// Each word is judged against its whole passage, so their number needs a limit.
const MOST_IN_A_PASSAGE: usize = 500;

/// A word of the vocabulary, wherever it stands.
struct StatusWord {
    /// Without its `已`.
    stem: Range<usize>,
    needs_already: bool,
    /// None for a merge, which has yet to name its other dispute.
    status: Option<DisputeStatus>,
}

fn status_words(text: &str, words: &Vocabulary) -> Vec<StatusWord> {
    let kinds: [(&Words, _); 4] = [
        (&words.closed, Some(DisputeStatus::Closed)),
        (&words.withdrawn, Some(DisputeStatus::Withdrawn)),
        (&words.reopened, Some(DisputeStatus::Open)),
        (&words.merged, None),
    ];
    let mut found = Vec::new();
    for (names, status) in kinds {
        for name in names.iter() {
            let stem = name.strip_prefix(ALREADY).filter(|stem| !stem.is_empty()).unwrap_or(name);
            let needs_already = stem.len() < name.len();
            let word = |stem| StatusWord { stem, needs_already, status: status.clone() };
            found.extend(find_word(text, stem).into_iter().map(word));
        }
    }
    found
}

struct Reader<'a> {
    leaf: &'a Leaf,
    text: &'a str,
    references: &'a [Reference],
    /// The labels and dates, which may stand between a dispute and its verdict.
    times: Vec<Range<usize>>,
    entry: Option<&'a DisputeId>,
    words: &'a Vocabulary,
}

impl Reader<'_> {
    fn read(&self, word: &StatusWord) -> Option<Vec<Verdict>> {
        let start = self.start_of_asides(word.stem.start);
        let has_already = self.text[start..word.stem.start].contains(ALREADY);
        if word.needs_already && !has_already || !self.is_asserted(word) {
            return None;
        }
        // Without its `已`, a word for closing is an everyday verb too.
        let is_everyday = !has_already && word.status == Some(DisputeStatus::Closed);
        if is_everyday && !self.stands_alone(start..word.stem.end) {
            return None;
        }
        let following = self.ids_from(word.stem.end);
        let status = match &word.status {
            Some(status) => status.clone(),
            None => DisputeStatus::Merged(self.merged_into(word, &following)?),
        };
        let mut subjects = self.ids_up_to(start);
        if subjects.is_empty() {
            // In `该 bug 已解决` the word has a subject of its own.
            if !self.opens_clause(start) {
                return None;
            }
            subjects = match (self.entry, self.id_opening_sentence(start)) {
                _ if word.status.is_some() && self.opens_list_of_ids(word) => following,
                (Some(entry), _) => vec![entry.clone()..=entry.clone()],
                _ if word.status.is_some() && !following.is_empty() => following,
                (None, opening) => vec![opening?],
            };
        }
        subjects.retain(|ids| status != DisputeStatus::Merged(ids.start().clone()));
        let verdict = |disputes| Verdict { disputes, status: status.clone() };
        Some(subjects.into_iter().map(verdict).collect())
    }

    /// Not in `关闭 缓存`, `开启、关闭` or `PR #82 (closed)`.
    fn stands_alone(&self, word: Range<usize>) -> bool {
        let before = self.text[..word.start].trim_end();
        let is_of_a_ticket = before.strip_suffix(['（', '(']).is_some_and(|subject| {
            let last = find_tokens(subject).pop().map(|token| token.value);
            subject.trim_end().ends_with(|c: char| c.is_ascii_digit())
                && matches!(last, Some(TokenValue::Ticket(_) | TokenValue::Number(_)))
        });
        ends_clause(&self.text[word.end..], self.words)
            && !before.ends_with(['、', '/'])
            && !is_of_a_ticket
    }

    /// `已撤销：D3、D4`, but not `已闭合：D7 已有答案`.
    fn opens_list_of_ids(&self, word: &StatusWord) -> bool {
        let after = &self.text[word.stem.end..];
        let Some(list) = after.trim_start().strip_prefix(['：', ':']) else { return false };
        let start = self.text.len() - list.len();
        let list = &self.text[start..piece_around(self.text, &(start..start), Break::Sentence).end];
        let prefix = &self.words.dispute_prefix;
        list.contains(prefix) && !list.replace(prefix, "").contains(char::is_alphabetic)
    }

    /// The dispute after `并入`, or the entry itself in `D205 并入本条`.
    fn merged_into(
        &self,
        word: &StatusWord,
        following: &[RangeInclusive<DisputeId>],
    ) -> Option<DisputeId> {
        let is_this_entry = self.words.asides.strip_start(&self.text[word.stem.end..]).is_some();
        following
            .first()
            .map(RangeInclusive::start)
            .or(self.entry.filter(|_| is_this_entry))
            .cloned()
    }

    /// Where the words begin that only say when, or say `this one`: `本条已于 v3.46 evening `.
    fn start_of_asides(&self, mut end: usize) -> usize {
        loop {
            let before = self.text[..end].trim_end_matches(' ');
            let time = self.times.iter().find(|time| time.end == before.len());
            let rest = (before.strip_suffix(ALREADY))
                .or_else(|| self.words.asides.strip_end(before))
                .or_else(|| self.words.editions.strip_end(before));
            match time.map(|time| time.start).or(rest.map(str::len)) {
                Some(start) => end = start,
                None => return end,
            }
        }
    }

    /// Whether the word states a fact. A merge is judged with the dispute that it names.
    fn is_asserted(&self, word: &StatusWord) -> bool {
        let heir = self.ids().find(|(range, _)| range.start >= word.stem.end);
        let end =
            heir.filter(|_| word.status.is_none()).map_or(word.stem.end, |(range, _)| range.end);
        let after = self.text[end..].trim_start_matches([')', '）']);
        // `已解决的部分`, `closed-source` and `并入 D2 的提议` are parts of a longer phrase.
        let goes_on = match word.status {
            Some(_) => {
                after.starts_with(|c: char| c.is_alphabetic() || c == '-') && !self.is_dated(after)
            }
            None => self.words.possessive.strip_start(after.trim_start()).is_some(),
        };
        !goes_on
            && Stance::on_act(self.leaf, &(word.stem.start..end), self.words) == Stance::Asserted
    }

    /// `已闭合于 v3.46`, or `已撤销D3`.
    fn is_dated(&self, after: &str) -> bool {
        self.words.asides.strip_start(after).is_some()
            || DisputeId::split(after, &self.words.dispute_prefix).is_some()
    }

    /// After punctuation, a sign or the end of some emphasis, or after a space in Chinese text.
    fn opens_clause(&self, at: usize) -> bool {
        let before = self.text[..at].trim_end_matches(' ');
        let is_spaced = before.len() < at || self.text[at..].starts_with(' ');
        let follows_strike = (self.leaf.marks.iter())
            .any(|mark| mark.style == Style::STRUCK && mark.range.end == before.len());
        follows_strike
            || before.chars().next_back().is_none_or(|c| is_sign(c) || is_spaced && is_cjk(c))
    }

    /// The list of disputes that ends here, with nothing but punctuation after it.
    fn ids_up_to(&self, mut end: usize) -> Vec<RangeInclusive<DisputeId>> {
        let mut ids = Vec::new();
        for (range, disputes) in self.ids().rev() {
            let Some(gap) = self.text.get(range.end..end) else { continue };
            let is_joined = if ids.is_empty() { is_lead_in(gap) } else { self.is_list_joint(gap) };
            if !is_joined {
                break;
            }
            ids.insert(0, disputes);
            end = range.start;
        }
        // In `D212：见 D205 → 已闭合` the verdict is the entry's, and D205 only its object.
        let is_object =
            self.text[..self.start_of_asides(end)].trim_end().ends_with(char::is_alphabetic);
        if is_object && self.entry.is_some() { Vec::new() } else { ids }
    }

    /// The list of disputes that starts here, with nothing but punctuation before it.
    fn ids_from(&self, mut start: usize) -> Vec<RangeInclusive<DisputeId>> {
        let mut ids = Vec::new();
        for (range, disputes) in self.ids() {
            let Some(gap) = self.text.get(start..range.start) else { continue };
            let is_joined = if ids.is_empty() { is_lead_in(gap) } else { self.is_list_joint(gap) };
            if !is_joined {
                break;
            }
            ids.push(disputes);
            start = range.end;
        }
        ids
    }

    /// In `D197 TokenDance 的生产状态，已闭合`, the last id so far, if it opens a clause.
    fn id_opening_sentence(&self, end: usize) -> Option<RangeInclusive<DisputeId>> {
        let (range, ids) = self.ids().rfind(|(range, _)| range.end <= end)?;
        let is_same_sentence =
            breaks(self.text, range.end..end).all(|(_, found)| found != Break::Sentence);
        let opens_clause =
            self.text[..range.start].trim_end().chars().next_back().is_none_or(is_sign);
        (is_same_sentence && opens_clause && ids.start() == ids.end()).then_some(ids)
    }

    fn ids(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, RangeInclusive<DisputeId>)> {
        self.references.iter().filter_map(|found| match &found.cited {
            Cited::Dispute(id) => Some((found.range.clone(), id.clone()..=id.clone())),
            Cited::DisputeRange(first, last) => {
                Some((found.range.clone(), first.clone()..=last.clone()))
            }
            _ => None,
        })
    }

    fn is_list_joint(&self, gap: &str) -> bool {
        ["、", "/", "+"].contains(&gap.trim()) || self.words.conjunctions.has(gap.trim())
    }
}

/// Punctuation or a sign, such as `→` or `✅`.
fn is_sign(c: char) -> bool {
    !c.is_alphanumeric() && !" -._#%\"“”「」".contains(c)
}

/// What may stand between an id and a word about it: `：`, `（`, ` → ✅ `.
fn is_lead_in(gap: &str) -> bool {
    !gap.contains(|c: char| c.is_alphanumeric() || "，,)）".contains(c))
        && breaks(gap, 0..gap.len()).all(|(_, found)| found != Break::Sentence)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::Kind;

    /// A text that opens with `D1：` is read as that dispute's entry.
    fn read(text: &str) -> String {
        let entry = DisputeId::split(text, "D").filter(|(_, rest)| rest.starts_with('：'));
        let leaf = Leaf::plain(Kind::Paragraph, text);
        let verdicts =
            find_verdicts(&leaf, entry.as_ref().map(|(id, _)| id), &Vocabulary::default());
        let describe = |Verdict { disputes, status }: &Verdict| match status {
            DisputeStatus::Merged(into) => format!("{} into {into}", disputes.end()),
            _ => format!("{} {}", disputes.end(), status.name()),
        };
        verdicts.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn a_verdict_goes_to_the_dispute_that_it_speaks_of() {
        for (text, expected) in [
            ("D1：是否已经上线（§1.(3)） → ✅ 已闭合", "D1 closed"),
            ("D1：口径不一。本条已于 v3.46 evening 闭合。", "D1 closed"),
            ("D1：口径不一，见 D7 → 已解决", "D1 closed"),
            ("D1 已于 2026.09.28 闭合", "D1 closed"),
            ("D1：口径不一。已撤销：D3、D4", "D3 withdrawn, D4 withdrawn"),
            ("D1：口径不一。已闭合：D7 有答案", "D1 closed"),
            ("D1：很快，但是只测了一种 → 已闭合", "D1 closed"),
            ("D1：说法待核 → 并入 D2", "D1 into D2"),
            ("D1 并入 D2 一并跟踪，原说法不成立", "D1 into D2"),
            ("D2：时间不一（D1 已并入本条）", "D1 into D2"),
            ("D2：时间不一；D1 并入 D2", "D1 into D2"),
            ("D1（已撤销）：口径不一", "D1 withdrawn"),
            ("D1\t口径不一\t已闭合", "D1 closed"),
            ("本版：D1、D2 均已闭合；D3 已撤销", "D1 closed, D2 closed, D3 withdrawn"),
            ("已闭合：D1 和 D3-D5", "D1 closed, D5 closed"),
            ("D1：已核实，关闭", "D1 closed"),
            ("D1：口径不一 → 已关闭", "D1 closed"),
            ("D1：口径不一 → 结案", "D1 closed"),
            ("D1：resolved in v3.46", "D1 closed"),
            ("D1 is closed.", "D1 closed"),
            ("D1：已闭合；2026-10-02 重新打开", "D1 closed, D1 open"),
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
    }

    #[test]
    fn carrying_over_asking_and_advising_settle_nothing() {
        for text in [
            "沿用闭合：D1-D194 全部沿用稳态",
            "D1：沿用闭合",
            "D1：尚未闭合",
            "D1：关闭在线量化后变慢",
            "D1：缓存的开启、关闭",
            "D1：closed-source results differ",
            "D1：not resolved",
            "D1：见 PR #82 (closed)",
            "D1：该 bug 已解决",
            "D1：上游的缺陷是否已解决",
            "D1：官方称，已解决，但没有复现",
            "D1：Bug 82（已解决）的影响",
            "D1：建议并入 D2",
            "D1：若复现成功，已解决",
            "D1：结论已并入 §1.(3)",
            "建议：D1 并入 D2",
            "D1 并入 D2 的提议被搁置",
            "D1 并入 D2 不妥",
            "D1 并入 D2？",
            "新增 D1-D9（9 件），第 7 日缺口已闭合",
        ] {
            assert_eq!(read(text), "", "{text}");
        }
    }
}
