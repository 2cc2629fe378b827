//! Joins the scripts of the theme's `assets/search-engine/` into one, so that a reader's first
//! query waits for one download rather than a dozen.

use crate::source::ThemeFiles;

/// The joined script's name under `assets/`.
pub const ENGINE: &str = "livingwiki-search.js";

const PARTS_FOLDER: &str = "search-engine/";

/// Whether an asset is published only as part of [`ENGINE`].
pub fn is_engine_part(name: &str) -> bool {
    name.starts_with(PARTS_FOLDER)
}

/// The joined script, with its parts in the order of their file names.
pub fn engine(theme: &ThemeFiles) -> Vec<u8> {
    let parts = theme.under("assets/").filter(|(name, _)| is_engine_part(name));
    parts.map(|(_, script)| script).collect::<Vec<_>>().join(&b'\n')
}
