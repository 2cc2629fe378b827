//! Paths and URLs, and the path of each file that is not a page.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::source::{Picture, SourcePath};

const THEME_FOLDER: &str = "assets/";
const SEARCH_FOLDER: &str = "search/";

/// A file of the output folder, with forward slashes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SitePath(pub(super) String);

/// Percent-encoded and relative to the site's root. It may carry a fragment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Url(pub(super) String);

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

impl SitePath {
    /// The path of a later page of this one.
    pub(super) fn continued(&self, number: usize) -> Self {
        Self(format!("pages/{}/{number}.html", self.0.trim_end_matches(".html")))
    }

    /// A path that a browser or a link asks for, to be looked up. The site may have no such file.
    pub fn requested(path: impl Into<String>) -> Self {
        Self(path.into())
    }

    pub fn not_found() -> Self {
        Self("404.html".into())
    }

    pub fn sitemap() -> Self {
        Self("sitemap.xml".into())
    }

    /// One of the files that a sitemap too long for one is shared among.
    pub fn sitemap_part(number: usize) -> Self {
        Self(format!("sitemap-{number}.xml"))
    }

    pub fn feed() -> Self {
        Self("feed.xml".into())
    }

    pub fn llms_txt() -> Self {
        Self("llms.txt".into())
    }

    pub fn lunr_index() -> Self {
        Self("search_index.json".into())
    }

    /// What a preview has to say on its pull request.
    pub fn preview_summary() -> Self {
        Self("summary.md".into())
    }

    /// A file of the theme's `assets/` folder.
    pub fn theme_asset(name: &str) -> Self {
        Self(format!("{THEME_FOLDER}{name}"))
    }

    /// The theme's words, for its scripts.
    pub fn words() -> Self {
        Self::theme_asset("words.js")
    }

    /// The numbers on which the build and the theme's scripts must agree.
    pub fn constants() -> Self {
        Self::theme_asset("constants.js")
    }

    pub fn card_file(number: u32) -> Self {
        Self::theme_asset(&format!("cards/{number}.js"))
    }

    /// A script of the search index. `name` may start with a folder.
    pub fn search_file(name: &str) -> Self {
        Self(format!("{SEARCH_FOLDER}{name}.js"))
    }

    /// An image at a smaller width, named by its content.
    pub fn image_variant(source: &SourcePath, picture: &Picture, width: u32) -> Self {
        let extension = if source.has_extension(&["png"]) { "png" } else { "jpg" };
        Self(format!("media/{:016x}-{width}.{extension}", picture.hash))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_in_theme(&self) -> bool {
        self.0.starts_with(THEME_FOLDER)
    }

    pub fn is_in_search_index(&self) -> bool {
        self.0.starts_with(SEARCH_FOLDER)
    }

    /// Whether it is a name that an output folder keeps for its manifest, lock and staging.
    pub fn is_bookkeeping(&self) -> bool {
        self.0.starts_with(".livingwiki-")
    }

    pub fn url(&self) -> Url {
        Url(utf8_percent_encode(&self.0, ESCAPED).collect())
    }

    /// What leads from this page back to the site's root: `../../`.
    pub fn root(&self) -> String {
        "../".repeat(self.0.matches('/').count())
    }
}

impl Url {
    /// For a URL that has no query or fragment yet.
    pub fn with_query(&self, key: &str, value: &str) -> Self {
        Self(format!("{}?{key}={}", self.0, utf8_percent_encode(value, ESCAPED)))
    }

    /// Its length in bytes.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn at(&self, anchor: &str) -> Self {
        let mut url = String::with_capacity(self.0.len() + 1 + anchor.len());
        url.extend([&self.0, "#"].into_iter().chain(utf8_percent_encode(anchor, ESCAPED)));
        Self(url)
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
