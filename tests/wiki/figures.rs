//! The figures on a topic's page.

use crate::support::{Page, Site};
use crate::topics::{briefing, site};

fn two_briefings() -> Site {
    let first = "### 增量 1：多轮对话实测\n\n**来源**：notes/a.md；原始来源 甲报\n\n\
        | 指标 | vLLM | 对手 |\n|-|-|-|\n| TTFT（前缀） | 79ms | 103ms |\n| 并发 | 64 | 32 |\n| 许可 | 宽松 | 严格 |\n\n\
        ## 三、矛盾\n\n### D1：测量条件不明\n\n增量 1 没有注明硬件。";
    let second = "### 增量 1：再测\n\n**来源**：notes/a.md（来源：乙社 https://b.org/x）\n\n\
        vLLM 的 TTFT 是 79 ms 对 103 毫秒。别的引擎快 9%。vLLM 0.5 于 2026-09-01 发布。";
    site("# kb v1.0\n\n## 1. 引擎\n\nvLLM 的命中率是 41.2%。")
        .with("notes/a.md", "")
        .with("inbox/a.md", briefing("2026-09-28", first))
        .with("inbox/b.md", briefing("2026-09-30", second))
        .built()
}

#[test]
fn each_clause_or_row_with_a_figure_is_quoted_as_written() {
    let page = two_briefings().page("topics/vLLM.html");
    assert_eq!(
        page.texts(".words"),
        [
            "vLLM 的命中率是 41.2%",
            "指标 TTFT（前缀） vLLM 79ms 对手 103ms",
            "vLLM 的 TTFT 是 79 ms 对 103 毫秒",
            "指标 并发 vLLM 64 对手 32",
        ]
    );
}

#[test]
fn equal_figures_stand_together_with_their_sources_and_open_disputes() {
    let page = two_briefings().page("topics/vLLM.html");
    let group = page.texts(".figures")[1];
    let order =
        ["79ms", "2026-09-28", "D1", "甲报", "多轮对话实测", "79 ms", "2026-09-30", "乙社", "再测"];
    let places = order.map(|words| group.find(words).unwrap_or_else(|| panic!("{words}: {group}")));
    assert!(places.is_sorted(), "{group}");
    assert_eq!(group.matches("D1").count(), 1);
}

#[test]
fn a_closed_dispute_warns_of_nothing() {
    let doc = "# kb v1.1\n\n## 3. 共识与争议\n\n- **D1**：vLLM 的测量条件不明 → 已闭合";
    let page = two_briefings().with("kb.md", doc).built().page("topics/vLLM.html");
    assert_eq!(page.links(".dispute"), [""; 0]);
}

#[test]
fn a_figure_that_only_a_heading_ties_to_the_topic_says_so() {
    let body = "### 增量 1：两件事\n\n#### Dynamo 1.0\n\n- 冷启动快 7×\n\n\
        **与活文档的关系**：此前的方案快 3×\n\n#### 别的\n\n- 吞吐高 50%";
    let site = site("# kb").with("inbox/a.md", briefing("2026-09-28", body)).built();
    let page = site.page("topics/NVIDIA%20Dynamo.html");
    assert_eq!(page.texts(".words"), ["冷启动快 7×"]);
    assert_eq!(page.texts(".figure .badge"), ["据标题推断：Dynamo 1.0"]);
}

fn topic_of(note: &str) -> Page {
    site("# kb").with("notes/2026-09-28.md", note).built().page("topics/vLLM.html")
}

#[test]
fn what_is_struck_out_or_raised_stays_so_in_every_quote() {
    let note = "vLLM 有 ~~900 tok/s~~ 450 tok/s，占 2<sup>10</sup> MB。\n\n\
        ~~vLLM 快 5×，见 2609.00001~~\n\nvLLM 快 5×，见 2609.00001";
    let site = site("# kb").with("notes/2026-09-28.md", note).built();
    let page = site.page("topics/vLLM.html");
    assert_eq!(page.texts(".words mark"), ["450 tok/s", "5×"]);
    assert_eq!([page.texts(".words s"), page.texts(".words sup")], [["900 tok/s"], ["10"]]);
    assert_eq!(page.texts(".quote s"), ["900 tok/s", "vLLM 快 5×，见 2609.00001"]);
    assert_eq!(
        site.page("papers/2609.00001.html").texts(".quote"),
        ["~~vLLM 快 5×，见 2609.00001~~", "vLLM 快 5×，见 2609.00001"]
    );
    let said = &site.json(&["show", "vLLM", "--format", "json"])[0]["mentions"][0]["text"];
    assert_eq!(said, "vLLM 有 ~~900 tok/s~~ 450 tok/s，占 2^10 MB");
}

