//! Guesses which files are living docs, and which are their briefings and snapshots.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::base::{SectionRoles, Sink, VersionLabel, Vocabulary, fault_in_doc_name, find_date};
use crate::parse::{Article, DocOutline, Form};
use crate::source::{Project, SourcePath};

/// Names of the folders that keep a doc's earlier versions.
const SNAPSHOT_FOLDERS: [&str; 5] = ["archive", "history", "old", "snapshots", "versions"];

/// What a `[[doc]]` will say.
pub struct FoundDoc<'a> {
    pub name: &'a str,
    pub path: Option<&'a SourcePath>,
    /// A folder or a glob.
    pub snapshots: Option<String>,
    /// Globs.
    pub briefings: Vec<String>,
    pub briefing_count: usize,
}

/// The doc with the most briefings comes first.
pub fn find<'a>(project: &Project, files: &'a [SourcePath]) -> Vec<FoundDoc<'a>> {
    let mut briefed: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut versioned: BTreeMap<&str, Vec<(&SourcePath, &str)>> = BTreeMap::new();
    for path in files {
        if let Some(doc) = briefed_doc(path) {
            briefed.entry(doc).or_default().push(path.folder());
        } else if let Some((doc, opening)) = split_snapshot_name(path.stem()) {
            versioned.entry(doc).or_default().push((path, opening));
        }
    }
    let is_doc = |path: &&SourcePath| {
        let is_about_the_folder =
            ["readme", "index", "changelog"].contains(&path.stem().to_lowercase().as_str());
        let may_be = !is_about_the_folder && split_snapshot_name(path.stem()).is_none();
        may_be
            && (path.folder().rsplit('/').next() == Some(Vocabulary::DOC_FOLDER)
                || briefed.contains_key(path.stem())
                || (path.folder().is_empty() || versioned.contains_key(path.stem()))
                    && has_label(project, path))
    };
    let mut paths: BTreeMap<_, _> =
        files.iter().rev().filter(is_doc).map(|path| (path.stem(), Some(path))).collect();
    if paths.is_empty() {
        paths.extend(briefed.keys().map(|&name| (name, None)));
    }
    paths.retain(|name, _| fault_in_doc_name(name).is_none());

    let mut docs = Vec::new();
    for (&name, &path) in &paths {
        let folders = briefed.get(name).map_or(&[][..], Vec::as_slice);
        // The digit keeps `agent` from taking the briefings of `coding-agent`.
        let glob = |folder: &&str| {
            in_folder(folder, &format!("*[0-9]-{name}{}.*", Vocabulary::BRIEFING_SUFFIX))
        };
        let by_name = || {
            let (snapshot, opening) = versioned.get(name)?.last()?;
            Some(in_folder(snapshot.folder(), &format!("{}[0-9]*", globset::escape(opening))))
        };
        docs.push(FoundDoc {
            name,
            path,
            snapshots: snapshot_folder(files, name, paths.len() == 1).or_else(by_name),
            briefings: BTreeSet::from_iter(folders.iter().map(glob)).into_iter().collect(),
            briefing_count: folders.len(),
        });
    }
    docs.sort_by_key(|doc| Reverse(doc.briefing_count));
    docs
}

fn in_folder(folder: &str, glob: &str) -> String {
    format!("{}/{glob}", globset::escape(folder)).trim_start_matches('/').to_owned()
}

/// The doc that a briefing's name says it is for.
fn briefed_doc(path: &SourcePath) -> Option<&str> {
    let name = path.stem().strip_suffix(Vocabulary::BRIEFING_SUFFIX)?;
    name[find_date(name)?.1.end..].strip_prefix('-')
}

/// `kb-v3.45` and `kb.2026-09-28` give the doc's name, and all that stands before the first digit.
fn split_snapshot_name(stem: &str) -> Option<(&str, &str)> {
    let label = VersionLabel::find(stem).map(|(_, label)| (label.start, label.start + "v".len()));
    let date = || {
        find_date(stem)
            .filter(|(_, date)| date.end == stem.len())
            .map(|(_, date)| (date.start, date.start))
    };
    let (start, digits) = label.or_else(date)?;
    Some((stem[..start].trim_end_matches(['-', '_', '.', ' ', '@']), &stem[..digits]))
}

/// `versions/kb`; or a folder of labelled files that is named after the doc or, if there is but one
/// doc, like `versions`.
fn snapshot_folder(files: &[SourcePath], doc: &str, is_only_doc: bool) -> Option<String> {
    let holds_snapshots = |path: &&SourcePath| {
        let mut folders = path.folder().rsplit('/');
        let (name, outer) =
            (folders.next().unwrap_or_default(), folders.next().unwrap_or_default());
        let is_labelled =
            || VersionLabel::find(path.stem()).is_some_and(|(_, label)| label.start == 0);
        let is_archive = SNAPSHOT_FOLDERS.contains(&name);
        name == doc && (SNAPSHOT_FOLDERS.contains(&outer) || is_labelled())
            || is_only_doc && (path.folder() == "versions" || is_archive && is_labelled())
    };
    files.iter().find(holds_snapshots).map(|path| path.folder().to_owned())
}

fn has_label(project: &Project, path: &SourcePath) -> bool {
    let (words, sink) = (&project.config.vocabulary, &Sink::ignored());
    let article = project
        .worktree
        .read(path, sink)
        .and_then(|file| Article::parse(&file, Form::MaybeFlattened, words, None, sink));
    article.is_ok_and(|mut article| {
        DocOutline::new(&mut article, words, &SectionRoles::default())
            .label()
            .is_some_and(VersionLabel::is_numbered)
    })
}
