//! Drafts and `%%comments%%` reach no file of the site.

use crate::support::{CONFIG, Site};

#[track_caller]
fn assert_unpublished(site: &Site, secret: &str) {
    for (path, bytes) in site.output() {
        assert!(!path.contains(secret), "{path}");
        assert!(!String::from_utf8_lossy(&bytes).contains(secret), "{secret} is in {path}");
    }
    assert!(!site.run(&["graph"]).out.contains(secret));
}

fn site() -> Site {
    let config =
        format!("base_url = 'https://example.org/'\n{CONFIG}[search]\nlunr_index = true\n");
    Site::configured(&config)
}

#[test]
fn comments_are_in_no_page_index_card_feed_or_history() {
    let site = site()
        .committed(
            "2026-01-01",
            "kb.md",
            "# kb v1\n\n## 1. 缓存 %%secret%%\n\n旧文%%secret 2609.00001%%\n",
        )
        .committed(
            "2026-01-02",
            "kb.md",
            "# kb v2\n\n## 1. 缓存\n\n%%\n## secret\n\n- secret\n%%\n\n新文\n",
        )
        .with("inbox/2026-01-03.txt", "简报\n\n增量 1：甲 %%secret%%\n\n    %%secret%%\n")
        .with(
            "notes/a.md",
            "# 笔记%%secret%%\n\n%%\nsecret\n%%\n\n100%%，`%%time`\n\n[断](gone.md)\n",
        );
    site.run(&["build"]).assert_ok();
    assert_unpublished(&site, "secret");
    assert_unpublished(&site, "2609.00001");
    assert_eq!(site.page("notes/notes/a.html").texts(".prose p")[0], "100%%，%%time");
    assert!(site.run(&["check"]).out.contains("notes/a.md:9:"), "lines are those of the file");
}

#[test]
fn a_comment_that_never_ends_hides_the_rest_with_a_warning() {
    let site = Site::of_notes().with("notes/a.md", "公开\n\n%% secret\n\nsecret\n");
    site.run(&["build"]).assert(0, &["warning[comment]", "notes/a.md:3"]);
    assert_unpublished(&site, "secret");
}

#[test]
fn drafts_are_counted_and_not_published() {
    let site = site()
        .committed("2026-01-01", "kb.md", "---\ndraft: true\n---\n# kb v1\n\nsecret\n")
        .committed("2026-01-02", "kb.md", "# kb v2\n\n![[b]]\n")
        .with("versions/v0.md", "---\npublish: false\n---\nsecret\n")
        .with("notes/b.md", "---\ntitle: secret\ndraft: true # for now\n---\n[x](secret.pdf)\n")
        .with("notes/secret.pdf", "%PDF")
        .with("notes/c.md", "+++\npublish = false\n+++\nsecret\n")
        .with("notes/d.md", "---\ntitle: a: slip\nDraft: \"Yes\"\n---\nsecret\n")
        .with("inbox/secret.md", "```markdown\n---\ndraft: true\n---\n# secret\n```\n")
        .with("static/e.md", "---\ndraft: true\n---\nsecret\n")
        .with("notes/e.md", "---\ndraft: false\n---\n公开\n");
    site.run(&["build", "--strict"]).assert(0, &["note[drafts]", "not published: 4"]);
    assert_unpublished(&site, "secret");
    assert!(site.has("public/notes/notes/e.html"));
    assert_eq!(site.graph()["docs"][0]["versions"].as_array().unwrap().len(), 1);

    site.write("kb.md", "---\ndraft: true\n---\n# kb v3\n\nsecret\n");
    site.run(&["build"]).assert(0, &["this doc is a draft"]);
    assert_unpublished(&site, "secret");
}

#[test]
fn a_toml_draft_with_a_table_below_the_key_is_still_a_draft() {
    let draft = "+++\ndraft = true\n[taxonomies]\ntags = ['a']\n+++\n\nunripe";
    assert_unpublished(&Site::of_notes().with("notes/a.md", draft).built(), "unripe");
}

#[test]
fn an_excluded_name_may_hold_the_signs_of_a_glob() {
    let config = "title = 'wiki'\nnotes = ['notes']\nexclude = ['notes/[私] 日记.md']\n";
    let site = Site::configured(config).with("notes/[私] 日记.md", "unshared");
    assert_unpublished(&site.with("notes/a.md", "甲").built(), "unshared");
}

#[test]
fn comments_in_front_matter_and_in_plain_text_are_hidden() {
    let front = "---\ntitle: 题%%secret%%\n# secret\nstatus: ok # secret\npr: 见 #12\ntags: #kv #llm\n\
        quote: \"a # b\" # secret\nlist:\n  - 甲 # secret\n---\n正文\n";
    let site = Site::of_notes()
        .with("notes/a.md", front)
        .with("notes/b.md", "---\ntitle: a: slip # secret\n# secret\n---\n正文\n")
        .with("notes/c.txt", "题\n\n甲<!-- secret -->乙。\n\n<!--\nsecret\n\nsecret\n-->\n丙\n")
        .built();
    assert_unpublished(&site, "secret");
    let shown = site.page("notes/notes/a.html").text(".prose");
    for kept in ["ok", "见 #12", "#kv #llm", "a # b", "甲"] {
        assert!(shown.contains(kept), "{kept} is not in {shown}");
    }
    assert_eq!(site.page("notes/notes/c.html").texts(".prose p"), ["甲乙。", "丙"]);
}

#[test]
fn a_pair_that_may_be_a_slip_is_hidden_with_a_warning() {
    let site = Site::of_notes().with("notes/a.md", "甲\n\n涨 100%% secret 5%% 以上\n");
    site.run(&["build"]).assert(0, &["warning[comment]", "notes/a.md:3"]);
    assert_unpublished(&site, "secret");
}
