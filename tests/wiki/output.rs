//! The output folder: `build` harms nothing that it did not write.

use std::fs;
use std::process::Stdio;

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

/// The same pages in two wordings, so that a mix of both is seen.
fn write_notes(site: &Site, word: &str, numbers: std::ops::Range<usize>) {
    _ = fs::remove_dir_all(site.root.join("notes"));
    numbers.for_each(|number| {
        site.write(
            &format!("notes/{}/{number}.md", number / 10),
            format!("# {word} {number}\n\n{}", word.repeat(500)),
        )
    });
}

#[test]
fn after_a_kill_no_file_is_half_written_and_the_next_build_is_right() {
    let site = Site::of_notes();
    let states = [("甲", 0..60), ("乙", 30..90)];
    let outputs = states.clone().map(|(word, numbers)| {
        write_notes(&site, word, numbers);
        site.run(&["build"]).assert_ok();
        site.output()
    });
    // A build is killed as it starts to stage its files, or as soon as it has claimed their paths.
    for round in 0..6 {
        let (word, numbers) = states[round % 2].clone();
        write_notes(&site, word, numbers);
        let manifest = || site.read("public/.livingwiki-manifest.json");
        let before = manifest();
        let is_time = || {
            if round < 2 {
                site.has("public/.livingwiki-staging/notes")
            } else {
                manifest() != before
            }
        };
        let mut build = site.livingwiki().arg("build").stderr(Stdio::null()).spawn().unwrap();
        while !is_time() && build.try_wait().unwrap().is_none() {}
        build.kill().unwrap();
        build.wait().unwrap();
        for (path, bytes) in site.output().iter().filter(|(path, _)| !path.starts_with('.')) {
            assert!(
                outputs.iter().any(|whole| whole.get(path) == Some(bytes)),
                "{path} is of neither site"
            );
        }
        site.run(&["build"]).assert_ok();
        assert!(site.output() == outputs[round % 2]);
    }
}

/// A limit on the size of files fails a write midway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_last_site() {
    let site = site().built().with("notes/a.md", "长".repeat(100_000));
    let before = site.output();
    site.run_limited("-f 64", &["build"]).assert(1, &["error[unwritable]", "free space"]);
    assert!(site.output() == before);
    assert!(site.built().page("notes/notes/a.html").text(".prose").contains("长长"));
}

#[test]
fn a_name_that_windows_reserves_gets_a_warning_and_keeps_its_url() {
    let site = Site::of_doc("# kb\n\n## Aux\n\n## Auxiliary")
        .with("notes/CON.md", "")
        .with("notes/com.md", "");
    let run = site.run(&["build"]).assert(0, &["kb.md:3:", "notes/CON.md"]);
    assert_eq!(run.err.matches("warning[reserved-name]").count(), 2);
    assert!(site.has("public/notes/notes/CON.html") && site.has("public/kb/sections/aux.html"));
}

#[test]
fn a_preview_does_not_replace_a_built_site() {
    let site = Site::of_notes().committed("2026-01-01", "notes/a.md", "甲").built();
    let before = site.output();
    site.run(&["preview", "--base", "main", "--out", "public"]).assert(1, &["`build` wrote this"]);
    assert!(site.output() == before);
    for _ in 0..2 {
        site.run(&["preview", "--base", "main"]).assert_ok();
    }
}
