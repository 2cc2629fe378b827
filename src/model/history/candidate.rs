//! One text of a doc, parsed: from the working tree, a snapshot or a commit.

use borsh::{BorshDeserialize, BorshSerialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Version;
use super::redact::{Moment, Secrets};
use super::store::Store;
use crate::base::{Code, Date, Diagnostic, Sink, VersionLabel, find_date, stored};
use crate::parse::{Article, Container, DocOutline, Form, Memo, Tree};
use crate::source::{Commit, SourceFile};

/// Today's text, whose sections are those of the last version.
pub struct CurrentText {
    pub file: SourceFile,
    pub article: Article,
    pub outline: DocOutline,
}

/// A text that may become a version. Until `order` names it, its version is labelled after its
/// commit or its file.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Candidate {
    pub version: Version,
    /// A date that the text states somewhere, for when nothing better is known.
    #[borsh(serialize_with = "stored::write_date", deserialize_with = "stored::read_date")]
    pub fallback_date: Option<Date>,
    pub on_side_branch: bool,
    pub is_merge: bool,
    /// Its front matter keeps it unpublished, so it becomes no version.
    pub is_draft: bool,
    pub secrets: Secrets,
    #[borsh(skip)]
    pub moment: Moment,
}

impl CurrentText {
    pub(super) fn parse(
        file: SourceFile,
        store: &Store,
        memo: Option<&mut Memo>,
        sink: &Sink,
    ) -> Result<Self, Diagnostic> {
        let mut article = Article::parse(&file, Form::MaybeFlattened, store.words, memo, sink)?;
        if !article.front_matter.is_draft && has_no_body(&article.tree) {
            let help = "write something in it, or remove it from site.toml";
            sink.report(
                Diagnostic::new(Code::EmptyDoc, "this doc has no text", help).in_file(&file.path),
            );
        }
        let outline = DocOutline::new(&mut article, store.words, &store.roles);
        Ok(Self { file, article, outline })
    }
}

impl Version {
    /// Keeps its name and date, and gets the sections of another text.
    pub(super) fn take_text(&mut self, file: SourceFile, store: &Store, memo: Option<&mut Memo>) {
        let text = CurrentText::parse(file, store, memo, &Sink::ignored());
        let sections = text.map(|text| store.sections(&text.article.tree, &text.outline));
        self.sections = sections.unwrap_or_default();
    }
}

fn has_no_body(tree: &Tree) -> bool {
    tree.passages.iter().all(|passage| {
        let container = passage.parent.map(|id| tree.container(id));
        passage.leaf.text.is_empty() || container == Some(&Container::FrontMatter)
    })
}

impl Candidate {
    pub fn new(text: &CurrentText, name: VersionLabel, store: &Store) -> Self {
        let sections = store.sections(&text.article.tree, &text.outline);
        let version = Version {
            stated_label: text.outline.label().cloned(),
            date: text.outline.statement.as_ref().and_then(|statement| statement.date),
            text_hash: xxh3_64(text.file.text.trim_start_matches('\n').as_bytes()),
            ..Version::new(name, sections)
        };
        let moment = Moment::default();
        let is_draft = text.article.front_matter.is_draft;
        Self {
            version,
            is_draft,
            secrets: Secrets::of(&text.file, Form::MaybeFlattened),
            moment,
            fallback_date: text.article.date,
            on_side_branch: false,
            is_merge: false,
        }
    }

    pub fn from_commit(
        file: SourceFile,
        commit: &Commit,
        store: &Store,
        memo: Option<&mut Memo>,
    ) -> Result<Self, Diagnostic> {
        let date = commit.date.map(|date| date.to_string()).unwrap_or_default();
        let name = VersionLabel::named(&format!("{date} {}", commit.short_hash()));
        let text = CurrentText::parse(file, store, memo, &Sink::ignored())?;
        let mut candidate = Self::new(&text, name, store);
        candidate.version.date = candidate.version.date.or(commit.date);
        candidate.version.commit = (!commit.is_cut_off).then(|| commit.short_hash().to_owned());
        candidate.version.follows_gap = commit.is_cut_off;
        Ok(Self { on_side_branch: commit.on_side_branch, is_merge: commit.is_merge(), ..candidate })
    }

    /// The file's name supplies what the text does not say: a number, an edition, a date.
    pub fn from_snapshot(text: &CurrentText, store: &Store) -> Self {
        let name = text.file.path.stem();
        let mut candidate = Self::new(text, VersionLabel::named(name), store);
        let in_name = VersionLabel::find_with_edition(name, store.words).or_else(|| {
            VersionLabel::typed(name, store.words).filter(|_| name.starts_with(char::is_alphabetic))
        });
        if let Some(in_name) = in_name
            && candidate.numbered_label().is_none_or(|in_text| *in_text == in_name.bare())
        {
            candidate.version.stated_label = Some(in_name);
        }
        candidate.version.date = candidate.version.date.or(find_date(name).map(|(date, _)| date));
        candidate
    }

    /// Notes when it was written. `on_main_line` is its place among the commits there.
    pub fn at(mut self, on_main_line: Option<usize>) -> Self {
        let (label, date) = (self.numbered_label().cloned(), self.version.date);
        self.moment = Moment { on_main_line, label, date };
        self
    }

    /// The label and edition that it may go by.
    pub fn label(&self) -> Option<&VersionLabel> {
        self.version.full_name()
    }

    pub fn numbered_label(&self) -> Option<&VersionLabel> {
        self.label().filter(|label| label.is_numbered())
    }
}
