//! A paper's page, and the paper index.

use serde_json::json;

use crate::support::{CONFIG, Site};
use crate::topics::briefing;

fn with_cards() -> Site {
    let long = "很长的摘要。".repeat(20);
    Site::of_doc("# kb v1.0\n\n## 1. 缓存\n\n见 2609.27746。")
        .with("notes/1-2609-27746.md", format!("---\n主分类: \"llm-infra\"\n---\n# 甲\n\n**被引**：1,097\n**sort:** x\n\n**摘要**：{long}"))
        .with("notes/2-2604-03143.md", "# 乙\n\n- **主分类：**\u{3000}agent\u{3000}· **被引**：52\n\n这是**重点**：不是字段。")
}

#[test]
fn a_papers_page_quotes_what_its_item_says() {
    let item = "### 增量 1：arXiv 2609.27746 甲\n\n**来源**：某处\n\n**要点**：\n\n- 在线估算\n- 不用仿真\n\n\
        **核心论点**：容量可以算出来。\n\n**可信度**：★★★";
    let site = with_cards().with("inbox/a.md", briefing("2026-09-28", item)).built();
    let page = site.page("papers/2609.27746.html");
    let said: Vec<_> = page.texts(".card .prose")[0].split_whitespace().collect();
    assert_eq!(said, ["核心论点：容量可以算出来。", "要点：", "在线估算", "不用仿真"]);
}

#[test]
fn a_cards_fields_come_from_its_front_matter_and_its_bold_labels() {
    let papers = &with_cards().graph()["papers"];
    assert_eq!(papers[0]["fields"], json!({ "主分类": "agent", "被引": "52" }));
    assert_eq!(
        ["主分类", "被引", "sort"].map(|name| &papers[1]["fields"][name]),
        ["llm-infra", "1,097", "x"]
    );
}

#[test]
fn short_fields_are_columns_beside_the_sections_and_whether_the_doc_has_it() {
    let page = with_cards().built().page("papers/index.html");
    assert_eq!(page.texts("th")[2..7], ["主分类", "被引", "sort", "章节", "在文档中"]);
    assert_eq!(page.attributes("th", "data-key")[2..5], ["主分类", "被引", "card.sort"]);
    let cells = page.texts("td");
    assert_eq!(cells[2..7], ["llm-infra", "1,097", "x", "§1 缓存", "是"]);
    assert_eq!(cells[11..16], ["agent", "52", "", "", "否"]);
}

#[test]
fn with_several_docs_a_section_says_which_it_is_in() {
    let site = with_cards()
        .with("site.toml", format!("{CONFIG}[[doc]]\npath = 'agent.md'\n"))
        .with("agent.md", "# agent\n\n## 1. 缓存\n\n见 2609.27746 与 2604.03143。")
        .built();
    assert!(
        site.page("papers/2609.27746.html").texts("dd").contains(&"kb §1 缓存 · agent §1 缓存")
    );
    let index = site.page("papers/index.html");
    for choice in ["kb §1 缓存", "agent §1 缓存", "不在 kb"] {
        assert!(index.texts("option").contains(&choice), "{choice}");
    }
}

#[test]
fn of_a_survey_a_paper_quotes_only_its_own_point() {
    let ids = Vec::from_iter((10..40).map(|serial| format!("2609.000{serial}")));
    let points: String = ids.iter().map(|id| format!("- {id} 的要点\n")).collect();
    let survey = format!(
        "# 简报\n\n## 增量 1：综述\n\n**arXiv 号**：{}\n\n**要点**：\n\n{points}",
        ids.join("、")
    );
    let page =
        Site::without_doc().with("inbox/a.md", survey).built().page("papers/2609.00011.html");
    assert_eq!(page.texts(".card .prose li"), ["2609.00011 的要点"]);
}

#[test]
fn a_paper_that_a_note_lists_shows_its_own_entry_and_no_other() {
    let list = "1. **Heron**\n   - 链接: https://arxiv.org/abs/2609.00001\n   - 说明：甲\n\n\
        **[Osprey](https://arxiv.org/abs/2609.00002)**\n- 说明：乙\n\n\
        | 论文 | 说明 |\n|-|-|\n| 2609.00003 | 丙 |\n| 2609.00004 | 丁 |\n\n\
        - 2609.00005\n- 2609.00006 的说明：戊";
    let site = Site::of_notes().with("notes/a.md", list).built();
    let said = ["1", "2", "4", "5"].map(|serial| {
        let texts =
            site.page(&format!("papers/2609.0000{serial}.html")).texts(".card .prose").concat();
        String::from_iter(texts.chars().filter(|&c| "甲乙丙丁戊".contains(c)))
    });
    assert_eq!(said, ["甲", "乙", "丁", ""]);
}

/// What a paper's page quotes of one item.
fn quoted_of(item: &str, id: &str) -> String {
    let site = Site::without_doc().with("inbox/a.md", briefing("2026-09-28", item)).built();
    site.page(&format!("papers/{id}.html"))
        .texts(".card .prose")
        .concat()
        .split_whitespace()
        .collect()
}

