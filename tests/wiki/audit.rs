//! What the audit finds, what it leaves alone, and where it says so.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Site, each};

fn doc(label: &str, day: u32, text: &str) -> String {
    format!(
        "# kb\n\n版本：{label} 2026-10-0{day}\n\n## 1. 全景\n\n### (1) 引擎\n\nHeron（arXiv:2609.00001）吞吐 16,200 tok/s。\n\n### (2) 调度\n\n{text}\n"
    )
}

const LATER: &str = "GeoPair（arXiv:2609.25963）按块配对。";

fn briefing(text: &str) -> String {
    format!(
        "# 简报 2026-10-03\n\n底本：v1.1\n\n{text}\n\n### 增量 9：别的\n\n建议归入章节：§1.(1)\n"
    )
    .replace("增量 9", if text.contains("增量 1") { "增量 2" } else { "增量 1" })
}

fn site(text: &str) -> Site {
    Site::of_doc(&doc("v1.1", 2, LATER))
        .with("versions/a.md", doc("v1.0", 1, ""))
        .with("inbox/b.md", briefing(text))
}

fn findings(site: &Site, arguments: &[&str]) -> Vec<String> {
    let problems = site.json(&[&["check", "--format", "json"], arguments].concat());
    let all = each(&problems, "code").into_iter().zip(each(&problems, "message"));
    all.map(|(code, message)| format!("{code}: {message}")).collect()
}

fn audit(site: &Site) -> Vec<String> {
    findings(site, &["--audit"])
}

#[test]
fn a_claim_is_held_against_the_version_that_it_names() {
    for (text, verdicts) in [
        ("arXiv:2609.25963 GeoPair（v1.1 已实质锚入）", "has true"),
        ("arXiv:2609.25963 GeoPair（v1.0 已实质锚入）", "has false"),
        ("GeoPair arXiv:2609.25963 已在 v1.0 锚入，可以对照。", "has false"),
        ("arXiv:2609.25963 GeoPair（v1.5 已实质锚入）", "has unknown"),
        (
            "v1.1 §1.(1) 已锚定 Heron 16,200 tok/s，但未明文锚定 Particula Tech 数据",
            "has true, lacks true",
        ),
        ("v1.1 §1.(1) 已锚定 Heron 12,600 tok/s，但未明文锚定 GeoPair", "has false, lacks true"),
        ("v1.1 §1.(2) 未明文锚定 GeoPair", "lacks false"),
        ("v1.1 未明文锚定 Heron 的官方博客", "lacks unknown"),
        ("v1.1 沿用\"2025-12\"陈旧表述", "has false"),
        ("NET-new 2 个（2609.25963 GeoPair · 2609.00007 Egret）", "lacks false, lacks true"),
        ("v1.0 already has Heron, but does not mention GeoPair.", "has true, lacks true"),
        ("paper_card NET-new（2609.25963）；建议 v1.1 evening 锚入 Egret", ""),
    ] {
        let graph = site(text).graph();
        let claims = &graph["briefings"][0]["claims"];
        let read = each(claims, "says")
            .into_iter()
            .zip(each(claims, "verdict"))
            .map(|(says, verdict)| format!("{says} {verdict}"));
        assert_eq!(Vec::from_iter(read).join(", "), verdicts, "{text}");
    }
}

#[test]
fn a_plain_check_only_counts_and_readers_see_the_truth() {
    let site = site("arXiv:2609.25963 GeoPair（v1.0 已实质锚入）；v1.0 已锚定 Heron");
    assert_eq!(audit(&site), ["false-claim: 2609.25963 entered in v1.1, not v1.0"]);
    assert!(site.run(&["check", "--strict"]).assert_ok().out.contains("findings of the audit: 1"));
    site.run(&["build", "--strict"]).assert(0, &["note[audit]"]);
    site.run(&["check", "--audit", "--strict"]).assert(1, &[]);
    let truth = "2609.25963 到 v1.1 才进入文档，v1.0 没有";
    assert_eq!(
        site.page("briefings/inbox/b.html").attributes(".audit-mark", "aria-label"),
        [truth]
    );
    let page = site.page("kb/audit.html").text(".audited");
    assert!(page.contains(truth) && page.contains("已核对 2") && page.contains("属实 1"), "{page}");
    assert_eq!(site.with("static/kb/audit.html", "mine").run(&["build"]).status, 0);
}

