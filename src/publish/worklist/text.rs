//! The worklist for a terminal, and as Markdown.

use std::fmt::Write as _;

use super::{FilingEntry, Pending, Section, WordingEntry};
use crate::model::TaskKind;
use crate::publish::Words;
use crate::publish::diff_text::quoted;
use crate::publish::markup::backticks_around;

impl<'a> Pending<'a> {
    /// For a terminal. A wording stands on a line of its own, as it is to be pasted.
    pub fn text(&self, words: &Words) -> String {
        let mut out = format!("{}: {}\n", self.doc, self.total(words));
        for (section, remark) in self.all_sections(words) {
            _ = writeln!(out, "\n{}{remark}", section.name);
            for entry in &section.filings {
                _ = writeln!(
                    out,
                    "\n  {}\n    {} · {}",
                    entry.title,
                    entry.item,
                    entry.facts(words)
                );
                for wording in &entry.wordings {
                    _ = writeln!(out, "      {}", wording.text.replace('\n', "\n      "));
                    entry
                        .terms_found(wording, words)
                        .iter()
                        .for_each(|line| _ = writeln!(out, "        ↳ {line}"));
                }
                entry.remarks(words).iter().for_each(|line| _ = writeln!(out, "    {line}"));
            }
        }
        for (title, lines) in self.folds(words) {
            _ = writeln!(out, "\n{title}\n");
            lines.iter().for_each(|line| _ = writeln!(out, "  {line}"));
        }
        out.trim_end().to_owned()
    }

    pub fn markdown(&self, words: &Words) -> String {
        let mut out = format!("# {}: {}\n", quoted(self.doc), self.total(words));
        for (section, remark) in self.all_sections(words) {
            _ = writeln!(out, "\n## {}{remark}", quoted(&section.name));
            for entry in &section.filings {
                _ = writeln!(
                    out,
                    "\n### {}\n\n{} · {}{}\n",
                    quoted(&entry.title),
                    code(&entry.item),
                    entry.facts(words),
                    if self.has_lines {
                        format!(" · {}", code(&format!("{}:{}", entry.source, entry.line)))
                    } else {
                        String::new()
                    },
                );
                for wording in &entry.wordings {
                    // A fence keeps the wording as it is to be pasted, with nothing escaped.
                    let fence = backticks_around(&wording.text, 3);
                    _ = writeln!(out, "{fence}text\n{}\n{fence}\n", wording.text);
                    entry
                        .terms_found(wording, words)
                        .iter()
                        .for_each(|line| _ = writeln!(out, "{}\n", quoted(line)));
                }
                entry
                    .remarks(words)
                    .iter()
                    .for_each(|line| _ = writeln!(out, "- {}", quoted(line)));
                out.truncate(out.trim_end().len());
                out.push('\n');
            }
        }
        for (title, lines) in self.folds(words) {
            _ = writeln!(out, "\n## {title}\n");
            lines.iter().for_each(|line| _ = writeln!(out, "- {}", quoted(line)));
        }
        out.trim_end().to_owned()
    }

    fn total(&self, words: &Words) -> String {
        let (filings, items) = (
            words.count("count_filings", self.filing_count),
            words.count("count_items", self.item_count),
        );
        let as_of = self.as_of.map(|day| words.say("text_as_of", &[("date", &day)]));
        words.say("text_left", &[("filings", &filings), ("items", &items)])
            + &as_of.unwrap_or_default()
    }

    fn all_sections<'w>(&self, words: &'w Words) -> impl Iterator<Item = (&Section<'a>, &'w str)> {
        let lists = [(&self.sections, ""), (&self.deferred, words.word("text_deferred"))];
        lists
            .into_iter()
            .flat_map(|(list, remark)| list.iter().map(move |section| (section, remark)))
    }

    /// The lists that need no work, with a line for each filing.
    fn folds<'w>(&self, words: &'w Words) -> impl Iterator<Item = (&'w str, Vec<String>)> {
        let lists = [
            (words.word("text_elsewhere"), &self.elsewhere),
            (words.word("turned_down"), &self.rejected),
        ];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(title, list)| {
            let lines = list.iter().flat_map(|section| {
                section.filings.iter().map(|one| one.in_one_line(&section.name, words))
            });
            (title, lines.collect())
        })
    }
}

