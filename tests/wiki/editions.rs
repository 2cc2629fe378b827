//! Editions, and labels that are odd or out of order.

use std::path::Path;

use crate::support::{CONFIG, Site, each, files_in};

fn doc(label: &str, body: &str) -> String {
    format!("# kb\n\n> 版本：{label}\n\n## 1. 全景\n\n每个版本都有的一段。\n\n{body}\n")
}

/// One commit for each label and text, a day apart from 2026-09-01 on.
fn history(texts: &[(&str, &str)]) -> Site {
    texts.iter().zip(1..).fold(Site::configured(CONFIG), |site, ((label, body), day)| {
        site.committed(&format!("2026-09-{day:02}"), "kb.md", &doc(label, body))
    })
}

/// The labels, with the hash of each `2026-09-01-1a2b3c4` left off.
fn labels(site: &Site) -> Vec<String> {
    let unhashed = |label: String| match label.starts_with("2026") {
        true => label[..10].to_owned(),
        false => label,
    };
    each(&site.graph()["docs"][0]["versions"], "label").into_iter().map(unhashed).collect()
}

fn two_editions() -> Site {
    history(&[("v3.45 morning", "早间。"), ("v3.45 evening", "早间。晚间引用 2609.00001。")])
}

fn briefing(baseline: &str) -> String {
    format!(
        "# 简报\n\n底本：kb.md {baseline}\n\n## 一、增量\n\n\
         ### 增量 1：论文 2609.00001\n\n建议归入章节：§1\n"
    )
}

#[test]
fn each_edition_is_a_version_and_the_last_keeps_the_bare_label() {
    let site = two_editions().committed("2026-09-03", "kb.md", &doc("v3.45 evening", "改了错字。"));
    let versions = &site.graph()["docs"][0]["versions"];
    assert_eq!(each(versions, "label"), ["v3.45-morning", "v3.45"]);
    assert_eq!(each(versions, "edition"), ["morning", "evening"]);
    assert_eq!(each(versions, "date"), ["2026-09-01", "2026-09-03"]);
}

#[test]
fn snapshots_take_their_edition_from_their_text_or_their_name() {
    let site = Site::without_doc()
        .with("versions/a.md", doc("v3.45 evening", "晚"))
        .with("versions/v3.45-morning.md", doc("v3.45", "早"))
        .with("versions/z.md", doc("v3.45（2026-09-28 12:00 CST · noon）", "午"));
    assert_eq!(labels(&site), ["v3.45-morning", "v3.45-noon", "v3.45"]);
}

#[test]
fn the_full_name_works_in_references_commands_and_urls() {
    let note = "v3.45 morning，v3.45-morning，v3.45 evening，v3.45-evening，v3.45 noon，v3.45";
    let site = two_editions().with("notes/a.md", note).built();
    let html = site.read("public/notes/notes/a.html");
    let linked = html.split("kb/versions/").skip(1).map(|rest| rest.split(".html").next().unwrap());
    assert!(linked.eq([["v3.45-morning"; 2].as_slice(), &["v3.45-evening"; 4]].concat()));
    assert_eq!(labels(&site), ["v3.45-morning", "v3.45"], "an absent edition gets no stub");

    for [old, new] in [["v3.45 morning", "v3.45 evening"], ["3.45-morning", "v3.45"]] {
        let diff = site.json(&["diff", old, new, "--format", "json"]);
        assert_eq!([&diff["old"], &diff["new"]], ["v3.45-morning", "v3.45"]);
    }
    for name in ["v3.45", "v3.45-evening"] {
        let page = site.page(&format!("kb/versions/{name}.html"));
        assert_eq!(page.text("h1"), "v3.45-evening");
        let compared = |href: &&str| href.ends_with("compare.html#v3.45-morning..v3.45-evening");
        assert!(page.attributes("main a", "href").iter().any(compared));
    }
}

