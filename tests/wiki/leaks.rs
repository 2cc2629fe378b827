//! A marker in each kind of private place, in random files and histories, is in nothing that any
//! command publishes. A marker in public text must be found, or the search would prove nothing.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::photographs::photograph;
use crate::support::{Server, Site, decoded, files_in, unpacked, unzipped};

const PRIVATE: &str = "zqxprivate";
const PUBLIC: &str = "zqxpublic";
/// Public in an old version only.
const OLD: &str = "zqxold";

const CONFIG: &str = "title = 'wiki'\nbase_url = 'https://example.org/'\nnotes = ['notes']\n\
    exclude = ['drafts']\n[topics]\nvLLM = []\n[[doc]]\nname = 'kb'\npath = 'kb.md'\nbriefings = ['inbox']\n";

struct Writer {
    random: Rng,
    markers: usize,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.usize(..choices.len())]
    }

    /// Each differs, so that hiding one does not hide another.
    fn marker(&mut self) -> String {
        self.markers += 1;
        format!("{PRIVATE}{}", self.markers)
    }

    /// One of `forms`, with a marker for each `@`.
    fn marked(&mut self, forms: &[&str]) -> String {
        let form = self.pick(forms);
        form.chars().map(|c| if c == '@' { self.marker() } else { c.into() }).collect()
    }

    fn public(&mut self) -> String {
        let subject =
            self.pick(&["vLLM 的吞吐", "缓存命中率", "The scheduler", "见 2609.27746，延迟"]);
        format!("{subject} {}%。", self.random.u16(1..999))
    }

    fn private_sentence(&mut self) -> String {
        self.marked(&[
            "内部报价 @ 是 8 美元。",
            "vLLM 在 **@** 上更快，见 [报告](https://example.org/@)。",
            "The customer @ asked for it, and `@` agreed.",
            "@",
        ])
    }

    /// Public paragraphs, with a comment of each form among them.
    fn body(&mut self) -> String {
        let mut blocks = Vec::from(
            [
                "基于 v3.2%%@ 见 D195%%",
                "vLLM%%@\n@%%",
                "甲 %%@\n\n@%% 乙",
                "%%\n## @\n\n```mermaid\n%% @\n```\n- @\n%%",
                "涨 100%% @ 5%%",
                "丙 <!-- @ --> 丁",
                "戊 <!-- @\n\n@ --> 己",
                "- 庚 %%@%%\n- 辛",
            ]
            .map(|form| self.marked(&[form])),
        );
        blocks.extend([(); 3].map(|()| self.public()));
        self.random.shuffle(&mut blocks);
        blocks.join("\n\n") + "\n"
    }

    fn wrapped(&mut self, sentence: &str) -> String {
        self.pick(&["%%{}%%", "<!-- {} -->", "%%\n{}\n%%", "%%撤回 {} 待议%%"])
            .replace("{}", sentence)
    }

    fn credential(&mut self) -> String {
        self.marked(&[
            "密钥 sk-proj-@A1b2C3d4E5f6",
            "`ghp_@A1b2C3d4E5f6G7h8`",
            "[模型](https://example.org/?token=hf_@A1b2C3d4)",
            "```\n-----BEGIN RSA PRIVATE KEY-----\n@AAAA\n-----END RSA PRIVATE KEY-----\n```",
        ])
    }

    fn draft(&mut self) -> String {
        self.marked(&[
            "---\ndraft:true\n---\n# @\n",
            "---\ntitle: @\ndraft：true\n---\n@\n",
            "---\n  draft: true\n---\n@\n",
            "---\n{title: @, draft: true}\n---\n@\n",
            "---\ndraft: true\n...\n@\n",
            "---\ntitle: a: @\nprivate: true\n---\n@\n",
        ])
    }

    fn save(&mut self, site: &Site, path: &str, text: &str) {
        site.write(path, text.replace('\n', self.pick(&["\n", "\r\n"])));
    }

    fn write_files(&mut self, site: &Site) {
        let links = "[a](../local/a.csv) [b](../drafts/b.csv) [c](../.hidden/c.csv) ![](photo.jpg) \
            ![](../local/d.png) ![[draft0]] ![[a.local]]";
        let front = self
            .marked(&["---\nstatus: ok # @\nby: 甲%%@%%\n---\n", "+++\n# @\nby = 1 # @\n+++\n"]);
        let note = format!("{front}{PUBLIC}\n\n{links}\n\n{}", self.body());
        self.save(site, "notes/a.md", &note);
        let briefing = format!("简报\n\n增量 1：vLLM\n\n{}", self.body());
        self.save(site, "inbox/2026-02-01.txt", &briefing);
        for number in 0..4 {
            let (folder, draft) = (self.pick(&["notes", "inbox"]), self.draft());
            self.save(site, &format!("{folder}/draft{number}.md"), &draft);
        }
        let ignored = [
            "local/a.csv",
            "local/d.png",
            "notes/a.local.md",
            "inbox/b.local.md",
            "static/a.local.txt",
        ];
        let others = [
            "drafts/b.csv",
            "notes/drafts/a.md",
            ".hidden/c.csv",
            "static/.env",
            "static/.a/b.txt",
        ];
        ignored.iter().chain(&others).for_each(|path| site.write(path, self.marker()));
        for path in ["notes/photo.jpg", "static/photo.jpg"] {
            site.write(path, photograph(image::ImageFormat::Jpeg, 800, &self.marker()));
        }
    }

    /// Commits a doc's past, and gives its last text, which has a sentence and a key that are still public.
    fn write_history(&mut self, site: &Site, taken_back: &str) -> String {
        let body = self.body();
        let doc = |version: u32, text: &str| {
            format!("# kb\n\n版本：v1.{version}\n\n## 1. 甲\n\n{PUBLIC}\n\n{text}\n\n{body}")
        };
        let first = self.pick(&["drafts/kb.md", ".hidden/kb.md", "local/kb.md", "kb.md"]);
        if first == "kb.md" {
            site.write(first, self.marked(&["# 薪酬 v0.9\n\n@\n\n@ 的工资\n"]));
            site.commit("2026-01-01");
            site.git(&["rm", "--quiet", first]);
            site.commit("2026-01-02");
        } else {
            site.write(first, doc(0, &self.marker()));
            site.git(&["add", "--force", first]);
            site.commit("2026-01-01");
            site.git(&["mv", first, "kb.md"]);
        }
        let sentence = self.private_sentence();
        let texts = [
            format!("{OLD}\n\n{}{sentence}", self.public()),
            format!("- {sentence}\n\n{}", self.credential()),
            self.marker(),
            self.wrapped(&sentence),
            self.public(),
            taken_back.to_owned(),
        ];
        for (version, text) in (1..).zip(&texts) {
            self.save(site, "kb.md", &doc(version, text));
            site.commit(&format!("2026-01-1{version}"));
        }
        doc(7, "{}")
    }
}

