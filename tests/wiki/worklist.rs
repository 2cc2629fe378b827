//! The pending page, `livingwiki pending`, and `decisions.toml`.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Site, each, files_in};

const DOC: &str = "# kb\n\n版本：v3.1 2026-09-27\n\n## 1. 全景\n\n### (1) 甲\n\n\
    Heron 于 2025-12 停更。\n\n### (2) 乙\n\nOsprey（2609.00002）省下 97.7% 的显存。\n\n### (3) 丙\n";

const BRIEFING: &str = "# 简报 2026-09-30\n\n底本：v3.1\n\n## 条目\n\n\
    ### 增量 1：2609.00001 Plover（⭐⭐⭐⭐⭐）\n\n来源：notes/jay.md\n\n建议归入章节：\n\n\
    - §1.(1) 甲 · 承接稳态精修预备级锚定（Plover 预备级预备 · 吞吐 a_b 2.5× <快>）\n- §1.(3) 丙\n\n\
    ### 增量 2：Heron 停更日期（⭐）\n\n建议归入章节：§1.(1)（Heron 停更时间应为 2026-03-21）\n\n\
    ### 增量 3：2609.00002 Osprey\n\n建议归入章节：§1.(2)（Osprey 只省 79.7%）\n\n\
    ### 增量 4：2609.00002 Osprey 再看\n\n建议归入章节：§1.(2)（Osprey 省 97.7%）\n\n\
    ### 增量 5：一个想法\n\n建议归入章节：§1.(3)\n\n\
    ## 待核\n\n### D7：Heron 的停更日期不一\n\n- 建议：再查一查\n\n\
    ## 小结\n\n建议今晚的争议处置：\n\n- D7：以公告为准\n";

fn site() -> Site {
    Site::of_doc(DOC).with("inbox/b.md", BRIEFING).with("notes/jay.md", "笔记")
}

fn pending(site: &Site) -> Value {
    site.json(&["pending", "--format", "json"])[0].take()
}

/// Each filing of a list, as its section, item and kind.
fn listed(sections: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for section in sections.as_array().unwrap() {
        let (number, filings) = (section["number"].as_str().unwrap(), &section["filings"]);
        let tasks = each(filings, "item").into_iter().zip(each(filings, "kind"));
        lines.extend(tasks.map(|(item, kind)| format!("{number} {item} {kind}")));
    }
    lines
}

#[test]
fn all_that_is_left_is_listed_by_section_with_corrections_first() {
    let pending = pending(&site());
    assert_eq!(
        listed(&pending["sections"]),
        [
            "1.(1) b#item-2 correction",
            "1.(1) b#item-1 pending",
            "1.(2) b#item-3 figures",
            "1.(3) b#item-1 pending",
            "1.(3) b#item-5 untraceable",
        ]
    );
    assert_eq!([&pending["filing_count"], &pending["item_count"]], [5, 4]);
    let figures = &pending["sections"][1]["filings"][0];
    assert_eq!(figures["status"], "already");
    assert_eq!(figures["wordings"][0]["missing"], json!(["79.7%"]));
}

#[test]
fn a_corrected_figure_takes_its_filing_off_the_list() {
    let corrected = DOC.replace("v3.1", "v3.2").replace("97.7%", "79.7%");
    let site = site().with("versions/a.md", DOC).with("kb.md", corrected);
    assert!(!listed(&pending(&site)["sections"]).iter().any(|line| line.contains("item-3")));
}

#[test]
fn every_format_gives_the_wording_as_it_is_to_be_pasted() {
    let site = site().with("inbox/c.md", "# 简报 2026-10-02").built();
    let wording = "Plover · 吞吐 a_b 2.5× <快>";
    for format in ["text", "markdown"] {
        let out = site.run(&["pending", "--format", format]).assert_ok().out;
        assert!(out.lines().any(|line| line.trim() == wording), "{out}");
        for said in
            ["5 处归入，来自 4 个条目", "b#item-1", "★★★★★", "已 2 天", "jay.md", "以公告为准"]
        {
            assert!(out.contains(said), "`{said}` is not in:\n{out}");
        }
    }
    let page = site.page("kb/pending.html");
    assert_eq!(page.texts(".pending-list .entry")[0], "Heron 停更日期");
    assert!(page.texts(".wording code").contains(&wording));
    assert!(page.texts(".advice")[0].ends_with("以公告为准"));
    assert_eq!(page.texts(".sources a"), ["notes/jay.md"; 2]);
    assert_eq!(page.texts(".untraceable-list .entry"), ["一个想法"]);
}

