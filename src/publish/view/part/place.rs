//! Names the item, dispute, section or heading in which a passage stands.

use crate::base::ellipsized;
use crate::model::{File, FileId};
use crate::parse::{PassageId, Tree};
use crate::publish::view::{Context, Ref};

/// How far above a passage its heading is sought.
const REACH_PASSAGES: usize = 2000;
const PLACE_CHARS: usize = 60;

/// The passage that names the place of another: its item's heading, or else the nearest above.
pub fn place_of(cx: Context, file: FileId, passage: PassageId) -> Option<PassageId> {
    let file = &cx.wiki.corpus[file];
    let heading = || above(passage).find(|&other| file.article.tree.leaf(other).level().is_some());
    let place = item_or_dispute_start(file, passage).or_else(heading);
    place.filter(|&place| Some(place) != file.article.title_passage)
}

/// The first passage of the item, or else the dispute, that holds a passage.
pub fn item_or_dispute_start(file: &File, passage: PassageId) -> Option<PassageId> {
    let item = file.item_at(passage).map(|item| item.passages.start);
    item.or_else(|| Some(file.definition_at(passage)?.passages.start))
}

/// A passage and those before it, from the nearest.
fn above(passage: PassageId) -> impl Iterator<Item = PassageId> {
    std::iter::successors(Some(passage), |passage| passage.previous()).take(REACH_PASSAGES)
}

/// The item, dispute, section or heading that holds a passage, or else its file.
pub fn place_ref(cx: Context, id: FileId, passage: PassageId) -> Ref {
    let file = &cx.wiki.corpus[id];
    if let Some((doc, section)) = cx.wiki.section_at(id, passage) {
        return Ref::section_of_site(cx, doc, &section.key);
    }
    match place_of(cx, id, passage) {
        Some(place) => Ref {
            date: file.article.date,
            ..Ref::new(place_name(cx, id, place), cx.atlas.passage_url(id, place))
        },
        None => Ref::file(cx, id),
    }
}

/// The words of a passage that [`place_of`] gave.
pub fn place_name(cx: Context, id: FileId, place: PassageId) -> String {
    let file = &cx.wiki.corpus[id];
    let name = match (file.item_at(place), file.definition_at(place)) {
        (Some(item), _) if item.passages.start == place && !item.title.is_empty() => {
            item.title.clone()
        }
        (_, Some(dispute)) => format!("{} {}", dispute.id, dispute.title),
        _ => heading_text(&file.article.tree, place),
    };
    ellipsized(&cx.wiki.corpus.words.filler.strip(&name), PLACE_CHARS)
}

fn heading_text(tree: &Tree, heading: PassageId) -> String {
    let leaf = tree.leaf(heading);
    leaf.title_from(&leaf.text[..leaf.text.floor_char_boundary(8 * PLACE_CHARS)])
}
