//! What pages show: the sample, backlinks and the theme.

use std::collections::BTreeSet;

use crate::support::{Site, each};

#[test]
fn the_sample_builds_cleanly_and_says_that_it_is_one() {
    let site = Site::sample().built();
    site.run(&["build", "--strict"]).assert_ok();
    let graph = site.graph();
    let doc = &graph["docs"][0];
    assert_eq!(
        each(&doc["sections"], "number").iter().filter(|number| number.starts_with("1.(")).count(),
        11
    );
    assert_eq!(
        each(&doc["versions"], "label"),
        ["v3.44", "v3.45", "v3.46-morning", "v3.46", "v3.47"]
    );
    assert!(each(&graph["papers"], "id").len() >= 30);
    for url in each(&doc["sections"], "url") {
        assert!(site.page(&url).text(".notice").contains("示例"));
    }
}

#[test]
fn each_note_in_the_samples_inbox_is_the_source_of_an_item() {
    let site = Site::sample().built();
    let inbox = site.page("notes/content/inbox/index.html");
    assert_eq!(inbox.texts(".subfolders a"), ["bench-bot/ 1", "paper-bot/ 2"]);
    let items_fed = |author: &str| {
        let links = site.page(&format!("notes/content/inbox/{author}/index.html")).links("td a");
        let items = links.iter().filter_map(|link| link.split_once("briefings/content/briefings/"));
        items.map(|(_, url)| url.replace("-llm-infra-e1prep.html", "")).collect::<Vec<_>>()
    };
    assert_eq!(items_fed("bench-bot"), ["2026-09-30#item-3"]);
    assert_eq!(
        items_fed("paper-bot"),
        ["2026-09-30#item-2", "2026-09-28#item-1", "2026-09-28#item-4"]
    );
}

#[test]
fn a_section_page_has_its_text_items_disputes_papers_and_mentions() {
    let page = Site::sample().built().page("llm-infra/sections/1-3.html");
    assert!(page.text(".dated").contains("Mattson"));
    assert!(page.text(".items").contains("KVSET"));
    let links = page.links(".related a").join("\n");
    assert!(
        ["llm-infra/disputes/D198.html", "papers/2609.27746.html"]
            .iter()
            .all(|url| links.contains(url))
    );
    assert!(page.text(".quote").contains("§1.(3)"));
}

#[test]
fn a_backlink_quotes_the_citing_clause_and_lands_on_it() {
    let far = "与此无关的话题说了很多很多，".repeat(30);
    let site = Site::of_notes()
        .with(
            "notes/a.md",
            format!("# 笔记\n\n别的段落\n\n{far}在线估算工作集的 KVSET 2609.27746 很有用，{far}"),
        )
        .built();
    let paper = site.page("papers/2609.27746.html");
    let quote = paper.text(".quote");
    assert!(
        quote.contains("在线估算工作集的 KVSET 2609.27746 很有用") && quote.chars().count() < 90,
        "{quote}"
    );
    let (url, anchor) =
        paper.attributes(".quote", "href")[0].trim_start_matches("../").split_once('#').unwrap();
    assert!(site.page(url).text(&format!("#{anchor}")).contains("2609.27746"));
}

#[test]
fn a_papers_title_comes_from_its_card_else_from_what_cites_it() {
    let text = "与 Fluid-Guided arXiv:2504.11320 对照\n\n- Six Layers Less <br> 2026 [[Paper]](https://arxiv.org/abs/2609.27980)\n\n\
        2609.30216 Other Name\n\nas shown in 2609.99999 the end";
    let site = Site::of_notes()
        .with("notes/a.md", text)
        .with("notes/1531-2609-30216.md", "# Jev in the Wild\n\n卡片正文")
        .built();
    assert_eq!(
        each(&site.graph()["papers"], "title"),
        ["Fluid-Guided", "Six Layers Less", "Jev in the Wild", ""]
    );
    assert_eq!(site.page("papers/2609.30216.html").text(".card"), "卡片正文");
}

#[test]
fn mentions_overflow_into_monthly_pages_and_none_is_lost() {
    let note = |site: Site, index: usize| {
        site.with(&format!("notes/2026-0{}-01-{index}.md", 1 + index % 2), "谈到 2609.27746")
    };
    let site = (0..70).fold(Site::of_notes(), note).built();
    let page = site.page("papers/2609.27746.html");
    assert_eq!(page.texts(".mention").len(), 60);
    let months = ["2026-01", "2026-02"]
        .map(|month| site.page(&format!("mentions/papers/2609.27746/{month}.html")));
    assert_eq!(
        months.iter().flat_map(|month| month.links(".quote")).collect::<BTreeSet<_>>().len(),
        70
    );
}

#[test]
fn one_more_note_leaves_unrelated_pages_as_they_were() {
    let site = Site::sample().built();
    let before = site.output();
    let after = site.with("content/notes/2026-10-01-new.md", "# 新笔记").built().output();
    let changed = before
        .keys()
        .filter(|path| path.ends_with(".html") && after.get(*path) != before.get(*path));
    assert_eq!(
        changed.collect::<Vec<_>>(),
        [
            "index.html",
            "notes/content/index.html",
            "notes/content/notes/2026-09-28-engine-benchmarks.html",
            "notes/content/notes/index.html",
            "notes/index.html"
        ]
    );
}

