//! A doc's worklist as data: what `livingwiki pending` prints, as JSON or through `text`.

mod text;

use std::borrow::Cow;

use serde::Serialize;

use super::Quotation;
use super::route::{Atlas, Page, Url};
use crate::base::{ArxivId, Code, Date, Diagnostic, DisputeId, SectionNumber, distinct};
use crate::model::{
    Basis, DocId, Filing, FilingStatus, Proposal, Task, TaskKind, TaskList, Wording,
};

/// The filings that are left of one doc. Its keys are listed in `docs/json.md`.
#[derive(Serialize)]
pub struct Pending<'a> {
    doc: &'a str,
    as_of: Option<Date>,
    filing_count: usize,
    item_count: usize,
    sections: Vec<Section<'a>>,
    deferred: Vec<Section<'a>>,
    elsewhere: Vec<Section<'a>>,
    rejected: Vec<Section<'a>>,
    /// Whether its Markdown gives each item's file and line. A published copy has no files beside it.
    #[serde(skip)]
    has_lines: bool,
}

#[derive(Serialize)]
struct Section<'a> {
    number: Option<&'a SectionNumber>,
    title: &'a str,
    url: Url,
    filings: Vec<FilingEntry<'a>>,
    #[serde(skip)]
    name: String,
}

#[derive(Serialize)]
struct FilingEntry<'a> {
    item: String,
    title: Cow<'a, str>,
    url: Url,
    /// Where the briefing has the item.
    source: &'a str,
    line: usize,
    kind: TaskKind,
    status: &'static str,
    basis: Option<Basis>,
    stars: Option<usize>,
    date: Option<Date>,
    age_days: Option<i64>,
    papers: &'a [ArxivId],
    wordings: Vec<WordingEntry<'a>>,
    sources: Vec<Cow<'a, str>>,
    disputes: Vec<DisputeEntry<'a>>,
    /// The editor's reason for putting it off or rejecting it.
    why: Option<&'a str>,
    evidence: Vec<Quotation>,
    /// The other section that holds it.
    held_in: Option<String>,
    new_section: Option<&'a str>,
    earlier: Vec<Precedent<'a>>,
}

/// An earlier item on the same subject, and what became of it.
#[derive(Serialize)]
struct Precedent<'a> {
    item: String,
    /// A decision's state, or else a status.
    verdict: &'static str,
    why: Option<&'a str>,
    disputes: Vec<&'a DisputeId>,
}

impl<'a> Precedent<'a> {
    fn new(atlas: &'a Atlas, proposal: &'a Proposal) -> Self {
        let filings = proposal.filings.iter().rev();
        let filing =
            filings.max_by_key(|filing| (filing.is_turned_down(), filing.decision.is_some()));
        let decision = filing.and_then(|filing| filing.decision.as_ref());
        let status = filing.map_or(FilingStatus::Untraceable, |filing| filing.status);
        Self {
            item: proposal.item.name(&atlas.wiki.corpus),
            verdict: decision.map_or(status.name(), |decision| decision.state.name()),
            why: decision.and_then(|decision| decision.why.as_deref()),
            disputes: atlas.wiki.open_disputes(proposal).map(|(_, id, _)| id).collect(),
        }
    }
}

/// A wording and its evidence, as the JSON of `pending` and of `graph` gives them.
#[derive(Serialize)]
pub struct WordingEntry<'a> {
    text: Cow<'a, str>,
    landed: bool,
    found: Vec<&'a str>,
    missing: Vec<&'a str>,
}

#[derive(Serialize)]
struct DisputeEntry<'a> {
    id: &'a DisputeId,
    title: &'a str,
    url: Url,
    advice: Option<Cow<'a, str>>,
}

impl<'a> WordingEntry<'a> {
    pub fn new(filing: &Filing, wording: &'a Wording) -> Self {
        let landed = filing.holds(wording);
        Self {
            text: Cow::from(&wording.text),
            landed,
            found: wording.found(),
            missing: wording.missing(),
        }
    }
}

