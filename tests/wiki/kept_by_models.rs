//! What knowledge bases that models keep have, beyond CommonMark and valid YAML.

use crate::support::{Page, Site, each};

fn note(text: &str) -> Page {
    Site::of_notes()
        .with("notes/a.md", text)
        .with("notes/b.md", "# 乙")
        .built()
        .page("notes/notes/a.html")
}

fn titles(text: &str) -> Vec<String> {
    let graph = Site::of_notes().with("notes/a.md", text).graph();
    let papers = graph["papers"].as_array().unwrap().iter();
    papers.map(|paper| paper["title"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn front_matter_is_read_as_meant() {
    for title in ["Orca: 迭代级调度", "周报 #12 调度", "[WIP] 调度", "\"Orca\" 论文"] {
        let text = format!(
            "---\ntitle: {title}\nupdated: 2026-09-28\ncreated: 2026-01-01\ntags: [甲, 乙]\nrelated: [[b]], [[a]]\nvenue: \"OSDI 2022\"\n---\n\n正文"
        );
        let site = Site::of_notes().with("notes/a.md", text).with("notes/b.md", "# 乙").built();
        let page = site.page("notes/notes/a.html");
        assert_eq!(page.text("h1"), title);
        assert_eq!(
            page.links(".front-matter a"),
            ["b -> notes/notes/b.html", "a -> notes/notes/a.html"]
        );
        assert_eq!(page.texts(".front-matter p").last().unwrap().trim(), "venue OSDI 2022");
        assert_eq!(site.graph()["notes"][0]["date"], "2026-09-28");
        assert_eq!(site.page("notes/index.html").texts("tbody .badge"), ["甲", "乙"]);
        site.run(&["check", "--strict"]).assert_ok();
    }
    assert_eq!(titles("---\ntitle: Orca\narxiv_id: 2309.06180\n---\n"), ["Orca"]);
}

#[test]
fn a_wikilink_takes_an_alias_or_the_nearer_file_and_a_tie_is_reported() {
    let site = Site::configured("title = 'w'\nnotes = ['wiki', 'raw']")
        .with("wiki/concepts/a.md", "[[orca]] [[页式注意力]] [[twin|双生]] [[gone|不在]] [[1, 2]]")
        .with("wiki/sources/orca.md", "---\naliases: [页式注意力]\n---\n")
        .with("raw/orca.md", "原文")
        .with("wiki/x/twin.md", "一")
        .with("wiki/y/twin.md", "二")
        .built();
    let page = site.page("notes/wiki/concepts/a.html");
    assert_eq!(
        page.links(".prose a"),
        ["orca", "页式注意力"].map(|name| format!("{name} -> notes/wiki/sources/orca.html"))
    );
    assert_eq!(page.text(".prose").trim(), "orca 页式注意力 双生 不在 [[1, 2]]");
    assert!(site.problems().contains("`twin` may mean wiki/x/twin.md or wiki/y/twin.md"));
}

#[test]
fn a_paper_takes_its_own_entrys_title_or_none() {
    let entries = [
        "G. Yu, J. Jeong, “Orca: a serving system,” in OSDI, 2022.",
        "W. Kwon, Z. Li, “Paged memory for serving,” CoRR, vol. abs/2309.06180, arXiv:2309.06180, 2023.",
        "A. Other, B. Name. CoRR, vol. abs/2401.00002, arXiv:2401.00002, 2024.",
        "Tri Dao and Dan Fu. Fast exact attention. arXiv preprint arXiv:2402.00003, 2024.",
    ];
    let numbered: Vec<_> =
        (1..).zip(entries).map(|(number, entry)| format!("[{number}] {entry}")).collect();
    for list in
        [numbered.join("\n"), numbered.join("<br>"), entries.join("\n"), entries.join("  \n")]
    {
        assert_eq!(
            titles(&list),
            ["Paged memory for serving", "", "Fast exact attention"],
            "{list}"
        );
    }
    let table = "| 论文 | Venue | arXiv | 核心贡献 |\n|-|-|-|-|\n| Orca | OSDI 22 | 2309.06180 | Iteration Level Scheduling |";
    assert_eq!(titles(table), ["Orca"]);
}

#[test]
#[cfg(feature = "math")]
fn formulas_in_raw_cells_are_typeset() {
    let page = note("<table><tr><td>$x_1, \\hdots$</td><td>$3 到 $2</td></tr></table>");
    assert_eq!(page.texts("td math").len(), 1);
    assert!(page.text("table").contains("$3 到 $2"));
}

#[test]
fn an_image_may_have_a_size_or_a_space() {
    let site = Site::of_notes().with("notes/a.md", "![架构|200](p.svg) ![图](./img/截图 1.svg)");
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'/>";
    let page = site
        .with("notes/p.svg", svg)
        .with("notes/img/截图 1.svg", svg)
        .built()
        .page("notes/notes/a.html");
    assert_eq!(page.attributes(".prose img", "alt"), ["架构", "图"]);
    assert_eq!(page.attributes(".prose img", "width"), ["200"]);
}

#[test]
fn callouts_of_other_generators_are_callouts_and_keep_comments_private() {
    let page = note(
        "!!! warning \"注意\"\n    甲\n\n    乙 %%机密%%\n\n    ??? note\n        丙\n后文\n\n::: tip 提示\n丁\n:::\n戊\n\n!!! do not run this\n\n::: 没有结束",
    );
    assert_eq!(page.attributes(".alert", "data-kind"), ["warning", "note", "tip"]);
    assert_eq!(page.texts("details .kind"), ["note"]);
    assert_eq!(page.texts(".alert p"), ["注意", "甲", "乙", "丙", "提示", "丁"]);
    assert!(
        page.text(".prose").contains("!!! do not run this") && !page.text("main").contains("机密")
    );
}

#[test]
fn a_footnote_may_stand_in_place_and_counts_where_it_is_used() {
    let page = note("吞吐翻倍^[仅在*批量*为 64 时]，2^[n] 次\n\n## 下一节");
    assert_eq!(page.texts(".footnote"), ["[*1] 仅在批量为 64 时"]);
    assert!(page.text(".prose").starts_with("吞吐翻倍[*1]，2^[n] 次"));
    let site =
        Site::of_doc("# kb\n\n## 1. 甲\n\n很快[^a]\n\n## 2. 乙\n\n无\n\n[^a]: arXiv:2609.00001")
            .built();
    assert_eq!(
        ["1", "2"].map(|number| site
            .page(&format!("kb/sections/{number}.html"))
            .texts(".papers li")
            .len()),
        [1, 0]
    );
}

#[test]
fn a_dev_snapshot_follows_the_numbered_ones() {
    let site = Site::of_doc("# kb\n\n版本：v3\n\n今")
        .with("versions/dev.md", "# kb\n\n新")
        .with("versions/v2.md", "# kb\n\n旧");
    assert_eq!(each(&site.graph()["docs"][0]["versions"], "label"), ["v2", "dev", "v3"]);
}

#[test]
fn what_was_once_misread_is_read_rightly() {
    let briefing = "简报 2026-10-01\n\n底本：v3.5\n\n一、增量\n\n增量 1：很长的标题（跨了\n两行）（⭐⭐）\n\n• 范围： - 5 到 - 3\n• 通义千问 v3.2 与 v3.4 不同，见 §Ⅸ\n\n# 条数 3";
    let doc = "# kb\n\n版本：v3.5\n\n## 1.58 bit 量化\n\n## IX 日志";
    let site = Site::of_doc(doc).with("inbox/b.md", briefing).built();
    let page = site.page("briefings/inbox/b.html");
    assert_eq!(page.texts(".digest .entry"), ["很长的标题（跨了两行）"]);
    assert!(page.text(".card").contains("范围： - 5 到 - 3"));
    assert_eq!(page.texts(".card .version"), ["v3.4"]);
    assert_eq!(page.links(".card .section"), ["§Ⅸ -> kb/sections/ix.html"]);
    assert_eq!(
        page.texts(".sidebar li").iter().filter(|name| name.contains("1.58")).collect::<Vec<_>>(),
        [&"1.58 bit 量化"]
    );
    let deep: String = (0..120).map(|depth| format!("{}• 层\n", " ".repeat(depth))).collect();
    assert!(Site::of_notes().with("notes/a.txt", deep).problems().contains("warning[too-deep]"));
}

#[test]
#[cfg(feature = "diagrams")]
fn a_diagram_is_an_image_unless_it_is_faulty_or_huge() {
    let huge = "A-->B\n".repeat(300);
    let text = format!(
        "```mermaid\ngraph LR\nA[调度器]-->B\n```\n\n```mermaid\ngraph LR\nA[[\n```\n\n```mermaid\ngraph LR\n{huge}```"
    );
    let site = Site::of_notes().with("notes/a.md", text).built();
    let page = site.page("notes/notes/a.html");
    assert!(
        matches!(page.attributes(".diagram img", "src")[..], [url] if url.starts_with("data:image/svg+xml"))
    );
    assert_eq!(page.texts(".diagram details pre"), ["graph LR\nA[调度器]-->B"]);
    assert_eq!(page.texts("pre").len(), 3);
    assert!(site.problems().contains("warning[diagram]"));
}

#[test]
fn a_flood_of_like_warnings_is_grouped_for_people_only() {
    let flood: String = (0..150).map(|number| format!("![](gone-{number}.png)\n\n")).collect();
    let site = Site::of_notes().with("notes/a.md", flood).with("notes/z.md", "[x](gone.md)");
    let said = site.problems();
    assert_eq!(said.matches("warning[missing-image]").count(), 4);
    assert!(
        said.contains("147 more like these: 147 in notes/a.md") && said.contains("broken-link")
    );
    assert!(said.contains("151 warnings"));
    assert_eq!(site.json(&["check", "--format", "json"]).as_array().unwrap().len(), 151);
}

#[test]
fn chinese_names_are_suggested_and_a_papers_words_are_not() {
    let body = "## Chapter 1.2\n\n## 星河引擎\n\n## 参考文献\n\n| Ours |\n|-|\n| Ours |\n\n## Ours 2.0\n\nChapter 2.1 说星河引擎很快，而星河引擎很省，故星河引擎胜出。";
    let site = Site::of_notes().with("notes/a.md", body).with("notes/b.md", body);
    assert_eq!(
        site.run(&["topics", "--suggest"]).assert_ok().out.trim(),
        "[topics]\n\"星河引擎\" = []"
    );
}

#[test]
fn mistakes_in_settings_get_their_own_advice() {
    let conflict = "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> topic\n";
    for (config, status, advice) in [
        ("[[doc]]\npath = 'kb.md'\nnotes = ['n']", 1, "move it above the first [table]"),
        ("max_files = \"9000\"", 1, "write it without quotes: 9000"),
        ("[[doc]]\npath = 'kb.md'\ndisputes = 3", 1, "put it in quotes: \"3\""),
        ("[[doc]]\npath = 'kb.md'\ndisputes = '7'", 0, "kb has no §7"),
        (conflict, 1, "a merge conflict is unresolved"),
    ] {
        let site =
            Site::configured(&format!("title = 'w'\n{config}")).with("kb.md", "# kb\n\n## 1. 甲");
        site.run(&["build"]).assert(status, &[advice, "site.toml:"]);
    }
    Site::of_doc("# kb")
        .with("decisions.toml", conflict)
        .run(&["build"])
        .assert(1, &["a merge conflict is unresolved"]);
}