#[test]
fn a_baseline_is_the_edition_named_else_the_one_that_stood_else_the_first() {
    for (day, baseline, edition, status) in [
        ("09-05", "v3.45（2026-09-01 05:00 CST · §IX 105 morning 升档棒）", "morning", "landed"),
        ("09-01", "v3.45 evening", "evening", "already"),
        ("09-05", "v3.45 + jay morning brief", "evening", "already"),
        ("09-02", "v3.45", "morning", "landed"),
        ("08-01", "v3.45", "morning", "landed"),
    ] {
        let site = two_editions().with(&format!("inbox/2026-{day}.md"), briefing(baseline));
        let found = &site.graph()["briefings"][0];
        assert_eq!([&found["baseline"], &found["baseline_edition"]], ["v3.45", edition]);
        assert_eq!(found["items"][0]["filed_under"][0]["status"], status, "{baseline} on {day}");
    }
}

#[test]
fn a_later_edition_counts_as_raising_the_label() {
    for (label, is_warned) in
        [("v3.45 night", false), ("v3.45 evening", true), ("v3.45 noon", true)]
    {
        let run = two_editions().with("kb.md", doc(label, "新")).run(&["check", "--base", "HEAD"]);
        assert_eq!((run.out + &run.err).contains("version-bump"), is_warned, "{label}");
    }
}

#[test]
fn a_permalink_still_leads_to_a_section_that_an_edition_retitled() {
    let permalink =
        |site: &Site| each(&site.graph()["docs"][0]["sections"], "permalink").pop().unwrap();
    let evening = doc("v3.45 evening", "## 2. 长上下文\n\n稀疏注意力。");
    let without_the_morning = permalink(&Site::of_doc(&evening));
    let site = history(&[("v3.45 morning", "## 2. 长文本\n\n稀疏注意力。")]);
    let of_the_morning = permalink(&site);

    let site = site.committed("2026-09-02", "kb.md", &evening).built();
    assert_eq!(permalink(&site), without_the_morning);
    assert!(site.read(&format!("public/{of_the_morning}")).contains("sections/2.html"));
}

#[test]
fn a_mistyped_label_stands_in_the_order_of_the_commits() {
    let site = history(&[("v3.51", "甲"), ("v3.25", "2609.00001")]);
    site.run(&["build"]).assert(0, &["warning[label-order]", "v3.25 comes after v3.51", "kb.md:3"]);

    let site = site.committed("2026-09-03", "kb.md", &doc("v3.52", "见 2609.00001"));
    site.run(&["build", "--strict"]).assert_ok();
    assert_eq!(labels(&site)[..], ["v3.51", "2026-09-02", "v3.52"]);
    assert!(!site.page("papers/2609.00001.html").text("main").contains("移出文档"));
}

#[test]
fn a_revert_replaces_no_version() {
    let site = history(&[("v1.1", "甲"), ("v1.2", "乙"), ("v1.1", "甲")]);
    assert_eq!(labels(&site), ["v1.1", "v1.2", "2026-09-03"]);
    let site = history(&[("v1.1 morning", "甲"), ("v1.1 evening", "乙"), ("v1.1 morning", "甲")]);
    assert_eq!(labels(&site), ["v1.1-morning", "v1.1", "2026-09-03"]);
}

#[test]
fn a_label_mistyped_upwards_does_not_spoil_those_after_it() {
    let site = history(&[("v3.51", "甲"), ("v3.61", "乙"), ("v3.53", "丙"), ("v3.54", "丁")]);
    assert_eq!(labels(&site), ["v3.51", "2026-09-02", "v3.53", "v3.54"]);
}

#[test]
fn a_slip_on_a_merged_branch_is_no_version() {
    let site = history(&[("v3.51", "甲")]);
    site.git(&["switch", "-c", "draft"]);
    let site = site.committed("2026-09-02", "kb.md", &doc("v3.25", "乙"));
    let site = site.committed("2026-09-03", "kb.md", &doc("v3.52", "乙"));
    site.git(&["switch", "main"]);
    site.git(&["merge", "--no-ff", "--no-edit", "draft"]);
    assert_eq!(labels(&site), ["v3.51", "v3.52"]);
}

