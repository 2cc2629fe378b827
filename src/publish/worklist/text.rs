//! The worklist for a terminal, and as Markdown.

use std::fmt::Write as _;

use super::{FilingEntry, Pending, Section, WordingEntry};
use crate::base::counted;
use crate::model::TaskKind;
use crate::publish::diff_text::quoted;

impl<'a> Pending<'a> {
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
                        .terms_found(wording)
                        .iter()
                        .for_each(|line| _ = writeln!(out, "        ↳ {line}"));
                }
                entry.remarks().iter().for_each(|line| _ = writeln!(out, "    {line}"));
            }
        }
        for (title, lines) in self.folds() {
            _ = writeln!(out, "\n{title}\n");
            lines.iter().for_each(|line| _ = writeln!(out, "  {line}"));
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
                        .terms_found(wording)
                        .iter()
                        .for_each(|line| _ = writeln!(out, "{}\n", quoted(line)));
                }
                entry.remarks().iter().for_each(|line| _ = writeln!(out, "- {}", quoted(line)));
                out.truncate(out.trim_end().len());
                out.push('\n');
            }
        }
        for (title, lines) in self.folds() {
            _ = writeln!(out, "\n## {title}\n");
            lines.iter().for_each(|line| _ = writeln!(out, "- {}", quoted(line)));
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
        let lists = [(&self.sections, ""), (&self.deferred, " (deferred)")];
        lists
            .into_iter()
            .flat_map(|(list, remark)| list.iter().map(move |section| (section, remark)))
    }

    /// The lists that need no work, with a line for each filing.
    fn folds(&self) -> impl Iterator<Item = (&str, Vec<String>)> {
        let lists = [("Went to another section", &self.elsewhere), ("Turned down", &self.rejected)];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(title, list)| {
            let lines = list.iter().flat_map(|section| {
                section.filings.iter().map(|one| one.in_one_line(&section.name))
            });
            (title, lines.collect())
        })
    }
}

impl FilingEntry<'_> {
    fn kind_in_words(&self) -> &str {
        match self.kind {
            TaskKind::Differs => "differs",
            TaskKind::Correction => "correction",
            TaskKind::Figures => "paper cited, but not these figures",
            TaskKind::Pending => "pending",
            TaskKind::Untraceable => "untraceable",
            TaskKind::Elsewhere => "elsewhere",
            TaskKind::Declined => "declined",
            TaskKind::Rejected => "rejected",
        }
    }

    fn in_one_line(&self, section: &str) -> String {
        let other = self.held_in.iter().filter(|_| self.kind == TaskKind::Elsewhere);
        let facts = [&self.item, &*self.title, section, self.kind_in_words()].map(str::to_owned);
        let facts =
            facts.into_iter().chain(other.map(|other| format!("in {other}"))).chain(self.reasons());
        facts.collect::<Vec<_>>().join(" · ").replace('\n', " ")
    }

    /// The editor's, and unless those have rejected it, the doc's.
    fn reasons(&self) -> impl Iterator<Item = String> {
        let quotes = self.evidence.iter().filter(|_| self.kind != TaskKind::Rejected);
        let why = self.why.iter().map(|why| format!("why: {why}"));
        why.chain(quotes.map(|quote| format!("the doc says: {}", quote.text)))
    }

    /// `correction · ★★★ · 2026-09-28, 2 days old`.
    fn facts(&self) -> String {
        let stars = self.stars.map(|count| "★".repeat(count));
        let age = self
            .date
            .zip(self.age_days)
            .map(|(date, days)| format!("{date}, {} old", counted(days as usize, "day")));
        [Some(self.kind_in_words().to_owned()), stars, age]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// What the doc has of a wording, where that tells more than its filing's kind.
    fn terms_found(&self, wording: &WordingEntry) -> Option<String> {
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
        let mut remarks: Vec<_> = self.reasons().collect();
        remarks.extend(self.new_section.map(|name| format!("asks for a new section: {name}")));
        for earlier in &self.earlier {
            let why = earlier.why.map(|why| format!(": {why}")).unwrap_or_default();
            let disputes: String = earlier.disputes.iter().map(|id| format!(" ⚠ {id}")).collect();
            remarks.push(format!("earlier: {} {}{why}{disputes}", earlier.item, earlier.verdict));
        }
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

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or_default()
}

/// A code span, unless the text would end it.
fn code(text: &str) -> String {
    if text.contains('`') { quoted(text) } else { format!("`{text}`") }
}
