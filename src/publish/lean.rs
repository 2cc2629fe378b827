//! Says where a site needs a feature that this build of livingwiki has left out.

use super::markup::is_plain_language;
use crate::base::{CONFIG_FILE, Config, Diagnostic, Feature, Position};
use crate::model::Wiki;
use crate::parse::{Kind, Leaf, Style};

/// One diagnostic for each such feature, at the first place that needs it.
pub fn unmet_needs(config: &Config, wiki: &Wiki) -> Vec<Diagnostic> {
    let need = |feature: Feature| match feature {
        Feature::Fetch | Feature::Mcp | Feature::Search => None,
        Feature::Lunr => config.search.lunr_index.then(|| feature.missing().in_file(CONFIG_FILE)),
        Feature::ImageVariants => {
            let wide = wiki.pictures.iter().find(|(_, picture)| picture.is_worth_shrinking());
            wide.map(|(path, _)| feature.missing().in_file(path))
        }
        Feature::Highlighting => at_first_leaf(
            wiki,
            feature,
            |leaf| matches!(&leaf.kind, Kind::Code { language } if !is_plain_language(language)),
        ),
        Feature::Diagrams => at_first_leaf(wiki, feature, |leaf| leaf.diagram().is_some()),
        Feature::Math => at_first_leaf(wiki, feature, |leaf| {
            leaf.marks.iter().any(|mark| mark.style == Style::Math)
        }),
    };
    Feature::ALL.into_iter().filter(|feature| !feature.is_built()).filter_map(need).collect()
}

fn at_first_leaf(wiki: &Wiki, feature: Feature, needs_it: fn(&Leaf) -> bool) -> Option<Diagnostic> {
    wiki.corpus.files().find_map(|(_, file)| {
        let passage = file.article.tree.passages.iter().find(|passage| needs_it(&passage.leaf))?;
        Some(feature.missing().at(&file.article.path, Position::line(passage.line)))
    })
}
