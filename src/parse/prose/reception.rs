//! What an editor's words do with a whole matter, where `stance` judges one figure or one act.
//!
//! | Text | Reception |
//! |---|---|
//! | `不需要重新训练`; `不采用 LRU`; `尚未开源` | Accepted: a negation is no refusal |
//! | `待核`; `号称 3×，但只测了一次`; `下次再看`; `To review` | Postponed |
//! | `未能复现`; `…，不采纳`; `was retracted` | Declined |

use std::ops::Range;

use super::boundary::{Break, piece_around};
use crate::base::{Vocabulary, Words};

/// What may follow a refusal in its clause: the `了` of `被否决了`. More is an object of its own.
const MOST_CHARS_AFTER: usize = 1;

/// From the warmest to the coldest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reception {
    Accepted,
    /// It is doubted, or queued for later.
    Postponed,
    Declined,
}

impl Reception {
    pub fn of(text: &str, words: &Vocabulary) -> Self {
        let is_stated = |word: &Range<usize>| {
            words.negations.strip_end(text[..word.start].trim_end()).is_none()
        };
        let has = |list: &Words| list.find_in(text, 0..text.len()).any(|word| is_stated(&word));
        if has(&words.disproofs) || Self::is_turned_down(text, words) {
            Self::Declined
        } else if has(&words.caveats)
            || has(&words.queues)
            || refusals(text, words).next().is_some()
            || has(&words.attributions) && has(&words.contrasts)
        {
            Self::Postponed
        } else {
            Self::Accepted
        }
    }

    /// A title may name what it turns down: `未采纳的方案`, `Rejected papers`.
    pub fn of_title(title: &str, words: &Vocabulary) -> Self {
        if words.declines.occur_in(title) { Self::Declined } else { Self::of(title, words) }
    }

    /// Whether the editor refuses the matter at hand, and not just for now.
    pub fn is_turned_down(text: &str, words: &Vocabulary) -> bool {
        refusals(text, words).any(|word| words.for_now.strip_end(&text[..word.start]).is_none())
    }
}

/// The words that refuse the matter at hand, and not something that the clause goes on to name.
fn refusals(text: &str, words: &Vocabulary) -> impl Iterator<Item = Range<usize>> {
    words.declines.find_in(text, 0..text.len()).filter(|word| {
        // `成不成立` asks, and does not refuse.
        if text[word.clone()]
            .chars()
            .nth(1)
            .is_some_and(|verb| !verb.is_ascii() && text[..word.start].ends_with(verb))
        {
            return false;
        }
        let end = piece_around(text, word, Break::Sign).end;
        let after = text[word.end..end].trim_matches([' ', '.']);
        after.chars().count() <= MOST_CHARS_AFTER
            && !after.contains(|c: char| c.is_ascii_alphanumeric())
            || words.pronouns.strip_start(after).is_some()
    })
}
