//! Inconsistencies between files, for `check` and the health page.
//!
//! A false alarm costs more than a miss, so each rule here fires only on strong evidence, and what
//! is merely absent from the site is one counted line.

mod drift;
mod names;
mod verdicts;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::base::{CONFIG_FILE, Code, Config, Diagnostic};
use crate::model::corpus::{DocId, FileId};
use crate::model::links::{Mention, SectionKey, Target, Unresolved};
use crate::model::titles::proposed_title;
use crate::model::wiki::Wiki;
use crate::parse::PassageId;

/// Past this many dead links in one file, unknown sections in one doc, or wrong titles for one
/// section, more would only bury the rest.
const MOST_OF_A_KIND: usize = 200;

/// An inconsistency, with the passage that the health page links it to.
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub passage: Option<(FileId, PassageId)>,
    /// What the faulty words are held against: the true title, or the other id.
    pub counterpart: Option<String>,
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, passage: None, counterpart: None }
    }
}

impl Finding {
    /// `written` is the text in the passage that is at fault.
    fn new(
        wiki: &Wiki,
        (file, passage): (FileId, PassageId),
        written: &str,
        warning: Diagnostic,
    ) -> Self {
        Self {
            diagnostic: wiki.corpus[file].place(warning, passage, written),
            passage: Some((file, passage)),
            counterpart: None,
        }
    }

    fn against(self, counterpart: impl ToString) -> Self {
        Self { counterpart: Some(counterpart.to_string()), ..self }
    }
}

pub fn find_inconsistencies(wiki: &Wiki) -> Vec<Finding> {
    let mut found = dead_links(wiki);
    for doc in wiki.corpus.doc_ids() {
        found.extend(unknown_sections(wiki, doc));
        found.extend(names::wrong_section_titles(wiki, doc));
        found.extend(names::redefined_disputes(wiki, doc));
        found.extend(verdicts::unread(wiki, doc));
    }
    found.extend(names::twin_papers(wiki));
    found.extend(empty_briefings(wiki));
    found.extend(unfiled_items(wiki));
    let briefings = wiki.corpus.briefings().into_par_iter();
    found.par_extend(
        briefings
            .flat_map_iter(|(file, doc, outline)| drift::in_briefing(wiki, file, doc, outline)),
    );
    found.sort_by_key(|finding| finding.passage);
    found.extend(absent(wiki));
    found
}

fn dead_links(wiki: &Wiki) -> Vec<Finding> {
    let of_file = |file: FileId| {
        let dead = wiki.links.unresolved(file).iter().filter_map(move |(passage, reference)| {
            let (code, what, written) = match reference {
                Unresolved::Link(url) => (Code::BrokenLink, "file", url),
                Unresolved::Anchor(url) => (Code::BrokenAnchor, "heading", url),
                Unresolved::Image(url) => (Code::MissingImage, "image", url),
                Unresolved::Absent(_) => return None,
            };
            let warning = Diagnostic::new(
                code,
                format!("`{written}` leads to no {what}"),
                "correct it, or add what it names",
            );
            Some(Finding::new(wiki, (file, *passage), written, warning))
        });
        dead.take(MOST_OF_A_KIND)
    };
    wiki.corpus.files().flat_map(|(file, _)| of_file(file)).collect()
}

/// Only with the doc's text at hand is it known that a section does not exist.
fn unknown_sections(wiki: &Wiki, doc: DocId) -> Vec<Finding> {
    let sections = wiki.sections(doc).iter().filter(|_| wiki.corpus[doc].file.is_some());
    let stubs = sections.filter_map(|section| match &section.key {
        SectionKey::Stub(number) => Some((section, number)),
        SectionKey::Known(_) => None,
    });
    let is_proposed = |mention: &Mention| {
        let link = wiki.links.of(mention);
        let text = wiki.corpus[mention.file].article.tree.text(link.passage);
        proposed_title(text, &link.range, &wiki.corpus.words).is_some()
    };
    let mut found = Vec::new();
    for (section, number) in stubs.take(MOST_OF_A_KIND) {
        let mut seen = FxHashSet::default();
        for mention in wiki
            .links
            .mentions(&Target::Section(doc, section.key.clone()))
            .iter()
            .filter(|mention| !is_proposed(mention) && seen.insert(mention.file))
        {
            let message = format!("no version of {} has a §{number}", wiki.corpus[doc].name);
            let warning = Diagnostic::new(
                Code::UnknownSection,
                message,
                "correct the number, or add the section",
            );
            let link = wiki.links.of(mention);
            let written =
                &wiki.corpus[mention.file].article.tree.text(link.passage)[link.range.clone()];
            found.push(Finding::new(wiki, (mention.file, link.passage), written, warning));
        }
    }
    found
}

