//! CommonMark's examples, through our own tree and writer, before links are resolved.

use std::collections::BTreeMap;
use std::path::PathBuf;

use html5gum::{Token, Tokenizer};
use percent_encoding::percent_decode;
use serde::Deserialize;

#[derive(Deserialize)]
struct Example {
    example: usize,
    markdown: String,
    html: String,
}

const BLOCKS: &str = "blockquote br h1 h2 h3 h4 h5 h6 hr li ol p pre ul";

/// HTML as a browser shows it: without the order of attributes, the spelling of escapes, white
/// space that collapses, the colours of code, or attributes that only help with loading and scrolling.
fn shown(html: &str) -> String {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let is_block = |name: &[u8]| BLOCKS.split(' ').any(|block| block.as_bytes() == name);
    let (mut out, mut in_code, mut after_block) = (String::new(), false, true);
    for Ok(token) in Tokenizer::new(html) {
        let (name, tag) = match token {
            Token::StartTag(tag) if in_code && *tag.name == *b"span" => continue,
            Token::EndTag(tag) if in_code && *tag.name == *b"span" => continue,
            Token::StartTag(tag) => {
                let kept = tag
                    .attributes
                    .iter()
                    .filter(|(key, _)| !["tabindex", "loading"].contains(&text(key).as_str()));
                let attributes: String = kept
                    .map(|(key, value)| {
                        format!(" {}={:?}", text(key), percent_decode(value).decode_utf8_lossy())
                    })
                    .collect();
                let written = format!("<{}{attributes}>", text(&tag.name));
                (tag.name, written)
            }
            Token::EndTag(tag) => (tag.name.clone(), format!("</{}>", text(&tag.name))),
            Token::String(words) | Token::Comment(words) => {
                for c in text(&words).replace('<', "&lt;").chars() {
                    let is_space = c.is_ascii_whitespace() && !in_code;
                    if !is_space || !after_block && !out.ends_with(' ') {
                        out.push(if is_space { ' ' } else { c });
                        after_block = false;
                    }
                }
                continue;
            }
            _ => continue,
        };
        if tag == "</code>" && in_code && out.ends_with('\n')
            || is_block(&name) && out.ends_with(' ')
        {
            out.pop();
        }
        after_block = is_block(&name);
        in_code = tag == "<pre>" || in_code && tag != "</pre>";
        out.push_str(&tag);
    }
    out.trim_end().to_owned()
}

/// The row of the table in `docs/writing.md` that an example falls under.
fn deliberate_difference(markdown: &str, ours: &str, theirs: &str) -> Option<&'static str> {
    let arena = comrak::Arena::new();
    let root = comrak::parse_document(&arena, markdown, &comrak::Options::default());
    let is_html = |node: comrak::Node<'_>| {
        matches!(
            node.data().value,
            comrak::nodes::NodeValue::HtmlBlock(_) | comrak::nodes::NodeValue::HtmlInline(_)
        )
    };
    let without_last_paragraph = ours.replace("</h2><p>", "</h2>").replace("</p></li>", "</li>");
    root.descendants()
        .any(is_html)
        .then_some("Raw HTML")
        .or((without_last_paragraph == theirs).then_some("Ids"))
        .or((markdown == "10) foo\n   - bar\n").then_some("Shallow sub-list"))
}

#[test]
#[ignore = "needs the shared data"]
fn each_example_matches_or_differs_as_the_docs_say() {
    let project = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let shared =
        std::env::var_os("LIVINGWIKI_SHARED").map_or(project.join("../shared"), PathBuf::from);
    let examples = std::fs::read(shared.join("data/markdown/commonmark-examples.json")).unwrap();
    let examples: Vec<Example> = serde_json::from_slice(&examples).unwrap();
    assert_eq!(examples.len(), 652);

    let (mut counts, mut wrong) = (BTreeMap::new(), Vec::new());
    for Example { example, markdown, html } in examples {
        let ours = super::unresolved_html(&super::parse("a.md", &markdown, None).unwrap().tree);
        let (ours, theirs) = (shown(&ours), shown(&html));
        match (ours == theirs)
            .then_some("The same")
            .or_else(|| deliberate_difference(&markdown, &ours, &theirs))
        {
            Some(row) => *counts.entry(row).or_insert(0) += 1,
            None => {
                wrong.push(format!("{example}: {markdown:?}\n  ours: {ours}\n  spec: {theirs}"))
            }
        }
    }
    assert!(wrong.is_empty(), "{}\n{counts:?}", wrong.join("\n"));
    let docs = std::fs::read_to_string(project.join("docs/writing.md")).unwrap();
    for (row, count) in counts {
        assert!(
            docs.contains(&format!("| {row} | {count} |")),
            "the docs should count {count} under {row}"
        );
    }
}
