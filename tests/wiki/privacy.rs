//! What may be published: no symlink, setting or branch brings a private file into a site.

#![cfg(unix)]

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;

use crate::support::{Site, files_in};

const CONFIG: &str = "title = 'wiki'\nnotes = ['notes']\nexclude = ['drafts']\n";

/// Never committed, as on the machine of whoever previews a branch.
const IGNORED: [&str; 4] = [".env", "local/a.md", "local/a.png", "notes/local.md"];
const HIDDEN: [&str; 4] = [".private/a.md", ".private/a.png", ".private/a.pdf", "notes/.a.md"];
const EXCLUDED: [&str; 3] = ["drafts/a.md", "drafts/a.png", "drafts/a.pdf"];
const OUTSIDE: [&str; 2] = ["../outside/a.md", "../outside/a.png"];
const PUBLIC: [&str; 3] = ["notes/open.md", "img/open.png", "static/open.txt"];

fn all_files() -> Vec<&'static str> {
    [&IGNORED[..], &HIDDEN, &EXCLUDED, &OUTSIDE, &PUBLIC].concat()
}

/// Each file holds a word of its own, by which it is found in any output.
fn word(file: &str) -> String {
    format!("WORD{}END", all_files().iter().position(|other| *other == file).unwrap())
}

/// A site on a new branch, whose merge base publishes nothing private.
fn branch() -> Site {
    let site = Site::configured(CONFIG).with(".gitignore", ".env\nlocal*\n");
    all_files().iter().for_each(|file| site.write(file, word(file)));
    site.commit("2026-09-01");
    site.git(&["switch", "--create", "topic"]);
    site
}

/// `target` starts at the root.
fn link(site: &Site, path: &str, target: &str) {
    let relative = "../".repeat(path.matches('/').count()) + target;
    let path = site.root.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(relative, path).unwrap();
}

/// The files whose words are anywhere in what a command writes.
fn published(site: &Site, arguments: &[&str]) -> BTreeSet<&'static str> {
    _ = fs::remove_dir_all(site.root.join("../out"));
    site.run(&[arguments, &["--out", "../out"]].concat()).assert_ok();
    let output = files_in(&site.root.join("../out")).into_values().flatten().collect::<Vec<_>>();
    let output = String::from_utf8_lossy(&output);
    all_files().into_iter().filter(|file| output.contains(&word(file))).collect()
}

fn previewed(site: &Site) -> BTreeSet<&'static str> {
    published(site, &["preview", "--base", "main"])
}

