//! One serialisable struct for each kind of page. Templates lay these out, and compute nothing.
//!
//! The entry point is [`View::of`]. `page` has the struct of each kind of page, and `part` what
//! several pages share. Each is made by its own constructor from a [`Context`].
//!
//! Every `url` is relative to the site's root. Every field named `html` or `…_html` is safe markup.

mod context;
mod page;
mod part;

pub use context::Context;
pub use page::feed::FeedView;
pub use page::home::news_by_month;
pub use page::index::Index;
pub use page::report::ReportView;
pub use page::review::Banner;
pub use page::section::{SectionView, anchors_by_page};
pub use page::topic::TopicView;
pub use page::{SiteData, View};
pub use part::backlinks::{backlink_targets, overflow_pages};
pub use part::card::HoverCard;
pub use part::extract::{papers_of_page, text_as_markdown};
pub use part::navigation::{Navigation, SiteUrls};
pub use part::quote::Quoter;
pub use part::reference::Ref;
pub use part::summary::ItemSummary;
pub use part::text::FileText;
