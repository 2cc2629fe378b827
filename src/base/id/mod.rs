//! The names that the team's files use for things, each parsed once into a type.

mod arxiv;
mod date;
mod dispute;
mod edition;
mod section;
mod version;

pub use arxiv::ArxivId;
pub use date::{Date, find_date, split_date};
pub use dispute::DisputeId;
pub use edition::Edition;
pub use section::{SectionNumber, han_number};
pub use version::VersionLabel;

/// Splits off the ASCII digits that open `text`.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Splits off the number that opens `text`, unless it has more than `max_digits`.
fn split_number(text: &str, max_digits: usize) -> Option<(u32, &str)> {
    let (digits, rest) = split_digits(text);
    (digits.len() <= max_digits).then_some((digits.parse().ok()?, rest))
}

/// Serialises ids as readers see them.
macro_rules! serialize_as_displayed {
    ($($id:ty),*) => {$(
        impl serde::Serialize for $id {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

serialize_as_displayed!(ArxivId, DisputeId, SectionNumber, VersionLabel);
