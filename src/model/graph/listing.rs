//! The entry that a note gives a paper in a list or a table. Its link alone says nothing:
//!
//! ```text
//! 7. **AxDafny**
//!    - 链接: http://arxiv.org/abs/2606.32007       the mention
//!    - 一句话说明：…
//! ```

use super::Graph;
use crate::model::links::Mention;
use crate::parse::{Container, ContainerId, Field, Kind, PassageId, Passages, Tree};

/// A container with more passages than this is the list, and not one of its entries.
const MAX_PASSAGES: usize = 8;

/// A passage with no more than this beside its link is only a title or a field such as `链接：`.
const LABEL_BYTES: usize = 30;

impl Graph {
    /// The passages of the entry around a mention of a paper, if they cite no other.
    pub fn list_entry_at(&self, mention: &Mention) -> Option<Vec<PassageId>> {
        let (link, tree) = (self.links.of(mention), &self.corpus[mention.file].article.tree);
        let (passage, leaf) = (link.passage, tree.leaf(link.passage));
        let (cited, entry) = if leaf.kind == (Kind::Row { is_header: false }) {
            (passage.alone(), vec![tree.header_of(passage)?, passage])
        } else if leaf.text.len() <= link.range.len() + LABEL_BYTES {
            let entry = around(tree, passage)?;
            (entry, entry.iter().collect())
        } else {
            return None;
        };
        let mut links = self.links.within(mention.file, cited).iter();
        links.all(|other| other.paper.is_none() || other.paper == link.paper).then_some(entry)
    }
}

/// The innermost container that holds more than this passage, or else it and the list below it.
fn around(tree: &Tree, passage: PassageId) -> Option<Passages> {
    if tree[passage].parent.is_some() {
        let mut extents =
            tree.ancestors(passage).map_while(|id| Some((id, extent(tree, id, passage)?)));
        let (id, passages) = extents.find(|(_, passages)| passages.iter().nth(1).is_some())?;
        // A whole list is one entry only if it is mostly fields. Else its other lines are other news.
        let is_field =
            |&other: &PassageId| other == passage || Field::parse(tree.text(other)).is_some();
        let (fields, lines) = (passages.iter().filter(is_field).count(), passages.iter().count());
        let is_list = matches!(tree.container(id), Container::List { .. });
        return (!is_list || 2 * fields > lines).then_some(passages);
    }
    let next = Some(passage.next()).filter(|&next| next < tree.end())?;
    tree.list_item(next)?;
    Some(passage.up_to(extent(tree, tree.ancestors(next).last()?, next)?.end))
}

/// All the passages of a container that holds `passage`, unless they are too many.
fn extent(tree: &Tree, container: ContainerId, passage: PassageId) -> Option<Passages> {
    let is_inside = |&other: &PassageId| tree.is_inside(other, container);
    let above = std::iter::successors(Some(passage), |other| other.previous());
    let start = above.take(MAX_PASSAGES + 1).take_while(is_inside).last()?;
    let inside = start.up_to(tree.end()).iter().take(MAX_PASSAGES + 1).take_while(is_inside);
    let (index, last) = inside.enumerate().last()?;
    (index < MAX_PASSAGES).then(|| start.up_to(last.next()))
}
