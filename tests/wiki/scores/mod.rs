//! Precision and recall of each kind of inference, on the labelled sets in `tests/scores/`.
//!
//! `cargo test --test wiki scores -- --include-ignored --nocapture` prints them. With `MISSES=1`, it
//! also prints each wrong answer.

mod claims;
mod figures;
mod labels;
mod outcomes;
mod titles;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use crate::support::{Run, Site, files_in, shared};

/// How one kind of inference did.
#[derive(Clone, Copy, Default)]
struct Score {
    answers: usize,
    right_answers: usize,
    truths: usize,
    found_truths: usize,
}

#[derive(Default)]
struct Scores(BTreeMap<String, Score>);

impl Scores {
    /// Counts something that the wiki says.
    fn answer(&mut self, kind: &str, is_right: bool) {
        let score = self.0.entry(kind.into()).or_default();
        score.answers += 1;
        score.right_answers += usize::from(is_right);
    }

    /// Counts something that the wiki should say.
    fn truth(&mut self, kind: &str, is_found: bool) {
        let score = self.0.entry(kind.into()).or_default();
        score.truths += 1;
        score.found_truths += usize::from(is_found);
    }

    /// Each floor is a kind, with its least precision and recall in percent.
    #[track_caller]
    fn assert_at_least(&self, floors: &[(&str, usize, usize)]) {
        for &(kind, precision, recall) in floors {
            let score = self.0[kind];
            assert!(100 * score.right_answers >= precision * score.answers, "{kind}: {score}");
            assert!(100 * score.found_truths >= recall * score.truths, "{kind}: {score}");
        }
    }

    fn print(&self, title: &str) {
        let rows: String =
            self.0.iter().map(|(kind, score)| format!("{kind:<24}{score}\n")).collect();
        println!("\n{title:<24}{:<20}recall\n{rows}", "precision");
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |part: usize, whole: usize| match whole {
            0 => "-".to_owned(),
            _ => format!("{:5.1}% ({part}/{whole})", 100.0 * part as f64 / whole as f64),
        };
        let precision = share(self.right_answers, self.answers);
        write!(f, "{precision:<20}{}", share(self.found_truths, self.truths))
    }
}

fn set(name: &str) -> Site {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scores").join(name));
    files.into_iter().fold(Site::empty(), |site, (path, bytes)| site.with(&path, bytes))
}

/// A set whose labels point into the shared data, with the files that they point at.
fn shared_set(name: &str) -> Site {
    let (site, data) = (set(name), shared().join("data"));
    let mut paths: Vec<_> = labels::read(&site).into_keys().map(|(path, _)| path).collect();
    paths.dedup();
    if name.starts_with("digests") {
        let mut tar = site.command("tar");
        Run::of(tar.arg("-xJf").arg(data.join("digests/digests.tar.xz")).args(paths)).assert_ok();
    } else {
        paths.iter().for_each(|path| site.write(path, std::fs::read(data.join(path)).unwrap()));
    }
    site
}

#[test]
fn the_invented_set_keeps_its_scores() {
    let (site, mut scores) = (set("invented"), Scores::default());
    figures::score(&site, &mut scores);
    outcomes::score_invented(&site, &mut scores);
    scores.print("Invented text");
    scores.assert_at_least(&[
        ("figure", 100, 84),
        ("topic", 98, 70),
        ("source", 97, 66),
        ("doubt", 87, 46),
        ("filing", 100, 100),
        ("landed", 88, 72),
        ("disputed item", 100, 60),
        ("settled dispute", 100, 33),
    ]);
}

#[test]
#[ignore = "needs the shared data"]
fn real_text_keeps_its_scores() {
    let mut scores = Scores::default();
    for name in ["briefing-09-28", "briefing-09-30", "digests", "digests-2", "digests-3"] {
        figures::score(&shared_set(name), &mut scores);
    }
    outcomes::score_team(&mut scores);
    scores.print("Real text");
    scores.assert_at_least(&[
        ("figure", 99, 62),
        ("topic", 98, 53),
        ("source", 100, 36),
        ("doubt", 100, 64),
        ("landed", 100, 100),
        ("disputed item", 100, 100),
        ("settled dispute", 100, 100),
    ]);
}

#[test]
#[ignore = "needs the shared data"]
fn more_digests_keep_their_scores() {
    let mut scores = Scores::default();
    ["digests-4", "digests-5"]
        .map(shared_set)
        .iter()
        .for_each(|site| figures::score(site, &mut scores));
    scores.print("More digests");
    scores.assert_at_least(&[("figure", 96, 58), ("topic", 98, 52)]);
}

/// No rule was tuned on these, so they say how the rules do on new text. Do not read their misses.
#[test]
#[ignore = "needs the shared data"]
fn held_out_text_keeps_its_scores() {
    for (title, site, floors) in [
        (
            "Held out: real",
            shared_set("digests-held-out"),
            &[("figure", 99, 66), ("topic", 97, 58)][..],
        ),
        (
            "Held out: invented",
            set("invented-held-out"),
            &[("figure", 100, 78), ("topic", 98, 67), ("source", 100, 48)],
        ),
    ] {
        let mut scores = Scores::default();
        figures::score(&site, &mut scores);
        scores.print(title);
        scores.assert_at_least(floors);
    }
}

#[test]
fn a_week_of_items_keeps_its_scores() {
    for (title, names, floors) in [
        (
            "Weeks of items",
            &["week", "week-2", "week-3", "week-4", "week-5"][..],
            &[("absorbed", 97, 86), ("declined", 100, 71), ("differs", 100, 100)],
        ),
        (
            "Held out: a week",
            &["week-held-out"],
            &[("absorbed", 75, 84), ("declined", 100, 57), ("differs", 100, 75)],
        ),
    ] {
        let mut scores = Scores::default();
        names.iter().for_each(|name| outcomes::score_week(&set(name), &mut scores));
        scores.print(title);
        scores.assert_at_least(floors);
    }
}
