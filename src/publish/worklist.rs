//! A doc's worklist as data, plain text or Markdown: what `livingwiki pending` prints.

use std::borrow::Cow;
use std::fmt::Write as _;

use serde::Serialize;

use super::diff_text::quoted;
use super::route::{Atlas, Page, Url};
use crate::base::{ArxivId, Date, DisputeId, SectionNumber};
use crate::model::{Basis, DocId, Filing, Task, TaskKind, Wording};

/// The filings that are left of one doc. Its keys are listed in `docs/json.md`.
#[derive(Serialize)]
pub struct Pending<'a> {
    doc: &'a str,
    as_of: Option<Date>,
    filing_count: usize,
    item_count: usize,
    sections: Vec<Section<'a>>,
    deferred: Vec<Section<'a>>,
}

#[derive(Serialize)]
struct Section<'a> {
    number: Option<&'a SectionNumber>,
    title: &'a str,
    url: Url,
    filings: Vec<FilingEntry<'a>>,
    #[serde(skip)]
    name: String,
}

#[derive(Serialize)]
struct FilingEntry<'a> {
    item: String,
    title: Cow<'a, str>,
    url: Url,
    kind: TaskKind,
    status: &'static str,
    basis: Option<Basis>,
    stars: Option<usize>,
    date: Option<Date>,
    age_days: Option<i64>,
    papers: &'a [ArxivId],
    wordings: Vec<WordingEntry<'a>>,
    sources: Vec<Cow<'a, str>>,
    disputes: Vec<DisputeEntry<'a>>,
    /// The editor's reason for putting it off.
    why: Option<&'a str>,
}

/// A wording and its evidence, as the JSON of `pending` and of `graph` gives them.
#[derive(Serialize)]
pub struct WordingEntry<'a> {
    text: Cow<'a, str>,
    landed: bool,
    found: Vec<&'a str>,
    missing: Vec<&'a str>,
}

#[derive(Serialize)]
struct DisputeEntry<'a> {
    id: &'a DisputeId,
    title: &'a str,
    url: Url,
    advice: Option<Cow<'a, str>>,
}

impl<'a> WordingEntry<'a> {
    pub fn new(filing: &Filing, wording: &'a Wording) -> Self {
        let landed = filing.holds(wording);
        Self {
            text: Cow::from(&wording.text),
            landed,
            found: wording.found(),
            missing: wording.missing(),
        }
    }
}

impl<'a> Pending<'a> {
    pub fn new(atlas: &'a Atlas, doc: DocId) -> Self {
        let (wiki, worklist) = (&atlas.wiki, atlas.wiki.worklist(doc));

        let section = |tasks: &[Task]| {
            let key = &wiki[tasks[0].filing].section;
            let heading = &wiki.sections(doc)[key].heading;
            Section {
                number: heading.number.as_ref(),
                title: &heading.title,
                url: atlas.section_url(doc, key),
                filings: tasks.iter().map(|&task| FilingEntry::new(atlas, task)).collect(),
                name: heading.name(),
            }
        };
        let by_section = |tasks: &[Task]| {
            tasks
                .chunk_by(|a, b| wiki[a.filing].section == wiki[b.filing].section)
                .map(section)
                .collect()
        };
        Self {
            doc: &wiki.corpus[doc].name,
            as_of: worklist.as_of,
            filing_count: worklist.tasks.len(),
            item_count: worklist.item_count,
            sections: by_section(&worklist.tasks),
            deferred: by_section(&worklist.deferred),
        }
    }

    /// For a terminal. A wording stands on a line of its own, as it is to be pasted.
    pub fn text(&self) -> String {
        let mut out = format!("{}: {}\n", self.doc, self.total());
        for (section, remark) in self.all_sections() {
            _ = writeln!(out, "\n{}{remark}", section.name);
            for entry in &section.filings {
                _ = writeln!(out, "\n  {}\n    {} · {}", entry.title, entry.item, entry.facts());
                for wording in &entry.wordings {
                    _ = writeln!(out, "      {}", wording.text.replace('\n', "\n      "));
                    entry
                        .evidence(wording)
                        .iter()
                        .for_each(|line| _ = writeln!(out, "        ↳ {line}"));
                }
                entry.remarks().iter().for_each(|line| _ = writeln!(out, "    {line}"));
            }
        }
        out.trim_end().to_owned()
    }

