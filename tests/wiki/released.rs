//! What users stored, scripted and bookmarked with a release keeps working.

use std::path::Path;

use serde_json::Value;

use crate::support::{Page, Site, each, files_in};

fn released() -> Site {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released");
    files_in(&fixture)
        .into_iter()
        .fold(Site::empty(), |site, (path, bytes)| site.with(&path, bytes))
}

/// A later release may add keys to an object, and nothing else.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            for (key, value) in expected {
                let own = found.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                assert_holds(own, value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            found.iter().zip(expected).for_each(|(own, value)| assert_holds(own, value, place));
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

#[test]
fn its_urls_still_lead_somewhere_and_its_theme_and_metadata_still_apply() {
    let site = released().built();
    let urls = site.read("expected/urls.txt") + &site.read("expected/folder-urls.txt");
    for url in urls.lines() {
        let (path, anchor) = url.split_once('#').unzip();
        let text = site.read(&format!("public/{}", path.unwrap_or(url)));
        assert!(anchor.is_none_or(|anchor| text.contains(&format!(" id=\"{anchor}\""))), "{url}");
    }
    assert_eq!(site.page("papers/2609.27746.html").texts("h1"), ["A fetched title"]);
    let note = site.page("notes/notes/read me.html");
    assert_eq!(
        note.texts(".own"),
        ["Released | notes/read me.md | 2026-09-03 | Own word | ../../ | Read me"]
    );
}

#[test]
fn its_json_keeps_every_key_and_value() {
    let site = released();
    for command in [
        &["graph"][..],
        &["diff", "v1.1", "v1.2", "--format", "json"],
        &["check", "--format", "json"],
    ] {
        let expected = site.read(&format!("expected/{}.json", command[0]));
        assert_holds(&site.json(command), &serde_json::from_str(&expected).unwrap(), command[0]);
    }
}

#[test]
fn its_output_folder_is_still_known_as_ours() {
    let site = released();
    site.run(&["build", "--out", "output"]).assert(0, &["1 removed"]);
    assert!(!site.has("output/stale.html") && site.has("output/foreign.txt"));
}

#[test]
fn its_configuration_keys_still_apply() {
    let site = released();
    site.run(&["--root", "keys", "build", "--strict"]).assert_ok();
    let note = Page::open(&site.root.join("keys/site"), "notes/notes/a.html");
    assert_eq!(note.texts("h1"), ["It’s café time"]);
    assert_eq!(note.links(".prose a"), ["the folder -> notes/notes/kv/index.html"]);
}

#[test]
fn its_words_for_caveats_and_refusals_still_apply() {
    let site = released();
    let said =
        &site.json(&["--root", "caveats", "show", "vLLM", "--format", "json"])[0]["mentions"];
    assert_eq!(each(said, "text"), ["vLLM is 7× faster. That is a boast."]);
    let graph = site.json(&["--root", "caveats", "graph"]);
    assert_eq!(each(&graph["briefings"][0]["items"][0]["filed_under"], "section"), ["1"]);
}
