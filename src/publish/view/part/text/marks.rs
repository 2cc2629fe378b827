//! The marks that the wiki puts after a sentence that is in doubt.

use std::ops::Range;

use crate::model::FileId;
use crate::parse::PassageId;
use crate::publish::markup::{self, Insert};
use crate::publish::view::{Context, Ref};

pub fn on_passage(
    cx: Context,
    file: FileId,
    passage: PassageId,
    part: &Range<usize>,
) -> Vec<Insert> {
    let disputed = cx.wiki.disputed_sentences(file, passage, part).map(|mark| {
        let title = &cx.wiki.disputes(mark.doc)[&mark.dispute].title;
        let url = cx.relative(&Ref::dispute(cx, mark.doc, &mark.dispute).url);
        let hint = format!("{title} · {}", cx.word("disputed_sentence"));
        Insert {
            at: mark.sentence.end,
            html: link("dispute-mark", &url, &hint, &format!("⚠ {}", mark.dispute)),
        }
    });
    disputed.collect()
}

fn link(class: &str, url: &str, hint: &str, text: &str) -> String {
    let mut html = String::new();
    markup::start_tag(&mut html, "a", [("class", class), ("href", url), ("title", hint)]);
    markup::escape(&mut html, text);
    html + "</a>"
}