#[test]
fn a_row_is_no_repeat_of_one_under_other_headers() {
    let table = |columns| format!("| 指标 | {columns} |\n|-|-|-|\n| TTFT | 79ms | 103ms |\n\n");
    let page = topic_of(&["vLLM | TGI", "TGI | vLLM", "vLLM | TGI"].map(table).concat());
    assert_eq!(
        page.texts(".words"),
        ["指标 TTFT vLLM 79ms TGI 103ms", "指标 TTFT TGI 79ms vLLM 103ms"]
    );
}

#[test]
fn a_figure_is_credited_to_no_one_source_that_may_not_be_its_own() {
    let body = "### 增量 1：甲\n\n**来源**：a.md（原始来源 甲报）\n\n- b.md\n- 数据见 https://x.org\n\n**要点**：vLLM 快 2×\n\n\
        ### 增量 2：乙\n\n**来源**：c.md；原始来源 丙刊\n\n**关键数据**：\n\n- vLLM 快 3×\n\n\
        **与 v1.0 的关系**：\n\n- 此前 vLLM 快 4×";
    let site = site("# kb v1.0").with("inbox/a.md", briefing("2026-09-28", body)).built();
    let page = site.page("topics/vLLM.html");
    assert_eq!(page.texts(".words mark"), ["2×", "3×", "4×"]);
    assert_eq!(
        page.texts(".figure b"),
        ["来源：a.md（原始来源 甲报） + b.md", "来源：c.md；原始来源 丙刊"]
    );
}

#[test]
fn a_clause_with_the_name_is_no_inference_from_its_heading() {
    let page = topic_of("# 笔记\n\n## vLLM 实测\n\nvLLM 需要 11ms");
    assert_eq!([page.texts(".words").len(), page.texts(".figure .badge").len()], [1, 0]);
}

#[test]
fn a_price_is_a_figure_and_so_is_a_bare_number_under_a_unit() {
    let note = "vLLM 每小时 $2，耗电 700W。\n\n| 引擎 | 延迟（s） | 排名 |\n|-|-|-|\n| vLLM | 45 | 3 |\n\n\
        | 指标 | vLLM |\n|-|-|\n| 命中 | 85-92 |";
    assert_eq!(topic_of(note).texts(".words mark"), ["2", "700W", "45", "85", "92"]);
}

#[test]
fn a_clause_within_one_cell_repeats_the_same_clause_in_prose() {
    let long = "很长的话".repeat(40);
    let note = format!("vLLM 快 2×\n\n| 来源 | 摘要 |\n|-|-|\n| 甲 | {long}。vLLM 快 2×。{long} |");
    assert_eq!(topic_of(&note).texts(".quote .badge"), ["×2"]);
}

#[test]
fn an_entry_in_brackets_shows_that_it_is_cut_and_takes_no_figure_of_the_next() {
    let page = topic_of("都别信（厂商称；vLLM 快 3×；TGI 快 5×）");
    assert_eq!(page.texts(".words"), ["…vLLM 快 3×"]);
}

#[test]
fn a_header_keeps_its_exponent() {
    let page = topic_of("| 指标 | vLLM (10<sup>3</sup> tok/s) |\n|-|-|\n| 吞吐 | 16 |");
    assert_eq!(page.texts(".words"), ["指标 吞吐 vLLM (10^3 tok/s) 16"]);
}

#[test]
fn a_short_bare_number_after_a_name_may_be_its_release_and_is_left_out() {
    let note = "vLLM 需要 CUDA 12.8 与 Python ≥ 3.12。vLLM 的 MMLU 85.2，比 PyTorch 12.5× 快。vLLM 对 Transformers 1,885.68";
    assert_eq!(topic_of(note).texts(".words mark"), ["12.5×", "1,885.68"]);
}

