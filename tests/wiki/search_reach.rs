//! What a query finds beyond its own letters: other scripts, other languages, old versions and news.

use serde_json::Value;

use crate::support::{Site, each};

fn notes(bodies: &[(&str, &str)]) -> Site {
    let site = Site::configured("title = 'w'\nnotes = ['n']\n[search.synonyms]\n'抢占' = ['打断']");
    bodies.iter().fold(site, |site, (name, body)| site.with(&format!("n/{name}.md"), body))
}

fn search(site: &Site, arguments: &[&str]) -> Value {
    site.json(&[&["search", "--format", "json"], arguments].concat())
}

fn snippets(site: &Site, query: &str) -> Vec<String> {
    each(&search(site, &[query])["hits"], "snippet")
}

#[test]
fn traditional_and_simplified_find_each_other() {
    let site = notes(&[("a", "在线缓存调度"), ("b", "離線訓練很慢")]);
    for (query, marks) in [("緩存調度", "[[2,6]]"), ("训练", "[[2,4]]"), ("訓練", "[[2,4]]")]
    {
        let hit = &search(&site, &[query])["hits"][0];
        assert_eq!((hit["exact"].as_bool(), hit["marks"].to_string()), (Some(true), marks.into()));
    }
    assert_eq!(snippets(&site, "訓練為什麼很慢？"), ["離線訓練很慢"]);
}

#[test]
fn a_synonym_follows_the_exact_hits_and_is_named() {
    let site = notes(&[
        ("a", "Agents 很多"),
        ("b", "一个智能体"),
        ("c", "Agent 的内存带宽"),
        ("d", "Preemption 很贵"),
        ("e", "采用了温池（warm pool）"),
        ("f", "温池很省"),
    ]);
    let hits = &search(&site, &["智能体"])["hits"];
    assert_eq!((&hits[0]["snippet"], &hits[0]["exact"]), (&"一个智能体".into(), &true.into()));
    assert_eq!((&hits[1]["via"][0], &hits[1]["exact"]), (&"Agent".into(), &false.into()));
    assert_eq!(snippets(&site, "memory bandwidth"), ["Agent 的内存带宽"]);
    assert_eq!(snippets(&site, "打断"), ["Preemption 很贵"], "a team's term joins the glossary's");
    assert_eq!(snippets(&site, "warm pool"), ["采用了温池（warm pool）", "温池很省"]);
    assert!(snippets(&site, "\"cache\"").is_empty() && snippets(&site, "红烧肉").is_empty());
}

fn doc_with_a_past(config: &str) -> Site {
    let doc = |label: &str, text: &str| {
        format!("# kb\n\n版本：{label}\n\n## 1. 缓存\n\n今天还在。{text}")
    };
    Site::configured(&format!("title = 'w'\n[[doc]]\npath = 'kb.md'\nsnapshots = 'v'\n{config}"))
        .with("v/1.md", doc("v1", ""))
        .with("v/2.md", doc("v2", "苍鹭让轮次同步。\n\n白鹭只在这一版。"))
        .with("v/3.md", doc("v3", "苍鹭让轮次同步。"))
        .with("kb.md", doc("v4", ""))
}

#[test]
fn removed_text_is_found_once_with_its_versions_when_today_lacks_it() {
    let site = doc_with_a_past("");
    for query in ["让轮次同步", "旧版里苍鹭那句"] {
        let result = search(&site, &[query]);
        assert_eq!(each(&result["hits"], "title"), ["§1 缓存 · v2 – v3"], "{query}");
        assert!(each(&result["hits"], "url")[0].starts_with("kb/versions/v4.html#s-"));
        assert_eq!((&result["past"], &result["hits"][0]["exact"]), (&1.into(), &false.into()));
    }
    assert_eq!(snippets(&site, "今天还在"), ["今天还在。"]);
    assert_eq!(search(&site, &["今天还在", "--history"])["total"], 0);
    assert_eq!(search(&site, &["鹭", "--history"])["total"], 2);
}

#[test]
fn withheld_text_is_not_found() {
    let site = doc_with_a_past("withhold = ['v2']");
    assert_eq!(each(&search(&site, &["鹭", "--history"])["hits"], "snippet"), ["苍鹭让轮次同步。"]);
}

#[test]
fn a_query_for_news_gives_the_newest_on_its_name() {
    let site = notes(&[
        ("2026-01-01", "# Heron 专题\n\nHeron 的最新消息"),
        ("2026-03-01", "顺带提到 Heron"),
        ("2026-04-01", "别家的最新消息，the latest news"),
    ]);
    for query in [
        "Heron 最新消息",
        "latest news about Heron",
        "Heron最近有什么进展？",
        "what's new with heron",
    ] {
        assert_eq!(snippets(&site, query)[0], "顺带提到 Heron", "{query}");
    }
    assert_eq!(snippets(&site, "最新消息").len(), 2);
}

#[test]
fn an_address_finds_its_paper_or_nothing() {
    let site = notes(&[("a", "见 https://arxiv.org/abs/2609.00001")]);
    assert!(snippets(&site, "https://arxiv.org/abs/2609.00002").is_empty());
    let hits = &search(&site, &["https://huggingface.co/papers/2609.00001"])["hits"];
    assert_eq!(hits[0]["url"], "papers/2609.00001.html");
}

#[test]
fn the_doc_leads_a_dispute_whose_hit_has_an_anchor() {
    let briefing = "# 简报\n\n底本：v1\n\n### 增量 1：别的\n\n## 值得警惕的矛盾\n\n### D7：Heron 待核实\n\nHeron 的口径不明，Heron 没说。";
    let site = Site::of_doc("# kb\n\n版本：v1\n\n## 1. 引擎\n\nHeron 很快。")
        .with("inbox/b.md", briefing)
        .built();
    assert_eq!(snippets(&site, "Heron")[0], "Heron 很快。");
    let hit = &search(&site, &["口径不明", "--kind", "dispute"])["hits"][0];
    let (page, anchor) = hit["url"].as_str().unwrap().split_once('#').unwrap();
    assert!(site.page(page).text(&format!("#{anchor}")).contains("口径不明"));
    let kinds = ["", "section", "briefing", "dispute", "version"];
    assert_eq!(site.page("search.html").attributes("option", "value")[..5], kinds);
}

#[test]
fn no_page_fills_the_first_three_and_no_snippet_is_a_stump() {
    let long = (0..5)
        .map(|number| format!("## Heron {number}\n\n{}\n\n", "字".repeat(900)))
        .collect::<String>();
    let words = format!("{} Heron {}", "scheduling ".repeat(9), "afterwards ".repeat(20));
    let site = notes(&[("a", &long), ("b", &words), ("c", "| 引擎 | 吞吐 |\n|-|-|\n| 甲 | 9 |")]);
    let hit = &snippets(&site, "Heron")[2];
    assert!(
        hit.starts_with("…scheduling") && hit.trim_end_matches(['…', ' ']).ends_with("afterwards"),
        "{hit}"
    );
    assert_eq!(snippets(&site, "吞吐"), ["引擎 吞吐 … 甲 9"]);
}
