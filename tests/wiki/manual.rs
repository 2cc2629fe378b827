//! The manual: its walk-throughs print what they say, and it builds as a wiki.
//!
//! A walk-through is followed as a reader follows it. In a `console` block, each line after `$ ` is
//! run, and the lines below it are what it must print. A block whose lead-in ends in
//! "as `PATH`:" is saved there. Other blocks, such as the one that pushes to GitHub, are not run.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{Run, Site, assert_links_resolve, files_in};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

enum Step {
    Save { path: String, text: String },
    Run { command: String, printed: String },
}

fn steps_of(page: &str) -> Vec<Step> {
    let page = fs::read_to_string(docs().join(page)).unwrap();
    let parts: Vec<_> = page.split("\n```").collect();
    let mut steps = Vec::new();
    for [lead_in, block] in parts.as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let lead_in = lead_in.trim_end().replace('\n', " ");
        if language == "console" {
            for exchange in format!("\n{text}").split("\n$ ").skip(1) {
                let (command, printed) = exchange.split_once('\n').unwrap_or((exchange, ""));
                steps.push(Step::Run { command: command.into(), printed: printed.into() });
            }
        } else if let Some((_, path)) =
            lead_in.strip_suffix("`:").and_then(|rest| rest.rsplit_once(" as `"))
        {
            steps.push(Step::Save { path: path.into(), text: format!("{text}\n") });
        }
    }
    steps
}

/// Hides what differs from run to run: the port, and the time of a build. A build's counts of files
/// are hidden too, since they change whenever the theme gains a file.
fn masked(printed: &str) -> String {
    let mask_line = |line: &str| {
        let (start, end) = match (line.strip_prefix("Built "), line.find("127.0.0.1:")) {
            (Some(_), _) => (0, line.find(" Open ").unwrap_or(0)),
            (None, Some(host)) => (host + "127.0.0.1:".len(), line.len()),
            (None, None) => (0, 0),
        };
        let mut numbers: Vec<_> = line[start..end].replace(char::is_numeric, "#").chars().collect();
        numbers.dedup_by(|next, last| (*next, *last) == ('#', '#'));
        format!("{}{}{}", &line[..start], String::from_iter(numbers), &line[end..])
    };
    printed.trim_end().lines().map(mask_line).collect::<Vec<_>>().join("\n")
}

/// A shell in an empty folder, which the manual calls `/home/you`.
struct Terminal {
    home: Site,
    folder: PathBuf,
}

impl Terminal {
    fn new() -> Self {
        let home = Site::empty();
        Self { folder: home.root.clone(), home }
    }

    fn shell(&self, script: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_livingwiki")).parent().unwrap();
        let mut shell = self.home.command("sh");
        shell.current_dir(&self.folder).args(["-c", script]);
        shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        for role in ["AUTHOR", "COMMITTER"] {
            shell.env(format!("GIT_{role}_NAME"), "Test");
            shell.env(format!("GIT_{role}_EMAIL"), "test@example.org");
        }
        shell
    }

    /// Gives both streams of a command, in the order in which a terminal shows them.
    fn run(&mut self, command: &str) -> String {
        if let Some(folder) = command.strip_prefix("cd ") {
            self.folder = self.folder.join(folder).canonicalize().unwrap();
            return String::new();
        }
        if command == "livingwiki serve" {
            return self.first_line_of_server(command);
        }
        let printed = Run::of(&mut self.shell(&format!("exec 2>&1; {command}"))).assert_ok().out;
        printed.replace(self.home.root.canonicalize().unwrap().to_str().unwrap(), "/home/you")
    }

    fn first_line_of_server(&self, command: &str) -> String {
        let mut shell = self.shell(&format!("exec {command} 2>&1"));
        let mut server = shell.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
        server.kill().unwrap();
        server.wait().unwrap();
        line.unwrap().unwrap()
    }

    fn follow(&mut self, page: &str) {
        let steps = steps_of(page);
        assert!(steps.iter().any(|step| matches!(step, Step::Run { .. })), "{page} runs nothing");
        for step in steps {
            match step {
                Step::Save { path, text } => fs::write(self.folder.join(path), text).unwrap(),
                Step::Run { command, printed } => {
                    assert_eq!(masked(&self.run(&command)), masked(&printed), "{page}: {command}");
                }
            }
        }
    }
}

#[test]
fn the_tutorial_and_the_editors_day_print_what_they_show() {
    let mut terminal = Terminal::new();
    terminal.follow("tutorial.md");
    assert_links_resolve(&terminal.folder.join("public"));
    terminal.follow("editing.md");
}

#[test]
fn the_manual_builds_and_its_front_page_and_sidebar_list_every_page_in_one_order() {
    let mut files = files_in(&docs());
    files.retain(|path, _| !path.starts_with("public/"));
    let site = files.iter().fold(Site::empty(), |site, (path, bytes)| site.with(path, bytes));
    site.run(&["check", "--strict"]).assert_ok();
    let home = site.built().page("index.html");

    assert_eq!(home.links(".sidebar .nested a"), home.links(".prose td a"));
    let mut listed = home.attributes(".sidebar .nested a", "href");
    let pages = files.keys().filter_map(|path| path.strip_suffix(".md"));
    let pages: Vec<_> =
        pages.filter(|&name| name != "README").map(|name| format!("notes/{name}.html")).collect();
    listed.sort();
    assert_eq!(listed, pages);
}