#[test]
fn nothing_drops_off_a_long_list() {
    let item = |number| format!("## 增量 {number}：2610.{number:05}\n\n建议归入章节：§1.(1)\n\n");
    let items: String = (1..=130).map(item).collect();
    let site =
        Site::of_doc(DOC).with("inbox/a.md", format!("# 简报 2025-01-01\n\n{items}")).built();
    let pages = ["kb/pending.html", "pages/kb/pending/2.html"];
    assert_eq!(pages.map(|page| site.page(page).texts(".task").len()), [100, 30]);
    assert_eq!(listed(&pending(&site)["sections"]).len(), 130);
}

/// Forty filings, half of them in each of two sections.
fn long_briefing(day: usize) -> String {
    let item =
        |n| format!("## 增量 {n}：2610.{day:02}{n:03}\n\n建议归入章节：§1.({})\n\n", n % 2 + 1);
    format!("# 简报 2026-10-{day:02}\n\n{}", (1..=40).map(item).collect::<String>())
}

fn site_with_a_backlog() -> Site {
    let correction = "# 简报 2026-09-30\n\n## 增量 1：更正 2609.00009\n\n建议归入章节：§1.(3)\n";
    let site = Site::of_doc(DOC).with("inbox/0.md", correction);
    (1..=8)
        .fold(site, |site, day| site.with(&format!("inbox/{day}.md"), long_briefing(day)))
        .built()
}

#[test]
fn the_first_page_of_a_backlog_has_the_corrections_and_the_newest_of_every_section() {
    let site = site_with_a_backlog();
    let first = site.page("kb/pending.html");
    let days = first.texts(".task time");
    let count = |day| days.iter().filter(|&&other| other == day).count();
    assert_eq!(
        ["2026-09-30", "2026-10-08", "2026-10-07", "2026-10-06"].map(count),
        [1, 40, 40, 19]
    );
    assert_eq!(first.texts(".index .number")[2..], ["1", "1", "160", "", "160", ""]);
    let later = ["2026-10-01 – 2026-10-03", "2026-10-03 – 2026-10-05", "2026-10-06"];
    assert_eq!(first.texts(".pager a")[1..], later);
    assert!(first.text("main").contains("本页只列更正和最新的归入"));
    let oldest = site.page("pages/kb/pending/2.html");
    assert_eq!(oldest.texts(".index .number")[2..], ["50", "", "50", ""]);
    assert!(oldest.text("main").contains("本页是较早的 100 处归入"));
}

#[test]
fn a_new_briefing_leaves_the_older_pages_of_a_backlog_as_they_are() {
    let site = site_with_a_backlog();
    let before = site.output();
    let after = site.with("inbox/9.md", long_briefing(9)).built().output();
    let is_same = |path| before[path] == after[path];
    let pages = ["kb/pending.html", "pages/kb/pending/2.html", "pages/kb/pending/4.html"];
    assert_eq!(pages.map(is_same), [false, true, false]);
}

const DECISIONS: &str = "format = 1\n\n\
    [[decision]]\nitem = 'b#item-1'\nsection = '§1.(3)'\nstate = 'deferred'\nwhy = '等代码'\n\n\
    [[decision]]\nitem = 'b#item-1'\nstate = 'rejected'\nwhy = '测量条件不明'\n\n\
    [[decision]]\nitem = 'b#item-5'\nstate = 'done'\n";

