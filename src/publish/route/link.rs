//! Where a link to a section, a passage or a change leads: a page, and often an anchor on it.

use xxhash_rust::xxh3::xxh3_64;

use super::{Atlas, Page, ROWS_PER_PAGE, Url};
use crate::base::{DisputeId, VersionLabel};
use crate::model::{
    Dispute, DocId, FileId, FileRole, LineageId, Proposal, SectionKey, SectionState, Target,
    VersionId,
};
use crate::parse::{DisputeDefinition, PassageId, Passages};

impl Atlas {
    /// `compare.html#v3.40..v3.47`, or with one label the text of that version.
    pub fn compare_url(
        &self,
        doc: DocId,
        labels: &[&VersionLabel],
        section: Option<LineageId>,
    ) -> Url {
        let history = &self.wiki.corpus[doc].history;
        let labels: Vec<_> = labels.iter().map(|one| history.lasting_name(one).as_str()).collect();
        let url = self.url(&Page::Compare(doc)).at(&labels.join(".."));
        let within =
            |id: LineageId| format!("{url}&section={}", history.lineages[id.0].permanent_id);
        section.map_or(url.clone(), |id| Url(within(id)))
    }

    /// It names the edition, so that it means the same tomorrow.
    pub fn version_url(&self, doc: DocId, label: &VersionLabel) -> Url {
        self.url(&Page::Version(doc, self.wiki.corpus[doc].history.lasting_name(label).clone()))
    }

    /// A section's part of a version's page.
    pub fn change_url(&self, doc: DocId, version: VersionId, section: LineageId) -> Url {
        let history = &self.wiki.corpus[doc].history;
        let url = self.version_url(doc, &history[version].label);
        let is_shown = history.first_diff(version, [section]).is_some();
        if is_shown { url.at(&self.change_anchor(doc, section)) } else { url }
    }

    pub fn change_anchor(&self, doc: DocId, section: LineageId) -> String {
        format!("s-{}", self.wiki.corpus[doc].history.lineages[section.0].permanent_id)
    }

    /// Where a dispute's page quotes one of its definitions.
    pub fn definition_anchor(&self, file: FileId, definition: &DisputeDefinition) -> String {
        let file = &self.wiki.corpus[file];
        let name = format!("{}#{}", file.article.path, file.anchors.get(definition.passages.start));
        format!("p-{:08x}", xxh3_64(name.as_bytes()) as u32)
    }

    /// What a dispute's page quotes of a definition. A heading that only repeats the page's
    /// title is left out.
    pub fn quoted_definition(
        &self,
        dispute: &Dispute,
        file: FileId,
        definition: &DisputeDefinition,
    ) -> Passages {
        let first = self.wiki.corpus[file].article.tree.leaf(definition.passages.start);
        let repeats_title = first.level().is_some() && definition.title == dispute.title;
        if repeats_title { definition.passages.without_first() } else { definition.passages }
    }

    pub fn section_url(&self, doc: DocId, key: &SectionKey) -> Url {
        let section = &self.wiki.sections(doc)[key];
        let page = self.url(&Page::Section(doc, section.host.clone()));
        match (&section.state, &section.heading.number) {
            _ if section.has_page() => page,
            (SectionState::Live(file, passages), _) => self.passage_url(*file, passages.start),
            (_, Some(number)) => page.at(&number.slug()),
            (_, None) => page,
        }
    }

    /// The page that shows a passage.
    pub fn page_of(&self, file: FileId, passage: PassageId) -> Page {
        match self.wiki.section_at(file, passage) {
            Some((doc, section)) => {
                let pages = self.section_pages(doc, &section.host);
                let earlier = pages.partition_point(|shown| shown.end <= passage);
                Page::Section(doc, section.host.clone()).numbered(earlier + 1)
            }
            None => Page::File(file),
        }
    }

    pub fn passage_url(&self, file: FileId, passage: PassageId) -> Url {
        let anchor = self.wiki.corpus[file].anchors.get(passage);
        match self.page_of(file, passage) {
            Page::File(file) => self.file_urls[&file].at(anchor),
            section => self.url(&section).at(anchor),
        }
    }

    pub fn item_url(&self, proposal: &Proposal) -> Url {
        self.passage_url(proposal.item.file, proposal.item.get(&self.wiki.corpus).passages.start)
    }

    pub fn file_url(&self, file: FileId) -> Url {
        match self.wiki.corpus[file].role {
            FileRole::Doc(doc, _) => self.url(&Page::Doc(doc)),
            _ => self.file_urls[&file].clone(),
        }
    }

    /// Where a link leads. `Err` holds an address outside the site, or nothing.
    pub fn target_url<'a>(&self, target: &'a Target) -> Result<Url, &'a str> {
        Ok(match target {
            Target::Paper(id) => self.url(&Page::Paper(id.clone())),
            Target::Doc(doc) => self.url(&Page::Doc(*doc)),
            Target::Section(doc, key) => self.section_url(*doc, key),
            Target::Dispute(doc, id) => self.url(&Page::Dispute(*doc, id.clone())),
            Target::DisputeRange(doc, first, last) => self.dispute_range_url(*doc, first, last),
            Target::Version(doc, label) => self.version_url(*doc, label),
            Target::File(file, Some(passage)) => self.passage_url(*file, *passage),
            Target::File(file, None) => self.file_url(*file),
            Target::Folder(folder) => self.url(&Page::Folder(folder.clone())),
            Target::Asset(path) => self.copy_of(path).url(),
            Target::External(address) => return Err(address),
            Target::Nowhere => return Err(""),
        })
    }

    /// The register, showing just a range. Without scripts, the anchor leads to its lowest dispute.
    pub fn dispute_range_url(&self, doc: DocId, first: &DisputeId, last: &DisputeId) -> Url {
        let (register, disputes) = (Page::Disputes(doc), self.wiki.disputes(doc));
        let Some((id, _)) = disputes.range(first..=last).next() else {
            return self.url(&register);
        };
        // The register runs from the newest.
        let row = disputes.range(id..).count();
        let page = self.url(&register.numbered(row.div_ceil(ROWS_PER_PAGE)));
        page.with_query("rows", &format!("{first}..{last}")).at(&id.to_string())
    }
}
