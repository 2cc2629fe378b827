//! Views to bytes: pages through the theme's templates, and data as scripts.

mod cards;
mod constants;
mod packs;
mod theme;

pub use cards::card_files;
pub use constants::constants;
pub use packs::history_files;
pub use theme::{Extra, Theme};

use crate::publish::search::{Data, to_base91};

/// Data as a classic script, which is the only kind of file that a page opened from disk can load.
pub fn data_script(data: &Data) -> Vec<u8> {
    let literal = match data {
        // Escaped so that the script stays harmless even when it is inlined in a page.
        Data::Json(json) => json.replace('<', "\\u003c"),
        Data::Binary(bytes) => format!("\"{}\"", to_base91(bytes)),
    };
    format!("livingwiki.receive({literal})\n").into_bytes()
}