#[test]
fn a_decision_outranks_tracing_and_shows_on_the_briefing() {
    let site = site().with("decisions.toml", DECISIONS).built();
    let pending = pending(&site);
    assert_eq!(
        listed(&pending["sections"]),
        ["1.(1) b#item-2 correction", "1.(2) b#item-3 figures"]
    );
    assert_eq!(listed(&pending["deferred"]), ["1.(3) b#item-1 pending"]);
    let briefing = &site.graph()["briefings"][0];
    let filings = &briefing["items"][0]["filed_under"];
    assert_eq!(
        [each(filings, "decision"), each(filings, "status")],
        [["rejected", "deferred"], ["pending"; 2]]
    );
    let page = site.page(briefing["url"].as_str().unwrap());
    assert_eq!(page.texts(".card .why"), ["测量条件不明", "等代码"]);
}

#[test]
fn the_table_that_the_page_offers_marks_its_filing_even_after_a_renumbering() {
    let site = site().built();
    let table = site.page("kb/pending.html").texts(".task details code")[0].to_owned();
    let renumbered = DOC.replace("v3.1", "v3.2").replace("(1) 甲", "(7) 甲");
    let site =
        site.with("decisions.toml", table).with("versions/a.md", DOC).with("kb.md", renumbered);
    assert_eq!(
        each(&site.graph()["briefings"][0]["items"][1]["filed_under"], "decision"),
        ["done"]
    );
}

#[test]
fn a_faulty_decision_is_reported_where_it_stands() {
    for (from, to, status, said) in [
        ("b#item-5", "b#item-6", 0, ["decisions.toml:15", "`#item-5`"]),
        ("§1.(3)", "1.(2)", 0, ["decisions.toml:4", "not filed under `1.(2)`"]),
        ("'done'", "'finished'", 1, ["decisions.toml:16", "`finished`"]),
        ("why = '等", "reason = '等", 1, ["decisions.toml:7", "unknown key `reason`"]),
        ("format = 1", "format = 2\nnew = 1", 1, ["decisions.toml", "later release"]),
    ] {
        site()
            .with("decisions.toml", DECISIONS.replace(from, to))
            .run(&["pending"])
            .assert(status, &said);
    }
}

#[test]
fn an_inferred_status_says_so_and_leads_to_its_passage() {
    let corrected = DOC.replace("v3.1", "v3.2").replace("2025-12", "2026 年 3 月 21 日");
    let site = site().with("versions/a.md", DOC).with("kb.md", corrected).built();
    let page = site.page("briefings/inbox/b.html");
    assert_eq!(page.texts(".card .inferred"), ["推断 找到 1/1"]);
    let target = page.resolve(page.attributes(".score", "href")[0]).unwrap();
    let (section, anchor) = target.split_once('#').unwrap();
    assert!(site.page(section).texts(&format!("#{anchor}"))[0].contains("3 月 21 日"));
}

#[test]
fn a_dispute_and_its_item_link_to_each_other() {
    let site = site().built();
    let (briefing, dispute) =
        (site.page("briefings/inbox/b.html"), site.page("kb/disputes/D7.html"));
    assert_eq!(briefing.texts(".card .warning a"), ["D7"]);
    assert_eq!(briefing.texts(".disputed .facts a"), ["Heron 停更日期"]);
    assert_eq!(dispute.texts(".attached .entry"), ["Heron 停更日期"]);
    assert!(dispute.texts(".attached")[0].contains("推断，依据标题共有的词： Heron"));
}

/// Each expected value stands under its JSON pointer, so that a later release may add keys.
#[test]
fn released_decisions_words_and_json_still_hold() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released/worklist");
    let files = files_in(&fixture).into_iter();
    let site = files.fold(Site::empty(), |site, (path, bytes)| site.with(&path, bytes)).built();
    assert!(site.read("public/kb/pending.html.md").contains("2026-09-02-kb#item-2"));
    for command in [&["graph"][..], &["pending", "--format", "json"]] {
        let expected = site.read(&format!("{}.json", command[0]));
        let expected: serde_json::Map<_, _> = serde_json::from_str(&expected).unwrap();
        let found = site.json(command);
        for (pointer, value) in &expected {
            assert_eq!(found.pointer(pointer), Some(value), "{pointer}");
        }
    }
}

