//! A team that writes in English, with words of its own.

use serde_json::json;

use crate::support::{Site, each};

const CONFIG: &str = r#"
title = "handbook"
language = "en"
notes = ["notes"]

[[doc]]
name = "kb"
path = "kb.md"
snapshots = "versions"
briefings = ["inbox"]
disputes = "2"
change_log = "4"
id_list = ""

[vocabulary]
item = ["Finding"]
counters = ["entries"]
filed_under = ["File under"]
baseline = ["Written against"]
paper_fields = ["Preprint"]
credibility = ["Confidence"]
sources = ["feeds"]
dispute_prefix = "Q"
dispute = ["Question"]
severity = ["Risk"]
version = ["Revision"]
earlier = ["prior"]
editions = ["dawn", "dusk"]
card = ["sheet"]
the_paper = ["preprint"]
title = ["Name"]
link_words = ["fulltext"]
"#;

fn doc(label: &str, caching: &str) -> String {
    format!(
        "# Handbook\n\nPrior revision: v2.0\n\nRevision: {label}\n\n## 1. Caching\n\n{caching}\n\n\
         ## 2. Open points\n\n- Q1: Is it cold?\n\n## 3. Datasets\n\n- Q2: A benchmark\n\n\
         ## 4. Diary\n\nSaw 2609.00002.\n\n## IX. Serving\n\nSee 2609.00003.\n"
    )
}

const BRIEFING: &str = "# Brief 2026-09-30\n\nWritten against: v2.1\n\n\
    ## Finding 3 entries in all\n\n\
    ## Finding 1: Warm caches\n\nPreprint: 2609.00001\n\nConfidence: ★★★\n\nFile under: §1\n\n\
    ## Finding 2: Logged only\n\nPreprint: 2609.00002\n\nFile under: §1\n\n\
    ## Finding 3: Served\n\nPreprint: 2609.00003\n\nFile under: §1\n\n\
    ## Question Q7: Too fast?\n\nRisk: grave\n\n\
    ## Feeds\n\nShipped v2.1 dusk, after sheet 12 and the preprint §3.\n\n\
    Cold Starts: [fulltext](https://arxiv.org/abs/2609.00004)\n";

fn site() -> Site {
    Site::configured(CONFIG)
        .with("versions/old.md", doc("v2.1", "Nothing yet."))
        .with("kb.md", doc("v2.2", "Warm it: 2609.00001."))
        .with("inbox/2026-09-30.md", BRIEFING)
        .with("notes/12-2609-00001.md", "Name: Keeping Caches Warm\n")
}

#[test]
fn its_words_mark_versions_items_filings_and_disputes() {
    let graph = site().graph();
    let (doc, briefing) = (&graph["docs"][0], &graph["briefings"][0]);
    // v2.0 is only cited, and so a stub.
    assert_eq!(each(&doc["versions"], "label"), ["v2.0", "v2.1", "v2.2"]);
    assert_eq!(briefing["baseline"], "v2.1");
    assert_eq!(each(&briefing["items"], "title"), ["Warm caches", "Logged only", "Served"]);
    assert_eq!(briefing["items"][0]["papers"], json!(["2609.00001"]));
    // Q2 is only mentioned, since §3 is not the section of disputes.
    assert_eq!(each(&doc["disputes"], "title"), ["Is it cold?", "", "Too fast?"]);
    assert_eq!(doc["disputes"][2]["severity"], "grave");
    let status = |item: usize| &briefing["items"][item]["filed_under"][0]["status"];
    // The change log, §4, cites nothing. §IX is an ordinary section.
    assert_eq!([status(0), status(1), status(2)], ["landed", "pending", "elsewhere"]);
}

#[test]
fn its_words_mark_references_and_titles() {
    let site = site().built();
    let graph = site.graph();
    let titles = each(&graph["papers"], "title");
    assert_eq!([&titles[0], &titles[3]], ["Keeping Caches Warm", "Cold Starts"]);
    let html = site.read(&format!("public/{}", graph["briefings"][0]["url"].as_str().unwrap()));
    assert!(html.contains(">v2.1</a> dusk") && html.contains(">sheet 12</a>"), "{html}");
    assert!(html.contains("the preprint §3."), "{html}");
}

#[test]
fn a_role_names_a_section_or_none() {
    Site::configured("title = 'w'\n[[doc]]\nname = 'kb'\ndisputes = 'third'\n")
        .run(&["build"])
        .assert(1, &["site.toml:4:12", "`third` is not the number of a section"]);
}

#[test]
fn an_items_word_is_read_in_any_case() {
    let config = format!("{}[vocabulary]\nitem = ['Finding']\n", crate::support::CONFIG);
    let site = Site::configured(&config)
        .with("kb.md", "# kb")
        .with("inbox/a.md", "# Brief\n\n## FINDING 3: Caches");
    assert_eq!(site.graph()["briefings"][0]["items"][0]["title"], "Caches");
}
