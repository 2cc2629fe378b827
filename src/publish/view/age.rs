//! The note beside a passage of a doc: the versions that added it and last changed it.

use super::Context;
use crate::model::{FileId, VersionId};
use crate::parse::{Kind, PassageId};
use crate::publish::markup;

/// Nothing where there is one version, or nothing to read.
pub fn age_html(cx: Context, file: FileId, passage: PassageId) -> Option<String> {
    let (doc, section) = cx.wiki.corpus.section_at(file, passage)?;
    let (history, leaf) =
        (&cx.wiki.corpus[doc].history, cx.wiki.corpus[file].article.tree.leaf(passage));
    let is_dated = history.versions.len() > 1
        && !cx.is_for_comparing
        && !leaf.text.is_empty()
        && !matches!(leaf.kind, Kind::Heading(_) | Kind::Summary);
    let age = history.ages.get(passage.index()).filter(|_| is_dated)?;
    let added =
        (if age.added == VersionId::OLDEST { "age_present" } else { "age_added" }, age.added);
    let mut html = String::from(" <span class=\"age\">");
    for (word, version) in
        [Some(added), age.changed.map(|version| ("age_changed", version))].into_iter().flatten()
    {
        let url = cx.relative(&cx.atlas.change_url(doc, version, section));
        markup::start_tag(
            &mut html,
            "a",
            [("class", word.replace('_', "-").as_str()), ("href", &url)],
        );
        markup::escape(
            &mut html,
            &cx.word(word).replace("{version}", history[version].label.as_str()),
        );
        html.push_str("</a> ");
    }
    Some(html.trim_end().to_owned() + "</span>")
}
