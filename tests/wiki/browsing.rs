//! Folders of notes, neighbouring files, a briefing's digest, and filler.

use crate::support::Site;

const FILLER: &str = "承接稳态精修预备级锚定预备级预备";

fn briefing() -> String {
    format!(
        "# 简报 2026-09-30\n\n## 一、条目\n\n### 增量 1：甲（⭐⭐⭐）\n\n**来源**：notes/jay/2026-09-28-a.md\n\n\
         **要点**：\n- 核心论点：引自原文\n\n**核心论点**：{FILLER}——容量可以在线估计\n\n\
         **建议归入章节**：§1 缓存 · {FILLER}{FILLER}（2609.27746）\n\n\
         ### 承接稳态精修预备级锚定 #1：乙\n\n**要点**：只有要点\n**可信度**：★★\n\n\
         ## 二、争议\n\n### D7：甲的数字\n\n```\n{FILLER}\n```\n"
    )
}

#[test]
fn a_briefing_opens_on_a_digest() {
    let site = Site::without_doc().with("inbox/a.md", briefing()).built();
    let page = site.page("briefings/inbox/a.html");
    assert_eq!(page.texts(".digest .entry"), ["甲", "乙", "D7 甲的数字"]);
    assert_eq!(page.texts(".gist"), ["容量可以在线估计", "只有要点"]);
    assert_eq!(page.texts(".digest .stars"), ["★★★"]);
    assert!(page.text(".digest .filing").starts_with("§1"));
}

#[test]
fn filler_is_marked_in_the_text_and_left_out_of_lists_and_quotes() {
    let site = Site::without_doc().with("inbox/a.md", briefing()).built();
    let page = site.page("briefings/inbox/a.html");
    assert_eq!(page.texts(".filler"), [FILLER, &FILLER.repeat(2), "承接稳态精修预备级锚定"]);
    assert!(page.texts(".contents li").contains(&"#1：乙"));
    assert_eq!(
        site.page("papers/2609.27746.html").texts(".quote"),
        ["建议归入章节：§1 缓存 · …（2609.27746）"]
    );
}

#[test]
fn a_team_names_its_own_filler_and_fields() {
    let config = "title = 'w'\n[[doc]]\nname = 'kb'\nbriefings = ['inbox']\n\
        [vocabulary]\nitem = ['Finding']\nthesis = ['Claim']\nfiller = ['as ever']";
    let text = format!("# Brief\n\n## Finding 1: Caches\n\nClaim: as ever, they help {FILLER}");
    let page =
        Site::configured(config).with("inbox/a.md", text).built().page("briefings/inbox/a.html");
    assert_eq!(page.texts(".filler"), ["as ever"]);
    assert_eq!(page.text(".gist"), format!("they help {FILLER}"));
}

#[test]
fn a_folder_lists_its_notes_with_their_tags_and_the_items_they_fed() {
    let site = Site::without_doc()
        .with("inbox/a.md", briefing())
        .with(
            "notes/jay/2026-09-28-a.md",
            "---\ntags:\n  - kv\n  - \"量化\"\nauthor: jay\n---\n# 周一",
        )
        .with("notes/jay/deep/2026-09-29-b.md", "+++\ntags = [\"kv\", \"#moe\"]\n+++\n# 周二")
        .with("notes/tom/c.md", "# 无关")
        .built();
    let folder = site.page("notes/notes/jay/index.html");
    assert_eq!(folder.texts("td .path"), ["2026-09-29-b.md", "2026-09-28-a.md"]);
    assert_eq!(folder.texts("td .badge"), ["kv", "moe", "kv", "量化"]);
    assert_eq!(folder.links(".stacked a"), ["甲 -> briefings/inbox/a.html#item-1"]);
    assert_eq!(folder.links(".subfolders a"), ["deep/ 1 -> notes/notes/jay/deep/index.html"]);
    assert_eq!(site.page("notes/notes/tom/index.html").texts("th"), ["日期", "标题"]);

    let note = site.page("notes/notes/jay/2026-09-28-a.html");
    assert_eq!(note.links(".eyebrow a").last().unwrap(), "jay -> notes/notes/jay/index.html");
    assert_eq!(note.texts(".front-matter b"), ["tags", "author"]);
    assert!(note.texts("main table").is_empty());
}

#[test]
fn a_note_or_a_static_file_keeps_the_path_of_a_folders_page() {
    let site = Site::of_notes()
        .with("notes/a/index.md", "# 自己的首页")
        .with("notes/b/c.md", "")
        .with("static/notes/notes/b/index.html", "<p>我的</p>")
        .built();
    let note = site.page("notes/notes/a/index.html");
    assert_eq!(note.text("h1"), "自己的首页");
    assert_eq!(note.links(".eyebrow a").last().unwrap(), "a -> notes/notes/a/index_2.html");
    assert_eq!(site.read("public/notes/notes/b/index.html"), "<p>我的</p>");
}

