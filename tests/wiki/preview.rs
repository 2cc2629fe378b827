//! `livingwiki preview`, on a branch whose base has moved on.

mod problems;

use crate::support::{CONFIG, Page, Site, assert_links_resolve, files_in};

fn doc(label: &str, cache: &str, training: &str) -> String {
    format!(
        "# kb {label}\n\n## 1. 全景\n\n### (3) KV Cache\n\n{cache}\n\n### (4) 量化\n\n不变。\n\n### (8) 训练\n\n{training}\n"
    )
}

fn pull_request(config: &str) -> Site {
    let site = Site::configured(config)
        .with(
            "inbox/a.md",
            "# 简报\n\n底本：v1.1\n\n## 增量 1：2609.27746 KVSET\n\n建议归入章节：§1.(3)\n",
        )
        .with("notes/gone.md", "# 将删除")
        .with("notes/edited.md", "# 笔记\n\n命中率是 78.6% 左右")
        .committed("2026-09-01", "kb.md", &doc("v1.1", "见 2609.00001。", "原样。"));
    site.git(&["branch", "topic"]);
    let site =
        site.committed("2026-09-02", "kb.md", &doc("v1.2", "见 2609.00001。", "主干后来的改动。"));
    site.git(&["switch", "topic"]);
    site.git(&["rm", "notes/gone.md"]);
    site.with("notes/edited.md", "# 笔记\n\n命中率是 79.6% 左右")
        .with("notes/new.md", "# @all #1 [x](y.md) *新*\n\n[坏](nowhere.md)")
        .committed("2026-09-03", "kb.md", &doc("v1.3", "见 2609.27746。", "原样。"))
}

fn page(site: &Site, url: &str) -> Page {
    Page::open(&site.root.join("../out"), url)
}

#[test]
fn it_shows_what_the_branch_changes_and_nothing_of_what_the_base_did_since() {
    let site = pull_request(CONFIG).with("staged.txt", "x");
    site.git(&["add", "staged.txt"]);
    let before = files_in(&site.root);
    site.run(&["preview", "--base", "main", "--out", "../out"]).assert_ok();
    assert!(files_in(&site.root) == before, "the working tree and the index are as they were");
    assert_links_resolve(&site.root.join("../out"));

    let preview = page(&site, "preview.html");
    assert_eq!(preview.texts("main h2")[0], "kb v1.1 → v1.3");
    assert_eq!(
        preview.texts(".summary li"),
        ["§1.(3) KV Cache 修改", "2609.27746 KVSET", "2609.00001"]
    );
    assert_eq!(preview.texts("ins"), ["v1.3", "2609.27746", "79.6%"]);
    assert_eq!(
        preview.texts(".files li"),
        ["笔记 修改", "@all #1 x 新 新增", "notes/gone.md 删除"]
    );
    assert_eq!(preview.texts(".items .entry"), ["2609.27746 KVSET"]);
    assert_eq!(preview.attributes(".problems .badge", "title"), ["broken-link", "broken-link"]);

    let section = page(&site, "kb/sections/1-3.html");
    assert_eq!(section.texts(".banner del"), ["2609.00001"]);
    assert!(section.attributes("meta", "content").contains(&"noindex"));
    assert_eq!(page(&site, "notes/notes/edited.html").texts(".banner ins"), ["79.6%"]);
    assert!(page(&site, "search.html").texts(".banner").is_empty());

    let summary = site.read("../out/summary.md");
    for said in [
        "v1.1 → v1.3",
        "<ins>2609.27746</ins>",
        "KVSET → §1.(3) KV Cache",
        "<del>78.6%</del><ins>79.6%</ins>",
        "notes/gone.md",
        "broken-link",
        "@&#8288;all \\#&#8288;1",
    ] {
        assert!(summary.contains(said), "{said} is not in {summary}");
    }
    assert!(!summary.contains("主干") && !summary.contains("训练"));
}

#[test]
fn changed_only_writes_the_changed_pages_and_links_the_rest_to_the_published_site() {
    pull_request(CONFIG)
        .run(&["preview", "--base", "main", "--changed-only"])
        .assert(1, &["base_url"]);
    let site = pull_request(&format!("base_url = 'https://example.org/wiki/'\n{CONFIG}"));
    site.run(&["preview", "--base", "main", "--out", "../out", "--changed-only"]).assert_ok();
    assert_links_resolve(&site.root.join("../out"));
    assert!(
        site.has("../out/kb/sections/1-3.html")
            && !site.has("../out/kb/sections/1-4.html")
            && !site.has("../out/search")
    );
    let links = page(&site, "kb/sections/1-3.html").links("a");
    assert!(links.contains(&"§1.(4) 量化 -> https://example.org/wiki/kb/sections/1-4.html".into()));
    assert!(links.contains(&"2609.27746 -> papers/2609.27746.html".into()));
}

