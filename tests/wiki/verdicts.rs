//! What the doc must say of an item for it to land, and that every output gives the same verdict.

use serde_json::Value;

use crate::support::{Site, each, shared_site};

const LANTERN: &str = "arXiv 2610.00111 Lantern · 吞吐 3.1×";

pub fn doc(label: &str, text: &str) -> String {
    format!(
        "# kb\n\n版本：{label}\n\n## 1. 全景\n\n### (1) 引擎\n\n旧文。\n\n### (2) 调度\n\n旧文。\n\n{text}\n"
    )
}

fn site(title: &str, filing: &str, text: &str) -> Site {
    let briefing = format!(
        "# 简报 2026-10-02\n\n底本：v1.0\n\n### 增量 1：{title}\n\n建议归入章节：{filing}\n"
    );
    Site::of_doc(&doc("v1.1", text))
        .with("versions/a.md", doc("v1.0", ""))
        .with("inbox/b.md", briefing)
}

fn lantern(text: &str) -> Site {
    site("arXiv 2610.00111 Lantern", &format!("§1.(2) 调度（新增 \"{LANTERN}\"）"), text)
}

fn filing(site: &Site) -> Value {
    site.graph()["briefings"][0]["items"][0]["filed_under"][0].clone()
}

#[test]
fn only_an_assertion_lands_a_paper_and_each_status_quotes_it() {
    for (text, status) in [
        ("Lantern（arXiv:2610.00111）未能复现，不采纳。", "declined"),
        ("Lantern was retracted, so we leave it out.", "declined"),
        ("arXiv 2610.00111 Lantern · 吞吐 3.1×，经核实有误。", "declined"),
        ("Lantern（arXiv:2610.00111）只测了一种硬件，暂不收录。", "pending"),
        ("#### 待读\n\n- arXiv:2610.00111", "pending"),
        ("#### To review\n\n- arXiv:2610.00111", "pending"),
        ("Lantern（arXiv:2610.00111）吞吐 1.3×。", "differs"),
        ("Lantern（arXiv:2610.00111）按队列长度调度。", "landed"),
        ("Lantern（arXiv:2610.00111）吞吐 3.1×，不引入误差，也不采用缓存。", "landed"),
        ("Lantern（arXiv:2610.00111）号称吞吐 3.1×，但基线没调过。", "pending"),
        ("Lantern 把吞吐提高到 3.1 倍。", "landed"),
        ("Lantern（arXiv:2610.00111）不需要重新训练，吞吐 3.1×。", "landed"),
        ("Lantern（arXiv:2610.00111）吞吐 3.1×，尚未开源。", "landed"),
    ] {
        let filing = filing(&lantern(text));
        assert_eq!(filing["status"], status, "{text}");
        let quoted = each(&filing["evidence"], "text");
        assert!(
            !quoted.is_empty() && quoted.iter().all(|quote| text.contains(quote)),
            "{text}: {quoted:?}"
        );
    }
}

#[test]
fn a_price_is_a_figure_and_chinese_words_are_traced() {
    let status = |wording: &str, text| {
        filing(&site("甲", &format!("§1.(2)（新增 \"{wording}\"）"), text))["status"].clone()
    };
    assert_eq!(status("单价降到 8 美元", "单价降到 8 美元。"), "landed");
    assert_ne!(status("单价降到 8 美元", "单价降到 9 美元。"), "landed");
    assert_eq!(
        status("冷热请求分队列 · 减少排队抖动", "把冷热请求分队列，可以减少排队抖动。"),
        "landed"
    );
    assert_eq!(status("冷热请求分队列 · 减少排队抖动", "新旧会话各走一条通道。"), "untraceable");
}

#[test]
fn what_is_declined_or_elsewhere_is_folded_with_the_reason_and_what_differs_stays() {
    let declined = lantern("Lantern（arXiv:2610.00111）未能复现，不采纳。").built();
    let page = declined.page("kb/pending.html");
    assert_eq!(
        page.texts(".rejected-list .doc-says q"),
        ["Lantern（arXiv:2610.00111）未能复现，不采纳"]
    );
    assert!(page.texts(".pending-list .entry").is_empty());
    for arguments in [&["pending"][..], &["show", "b#item-1"]] {
        assert!(declined.run(arguments).assert_ok().out.contains("未能复现"), "{arguments:?}");
    }

    let moved = lantern(&format!("### (3) 缓存\n\n{LANTERN}")).built();
    assert!(moved.page("kb/pending.html").text(".elsewhere-list").contains("§1.(3)"));
    moved.run(&["decide", "b#item-1", "done"]).assert_ok();
    assert!(moved.built().page("kb/pending.html").texts(".elsewhere-list").is_empty());

    let differs = lantern("Lantern（arXiv:2610.00111）吞吐 1.3×。").built();
    assert!(differs.page("kb/pending.html").text(".pending-list").contains("吞吐 1.3×"));
}

#[test]
fn a_summary_says_that_a_filing_lands_only_where_it_does() {
    let summary = |text: &str| {
        let site = lantern("");
        site.commit("2026-10-02");
        site.write("kb.md", doc("v1.2", text));
        site.run(&["preview", "--base", "HEAD"]).assert_ok();
        site.read("preview/summary.md")
    };
    assert!(summary(LANTERN).contains("Pending filings that land"));
    let elsewhere = summary(&format!("### (3) 缓存\n\n{LANTERN}"));
    assert!(elsewhere.contains("elsewhere, in") && !elsewhere.contains("that land"), "{elsewhere}");
}

#[test]
fn a_proposed_section_is_not_the_one_that_has_its_number() {
    let proposed = |text| site("arXiv 2610.00111 Lantern", "新增 §1.(2) 图检索", text);
    let waiting = filing(&proposed(""));
    assert_eq!([&waiting["section"], &waiting["new_section"]], ["1", "§1.(2) 图检索"]);
    proposed("").run(&["check", "--strict"]).assert_ok();
    let added = filing(&proposed("### (3) 图检索\n\nLantern（arXiv:2610.00111）沿图检索。"));
    assert_eq!([&added["section"], &added["status"]], ["1.(3)", "landed"]);
}

#[test]
#[ignore = "needs the shared data"]
fn pasting_a_wording_of_the_team_changes_no_other_item() {
    const DOC: &str = "organized/knowledge/llm-infra.md";
    let site = shared_site("team");
    let items = || {
        let graph = site.graph();
        let briefings = graph["briefings"].as_array().unwrap().iter();
        Vec::from_iter(briefings.flat_map(|briefing| briefing["items"].as_array().unwrap().clone()))
    };
    let (text, before, mut pasted) = (site.read(DOC), items(), 0);
    for item in &before {
        for filing in item["filed_under"].as_array().unwrap() {
            let number = filing["section"].as_str().unwrap().strip_prefix("1.").unwrap_or("(5)");
            let heading =
                text.lines().find(|line| line.starts_with(&format!("### {number}"))).unwrap();
            for wording in each(&filing["wordings"], "text") {
                site.write(DOC, text.replace(heading, &format!("{heading}\n\n{wording}")));
                for (old, new) in before.iter().zip(items()).filter(|(old, _)| *old != item) {
                    let statuses = |item: &Value| each(&item["filed_under"], "status");
                    assert_eq!(statuses(old), statuses(&new), "{}, after {wording}", old["title"]);
                }
                pasted += 1;
            }
        }
    }
    assert!(pasted > 20, "only {pasted} wordings");
}
