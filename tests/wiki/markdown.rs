//! Ordinary text that breaks other generators.

mod dialects;

use crate::support::{Page, Site};

fn note(text: &str) -> Page {
    Site::of_notes().with("notes/a.md", text).built().page("notes/notes/a.html")
}

#[test]
fn text_is_shown_as_typed() {
    let texts = [
        "降低22~136倍，长度4K~32K",
        "~16,200 与 ~12,500~",
        "从 $3 降到 $2",
        "15$/月，20$/年",
        "输出 <think> 与 Arc<T>、Vec<U>、Box<Table>、</think>",
        "输出 <summary> 标签与 <a> 标签",
        "[[1,2]]",
        "List<b> 以 <s> 开头",
        "5/1/6 --flag \"straight\" 'quotes' ... (c)",
        "{{ x }} {% if y %}",
        "a < b && c > d",
    ];
    let page = note(&texts.join("\n\n"));
    assert_eq!(page.texts(".prose p"), texts);
    assert_eq!(page.texts(".prose p *"), [""; 0]);
}

#[test]
fn only_double_tildes_strike_out() {
    let page = note("旧~~说法 **甲**~~新，22~136 **4K~32K**，\\~\\~乙\\~\\~");
    assert_eq!(page.text(".prose"), "旧说法 甲新，22~136 4K~32K，~~乙~~");
    assert_eq!(
        [page.texts(".prose s"), page.texts(".prose strong")],
        [vec!["说法 甲"], vec!["甲", "4K~32K"]]
    );
}

#[test]
fn bold_works_beside_chinese_punctuation() {
    assert_eq!(
        note("**结论：**吞吐翻倍，是**「重点」**所在").texts("strong"),
        ["结论：", "「重点」"]
    );
}

#[test]
fn a_line_wrapped_between_han_characters_has_no_space() {
    assert_eq!(
        note("前缀缓\n存**命\n中**\n率 and\nmore\n中文").text(".prose"),
        "前缀缓存命中率 and more 中文"
    );
}

#[test]
fn harmless_html_works() {
    let page = note(
        "<div align=\"center\">\n<img src=\"https://example.org/a.png\" alt=\"图\" width=40>\n</div>\n\n\
         H<sub>2</sub>O<br>下一行\n\n<details><summary><b>标题</b></summary>\n\n## 里面\n\n</details>\n\n\
         <table><tr><th>甲<td></td><td colspan=2>乙</table>\n",
    );
    assert_eq!(page.attributes(".prose div", "align"), ["center"]);
    assert_eq!(
        [page.attributes(".prose img", "alt"), page.attributes(".prose img", "width")],
        [["图"], ["40"]]
    );
    assert_eq!((page.text("sub"), page.texts(".prose br").len()), ("2".into(), 1));
    assert_eq!([page.text("details summary strong"), page.text("details h2")], ["标题", "里面"]);
    assert_eq!([page.texts("tr th"), page.texts("tr td")], [vec!["甲"], vec!["", "乙"]]);
}

#[test]
fn an_unclosed_element_ends_with_its_list_item_or_section() {
    let page = note(
        "## 甲\n\n- <details>\n\n  项内\n- 下一项\n\n<details>\n\n节内\n\n### 小节\n\n## 乙\n\n节外 <sub>下标\n\n之后\n\n</div>\n",
    );
    assert_eq!(page.texts(".prose details"), ["项内", "节内\n小节"]);
    assert_eq!(page.texts("sub"), ["下标"]);
    assert!(
        note(&"## 节\n\n<details>\n\n正文\n\n".repeat(150)).texts("details details").is_empty()
    );
}

