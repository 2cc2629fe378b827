//! `[topics]`: the links on names, and each topic's page.

use crate::support::{CONFIG, Site, each};

const TOPICS: &str = "[topics]\nvLLM = []\nLLM = []\n'NVIDIA Dynamo' = ['Dynamo']\n\
    '前缀缓存' = ['prefix cache']\n";

pub fn site(doc: &str) -> Site {
    Site::configured(&format!("{CONFIG}{TOPICS}")).with("kb.md", doc)
}

pub fn briefing(day: &str, body: &str) -> String {
    format!("# 简报（{day}）\n\n**底本**：v1.0\n\n## 二、增量条目\n\n{body}\n")
}

#[test]
fn a_name_links_once_in_a_passage_and_only_in_prose() {
    let note = "vLLM 比 vLLM 快，NVIDIA Dynamo 有 Prefix Cache。\n\n\
        `vLLM`、https://a.org/vLLM、[vLLM 官网](https://b.org)、vLLM.pdf 与 LLMs\n\n再说 vLLM 与 Dynamo";
    let site = site("# kb").with("notes/a.md", note).built();
    let page = site.page("notes/notes/a.html");
    assert_eq!(page.texts(".topic"), ["vLLM", "NVIDIA Dynamo", "Prefix Cache", "vLLM", "Dynamo"]);
    assert_eq!(page.links(".topic")[4], "Dynamo -> topics/NVIDIA Dynamo.html");
    // The words of a link name a topic, though they cannot link to it as well.
    assert_eq!(each(&site.graph()["topics"], "mentions"), ["4", "0", "2", "1"]);
}

#[test]
fn a_short_name_links_to_its_paper_where_it_can_mean_nothing_else() {
    let card = |title: &str| format!("# {title}\n");
    let site = Site::of_notes()
        .with("notes/1-2604-03143.md", card("TokenDance: Sharing"))
        .with("notes/2-2609-34645.md", card("Nereus"))
        .with("notes/3-2609-00001.md", card("OpenClaw: A Study"))
        .with("notes/4-2609-00002.md", card("CLEAR"))
        .with("notes/2026-01-01.md", "OpenClaw is clear.")
        .with(
            "notes/a.md",
            "TokenDance、Nereus、OpenClaw、CLEAR\n\nTokenDance-2 与 Ring-TokenDance",
        )
        .with("notes/b.md", "Nereus 见 2609.34645。\n\nNereus 很新。")
        .built();
    assert_eq!(
        site.page("notes/notes/a.html").links(".name"),
        ["TokenDance -> papers/2604.03143.html"]
    );
    assert_eq!(
        site.page("notes/notes/b.html").links(".name"),
        ["Nereus -> papers/2609.34645.html"]
    );
}

#[test]
fn a_page_opens_with_the_docs_words_and_when_they_last_changed() {
    let doc = |label: &str, engine: &str, other: &str| {
        format!(
            "# kb {label}\n\n## 1. 引擎\n\n{engine}\n\n{other}\n\n## 9. 变更日志\n\n- 加入 vLLM\n"
        )
    };
    let site = site(&doc("v1.2", "vLLM 默认开启分块预填充，吞吐很高。另一句。", "别的话改了。"))
        .with("versions/v1.0.md", doc("v1.0", "vLLM 默认开启分块预填充。", "别的话。"))
        .with(
            "versions/v1.1.md",
            doc("v1.1", "vLLM 默认开启分块预填充，吞吐很高。另一句。", "别的话。"),
        )
        .built();
    let page = site.page("topics/vLLM.html");
    assert_eq!(page.texts(".today"), ["§1 引擎vLLM 默认开启分块预填充，吞吐很高。另一句。"]);
    assert_eq!(page.texts("h2 .version"), ["v1.1"]);
}

