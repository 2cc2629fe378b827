//! `livingwiki check`, and the health page.

use serde_json::Value;

use crate::support::{CONFIG, Site, each, files_in};

const DOC: &str = "# kb v3.2\n\n## 1. 全景\n\n### (1) 推理引擎\n\n### (6) 长上下文\n\n## 3. 争议\n\n- D1：缓存命中率存疑\n";
const ITEM: &str = "# 简报\n底本：v3.2\n## 增量 1：条目\n\n";

fn found(site: &Site, more: &[&str]) -> Vec<String> {
    let report: Value =
        serde_json::from_str(&site.run(&[&["check", "--format", "json"], more].concat()).out)
            .unwrap();
    let [codes, paths, lines, columns] =
        ["code", "path", "line", "column"].map(|field| each(&report, field));
    (0..codes.len())
        .map(|at| format!("{} {}:{}:{}", codes[at], paths[at], lines[at], columns[at]))
        .collect()
}

fn in_briefing(text: &str) -> Vec<String> {
    found(
        &Site::of_doc(DOC)
            .with("notes/n.md", "## 有")
            .with("notes/data.csv", "")
            .with("inbox/a.md", format!("{ITEM}{text}")),
        &[],
    )
}

#[test]
fn each_kind_of_fault_is_reported_where_it_stands() {
    for (text, expected) in [
        ("见 §1.(12)", "unknown-section inbox/a.md:5:3"),
        ("[甲](gone.md)", "broken-link inbox/a.md:5:5"),
        ("[甲](../notes/n.md#无)", "broken-anchor inbox/a.md:5:5"),
        ("[甲](#无)", "broken-anchor inbox/a.md:5:5"),
        ("![图](gone.png)", "missing-image inbox/a.md:5:6"),
        ("建议归入章节：第三节", "no-filing inbox/a.md:3:4"),
        ("arXiv 2609.2774", "arxiv-id inbox/a.md:5:7"),
        ("§1.(6) 长上下文 + §1.(6) 推理框架 + §1.(1)", "section-title inbox/a.md:5:15"),
        ("Router 2603.21354，Router 2603.21354\n\nRouter 2609.21354", "paper-id inbox/a.md:7:8"),
        ("## D1：另一件事", "dispute-redefined inbox/a.md:5:4"),
        ("## D2：一件事\n\n## D2：另一个说法", "dispute-redefined inbox/a.md:7:4"),
    ] {
        assert_eq!(in_briefing(text), [expected], "{text}");
    }
    assert_eq!(
        found(&Site::of_doc(DOC).with("inbox/a.md", "# 简报"), &[]),
        ["no-items inbox/a.md:1:1"]
    );
}

#[test]
fn what_is_right_or_merely_absent_raises_no_alarm() {
    let text = "§1.(6) 上下文 + §1.(1) 收录时标注 · §1.(1) 选型决策树\n\n[甲](../notes/n.md#有) [表](../notes/data.csv) [顶](#) gone.md D9 v3.1\n\n\
        One 2603.21354，Other 2609.21354\n\n## D1：缓存命中率存疑（续）";
    assert_eq!(in_briefing(text), [""; 0]);
    let site = Site::of_doc(DOC).with("inbox/a.md", format!("{ITEM}a1.md，a2.md，D9，v3.1"));
    let before = files_in(&site.root);
    let report = site.run(&["check", "--strict"]).assert_ok().out;
    assert_eq!(
        report
            .matches("note[absent]: cited, but not in the site: 2 files, 1 disputes, 1 versions")
            .count(),
        1
    );
    assert!(files_in(&site.root) == before);
}

#[test]
fn the_sample_is_clean() {
    assert_eq!(found(&Site::sample(), &[]), [""; 0]);
}

#[test]
fn warnings_fail_only_under_strict_and_can_be_silenced() {
    let site = Site::of_doc(DOC).with("notes/a.md", "[甲](gone.md) arXiv:2613.12345");
    site.run(&["check"]).assert_ok();
    site.run(&["check", "--strict"]).assert(1, &[]);
    let site =
        site.with("site.toml", format!("{CONFIG}[check]\nsilence = ['broken-link', 'arxiv-id']"));
    site.run(&["check", "--strict"]).assert_ok();
    site.run(&["build", "--strict"]).assert_ok();
    let site = site.with("site.toml", format!("{CONFIG}[check]\nsilence = ['broken-lnk']"));
    assert!(site.run(&["check"]).assert(1, &[]).out.contains("did you mean `broken-link`?"));
}

