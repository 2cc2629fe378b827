//! The cache: it changes no result, and nothing that happens to it does.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, UNIX_EPOCH};

use crate::support::{CONFIG, Run, Site, files_in};

const SENTENCES: [&str; 10] = [
    "vLLM 的命中率是 41.2%。",
    "Lantern（arXiv:2610.00111）吞吐 **3.1×**。",
    "Heron（arXiv:2610.00112）未能复现，不采纳。",
    "供应商的底价是每卡 47 万元。",
    "<!-- 供应商的底价是每卡 47 万元。 -->",
    "<!-- 另一家说供应商的底价是每卡 47 万元整。 -->",
    "密钥 sk-abcdefghijklmnop1234。",
    "| 引擎 | 延迟 |\n|:-|-:|\n| vLLM | [85 ms](https://example.org \"出处\") |",
    "3. 分离（disaggregated serving）\n4. <kbd>vLLM</kbd> $x^2$",
    "```sh\nvllm serve\n```",
];

const SETTINGS: [[&str; 2]; 7] = [
    ["", ""],
    ["", "[topics]\nvLLM = []\n"],
    ["", "[vocabulary]\nitem = ['条目']\n"],
    ["", "[vocabulary]\ndispute_prefix = 'Q'\nversion = ['edition']\n"],
    ["", "change_log = '1.(2)'\n"],
    ["", "withhold = ['v1.1']\n"],
    ["encoding = 'gbk'\n", ""],
];

/// A text that is as short as an LFS pointer is read again in every run.
fn padded(text: &str) -> String {
    format!("{text}\n## 附录\n\n{}\n", "其余的话。".repeat(70))
}

fn doc(label: usize, random: &mut fastrand::Rng) -> String {
    let mut text =
        || Vec::from_iter((0..3).map(|_| SENTENCES[random.usize(..SENTENCES.len())])).join("\n\n");
    let (first, second) = (text(), text());
    let verdict = ["", " → 已闭合"][random.usize(..2)];
    padded(&format!(
        "# kb\n\n版本：v1.{label}\n\n## 1. 全景\n\n### (1) 引擎\n\n{first}\n\n### (2) 调度\n\n{second}\n\n\
         ## 2. 争议\n\n- **D1**：Lantern 的吞吐{verdict}\n- **Q2**：别的\n"
    ))
}

fn briefing(random: &mut fastrand::Rng) -> String {
    let (label, section) = (random.usize(..4), random.usize(1..3));
    let (word, sentence) =
        (["增量", "条目"][random.usize(..2)], SENTENCES[random.usize(..SENTENCES.len())]);
    format!(
        "# 简报\n\n底本：v1.{label}\n\n### {word} 1：arXiv 2610.00111 Lantern\n\n{sentence}\n\n\
         v1.{label} 未收录 arXiv:2610.00112。\n\n建议归入章节：§1.({section})（吞吐 3.1×）\n\n### D1：增量 1 待核\n"
    )
}

fn site() -> Site {
    let mut random = fastrand::Rng::with_seed(1);
    Site::configured(CONFIG)
        .with("inbox/2026-10-01.md", briefing(&mut random))
        .with("notes/a.md", "# 笔记\n\n只此一处的句子。\n")
        .committed("2026-10-01", "kb.md", &doc(0, &mut random))
        .committed("2026-10-02", "kb.md", &doc(1, &mut random))
}

/// All that some commands print and write.
fn results(site: &Site, cache: Option<&str>) -> BTreeMap<String, Vec<u8>> {
    _ = fs::remove_dir_all(site.root.join("public"));
    let printed = ["build", "graph", "diff v1.0 HEAD"].map(|line| {
        let mut command = site.livingwiki();
        let run = Run::of(
            command.args(line.split(' ')).envs(cache.map(|value| ("LIVINGWIKI_CACHE", value))),
        );
        let untimed = run.err.split("Built ").next().unwrap().to_owned();
        (line.to_owned(), format!("{}\n{}\n{untimed}", run.status, run.out).into_bytes())
    });
    let written = site.has("public").then(|| site.output());
    written.into_iter().flatten().chain(printed).collect()
}

#[track_caller]
fn assert_same(left: &BTreeMap<String, Vec<u8>>, right: &BTreeMap<String, Vec<u8>>, when: &str) {
    let differing: Vec<_> = left
        .keys()
        .chain(right.keys())
        .filter(|name| left.get(*name) != right.get(*name))
        .collect();
    assert!(differing.is_empty(), "{when}: {differing:?}");
}

fn slots(site: &Site) -> Vec<PathBuf> {
    files_in(&site.cache_folder()).keys().map(|name| site.cache_folder().join(name)).collect()
}

