//! Whether the doc holds an item today: by its papers, or by the terms of its wordings.

use serde_json::{Value, json};

use crate::support::{Run, Site, each, shared};

const WORDING: &str = "Heron 预取器 · Acme Labs 2026-05-02 在 MI300X 上实测 · \
                       TTFT 240ms → 96ms · 命中率 +31% · 吞吐 12,400 tok/s";

/// The texts of §1.(1), §1.(2), the disputes and the change log.
type Texts<'a> = [&'a str; 4];

fn doc(version: usize, [first, second, disputes, log]: Texts) -> String {
    format!(
        "# kb\n\n版本：v3.{version}\n\n## 1. 全景\n\n### (1) 甲\n\n{first}\n\n### (2) 乙\n\n{second}\n\n\
         ## 3. 共识与争议\n\n{disputes}\n\n## §IX 变更日志\n\n{log}\n"
    )
}

/// The first filing of an item that was written against the first of `versions`.
fn filing(title: &str, filed_under: &str, versions: &[Texts]) -> Value {
    let site = Site::of_doc(&doc(versions.len(), versions[versions.len() - 1]));
    for (version, texts) in (1..versions.len()).zip(versions) {
        site.write(&format!("versions/{version}.md"), doc(version, *texts));
    }
    let item = format!("## 增量 1：{title}\n\n建议归入章节：{filed_under}\n");
    site.write("inbox/a.md", format!("# 简报\n\n底本：v3.1\n\n{item}"));
    site.graph()["briefings"][0]["items"][0]["filed_under"][0].take()
}

fn outcome(filing: &Value) -> String {
    let [status, version] =
        ["status", "version"].map(|key| filing[key].as_str().unwrap_or_default());
    format!("{status} {version}").trim_end().to_owned()
}

/// What became of a wording for §1.(1), which has these texts in turn.
fn traced(wording: &str, texts: &[&str]) -> String {
    let versions: Vec<_> = texts.iter().map(|text| [text, "", "", ""]).collect();
    outcome(&filing("条目", &format!("§1.(1) 甲（{wording}）"), &versions))
}

const ABSORBED: &str =
    "Acme Labs 在 MI300X 上测了 Heron：TTFT 从 240 毫秒降到 96 ms，命中率高 31%，每秒 12400 个。";

#[test]
fn a_wording_lands_in_other_words_with_the_same_figures() {
    for text in [
        ABSORBED,
        "Heron 是 Acme Labs 的预取器（2026 年 5 月 2 日）。\n\n它把 TTFT 从 240 ms 降到 96 ms，吞吐 1.24 万 token/s。",
        "Acme Labs 的 Heron，MI300X：\n\n- 首字 240ms 到 96ms\n- 命中率高 31%\n- 12,400 tokens/s",
        "Heron 在 MI300X 上：\n\n| 指标 | 前 | 后 |\n|-|-|-|\n| TTFT | 240ms | 96ms |\n| 命中率 | | +31% |\n| tok/s | | 12400 |",
        WORDING,
    ] {
        assert_eq!(traced(WORDING, &["TTFT 很重要。", text]), "landed v3.2", "{text}");
    }
}

#[test]
fn look_alikes_do_not_land() {
    let scattered = "Heron 和 Acme Labs 值得关注。\n\n甲。\n\n乙。\n\n丙机的 TTFT 是 240ms。\n\n丁。\n\n戊。\n\n\
                     己机的 TTFT 是 96ms。\n\n庚。\n\n辛。\n\nMI300X 涨价 31%。";
    for text in [
        "Acme Labs 于 2026-05-02 在 MI300X 上测了 Heron 的 TTFT，数字待补。",
        "Acme Labs 于 2026-05-02 在 MI300X 上测了 Heron：TTFT 从 250ms 降到 99ms，命中率高 13%。",
        "Heron 在 MI300X 上把 TTFT 从 240ms 降到 96ms。",
        "Heron 在 MI300X 上：显存 240GB 和 96GB，快 31 倍，TTFT 12,400 ms。",
        "另一个系统的延迟是 240ms 和 96ms，涨价 31%。",
        scattered,
        &format!("~~{ABSORBED}~~"),
    ] {
        assert_eq!(traced(WORDING, &["暂无。", text]), "pending", "{text}");
    }
}

#[test]
fn the_evidence_is_what_the_baseline_lacked() {
    let versions = [["MI300X 的 TTFT 很低。", "", "", ""], [ABSORBED, "", "", ""]];
    let filing = filing("条目", &format!("§1.(1) 甲 · 邻接（{WORDING}）"), &versions);
    assert_eq!(filing["basis"], "wording");
    let found = ["Heron", "Acme", "Labs", "240ms", "96ms", "31%", "12,400 tok/s"];
    let wording =
        json!({"text": WORDING, "landed": true, "found": found, "missing": ["2026-05-02"]});
    assert_eq!(filing["wordings"], json!([wording]));
}

#[test]
fn a_wordings_status_is_true_today() {
    let edited = ABSORBED.replace("测了", "试了");
    assert_eq!(
        traced(WORDING, &["无", ABSORBED, &edited, "乙。\n\n".repeat(2).as_str()]),
        "pending"
    );
    assert_eq!(traced(WORDING, &["无", ABSORBED, &edited, WORDING]), "landed v3.2");
    assert_eq!(traced(WORDING, &["无", ABSORBED, "无", ABSORBED, &edited]), "landed v3.4");
    assert_eq!(traced(WORDING, &[ABSORBED, &edited]), "already");
    assert_eq!(traced(WORDING, &[ABSORBED, "无"]), "pending");
}

