//! What a reference that someone typed names.

use crate::base::{ArxivId, DisputeId, SectionNumber, VersionLabel, distinct, letters_and_digits};
use crate::model::{DocId, FileId, Proposal, SectionKey, Topic, TopicId, Topics, Wiki};
use crate::parse::{Cited, Kind, Leaf, PassageId, TokenValue, find_references, find_tokens};

/// Something that the wiki has seen, if only as a stub.
pub enum Subject<'a> {
    Paper(ArxivId),
    Section(DocId, SectionKey),
    Dispute(DocId, DisputeId),
    /// With the edition that was asked for, if the wiki has only its number.
    Version(DocId, VersionLabel, Option<VersionLabel>),
    /// With another of the same name, if briefings in several folders share theirs.
    Item(&'a Proposal, Option<&'a Proposal>),
    Topic(TopicId),
    /// A name that `[topics]` does not list.
    Name(Box<Topic>),
}

impl Subject<'_> {
    /// Where its own text starts.
    pub fn start(&self, wiki: &Wiki) -> Option<(FileId, PassageId)> {
        let (file, passages) = match self {
            Self::Section(doc, key) => wiki.sections(*doc)[key].passages()?,
            Self::Dispute(doc, id) => wiki.disputes(*doc)[id]
                .definitions(&wiki.corpus)
                .map(|(file, one)| (file, one.passages))
                .next()?,
            Self::Item(proposal, _) => {
                (proposal.item.file, proposal.item.get(&wiki.corpus).passages)
            }
            _ => return None,
        };
        Some((file, passages.start))
    }
}

/// The topics that a text names, then the names of topics and items that are spelt most like it.
pub fn nearest_names<'a>(wiki: &'a Wiki, typed: &str) -> Vec<&'a str> {
    const MOST_NAMES: usize = 5;
    const LEAST_LIKENESS: f64 = 0.6;
    let typed = letters_and_digits(typed);
    let titles = wiki.papers.values().filter_map(|paper| {
        paper.short_title.as_ref().or(paper.title.as_ref().map(|(title, _)| title))
    });
    let titles =
        titles.chain(wiki.proposals.iter().map(|proposal| &proposal.item.get(&wiki.corpus).title));
    let coined =
        titles.flat_map(|title| find_tokens(title)).filter_map(|token| match token.value {
            TokenValue::Name(name) if name.contains(char::is_uppercase) => Some(name),
            _ => None,
        });
    let likeness = |name: &str| {
        let own = letters_and_digits(name);
        let is_named = own.len() > 2 && typed.contains(&own) && wiki.topic_named(name).is_some();
        if is_named { 1.0 } else { strsim::normalized_damerau_levenshtein(&typed, &own) }
    };
    let names =
        distinct(wiki.topics().iter().flat_map(|(_, topic)| topic.spellings()).chain(coined));
    let mut near: Vec<_> = names
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(MOST_NAMES).map(|(_, name)| name).collect()
}

/// A reference's kind, by its shape, and what it names if the wiki has that.
pub fn find<'a>(wiki: &'a Wiki, typed: &str) -> (&'static str, Option<Subject<'a>>) {
    if let Some(id) = wiki.topic_named(typed) {
        return ("topic", Some(Subject::Topic(id)));
    }
    if typed.contains("#item-") {
        let is_named =
            |item: &&Proposal| item.item.names(&wiki.corpus).iter().any(|name| name == typed);
        let mut named = wiki.proposals.iter().filter(is_named);
        return ("item", named.next().map(|first| Subject::Item(first, named.next())));
    }
    let as_name = || {
        Some(Topics::unlisted(wiki, typed))
            .filter(|topic| topic.mention_count() > 0)
            .map(|topic| Subject::Name(Box::new(topic)))
    };
    // A card that the site lacks, or a product's release, is still something that files have written.
    let or_as_name = |kind| as_name().map_or((kind, None), |name| ("topic", Some(name)));
    match paper(wiki, typed) {
        Some(Some(id)) => {
            return ("paper", wiki.papers.contains_key(&id).then_some(Subject::Paper(id)));
        }
        Some(None) => return or_as_name("paper"),
        None => {}
    }
    // `agent §3` is in the doc `agent`. A bare `§3` is in the first doc that has its text.
    let in_named_doc = wiki.corpus.doc_ids().find_map(|doc| {
        let rest = typed.strip_prefix(wiki.corpus[doc].name.as_str())?;
        let rest = rest.strip_prefix(".md").unwrap_or(rest).strip_prefix([' ', ':'])?;
        Some((vec![doc], rest.trim_start()))
    });
    let (docs, rest) = in_named_doc.unwrap_or_else(|| (wiki.corpus.doc_ids().collect(), typed));
    match in_docs(wiki, &docs, rest) {
        Some(("version", None)) => or_as_name("version"),
        Some(found) => found,
        None => or_as_name("topic"),
    }
}

