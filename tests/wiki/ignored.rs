//! Files that git ignores, hidden files and `exclude`.

use crate::support::{Site, each};

const NOTES: &str = "title = 'wiki'\nnotes = ['notes']\n";

fn notes(site: &Site) -> Vec<String> {
    each(&site.graph()["notes"], "source")
}

fn with_ignored_files(site: Site) -> Site {
    site.with(".gitignore", "*.local.*\nscratch/\n")
        .with("notes/a.md", "[表](pay.local.csv)")
        .with("notes/pay.local.csv", "1")
        .with("notes/b.local.md", "乙")
        .with("notes/scratch/c.md", "丙")
        .with("only/d.local.md", "丁")
        .with("static/e.local.txt", "戊")
}

#[test]
fn an_ignored_file_is_counted_and_not_published_even_before_git_init() {
    let site = with_ignored_files(Site::configured("title = 'w'\nnotes = ['notes', 'only']"));
    for _ in 0..2 {
        site.run(&["build", "--strict"]).assert(0, &["note[ignored]", "not published: 5"]);
        assert_eq!(notes(&site), ["notes/a.md"]);
        assert!(!site.output().keys().any(|path| path.contains("local")));
        site.commit("2026-01-01");
    }
}

#[test]
fn an_ignored_file_or_folder_is_published_where_its_own_path_is_named() {
    let config = "title = 'w'\nnotes = ['notes', 'notes/b.local.md', 'notes/scratch', 'only/*.md', 'notes/pay.local.csv']";
    let site = with_ignored_files(Site::configured(config));
    for _ in 0..2 {
        assert_eq!(notes(&site), ["notes/a.md", "notes/b.local.md", "notes/scratch/c.md"]);
        site.commit("2026-01-01");
    }
    assert!(site.built().has("public/media/notes/pay.local.csv"));
}

#[test]
fn a_rule_from_above_that_ignores_the_whole_site_does_not_count() {
    for rule in ["site/", "*", "site/**"] {
        let site = with_ignored_files(Site::configured(NOTES)).with("../.gitignore", rule);
        site.git(&["init", ".."]);
        assert_eq!(notes(&site), ["notes/a.md"], "{rule}");
    }
}

#[test]
fn gits_other_rules_and_those_of_an_inner_repository_count() {
    let site = Site::configured(NOTES).committed("2026-01-01", "notes/a.md", "甲");
    let site = site.with(".git/info/exclude", "b.md").with("notes/b.md", "乙");
    site.git(&["init", "notes/inner"]);
    let site = site.with("notes/inner/.gitignore", "d.md").with("notes/inner/c.md", "丙");
    assert_eq!(notes(&site.with("notes/inner/d.md", "丁")), ["notes/a.md", "notes/inner/c.md"]);
}

#[test]
fn of_the_hidden_files_in_static_only_those_for_hosts_are_copied() {
    let paths =
        [".env", ".ssh/id", ".well-known/.env", ".well-known/a.txt", ".nojekyll", "a/.htaccess"];
    let site =
        paths.iter().fold(Site::of_notes(), |site, path| site.with(&format!("static/{path}"), "1"));
    let output = site.built().output();
    assert_eq!(
        paths.map(|path| output.contains_key(path)),
        [false, false, false, true, true, true]
    );
}

#[test]
fn init_names_no_ignored_file_and_excludes_what_it_leaves_out() {
    let site = with_ignored_files(Site::empty())
        .with("notes/f.md", "[薪](../private/pay.csv) [图](../build/plot.csv)")
        .with("private/pay.csv", "1")
        .with("build/README.md", "己")
        .with("build/plot.csv", "1")
        .with("notes/build/g.md", "庚")
        .with("notes/gbk.md", b"\xcd\xc6\xc0\xed");
    site.run(&["init"])
        .assert(0, &["Leaves out private", "git ignores", "notes/gbk.md: not UTF-8"]);
    assert!(!site.read("site.toml").contains("only"));
    assert_eq!(notes(&site), ["notes/a.md", "notes/build/g.md", "notes/f.md"]);
    assert!(!site.built().has("public/media"));
}

#[test]
fn an_exclusion_that_nearly_matches_is_an_error_even_with_keep_going() {
    let site = |entry: &str| {
        Site::configured(&format!("{NOTES}exclude = ['{entry}']"))
            .with("notes/drafts/a.md", "甲")
            .with("notes/2026-09-02.md", "乙")
    };
    for entry in ["Drafts", "draft", "drafts/*", "darfts", "inbox/drafts", "drafts/**/*.md"] {
        let site = site(entry);
        site.run(&["build", "--keep-going"])
            .assert(1, &["site.toml:3", "did you mean `notes/drafts"]);
        assert!(!site.has("public"));
    }
    for entry in ["archive", "notes/2026-09-01.md", "*.psd"] {
        site(entry).run(&["build", "--strict"]).assert(0, &["note[no-match]", "excludes nothing"]);
    }
}

#[test]
fn an_empty_path_is_an_error() {
    let site = Site::configured("title = 'w'\nnotes = ['']");
    site.run(&["build"]).assert(1, &["site.toml:2:10", "this path is empty"]);
}
