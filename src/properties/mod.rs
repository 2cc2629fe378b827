//! What holds for any input. The seeded tests and the targets in `fuzz/` both check these.

#[cfg(test)]
mod commonmark;
#[cfg(test)]
mod seeded;

use std::sync::LazyLock;

use html5gum::{Token, Tokenizer};
use regex::Regex;

use crate::base::{
    ArxivId, SectionNumber, SectionRoles, Sink, VersionLabel, Vocabulary, find_date,
};
use crate::model::merge;
use crate::parse::{
    Anchors, Article, BriefingOutline, DocOutline, Form, Kind, Leaf, Mark, Memo, Style, Tree,
    find_references,
};
use crate::publish::{Decor, Href, blocks, inline};
use crate::source::{SourceFile, SourcePath};

/// The plain reader drops only markers, and keeps all else in its order.
pub fn plain_text(text: &str) {
    let text = &decoded(text);
    let Some(article) =
        parse("a.txt", text, None).filter(|_| !has_front_matter(text) && !text.contains("%%"))
    else {
        return;
    };
    let may_number = text.contains(". ");
    let is_marker = |c: &char| {
        c.is_whitespace() || "•◦▪●-|:".contains(*c) || may_number && matches!(c, '0'..='9' | '.')
    };
    let words = |text: &str| text.chars().filter(|c| !is_marker(c)).collect::<String>();
    let kept: String =
        article.tree.passages.iter().map(|passage| words(&passage.leaf.text)).collect();
    assert_eq!(kept, words(text), "in {text:?}");
    check_outlines(article);
}

/// Markdown shows every Han character, outside the few places that are meant to be unseen.
/// Parsing it block by block gives the same tree.
pub fn markdown(text: &str) {
    /// Comments, attributes, definitions, a fence's words, a heading's id and a callout's kind.
    static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"<!--|%%|</?[a-zA-Z]+[\s/]|\]:|(```|~~~).*[^\x00-\x7f]|\{#|\[!|!\[(?s:.*)[\[<]")
            .expect("the pattern is valid")
    });
    let text = &decoded(text);
    let Some(article) = parse("a.md", text, None) else { return };
    let in_blocks = parse("a.md", text, Some(&mut Memo::default()));
    assert_eq!(Some(&article.tree), in_blocks.as_ref().map(|article| &article.tree), "in {text:?}");
    let has_math = |leaf: &Leaf| leaf.marks.iter().any(|mark| mark.style == Style::Math);
    if !UNSEEN.is_match(text)
        && !has_front_matter(text)
        && !article.tree.passages.iter().any(|passage| has_math(&passage.leaf))
    {
        let html = unresolved_html(&article.tree);
        for han in text.chars().filter(|c| ('一'..='鿿').contains(c)) {
            assert!(
                html.matches(han).count() >= text.matches(han).count(),
                "{han} is lost from {text:?}: {html}"
            );
        }
    }
    check_outlines(article);
}

/// References lie in order, on whole characters, and apart.
pub fn references(text: &str) {
    for prefix in ["D", "争议"] {
        let words = Vocabulary { dispute_prefix: prefix.into(), ..Vocabulary::default() };
        let mut end = 0;
        for found in find_references(&Leaf::plain(Kind::Paragraph, text), &words) {
            assert!(found.range.start >= end, "{found:?} overlaps in {text:?}");
            assert!(text.get(found.range.clone()).is_some_and(|written| !written.is_empty()));
            end = found.range.end;
        }
    }
}

/// An id reads back as it is shown, and a label is safe as a file's name.
pub fn labels(text: &str) {
    if let Some((date, range)) = find_date(text) {
        assert_eq!(find_date(&text[range]).map(|(date, _)| date), Some(date));
        assert_eq!(find_date(&date.to_string()).map(|(date, _)| date), Some(date));
    }
    if let Some((number, _)) = SectionNumber::split(text) {
        assert_eq!(SectionNumber::split(&number.to_string()), Some((number, "")));
    }
    if let Some((id, _)) = ArxivId::split(text) {
        assert_eq!(ArxivId::split(id.as_str()), Some((id.clone(), "")));
    }
    if let Some(label) = VersionLabel::given(text) {
        assert_eq!(VersionLabel::split(label.as_str()), Some((label.clone(), "")));
    }
    assert!(VersionLabel::named(text).as_str().chars().all(|c| c.is_alphanumeric() || c == '-'));
}

