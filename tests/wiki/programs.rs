//! What programs read: `show`, `topics`, `llms.txt`, the Markdown copies and BibTeX.

use std::fs::File;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{CONFIG, Run, Site, each, files_in, shared};
use crate::topics::{briefing, site};

const DOC: &str = "# kb v1.0\n\n## 1. 全景\n\n### (3) 缓存\n\n\
    vLLM 用 **KVSET**（arXiv:2609.27746）估算 `a|b`，输出 <think>。\n\n\
    1. 先量\n   - 细项\n2. 再算\n\n| 项 | 值 |\n|-|-|\n| a\\|b | ~~3~~ |\n\n```sh\necho `x`\n```\n\n\
    ## 3. 共识与争议\n\n- **D1**：KVSET 的精度待核（§1.(3)）";

fn wiki() -> Site {
    let item = "### 增量 1：arXiv 2604.03143 vLLM 的共享缓存\n\n**核心论点**：共享比复制省。\n\n\
        Ramjet 负责路由。\n\n**建议归入章节**：§1.(3)";
    site(DOC).with("inbox/2026-09-28-a.md", briefing("2026-09-28", item))
}

#[test]
fn show_answers_each_kind_of_reference_and_says_what_it_has_not_seen() {
    let site = wiki().built();
    let known = [
        ("2609.27746v2", "paper", "papers/2609.27746.html"),
        ("https://arxiv.org/pdf/2604.03143.pdf", "paper", "papers/2604.03143.html"),
        ("§1.(3)", "section", "kb/sections/1-3.html"),
        ("kb 1.(3)", "section", "kb/sections/1-3.html"),
        ("D1", "dispute", "kb/disputes/D1.html"),
        ("v1.0", "version", "kb/versions/v1.0.html"),
        ("2026-09-28-a#item-1", "item", "briefings/inbox/2026-09-28-a.html#item-1"),
        ("vllm", "topic", "topics/vLLM.html"),
        ("Ramjet", "topic", "null"),
    ];
    let unknown = [
        ("2609.99999", "paper"),
        ("§7", "section"),
        ("D9", "dispute"),
        ("v1.5", "version"),
        ("x#item-9", "item"),
        ("Nobody", "topic"),
        ("", "topic"),
    ];
    let references = known.iter().map(|row| row.0).chain(unknown.iter().map(|row| row.0));
    let arguments: Vec<_> = ["show"].into_iter().chain(references).collect();
    let answers = site.json(&[&arguments[..], &["--format", "json"]].concat());
    assert_eq!(each(&answers, "ref"), arguments[1..]);
    for (index, (reference, kind, url)) in known.into_iter().enumerate() {
        let found = ["kind", "known", "url"].map(|key| each(&answers, key).remove(index));
        assert_eq!(found, [kind, "true", url], "{reference}");
    }
    for ((reference, kind), answer) in
        unknown.into_iter().zip(&answers.as_array().unwrap()[known.len()..])
    {
        let found = (&answer["kind"], &answer["known"], &answer["mentions"]);
        assert_eq!(found, (&json!(kind), &json!(false), &json!([])), "{reference}");
    }
    let mention = &answers[8]["mentions"][0];
    assert_eq!(
        ["source", "date", "text"].map(|key| &mention[key]),
        ["inbox/2026-09-28-a.md", "2026-09-28", "Ramjet 负责路由"]
    );
    assert!(mention["url"].as_str().unwrap().starts_with("briefings/inbox/2026-09-28-a.html#"));

    let text = site.run(&arguments).assert_ok().out;
    for words in ["共享比复制省", "KVSET 的精度待核", "Ramjet 负责路由", "# Nobody\n\nwiki 中没有"]
    {
        assert!(text.contains(words), "{words} is not in:\n{text}");
    }
}

#[test]
fn show_reads_references_from_standard_input() {
    let site = wiki().with("ids.csv", "\u{feff}2609.27746\r\n\r\n 2501.00001 \r\n");
    let ids = File::open(site.root.join("ids.csv")).unwrap();
    let run = Run::of(site.livingwiki().args(["show", "-", "D1", "--format", "json"]).stdin(ids));
    let answers = serde_json::from_str(&run.assert_ok().out).unwrap();
    assert_eq!(each(&answers, "known"), ["true", "false", "true"]);
}

#[test]
fn a_sections_or_a_topics_papers_come_as_bibtex() {
    let site = wiki().built();
    for (page, reference, id) in
        [("kb/sections/1-3", "§1.(3)", "2609.27746"), ("topics/vLLM", "vLLM", "2604.03143")]
    {
        assert!(
            site.page(&format!("{page}.html"))
                .links("h2 .aside")
                .contains(&format!("BibTeX -> {page}.bib"))
        );
        let file = site.read(&format!("public/{page}.bib"));
        assert!(file.starts_with(&format!("@misc{{arxiv:{id},")), "{file}");
        assert_eq!(
            site.run(&["show", reference, reference, "--format", "bibtex"]).assert_ok().out,
            file
        );
    }
    assert!(!site.has("public/topics/LLM.bib"));
}

