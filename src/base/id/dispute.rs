//! The ids of disputes, and ranges of them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::split_number;

/// A numbered dispute: `D195`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct DisputeId {
    number: u32,
    prefix: Arc<str>,
}

impl DisputeId {
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Splits off the id that opens `text`. `D3D` and `D1.5` hold none.
    pub fn split<'a>(text: &'a str, prefix: &str) -> Option<(Self, &'a str)> {
        let (number, rest) = split_number(text.strip_prefix(prefix)?, 9)?;
        let runs_on = matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..] | [b'_', ..])
            || rest.starts_with(|c: char| c.is_ascii_alphabetic());
        (!runs_on).then(|| (Self { number, prefix: prefix.into() }, rest))
    }

    /// Splits off the end of a range that starts at this id: `-D218` or `–218`.
    pub fn split_range_end<'a>(&self, text: &'a str) -> Option<(Self, &'a str)> {
        let end = text.trim_start_matches(' ').strip_prefix(['-', '–', '—', '~', '～', '至'])?;
        let (last, rest) =
            Self::split(end.trim_start_matches(' '), &self.prefix).or_else(|| {
                let (last, rest) = Self::split(end, "").filter(|_| !text.starts_with(' '))?;
                Some((Self { number: last.number, ..self.clone() }, rest))
            })?;
        (last > *self).then_some((last, rest))
    }
}

/// A site has one prefix, and the history hashes each id in every version.
impl Hash for DisputeId {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl fmt::Display for DisputeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prefix, self.number)
    }
}