    pub fn markdown(&self) -> String {
        let mut out = format!("# {}: {}\n", quoted(self.doc), self.total());
        for (section, remark) in self.all_sections() {
            _ = writeln!(out, "\n## {}{remark}", quoted(&section.name));
            for entry in &section.filings {
                _ = writeln!(
                    out,
                    "\n### {}\n\n{} · {}\n",
                    quoted(&entry.title),
                    code(&entry.item),
                    entry.facts()
                );
                for wording in &entry.wordings {
                    // A fence keeps the wording as it is to be pasted, with nothing escaped.
                    let fence = "`".repeat(longest_backticks(&wording.text).max(2) + 1);
                    _ = writeln!(out, "{fence}text\n{}\n{fence}\n", wording.text);
                    entry
                        .evidence(wording)
                        .iter()
                        .for_each(|line| _ = writeln!(out, "{}\n", quoted(line)));
                }
                entry.remarks().iter().for_each(|line| _ = writeln!(out, "- {}", quoted(line)));
                out.truncate(out.trim_end().len());
                out.push('\n');
            }
        }
        out.trim_end().to_owned()
    }

    fn total(&self) -> String {
        let as_of = self.as_of.map(|day| format!(", as of {day}")).unwrap_or_default();
        let (filings, items) =
            (counted(self.filing_count, "filing"), counted(self.item_count, "item"));
        format!("{filings} of {items} left{as_of}")
    }

    fn all_sections(&self) -> impl Iterator<Item = (&Section<'a>, &str)> {
        let left = self.sections.iter().map(|section| (section, ""));
        left.chain(self.deferred.iter().map(|section| (section, " (deferred)")))
    }
}

impl<'a> FilingEntry<'a> {
    fn new(atlas: &'a Atlas, task: Task) -> Self {
        let (wiki, corpus) = (&atlas.wiki, &atlas.wiki.corpus);
        let (proposal, filing) = (&wiki[task.filing.proposal], &wiki[task.filing]);
        let (item, date) = (proposal.item.get(corpus), wiki.briefed_on(task));
        let plain = |text: &'a str| corpus.words.filler.strip(text);
        let wordings = filing.wordings.iter().map(|wording| WordingEntry {
            text: plain(&wording.text),
            ..WordingEntry::new(filing, wording)
        });
        let disputes = wiki.open_disputes(proposal).map(|(doc, id, dispute)| DisputeEntry {
            id,
            title: &dispute.title,
            url: atlas.url(&Page::Dispute(doc, id.clone())),
            advice: dispute.advice(corpus).map(|(_, advice)| plain(&advice.text)),
        });
        Self {
            item: proposal.item.name(corpus),
            title: plain(item.title_or_label()),
            url: atlas.passage_url(proposal.item.file, item.passages.start),
            kind: task.kind,
            status: filing.status.name(),
            basis: filing.basis,
            stars: item.stars,
            date,
            age_days: wiki.worklist(proposal.doc).age_in_days(date),
            papers: &proposal.papers,
            wordings: wordings.collect(),
            sources: item
                .sources
                .iter()
                .flat_map(|source| &source.value.lines)
                .map(|line| plain(line))
                .collect(),
            disputes: disputes.collect(),
            why: filing.decision.as_ref().and_then(|decision| decision.why.as_deref()),
        }
    }

    /// `correction · ★★★ · 2026-09-28, 2 days old`.
    fn facts(&self) -> String {
        let kind = match self.kind {
            TaskKind::Correction => "correction",
            TaskKind::Figures => "paper cited, but not these figures",
            TaskKind::Pending => "pending",
            TaskKind::Untraceable => "untraceable",
        };
        let stars = self.stars.map(|count| "★".repeat(count));
        let age = self
            .date
            .zip(self.age_days)
            .map(|(date, days)| format!("{date}, {} old", counted(days as usize, "day")));
        [Some(kind.to_owned()), stars, age].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// What the doc has of a wording, where that tells more than its filing's kind.
    fn evidence(&self, wording: &WordingEntry) -> Option<String> {
        let (found, total) = (wording.found.len(), wording.found.len() + wording.missing.len());
        let is_telling = found > 0 || total > 0 && self.kind == TaskKind::Figures;
        let verdict = if wording.landed { "this wording has landed, " } else { "" };
        let missing = if wording.missing.is_empty() {
            String::new()
        } else {
            format!("; missing {}", wording.missing.join(", "))
        };
        is_telling.then(|| format!("inferred: {verdict}{found} of {total} found{missing}"))
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks: Vec<_> = self.why.iter().map(|why| format!("why: {why}")).collect();
        remarks.extend(self.sources.iter().map(|source| format!("source: {source}")));
        for dispute in &self.disputes {
            remarks.push(format!("⚠ {} {}", dispute.id, dispute.title));
            remarks.extend(
                dispute.advice.iter().map(|advice| format!("advice on {}: {advice}", dispute.id)),
            );
        }
        remarks
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or_default()
}

/// A code span, unless the text would end it.
fn code(text: &str) -> String {
    if text.contains('`') { quoted(text) } else { format!("`{text}`") }
}
