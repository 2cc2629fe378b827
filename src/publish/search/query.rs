//! A query from the shell. It runs the browser's own scripts, so that there is one engine.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use percent_encoding::percent_decode_str;
use serde::Serialize;
use serde_json::{Value, json};

use super::section_facet;
use crate::base::{Diagnostic, SectionNumber};
use crate::model::FileId;
use crate::parse::PassageId;
use crate::publish::route::{Page, SitePath};
use crate::publish::site::OpenSite;

/// What to search for. The rest are the options of `livingwiki.search`.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Query {
    #[serde(skip)]
    pub text: String,
    pub limit: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_page: Option<usize>,
    pub history: bool,
    pub kind: Option<String>,
    pub doc: Option<String>,
    /// A section's number, or its page's path without `.html`.
    pub section: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub sort: Option<String>,
}

impl OpenSite {
    /// The result of `livingwiki.search`. A hit in a file also has its `source` and `line`.
    pub fn find(&self, query: &Query) -> Result<Value, Diagnostic> {
        let section = query
            .section
            .as_ref()
            .map(|typed| self.facet_of(typed, query.doc.as_deref()).unwrap_or(typed.clone()));
        let mut result = run(self, &query.text, &json!(Query { section, ..query.clone() }))?;
        let pages = self
            .atlas
            .pages_without_periods()
            .into_iter()
            .map(|page| (self.atlas.path(&page), page))
            .collect();
        for hit in result["hits"].as_array_mut().into_iter().flatten() {
            if let Some((file, passage)) =
                hit["url"].as_str().and_then(|url| self.place_of(url, &pages))
            {
                let article = &self.atlas.wiki.corpus[file].article;
                hit["source"] = json!(article.path);
                hit["line"] = json!(
                    article.tree.passages.get(passage.index()).map_or(1, |passage| passage.line)
                );
            }
        }
        Ok(result)
    }

    /// A result of [`OpenSite::find`], in a few lines for each hit.
    pub fn hits_as_text(&self, result: &Value) -> String {
        let (words, hits) =
            (self.theme.words(), result["hits"].as_array().map_or(&[][..], Vec::as_slice));
        let text = |value: &Value| value.as_str().unwrap_or_default().replace(['\n', '\t'], " ");
        let list = |value: &Value| {
            Vec::from_iter(value.as_array().into_iter().flatten().map(text)).join(" · ")
        };
        let near = &result["near"];
        let [total, others @ ..] =
            [&result["total"], &near["count"], &result["past"], &result["newest"]["count"]]
                .map(|count| count.as_u64().unwrap_or(0));
        let mut remarks = Vec::from_iter(match total.saturating_sub(others.iter().sum()) {
            _ if hits.is_empty() => Some(words.word("search_none").to_owned()),
            0 if result.get("newest").is_some() => None,
            0 => Some(words.word("search_no_exact").to_owned()),
            count => Some(words.say("search_count", &[("count", &count)])),
        });
        remarks.extend(result.get("newest").map(|newest| {
            words.say(
                "search_newest",
                &[("count", &newest["count"]), ("name", &text(&newest["name"]))],
            )
        }));
        remarks
            .extend(result.get("past").map(|count| words.say("search_past", &[("count", count)])));
        remarks.extend(near.get("count").map(|count| {
            words.say("search_words", &[("count", count), ("words", &list(&near["words"]))])
        }));
        remarks.extend(
            Some(list(&near["missing"]))
                .filter(|all| !all.is_empty())
                .map(|all| words.say("search_missing", &[("words", &all)])),
        );
        remarks.extend(
            result.get("hidden").map(|count| words.say("search_hidden", &[("count", count)])),
        );
        for filter in result["inapplicable"].as_array().into_iter().flatten() {
            remarks.push(words.say("text_filter_unknown", &[("filter", &text(&filter["filter"]))]));
        }
        let mut out = remarks.join("\n");
        for hit in hits {
            let place = hit.get("source").map_or_else(
                || format!("{}{}", self.base_url(), text(&hit["url"])),
                |source| format!("{}:{}", text(source), hit["line"]),
            );
            let label = match hit.get("via") {
                _ if hit["page"]["kind"] == "past" => format!("[{}] ", words.word("kind_past")),
                Some(via) => format!("[{}] ", words.say("search_via", &[("words", &list(via))])),
                None => String::new(),
            };
            _ = write!(
                out,
                "\n\n{place} · {}\n  {label}{}",
                text(&hit["title"]),
                text(&hit["snippet"])
            );
        }
        out
    }

    fn facet_of(&self, number: &str, doc: Option<&str>) -> Option<String> {
        let (wiki, number) = (&self.atlas.wiki, Some(SectionNumber::parse(number)?));
        wiki.corpus
            .doc_ids()
            .filter(|&id| doc.is_none_or(|name| wiki.corpus[id].name == name))
            .find_map(|doc| {
                let section =
                    wiki.sections(doc).iter().find(|section| section.heading.number == number)?;
                Some(section_facet(&self.atlas, doc, &section.key))
            })
    }

    /// The passage that a URL leads to, if a file holds it.
    fn place_of(&self, url: &str, pages: &BTreeMap<SitePath, Page>) -> Option<(FileId, PassageId)> {
        let (wiki, (path, anchor)) = (&self.atlas.wiki, url.split_once('#').unwrap_or((url, "")));
        let [path, anchor] =
            [path, anchor].map(|part| percent_decode_str(part).decode_utf8_lossy());
        let whole = |file: FileId| (file, wiki.corpus[file].article.tree.all());
        let candidates: Vec<_> = match pages.get(&SitePath::requested(path))?.first() {
            Page::File(file) => vec![whole(*file)],
            Page::Doc(doc) => vec![whole(wiki.corpus[*doc].file?)],
            Page::Section(doc, key) => vec![wiki.sections(*doc)[key].passages()?],
            Page::Dispute(doc, id) => wiki.disputes(*doc)[id]
                .definitions(&wiki.corpus)
                .filter(|&(file, one)| {
                    anchor.is_empty() || self.atlas.definition_anchor(file, one) == anchor
                })
                .map(|(file, one)| (file, one.passages))
                .collect(),
            _ => return None,
        };
        let anchored = candidates.iter().find_map(|&(file, _)| {
            Some((
                file,
                whole(file).1.iter().find(|&at| wiki.corpus[file].anchors.get(at) == anchor)?,
            ))
        });
        anchored.or(candidates.first().map(|&(file, passages)| (file, passages.start)))
    }
}

#[cfg(feature = "search")]
use super::quickjs::run;

#[cfg(not(feature = "search"))]
fn run(_: &OpenSite, _: &str, _: &Value) -> Result<Value, Diagnostic> {
    Err(crate::base::Feature::Search.missing())
}
