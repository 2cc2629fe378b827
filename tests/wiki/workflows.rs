//! The workflows of `init --ci github`, with their steps run against a local bare repository.

#![cfg(unix)]

mod exposure;
mod mishaps;
mod runner;

use self::runner::{Runner, job, repository};
use crate::support::{Run, Site};

fn run_job(site: &Site, workflow: &str, name: &str, number: &str) {
    Runner::new(site, number).run(workflow, name).assert_ok();
}

/// The comment on pull request 1, in the repository `name`.
fn comment(site: &Site, name: &str) -> String {
    Runner::new(site, "1").env("GITHUB_REPOSITORY", name).preview_comment()
}

fn is_published(site: &Site, path: &str) -> bool {
    !site.git(&["--git-dir=../remote.git", "ls-tree", "gh-pages", path]).is_empty()
}

#[test]
fn publishing_keeps_open_previews_and_two_at_once_lose_nothing() {
    let site = repository();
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
        ["PATCH repos/Team/kb/issues/comments/77", "POST repos/Team/kb/issues/1/comments"]
    );

    site.git(&["mv", "notes/a.md", "notes/b.md"]);
    run_job(&site, "wiki", "publish", "0");
    let paths = [
        "notes/notes/a.html",
        "notes/notes/b.html",
        ".nojekyll",
        "pr-preview/1/preview.html",
        "pr-preview/2/preview.html",
    ];
    assert_eq!(paths.map(|path| is_published(&site, path)), [false, true, true, true, true]);
    run_job(&site, "wiki-preview", "remove", "1");
    assert_eq!(paths.map(|path| is_published(&site, path)), [false, true, true, false, true]);
    site.git(&["--git-dir=../remote.git", "fsck", "--strict"]);
}

#[test]
fn the_previews_link_follows_base_url_and_else_the_address_of_pages() {
    let site = repository();
    assert!(
        comment(&site, "Team/kb").contains("(https://team.github.io/kb/pr-preview/1/preview.html)")
    );
    assert!(
        comment(&site, "Team/Team.github.io").contains("(https://team.github.io/pr-preview/1/")
    );
    let config = format!("'base_url' = 'https://example.org/w'\n{}", site.read("site.toml"));
    let site = site.committed("2026-09-03", "site.toml", &config);
    assert!(comment(&site, "Team/kb").contains("(https://example.org/w/pr-preview/1/"));
}

#[test]
fn a_preview_holds_only_what_changed_and_a_huge_one_stays_an_artifact() {
    let site = repository().with("notes/b.md", "# 乙");
    comment(&site, "Team/kb");
    let pages = ["pr-preview/1/notes/notes/a.html", "pr-preview/1/notes/notes/b.html"];
    assert_eq!(pages.map(|page| is_published(&site, page)), [false, true]);

    site.write("static/talk.mp4", vec![0; 51_000_000]);
    assert!(comment(&site, "Team/kb").contains("over 50 MB"));
    assert!(!is_published(&site, "pr-preview/1"));
}

#[test]
fn publishing_downloads_none_of_the_published_files() {
    let site = repository().with("static/a.txt", "已发布");
    run_job(&site, "wiki", "publish", "0");
    let blob = site.git(&["--git-dir=../remote.git", "rev-parse", "gh-pages:a.txt"]);
    let trace = site.root.join("../received.pack");
    let runner = Runner::new(&site, "0").env("GIT_TRACE_PACKFILE", trace.to_str().unwrap());
    site.write("static/a.txt", "已发布，又改了");
    runner.run("wiki", "publish").assert_ok();
    // The trace holds every pack that was received, one after another.
    let packs = std::fs::read(&trace).unwrap().windows(4).filter(|start| start == b"PACK").count();
    site.git(&["index-pack", "-o", "../received.idx", "../received.pack"]);
    let objects = site.git(&["verify-pack", "--verbose", "../received.idx"]);
    assert!(packs == 1 && objects.contains(" tree ") && !objects.contains(&blob), "{objects}");
}

#[test]
fn another_site_on_gh_pages_is_never_overwritten() {
    let site = repository();
    site.git(&["push", "../remote.git", "HEAD:refs/heads/gh-pages"]);
    Runner::new(&site, "0").run("wiki", "publish").assert(1, &["did not publish"]);
    let tip = site.git(&["--git-dir=../remote.git", "rev-parse", "gh-pages"]);
    assert_eq!(tip, site.git(&["rev-parse", "HEAD"]));

    // What an earlier release published has no marker.
    let site = site.with("health.html", "").committed("2026-09-03", "assets/words.js", "");
    site.git(&["push", "../remote.git", "HEAD:refs/heads/gh-pages"]);
    run_job(&site, "wiki", "publish", "0");
}

#[test]
fn a_branch_older_than_the_workflows_is_previewed_from_a_shallow_checkout() {
    let site = repository();
    site.git(&["switch", "--create", "old", "HEAD~1"]);
    let site = site.committed("2026-09-03", "notes/b.md", "# 旧分支");
    site.git(&["switch", "--detach", "main"]);
    site.git(&["merge", "--no-edit", "old"]);
    site.git(&[
        "push",
        "../remote.git",
        "main",
        "HEAD:refs/heads/merge",
        "old:refs/heads/gh-pages",
    ]);
    let remote = format!("file://{}", site.root.join("../remote.git").display());
    site.git(&["clone", "--depth=1", "--branch=merge", &remote, "../checkout"]);

    let merge = site.git(&["rev-parse", "HEAD"]);
    let runner = Runner::new(&site, "1").in_folder("../checkout").env("GITHUB_SHA", &merge);
    let runner = runner.env("GITHUB_BASE_REF", "main").env("BASE", "origin/main");
    runner.run("wiki-preview", "build").assert_ok();
    assert!(runner.summary().contains("Wiki preview") && runner.summary().contains("旧分支"));
    assert!(!site.git(&["-C", "../checkout", "branch", "--all"]).contains("gh-pages"));
}

