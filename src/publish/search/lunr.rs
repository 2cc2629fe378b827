//! `search_index.json`, for themes and tools that expect an elasticlunr index.

use elasticlunr::{IndexBuilder, Language, Pipeline};

use super::facets::SectionFacets;
use super::normalize::normalized;
use super::{generated, written};
use crate::parse::is_cjk;
use crate::publish::route::Atlas;

/// elasticlunr.js takes a run of Chinese in a query as one token, so every run up to this long is one.
const LONGEST_HAN_TOKEN: usize = 4;

/// One document for each page, with its URL as `id`.
pub fn lunr_index(atlas: &Atlas) -> String {
    let mut index =
        IndexBuilder::with_language(Box::new(Mixed)).add_fields(["title", "body"]).build();
    let facets = SectionFacets::new(atlas);
    let written = written::entries(atlas, &facets);
    for entry in written.into_iter().chain(generated::entries(atlas, &facets)) {
        let passages = entry.chunks.iter().flat_map(|chunk| chunk.passages(&atlas.wiki.corpus));
        let passages: Vec<_> = passages.map(|passage| passage.text).collect();
        index.add_doc(&entry.url.to_string(), [&entry.title, &passages.join("\n")]);
    }
    index.to_json()
}

/// Chinese and English, with no pipeline: the stock trimmer would delete every Han token.
struct Mixed;

impl Language for Mixed {
    fn name(&self) -> String {
        "Chinese and English".into()
    }

    fn code(&self) -> String {
        "zh".into()
    }

    fn tokenize(&self, text: &str) -> Vec<String> {
        let text: Vec<_> = normalized(text).chars().collect();
        let mut tokens = Vec::new();
        for run in text.split(|&c| !(is_cjk(c) && c.is_alphabetic())) {
            tokens.extend(
                (1..=LONGEST_HAN_TOKEN)
                    .flat_map(|length| run.windows(length))
                    .map(String::from_iter),
            );
        }
        for word in
            text.split(|&c| is_cjk(c) || !(c.is_alphanumeric() || c == '.')).map(String::from_iter)
        {
            // elasticlunr nests one object for each character of a token.
            tokens.extend(
                Some(word.trim_matches('.').to_owned())
                    .filter(|word| (1..=64).contains(&word.len())),
            );
        }
        tokens
    }

    fn make_pipeline(&self) -> Pipeline {
        Pipeline { queue: Vec::new() }
    }
}
