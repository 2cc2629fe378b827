//! Trees and leaves to HTML, or to Markdown. All of users' text reaches a page through here, or through a template.

mod block;
#[cfg(feature = "diagrams")]
mod diagram;
#[cfg(feature = "highlighting")]
mod highlight;
mod inline;
mod markdown;
mod media;

use std::ops::Range;

pub use block::{Decor, blocks, leaf};
pub use inline::inline;
pub use markdown::{backticks_around, escape_markdown, markdown};

use crate::base::find_byte;

#[cfg(not(feature = "diagrams"))]
mod diagram {
    pub fn image(_source: &str) -> Option<String> {
        None
    }
}

#[cfg(not(feature = "highlighting"))]
mod highlight {
    pub fn marks(_language: &str, _code: &str) -> Option<Vec<crate::parse::Mark>> {
        None
    }
}

/// Whether a code block's language says that it is not to be coloured.
pub fn is_plain_language(language: &str) -> bool {
    ["", "text", "txt", "mermaid"].iter().any(|plain| language.eq_ignore_ascii_case(plain))
}

/// Where a range of a leaf leads.
pub struct Href {
    pub range: Range<usize>,
    /// The part of `range` to show.
    pub shown: Range<usize>,
    pub url: String,
    /// What it leads to, for the theme: `paper`, `section`…, and `stub` where so. It is empty for an
    /// address outside the site.
    pub class: &'static str,
    pub is_image: bool,
    /// For an image, its true size and its variants.
    pub sizes: crate::parse::Attributes,
    /// The wiki's page on the paper that an outside link cites, and that paper's id.
    pub paper_page: Option<(String, String)>,
}

impl Href {
    /// A link on the whole of `range`.
    pub fn new(range: Range<usize>, url: String, class: &'static str) -> Self {
        let (shown, sizes) = (range.clone(), Vec::new());
        Self { range, shown, url, class, is_image: false, sizes, paper_page: None }
    }
}

/// HTML that a page puts between two characters of a leaf.
pub struct Insert {
    pub at: usize,
    pub html: String,
}

/// Appends text, safe both between tags and in a quoted attribute.
pub fn escape(out: &mut String, mut text: &str) {
    while let Some(at) = find_byte(text, |byte| matches!(byte, b'&' | b'<' | b'>' | b'"')) {
        out.push_str(&text[..at]);
        out.push_str(match text.as_bytes()[at] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            _ => "&quot;",
        });
        text = &text[at + 1..];
    }
    out.push_str(text);
}

pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    escape(&mut html, text);
    html
}

/// Appends `<name a="…">text</name>`.
pub fn text_element<'a>(
    out: &mut String,
    name: &str,
    attributes: impl IntoIterator<Item = (&'a str, &'a str)>,
    text: &str,
) {
    start_tag(out, name, attributes);
    escape(out, text);
    out.extend(["</", name, ">"]);
}

/// Appends `<name a="…">`.
pub fn start_tag<'a>(
    out: &mut String,
    name: &str,
    attributes: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    out.extend(["<", name]);
    for (key, value) in attributes {
        out.extend([" ", key, "=\""]);
        escape(out, value);
        out.push('"');
    }
    out.push('>');
}

fn borrowed(attributes: &crate::parse::Attributes) -> impl Iterator<Item = (&str, &str)> {
    attributes.iter().map(|(key, value)| (*key, value.as_str()))
}