#[test]
fn the_theme_is_overridden_file_by_file_and_word_by_word() {
    let site = Site::configured("title = 'w'\nlanguage = 'en'\ntheme = 'mine'\nnotes = ['notes']")
        .with("notes/a.md", "# Note")
        .with(
            "themes/mine/templates/note.html",
            "<main>{{ words.notes }}: {{ page.title.text }}, {{ words.papers }}</main>",
        )
        .with("themes/mine/words/en.toml", "notes = 'Memos'")
        .with("themes/mine/assets/prose.css", "p {}")
        .built();
    assert_eq!(site.page("notes/notes/a.html").text("main"), "Memos: Note, Papers");
    assert_eq!(site.read("public/assets/prose.css"), "p {}");
    assert_eq!(site.page("index.html").attributes("html", "lang"), ["en"]);
}

#[test]
fn a_broken_template_is_reported_with_its_line_and_leaves_the_last_site() {
    for template in ["\n{% if %}", "\n{{ page.absent.text }}"] {
        let site = Site::of_notes()
            .with("notes/a.md", "")
            .built()
            .with("themes/default/templates/note.html", template);
        let before = site.output();
        site.run(&["build"]).assert(1, &["error[theme]", "themes/default/templates/note.html:2:"]);
        assert!(site.output() == before);
    }
}

#[test]
fn both_languages_have_the_same_words() {
    let keys = |text: &str| {
        text.parse::<toml::Table>().unwrap().into_iter().map(|(key, _)| key).collect::<Vec<_>>()
    };
    assert_eq!(
        keys(include_str!("../../themes/default/words/zh.toml")),
        keys(include_str!("../../themes/default/words/en.toml"))
    );
}

#[test]
fn with_a_base_url_there_is_a_feed_a_sitemap_and_link_previews() {
    assert!(!Site::sample().built().has("public/feed.xml"));
    let site = Site::sample().with("content/notes/2026-10-01.md", "# <b>&\u{1}\n\n正文");
    site.write(
        "site.toml",
        format!("base_url = 'https://example.org/wiki'\n{}", site.read("site.toml")),
    );
    let site = site.built();
    let values = |file, name: &str| {
        let text = site.read(file);
        let document = roxmltree::Document::parse(&text).unwrap();
        document
            .descendants()
            .filter(|node| node.tag_name().name() == name)
            .map(|node| node.text().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(values("public/feed.xml", "title")[1..3], ["<b>&\u{fffd}", "llm-infra v3.47"]);
    let listed = values("public/sitemap.xml", "loc");
    assert!(listed.len() > 60);
    for url in listed {
        let url = percent_encoding::percent_decode_str(&url).decode_utf8().unwrap();
        assert!(site.has(&url.replace("https://example.org/wiki", "public")), "{url}");
    }
    let previews =
        site.page("llm-infra/sections/1-3.html").attributes("meta", "content").join("\n");
    assert!(
        ["§1.(3) KV Cache", "Mooncake", "https://example.org/wiki/llm-infra/sections/1-3.html"]
            .iter()
            .all(|text| previews.contains(text))
    );
    assert_eq!(
        site.page("404.html").attributes("a", "href")[0],
        "https://example.org/wiki/index.html"
    );
}

#[test]
fn a_paper_shows_those_most_often_cited_with_it() {
    let text = "2609.00001 对照 2609.00002\n\n2609.00001 改进了 2609.00003\n\n2609.00003 早于 2609.00001\n\n另见 2609.00004";
    let page = Site::of_notes().with("notes/a.md", text).built().page("papers/2609.00001.html");
    assert_eq!(page.texts(".papers .id"), ["2609.00003", "2609.00002"]);
}

#[test]
fn an_item_shows_the_disputes_that_name_it_or_its_paper() {
    let items = "## 增量 1：2609.00001\n\n## 增量 2：无论文\n\n## 增量 21：无关\n\n## D1：关于 2609.00001\n\n## D2：增量 2 的数字\n\n见 §增量 1";
    let page = Site::without_doc().with("inbox/a.md", items).built().page("briefings/inbox/a.html");
    assert_eq!(page.texts(".card .warning a"), ["D1", "D2"]);
}

#[test]
fn a_long_index_is_cut_into_pages_and_a_range_of_disputes_finds_its_own() {
    let disputes: String = (1..=450).map(|number| format!("## D{number}：争议\n\n")).collect();
    let site = Site::without_doc()
        .with("inbox/a.md", format!("见 D50-D60 与 D251-D300\n\n{disputes}"))
        .built();
    let links = site.page("briefings/inbox/a.html").links(".prose .internal");
    assert_eq!(
        links,
        [
            "D50-D60 -> pages/kb/disputes/index/3.html#D50",
            "D251-D300 -> kb/disputes/index.html#D251"
        ]
    );
    assert_eq!(site.page("kb/disputes/index.html").texts("tbody tr").len(), 200);
}
