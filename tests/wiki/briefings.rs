//! A briefing's structure, from plain text and from Markdown.

use serde_json::{Value, json};

use crate::support::{Page, Site, each};

const PLAIN: &str = "简报（2026-09-28）

执行体：示例 窗口定义：一天（v3.44 之后） 底本：kb.md v3.45（早间）

状态摘要

  • 核心新增：① 甲（见 ② 条）② 乙

一、条目

增量 1：arXiv 2609.27746 KVSET（⭐⭐⭐⭐）

URL：https://arxiv.org/abs/2511.02230

可信度：★★★★★ — 与 2604.03143 对照

与活文档现有脉络的关系：§1.(8) 训练 已有

建议归入章节： - §1.(3) KV Cache · 新增（甲 - 乙） - §1.(2) 推理调度 · 邻接

承接稳态精修预备级锚定 #1：没有星级

建议归入章节：§3 共识与争议

二、争议

D195：前一条（⚠⚠⚬）

  • 建议：在 §1.(2) + §1.(3) 注明

⚠⚬ D196：后一条

  • 问题：待查

沿用闭合：D1-D194 见 §1.(9)

三、回顾

编号 内容 风险等级
D195 ⚠⚠⚬ 前一条 的 回顾 中
D190 ⚠ 更早的一条 低
";

const MARKDOWN: &str = "# 简报（2026-09-28）

> **执行体**：示例
> **窗口定义：**一天（v3.44 之后）
> **底本：**`kb.md` v3.45（早间）

## 状态摘要

- **核心新增**：甲、乙

## 一、条目

### 增量 1：arXiv 2609.27746 KVSET（⭐⭐⭐⭐）

**URL**：https://arxiv.org/abs/2511.02230
**可信度**：★★★★★ — 与 2604.03143 对照

**建议归入章节**：
- §1.(3) KV Cache · 新增
- §1.(2) 推理调度 · 邻接

**与活文档现有脉络的关系**：§1.(8) 训练 已有

### 承接稳态精修预备级锚定 #1：没有星级

- **建议归入章节：**§3 共识与争议
- **另见**：§1.(9)

## 二、争议

### D195：前一条（⚠⚠⚬）

- **建议**：在 §1.(2) + §1.(3) 注明

### ⚠⚬ D196：后一条

- **问题**：待查

## 三、回顾

| 编号 | 内容 | 风险等级 |
|---|---|---|
| D195 | 前一条的回顾 | 中 |
| D190 | 更早的一条 | 低 |
";

fn structure(name: &str, text: &str) -> Value {
    let graph = Site::without_doc().with(name, text).graph();
    let (briefing, disputes) = (&graph["briefings"][0], &graph["docs"][0]["disputes"]);
    let item = |item: &Value| {
        json!([item["title"], item["stars"], item["papers"], each(&item["filed_under"], "section")])
    };
    let dispute = |dispute: &Value| {
        json!([
            dispute["id"],
            dispute["title"],
            dispute["severity"],
            dispute["sections"],
            dispute["stub"]
        ])
    };
    json!({
        "header": [briefing["title"], briefing["date"], briefing["baseline"]],
        "items": briefing["items"].as_array().unwrap().iter().map(item).collect::<Vec<_>>(),
        "disputes": disputes.as_array().unwrap().iter().map(dispute).collect::<Vec<_>>(),
    })
}

fn page_of(text: &str) -> Page {
    Site::without_doc()
        .with("inbox/a.txt", format!("简报\n\n一、正文\n\n{text}\n"))
        .built()
        .page("briefings/inbox/a.html")
}

#[test]
fn both_forms_give_the_same_structure() {
    let expected = json!({
        "header": ["简报（2026-09-28）", "2026-09-28", "v3.45"],
        "items": [
            ["arXiv 2609.27746 KVSET", 4, ["2609.27746", "2511.02230"], ["1.(3)", "1.(2)"]],
            ["没有星级", null, [], ["3"]],
        ],
        "disputes": [["D190", "", null, [], true], ["D195", "前一条", "中", ["1.(2)", "1.(3)"], false], ["D196", "后一条", "⚠⚬", [], false]],
    });
    assert_eq!(structure("inbox/a.txt", PLAIN), expected);
    assert_eq!(structure("inbox/a.md", PLAIN), expected, "plain text under .md");
    assert_eq!(
        structure("inbox/a.txt", &PLAIN.replace("\n\n", "\n")),
        expected,
        "with no blank lines"
    );
    assert_eq!(structure("inbox/a.md", MARKDOWN), expected);
}

#[test]
fn the_page_has_contents_fields_cards_and_an_index_of_items() {
    let page =
        Site::without_doc().with("inbox/a.txt", PLAIN).built().page("briefings/inbox/a.html");
    assert_eq!(page.texts(".part h2"), ["状态摘要", "一、条目", "二、争议", "三、回顾"]);
    assert_eq!(page.texts(".contents li").len(), 8);
    assert_eq!(page.texts(".header strong"), ["执行体：", "窗口定义：", "底本："]);
    assert_eq!(page.texts(".written li"), ["① 甲（见 ② 条）", "② 乙"]);
    assert_eq!(
        page.texts(".card li")[..2],
        ["§1.(3) KV Cache · 新增（甲 - 乙）", "§1.(2) 推理调度 · 邻接"]
    );
    assert_eq!(page.links(".item-index .entry")[1], "没有星级 -> briefings/inbox/a.html#item-2");
    assert!(!page.text(".disputed").contains("沿用闭合"));
}

