//! Puts the texts of a doc in order, and gives each version a name of its own.
//!
//! Commits keep the order in which they were made. Snapshots and merged branches fill in the labels
//! that those lack.
//!
//! ```text
//! the commit says     its version is
//! v3.45 morning       v3.45-morning
//! v3.45 evening       none: the next text has the same label and edition
//! v3.45 evening       v3.45, as the last text under the number
//! v3.25               2026-09-29-1a2b3c4: a slip, since it is lower than an earlier label
//! v3.46               v3.46
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::Version;
use super::candidate::Candidate;
use crate::base::VersionLabel;

/// `snapshots` are sorted by label, and `commits` by age. `latest` is today's text.
pub fn arrange(
    snapshots: Vec<Candidate>,
    commits: Vec<Candidate>,
    latest: Candidate,
) -> Vec<Version> {
    let (side, mut main_line): (Vec<_>, Vec<_>) =
        commits.into_iter().partition(|commit| commit.on_side_branch);
    main_line.push(latest);
    main_line.dedup_by_key(|commit| commit.version.text_hash);
    mark_slips(&mut main_line);

    let mut others: Vec<_> =
        side.into_iter().filter(|commit| was_skipped(commit, &main_line)).collect();
    others.extend(snapshots);
    let all = interleave(main_line, others);
    name(keep_last_of_each_label(all))
}

/// Marks the commits whose labels are out of order.
///
/// That is normally the lower, later one. But in v3.51, v3.61, v3.52, v3.53 the count goes on below
/// v3.61, which shows that v3.61 was the slip. Otherwise one typo would spoil every later label.
fn mark_slips(commits: &mut [Candidate]) {
    let labelled: Vec<_> = (0..commits.len())
        .filter_map(|index| Some((index, commits[index].numbered_label()?.clone())))
        .collect();
    let runs: Vec<_> = labelled.chunk_by(|(_, a), (_, b)| a == b).collect();
    let mut highest: Option<VersionLabel> = None;
    for (place, run) in runs.iter().enumerate() {
        let label = &run[0].1;
        let is_low = highest.as_ref().is_some_and(|highest| label.is_before(highest));
        let is_spike = match (&highest, &runs[place + 1..]) {
            (Some(before), [[(_, next), ..], [(_, then), ..], ..]) => {
                before.is_before(next) && next.is_before(then) && then.is_before(label)
            }
            _ => false,
        };
        if is_low || is_spike {
            run.iter().for_each(|&(index, _)| commits[index].version.is_slip = true);
        } else if label.edition().is_some() || highest.as_ref().is_none_or(|h| h.bare() != *label) {
            highest = Some(label.clone());
        }
    }
}

/// Whether a commit of a merged branch has a label that the main line passed over. A slip on the
/// branch has not: the main line went past its label before the branch was written.
fn was_skipped(commit: &Candidate, main_line: &[Candidate]) -> bool {
    let Some(label) = commit.numbered_label() else { return false };
    let is_later = |other: &&Candidate| other.numbered_label().is_some_and(|other| label < other);
    let next = main_line.iter().find(is_later);
    next.is_some_and(|next| next.is_merge || commit.version.date <= next.version.date)
}

/// Puts each of `others` before the first commit with a higher label. Git's text outranks theirs.
fn interleave(main_line: Vec<Candidate>, mut others: Vec<Candidate>) -> Vec<Candidate> {
    let texts: FxHashSet<_> = main_line.iter().map(|commit| commit.version.text_hash).collect();
    let labels = main_line.iter().filter_map(Candidate::label);
    let labels: FxHashSet<_> = labels.flat_map(|label| [label.clone(), label.bare()]).collect();
    others.retain(|other| {
        let is_copy = other.numbered_label().is_none() && texts.contains(&other.version.text_hash);
        !is_copy && other.label().is_none_or(|label| !labels.contains(label))
    });
    let is_upcoming =
        |other: &Candidate| other.label().unwrap_or(&other.version.label).is_upcoming();
    others.sort_by_key(|other| (is_upcoming(other), other.numbered_label().cloned()));

    let today = main_line.len() - 1;
    let mut others = others.into_iter().peekable();
    let mut all = Vec::new();
    for (index, commit) in main_line.into_iter().enumerate() {
        let comes_first = |other: &Candidate| {
            index == today
                || !is_upcoming(other)
                    && (other.numbered_label().is_none()
                        || other.numbered_label() < commit.numbered_label())
        };
        while let Some(other) = others.next_if(comes_first) {
            all.push(other);
        }
        all.push(commit);
    }
    all
}

fn keep_last_of_each_label(all: Vec<Candidate>) -> Vec<Candidate> {
    let mut seen = FxHashSet::default();
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in all.into_iter().rev() {
        if seen.insert(candidate.label().unwrap_or(&candidate.version.label).clone()) {
            kept.push(candidate);
        } else if let Some(next) = kept.last_mut() {
            next.version.follows_gap |= candidate.version.follows_gap;
        }
    }
    kept.reverse();
    kept
}

/// The last text under a number gets the bare label, and an earlier edition its full name. Any other
/// text keeps the name of its commit or file.
fn name(all: Vec<Candidate>) -> Vec<Version> {
    let last_of_number: FxHashMap<_, _> =
        (0..all.len()).filter_map(|index| Some((all[index].label()?.bare(), index))).collect();
    let named = |(index, candidate): (usize, Candidate)| {
        let label = match candidate.label() {
            Some(label) if last_of_number[&label.bare()] == index => label.bare(),
            Some(label) if label.edition().is_some() => label.clone(),
            _ => candidate.version.label.clone(),
        };
        let date = candidate.version.date.or(candidate.fallback_date);
        Version { label, date, ..candidate.version }
    };
    all.into_iter().enumerate().map(named).collect()
}
