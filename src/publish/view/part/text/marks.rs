//! The marks that the wiki puts into a text: on what is disputed or false, and on where a figure is from.

use std::ops::Range;

use crate::model::{DocMark, FileId};
use crate::parse::PassageId;
use crate::publish::markup::{self, Insert};
use crate::publish::route::Url;
use crate::publish::view::{Context, Ref};

const MARKS_ON_A_SENTENCE: usize = 3;

/// Those on a part of a passage.
pub fn doubts(cx: Context, file: FileId, passage: PassageId, part: &Range<usize>) -> Vec<Insert> {
    let marks: Vec<_> = cx.wiki.disputed_sentences(file, passage, part).collect();
    let disputed = marks
        .chunk_by(|a, b| a.sentence == b.sentence)
        .map(|marks| Insert { at: marks[0].sentence.end, html: dispute_links(cx, marks) });
    let findings = cx.wiki.audit_covering(file).findings_at(file, passage).iter();
    let found =
        findings.filter(|finding| part.contains(&finding.place.range.start)).map(|finding| {
            let truth = cx.words.tell(&finding.message);
            // Its text comes from the style sheet, so that finding and copying see the passage as written.
            let attributes = [
                ("class", "audit-mark"),
                ("tabindex", "0"),
                ("role", "note"),
                ("aria-label", &truth),
            ];
            let mut html = String::new();
            markup::text_element(&mut html, "span", attributes, "");
            Insert { at: finding.place.range.end, html }
        });
    disputed.chain(found).collect()
}

/// For the disputes on one sentence: the newest, then `+N`, which leads to a list that has the others.
fn dispute_links(cx: Context, marks: &[&DocMark]) -> String {
    let (others, newest) = marks.split_at(marks.len().saturating_sub(MARKS_ON_A_SENTENCE));
    let why = cx.word("disputed_sentence");
    let named = newest.iter().map(|DocMark { doc, dispute, .. }| {
        let hint = format!("{} · {why}", cx.wiki.disputes(*doc)[dispute].title);
        let url = Ref::dispute(cx, *doc, dispute).url;
        link(cx, "dispute-mark", &url, &hint, &format!("⚠ {dispute}"))
    });
    let counted = others.first().zip(others.last()).map(|(first, last)| {
        let url = cx.atlas.dispute_range_url(first.doc, &first.dispute, &last.dispute);
        link(cx, "dispute-mark", &url, why, &format!("+{}", others.len()))
    });
    named.chain(counted).collect()
}

/// After a doc's figures, links to the item that brought them and to that item's note.
pub fn origins(cx: Context, file: FileId, passage: PassageId) -> Vec<Insert> {
    let origins = cx
        .wiki
        .audit_covering(file)
        .origins_at(file, passage)
        .iter()
        .filter(|_| !cx.is_for_comparing);
    let marks = origins.map(|origin| {
        let (corpus, item) = (&cx.wiki.corpus, Ref::item(cx, &cx.wiki[origin.proposal]));
        let hint = format!("{} {}", cx.word("origin_item"), item.text);
        let mut html = link(cx, "origin item-origin", &item.url, &hint, "");
        if let Some(note) = origin.note {
            let hint = format!("{} {}", cx.word("origin_note"), corpus[note].article.path);
            html += &link(cx, "origin note-origin", &cx.atlas.file_url(note), &hint, "");
        }
        Insert { at: origin.at, html }
    });
    marks.collect()
}

fn link(cx: Context, class: &str, url: &Url, hint: &str, text: &str) -> String {
    let (mut html, url) = (String::new(), cx.relative(url));
    let name = text.is_empty().then_some(("aria-label", hint));
    let attributes = [("class", class), ("href", &url), ("title", hint)];
    markup::text_element(&mut html, "a", attributes.into_iter().chain(name), text);
    html
}
