//! The output folder: `build` harms nothing that it did not write.

use std::fs;

use crate::support::{Run, Site};

fn site() -> Site {
    Site::of_notes().with("notes/a.md", "# 甲").with("notes/old/b.md", "# 乙")
}

#[test]
fn a_folder_of_other_files_is_refused_but_dotfiles_and_cname_do_not_count() {
    let site = site()
        .with("taken/thesis.txt", "mine")
        .with("pages/CNAME", "example.org")
        .with("pages/.git/HEAD", "x");
    site.run(&["build", "--out", "taken"])
        .assert(1, &["error[output]", "did not make it", "--out"]);
    assert_eq!(fs::read_dir(site.root.join("taken")).unwrap().count(), 1);
    site.run(&["build", "--out", "pages"]).assert_ok();
    assert_eq!([site.read("pages/CNAME"), site.read("pages/.git/HEAD")], ["example.org", "x"]);
}

#[test]
fn a_folder_that_holds_the_sources_is_refused() {
    for out in [".", "..", "static/out", "notes"] {
        site().run(&["build", "--out", out]).assert(1, &["error[output]"]);
    }
}

#[test]
fn only_its_own_stale_files_are_pruned() {
    let site = site().built().with("public/notes/mine.txt", "mine");
    fs::remove_dir_all(site.root.join("notes/old")).unwrap();
    let site = site.built();
    assert!(!site.has("public/notes/notes/old"));
    assert_eq!(site.read("public/notes/mine.txt"), "mine");
}

#[test]
fn a_file_of_someone_elses_is_never_replaced() {
    let site = site().built().with("public/notes/notes/c.html", "mine").with("notes/c.md", "# 丙");
    let before = site.output();
    site.run(&["build"]).assert(1, &["notes/notes/c.html", "did not write"]);
    assert!(site.output() == before);
}

#[test]
fn unchanged_files_are_not_touched() {
    let site = site().built();
    let modified =
        || fs::metadata(site.root.join("public/notes/notes/a.html")).unwrap().modified().unwrap();
    let before = modified();
    site.run(&["build"]).assert(0, &["(0 written, 0 removed)"]);
    assert_eq!(modified(), before);
}

#[test]
fn an_unreadable_file_leaves_the_last_site_unless_told_to_keep_going() {
    let site = site().built().with("notes/bad.md", b"\0").with("notes/c.md", "# 丙");
    let before = site.output();
    site.run(&["build"]).assert(1, &["notes/bad.md"]);
    assert!(site.output() == before);
    site.run(&["build", "--keep-going"]).assert(1, &["notes/bad.md"]);
    assert!(site.has("public/notes/notes/c.html"));
}

#[test]
fn a_manifest_that_points_outside_or_is_from_the_future_is_refused() {
    for (manifest, said) in [
        (r#"{"format":1,"files":["../notes/a.md"]}"#, "damaged"),
        ("{", "damaged"),
        (r#"{"format":2}"#, "later release"),
    ] {
        let site = site().with("public/.livingwiki-manifest.json", manifest);
        site.run(&["build"]).assert(1, &[said]);
        assert!(site.has("notes/a.md"));
    }
}

#[cfg(unix)]
#[test]
fn a_symlink_never_leads_a_write_outside() {
    let site = site().built().with("elsewhere/keep", "");
    fs::remove_dir_all(site.root.join("public/notes")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", site.root.join("public/notes")).unwrap();
    site.run(&["build"]).assert(1, &["symlink"]);
    assert_eq!(fs::read_dir(site.root.join("elsewhere")).unwrap().count(), 1);
}

#[test]
fn static_files_are_copied_but_replace_no_page() {
    let site = site().with("static/.well-known/x.txt", "x").built();
    assert_eq!(site.read("public/.well-known/x.txt"), "x");
    site.with("static/index.html", "")
        .run(&["build"])
        .assert(1, &["error[collision]", "static/index.html"]);
}

#[test]
fn builds_give_the_same_bytes_whatever_the_threads_and_even_two_at_once() {
    let expected = Site::sample().built().output();
    let site = Site::sample();
    std::thread::scope(|scope| {
        for threads in ["1", "7"] {
            let mut build = site.livingwiki();
            scope.spawn(move || {
                Run::of(build.arg("build").env("RAYON_NUM_THREADS", threads)).assert_ok()
            });
        }
    });
    assert!(site.output() == expected);
}
