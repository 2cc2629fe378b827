//! What to look for: the tokens of a wording that tell it from other text.

use std::ops::{BitAnd, BitOr, Range, Sub};

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::Vocabulary;
use crate::parse::{Decimal, Figure, Token, TokenValue, find_tokens, han_pairs};

/// A fact says more than a name: `7.6%` is seldom written for two reasons, and `SGLang` often is.
const FACT_WEIGHT: u32 = 3;

/// What a token is looked up by, whatever its spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Number(Decimal),
    Date((u32, u32, Option<u32>)),
    /// A hash of the text in lower case.
    Text(u64),
}

/// One token of a wording.
#[derive(Clone)]
pub struct Clue {
    pub key: Key,
    /// For a number, whose unit must agree too.
    pub figure: Option<Figure>,
    /// For a number in no known unit, the word after it: the `pJ` of `4.5 pJ`.
    counted: Option<Key>,
    /// Where the wording has it.
    pub range: Range<usize>,
}

/// The clues of one wording, each once.
#[derive(Clone, Default)]
pub struct Clues {
    list: Vec<Clue>,
    /// The measurements, dates, releases, tickets and URLs. The rest are names.
    pub facts: ClueSet,
    pub measurements: ClueSet,
    pub dates: ClueSet,
    /// Tickets and URLs, each of which names one thing by itself.
    pub addresses: ClueSet,
    pub han_pairs: FxHashSet<[char; 2]>,
}

/// Some clues of one wording, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClueSet(u128);

impl Key {
    pub fn of_text(text: &str) -> Self {
        let has_capital = text.bytes().any(|byte| byte.is_ascii_uppercase());
        let lower = if has_capital { &text.to_ascii_lowercase() } else { text };
        Self::Text(xxh3_64(lower.as_bytes()))
    }

    /// Of the Latin word, or the one Han character, that opens a text.
    fn of_next_word(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(' ');
        let first = text.chars().next().filter(|c| c.is_alphabetic())?;
        let latin = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        Some(Self::of_text(&text[..latin.max(first.len_utf8())]))
    }

    /// A token's key, and its figure if it is a number.
    pub fn of_token(value: TokenValue) -> (Self, Option<Figure>) {
        match value {
            TokenValue::Figure(figure)
            | TokenValue::Number(figure)
            | TokenValue::Ticket(figure) => (Self::Number(figure.number), Some(figure)),
            TokenValue::Date(date) => (Self::Date(date), None),
            TokenValue::Release(text)
            | TokenValue::Url(text)
            | TokenValue::Paper(text)
            | TokenValue::Name(text) => (Self::of_text(text), None),
        }
    }
}

impl Clue {
    /// For a token that has its key: whether the units agree too.
    pub fn agrees_with(&self, figure: Option<Figure>) -> bool {
        self.figure.zip(figure).is_none_or(|(wanted, found)| wanted.agrees_with(found))
    }
}

impl Clues {
    /// `bookkeeping` are the ranges that cite the doc's own versions, sections and disputes, which
    /// an editor does not paste.
    pub fn of(wording: &str, bookkeeping: &[Range<usize>], words: &Vocabulary) -> Self {
        let mut clues = Self { han_pairs: han_pairs(wording).collect(), ..Self::default() };
        for token in find_tokens(wording) {
            if clues.list.len() == ClueSet::CAPACITY {
                break;
            }
            let is_bookkeeping = bookkeeping.iter().any(|range| range.contains(&token.range.start));
            if !is_bookkeeping && is_distinctive(&token, words) {
                clues.add(&token, &wording[token.range.end..]);
            }
        }
        clues
    }

    fn add(&mut self, token: &Token, after: &str) {
        let (key, figure) = Key::of_token(token.value);
        if self.list.iter().any(|clue| clue.key == key && clue.figure == figure) {
            return;
        }
        let clue = ClueSet::only(self.list.len());
        let counted =
            figure.filter(|figure| figure.unit.is_none()).and_then(|_| Key::of_next_word(after));
        self.list.push(Clue { key, figure, counted, range: token.range.clone() });
        match token.value {
            TokenValue::Figure(_) => {
                self.measurements = self.measurements | clue;
            }
            TokenValue::Date(..) => self.dates = self.dates | clue,
            TokenValue::Ticket(_) | TokenValue::Url(_) => self.addresses = self.addresses | clue,
            TokenValue::Release(_) => {}
            TokenValue::Number(_) | TokenValue::Paper(_) | TokenValue::Name(_) => return,
        }
        self.facts = self.facts | clue;
    }

