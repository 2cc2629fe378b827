//! Finds the file that a name means. Where several fit equally, none does, and a wikilink takes the nearest.

use std::collections::BTreeSet;
use std::ops::Range;

use chrono::Datelike;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::qualifier::Qualifier;
use super::url::means_top;
use super::{Resolver, only};
use crate::base::{Code, Date, Diagnostic, distinct};
use crate::model::corpus::{Corpus, FileId, FileRole};
use crate::model::links::{Target, Unresolved};
use crate::parse::{PassageId, slug};
use crate::source::SourcePath;

/// How far to the left a name in Chinese, or with spaces, is followed.
const MAX_NAME_CHARS: usize = 80;

/// It keeps the work on a link such as `[[a/index]]` bounded.
const MOST_NAMESAKES_TRIED: usize = 100;

/// The site's files, by name and by date.
pub struct FileIndex<'a> {
    corpus: &'a Corpus,
    /// By path, folded and without its extension.
    by_path: FxHashMap<String, Vec<FileId>>,
    /// Likewise, by what follows each `/` of the path. Two files with one spelling of their name
    /// make an ending ambiguous, so a third is not listed.
    by_ending: FxHashMap<String, Vec<FileId>>,
    /// Likewise, by name alone and by each of `aliases`. All are listed, in the order of their paths.
    by_name: FxHashMap<String, Vec<FileId>>,
    by_alias: FxHashMap<String, Vec<FileId>>,
    by_date: FxHashMap<Date, Vec<FileId>>,
    /// The years in which some file is dated.
    pub years: BTreeSet<i32>,
    /// The folders that hold notes, at any depth.
    folders: FxHashSet<&'a str>,
    /// Whether any name has more than ASCII letters, digits and punctuation.
    has_wide_names: bool,
}

/// Ignores case and the two ways to write an accent. A briefing cited as `.md` may be kept as `.txt`.
fn fold(path: &str) -> String {
    let path = SourcePath::new(path);
    let length = if path.is_text() {
        path.as_str().len() - (path.name().len() - path.stem().len())
    } else {
        path.as_str().len()
    };
    match &path.as_str()[..length] {
        plain if plain.is_ascii() => plain.to_ascii_lowercase(),
        other => other.nfc().flat_map(char::to_lowercase).collect(),
    }
}

/// `b/c` and `c`, of `a/b/c`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[at + 1..])
}

