//! What every view is made from.

use crate::model::Wiki;
use crate::publish::Words;
use crate::publish::route::{Atlas, Url};

/// The wiki, its addresses and the theme's words, as seen from one page. It is passed as `cx`.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub atlas: &'a Atlas,
    pub wiki: &'a Wiki,
    pub words: &'a Words,
    /// What leads from the page to the site's root, such as `../../`.
    root: &'a str,
    /// Whether the view is only compared with the merge base's. It then leaves out what shifts
    /// while the page's own content stays: the list of versions, ages and line numbers.
    pub is_for_comparing: bool,
    /// Whether names in the text are links. Finding them takes a reading of the whole site.
    pub links_names: bool,
}

impl<'a> Context<'a> {
    /// For data that belongs to no one page, `root` is empty.
    pub fn new(atlas: &'a Atlas, words: &'a Words, root: &'a str) -> Self {
        Self { atlas, wiki: &atlas.wiki, words, root, is_for_comparing: false, links_names: true }
    }

    pub fn for_comparing(self) -> Self {
        Self { is_for_comparing: true, ..self }
    }

    pub fn for_programs(self) -> Self {
        Self { links_names: false, ..self }
    }

    pub fn word(self, key: &str) -> &'a str {
        self.words.word(key)
    }

    /// A URL as the page must write it, for the links inside `html`.
    pub fn relative(self, url: &Url) -> String {
        format!("{}{url}", self.root)
    }
}
