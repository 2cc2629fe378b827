//! Parses only those blocks of a version that the version before it did not have.

use std::rc::Rc;

use comrak::Arena;
use comrak::nodes::NodeValue;
use memchr::{memchr_iter, memmem};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Lowering, options};
use crate::base::Vocabulary;
use crate::parse::syntax::Tree;
use crate::parse::syntax::builder::Builder;

/// The blocks of the last text alone, so that its size does not grow with the history.
#[derive(Default)]
pub struct Memo(FxHashMap<u64, Rc<Tree>>);

impl Memo {
    /// Each block's tree, with the number of lines before it. `None` if a block may depend on
    /// another, as through a link's definition or an element that spans both.
    pub(super) fn blocks(
        &mut self,
        text: &str,
        words: &Vocabulary,
    ) -> Option<Vec<(usize, Rc<Tree>)>> {
        if memmem::find(text.as_bytes(), b"]:").is_some() {
            return None;
        }
        let room = FxHashMap::with_capacity_and_hasher(self.0.len(), Default::default());
        let earlier = std::mem::replace(&mut self.0, room);
        let (mut blocks, mut lines) = (Vec::new(), 0);
        for block in split(text) {
            let key = xxh3_64(block.as_bytes());
            let tree =
                earlier.get(&key).cloned().or_else(|| parse_alone(block, words).map(Rc::new))?;
            self.0.insert(key, Rc::clone(&tree));
            blocks.push((lines, tree));
            lines += memchr_iter(b'\n', block.as_bytes()).count();
        }
        Some(blocks)
    }
}

/// Cuts after a blank line, where the next line continues no list and seems to be in no code fence.
fn split(text: &str) -> Vec<&str> {
    let (mut blocks, mut start, mut in_fence) = (Vec::new(), 0, text.starts_with("```"));
    for at in memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1) {
        let (before, after) = text.split_at(at);
        if !in_fence && before.ends_with("\n\n") && starts_afresh(after) {
            blocks.push(&text[std::mem::replace(&mut start, at)..at]);
        }
        in_fence ^= after.starts_with("```");
    }
    blocks.push(&text[start..]);
    blocks
}

fn starts_afresh(text: &str) -> bool {
    let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
    let after_marker = text
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(['-', '*', '+', '.', ')']);
    text.starts_with(|c| !is_space(c))
        && !after_marker.is_some_and(|rest| rest.starts_with(is_space))
}

/// Its lines count from 0. A rule is put after the block, and any code or HTML left open swallows it.
fn parse_alone(block: &str, words: &Vocabulary) -> Option<Tree> {
    let (arena, source) = (Arena::new(), format!("{block}___\n"));
    let root = comrak::parse_document(&arena, &source, &options());
    root.last_child()
        .filter(|last| matches!(last.data().value, NodeValue::ThematicBreak(_)))?
        .detach();
    let mut builder = Builder::default();
    let mut lowering = Lowering::new(&arena, root, &source, 0, words, &mut builder);
    lowering.blocks(root).ok()?;
    lowering.html.is_settled().then(|| builder.finish())
}