impl<'a> FileIndex<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let mut index = Self {
            corpus,
            by_path: FxHashMap::default(),
            by_ending: FxHashMap::default(),
            by_name: FxHashMap::default(),
            by_alias: FxHashMap::default(),
            by_date: FxHashMap::default(),
            years: BTreeSet::new(),
            folders: FxHashSet::default(),
            has_wide_names: false,
        };
        for (id, file) in corpus.files() {
            let path = &file.article.path;
            let folded = fold(path.as_str());
            for ending in endings(&folded) {
                let files = index.by_ending.entry(ending.to_owned()).or_default();
                let is_namesake =
                    |&&other: &&FileId| corpus[other].article.path.name() == path.name();
                if files.iter().filter(is_namesake).count() < 2 {
                    files.push(id);
                }
            }
            index.by_name.entry(fold(path.name())).or_default().push(id);
            for alias in distinct(file.article.front_matter.aliases.iter().map(|alias| fold(alias)))
            {
                index.by_alias.entry(alias).or_default().push(id);
            }
            index.by_path.entry(folded).or_default().push(id);
            index.has_wide_names |= !path
                .as_str()
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte));
            if matches!(file.role, FileRole::Note(_)) {
                let path = path.as_str();
                index.folders.extend(path.match_indices('/').map(|(end, _)| &path[..end]));
            }
            if let Some(date) = file.article.date {
                index.years.insert(date.year());
                index.by_date.entry(date).or_default().push(id);
            }
        }
        for files in index.by_name.values_mut().chain(index.by_alias.values_mut()) {
            files.sort_by_key(|&id| corpus[id].article.path.as_str());
        }
        index
    }

    pub fn has_notes_in(&self, folder: &str) -> bool {
        self.folders.contains(folder)
    }

    pub fn dated(&self, date: Date) -> &[FileId] {
        self.by_date.get(&date).map_or(&[], Vec::as_slice)
    }

    /// The file at a path from the root.
    pub fn at(&self, path: &SourcePath) -> Option<FileId> {
        self.pick(path, self.by_path.get(&fold(path.as_str()))?)
    }

    /// The file that `name` means in `from`: the one beside it, or else one whose path ends that way.
    pub fn named(&self, name: &str, from: &SourcePath) -> Option<FileId> {
        let path = SourcePath::new(name);
        let stem = fold(path.name());
        self.by_ending.get(&stem).or_else(|| self.by_path.get(&stem))?;
        let beside = from.follow(name).and_then(|path| self.at(&path));
        beside.or_else(|| self.at(&path)).or_else(|| {
            // The name may also have more folders than the site's path: `work/inbox/a.md`.
            let wanted = fold(name);
            let shorter = endings(&wanted).filter(|ending| ending.contains('/'));
            let shorter = shorter.filter_map(|ending| self.by_path.get(ending));
            let fitting = self.by_ending.get(&wanted).into_iter().chain(shorter).flatten();
            self.pick(&path, &Vec::from_iter(fitting.copied()))
        })
    }

    /// The files of this name or alias that share the most folders with `from`. Two are a tie.
    fn nearest(&self, name: &str, from: &SourcePath) -> Vec<FileId> {
        let (wanted, path) = (fold(name), |&id: &FileId| self.corpus[id].article.path.as_str());
        let by_name = self.by_name.get(wanted.rsplit('/').next().unwrap_or_default());
        let ending = format!("/{wanted}");
        let fits = |id: &&FileId| {
            by_name.is_none() || !wanted.contains('/') || fold(path(id)).ends_with(&ending)
        };
        let files = by_name.or_else(|| self.by_alias.get(&wanted)).map_or(&[][..], Vec::as_slice);
        let folders =
            from.as_str().rmatch_indices('/').map(|(end, _)| &from.as_str()[..=end]).chain([""]);
        let within = |folder: &str| {
            let inside = files[files.partition_point(|id| path(id) < folder)..]
                .iter()
                .take(MOST_NAMESAKES_TRIED);
            inside
                .take_while(|id| path(id).starts_with(folder))
                .filter(fits)
                .take(2)
                .copied()
                .collect::<Vec<_>>()
        };
        folders.map(within).find(|files| !files.is_empty()).unwrap_or_default()
    }

    /// The only one of the `fitting` files. Exact spelling breaks a tie.
    fn pick(&self, name: &SourcePath, fitting: &[FileId]) -> Option<FileId> {
        let fitting = || fitting.iter().copied();
        let spelled = |part: fn(&SourcePath) -> &str| {
            only(fitting().filter(|&id| part(&self.corpus[id].article.path) == part(name)))
        };
        only(fitting()).or_else(|| spelled(SourcePath::name)).or_else(|| spelled(SourcePath::stem))
    }
}

