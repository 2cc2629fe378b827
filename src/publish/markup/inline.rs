//! One leaf's text, with its marks and links. Ranges may overlap; the tags written never do.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Decor, Href, Insert, borrowed, escape, start_tag, text_element};
use crate::base::find_byte;
use crate::parse::{
    Attributes, CELL_BREAK, Destination, Kind, Leaf, Mark, OBJECT, Style, to_mathml,
};

struct Span {
    range: Range<usize>,
    start_tag: String,
    /// `None` for a span whose start tag stands in place of its text.
    element: Option<&'static str>,
}

/// A leaf with no element around it.
pub fn inline(leaf: &Leaf, decor: &Decor) -> String {
    let mut out = String::new();
    write(&mut out, leaf, decor, &mut |out| out.push(' '));
    out
}

/// `next_cell` writes what stands between two cells of a row.
pub fn write(out: &mut String, leaf: &Leaf, decor: &Decor, next_cell: &mut dyn FnMut(&mut String)) {
    let spans = spans(leaf, decor);
    let is_code = matches!(leaf.kind, Kind::Code { .. });
    let mut waiting = spans.iter().peekable();
    let mut open: Vec<&Span> = Vec::new();
    let mut at = 0;
    loop {
        if let Some(first) = open.iter().position(|span| span.range.end <= at) {
            let mut cut = open.split_off(first);
            close(out, &cut);
            cut.retain(|span| span.range.end > at);
            out.extend(cut.iter().map(|span| span.start_tag.as_str()));
            open.append(&mut cut);
        }
        if let Some(span) = waiting.next_if(|span| span.range.start <= at) {
            // A span that lies within replaced text has nothing left to mark.
            if span.range.start == at || span.range.end > at {
                out.push_str(&span.start_tag);
                if span.element.is_some() { open.push(span) } else { at = span.range.end }
            }
            continue;
        }
        if at == leaf.text.len() {
            return close(out, &open);
        }
        let bounds = open
            .iter()
            .map(|span| span.range.end)
            .chain(waiting.peek().map(|span| span.range.start));
        let end = bounds.fold(leaf.text.len(), usize::min);
        let ends_piece = |byte| byte == b'\n' || char::from(byte) == CELL_BREAK;
        let end = find_byte(&leaf.text[at..end], ends_piece).map_or(end, |found| at + found + 1);
        let piece = &leaf.text[at..end];
        if let Some(cell) = piece.strip_suffix(CELL_BREAK).filter(|_| leaf.is_row()) {
            escape(out, cell);
            close(out, &open);
            next_cell(out);
            out.extend(open.iter().map(|span| span.start_tag.as_str()));
        } else if let Some(line) = piece.strip_suffix('\n').filter(|_| !is_code) {
            escape(out, line);
            out.push_str("<br>\n");
        } else {
            escape(out, piece);
        }
        at = end;
    }
}

fn close(out: &mut String, open: &[&Span]) {
    for element in open.iter().rev().filter_map(|span| span.element) {
        out.extend(["</", element, ">"]);
    }
}