#[test]
fn github_annotations_escape_users_text_and_start_at_the_repository() {
    let site = Site::empty().with("wiki/site.toml", "title = 'w'\nnotes = ['.']").committed(
        "2026-09-01",
        "wiki/a,b.md",
        "[甲](<100%&#10;::error::x.md>)",
    );
    let report = site.run(&["--root", "wiki", "check", "--format", "github"]).assert_ok().out;
    assert!(
        report.starts_with(
            "::warning file=wiki/a%2Cb.md,line=1,col=1,title=broken-link::`100%25%0A::error::x.md`"
        ),
        "{report}"
    );
    assert_eq!(report.lines().count(), 1);
}

#[test]
fn with_a_base_only_new_problems_and_a_missing_bump_are_reported() {
    let site = Site::of_doc(DOC).committed("2026-09-01", "notes/a.md", "[旧](old.md)");
    let site = site
        .with("notes/a.md", "新的开头\n\n[旧](old.md) [新](new.md)")
        .with("kb.md", format!("{DOC}\n补充。"));
    assert_eq!(
        found(&site, &["--base", "main"]),
        ["broken-link notes/a.md:3:17", "version-bump kb.md:1:1"]
    );
    let bumped = site.with("kb.md", format!("{DOC}\n补充。").replace("v3.2", "v3.3"));
    assert_eq!(found(&bumped, &["--base", "main"]).len(), 1);
}

#[test]
fn explain_shows_what_was_recognised() {
    let site = Site::sample();
    let text = site
        .run(&["check", "--explain", "content/briefings/2026-09-28-llm-infra-e1prep.txt"])
        .assert_ok()
        .out;
    for line in [
        "baseline: v3.45",
        "item     增量 1 ",
        "filing   §1.(3) KV Cache (landed)",
        "dispute  D195",
        "→ papers/2609.27746.html",
    ] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
    site.run(&["check", "--explain", "site.toml"]).assert(1, &["not one of the site's files"]);
}

#[test]
fn the_health_page_quotes_in_the_sites_language_and_names_what_is_absent() {
    let note = "先说别的。见 §1.(9)<!-- 机密 --> 和 inbox/jay/gone.md。";
    let health = Site::of_doc(DOC)
        .with("notes/a.md", note.replace("§", "kb.md §"))
        .built()
        .page("health.html");
    assert_eq!(health.texts(".problems .badge"), ["文档没有这一节"]);
    assert_eq!(health.texts(".quoted mark"), ["§1.(9)"]);
    assert!(!health.text(".quoted").contains("先说") && !health.text("main").contains("机密"));
    assert_eq!(health.texts(".absent li"), ["inbox/jay/gone.md"]);
}

#[test]
fn the_health_page_leads_to_each_problem() {
    let site = Site::of_doc(DOC).with("notes/a.md", "好\n\n[甲](gone.md)").built();
    let health = site.page("health.html");
    assert_eq!(health.attributes(".problems .badge", "title"), ["broken-link"]);
    let (url, anchor) = health.attributes(".problems a", "href")[0].split_once('#').unwrap();
    assert_eq!(site.page(url).text(&format!("#{anchor}")), "甲");
}

#[test]
fn check_fails_where_build_does() {
    let notes = "title = 'w'\nnotes = ['notes']\n";
    for (config, template, code) in [
        ("theme = 'absent'", None, "missing-file"),
        ("", Some("{% if %}"), "theme"),
        ("", Some("{{ absent.value }}"), "theme"),
        ("out = '.'", None, "output"),
    ] {
        let site = Site::configured(&format!("{notes}{config}")).with("notes/a.md", "甲");
        template.inspect(|text| site.write("themes/default/templates/note.html", text));
        site.run(&["build"]).assert(1, &[&format!("error[{code}]")]);
        assert!(site.run(&["check"]).assert(1, &[]).out.contains(&format!("error[{code}]")));
    }
}
