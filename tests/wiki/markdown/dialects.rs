//! Markdown as models and Obsidian write it, and links of every kind.

use crate::support::{Page, Site, each};

fn with_note(text: &str) -> Site {
    Site::of_notes().with("notes/a.md", text)
}

fn page(site: Site) -> Page {
    site.run(&["build", "--strict"]).assert_ok();
    site.built().page("notes/notes/a.html")
}

#[test]
fn formulas_are_typeset_in_every_spelling() {
    let page = page(with_note(
        "$$\nT\n=\n\\frac{B}{t}\n- 1 \\label{tp}\n$$\n\n显存为 \\(2 d\\)字节 \\[1\\]\n\n\\[\nT = 1\n\\]\n\n\
         $\\begin{equation}x\\end{equation}$\n\n|a|b|\n|-|-|\n|$p(y|x)$|`a|b`|\n",
    ));
    assert_eq!(page.texts(".prose math").len(), 5);
    assert_eq!(page.texts(".prose td code"), ["a|b"]);
    assert!(page.texts(".prose li").is_empty() && page.text(".prose").contains("字节 [1]"));
}

#[test]
fn a_fenced_answer_has_its_lists_highlights_and_emoji() {
    let page = page(with_note(
        "```markdown\n# 题\n\n1. 调度\n  - 抢占\n2. 量化\n  1. 权重\n\n==吞吐 **翻倍**== :warning: a == b == c x==1 y==2 12:30:45\n```\n",
    ));
    assert_eq!(page.texts(".prose li li"), ["抢占", "权重"]);
    assert_eq!(page.texts(".prose mark"), ["吞吐 翻倍"]);
    assert!(page.text(".prose").contains("⚠️ a == b == c x==1 y==2 12:30:45"));
}

#[test]
fn the_last_of_two_keys_counts_and_tags_are_a_list() {
    let site = with_note("---\ntitle: 旧\ntags:\n  - 甲\n  - '乙'\ntitle: 新\n---\n正文\n");
    site.run(&["build"]).assert(0, &["warning[front-matter]", "notes/a.md:2"]);
    assert_eq!(each(&site.graph()["notes"], "title"), ["新"]);
    assert!(site.page("notes/notes/a.html").text("main").contains("甲, 乙"));
}

#[test]
fn media_are_shown_and_only_linked_inert_attachments_are_published() {
    let text = "[讲义](talk.pdf) ![[deck.pptx]] ![](demo.mp4) [页](x.html) [密](.env.json) [除](no.pdf)\n\n\
        <picture><source srcset=\"d.png\"><img src=\"https://example.org/l.png\"></picture>\n\n\
        <video controls><source src=\"https://example.org/v\"></video>\n\n![](https://example.org/d.png#gh-dark-mode-only)\n";
    let files =
        ["talk.pdf", "far/deck.pptx", "demo.mp4", "x.html", ".env.json", "no.pdf", "unlinked.pdf"];
    let site =
        files.iter().fold(with_note(text), |site, name| site.with(&format!("notes/{name}"), "x"));
    let site =
        site.with("site.toml", "title = ''\nnotes = ['notes']\nexclude = ['no.pdf']").built();
    assert_eq!(
        files.map(|name| site.has(&format!("public/media/notes/{name}"))),
        [true, true, true, false, false, false, false]
    );
    let page = site.page("notes/notes/a.html");
    let count = |selector| page.texts(selector).len();
    assert_eq!([count(".prose video"), count(".prose img"), count(".dark-only")], [2, 2, 1]);
    assert!(!page.text(".prose").contains("source"));
}

#[test]
fn links_lead_to_tops_ids_folders_blocks_and_timed_notes() {
    let text = "[顶](#top) [顶](#) [锚](#mla) [缓存](kv/) [[b#^k1|块]] [[b#量化#小结|节]] jay 9-28 11:50 \
        huggingface.co/papers/2309.06180 [外](//example.org/a)\n\n<div id=\"mla\"></div>\n";
    let site = with_note(text)
        .with("notes/kv/README.md", "# 缓存")
        .with("notes/b.md", "## 小结\n\n结论 ^k1\n\n## 量化\n\n### 小结\n")
        .with("notes/jay/2026-09-28T1150-feed.md", "# 订阅");
    assert_eq!(each(&site.graph()["papers"], "id"), ["2309.06180"]);
    let links = page(site).links(".prose a").join("\n");
    for link in [
        "a.html#p-",
        "kv/README.html",
        "b.html#p-",
        "b.html#小结-1",
        "jay 9-28 11:50 -> ",
        "https://example.org/a",
    ] {
        assert!(links.contains(link), "{link} is not in {links}");
    }
    with_note("[[a#没有]]").run(&["check", "--strict"]).assert(1, &[]);
}

#[test]
fn an_embed_shows_its_text_and_a_cycle_ends_in_a_link() {
    let site = with_note("![[b#结论]]\n\n见 [[b|PA]] 一文\n")
        .with("notes/b.md", "## 结论\n\n翻倍 ^k1\n\n![[a]]\n\n## 其他\n\n无关\n")
        .built();
    assert_eq!(site.page("notes/notes/a.html").texts(".embed p"), ["翻倍", "a"]);
    assert!(site.page("notes/notes/b.html").text("body").contains("见 PA 一文"));
    assert!(!site.read("public/notes/notes/b.html").contains("b|PA"));
}

#[test]
fn flattened_bullets_nest_under_one_that_ends_in_a_colon() {
    let text = "题\n\n  • 关键数据：\n  • 提速 2×\n  • 省 30%\n  • 方案：\n  • Keys：int8\n  • 局限：对齐\n";
    assert_eq!(
        page(Site::of_notes().with("notes/a.txt", text)).texts(".prose li li"),
        ["提速 2×", "省 30%", "Keys：int8"]
    );
}

#[test]
fn a_paper_is_titled_by_its_entry_or_its_row() {
    let text = "**13. Actionable World Representation**\n- 作者: C. Adams\n- 链接: http://arxiv.org/abs/2601.00001\n\n\
        | 日期 | 论文 | 链接 |\n|-|-|-|\n| 2026-01-02 | Caching at the Edge | [[pdf]](https://arxiv.org/pdf/2601.00002) |\n\n\
        ## Papers that we have read\n\n- [论文链接](https://arxiv.org/abs/2601.00003)\n- [Arxiv 2025](https://arxiv.org/abs/2601.00004)\n";
    let site = with_note(text);
    for (name, title) in [("b", "A Slip"), ("c", "The Real Title"), ("d", "The Real Title")] {
        site.write(
            &format!("notes/{name}.md"),
            format!("[{title}](https://arxiv.org/abs/2601.00005)"),
        );
    }
    assert_eq!(
        each(&site.graph()["papers"], "title"),
        ["Actionable World Representation", "Caching at the Edge", "", "", "The Real Title"]
    );
}