#[test]
fn a_forks_content_never_meets_a_write_token_and_only_the_default_branch_publishes() {
    let site = repository();
    assert!(!site.read(".github/workflows/wiki-preview.yml").contains("pull_request_target"));
    assert!(job(&site, "wiki-preview", "build")["permissions"].is_null());
    let condition = |workflow, name| job(&site, workflow, name)["if"].as_str().unwrap().to_owned();
    for name in ["publish", "remove"] {
        assert!(
            condition("wiki-preview", name).ends_with("head.repo.full_name == github.repository")
        );
    }
    assert!(condition("wiki", "publish").contains("repository.default_branch"));
}

#[test]
fn a_released_binary_is_preferred_to_a_compile_and_a_bad_source_fails_loudly() {
    let site = repository();
    let [first, second] = ["HEAD~1", "HEAD"].map(|commit| site.git(&["rev-parse", commit]));
    site.git(&["tag", "--message=release", "v0.1.0", &first]);
    let run = |half: &str, repository: &str, revision: &str| {
        let mut shell = Runner::new(&site, "0").shell();
        shell.envs([("REPOSITORY", repository), ("REVISION", revision)]);
        Run::of(shell.args([".github/livingwiki/install.sh", half]))
    };
    for (revision, commit) in
        [("", &first), ("v0.1.0", &first), ("main", &second), (&second, &second)]
    {
        run("resolve", ".", revision).assert_ok();
        assert!(
            site.read("../runner-0/output").ends_with(&format!("commit={commit}\n")),
            "{revision}"
        );
    }
    assert_eq!(run("install", ".", &first).assert_ok().out, "released\n");
    assert!(run("install", ".", &second).assert_ok().out.contains("cargo install"));
    site.write("../answers/damaged", "");
    let refusal = run("install", ".", &first).assert(1, &[]).out;
    assert!(
        refusal.contains("does not match its line in SHA256SUMS") && !refusal.contains("released")
    );
    site.git(&["tag", "v0.2.0"]);
    assert!(run("install", ".", &second).assert_ok().out.contains("cargo install"));

    for (repository, revision, said) in [
        ("", "", "--source"),
        ("../nowhere", "", "LIVINGWIKI_TOKEN"),
        (".", "v9", "no tag or branch"),
    ] {
        let out = run("resolve", repository, revision).assert(1, &[]).out;
        assert!(out.starts_with("::error") && out.contains(said), "{out}");
    }
}

#[test]
fn a_source_is_written_into_both_workflows_at_a_commit() {
    let source = Site::empty().committed("2026-09-01", "Cargo.toml", "");
    let (url, commit) = ("https://git.invalid/site", source.git(&["rev-parse", "HEAD"]));
    // Git reads that host as a local folder.
    let redirect = format!("url.{}/.insteadOf", source.root.parent().unwrap().display());
    let init = |site: &Site, source: &str| {
        let mut init = site.livingwiki();
        init.env("GIT_CONFIG_COUNT", "1").env("GIT_CONFIG_KEY_0", &redirect);
        init.env("GIT_CONFIG_VALUE_0", "https://git.invalid/");
        Run::of(init.args(["init", "--ci", "github", "--source", source]))
    };
    for (written, revision) in [(url.to_owned(), commit.as_str()), (format!("{url}#v9"), "v9")] {
        let site = Site::of_notes();
        init(&site, &written).assert(0, &[revision]);
        for (workflow, name) in [("wiki", "publish"), ("wiki-preview", "build")] {
            let inputs = &job(&site, workflow, name)["steps"][2]["with"];
            assert_eq!([&inputs["repository"], &inputs["revision"]], [url, revision]);
        }
    }
    let site = Site::of_notes();
    init(&site, "https://git.invalid/nowhere").assert(1, &["cannot read the source"]);
    for local in [source.root.to_str().unwrap(), "../site#v1", "file:///site", "C:\\site#v1"] {
        init(&site, local).assert(1, &["no address that GitHub's runners can reach"]);
    }
    init(&site, "https://jay:secret@127.0.0.1:1/a#v1").assert(1, &["credentials"]);
    assert!(!site.has(".github"));
}

#[test]
fn a_feature_branch_is_not_taken_for_the_default() {
    let assert_chosen = |commands: &[&str], branch: &str| {
        let site = Site::empty().committed("2026-09-01", "notes/a.md", "甲");
        commands.iter().for_each(|command| _ = site.git(&command.split(' ').collect::<Vec<_>>()));
        site.run(&["init", "--ci", "github"]).assert(0, &[&format!("the branch `{branch}`")]);
        assert!(site.read(".github/workflows/wiki.yml").contains(&format!("[\"{branch}\"]")));
    };
    assert_chosen(&["branch --move master", "switch --create add-wiki"], "master");
    assert_chosen(&["branch --move wiki"], "wiki");
    assert_chosen(&["branch --move fix", "update-ref refs/remotes/origin/fix HEAD"], "main");
    let default = "symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/release/2";
    assert_chosen(&[default], "release/2");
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
