//! What a doc's history gives away, and what it must still show. `leaks` searches all outputs.

use serde_json::json;

use crate::support::{CONFIG, Site, each};

const SHARED: &str = "这一段在每个版本里都一样，所以 git 认得出改名。\n\n这一段也一样。";

fn doc(label: &str, text: &str) -> String {
    format!("# kb\n\n版本：{label}\n\n## 1. 甲\n\n{text}\n\n{SHARED}\n")
}

/// One commit a day, from 2026-01-10.
fn history(versions: &[(&str, &str)]) -> Site {
    (10..).zip(versions).fold(Site::configured(CONFIG), |site, (day, (label, text))| {
        site.committed(&format!("2026-01-{day}"), "kb.md", &doc(label, text))
    })
}

fn labels(site: &Site) -> Vec<String> {
    each(&site.graph()["docs"][0]["versions"], "label")
}

fn diff(site: &Site, old: &str, new: &str) -> String {
    site.run(&["diff", old, new]).assert_ok().out
}

#[test]
fn only_the_sentence_that_is_wrapped_later_is_blacked_out() {
    let site = history(&[
        ("v1", "旧的公开句。内部报价\n是 **8** 美元。"),
        ("v1", "旧的公开句。内部报价是 8 美元。"),
        ("v2", "%%内部报价是 8 美元。%%"),
        ("v3", "新句。"),
    ]);
    let first_commit = site.git(&["rev-parse", "HEAD~3"]);
    for old in ["v1", &first_commit] {
        let changes = diff(&site, old, "v3");
        assert!(changes.contains("旧的公开句。███") && !changes.contains("报价"), "{changes}");
    }
    site.run(&["build", "--strict"]).assert(0, &["note[withheld]", "blacked out: 1"]);
}

#[test]
fn a_comment_hides_nothing_that_is_shown_beside_it_or_after_it() {
    let site = history(&[
        ("v1", "%%草拟的一句话。%%\n\n数据待核实。"),
        ("v2", "草拟的一句话。\n\n数据待核实。%%数据待核实%%"),
        ("v3", "别的。"),
    ]);
    assert!(diff(&site, "v2", "v3").contains("草拟的一句话"));
    assert!(diff(&site, "v1", "v3").contains("数据待核实"));
}

#[test]
fn a_key_is_masked_only_once_the_doc_has_lost_it() {
    let (gone, kept) = ("AKIAABCDEFGH12345678", "sk-example1234567890abcd");
    let site =
        history(&[("v1", &format!("甲 {gone}\n\n乙 {kept}")), ("v2", &format!("丙丁 {kept}"))]);
    let changes = diff(&site, "v1", "v2");
    assert!(
        changes.contains("███") && changes.contains(kept) && !changes.contains(gone),
        "{changes}"
    );
}

#[test]
fn history_follows_a_rename_unless_it_is_out_of_a_private_place() {
    for (first, rules, expected) in [
        ("old/kb.md", "", &["v1", "v2"][..]),
        ("drafts/kb.md", "", &["v2"]),
        (".wip/kb.md", "", &["v2"]),
        ("tmp/kb.md", "tmp/", &["v2"]),
    ] {
        let site = Site::configured(&format!("exclude = ['drafts']\n{CONFIG}"));
        let site = site.committed("2026-01-01", first, &doc("v1", "旧"));
        let site = site.committed("2026-01-02", ".gitignore", rules);
        site.git(&["mv", first, "kb.md"]);
        site.write("kb.md", doc("v2", "新"));
        assert_eq!(labels(&site), expected, "{first}, staged");
        site.commit("2026-01-03");
        assert_eq!(labels(&site.committed("2026-01-04", ".gitignore", "")), expected, "{first}");
    }
}

#[test]
fn a_restored_file_keeps_its_history_and_an_unrelated_one_gets_none() {
    let unrelated = "# kb\n\n版本：v2\n\n## 1. 甲\n\n全新的另一份文件，讲的是别的事情。\n";
    for (text, expected) in [(&doc("v2", "新")[..], &["v1", "v2"][..]), (unrelated, &["v2"])] {
        let site = history(&[("v1", "旧")]);
        site.git(&["rm", "kb.md"]);
        site.commit("2026-01-11");
        site.write("kb.md", text);
        assert_eq!(labels(&site), expected, "uncommitted");
        site.commit("2026-01-12");
        assert_eq!(labels(&site), expected);
    }
}

