//! Cuts normalised text into grams: the short keys under which its positions are listed.
//!
//! A word, which is a run of ASCII letters and digits, is one gram with the ASCII character after
//! it. Any other character is one gram with the next. No gram starts at a space. A position counts
//! characters:
//!
//! | Position | 0      | 4    | 6    | 7    | 8    | 9     |
//! |----------|--------|------|------|------|------|-------|
//! | Gram     | `fp8␣` | `kv` | `容量` | `量规` | `规划` | `划⏎` |
//!
//! So `容量规划` stands wherever `规划` is two after `容量`, and `规` wherever a gram starts with it.
//! That finds any substring exactly, with no dictionary. `grams.js` cuts a query likewise.

use super::shard::Kind;

/// A gram is cut off at this many bytes.
pub const GRAM_BYTES: usize = 15;

/// What words are made of, in normalised text.
pub const WORD_LETTERS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Threads fill this many tables side by side. Those that are not for words are 61, a prime.
pub const TABLES: usize = WORD_LETTERS.len() + 61;

/// A gram's text, padded with zeros, then its [`Kind`]. As one number it sorts as the text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Beside a `u32`, it then takes 20 bytes and not 24.
#[repr(C, packed(4))]
pub struct Gram([u64; 2]);

impl Gram {
    /// The gram of the first `length` bytes of `text`.
    pub fn new(text: &[u8], length: usize, kind: Kind) -> Self {
        // Reading a fixed width and masking is much quicker than copying a varying one.
        let bytes = text.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; GRAM_BYTES + 1];
            padded[..text.len()].copy_from_slice(text);
            padded
        });
        let kept = !(u128::MAX >> (8 * length.min(GRAM_BYTES)));
        let number = u128::from_be_bytes(bytes) & kept | kind as u128;
        Self([(number >> 64) as u64, number as u64])
    }

    pub fn text(self) -> GramText {
        let number = self.number() & !0xff;
        GramText { bytes: number.to_be_bytes(), length: 16 - number.trailing_zeros() as usize / 8 }
    }

    pub fn kind(self) -> Kind {
        match self.0[1] as u8 {
            kind if kind == Kind::Positions as u8 => Kind::Positions,
            kind if kind == Kind::InsideWord as u8 => Kind::InsideWord,
            _ => Kind::InsideCommonWord,
        }
    }

    /// How many bytes two grams start with alike, their padding included.
    pub fn shared_bytes(self, other: Self) -> usize {
        (self.number() ^ other.number()).leading_zeros() as usize / 8
    }

    fn number(self) -> u128 {
        u128::from(self.0[0]) << 64 | u128::from(self.0[1])
    }

    /// The same without its first `skipped` bytes.
    pub fn ending(self, skipped: usize, kind: Kind) -> Self {
        let text = self.text();
        Self::new(&text[skipped..], text.len() - skipped, kind)
    }

    /// Which of the [`TABLES`] it is gathered in. That goes by its first character, and each of
    /// [`WORD_LETTERS`] has one of the first to itself.
    pub fn table(self) -> usize {
        let first = (self.0[0] >> 56) as u8;
        let other = |number: usize| WORD_LETTERS.len() + number % (TABLES - WORD_LETTERS.len());
        match first {
            b'0'..=b'9' => usize::from(first - b'0'),
            b'a'..=b'z' => usize::from(first - b'a') + 10,
            _ => other((self.0[0] >> (64 - 8 * character_length(first))) as usize),
        }
    }
}

/// The bytes of a gram, without their padding.
pub struct GramText {
    bytes: [u8; GRAM_BYTES + 1],
    length: usize,
}

impl std::ops::Deref for GramText {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The length of the word that `text` starts with, which may be none.
pub fn word_length(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()
}

/// The length of the UTF-8 character that starts with this byte.
pub fn character_length(first_byte: u8) -> usize {
    first_byte.leading_ones().max(1) as usize
}

/// Gives `found` each gram of `text` with its position, and returns the position after the text.
/// The text ends with a newline.
pub fn cut(mut text: &[u8], mut position: u32, mut found: impl FnMut(Gram, u32)) -> u32 {
    while let Some(&first) = text.first() {
        let (bytes, characters) = if first.is_ascii_alphanumeric() {
            let word = word_length(text);
            let length = word + usize::from(text[word].is_ascii());
            found(Gram::new(text, length, Kind::Positions), position);
            // The insides of shorter words are worked out later, once for each distinct word.
            if length >= GRAM_BYTES {
                for inside in 1..word {
                    let gram = Gram::new(&text[inside..], length - inside, Kind::InsideWord);
                    found(gram, position + inside as u32);
                }
            }
            (word, word)
        } else if first > b' ' {
            let bytes = character_length(first);
            let length = bytes + character_length(text[bytes]);
            found(Gram::new(text, length, Kind::Positions), position);
            (bytes, 1)
        } else {
            (1, 1)
        };
        text = &text[bytes..];
        position += characters as u32;
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grams(text: &str) -> Vec<String> {
        let mut grams = Vec::new();
        cut(text.as_bytes(), 0, |gram, position| {
            grams.push(format!("{position}:{}", String::from_utf8_lossy(&gram.text())));
        });
        grams
    }

    #[test]
    fn words_take_the_next_ascii_character_and_all_else_comes_in_pairs() {
        assert_eq!(
            grams("fp8 kv容量规划\n"),
            ["0:fp8 ", "4:kv", "6:容量", "7:量规", "8:规划", "9:划\n"]
        );
        assert_eq!(grams("a.b😀\n"), ["0:a.", "1:.b", "2:b", "3:😀\n"]);
    }

    #[test]
    fn no_gram_runs_past_the_end_of_its_passage() {
        assert_eq!(grams("量\n规\n"), ["0:量\n", "2:规\n"]);
    }

    #[test]
    fn a_word_that_is_cut_off_has_a_gram_at_every_letter() {
        let grams = grams("internationalization\n");
        assert_eq!(grams.len(), 20);
        assert_eq!([&grams[0], &grams[19]], ["0:internationaliz", "19:n\n"]);
    }

    #[test]
    fn grams_sort_by_text_then_kind() {
        let gram = |text: &str, kind| Gram::new(text.as_bytes(), text.len(), kind);
        let sorted = [
            gram("kv", Kind::Positions),
            gram("kv", Kind::InsideWord),
            gram("kv\n", Kind::Positions),
            gram("量规", Kind::Positions),
        ];
        assert!(sorted.is_sorted());
        assert_eq!(sorted[1].kind(), Kind::InsideWord);
    }
}