#[test]
fn one_corrected_figure_among_many_is_pending_until_it_is_there() {
    let wrong = ABSORBED.replace("96 ms", "69 ms");
    assert_eq!(traced(WORDING, &[&wrong]), "pending");
    assert_eq!(traced(WORDING, &[&wrong, WORDING]), "landed v3.2");
    let (dated, corrected) = ("Heron 于 2025-12 停更。", "Heron 于 2026 年 3 月 21 日停更。");
    assert_eq!(traced("Heron 停更 2025-12 → 2026-03-21", &[dated]), "pending");
    assert_eq!(traced("Heron 停更 2025-12 → 2026-03-21", &[dated, corrected]), "landed v3.2");
}

#[test]
fn familiar_names_prove_nothing() {
    let (wording, old) = ("Heron 与 Egret · 多轮对话优先选前者", "Heron 和 Egret 都是引擎。");
    assert_eq!(traced(wording, &[old]), "untraceable");
    assert_eq!(traced(wording, &[old, &format!("{old}\n\n{wording}")]), "landed v3.2");
    assert_eq!(traced("协议核心改为无状态", &["无", "协议有变。"]), "untraceable");
}

#[test]
fn every_wording_of_a_filing_must_land() {
    let both = format!("\n\n- §1.(1) 甲（{WORDING}）\n- §1.(1) 甲：Egret PR #4711 · 显存 -18%");
    let second =
        format!("{ABSORBED}\n\n[Egret 的补丁](https://example.org/pull/4711)省下 18% 的显存。");
    let versions = ["无", ABSORBED, &second].map(|text| [text, "", "", ""]);
    assert_eq!(outcome(&filing("条目", &both, &versions[..2])), "pending");
    assert_eq!(outcome(&filing("条目", &both, &versions)), "landed v3.3");
}

#[test]
fn only_an_ordinary_section_holds_an_item_elsewhere() {
    for (title, text) in [("条目", ABSORBED), ("2609.00001", "见 2609.00001。")] {
        let entry = format!("- D1：{text}");
        for (today, expected) in [
            (["", text, "", ""], "elsewhere"),
            (["", "", &entry, ""], "pending"),
            (["", "", "", text], "pending"),
        ] {
            let filing = filing(title, &format!("§1.(1)（{WORDING}）"), &[[""; 4], today]);
            assert_eq!(outcome(&filing), expected, "{today:?}");
        }
    }
}

#[test]
fn a_section_holds_what_its_subsections_do_and_the_disputes_what_is_filed_under_them() {
    let entry = format!("- D1：{ABSORBED}");
    for (section, today) in [("§1", ["", ABSORBED, "", ""]), ("§3", ["", "", &entry, ""])] {
        let filing = filing("条目", &format!("{section}（{WORDING}）"), &[[""; 4], today]);
        assert_eq!(outcome(&filing), "landed v3.2", "{section}");
    }
}

#[test]
fn each_of_an_items_papers_must_be_cited_today() {
    let (one, both) = ("见 2609.00001。", "见 2609.00001 和 2609.00002。");
    for (texts, expected) in [
        (&[one][..], "pending"),
        (&[one, one, both], "landed v3.3"),
        (&[both, one], "pending"),
        (&["无", both, one, both, both], "landed v3.4"),
        (&[both, both], "already"),
    ] {
        let versions: Vec<_> = texts.iter().map(|text| [text, "", "", ""]).collect();
        assert_eq!(
            outcome(&filing("2609.00001 + 2609.00002", "§1.(1)", &versions)),
            expected,
            "{texts:?}"
        );
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_teams_site_matches_what_is_expected() {
    let mut site = Site::empty();
    Run::of(site.command("bash").arg(shared().join("tools/lay-out-sites")).arg(".")).assert_ok();
    site.root.push("team");
    let expected = std::fs::read(shared().join("data/living-doc/expected.json")).unwrap();
    let (expected, graph): (Value, _) =
        (serde_json::from_slice(&expected).unwrap(), site.built().graph());
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let find = |array: &Value, key: &str, value: &Value| {
        list(array).into_iter().find(|element| element[key] == *value).unwrap()
    };
    let item = |day: &Value, line: &Value| {
        find(&find(&graph["briefings"], "date", day)["items"], "line", line)
    };

    let mut versions = list(&graph["docs"][0]["versions"]);
    versions.retain(|version| version["stub"] == false);
    assert_eq!(json!(each(&json!(versions), "label")), expected["versions"]);
    for wanted in list(&expected["filings"]) {
        let filings = &item(&wanted["briefing"], &wanted["line"])["filed_under"];
        assert_eq!(
            outcome(&find(filings, "section", &wanted["section"])),
            outcome(&wanted),
            "{wanted}"
        );
    }
    for (id, wanted) in expected["dispute_status"].as_object().unwrap() {
        let dispute = find(&graph["docs"][0]["disputes"], "id", &json!(id));
        assert_eq!(json!([dispute["status"], dispute["status_version"]]), *wanted, "{id}");
    }
    for (day, items) in expected["disputed_items"].as_object().unwrap() {
        for (line, wanted) in items.as_object().unwrap() {
            let mut shown = list(&item(&json!(day), &line.parse().unwrap())["disputes"]);
            shown.retain(|id| {
                !list(&expected["disputed_items_may_also_show"][day][line]).contains(id)
            });
            assert_eq!(shown, list(wanted), "{day}, line {line}");
        }
    }
}