#[test]
fn changed_only_keeps_the_links_of_a_teams_own_templates() {
    let template = "<html><body><a href='{{ root }}{{ page.doc.url }}'>doc</a>\
        <a href='{{ root }}search.html'>search</a><a href=1-4.html>next</a></body></html>";
    let site = Site::configured(&format!("base_url = 'https://example.org/'\n{CONFIG}"))
        .with("themes/default/templates/section.html", template)
        .committed("2026-09-01", "kb.md", &doc("v1.1", "甲", "乙"))
        .with("kb.md", doc("v1.2", "丙", "乙"));
    site.run(&["preview", "--base", "main", "--out", "../out", "--changed-only"]).assert_ok();
    assert_eq!(
        page(&site, "kb/sections/1-3.html").links("a"),
        [
            "doc -> kb/index.html",
            "search -> https://example.org/search.html",
            "next -> https://example.org/kb/sections/1-4.html"
        ]
    );
}

#[cfg(unix)]
#[test]
fn a_symlinked_doc_is_compared_with_its_old_text() {
    let site = Site::configured(CONFIG).with("store/text", doc("v1.1", "甲", "乙"));
    std::os::unix::fs::symlink("store/text", site.root.join("kb.md")).unwrap();
    site.commit("2026-09-01");
    site.write("store/text", doc("v1.2", "丙", "乙"));
    site.run(&["preview", "--base", "main", "--out", "../out"]).assert_ok();
    let preview = page(&site, "preview.html");
    assert_eq!(preview.texts("main h2")[0], "kb v1.1 → v1.2");
    assert_eq!(preview.texts(".summary li"), ["§1.(3) KV Cache 修改"]);
}

#[test]
fn line_ends_that_git_converted_are_no_change() {
    let site = Site::configured(CONFIG).with("static/a.js", "vetted()\n").committed(
        "2026-09-01",
        "kb.md",
        &doc("v1.1", "甲", "乙"),
    );
    site.git(&["config", "core.autocrlf", "true"]);
    site.write("static/a.js", "vetted()\r\n");
    let run = site.run(&["preview", "--base", "main"]).assert_ok();
    assert!(!run.err.contains("unvetted") && site.has("preview/a.js"), "{}", run.err);
}

#[test]
fn a_replaced_image_is_shown_old_beside_new_also_on_the_page_that_shows_it() {
    let svg = |colour: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' fill='{colour}'/>");
    let site = Site::configured(&format!("base_url = 'https://example.org/'\n{CONFIG}"))
        .with("notes/a.md", "![](a.avif)")
        .with("notes/b.md", "![](b.svg)")
        .with("notes/a.avif", "旧图")
        .with("notes/b.svg", svg("red"))
        .with("static/gone.pdf", "旧讲义")
        .committed("2026-09-01", "kb.md", &doc("v1.1", "甲", "乙"))
        .with("notes/a.avif", "新图")
        .with("notes/b.svg", svg("blue"));
    site.git(&["rm", "static/gone.pdf"]);
    site.run(&["preview", "--base", "main", "--out", "../out", "--changed-only"]).assert_ok();

    for url in ["preview.html", "notes/notes/a.html"] {
        let page = page(&site, url);
        let read = |source: &&str| site.read(&format!("../out/{}", page.resolve(source).unwrap()));
        let shown: Vec<_> = page.attributes(".asset img", "src")[..2].iter().map(read).collect();
        assert_eq!(shown, ["旧图", "新图"]);
    }
    let inline = page(&site, "notes/notes/b.html");
    let sources = inline.attributes(".asset img", "src");
    assert!(sources[0] != sources[1] && sources.iter().all(|source| source.starts_with("data:")));
    let summary = site.read("../out/summary.md");
    for said in ["notes/a.avif (replaced", "notes/b.svg (replaced", "static/gone.pdf (removed)"] {
        assert!(summary.contains(said), "{said} is not in {summary}");
    }
}

#[test]
fn changed_settings_and_a_removed_doc_are_named() {
    let site = Site::configured(CONFIG).committed("2026-09-01", "kb.md", &doc("v1.1", "甲", "乙"));
    let site = site.with("site.toml", "title = 'wiki'");
    site.run(&["preview", "--base", "main"]).assert_ok();
    let summary = site.read("preview/summary.md");
    assert!(summary.contains("- kb.md\n") && summary.contains("- site.toml\n"), "{summary}");
}

