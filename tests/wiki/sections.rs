//! How a doc is cut into sections, and how each keeps its identity.

use crate::support::{Site, each};

fn outline(text: &str) -> Vec<String> {
    let graph = Site::of_doc(text).built().graph();
    let [numbers, titles, urls] =
        ["number", "title", "url"].map(|field| each(&graph["docs"][0]["sections"], field));
    (0..urls.len())
        .map(|at| {
            format!(
                "{} {} {}",
                numbers[at],
                titles[at],
                urls[at].trim_start_matches("kb/sections/")
            )
        })
        .collect()
}

fn redirect(site: &Site, url: &str) -> String {
    site.page(url).links("main a")[0].split(" -> ").nth(1).unwrap().to_owned()
}

#[test]
fn every_spelling_of_a_heading_is_the_same_section() {
    for outer in ["## 1. 全景", "## §1 全景", "## 一、全景"] {
        for inner in [
            "### (3) KV Cache\n\n",
            "### （3）KV Cache\n\n",
            "### 1.(3) KV Cache\n\n",
            "### §1.(3) KV Cache\n\n",
            "**(3) KV Cache**：",
        ] {
            let text = format!("# kb\n\n{outer}\n\n{inner}正文\n");
            assert_eq!(outline(&text), ["1 全景 1.html", "1.(3) KV Cache 1-3.html"], "{text}");
            assert_eq!(
                Site::of_doc(&text).built().page("kb/sections/1-3.html").text(".dated"),
                "正文"
            );
        }
    }
}

#[test]
fn a_flattened_doc_has_the_same_sections() {
    let text = "kb v3.1\n\n一、全景\n\n(1) 引擎\n\n  • 要点\n\n(3) KV Cache\n\n正文。\n\n§IX 变更日志\n\n记录。\n";
    assert_eq!(
        outline(text),
        ["1 全景 1.html", "1.(1) 引擎 1-1.html", "1.(3) KV Cache 1-3.html", "IX 变更日志 ix.html"]
    );
}

#[test]
fn the_two_outermost_levels_get_pages() {
    let text = "# kb\n\n## Papers\n\n### KV Cache\n\n#### Deep\n\n## 6. 附录\n\n### 6.99 索引\n\n#### 6.99.2 列表\n\n### 1. 不是第一节\n\n## Papers\n";
    let expected = [
        "null Papers papers.html",
        "null KV Cache kv-cache.html",
        "6 附录 6.html",
        "6.99 索引 6-99.html",
        "6.99.2 列表 6-99.html#6-99-2",
    ];
    let found = outline(text);
    assert_eq!(found[..5], expected);
    assert!(found[5].starts_with("null 1. 不是第一节 "));
    assert_eq!(found[6], "null Papers papers_2.html");
}

#[test]
fn a_plain_and_a_bracketed_number_never_share_a_page() {
    assert_eq!(
        outline("# kb\n\n## 1. 甲\n\n### 1.2 乙\n\n### (2) 丙\n")[1..],
        ["1.2 乙 1-2_2.html", "1.(2) 丙 1-2.html"]
    );
}

#[test]
fn disputes_are_defined_by_entries_under_section_3_only() {
    let text = "# kb\n\n## 1. 全景\n\n### (1) 引擎\n\n- D9：只是提到\n\n## 3. 共识与争议\n\n\
        - **D1：列表项**（⚠⚬）。见 §1.(1)\n\n**D2**：段落。后文\n\n| 编号 | 内容 |\n|-|-|\n| D3 | 表格行 |\n\n### D4：标题\n\n风险等级：高\n";
    let graph = Site::of_doc(text).built().graph();
    let disputes = &graph["docs"][0]["disputes"];
    assert_eq!(each(disputes, "title"), ["列表项", "段落", "表格行", "标题", ""]);
    assert_eq!(each(disputes, "severity"), ["⚠⚬", "null", "null", "高", "null"]);
    assert_eq!(disputes[0]["sections"][0], "1.(1)");
}

#[test]
fn a_stub_takes_the_title_that_its_citations_most_often_give() {
    let text = "# 简报\n\n§1.(6) 推理框架 + §1.(5) 收录时标注\n\n§1.(6) 长上下文 · 甲\n\n§1.(6) 长上下文 已锚定\n";
    let site = Site::without_doc().with("inbox/a.md", text).built();
    assert_eq!(each(&site.graph()["docs"][0]["sections"], "title"), ["", "长上下文"]);
    let page = site.page("kb/sections/1-6.html");
    assert_eq!(page.text(".callout .badge"), "仅被引用");
    assert_eq!(page.texts(".quote").len(), 3);
}

