//! The files of the search index. What it finds is tested in a browser.

use crate::support::Site;

/// Sixty days of notes, with 5 KB each of Han characters that seldom repeat.
fn notes(config: &str) -> Site {
    let site = Site::configured(&format!("title = 'wiki'\nnotes = ['notes']\n{config}"));
    (0..60).for_each(|number| write_note(&site, number));
    site
}

fn write_note(site: &Site, number: u64) {
    let mut random = fastrand::Rng::with_seed(number);
    let text: String = (0..1750).map(|_| random.char('一'..'倀')).collect();
    site.write(&format!("notes/2026-{:02}-{:02}.md", 1 + number / 28, 1 + number % 28), text);
}

#[test]
fn max_files_is_met_with_larger_files() {
    let unlimited = notes("").built().output().len();
    let most = unlimited - 150;
    let limited = notes(&format!("max_files = {most}")).built().output().len();
    assert!((most - 40..=most).contains(&limited), "{limited} of {most}");
    notes("max_files = 9").run(&["build"]).assert(0, &["warning[too-many-files]", "more than 9"]);
    notes("max_files = 9").run(&["build", "--strict"]).assert(1, &["warning[too-many-files]"]);
    notes("max_files = 0").run(&["build"]).assert(1, &["site.toml:"]);
}

#[test]
fn one_more_day_leaves_the_archive_as_it_was() {
    let site = notes("").built();
    let before = site.output();
    write_note(&site, 60);
    let mut index = site.built().output();
    index.retain(|path, _| path.starts_with("search/"));
    let kept = index.iter().filter(|&(path, bytes)| before.get(path) == Some(bytes)).count();
    assert!(kept * 10 > index.len() * 8, "{kept} of {}", index.len());
}