/// On a branch that itself takes back a sentence of the doc, a key, and a sentence of a note.
fn random_site(seed: u64) -> Site {
    let mut writer = Writer { random: Rng::with_seed(seed), markers: 0 };
    let site = Site::configured(CONFIG).with(".gitignore", "local/\n*.local.*\n");
    site.git(&["init"]);
    let [in_doc, in_note] = [(); 2].map(|()| writer.private_sentence());
    site.write("notes/b.md", format!("公开。\n\n{in_note}\n"));
    let key = writer.credential();
    let doc = writer.write_history(&site, &format!("{in_doc}\n\n{key}"));
    writer.write_files(&site);
    site.commit("2026-02-01");
    site.git(&["switch", "--create", "topic"]);
    site.write("site.toml", format!("{CONFIG}withhold = ['v1.3']\n"));
    site.write("kb.md", doc.replace("{}", &writer.wrapped(&in_doc)));
    site.write("notes/b.md", format!("公开。\n\n{}\n", writer.wrapped(&in_note)));
    site.write("notes/photo.jpg", photograph(image::ImageFormat::Jpeg, 900, &writer.marker()));
    if writer.random.bool() {
        site.commit("2026-02-02");
    }
    site
}

fn paths_with(files: &BTreeMap<String, Vec<u8>>, marker: &str) -> Vec<String> {
    let has_it = |(path, bytes): &(&String, &Vec<u8>)| {
        path.contains(marker) || decoded(path, bytes).to_lowercase().contains(marker)
    };
    files.iter().filter(has_it).map(|(path, _)| path.clone()).collect()
}