#[test]
fn a_huge_change_gives_a_summary_that_fits_a_comment() {
    let long: String = (0..4000).map(|number| format!("第 {number} 段新写的内容\n\n")).collect();
    let site = pull_request(CONFIG).with("kb.md", doc("v1.3", &long, ""));
    site.run(&["preview", "--base", "main"]).assert_ok();
    let summary = site.read("preview/summary.md");
    assert!(
        summary.len() < 65_000 && summary.ends_with("</ins>\n\nThe rest is in preview.html.\n")
    );
}

#[test]
fn the_change_that_brings_the_wiki_is_all_new() {
    let site = Site::configured(CONFIG);
    site.git(&["init"]);
    site.git(&["commit", "--allow-empty", "-m", "empty"]);
    site.with("kb.md", doc("v1.1", "甲", "乙")).run(&["preview", "--base", "main"]).assert_ok();
}

#[test]
fn a_missing_ref_or_merge_base_gets_its_cure() {
    let site = pull_request(CONFIG);
    site.run(&["preview", "--base", "origin/main"])
        .assert(1, &["no commit `origin/main`", "git fetch"]);
    site.run(&["preview", "--base=--output=x"]).assert(1, &["no commit"]);
    site.git(&["checkout", "--orphan", "apart"]);
    site.commit("2026-09-04");
    site.run(&["preview", "--base", "main"]).assert(1, &["no merge base", "fetch-depth: 0"]);
    assert!(!site.has("preview"));
    Site::of_notes().run(&["preview", "--base", "main"]).assert(1, &["git repository"]);
}

#[test]
fn a_branch_adds_no_code_to_its_preview_unless_it_is_trusted() {
    let config = |url: &str| format!("base_url = '{url}'\n{CONFIG}");
    let site = Site::configured(&config("https://example.org/"))
        .with("static/old.js", "vetted()")
        .committed("2026-09-01", "kb.md", &doc("v1.1", "甲", "乙"));
    site.git(&["switch", "--create", "topic"]);
    let site = site
        .with("site.toml", config("https://example.org/unvetted/"))
        .with("themes/default/assets/page.js", "unvetted()")
        .with("static/assets/core.js", "unvetted()")
        .with("static/figure.svg", "<svg onload='unvetted()'/>")
        .with("static/table.csv", "1,2")
        .committed("2026-09-02", "kb.md", &doc("v1.2", "丙", "乙"));
    let unvetted = |options: &[&str]| {
        let run = site.run(&[&["preview", "--base", "main"], options].concat()).assert_ok();
        let files = files_in(&site.root.join("preview")).into_values();
        let holds = |bytes: &Vec<u8>| {
            ["unvetted()", "/unvetted/"]
                .iter()
                .any(|code| String::from_utf8_lossy(bytes).contains(code))
        };
        (run.err.matches("note[unvetted]").count(), files.filter(holds).count())
    };
    assert_eq!(unvetted(&["--changed-only"]), (4, 0));
    assert_eq!(unvetted(&[]), (4, 0));
    assert!(site.has("preview/old.js") && site.has("preview/table.csv"));
    assert!(site.read("preview/summary.md").contains("nobody has vetted (4)"));
    assert!(matches!(unvetted(&["--trust"]), (0, 4..)));
}

#[test]
fn a_ref_that_starts_with_a_dash_is_no_option_of_git() {
    let site = pull_request(CONFIG);
    for command in ["preview", "check"] {
        site.run(&[command, "--base=--output=stolen"]).assert(1, &["knows no commit"]);
    }
    site.run(&["diff", "--", "--output=stolen", "v1.3"]).assert(1, &["unknown-version"]);
    assert!(!site.has("stolen") && !site.has("stolen^{commit}"));
}

#[test]
fn taking_one_filing_off_an_item_does_not_land_the_next() {
    let briefing = |sections| {
        format!("# 简报\n\n底本：v1.1\n\n## 增量 1：2609.27746\n\n建议归入章节：{sections}\n")
    };
    let site = Site::of_doc(&doc("v1.1", "无。", "见 2609.27746。"))
        .committed("2026-09-01", "inbox/a.md", &briefing("§1.(3)、§1.(8)"))
        .with("inbox/a.md", briefing("§1.(8)"));
    site.run(&["preview", "--base", "HEAD"]).assert_ok();
    assert!(!site.read("preview/summary.md").contains("训练"));
}
