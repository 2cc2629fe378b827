//! Answers as they are printed: whole, as today's text alone, or within a number of bytes.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::Answer;
use super::subject::{self, Subject};
use crate::base::{Code, Diagnostic, Feature};
use crate::publish::fit::{compact, fit_json, fit_text, pretty};
use crate::publish::search::Query;
use crate::publish::site::OpenSite;
use crate::publish::view::FileText;

/// The keys of an answer, from the one that tells least.
const LEAST_TELLING_FIRST: [&str; 9] =
    ["page", "card", "papers", "mentions", "hits", "nearest", "text", "today", "title"];

const HITS_FOR_UNKNOWN_NAME: usize = 5;

/// Searching for each of a long list of unknown names would take minutes.
const MOST_SEARCHED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerFormat {
    Markdown,
    Json,
}

/// How the answers are wanted.
#[derive(Clone, Copy)]
pub struct Asked {
    pub format: AnswerFormat,
    pub only_text: bool,
    /// For all of them together, with the line end that follows.
    pub max_bytes: Option<usize>,
}

impl OpenSite {
    pub fn answers<'a>(&'a self, references: &'a [String]) -> Vec<Answer<'a>> {
        references.par_iter().map(|reference| self.answer(reference)).collect()
    }

    pub fn write_answers<'a>(
        &'a self,
        mut answers: Vec<Answer<'a>>,
        asked: Asked,
    ) -> Result<String, Diagnostic> {
        let unknown = answers.iter_mut().filter(|answer| !answer.known && answer.kind == "topic");
        for answer in unknown.take(MOST_SEARCHED) {
            answer.nearest = subject::nearest_names(&self.atlas.wiki, answer.reference);
            if Feature::Search.is_built() && !asked.only_text {
                let query = Query {
                    text: answer.reference.into(),
                    limit: HITS_FOR_UNKNOWN_NAME,
                    per_page: Some(2),
                    ..Query::default()
                };
                answer.hits = self.find(&query)?["hits"].take();
            }
        }
        for answer in
            answers.iter_mut().filter(|answer| asked.only_text && answer.kind == "section")
        {
            answer.text = self.with_subsections(answer.reference);
        }
        for answer in answers.iter_mut().filter(|_| asked.max_bytes.is_some()) {
            answer
                .mentions
                .retain(|mention| answer.today.iter().all(|quoted| quoted.url != mention.url));
            answer.mentions.sort_by_key(|mention| Reverse(mention.date));
        }
        match asked.format {
            AnswerFormat::Markdown => self.as_markdown(&answers, asked),
            AnswerFormat::Json => as_json(&answers, asked),
        }
    }

    /// Today's text of a section, with all that stands below it.
    fn with_subsections(&self, reference: &str) -> Option<String> {
        let cx = self.context(self.base_url());
        let (_, Some(Subject::Section(doc, key))) = subject::find(cx.wiki, reference) else {
            return None;
        };
        let (file, own) = cx.wiki.sections(doc)[&key].passages()?;
        let end = cx.wiki.corpus[file].article.tree.end_of(own.start).max(own.end);
        Some(FileText::new(cx, file).markdown(own.start.next().up_to(end)))
    }

    fn as_markdown(&self, answers: &[Answer], asked: Asked) -> Result<String, Diagnostic> {
        let template = if asked.only_text { "today" } else { "answer" };
        let write = |answer: &Answer| {
            let view = Viewed {
                answer,
                is_brief: asked.max_bytes.is_some(),
                is_one_of_many: answers.len() > 1,
            };
            self.theme.markdown(template, self.base_url(), view)
        };
        let mut texts = answers.iter().map(write).collect::<Result<Vec<_>, _>>()?;
        if let Some(most) = asked.max_bytes {
            let sizes: Vec<_> = texts.iter().map(|text| text.len() + 1).collect();
            for ((text, answer), share) in texts.iter_mut().zip(answers).zip(shares(&sizes, most)) {
                let leading = if asked.only_text {
                    usize::MAX
                } else {
                    1 + usize::from(!answer.today.is_empty())
                };
                *text = fit_text(text, share.saturating_sub(2), leading, self.theme.words()) + "\n";
            }
            texts.retain(|text| text != "\n");
        }
        Ok(texts.join("\n").trim_end().to_owned())
    }
}

/// An answer, as its template gets it.
#[derive(serde::Serialize)]
struct Viewed<'a> {
    #[serde(flatten)]
    answer: &'a Answer<'a>,
    is_brief: bool,
    is_one_of_many: bool,
}

fn as_json(answers: &[Answer], asked: Asked) -> Result<String, Diagnostic> {
    let mut values: Vec<_> = answers.iter().map(|answer| json!(answer)).collect();
    for object in values.iter_mut().filter_map(Value::as_object_mut).filter(|_| asked.only_text) {
        object.retain(|key, _| {
            !["page", "card", "papers", "mentions", "hits"].contains(&key.as_str())
        });
    }
    let Some(most) = asked.max_bytes else { return Ok(pretty(&values)) };
    let sizes: Vec<_> = values.iter().map(|value| compact(value).len() + 1).collect();
    for (object, share) in values
        .iter_mut()
        .filter_map(Value::as_object_mut)
        .zip(shares(&sizes, most.saturating_sub(2)))
    {
        fit_json(object, share.saturating_sub(1), &LEAST_TELLING_FIRST);
    }
    let json = compact(&Value::Array(values));
    if json.len() < most {
        return Ok(json);
    }
    let message = format!("the shortest JSON for this has {} bytes", json.len() + 1);
    Err(Diagnostic::new(Code::TooLarge, message, "allow more bytes, or ask about less at once"))
}

/// Parts of `whole`, all alike, except that what a short answer does not need goes to the others.
fn shares(sizes: &[usize], mut whole: usize) -> Vec<usize> {
    let (mut order, mut shares) = (Vec::from_iter(0..sizes.len()), vec![0; sizes.len()]);
    order.sort_by_key(|&place| sizes[place]);
    for (served, &place) in order.iter().enumerate() {
        shares[place] = sizes[place].min(whole / (sizes.len() - served));
        whole -= shares[place];
    }
    shares
}