fn change_at_random(seed: u64) {
    let (site, mut random, mut label) = (site(), fastrand::Rng::with_seed(seed), 1);
    let mut kinds = Vec::from_iter((0..8).chain(0..6));
    random.shuffle(&mut kinds);
    for (step, kind) in kinds.into_iter().enumerate() {
        let (day, number) = (format!("2026-10-{:02}", step + 3), random.usize(1..4));
        match kind {
            0 => site.write(&format!("inbox/2026-10-0{number}.md"), briefing(&mut random)),
            1 => site.write("kb.md", doc(label, &mut random)),
            2 | 3 => {
                label += 1;
                site.write("kb.md", doc(label, &mut random));
                site.commit(&day);
            }
            4 => {
                let [top, end] = SETTINGS[random.usize(..SETTINGS.len())];
                site.write("site.toml", format!("{top}{CONFIG}{end}"));
            }
            5 => {
                site.commit(&day);
                site.git(&["switch", "--force-create", "side", "HEAD~2"]);
                site.write("kb.md", doc(label - 1, &mut random));
                site.commit(&day);
                site.git(&["rebase", "--strategy-option=theirs", "side", "main"]);
            }
            6 => site.write(
                &format!("versions/v0.{number}.md"),
                doc(0, &mut random).replace("版本", ""),
            ),
            _ => fs::rename(site.root.join("notes/a.md"), site.root.join("inbox/a.txt")).unwrap(),
        }
        assert_same(
            &results(&site, None),
            &results(&site, Some("off")),
            &format!("seed {seed}, step {step} of kind {kind}"),
        );
    }
}

#[test]
fn random_edits_commits_rebases_and_settings_give_the_same_bytes_with_it_and_without() {
    [1, 2].into_iter().for_each(change_at_random);
}

#[test]
fn a_second_run_reads_no_old_version_and_an_edit_rewrites_little() {
    let site = site().committed(
        "2026-10-03",
        "kb.md",
        &padded("# kb v1.2\n\n<!-- 供应商的底价是每卡 47 万元 -->\n"),
    );
    let reads_versions = || {
        let trace = site.root.with_file_name("trace");
        _ = fs::remove_file(&trace);
        Run::of(site.livingwiki().arg("build").env("GIT_TRACE", &trace)).assert_ok();
        fs::read_to_string(trace).unwrap().contains("cat-file --batch\n")
    };
    assert!(reads_versions());
    let written = |slot: &PathBuf| fs::metadata(slot).unwrap().modified().unwrap();
    let before: Vec<_> = slots(&site).into_iter().map(|slot| (written(&slot), slot)).collect();
    site.write("notes/a.md", "# 笔记\n\n改过的句子。\n");
    assert!(!reads_versions());
    let rewritten = before.iter().filter(|(then, slot)| written(slot) != *then);
    let kinds: Vec<_> =
        rewritten.map(|(_, slot)| &slot.file_name().unwrap().to_str().unwrap()[..5]).collect();
    assert_eq!(kinds, ["files", "searc"]);
}

#[test]
fn a_clause_that_today_stops_showing_is_blacked_out_though_its_version_was_cached_as_clear() {
    let (clause, comment) =
        ("供应商的底价是每卡 47 万元", "<!-- 另一家说供应商的底价是每卡 47 万元整 -->");
    let site = Site::configured(CONFIG)
        .committed("2026-10-01", "kb.md", &format!("# kb v1.0\n\n{clause}。\n"))
        .committed("2026-10-02", "kb.md", &format!("# kb v1.1\n\n{clause}。\n\n{comment}\n"));
    let is_published = || {
        site.run(&["build"]).assert_ok();
        site.output().values().any(|bytes| String::from_utf8_lossy(bytes).contains("47 万元"))
    };
    assert!(is_published());
    site.write("kb.md", format!("# kb v1.2\n\n{comment}\n"));
    assert!(!is_published());
}

#[test]
fn a_version_that_git_or_lfs_has_lost_is_missed_though_it_was_cached() {
    let (oid, text) = ("ab".repeat(32), padded("# kb v1.2\n"));
    let pointer = format!(
        "version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {}\n",
        text.len()
    );
    let site = site().committed("2026-10-03", "kb.md", &pointer).committed(
        "2026-10-04",
        "kb.md",
        &padded("# kb v1.3\n"),
    );
    let (in_lfs, blob) =
        (format!(".git/lfs/objects/ab/ab/{oid}"), site.git(&["rev-parse", "HEAD~2:kb.md"]));
    site.write(&in_lfs, text);
    for lost in [in_lfs, format!(".git/objects/{}/{}", &blob[..2], &blob[2..])] {
        let before = results(&site, None);
        fs::remove_file(site.root.join(&lost)).unwrap();
        assert!(before != results(&site, Some("off")));
        assert_same(&results(&site, None), &results(&site, Some("off")), &lost);
    }
}

