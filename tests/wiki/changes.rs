//! Changes of form, splits and joins in diffs, and the ages that pages show.

use crate::support::Site;

/// A doc of one section, with these texts as v1, v2, ….
fn versions(texts: &[&str]) -> Site {
    texts.iter().zip(1..).fold(Site::without_doc(), |site, (text, number)| {
        site.with(&format!("versions/v{number}.md"), format!("# kb\n\n## 1. 全景\n\n{text}\n"))
    })
}

fn text_diff(old: &str, new: &str) -> Vec<String> {
    let out = versions(&[old, new]).run(&["diff", "v1", "v2"]).assert_ok().out;
    out.lines().skip(3).map(str::to_owned).collect()
}

#[test]
fn a_change_of_form_shows_in_every_format() {
    for (old, new, in_text, on_the_page) in [
        ("- 甲\n- 乙", "- 甲\n  - 乙", "(格式: 列表项，层级 2)", "列表项，层级 2"),
        ("吞吐翻倍", "> 吞吐翻倍", "(格式: 引用，层级 1)", "引用，层级 1"),
        (
            "吞吐翻倍，延迟不变",
            "吞吐翻倍，~~延迟不变~~",
            "(格式: 划掉： 延迟不变)",
            "划掉： 延迟不变",
        ),
        (
            "~~吞吐翻倍~~，延迟不变",
            "吞吐翻倍，延迟也不变",
            "(格式: 划掉： 吞吐翻倍)",
            "划掉： 吞吐翻倍",
        ),
    ] {
        let site = versions(&[old, new]).built();
        for format in ["text", "markdown"] {
            let out = site.run(&["diff", "v1", "v2", "--format", format]).out;
            assert!(out.contains(in_text), "{out}");
        }
        let json = site.json(&["diff", "v1", "v2", "--format", "json"]);
        assert_eq!(json["sections"][0]["change"], "edited");
        assert!(site.page("kb/versions/v2.html").text(".targets").contains(on_the_page), "{new}");
    }
}

#[test]
fn a_split_or_a_join_marks_only_the_break() {
    let (whole, pieces) = (
        "吞吐提高一倍。延迟保持不变。显存减少一半。",
        "吞吐提高一倍。\n\n延迟保持不变。\n\n显存减少一半。",
    );
    let marked = ["~ (拆分) 吞吐提高一倍。{+¶", "  +}延迟保持不变。{+¶", "  +}显存减少一半。"];
    assert_eq!(text_diff(whole, pieces), marked);
    let marked = ["~ (合并) 吞吐提高一倍。[-¶", "  -]延迟保持不变。[-¶", "  -]显存减少一半。"];
    assert_eq!(text_diff(pieces, whole), marked);
}

#[test]
fn a_new_paragraph_beside_an_edited_one_is_no_split() {
    let found = text_diff(
        "第一句讲的是缓存命中率。",
        "第一句讲的是缓存的命中率。\n\n第二句讲的是缓存容量。",
    );
    assert_eq!(found, ["~ 第一句讲的是缓存{+的+}命中率。", "+ {+第二句讲的是缓存容量。+}"]);
}

#[test]
fn a_moved_row_is_labelled_as_moved() {
    let table = |rows: &str| format!("| 名称 | 值 |\n|-|-|\n{rows}");
    let (old, new) =
        (table("|甲|1|\n|乙|2|\n|丙|3|\n|丁|4|"), table("|乙|2|\n|丙|3|\n|丁|5|\n|甲|1|"));
    let page = versions(&[&old, &new]).built().page("kb/versions/v2.html");
    assert_eq!(page.texts(".hunk .edit"), ["调整顺序：原来的位置", "修改", "调整顺序：现在的位置"]);
    assert_eq!(page.texts(".hunk th").len(), 6, "each group has the header");
}

#[test]
fn a_version_page_leaves_long_unchanged_text_to_the_compare_page() {
    let ids = |count| (0..count).map(|n| format!("2609.1{n:04}")).collect::<Vec<_>>().join("、");
    let page = versions(&[&ids(300), &ids(301)]).built().page("kb/versions/v2.html");
    assert_eq!(page.texts(".hunk ins"), ["、2609.10300"]);
    assert!(page.text(".hunk").len() < 300 && page.text(".left-out").contains("未变的 3"));
}

#[test]
fn each_run_of_sentences_leads_to_its_version_and_a_passage_lists_its_changes() {
    let site = versions(&[
        "吞吐提高一倍。",
        "吞吐提高一倍。延迟保持在 70 毫秒。",
        "吞吐提高一倍。延迟保持在 78 毫秒。",
        "吞吐提高了一倍。延迟保持在 78 毫秒。",
    ])
    .built();
    let page = site.page("kb/sections/1.html");
    assert_eq!(page.texts(".age a"), ["v1 已有", "v2 修改", "v3 修改", "v4 修改"]);
    let html = site.read("public/kb/sections/1.html");
    assert!(html.contains("一倍。<a class=\"sentence-age\" href=\"../../kb/versions/v1.html\""));
    assert!(html.contains("毫秒。<a class=\"sentence-age\" href=\"../../kb/versions/v2.html#s-"));
}

#[test]
fn the_halves_of_a_split_paragraph_keep_their_ages() {
    let site =
        versions(&["吞吐提高一倍。", "吞吐提高一倍。延迟不变。", "吞吐提高一倍。\n\n延迟不变。"]);
    let page = site.built().page("kb/sections/1.html");
    assert_eq!(page.texts(".age span"), ["v1 已有 v3 修改", "v2 加入 v3 修改"]);
}

#[test]
fn a_table_has_one_age_and_only_rows_that_differ_have_their_own() {
    let table = "| 名称 | 值 |\n|-|-|\n|甲|1|\n|乙|2|";
    let page =
        versions(&["", table, &format!("{table}\n|丙|3|")]).built().page("kb/sections/1.html");
    assert_eq!(page.texts("th .age"), ["v2 加入"]);
    assert_eq!(page.texts("td .age"), ["v3 加入"]);
}