/// In the order in which they open: by start, the empty ones first, then the longer.
fn spans(leaf: &Leaf, Decor { hrefs, filler, inserts, .. }: &Decor) -> Vec<Span> {
    let mut unused: FxHashMap<_, _> =
        hrefs.iter().map(|href| ((href.range.clone(), href.is_image), href)).collect();
    let mut spans = Vec::with_capacity(leaf.marks.len() + hrefs.len());
    for Mark { range, style } in &leaf.marks {
        let mut href = |is_image| unused.remove(&(range.clone(), is_image));
        let span = |element, attributes: &[_]| {
            Span::around(range.clone(), element, attributes.iter().copied())
        };
        spans.push(match style {
            Style::Element(element) => span(element, &[]),
            Style::Class(class) => span("span", &[("class", class)]),
            Style::Math => match to_mathml(&leaf.text[range.clone()]) {
                Ok(mathml) => Span { start_tag: mathml, ..Span::hidden(range.clone()) },
                Err(_) => span("code", &[("class", "math")]),
            },
            Style::Anchor(_) => continue,
            Style::Task { is_done } => {
                let attributes = [
                    ("type", "checkbox"),
                    ("disabled", ""),
                    ("aria-label", &leaf.text[range.clone()]),
                    ("checked", ""),
                ];
                Span::instead(
                    range.clone(),
                    "input",
                    attributes.into_iter().take(3 + usize::from(*is_done)),
                )
            }
            Style::Link(link) => match href(false) {
                Some(href) => {
                    Span::link(href, borrowed(&link.attributes).filter(|(key, _)| *key == "title"))
                }
                None => span("span", &[("class", "absent"), ("title", &link.url)]),
            },
            Style::Image(image) => Span::image(&leaf.text, range, image, href(true)),
        });
    }
    for href in hrefs {
        let is_unmarked =
            unused.remove(&(href.range.clone(), href.is_image)).is_some() && !href.range.is_empty();
        if is_unmarked && href.is_image {
            spans.push(Span::embed(&leaf.text[href.shown.clone()], href));
        } else if is_unmarked {
            spans.push(Span::link(href, []));
            let hidden = [href.range.start..href.shown.start, href.shown.end..href.range.end];
            spans.extend(hidden.into_iter().filter(|range| !range.is_empty()).map(Span::hidden));
        }
        if let Some((url, id)) = &href.paper_page {
            let attributes =
                [("class", "paper paper-mark"), ("href", url), ("aria-label", id), ("title", id)];
            spans.push(Span::around(href.range.end..href.range.end, "a", attributes));
        }
    }
    spans.extend(filler.iter().map(|run| Span::around(run.clone(), "span", [("class", "filler")])));
    for Insert { at, html } in inserts {
        // A link cannot hold another, and replaced text is never written.
        let closed = spans.iter().filter(|span| matches!(span.element, None | Some("a")));
        let around = closed.filter(|span| span.range.start < *at).map(|span| span.range.end);
        let at = around.fold(*at, usize::max);
        spans.push(Span { start_tag: html.clone(), ..Span::hidden(at..at) });
    }
    spans.sort_by_key(|span| {
        (span.range.start, !span.range.is_empty(), Reverse(span.range.end), span.element.is_none())
    });
    spans
}

impl Span {
    fn around<'a>(
        range: Range<usize>,
        element: &'static str,
        attributes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        Self { element: Some(element), ..Self::instead(range, element, attributes) }
    }

    fn instead<'a>(
        range: Range<usize>,
        element: &str,
        attributes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let mut span = Self::hidden(range);
        start_tag(&mut span.start_tag, element, attributes);
        span
    }

    fn hidden(range: Range<usize>) -> Self {
        Self { range, start_tag: String::new(), element: None }
    }

    fn link<'a>(href: &'a Href, more: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        if href.url.is_empty() && href.class == "absent" {
            return Self::around(href.shown.clone(), "span", [("class", href.class)]);
        }
        let class = Some(("class", href.class)).filter(|_| !href.class.is_empty());
        Self::around(
            href.shown.clone(),
            "a",
            class.into_iter().chain([("href", href.url.as_str())]).chain(more),
        )
    }

    /// A size that the author gave overrules the true one.
    fn img(href: &Href, alt: &str, given: &Attributes) -> Self {
        if let Some(html) = super::media::other_than_image(href, alt, given) {
            return Self { start_tag: html, ..Self::hidden(href.range.clone()) };
        }
        let is_size = |key: &str| key == "width" || key == "height";
        let is_sized = given.iter().any(|(key, _)| is_size(key));
        let sizes = borrowed(&href.sizes).filter(|(key, _)| !(is_sized && is_size(key)));
        let attributes = [("src", href.url.as_str()), ("alt", alt), ("loading", "lazy")];
        // `base.html` says so for the whole page, but a theme may replace that file.
        let policy = href.url.starts_with("http").then_some(("referrerpolicy", "no-referrer"));
        Self::instead(
            href.range.clone(),
            "img",
            attributes.into_iter().chain(borrowed(given)).chain(sizes).chain(policy),
        )
    }

    /// In `![[figure.png|300]]` and `![[figure.png|300x200]]`, the label is a size.
    fn embed(label: &str, href: &Href) -> Self {
        let size: Result<Vec<u32>, _> = label.split('x').map(str::parse).collect();
        let given = ["width", "height"]
            .into_iter()
            .zip(size.iter().flatten().map(u32::to_string))
            .collect();
        Self::img(href, if size.is_ok() { "" } else { label }, &given)
    }

    /// An image that is not at hand shows its alt text, or else its name.
    fn image(text: &str, range: &Range<usize>, image: &Destination, href: Option<&Href>) -> Self {
        let alt = text[range.clone()].replace(OBJECT, "");
        if let Some(href) = href {
            let mut given = image.attributes.clone();
            given.extend(super::media::scheme_class(&image.url));
            return Self::img(href, &alt, &given);
        }
        let mut span = Self::hidden(range.clone());
        let shown =
            if alt.is_empty() { image.url.rsplit('/').next().unwrap_or_default() } else { &alt };
        let attributes = [("class", "absent image"), ("title", &image.url)];
        text_element(&mut span.start_tag, "span", attributes, shown);
        span
    }
}