#[test]
fn labels_are_read_in_the_forms_that_teams_write() {
    for (opening, label) in [
        ("# kb\n\n> 更新：2026-09-30 · v3.47 morning", "v3.47"),
        ("# kb\n\n版本：R105", "R105"),
        ("---\nversion: dev\n---\n# kb", "dev"),
        ("---\nversion: dev\n---\n# kb v1.2", "v1.2"),
        ("# kb\n\n更新：2026-09-30 · vLLM v0.30", "working"),
        ("# kb\n\n2026-09-30 基于 v3.46 evening", "working"),
        ("# kb\n\nCUDA 版本：latest", "working"),
        ("# kb v3.45\n\nCUDA 版本：12.4", "v3.45"),
        ("# kb\n\nConversion: 12%", "working"),
    ] {
        let site = Site::of_doc(opening);
        assert_eq!(labels(&site), [label], "{opening}");
        site.run(&["build", "--strict"]).assert_ok();
    }
    assert_eq!(labels(&history(&[("R99", "甲"), ("R105", "乙")])), ["R99", "R105"]);
}

#[test]
fn a_label_that_cannot_be_read_is_reported() {
    for label in ["v3.4x", "见下文的说明"] {
        Site::of_doc(&doc(label, "")).run(&["build"]).assert(0, &["warning[label]", "kb.md:3"]);
    }
}

#[test]
fn a_section_has_no_role_by_a_chance_word_or_number() {
    let is_cited = |heading: &str, entry: &str, setting: &str| {
        let site = Site::configured(&format!("{CONFIG}{setting}"))
            .with("kb.md", doc("v1", &format!("## {heading}\n\n- {entry} 2609.00001 的做法")))
            .with("inbox/a.md", briefing("v1"));
        site.graph()["briefings"][0]["items"][0]["filed_under"][0]["status"] == "elsewhere"
    };
    for heading in ["2. Specialist models on arXiv", "2. 梯度更新与训练日志", "IX. Serving"]
    {
        assert!(is_cited(heading, "vLLM v0.6 采用", ""), "{heading}");
    }
    assert!(is_cited("3. Datasets", "D1: ImageNet，见", ""));
    assert!(is_cited("2. 更新日志", "采用", "change_log = ''"));

    assert!(!is_cited("2. 更新日志", "采用", "") && !is_cited("2. arXiv lists", "采用", ""));
    assert!(
        !is_cited("IX. 升档棒", "v1.0：采用", "") && !is_cited("3. 分歧", "D195：存疑，见", "")
    );
    assert!(!is_cited("IX. Serving", "采用", "change_log = 'IX'"));
}

#[test]
fn resources_in_a_briefing_are_not_folded_as_sources() {
    let folds = |title: &str| {
        let text = format!("{}\n## {title}\n\n{}", briefing("v1"), "- H100\n".repeat(500));
        let site = Site::without_doc().with("inbox/a.md", text).built();
        let page = site.page(&each(&site.graph()["briefings"], "url")[0]);
        page.texts("details").iter().any(|folded| folded.contains("H100"))
    };
    assert!(folds("Sources") && !folds("GPU resources"));
}

#[test]
fn the_released_urls_and_keys_of_editions_hold() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released/editions");
    let files = files_in(&fixture).into_iter();
    let site = files.fold(Site::empty(), |site, (path, bytes)| site.with(&path, bytes)).built();
    for url in site.read("urls.txt").lines() {
        assert!(site.has(&format!("public/{url}")), "{url}");
    }
    let graph = site.graph();
    assert_eq!(each(&graph["docs"][0]["versions"], "edition"), ["morning", "evening"]);
    assert_eq!(each(&graph["briefings"], "baseline_edition"), ["morning"]);
}