#[test]
fn a_change_to_anything_that_is_quoted_counts_and_to_nothing_else() {
    let long = "这是很长的一句。".repeat(40);
    let table = "| 引擎 | TTFT |\n|-|-|\n| vLLM | 1ms |\n";
    let dispute = "## 3. 共识与争议\n\n- **D1**：vLLM 的数据待核";
    for (old, new, expected) in [
        ("vLLM 很快。".to_owned(), "vLLM 很快。但已弃用。".to_owned(), "v1.1"),
        ("vLLM 仍在积极维护。".into(), "~~vLLM 仍在积极维护。~~".into(), "v1.1"),
        ("### vLLM\n\n编译耗时 30 s".into(), "### vLLM\n\n编译耗时 90 s".into(), "v1.1"),
        (format!("vLLM 很快。{long}"), format!("vLLM 很快。{long}新的一句。"), "v1.0"),
        ("vLLM 很快。\n\nvLLM 不支持热切换。".into(), "vLLM 很快。".into(), "v1.1"),
        ("- vLLM：\n  - TTFT 120ms".into(), "- vLLM：\n  - TTFT 80ms".into(), "v1.1"),
        ("- vLLM：\n  - 快\n  - 省".into(), "- vLLM：\n  - 快".into(), "v1.1"),
        ("- vLLM：\n  - 快\n- 别的".into(), "- vLLM：\n  - 快".into(), "v1.0"),
        (format!("{table}| | 2ms |"), format!("{table}| | 9ms |"), "v1.1"),
        ("| vLLM |\n|-|\n| 快 |\n| 省 |".into(), "| vLLM |\n|-|\n| 快 |".into(), "v1.1"),
        ("vLLM 很快。\n\n别的话。".into(), "vLLM 很快。".into(), "v1.0"),
        (format!("vLLM 很快。\n\n{dispute}"), "vLLM 很快。".into(), "v1.0"),
    ] {
        let doc = |label, text| format!("# kb {label}\n\n## 1. 引擎\n\n{text}\n");
        let site = site(&doc("v1.1", &new)).with("versions/v1.0.md", doc("v1.0", &old)).built();
        assert_eq!(site.page("topics/vLLM.html").texts("h2 .version"), [expected], "{new}");
    }
}

#[test]
fn a_new_row_under_a_name_is_a_change() {
    let doc =
        |label| format!("# kb {label}\n\n## 1. 引擎\n\n| 指标 | vLLM |\n|-|-|\n| 吞吐 | 高 |\n");
    let site =
        site(&(doc("v1.1") + "| 延迟 | 低 |\n")).with("versions/v1.0.md", doc("v1.0")).built();
    assert_eq!(site.page("topics/vLLM.html").texts("h2 .version"), ["v1.1"]);
}

#[test]
fn a_page_lists_the_items_disputes_and_papers_of_its_topic() {
    let body = "### 增量 1：arXiv 2609.27746 vLLM 的容量规划\n\n与 Dynamo 无关。\n\n\
        ### 增量 2：arXiv 2604.03143 别的\n\n比 vLLM 和 Dynamo 快。\n\n### 增量 3：无关\n\n\
        ## 三、矛盾\n\n### D1：vLLM 的数字待核\n\n### D2：别的待核";
    let site = site("# kb").with("inbox/a.md", briefing("2026-09-28", body)).built();
    let page = site.page("topics/vLLM.html");
    assert_eq!(
        page.texts(".items .entry"),
        ["arXiv 2609.27746 vLLM 的容量规划", "arXiv 2604.03143 别的"]
    );
    assert_eq!(page.texts("details .entry"), ["arXiv 2604.03143 别的"]);
    assert_eq!(page.texts(".entries .dispute b"), ["D1"]);
    assert_eq!(page.texts(".papers .id"), ["2609.27746"]);
    assert_eq!(page.texts(".beside li"), ["NVIDIA Dynamo1"]);
}