#[test]
fn slips_are_caught() {
    let finds = |site: Site, start: &str| {
        let found = audit(&site);
        assert!(matches!(&found[..], [only] if only.starts_with(start)), "{start}: {found:?}");
    };
    finds(site("见 arXiv:2611.00001"), "future-id: the month of 2611.00001");
    finds(site("本期增量 3 条。"), "item-count: this briefing says that it has 3 items");
    finds(
        site("增量条数：3 条主增量"),
        "item-count: this briefing says that it has 3 items, and has 1",
    );
    finds(
        site("").with("inbox/b.md", briefing("").replace("v1.1", "v1.0")),
        "baseline: the baseline is v1.0, but v1.1",
    );
    finds(
        site("").with("inbox/b.md", briefing("").replace("v1.1", "v1.7")),
        "baseline: the baseline v1.7 is later",
    );
    for other in ["2610.00132", "2607.55555"] {
        finds(
            site(&format!("arXiv:2610.00123 Lantern · 甲\n\narXiv:{other} Lantern · 乙")),
            "paper-id: Lantern",
        );
    }
    let item = "### 增量 1：arXiv 2609.00007 Egret\n\n建议归入章节：§1.(2)";
    let again = site(item)
        .with("inbox/a.md", briefing(item).replace("10-03", "10-02").replace("别的", "另一件"));
    assert_eq!(audit(&again), [""; 0]);
    again.run(&["decide", "a#item-1", "rejected", "--why", "无代码"]).assert_ok();
    finds(again, "repeat: 2609.00007 was rejected before, as a#item-1 (无代码)");
    let declined = "Egret（arXiv:2609.00007）未能复现，不采纳。";
    finds(
        site(item).with("kb.md", doc("v1.1", 2, declined)),
        "repeat: 2609.00007 was declined before",
    );
    assert_eq!(audit(&site(&format!("增量条数：1 条主增量 + 1 条沿用承接\n\n{item}"))), [""; 0]);
}

fn with_figures(in_note: &str, in_doc: &str) -> Site {
    let item = "### 增量 1：arXiv 2609.00007 Egret\n\n来源：notes/n.md\n\n要点：\n\n- 延迟 85 ms 对 380 ms，快 4.5×\n\n建议归入章节：§1.(2)（Egret 显存 -52%）";
    site(item)
        .with("notes/n.md", format!("# 笔记\n\nEgret 延迟 85 ms 对 380 ms。Egret 显存 {in_note}。"))
        .with("versions/b.md", doc("v1.1", 2, LATER))
        .with(
            "kb.md",
            doc("v1.2", 3, &format!("{LATER}\n\nEgret（arXiv:2609.00007）显存 {in_doc}。")),
        )
}

#[test]
fn a_figure_is_followed_from_note_to_item_to_doc() {
    let sound = with_figures("-52%", "-52%").built();
    assert_eq!(audit(&sound), [""; 0]);
    assert_eq!(
        sound.page("kb/sections/1-2.html").links(".origin"),
        [" -> briefings/inbox/b.html#item-1", " -> notes/notes/n.html"]
    );
    assert_eq!(
        audit(&with_figures("-52%", "-25%")),
        ["figure-differs: the doc gives -25% for 2609.00007, but b#item-1 gives -52%"]
    );
    assert_eq!(
        audit(&with_figures("-32%", "-52%")),
        ["unsourced-figure: -52% of 2609.00007 is in none of its sources; notes/n.md has -32%"]
    );
    let stray = audit(&with_figures("-52%", "-52%，吞吐 7,300 tok/s"));
    assert!(
        matches!(&stray[..], [only] if only.starts_with("unsourced-figure: 7,300 tok/s of 2609.00007")),
        "{stray:?}"
    );
    let partly = with_figures("-32%", "-52%");
    partly.write(
        "inbox/b.md",
        partly.read("inbox/b.md").replace("notes/n.md", "notes/n.md + notes/absent.md"),
    );
    assert_eq!(audit(&partly), [""; 0]);
}

#[test]
fn a_draft_is_checked_wherever_it_lies_and_alone() {
    let site = site("arXiv:2609.00001（v1.0 未明文锚定）");
    let draft = briefing("arXiv:2609.25963 GeoPair（v1.0 已实质锚入）");
    site.write("../draft.md", &draft);
    assert_eq!(
        findings(&site, &["../draft.md"]),
        ["false-claim: 2609.25963 entered in v1.1, not v1.0"]
    );
    assert_eq!(
        findings(&site, &["inbox/b.md", "--doc", "kb"]),
        ["false-claim: 2609.00001 is already in v1.0, in §1.(1) 引擎"]
    );

    let mut check = site.livingwiki();
    let mut child = check
        .args(["check", "-", "--strict"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(draft.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        !output.status.success()
            && said.contains("<stdin>:5:1")
            && said.contains("（v1.0 已实质锚入）"),
        "{said}"
    );
    assert_eq!(site.run(&["check", "absent.md"]).status, 1);
}

#[test]
fn a_branch_is_told_first_of_the_findings_that_it_adds() {
    let site = site("arXiv:2609.00007（v1.0 已实质锚入）");
    site.commit("2026-10-03");
    site.write("kb.md", doc("v1.2", 4, &format!("{LATER}见 arXiv:2609.00007 和[别处](x.md)。")));
    site.write("inbox/c.md", briefing("见 arXiv:2612.00001"));
    let found = findings(&site, &["--base", "HEAD"]);
    assert!(
        matches!(&found[..], [first, second] if first.starts_with("future-id") && second.starts_with("broken-link")),
        "{found:?}"
    );
    site.run(&["preview", "--base", "HEAD"]).assert_ok();
    let summary = site.read("preview/summary.md");
    assert!(
        summary.split("**").nth(1).unwrap().starts_with("What the audit found (1)"),
        "{summary}"
    );
}