impl<'a> Pending<'a> {
    /// With `only`, each has just the filings of that section and those below it.
    pub fn of_docs(
        atlas: &'a Atlas,
        docs: impl Iterator<Item = DocId>,
        only: Option<&SectionNumber>,
    ) -> Result<Vec<Self>, Diagnostic> {
        let has_section = |&doc: &DocId| {
            only.is_none()
                || atlas.wiki.sections(doc).iter().any(|one| one.heading.number.as_ref() == only)
        };
        let all: Vec<_> = docs
            .filter(has_section)
            .map(|doc| Self { has_lines: true, ..Self::new(atlas, doc, only) })
            .collect();
        let Some(number) = only.filter(|_| all.is_empty()) else { return Ok(all) };
        let help = "give the number that the section has today";
        Err(Diagnostic::new(Code::NoSuchSection, format!("there is no §{number}"), help))
    }

    pub fn new(atlas: &'a Atlas, doc: DocId, only: Option<&SectionNumber>) -> Self {
        let (wiki, worklist) = (&atlas.wiki, atlas.wiki.worklist(doc));

        let section = |tasks: &[Task]| {
            let key = &wiki[tasks[0].filing].section;
            let heading = &wiki.sections(doc)[key].heading;
            Section {
                number: heading.number.as_ref(),
                title: &heading.title,
                url: atlas.section_url(doc, key),
                filings: tasks.iter().map(|&task| FilingEntry::new(atlas, task)).collect(),
                name: heading.name(),
            }
        };
        let by_section = |tasks: &[Task]| {
            tasks
                .chunk_by(|a, b| wiki[a.filing].section == wiki[b.filing].section)
                .map(section)
                .collect()
        };
        let is_wanted = |task: &&Task| {
            let number = wiki.sections(doc)[&wiki[task.filing].section].heading.number.as_ref();
            only.is_none_or(|only| number.is_some_and(|own| own == only || own.is_under(only)))
        };
        let left: Vec<_> = worklist.tasks.iter().filter(is_wanted).copied().collect();
        let set_aside = |list: TaskList| {
            let tasks =
                worklist.set_aside.iter().filter(is_wanted).filter(|task| task.list == list);
            by_section(&tasks.copied().collect::<Vec<_>>())
        };
        Self {
            doc: &wiki.corpus[doc].name,
            as_of: worklist.as_of,
            filing_count: left.len(),
            item_count: distinct(left.iter().map(|task| task.filing.proposal)).len(),
            sections: by_section(&left),
            deferred: set_aside(TaskList::Deferred),
            elsewhere: set_aside(TaskList::Elsewhere),
            rejected: set_aside(TaskList::Rejected),
            has_lines: false,
        }
    }
}

impl<'a> FilingEntry<'a> {
    fn new(atlas: &'a Atlas, task: Task) -> Self {
        let (wiki, corpus) = (&atlas.wiki, &atlas.wiki.corpus);
        let (proposal, filing) = (&wiki[task.filing.proposal], &wiki[task.filing]);
        let (item, date) = (proposal.item.get(corpus), wiki.briefed_on(task));
        let plain = |text: &'a str| corpus.words.filler.strip(text);
        let wordings = filing.wordings.iter().map(|wording| WordingEntry {
            text: plain(&wording.text),
            ..WordingEntry::new(filing, wording)
        });
        let disputes = wiki.open_disputes(proposal).map(|(doc, id, dispute)| DisputeEntry {
            id,
            title: &dispute.title,
            url: atlas.url(&Page::Dispute(doc, id.clone())),
            advice: dispute.advice(corpus).map(|(_, advice)| plain(&advice.text)),
        });
        Self {
            item: proposal.item.name(corpus),
            title: plain(item.title_or_label()),
            url: atlas.item_url(proposal),
            source: corpus[proposal.item.file].article.path.as_str(),
            line: corpus[proposal.item.file].article.tree[item.passages.start].line,
            kind: task.kind,
            status: filing.status.name(),
            basis: filing.basis,
            stars: item.stars,
            date,
            age_days: wiki.worklist(proposal.doc).age_in_days(date),
            papers: &proposal.papers,
            wordings: wordings.collect(),
            sources: item
                .sources
                .iter()
                .flat_map(|source| &source.value.lines)
                .map(|line| plain(line))
                .collect(),
            disputes: disputes.collect(),
            evidence: Quotation::all(atlas, proposal.doc, filing),
            held_in: wiki.other_holder(proposal.doc, filing).map(|section| section.heading.name()),
            new_section: filing.new_section.as_deref(),
            earlier: wiki.precedents(proposal).map(|item| Precedent::new(atlas, item)).collect(),
            why: filing.decision.as_ref().and_then(|decision| decision.why.as_deref()),
        }
    }
}
