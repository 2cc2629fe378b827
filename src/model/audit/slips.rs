//! Slips of bookkeeping: an id from the future, a wrong count, a stale baseline, a repeat.

use chrono::Datelike;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{AuditFinding, Message, Place, subject_of};
use crate::base::{ArxivId, Code, VersionLabel};
use crate::model::corpus::{DocId, FileId};
use crate::model::filings::{FilingStatus, Proposal};
use crate::model::graph::Graph;
use crate::model::links::Link;
use crate::parse::{BriefingOutline, Field, PassageId, TokenValue, find_tokens};

pub fn find(graph: &Graph, is_wanted: impl Fn(FileId) -> bool) -> Vec<AuditFinding> {
    let files: Vec<_> =
        graph.corpus.files().map(|(id, _)| id).filter(|&id| is_wanted(id)).collect();
    let mut found: Vec<_> =
        files.into_par_iter().flat_map_iter(|file| future_ids(graph, file)).collect();
    for (file, doc, outline) in
        graph.corpus.briefings().into_iter().filter(|(file, ..)| is_wanted(*file))
    {
        found.extend(wrong_count(graph, file, outline));
        found.extend(wrong_baseline(graph, file, doc, outline));
    }
    let items = graph.proposals.iter().filter(|proposal| is_wanted(proposal.item.file));
    found.extend(items.filter_map(|proposal| repeat(graph, proposal)));
    found
}

fn future_ids(graph: &Graph, file: FileId) -> Vec<AuditFinding> {
    let (corpus, article) = (&graph.corpus, &graph.corpus[file].article);
    let date = match corpus[file].owner().filter(|_| corpus[file].is_doc()) {
        Some(doc) => corpus[doc].history.versions.last().and_then(|today| today.date),
        None => article.date,
    };
    let Some(date) = date else { return Vec::new() };
    let (month, mut seen) =
        (format!("{:02}{:02}", date.year() % 100, date.month()), FxHashSet::default());
    let links = graph.links.within(file, article.tree.all()).iter();
    let cited = links.filter_map(|link| Some((link, link.paper.as_ref()?)));
    let later = cited
        .filter(|(_, id)| id.month().is_some_and(|own| own > month.as_str()) && seen.insert(*id));
    let finding = |(link, id): (&Link, &ArxivId)| {
        let place = Place { file, passage: link.passage, range: link.range.clone() };
        Message::new("audit_future_id", [("subject", id), ("date", &date)])
            .at(Code::FutureId, place)
    };
    later.map(finding).collect()
}

/// `6 条主增量 + 1 条沿用承接` is right for seven items, and for six that are numbered with one word.
fn wrong_count(graph: &Graph, file: FileId, outline: &BriefingOutline) -> Option<AuditFinding> {
    let (tree, words) = (&graph.corpus[file].article.tree, &graph.corpus.words);
    let stated = |passage: PassageId| {
        let text = tree.text(passage);
        let field = Field::parse(text).filter(|field| field.is_one_of(&words.item_count));
        let value = field.as_ref().map_or(text, |field| field.value);
        let start = text.len() - value.len();
        let value = value.split(['（', '(', '；', '。']).next()?;
        let counts = find_tokens(value).into_iter().filter_map(|token| {
            let count: usize = value[token.range.clone()]
                .parse()
                .ok()
                .filter(|_| matches!(token.value, TokenValue::Number(_)))?;
            let after = value[token.range.end..].trim_start();
            let counted = words.counters.strip_start(after).or((!after.starts_with(['-', '~']))
                .then_some(after)
                .filter(|_| field.is_some()))?;
            Some((count, start + token.range.start..start + token.range.end, counted))
        });
        let counts: Vec<_> = counts.collect();
        // Outside the field, a count beside a file or a day is that of another briefing.
        let is_own = field.is_some()
            || words.own_work.occur_in(value) && {
                let (_, number, counted) = counts.first()?;
                words.item.strip_start(counted).is_some()
                    || words.item.strip_end(text[..number.start].trim_end()).is_some()
            };
        let (first, range, _) = counts.first().filter(|_| is_own)?.clone();
        Some((
            first,
            counts.iter().map(|(count, ..)| count).sum::<usize>(),
            Place { file, passage, range },
        ))
    };
    let (first, sum, place) =
        tree.all().start.up_to(outline.items.first()?.passages.start).iter().find_map(stated)?;
    let item_words: Vec<_> =
        outline.items.iter().filter_map(|item| Some(item.word_and_number()?.0)).collect();
    let of_first_word =
        item_words.first().map(|first| item_words.iter().filter(|&word| word == first).count());
    let all = outline.items.len();
    let is_right = sum == all
        || of_first_word.is_some_and(|count| count == sum || count == first && count < all);
    (!is_right).then(|| {
        Message::new("audit_item_count", [("stated", &sum), ("actual", &all)])
            .at(Code::ItemCount, place)
    })
}

