//! Inputs past a limit are refused, and huge ones below it are built, both within 1 GiB.
//!
//! Nothing here is timed: at these sizes, quadratic work would not end.
#![cfg(target_os = "linux")]

use serde_json::json;

use crate::support::Site;

const MEMORY: &str = "-v 1048576";

#[test]
fn a_file_past_a_limit_is_refused() {
    for (text, said) in [
        ("a".repeat((32 << 20) + 1), "32 MiB"),
        ("文\n\n".to_owned() + &">".repeat(30_000_000), "100 levels"),
        ("- ".repeat(500_000) + "a", "100 levels"),
        ("<div>\n".repeat(5_000_000), "100 levels"),
        ("*".repeat(500_000) + "a" + &"*".repeat(500_000), "100 levels"),
    ] {
        Site::of_notes()
            .with("notes/a.md", text)
            .run_limited(MEMORY, &["build"])
            .assert(1, &["notes/a.md", said]);
    }
}

#[test]
fn the_metadata_file_opens_however_far_it_has_grown() {
    let long = json!({ "abstract": "a".repeat(32 << 20) });
    let papers = json!({ "2609.00001": { "title": "Plover" }, "2609.00002": long });
    let site = Site::of_notes()
        .with("notes/a.md", "2609.00001")
        .with("arxiv.json", json!({ "format": 1, "papers": papers }).to_string());
    assert_eq!(site.graph()["papers"][0]["title"], "Plover");
}

#[test]
fn a_range_of_a_billion_disputes_is_one_link() {
    let site = Site::without_doc().with("inbox/a.md", "沿用 D1-D999999999");
    site.run_limited(MEMORY, &["build"]).assert_ok();
    assert_eq!(site.page("briefings/inbox/a.html").texts(".prose a"), ["D1-D999999999"]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn huge_files_below_the_limits_are_built() {
    let lines = |count, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let table = "|a|b|\n|-|-|\n".to_owned() + &lines(10_000, |row| format!("|行 {row}|§1.(3)|\n"));
    for body in [
        "前缀缓存命中，KV cache 78.6%。".repeat(140_000),
        lines(25_000, |n| format!("§1.(3) D{} v1.1 2609.{:05} ", n % 500, n % 2000 + 1)),
        table,
        "word and more text ".repeat(270_000),
        "http://a.b/(".repeat(200_000),
    ] {
        let text = |label| {
            format!("# kb {label}\n\n## 1. 全景\n\n### (3) KV\n\n{label}\n{body}末尾{label}\n")
        };
        let site = Site::of_doc(&text("v1.2"))
            .with("versions/a.md", text("v1.1"))
            .with("inbox/a.txt", text("v1.1"));
        site.run_limited(MEMORY, &["build"]).assert_ok();
        for page in ["kb/sections/1-3.html", "briefings/inbox/a.html"] {
            assert!(site.read(&format!("public/{page}")).contains("末尾"));
        }
    }
}

#[test]
#[ignore = "needs an optimised binary"]
fn two_unrelated_versions_are_compared() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = |label| {
        let mut paragraph =
            || (0..60).map(|_| random.char('一'..='俿')).collect::<String>() + "\n\n";
        format!(
            "# kb {label}\n\n## 1. 全景\n\n{}",
            (0..5000).map(|_| paragraph()).collect::<String>()
        )
    };
    let site = Site::of_doc(&text("v1.2")).with("versions/a.md", text("v1.1"));
    site.run_limited(MEMORY, &["build"]).assert_ok();
    assert_eq!(site.page("kb/versions/v1.2.html").texts(".added").len(), 5000);
}

#[test]
fn no_formula_ends_a_build_even_from_the_history() {
    let doubling = format!(r"\def\d#1{{#1#1}}{}x{}", r"\d{".repeat(60), "}".repeat(60));
    let columns = |count: &str| format!(r"\begin{{alignat}}{{{count}}}a&b\end{{alignat}}");
    let formulas = [doubling, columns("99999999999"), columns("2"), r"a\message{::error::}".into()];
    let text = formulas.map(|formula| format!("$${formula}$$\n\n")).concat();
    let site = Site::of_doc("").committed("2026-09-01", "kb.md", &format!("# kb v1.1\n\n{text}"));
    let run = site.run_limited(MEMORY, &["build"]).assert(0, &["kb.md:3:", "expand to more than"]);
    assert_eq!((run.err.matches("warning[math]").count(), run.out.as_str()), (2, ""));
    assert!(site.page("kb/index.html").texts("code")[0].contains(r"\def\d#1"));

    let site = site.committed("2026-09-02", "kb.md", "# kb v1.2\n\n删去了。");
    site.run_limited(MEMORY, &["build"]).assert_ok();
}

#[test]
fn millions_of_tiny_things_are_refused_before_they_fill_memory() {
    for (name, piece) in [("a.md", "a\n\n"), ("a.txt", "D1 ")] {
        let site = Site::of_notes().with(&format!("notes/{name}"), piece.repeat(3_000_000));
        site.run_limited(MEMORY, &["build"]).assert(1, &[name, "limit of 600,000"]);
    }
}

#[test]
#[ignore = "needs an optimised binary"]
fn as_many_tiny_things_as_the_limit_allows_are_built() {
    for (piece, count) in
        [("a\n\n", 599_000), ("- a\n", 299_000), ("*a* ", 299_000), ("D1 ", 299_000)]
    {
        Site::of_doc(&piece.repeat(count)).run_limited(MEMORY, &["build"]).assert_ok();
    }
}
