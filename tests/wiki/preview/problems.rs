//! The problems that only a comparison with the base shows, in `check --base` and in a preview.

use crate::support::{CONFIG, Site, each};

/// `intro` stands in §1.(1), and `titles` follow from §1.(2).
fn doc(label: &str, intro: &str, titles: &[&str]) -> String {
    let section = |(number, title)| format!("### ({number}) {title}\n\n关于{title}的正文。\n\n");
    let sections: String = (2..).zip(titles).map(section).collect();
    format!("# kb {label}\n\n## 1. 全景\n\n### (1) 导言\n\n{intro}\n\n{sections}")
}

fn base(intro: &str) -> Site {
    let briefing = "底本：v1.1\n\n## 增量 1：甲\n\n建议归入章节：§1.(3)\n";
    let site = Site::configured(CONFIG).with("inbox/a.md", briefing);
    site.committed("2026-09-01", "kb.md", &doc("v1.1", intro, &["调度", "评测"]))
}

fn new_problems(site: &Site) -> Vec<String> {
    each(&site.json(&["check", "--base", "main", "--format", "json"]), "message")
}

#[test]
fn a_reference_that_a_renumbering_left_behind_is_a_new_problem() {
    let stale = &["§1.(3) meant 评测, and now means 调度"][..];
    for (before, after, problems) in [
        ("见 §1.(3)。", "见 §1.(3)。", stale),
        ("见 §1.(3)。", "另有补充，详见 §1.(3)。", stale),
        ("见 §1.(2)，又见 §1.(3)。", "见 §1.(3)，又见 §1.(3)。", stale),
        ("见 §1.(3)。", "见 §1.(4)。", &[]),
        ("见 §1.(2)，又见 §1.(3)。", "见 §1.(3)，又见 §1.(4)。", &[]),
        ("见 §1.(1)。", "见 §1.(1)，又见 §1.(3)。", &[]),
        ("见 v1.1 §1.(3)。", "见 v1.1 §1.(3)。", &[]),
    ] {
        let site = base(before).with("kb.md", doc("v1.2", after, &["量化", "调度", "评测"]));
        assert_eq!(new_problems(&site), problems, "{before} → {after}");
    }
}

#[test]
fn the_problem_has_its_line_and_its_cure_and_reaches_the_preview() {
    let site = base("见 §1.(3)。").with("kb.md", doc("v1.2", "见 §1.(3)。", &["评测", "调度"]));
    let out = site.run(&["check", "--base", "main", "--strict"]).assert(1, &[]).out;
    assert!(out.contains("kb.md:7:3") && out.contains("is now §1.(2) 评测"), "{out}");
    site.run(&["preview", "--base", "main"]).assert_ok();
    assert!(site.read("preview/summary.md").contains("stale-reference"));
}

#[test]
fn a_reference_to_a_deleted_section_is_new_only_once() {
    let site = base("见 §1.(3)。").with("kb.md", doc("v1.2", "见 §1.(3)。", &["调度"]));
    assert_eq!(new_problems(&site), ["§1.(3) means 评测, which is removed"]);
    site.commit("2026-09-02");
    assert!(new_problems(&site.with("kb.md", doc("v1.3", "仍见 §1.(3)。", &["调度"]))).is_empty());

    let site = base("见 §1.(2)。").with("kb.md", doc("v1.2", "见 §1.(2)。", &["评测"]));
    assert_eq!(new_problems(&site), ["§1.(2) meant 调度, and now means 评测"]);
}

#[test]
fn a_label_that_the_base_branch_has_since_taken_is_a_new_problem() {
    let text = |label, intro| doc(label, intro, &["调度", "评测"]);
    let site = base("甲");
    site.git(&["branch", "topic"]);
    let site = site.committed("2026-09-02", "kb.md", &text("v1.2 morning", "乙"));
    site.git(&["switch", "topic"]);
    for (label, intro, count) in [
        ("v1.2 morning", "丙", 1),
        ("v1.2 evening", "丙", 0),
        ("v1.3", "丙", 0),
        ("v1.2 morning", "乙", 0),
    ] {
        site.write("kb.md", text(label, intro));
        let problems = new_problems(&site);
        assert_eq!(problems.len(), count, "{label}: {problems:?}");
        assert!(problems.iter().all(|problem| problem.contains("base branch has since reached")));
    }
}
