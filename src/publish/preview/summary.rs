//! `summary.md`: what a change does, as a comment on its pull request.

use std::fmt::Write as _;

use crate::base::Printable;
use crate::model::{Review, Wiki};
use crate::publish::diff_text::{DiffStyle, diff_text, quoted};

/// Lets a workflow find its own comment again.
const MARKER: &str = "<!-- livingwiki-preview -->";

/// GitHub allows 65,536 characters. The rest is room for the link that a workflow adds.
const MAX_BYTES: usize = 60_000;

/// Of each list, so that a long one cannot crowd out the others.
const MAX_ENTRIES: usize = 40;

/// `published_at` goes into a hidden line, from which a workflow makes the preview's address.
pub fn markdown(wiki: &Wiki, review: &Review, published_at: Option<&str>) -> String {
    let corpus = &wiki.corpus;
    let address = published_at.map(|url| format!("<!-- published at {} -->\n", Printable(url)));
    let mut text = format!("{MARKER}\n{}## Wiki preview\n", address.unwrap_or_default());
    let empty = text.len();
    let mut list = |title: &str, entries: Vec<String>| {
        if !entries.is_empty() {
            _ = write!(text, "\n**{title} ({})**\n\n", entries.len());
            entries
                .iter()
                .take(MAX_ENTRIES)
                .for_each(|entry| _ = writeln!(text, "- {}", quoted(entry)));
            text.extend((entries.len() > MAX_ENTRIES).then_some("- …\n"));
        }
    };
    let docs = review.docs.iter().map(|(doc, changes)| {
        format!(
            "{}: {} → {} ({})",
            corpus[*doc].name,
            changes.old,
            changes.new,
            changes.section_names(MAX_ENTRIES)
        )
    });
    list("Docs changed", docs.collect());
    list("New problems", review.problems.iter().map(|problem| problem.on_one_line()).collect());
    let landed = review.landed.iter().map(|&filing| {
        let item = &wiki[filing.proposal];
        format!(
            "{} → {}",
            item.item.get(corpus).title,
            wiki.sections(item.doc)[&wiki[filing].section].heading.name()
        )
    });
    list("Pending filings that land", landed.collect());
    for (title, is_new) in
        [("Briefings and notes added", true), ("Briefings and notes changed", false)]
    {
        let files = review
            .files
            .iter()
            .filter(|(_, changes)| changes.is_none() == is_new)
            .map(|(file, _)| &corpus[*file].article);
        list(title, files.map(|article| format!("{} ({})", article.title, article.path)).collect());
    }
    list("Briefings and notes removed", review.removed.iter().map(ToString::to_string).collect());

    for (_, comparison) in &review.docs {
        _ = write!(text, "\n{}\n", diff_text(comparison, DiffStyle::Markdown));
    }
    if text.len() == empty {
        text.push_str("\nThis changes no doc, briefing or note.\n");
    }
    if text.len() > MAX_BYTES {
        // Every tag closes on its own line, so a cut between lines leaves none open.
        text.truncate(text[..text.floor_char_boundary(MAX_BYTES)].rfind('\n').unwrap_or_default());
        text.push_str("\n\nThe rest is in preview.html.\n");
    }
    text
}
