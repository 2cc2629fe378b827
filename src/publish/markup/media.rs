//! What is written as an image and is something else: a player, or a file to open.

use percent_encoding::percent_decode_str;

use super::{Href, borrowed, start_tag, text_element};
use crate::parse::Attributes;
use crate::source::SourcePath;

/// `![](demo.mp4)` and `<video src>` are players, and `![[talk.pdf]]` is a link.
pub fn other_than_image(href: &Href, alt: &str, given: &Attributes) -> Option<String> {
    let path = SourcePath::new(href.url.split(['?', '#']).next()?);
    let has_controls = given.iter().any(|(key, _)| *key == "controls");
    let is_of_this_site = !href.class.is_empty();
    let mut html = String::new();
    let link = |html: &mut String| {
        let name = percent_decode_str(path.name()).decode_utf8_lossy();
        text_element(
            html,
            "a",
            [("href", href.url.as_str())],
            if alt.is_empty() { &name } else { alt },
        );
    };
    if path.is_audio() || path.is_video() || has_controls {
        let element = if path.is_audio() { "audio" } else { "video" };
        let attributes = [("src", href.url.as_str()), ("controls", ""), ("preload", "metadata")];
        let given = borrowed(given).filter(|(key, _)| *key != "controls");
        start_tag(&mut html, element, attributes.into_iter().chain(given));
        link(&mut html);
        html.extend(["</", element, ">"]);
    } else if is_of_this_site && !path.is_image() {
        link(&mut html);
    }
    (!html.is_empty()).then_some(html)
}

/// GitHub shows `logo.png#gh-dark-mode-only` in one colour scheme alone.
pub fn scheme_class(url: &str) -> Option<(&'static str, String)> {
    let scheme = url.rsplit_once("#gh-")?.1.strip_suffix("-mode-only")?;
    ["dark", "light"].contains(&scheme).then(|| ("class", format!("{scheme}-only")))
}
