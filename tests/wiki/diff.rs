//! Version pages, and `livingwiki diff`.

use serde_json::json;

use crate::support::{Page, Site};

fn pair(old: &str, new: &str) -> Site {
    Site::of_doc(&format!("# kb\n\n{new}\n")).with("versions/v1.md", format!("# kb\n\n{old}\n"))
}

fn changes(old: &str, new: &str) -> Page {
    pair(&format!("## 1. 甲\n\n{old}"), &format!("## 1. 甲\n\n{new}"))
        .built()
        .page("kb/versions/working.html")
}

#[test]
fn two_changed_characters_in_a_long_line_mark_two_and_fold_the_rest() {
    let filler = "缓存命中率随前缀长度上升".repeat(83);
    let page = changes(&format!("{filler}在线{filler}"), &format!("{filler}离网{filler}"));
    assert_eq!([page.texts("del"), page.texts("ins")], [["在线"], ["离网"]]);
    assert!(page.text(".fold").chars().count() > 1800);
}

#[test]
fn a_table_shows_its_changed_cell_under_its_header_and_an_unchanged_one_not_at_all() {
    let tables = |cell| {
        format!(
            "| 指标 | 值 |\n|-|-|\n| 甲 | 1 |\n| 乙 | {cell} |\n\n| 另一张 | 表 |\n|-|-|\n| 丙 | 3 |"
        )
    };
    let page = changes(&tables("78.6%"), &tables("79.6%"));
    assert_eq!(page.texts(".changes th"), ["指标", "值"]);
    assert_eq!(page.texts(".changes td"), ["乙", "78.6%79.6%"]);
    assert_eq!([page.texts("del"), page.texts("ins")], [["78.6%"], ["79.6%"]]);
}

#[test]
fn a_move_shows_as_a_move() {
    let page = changes("搬家的段落\n\n## 2. 乙\n\n原有", "## 2. 乙\n\n原有\n\n搬家的段落");
    assert_eq!(page.texts(".edit"), ["移至 §2 乙", "移自 §1 甲"]);
    assert_eq!(page.text("ins") + &page.text("del"), "");
}

#[test]
fn a_changed_link_target_is_a_change() {
    let page = changes("[代码](https://example.org/old)", "[代码](https://example.org/new)");
    assert_eq!(
        [page.texts("del"), page.texts("ins")],
        [["https://example.org/old"], ["https://example.org/new"]]
    );
}

#[test]
fn bold_and_links_survive_in_an_edited_passage() {
    let page =
        changes("**结论**：吞吐翻倍，见 2609.27746 一文", "**结论**：吞吐减半，见 2609.27746 一文");
    assert_eq!(page.texts(".hunk strong"), ["结论"]);
    assert_eq!(page.links(".hunk a"), ["2609.27746 -> papers/2609.27746.html"]);
}

const OLD: &str = "## 1. 全景\n\n### (1) 引擎\n\n不变。\n\n### (2) 量化\n\n精度损失是 3%，见 2609.00001。\n\n## 2. 旧节\n\n删去。\n\n## 3. 争议\n\n- D1：旧的\n";
const NEW: &str = "## 1. 全景\n\n### (1) 调度\n\n新写的 @all *一节*，见 2609.00002。\n\n### (2) 引擎\n\n不变。\n\n### (3) 量化\n\n精度损失是 2%，见前文。\n\n## 3. 争议\n\n- D2：另一条\n";

#[test]
fn json_lists_sections_papers_and_disputes() {
    let section =
        |number, title, change| json!({"number": number, "title": title, "change": change});
    assert_eq!(
        pair(OLD, NEW).json(&["diff", "v1", "working", "--format", "json"]),
        json!({
            "old": "v1", "new": "working",
            "sections": [
                section("1.(1)", "调度", "added"),
                section("1.(2)", "引擎", "renumbered"),
                section("1.(3)", "量化", "edited"),
                section("2", "旧节", "removed"),
                section("3", "争议", "edited"),
            ],
            "papers": {"added": ["2609.00002"], "removed": ["2609.00001"]},
            "disputes": {"added": ["D2"], "closed": [], "removed": ["D1"]},
        })
    );
}

#[test]
fn text_and_markdown_mark_changes_within_the_line() {
    let site = pair(OLD, &NEW.replace("*一节*", "\\*一节\\* \\<b> \u{1b}[2J"));
    let text = site.run(&["diff", "v1", "working"]).assert_ok().out;
    assert!(text.contains("~ 精度损失是 [-3%") && text.contains("新增论文: 2609.00002"), "{text}");
    assert!(!text.contains('\u{1b}'));
    let markdown = site.run(&["diff", "v1", "working", "--format", "markdown"]).assert_ok().out;
    assert!(markdown.contains("<ins>新写的 @&#8288;all \\*一节\\* &lt;b&gt;"), "{markdown}");
}

#[test]
fn a_git_revision_need_not_be_a_version() {
    let text = |body| format!("# kb v1\n\n## 甲\n\n数值是 {body} 个单位。\n");
    let site = Site::of_doc("").committed("2026-09-01", "kb.md", &text(1)).committed(
        "2026-09-02",
        "kb.md",
        &text(2),
    );
    assert!(site.run(&["diff", "HEAD~1", "v1"]).assert_ok().out.contains("[-1-]{+2+}"));
    assert!(site.run(&["diff", "HEAD", "v1"]).assert_ok().out.contains("没有差异"));
    site.run(&["diff", "--", "--output=written", "v1"]).assert(1, &["unknown-version"]);
    assert!(!site.has("written"));
}

#[test]
fn an_unknown_version_lists_the_nearest() {
    let site = (1..=20).fold(Site::without_doc(), |site, number| {
        site.with(&format!("versions/v3.{}.md", number * 2), number.to_string())
    });
    site.run(&["diff", "v3.21", "v3.40"])
        .assert(1, &["`v3.21`", "v3.18, v3.20, v3.22, v3.24, v3.26"]);
}

#[test]
fn among_several_docs_one_must_be_named() {
    let site = pair(OLD, NEW)
        .with("site.toml", format!("{}[[doc]]\nname = 'agent'\n", crate::support::CONFIG));
    site.run(&["diff", "v1", "working"]).assert(2, &["--doc", "kb, agent"]);
    site.run(&["diff", "v1", "working", "--doc", "kb"]).assert_ok();
}

#[test]
fn an_added_alert_without_a_title_is_printed() {
    let printed =
        pair("甲", "甲\n\n> [!NOTE]\n> 当心").run(&["diff", "v1", "working"]).assert_ok().out;
    assert!(printed.contains("note") && printed.contains("当心"), "{printed}");
}

#[test]
fn a_diff_as_text_shows_what_is_struck_out_or_raised() {
    let text = pair("甲。", "甲。\n\n~~采用乙~~，占 2<sup>10</sup>")
        .run(&["diff", "v1", "working"])
        .assert_ok()
        .out;
    assert!(text.contains("{+~~采用乙~~，占 2^10+}"), "{text}");
}
