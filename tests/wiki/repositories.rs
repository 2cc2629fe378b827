//! Repositories that are damaged, partial, another user's or nested.

use std::fs;

use crate::support::{CONFIG, Run, Site, each};

fn text(number: usize) -> String {
    format!(
        "# kb v1.{number}\n\n## 1. 全景\n\n{}\n\n见 2609.0000{number}。\n",
        "不变的一段。".repeat(20)
    )
}

fn three_commits_of(site: Site, path: &str) -> Site {
    (1..=3).fold(site, |site, day| site.committed(&format!("2026-09-0{day}"), path, &text(day)))
}

fn three_commits() -> Site {
    three_commits_of(Site::configured(CONFIG), "kb.md")
}

fn labels(site: &Site) -> Vec<String> {
    each(&site.graph()["docs"][0]["versions"], "label")
}

fn overwrite_object(site: &Site, revision: &str) {
    let hash = site.git(&["rev-parse", revision]);
    let path = format!(".git/objects/{}/{}", &hash[..2], &hash[2..]);
    fs::remove_file(site.root.join(&path)).unwrap();
    site.write(&path, "damage");
}

#[test]
fn a_damaged_object_is_an_error_and_the_last_output_stays() {
    for object in ["HEAD~1:kb.md", "HEAD~1^{tree}", "HEAD~2", "HEAD"] {
        let site = three_commits().built();
        let published = site.output();
        overwrite_object(&site, object);
        site.run(&["build"]).assert(1, &["error[git]", "inflate", "git fsck"]);
        assert!(site.output() == published, "{object}");
    }
}

#[test]
fn keep_going_publishes_the_versions_that_can_be_read() {
    let site = three_commits();
    overwrite_object(&site, "HEAD~1:kb.md");
    site.run(&["build", "--keep-going"]);
    assert!(site.has("public/kb/versions/v1.1.html") && !site.has("public/kb/versions/v1.2.html"));
    assert!(site.page("kb/history.html").text(".callout").contains("git"));
    assert!(site.page("kb/versions/v1.3.html").text(".callout").contains("缺少"));
}

#[test]
fn a_repository_that_git_does_not_recognise_is_an_error() {
    for (file, content) in [(".git/HEAD", "damage"), (".git/refs/heads/main", "")] {
        three_commits().with(file, content).run(&["build"]).assert(1, &["error[git]"]);
    }
}

#[test]
fn a_repository_without_commits_is_no_error() {
    let site = Site::of_doc(&text(1));
    site.git(&["init"]);
    site.run(&["build", "--strict"]).assert_ok();
}

#[test]
fn dubious_ownership_is_an_error_with_its_cure() {
    let site = three_commits();
    for arguments in [&["build"][..], &["check", "--base", "HEAD"]] {
        let run =
            Run::of(site.livingwiki().args(arguments).env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"));
        let said = run.out + &run.err;
        assert!(run.status == 1 && said.contains("--add safe.directory"), "{said}");
    }
}

#[test]
fn a_blobless_clone_is_an_error_that_its_cure_mends() {
    let origin = three_commits();
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let clone = Site::empty();
    clone.git(&["clone", "--filter=blob:none", &format!("file://{}", origin.root.display()), "."]);
    clone.run(&["build"]).assert(1, &["error[git]", "git fetch --refetch --no-filter"]);
    clone.git(&["fetch", "--refetch", "--no-filter"]);
    assert_eq!(labels(&clone), ["v1.1", "v1.2", "v1.3"]);
}

#[test]
fn a_shallow_clone_does_not_say_when_something_came() {
    let briefing = "# 简报\n\n底本：v1.1\n\n### 增量 1：2609.00003\n\n建议归入章节：§1\n";
    let origin = three_commits().committed("2026-09-04", "inbox/a.md", briefing);
    let clone = Site::empty();
    clone.git(&["clone", "--depth=1", &format!("file://{}", origin.root.display()), "."]);
    let filing = &clone.graph()["briefings"][0]["items"][0]["filed_under"][0];
    assert!(filing["status"] == "untraceable" && filing["version"].is_null(), "{filing}");

    let clone = clone.with("versions/v1.0.md", "## 1. 全景").built();
    assert_eq!(clone.page("kb/sections/1.html").texts(".age"), ["v1.3 已有", "v1.3 已有"]);
}

#[test]
fn a_doc_in_a_submodule_has_its_history() {
    let inner = three_commits_of(Site::empty(), "kb.md");
    let site = Site::configured(&CONFIG.replace("kb.md", "knowledge/kb.md"));
    site.commit("2026-09-05");
    let from = inner.root.to_str().unwrap();
    site.git(&["-c", "protocol.file.allow=always", "submodule", "add", from, "knowledge"]);
    site.commit("2026-09-06");
    assert_eq!(labels(&site), ["v1.1", "v1.2", "v1.3"]);
    assert_eq!(site.json(&["diff", "HEAD~2", "HEAD", "--format", "json"])["old"], "v1.1");
}

#[cfg(unix)]
#[test]
fn a_doc_that_was_moved_behind_a_symlink_keeps_its_history() {
    let site = three_commits();
    fs::create_dir(site.root.join("real")).unwrap();
    site.git(&["mv", "kb.md", "real/kb.md"]);
    std::os::unix::fs::symlink("real/kb.md", site.root.join("kb.md")).unwrap();
    site.commit("2026-09-04");
    let site = site.committed("2026-09-05", "real/kb.md", &text(4));
    assert_eq!(labels(&site), ["v1.1", "v1.2", "v1.3", "v1.4"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_an_error() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    // The checkout may lie in a folder that only its owner can enter.
    let copy = Site::empty();
    Run::of(copy.command("cp").args([env!("CARGO_BIN_EXE_livingwiki"), "livingwiki"])).assert_ok();
    for path in ["..", ".", "livingwiki"] {
        fs::set_permissions(copy.root.join(path), fs::Permissions::from_mode(0o755)).unwrap();
    }

    for notes in ["locked", "locked/*.md", "locked/inner"] {
        let site = Site::empty()
            .with("site.toml", format!("title = 'w'\nnotes = ['{notes}']"))
            .with("locked/inner/a.md", "甲");
        let set_mode = |path: &str, mode| {
            fs::set_permissions(site.root.join(path), fs::Permissions::from_mode(mode)).unwrap();
        };
        set_mode("..", 0o755);
        set_mode("locked", 0);
        let mut check = site.command(copy.root.join("livingwiki").to_str().unwrap());
        // No permission stops root, so root runs it as nobody.
        if fs::metadata(&site.root).unwrap().uid() == 0 {
            check.uid(65534);
        }
        let run = Run::of(check.arg("check"));
        set_mode("locked", 0o755);
        let said = run.out + &run.err;
        assert!(
            said.contains("error[unreadable]") && !said.contains("no-match"),
            "{notes}: {said}"
        );
    }
}