#[test]
fn a_repeated_clause_stands_once_under_its_first_date() {
    let site = site("# kb v1.1")
        .with("inbox/b.md", briefing("2026-09-28", "vLLM 发布了新版。别的。\n\nvLLM 发布了新版"))
        .with("inbox/a.md", briefing("2026-09-30", "v1.1 vLLM发布了新版！\n\nvLLM 撤回了新版。"))
        .built();
    let page = site.page("topics/vLLM.html");
    assert_eq!(page.texts(".said time"), ["2026-09-30", "2026-09-28"]);
    assert_eq!(page.texts(".said .quote"), ["vLLM 撤回了新版", "vLLM 发布了新版 ×3 → 2026-09-30"]);
}

#[test]
fn however_often_a_name_occurs_pages_stay_small_and_past_months_stay_put() {
    let month = |month: usize| -> String {
        (0..2500)
            .map(|n| format!("vLLM 在第 {month}-{n} 次测试中{}快了 {n}.5%。\n\n", "又".repeat(50)))
            .collect()
    };
    let site = site("# kb")
        .with("notes/2026-07-01.md", month(7))
        .with("notes/2026-08-01.md", month(8))
        .built();
    let before = site.output();
    for (path, bytes) in before.iter().filter(|(path, _)| path.contains("topics/")) {
        assert!(bytes.len() < 1_000_000, "{path} has {} bytes", bytes.len());
    }
    let july = "mentions/topics/vLLM/2026-07.html";
    assert!(site.page("topics/vLLM.html").links(".note a").contains(&format!("2026-07 -> {july}")));
    assert!(site.page(july).text(".callout").contains("livingwiki show"));

    let after = site.with("notes/2026-08-02.md", month(7).lines().next().unwrap()).built().output();
    for path in [july, "topics/LLM.html", "notes/notes/2026-07-01.html"] {
        assert!(before[path] == after[path], "{path} changed");
    }
}

#[test]
fn any_name_gets_a_page_of_its_own_and_the_users_paths_win() {
    let config = "title = 't'\n[[doc]]\nname = 'Topics'\npath = 'kb.md'\n\
        [topics]\nindex = []\n'TCP/IP' = []\nKV = []\nkv = []\n'C#' = []\n";
    let site = Site::configured(config).with("kb.md", "index TCP/IP KV kv C#").built();
    let urls =
        ["index_2", "TCP-IP", "KV", "kv_2", "C-"].map(|name| format!("topics_2/{name}.html"));
    assert_eq!(each(&site.graph()["topics"], "url"), urls);
    assert_eq!(site.page("Topics/index.html").links(".topic")[1], "TCP/IP -> topics_2/TCP-IP.html");

    let site = self::site("vLLM").with("static/topics/index.html", "mine").built();
    assert_eq!(site.read("public/topics/index.html"), "mine");
}

#[test]
fn a_faulty_topic_is_an_error_with_its_line() {
    for (table, said) in [
        ("llama.cpp = []", "\"llama.cpp\" = []"),
        ("exclude = ['drafts']", "is a setting"),
        ("A = 'B'", "needs a list"),
        ("A = [' ']", "no letter or digit"),
        ("A = ['x']\nB = ['x']", "already a spelling of `A`"),
    ] {
        let place = format!("site.toml:{}", 2 + table.lines().count());
        Site::configured(&format!("title = 't'\n[topics]\n{table}\n"))
            .run(&["build"])
            .assert(1, &[said, &place]);
    }
}

#[test]
fn a_short_name_that_does_not_link_hides_no_topic() {
    let site = site("# kb")
        .with("notes/1-2609-30216.md", "# vLLM-lite: A Study")
        .with("notes/a.md", "vLLM-Lite 不是 vLLM-lite")
        .built();
    assert_eq!(
        site.page("notes/notes/a.html").links(".name"),
        ["vLLM -> topics/vLLM.html", "vLLM-lite -> papers/2609.30216.html"]
    );
}
