//! Grows a [`Tree`] in reading order, for both readers.

use super::{Container, ContainerId, Kind, Leaf, Mark, Passage, Style, Tree};
use crate::base::compacted;

pub const MAX_NESTING: usize = 100;

/// A tree in the making, with the containers that are open at its end.
#[derive(Default)]
pub struct Builder {
    tree: Tree,
    /// Each open container, with the number of passages before it.
    open: Vec<(ContainerId, usize)>,
    /// The source line that the next passage starts on.
    pub line: usize,
    /// Ids that the author gave to containers, which their first passage will carry.
    waiting_ids: Vec<Box<str>>,
}

impl Builder {
    pub fn name_next_passage(&mut self, id: &str) {
        self.waiting_ids.push(id.into());
    }

    pub fn push(&mut self, mut leaf: Leaf) {
        let ids =
            self.waiting_ids.drain(..).map(|id| Mark { range: 0..0, style: Style::Anchor(id) });
        leaf.marks.splice(..0, ids);
        let parent = self.open.last().map(|&(id, _)| id);
        self.tree.passages.push(Passage { leaf, parent, line: self.line });
    }

    /// Copies in the tree of a part of the text, while no container is open. If it `continues_list`,
    /// it is a list, whose items join the list that was appended last.
    pub fn append(&mut self, tree: &Tree, lines_before: usize, continues_list: bool) {
        let last = self.tree.end().previous().filter(|_| continues_list);
        let list = last.and_then(|last| self.tree.ancestors(last).last());
        let joined = usize::from(list.is_some());
        let before = (self.tree.containers.len() - joined) as u32;
        let shifted = |id: &Option<ContainerId>| {
            id.map(|id| list.filter(|_| id.0 == 0).unwrap_or(ContainerId(before + id.0)))
        };
        let containers = tree.containers[joined..].iter();
        self.tree
            .containers
            .extend(containers.map(|(container, parent)| (container.clone(), shifted(parent))));
        self.tree.passages.extend(tree.passages.iter().map(|Passage { leaf, parent, line }| {
            Passage { leaf: leaf.clone(), parent: shifted(parent), line: lines_before + line }
        }));
    }

    pub fn open(&mut self, container: Container) {
        let id = ContainerId(self.tree.containers.len() as u32);
        self.tree.containers.push((container, self.open.last().map(|&(id, _)| id)));
        self.open.push((id, self.tree.passages.len()));
    }

    /// Closes containers until `depth` are open.
    pub fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            // A container exists only through its passages, and an empty cell must keep its place.
            if self.open.last().is_some_and(|&(_, before)| before == self.tree.passages.len()) {
                self.push(Leaf::plain(Kind::Paragraph, ""));
            }
            self.open.pop();
        }
    }

    pub fn within(&mut self, container: Container, fill: impl FnOnce(&mut Self)) {
        let depth = self.depth();
        self.open(container);
        fill(self);
        self.close_to(depth);
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The depth as an author counts it, for whom a list and its item are one level.
    pub fn nesting(&self) -> usize {
        self.open.iter().filter(|&&(id, _)| *self.tree.container(id) != Container::Item).count()
    }

    /// The source line of each passage so far.
    pub fn lines(&mut self) -> impl Iterator<Item = &mut usize> {
        self.tree.passages.iter_mut().map(|passage| &mut passage.line)
    }

    pub fn finish(mut self) -> Tree {
        self.close_to(0);
        Tree {
            passages: compacted(self.tree.passages),
            containers: compacted(self.tree.containers),
        }
    }
}
