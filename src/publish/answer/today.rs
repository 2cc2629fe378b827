//! What the docs say of a subject today, and whether that asserts it.

use std::ops::Range;

use super::Mention;
use super::subject::Subject;
use crate::base::distinct;
use crate::model::{FileId, FilingStatus, Proposal, Target, Topic};
use crate::parse::{Break, PassageId, Reception, piece_around};
use crate::publish::view::{Context, Quoter};

/// Of a longer passage, only the sentence is quoted.
const WHOLE_PASSAGE_BYTES: usize = 700;

type Place = (FileId, PassageId, Range<usize>);

pub fn of<'a>(cx: Context<'a>, subject: &Subject) -> (bool, Vec<Mention<'a>>) {
    let wiki = cx.wiki;
    let of_topic = |topic: &Topic| {
        let stated = topic.stated_in_docs(wiki).into_iter();
        let places: Vec<_> =
            stated.map(|mention| (mention.file, mention.passage, mention.range.clone())).collect();
        (places.iter().any(|place| is_asserted(cx, place)), places)
    };
    let (in_doc, places) = match subject {
        Subject::Section(doc, key) => (wiki.sections(*doc)[key].passages().is_some(), Vec::new()),
        Subject::Dispute(doc, id) => (
            wiki.disputes(*doc)[id]
                .definitions(&wiki.corpus)
                .any(|(file, _)| wiki.corpus[file].is_doc()),
            Vec::new(),
        ),
        Subject::Version(doc, label, _) => (
            wiki.corpus[*doc].history.versions.last().is_some_and(|today| today.label == *label),
            Vec::new(),
        ),
        Subject::Item(proposal, _) => (is_absorbed(proposal), evidence(cx, proposal)),
        Subject::Topic(id) => of_topic(&wiki.topics()[*id]),
        Subject::Name(topic) => of_topic(topic),
        Subject::Paper(id) => {
            let mentions = wiki.links.mentions(&Target::Paper(id.clone())).iter();
            let cited = mentions.map(|mention| {
                (mention.file, wiki.links.of(mention).passage, wiki.links.of(mention).range.clone())
            });
            let is_stated = |&(file, passage, _): &Place| {
                let section = wiki.corpus.section_at(file, passage);
                section.is_some_and(|(doc, section)| {
                    wiki.corpus[doc].history.citing_today(id).contains(&section)
                }) && wiki.corpus[file].definition_at(passage).is_none()
            };
            let mut places: Vec<_> = cited.filter(is_stated).collect();
            // Tracing has read further than one sentence, so where it has spoken, it decides.
            let items = || {
                wiki.papers[id]
                    .proposals
                    .iter()
                    .map(|&item| &wiki[item])
                    .filter(|item| !evidence(cx, item).is_empty())
            };
            let in_doc = if items().next().is_some() {
                items().any(is_absorbed)
            } else {
                places.iter().any(|place| is_asserted(cx, place))
            };
            places.extend(items().flat_map(|item| evidence(cx, item)));
            (in_doc, places)
        }
    };
    let extent = |(file, passage, range): Place| {
        let text = wiki.corpus[file].article.tree.text(passage);
        (
            file,
            passage,
            if text.len() <= WHOLE_PASSAGE_BYTES {
                0..text.len()
            } else {
                piece_around(text, &range, Break::Sentence)
            },
        )
    };
    let quote = |(file, passage, range): Place| {
        Mention::new(cx, file, passage, Quoter::new(cx, file, passage).exactly(range).text)
    };
    (in_doc, distinct(places.into_iter().map(extent)).into_iter().map(quote).collect())
}

fn is_absorbed(proposal: &Proposal) -> bool {
    let mut statuses = proposal.filings.iter().map(|filing| filing.status);
    statuses.any(|status| {
        status.is_held() || matches!(status, FilingStatus::Elsewhere(_) | FilingStatus::Differs)
    })
}

fn evidence(cx: Context, proposal: &Proposal) -> Vec<Place> {
    let remarks = proposal.filings.iter().flat_map(|filing| &filing.evidence);
    let places = remarks
        .filter_map(|remark| Some((cx.wiki.place_of(proposal.doc, remark)?, remark.range.clone())));
    places.map(|((file, passage), range)| (file, passage, range)).collect()
}

/// Not struck out, refused or put off, by its sentence or by the heading above it.
fn is_asserted(cx: Context, (file, passage, range): &Place) -> bool {
    let (tree, words) = (&cx.wiki.corpus[*file].article.tree, &cx.wiki.corpus.words);
    let leaf = tree.leaf(*passage);
    let heading =
        tree.all().start.up_to(*passage).iter().rfind(|&above| tree.leaf(above).level().is_some());
    !leaf.is_struck_at(range.start)
        && Reception::of(&leaf.text[piece_around(&leaf.text, range, Break::Sentence)], words)
            == Reception::Accepted
        && heading.is_none_or(|heading| {
            Reception::of_title(tree.text(heading), words) == Reception::Accepted
        })
}
