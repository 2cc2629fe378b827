//! Where GitHub does less than one would think: closed requests, refused builds and submodules.

use super::runner::{Runner, repository};
use super::{is_published, run_job};
use crate::support::Site;

#[test]
fn each_publication_removes_the_previews_that_github_says_are_closed() {
    let site = repository();
    for number in ["1", "2", "3", "10"] {
        Runner::new(&site, number).preview_comment();
    }
    let kept = || ["1", "2", "3", "10"].map(|n| is_published(&site, &format!("pr-preview/{n}")));
    site.write("../answers/pull-1", "200 closed\n");
    site.write("../answers/pull-2", "502\n");
    Runner::new(&site, "0").run("wiki", "publish").assert(0, &["whether pull request 2 is open"]);
    assert_eq!(kept(), [false, true, true, true]);
    site.write("../answers/pull-2", "200 closed\n");
    run_job(&site, "wiki-preview", "remove", "3");
    assert_eq!(kept(), [false, false, false, true]);
}

#[test]
fn a_refused_pages_build_fails_the_job_unless_pages_is_off() {
    let site = repository();
    let runner = Runner::new(&site, "1");
    runner.run("wiki-preview", "build").assert_ok();
    for (workflow, job) in
        [("wiki", "publish"), ("wiki-preview", "publish"), ("wiki-preview", "remove")]
    {
        site.write("../answers/build", "404\n");
        runner.run(workflow, job).assert(0, &["Pages is off"]);
        site.write("../answers/build", "429\n");
        runner.run(workflow, job).assert(1, &["::error", "HTTP 429"]);
    }
    assert_eq!(site.read("../calls").lines().count(), 2, "the comment is made all the same");
}

#[test]
fn submodules_are_fetched_and_only_a_needed_one_may_fail_the_job() {
    let [notes, unrelated] =
        ["# 子模块", "# 无关"].map(|text| Site::empty().committed("2026-09-01", "b.md", text));
    let site = repository();
    for (inner, path) in [(&unrelated, "a-tool"), (&notes, "notes/shared")] {
        site.git(&[
            "-c",
            "protocol.file.allow=always",
            "submodule",
            "add",
            inner.root.to_str().unwrap(),
            path,
        ]);
    }
    site.commit("2026-09-03");
    let publish_from = |clone| {
        site.git(&["clone", ".", clone]);
        Runner::new(&site, "0")
            .in_folder(clone)
            .env("GIT_ALLOW_PROTOCOL", "file")
            .run("wiki", "publish")
    };
    drop(unrelated);
    publish_from("../first").assert(0, &["The submodule a-tool could not be fetched"]);
    drop(notes);
    publish_from("../second").assert(1, &["error[submodule]", "notes/shared"]);
    assert!(is_published(&site, "notes/notes/shared/b.html"));
}
