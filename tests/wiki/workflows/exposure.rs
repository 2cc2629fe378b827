//! No job puts a private repository's wiki on the open web unasked.

use serde_json::json;

use super::runner::{Runner, repository, repository_answer, set_answers};
use crate::support::Site;

const PAGES_URL: &str = "https://pages.invalid/";
const TO_EVERYONE: (&str, &str) = ("LIVINGWIKI_PUBLISH_TO_EVERYONE", "true");

fn named(branch: &str) -> (&str, &str) {
    ("LIVINGWIKI_BRANCH", branch)
}

fn public_pages(branch: &str) -> String {
    format!("200 {}", json!({"public": true, "source": {"branch": branch}, "html_url": PAGES_URL}))
}

fn private_pages(branch: &str) -> String {
    public_pages(branch).replace("true", "false")
}

fn answering(repository_answer: &str, pages: &str) -> Site {
    let site = repository();
    set_answers(&site, repository_answer, pages);
    site
}

fn private_without_pages() -> Site {
    answering(&repository_answer("private", false), "404")
}

fn private_with(pages: &str) -> Site {
    answering(&repository_answer("private", true), pages)
}

fn remote(site: &Site, arguments: &[&str]) -> String {
    site.git(&[&["--git-dir=../remote.git"], arguments].concat())
}

/// What the jobs did.
struct Outcome {
    summary: String,
    comment: String,
    pages_builds: usize,
}

/// Publishes the wiki and a preview, then removes the preview. All three must go to `branch` alone.
#[track_caller]
fn assert_goes_to(branch: &str, site: &Site, variables: &[(&str, &str)]) -> Outcome {
    let runner = Runner::new(site, "1").variables(variables);
    runner.run("wiki", "publish").assert_ok();
    let summary = runner.summary();
    assert!(summary.contains(&format!("`{branch}`")), "{summary}");
    let comment = runner.preview_comment();
    runner.run("wiki-preview", "remove").assert_ok();
    assert_eq!(remote(site, &["for-each-ref", "--format=%(refname:short)"]), branch);
    let commits = remote(site, &["log", "--format=%s", branch]);
    assert_eq!(commits, "remove pr-preview/1\npreview pr-preview/1\nsite .");
    let pages_builds =
        if site.has("../builds") { site.read("../builds").lines().count() } else { 0 };
    Outcome { summary, comment, pages_builds }
}

#[track_caller]
fn assert_goes_to_pages(branch: &str, site: &Site, variables: &[(&str, &str)]) -> String {
    let Outcome { summary, comment, pages_builds } = assert_goes_to(branch, site, variables);
    assert!(summary.contains(PAGES_URL), "{summary}");
    assert!(comment.contains(&format!("({PAGES_URL}pr-preview/1/preview.html)")), "{comment}");
    assert_eq!(pages_builds, 3);
    summary
}

#[track_caller]
fn assert_stays_off_pages(branch: &str, site: &Site, variables: &[(&str, &str)]) -> String {
    let Outcome { summary, comment, pages_builds } = assert_goes_to(branch, site, variables);
    let clone = format!("--branch {branch} https://github.invalid/Team/kb.git");
    assert!(summary.contains(&clone) && summary.contains("Hosting privately"), "{summary}");
    assert!(!summary.contains("may still be public"), "{summary}");
    assert!(comment.contains("actions/runs/5") && !comment.contains("pr-preview/"), "{comment}");
    assert_eq!(pages_builds, 0);
    summary
}

/// Each job that pushes must fail, say `why` in its summary, and change nothing.
#[track_caller]
fn assert_refused(site: &Site, variables: &[(&str, &str)], why: &str) -> String {
    let before = remote(site, &["for-each-ref"]);
    let runner = Runner::new(site, "1").variables(variables);
    runner.run("wiki-preview", "build").assert_ok();
    for (workflow, job) in
        [("wiki", "publish"), ("wiki-preview", "publish"), ("wiki-preview", "remove")]
    {
        assert!(runner.run(workflow, job).assert(1, &[]).out.contains("::error"));
        assert!(runner.summary().contains(why), "{}", runner.summary());
    }
    assert_eq!(remote(site, &["for-each-ref"]), before);
    assert!(!site.has("../builds") && !site.has("../calls"));
    runner.summary()
}

#[test]
fn a_public_repository_goes_to_pages_whatever_pages_answers() {
    let public = repository_answer("public", true);
    assert_goes_to_pages("gh-pages", &answering(&public, &public_pages("gh-pages")), &[]);
    assert_goes_to_pages("www", &answering(&public, &public_pages("www")), &[named("www")]);
    assert_goes_to("gh-pages", &answering(&public, "500"), &[]);
}

#[test]
fn a_private_or_internal_repository_goes_to_a_branch_that_pages_does_not_serve() {
    assert_stays_off_pages("site", &private_without_pages(), &[]);
    assert_stays_off_pages("site", &answering(&repository_answer("internal", false), "404"), &[]);
    assert_stays_off_pages("site", &private_with(&public_pages("gh-pages")), &[]);
    let deployed_by_a_workflow = r#"200 {"public": true, "build_type": "workflow"}"#;
    assert_stays_off_pages("site", &private_with(deployed_by_a_workflow), &[]);
}

#[test]
fn private_pages_get_the_wiki_if_they_serve_its_branch() {
    for branch in ["gh-pages", "site"] {
        assert_goes_to_pages(branch, &private_with(&private_pages(branch)), &[]);
    }
    assert_goes_to_pages("www", &private_with(&private_pages("www")), &[named("www")]);
    assert_stays_off_pages("site", &private_with(&private_pages("main")), &[]);
}

