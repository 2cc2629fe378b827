//! A briefing whose words have drifted is read, or else reported with the line that reads it.

use crate::support::{CONFIG, Site, each};

const BRIEFING: &str = "简报（2026-09-30）\n\n执行体：spark 窗口：05:00（v3.1 之后） 底本：kb.md v3.1\n\n\
    一、条目\n\n增量 1：甲\n\n建议归入章节：§1\n\n增量 2：乙\n\n与现有脉络的关系：v3.1 §1 已有\n\n\
    建议归入章节： - §1 全景\n\n增量 3：丙\n\n建议归入章节：§1\n\n二、待核\n\nD220：丁\n\n  • 问题：戊\n";

fn site(from: &str, to: &str) -> Site {
    assert!(BRIEFING.contains(from));
    Site::of_doc("# kb v3.1\n\n## 1. 全景\n").with("inbox/a.txt", BRIEFING.replace(from, to))
}

fn warnings(site: &Site) -> Vec<String> {
    let report = site.json(&["check", "--format", "json"]);
    let lines = each(&report, "line").into_iter();
    each(&report, "code")
        .into_iter()
        .zip(lines)
        .map(|(code, line)| format!("{code} {line}"))
        .collect()
}

#[test]
fn the_commonest_drifts_are_read() {
    let expected = site("甲", "甲").graph();
    for (from, to) in
        [("建议归入章节： -", "建议归入： -"), ("增量 3", "主增量 3"), ("D220", "矛盾 2（D220）")]
    {
        let site = site(from, to);
        assert_eq!(site.graph(), expected, "{to}");
        assert_eq!(warnings(&site), [""; 0], "{to}");
    }
}

#[test]
fn any_other_is_reported_with_the_line_that_reads_it() {
    let expected = site("甲", "甲").graph();
    for (from, to, warning) in [
        ("增量 3", "新增量 3", "unread-word 17"),
        ("增量 3", "发现 3", "unread-word 17"),
        ("建议归入章节： -", "目标章节： -", "unread-word 15"),
        ("建议归入章节： -", "去向： -", "unread-word 15"),
        ("底本", "基线", "no-baseline 3"),
        ("D220", "待核 D220", "unread-word 23"),
    ] {
        let site = site(from, to);
        assert_eq!(warnings(&site), [warning], "{to}");
        let report = site.run(&["check", "--strict"]).assert(1, &[]).out;
        let line = report.split_once("`[vocabulary] ").unwrap().1.split('`').next().unwrap();
        site.write("site.toml", format!("{CONFIG}[vocabulary]\n{line}\n"));
        assert_eq!(site.graph(), expected, "{line}");
    }
}

#[test]
fn a_missing_baseline_and_a_skipped_number_are_reported() {
    assert_eq!(warnings(&site(" 底本：kb.md v3.1", "")), ["no-baseline 1"]);
    assert_eq!(warnings(&site("增量 3", "增量 4")), ["item-gap 17"]);
    assert_eq!(warnings(&site("增量 3", "承接稳态精修预备级锚定 #1")), [""; 0]);
}
