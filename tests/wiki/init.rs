//! `livingwiki init`.

use crate::support::{Site, each, files_in};

#[test]
fn an_empty_folder_gets_the_sample() {
    let mut site = Site::empty();
    site.run(&["init", "new/wiki"]).assert(0, &["content/, site.toml"]);
    site.root.push("new/wiki");
    assert!(files_in(&site.root) == files_in(&Site::sample().root));
    site.built();
}

#[test]
fn a_knowledge_base_gets_a_site_toml_that_just_builds() {
    let files = [
        "organized/knowledge/llm-infra.md",
        "organized/knowledge/agent.md",
        "organized/paper_cards/1531-2609-30216.md",
        "inbox/spark/2026-09-28-llm-infra-e1prep.txt",
        "inbox/spark/2026-09-28-agent-e1prep.md",
        "inbox/jay/2026-09-28-coding-agent-e1prep.md",
        "inbox/jay/2026-09-28T1150-jay.md",
        "node_modules/x/README.md",
    ];
    let site = files.iter().fold(Site::empty(), |site, path| site.with(path, "# 标题"));
    site.run(&["init"]).assert(0, &["site.toml"]);
    site.run(&["build", "--strict"]).assert_ok();
    let graph = site.graph();
    assert_eq!(each(&graph["docs"], "name"), ["agent", "llm-infra"]);
    assert_eq!(
        [each(&graph["briefings"], "source"), each(&graph["briefings"], "doc")],
        [[files[4], files[3]], ["agent", "llm-infra"]]
    );
    assert_eq!(each(&graph["notes"], "source"), [files[5], files[6], files[2]]);
    assert_eq!(each(&graph["papers"], "id"), ["2609.30216"]);
}

#[test]
fn briefings_alone_make_a_doc_of_stubs() {
    let site = Site::empty().with("2026-09-28-llm-infra-e1prep.txt", "简报\n\n见 §1.(3)");
    site.run(&["init"]).assert(0, &["whose own text was not found"]);
    assert_eq!(each(&site.built().graph()["docs"][0]["sections"], "stub"), ["true"]);
}

#[test]
fn it_never_overwrites() {
    let site = Site::empty().with("site.toml", "mine");
    site.run(&["init"]).assert(1, &["site.toml", "never overwrites"]);
    assert_eq!(files_in(&site.root).into_values().collect::<Vec<_>>(), [b"mine"]);
}

#[test]
fn completions_need_no_site() {
    assert!(Site::empty().run(&["completions", "bash"]).assert_ok().out.contains("--keep-going"));
}

#[test]
fn what_is_not_for_readers_is_left_out_and_said() {
    let files = [
        "AGENTS.md",
        "docs/CLAUDE.md",
        "docs/99 Templates/day.md",
        "docs/tool/node_modules/x/README.md",
        "dist/a.md",
        "docs/agents.md",
        "docs/build/tips.md",
        "public/mine.md",
    ];
    let site = files.iter().fold(Site::empty(), |site, path| site.with(path, "# 标题"));
    let site =
        site.with("docs/scan.md", "A line of text with one \0 in it").with("docs/photo.md", [0; 9]);
    site.run(&["init"]).assert(
        0,
        &[
            "docs (3), public (1)",
            "AGENTS.md: instructions for coding agents",
            "docs/photo.md: no readable text",
        ],
    );
    site.run(&["build"]).assert_ok();
    assert_eq!(
        each(&site.graph()["notes"], "source"),
        [files[5], files[6], "docs/scan.md", files[7]]
    );
    assert!(site.has("public-wiki/index.html") && !site.has("public/index.html"));
}

#[test]
fn the_most_briefed_doc_is_first_and_snapshots_are_found_beside_it() {
    let site = Site::empty()
        .with("knowledge/agent.md", "# agent v2")
        .with("knowledge/agent/v1.md", "# agent")
        .with("knowledge/infra.md", "# infra v3.2")
        .with("knowledge/infra-v3.1.md", "# infra")
        .with("inbox/2026-09-28-infra-e1prep.md", "# 简报");
    site.run(&["init"]).assert_ok();
    let graph = site.graph();
    assert_eq!(each(&graph["docs"], "name"), ["infra", "agent"]);
    assert_eq!(
        [0, 1].map(|doc| each(&graph["docs"][doc]["versions"], "label")),
        [["v3.1", "v3.2"], ["v1", "v2"]]
    );
    assert_eq!(each(&graph["notes"], "source"), [""; 0]);
}