    /// Each clue, with the set of it alone.
    pub fn iter(&self) -> impl Iterator<Item = (ClueSet, &Clue)> {
        (0..).map(ClueSet::only).zip(&self.list)
    }

    /// The clues of a set, in reading order.
    pub fn among(&self, set: ClueSet) -> impl Iterator<Item = &Clue> {
        self.iter().filter(move |&(only, _)| set.contains(only)).map(|(_, clue)| clue)
    }

    pub fn all(&self) -> ClueSet {
        ClueSet(u128::MAX.unbounded_shr((ClueSet::CAPACITY - self.list.len()) as u32))
    }

    pub fn weight(&self, set: ClueSet) -> u32 {
        (set & self.facts).len() * FACT_WEIGHT + (set - self.facts).len()
    }

    pub fn figures(&self, set: ClueSet) -> impl Iterator<Item = Figure> {
        self.among(set).filter_map(|clue| clue.figure)
    }

    /// Whether one of some numbers counts the same thing as a number that `after` follows.
    pub fn counts_the_same(&self, set: ClueSet, after: &str) -> bool {
        let word = Key::of_next_word(after);
        word.is_some() && self.among(set).any(|clue| clue.counted == word)
    }

    /// The clues that a short text holds. `index` does the same for a whole section.
    pub fn found_in(&self, text: &str) -> ClueSet {
        find_tokens(text).iter().fold(ClueSet::default(), |all, token| all | self.matching(token))
    }

    /// Where a text has its first clue.
    pub fn first_in(&self, text: &str) -> Option<usize> {
        let found = find_tokens(text).into_iter().find(|token| !self.matching(token).is_empty());
        found.map(|token| token.range.start)
    }

    fn matching(&self, token: &Token) -> ClueSet {
        let (key, figure) = Key::of_token(token.value);
        let clues = self.list.iter().enumerate();
        let same = clues.filter(|(_, clue)| clue.key == key && clue.agrees_with(figure));
        same.fold(ClueSet::default(), |all, (index, _)| all | ClueSet::only(index))
    }

    /// The share of the weight that a text holds. Any text holds all of none.
    pub fn share_in(&self, text: &str) -> f64 {
        match self.weight(self.all()) {
            0 => 1.0,
            whole => f64::from(self.weight(self.found_in(text))) / f64::from(whole),
        }
    }

    /// The share of the wording's pairs of Han characters that a text repeats. A word or two is none.
    pub fn share_of_chinese(&self, text: &str) -> f64 {
        const FEWEST_PAIRS: usize = 3;
        let shared = self.shared_pairs([text]);
        if shared < FEWEST_PAIRS { 0.0 } else { shared as f64 / self.han_pairs.len() as f64 }
    }

    /// How many of the wording's pairs of Han characters some texts repeat.
    pub fn shared_pairs<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> usize {
        let pairs = texts.into_iter().flat_map(han_pairs);
        pairs.filter(|pair| self.han_pairs.contains(pair)).collect::<FxHashSet<_>>().len()
    }

    /// Where the wording has the clues of a set, in reading order.
    pub fn ranges(&self, set: ClueSet) -> Vec<Range<usize>> {
        self.among(set).map(|clue| clue.range.clone()).collect()
    }
}

/// A plain word in lower case is prose, which an editor translates or drops. So are small counts
/// and years.
fn is_distinctive(token: &Token, words: &Vocabulary) -> bool {
    match token.value {
        TokenValue::Name(name) => {
            let is_prose = name.len() == 1 || name.bytes().all(|byte| byte.is_ascii_lowercase());
            let is_common = [&words.plain_words, &words.link_words, &words.card];
            !is_prose && !is_common.iter().any(|common| common.has(name))
        }
        TokenValue::Number(Figure { number, .. }) => {
            !number.is_year() && (!number.is_whole() || number.has_three_digits())
        }
        _ => true,
    }
}

impl ClueSet {
    /// A wording is traced by its first clues, up to this many.
    const CAPACITY: usize = 128;

    fn only(index: usize) -> Self {
        Self(1_u128.unbounded_shl(index as u32))
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }
}

impl BitAnd for ClueSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for ClueSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for ClueSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
