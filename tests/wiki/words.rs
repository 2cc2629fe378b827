//! The theme's words are looked up by key, where no compiler can see a slip.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use crate::support::files_in;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn words(language: &str) -> BTreeMap<String, String> {
    let path = format!("{ROOT}/themes/default/words/{language}.toml");
    toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// What the first group of `pattern` matches in the files of a folder, each with its file.
fn found_in(folder: &str, pattern: &str) -> Vec<(String, String)> {
    let pattern = Regex::new(pattern).unwrap();
    let mut found = Vec::new();
    for (path, bytes) in files_in(&Path::new(ROOT).join(folder)) {
        let text = String::from_utf8_lossy(&bytes);
        found.extend(pattern.captures_iter(&text).map(|key| (key[1].to_owned(), path.clone())));
    }
    assert!(!found.is_empty(), "nothing in {folder} matches {pattern}");
    found
}

#[test]
fn both_languages_have_the_same_keys_and_placeholders() {
    let placeholder = Regex::new(r"\{\w+\}").unwrap();
    let shape = |language| -> BTreeSet<(String, BTreeSet<String>)> {
        let placeholders =
            |text: &str| placeholder.find_iter(text).map(|name| name.as_str().into()).collect();
        words(language).into_iter().map(|(key, text)| (key, placeholders(&text))).collect()
    };
    let (chinese, english) = (shape("zh"), shape("en"));
    let differing: Vec<_> = chinese.symmetric_difference(&english).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
fn every_key_that_is_asked_for_is_a_word() {
    let words = words("en");
    let asked = [
        found_in("src", r#"\bword\(\s*"(\w+)""#),
        found_in("themes/default/assets", r#"\bword\(\s*"(\w+)""#),
        found_in("themes/default/templates", r"[^/]\bwords\.(\w+)"),
    ];
    for (key, file) in asked.into_iter().flatten() {
        assert!(words.contains_key(&key), "{file} asks for `{key}`");
    }
}

/// A key such as `"status_" ~ filing.status` is whole only at run time, where a template fails on
/// a missing one, and so does a debug build's `Context::word`.
#[test]
fn every_prefix_of_a_computed_key_starts_a_word() {
    let words = words("en");
    let prefixes = [
        found_in("themes/default/assets", r"\bword\(\s*`(\w+)\$"),
        found_in("themes/default/templates", r#"\bwords\["(\w+)" ~"#),
    ];
    for (prefix, file) in prefixes.into_iter().flatten() {
        assert!(words.keys().any(|key| key.starts_with(&prefix)), "{file} asks for `{prefix}…`");
    }
}
