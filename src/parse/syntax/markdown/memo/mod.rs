//! Parses only those blocks of a version that the version before it did not have.

mod definitions;

use std::rc::Rc;

use comrak::Arena;
use comrak::nodes::NodeValue;
use memchr::memchr_iter;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use self::definitions::Definitions;
use super::{Lowering, options};
use crate::base::{Vocabulary, split_at_each};
use crate::parse::syntax::Tree;
use crate::parse::syntax::builder::Builder;

/// The blocks of the last text alone, so that its size does not grow with the history.
#[derive(Default)]
pub struct Memo(FxHashMap<u64, Rc<Tree>>);

/// A block, or one item of a long list.
pub(super) struct Piece {
    pub tree: Rc<Tree>,
    pub lines_before: usize,
    pub continues_list: bool,
}

impl Memo {
    /// `None` if a block may depend on
    /// another, as through an element that spans both, or a definition that is not plain to see.
    pub(super) fn blocks(&mut self, text: &str, words: &Vocabulary) -> Option<Vec<Piece>> {
        let pieces = split(text);
        let definitions = Definitions::find(&pieces)?;
        let room = FxHashMap::with_capacity_and_hasher(self.0.len(), Default::default());
        let earlier = std::mem::replace(&mut self.0, room);
        let (mut blocks, mut lines) = (Vec::new(), 0);
        for (block, place_in_list) in pieces.into_iter().flat_map(split_items) {
            let used = definitions.used_by(block);
            let key = xxh3_64_with_seed(block.as_bytes(), xxh3_64(used.as_bytes()));
            let tree = earlier
                .get(&key)
                .cloned()
                .or_else(|| parse_alone(block, &used, words).map(Rc::new))?;
            if place_in_list.is_some() && !tree.is_one_tight_item() {
                return None;
            }
            self.0.insert(key, Rc::clone(&tree));
            blocks.push(Piece {
                tree,
                lines_before: lines,
                continues_list: place_in_list > Some(0),
            });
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
        let opens_list = || after.starts_with("- ") && is_one_plain_line(&text[start..at]);
        if !in_fence && before.ends_with("\n\n") && (starts_afresh(after) || opens_list()) {
            blocks.push(&text[std::mem::replace(&mut start, at)..at]);
        }
        in_fence ^= after.starts_with("```");
    }
    blocks.push(&text[start..]);
    blocks
}

/// The items of a plain list without blank lines, each with its place, or else the whole block. A
/// register of disputes is one such list, of which each version changes a few items.
fn split_items(block: &str) -> impl Iterator<Item = (&str, Option<usize>)> {
    let opens_item = |line: &str| {
        let text = line.strip_prefix("- ").unwrap_or_default();
        text.starts_with(|c: char| c != '-' && !c.is_whitespace())
    };
    // comrak takes a table's rule for a blank line.
    let may_loosen_list =
        |line: &str| line.chars().all(|c| c.is_whitespace() || "|:->".contains(c));
    let mut starts = Vec::new();
    for line in split_at_each(block.trim_end_matches('\n'), '\n') {
        if opens_item(line) {
            starts.push(line.as_ptr().addr() - block.as_ptr().addr());
        } else if starts.is_empty() || !line.starts_with("  ") || may_loosen_list(line) {
            starts.clear();
            break;
        }
    }
    let whole = starts.is_empty().then_some((block, None));
    let items = (0..starts.len()).map(move |place| {
        (&block[starts[place]..starts.get(place + 1).copied().unwrap_or(block.len())], Some(place))
    });
    whole.into_iter().chain(items)
}

/// Such as a heading. A list that follows it continues nothing.
fn is_one_plain_line(block: &str) -> bool {
    starts_afresh(block) && !block.trim_end().contains('\n')
}

fn starts_afresh(text: &str) -> bool {
    let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
    let after_marker = text
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(['-', '*', '+', '.', ')']);
    text.starts_with(|c| !is_space(c))
        && !after_marker.is_some_and(|rest| rest.starts_with(is_space))
}

/// A rule is put after the block, and any code or HTML left open swallows it.
fn parse_alone(block: &str, definitions: &str, words: &Vocabulary) -> Option<Tree> {
    let (arena, source) = (Arena::new(), format!("{block}___\n{definitions}"));
    let root = comrak::parse_document(&arena, &source, &options());
    let rule_line = memchr_iter(b'\n', block.as_bytes()).count() + 1;
    let mut added = root.children().filter(|node| node.data().sourcepos.start.line >= rule_line);
    let rule =
        added.next().filter(|node| matches!(node.data().value, NodeValue::ThematicBreak(_)))?;
    added.chain([rule]).collect::<Vec<_>>().into_iter().for_each(|node| node.detach());
    let mut builder = Builder::default();
    let mut lowering = Lowering::new(&arena, root, &source, words, &mut builder);
    lowering.blocks(root).ok()?;
    lowering.html.is_settled().then(|| builder.finish())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::syntax::markdown::read;

    #[test]
    fn a_changed_definition_has_only_the_blocks_that_use_it_parsed_again() {
        let text = |url| format!("甲[^1] a[0]: b\n\n[乙][KV]\n\n[kv]: {url}\n[x]: y\n\n[^1]: 注\n");
        let (mut memo, words) = (Memo::default(), Vocabulary::default());
        let [old, new] = ["/a", "/b"].map(|url| memo.blocks(&text(url), &words).unwrap());
        let reused = old.iter().zip(&new).map(|(old, new)| Rc::ptr_eq(&old.tree, &new.tree));
        assert_eq!(reused.collect::<Vec<_>>(), [true, false, false, true]);
    }

    #[test]
    fn of_a_list_only_the_changed_item_is_parsed_again() {
        let text = |second| format!("## 题\n\n- 甲\n  - 内\n- {second}\n- **丙**\n\n后\n");
        let (mut memo, words) = (Memo::default(), Vocabulary::default());
        let [old, new] = ["乙", "丁"].map(|item| memo.blocks(&text(item), &words).unwrap());
        let reused = old.iter().zip(&new).map(|(old, new)| Rc::ptr_eq(&old.tree, &new.tree));
        assert_eq!(reused.collect::<Vec<_>>(), [true, true, false, true, true]);
    }

    #[test]
    fn a_list_means_the_same_item_by_item_as_whole() {
        assert_same_in_pieces(
            "\n- 甲¦\n- 乙¦\n- [x] 丙¦\n- # 题¦\n- <b>¦\n- <div>¦\n- ```¦\n- * * *¦\n- |a|¦\n  |-|¦\n  - 丁¦\
             \n  续¦\n   - 戊¦\n  ===¦\n  </div>¦\n    码¦\n\n¦</b>¦**¦[a]¦\n\n[a]: /x\n\n¦\n- > 引¦\n- <details>",
        );
    }

    #[test]
    fn definitions_mean_the_same_block_by_block_as_in_the_whole_text() {
        let pieces = "\n¦\n\n¦\n\n¦\n\n[a]: /x\n¦\n\n[B c]: /y \"t\"\n¦[d]: /z\n¦\n[^n]: 注¦[^m]:¦[a]¦[A]¦\
            [字][b C]¦[d][]¦[^n]¦[^M]¦![图][a]¦- ¦> ¦    ¦```\n¦<div>¦\"¦甲¦===¦|-|¦x[0]: ¦]:¦[";
        assert_same_in_pieces(pieces);
    }

    fn assert_same_in_pieces(pieces: &str) {
        let pieces: Vec<_> = pieces.split('¦').collect();
        let (mut random, words) = (fastrand::Rng::with_seed(6), Vocabulary::default());
        for _ in 0..3000 {
            let mut text: String =
                (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            text.push('\n');
            text.drain(..usize::from(text.starts_with("\n-")));
            let [whole, in_blocks] = [None, Some(&mut Memo::default())].map(|memo| {
                let mut builder = Builder::default();
                assert!(read(&text, &words, memo, &mut builder).is_ok());
                builder.finish()
            });
            assert_eq!(whole, in_blocks, "in {text:?}");
        }
    }
}