/// What `typed` cites, if it is one reference and no more.
fn cited(wiki: &Wiki, typed: &str) -> Option<Cited> {
    let found = find_references(&Leaf::plain(Kind::Paragraph, typed), &wiki.corpus.words).pop()?;
    let lead = typed[..found.range.start].trim_end_matches([' ', ':', '：']);
    let is_whole =
        (lead.is_empty() || lead.eq_ignore_ascii_case("arxiv")) && found.range.end == typed.len();
    is_whole.then_some(found.cited)
}

/// `None` if `typed` is not how a paper is cited, and `Some(None)` if it is but names none.
fn paper(wiki: &Wiki, typed: &str) -> Option<Option<ArxivId>> {
    match cited(wiki, typed)? {
        Cited::MalformedPaper => Some(None),
        Cited::Card(number) => {
            let mut cards = wiki.corpus.files().filter_map(|(_, file)| file.card());
            Some(cards.find(|card| card.number == Some(number)).map(|card| card.paper.clone()))
        }
        other => other.paper().cloned().map(Some),
    }
}

/// `None` if `typed` has the shape of no section, dispute or version.
fn in_docs<'a>(
    wiki: &Wiki,
    docs: &[DocId],
    typed: &str,
) -> Option<(&'static str, Option<Subject<'a>>)> {
    let mut docs = docs.iter().copied();
    if let Some(number) = section_number(typed) {
        let found = docs.filter_map(|doc| {
            let mut sections = wiki.sections(doc).iter();
            Some((doc, sections.find(|section| section.heading.number.as_ref() == Some(&number))?))
        });
        let found = found.min_by_key(|(_, section)| section.passages().is_none());
        return Some((
            "section",
            found.map(|(doc, section)| Subject::Section(doc, section.key.clone())),
        ));
    }
    if let Some(Cited::Dispute(id)) = cited(wiki, typed) {
        let having = docs.filter(|&doc| wiki.disputes(doc).contains_key(&id));
        let doc = having.min_by_key(|&doc| wiki.disputes(doc)[&id].is_stub());
        return Some(("dispute", doc.map(|doc| Subject::Dispute(doc, id))));
    }
    let label = VersionLabel::typed(typed, &wiki.corpus.words);
    let found = docs.find_map(|doc| {
        let history = &wiki.corpus[doc].history;
        let at_hand =
            label.as_ref().and_then(|label| history.find(label)).map(|id| &history[id].label);
        let mut all = wiki.versions(doc).into_iter().map(|(label, _)| label);
        let by_name = || {
            all.find(|known| {
                known.as_str() == typed
                    || label.as_ref().is_some_and(|label| label.bare() == **known)
            })
        };
        let absent = label.clone().filter(|label| at_hand.is_none() && label.edition().is_some());
        Some(Subject::Version(doc, at_hand.or_else(by_name)?.clone(), absent))
    });
    (found.is_some() || typed.starts_with('v') && label.is_some()).then_some(("version", found))
}

/// `§1.(3)`, with its title or without. `1.(3)` needs no sign, which is hard to type.
fn section_number(typed: &str) -> Option<SectionNumber> {
    let signed = typed.strip_prefix('§');
    let (number, rest) = SectionNumber::split(signed.unwrap_or(typed).trim_start())?;
    ((signed.is_some() || number.is_bracketed()) && (rest.is_empty() || rest.starts_with(' ')))
        .then_some(number)
}
