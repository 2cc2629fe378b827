//! What a dispute marks, and how it is closed.

use crate::support::{CONFIG, Site, each, shared_site};
use crate::verdicts::doc;

fn site(entries: &str, briefing: &str) -> Site {
    let with = |label, entries| doc(label, &format!("## 3. 争议\n\n{entries}"));
    Site::of_doc(&with("v1.1", entries))
        .with("versions/a.md", with("v1.0", ""))
        .with("inbox/a.md", format!("# 简报 2026-10-01\n\n底本：v1.0\n\n{briefing}\n"))
}

fn item(title: &str) -> String {
    format!("### 增量 1：{title}\n\n建议归入章节：§1.(1)\n\n")
}

#[test]
fn an_entry_that_only_closes_keeps_the_title_and_is_not_new() {
    let site = site("- **D213**：已闭合", &format!("{}### D213：适用范围待核", item("甲"))).built();
    let dispute = &site.graph()["docs"][0]["disputes"][0];
    assert_eq!([&dispute["title"], &dispute["status"]], ["适用范围待核", "closed"]);
    let changes = site.json(&["diff", "v1.0", "v1.1", "--format", "json"]);
    assert_eq!(
        changes["disputes"],
        serde_json::json!({ "added": [], "closed": ["D213"], "removed": [] })
    );
    assert_eq!(site.page("kb/versions/v1.1.html").texts(".summary dt"), ["章节", "了结争议"]);
}

#[test]
fn the_line_that_its_page_gives_closes_a_dispute_and_a_near_miss_is_reported() {
    let briefing = format!("{}### D5：口径不一", item("甲"));
    let line = site("", &briefing).built().page("kb/disputes/D5.html").text(".how-to-close code");
    let closed = site(&line, &briefing);
    assert_eq!(closed.graph()["docs"][0]["disputes"][0]["status"], "closed");
    closed.run(&["check", "--strict"]).assert_ok();
    for entry in ["- D5：已澄清", "- D5：口径不一 → fixed", "- D5：口径不一 ✅"] {
        let said = site(entry, &briefing).problems();
        assert!(said.contains("unread-verdict") && said.contains("→ 已闭合"), "{entry}: {said}");
    }
    site("- D5：口径不一，已确认的只有一家", &briefing).run(&["check", "--strict"]).assert_ok();
}

#[test]
fn closing_one_of_two_disputes_with_an_id_leaves_the_others_marks() {
    let of = |name: &str, title: &str| format!("{}### D9：{title}\n\n见增量 1。", item(name));
    let site = site("- D9：甲系统精度损失未报告 → 已闭合", &of("甲系统", "甲系统精度损失未报告"))
        .with(
            "inbox/b.md",
            format!(
                "# 简报 2026-10-02\n\n底本：v1.0\n\n{}",
                of("乙系统", "乙系统质量损失口径不明")
            ),
        );
    assert!(site.problems().contains("dispute-redefined"));
    let pending = site.json(&["pending", "--format", "json"]);
    let filings = pending[0]["sections"][0]["filings"].as_array().unwrap().iter();
    let marked = filings.filter(|filing| !each(&filing["disputes"], "id").is_empty());
    assert_eq!(Vec::from_iter(marked.map(|filing| &filing["title"])), ["乙系统"]);
}

#[test]
fn a_dispute_is_not_about_an_item_that_it_excludes() {
    let site = site(
        "",
        &format!("{}### D5：Lantern 吞吐口径不一\n\n与增量 1 无关。", item("Lantern 吞吐口径")),
    );
    assert_eq!(each(&site.graph()["briefings"][0]["items"], "disputes"), ["[]"]);
}

#[test]
fn the_docs_own_sentence_is_marked_and_a_look_alike_is_not() {
    let text = "Lantern 的命中率是 7.6%。Lantern 已经开源。\n\n某次部署的失败率也是 7.6%。\n\n## 3. 争议\n\n- D5：Lantern 命中率 7.6% 未说明负载";
    let marked = |text: &str| {
        let site = Site::of_doc(&doc("v1.0", text))
            .with("site.toml", format!("{CONFIG}[topics]\nLantern = []\n"))
            .built();
        let section = site.graph()["docs"][0]["sections"][2]["url"].as_str().unwrap().to_owned();
        [&section, "topics/Lantern.html"].map(|page| site.page(page).texts(".dispute-mark").len())
    };
    assert_eq!(marked(text), [1, 1]);
    assert_eq!(marked(&format!("{text} → 已闭合")), [0, 0]);
}

#[test]
fn a_reading_time_is_no_figure() {
    let note =
        "Lantern: Next-Level Inference 22 min\n\nLantern 阅读时间 15 分钟\n\nLantern 冷启动 9 min";
    let site = Site::of_doc("# kb")
        .with("site.toml", format!("{CONFIG}[topics]\nLantern = []\n"))
        .with("notes/a.md", note);
    let shown = site.run(&["show", "Lantern"]).assert_ok().out;
    let figures = shown.split("## ").find(|part| part.starts_with("数字")).unwrap();
    assert!(
        figures.contains("9 min") && !figures.contains("22 min") && !figures.contains("15 分钟"),
        "{figures}"
    );
}

#[test]
#[ignore = "needs the shared data"]
fn the_teams_disputes_mark_only_their_subjects() {
    let site = shared_site("team");
    let figures = |topic| site.run(&["show", topic]).assert_ok().out;
    let marks = |topic, words: &str| {
        let lines = figures(topic);
        let lines = Vec::from_iter(
            lines.lines().filter(|line| line.contains(words) && line.contains(" — [")),
        );
        assert!(!lines.is_empty(), "{words}");
        lines.iter().filter_map(|line| Some(line.rsplit_once("· ⚠ ")?.1)).collect::<String>()
    };
    assert!(marks("SGLang", "SGLang 的 TTFT 是 85 ms").contains("D196"));
    assert!(marks("SGLang", "7.6%").contains("D213"));
    assert!(!marks("SGLang", "② SGLang PR #36513 + 1,885.68").contains("D213"));
}
