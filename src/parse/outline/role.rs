//! Which sections of a doc hold its disputes, its change log and its list of ids.
//!
//! `[[doc]]` may name each. A title may tell too: `共识与争议`, `变更日志`. Failing both, the usual
//! numbers §3 and §IX count where their text bears the role out, since any doc may have a
//! `3. Datasets` or a `IX. Serving`.

use crate::base::{RoleSetting, SectionNumber, SectionRoles, VersionLabel, Vocabulary, find_date};
use crate::parse::syntax::phrase::DisputeHeading;
use crate::parse::syntax::{Kind, Leaf, PassageId, Tree};

/// A section as the doc has it, with all that may tell its role.
pub struct WrittenSection<'a> {
    pub tree: &'a Tree,
    pub heading: PassageId,
    pub number: Option<&'a SectionNumber>,
    pub title: &'a str,
}

impl WrittenSection<'_> {
    /// Whether it is the change log or the list of ids.
    pub fn is_listing(&self, words: &Vocabulary, roles: &SectionRoles) -> bool {
        let is_titled_log = words.change_log.occur_in(self.title) || self.joins_log_words(words);
        let is_titled_list =
            self.title.to_lowercase().contains("arxiv") && words.id_list.occur_in(self.title);
        self.has_role(&roles.change_log, is_titled_log, "IX", || self.reads_as_log(words))
            || self.has_role(&roles.id_list, is_titled_list, "6.99.2", || true)
    }

    pub fn holds_disputes(&self, words: &Vocabulary, roles: &SectionRoles) -> bool {
        let is_titled = words.dispute.occur_in(self.title);
        self.has_role(&roles.disputes, is_titled, "3", || self.reads_as_disputes(words))
    }

    fn has_role(
        &self,
        setting: &RoleSetting,
        is_titled: bool,
        usual_number: &str,
        is_borne_out: impl Fn() -> bool,
    ) -> bool {
        match setting {
            RoleSetting::NoSection => false,
            RoleSetting::Section(number) => is_titled || self.number == Some(number),
            RoleSetting::Unset => {
                let is_usual = self.number.is_some_and(|number| number.to_string() == usual_number);
                is_titled || is_usual && is_borne_out()
            }
        }
    }

    /// `更新日志` names a change log, and `梯度更新与训练日志` does not.
    fn joins_log_words(&self, words: &Vocabulary) -> bool {
        self.title.char_indices().any(|(at, _)| {
            let after_change = words.changes.strip_start(&self.title[at..]);
            after_change.is_some_and(|rest| words.logs.strip_start(rest.trim_start()).is_some())
        })
    }

    /// The title has one of a log's words, or most entries open with a label or a date.
    fn reads_as_log(&self, words: &Vocabulary) -> bool {
        let is_dated = |leaf: &&Leaf| {
            let label = VersionLabel::find(&leaf.text).map(|(_, range)| range.start);
            let date = find_date(&leaf.text).map(|(_, range)| range.start);
            label.into_iter().chain(date).any(|at| !leaf.text[..at].contains(char::is_alphabetic))
        };
        let entries = || self.leaves().filter(|leaf| leaf.kind != Kind::Row { is_header: true });
        words.changes.occur_in(self.title)
            || words.logs.occur_in(self.title)
            || 2 * entries().filter(is_dated).count() > entries().count()
    }

    /// It speaks of disputes or their severity, or its ids do not count from 1 as datasets' would.
    fn reads_as_disputes(&self, words: &Vocabulary) -> bool {
        let is_telling = |leaf: &Leaf| {
            leaf.text.contains('⚠')
                || words.severity.occur_in(&leaf.text)
                || words.dispute.occur_in(&leaf.text)
        };
        let ids = self.leaves().filter_map(|leaf| DisputeHeading::parse(&leaf.text, words));
        self.leaves().any(is_telling) || ids.map(|entry| entry.id.number()).min() > Some(1)
    }

    fn leaves(&self) -> impl Iterator<Item = &Leaf> {
        let under = self.heading.next().up_to(self.tree.end_of(self.heading));
        under.iter().map(|passage| self.tree.leaf(passage))
    }
}