/// Dropping a diff's insertions gives the old text, and dropping its deletions the new.
pub fn diff(old: &str, new: &str) {
    let merged = merge(&Leaf::plain(Kind::Paragraph, old), &Leaf::plain(Kind::Paragraph, new));
    let without = |element| {
        let mut text = merged.text.clone();
        for mark in merged.marks.iter().rev().filter(|mark| mark.style == Style::Element(element)) {
            text.replace_range(mark.range.clone(), "");
        }
        text
    };
    assert_eq!([without("ins"), without("del")], [old, new]);
    check_html(&inline(&merged, &Decor::default()));
}

/// As `source` hands a text on.
fn decoded(text: &str) -> String {
    let text = text.replace(['\0', '\u{feff}'], "").replace("\r\n", "\n").replace('\r', "\n");
    if text.ends_with('\n') { text } else { text + "\n" }
}

fn has_front_matter(text: &str) -> bool {
    ["---", "+++"].iter().any(|fence| text.trim_start().starts_with(fence))
}

/// `None` past the limit of nesting.
fn parse(name: &str, text: &str, memo: Option<&mut Memo>) -> Option<Article> {
    let file = SourceFile { path: SourcePath::new(name), text: text.to_owned() };
    Article::parse(&file, Form::AsNamed, &Vocabulary::default(), memo, &Sink::ignored()).ok()
}

/// Every link and image leads where it was written to.
fn unresolved_html(tree: &Tree) -> String {
    let href = |Mark { range, style }: &Mark| {
        let (Style::Link(to) | Style::Image(to)) = style else { return None };
        let (range, shown, url) = (range.clone(), range.clone(), to.url.clone());
        let is_image = matches!(style, Style::Image(_));
        Some(Href { range, shown, url, class: "", is_image, sizes: Vec::new(), paper_page: None })
    };
    blocks(tree, tree.all(), |passage| Decor {
        hrefs: tree.leaf(passage).marks.iter().filter_map(href).collect(),
        ..Decor::default()
    })
}

/// A doc's sections tile its text, and every passage has an anchor of its own.
fn check_outlines(mut article: Article) {
    let words = Vocabulary::default();
    let items = BriefingOutline::new(&mut article, &words).items;
    assert!(items.is_sorted_by(|a, b| a.passages.end <= b.passages.start));
    let sections = DocOutline::new(&mut article, &words, &SectionRoles::default()).sections;
    let (tree, passages) = (&article.tree, article.tree.all());
    assert!(sections.into_iter().flat_map(|section| section.passages).eq(passages));
    let anchors = Anchors::new(&article, []);
    assert_eq!(
        crate::base::distinct(passages.iter().map(|at| anchors.get(at))).len(),
        tree.passages.len()
    );
    for leaf in passages.iter().map(|at| tree.leaf(at)) {
        assert!(
            find_references(leaf, &words)
                .into_iter()
                .all(|found| leaf.text.get(found.range).is_some())
        );
    }
    check_html(&unresolved_html(tree));
}

/// Its tags are balanced, and none can run anything.
fn check_html(html: &str) {
    let mut open = Vec::new();
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => {
                let is = |names: &[&str]| names.iter().any(|name| name.as_bytes() == &tag.name[..]);
                assert!(
                    !is(&["script", "style", "iframe", "object", "embed", "form", "meta"]),
                    "{html}"
                );
                assert!(tag.attributes.keys().all(|key| !key.starts_with(b"on")), "{html}");
                if !tag.self_closing && !is(&["br", "hr", "img", "input"]) {
                    open.push(tag.name);
                }
            }
            Token::EndTag(tag) => assert_eq!(open.pop(), Some(tag.name), "{html}"),
            _ => {}
        }
    }
    assert!(open.is_empty(), "{html}");
}
