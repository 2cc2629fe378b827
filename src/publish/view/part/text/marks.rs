//! The marks that the wiki puts into a text: on what is disputed or false, and on where a figure is from.

use std::ops::Range;

use crate::model::FileId;
use crate::parse::PassageId;
use crate::publish::markup::{self, Insert};
use crate::publish::route::Url;
use crate::publish::view::{Context, Ref};

/// Those on a part of a passage.
pub fn doubts(cx: Context, file: FileId, passage: PassageId, part: &Range<usize>) -> Vec<Insert> {
    let disputed = cx.wiki.disputed_sentences(file, passage, part).map(|mark| {
        let title = &cx.wiki.disputes(mark.doc)[&mark.dispute].title;
        let hint = format!("{title} · {}", cx.word("disputed_sentence"));
        let url = Ref::dispute(cx, mark.doc, &mark.dispute).url;
        Insert {
            at: mark.sentence.end,
            html: link(cx, "dispute-mark", &url, &hint, &format!("⚠ {}", mark.dispute)),
        }
    });
    let findings = cx.wiki.audit.findings_at(file, passage).iter();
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
            markup::start_tag(&mut html, "span", attributes);
            Insert { at: finding.place.range.end, html: html + "</span>" }
        });
    disputed.chain(found).collect()
}

/// After a doc's figures, links to the item that brought them and to that item's note.
pub fn origins(cx: Context, file: FileId, passage: PassageId) -> Vec<Insert> {
    let origins = cx.wiki.audit.origins_at(file, passage).iter().filter(|_| !cx.is_for_comparing);
    let marks = origins.map(|origin| {
        let (corpus, id) = (&cx.wiki.corpus, cx.wiki[origin.proposal].item);
        let hint = format!(
            "{} {}",
            cx.word("origin_item"),
            corpus.words.filler.strip(id.get(corpus).title_or_label())
        );
        let mut html = link(
            cx,
            "origin item-origin",
            &cx.atlas.passage_url(id.file, id.get(corpus).passages.start),
            &hint,
            "",
        );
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
    markup::start_tag(
        &mut html,
        "a",
        [("class", class), ("href", &url), ("title", hint)].into_iter().chain(name),
    );
    markup::escape(&mut html, text);
    html + "</a>"
}
