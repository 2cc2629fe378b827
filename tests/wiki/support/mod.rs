//! A site builder, and readers for what it builds.

mod page;
mod published;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use page::{Page, assert_links_resolve};
pub use published::{Server, decoded, unpacked, unzipped};
use serde_json::Value;
use tempfile::TempDir;

/// One doc with snapshots and briefings, and notes.
pub const CONFIG: &str = "title = 'wiki'\nnotes = ['notes']\n\
    [[doc]]\nname = 'kb'\npath = 'kb.md'\nsnapshots = 'versions'\nbriefings = ['inbox']\n";

pub struct Site {
    pub root: PathBuf,
    _folder: TempDir,
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Site {
    pub fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().join("site");
        fs::create_dir(&root).unwrap();
        Self { root, _folder: folder }
    }

    pub fn configured(config: &str) -> Self {
        let site = Self::empty();
        for folder in ["notes", "versions", "inbox"] {
            fs::create_dir(site.root.join(folder)).unwrap();
        }
        site.with("site.toml", config)
    }

    pub fn of_doc(text: &str) -> Self {
        Self::configured(CONFIG).with("kb.md", text)
    }

    /// Briefings and notes, with no living doc at hand.
    pub fn without_doc() -> Self {
        Self::configured(&CONFIG.replace("path = 'kb.md'\n", ""))
    }

    pub fn of_notes() -> Self {
        Self::configured("title = 'wiki'\nnotes = ['notes']\n")
    }

    /// A copy of the sample that ships with the project.
    pub fn sample() -> Self {
        let project = Path::new(env!("CARGO_MANIFEST_DIR"));
        let site = Self::empty().with("site.toml", fs::read(project.join("site.toml")).unwrap());
        files_in(&project.join("content"))
            .into_iter()
            .fold(site, |site, (path, bytes)| site.with(&format!("content/{path}"), bytes))
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("GIT_CEILING_DIRECTORIES", self._folder.path().parent().unwrap());
        command.envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")]);
        command.env("LIVINGWIKI_CACHE", self.cache_folder());
        command
    }

    pub fn cache_folder(&self) -> PathBuf {
        self._folder.path().join("cache")
    }

    /// `LIVINGWIKI_TEST_GIT` names a folder with another git, for the program alone to run.
    pub fn livingwiki(&self) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_livingwiki"));
        command.envs(std::env::var_os("LIVINGWIKI_TEST_GIT").map(|folder| ("PATH", folder)));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(self.livingwiki().args(arguments))
    }

    /// Runs under a `ulimit`, such as `-f 64`.
    pub fn run_limited(&self, limit: &str, arguments: &[&str]) -> Run {
        let script = format!("trap '' XFSZ; ulimit {limit} && exec \"$@\"");
        let mut shell = self.command("sh");
        shell
            .args(["-c", &script, "sh", env!("CARGO_BIN_EXE_livingwiki")])
            .env("RAYON_NUM_THREADS", "2");
        Run::of(shell.args(arguments))
    }

    /// What `check` reports, as a reader gets it.
    pub fn problems(&self) -> String {
        self.run(&["check"]).assert_ok().out
    }

    /// Builds, and checks that every link of the result resolves.
    pub fn built(self) -> Self {
        self.run(&["build"]).assert_ok();
        assert_links_resolve(&self.root.join("public"));
        self
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(arguments).assert_ok().out).unwrap()
    }

    pub fn graph(&self) -> Value {
        self.json(&["graph"])
    }

    pub fn page(&self, url: &str) -> Page {
        Page::open(&self.root.join("public"), url)
    }

    pub fn output(&self) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.root.join("public"))
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        self.git_on("2026-01-01", arguments)
    }

    fn git_on(&self, day: &str, arguments: &[&str]) -> String {
        let mut git = self.command("git");
        // A repack in the background would replace packs while a test reads them.
        let settings = [
            "user.name=Test",
            "user.email=test@example.org",
            "init.defaultBranch=main",
            "maintenance.auto=false",
        ];
        git.args(settings.into_iter().flat_map(|setting| ["-c", setting]));
        git.envs(
            ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"]
                .map(|name| (name, format!("{day}T23:30:00-0800"))),
        );
        Run::of(git.args(arguments)).assert_ok().out.trim().to_owned()
    }

    /// Commits everything, in a new repository if need be.
    pub fn commit(&self, day: &str) {
        if Run::of(self.command("git").args(["rev-parse", "--git-dir"])).status != 0 {
            self.git(&["init"]);
        }
        self.git(&["add", "--all", ":/", ":!public"]);
        self.git_on(day, &["commit", "--allow-empty", "-m", day]);
    }

    pub fn committed(self, day: &str, path: &str, text: &str) -> Self {
        self.write(path, text);
        self.commit(day);
        self
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output =
            command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().expect("it was not killed"), out, err }
    }

    #[track_caller]
    pub fn assert_ok(self) -> Self {
        self.assert(0, &[])
    }

    /// Checks the status, and that standard error says each of `said`.
    #[track_caller]
    pub fn assert(self, status: i32, said: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.out, self.err);
        for words in said {
            assert!(self.err.contains(words), "`{words}` is not in:\n{}", self.err);
        }
        self
    }
}

pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|entry| {
            (
                entry.relative_path().to_str().unwrap().replace('\\', "/"),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

/// One field of each element of a JSON array, with strings unquoted.
pub fn each(array: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    array.as_array().unwrap().iter().map(|element| text(&element[field])).collect()
}

/// The material beside the repository. A suite that is asked for and cannot run fails.
pub fn shared() -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let shared = std::env::var_os("LIVINGWIKI_SHARED").map_or_else(beside, PathBuf::from);
    assert!(
        shared.join("data").is_dir(),
        "{} has no data; set LIVINGWIKI_SHARED",
        shared.display()
    );
    shared
}

/// One of the sites that are made of the shared data: `briefings`, `team`, `paper-list` or `digests`.
pub fn shared_site(name: &str) -> Site {
    let mut site = Site::empty();
    Run::of(site.command("bash").arg(shared().join("tools/lay-out-sites")).arg(".")).assert_ok();
    site.root.push(name);
    site
}
