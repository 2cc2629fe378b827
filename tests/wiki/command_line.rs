//! Arguments, exit statuses and `site.toml`.

use crate::support::{Run, Site};

#[test]
fn help_and_version_succeed_and_a_wrong_call_exits_2() {
    let site = Site::empty();
    assert!(site.run(&["--help"]).assert_ok().out.contains("graph"));
    assert!(site.run(&["--version"]).assert_ok().out.contains(env!("CARGO_PKG_VERSION")));
    site.run(&["biuld"]).assert(2, &["build"]);
    site.run(&[]).assert(2, &["Usage"]);
    site.run(&["build"]).assert(1, &["no site.toml", "--root"]);
}

#[test]
fn the_root_is_found_above_and_out_is_relative_to_the_current_folder() {
    let site = Site::of_notes();
    let from_notes = |arguments: &[&str]| {
        Run::of(site.livingwiki().current_dir(site.root.join("notes")).args(arguments)).assert_ok()
    };
    assert_eq!(from_notes(&["build"]).out, "");
    from_notes(&["--root", "..", "build", "--out", "a"]);
    from_notes(&["build", "--root", "..", "--out", "b"]);
    assert!(
        ["public", "notes/a", "notes/b"].iter().all(|out| site.has(&format!("{out}/index.html")))
    );
}

#[test]
fn strict_fails_on_a_warning() {
    let site = Site::of_notes().with("notes/a.md", "arXiv:2613.12345");
    site.run(&["build", "--strict"]).assert(1, &["arxiv-id"]);
    site.run(&["build"]).assert(0, &["arxiv-id"]);
}

#[test]
fn a_title_alone_is_a_site() {
    assert_eq!(Site::configured("title = '空'").built().page("index.html").text("h1"), "空");
}

#[test]
fn a_fault_in_site_toml_is_reported_with_its_line_and_cure() {
    for (rest, said) in [
        ("note = ['a']", ["site.toml:2:1", "did you mean `notes`?"]),
        ("[[doc]]\nname = 'a'\nbreifings = []", ["site.toml:4:1", "did you mean `briefings`?"]),
        ("language = 'zn'", ["site.toml:2:12", "did you mean `zh`?"]),
        ("notes = 'a'", ["site.toml:2:9", "[brackets]"]),
        ("notes = ['../a']", ["site.toml:2:10", "inside the root"]),
        ("notes = ['a[']", ["site.toml:2:10", "glob"]),
        ("base_url = 'example.org'", ["site.toml:2:12", "https://"]),
        ("theme = 'dark'", ["site.toml:2:9", "themes/dark/"]),
        ("[[doc]]\nname = '../a'", ["site.toml:3:8", "another `name`"]),
        ("[[doc]]\nname = 'papers'", ["site.toml:3:8", "own folders"]),
        ("[[doc]]\nname = 'a'\n[[doc]]\nname = 'A'", ["site.toml:5:8", "used twice"]),
        ("[[doc]]\npath = 'gone.md'", ["site.toml:3:8", "`gone.md` is not a file"]),
        ("[vocabulary]\ndispute_prefix = ''", ["site.toml:2:", "use letters"]),
    ] {
        Site::configured(&format!("title = 'w'\n{rest}\n")).run(&["build"]).assert(1, &said);
    }
    Site::configured("notes = []").run(&["build"]).assert(1, &["missing field `title`"]);
    Site::configured("title = 'w'\nnotes = ['gone']")
        .run(&["build"])
        .assert(0, &["warning[no-match]", "site.toml:2:10"]);
}

#[test]
fn timings_name_the_stages() {
    let stages = ["ms  find files", "ms  resolve references", "ms  index", "ms  render and write"];
    Site::of_notes().run(&["build", "--timings"]).assert(0, &stages);
}

#[cfg(unix)]
#[test]
fn control_characters_reach_no_terminal_annotation_or_summary() {
    let noise = "\x1b[2J\x07\x7f\u{9b}";
    let doc = |label| {
        format!(
            "# kb {label}\n\n## 1. 全{noise}景\n\n{label}{noise} [坏](<{noise}{label}.md>) 2609.00001"
        )
    };
    let site =
        Site::of_doc("").committed("2026-09-01", "kb.md", &doc("v1.1")).with("kb.md", doc("v1.2"));
    site.write(
        &format!("notes/{noise}\n::error::.md"),
        format!("# {noise}\n\n[坏](b.md) arXiv 2609.1"),
    );
    site.write(
        "inbox/a.md",
        format!("## 增量 1：{noise} 2609.00002\n\n建议归入章节：§1 ({noise})"),
    );
    for command in [
        "build",
        "check",
        "check --format github",
        "check --format json",
        "check --explain kb.md",
        "diff v1.1 v1.2",
        "diff v1.1 v1.2 --format markdown",
        "diff v1.1 v1.2 --format json",
        "graph",
        "preview --base main",
    ] {
        let run = site.run(&command.split(' ').collect::<Vec<_>>()).assert_ok();
        assert_printable(command, &(run.out + &run.err));
    }
    assert_printable("summary.md", &site.read("preview/summary.md"));
}

#[cfg(unix)]
fn assert_printable(what: &str, text: &str) {
    assert!(text.chars().all(|c| !c.is_control() || c == '\n'), "{what}: {text:?}");
    assert!(!text.lines().any(|line| line.trim().starts_with("::error::")), "{what}: {text}");
}

#[cfg(unix)]
#[test]
fn a_script_never_reads_half_a_line() {
    // This kind of socket hands over each write by itself.
    let (reader, writer) = std::os::unix::net::UnixDatagram::pair().unwrap();
    let site = Site::of_notes().with("notes/a.md", "# 甲");
    let stderr = std::os::fd::OwnedFd::from(writer);
    let mut build = site.livingwiki().arg("build").stderr(stderr).spawn().unwrap();
    let mut buffer = [0; 4096];
    reader.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
    let length = reader.recv(&mut buffer).unwrap();
    drop(reader);
    assert!(build.wait().unwrap().success());
    let first = String::from_utf8_lossy(&buffer[..length]);
    assert!(first.starts_with("Built ") && first.ends_with('\n'), "{first:?}");
}
