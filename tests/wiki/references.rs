//! What is linked, and the look-alikes that are left alone.

use crate::support::{CONFIG, Site, each};

const DOC: &str = "# kb v3.47\n\n## 1. 全景\n\n### (1) 引擎\n\n### (2) 调度\n\n### (3) KV Cache\n\n### (11) Kernel\n\n\
    ## 3. 争议\n\n- D195：一条争议\n\n## 6. 附录\n\n### 6.99 索引\n\n#### 6.99.2 列表\n\n## §IX 日志\n";

fn site() -> Site {
    Site::of_doc(DOC)
        .with(
            "notes/jay/2026-09-28T1700-jay-brief.md",
            "# 简讯\n\n## 一、系统\n\n### 1. 缓存\n\n## 6. 其他\n\n## 增量 5：末条\n",
        )
        .with("notes/jay/2026-09-30-daily-brief.md", "# 日报\n\n## 1.2 Dynamo\n\n## Search\n")
        .with("notes/cards/1565-2609-34645.md", "# Nereus\n")
        .with("notes/vLLM.md", "# 引擎笔记\n")
        .with("notes/量化 方案.md", "# 量化\n")
}

/// Puts each text in a paragraph of a briefing, and compares its links.
#[track_caller]
fn assert_links(site: Site, cases: &[(&str, &[&str])]) {
    let body: String = cases
        .iter()
        .enumerate()
        .map(|(index, (text, _))| format!("<div title={index}>\n\n{text}\n\n</div>\n\n"))
        .collect();
    let site = site.with("inbox/2026-09-30.md", format!("# 简报\n\n## 正文\n\n{body}")).built();
    let page = site.page("briefings/inbox/2026-09-30.html");
    let anchors = page.attributes(".prose div p", "id");
    assert_eq!(anchors.len(), cases.len());
    for ((text, expected), anchor) in cases.iter().zip(anchors) {
        assert_eq!(page.links(&format!("#{anchor} a")), *expected, "{text}");
    }
}

#[test]
fn every_spelling_of_a_paper_leads_to_one_page() {
    let marked = " -> papers/2609.27746.html";
    assert_links(
        site(),
        &[
            ("见2609.27746。", &["2609.27746 -> papers/2609.27746.html"]),
            ("arXiv:2609.27746", &["arXiv:2609.27746 -> papers/2609.27746.html"]),
            ("arXiv：2609.27746", &["arXiv：2609.27746 -> papers/2609.27746.html"]),
            ("arXiv 2511.02230v7, next", &["2511.02230v7 -> papers/2511.02230.html"]),
            (
                "2609.27746,2511.02230.",
                &["2609.27746 -> papers/2609.27746.html", "2511.02230 -> papers/2511.02230.html"],
            ),
            (
                "arxiv.org/abs/2609.27746",
                &["arxiv.org/abs/2609.27746 -> https://arxiv.org/abs/2609.27746", marked],
            ),
            (
                "[Paper](https://export.arxiv.org/pdf/2609.27746v2.pdf)",
                &["Paper -> https://export.arxiv.org/pdf/2609.27746v2.pdf", marked],
            ),
            (
                "[[Paper]](https://arxiv.org/html/2609.27746v1)",
                &["[Paper] -> https://arxiv.org/html/2609.27746v1", marked],
            ),
            (
                "10.48550/arXiv.2609.27746",
                &["10.48550/arXiv.2609.27746 -> https://doi.org/10.48550/arXiv.2609.27746", marked],
            ),
            ("1531-2609-30216", &["1531-2609-30216 -> papers/2609.30216.html"]),
            ("cards/1531-2609-30216.md", &["cards/1531-2609-30216.md -> papers/2609.30216.html"]),
            ("1412.6980", &["1412.6980 -> papers/1412.6980.html"]),
            ("hep-th/9901001", &["hep-th/9901001 -> papers/hep-th/9901001.html"]),
            ("math.CA/0611800", &["math.CA/0611800 -> papers/math/0611800.html"]),
            ("`2609.27746`", &["2609.27746 -> papers/2609.27746.html"]),
        ],
    );
}

#[test]
fn numbers_that_look_like_papers_are_left_alone() {
    let texts = [
        "1,885.68",
        "2026.0928",
        "2613.12345",
        "2609.2774",
        "Pspin=1008.3408s",
        "1412.69801",
        "0703.1234",
        "$1203.4567",
        "1.2609.27746",
        "2609.277461",
        "`id 2609.27746`",
        "issue/9901001",
    ];
    assert_links(site(), &texts.map(|text| (text, &[][..])));
    let lookalike = "https://notarxiv.org/abs/2609.27746";
    assert_links(site(), &[(lookalike, &[&format!("{lookalike} -> {lookalike}")])]);
}

