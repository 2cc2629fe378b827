//! What git, LFS, Windows, hosts and a full disk ask of a site.

use std::fs::File;

use crate::support::{Run, Site, each};

const HASH: &str = "4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393";

fn pointer() -> String {
    format!("version https://git-lfs.github.com/spec/v1\noid sha256:{HASH}\nsize 12345\n")
}

fn version(label: &str) -> String {
    format!("# kb\n\n版本：{label}\n\n## 1. 甲\n\n{label} 的正文")
}

fn with_submodule(config: &str) -> (Site, Site) {
    let inner = Site::empty().committed("2026-09-01", "n/a.md", "# 甲");
    let site =
        Site::configured(&format!("title = 'w'\n{config}")).committed("2026-09-02", "b.md", "乙");
    site.git(&[
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        inner.root.to_str().unwrap(),
        "kb/sub",
    ]);
    site.commit("2026-09-03");
    (site, inner)
}

#[test]
fn an_unfetched_submodule_is_an_error_where_the_site_would_read_it() {
    let (site, _inner) = with_submodule("");
    site.git(&["submodule", "deinit", "--all"]);
    site.write("c.md", "![图](kb/sub/p.png)");
    for (config, status) in [
        ("notes = ['.']", 1),
        ("notes = ['kb/sub']", 1),
        ("notes = ['kb/sub/n']", 1),
        ("notes = ['kb/**/*.md']", 1),
        ("[[doc]]\npath = 'kb/sub/n/a.md'", 1),
        ("decisions = 'kb/sub/decisions.toml'", 1),
        ("notes = ['c.md']", 1),
        ("notes = ['b.m?']", 0),
        ("notes = ['.']\nexclude = ['kb/sub']", 0),
    ] {
        site.write("site.toml", format!("title = 'w'\n{config}"));
        let run = site.run(&["build"]);
        assert_eq!(
            (run.status, run.err.contains("git submodule update")),
            (status, status == 1),
            "{config}"
        );
    }
}

#[test]
fn an_unfetched_theme_is_not_taken_for_an_empty_one() {
    let (site, _inner) = with_submodule("theme = 'mine'");
    site.write("themes/.keep", "");
    site.git(&["mv", "kb/sub", "themes/mine"]);
    site.git(&["submodule", "deinit", "--all", "--force"]);
    site.run(&["build"]).assert(1, &["error[submodule]", "themes/mine"]);
}

#[test]
fn a_submodules_notes_are_not_new_in_every_preview() {
    let (site, _inner) = with_submodule("notes = ['.']");
    site.write("c.md", "# 丙");
    site.run(&["preview", "--base", "HEAD", "--out", "../preview"]).assert_ok();
    let summary = site.read("../preview/summary.md");
    assert!(summary.contains('丙') && !summary.contains('甲'), "{summary}");
}

#[test]
fn an_lfs_pointer_is_never_published() {
    for path in ["notes/p.pdf", "notes/p.png", "notes/b.md", "static/v.mp4"] {
        let site =
            Site::of_notes().with("notes/a.md", "[文](p.pdf) ![图](p.png)").with(path, pointer());
        site.run(&["build", "--keep-going"]).assert(1, &["error[lfs]", path, "git lfs pull"]);
        assert!(site.output().values().all(|file| !String::from_utf8_lossy(file).contains(HASH)));
    }
}

#[test]
fn an_old_version_in_lfs_is_read_if_the_clone_has_it() {
    let site = Site::of_doc("").committed("2026-09-01", "kb.md", &pointer());
    let site = site.committed("2026-09-02", "kb.md", &version("v2"));
    let labels = || each(&site.graph()["docs"][0]["versions"], "label");
    assert_eq!(labels(), ["v2"]);
    assert!(site.problems().contains("git lfs fetch --all"));
    site.write(&format!(".git/lfs/objects/4d/7a/{HASH}"), version("v1"));
    assert_eq!(labels(), ["v1", "v2"]);
}

#[test]
fn a_preview_gives_only_the_size_of_an_old_file_that_lfs_holds() {
    let site = Site::of_notes().with("notes/a.md", "[文](p.pdf)").committed(
        "2026-09-01",
        "notes/p.pdf",
        &pointer(),
    );
    site.write("notes/p.pdf", "%PDF");
    site.run(&["preview", "--base", "HEAD", "--out", "../preview"]).assert_ok();
    assert!(
        site.read("../preview/preview.html").contains("12 kB")
            && !site.has("../preview/preview.before")
    );
}

