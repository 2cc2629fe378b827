//! The script that searches, joined from its parts. A reader would wait for each part in turn.

use crate::source::ThemeFiles;

/// Its name among the theme's assets.
pub const ENGINE: &str = "livingwiki-search.js";

const PARTS_FOLDER: &str = "search-engine/";

/// Whether an asset is published only as part of [`ENGINE`].
pub fn is_engine_part(name: &str) -> bool {
    name.starts_with(PARTS_FOLDER)
}

/// The parts in the order of their names, unless the theme has a whole engine of its own.
pub fn engine(theme: &ThemeFiles) -> Vec<u8> {
    if let Some((_, whole)) = theme.under("assets/").find(|&(name, _)| name == ENGINE) {
        return whole.to_vec();
    }
    let parts = theme.under("assets/").filter(|(name, _)| is_engine_part(name));
    parts.map(|(_, script)| script).collect::<Vec<_>>().join(&b'\n')
}
