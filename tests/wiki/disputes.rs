//! Where each dispute stands, and what it is about.

use serde_json::{Value, json};

use crate::support::{Site, each};

/// A doc whose §3 has these texts in v3.1, v3.2 and so on.
fn with_versions(texts: &[&str]) -> Site {
    let doc = |version: usize| {
        let text = texts[version - 1];
        format!(
            "# kb\n\n版本：v3.{version} 2026-09-{}\n\n## 1. 全景\n\n## 3. 争议\n\n{text}\n",
            10 + version
        )
    };
    let site = Site::of_doc(&doc(texts.len()));
    (1..texts.len())
        .for_each(|version| site.write(&format!("versions/{version}.md"), doc(version)));
    site
}

fn statuses(site: &Site) -> Vec<String> {
    let describe = |dispute: &Value| {
        let known = ["status", "merged_into", "status_version"].map(|key| dispute[key].as_str());
        known.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    site.graph()["docs"][0]["disputes"].as_array().unwrap().iter().map(describe).collect()
}

const OPEN: &str = "- **D1**：口径不一\n- **D2**：日期不一，参见 D3";

#[test]
fn the_docs_own_words_give_a_status_and_its_version() {
    for (later, expected) in [
        ("- **D1**：口径不一 → ✅ 已闭合\n- **D2**：日期不一", ["closed v3.2", "open"]),
        (
            "- **D1**：~~口径不一~~ 已撤销\n- **D2**：日期不一（沿用闭合）",
            ["withdrawn v3.2", "open"],
        ),
        ("- **D1**：口径不一\n  - 状态：并入 D2\n- **D2**：日期不一", ["merged D2 v3.2", "open"]),
        ("- **D2**：日期不一\n\n### 已解决\n\n- **D1**：口径不一", ["closed v3.2", "open"]),
        (&format!("{OPEN}\n\n## §IX 变更日志\n\n1. v3.2：D2 已闭合"), ["open", "closed v3.2"]),
    ] {
        let reworded = later.replace("不一", "有出入");
        assert_eq!(statuses(&with_versions(&[OPEN, later, &reworded]))[..2], expected, "{later}");
    }
}

#[test]
fn a_dispute_can_reopen_and_nothing_is_known_of_a_stub() {
    let closed = OPEN.replace("口径不一", "口径不一（已闭合）");
    assert_eq!(statuses(&with_versions(&[OPEN, &closed, OPEN])), ["open v3.3", "open", ""]);
    assert_eq!(statuses(&with_versions(&[&closed]))[0], "closed", "when it closed is unknown");
}

#[test]
fn a_briefing_closes_a_dispute_by_saying_so_but_not_by_advising_it() {
    let briefed = |text: &str| {
        let briefing = format!("# 简报 2026-09-11\n\n底本：v3.1\n\n{text}\n");
        statuses(&with_versions(&[OPEN, OPEN]).with("inbox/a.md", briefing))[0].clone()
    };
    assert_eq!(briefed("D1 已解决，两个口径其实相同。"), "closed");
    assert_eq!(briefed("沿用闭合：D1-D2 v3.1 全部沿用稳态"), "open");
    assert_eq!(briefed("争议处置：\n\n- D1：并入 D2"), "open");
}

const BRIEFING: &str = "# 简报 2026-09-11\n\n底本：v3.1\n\n## 条目\n\n\
    ### 增量 1：Heron 与 vLLM 的冷启动对比\n\n#### Egret 加入基金会\n\n正文。\n\n建议归入章节：§1\n\n\
    ### 增量 2：2609.00002 Osprey · 给 vLLM 的调度器\n\n建议归入章节：§1\n\n\
    ### 增量 3：2609.00003 Plover\n\n建议归入章节：§1\n\n## 待核\n\n\
    ### D5：Heron 的冷启动数字是自测的\n\n- 影响：与 2609.00003 形成体系\n- 建议：标注为自测\n\n\
    ### D6：Egret 的公告找不到\n\n\
    ### D7：2609.00002 只测了 Heron\n\n\
    ### D8：vLLM 的许可证\n\n";

#[test]
fn a_dispute_is_about_the_item_that_its_title_names() {
    let graph = with_versions(&[""]).with("inbox/a.md", BRIEFING).graph();
    let items = &graph["briefings"][0]["items"];
    assert_eq!(each(items, "id"), ["a#item-1", "a#item-2", "a#item-3"]);
    let disputes = [0, 1, 2].map(|item| items[item]["disputes"].clone());
    assert_eq!(disputes, [json!(["D5", "D6"]), json!(["D7"]), json!([])]);
}

#[test]
fn only_an_open_dispute_on_a_paper_marks_it() {
    let is_marked = |entry: &str| {
        let site = with_versions(&["", entry]).with("inbox/a.md", BRIEFING).built();
        site.page("papers/index.html")
            .texts("tr")
            .iter()
            .filter(|row| row.contains("有争议"))
            .count()
    };
    assert_eq!(is_marked(""), 1, "2609.00003 is only background");
    assert_eq!(is_marked("- D7：Osprey 只测了一种 → 已闭合"), 0);
    assert_eq!(is_marked("- D7：Osprey 只测了一种 → 并入 D8"), 1);
}

#[test]
fn only_a_second_subject_redefines_a_dispute() {
    let warnings = |entry: &str| {
        let site = with_versions(&[entry]).with("inbox/a.md", BRIEFING);
        each(&site.json(&["check", "--format", "json"]), "code")
    };
    for entry in
        ["- D5：冷启动只有厂商测过", "- D5：Heron 需复现 → 已闭合", "- D5：已闭合（复现无误）"]
    {
        assert_eq!(warnings(entry), [""; 0], "{entry}");
    }
    assert_eq!(warnings("- D5：量化后的精度数字待核实"), ["dispute-redefined"]);
}
