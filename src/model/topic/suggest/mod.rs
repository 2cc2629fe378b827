//! Names that would make good topics.
//!
//! Frequency alone picks `Top`, `Tech` and `Sep`. So a name is a whole run of capitalised words,
//! which `Tech` never is, and it must show two signs of naming a thing:
//!
//! | Sign | Example |
//! |---|---|
//! | A version follows it | `Dynamo 1.0`, `llama.cpp v0.5.0` |
//! | It is a repository | `GitHub kvcache-ai/Mooncake` |
//! | It is in headings | `增量 4：TGI 退场` |
//! | It fills a table's cell, or labels an entry | `SGLang` as a column; `TGI：…` |
//! | Its cases are mixed | `vLLM` |
//!
//! Mixed cases count twice for a name in steady use, and so do many headings for an acronym or a phrase.

mod chinese;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Topics;
use super::short_name::short_name;
use crate::base::{TopicConfig, letters_and_digits};
use crate::model::corpus::File;
use crate::model::graph::Graph;
use crate::model::papers::Paper;
use crate::parse::{CELL_BREAK, Kind, Leaf, TokenValue, find_tokens, is_in_path};

/// About one screen, which a person can weed by hand.
const SUGGESTIONS: usize = 40;
const CHINESE_SUGGESTIONS: usize = 10;
const SIGNS_NEEDED: usize = 2;
const MIN_USES: usize = 3;
const MAX_WORDS: usize = 3;

/// Words of any technical text, which are about nothing in particular.
const GENERIC: &str = "ai api apis app arxiv blog bug ci cli code cpu csdn delta doi faq fix ga \
    gb github hn http id issue issues it kb llm llms mb new no note ok open p0 p1 p2 paper pdf pr \
    prs rc readme release releases rss sdk star stars step the top ui url utc version vs \
    abstract algorithm appendix average baseline baselines chapter conclusion dataset equation example \
    fig figure introduction lemma method methods model models ours overview part proof references \
    result results section summary table theorem total \
    jan feb mar apr may jun jul aug sep oct nov dec";

/// These stand beside a name to cite something, and are no part of it.
const CITING: [&str; 4] = ["arXiv", "PR", "Issue", "GitHub"];

/// `github.com/owner/name`, `GitHub owner/name` or `repo：owner/name`.
static REPOSITORY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?:github\.com/|(?:GitHub|repo)[ :：]+)[A-Za-z0-9_-]+/([A-Za-z0-9_.-]*[A-Za-z0-9])",
    )
    .expect("the pattern is valid")
});

/// How one run of words is used.
#[derive(Clone, Copy, Default)]
struct Usage {
    times: usize,
    with_version: usize,
    in_heading: usize,
    as_label: usize,
}

#[derive(Default)]
struct Tally<'a> {
    usages: FxHashMap<&'a str, Usage>,
    /// As [`letters_and_digits`] writes them, so that `claude-code` is `Claude Code`.
    repositories: FxHashSet<String>,
}

impl Topics {
    /// Names that are neither topics nor papers yet, the most used first.
    pub fn suggest(&self, graph: &Graph) -> Vec<TopicConfig> {
        let files: Vec<_> = graph.corpus.files().map(|(_, file)| file).collect();
        let tally = files.into_par_iter().map(Tally::of_file).reduce(Tally::default, Tally::plus);
        let titles = graph.papers.values().flat_map(Paper::titles);
        let spellings = self.iter().flat_map(|(_, topic)| topic.spellings());
        let mut taken: FxHashSet<_> = spellings.map(letters_and_digits).collect();
        // The paper that introduced vLLM does not make the project a mere paper.
        let papers = titles.filter_map(short_name).map(letters_and_digits);
        taken.extend(papers.filter(|name| !tally.repositories.contains(name)));
        taken.extend(graph.corpus.docs.iter().map(|doc| letters_and_digits(&doc.name)));

        let mut names: Vec<_> =
            tally.usages.keys().copied().filter(|name| tally.names_a_thing(name)).collect();
        names.sort_by_key(|&name| (Reverse(tally.usages[name].times * tally.signs(name)), name));
        // `Particula Tech SGLang` is two names side by side.
        let single: FxHashSet<_> = names.iter().copied().collect();
        names.retain(|name| {
            name.splitn(MAX_WORDS, ' ').nth(2).is_none_or(|last| !single.contains(last))
        });
        names.retain(|name| taken.insert(letters_and_digits(name)));
        let mut in_chinese = chinese::names(&graph.corpus);
        in_chinese.retain(|name| taken.insert(letters_and_digits(name)));
        in_chinese.truncate(CHINESE_SUGGESTIONS);
        names.truncate(SUGGESTIONS - in_chinese.len());
        names.extend(in_chinese);
        with_aliases(&names, &tally)
    }
}

/// `NVIDIA Dynamo` is another spelling of `Dynamo`, if that is a repository by itself.
fn with_aliases(names: &[&str], tally: &Tally) -> Vec<TopicConfig> {
    let is_alias_of = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|maker| maker.ends_with(' '))
            && tally.repositories.contains(&letters_and_digits(short))
    };
    let shortest = names.iter().filter(|long| !names.iter().any(|short| is_alias_of(long, short)));
    let topic = |&name: &&str| {
        let aliases = names.iter().filter(|long| is_alias_of(long, name));
        TopicConfig { name: name.into(), aliases: aliases.map(|&alias| alias.into()).collect() }
    };
    shortest.map(topic).collect()
}