#[test]
fn pages_are_private_only_if_github_says_so() {
    for field in ["", r#""public": null,"#, r#""public": "false","#] {
        let pages = format!(r#"200 {{{field} "source": {{"branch": "gh-pages"}}}}"#);
        assert_stays_off_pages("site", &private_with(&pages), &[]);
    }
}

#[test]
fn only_true_publishes_a_private_repository_to_everyone() {
    for branch in ["gh-pages", "site"] {
        let site = private_with(&public_pages(branch));
        assert!(assert_goes_to_pages(branch, &site, &[TO_EVERYONE]).contains("anyone"));
    }
    assert_goes_to("gh-pages", &answering("500", "500"), &[TO_EVERYONE]);
    let site = private_with(&public_pages("gh-pages"));
    assert_stays_off_pages("site", &site, &[(TO_EVERYONE.0, "false")]);
}

#[test]
fn a_named_branch_is_used_unless_pages_could_show_it_to_everyone() {
    assert_stays_off_pages("www", &private_with(&public_pages("site")), &[named("www")]);
    for (site, branch) in
        [(private_without_pages(), "gh-pages"), (private_with(&public_pages("www")), "www")]
    {
        assert!(assert_stays_off_pages("site", &site, &[named(branch)]).contains("not followed"));
    }
}

#[test]
fn a_named_branch_stays_text() {
    let site = private_without_pages();
    let publish =
        |branch| Runner::new(&site, "0").variables(&[named(branch)]).run("wiki", "publish");
    publish("www\nWIKI_BRANCH=gh-pages").assert(1, &["not the name of a branch"]);
    publish("$(id>ran)%s").assert_ok();
    assert_eq!(remote(&site, &["for-each-ref", "--format=%(refname:short)"]), "$(id>ran)%s");
    assert!(site.read("../runner-0/step-summary").contains(r"--branch \$\(id\>ran\)%s "));
}

#[test]
fn nothing_is_pushed_without_an_answer_about_pages() {
    for pages in ["404", "403", "500", "0", "200 <html>", "200 {}", "200"] {
        assert_refused(&private_with(pages), &[], "GitHub did not say");
    }
    // Here the answer about the repository has already said that Pages is off.
    assert_stays_off_pages("site", &answering(&repository_answer("private", false), "500"), &[]);
}

#[test]
fn without_an_answer_about_the_repository_only_a_public_event_leads_to_pages() {
    for repository in ["404", "500", "0", "200 <html>"] {
        let summary =
            assert_stays_off_pages("site", &answering(repository, "500"), &[named("www")]);
        assert!(summary.contains("GitHub did not say"), "{summary}");
    }
    for (says_private, branch) in [("true", "site"), ("false", "gh-pages")] {
        let site = answering("500", "500");
        let runner = Runner::new(&site, "0").env("EVENT_SAYS_PRIVATE", says_private);
        runner.run("wiki", "publish").assert_ok();
        assert_eq!(remote(&site, &["for-each-ref", "--format=%(refname:short)"]), branch);
    }
}

#[test]
fn nothing_is_pushed_once_pages_shows_the_private_branch_to_everyone() {
    let site = private_without_pages();
    Runner::new(&site, "1").preview_comment();
    std::fs::remove_file(site.root.join("../calls")).unwrap();
    set_answers(&site, &repository_answer("private", true), &public_pages("site"));
    for variables in [&[][..], &[named("site")], &[named("gh-pages")]] {
        let summary = assert_refused(&site, variables, "shows the branch `site` to everyone");
        assert!(summary.contains("may still be public"), "{summary}");
    }
}

#[test]
fn a_wiki_that_was_left_on_public_pages_is_reported_and_not_updated() {
    // Early releases wrote no marker.
    for (file, is_a_wiki) in [(".livingwiki", true), ("assets/words.js", true), ("a.html", false)] {
        let site = private_with(&public_pages("gh-pages")).committed("2026-09-03", file, "");
        site.git(&["push", "../remote.git", "HEAD:refs/heads/gh-pages"]);
        let runner = Runner::new(&site, "0");
        assert_eq!(runner.run("wiki", "publish").assert_ok().out.contains("::warning"), is_a_wiki);
        assert_eq!(runner.summary().contains("may still be public"), is_a_wiki);
        assert_eq!(remote(&site, &["rev-parse", "gh-pages"]), site.git(&["rev-parse", "HEAD"]));
    }
}

#[test]
fn a_private_preview_leads_to_the_teams_host_and_is_whole_without_one() {
    let site = private_without_pages();
    let unchanged_page = || remote(&site, &["ls-tree", "site", "pr-preview/1/notes/notes/a.html"]);
    let comment = |variables| Runner::new(&site, "1").variables(variables).preview_comment();
    assert!(comment(&[]).contains("no address") && !unchanged_page().is_empty());

    let variables = [("LIVINGWIKI_URL", "https://a.invalid/")];
    assert!(comment(&variables).contains("(https://a.invalid/pr-preview/1/preview.html)"));
    assert_eq!(unchanged_page(), "");

    site.write("site.toml", format!("base_url = 'https://b.invalid'\n{}", site.read("site.toml")));
    site.commit("2026-09-03");
    assert!(comment(&[]).contains("(https://b.invalid/pr-preview/1/preview.html)"));
    assert_eq!(unchanged_page(), "");
}