impl Resolver<'_> {
    /// Resolves a file name in running text, and widens `range` to the whole of it.
    pub(super) fn file_name(&mut self, range: &mut Range<usize>) -> Option<Target> {
        let (text, from) = (self.text(), &self.file.article.path);
        let name = &text[range.clone()];
        let wide = self.wide_starts(range.start).into_iter().rev();
        let found = wide.chain([range.start]).find_map(|start| {
            Some((start, self.lookup.files.named(&text[start..range.end], from)?))
        });
        // In `inbox/jay 2026-09-30-daily-brief.md`, a flattened table gives the folder.
        let in_folder = || match self.qualifier(range.start) {
            Qualifier::Word(folder) => self.lookup.files.named(&format!("{folder}/{name}"), from),
            _ => None,
        };
        let file = found.map(|(_, file)| file).or_else(in_folder);
        range.start = found.map_or(range.start, |(start, _)| start);
        while self
            .links
            .pop_if(|link| link.passage == self.passage && link.range.end > range.start)
            .is_some()
        {}

        let target = match file {
            Some(file) => Some(self.whole_file(file)),
            None => self.lookup.doc_named(SourcePath::new(name).stem()).map(Target::Doc),
        };
        self.remember_file(range.end, file, target.as_ref());
        target
    }

    /// Where, left of `start`, a name such as `笔记/量化 方案.md` could begin; nearest first.
    fn wide_starts(&self, start: usize) -> Vec<usize> {
        let (leaf, mut starts) = (self.file.article.tree.leaf(self.passage), Vec::new());
        let marks = &leaf.marks[..leaf.marks.partition_point(|mark| mark.range.start <= start)];
        let floor = marks.last().map_or(0, |mark| {
            if mark.range.end <= start { mark.range.end } else { mark.range.start }
        });
        let reach = if self.lookup.files.has_wide_names { MAX_NAME_CHARS } else { 0 };
        for (at, _) in leaf.text[floor..start].char_indices().rev().take(reach) {
            let is_mid_path = leaf.text[floor..floor + at]
                .ends_with(|c: char| c.is_ascii_alphanumeric() || "/-_".contains(c));
            starts.extend((!is_mid_path).then_some(floor + at));
        }
        starts
    }

    pub(super) fn wikilink(&mut self, written: &str) -> Option<Target> {
        let (name, fragment) = written
            .split_once('#')
            .map_or((written, None), |(name, fragment)| (name, Some(fragment)));
        let file = if name.is_empty() {
            Some(self.id)
        } else {
            self.lookup.files.named(name.trim(), &self.file.article.path)
        };
        if let Some(file) = file {
            return Some(self.file_target(file, fragment, written));
        }
        match self.lookup.files.nearest(name.trim(), &self.file.article.path)[..] {
            _ if let Some(doc) = self.lookup.doc_named(name) => Some(Target::Doc(doc)),
            [file] => Some(self.file_target(file, fragment, written)),
            [first, second] => {
                let [first, second] =
                    [first, second].map(|id| &self.lookup.corpus[id].article.path);
                let message = format!("`{name}` may mean {first} or {second}");
                self.warn(
                    written,
                    Diagnostic::new(Code::AmbiguousLink, message, "write the folder too"),
                );
                Some(Target::Nowhere)
            }
            _ => None,
        }
    }

    /// A fragment that names nothing leads to the top of the file, and `written` is reported.
    pub(super) fn file_target(
        &mut self,
        id: FileId,
        fragment: Option<&str>,
        written: &str,
    ) -> Target {
        let passage = fragment.and_then(|fragment| self.passage_named(id, fragment));
        if passage.is_none() && fragment.is_some_and(|fragment| !means_top(fragment)) {
            self.leave_unresolved(Unresolved::Anchor, written);
        }
        passage.map_or_else(|| self.whole_file(id), |passage| Target::File(id, Some(passage)))
    }

    pub(super) fn whole_file(&self, id: FileId) -> Target {
        match self.lookup.corpus[id].role {
            FileRole::Doc(doc, _) => Target::Doc(doc),
            _ => Target::File(id, None),
        }
    }

    /// The passage that a fragment names. `量化#小结` is the 小结 under 量化.
    pub(super) fn passage_named(&self, id: FileId, fragment: &str) -> Option<PassageId> {
        let file = &self.lookup.corpus[id];
        let tree = &file.article.tree;
        let Some((outermost, path)) = fragment.split_once('#') else {
            return file.anchors.find(fragment);
        };
        let by_path = path.split('#').try_fold(file.anchors.find(outermost), |outer, name| {
            let (mut under, name) = (outer?.next().up_to(tree.end_of(outer?)).iter(), slug(name));
            Some(under.find(|&at| tree.leaf(at).level().is_some() && slug(tree.text(at)) == name))
        });
        // A heading may itself hold the sign: `C# 绑定`.
        by_path.flatten().or_else(|| file.anchors.find(fragment))
    }
}
