//! One serialisable struct for each kind of page. Templates lay these out, and compute nothing.
//!
//! The entry point is [`View::of`], in `page`. Each struct is made by its own constructor from a
//! [`Context`]. Pages share these parts: [`Ref`] (a link), `text` (passages as HTML), `backlinks`,
//! `card`, `summary` (items, disputes and papers in short) and `table`.
//!
//! Every `url` is relative to the site's root. Every field named `html` or `…_html` is safe markup.

mod age;
mod backlinks;
mod briefing;
mod card;
mod changes;
mod context;
mod digest;
mod dispute;
mod doc;
mod embed;
mod extract;
mod feed;
mod file;
mod folder;
mod health;
mod home;
mod href;
mod index;
mod navigation;
mod note;
mod page;
mod paper;
mod pending;
mod readable;
mod reference;
mod review;
mod search;
mod section;
mod summary;
mod table;
mod text;
mod topic;
mod version;

pub use backlinks::overflow_pages;
pub use card::HoverCard;
pub use context::{Context, Words};
pub use extract::{papers_of_page, text_as_markdown};
pub use feed::FeedView;
pub use index::Index;
pub use navigation::{Navigation, SiteUrls};
pub use page::{SiteData, View, backlink_targets};
pub use reference::Ref;
pub use review::Banner;
pub use section::SectionView;
pub use summary::ItemSummary;
pub use text::FileText;
pub use topic::{Quote, TopicView};