#[test]
fn briefings_and_dated_notes_lead_to_their_neighbours() {
    let files = [
        "inbox/2026-09-30.md",
        "inbox/2026-09-28.md",
        "notes/daily/2026-09-28/b.md",
        "notes/daily/2026-09-29/a.md",
        "notes/daily/2026-09-30/c.md",
        "notes/daily/undated.md",
        "notes/jay/2026-09-29.md",
    ];
    let site =
        files.into_iter().fold(Site::without_doc(), |site, path| site.with(path, "文")).built();
    let around = |url| {
        let page = site.page(url);
        let links = page
            .attributes(".neighbours a", "rel")
            .into_iter()
            .zip(page.attributes(".neighbours a", "href"));
        links
            .map(|(rel, href)| format!("{rel} {}", href.rsplit('/').next().unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(around("briefings/inbox/2026-09-28.html"), ["next 2026-09-30.html"]);
    assert_eq!(around("notes/notes/daily/2026-09-29/a.html"), ["prev b.html", "next c.html"]);
    assert!(around("notes/notes/daily/undated.html").is_empty());
    assert!(around("notes/notes/jay/2026-09-29.html").is_empty());
}

#[test]
fn only_a_readme_above_all_the_notes_opens_a_site_without_docs() {
    let site = Site::of_notes().with("notes/a/README.md", "# 甲").with("notes/b/c.md", "").built();
    assert_eq!(site.page("index.html").text("h1"), "wiki");
    let home = site.with("notes/readme.md", "# 总览\n\n见 [丙](b/c.md)").built().page("index.html");
    assert_eq!(home.text("h1"), "总览");
    assert_eq!(home.links(".prose a"), ["丙 -> notes/notes/b/c.html"]);
}

#[test]
fn topics_rise_by_their_gain_against_their_size() {
    let note = |counts: [usize; 3]| {
        ["vLLM\n\n", "Mooncake\n\n", "TGI\n\n"]
            .iter()
            .zip(counts)
            .map(|(name, count)| name.repeat(count))
            .collect::<String>()
    };
    let site = Site::configured(
        "title = 'w'\nnotes = ['notes']\n[topics]\nvLLM = []\nMooncake = []\nTGI = []",
    )
    .with("notes/2026-09-20.md", note([30, 1, 9]))
    .with("notes/2026-09-30.md", note([40, 8, 2]))
    .built();
    assert!(site.page("index.html").texts(".rising").is_empty(), "two days show no trend");
    for day in [21, 22, 28, 29] {
        site.write(&format!("notes/2026-09-{day}.md"), "无");
    }
    let home = site.built().page("index.html");
    assert_eq!(home.texts(".rising li"), ["Mooncake 1 → 8", "vLLM 30 → 40"]);
}

#[test]
fn a_folder_lists_its_briefings_too_and_a_days_files_by_their_time() {
    let config = "title = 'w'\nnotes = ['inbox', 'cards']\n[[doc]]\npath = 'kb.md'\nbriefings = ['inbox/jay/*prep.md']";
    let site = Site::configured(config)
        .with("kb.md", "# kb\n\n版本：v1\n\n## 1. 全景\n\n见 arXiv:2609.00001。")
        .with("inbox/jay/2026-09-28T0900-z.md", "# 早")
        .with("inbox/jay/2026-09-28-1730-a.md", "# 晚")
        .with("inbox/jay/radar-2026-09-28-11-05.md", "# 午")
        .with("inbox/jay/2026-09-29-prep.md", "# 简报\n\n底本：v1\n\n### 增量 1：甲")
        .with("cards/1-2609-00001.md", "# 在")
        .with("cards/2-2609-00002.md", "# 不在")
        .built();
    assert_eq!(
        site.page("notes/inbox/jay/index.html").texts("tbody a"),
        ["简报", "晚", "午", "早"]
    );
    let cards = site.page("notes/cards/index.html");
    let verdicts: Vec<_> =
        cards.texts("tbody tr").iter().map(|row| row.trim().chars().last()).collect();
    assert_eq!(verdicts, [Some('是'), Some('否')]);
}

#[test]
fn navigation_and_counts_hold_only_what_exists_and_is_open() {
    let doc = "# kb\n\n版本：v1\n\n## 1. 全景\n\n### (1) 引擎\n\n## 2. 争议\n\n- **D1**：口径不一（§1.(1)） → ✅ 已闭合\n- **D2**：硬件不明（§1.(1)）";
    let site = Site::of_doc(doc).with("notes/a.md", "见 kb.md §6.99 和 kb.md §1.(14)。").built();
    let home = site.page("index.html");
    assert!(site.has("public/kb/sections/6-99.html"));
    assert!(!home.text("body").contains("6.99") && !home.text("body").contains("(14)"));
    assert_eq!(site.page("kb/disputes/D1.html").text("h1"), "D1 口径不一（§1.(1)）");
    let row = home.texts(".sections tr").into_iter().find(|row| row.contains("引擎")).unwrap();
    assert_eq!(row.trim(), "§1.(1) 引擎1");
}