#[test]
fn a_decision_covers_only_one_of_two_briefings_with_the_same_name() {
    let briefing = "# 简报\n\n底本：v3.1\n\n## 增量 1：2609.00001\n\n建议归入章节：§1.(3)\n";
    let deciding = |item: &str| {
        Site::of_doc(DOC)
            .with("inbox/jay/a.md", briefing)
            .with("inbox/tom/a.md", briefing)
            .with("decisions.toml", format!("[[decision]]\nitem = '{item}'\nstate = 'done'\n"))
            .run(&["pending"])
    };
    let left = deciding("inbox/jay/a#item-1").assert_ok().out;
    assert!(left.contains("inbox/tom/a#item-1") && !left.contains("inbox/jay/"), "{left}");
    let left = deciding("a#item-1").assert(0, &["several briefings", "inbox/jay/a#item-1"]).out;
    assert!(left.contains("inbox/tom/a#item-1") && left.contains("inbox/jay/a#item-1"), "{left}");
}

#[test]
fn show_says_which_of_two_items_with_the_same_name_it_gives() {
    let site = Site::of_doc(DOC)
        .with("inbox/jay/a.md", "# 简报\n\n## 增量 1：Plover\n")
        .with("inbox/tom/a.md", "# 简报\n\n## 增量 1：Osprey\n");
    let said = "This is `inbox/jay/a#item-1`, not `inbox/tom/a#item-1`";
    assert!(site.run(&["show", "a#item-1"]).assert(0, &[said]).out.contains("Plover"));
    let exact = site.run(&["show", "inbox/tom/a#item-1"]).assert_ok();
    assert!(exact.out.contains("Osprey") && !exact.err.contains("Several"), "{}", exact.err);
}

#[test]
fn a_figure_that_a_wording_strikes_out_shows_so_and_is_not_sought() {
    let briefing =
        "# 简报\n\n底本：v3.1\n\n## 增量 1：甲\n\n建议归入章节：§1.(3)（Plover 快 ~~9×~~ 2×）\n";
    let pending = pending(&Site::of_doc(DOC).with("inbox/a.md", briefing));
    let wording = &pending["sections"][0]["filings"][0]["wordings"][0];
    assert_eq!(wording["text"], "Plover 快 ~~9×~~ 2×");
    assert_eq!(wording["missing"], json!(["Plover", "2×"]));
}

#[test]
fn a_wording_with_an_exponent_lands_when_it_is_pasted() {
    let wording = "Plover 占 2<sup>10</sup> MB，快 3.5×";
    let briefing =
        format!("# 简报\n\n底本：v3.1\n\n## 增量 1：甲\n\n建议归入章节：§1.(3)（{wording}）\n");
    let site = Site::of_doc(&format!("{}\n{wording}\n", DOC.replace("v3.1", "v3.2")))
        .with("versions/v3.1.md", DOC)
        .with("inbox/a.md", briefing);
    assert_eq!(pending(&site)["filing_count"], 0);
}

#[test]
fn a_correction_to_a_paper_that_was_cited_all_along_waits_for_the_editor() {
    let item = |number, wording| {
        format!("### 增量 {number}：2609.00002\n\n建议归入章节：§1.(2)（{wording}）\n\n")
    };
    let items = item(1, "更正：Osprey 已撤稿") + &item(2, "Osprey 值得一读");
    let left = pending(&site().with("inbox/b.md", format!("# 简报\n\n底本：v3.1\n\n{items}")));
    let filings = &left["sections"][0]["filings"];
    assert_eq!([each(filings, "kind"), each(filings, "status")], [["correction"], ["already"]]);
    assert_eq!(filings[0]["wordings"][0]["landed"], false);
}

#[test]
fn a_mistyped_file_of_decisions_is_reported() {
    let check = |name: &str| {
        let config = format!("decisions = '{name}'\n{}", crate::support::CONFIG);
        let run = site().with("site.toml", config).run(&["check"]);
        (run.out + &run.err).contains(&format!("there is no file `{name}`"))
    };
    assert_eq!(["decsions.toml", "decisions.toml"].map(check), [true, false]);
}