#[test]
fn a_paper_gets_its_own_verdict_from_an_item_that_gives_one_for_each() {
    let item = "### 增量 1：两篇\n\n**arXiv 号**：2609.00005、2609.00006\n\n\
        #### Heron（2609.00005）\n\n**核心论点**：已复现\n\n**要点**：比 2609.00006 省\n\n\
        #### Osprey（2609.00006）\n\n**核心论点**：无法复现";
    assert_eq!(quoted_of(item, "2609.00005"), "核心论点：已复现要点：比2609.00006省");
    assert_eq!(quoted_of(item, "2609.00006"), "核心论点：无法复现");
}

#[test]
fn key_points_are_quoted_up_to_the_next_field() {
    let item = "### 增量 1：2609.00005\n\n**要点**：\n\n两项结果\n\n- 更快\n- URL：见仓库\n- 只测了小模型\n\n\
        另有一段\n\n**工程含义**：不是要点";
    assert_eq!(quoted_of(item, "2609.00005"), "要点：两项结果更快URL：见仓库只测了小模型另有一段");
}

#[test]
fn a_cards_values_are_what_they_stand_for_and_its_own() {
    let card = "---\nvenue: \"OSDI\" # checked\nrating: 4.10 # of 5\nstatus: >-\n  read\n  twice\nnote: 'it''s'\norg: ~\n---\n\
        # 甲\n\n**主分类**：agent、**年份**：2026。\n\n- 对比 2609.00002\n  - **被引**：52\n\n\
        ## 乙（2609.00003）\n\n**状态**：撤稿\n\n## 其他\n\n**代码**：有";
    let papers = &Site::of_notes().with("notes/1-2609-00001.md", card).graph()["papers"];
    let expected = json!({
        "venue": "OSDI", "rating": "4.10", "status": "read twice", "note": "it's",
        "主分类": "agent", "年份": "2026", "代码": "有",
    });
    assert_eq!(papers[0]["fields"], expected);
}

#[test]
fn the_other_lines_of_a_flat_list_are_no_part_of_a_papers_entry() {
    let note = "## 甲\n\n- 链接：2609.00001\n- 别的引擎发布了\n\n## 乙\n\n- Chen et al.\n- 链接：2609.00002\n- 说明：更快";
    let site = Site::of_notes().with("notes/a.md", note).built();
    let lines = |id| site.page(&format!("papers/{id}.html")).texts(".card .prose li").len();
    assert_eq!(["2609.00001", "2609.00002"].map(lines), [0, 3]);
}

#[test]
fn a_quote_that_is_cut_within_struck_out_text_still_shows_what_is_struck() {
    let long = "很长的话".repeat(30);
    let site = Site::of_notes().with("notes/a.md", format!("~~{long}~~ 见 2609.00001 ~~{long}~~"));
    let quote = site.built().page("papers/2609.00001.html").text(".quote");
    let standing: Vec<_> = quote.split("~~").step_by(2).collect();
    assert_eq!(standing, ["…", " 见 2609.00001 ", "…"]);
}

#[test]
fn a_list_under_a_label_is_its_value() {
    let card = "# 甲\n\n**标签**：\n- 缓存\n- 调度\n\n**元数据**：\n- **作者**：\n  - 乙\n  - 丙\n- **代码**：\n- 别的话";
    let papers = &Site::of_notes().with("notes/1-2609-00001.md", card).graph()["papers"];
    assert_eq!(papers[0]["fields"], json!({ "标签": "缓存 / 调度", "作者": "乙 / 丙" }));
}

#[test]
fn a_card_among_an_items_sources_does_not_make_it_about_that_paper() {
    let item = "### 增量 1：甲\n\n**来源**：paper_card 1";
    let graph = with_cards().with("inbox/a.md", briefing("2026-09-28", item)).graph();
    assert_eq!(graph["briefings"][0]["items"][0]["papers"], json!([]));
}

#[test]
fn an_item_that_names_no_other_paper_is_about_the_one_that_is_its_source() {
    let items = "### 增量 1：甲（⭐⭐）\n\n**来源**：https://arxiv.org/abs/2609.00001\n\n**要点**：更快\n\n\
        ### 增量 2：乙\n\n**来源**：arXiv:2609.00002\n\n\
        ### 增量 3：丙\n\n**来源**：某博客，其中引用 2609.00003\n\n\
        ### 增量 4：2609.00004\n\n**来源**：2609.00005\n\n\
        ### 增量 5：丁\n\n**来源**：丁（arXiv:2609.00006）、2609.00007 与 2609.00008 的作者博客\n\n\
        ### 增量 6：戊\n\n**来源**：\n\n- arXiv:2609.00009";
    let site = Site::without_doc().with("inbox/a.md", briefing("2026-09-28", items)).built();
    let graph = site.graph();
    let papers =
        graph["briefings"][0]["items"].as_array().unwrap().iter().map(|item| &item["papers"]);
    assert_eq!(
        json!(Vec::from_iter(papers)),
        json!([
            ["2609.00001"],
            ["2609.00002"],
            [],
            ["2609.00004"],
            ["2609.00006", "2609.00007"],
            ["2609.00009"]
        ])
    );
    assert_eq!(graph["papers"][0]["title"], "甲");
    assert_eq!(site.page("papers/2609.00001.html").text(".card .prose").trim(), "要点：更快");
}
