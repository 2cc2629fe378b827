//! Files as other editors and systems save them.

use encoding_rs::{BIG5, GB18030, SHIFT_JIS, WINDOWS_1252};

use crate::support::{CONFIG, Site, each};

const NOTE: &str = "---\ntitle: 标题\n---\n\n## 小节\n\n前缀缓存 命中，见 2609.27746\n\n- 一项\n";

#[test]
fn encodings_and_line_ends_give_the_same_site() {
    let variants: [fn(&str) -> Vec<u8>; 9] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| GB18030.encode(text).0.into(),
        |text| text.trim_end().into(),
        |text| format!("\n\n{text}").into(),
        |text| text.replace(' ', "\u{a0}").into(),
    ];
    let config = CONFIG.replace("'wiki'", "'知识库'\nencoding = 'gb18030'");
    let files = [
        ("site.toml", config.as_str()),
        ("kb.md", NOTE),
        ("notes/a.md", NOTE),
        ("inbox/b.txt", "简报\n\n增量 1：条目\n\n建议归入章节：§1.(3)\n"),
    ];
    let build = |save: fn(&str) -> Vec<u8>| {
        files
            .iter()
            .fold(Site::configured(""), |site, (path, text)| site.with(path, save(text)))
            .built()
            .output()
    };
    let clean = build(|text| text.into());
    for (index, save) in variants.into_iter().enumerate() {
        assert!(build(save) == clean, "variant {index} differs");
    }
}

#[test]
fn what_does_not_decode_is_an_error_with_its_line_and_both_cures() {
    let texts =
        [(GB18030, "推理引擎"), (BIG5, "推理引擎"), (SHIFT_JIS, "推論"), (WINDOWS_1252, "é")];
    let saved = texts.map(|(encoding, text)| encoding.encode(text).0.into_owned());
    for bytes in saved.into_iter().chain([["缓存\u{fffd}".as_bytes(), b"\xe9s"].concat()]) {
        let site = Site::of_notes().with("notes/a.md", [b"one\r\n\r\n", &bytes[..]].concat());
        let said = ["error[encoding]", "notes/a.md:3:", "as UTF-8", "encoding = "];
        site.run(&["build"]).assert(1, &said);
        assert!(!site.has("public"));
    }
}

#[test]
fn an_old_commit_that_does_not_decode_is_left_out_with_a_warning() {
    let site = Site::of_doc("").with("kb.md", BIG5.encode("# kb v1\n\n推理引擎").0);
    site.commit("2026-01-01");
    let site = site.committed("2026-01-02", "kb.md", "# kb v2\n\n推理引擎");
    site.run(&["build"]).assert(0, &["warning[encoding]", "1 of this doc's commits"]);
    assert_eq!(each(&site.graph()["docs"][0]["versions"], "label"), ["v2"]);
}

#[test]
fn every_byte_value_is_no_text_in_any_encoding() {
    for encoding in ["", "encoding = 'windows-1252'\n", "encoding = 'gb18030'\n"] {
        let site = Site::configured(&format!("title = ''\n{encoding}notes = ['notes']"));
        site.with("notes/a.md", Vec::from_iter(0..=255)).run(&["build"]).assert(1, &["notes/a.md"]);
    }
}

#[test]
fn a_doc_with_no_text_is_empty_and_gets_a_warning() {
    for text in ["", "---\ntitle: kb\n---\n", "---\nversion: v2\n---\n", "%%私%%", "<!-- 私 -->\n"]
    {
        let site = Site::of_doc("").committed("2026-01-01", "kb.md", "# kb v1\n\n## 1. 甲\n\n乙");
        let site = site.committed("2026-01-02", "kb.md", text);
        site.run(&["build"]).assert(0, &["warning[empty-doc]", "kb.md"]);
        site.committed("2026-01-03", "kb.md", "# kb v3\n\n丙").built();
        Site::of_doc(text).built();
    }
}

#[test]
fn a_binary_or_huge_file_is_an_error_that_names_it() {
    Site::of_notes()
        .with("notes/a.md", b"\x89PNG\r\n\x1a\n\0\0\0")
        .run(&["build"])
        .assert(1, &["error[binary]", "notes/a.md"]);
    let site = Site::of_notes();
    std::fs::File::create(site.root.join("notes/big.md")).unwrap().set_len((32 << 20) + 1).unwrap();
    site.run(&["build"]).assert(1, &["error[too-large]", "32 MiB", "notes/big.md"]);
}

#[test]
fn front_matter_is_parsed_and_its_numbers_keep_their_zeros() {
    for text in [
        "---\ntitle: 3.40\narxiv: 2609.27740\ntags: [缓存]\n---\n正文",
        "+++\ntitle = 3.40\narxiv = 2609.27740\ntags = ['缓存']\n+++\n正文",
    ] {
        let site = Site::of_notes().with("notes/a.md", text).built();
        let graph = site.graph();
        assert_eq!(
            [&graph["notes"][0]["title"], &graph["papers"][0]["id"]],
            ["3.40", "2609.27740"]
        );
        assert!(
            site.page("notes/notes/a.html").text(".prose").contains("缓存"),
            "other keys are shown"
        );
    }
}

