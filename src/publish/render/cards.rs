//! Hover cards, in files that are small enough to load on a hover. The reader is `cards.js`.

use std::collections::BTreeMap;

use crate::publish::route::SitePath;
use crate::publish::search::Data;
use crate::publish::view::HoverCard;

/// A card's file is its URL's hash, modulo this.
pub const CARD_FILES: u32 = 64;

pub fn card_files(cards: BTreeMap<String, HoverCard>) -> impl Iterator<Item = (SitePath, Data)> {
    let mut files: BTreeMap<u32, BTreeMap<String, HoverCard>> = BTreeMap::new();
    for (url, card) in cards {
        let file = url.bytes().fold(0, |file, byte| (file * 31 + u32::from(byte)) % CARD_FILES);
        files.entry(file).or_default().insert(url, card);
    }
    files.into_iter().map(|(file, cards)| (SitePath::card_file(file), Data::json(&cards)))
}
