//! What happened in a period: `report`, the weeks' pages, and `diff` by day.

use serde_json::{Value, json};

use crate::support::{Site, each};
use crate::verdicts::doc;

/// 2026-09-28 and 2026-10-05 are Mondays.
fn site() -> Site {
    let item = |number, name| {
        format!("### 增量 {number}：arXiv 2609.0000{number} {name}\n\n建议归入章节：§1.(2)\n\n")
    };
    let items = [item(1, "Heron"), item(2, "Egret"), item(3, "Osprey"), item(4, "Plover")].concat();
    let first = "Heron（arXiv:2609.00001）按队列调度。";
    let second = format!(
        "{first}\n\nEgret（arXiv:2609.00002）按块调度。\n\nOsprey（arXiv:2609.00003）未能复现，不采纳。\n\n## 3. 争议\n\n- D1：已闭合"
    );
    Site::of_doc(&doc("v1.2 2026-10-06", &second))
        .with("versions/a.md", doc("v1.0 2026-09-27", ""))
        .with("versions/b.md", doc("v1.1 2026-09-30", first))
        .with("inbox/a.md", format!("# 简报 2026-09-29\n\n底本：v1.0\n\n见 arXiv:2612.00001\n\n{items}### D1：口径不一\n"))
}

fn report(arguments: &[&str]) -> Value {
    site().json(&[&["report", "--format", "json"], arguments].concat())[0].take()
}

fn items(report: &Value) -> [Vec<String>; 3] {
    ["landed", "declined", "left"].map(|list| {
        each(&report[list], "item").iter().map(|id| id.replace("a#item-", "")).collect()
    })
}

#[test]
fn a_finished_period_tells_how_things_stood_at_its_end() {
    let week = report(&["--since", "2026-09-28", "--until", "2026-10-04"]);
    assert_eq!(items(&week), [&["1"][..], &[], &["2", "3", "4"]]);
    assert_eq!(
        [&week["versions"], &week["disputes"]],
        [&json!(["v1.1"]), &json!({ "opened": ["D1"], "closed": [] })]
    );
    assert_eq!(week["papers"], json!({ "added": ["2609.00001"], "removed": [] }));
    assert_eq!(week["sections"][0]["said"], json!(["Heron（arXiv:2609.00001）按队列调度。"]));
    assert_eq!(each(&week["findings"], "code"), ["future-id"]);
}

#[test]
fn a_period_includes_its_first_day_and_starts_after_its_version() {
    let last_days = report(&[]);
    assert_eq!(
        [&last_days["since"], &last_days["versions"]],
        [&json!("2026-09-30"), &json!(["v1.1", "v1.2"])]
    );
    let after = report(&["--since", "v1.1"]);
    assert_eq!(items(&after), [["2"], ["3"], ["4"]]);
    assert_eq!([&after["briefings"], &after["disputes"]["closed"]], [&json!([]), &json!(["D1"])]);
    site().run(&["report", "--since", "v9"]).assert(1, &["neither a day nor a version"]);
    site().run(&["report", "--since", "v1.2", "--until", "v1.0"]).assert(1, &["ends before"]);
}

#[test]
fn each_week_has_a_page_and_the_text_can_be_pasted() {
    let site = site().built();
    assert_eq!(
        site.page("kb/weeks/index.html").texts(".entries a"),
        ["2026-W41", "2026-W40", "2026-W39"]
    );
    assert!(site.page("kb/weeks/2026-W41.html").text(".report").contains("未能复现，不采纳"));
    assert!(site.read("public/kb/weeks/2026-W40.html.md").contains("按队列调度"));
    let text = site.run(&["report", "--since", "2026-09-28"]).assert_ok().out;
    assert!(text.contains("2026-09-29 ████ 4") && !text.contains("]("), "{text}");
}

#[test]
fn a_day_means_the_last_version_by_then() {
    let changes = site().json(&["diff", "2026-09-29", "2026-10-05", "--format", "json"]);
    assert_eq!([&changes["old"], &changes["new"]], ["v1.0", "v1.1"]);
    site()
        .run(&["diff", "2026-01-01", "v1.1"])
        .assert(1, &["no version from 2026-01-01 or before"]);
}