/// The sections that `site.toml` gives a role, and that today's doc lacks.
pub fn absent_named_sections(config: &Config, wiki: &Wiki) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (doc, settings) in wiki.corpus.doc_ids().zip(&config.docs) {
        let Some((_, outline)) = wiki.corpus.current(doc) else { continue };
        let numbers: Vec<_> =
            outline.sections.iter().filter_map(|section| section.heading.number.as_ref()).collect();
        for (number, position) in
            settings.named_sections.iter().filter(|(number, _)| !numbers.contains(&number))
        {
            let outermost = numbers.iter().filter(|number| number.depth() == 1).take(20);
            let known: Vec<_> = outermost.map(|number| format!("§{number}")).collect();
            let help =
                format!("name one of its sections, or remove the key. It has: {}", known.join(" "));
            let warning =
                Diagnostic::new(Code::NoMatch, format!("{} has no §{number}", settings.name), help);
            found.push(warning.at(CONFIG_FILE, *position));
        }
    }
    found
}

fn empty_briefings(wiki: &Wiki) -> impl Iterator<Item = Finding> {
    wiki.corpus.briefings().into_iter().filter(|(_, _, outline)| outline.items.is_empty()).map(|(file, _, _)| {
        let help = "an item opens like `增量 1：…`; other words go in `[vocabulary] item`, and `check --explain` shows what was found";
        let warning = Diagnostic::new(Code::NoItems, "no item was found in this briefing", help);
        warning.in_file(&wiki.corpus[file].article.path).into()
    })
}

fn unfiled_items(wiki: &Wiki) -> impl Iterator<Item = Finding> {
    wiki.proposals.iter().filter(|proposal| proposal.filings.is_empty()).filter_map(|proposal| {
        let item = Some(proposal.item.get(&wiki.corpus)).filter(|item| item.has_filing_field())?;
        let warning = Diagnostic::new(
            Code::NoFiling,
            format!("no section was found in the filing of {}", item.label),
            "write each section with its sign, as §1.(3)",
        );
        Some(Finding::new(wiki, (proposal.item.file, item.passages.start), &item.label, warning))
    })
}

/// The files that are cited and are not in the site, each with a passage that cites it.
pub fn absent_files(wiki: &Wiki) -> BTreeMap<&str, (FileId, PassageId)> {
    let mut files = BTreeMap::new();
    for (file, _) in wiki.corpus.files() {
        for (passage, reference) in wiki.links.unresolved(file) {
            if let Unresolved::Absent(name) = reference {
                files.entry(name.as_str()).or_insert((file, *passage));
            }
        }
    }
    files
}

/// One note that counts all that is cited but not in the site.
fn absent(wiki: &Wiki) -> Option<Finding> {
    let sum = |count: &dyn Fn(DocId) -> usize| wiki.corpus.doc_ids().map(count).sum::<usize>();
    let absent_sections = |doc: DocId| {
        let stubs = wiki.sections(doc).iter().filter(|section| section.is_stub());
        if wiki.corpus[doc].file.is_none() { stubs.count() } else { 0 }
    };
    let counts = [
        ("files", absent_files(wiki).len()),
        ("sections", sum(&absent_sections)),
        (
            "disputes",
            sum(&|doc| wiki.disputes(doc).values().filter(|dispute| dispute.is_stub()).count()),
        ),
        (
            "versions",
            sum(&|doc| wiki.versions(doc).iter().filter(|(_, at_hand)| at_hand.is_none()).count()),
        ),
    ];
    let counts: Vec<_> = counts
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(what, count)| format!("{count} {what}"))
        .collect();
    let message = format!("cited, but not in the site: {}", counts.join(", "));
    let diagnostic = Diagnostic::new(
        Code::Absent,
        message,
        "they stay plain text or stubs until site.toml names their files",
    );
    (!counts.is_empty()).then_some(diagnostic.into())
}
