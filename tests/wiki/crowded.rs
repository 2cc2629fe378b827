//! Sites with very many of one thing. Their pages stay small, and all of it can still be reached.

use crate::support::{CONFIG, Run, Site, each};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

fn long_register() -> Site {
    let entries = lines(1200, |number| format!("- **D{number}**：第 {number} 处的口径不明\n"));
    Site::of_doc(&format!(
        "# kb v1.0\n\n## 1. 争议\n\n{entries}\n### 1.1 附录\n\n#### 1.1.1 细目\n\n## 2. 短节\n\n正文。\n"
    ))
}

#[test]
fn a_long_section_has_several_pages_with_all_its_text_once() {
    let site = long_register().with("notes/a.md", "[末条](../kb.md#D1200)").built();
    let first = site.page("kb/sections/1.html");
    let pages = ["kb/sections/1.html", "pages/kb/sections/1/2.html", "pages/kb/sections/1/3.html"];
    let links = Vec::from_iter((1..).zip(pages).map(|(number, url)| format!("{number} -> {url}")));
    assert_eq!(first.links(".pager a"), [links.clone(), links].concat());
    let anchors = pages.iter().flat_map(|url| {
        Vec::from_iter(site.page(url).attributes(".prose li", "id").into_iter().map(str::to_owned))
    });
    assert!(anchors.eq((1..=1200).map(|number| format!("D{number}"))));
    assert!(site.page("kb/sections/2.html").texts(".pager").is_empty());

    assert_eq!(
        site.page("notes/notes/a.html").links(".prose a"),
        ["末条 -> pages/kb/sections/1/3.html#D1200"]
    );
    assert!(site.read("public/kb/sections/1.html.md").contains("第 1200 处"));
    let hits = site.json(&["search", "\"第 1200 处\"", "--kind", "section", "--format", "json"]);
    assert_eq!(each(&hits["hits"], "url"), ["pages/kb/sections/1/3.html#D1200"]);
    assert_eq!(hits["hits"][0]["line"], 1204);
}

#[test]
fn a_later_page_redirects_once_its_section_is_renumbered_or_shorter() {
    let site = long_register();
    let (long, short) = (site.read("kb.md"), "# kb v1.2\n\n## 5. 争议\n\n- **D1**：只剩一条\n");
    site.commit("2026-10-01");
    let renumbered = long.replace("v1.0", "v1.1").replace("## 1. ", "## 5. ");
    let site = site.committed("2026-10-02", "kb.md", &renumbered).built();
    let redirects = |site: &Site, old: &str| {
        site.page(old).attributes("script", "data-to") == ["../../../../kb/sections/5.html"]
    };
    assert!(
        redirects(&site, "pages/kb/sections/1/3.html")
            && !redirects(&site, "pages/kb/sections/5/3.html")
    );
    let site = site.committed("2026-10-03", "kb.md", short).built();
    assert!(redirects(&site, "pages/kb/sections/5/3.html"));
}

#[test]
fn a_section_too_deep_for_a_page_is_shown_with_its_papers() {
    let site = Site::of_doc(
        "# kb v1.0\n\n## 1. 甲\n\n### 1.1 乙\n\n#### 1.1.1 丙\n\n见 arXiv:2501.01234。\n",
    );
    assert_eq!(site.json(&["show", "§1.1.1", "--format", "json"])[0]["papers"][0], "2501.01234");
}

#[test]
fn an_item_lists_all_its_disputes_only_in_its_briefing() {
    let disputes = lines(30, |number| format!("### D{number}：增量 1 的第 {number} 处\n\n"));
    let site = Site::of_doc("# kb v1.0\n\n## 1. 引擎\n\nLantern（arXiv:2610.00111）很快。\n")
        .with(
            "inbox/a.md",
            format!(
                "### 增量 1：arXiv 2610.00111\n\n建议归入章节：§1\n\n## 二、争议\n\n{disputes}"
            ),
        )
        .built();
    let elsewhere = site.page("kb/disputes/D1.html");
    assert_eq!(
        elsewhere.texts(".items .warning a"),
        ["D25", "D26", "D27", "D28", "D29", "D30", "+24"]
    );
    assert_eq!(elsewhere.links(".items .warning a")[6], "+24 -> briefings/inbox/a.html#item-1");
    assert_eq!(site.page("briefings/inbox/a.html").texts("header .warning a").len(), 30);
    assert_eq!(
        site.page("kb/sections/1.html").texts(".dispute-mark"),
        ["⚠ D28", "⚠ D29", "⚠ D30", "+27"]
    );
}