#[test]
fn a_malformed_id_after_arxiv_is_a_warning_but_a_month_is_not() {
    let site =
        Site::of_notes().with("notes/a.md", "arXiv 2026-09 新论文\n\n见 arXiv:2609.2774 一文\n");
    let run = site.run(&["build"]).assert(0, &["warning[arxiv-id]", "notes/a.md:3:9"]);
    assert_eq!(run.err.matches("warning").count(), 1);
}

#[test]
fn nothing_in_a_code_block_is_a_reference() {
    let site =
        site().with("notes/a.md", "```\n2609.27746 §1.(3) D195 https://example.org\n```\n").built();
    assert_eq!(site.page("notes/notes/a.html").links(".prose a"), [""; 0]);
}

#[test]
fn sections_of_the_doc_are_linked_in_every_spelling() {
    assert_links(
        site(),
        &[
            ("§1.(3)", &["§1.(3) -> kb/sections/1-3.html"]),
            ("§1.（3）", &["§1.（3） -> kb/sections/1-3.html"]),
            ("§ 1.(3)", &["§ 1.(3) -> kb/sections/1-3.html"]),
            ("§1(3)KV", &["§1(3) -> kb/sections/1-3.html"]),
            ("§1.(1)–(11)", &["§1.(1) -> kb/sections/1-1.html", "(11) -> kb/sections/1-11.html"]),
            ("见 §3 共识与争议", &["§3 -> kb/sections/3.html"]),
            ("§1.(3)、(2)", &["§1.(3) -> kb/sections/1-3.html", "(2) -> kb/sections/1-2.html"]),
            ("see §3", &["§3 -> kb/sections/3.html"]),
            ("§IX 107", &["§IX -> kb/sections/ix.html"]),
            (
                "v3.47 morning §6.99.2",
                &["v3.47 -> kb/versions/v3.47.html", "§6.99.2 -> kb/sections/6-99.html#6-99-2"],
            ),
            ("paper_card 154 §1.(2)", &["§1.(2) -> kb/sections/1-2.html"]),
            (
                "tom 15:05 §一.2 §1.(3) KV + §1.(2)",
                &["§1.(3) -> kb/sections/1-3.html", "§1.(2) -> kb/sections/1-2.html"],
            ),
        ],
    );
}

#[test]
fn places_in_other_files_lead_there_or_nowhere() {
    let (evening, daily) = (
        "notes/notes/jay/2026-09-28T1700-jay-brief.html",
        "notes/notes/jay/2026-09-30-daily-brief.html",
    );
    let name = format!("2026-09-28T1700-jay-brief.md -> {evening}");
    assert_links(
        site(),
        &[
            (
                "2026-09-28T1700-jay-brief.md §6 + §增量 5",
                &[
                    &name,
                    &format!("§6 -> {evening}#6-其他"),
                    &format!("§增量 5 -> {evening}#增量-5末条"),
                ],
            ),
            (
                "jay 9-28 17:00 §一.1",
                &[&format!("jay 9-28 17:00 -> {evening}"), &format!("§一.1 -> {evening}#1-缓存")],
            ),
            ("daily-brief §1.2", &[&format!("§1.2 -> {daily}#12-dynamo")]),
            ("absent-benchmarks.md §3", &[]),
            ("other.md §1.(3) 缓存 + §1.(2)", &[]),
            ("tom 9-28 11:50 §6", &[]),
            ("llm-inference-vector-db §1.2", &[]),
            ("见 §1.2", &[]),
            ("论文 §3", &[]),
            ("§增量 5 与 §〇", &[]),
        ],
    );
}

#[test]
fn a_range_of_disputes_is_one_mention() {
    assert_links(
        site(),
        &[
            ("见D195。", &["D195 -> kb/disputes/D195.html"]),
            ("D182", &["D182 -> kb/disputes/D182.html"]),
            ("D190-D218", &["D190-D218 -> kb/disputes/index.html#D195"]),
            ("D300-D999999999", &["D300-D999999999 -> kb/disputes/index.html"]),
            ("3D195 RTX 4090D D3D Qwen-D2", &[]),
            ("Cloudflare D1，P2/D4，D2-Net，other.md 的 D3", &[]),
        ],
    );
    let graph = site().with("inbox/a.md", "# 简报\n\nD1-D211，D182\n").graph();
    assert_eq!(each(&graph["docs"][0]["disputes"], "id"), ["D182", "D195"]);
    assert_eq!(each(&graph["docs"][0]["disputes"], "stub"), ["true", "false"]);
}

