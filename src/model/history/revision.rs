//! Comparisons with a text that may be no version of the history: a git revision, or a merge base.

use super::candidate::Candidate;
use super::redact::{Moment, SearchedLines};
use super::store::Store;
use super::{Comparison, History, Lineage, LineageId, Version, VersionId, lineage, withhold};
use crate::base::{Code, Date, Diagnostic, VersionLabel, Vocabulary, nearest};
use crate::parse::Form;
use crate::source::{Project, SourceFile, SourcePath};

impl History {
    /// A version from outside this history, as far as this history lets it be shown. `file` is its
    /// text. For a withheld one, it is the last published version before it, if there is any.
    pub fn publishable(
        &self,
        outside: &Version,
        file: &SourceFile,
        words: &Vocabulary,
    ) -> Option<Version> {
        if self.withholds(outside, words) {
            let is_earlier = |own: &&Version| {
                own.label.is_before(&outside.label) || own.is_from_before(outside.date)
            };
            return self.versions.iter().rfind(is_earlier).cloned();
        }
        let mut version = outside.clone();
        let searched = &mut SearchedLines::default();
        if let Some(redacted) =
            self.redactor.as_ref()?.redact(file, Form::MaybeFlattened, &Moment::default(), searched)
        {
            version.take_text(redacted, &Store::new(words, self.roles.clone()), None);
        }
        Some(version)
    }

    fn withholds(&self, outside: &Version, words: &Vocabulary) -> bool {
        self.withheld_as(&outside.label).is_some()
            || self.withhold.iter().any(|entry| withhold::names(entry, outside, words))
    }

    /// Compares a version of another history with today's text. `None` stands for an empty doc.
    ///
    /// The sections get this history's lineage ids. A section that only `other` ever had has no
    /// page to link, so it gets the id of the front, whose page is the doc's.
    pub fn compare_with(&self, other: Option<&Version>) -> Option<Comparison> {
        let today = self.versions.last()?;
        let nothing = || Version::new(VersionLabel::named("none"), Vec::new());
        let mut pair = [today.clone(), other.cloned().unwrap_or_else(nothing)];
        // The base's v3.45 is this history's v3.45-morning, once an evening has followed it.
        if let Some(name) = pair[1].full_name().filter(|name| name.bare() == today.label) {
            pair[1].label =
                if Some(name) == today.full_name() { name.bare() } else { name.clone() };
        }
        lineage::trace(&mut pair);
        let mut comparison = Comparison::new(&pair[1], &pair[0]);
        for section in &mut comparison.sections {
            let was_removed = |lineage: &Lineage| {
                lineage.removed_in().is_some() && lineage.last_text().heading == *section.heading()
            };
            let removed =
                || self.lineages.iter().position(was_removed).map_or(LineageId::FRONT, LineageId);
            section.id = today.sections.get(section.id.0).map_or_else(removed, |&(id, _)| id);
        }
        Some(comparison)
    }

    /// Compares two versions, each named by a label, a day or, given the doc's `path`, a git revision.
    pub fn compare_named(
        &self,
        names: [&str; 2],
        project: &Project,
        path: Option<&SourcePath>,
    ) -> Result<Comparison, Diagnostic> {
        let [old, new] = names.map(|name| self.version_named(name, project, path));
        let ((old, old_is_traced), (new, new_is_traced)) = (old?, new?);
        let mut pair = [old, new];
        if !(old_is_traced && new_is_traced) {
            lineage::trace(&mut pair);
        }
        Ok(Comparison::new(&pair[0], &pair[1]))
    }

    /// A version, and whether its sections already have this history's lineage ids.
    fn version_named(
        &self,
        name: &str,
        project: &Project,
        path: Option<&SourcePath>,
    ) -> Result<(Version, bool), Diagnostic> {
        if let Some(version) = self.typed(name, &project.config.vocabulary) {
            return Ok((self[version].clone(), true));
        }
        let withheld = || {
            let message = format!("the text of `{name}` is withheld");
            Diagnostic::new(Code::UnknownVersion, message, "name another version")
        };
        let words = &project.config.vocabulary;
        let label = VersionLabel::typed(name, words).unwrap_or_else(|| VersionLabel::named(name));
        if self.withheld_as(&label).is_some() {
            return Err(withheld());
        }
        let repository = &project.repository;
        let Some((path, commit)) =
            path.and_then(|path| Some((path, repository.commit_at(name, path)?)))
        else {
            return Err(self.unknown_version(name));
        };
        let (repository, _) = repository.holding(path);
        let read = repository.reader().read(&commit, path);
        let file =
            read.map_err(|_| repository.why_unreadable(&commit).explain().in_file(path))??;
        let store = Store::new(words, self.roles.clone());
        let mut version = Candidate::from_commit(file.clone(), &commit, &store, None)?.version;
        version.label = version.stated_label.clone().unwrap_or(version.label);
        if let Some(traced) =
            self.versions.iter().rfind(|known| known.text_hash == version.text_hash)
        {
            return Ok((traced.clone(), true));
        }
        let shown =
            self.publishable(&version, &file, words).filter(|_| !self.withholds(&version, words));
        Ok((shown.ok_or_else(withheld)?, false))
    }

    /// The version with a label, or the last on or before a day.
    pub fn typed(&self, name: &str, words: &Vocabulary) -> Option<VersionId> {
        let by_text = self.version_ids().find(|&id| self[id].label.as_str() == name);
        let by_day = || self.last_by(name.parse().ok()?);
        by_text.or_else(by_day).or_else(|| self.find(&VersionLabel::typed(name, words)?))
    }

    pub fn last_by(&self, day: Date) -> Option<VersionId> {
        self.version_ids().rfind(|&id| self[id].date.is_some_and(|own| own <= day))
    }

    pub fn unknown_version(&self, name: &str) -> Diagnostic {
        if let (Ok(day), Some(oldest)) = (name.parse::<Date>(), self.versions.first()) {
            let date = oldest.date.map_or("no known day".into(), |date| date.to_string());
            let help = format!("the oldest version is {}, of {date}", oldest.label);
            return Diagnostic::new(
                Code::UnknownVersion,
                format!("the doc has no version from {day} or before"),
                help,
            );
        }
        let labels = || self.versions.iter().map(|version| version.label.as_str());
        let by_number = VersionLabel::given(name)
            .map(|label| self.versions.iter().rposition(|version| version.label.is_before(&label)))
            .map(|before| before.map_or(0, |before| before + 1));
        let by_spelling = || labels().position(|label| Some(label) == nearest(name, labels()));
        let centre = by_number.or_else(by_spelling).unwrap_or_default();
        let near: Vec<_> = labels()
            .skip(centre.saturating_sub(2).min(self.versions.len().saturating_sub(5)))
            .take(5)
            .collect();
        let help = if near.is_empty() {
            "this doc has no versions: set its `path` or `snapshots` in site.toml".to_owned()
        } else {
            format!("the nearest versions are {}", near.join(", "))
        };
        Diagnostic::new(
            Code::UnknownVersion,
            format!("`{name}` is neither a version of the doc nor a git revision that holds it"),
            help,
        )
    }
}
