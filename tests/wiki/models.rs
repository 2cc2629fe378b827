//! What a model reads in the shell: `search`, and small answers from `show`.

#![cfg(feature = "search")]

use serde_json::Value;

use crate::support::{CONFIG, Site, each};
use crate::verdicts::doc;

fn site() -> Site {
    let mentions: String = (1..200)
        .map(|number| format!("第 {number} 次提到 Lantern（arXiv:2610.00111）。\n\n"))
        .collect();
    let text =
        "Lantern（arXiv:2610.00111）做容量规划。\n\nEgret（arXiv:2610.00222）未能复现，不采纳。";
    Site::of_doc(&doc("v1.0 2026-10-01", text))
        .with("site.toml", format!("{CONFIG}[topics]\nLantern = []\nTGI = []\n"))
        .with("notes/many.md", mentions)
        .with("notes/2026-09-30-tgi.md", "# 笔记\n\n引言。\n\nTGI 已于三月退场，容量另作规划。")
}

fn search(site: &Site, arguments: &[&str]) -> Value {
    site.json(&[&["search", "--format", "json"], arguments].concat())
}

#[test]
fn search_ranks_the_phrase_first_and_gives_each_file_and_line() {
    let site = site();
    let hits = &search(&site, &["容量规划"])["hits"];
    assert_eq!(
        [&each(hits, "source")[0], &each(hits, "line")[0], &each(hits, "exact")[0]],
        ["kb.md", "15", "true"]
    );
    assert!(
        site.run(&["search", "TGI是什么时候退场的"])
            .assert_ok()
            .out
            .contains("notes/2026-09-30-tgi.md:5")
    );
    assert_eq!(search(&site, &["红烧肉怎么做"])["total"], 0);
    assert_eq!(search(&site, &["容量规化"])["hits"][0]["exact"], false);
}

#[test]
fn search_takes_the_browsers_filters_and_runs_no_script_of_a_theme() {
    let site = site().with("themes/default/assets/search-engine/engine.js", "throw 1");
    let sources = |arguments: &[&str]| each(&search(&site, arguments)["hits"], "source");
    assert_eq!(sources(&["容量", "--kind", "note"]), ["notes/2026-09-30-tgi.md"]);
    assert_eq!(sources(&["容量", "--section", "1.(2)"]), ["kb.md"]);
    assert_eq!(sources(&["容量", "--to", "2026-09-30"]), ["notes/2026-09-30-tgi.md"]);
    assert_eq!(sources(&["容量", "--sort", "oldest", "--limit", "1"]), ["notes/2026-09-30-tgi.md"]);
}

#[test]
fn a_small_answer_keeps_what_the_doc_says_and_tells_what_it_left_out() {
    let site = site();
    for reference in ["Lantern", "2610.00111"] {
        let text = site.run(&["show", reference, "--max-bytes", "700"]).assert_ok().out;
        assert!(
            text.len() <= 700
                && text.contains("做容量规划")
                && text.contains("kb.md:15")
                && text.contains("已省略"),
            "{text}"
        );
        let json = site
            .run(&["show", reference, "--max-bytes", "900", "--format", "json"])
            .assert_ok()
            .out;
        let answer = &serde_json::from_str::<Value>(&json).unwrap()[0];
        assert!(json.len() <= 900 && answer["left_out"]["mentions"].as_u64() > Some(190), "{json}");
        assert_eq!(each(&answer["today"], "line"), ["15"]);
    }
    assert!(
        site.run(&["show", "Lantern", "§1.(2)", "D9", "--max-bytes", "300"]).assert_ok().out.len()
            <= 300
    );
    site.run(&["show", "Lantern", "--max-bytes", "9", "--format", "json"])
        .assert(1, &["shortest JSON"]);
}

#[test]
fn show_says_whether_the_doc_asserts_it_and_can_give_that_text_alone() {
    let site = site();
    let answers = site.json(&[
        "show",
        "--format",
        "json",
        "2610.00111",
        "2610.00222",
        "Lantern",
        "TGI",
        "§1.(1)",
    ]);
    assert_eq!(each(&answers, "in_doc"), ["true", "false", "true", "false", "true"]);
    assert_eq!(site.run(&["show", "§1.(1)", "--text"]).out, "旧文。\n");
    assert!(site.run(&["show", "§1", "--text"]).out.contains("做容量规划"));
    let text = site.run(&["show", "Lantern", "--text"]).out;
    assert!(text.contains("做容量规划") && !text.contains("次提到"), "{text}");
}

#[test]
fn an_unknown_name_gets_the_nearest_names_and_the_first_hits() {
    let answers = site().json(&["show", "--format", "json", "Lanturn", "TGI是什么时候退场的"]);
    assert_eq!(each(&answers, "nearest"), ["[\"Lantern\"]", "[\"TGI\"]"]);
    assert_eq!(answers[1]["hits"][0]["source"], "notes/2026-09-30-tgi.md");
}
