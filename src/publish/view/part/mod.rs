//! What several pages show: links, quotes, passages as HTML, backlinks, cards, summaries and tables.

mod age;
pub mod backlinks;
pub mod bar;
pub mod card;
pub mod changes;
pub mod digest;
pub mod extract;
pub mod finding;
pub mod folder;
pub mod gist;
mod href;
pub mod navigation;
pub mod place;
pub mod quote;
pub mod reference;
pub mod shortlist;
pub mod summary;
pub mod table;
pub mod text;