#[test]
fn rows_become_a_table_only_when_they_fit_in_one_way() {
    let fitting = page_of("并发数 vLLM (tok/s) 差距\n1 120 +4%\n10 650 +5%");
    assert_eq!(fitting.texts("th"), ["并发数", "vLLM (tok/s)", "差距"]);
    assert_eq!(fitting.texts("td"), ["1", "120", "+4%", "10", "650", "+5%"]);

    let shaped = page_of("指标 甲 乙\nTTFT 79ms 103ms\n输出吞吐 894 tok/s 413 tok/s");
    assert_eq!(shaped.texts("td"), ["TTFT", "79ms", "103ms", "输出吞吐", "894 tok/s", "413 tok/s"]);

    assert_eq!(page_of("指标\t甲\n输出 吞吐\t894 tok/s").texts("td"), ["输出 吞吐", "894 tok/s"]);
}

#[test]
fn a_pipe_table_and_a_numbered_list_are_recovered_from_one_line() {
    let table = page_of("  • 问题：如下： | 来源 | 时间 | |---|---| | 甲 | 三月 | | 乙 | 九月 |");
    assert_eq!(table.texts("li td"), ["甲", "三月", "乙", "九月"]);
    assert_eq!(
        page_of("三层： 1. 资源 2. 执行 3. 服务").texts(".prose ol li"),
        ["资源", "执行", "服务"]
    );
}

#[test]
fn a_long_inventory_starts_folded_and_only_lists_its_papers() {
    let rows = "inbox/a.md 提到 2609.27746 以及许多别的内容\n".repeat(40);
    let site = Site::without_doc()
        .with("inbox/a.txt", format!("简报\n\n一、检查过的来源清单\n\n{rows}"))
        .built();
    let page = site.page("briefings/inbox/a.html");
    assert!(page.text(".inventory").contains("2609.27746"));
    assert!(!page.attribute_names(".inventory").contains("open"));
    assert_eq!(site.page("papers/2609.27746.html").texts("details .mention").len(), 1);
}

#[test]
fn the_vocabulary_names_the_structure() {
    let config = "title = 'w'\n[[doc]]\nname = 'kb'\nbriefings = ['inbox']\n\
        [vocabulary]\nitem = ['Finding']\nfiled_under = ['File under']\nbaseline = ['Base']\ndispute_prefix = 'Q-'\n";
    let text = "# Brief\n\nBase: v2.1\n\n## Finding 1: Cache\n\nFile under: §1.(1)–(3)\n\n## 增量 1：不是\n\n## Q-7: Doubt\n\nD5\n";
    let graph = Site::configured(config).with("inbox/a.md", text).graph();
    let briefing = &graph["briefings"][0];
    assert_eq!(briefing["baseline"], "v2.1");
    assert_eq!(each(&briefing["items"], "title"), ["Cache"]);
    assert_eq!(each(&briefing["items"][0]["filed_under"], "section"), ["1.(1)", "1.(2)", "1.(3)"]);
    assert_eq!(each(&graph["docs"][0]["disputes"], "id"), ["Q-7"]);
}

#[test]
fn an_item_may_be_numbered_or_bold_but_a_count_is_no_item() {
    let text = "# 简报\n\n## 增量 6 条汇总\n\n### 1.1 增量 1：甲\n\n## 增量 2026 展望\n\n**增量 2：乙（⭐⭐）**\n\n**arXiv**：2609.27746\n";
    assert_eq!(
        structure("inbox/a.md", text)["items"],
        json!([["甲", null, [], []], ["乙", 2, ["2609.27746"], []]])
    );
}

#[test]
fn stars_count_with_a_remark_after_them() {
    let site = Site::without_doc().with(
        "inbox/a.md",
        "## 增量 1：KVSET（⭐⭐⭐）（补）\n\n## 增量 2：仓库（12k ⭐）的用法\n",
    );
    assert_eq!(each(&site.graph()["briefings"][0]["items"], "stars"), ["3", "null"]);
}

#[test]
fn titles_and_gists_show_what_is_struck_out_or_raised() {
    let text = "# 占 2<sup>10</sup> MB\n\n## 增量 1：快 ~~5×~~ 3×\n\n**核心论点**：~~已复现~~ 无法复现\n\n\
        ## 三、矛盾\n\n### D1：~~79ms~~ 97ms 是否已解决\n\n**建议**：~~删去~~ 保留\n\n### D2：~~硬件不明~~\n\n### D3：~~单位不明~~ 已撤销";
    let site = Site::without_doc().with("inbox/a.md", text).built();
    let graph = site.graph();
    let briefing = &graph["briefings"][0];
    assert_eq!(
        [&briefing["title"], &briefing["items"][0]["title"]],
        ["占 2^10 MB", "快 ~~5×~~ 3×"]
    );
    assert_eq!(
        each(&graph["docs"][0]["disputes"], "title"),
        ["~~79ms~~ 97ms 是否已解决", "硬件不明", "单位不明"]
    );
    let page = site.page("briefings/inbox/a.html");
    assert_eq!(page.texts("h1 sup"), ["10"]);
    assert_eq!(page.texts(".gist"), ["~~已复现~~ 无法复现"]);
    assert!(site.read("public/kb/disputes/D1.html").contains("~~删去~~ 保留"));
}