const BEFORE: &str = "# kb v3.1\n\n## 1. 全景\n\n### (1) 引擎\n\n引擎的正文写在这里。\n\n### (2) 量化\n\n把权重压到四位，精度几乎不变。\n\n### (3) 旧话题\n\n即将删除。\n\n## Tools\n\n工具的清单很长。\n";
const AFTER: &str = "# kb v3.2\n\n## 1. 全景\n\n### (1) 调度\n\n全新的一节。\n\n### (2) 引擎\n\n引擎的正文写在这里。\n\n### (4) 低比特\n\n把权重压到四位，精度几乎不变。\n\n## Software\n\n工具的清单很长。\n";

#[test]
fn an_old_number_leads_to_the_section_that_it_meant() {
    let briefing = "# 简报\n\n底本：v3.1\n\n## 正文\n\n§1.(2)，v3.2 §1.(2) 引擎 + §1.(1)\n";
    let site =
        Site::of_doc(AFTER).with("versions/v3.1.md", BEFORE).with("inbox/a.md", briefing).built();
    let links = site.page("briefings/inbox/a.html").links(".prose .section");
    assert_eq!(
        links,
        [
            "§1.(2) -> kb/sections/1-4.html",
            "§1.(2) -> kb/sections/1-2.html",
            "§1.(1) -> kb/sections/1-1.html"
        ]
    );
}

#[test]
fn a_permalink_follows_its_section_and_a_disused_path_redirects() {
    let site = Site::of_doc(BEFORE).built();
    let permalink = each(&site.graph()["docs"][0]["sections"], "permalink").remove(2);
    assert_eq!(redirect(&site, &permalink), "kb/sections/1-2.html");

    let site = site.with("versions/v3.1.md", BEFORE).with("kb.md", AFTER).built();
    assert_eq!(redirect(&site, &permalink), "kb/sections/1-4.html");
    assert_eq!(redirect(&site, "kb/sections/tools.html"), "kb/sections/software.html");
    assert_eq!(site.page("kb/sections/1-2.html").text("h1"), "§1.(2) 引擎");
    let removed = site.page(&redirect(&site, "kb/sections/1-3.html"));
    assert_eq!(removed.links(".callout a"), ["v3.2 -> kb/versions/v3.2.html"]);
}

#[test]
fn an_explicit_id_outranks_a_title() {
    let site = Site::of_doc("# kb v2\n\n## 乙 {#a}\n\n全变了\n\n## 甲\n\n另一节\n")
        .with("versions/v1.md", "# kb v1\n\n## 甲 {#a}\n\n原文\n");
    let diff = site.json(&["diff", "v1", "v2", "--format", "json"]);
    assert_eq!(
        [each(&diff["sections"], "title"), each(&diff["sections"], "change")],
        [["乙", "甲"], ["edited", "added"]]
    );
}

#[test]
fn a_passage_keeps_its_age_through_edits_and_moves() {
    let version = |label: &str, first: &str, second: &str| {
        format!("# kb {label}\n\n## 1. 甲\n\n老段落。\n\n{first}\n\n## 2. 乙\n\n{second}\n")
    };
    let (old, new) = ("命中率达到 78.6%，比去年高出许多。", "命中率达到 79.6%，比去年高出许多。");
    let site = Site::of_doc(&version("v4", "", new))
        .with("versions/v1.md", version("v1", "", ""))
        .with("versions/v2.md", version("v2", old, ""))
        .with("versions/v3.md", version("v3", new, ""))
        .built();
    assert_eq!(site.page("kb/sections/1.html").texts(".age a"), ["v1 已有"]);
    let page = site.page("kb/sections/2.html");
    assert_eq!(page.texts(".age span a"), ["v2 加入", "v3 修改"]);
    assert!(page.links(".age span a")[1].contains("kb/versions/v3.html"));
    assert_eq!(page.texts(".timeline .badge"), ["修改", "最早的版本"]);
}

#[test]
fn an_entry_may_be_decorated_but_a_sentence_defines_nothing() {
    let text = "# kb\n\n## 3. 争议\n\n- 争议 D1：甲\n- [x] D2：乙\n- **D3（已解决）**：丙\n- **[D4]** 丁\n\nD5 已在上一版关闭。\n";
    assert_eq!(
        each(&Site::of_doc(text).graph()["docs"][0]["disputes"], "title"),
        ["甲", "乙", "丙", "丁", ""]
    );
}