#[test]
fn versions_of_products_are_not_versions_of_the_doc() {
    assert_links(
        site(),
        &[
            ("承接v3.45 morning", &["v3.45 -> kb/versions/v3.45.html"]),
            ("since v3.9", &["v3.9 -> kb/versions/v3.9.html"]),
            ("kb.md v3.45", &["kb.md -> kb/index.html", "v3.45 -> kb/versions/v3.45.html"]),
            ("Intent2Tc v3.47 morning", &["v3.47 -> kb/versions/v3.47.html"]),
            ("llama.cpp v0.5.0", &[]),
            ("DeepSeek v3.2", &[]),
            ("DeepSeek（v3.2），Triton v3.1 → v3.2", &[]),
            ("DeepSeek-V3.2 与 DeepSeek-v3.2", &[]),
            ("见 v3.133、v106、v3.48、v3.45.1", &[]),
        ],
    );
}

#[test]
fn files_are_found_by_path_name_card_number_or_wikilink() {
    let daily = "notes/notes/jay/2026-09-30-daily-brief.html";
    assert_links(
        site(),
        &[
            (
                "notes/jay/2026-09-30-daily-brief.md(08:21)",
                &[&format!("notes/jay/2026-09-30-daily-brief.md -> {daily}")],
            ),
            ("`2026-09-30-daily-brief.md`", &[&format!("2026-09-30-daily-brief.md -> {daily}")]),
            (
                "[x](../notes/jay/2026-09-30-daily-brief.md#search)",
                &[&format!("x -> {daily}#search")],
            ),
            ("[x](/notes/vLLM.md)", &["x -> notes/notes/vLLM.html"]),
            ("[x](../kb.md#3-kv-cache)", &["x -> kb/sections/1-3.html#1-3"]),
            ("[[vllm]]", &["vllm -> notes/notes/vLLM.html"]),
            ("[[vllm|引擎]]", &["引擎 -> notes/notes/vLLM.html"]),
            ("详见量化 方案.md。", &["量化 方案.md -> notes/notes/量化 方案.html"]),
            (
                "paper_card 1565",
                &[
                    "paper_card 1565 -> notes/notes/cards/1565-2609-34645.html",
                    " -> papers/2609.34645.html",
                ],
            ),
            (
                "notes/tom/2026-09-30-daily-brief.md paper_card 9 [[absent]] [[1,2]] [x](gone.md)",
                &[],
            ),
        ],
    );
}

#[test]
fn dois_drafts_and_bare_urls_end_where_the_sentence_goes_on() {
    let draft = "draft-li-cats-kv-cache-distribution-00";
    let same = |url: &str| format!("{url} -> {url}");
    assert_links(
        site(),
        &[
            ("10.1145/3749168 HotPrefix", &["10.1145/3749168 -> https://doi.org/10.1145/3749168"]),
            (
                &format!("草案 {draft}（2026）"),
                &[&format!("{draft} -> https://datatracker.ietf.org/doc/{draft}")],
            ),
            ("draft-model-based", &[]),
            ("论文：https://example.org/a（说明），后文", &[&same("https://example.org/a")]),
            ("见https://example.org/b的说明", &[&same("https://example.org/b")]),
            ("(https://example.org/c_(d)).", &[&same("https://example.org/c_(d)")]),
            ("https://example.org/__init__.py", &[&same("https://example.org/__init__.py")]),
            ("**https://example.org/e**f", &[&same("https://example.org/e")]),
            ("https://example.org/wiki/缓存。", &[&same("https://example.org/wiki/缓存")]),
        ],
    );
}

#[test]
fn a_note_links_only_what_is_surely_the_docs() {
    let site = site().with("notes/a.md", "§3，D1，D195，§1.(3)\n").built();
    assert_eq!(
        site.page("notes/notes/a.html").links(".prose a"),
        ["D195 -> kb/disputes/D195.html", "§1.(3) -> kb/sections/1-3.html"]
    );
}

#[test]
fn each_of_several_docs_has_its_own_numbers() {
    let config = format!(
        "{CONFIG}[[doc]]\nname = 'agent'\npath = 'agent.md'\nbriefings = ['agent-inbox']\n"
    );
    let site = site()
        .with("site.toml", config)
        .with("agent.md", "# agent v106\n\n## 1. 全景\n\n### (3) 记忆\n");
    assert_links(
        site.with("agent-inbox/a.md", "# 简报\n"),
        &[
            ("§1.(3)", &["§1.(3) -> kb/sections/1-3.html"]),
            (
                "agent.md v106 §1.(3)",
                &[
                    "agent.md -> agent/index.html",
                    "v106 -> agent/versions/v106.html",
                    "§1.(3) -> agent/sections/1-3.html",
                ],
            ),
        ],
    );
}

#[test]
#[cfg(unix)]
fn a_file_with_a_time_in_its_name_is_linked() {
    let site = Site::of_notes()
        .with("notes/a.md", "[纪要](2026-09-28-17:00.md)")
        .with("notes/2026-09-28-17:00.md", "# 纪要");
    assert_eq!(site.built().page("notes/notes/a.html").texts(".prose .internal"), ["纪要"]);
}