/// Each figure of one item, with the source that it is credited to.
fn credits(item: &str) -> Vec<String> {
    let site = site("# kb")
        .with("inbox/a.md", briefing("2026-09-28", &format!("### 增量 1：甲\n\n{item}")));
    let page = &site.json(&["show", "vLLM", "--format", "json"])[0]["page"];
    let credit = |group: &serde_json::Value| {
        let said = &group["shown"][0];
        format!(
            "{} {}",
            said["quote"]["text"].as_str().unwrap(),
            said["source"].as_str().unwrap_or("?")
        )
    };
    page["figures"]["groups"].as_array().unwrap().iter().map(credit).collect()
}

#[test]
fn a_figure_is_credited_to_the_source_of_its_own_part_of_an_item() {
    let parts = "**来源**：甲报\n\nvLLM 1ms\n\n#### 一\n\n**来源**：乙社\n\nvLLM 2ms\n\n\
        #### 二\n\n- vLLM 3ms\n  - 来源：丙刊\n- vLLM 4ms";
    assert_eq!(
        credits(parts),
        ["vLLM 1ms 甲报", "vLLM 2ms 乙社", "vLLM 3ms 丙刊", "vLLM 4ms 甲报"]
    );
    assert_eq!(credits("#### 一\n\n**来源**：乙社\n\n别的\n\n#### 二\n\nvLLM 1ms"), ["vLLM 1ms ?"]);
    assert_eq!(credits("#### 出处\n\n- **来源**：乙社\n\n#### 二\n\nvLLM 1ms"), ["vLLM 1ms 乙社"]);
    assert_eq!(
        credits("**来源**：甲报\n\nvLLM 1ms（来源：乙社）。vLLM 2ms"),
        ["vLLM 1ms（来源：乙社） 乙社", "vLLM 2ms ?"]
    );
    let closing = "#### 一\n\nvLLM 1ms\n\n#### 二\n\n别的\n\n**来源**：乙社\n\n**可信度**：★";
    assert_eq!(credits(closing), ["vLLM 1ms 乙社"]);
    assert_eq!(credits("### 增量 2：vLLM 1ms\n\n**来源**：甲报"), ["增量 2：vLLM 1ms 甲报"]);
    assert_eq!(credits("**来源**：甲报\n\nvLLM 1ms\n\n**来源**：乙社"), ["vLLM 1ms 甲报 + 乙社"]);
    assert_eq!(credits("- **要点**：vLLM 1ms\n- **来源**：甲报"), ["要点：vLLM 1ms 甲报"]);
}

#[test]
fn a_figure_may_have_its_unit_in_words_or_before_it() {
    let note = "vLLM 要 8 美元、3 元/百万、4 USD，存 5 元组。vLLM takes 6 seconds and 35 percent.\n\n\
        vLLM 每秒 3200 个，读 4096 tokens，QPS 达到 5000，有 45 层\n\n\
        vLLM 的 Llama 3 tokenizer、HTTPS 443 与 2024 second half";
    let expected =
        ["8 美元", "3 元", "4 USD", "6 seconds", "35 percent", "3200", "4096 tokens", "5000"];
    assert_eq!(topic_of(note).texts(".words mark"), expected);
}

#[test]
fn an_entry_of_a_list_is_quoted_with_the_line_that_opens_the_list() {
    let note = "# 笔记\n\n## Dynamo 实测\n\n- vLLM：\n  - TTFT 120ms\n- Dynamo\n  - TTFT 95ms\n- 对手\n  - TTFT 95ms\n\n\
        ## 其他\n\n**vLLM**\n\n- 快 2×\n\nvLLM 很快。\n\n- 快 3×\n\n要点：\n\n- vLLM 快 4×";
    let site = site("# kb").with("notes/2026-09-28.md", note).built();
    let page = site.page("topics/vLLM.html");
    assert_eq!(page.texts(".words"), ["vLLM： TTFT 120ms", "vLLM 快 2×", "vLLM 快 4×"]);
    assert_eq!(page.texts(".figure .badge"), [""; 0]);
    let page = site.page("topics/NVIDIA%20Dynamo.html");
    assert_eq!(page.texts(".words"), ["Dynamo TTFT 95ms", "对手 TTFT 95ms"]);
    assert_eq!(page.texts(".figure .badge").len(), 1);
}

