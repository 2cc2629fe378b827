//! The files that start a site: the sample, or a `site.toml` that fits what is there.

mod audience;
mod docs;
mod github;

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::path::Path;

use include_dir::{Dir, include_dir};

use self::docs::FoundDoc;
pub use self::github::Workflows;
use crate::base::{CONFIG_FILE, Config, Diagnostic, Sink, toml_string};
use crate::source::{Inventory, MANIFEST_NAME, Project, SourcePath, embedded_files};

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

/// What `init` will do.
#[derive(Default)]
pub struct Plan {
    /// Each file to write, by its path from the root.
    pub files: Vec<(String, Vec<u8>)>,
    /// Lines that tell the user what will be published, and what will not.
    pub summary: Vec<String>,
}

pub fn plan(root: &Path) -> Result<Plan, Diagnostic> {
    let project = Project::new(root, Config::parse("title = ''\nnotes = ['.']")?)?;
    let mut files = Inventory::find(&project, &Sink::ignored())?.notes;
    let ignored = project.worktree.note_on_ignored_files();
    let left_out = audience::leave_out(&project, &mut files);
    let entries = audience::exclusions(&project, &left_out);
    let exclude =
        if entries.is_empty() { String::new() } else { format!("exclude = {}\n", list(entries)) };
    let mut plan = Plan::default();
    let mut toml = if files.is_empty() {
        let sample = embedded_files(&SAMPLE).into_iter();
        plan.files.extend(sample.map(|(path, bytes)| (format!("content/{path}"), bytes.to_vec())));
        exclude + include_str!("../../../site.toml")
    } else {
        site_toml(&project, &files, &exclude, &mut plan.summary)
    };
    if root.join("static").is_dir() {
        plan.summary.push("Copies static/ to the site, without hidden files".into());
    }
    plan.summary
        .extend(left_out.iter().map(|(place, reason)| format!("Leaves out {place}: {reason}")));
    plan.summary.extend(ignored.map(|note| format!("Leaves out {}", note.message)));
    let out = free_output_folder(root);
    if out != Config::OUT {
        toml.insert_str(0, &format!("out = {}\n", toml_string(&out)));
        plan.summary
            .push(format!("Builds into {out}/, since {}/ holds files of yours", Config::OUT));
    }
    plan.files.push((CONFIG_FILE.to_owned(), toml.into_bytes()));
    Ok(plan)
}

/// The first of `public`, `public-wiki`, `public-wiki-2`… that is absent, empty, or made by `build`.
fn free_output_folder(root: &Path) -> String {
    let is_free = |name: &String| {
        let folder = root.join(name);
        let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        folder.symlink_metadata().is_err() || is_empty || folder.join(MANIFEST_NAME).exists()
    };
    let numbered = (2..).map(|number| format!("{}-wiki-{number}", Config::OUT));
    let mut names =
        [Config::OUT.to_owned(), format!("{}-wiki", Config::OUT)].into_iter().chain(numbered);
    names.find(is_free).expect("the names never end")
}

fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

fn site_toml(
    project: &Project,
    files: &[SourcePath],
    exclude: &str,
    summary: &mut Vec<String>,
) -> String {
    let docs = docs::find(project, files);
    let title = match &docs[..] {
        [doc] => doc.name.into(),
        _ => project.worktree.root.file_name().map_or("wiki".into(), |name| name.to_string_lossy()),
    };
    let mut notes: BTreeMap<&str, usize> = BTreeMap::new();
    for path in files.iter().filter(|&path| docs.iter().all(|doc| doc.path != Some(path))) {
        *notes.entry(top(path.as_str())).or_default() += 1;
    }
    let mut toml = format!(
        "title = {}\n\n# Every .md and .txt file in these is published.\nnotes = {}\n",
        toml_string(&title),
        list(notes.keys())
    );
    toml.push_str(exclude);
    for doc in &docs {
        write_doc(&mut toml, doc);
        let (name, count) = (doc.name, doc.briefing_count);
        summary.push(if doc.path.is_some() || doc.snapshots.is_some() {
            format!("Publishes the doc {name}, with its history and {count} briefings")
        } else {
            format!("Publishes {count} briefings of the doc {name}, whose own text was not found")
        });
    }
    if !notes.is_empty() {
        let counts: Vec<_> =
            notes.iter().map(|(place, count)| format!("{place} ({count})")).collect();
        summary
            .push(format!("Publishes the text files, other than drafts, in {}", counts.join(", ")));
    }
    toml
}

fn write_doc(toml: &mut String, doc: &FoundDoc) {
    _ = writeln!(toml, "\n[[doc]]\nname = {}", toml_string(doc.name));
    if let Some(path) = doc.path {
        _ = writeln!(toml, "path = {}", toml_string(path.as_str()));
    }
    if let Some(snapshots) = &doc.snapshots {
        _ = writeln!(toml, "snapshots = {}", toml_string(snapshots));
    }
    if !doc.briefings.is_empty() {
        _ = writeln!(toml, "briefings = {}", list(&doc.briefings));
    }
}

fn list(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!(
        "[{}]",
        texts.into_iter().map(|text| toml_string(text.as_ref())).collect::<Vec<_>>().join(", ")
    )
}
