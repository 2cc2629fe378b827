//! `livingwiki check`, for people and for GitHub's annotations.

use std::fmt::Write as _;

use crate::base::{Diagnostic, Severity};
use crate::model::{FileId, Unresolved};
use crate::parse::{PassageId, one_line};
use crate::publish::Atlas;

/// `rendered` has each problem as a terminal shows it.
pub fn human(problems: &[Diagnostic], rendered: &[String]) -> String {
    let listed: String = rendered.iter().map(|problem| format!("{problem}\n\n")).collect();
    listed + &counts(problems)
}

pub fn counts(problems: &[Diagnostic]) -> String {
    let count = |severity| problems.iter().filter(|problem| problem.severity() == severity).count();
    format!("{} errors, {} warnings", count(Severity::Error), count(Severity::Warning))
}

/// `prefix` leads from the top of the repository to the site's root.
pub fn github(problems: &[Diagnostic], prefix: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let line = |problem: &Diagnostic| {
        let level = if problem.is_fault() { problem.severity().name() } else { "notice" };
        let place = problem.place().map(|(path, at)| {
            format!(
                "file={},line={},col={},",
                property(&format!("{prefix}{path}")),
                at.line,
                at.column
            )
        });
        format!(
            "::{level} {}title={}::{}",
            place.unwrap_or_default(),
            problem.code.name(),
            data(&format!("{}\n{}", problem.message, problem.help))
        )
    };
    problems.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// All that was recognised in one file, line by line.
pub fn explain(atlas: &Atlas, id: FileId) -> String {
    let (wiki, file) = (&atlas.wiki, &atlas.wiki.corpus[id]);
    let (article, known) =
        (&file.article, |value: Option<String>| value.unwrap_or_else(|| "unknown".into()));
    let role = match file.owner() {
        Some(doc) => format!(
            "{} {}",
            if file.is_doc() { "the doc" } else { "a briefing for" },
            wiki.corpus[doc].name
        ),
        None => file.card().map_or("a note".into(), |card| format!("the card of {}", card.paper)),
    };
    let mut text = format!(
        "{} is {role}\ntitle: {}\ndate: {}\n",
        article.path,
        article.title,
        known(article.date.map(|date| date.to_string()))
    );
    file.briefing().iter().for_each(|outline| {
        _ = writeln!(
            text,
            "baseline: {}",
            known(outline.baseline.as_ref().map(ToString::to_string))
        )
    });

    for (index, passage) in article.tree.iter() {
        let mut say = |what: &str, detail: String| {
            _ = writeln!(text, "{:>5}  {what:<9}{detail}", passage.line)
        };
        let starts_here = |start: PassageId| start == index;
        if let Some(proposal) = wiki
            .proposals_in(id)
            .iter()
            .find(|item| starts_here(item.item.get(&wiki.corpus).passages.start))
        {
            let item = proposal.item.get(&wiki.corpus);
            say(
                "item",
                format!("{} {} {}", item.label, item.title, "⭐".repeat(item.stars.unwrap_or(0))),
            );
            for filing in &proposal.filings {
                say(
                    "filing",
                    format!(
                        "{} ({})",
                        wiki.sections(proposal.doc)[&filing.section].heading.name(),
                        filing.status.name()
                    ),
                );
            }
        } else if let Some(dispute) =
            file.definition_at(index).filter(|dispute| starts_here(dispute.passages.start))
        {
            say("dispute", format!("{} {}", dispute.id, dispute.title));
        } else if let Some((_, section)) = wiki.section_at(id, index).filter(|(_, section)| {
            !section.is_front()
                && section.passages().is_some_and(|(_, text)| starts_here(text.start))
        }) {
            say("section", section.heading.name());
        } else if passage.leaf.level().is_some() {
            say("heading", one_line(&passage.leaf.text));
        }
        for link in wiki.links.within(id, index.alone()) {
            let to = atlas
                .target_url(&link.target)
                .map_or_else(|address| address.chars().take(200).collect(), |url| url.to_string());
            say("link", format!("{} → {to}", one_line(&passage.leaf.text[link.range.clone()])));
        }
        for (
            _,
            Unresolved::Link(name)
            | Unresolved::Anchor(name)
            | Unresolved::Image(name)
            | Unresolved::Absent(name),
        ) in wiki.links.unresolved(id).iter().filter(|(at, _)| *at == index)
        {
            say("absent", name.clone());
        }
    }
    text.trim_end().to_owned()
}