#[test]
fn no_command_publishes_a_marker_from_a_private_place() {
    for seed in 0..6 {
        let site = random_site(seed);
        let written = |arguments: &str| {
            let arguments: Vec<_> = arguments.split(' ').collect();
            site.run(&arguments).assert_ok();
            site.root.join(arguments[arguments.len() - 1])
        };
        let built = files_in(&written("build --out ../built"));
        let server = Server::start(&site);
        let sources = files_in(&site.root).into_keys().filter(|path| !path.starts_with(".git/"));
        let guessed =
            sources.flat_map(|path| [format!("media/{path}"), path.replace("static/", "")]);
        let served =
            built.keys().cloned().chain(guessed).map(|path| (path.clone(), server.get(&path)));
        written("export --out ../wiki.zip");
        written("export --out ../wiki.html");
        let whole = [
            ("serve", served.collect()),
            ("preview", files_in(&written("preview --base main --out ../whole"))),
            ("zip", unzipped(&site, "../wiki.zip")),
            ("one file", unpacked(&site, "../wiki.html")),
            ("build", built),
        ];
        for (command, files) in &whole {
            assert_eq!(paths_with(files, PRIVATE), [""; 0], "{command}, seed {seed}");
            let found = [paths_with(files, PUBLIC), paths_with(files, OLD)].concat();
            for kind in ["/k", "/t", "history/index.js", ".html"] {
                let is_of_kind = |path: &String| {
                    path.contains(kind) && (kind.len() > 2 || path.starts_with("search/"))
                };
                assert!(found.iter().any(is_of_kind), "{command}: no {kind} among {found:?}");
            }
        }
        let changed =
            files_in(&written("preview --base main --changed-only --trust --out ../changed"));
        assert_eq!(paths_with(&changed, PRIVATE), [""; 0], "changed pages, seed {seed}");
    }
}

#[cfg(unix)]
#[test]
fn a_killed_preview_leaves_a_copy_that_is_closed_to_others_until_the_next_run_removes_it() {
    use std::os::unix::fs::PermissionsExt;
    let site = Site::of_notes().committed("2026-01-01", "notes/a.md", PRIVATE);
    let git = crate::support::Run::of(site.command("sh").args(["-c", "command -v git"])).out;
    // The preview is killed as soon as it asks git anything after it has copied the note.
    let script = format!(
        "#!/bin/sh\ngrep -rqs {PRIVATE} \"$TMPDIR\" && kill -9 $PPID\nexec {} \"$@\"\n",
        git.trim()
    );
    site.write("../bin/git", script);
    std::fs::set_permissions(site.root.join("../bin/git"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let temp = site.root.join("../temp");
    std::fs::create_dir(&temp).unwrap();
    let path = format!("{}:{}", site.root.join("../bin").display(), std::env::var("PATH").unwrap());
    let mut preview = site.livingwiki();
    preview.args(["preview", "--base", "main"]).env("TMPDIR", &temp).env("PATH", path);
    assert_eq!(preview.output().unwrap().status.code(), None);

    assert!(files_in(&temp).keys().any(|path| path.ends_with("notes/a.md")));
    for left in temp.read_dir().unwrap() {
        assert_eq!(left.unwrap().metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    assert!(site.livingwiki().arg("build").env("TMPDIR", &temp).output().unwrap().status.success());
    assert_eq!(temp.read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn an_export_that_is_killed_while_it_writes_leaves_no_file() {
    let site = Site::sample();
    let mut shell = site.command("sh");
    let script = "ulimit -c 0; ulimit -f 64; exec \"$0\" export --out out/wiki.zip";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_livingwiki")]);
    assert_eq!(shell.output().unwrap().status.code(), None);
    assert_eq!(site.root.join("out").read_dir().unwrap().count(), 0);
}
