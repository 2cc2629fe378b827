//! `summary.md`: what a change does, as a comment on its pull request.

use std::fmt::Write as _;

use crate::base::{Diagnostic, Printable};
use crate::model::{AssetChange, FilingId, Review, Wiki};
use crate::publish::Words;
use crate::publish::diff_text::{DiffStyle, diff_text, hunks_text, quoted};

/// Lets a workflow find its own comment again.
const MARKER: &str = "<!-- livingwiki-preview -->";

/// GitHub allows 65,536 characters. The rest is room for the link that a workflow adds.
const MAX_BYTES: usize = 60_000;

/// Of each list, so that a long one cannot crowd out the others.
const MAX_ENTRIES: usize = 40;

/// `published_at` goes into a hidden line, from which a workflow makes the preview's address.
pub fn markdown(wiki: &Wiki, review: &Review, published_at: Option<&str>) -> String {
    let mut body = lists(wiki, review);
    if review.left_out > 0 {
        _ = writeln!(
            body,
            "\nThe preview leaves out files or settings that nobody has vetted ({}). The log of `livingwiki preview` names them.",
            review.left_out
        );
    }
    body += &diffs(wiki, review);
    if body.is_empty() {
        body.push_str("\nThis changes no doc, briefing or note.\n");
    }
    let address = published_at.map(|url| format!("<!-- published at {url} -->\n"));
    let text = format!("{MARKER}\n{}## Wiki preview\n{body}", address.unwrap_or_default());
    let mut text = Printable(&text).to_string();
    if text.len() > MAX_BYTES {
        // Every tag closes on its own line, so a cut between lines leaves none open.
        text.truncate(text[..text.floor_char_boundary(MAX_BYTES)].rfind('\n').unwrap_or_default());
        text.push_str("\n\nThe rest is in preview.html.\n");
    }
    text
}

fn lists(wiki: &Wiki, review: &Review) -> String {
    let corpus = &wiki.corpus;
    let docs = review.docs.iter().map(|(doc, changes)| {
        let sections = changes.section_names(MAX_ENTRIES);
        let bump = format!("{}: {} → {}", corpus[*doc].name, changes.old, changes.new);
        if sections.is_empty() { bump } else { format!("{bump} ({sections})") }
    });
    let landed = review.landed.iter().map(|&id| filing(wiki, id));
    let others = review
        .other_verdicts
        .iter()
        .map(|&id| format!("{}: {}", filing(wiki, id), verdict(wiki, id)));
    let files = |is_new: bool| {
        let files = review.files.iter().filter(move |(_, changes)| changes.is_none() == is_new);
        let articles = files.map(|(file, _)| &corpus[*file].article);
        articles.map(|article| format!("{} ({})", article.title, article.path))
    };
    let problems = |of_audit: bool| {
        review
            .problems
            .iter()
            .filter(move |problem| problem.code.is_of_audit() == of_audit)
            .map(Diagnostic::on_one_line)
    };
    [
        list("What the audit found", problems(true)),
        list("Docs changed", docs),
        list("New problems", problems(false)),
        list("Pending filings that land", landed),
        list("Other verdicts that change", others),
        list("Briefings and notes added", files(true)),
        list("Briefings and notes changed", files(false)),
        list("Docs, briefings and notes removed", review.removed.iter().map(ToString::to_string)),
        list("Images and other files", review.assets.iter().map(asset)),
        list("Settings and data changed", review.settings.iter().map(ToString::to_string)),
    ]
    .concat()
}

fn filing(wiki: &Wiki, id: FilingId) -> String {
    let item = &wiki[id.proposal];
    let section = &wiki.sections(item.doc)[&wiki[id].section];
    format!("{} → {}", item.item.get(&wiki.corpus).title_or_label(), section.heading.name())
}

/// `rejected (no code)`, `elsewhere, in §1.(3) KV Cache` or `declined (“…”)`.
fn verdict(wiki: &Wiki, id: FilingId) -> String {
    let (doc, filing) = (wiki[id.proposal].doc, &wiki[id]);
    if let Some(decision) = filing.decision.as_ref().filter(|_| filing.is_overruled()) {
        let why = decision.why.as_ref().map(|why| format!(" ({why})"));
        return format!("{}{}", decision.state.name(), why.unwrap_or_default());
    }
    let other =
        wiki.other_holder(doc, filing).map(|section| format!(", in {}", section.heading.name()));
    let quote = filing
        .evidence
        .first()
        .map(|remark| format!(" (“{}”)", remark.text(&wiki.corpus[doc].history)));
    format!("{}{}{}", filing.status.name(), other.unwrap_or_default(), quote.unwrap_or_default())
}

/// Nothing, if there is no entry.
fn list(title: &str, entries: impl Iterator<Item = String>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() {
        return String::new();
    }
    let mut text = format!("\n**{title} ({})**\n\n", entries.len());
    for entry in entries.iter().take(MAX_ENTRIES) {
        _ = writeln!(text, "- {}", quoted(entry));
    }
    text.extend((entries.len() > MAX_ENTRIES).then_some("- …\n"));
    text
}

fn asset(change: &AssetChange) -> String {
    match (&change.old, &change.new) {
        (Some(old), Some(new)) => {
            format!("{} (replaced, {} → {} bytes)", change.path, old.size, new.size)
        }
        _ => format!("{} ({})", change.path, change.name()),
    }
}

fn diffs(wiki: &Wiki, review: &Review) -> String {
    let mut text = String::new();
    for (_, comparison) in &review.docs {
        _ = writeln!(text, "\n{}", diff_text(comparison, DiffStyle::Markdown, Words::english()));
    }
    for (file, comparison) in &review.files {
        if let Some(comparison) = comparison.as_ref().filter(|changes| !changes.sections.is_empty())
        {
            let path = quoted(wiki.corpus[*file].article.path.as_str());
            _ = write!(
                text,
                "\n# {path}\n\n{}",
                hunks_text(comparison, DiffStyle::Markdown, Words::english())
            );
        }
    }
    text
}
