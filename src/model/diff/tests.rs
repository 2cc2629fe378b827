use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::sequence::WINDOW;
use super::*;
use crate::parse::{Kind, Leaf, Style};

/// The browser's diff is held to the same file.
#[derive(Deserialize)]
struct Fixture {
    passages: Vec<[String; 3]>,
    blocks: Vec<BlockCase>,
}

#[derive(Deserialize)]
struct BlockCase {
    old: Vec<Vec<String>>,
    new: Vec<Vec<String>>,
    steps: Vec<Vec<String>>,
}

fn fixture() -> Fixture {
    serde_json::from_str(include_str!("../../../tests/fixtures/diff.json")).unwrap()
}

/// The merged text, with each insertion and deletion passed through `show`.
fn merged(old: &str, new: &str, show: impl Fn(&str, &str) -> String) -> String {
    let mut leaf = merge(&Leaf::plain(Kind::Paragraph, old), &Leaf::plain(Kind::Paragraph, new));
    for mark in leaf.marks.iter().rev() {
        if let Style::Element(element) = mark.style {
            let shown = show(element, &leaf.text[mark.range.clone()]);
            leaf.text.replace_range(mark.range.clone(), &shown);
        }
    }
    leaf.text
}

fn aligned(old: &[Vec<String>], new: &[Vec<String>]) -> Vec<Vec<Step>> {
    let leaves = |texts: &Vec<String>| {
        texts.iter().map(|text| Leaf::plain(Kind::Paragraph, text)).collect::<Vec<_>>()
    };
    let sections: Vec<_> =
        old.iter().zip(new).map(|(old, new)| [leaves(old), leaves(new)]).collect();
    let keyed = |leaf| Keyed { leaf, key: xxh3_64(leaf.text.as_bytes()) };
    align(
        &sections
            .iter()
            .map(|sides| sides.each_ref().map(|side| side.iter().map(keyed).collect()))
            .collect::<Vec<_>>(),
    )
}

fn random_text(random: &mut fastrand::Rng) -> String {
    let pieces = [
        "缓",
        "存",
        "命中",
        "，",
        "。",
        " · ",
        " + ",
        "①",
        "78.6%",
        "KV",
        " ",
        "\t",
        "\n",
        "😀",
        "a-b",
        "2609.27746",
    ];
    (0..random.usize(0..30)).map(|_| *random.choice(&pieces).unwrap()).collect()
}

#[test]
fn passages_are_marked_as_the_shared_fixture_says() {
    let bracketed = |element: &str, text: &str| {
        if element == "ins" { format!("{{+{text}+}}") } else { format!("[-{text}-]") }
    };
    for [old, new, expected] in fixture().passages {
        assert_eq!(merged(&old, &new, bracketed), expected);
    }
}

#[test]
fn blocks_are_aligned_as_the_shared_fixture_says() {
    let name = |step: &Step| {
        let name = format!("{step:?}").split(' ').next().unwrap().replace("Moved", "moved_");
        vec![name.to_lowercase(); if let Step::Same { old, .. } = step { old.len() } else { 1 }]
    };
    for BlockCase { old, new, steps } in fixture().blocks {
        let found: Vec<Vec<_>> =
            aligned(&old, &new).iter().map(|steps| steps.iter().flat_map(name).collect()).collect();
        assert_eq!(found, steps);
    }
}

#[test]
fn steps_cover_every_block_of_both_versions_once_and_in_order() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let pool: Vec<_> = (0..6).map(|_| random_text(&mut random)).collect();
        let mut section = || {
            (0..random.usize(0..8))
                .map(|_| pool[random.usize(..6)].clone() + ["", "改", &pool[0]][random.usize(..3)])
                .collect()
        };
        let (old, new): ([Vec<_>; 2], [Vec<_>; 2]) =
            ([section(), section()], [section(), section()]);
        for (section, steps) in aligned(&old, &new).into_iter().enumerate() {
            let sides = steps.into_iter().map(|step| match step {
                Step::Same { old: ref from, new: ref to }
                    if old[section][from.clone()] != new[section][to.clone()] =>
                {
                    panic!("{step:?} differ")
                }
                Step::Edited { old, new } => (old..old + 1, new..new + 1),
                Step::Same { old, new } | Step::Regrouped { old, new } => (old, new),
                Step::Removed { old } | Step::MovedOut { old, .. } => (old..old + 1, 0..0),
                Step::Added { new } | Step::MovedIn { new, .. } => (0..0, new..new + 1),
            });
            let (olds, news): (Vec<_>, Vec<_>) = sides.unzip();
            assert!(olds.into_iter().flatten().eq(0..old[section].len()));
            assert!(news.into_iter().flatten().eq(0..new[section].len()));
        }
    }
}

#[test]
fn a_sequence_of_many_windows_gets_the_same_edits_as_a_short_one() {
    let old = 0..5 * WINDOW;
    let new = old.clone().filter(|number| number % 7000 != 3);
    let removed = edits(old.clone(), new).into_iter().inspect(|edit| assert!(edit.new.is_empty()));
    assert!(removed.flat_map(|edit| edit.old).eq(old.skip(3).step_by(7000)));
}
