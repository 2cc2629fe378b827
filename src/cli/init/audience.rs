//! Tells the files that are for readers from those that plainly are not.

use std::collections::BTreeMap;

use crate::base::{Code, Sink};
use crate::source::{Project, SourcePath};

/// Names in capitals match only so: `claude.md` and `agents.md` may well be notes on those subjects.
const FOR_AGENTS: [&str; 6] = [
    "AGENTS.md",
    "AGENT.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    "copilot-instructions.md",
];
const FOR_TOOLS: [&str; 6] =
    ["cmakelists.txt", "license.md", "license.txt", "llms.txt", "requirements.txt", "robots.txt"];
const TEMPLATES: [&str; 6] = ["_templates", "archetypes", "template", "templates", "模板", "模版"];
const PRIVATE: [&str; 4] = ["_drafts", "drafts", "private", "草稿"];
const DEPENDENCIES: [&str; 5] =
    ["__pycache__", "bower_components", "node_modules", "site-packages", "venv"];

/// These may be subjects too, so they count only at the top, or beside a package's manifest.
const BUILD_OUTPUT: [&str; 8] =
    ["_book", "_build", "_site", "build", "dist", "out", "target", "vendor"];
const MANIFESTS: [&str; 6] =
    ["Cargo.toml", "CMakeLists.txt", "Gemfile", "go.mod", "package.json", "pyproject.toml"];

const IS_PRIVATE: &str = "private by its name";
const IS_THEME: &str = "the theme and static files, which are no pages";

/// Takes out of `files` what is not for readers. Gives each file or folder that was, with why.
pub fn leave_out(project: &Project, files: &mut Vec<SourcePath>) -> BTreeMap<String, &'static str> {
    let mut left_out = BTreeMap::new();
    files.retain(|path| {
        let found = by_name(project, path).or_else(|| {
            let reason = match project.worktree.read(path, &Sink::ignored()).err()?.code {
                Code::Undecodable => "not UTF-8; save it so, or set `encoding`, and then add it",
                _ => "no readable text",
            };
            Some((path.as_str(), reason))
        });
        left_out.extend(found.map(|(place, reason)| (place.to_owned(), reason)));
        found.is_none()
    });
    // A note may link a file in a private folder that has no text.
    for path in project.worktree.attachable_files() {
        let private = by_name(project, &path).filter(|&(_, reason)| reason == IS_PRIVATE);
        left_out.extend(private.map(|(place, reason)| (place.to_owned(), reason)));
    }
    left_out
}

/// The entries of `exclude` that keep each place out, even where a note links a file in it.
pub fn exclusions(project: &Project, left_out: &BTreeMap<String, &str>) -> Vec<String> {
    let entry = |(place, &reason): (&String, &&str)| {
        let (escaped, is_folder) =
            (globset::escape(place), project.worktree.root.join(place).is_dir());
        if reason == IS_THEME {
            None
        } else if place.contains('/') || reason == IS_PRIVATE {
            Some(escaped)
        } else {
            // A bare name would match at any depth. A text at the top is out unless `notes` has it.
            is_folder.then(|| format!("{escaped}/**"))
        }
    };
    left_out.iter().filter_map(entry).collect()
}

/// The outermost folder above `path`, or else `path` itself, whose name rules it out.
fn by_name<'a>(project: &Project, path: &'a SourcePath) -> Option<(&'a str, &'static str)> {
    for (end, _) in path.as_str().match_indices('/') {
        let folder = SourcePath::new(&path.as_str()[..end]);
        let (name, is_at_top) = (folder.name().to_lowercase(), folder.folder().is_empty());
        let is_in_package = || {
            MANIFESTS
                .iter()
                .any(|manifest| project.worktree.root.join(folder.folder()).join(manifest).exists())
        };
        // Obsidian's folders are often numbered: `99 Templates`.
        let reason =
            match name.trim_start_matches(|c: char| c.is_ascii_digit() || " -.".contains(c)) {
                name if TEMPLATES.contains(&name)
                    || TEMPLATES.contains(&name.trim_start_matches('_')) =>
                {
                    "templates"
                }
                name if PRIVATE.contains(&name) => IS_PRIVATE,
                name if DEPENDENCIES.contains(&name) => "dependencies",
                name if BUILD_OUTPUT.contains(&name) && (is_at_top || is_in_package()) => {
                    "build output or dependencies"
                }
                "static" | "themes" if is_at_top => IS_THEME,
                _ => continue,
            };
        return Some((&path.as_str()[..end], reason));
    }
    let name = path.name().to_lowercase();
    if FOR_AGENTS.contains(&path.name()) {
        Some((path.as_str(), "instructions for coding agents"))
    } else {
        (FOR_TOOLS.contains(&name.as_str())
            || name.starts_with("requirements-") && name.ends_with(".txt"))
        .then_some((path.as_str(), "for tools"))
    }
}
