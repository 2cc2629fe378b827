//! What became of each proposal, and of each paper.

use crate::support::{Site, each};

fn doc(label: &str, day: u32, [first, second, listed]: [&str; 3]) -> String {
    format!(
        "# kb\n\n版本：{label} 2026-09-{day}\n\n## 1. 全景\n\n### (1) 甲\n\n见 {first}\n\n### (2) 乙\n\n见 {second}\n\n\
         ## 6. 附录\n\n### 6.99 索引\n\n#### 6.99.2 全部\n\n{listed}\n\n## §IX 日志\n\n加入了 {listed}\n"
    )
}

fn site(header: &str) -> Site {
    let item = |number, paper| {
        format!("### 增量 {number}：{paper} 条目{number}\n\n建议归入章节：§1.(1)\n\n")
    };
    let items: String = (1..)
        .zip(["2609.00001", "2609.00002", "2609.00003", "2609.00004", "无论文"])
        .map(|(n, paper)| item(n, paper))
        .collect();
    Site::of_doc(&doc("v3.47", 30, ["2609.00001 和 2609.00002", "2609.00003", "2609.00004"]))
        .with("versions/a.md", doc("v3.45", 27, ["2609.00001 和 2609.00009", "", ""]))
        .with("versions/b.md", doc("v3.46", 29, ["2609.00001 和 2609.00002", "", ""]))
        .with("inbox/a.md", format!("{header}\n\n## 条目\n\n{items}"))
}

fn statuses(site: &Site) -> Vec<String> {
    let graph = site.graph();
    let filings =
        graph["briefings"][0]["items"].as_array().unwrap().iter().map(|item| &item["filed_under"]);
    filings
        .map(|filings| format!("{} {}", each(filings, "status")[0], each(filings, "version")[0]))
        .collect()
}

#[test]
fn each_filing_has_the_first_status_that_fits() {
    let expected =
        ["already null", "landed v3.46", "elsewhere null", "pending null", "untraceable null"];
    assert_eq!(statuses(&site("# 简报\n\n底本：v3.45")), expected);
    assert_eq!(statuses(&site("# 简报 2026-09-28")), expected, "by date, without a baseline");
    assert_eq!(statuses(&site("# 简报\n\n底本：v3.46"))[1], "already null");
    assert_eq!(statuses(&site("# 简报\n\n底本：v3.40"))[0], "landed v3.45");
}

#[test]
fn without_the_docs_text_nothing_is_traceable() {
    let site = Site::without_doc()
        .with("inbox/a.md", "# 简报\n\n## 增量 1：2609.00001\n\n建议归入章节：§1.(1)\n");
    assert_eq!(statuses(&site), ["untraceable null"]);
}

#[test]
fn the_pending_page_lists_what_the_doc_has_yet_to_absorb() {
    let page = site("# 简报\n\n底本：v3.45").built().page("kb/pending.html");
    assert_eq!(page.texts(".pending-list h2"), ["§1.(1) 甲"]);
    assert_eq!(page.texts(".pending-list .entry"), ["2609.00004 条目4"]);
}

#[test]
fn a_paper_page_tells_when_it_was_briefed_entered_and_left() {
    let site = site("# 简报 2026-09-28").built();
    let entered = site.page("papers/2609.00002.html");
    assert_eq!(entered.texts("dt"), ["首次见于简报", "进入文档", "现在引用它的章节"]);
    assert_eq!(entered.texts("dd a"), ["简报 2026-09-28", "v3.46", "§1.(1) 甲"]);
    let left = site.page("papers/2609.00009.html");
    assert_eq!(
        [left.texts("dt"), left.texts("dd a")],
        [["现存最早的版本已引用", "移出文档"], ["v3.45", "v3.46"]]
    );
}

#[test]
fn a_section_that_is_turned_down_gets_no_filing() {
    let values = [
        ("不建议归入 §1.(1)、§1.(2)", ""),
        ("暂不归入（与 §1.(1) 重复）", ""),
        ("§1.(2)（而非 §1.(1)）", "1.(2)"),
        ("不要放 §1.(1)，放 §1.(2)", "1.(2)"),
        ("§1.(1)（不建议用于生产）+ §1.(2)", "1.(1) 1.(2)"),
    ];
    let item = |(number, (value, _))| format!("### 增量 {number}：甲\n\n建议归入章节：{value}\n\n");
    let items: String = (1..).zip(values).map(item).collect();
    let graph = site("").with("inbox/a.md", format!("# 简报\n\n{items}")).graph();
    let items = graph["briefings"][0]["items"].as_array().unwrap();
    let sections = items.iter().map(|item| each(&item["filed_under"], "section").join(" "));
    assert_eq!(Vec::from_iter(sections), values.map(|(_, expected)| expected));
    assert_eq!(items[2]["filed_under"][0]["wordings"], serde_json::json!([]));
}

#[test]
fn a_citation_that_is_struck_out_lands_nothing() {
    let status = |cited: &str| {
        let site = site("底本：v3.45").with("kb.md", doc("v3.47", 30, [cited, "", ""]));
        each(&site.graph()["briefings"][0]["items"][1]["filed_under"], "status")
    };
    assert_eq!([status("2609.00002"), status("~~2609.00002~~")], [["landed"], ["pending"]]);
}
