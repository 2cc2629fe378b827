//! arXiv ids, in every spelling that the team's files use.

use std::fmt;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{split_digits, split_number};

/// The archives of the scheme that arXiv used until March 2007.
const OLD_ARCHIVES: &str = "acc-phys adap-org alg-geom ao-sci astro-ph atom-ph bayes-an chao-dyn \
    chem-ph cmp-lg comp-gas cond-mat cs dg-ga funct-an gr-qc hep-ex hep-lat hep-ph hep-th math \
    math-ph mtrl-th nlin nucl-ex nucl-th patt-sol physics plasm-ph q-alg q-bio quant-ph solv-int \
    supr-con";

/// One paper, whatever its version suffix: `2609.27746` or `hep-th/9901001`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct ArxivId(Arc<str>);

impl ArxivId {
    /// Splits off the id that opens `text`, along with its version suffix.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let (id, rest) = Self::split_new(text, '.').or_else(|| Self::split_old(text))?;
        let after_version = rest.strip_prefix('v').and_then(|v| split_number(v, 3));
        Some((id, after_version.map_or(rest, |(_, rest)| rest)))
    }

    /// Splits off a card's name, `1531-2609-30216`, as its number and its paper.
    pub fn split_card(text: &str) -> Option<(u32, Self, &str)> {
        let (number, rest) = split_number(text, 6)?;
        let (id, rest) = Self::split_new(rest.strip_prefix('-')?, '-')?;
        Some((number, id, rest))
    }

    /// The paper that a URL leads to: at arxiv.org, at a site that discusses its papers, or arXiv's DOI.
    pub fn from_url(url: &str) -> Option<Self> {
        let address = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (host, path) = address.split_once('/')?;
        let host = host.to_ascii_lowercase();
        let is_at = |domain| {
            host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
        };
        if is_at("doi.org") {
            return Self::from_doi(path);
        }
        let (kind, id) = path.split_once('/')?;
        let is_paper = is_at("arxiv.org")
            || is_at("alphaxiv.org")
            || kind == "papers" && (is_at("huggingface.co") || is_at("hf.co"));
        Self::split_whole(id).filter(|_| is_paper)
    }

    /// The paper behind `10.48550/arXiv.2604.24971`.
    pub fn from_doi(doi: &str) -> Option<Self> {
        let (prefix, id) = doi.split_at_checked("10.48550/arXiv.".len())?;
        Self::split_whole(id).filter(|_| prefix.eq_ignore_ascii_case("10.48550/arXiv."))
    }

    /// The `2609` of `2609.27746`. None for an id of the old scheme.
    pub fn month(&self) -> Option<&str> {
        Some(self.0.split_once('.')?.0).filter(|month| is_month(month))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn split_whole(text: &str) -> Option<Self> {
        let (id, rest) = Self::split(text)?;
        (!rest.starts_with(|c: char| c.is_ascii_alphanumeric())).then_some(id)
    }

    fn split_new(text: &str, separator: char) -> Option<(Self, &str)> {
        let (month, rest) = Some(split_digits(text)).filter(|(month, _)| is_month(month))?;
        let (serial, rest) = split_digits(rest.strip_prefix(separator)?);
        let width = if month < "1501" { 4 } else { 5 };
        let valid = month >= "0704" && serial.len() == width;
        let id = || match separator {
            '.' => text[..text.len() - rest.len()].into(),
            _ => [month, serial].join(".").into(),
        };
        (valid && serial.bytes().any(|digit| digit != b'0')).then(|| (Self(id()), rest))
    }

    fn split_old(text: &str) -> Option<(Self, &str)> {
        let slash = text.bytes().take(28).position(|byte| byte == b'/')?;
        let (digits, rest) = split_digits(&text[slash + 1..]);
        if digits.len() != 7 || !is_month(&digits[..4]) {
            return None;
        }
        let (archive, class) = text[..slash].split_once('.').unwrap_or((&text[..slash], ""));
        let known = OLD_ARCHIVES.split(' ').any(|name| name == archive)
            && class.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        known.then(|| (Self(format!("{archive}/{digits}").into()), rest))
    }
}

fn is_month(yymm: &str) -> bool {
    yymm.len() == 4 && ("01"..="12").contains(&&yymm[2..])
}

impl fmt::Display for ArxivId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