#[test]
fn nothing_that_a_user_writes_runs() {
    let hostile = "# </script><script>alert(1)</script>\n\n<script>alert(2)</script>\n\n<img src=\"https://example.org/x\" onerror=\"alert(3)\">\n\n\
        [甲](javascript:alert(4)) <a href=\"java&#9;script:alert(5)\" onclick=alert(6)>乙</a> [丙](data:text/html,x \"\\\" onmouseover=x\")\n\n\
        <svg onload=alert(7)><iframe src=x></iframe><style>*{}</style> 2609.27746\n\n<div style=\"x\" onclick=y>\n";
    let site = Site::of_doc(hostile)
        .with("versions/v1.md", "# 旧")
        .with("notes/a.md", hostile)
        .with("inbox/b.md", hostile)
        .built();
    for (path, bytes) in site.output() {
        let text = String::from_utf8(bytes).unwrap();
        assert!(!text.contains("<script>"), "{path}");
        if path.ends_with(".html") {
            let page = Page::parse(path, text);
            assert!(
                page.attribute_names("*").iter().all(|name| !name.starts_with("on")),
                "{}",
                page.path
            );
            assert!(
                page.attributes("a", "href")
                    .iter()
                    .all(|href| !href.contains("script:") && !href.starts_with("data:"))
            );
            assert!(
                ["iframe", "main style", "main script"]
                    .iter()
                    .all(|element| page.texts(element).is_empty())
            );
        }
    }
    assert!(site.page("notes/notes/a.html").text("main").contains("<script>alert(2)</script>"));
}

#[test]
fn a_row_with_more_cells_than_the_header_loses_none() {
    let page = note("> | 甲 | 乙 |\n> |-|-|\n> | 1 | a\\|b | **多** | `x` |\n> | 2 |\n");
    assert_eq!(page.texts("td"), ["1", "a|b", "多", "x", "2", ""]);
    assert_eq!(page.texts("td strong"), ["多"]);
}

#[test]
fn footnotes_link_and_an_uncited_one_is_still_shown() {
    let page = note("正文[^a]\n\n[^a]: 被引用\n[^b]: 没人引用\n");
    assert_eq!(page.texts(".footnote"), ["[a] 被引用", "[b] 没人引用"]);
    assert_eq!(
        page.links("sup a"),
        [format!("[a] -> notes/notes/a.html#{}", page.attributes(".footnote p", "id")[0])]
    );
}

#[test]
fn task_lists_have_boxes() {
    assert_eq!(note("- [x] 完成\n- [ ] 待办\n").attributes(".prose input", "checked").len(), 1);
}

#[test]
fn headings_get_distinct_ids_that_leave_the_themes_alone() {
    let page = note("## 小结\n\n## 小结\n\n## 小结-1\n\n## ⭐⭐\n\n## Search\n\n## lw.main\n");
    let ids = page.attributes(".prose h2", "id");
    assert_eq!(
        [ids[0], ids[1], ids[2], ids[4], ids[5]],
        ["小结", "小结-1", "小结-1-1", "search", "lwmain"]
    );
    assert!(ids[3].starts_with("p-"));
}

#[test]
fn a_passages_anchor_outlives_edits_elsewhere() {
    let anchor = |text| note(text).attributes(".prose p", "id").last().unwrap().to_string();
    assert_eq!(anchor("同一段"), anchor("新的开头\n\n同一段"));
    assert_ne!(anchor("同一段"), anchor("同一段\n\n同一段"));
}

#[test]
fn nesting_past_the_limit_is_an_error_with_its_line() {
    let list: String = (0..101).map(|depth| format!("{}- x\n", "  ".repeat(depth))).collect();
    for text in [
        ">".repeat(50_000),
        list,
        "<div>".repeat(101),
        format!("{0}x{0}", "**".repeat(5000)),
        format!("x {}{}", "<b>".repeat(101), "</b>".repeat(101)),
    ] {
        Site::of_notes()
            .with("notes/a.md", format!("\n{text}"))
            .run(&["build"])
            .assert(1, &["error[too-deep]", "100 levels", "notes/a.md:"]);
    }
    assert_eq!(note(&format!("{} x", ">".repeat(100))).texts("blockquote").len(), 100);
}
