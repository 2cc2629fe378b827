//! What the unit tests of this module share.

use super::store::Store;
use super::{LineageId, Version};
use crate::base::{SectionRoles, Sink, VersionLabel, Vocabulary};
use crate::parse::{Article, DocOutline, Form};
use crate::source::{SourceFile, SourcePath};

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
        let sections = sections.into_iter().map(|text| (LineageId::FRONT, text)).collect();
        Version::new(VersionLabel::given(&number.to_string()).unwrap(), sections)
    };
    texts.iter().map(AsRef::as_ref).zip(1..).map(version).collect()
}
