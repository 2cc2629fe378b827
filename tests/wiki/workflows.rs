//! The workflows of `init --ci github`, with their steps run against a local bare repository.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::Value;

use crate::support::{Run, Site};

fn repository() -> Site {
    let site = Site::empty().committed("2026-09-01", "notes/a.md", "# 甲");
    site.run(&["init", "--ci", "github"]).assert(0, &["LIVINGWIKI_GIT"]);
    site.commit("2026-09-02");
    site.git(&["init", "--bare", "../remote.git"]);
    site
}

fn job(site: &Site, workflow: &str, name: &str) -> Value {
    serde_saphyr::from_str::<Value>(&site.read(&format!(".github/workflows/{workflow}.yml")))
        .unwrap()["jobs"][name]
        .take()
}

/// Runs a job's shell steps as a runner would, for pull request `number`.
fn run_job(site: &Site, workflow: &str, name: &str, number: &str) {
    let temp = site.root.join(format!("../runner-{number}"));
    std::fs::create_dir_all(&temp).unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_livingwiki")).parent().unwrap();
    let path = format!(
        "{}:{}:{}",
        site.root.join("../bin").display(),
        binaries.display(),
        std::env::var("PATH").unwrap()
    );
    let variables = BTreeMap::from([
        ("PATH", path),
        ("NUMBER", number.into()),
        ("SITE_ROOT", "./".into()),
        ("BASE", "HEAD~1".into()),
        ("GITHUB_REPOSITORY", "team/kb".into()),
        ("GITHUB_REPOSITORY_OWNER", "team".into()),
        ("RUNNER_TEMP", temp.display().to_string()),
        ("GITHUB_STEP_SUMMARY", temp.join("step-summary").display().to_string()),
        ("REMOTE", format!("file://{}", site.root.join("../remote.git").display())),
    ]);
    for script in job(site, workflow, name)["steps"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|step| step["run"].as_str())
    {
        Run::of(site.command("bash").args(["-e", "-c", script]).envs(&variables)).assert_ok();
    }
}

#[test]
fn publishing_keeps_open_previews_and_two_at_once_lose_nothing() {
    let site = repository();
    // Stands in for `gh`: it notes each write, and knows of a comment on pull request 2 only.
    site.write("../bin/gh", "#!/bin/sh\ncase \"$*\" in *--method*) echo \"$4 $5\" >> ../calls ;; *issues/2/*) echo 77 ;; esac\n");
    std::fs::set_permissions(site.root.join("../bin/gh"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let published =
        || site.git(&["--git-dir=../remote.git", "ls-tree", "-r", "--name-only", "gh-pages"]);

    run_job(&site, "wiki", "publish", "0");
    std::thread::scope(|scope| {
        for number in ["1", "2"] {
            let site = &site;
            scope.spawn(move || {
                ["build", "publish"].map(|name| run_job(site, "wiki-preview", name, number))
            });
        }
    });
    let mut calls: Vec<_> = site.read("../calls").lines().map(str::to_owned).collect();
    calls.sort();
    assert_eq!(
        calls,
        ["PATCH repos/team/kb/issues/comments/77", "POST repos/team/kb/issues/1/comments"]
    );
    assert!(
        site.read("../runner-1/comment.md")
            .contains("https://team.github.io/kb/pr-preview/1/preview.html")
    );
    assert!(site.read("../runner-1/step-summary").contains("Wiki preview"));

    site.git(&["mv", "notes/a.md", "notes/b.md"]);
    run_job(&site, "wiki", "publish", "0");
    let has = |files: &str, path: &str| files.lines().any(|line| line == path);
    let paths = [
        "notes/notes/a.html",
        "notes/notes/b.html",
        ".nojekyll",
        "pr-preview/1/preview.html",
        "pr-preview/2/preview.html",
    ];
    assert_eq!(paths.map(|path| has(&published(), path)), [false, true, true, true, true]);
    run_job(&site, "wiki-preview", "remove", "1");
    assert_eq!(paths.map(|path| has(&published(), path)), [false, true, true, false, true]);
}

#[test]
fn a_forks_content_never_meets_a_write_token() {
    let site = repository();
    assert!(!site.read(".github/workflows/wiki-preview.yml").contains("pull_request_target"));
    assert!(job(&site, "wiki-preview", "build")["permissions"].is_null());
    for name in ["publish", "remove"] {
        assert!(
            job(&site, "wiki-preview", name)["if"]
                .as_str()
                .unwrap()
                .ends_with("head.repo.full_name == github.repository")
        );
    }
}

#[test]
fn workflows_go_to_the_top_of_the_repository_and_leave_site_toml_alone() {
    let site = Site::empty().committed("2026-09-01", "wiki/site.toml", "title = 'mine'");
    site.run(&["init", "wiki", "--ci", "github"]).assert_ok();
    assert!(site.read(".github/workflows/wiki.yml").contains("SITE_ROOT: \"./wiki/\""));
    assert_eq!(site.read("wiki/site.toml"), "title = 'mine'");
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflows_pass_actionlint() {
    let site = repository();
    Run::of(&mut site.command("actionlint")).assert_ok();
}