#[test]
fn gits_settings_change_nothing() {
    let mut site = Site::empty().with("wiki/site.toml", "title = 'w'\n[[doc]]\npath = 'kb.md'");
    for (day, label) in [("2026-09-01", "v1"), ("2026-09-02", "v2"), ("2026-09-03", "v3")] {
        site = site.committed(day, "wiki/kb.md", &version(label));
    }
    site.run(&["--root", "wiki", "build", "--out", "public"]).assert_ok();
    let plain = site.output();
    for (key, value) in [
        ("i18n.logOutputEncoding", "UTF-16"),
        ("i18n.commitEncoding", "UTF-16"),
        ("diff.relative", "true"),
        ("diff.orderFile", "absent"),
        ("blame.ignoreRevsFile", "absent"),
        ("color.ui", "always"),
        ("log.date", "relative"),
        ("log.showRoot", "false"),
        ("log.showSignature", "true"),
        ("format.pretty", "fuller"),
    ] {
        site.git(&["config", key, value]);
    }
    let mut build = site.livingwiki();
    Run::of(
        build.env("GIT_ICASE_PATHSPECS", "1").args(["--root", "wiki", "build", "--out", "public"]),
    )
    .assert_ok();
    assert!(site.output() == plain && plain.keys().any(|path| path.contains("v1")));
}

#[test]
#[cfg(target_os = "linux")]
fn media_get_paths_that_windows_can_store() {
    let names = [
        "shot-12:30.pdf",
        "shot-12-30.pdf",
        "q?.pdf",
        "aux.pdf",
        "con/a.pdf",
        "X.pdf",
        "x.pdf",
        "Y.pdf",
    ];
    let links = names.map(|name| format!("[文](./{})\n\n", name.replace('?', "%3F")));
    let site = Site::of_notes().with("notes/a.md", links.concat());
    names.iter().for_each(|name| site.write(&format!("notes/{name}"), name));
    let site = site.built();
    let paths = site.page("notes/notes/a.html").links(".prose a");
    let paths: Vec<_> = paths.iter().map(|link| link.trim_start_matches("文 -> ")).collect();
    assert_eq!(
        paths.iter().map(|path| site.read(&format!("public/{path}"))).collect::<Vec<_>>(),
        names
    );
    let is_kept =
        paths.iter().zip(names).map(|(path, name)| *path == format!("media/notes/{name}"));
    assert_eq!(Vec::from_iter(is_kept), [false, true, false, false, false, false, true, true]);
    for path in paths {
        assert!(
            !path.contains([':', '?', '%']) && !path.contains("/con/") && !path.contains("/aux."),
            "{path}"
        );
    }
    let site = site.with("static/COM¹.txt", "").with("static/A.txt", "").with("static/a.txt", "");
    assert_eq!(site.problems().matches("warning[reserved-name]").count(), 2);
}

#[test]
fn a_file_that_hosts_refuse_is_reported_before_it_is_pushed() {
    let site = Site::of_notes().with("notes/a.md", "[讲座](talk.mp4)");
    let said_of = |bytes| {
        File::create(site.root.join("notes/talk.mp4")).unwrap().set_len(bytes).unwrap();
        site.problems()
    };
    assert!(!said_of(25 << 20).contains("file-size"));
    assert!(said_of(100 << 20).contains("note[file-size]"));
    let said = said_of(101 << 20);
    assert!(said.contains("warning[file-size]") && said.contains("notes/talk.mp4"), "{said}");
}

#[test]
#[ignore = "writes 50,000 pages"]
fn a_long_sitemap_is_shared_among_files() {
    let ids: String = (1..=50_000).map(|number| format!("arXiv:2609.{number:05}\n\n")).collect();
    let site = Site::configured("title = 'w'\nbase_url = 'https://example.org/'\nnotes = ['a.md']");
    let site = site.with("a.md", ids).built();
    let count = |name: &str| site.read(&format!("public/{name}.xml")).matches("<loc>").count();
    assert_eq!([count("sitemap"), count("sitemap-1")], [2, 50_000]);
    assert!(
        site.read("public/sitemap.xml").contains("<sitemap><loc>https://example.org/sitemap-2.xml")
    );
    assert!(site.read("public/sitemap-2.xml").contains("https://example.org/search.html"));
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_nothing_behind_and_gets_one_message() {
    let site = Site::empty();
    site.run_limited("-f 2", &["init"]).assert(1, &["error[unwritable]"]);
    assert!(crate::support::files_in(&site.root).is_empty());
    site.run(&["init"]).assert_ok();
    let said = site
        .run_limited("-f 2", &["export", "--out", "../w.zip"])
        .assert(1, &["error[unwritable]"])
        .err;
    assert!(
        !said.to_lowercase().contains("zipwriter")
            && !said.contains("Error")
            && !site.has("../w.zip"),
        "{said}"
    );
}