#[test]
fn front_matter_that_is_unclosed_or_broken_is_shown() {
    let site = Site::of_notes()
        .with("notes/a.md", "---\ntitle: 未闭合\n\n正文")
        .with("notes/b.md", "---\ndate: 2026-01-01\ntitle: 甲\n乙 [\n---\n正文");
    site.run(&["build"]).assert(0, &["warning[front-matter]", "notes/b.md:"]);
    assert!(site.page("notes/notes/a.html").text(".prose").contains("title: 未闭合"));
    assert!(site.page("notes/notes/b.html").text(".prose").contains("乙 ["));
}

#[test]
fn a_date_is_found_wherever_it_is_written() {
    let site = Site::of_notes()
        .with("notes/a.md", "---\ndate: 2026-09-28T23:30:00-08:00\n---\n")
        .with("notes/b.md", "+++\ndate = 2026-09-28\n+++\n")
        .with("notes/c.md", "# 日报（2026年9月28日）")
        .with("notes/20260928.md", "")
        .with("notes/2026-09-28T1150-x.md", "# MCP 2026-07-28 规范")
        .with("notes/2026/9/28/d.md", "")
        .with("notes/z.md", "没有日期");
    assert_eq!(
        each(&site.graph()["notes"], "date"),
        [["2026-09-28"; 6].as_slice(), &["null"]].concat()
    );
}

#[test]
fn odd_names_get_working_pages_that_differ_even_on_a_case_blind_disk() {
    let names = [
        "中 文😀.md",
        "c#.md",
        "100%.md",
        "why?.md",
        "cafe\u{301}.md",
        "LOUD.MD",
        "KV.md",
        "kv.md",
        "kv.txt",
        "x/same.md",
        "y/same.md",
    ];
    let site = names.iter().fold(Site::of_notes(), |site, name| {
        site.with(&format!("notes/{name}"), format!("正文 {name}"))
    });
    let site = site.with("notes/links.md", "[a](c%23.md) [b](100%25.md) [c](why%3F.md) [d](café.md) [e](KV.md) [f](<中 文😀.md>) [g](y/same.md)").built();
    let graph = site.graph();
    let urls = each(&graph["notes"], "url");
    assert_eq!(
        urls.iter().map(|url| url.to_lowercase()).collect::<std::collections::BTreeSet<_>>().len(),
        names.len() + 1
    );
    let links = site.page("notes/notes/links.html");
    let reached: Vec<_> = links
        .attributes(".prose a", "href")
        .iter()
        .map(|href| site.page(href.trim_start_matches("../")).text(".prose"))
        .collect();
    assert_eq!(reached, [1, 2, 3, 4, 6, 0, 10].map(|index| format!("正文 {}", names[index])));
}

#[test]
fn an_empty_file_is_a_page_and_litter_is_ignored() {
    let litter = [
        "notes/.DS_Store",
        "notes/._a.md",
        "notes/a.md~",
        "notes/#a.md#",
        "notes/a.md.bak",
        "notes/.git/x.md",
        "notes/~$a.md",
    ];
    let site = litter
        .iter()
        .fold(Site::of_notes(), |site, path| site.with(path, b"\0"))
        .with("notes/a.md", "")
        .built();
    assert_eq!(each(&site.graph()["notes"], "title"), ["a"]);
}

#[test]
fn a_file_has_one_role_and_globs_and_exclusions_apply() {
    let config = "title = 'w'\nnotes = ['.']\nexclude = ['**/drafts/**', 'private']\n[[doc]]\npath = 'kb.md'\nbriefings = ['inbox/*-kb.*']\n";
    let files = [
        "kb.md",
        "inbox/1-kb.txt",
        "inbox/1-other.md",
        "inbox/deep/2-kb.md",
        "notes/drafts/secret.md",
        "notes/private/a.md",
    ];
    let graph = files
        .iter()
        .fold(Site::configured(config), |site, path| site.with(path, "正文"))
        .built()
        .graph();
    assert_eq!(each(&graph["briefings"], "source"), ["inbox/1-kb.txt"]);
    assert_eq!(each(&graph["notes"], "source"), ["inbox/1-other.md", "inbox/deep/2-kb.md"]);
}

