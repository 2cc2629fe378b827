//! Moves a doc's footnotes to the sections that refer to them, whose pages then show and count them.

use rustc_hash::FxHashMap;

use crate::parse::syntax::{Container, Style, Tree};

pub fn move_to_their_sections(tree: &mut Tree) {
    // Each passage's place: the number of headings above it, and whether it was moved there.
    let (mut places, mut first_use) = (Vec::new(), FxHashMap::default());
    let (mut section, mut of_footnote) = (0, FxHashMap::default());
    for (id, passage) in tree.iter() {
        let outermost =
            tree.ancestors(id).last().filter(|&at| *tree.container(at) == Container::Footnote);
        section += usize::from(passage.leaf.level().is_some() && outermost.is_none());
        for mark in &passage.leaf.marks {
            match (&mark.style, outermost) {
                (Style::Link(link), None) if link.url.starts_with("#^") => {
                    _ = first_use.entry(&link.url[1..]).or_insert(section)
                }
                (Style::Anchor(name), Some(footnote))
                    if let Some(&user) = first_use.get(&**name) =>
                {
                    _ = of_footnote.entry(footnote).or_insert(user)
                }
                _ => {}
            }
        }
        let moved = outermost
            .and_then(|footnote| of_footnote.get(&footnote))
            .filter(|&&user| user != section);
        places.push(moved.map_or((section, false), |&user| (user, true)));
    }
    if !places.is_sorted() {
        let mut placed: Vec<_> =
            places.into_iter().zip(std::mem::take(&mut tree.passages)).collect();
        placed.sort_by_key(|&(place, _)| place);
        tree.passages = placed.into_iter().map(|(_, passage)| passage).collect();
    }
}