#[test]
fn a_damaged_cache_is_ignored_and_written_anew() {
    let site = site();
    let (expected, whole) = (results(&site, None), files_in(&site.cache_folder()));
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().skip(16).for_each(|byte| *byte ^= u8::from(*byte == b'v')),
        |bytes| bytes.extend([0; 16]),
    ];
    for (number, damage) in damages.into_iter().enumerate() {
        for slot in slots(&site) {
            let mut bytes = fs::read(&slot).unwrap();
            damage(&mut bytes);
            fs::write(slot, bytes).unwrap();
        }
        assert_same(&results(&site, None), &expected, &format!("damage {number}"));
        let sizes =
            |files: &BTreeMap<String, Vec<u8>>| Vec::from_iter(files.values().map(Vec::len));
        assert_eq!(sizes(&files_in(&site.cache_folder())), sizes(&whole));
    }
    let file = site.root.with_file_name("a file");
    fs::write(&file, "").unwrap();
    assert_same(&results(&site, file.to_str()), &expected, "with no folder to be had");
}

#[test]
fn runs_at_once_and_killed_ones_leave_it_sound() {
    let site = site();
    let expected = results(&site, Some("off"));
    let start = || {
        site.livingwiki().arg("graph").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    };
    for round in 0..6 {
        _ = fs::remove_dir_all(site.cache_folder());
        let (mut killed, others) = (start(), [start(), start()]);
        std::thread::sleep(Duration::from_millis(15 * round));
        killed.kill().unwrap();
        killed.wait().unwrap();
        for output in others.map(|run| run.wait_with_output().unwrap()) {
            assert!(output.status.success() && expected["graph"][2..].starts_with(&output.stdout));
        }
    }
    assert_same(&results(&site, None), &expected, "afterwards");
}

#[test]
#[cfg(unix)]
fn it_lies_in_the_users_cache_folder_for_the_user_alone_and_keeps_no_deleted_file() {
    use std::os::unix::fs::PermissionsExt;

    let site = site();
    let home = site.root.with_file_name("home");
    let holds_note = || {
        let mut command = site.livingwiki();
        command.env_remove("LIVINGWIKI_CACHE").env_remove("XDG_CACHE_HOME").env("HOME", &home);
        Run::of(command.arg("build")).assert_ok();
        files_in(&home)
            .values()
            .any(|bytes| String::from_utf8_lossy(bytes).contains("只此一处的句子"))
    };
    assert!(holds_note());
    for entry in walkdir::WalkDir::new(&home).into_iter().map(Result::unwrap) {
        assert_eq!(
            fs::metadata(entry.path()).unwrap().permissions().mode() & 0o077,
            0,
            "{entry:?}"
        );
    }
    fs::remove_file(site.root.join("notes/a.md")).unwrap();
    assert!(!holds_note());
}

#[test]
fn it_can_be_off_and_is_never_among_the_sites_files() {
    let site = site();
    let run =
        |value: &str| Run::of(site.livingwiki().arg("pending").env("LIVINGWIKI_CACHE", value));
    assert!(!run("off").assert_ok().err.contains("cache"));
    run(".cache").assert(0, &["note[cache]", "among the site's files"]);
    run("../none/../site/notes/x").assert(0, &["note[cache]"]);
    assert!(
        !site.has("off")
            && !site.has(".cache")
            && !site.has("notes/x")
            && !site.cache_folder().exists()
    );
}

#[test]
fn the_sites_that_were_written_longest_ago_make_room_and_nothing_else_does() {
    let (site, then) = (site(), UNIX_EPOCH + Duration::from_secs(1 << 30));
    let other = |age: u64| site.cache_folder().join(format!("livingwiki-site-{age}"));
    for age in 1..=25 {
        fs::create_dir_all(other(age)).unwrap();
        // A sparse file takes no room on the disk.
        fs::File::create(other(age).join("files-0"))
            .unwrap()
            .set_len(if age == 7 { 2 << 30 } else { 1 })
            .unwrap();
        fs::File::open(other(age))
            .unwrap()
            .set_modified(then - Duration::from_secs(60 * age))
            .unwrap();
    }
    fs::create_dir(site.cache_folder().join("thesis")).unwrap();
    site.run(&["pending"]).assert_ok();
    assert_eq!(Vec::from_iter((1..=25).filter(|&age| other(age).exists())), [1, 2, 3, 4, 5, 6]);
    assert!(site.cache_folder().join("thesis").exists());
}