impl FilingEntry<'_> {
    fn kind_in_words<'w>(&self, words: &'w Words) -> &'w str {
        words.word(match self.kind {
            TaskKind::Differs => "text_differs",
            TaskKind::Correction => "text_correction",
            TaskKind::Figures => "text_figures",
            TaskKind::Pending => "text_pending",
            TaskKind::Untraceable => "text_untraceable",
            TaskKind::Elsewhere => "text_in_other",
            TaskKind::Declined => "text_declined",
            TaskKind::Rejected => "text_rejected",
        })
    }

    fn in_one_line(&self, section: &str, words: &Words) -> String {
        let other = self.held_in.iter().filter(|_| self.kind == TaskKind::Elsewhere);
        let facts =
            [&self.item, &*self.title, section, self.kind_in_words(words)].map(str::to_owned);
        let facts = facts
            .into_iter()
            .chain(other.map(|other| words.say("text_in", &[("section", other)])))
            .chain(self.reasons(words));
        facts.collect::<Vec<_>>().join(" · ").replace('\n', " ")
    }

    /// The editor's, and unless those have rejected it, the doc's.
    fn reasons(&self, words: &Words) -> impl Iterator<Item = String> {
        let quotes = self.evidence.iter().filter(|_| self.kind != TaskKind::Rejected);
        let why = self.why.iter().map(|why| words.say("text_why", &[("why", why)]));
        why.chain(quotes.map(|quote| words.say("text_doc_says", &[("quote", &quote.text)])))
    }

    /// `correction · ★★★ · 2026-09-28, 2 days old`.
    fn facts(&self, words: &Words) -> String {
        let stars = self.stars.map(|count| "★".repeat(count));
        let age = self
            .date
            .zip(self.age_days)
            .map(|(date, days)| format!("{date}{}", words.count("text_age", days as usize)));
        [Some(self.kind_in_words(words).to_owned()), stars, age]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// What the doc has of a wording, where that tells more than its filing's kind.
    fn terms_found(&self, wording: &WordingEntry, words: &Words) -> Option<String> {
        let (found, total) = (wording.found.len(), wording.found.len() + wording.missing.len());
        let is_telling = found > 0 || total > 0 && self.kind == TaskKind::Figures;
        let verdict = if wording.landed { words.word("text_wording_landed") } else { "" };
        let missing = if wording.missing.is_empty() {
            String::new()
        } else {
            words.say("text_missing", &[("terms", &wording.missing.join(", "))])
        };
        is_telling.then(|| {
            words.say(
                "text_inferred",
                &[("verdict", &verdict), ("found", &found), ("total", &total)],
            ) + &missing
        })
    }

    fn remarks(&self, words: &Words) -> Vec<String> {
        let mut remarks: Vec<_> = self.reasons(words).collect();
        remarks.extend(
            self.new_section.map(|name| words.say("text_new_section", &[("section", &name)])),
        );
        for earlier in &self.earlier {
            let why = earlier.why.map(|why| format!(": {why}")).unwrap_or_default();
            let disputes: String = earlier.disputes.iter().map(|id| format!(" ⚠ {id}")).collect();
            remarks.push(
                words.say(
                    "text_earlier",
                    &[
                        ("item", &earlier.item),
                        ("verdict", &words.word(&format!("verdict_{}", earlier.verdict))),
                    ],
                ) + &why
                    + &disputes,
            );
        }
        remarks.extend(
            self.sources.iter().map(|source| words.say("text_source", &[("source", source)])),
        );
        for dispute in &self.disputes {
            remarks.push(format!("⚠ {} {}", dispute.id, dispute.title));
            remarks.extend(
                dispute.advice.iter().map(|advice| {
                    words.say("text_advice", &[("id", dispute.id), ("advice", advice)])
                }),
            );
        }
        remarks
    }
}

/// A code span, unless the text would end it.
fn code(text: &str) -> String {
    if text.contains('`') { quoted(text) } else { format!("`{text}`") }
}
