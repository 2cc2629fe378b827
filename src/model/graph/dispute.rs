//! The register of a doc's disputes, from the doc and its briefings.

use std::collections::BTreeMap;

use super::{Links, SectionKey, Target, distinct};
use crate::base::{ArxivId, Date, DisputeId};
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::parse::DisputeDefinition;

/// A stub, cited but not defined, has nothing in it.
#[derive(Default)]
pub struct Dispute {
    pub title: String,
    pub severity: Option<String>,
    pub marks: String,
    /// The day of the first briefing that defines it.
    pub raised: Option<Date>,
    /// The doc's first, then the briefings' from the oldest. Each indexes its file's definitions.
    definitions: Vec<(FileId, usize)>,
    /// Those that its definitions cite.
    pub sections: Vec<SectionKey>,
    pub papers: Vec<ArxivId>,
}

impl Dispute {
    pub fn is_stub(&self) -> bool {
        self.definitions.is_empty()
    }

    /// The 风险等级 given for it, else its ⚠ marks.
    pub fn severity_or_marks(&self) -> Option<&str> {
        self.severity.as_deref().or(Some(self.marks.as_str()).filter(|marks| !marks.is_empty()))
    }

    pub fn definitions<'a>(
        &self,
        corpus: &'a Corpus,
    ) -> impl Iterator<Item = (FileId, &'a DisputeDefinition)> {
        self.definitions.iter().map(|&(file, index)| (file, &corpus[file].definitions()[index]))
    }
}

pub(super) fn register(corpus: &Corpus, links: &Links, doc: DocId) -> BTreeMap<DisputeId, Dispute> {
    let cited = links.targets().filter_map(|target| match target {
        Target::Dispute(own, id) if *own == doc => Some((id.clone(), Dispute::default())),
        _ => None,
    });
    let mut register: BTreeMap<_, _> = cited.collect();
    let briefings =
        corpus.briefings().into_iter().filter(|&(_, own, _)| own == doc).map(|(file, _, _)| file);
    for file in corpus[doc].file.into_iter().chain(briefings) {
        for (index, definition) in corpus[file].definitions().iter().enumerate() {
            let dispute = register.entry(definition.id.clone()).or_default();
            dispute.definitions.push((file, index));
            for (known, stated) in
                [(&mut dispute.title, &definition.title), (&mut dispute.marks, &definition.marks)]
            {
                if known.is_empty() {
                    known.clone_from(stated);
                }
            }
            dispute.severity = dispute.severity.take().or(definition.severity.clone());
            dispute.raised =
                dispute.raised.or(corpus[file].briefing().and(corpus[file].article.date));

            let cited = links.within(file, definition.passages);
            let sections = cited.iter().filter_map(|link| match &link.target {
                Target::Section(own, key) if *own == doc => Some(key.clone()),
                _ => None,
            });
            dispute.sections = distinct(dispute.sections.drain(..).chain(sections));
            dispute.papers = distinct(
                dispute.papers.drain(..).chain(cited.iter().filter_map(|link| link.paper.clone())),
            );
        }
    }
    register
}
