//! Stands in for GitHub: a runner for the jobs' shell steps, a remote, and the answers of the API.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Run, Site};

/// A public repository with the workflows, and with Pages off.
pub fn repository() -> Site {
    let site = Site::empty().committed("2026-09-01", "notes/a.md", "# 甲");
    let advice = [
        "warning[no-source]",
        "LIVINGWIKI_GIT",
        "forks",
        "`site`",
        "LIVINGWIKI_PUBLISH_TO_EVERYONE",
    ];
    site.run(&["init", "--ci", "github"]).assert(0, &advice);
    site.commit("2026-09-02");
    site.git(&["init", "--bare", "../remote.git"]);
    site.git(&["--git-dir=../remote.git", "config", "uploadpack.allowFilter", "true"]);
    for (path, script) in [
        ("../bin/gh", include_str!("gh.sh")),
        ("../bin/cargo", "#!/bin/sh\necho \"cargo $*\"\n"),
        ("../release/livingwiki", "#!/bin/sh\necho released\n"),
    ] {
        site.write(path, script);
        std::fs::set_permissions(site.root.join(path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    set_answers(&site, &repository_answer("public", false), "404");
    site
}

pub fn repository_answer(visibility: &str, has_pages: bool) -> String {
    let private = visibility != "public";
    format!("200 {}", json!({"private": private, "visibility": visibility, "has_pages": has_pages}))
}

/// What GitHub says of the repository and of its Pages site. Each is a status, then any body.
pub fn set_answers(site: &Site, repository: &str, pages: &str) {
    site.write("../answers/repository", format!("{repository}\n"));
    site.write("../answers/pages", format!("{pages}\n"));
}

fn workflow(site: &Site, name: &str) -> Value {
    serde_saphyr::from_str(&site.read(&format!(".github/workflows/{name}.yml"))).unwrap()
}

pub fn job(site: &Site, workflow_name: &str, name: &str) -> Value {
    workflow(site, workflow_name)["jobs"][name].take()
}

pub struct Runner<'a> {
    site: &'a Site,
    number: &'a str,
    folder: &'a str,
    /// These win over the workflow's `env`.
    environment: BTreeMap<&'a str, &'a str>,
    repository_variables: BTreeMap<&'a str, &'a str>,
}

impl<'a> Runner<'a> {
    /// A runner for pull request `number`. Its files are in `../runner-NUMBER`.
    pub fn new(site: &'a Site, number: &'a str) -> Self {
        let environment = BTreeMap::from([
            ("NUMBER", number),
            ("SITE_ROOT", "./"),
            ("BASE", "HEAD"),
            ("GITHUB_SERVER_URL", "https://github.invalid"),
            ("GITHUB_REPOSITORY", "Team/kb"),
            ("GITHUB_REPOSITORY_OWNER", "Team"),
            ("GITHUB_RUN_ID", "5"),
            ("RUNNER_OS", "Linux"),
            ("RUNNER_ARCH", "X64"),
        ]);
        Self { site, number, folder: ".", environment, repository_variables: BTreeMap::new() }
    }

    pub fn env(mut self, name: &'a str, value: &'a str) -> Self {
        self.environment.insert(name, value);
        self
    }

    pub fn variables(mut self, variables: &[(&'a str, &'a str)]) -> Self {
        self.repository_variables.extend(variables.iter().copied());
        self
    }

    pub fn in_folder(self, folder: &'a str) -> Self {
        Self { folder, ..self }
    }

    pub fn shell(&self) -> Command {
        let home = self.site.root.parent().unwrap().display();
        let temp = format!("{home}/runner-{}", self.number);
        std::fs::create_dir_all(&temp).unwrap();
        let binaries = Path::new(env!("CARGO_BIN_EXE_livingwiki")).parent().unwrap().display();
        let mut shell = self.site.command("bash");
        shell.current_dir(self.site.root.join(self.folder)).env_remove("GH_TOKEN");
        shell.envs(&self.environment).envs([
            ("PATH", format!("{home}/bin:{binaries}:{}", std::env::var("PATH").unwrap())),
            ("HOME", home.to_string()),
            ("GITHUB_STEP_SUMMARY", format!("{temp}/step-summary")),
            ("GITHUB_ENV", format!("{temp}/env")),
            ("GITHUB_OUTPUT", format!("{temp}/output")),
            ("GITHUB_PATH", format!("{temp}/path")),
            ("RUNNER_TEMP", temp),
            ("REMOTE", format!("file://{home}/remote.git")),
        ]);
        shell
    }

    /// Runs a job's shell steps until one fails. Gives the last step's status, and all steps' output.
    pub fn run(&self, workflow_name: &str, name: &str) -> Run {
        let workflow = workflow(self.site, workflow_name);
        let job = &workflow["jobs"][name];
        let permissions = job.get("permissions").unwrap_or(&workflow["permissions"]);
        self.site.write(&self.file("env"), "");
        self.site.write(&self.file("step-summary"), "");
        let mut whole = Run { status: 0, out: String::new(), err: String::new() };
        for step in job["steps"].as_array().unwrap() {
            let Some(script) = step["run"].as_str() else { continue };
            let mut shell = self.shell();
            shell.env("PAGES_PERMISSION", permissions["pages"].as_str().unwrap_or_default());
            shell
                .env("PULLS_PERMISSION", permissions["pull-requests"].as_str().unwrap_or_default());
            let tables = [&workflow, job, step].map(|scope| scope["env"].as_object());
            for (name, expression) in tables.into_iter().flatten().flatten() {
                shell.envs(self.evaluate(expression.as_str().unwrap()).map(|value| (name, value)));
            }
            let from_earlier_steps = self.site.read(&self.file("env"));
            shell.envs(from_earlier_steps.lines().map(|line| line.split_once('=').unwrap()));
            let run = Run::of(shell.args(["-e", "-c", script]));
            whole =
                Run { status: run.status, out: whole.out + &run.out, err: whole.err + &run.err };
            if whole.status != 0 {
                break;
            }
        }
        whole
    }

    /// Builds and publishes the preview, and gives the comment on its pull request.
    pub fn preview_comment(&self) -> String {
        for name in ["build", "publish"] {
            self.run("wiki-preview", name).assert_ok();
        }
        self.site.read(&self.file("comment.md"))
    }

    /// The last job's summary.
    pub fn summary(&self) -> String {
        self.site.read(&self.file("step-summary"))
    }

    /// The value of the token or of a repository variable. `shell` sets what other expressions give.
    fn evaluate(&self, expression: &str) -> Option<&str> {
        let name = expression.strip_prefix("${{ ")?.strip_suffix(" }}")?;
        if name.ends_with("github.token") {
            return Some("token");
        }
        Some(self.repository_variables.get(name.strip_prefix("vars.")?).unwrap_or(&""))
    }

    fn file(&self, name: &str) -> String {
        format!("../runner-{}/{name}", self.number)
    }
}