#[test]
fn only_the_files_that_a_page_shows_or_links_are_published() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'/>";
    let site = Site::of_notes()
        .with("notes/a.md", "![甲](img/a.svg) ![乙](/logo.svg) ![缺图](gone.png) [表](data.csv)");
    let site = site
        .with("notes/img/a.svg", svg)
        .with("notes/img/unused.png", "x")
        .with("notes/data.csv", "x")
        .with("static/logo.svg", svg)
        .built();
    let page = site.page("notes/notes/a.html");
    let sources = page.attributes(".prose img", "src");
    assert!(sources[0].starts_with("data:image/svg+xml;base64,"));
    assert_eq!((sources[1], page.texts(".absent")), ("../../logo.svg", vec!["缺图"]));
    let media = site.output().into_keys().filter(|path| path.starts_with("media/"));
    assert_eq!(media.collect::<Vec<_>>(), ["media/notes/data.csv"]);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_root_is_published() {
    let site = Site::of_notes()
        .with("../secret.md", "机密")
        .with("../secret.png", "机密")
        .with("static/ok.txt", "");
    for (target, link) in [
        ("../../secret.md", "notes/link.md"),
        ("../../secret.png", "notes/link.png"),
        ("../..", "static/up"),
        (".", "notes/loop"),
    ] {
        std::os::unix::fs::symlink(target, site.root.join(link)).unwrap();
    }
    site.write("notes/a.md", "![](link.png)\n\n![](../../secret.png) [x](../../secret.md)");
    let run = site
        .run(&["build"])
        .assert(0, &["notes/link.md", "static/up", "notes/a.md:1:", "notes/a.md:3:"]);
    assert_eq!(run.err.matches("warning[outside-root]").count(), 5);
    assert!(site.output().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("机密")));
}

#[cfg(unix)]
#[test]
fn no_symlink_or_setting_publishes_a_hidden_or_excluded_file() {
    let site = Site::configured("title = 'wiki'\nnotes = ['notes']\nexclude = ['drafts']\n")
        .with(".git/config", "机密")
        .with("drafts/a.md", "机密")
        .with("static/real.txt", "公开")
        .with("notes/a.md", "![](b.png)");
    for (target, link) in [
        ("../.git", "static/repository"),
        ("../.git/config", "notes/b.png"),
        ("../drafts/a.md", "notes/c.md"),
        ("real.txt", "static/alias.txt"),
    ] {
        std::os::unix::fs::symlink(target, site.root.join(link)).unwrap();
    }
    let run = site.run(&["build"]).assert_ok();
    assert_eq!(run.err.matches("leads to a hidden or excluded file").count(), 3);
    assert_eq!(site.read("public/alias.txt"), "公开");
    assert!(site.output().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("机密")));

    site.write("site.toml", "title = 'wiki'\n[[doc]]\nname = 'kb'\npath = '.git/config'\n");
    site.run(&["build"]).assert(1, &["site.toml:4:", "hidden"]);
}

#[test]
fn a_doc_may_be_named_with_a_decomposed_accent() {
    let site = Site::configured("title = 'wiki'\n[[doc]]\npath = 'cafe\u{301}.md'\n");
    let site = site.with("cafe\u{301}.md", "## 1. 全景").built();
    assert!(site.has("public/cafe\u{301}/sections/1.html"));
}

#[test]
fn a_file_in_the_named_encoding_is_read_with_a_note() {
    let site = Site::of_doc("# kb v1").with("notes/a.md", b"It\x92s here");
    site.write("site.toml", format!("encoding = 'windows-1252'\n{CONFIG}"));
    site.write("kb.md", b"# kb v1\n\nCaf\xe9 \x96 old");
    site.commit("2026-01-01");
    site.write("kb.md", "# kb v2\n\nCafé – new");
    site.run(&["build", "--strict"]).assert(0, &["note[encoding]", "as WINDOWS-1252"]);
    assert_eq!(site.page("notes/notes/a.html").texts(".prose p"), ["It’s here"]);
    assert!(site.run(&["diff", "v1", "v2"]).out.contains("Café – "));

    site.write("site.toml", "title = ''\nencoding = 'ansi'");
    site.run(&["build"]).assert(1, &["site.toml:2:12", "not the name of an encoding"]);
}

#[test]
fn a_few_control_bytes_are_shown_and_warned_of() {
    let site = Site::of_notes().with("notes/a.md", "# 论文\n\nThe e\0cient \x0cway to\x1b serve");
    site.run(&["build"]).assert(0, &["warning[encoding]", "notes/a.md:3:6"]);
    assert_eq!(site.page("notes/notes/a.html").texts(".prose p"), ["The e�cient �way to� serve"]);
}

#[test]
fn a_file_that_is_cut_short_in_the_named_encoding_is_an_error() {
    let bytes = GB18030.encode("前缀\n缓存").0;
    let site = Site::configured("title = ''\nencoding = 'gb18030'\nnotes = ['notes']");
    site.write("notes/a.md", &bytes[..bytes.len() - 1]);
    site.run(&["build"]).assert(1, &["not valid GB18030", "notes/a.md:2:2"]);
}
