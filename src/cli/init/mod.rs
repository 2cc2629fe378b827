//! The files that start a site: the sample, or a `site.toml` that fits what is there.

mod github;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::path::Path;

use include_dir::{Dir, include_dir};

pub use self::github::Workflows;
use crate::base::{
    CONFIG_FILE, Config, Diagnostic, SectionRoles, Sink, VersionLabel, Vocabulary,
    fault_in_doc_name, find_date,
};
use crate::parse::{Article, DocOutline, Form};
use crate::source::{Inventory, Project, SourcePath, embedded_files};

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

/// Top-level folders that hold no notes.
const NOT_CONTENT: [&str; 5] = ["node_modules", "public", "static", "target", "themes"];

/// Each file to write, by its path from `root`.
pub fn plan(root: &Path) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let project = Project::new(root, Config::parse("title = ''\nnotes = ['.']")?)?;
    let mut files = Inventory::find(&project, &Sink::ignored())?.notes;
    files.retain(|path| !NOT_CONTENT.contains(&top(path)));
    if files.is_empty() {
        let content = embedded_files(&SAMPLE)
            .into_iter()
            .map(|(path, bytes)| (format!("content/{path}"), bytes.to_vec()));
        return Ok(content
            .chain([(CONFIG_FILE.to_owned(), include_bytes!("../../../site.toml").to_vec())])
            .collect());
    }
    Ok(vec![(CONFIG_FILE.to_owned(), site_toml(&project, &files).into_bytes())])
}

fn top(path: &SourcePath) -> &str {
    path.as_str().split('/').next().unwrap_or_default()
}

/// The doc that a briefing's name says it is for.
fn briefed_doc(path: &SourcePath) -> Option<&str> {
    let name = path.stem().strip_suffix(Vocabulary::BRIEFING_SUFFIX)?;
    name[find_date(name)?.1.end..].strip_prefix('-')
}

/// A doc is in a `knowledge` folder, is named by a briefing, or lies at the top with a version label.
fn is_doc(project: &Project, path: &SourcePath, briefed: &BTreeMap<&str, BTreeSet<&str>>) -> bool {
    let has_label = || {
        let words = &project.config.vocabulary;
        let file = project.worktree.read(path, &Sink::ignored()).ok()?;
        DocOutline::new(
            &mut Article::parse(&file, Form::MaybeFlattened, words, None, &Sink::ignored()).ok()?,
            words,
            &SectionRoles::default(),
        )
        .label()
        .filter(|label| label.is_numbered())
        .cloned()
    };
    let is_about_the_folder =
        ["readme", "index", "changelog"].contains(&path.stem().to_lowercase().as_str());
    let is_snapshot = VersionLabel::find(path.stem()).is_some();
    !is_about_the_folder
        && !is_snapshot
        && (path.folder().rsplit('/').next() == Some(Vocabulary::DOC_FOLDER)
            || briefed.contains_key(path.stem())
            || path.folder().is_empty() && has_label().is_some())
}

fn site_toml(project: &Project, files: &[SourcePath]) -> String {
    let mut briefed: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (doc, path) in files.iter().filter_map(|path| Some((briefed_doc(path)?, path))) {
        briefed.entry(doc).or_default().insert(path.folder());
    }
    let found = files.iter().rev().filter(|path| is_doc(project, path, &briefed));
    let mut docs: BTreeMap<_, _> = found.map(|path| (path.stem(), Some(path))).collect();
    if docs.is_empty() {
        docs.extend(briefed.keys().map(|&name| (name, None)));
    }
    docs.retain(|name, _| fault_in_doc_name(name).is_none());

    let folder_name =
        project.worktree.root.file_name().map_or("wiki".into(), |name| name.to_string_lossy());
    let title =
        if docs.len() == 1 { docs.keys().next().copied() } else { None }.unwrap_or(&folder_name);
    let is_a_doc = |path: &&SourcePath| docs.get(path.stem()) == Some(&Some(path));
    let notes = files.iter().filter(|path| !is_a_doc(path)).map(top).collect::<BTreeSet<_>>();
    let mut toml = format!(
        "title = {}\n\n# Every .md and .txt file in these is published.\nnotes = {}\n",
        quoted(title),
        list(notes)
    );
    for (name, path) in &docs {
        _ = write!(toml, "\n[[doc]]\nname = {}\n", quoted(name));
        path.iter().for_each(|path| _ = writeln!(toml, "path = {}", quoted(path.as_str())));
        let mut folders = files.iter().map(SourcePath::folder);
        if let Some(snapshots) = folders.find(|folder| {
            folder.ends_with(&format!("versions/{name}"))
                || docs.len() == 1 && *folder == "versions"
        }) {
            _ = writeln!(toml, "snapshots = {}", quoted(snapshots));
        }
        // The digit keeps `agent` from taking the briefings of `coding-agent`.
        let glob = |folder: &&str| {
            format!("{}/*[0-9]-{name}{}.*", globset::escape(folder), Vocabulary::BRIEFING_SUFFIX)
                .trim_start_matches('/')
                .to_owned()
        };
        briefed.get(name).iter().for_each(|folders| {
            _ = writeln!(toml, "briefings = {}", list(folders.iter().map(glob)))
        });
    }
    toml
}

/// A JSON string is a TOML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn list(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!(
        "[{}]",
        texts.into_iter().map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", ")
    )
}