impl<'a> Tally<'a> {
    fn of_file(file: &'a File) -> Self {
        let mut tally = Self::default();
        for (id, passage) in file.article.tree.iter() {
            let leaf = &passage.leaf;
            if matches!(leaf.kind, Kind::Code { .. }) {
                continue;
            }
            for text in leaf.link_urls().chain([leaf.text.as_str()]) {
                let found = REPOSITORY.captures_iter(text);
                tally.repositories.extend(found.map(|path| letters_and_digits(&path[1])));
            }
            // The title of a daily file is the same every day.
            if Some(id) != file.article.title_passage {
                runs(leaf).into_iter().for_each(|run| tally.count(leaf, run));
            }
        }
        tally
    }

    fn count(&mut self, leaf: &'a Leaf, run: Range<usize>) {
        let (before, after) = (&leaf.text[..run.start], &leaf.text[run.end..]);
        let fills_cell = leaf.is_row()
            && (before.is_empty() || before.ends_with(CELL_BREAK))
            && (after.is_empty() || after.starts_with(CELL_BREAK));
        let labels_entry = before.is_empty() && after.starts_with([':', '：']);
        let usage = self.usages.entry(&leaf.text[run]).or_default();
        usage.times += 1;
        usage.with_version += usize::from(opens_with_version(after));
        usage.in_heading += usize::from(leaf.level().is_some());
        usage.as_label += usize::from(fills_cell || labels_entry);
    }

    fn plus(mut self, mut other: Self) -> Self {
        if self.usages.len() < other.usages.len() {
            std::mem::swap(&mut self, &mut other);
        }
        for (name, more) in other.usages {
            let usage = self.usages.entry(name).or_default();
            usage.times += more.times;
            usage.with_version += more.with_version;
            usage.in_heading += more.in_heading;
            usage.as_label += more.as_label;
        }
        self.repositories.extend(other.repositories);
        self
    }

    fn signs(&self, name: &str) -> usize {
        let usage = self.usages[name];
        // In a large site every word is in some heading, so a sign must keep pace with the uses.
        let is_usual = |times: usize| times * 100 >= usage.times;
        let has_mixed_case = !name.contains(' ')
            && name.split('-').any(|word| {
                word.contains(char::is_lowercase) && word.chars().skip(1).any(char::is_uppercase)
            });
        let signs = [
            is_usual(usage.with_version),
            self.repositories.contains(&letters_and_digits(name)),
            is_usual(usage.in_heading),
            is_usual(usage.as_label),
            has_mixed_case,
            has_mixed_case && usage.times >= 2 * MIN_USES,
            !is_plain_word(name) && usage.in_heading > 1 && usage.in_heading * 30 >= usage.times,
        ];
        signs.into_iter().filter(|&sign| sign).count()
    }

    fn names_a_thing(&self, name: &str) -> bool {
        let usage = self.usages[name];
        if usage.times < MIN_USES || name.len() < 3 || self.signs(name) < SIGNS_NEEDED {
            return false;
        }
        let lower = name.to_lowercase();
        if lower == name {
            // `llama.cpp` and `llm-d`, but not `release`.
            return name.contains(['.', '-']) && usage.with_version * 20 >= usage.times;
        }
        let is_generic = |word| GENERIC.split(' ').any(|generic| generic == word);
        let in_lower_case = self.usages.get(&*lower).map_or(0, |usage| usage.times);
        let is_ordinary_word = is_plain_word(name) && in_lower_case * 5 >= usage.times;
        !lower.split(' ').all(is_generic) && !is_ordinary_word
    }
}

fn is_plain_word(name: &str) -> bool {
    name[1..].bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Each run of capitalised words in the prose of a leaf, and each other word by itself.
fn runs(leaf: &Leaf) -> Vec<Range<usize>> {
    let text = leaf.text.as_str();
    let is_code = leaf.code_bytes();
    let is_capitalised = |word: &str| word.contains(char::is_uppercase) && !CITING.contains(&word);
    let mut runs: Vec<Range<usize>> = Vec::new();
    for token in find_tokens(text) {
        let (range, TokenValue::Name(word)) = (token.range, token.value) else { continue };
        // `V1`, `H100` and `D212` are no words, nor is the `dynamo` of `ai-dynamo/dynamo`.
        let is_in_slug = !word.contains(char::is_uppercase)
            && (text[..range.start].ends_with('/') || text[range.end..].starts_with('/'));
        let is_word = word.starts_with(char::is_alphabetic)
            && !word[1..].starts_with(|c: char| c.is_ascii_digit())
            && !word.contains('_');
        if !is_word || is_in_slug || is_code[range.start] || is_in_path(text, &range) {
            continue;
        }
        match runs.last_mut() {
            Some(run)
                if &text[run.end..range.start] == " "
                    && is_capitalised(word)
                    && is_capitalised(&text[run.clone()]) =>
            {
                run.end = range.end;
            }
            _ => runs.push(range),
        }
    }
    runs.retain(|run| text[run.clone()].split(' ').count() <= MAX_WORDS);
    runs
}

/// ` 1.0 GA` and ` v0.5.0`, but not the figure ` 4.5×` or the id ` 2609.27746`.
fn opens_with_version(after: &str) -> bool {
    let Some(number) = after.strip_prefix(' ') else { return false };
    let number = number.strip_prefix(['v', 'V']).unwrap_or(number);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let parts = number[..number.len() - rest.len()].split_once('.');
    parts.is_some_and(|(major, minor)| (1..=2).contains(&major.len()) && !minor.is_empty())
        && !rest.starts_with(|c: char| c.is_ascii_alphabetic() || "%×倍".contains(c))
}
