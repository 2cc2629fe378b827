//! `livingwiki export`. The browser suite opens what it writes.

use std::fs;

use crate::support::{Site, assert_links_resolve, unzipped};

#[test]
fn a_zip_holds_the_whole_wiki_and_both_exports_are_reproducible() {
    let site = Site::sample().with("content/notes/中文.md", "").built();
    for name in ["a.zip", "b.zip", "a.html", "b.html"] {
        site.run(&["export", "--out", name]).assert_ok();
    }
    let bytes = |name| fs::read(site.root.join(name)).unwrap();
    assert!(bytes("a.zip") == bytes("b.zip") && bytes("a.html") == bytes("b.html"));
    let mut built = site.output();
    built.retain(|path, _| !path.starts_with(".livingwiki"));
    assert!(unzipped(&site, "a.zip") == built);
}

#[test]
fn since_narrows_the_briefings_and_notes_and_leaves_no_dead_link() {
    let site = Site::sample()
        .with("content/notes/2026-09-30-later.md", "见 2026-09-28-engine-benchmarks.md");
    site.run(&["export", "--out", "a.zip", "--since", "2026-09-29"]).assert_ok();
    let files = unzipped(&site, "a.zip");
    let kept = |part: &str| files.keys().any(|path| path.contains(part));
    assert_eq!(
        ["2026-09-28-", "2026-09-30-llm", "154-2511", "versions/v3.44"].map(kept),
        [false, true, true, true]
    );
    files.iter().for_each(|(path, bytes)| site.write(&format!("unzipped/{path}"), bytes));
    assert_links_resolve(&site.root.join("unzipped"));
}

#[test]
fn a_failed_export_leaves_the_earlier_file() {
    let site = Site::of_notes()
        .with("notes/a.md", "")
        .with("themes/default/templates/note.html", "{{ absent.value }}");
    for name in ["out/a.zip", "out/a.html"] {
        site.write(name, "earlier");
        site.run(&["export", "--force", "--out", name]).assert(1, &["error[theme]"]);
        assert_eq!(site.read(name), "earlier");
    }
    assert_eq!(fs::read_dir(site.root.join("out")).unwrap().count(), 2);
    site.run(&["export", "--out", "a.pdf"]).assert(2, &[".zip or .html"]);
}

#[test]
fn remote_images_are_reported() {
    let site = Site::of_notes()
        .with("notes/a.md", "\n![](https://example.org/a.png) ![](https://example.org/b.png)");
    site.run(&["export", "--out", "a.html"])
        .assert(0, &["warning[remote-image]", "a.png and 1 more", "notes/a.md:2:5"]);
}

#[test]
fn a_partial_export_says_so_on_every_page_and_dates_nothing_by_what_is_left() {
    let briefing = "### 增量 1：甲\n\narXiv 号：2609.27746\n\n建议归入章节：§1\n\n### D1：乙";
    let site = Site::without_doc()
        .with("inbox/2026-09-28.md", briefing)
        .with("inbox/2026-09-30.md", briefing)
        .built();
    site.run(&["export", "--out", "a.zip", "--since", "2026-09-29"]).assert_ok();
    let files = unzipped(&site, "a.zip");
    let text = |path: &str| String::from_utf8_lossy(&files[path]);
    for path in files.keys().filter(|path| path.ends_with(".html")) {
        assert!(text(path).contains("部分导出"), "{path}");
    }
    for (path, claim) in [
        ("papers/2609.27746.html", "首次见于简报"),
        ("kb/disputes/D1.html", "提出于"),
        ("papers/index.html", "data-key=\"mentions\""),
        ("index.html", "条建议还没写入"),
        ("kb/index.html", "class=\"activity\""),
    ] {
        assert!(site.read(&format!("public/{path}")).contains(claim), "{path} lacks {claim}");
        assert!(!text(path).contains(claim), "{path} has {claim}");
    }
}

#[test]
fn only_an_export_is_replaced_without_force() {
    let site = Site::of_notes().with("notes/a.md", "甲");
    for name in ["thesis.html", "thesis.zip"] {
        site.write(name, "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Thesis</title>");
        site.run(&["export", "--out", name]).assert(1, &["is not an export", "--force"]);
        assert!(site.read(name).contains("Thesis"));
        site.run(&["export", "--out", name, "--force"]).assert_ok();
        site.run(&["export", "--out", name]).assert_ok();
    }
}