#[test]
fn a_row_with_a_blank_first_cell_is_inferred_to_be_of_the_name_above() {
    let page =
        topic_of("| 引擎 | TTFT |\n|-|-|\n| vLLM | 33ms |\n| | 133ms |\n| TGI | 5ms |\n| | 6ms |");
    assert_eq!(page.texts(".words mark"), ["33ms", "133ms"]);
    assert_eq!(page.texts(".figure .badge"), ["据上一行推断：vLLM"]);
}

#[test]
fn a_figure_that_is_taken_back_is_no_repeat_of_the_claim() {
    let note = "vLLM 快 7 倍。\n\nvLLM 快 7 倍；该数字已撤回。\n\nvLLM 快 7 倍；纯属吹牛。";
    assert_eq!(topic_of(note).texts(".words"), ["vLLM 快 7 倍", "vLLM 快 7 倍；该数字已撤回"]);
    assert_eq!(topic_of("vLLM 很稳定。TGI 的 3 倍已撤回。").texts(".words"), [""; 0]);
    let config = format!("{}[vocabulary]\ncaveats = ['吹牛']", site("").read("site.toml"));
    let site = site("# kb").with("site.toml", config).with("notes/a.md", note).built();
    assert_eq!(
        site.page("topics/vLLM.html").texts(".words"),
        ["vLLM 快 7 倍", "vLLM 快 7 倍；纯属吹牛"]
    );
}

#[test]
fn a_lead_reaches_into_inner_lists_and_ends_at_the_next_label() {
    for (note, expected) in [
        ("- vLLM：\n  - H100：\n    - 120ms", &["vLLM： › H100： 120ms"][..]),
        ("**vLLM**\n\n- 79ms\n- **TGI**\n- 50ms", &["vLLM 79ms"]),
        ("- **TGI**\n- 79ms\n- **vLLM**\n- 快 **2×**\n- 50ms", &["vLLM 快 2×", "vLLM 50ms"]),
        ("vLLM：\n- 79ms\nTGI：\n- 50ms", &["vLLM： 79ms TGI："]),
        ("**vLLM**\n- 79ms\n**TGI**\n- 50ms", &["vLLM 79ms TGI"]),
    ] {
        assert_eq!(topic_of(note).texts(".words"), expected, "{note}");
    }
}

#[test]
fn a_figure_under_anothers_row_or_subheading_is_not_the_topics() {
    let table = "| 引擎 | 相对 vLLM | 延迟 |\n|-|-|-|\n| Dynamo | 2× | 85ms |";
    assert_eq!(topic_of(table).texts(".words mark"), ["2×"]);
    let item = "### 增量 1：vLLM\n\n#### Dynamo\n\n##### 延迟\n\n85ms\n\n#### 吞吐\n\n快 2×";
    let site = site("# kb v1.0").with("inbox/a.md", briefing("2026-09-28", item)).built();
    assert_eq!(site.page("topics/vLLM.html").texts(".words mark"), ["2×"]);
}

#[test]
fn a_name_that_only_describes_or_compares_takes_no_figure_of_the_subject() {
    for (note, expected) in [
        ("vLLM 相关工具很多，合计 300 stars", &[][..]),
        ("## vLLM 式调度\n\n延迟 85ms", &[]),
        ("Heron 比 vLLM 快 2×，延迟 85ms", &["2×"]),
        ("300 stars 的插件专为 vLLM 设计", &[]),
        ("- **Heron and vLLM**\n  - 延迟 85ms", &[]),
        ("vLLM 调优：18 分钟长文", &[]),
    ] {
        let page = topic_of(&format!("vLLM 很稳，吞吐 900 tok/s\n\n{note}"));
        let mut marked = page.texts(".words mark");
        marked.retain(|&figure| figure != "900 tok/s");
        assert_eq!(marked, expected, "{note}");
    }
}
