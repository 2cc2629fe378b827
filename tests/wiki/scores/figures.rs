//! Holds the figures that topics' pages mark against the labels.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Scores;
use super::labels::{self, Label};
use crate::support::{Site, each};

/// One marked figure on one topic's page.
struct Shown {
    topic: String,
    column: usize,
    source: Option<String>,
    is_asserted: bool,
    quote: String,
}

pub fn score(site: &Site, scores: &mut Scores) {
    let shown = shown_figures(site);
    for ((path, number), labels) in labels::read(site) {
        let shown = shown.get(&(path.clone(), number)).map_or(&[][..], Vec::as_slice);
        let text = site.read(&path);
        let lines: Vec<_> = text.lines().collect();
        let mut line = Line { scores, place: format!("{path}:{number}") };
        for figure in shown {
            let label = labels.iter().find(|label| label.columns.contains(&figure.column));
            line.judge(figure, label, &lines);
        }
        for label in labels.iter().filter(|label| !label.is_count) {
            let marks: Vec<_> =
                shown.iter().filter(|one| label.columns.contains(&one.column)).collect();
            line.seek(label, &marks);
        }
    }
}

struct Line<'a> {
    scores: &'a mut Scores,
    place: String,
}

impl Line<'_> {
    fn answer(&mut self, kind: &str, is_right: bool, figure: &Shown) {
        self.scores.answer(kind, is_right);
        if !is_right && std::env::var_os("MISSES").is_some() {
            let Shown { topic, column, source, quote, .. } = figure;
            println!("wrong {kind}: {}:{column} [{topic}] {quote} {source:?}", self.place);
        }
    }

    fn truth(&mut self, kind: &str, is_found: bool, label: &Label) {
        self.scores.truth(kind, is_found);
        if !is_found && std::env::var_os("MISSES").is_some() {
            println!("missed {kind}: {}:{:?} {:?}", self.place, label.columns, label.about);
        }
    }

    fn judge(&mut self, figure: &Shown, label: Option<&Label>, lines: &[&str]) {
        self.answer("figure", label.is_some(), figure);
        let Some(label) = label else { return };
        let is_subject = label.about.contains(&figure.topic);
        self.answer("topic", is_subject || label.beside.contains(&figure.topic), figure);
        self.scores.answer("topic, as the subject", is_subject);
        if let Some(source) = &figure.source {
            let field =
                letters(&String::from_iter(label.source_lines.iter().map(|line| lines[line - 1])));
            let mut words = source.split(|c: char| !c.is_alphanumeric());
            self.answer(
                "source",
                !field.is_empty() && words.all(|word| field.contains(word)),
                figure,
            );
        }
        if !figure.is_asserted {
            self.answer("doubt", !label.is_asserted, figure);
        }
    }

    fn seek(&mut self, label: &Label, marks: &[&Shown]) {
        for topic in &label.about {
            self.truth("topic", marks.iter().any(|mark| mark.topic == *topic), label);
        }
        if !label.source_lines.is_empty() && !label.about.is_empty() {
            self.truth("source", marks.iter().any(|mark| mark.source.is_some()), label);
        }
        if !label.about.is_empty() {
            self.scores.truth("figure", !marks.is_empty());
        }
        // What is not shown at all misleads nobody.
        if !label.is_asserted {
            self.truth("doubt", marks.iter().all(|mark| !mark.is_asserted), label);
        }
    }
}

fn shown_figures(site: &Site) -> BTreeMap<(String, usize), Vec<Shown>> {
    let topics = each(&site.graph()["topics"], "name");
    let mut arguments = vec!["show", "--format", "json"];
    arguments.extend(topics.iter().map(String::as_str));
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut shown = BTreeMap::<_, Vec<_>>::new();
    for (topic, answer) in topics.iter().zip(list(&site.json(&arguments))) {
        let groups = list(&answer["page"]["figures"]["groups"]);
        for statement in
            groups.iter().flat_map(|group| [list(&group["shown"]), list(&group["folded"])].concat())
        {
            let path = statement["path"].as_str().unwrap();
            let cells = each(&statement["cells"], "html").join(" | ");
            let quote = statement["quote"]["html"].as_str().unwrap_or(&cells);
            let text = site.read(path);
            for (at, _) in quote.match_indices("<mark>") {
                let (line, column) =
                    locate(quote.split_at(at), &text, statement["line"].as_u64().unwrap() as usize);
                shown.entry((path.to_owned(), line)).or_default().push(Shown {
                    topic: topic.clone(),
                    column,
                    source: statement["source"].as_str().map(str::to_owned),
                    is_asserted: statement["stance"] == "asserted",
                    quote: format!("{}▶{}", &quote[..at], &quote[at..]),
                });
            }
        }
    }
    shown
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The line and column of a mark in the source: the digit of its passage that has most of the same
/// letters on both sides.
fn locate((before, after): (&str, &str), text: &str, first_line: usize) -> (usize, usize) {
    let markup = regex::Regex::new("<[^>]*>|&[a-z0-9#]+;").unwrap();
    let [before, after] = [before, after].map(|html| letters(&markup.replace_all(html, "")));
    let passage =
        (1..).zip(text.lines()).skip(first_line - 1).take_while(|(_, line)| !line.is_empty());
    let mut best = (0, (0, 0));
    for (number, line) in passage.take(10) {
        for (column, (at, _)) in
            (1..).zip(line.char_indices()).filter(|(_, (_, c))| c.is_ascii_digit())
        {
            let same = |(a, b): &(char, char)| a == b;
            let right = letters(&line[at..]).chars().zip(after.chars()).take_while(same).count();
            let left = letters(&line[..at])
                .chars()
                .rev()
                .zip(before.chars().rev())
                .take_while(same)
                .count();
            if right > 0 && left + right > best.0 {
                best = (left + right, (number, column));
            }
        }
    }
    best.1
}
