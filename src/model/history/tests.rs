//! Tests of a whole history, and what the other unit tests of this module share.

use std::process::Command;
use std::sync::Arc;

use super::store::Store;
use super::{History, Version};
use crate::base::{SectionRoles, Sink, VersionLabel, Vocabulary};
use crate::parse::{Article, DocOutline, Form};
use crate::source::{Inventory, Project, SourceFile, SourcePath};

/// Versions v1, v2, … with these texts. Their sections have no lineages yet.
pub fn versions_of(texts: &[impl AsRef<str>]) -> Vec<Version> {
    let words = Vocabulary::default();
    let store = Store::new(&words, SectionRoles::default());
    let version = |(text, number): (&str, u64)| {
        let file = SourceFile { path: SourcePath::new("doc.md"), text: format!("{text}\n") };
        let mut article =
            Article::parse(&file, Form::AsNamed, &words, None, &Sink::ignored()).unwrap();
        let outline = DocOutline::new(&mut article, &words, &store.roles);
        let sections = store.sections(&article.tree, &outline);
        Version::new(VersionLabel::given(&number.to_string()).unwrap(), sections)
    };
    texts.iter().map(AsRef::as_ref).zip(1..).map(version).collect()
}

#[test]
fn a_history_read_after_an_earlier_one_equals_a_fresh_one_and_shares_its_work() {
    let folder = tempfile::TempDir::new().unwrap();
    let root = folder.path().canonicalize().unwrap();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.current_dir(&root).env("GIT_CONFIG_GLOBAL", "/dev/null");
        git.args("-c user.name=Test -c user.email=test@example.org".split(' '));
        assert!(git.args(arguments.split(' ')).output().unwrap().status.success(), "{arguments}");
    };
    let save = |label: &str| {
        let text = format!("版本：{label}\n\n## 甲\n\n不变的一句。写于 {label}。");
        std::fs::write(root.join("kb.md"), text).unwrap();
    };
    let read = |earlier: Option<&History>| {
        let project = Project::open(&root, &Sink::ignored()).unwrap();
        let inventory = Inventory::find(&project, &Sink::ignored()).unwrap();
        History::read(&project, &inventory.docs[0], earlier, &Sink::ignored()).0
    };
    let outline = |history: &History| {
        let versions = history.versions.iter().map(|one| (one.label.clone(), one.commit.clone()));
        let changes = history.changes.iter().map(|one| (one.new.clone(), one.sections.len()));
        let ages = history.ages.iter().map(|age| age.events.clone());
        (versions.collect::<Vec<_>>(), changes.collect::<Vec<_>>(), ages.collect::<Vec<_>>())
    };
    std::fs::write(root.join("site.toml"), "title = 'w'\n[[doc]]\npath = 'kb.md'").unwrap();
    git("init");
    for label in ["v1", "v2"] {
        save(label);
        git("add .");
        git("commit -m edit");
    }

    let mut history = read(None);
    for (label, command) in [
        ("v3 morning", "status"),
        ("v3 morning", "commit -am edit"),
        ("v3 evening", "commit -am edit"),
        ("v4", "commit --amend -am edit"),
        ("v4", "reset --hard HEAD~1"),
    ] {
        save(label);
        git(command);
        let next = read(Some(&history));
        assert_eq!(outline(&next), outline(&read(None)), "{command}");
        assert!(Arc::ptr_eq(&next.changes[0], &history.changes[0]));
        history = next;
    }
}
