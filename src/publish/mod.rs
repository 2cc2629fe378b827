//! Phase 4: the wiki as files.
//!
//! It takes a project and its wiki, and gives a [`Site`], which renders any of its files on demand.
//! The entry point is [`Site::compile`]. `route` names every path, `view` gathers what a page shows,
//! `markup` and `render` write it, and `output` puts the files on the disk. `answer` makes what `show` prints.

mod answer;
mod audit;
mod bibtex;
mod browse;
mod diff_text;
mod evidence;
mod fit;
mod lean;
mod markup;
mod output;
mod preview;
mod render;
mod report;
mod route;
mod search;
mod site;
mod view;
mod words;
mod worklist;

pub use answer::{AnswerFormat, Asked};
pub use audit::{audit_note, audit_warnings};
pub use bibtex::bibliography;
pub use diff_text::{DiffStyle, diff_text};
pub use evidence::Quotation;
pub use fit::{fit_text, pretty};
pub use markup::escape;
#[cfg(any(test, fuzzing))]
pub use markup::{Decor, Href, blocks, inline};
pub use output::{
    Written, check_folder, refuse_to_replace_other_file, write_folder, write_one_file, write_zip,
};
pub use preview::PreviewSite;
pub use route::{Atlas, Page, SitePath, Url};
pub use search::Query;
pub use site::{
    BOOKKEEPING_FILES, Files, OpenSite, Site, SiteOptions, findings, link, link_within,
};
pub use words::Words;
pub use worklist::{Pending, WordingEntry};
