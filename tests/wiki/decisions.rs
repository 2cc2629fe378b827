//! A decision stays with its item, is its one label, and is remembered.

use crate::support::{Site, each};
use crate::verdicts::doc;

fn briefing(day: u32, items: &[(&str, &str)]) -> String {
    let item = |(number, (title, section)): (usize, &(&str, &str))| {
        format!("### 增量 {number}：{title}\n\n建议归入章节：{section}\n\n")
    };
    format!(
        "# 简报 2026-10-0{day}\n\n底本：v1.0\n\n{}",
        String::from_iter((1..).zip(items).map(item))
    )
}

const LANTERN: (&str, &str) = ("arXiv 2610.00111 Lantern", "§1.(2)");
const OTHER: (&str, &str) = ("arXiv 2610.00222 Beacon", "§1.(1)");

fn site() -> Site {
    Site::of_doc(&doc("v1.0", "")).with("inbox/a.md", briefing(1, &[LANTERN]))
}

fn listed(site: &Site, list: &str, arguments: &[&str]) -> Vec<String> {
    let pending = site.json(&[&["pending", "--format", "json"], arguments].concat());
    pending[0][list]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|section| each(&section["filings"], "title"))
        .collect()
}

#[test]
fn a_decision_follows_its_item_by_title_or_by_its_commit() {
    let (decided, typed) = (site(), site());
    decided.run(&["decide", "a#item-1", "rejected"]).assert_ok();
    typed.write("decisions.toml", "[[decision]]\nitem = 'a#item-1'\nstate = 'rejected'\n");
    typed.commit("2026-10-01");
    for site in [decided, typed] {
        site.write("inbox/a.md", briefing(1, &[OTHER, LANTERN]));
        assert_eq!(
            [listed(&site, "rejected", &[]), listed(&site, "sections", &[])],
            [[LANTERN.0], [OTHER.0]]
        );
        site.write("inbox/a.md", briefing(1, &[OTHER]));
        assert_eq!(listed(&site, "sections", &[]), [OTHER.0]);
        assert!(site.problems().contains("unknown-item"));
    }
}

#[test]
fn decide_keeps_comments_and_replaces_its_own_entry() {
    let kept = "# 编辑的决定\n[[decision]]\nitem = 'a#item-1' # 旧的\nstate = 'deferred'\n";
    let site =
        site().with("inbox/a.md", briefing(1, &[LANTERN, OTHER])).with("decisions.toml", kept);
    site.run(&["decide", "a#item-2", "done", "--section", "1.(1)", "--why", "引号\"与\n换行"])
        .assert_ok();
    assert!(site.read("decisions.toml").starts_with(kept));
    site.run(&["decide", "a#item-1", "rejected", "--why", "无代码"]).assert_ok();
    let written = site.read("decisions.toml");
    assert_eq!(written.matches("[[decision]]").count(), 2, "{written}");
    assert!(written.contains("# 编辑的决定") && written.contains("# 旧的"), "{written}");
    assert_eq!(listed(&site, "rejected", &[]), [LANTERN.0]);
    site.run(&["decide", "a#item-3", "done"]).assert(1, &["#item-2"]);
    site.run(&["decide", "a#item-1", "done", "--section", "9"]).assert(1, &["not filed under"]);
    assert_eq!(site.read("decisions.toml"), written);
}

#[test]
fn a_rejected_item_has_one_label_everywhere() {
    let site = site();
    site.run(&["decide", "a#item-1", "rejected", "--why", "无代码"]).assert_ok();
    let site = site.built();
    let section =
        site.graph()["docs"][0]["sections"].as_array().unwrap().last().unwrap()["url"].clone();
    let section = section.as_str().unwrap();
    for text in [
        site.page(section).text(".items"),
        site.page("papers/2610.00111.html").text(".filing"),
        site.read(&format!("public/{section}.md")),
        site.run(&["show", "a#item-1"]).out,
        site.run(&["show", "2610.00111"]).out,
    ] {
        assert!(
            text.contains("不收录") && text.contains("无代码") && !text.contains("待吸收"),
            "{text}"
        );
    }
}

#[test]
fn a_rejected_subject_that_comes_back_is_listed_with_that_decision() {
    let site = site()
        .with("inbox/b.md", briefing(2, &[("Lantern 再看 arXiv 2610.00111", "§1.(1)"), OTHER]));
    site.run(&["decide", "a#item-1", "rejected", "--why", "无代码"]).assert_ok();
    assert_eq!(each(&site.graph()["briefings"][1]["items"], "earlier"), ["[\"a#item-1\"]", "[]"]);
    assert!(site.run(&["pending", "--section", "1.(1)"]).out.contains("无代码"));
    assert!(site.built().page("kb/pending.html").text(".pending-list .earlier").contains("无代码"));
}

#[test]
fn pending_gives_one_section_on_request() {
    let site = site().with("inbox/a.md", briefing(1, &[LANTERN, OTHER]));
    assert_eq!(listed(&site, "sections", &["--section", "§1.(2)"]), [LANTERN.0]);
    assert_eq!(listed(&site, "sections", &["--section", "1"]).len(), 2);
    site.run(&["pending", "--section", "7"]).assert(1, &["7"]);
}