fn files<const N: usize>(files: [&'static str; N]) -> BTreeSet<&'static str> {
    files.into()
}

#[test]
fn a_symlink_named_like_its_hidden_target_is_refused() {
    let site = branch();
    link(&site, "static/.env/x.txt", ".env");
    assert!(!published(&site, &["build"]).contains(".env"));
}

#[test]
fn a_static_folder_that_is_the_root_gives_away_nothing_private() {
    let site = branch();
    fs::remove_dir_all(site.root.join("static")).unwrap();
    link(&site, "static", ".");
    // What static/ held is shown as removed. The merge base publishes it.
    assert_eq!(previewed(&site), files(PUBLIC));
}

#[test]
fn a_branchs_settings_widen_its_preview_only_when_it_is_trusted() {
    let config =
        "title = 'wiki'\nnotes = ['notes', '.private', 'drafts']\n[[doc]]\npath = 'local/a.md'\n";
    let site = branch()
        .with("site.toml", config)
        .with(".gitignore", "")
        .with("notes/b.md", "![](../.private/a.png)");
    assert_eq!(previewed(&site), files(["notes/open.md", "static/open.txt"]));
    site.run(&["preview", "--base", "main", "--out", "../out"])
        .assert(0, &["`.private`, since it is hidden", "merge base excludes it", "git ignores it"]);
    let trusted = published(&site, &["preview", "--base", "main", "--trust"]);
    assert!(trusted.is_superset(&files([
        ".private/a.md",
        ".private/a.png",
        "drafts/a.md",
        "local/a.md"
    ])));
}

#[test]
fn a_hidden_image_that_the_merge_base_shows_stays_in_builds_and_previews() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'/>";
    let site = branch().with(".gitbook/a.svg", svg);
    let site =
        site.committed("2026-09-02", "notes/b.md", "![](../.private/a.png) ![](../.gitbook/a.svg)");
    assert!(published(&site, &["build"]).contains(".private/a.png"));
    assert!(published(&site, &["preview", "--base", "topic"]).contains(".private/a.png"));
    assert!(site.read("../out/notes/notes/b.html").contains("data:image/svg"));
}

#[test]
fn the_rules_of_git_above_the_root_count_too() {
    let site =
        Site::empty().with("wiki/site.toml", CONFIG).with("wiki/notes/local.md", word(IGNORED[3]));
    let site =
        site.committed("2026-09-01", ".gitignore", "/wiki/notes/local.md\n").with(".gitignore", "");
    assert_eq!(published(&site, &["--root", "wiki", "preview", "--base", "main"]), files([]));
}

#[test]
fn a_base_without_a_wiki_has_published_nothing() {
    let site = Site::empty().committed("2026-09-01", HIDDEN[0], &word(HIDDEN[0]));
    assert_eq!(previewed(&site.with("site.toml", "title = 'w'\nnotes = ['.private']")), files([]));
}

#[test]
fn site_toml_is_not_followed_to_another_kind_of_file_or_out_of_the_root() {
    let site = branch().with("../outside/site.toml", CONFIG).with("config/wiki.toml", CONFIG);
    for (target, status) in [("../outside/site.toml", 1), (".env", 1), ("config/wiki.toml", 0)] {
        fs::remove_file(site.root.join("site.toml")).unwrap();
        link(&site, "site.toml", target);
        assert!(!site.run(&["build"]).assert(status, &[]).err.contains("WORD"));
    }
}

/// Adds symlinks to files, to folders and to one another, and a note that links to each file.
fn add_random_links(site: &Site, random: &mut Rng) {
    let folders = [".", ".private", "drafts", "local", "notes", "img", "../outside", ".git"];
    let mut targets: Vec<_> = all_files().into_iter().chain(folders).map(str::to_owned).collect();
    let mut note = String::new();
    for number in 0..12 {
        let places = ["static", "static/.env", "static/.private", "notes", "notes/deep", "img"];
        let kind = random.choice(["", ".md", ".txt", ".png", ".pdf"]).unwrap();
        let path = format!("{}/link{number}{kind}", random.choice(places).unwrap());
        link(site, &path, random.choice(&targets).unwrap());
        for below in ["", "/a.png", "/a.pdf", "/.private/a.png", "/drafts/a.pdf"] {
            note += &format!("![](/{path}{below}) [a](/{path}{below})\n\n");
        }
        targets.push(path);
    }
    site.write(
        "notes/links.md",
        note + "![](/img/open.png) [a](/.private/a.pdf) [a](/drafts/a.pdf)",
    );
}

#[test]
fn no_tree_of_links_reaches_a_private_file() {
    for seed in 0..12 {
        let (site, random) = (branch(), &mut Rng::with_seed(seed));
        add_random_links(&site, random);
        assert_eq!(published(&site, &["build"]), PUBLIC.into(), "{seed}");

        site.commit("2026-09-02");
        let named = random.choose_multiple([".", ".private", "drafts", "local", "static"], 2);
        let doc = random.choice([IGNORED[1], HIDDEN[0], EXCLUDED[0]]).unwrap();
        let config = format!(
            "title = 'w'\nnotes = ['notes', '{}']\n[[doc]]\npath = '{doc}'",
            named.join("', '")
        );
        site.write("site.toml", config);
        site.write(".gitignore", random.choice(["", ".env\nlocal*\n"]).unwrap());
        site.write("notes/shown.md", "![](/.private/a.png) ![](/local/a.png) ![[drafts/a.png]]");
        assert_eq!(previewed(&site), PUBLIC.into(), "{seed}");
    }
}
