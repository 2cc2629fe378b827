//! One thing under two names, and one name for two things.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Finding, MOST_OF_A_KIND};
use crate::base::{ArxivId, Code, Diagnostic, distinct, letters_and_digits, names_agree};
use crate::model::corpus::DocId;
use crate::model::disputes::have_one_subject;
use crate::model::links::{Mention, Target};
use crate::model::sections::Section;
use crate::model::titles::{cited_title, proposed_title};
use crate::model::wiki::Wiki;
use crate::parse::is_cjk;

/// Finds `§1.(6) 推理框架` where no version titled that section so.
pub fn wrong_section_titles(wiki: &Wiki, doc: DocId) -> Vec<Finding> {
    let (sections, history) = (wiki.sections(doc), &wiki.corpus[doc].history);
    // By a title's first character, and by its first two: the length of the longest such title.
    let mut longest: FxHashMap<&str, usize> = FxHashMap::default();
    for title in sections.iter().map(|section| &section.heading.title) {
        for (at, c) in title.char_indices().take(2) {
            let length = longest.entry(&title[..at + c.len_utf8()]).or_default();
            *length = title.len().max(*length);
        }
    }
    let check = |section: &Section, titles: &[String], mention: &Mention| {
        let link = wiki.links.of(mention);
        let text = wiki.corpus[mention.file].article.tree.text(link.passage);
        if proposed_title(text, &link.range, &wiki.corpus.words).is_some() {
            return None;
        }
        let (cited, after) = cited_title(text, link.range.end, &wiki.corpus.words)?;
        // Words after a number may be a sentence. They are a title in a list of sections, or if
        // they open as some section's title does.
        let opening: String = cited.chars().take(2).collect();
        let is_title = [" + §", " · ", "、§"].iter().any(|joint| after.starts_with(joint))
            || longest.get(opening.as_str()).is_some_and(|&length| cited.len() <= length);
        let is_right = || {
            let cited = letters_and_digits(cited);
            titles.iter().any(|title| names_agree(&cited, title))
        };
        (is_title && !is_right()).then(|| {
            let number = &text[link.range.clone()];
            let message =
                format!("{number} is cited as {cited}, but is titled {}", section.heading.title);
            let warning =
                Diagnostic::new(Code::SectionTitle, message, "correct the number or the title");
            Finding::new(wiki, (mention.file, link.passage), &format!("{number} {cited}"), warning)
                .against(&section.heading.title)
        })
    };
    let of_section = |section: &Section| {
        let former = section.lineage().into_iter().flat_map(|id| history.lineages[id.0].texts());
        let titles =
            distinct(former.map(|text| &text.heading.title).chain([&section.heading.title]));
        let titles: Vec<_> = titles.into_iter().map(|title| letters_and_digits(title)).collect();
        let mentions = wiki.links.mentions(&Target::Section(doc, section.key.clone()));
        mentions
            .iter()
            .filter_map(|mention| check(section, &titles, mention))
            .take(MOST_OF_A_KIND)
            .collect::<Vec<_>>()
    };
    sections.iter().flat_map(of_section).collect()
}

/// Finds a dispute id that two definitions give different titles.
pub fn redefined_disputes(wiki: &Wiki, doc: DocId) -> Vec<Finding> {
    let mut found = Vec::new();
    for (id, dispute) in wiki.disputes(doc) {
        let mut definitions =
            dispute.definitions(&wiki.corpus).filter(|(_, one)| !one.is_only_verdict);
        let Some((first_file, first)) = definitions.next() else { continue };
        for (file, other) in definitions
            .filter(|&other| !have_one_subject(&wiki.corpus, [(first_file, first), other]))
        {
            let message = format!(
                "{id} is defined as “{}” here, but as “{}” in {}",
                other.title, first.title, wiki.corpus[first_file].article.path
            );
            let warning = Diagnostic::new(
                Code::DisputeRedefined,
                message,
                "give the newer dispute the next free number",
            );
            found.push(
                Finding::new(wiki, (file, other.passages.start), &id.to_string(), warning)
                    .against(&first.title),
            );
        }
    }
    found
}

/// One name under two ids: a typo in one of them, or an id that a model made up.
pub fn twin_papers(wiki: &Wiki) -> Vec<Finding> {
    let mut by_name: BTreeMap<String, Vec<(&ArxivId, &str)>> = BTreeMap::new();
    for (id, paper) in &wiki.papers {
        let title = paper.short_title.as_ref().or(paper.title.as_ref().map(|(title, _)| title));
        if let Some(name) =
            title.and_then(|title| title.split(['·', ':', '：']).next()).map(str::trim)
        {
            // `Lantern 按队列调度` is named Lantern, if that name was new to the doc.
            let mut new_names =
                paper.proposals.iter().filter_map(|&item| wiki[item].new_name.as_deref());
            let opening = new_names.find(|own| {
                name.strip_prefix(own).is_some_and(|rest| rest.trim_start().starts_with(is_cjk))
            });
            let name = opening.filter(|name| wiki.topic_named(name).is_none()).unwrap_or(name);
            by_name.entry(letters_and_digits(name)).or_default().push((id, name));
        }
    }
    let mentions = |id: &ArxivId| wiki.links.mentions(&Target::Paper(id.clone()));
    let is_briefed = |id: &ArxivId| {
        mentions(id).iter().any(|mention| wiki.corpus[mention.file].briefing().is_some())
    };
    let is_vouched_for =
        |id: &ArxivId| !wiki.papers[id].cards.is_empty() || wiki.corpus.metadata.get(id).is_some();
    let mut found = Vec::new();
    // A name that many papers share, such as `Survey`, tells nothing.
    for twins in by_name.values_mut().filter(|same| same.len() <= 3) {
        twins.sort_by_key(|(id, _)| {
            (
                is_vouched_for(id),
                mentions(id).len(),
                Reverse(mentions(id).first().map(|first| wiki.corpus[first.file].article.date)),
            )
        });
        for (index, &(rarer, name)) in twins.iter().enumerate() {
            // Two real papers may share a name, so only an id that nothing vouches for is suspect.
            let is_twin = |(other, _): &&(&ArxivId, _)| {
                strsim::damerau_levenshtein(rarer.as_str(), other.as_str()) == 1
                    || is_briefed(rarer) && !is_vouched_for(rarer) && !name.contains(is_cjk)
            };
            let Some(((other, _), mention)) =
                twins[index + 1..].iter().find(is_twin).zip(mentions(rarer).first())
            else {
                continue;
            };
            let message = format!("{name} is cited both as {rarer} and as {other}");
            let warning = Diagnostic::new(
                Code::PaperId,
                message,
                "look both up at arxiv.org, and correct the wrong one",
            );
            found.push(
                Finding::new(
                    wiki,
                    (mention.file, wiki.links.of(mention).passage),
                    rarer.as_str(),
                    warning,
                )
                .against(other),
            );
        }
    }
    found
}
