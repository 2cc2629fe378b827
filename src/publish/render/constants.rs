//! The numbers on which the build and the theme's scripts must agree.

use serde_json::json;

use super::cards::CARD_FILES;
use crate::publish::route::ROWS_PER_PAGE;
use crate::publish::search::Data;

/// A script reads them with `livingwiki.load("assets/constants.js")`.
pub fn constants() -> Data {
    Data::json(&json!({ "cardFiles": CARD_FILES, "rowsPerPage": ROWS_PER_PAGE }))
}