fn wrong_baseline(
    graph: &Graph,
    file: FileId,
    doc: DocId,
    outline: &BriefingOutline,
) -> Option<AuditFinding> {
    let (history, article, named) =
        (&graph.corpus[doc].history, &graph.corpus[file].article, outline.baseline.as_ref()?);
    let mut versions =
        history.versions.iter().filter_map(|version| Some((version.full_name()?, version.date)));
    let newest = history.versions.last()?.full_name();
    let message = if let Some(newest) =
        newest.filter(|newest| newest.is_before(named) && history.editions(named).is_empty())
    {
        Message::new("audit_baseline_ahead", [("version", named), ("actual", newest)])
    } else {
        let (later, since) = versions.rfind(|(name, date)| {
            named.is_before(name) && date.is_some() && *date < article.date
        })?;
        Message::new(
            "audit_baseline_stale",
            [("version", named), ("actual", later), ("date", &since?)],
        )
    };
    let written = |passage: PassageId| {
        let text = article.tree.text(passage);
        let field = graph.corpus.words.baseline.find_in(text, 0..text.len()).next()?;
        let range = VersionLabel::find(&text[field.end..])
            .map_or(field.clone(), |(_, label)| field.end + label.start..field.end + label.end);
        Some(Place { file, passage, range })
    };
    Some(message.at(Code::Baseline, article.tree.all().iter().find_map(written)?))
}

/// An item is no repeat of what the doc declined only after it was written.
fn repeat(graph: &Graph, proposal: &Proposal) -> Option<AuditFinding> {
    let (corpus, item) = (&graph.corpus, proposal.item.get(&graph.corpus));
    let history = &corpus[proposal.doc].history;
    let subject = subject_of(graph, proposal);
    let rejected = proposal.earlier.iter().rev().map(|&id| &graph[id]).find_map(|earlier| {
        let decision =
            earlier.filings.iter().find(|filing| filing.is_rejected())?.decision.as_ref()?;
        let why = decision.why.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
        Some(Message::new(
            "audit_repeat_rejected",
            [("subject", &subject), ("item", &earlier.item.name(corpus)), ("why", &why)],
        ))
    });
    let declined = || {
        let filings =
            proposal.filings.iter().filter(|filing| filing.status == FilingStatus::Declined);
        filings.flat_map(|filing| &filing.evidence).find_map(|remark| {
            let baseline = proposal.baseline?;
            let said = remark.block(history).leaf.text.get(remark.range.clone())?;
            history
                .text_in(baseline, remark.section)?
                .blocks
                .iter()
                .find(|block| block.leaf.text.contains(said))?;
            Some(Message::new(
                "audit_repeat_declined",
                [
                    ("subject", &subject),
                    ("version", &history[baseline].label),
                    ("quote", &remark.text(history)),
                ],
            ))
        })
    };
    let place = Place::whole(graph, proposal.item.file, item.passages.start);
    Some(
        rejected
            .or_else(declined)
            .filter(|_| proposal.decisions.is_empty())?
            .at(Code::Repeat, place),
    )
}