fn withholding(entries: &str) -> Site {
    let labels = ["v1.1", "v1.2 morning", "v1.2 evening", "v1.3", "v1.4", "v1.5"];
    let texts = labels.map(|label| format!("只在{}里的话。", label[1..].replace([' ', '.'], "")));
    let versions: Vec<_> = labels.into_iter().zip(texts.iter().map(String::as_str)).collect();
    history(&versions).with("site.toml", format!("{CONFIG}withhold = [{entries}]"))
}

#[test]
fn a_withheld_version_keeps_its_label_and_date_and_nothing_else() {
    for (entries, withheld) in [
        ("'v1.2'", &["12morning", "12evening"][..]),
        ("'v1.2 morning', '1.4'", &["12morning", "14"]),
        ("'v1.2 evening..v1.4'", &["12evening", "13", "14"]),
        ("'v1.0..v1.2 morning'", &["11", "12morning"]),
    ] {
        let site = withholding(entries).built();
        let versions = &site.graph()["docs"][0]["versions"];
        assert_eq!(
            each(versions, "label"),
            ["v1.1", "v1.2-morning", "v1.2", "v1.3", "v1.4", "v1.5"]
        );
        assert_eq!(
            each(versions, "date"),
            Vec::from_iter((10..16).map(|day| format!("2026-01-{day}")))
        );
        let packs = site.read("public/kb/history/index.js");
        for version in ["11", "12morning", "12evening", "13", "14"] {
            let is_published = packs.contains(&format!("只在{version}里"));
            assert_eq!(is_published, !withheld.contains(&version), "{entries}: {version}");
        }
    }
    let site = withholding("'v1.3'").built();
    let page = site.page("kb/versions/v1.3.html").text("main");
    assert!(page.contains("2026-01-13") && page.contains("不公开"), "{page}");
    assert!(site.page("kb/versions/v1.4.html").text("main").contains("缺少一些版本"));
    for name in ["v1.3", "HEAD~2"] {
        site.run(&["diff", name, "v1.5"]).assert(1, &["is withheld"]);
    }
}

#[test]
fn a_slip_in_withhold_is_an_error_that_publishes_none_of_the_doc() {
    for (entries, said) in [("'v1.33'", "names no version"), ("'v1.4..v1.9'", "today's text")] {
        let site = withholding(entries);
        site.run(&["build", "--keep-going"]).assert(1, &["site.toml:8", said]);
        assert!(
            !site.output().values().any(|bytes| String::from_utf8_lossy(bytes).contains("里的话"))
        );
    }
}

#[test]
fn a_short_comment_hides_its_words_only_where_it_wrapped_them() {
    let site = history(&[
        ("v1", "Discount is 35% and fee $99. TODO list has 35 rows. ghp\\_a1B2c3D4e5F6g7"),
        ("v2", "Discount is <!-- 35% --> and fee %%$99%%.\n\n<!-- TODO -->"),
    ]);
    let site = site.built();
    let packs = site.read("public/kb/history/index.js");
    assert!(packs.contains("Discount is ███% and fee $███. TODO list has 35 rows. ███"), "{packs}");
}

#[test]
fn front_matter_stays_front_matter_when_a_value_is_blacked_out() {
    let with_front =
        |owner: &str, label: &str| format!("---\n{owner}\nby: x\n---\n{}", doc(label, "甲"));
    let site = Site::configured(CONFIG)
        .committed("2026-01-01", "kb.md", &with_front("owner: Zhang", "v1"))
        .committed("2026-01-02", "kb.md", &with_front("# owner: Zhang", "v2"));
    let changes = diff(&site, "v1", "v2");
    assert!(changes.contains("owner") && !changes.contains("Zhang"), "{changes}");
    assert_eq!(site.json(&["diff", "v1", "v2", "--format", "json"])["sections"], json!([]));
}
