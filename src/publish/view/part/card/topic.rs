//! A topic's hover card.

use super::HoverCard;
use crate::model::{Topic, TopicId};
use crate::publish::view::Context;
use crate::publish::view::part::place::place_ref;
use crate::publish::view::part::quote::Quoter;
use crate::publish::view::part::reference::dispute_name;

/// What the doc says of a topic, or else the first item about it. It holds no count, or most files
/// of cards would change with every briefing.
pub fn card(cx: Context, id: TopicId) -> HoverCard {
    const WARNINGS: usize = 3;
    let topic = &cx.wiki.topics()[id];
    let (source, text) = first_in_docs(cx, topic).or_else(|| first_in_files(cx, topic)).unzip();
    let disputes = topic.related(cx.wiki, cx.wiki.topics()).disputes.iter().take(WARNINGS);
    HoverCard {
        title: topic.name.clone(),
        facts: topic.aliases.iter().cloned().chain(source).collect(),
        text: text.unwrap_or_default(),
        warnings: disputes.map(|(doc, id)| dispute_name(cx, *doc, id)).collect(),
    }
}

/// The first section to name the topic in its text, and the clause that does.
fn first_in_docs(cx: Context, topic: &Topic) -> Option<(String, String)> {
    let mention =
        topic.stated_in_docs(cx.wiki).into_iter().find(|mention| !mention.is_in_heading)?;
    Some((
        place_ref(cx, mention.file, mention.passage).text,
        Quoter::new(cx, mention.file, mention.passage).clause(mention.clause(cx.wiki)).text,
    ))
}

/// The title of a file, and the first clause of it to say more than the name.
fn first_in_files(cx: Context, topic: &Topic) -> Option<(String, String)> {
    const BYTES_BEYOND_THE_NAME: usize = 40;
    let clauses = topic.clauses(cx.wiki, &(0..topic.by_date.len())).iter();
    let mention = clauses
        .map(|clause| &topic.by_date[clause.mention])
        .filter(|mention| mention.clause(cx.wiki).len() >= topic.name.len() + BYTES_BEYOND_THE_NAME)
        .min_by_key(|mention| mention.standing)?;
    let article = &cx.wiki.corpus[mention.file].article;
    Some((
        article.title.clone(),
        Quoter::new(cx, mention.file, mention.passage).clause(mention.clause(cx.wiki)).text,
    ))
}
