//! The three sites that are made of real files.

use serde_json::Value;

use crate::support::{Run, Site, each, files_in, shared, shared_site};

/// Lays out one of the sites and builds it twice, with every link checked.
fn real_site(name: &str) -> Site {
    let site = shared_site(name).built();
    Run::of(site.livingwiki().args(["build", "--out", "../again"]).env("RAYON_NUM_THREADS", "3"))
        .assert_ok();
    assert!(site.output() == files_in(&site.root.join("../again")), "two builds differ");
    site
}

/// Fails at the first letter or digit of `source` that `shown` does not have in its turn.
#[track_caller]
fn assert_none_lost(name: &str, source: &str, shown: &str) {
    let mut shown = shown.chars().filter(|c| c.is_alphanumeric());
    for (at, c) in source.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        assert!(
            shown.any(|other| other == c),
            "{name} loses text at or before: {}",
            source[at..].chars().take(80).collect::<String>()
        );
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_briefings_match_what_is_expected() {
    let site = real_site("briefings");
    site.run(&["build", "--strict"]).assert_ok();
    let report = site.json(&["check", "--format", "json"]);
    let places = each(&report, "line")
        .into_iter()
        .zip(each(&report, "column"))
        .map(|(line, column)| format!("{line}:{column}"));
    assert_eq!(
        each(&report, "code")
            .into_iter()
            .zip(places)
            .map(|(code, at)| format!("{code} {at}"))
            .collect::<Vec<_>>(),
        ["paper-id 476:11", "section-title 325:50"]
    );
    let expected: Value = serde_json::from_slice(
        &std::fs::read(shared().join("data/briefings/expected.json")).unwrap(),
    )
    .unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let graph = site.graph();
    assert_eq!(list(&graph["briefings"]).len(), 2);
    for (found, wanted) in list(&graph["briefings"]).iter().zip(list(&expected["briefings"])) {
        assert_eq!([&found["date"], &found["baseline"]], [&wanted["date"], &wanted["baseline"]]);
        for field in ["line", "stars"] {
            assert_eq!(each(&found["items"], field), each(&wanted["items"], field));
        }
        for (item, wanted) in list(&found["items"]).iter().zip(list(&wanted["items"])) {
            assert_eq!(Value::from(each(&item["filed_under"], "section")), wanted["filed_under"]);
        }
        let page = site.page(found["url"].as_str().unwrap());
        assert_eq!(page.texts(".part h2").len(), wanted["parts"]);
        let bare = page.links(".prose a").into_iter().filter_map(|link| {
            Some(link.split_once(" -> ").filter(|(text, url)| text == url)?.0.to_owned())
        });
        assert_eq!(Value::from_iter(bare), wanted["urls"]);

        // List numbers are drawn by the browser, so they are not in the page's text.
        let source = site.read(found["source"].as_str().unwrap());
        let source =
            (1..=6).fold(source, |source, number| source.replace(&format!(" {number}. "), " "));
        assert_none_lost(&page.path, &source, &(page.text("h1") + &page.text(".part")));
    }
    let defined: Vec<_> = list(&graph["docs"][0]["disputes"])
        .into_iter()
        .filter(|dispute| dispute["stub"] == false)
        .collect();
    assert_eq!(defined.len(), 17);
    for dispute in defined {
        assert_eq!(
            dispute["sections"],
            expected["disputes"][dispute["id"].as_str().unwrap()]["sections"]
        );
    }
    assert_eq!(Value::from(each(&graph["papers"], "id")), expected["papers"]);
}

#[test]
#[ignore = "needs the shared data"]
fn the_paper_list_has_every_revision_and_paper() {
    let graph = real_site("paper-list").graph();
    assert_eq!(each(&graph["docs"][0]["versions"], "label").len(), 589);
    assert_eq!(each(&graph["papers"], "id").len(), 756);
    assert!(
        each(&graph["docs"][0]["sections"], "url")
            .contains(&"compression/sections/quantization.html".into())
    );
}

#[test]
#[ignore = "needs the shared data"]
fn no_digest_loses_any_text() {
    let site = real_site("digests");
    let graph = site.graph();
    let (sources, urls) = (each(&graph["notes"], "source"), each(&graph["notes"], "url"));
    assert_eq!(sources.len(), 968);
    // What is markup, and so rightly no text: destinations, tags, list numbers, fences, entities.
    let markup = regex::Regex::new(
        r#"(?mx) \]\([^\n)]*\) | </?(?i:a|b|br|code|details|div|em|i|img|p|span|strong|sub|summary|sup|u)(?:\ [^>\n]*)?/?> | <!--(?s:.*?)-->
           | ^[\ \t>*-]*\d+[.)](?:\ |$) | ^[\ \t>]*```.* | &\#?\w+; | \[[xX]\]\ | ^\[[^\]\n]+\]:\ .*"#,
    )
    .unwrap();
    for (source, url) in sources.iter().zip(urls) {
        let page = site.page(&url);
        // A page's title stands first, wherever it was written.
        let text = markup.replace_all(&site.read(source), " ").replacen(page.texts("h1")[0], "", 1);
        assert_none_lost(source, &text, &(page.texts("h1")[0].to_owned() + &page.text(".prose")));
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_line_of_the_cjk_emphasis_cases_is_bold() {
    let text = std::fs::read_to_string(shared().join("data/markdown/cjk-strong.md")).unwrap();
    let page = Site::of_notes().with("notes/a.md", &text).built().page("notes/notes/a.html");
    let anchors = page.attributes(".prose p", "id");
    assert_eq!(anchors.len(), text.split("\n\n").filter(|line| !line.trim().is_empty()).count());
    for anchor in anchors {
        assert!(
            !page.texts(&format!("#{anchor} strong")).is_empty(),
            "{}",
            page.text(&format!("#{anchor}"))
        );
    }
}

/// An entry may be retitled, or get its arXiv link later, so either its id or its title must agree.
#[test]
#[ignore = "needs the shared data"]
fn each_entry_of_the_paper_list_leads_to_a_commit_that_git_says_added_it() {
    let site = real_site("paper-list");
    let log = site.git(&["log", "-p", "-U0", "--format=%x00%H", "--", "README.md"]);
    // As `git log -S` reckons it: the commit's text holds it more often than its parent's.
    let adds = |commit: &str, needle: &str| {
        let patch = log.split('\0').find(|patch| patch.starts_with(commit)).unwrap();
        let count = |sign| {
            patch.lines().filter(|line| line.starts_with(sign) && line.contains(needle)).count()
        };
        count('+') > count('-')
    };
    let entry = regex::Regex::new(
        r#"<(?:li|p) id="p-[^>]*>([^<]*)(?:<br>\n)?[^\n]*?arxiv.org/\w+/(\d{4}\.\d{4,5})[^\n]*?class="age"><a[^>]*-(\w{7})\.html"#,
    )
    .unwrap();
    let (mut entries, mut wrong) = (0, Vec::new());
    for url in each(&site.graph()["docs"][0]["sections"], "url") {
        let html = site.read(&format!("public/{}", url.split('#').next().unwrap()));
        for (_, [title, id, commit]) in entry.captures_iter(&html).map(|found| found.extract()) {
            entries += 1;
            let title = title.trim();
            if !adds(commit, id) && (title.is_empty() || !adds(commit, title)) {
                wrong.push(format!("{id} {title}: {commit}"));
            }
        }
    }
    assert!(entries > 750, "only {entries} entries were found");
    // A known miss: one commit both moved this entry and rewrote it, so it reads as new there.
    let ids: Vec<_> = wrong.iter().filter_map(|entry| entry.split(' ').next()).collect();
    assert_eq!(ids, ["2603.28845"], "{wrong:?}");
}
