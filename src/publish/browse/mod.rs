//! How readers browse the files: by folder, by tag, and from one to the next.

mod folders;
mod series;
mod tags;

pub use folders::{Folders, is_named_by_date, moment};
pub use series::Series;
pub use tags::tags;
