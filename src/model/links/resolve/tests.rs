use std::fs;

use crate::base::{Config, Sink};
use crate::model::corpus::{Corpus, Scope};
use crate::model::links::{SectionKey, Target};
use crate::source::{Inventory, Project};

const FILES: [(&str, &str); 3] = [
    ("kb.md", "# kb v3.45\n\n## 1. 全景\n\n### (2) 调度\n\n## 3. 争议\n\n- D1：真的吗\n"),
    ("notes/bench.md", "# 基准\n\n## 6. 吞吐\n"),
    ("notes/jay/2026-09-28T1700-feed.md", "# 订阅\n\n## 一、要闻\n\n### 1. 首条\n"),
];

/// Each link of a briefing with this text, as `written → what it leads to`.
fn links(text: &str) -> Vec<String> {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in FILES.into_iter().chain([("2026-09-30.md", text)]) {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let config = "title = ''\nnotes = ['notes']\n[[doc]]\npath = 'kb.md'\nbriefings = ['2*.md']";
    let root = root.path().canonicalize().unwrap();
    let project = Project::new(&root, Config::parse(config).unwrap()).unwrap();
    let sink = Sink::ignored();
    let inventory = Inventory::find(&project, &sink).unwrap();
    let corpus = Corpus::read(&project, &inventory, Scope::default(), &sink);
    let (briefing, ..) = corpus.briefings()[0];
    let (links, _) = super::all(&corpus, &project, &inventory, &sink);
    let describe = |target: &Target| match target {
        Target::Section(_, SectionKey::Known(_)) => "section",
        Target::Section(_, SectionKey::Stub(_)) => "stub",
        Target::Version(..) => "version",
        Target::Dispute(..) => "dispute",
        Target::File(file, None) => &corpus[*file].article.title,
        Target::File(file, Some(passage)) => corpus[*file].article.tree.text(*passage),
        _ => "other",
    };
    let described = links[briefing.0].iter().map(|link| {
        let text = corpus[briefing].article.tree.text(link.passage);
        format!("{} → {}", &text[link.range.clone()], describe(&link.target))
    });
    described.collect()
}

#[test]
fn a_bare_number_is_the_docs() {
    assert_eq!(
        links("见 v3.44 的 §1.(2) 与 §1.(9)，D1"),
        ["v3.44 → version", "§1.(2) → section", "§1.(9) → stub", "D1 → dispute"]
    );
}

#[test]
fn a_name_before_a_number_makes_it_anothers() {
    for text in ["DeepSeek v3.2", "Triton v3.1 → v3.2", "论文 §3", "Cloudflare D2", "v3.46"] {
        assert_eq!(links(text), [""; 0], "{text}");
    }
    assert_eq!(links("since v3.2, then Spark v3.4 morning"), ["v3.2 → version", "v3.4 → version"]);
}

#[test]
fn a_file_is_found_by_its_name_or_by_its_author_and_time() {
    assert_eq!(links("bench.md §6"), ["bench.md → 基准", "§6 → 6. 吞吐"]);
    assert_eq!(links("jay 9-28 17:00 §一.1"), ["jay 9-28 17:00 → 订阅", "§一.1 → 1. 首条"]);
    assert_eq!(links("jay 9-27 17:00 §一.1，absent.md §3"), [""; 0]);
}