#[test]
fn of_a_wide_table_a_topic_quotes_its_own_column() {
    let row = |first: &str, cell: &dyn Fn(usize) -> String| {
        format!("|{first}|{}\n", lines(40, |at| cell(at) + "|"))
    };
    let table = row("指标", &|at| format!("Sys{at}x"))
        + &row("-", &|_| "-".into())
        + &row("命中率", &|at| format!("{at}%"))
        + &row("利用率", &|at| format!("{at}%"));
    let site =
        Site::configured("title = 'wiki'\nnotes = ['notes']\n[topics]\nSys7x = []\nSys33x = []\n")
            .with("notes/a.md", table)
            .built();
    assert_eq!(
        site.page("topics/Sys7x.html").texts(".words"),
        ["指标 命中率 Sys7x 7%", "指标 利用率 Sys7x 7%"]
    );
    assert_eq!(site.page("topics/Sys33x.html").texts(".words")[0], "指标 命中率 Sys33x 33%");
}

#[test]
fn a_crowded_month_of_a_topic_is_cut_between_days() {
    let site = Site::configured("title = 'wiki'\nnotes = ['notes']\n[topics]\nvLLM = []\n");
    for day in ["09-01", "09-02", "09-03", "09-04", "10-01"] {
        site.write(&format!("notes/2026-{day}.md"), format!("vLLM 在 {day}。\n\n").repeat(350));
    }
    let site = site.built();
    let earlier = site.page("topics/vLLM.html");
    assert_eq!(earlier.texts(".earlier a"), ["2026-09-04", "2026-09 – 2026-09-03"]);
    assert_eq!(
        earlier.links(".earlier a")[1],
        "2026-09 – 2026-09-03 -> mentions/topics/vLLM/2026-09.html"
    );
    assert_eq!(
        site.page("mentions/topics/vLLM/2026-09-04.html").texts(".said time"),
        ["2026-09-04"]
    );
}

#[test]
fn an_audit_of_one_file_finds_what_the_whole_audit_finds_in_it() {
    let site = Site::configured(CONFIG)
        .with("kb.md", "# kb v1.0\n\n## 1. 引擎\n\nLantern（arXiv:2610.00111）。\n");
    let text = "底本：v1.0\n\n### 增量 1：甲\n\nv1.0 未收录 arXiv:2610.00111。见 arXiv:2712.00001。\n\n建议归入章节：§1\n";
    (1..=7).for_each(|day| site.write(&format!("inbox/2026-10-0{day}.md"), text));
    let whole = site.json(&["check", "--audit", "--format", "json"]);
    let alone = site.json(&["check", "inbox/2026-10-07.md", "--format", "json"]);
    assert_eq!(each(&alone, "code"), ["false-claim", "future-id"]);
    assert_eq!(whole.as_array().unwrap()[12..], alone.as_array().unwrap()[..]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_sees_what_is_under_way_and_a_pipe_does_not() {
    let site = Site::configured(CONFIG).committed("2026-10-01", "kb.md", "# kb v1.0\n");
    let command = format!("'{}' pending", env!("CARGO_BIN_EXE_livingwiki"));
    let shown = Run::of(site.command("script").args([
        "--quiet",
        "--return",
        "--command",
        &command,
        "/dev/null",
    ]))
    .assert_ok()
    .out;
    assert!(
        shown.contains("\r\x1b[Kread versions: 1 of 1") && shown.contains("resolve references…"),
        "{shown:?}"
    );
    assert!(!shown.rsplit("\r\x1b[K").next().unwrap().contains('…'), "{shown:?}");
    assert!(!site.run(&["pending"]).assert_ok().err.contains('\x1b'));
}