#[test]
fn llms_txt_leads_to_a_markdown_copy_of_each_listed_page() {
    let site = wiki().built();
    let index = site.read("public/llms.txt");
    assert!(index.starts_with("# wiki\n\n> "), "{index}");
    let links: Vec<_> =
        index.lines().filter_map(|line| line.split_once("](")?.1.strip_suffix(')')).collect();
    for page in
        ["kb/sections/1-3", "kb/pending", "kb/disputes/index", "topics/vLLM", "papers/index"]
    {
        assert!(links.contains(&&*format!("{page}.html.md")), "{page} is not in:\n{index}");
    }
    for link in links {
        let path = percent_encoding::percent_decode_str(link).decode_utf8().unwrap();
        assert!(site.read(&format!("public/{path}")).starts_with("# "), "{path}");
    }
    assert!(
        site.read("public/kb/disputes/index.html.md")
            .contains("| [D1](../../kb/disputes/D1.html) | KVSET")
    );
}

#[test]
fn a_markdown_copy_says_what_its_page_says() {
    let copy = wiki().built().read("public/kb/sections/1-3.html.md");
    let text = "vLLM 用 **KVSET**（[arXiv:2609.27746](../../papers/2609.27746.html)）估算 `a|b`，输出 &lt;think>。\n\n\
        1. 先量\n   - 细项\n2. 再算\n\n| 项 | 值 |\n|---|---|\n| a\\|b | ~~3~~ |\n\n```sh\necho `x`\n```\n";
    assert!(copy.starts_with("# §1.(3) 缓存\n") && copy.contains(text), "{copy}");
    assert!(copy.contains("vLLM 的共享缓存") && copy.contains("[D1]"), "{copy}");
}

#[test]
fn text_stays_text_in_a_markdown_copy() {
    let cases = [
        ("1\\. 不是列表", "1\\. 不是列表"),
        ("\\## 不是标题", "\\## 不是标题"),
        ("\\~\\~还在\\~\\~ &amp;lt; R&D", "\\~\\~还在\\~\\~ \\&lt; R&D"),
        ("看!https://a.org/x", "看\\![https://a.org/x](https://a.org/x)"),
        ("~~~a`b\n<script>\n~~~", "```ab\n<script>\n```"),
        ("式 $a`b$ 完", "式 `` $a`b$ `` 完"),
        ("> [!WARNING]\n> 小心", "> warning\n>\n> 小心"),
        ("<div>甲<div>乙</div></div>", "甲\n\n乙"),
        ("| a | b |\n|-|-|\n| 1 | 2 | 3ms |", "| a | b | |\n|---|---|---|\n| 1 | 2 | 3ms |"),
    ];
    let doc = format!("# kb\n\n## 1. 甲\n\n{}\n", cases.map(|(written, _)| written).join("\n\n"));
    let copy = Site::of_doc(&doc).built().read("public/kb/sections/1.html.md");
    for (_, expected) in cases {
        assert!(copy.contains(&format!("\n{expected}\n")), "`{expected}` is not in:\n{copy}");
    }
}

#[test]
fn the_users_own_files_take_the_place_of_ours() {
    let site =
        wiki().with("static/llms.txt", "mine").with("static/papers/index.html.md/a", "").built();
    assert_eq!(site.read("public/llms.txt"), "mine");
    assert!(site.has("public/papers/index.html.md/a"));
}

#[test]
fn topics_counts_the_names_and_suggests_those_that_init_writes() {
    let note = "## SGLang 与 Foo Tech\n\nSGLang v0.5 发布，Top 1.5 名。SGLang 与 Foo Tech、Bar Tech 同在 Sep。\n\n\
        llama.cpp v0.3、llama.cpp 与 arXiv。\n\n### llama.cpp 与 vLLM 的 Top\n\nvLLM 1.0，Top，Sep，Sep，arXiv，arXiv";
    let site = site("# kb").with("notes/a.md", note);
    assert!(site.run(&["topics"]).assert_ok().out.starts_with("      2  vLLM\n"));
    let table = site.run(&["topics", "--suggest"]).assert_ok().out;
    assert_eq!(table, "[topics]\nSGLang = []\n\"llama.cpp\" = []\n");

    let site = Site::empty().with("notes/a.md", note);
    site.run(&["init"]).assert_ok();
    assert!(site.read("site.toml").ends_with(&table));
    assert_eq!(each(&site.graph()["topics"], "mentions"), ["3", "3"]);
}

