//! Views to bytes: pages through the theme's templates, and data as scripts.

mod cards;
mod constants;
mod packs;
mod theme;

pub use cards::card_files;
pub use constants::constants;
pub use packs::history_files;
pub use theme::{Extra, Theme};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use crate::base::split_at_each;
use crate::publish::search::Data;

/// Data as a classic script, which is the only kind of file that a page opened from disk can load.
pub fn data_script(data: &Data) -> Vec<u8> {
    let mut script = String::from("livingwiki.receive(");
    match data {
        // Escaped so that the script stays harmless even when it is inlined in a page.
        Data::Json(json) => {
            script.reserve(json.len() + json.len() / 16);
            for (index, piece) in split_at_each(json, '<').enumerate() {
                script.extend([if index > 0 { "\\u003c" } else { "" }, piece]);
            }
        }
        Data::Binary(bytes) => script.extend(["\"", &BASE64_STANDARD_NO_PAD.encode(bytes), "\""]),
    }
    (script + ")\n").into_bytes()
}
