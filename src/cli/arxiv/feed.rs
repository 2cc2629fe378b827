//! The Atom feed that the arXiv API answers with.

use roxmltree::{Document, Node};

use crate::base::{ArxivId, find_date};
use crate::parse::one_line;
use crate::source::ArxivRecord;

/// Entries come in any order, and unknown ids have none. `Err` says why the reply is no answer.
pub fn records(body: &str) -> Result<Vec<(ArxivId, ArxivRecord)>, &'static str> {
    let document = Document::parse(body)
        .ok()
        .filter(|document| document.root_element().has_tag_name("feed"))
        .ok_or("the reply is not an Atom feed")?;
    let feed = document.root_element();
    let counts_results = text(feed, "totalResults").parse().is_ok_and(|total: u64| total > 0);
    if counts_results && children(feed, "entry").next().is_none() {
        return Err("the feed is empty, though it counts results");
    }
    Ok(children(feed, "entry").filter_map(record).collect())
}

/// The words of the entry titled "Error", if the reply has one.
pub fn complaint(body: &str) -> Option<String> {
    let document = Document::parse(body).ok()?;
    let error = children(document.root_element(), "entry")
        .find(|&entry| text(entry, "id").contains("/api/errors"))?;
    Some(text(error, "summary"))
}

fn record(entry: Node) -> Option<(ArxivId, ArxivRecord)> {
    let date = |name| find_date(&text(entry, name)).map(|(date, _)| date);
    let record = ArxivRecord {
        title: Some(text(entry, "title")).filter(|title| !title.is_empty())?,
        authors: children(entry, "author").map(|author| text(author, "name")).collect(),
        published: date("published"),
        updated: date("updated"),
        category: children(entry, "primary_category")
            .find_map(|category| category.attribute("term"))
            .map(str::to_owned),
        summary: text(entry, "summary"),
        ..ArxivRecord::default()
    };
    Some((ArxivId::from_url(&text(entry, "id"))?, record))
}

fn children<'a>(parent: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.tag_name().name() == name)
}

fn text(parent: Node, name: &'static str) -> String {
    children(parent, name).find_map(|child| child.text()).map(one_line).unwrap_or_default()
}
