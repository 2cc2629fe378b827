//! Splits raw HTML into text and the tags that we allow. Any other tag is text, as typed.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::parse::syntax::Attributes;

/// What an allowed element does to the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Marks a range of text.
    Inline,
    /// Has no end tag.
    Void,
    /// Is one passage.
    Leaf,
    /// Holds passages.
    Container,
    /// Has no effect, but its content is kept.
    Transparent,
}

const ALLOWED: [(Role, &str); 5] = [
    (
        Role::Inline,
        "a abbr b cite code del em i ins kbd mark q rp rt ruby s samp small strike strong sub sup tt u var",
    ),
    (Role::Void, "br hr img source track wbr"),
    (Role::Leaf, "h1 h2 h3 h4 h5 h6 pre summary"),
    (
        Role::Container,
        "blockquote caption center dd details div dl dt figcaption figure li ol p table td th tr ul",
    ),
    (Role::Transparent, "audio font picture span tbody tfoot thead video"),
];

/// A stretch of raw HTML.
pub enum HtmlToken<'a> {
    Text(String),
    /// Markup that is not allowed, such as `<think>` or `<script>`.
    Typed(&'a str),
    Tag(Tag<'a>),
    /// The id on a tag that is not allowed.
    Id(String),
}

/// A start or end tag of an allowed element.
pub struct Tag<'a> {
    pub name: &'static str,
    pub role: Role,
    pub is_end: bool,
    pub source: &'a str,
    attributes: Vec<(String, String)>,
}

impl Tag<'_> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Those of its attributes that can neither run nor load anything.
    pub fn harmless_attributes(&self) -> Attributes {
        let harmless = ["align", "colspan", "height", "open", "rowspan", "start", "title", "width"];
        harmless.into_iter().filter_map(|name| Some((name, self.get(name)?.to_owned()))).collect()
    }
}

pub fn split(html: &str) -> Vec<HtmlToken<'_>> {
    let mut pieces = Vec::new();
    let mut end = 0;
    for Ok(token) in Tokenizer::new_with_emitter(html, DefaultEmitter::<usize>::new_with_span()) {
        let span = match &token {
            Token::StartTag(tag) => tag.span,
            Token::EndTag(tag) => tag.span,
            Token::Doctype(doctype) => doctype.span,
            Token::ProcessingInstruction(instruction) => instruction.span,
            Token::String(text) | Token::Comment(text) => text.span,
            Token::Error(_) => continue,
        };
        let source = html.get(span.start..span.end).unwrap_or_default();
        end = end.max(span.end);
        match token {
            Token::String(text) => pieces.push(HtmlToken::Text(lossy(&text))),
            Token::StartTag(start) => {
                let attributes =
                    start.attributes.iter().map(|(key, value)| (lossy(key), lossy(value)));
                let attributes: Vec<_> = attributes.collect();
                let id = attributes.iter().find(|(key, _)| key == "id").map(|(_, id)| id.clone());
                let token = tag(&start.name, false, source, attributes);
                let is_typed = matches!(token, HtmlToken::Typed(_));
                pieces.push(token);
                pieces.extend(id.filter(|_| is_typed).map(HtmlToken::Id));
            }
            Token::EndTag(end) => pieces.push(tag(&end.name, true, source, Vec::new())),
            Token::Comment(_) if source.starts_with("<!--") && source.ends_with("-->") => {}
            _ => pieces.push(HtmlToken::Typed(source)),
        }
    }
    // The tokenizer drops a tag that never ends.
    pieces.extend(html.get(end..).filter(|rest| !rest.is_empty()).map(HtmlToken::Typed));
    pieces
}

fn tag<'a>(
    name: &[u8],
    is_end: bool,
    source: &'a str,
    attributes: Vec<(String, String)>,
) -> HtmlToken<'a> {
    let mut allowed =
        ALLOWED.iter().flat_map(|&(role, names)| names.split(' ').map(move |name| (role, name)));
    // `Vec<U>`, `Box<Table>` and `<a>` are type parameters and placeholders.
    let written = source.trim_matches(['<', '/', '>']);
    let is_type = matches!(written.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'a'..=b'z', ..])
        && !written.contains(' ');
    match allowed.find(|(_, known)| known.as_bytes() == name) {
        Some((role, name)) if !is_type && source != "<a>" => {
            HtmlToken::Tag(Tag { name, role, is_end, source, attributes })
        }
        _ => HtmlToken::Typed(source),
    }
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
