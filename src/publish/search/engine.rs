//! The script that searches, joined from its parts. A reader would wait for each part in turn.

use crate::source::ThemeFiles;

/// Its name among the theme's assets.
pub const ENGINE: &str = "livingwiki-search.js";

const PARTS_FOLDER: &str = "search-engine/";

/// Whether an asset is published only as part of [`ENGINE`].
pub fn is_engine_part(name: &str) -> bool {
    name.starts_with(PARTS_FOLDER)
}

/// The parts, joined in the order of their names.
pub fn engine(theme: &ThemeFiles) -> Vec<u8> {
    let parts = theme.under("assets/").filter(|(name, _)| is_engine_part(name));
    parts.map(|(_, script)| script).collect::<Vec<_>>().join(&b'\n')
}
