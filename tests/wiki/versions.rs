//! Versions from git, snapshots and the working tree.

use crate::support::{CONFIG, Run, Site, each};

fn text(label: &str, body: &str) -> String {
    format!(
        "# kb {label}\n\n## 1. 全景\n\n这一段在每个版本里都一样，好让 git 认出改名。\n\n还有一段同样不变的文字。\n\n{body}\n"
    )
}

fn versions(site: &Site) -> Vec<String> {
    let graph = site.graph();
    let held = graph["docs"][0]["versions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|version| version["stub"] == false);
    held.map(|version| {
        format!(
            "{} {}",
            version["label"].as_str().unwrap(),
            version["date"].as_str().unwrap_or("undated")
        )
    })
    .collect()
}

fn two_commits() -> Site {
    Site::configured(CONFIG).committed("2026-09-01", "kb.md", &text("v1.1", "一")).committed(
        "2026-09-02",
        "kb.md",
        &text("v1.2", "二"),
    )
}

#[test]
fn labels_sort_by_number() {
    let site = Site::of_doc(&text("v3.47", "丙"))
        .with("versions/v3.10.md", text("", "乙"))
        .with("versions/z-2026-01-05.md", text("v3.9", "甲"));
    assert_eq!(versions(&site), ["v3.9 2026-01-05", "v3.10 undated", "v3.47 undated"]);
}

#[test]
fn a_label_comes_from_front_matter_the_title_or_a_version_line() {
    for (opening, label) in [
        ("---\nversion: 3.10\n---\n# kb v1.0", "v3.10"),
        ("+++\nversion = 3.10\n+++\n# kb", "v3.10"),
        ("# kb（v106）", "v106"),
        ("# vLLM v0.30 综述\n\n上一版本：v3.44\n当前版本：v3.45", "v3.45"),
        ("# kb\n\n> **版本**：v3.45 morning", "v3.45"),
        ("# kb\n\nVersion: 2.3", "v2.3"),
        ("# kb\n\n## 1. 引擎\n\nllama.cpp 新版本 v0.5.0", "working"),
    ] {
        assert_eq!(versions(&Site::of_doc(opening)), [format!("{label} undated")], "{opening}");
    }
}

#[test]
fn the_last_commit_under_a_label_is_the_version() {
    let site = two_commits().committed("2026-09-03", "kb.md", &text("v1.2", "三")).committed(
        "2026-09-04",
        "kb.md",
        &text("v1.3", "四"),
    );
    assert_eq!(versions(&site), ["v1.1 2026-09-01", "v1.2 2026-09-03", "v1.3 2026-09-04"]);
    assert!(site.run(&["diff", "v1.1", "v1.2"]).out.contains('三'));
}

#[test]
fn without_labels_each_change_of_text_is_a_version() {
    let site = Site::configured(CONFIG)
        .committed("2026-09-01", "kb.md", &text("", "一"))
        .committed("2026-09-02", "kb.md", &text("", "一").replace('\n', "\r\n"))
        .committed("2026-09-03", "kb.md", &text("", "二"));
    let hash = |revision| site.git(&["rev-parse", "--short=7", revision]);
    assert_eq!(
        versions(&site),
        [
            format!("2026-09-01-{} 2026-09-01", hash("HEAD~2")),
            format!("2026-09-03-{} 2026-09-03", hash("HEAD"))
        ]
    );
}

#[test]
fn uncommitted_text_is_the_newest_version_and_gets_no_date() {
    assert_eq!(
        versions(&two_commits().with("kb.md", text("v1.3", "三"))),
        ["v1.1 2026-09-01", "v1.2 2026-09-02", "v1.3 undated"]
    );
    assert_eq!(
        versions(&two_commits().with("kb.md", text("v1.2", "改"))),
        ["v1.1 2026-09-01", "v1.2 undated"]
    );
}

#[test]
fn snapshots_and_commits_make_one_history() {
    let site = two_commits()
        .with("versions/v1.0.md", text("", "零"))
        .with("versions/v1.1.md", text("", "旧的一"));
    assert_eq!(versions(&site), ["v1.0 undated", "v1.1 2026-09-01", "v1.2 2026-09-02"]);
}

#[test]
fn with_snapshots_alone_the_newest_is_todays_text() {
    let site = Site::without_doc()
        .with("versions/v1.9.md", text("", "旧"))
        .with("versions/v1.10.md", text("", "新"))
        .built();
    assert!(site.page("kb/sections/1.html").text(".dated").contains('新'));
}

#[test]
fn history_is_whole_through_a_rename_to_a_chinese_path() {
    let site = two_commits().with("site.toml", CONFIG.replace("kb.md", "知识 库.md"));
    site.git(&["mv", "kb.md", "知识 库.md"]);
    assert_eq!(
        versions(&site),
        ["v1.1 2026-09-01", "v1.2 2026-09-02"],
        "before the rename is committed"
    );
    site.commit("2026-09-03");
    let site = site.committed("2026-09-04", "知识 库.md", &text("v1.3", "三"));
    assert_eq!(versions(&site), ["v1.1 2026-09-01", "v1.2 2026-09-02", "v1.3 2026-09-04"]);
    assert_eq!(site.json(&["diff", "HEAD~3", "HEAD", "--format", "json"])["old"], "v1.1");
}

#[test]
fn versions_that_came_in_by_a_merge_are_kept() {
    let site = two_commits();
    site.git(&["switch", "-c", "draft"]);
    let site = site.committed("2026-09-03", "kb.md", &text("v1.3", "三")).committed(
        "2026-09-04",
        "kb.md",
        &text("v1.4", "四"),
    );
    site.git(&["switch", "main"]);
    let site = site.committed("2026-09-05", "notes/a.md", "别处的改动");
    site.git(&["merge", "--no-commit", "draft"]);
    site.commit("2026-09-06");
    assert_eq!(
        versions(&site),
        ["v1.1 2026-09-01", "v1.2 2026-09-02", "v1.3 2026-09-03", "v1.4 2026-09-06"]
    );
}

#[test]
fn history_is_found_from_a_worktree_and_from_a_root_below_the_repositorys() {
    let site = Site::empty().with("wiki/site.toml", CONFIG);
    let site = site.committed("2026-09-01", "wiki/kb.md", &text("v1.1", "一")).committed(
        "2026-09-02",
        "wiki/kb.md",
        &text("v1.2", "二"),
    );
    site.git(&["worktree", "add", "../other"]);
    for root in ["wiki", "../other/wiki"] {
        assert_eq!(
            each(&site.json(&["--root", root, "graph"])["docs"][0]["versions"], "label"),
            ["v1.1", "v1.2"]
        );
    }
}

#[test]
fn a_shallow_clone_says_so_and_invents_no_date() {
    let origin = two_commits().committed("2026-12-01", "notes/a.md", "后来的提交");
    let clone = Site::empty();
    clone.git(&["clone", "--depth=1", &format!("file://{}", origin.root.display()), "."]);
    clone.run(&["build"]).assert(0, &["warning[history]", "git fetch --unshallow"]);
    assert_eq!(versions(&clone), ["v1.2 undated"]);
    assert!(clone.page("kb/history.html").text(".callout").contains("fetch-depth: 0"));
}

#[test]
fn without_a_repository_or_git_it_builds_and_says_what_is_missing() {
    Site::of_doc(&text("v1.1", ""))
        .run(&["build", "--strict"])
        .assert(0, &["note[history]", "keep it in a git repository"]);
    let site = two_commits();
    Run::of(site.livingwiki().arg("build").env("PATH", ""))
        .assert(0, &["git was not found", "install git"]);
}

#[test]
fn conflict_markers_are_rendered_and_warned_of_only_today() {
    let conflict = text("v1.3", "<<<<<<< ours\n甲方\n=======\n乙方\n>>>>>>> theirs");
    let site = two_commits().committed("2026-09-03", "kb.md", &conflict);
    site.run(&["build"]).assert(0, &["warning[conflict-markers]", "kb.md:9:1"]);
    let shown = site.page("kb/versions/v1.3.html").text(".changes");
    assert!(["<<<<<<< ours", "甲方", "乙方", "theirs"].iter().all(|words| shown.contains(words)));
    site.committed("2026-09-04", "kb.md", &text("v1.4", "甲方"))
        .run(&["build", "--strict"])
        .assert_ok();
}

#[test]
fn a_new_version_leaves_older_packs_as_they_were() {
    let packs = |site: &Site| {
        site.output().into_iter().filter(|(path, _)| path.contains("/pack-")).collect::<Vec<_>>()
    };
    let add = |site: Site, number: usize| {
        site.with(
            &format!("versions/v1.{number}.md"),
            text("", &format!("第 {number} 版，见 2609.1{number:04}")),
        )
    };
    let site = (1..64).fold(Site::without_doc(), add).built();
    let before = packs(&site);
    let after = packs(&(64..66).fold(site, add).built());
    assert_eq!((before.len(), after.len()), (1, 2));
    assert!(after.contains(&before[0]));
}
