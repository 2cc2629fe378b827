//! The line that opens a list, and says what all its entries are about.
//!
//! ```text
//! - vLLM：          ← the lead of the next line
//!   - TTFT 120ms
//! ```

use crate::base::Vocabulary;
use crate::parse::{Container, Field, Kind, PassageId, Tree};

/// A longer line states something of its own.
const LONGEST_LEAD_BYTES: usize = 100;

/// How far above an entry the line that opens its list is sought.
pub const LONGEST_LIST: usize = 200;

/// The lead of the list that most closely holds a passage. A field of the briefings' form, such
/// as `要点：`, says nothing of the subject, and is none.
pub fn lead_of(tree: &Tree, passage: PassageId, words: &Vocabulary) -> Option<PassageId> {
    let is_list = |&id: &_| matches!(tree.container(id), Container::List { .. });
    let list = tree.ancestors(passage).find(is_list)?;
    let mut above =
        std::iter::successors(passage.previous(), |passage| passage.previous()).take(LONGEST_LIST);
    let lead = above.find(|&other| !tree.is_inside(other, list))?;
    let is_of_form = |field: Field| {
        (field.is_known(words) || field.is_one_of(&words.key_points))
            && field.value.trim().is_empty()
    };
    let is_sibling =
        tree.ancestors(lead).eq(tree.ancestors(passage).skip_while(|&id| id != list).skip(1));
    (is_sibling && may_lead(tree, lead) && !Field::parse(tree.text(lead)).is_some_and(is_of_form))
        .then_some(lead)
}

/// The passages whose lead this is.
pub fn led_by<'a>(
    tree: &'a Tree,
    lead: PassageId,
    words: &'a Vocabulary,
) -> impl Iterator<Item = PassageId> + 'a {
    let after = lead.next().up_to(tree.end()).iter().take(if may_lead(tree, lead) {
        LONGEST_LIST
    } else {
        0
    });
    let depth = tree.ancestors(lead).count();
    let listed = after.take_while(move |&passage| tree.ancestors(passage).count() > depth);
    listed.filter(move |&passage| lead_of(tree, passage, words) == Some(lead))
}

/// It is short, and is an entry of a list itself, is bold, or ends with a colon.
fn may_lead(tree: &Tree, passage: PassageId) -> bool {
    let leaf = tree.leaf(passage);
    leaf.kind == Kind::Paragraph
        && (1..=LONGEST_LEAD_BYTES).contains(&leaf.text.len())
        && (leaf.text.ends_with(['：', ':'])
            || leaf.opening_bold() == Some(leaf.text.len())
            || tree.list_item(passage).is_some())
}
