//! Points a page's links at the published wiki, where the preview leaves their targets out.
//!
//! A theme may write any address: `{{ root }}{{ to.url }}`, `{{ root }}index.html`, or a bare
//! `notes/index.html`. So only the finished page knows them all. An HTML tokenizer finds them, and
//! [`Published`] says where each leads.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::publish::markup::escaped;
use crate::publish::route::{Published, SitePath};

/// A range of the page, and the markup to put in its place.
type Edit = (Range<usize>, String);

/// `html` is the page at `page`.
pub fn to_published(html: &str, page: &SitePath, published: Published) -> String {
    let mut attribute = Vec::new();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: Span| -> Option<Edit> {
        match event {
            CallbackEvent::OpenStartTag { name: b"html" } => {
                let end_of_name = span.start + "<html".len();
                Some((end_of_name..end_of_name, for_scripts(published)))
            }
            CallbackEvent::AttributeName { name } => {
                name.clone_into(&mut attribute);
                None
            }
            CallbackEvent::AttributeValue { value } => {
                let moved = |address: &str| published.url(page, address);
                let value = moved_value(&attribute, &String::from_utf8_lossy(value), moved)?;
                Some((span.start..span.end, escaped(&value)))
            }
            _ => None,
        }
    });
    // What looks like a tag inside a script or a title is then text, as it is to a browser.
    emitter.naively_switch_states(true);

    let (mut relinked, mut copied) = (String::with_capacity(html.len()), 0);
    for (range, markup) in Tokenizer::new_with_emitter(html, emitter).flatten() {
        relinked.extend([&html[copied..range.start], &markup]);
        copied = range.end;
    }
    relinked + &html[copied..]
}

/// Tells the theme's scripts where to load the search index and all unchanged data from.
fn for_scripts(published: Published) -> String {
    format!(" data-published=\"{}\"", escaped(published.base_url))
}

/// The end of `core.js`, which tells the theme's scripts what the preview has itself.
pub fn list_for_scripts(published: Published) -> String {
    let paths: Vec<_> = published.kept.iter().map(SitePath::as_str).collect();
    format!("\nvar livingwikiKept = new Set({});\n", serde_json::json!(paths))
}

/// An attribute's new value, if it holds an address that moves.
fn moved_value(name: &[u8], value: &str, moved: impl Fn(&str) -> Option<String>) -> Option<String> {
    match name {
        b"href" | b"src" | b"action" | b"poster" | b"data-to" => moved(value),
        // `small.png 736w, large.png 2000w`
        b"srcset" => {
            let moved_source = |source: &str| {
                let (address, width) = source.split_at(source.find(' ').unwrap_or(source.len()));
                moved(address).map_or_else(|| source.to_owned(), |address| address + width)
            };
            Some(value.split(", ").map(moved_source).collect::<Vec<_>>().join(", "))
        }
        // A redirect: `0; url=a.html`
        b"content" => Some(format!("0; url={}", moved(value.strip_prefix("0; url=")?)?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn addresses_move_however_a_theme_writes_them_and_text_stays() {
        let kept = BTreeSet::from([SitePath::requested("kept.png")]);
        let published = Published { base_url: "https://w/", kept: &kept };
        for (written, relinked) in [
            ("<html lang=zh>", "<html data-published=\"https://w/\" lang=zh>"),
            ("甲<a href=\"../a.html#x&amp;y\">", "甲<a href=\"https://w/a.html#x&amp;y\">"),
            ("<a\nHREF = 'b.html' id=b.html>", "<a\nHREF = 'https://w/kb/b.html' id=b.html>"),
            ("<a href=b.html>乙</a>", "<a href=https://w/kb/b.html>乙</a>"),
            (
                "<img srcset=\"../a.png 736w, ../kept.png 900w\">",
                "<img srcset=\"https://w/a.png 736w, ../kept.png 900w\">",
            ),
            ("<meta content=\"0; url=../a.html\">", "<meta content=\"0; url=https://w/a.html\">"),
            ("<script>'<a href=\"a.html\">'</script>", "<script>'<a href=\"a.html\">'</script>"),
            ("<p>a href=\"a.html\"", "<p>a href=\"a.html\""),
        ] {
            assert_eq!(
                to_published(written, &SitePath::requested("kb/index.html"), published),
                relinked
            );
        }
    }
}