#[test]
fn what_was_released_for_topics_keeps_its_paths_and_json() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released/topics");
    let files = files_in(&fixture).into_iter();
    let site = files.fold(Site::empty(), |site, (path, bytes)| site.with(&path, bytes)).built();
    for path in site.read("expected/paths.txt").lines() {
        assert!(site.has(&format!("public/{path}")), "{path}");
    }
    let found = json!({
        "graph": site.graph(),
        "show": site.json(&["show", "Dynamo", "2501.00001", "--format", "json"]),
    });
    let expected: Value = serde_json::from_str(&site.read("expected/values.json")).unwrap();
    for (pointer, value) in expected.as_object().unwrap() {
        assert_eq!(found.pointer(pointer), Some(value), "{pointer}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_real_briefings_suggest_their_engines_and_no_mere_words() {
    let site =
        Site::configured("title = 't'\n[[doc]]\nname = 'llm-infra'\nbriefings = ['inbox']\n");
    for (path, bytes) in files_in(&shared().join("data/briefings")) {
        site.write(&format!("inbox/{path}"), bytes);
    }
    let table = site.run(&["topics", "--suggest"]).assert_ok().out;
    let names: Vec<_> = table.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    assert!(
        ["vLLM", "SGLang", "Mooncake", "TGI", "Dynamo"].iter().all(|name| names.contains(name)),
        "{table}"
    );
    assert!(!["arXiv", "Top", "Sep", "Tech"].iter().any(|word| names.contains(word)), "{table}");
}

#[test]
fn a_section_too_deep_for_a_page_is_shown_with_its_text_and_mentions() {
    let site = Site::of_doc(
        "# kb v1.0\n\n## 1. 甲\n\n### 1.2 乙\n\n见 kb.md §1.2.3\n\n#### 1.2.3 丙\n\n深处",
    );
    let answer = &site.json(&["show", "§1.2.3", "--format", "json"])[0];
    assert_eq!(answer["text"].as_str().unwrap().trim(), "深处");
    assert_eq!(each(&answer["mentions"], "source"), ["kb.md"]);
}

#[test]
fn show_prefers_the_doc_that_has_the_text_to_one_that_only_cites_it() {
    let site = Site::configured(&format!("{CONFIG}[[doc]]\npath = 'agent.md'\n"))
        .with("kb.md", "# kb\n\n## 1. 甲")
        .with("inbox/a.md", "见 §9 与 D5")
        .with("agent.md", "# agent\n\n## 3. 共识与争议\n\n- **D5**：待核\n\n## 9. 工具");
    let answers = site.json(&["show", "§9", "D5", "--format", "json"]);
    assert_eq!(each(&answers, "url"), ["agent/sections/9.html", "agent/disputes/D5.html"]);
}

#[test]
fn show_says_when_it_gives_a_number_for_an_edition_that_is_absent() {
    let site = Site::of_doc("# kb v1.0 evening");
    site.run(&["show", "v1.0 morning"])
        .assert(0, &["no text that is marked `v1.0-morning`. This is `v1.0`"]);
    assert!(!site.run(&["show", "v1.0 evening", "v1.0"]).assert_ok().err.contains("marked"));
}

#[test]
fn a_name_that_is_no_topic_has_beside_it_the_topics_of_its_own_passages() {
    let site = site("# kb")
        .with("notes/a.md", "Ollama 很快")
        .with("notes/b.md", "Dynamo 另说\n\nOllama 与 vLLM");
    let page = &site.json(&["show", "Ollama", "--format", "json"])[0]["page"];
    assert_eq!(page["mention_count"], 2);
    assert_eq!(each(&page["beside"], "count"), ["1"]);
    assert_eq!(page["beside"][0]["topic"]["text"], "vLLM");
}

#[test]
fn a_topics_copy_says_under_which_heading_a_figure_or_a_clause_stands() {
    let note = "# 笔记\n\n## 已证伪的说法\n\n- vLLM 快 29%";
    let copy =
        site("# kb").with("notes/2026-09-28.md", note).built().read("public/topics/vLLM.html.md");
    assert!(copy.contains("- vLLM 快 29% — [2026-09-28 已证伪的说法]("), "{copy}");
    assert!(copy.contains("\n- 已证伪的说法\n  - vLLM 快 29%\n"), "{copy}");
}

#[test]
fn show_finds_an_absent_card_and_a_products_release_where_they_are_written() {
    let site = wiki().with("notes/a.md", "见 paper_card 1565，以及 llama.cpp v0.5.0");
    let answers =
        site.json(&["show", "paper_card 1565", "v0.5.0", "paper_card 7", "--format", "json"]);
    assert_eq!(each(&answers, "known"), ["true", "true", "false"]);
    assert_eq!(each(&answers, "kind"), ["topic", "topic", "paper"]);
}
