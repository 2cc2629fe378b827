//! The title of a paper that is listed over several passages, or in a table.
//!
//! ```text
//! **13. Actionable World Representation**      the title, without its number
//! - 作者: …
//! - 链接: http://arxiv.org/abs/…               the citation
//! ```

use super::looks;
use crate::base::{Vocabulary, Words};
use crate::parse::{CELL_BREAK, Field, PassageId, Style, Tree};

/// An entry has no more passages than this on either side of its link.
const REACH: usize = 8;

/// The passages around one that cites a paper.
pub struct Entry<'a, 'b> {
    pub tree: &'a Tree,
    pub passage: PassageId,
    pub cites_another: &'b dyn Fn(PassageId) -> bool,
    pub words: &'b Vocabulary,
}

impl<'a> Entry<'a, '_> {
    /// Its row's cell in the column that is headed `标题` or `论文`, if the table has one that gives words.
    /// `Some(None)` if that cell is no title.
    pub fn title_cell(&self) -> Option<Option<&'a str>> {
        let header = self.tree.leaf(self.tree.header_of(self.passage)?);
        let column_of =
            |names: &Words| header.text.split(CELL_BREAK).position(|name| names.has_label(name));
        let column =
            column_of(&self.words.title).or_else(|| column_of(&self.words.title_columns))?;
        let cell = self.tree.text(self.passage).split(CELL_BREAK).nth(column)?;
        let label = cell
            .strip_prefix("[[")
            .and_then(|link| link.split_once("]]")?.0.rsplit(['|', '/']).next());
        let words = label.unwrap_or(cell).split(['\n', '[']).next()?.split(" · ").next()?;
        // A `论文` column may hold nothing but the link.
        (!looks::is_generic(words, self.words) && !words.contains("://"))
            .then(|| looks::as_title(words, self.words))
    }

    /// The nearest `标题：` field, bold line, heading or outer list item above, if what stands under
    /// it cites this paper alone.
    pub fn title(&self) -> Option<&'a str> {
        for passage in
            self.above().take(REACH).take_while(|&passage| !(self.cites_another)(passage))
        {
            let leaf = self.tree.leaf(passage);
            let line = leaf.text.split('\n').next()?;
            let field = Field::parse(line);
            if let Some(field) = field.as_ref().filter(|field| field.is_one_of(&self.words.title)) {
                return looks::as_title(field.value, self.words);
            }
            let holder = self.tree.list_item(passage);
            let opens_item = holder.is_some_and(|holder| {
                self.tree.is_inside(self.passage, holder)
                    && passage.previous().is_none_or(|before| !self.tree.is_inside(before, holder))
            });
            let is_beside = holder.is_some() && !opens_item;
            let bold = self.bold_opening(passage).filter(|_| !is_beside);
            if leaf.level().is_some() || bold.is_some() || opens_item {
                let title = looks::as_title(bold.unwrap_or(line), self.words)?;
                let is_numbered = opens_item || line.starts_with(|c: char| c.is_ascii_digit());
                let is_a_name = looks::is_distinctive(title) || is_numbered && title.is_ascii();
                return (is_a_name && self.cites_no_other_under(passage)).then_some(title);
            }
        }
        None
    }

    fn above(&self) -> impl Iterator<Item = PassageId> {
        std::iter::successors(self.passage.previous(), |passage| passage.previous())
    }

    /// The bold words that open a passage, unless they are a field's label.
    fn bold_opening(&self, passage: PassageId) -> Option<&'a str> {
        let leaf = self.tree.leaf(passage);
        let mark = leaf.marks.iter().find(|mark| mark.style == Style::STRONG)?;
        let (bold, after) = (&leaf.text[mark.range.clone()], &leaf.text[mark.range.end..]);
        let is_label =
            bold.trim_end().ends_with([':', '：']) || after.trim_start().starts_with([':', '：']);
        (!is_label && !leaf.text[..mark.range.start].contains(char::is_alphabetic)).then_some(bold)
    }

    /// Whether the entry that `opening` starts ends without citing another paper. A heading over a
    /// list of papers is the title of none.
    fn cites_no_other_under(&self, opening: PassageId) -> bool {
        let item = self.tree.list_item(opening);
        let is_under = |&passage: &PassageId| match item {
            Some(item) => self.tree.is_inside(passage, item),
            None => {
                let is_next_entry =
                    self.tree.list_item(passage).is_none() && self.bold_opening(passage).is_some();
                let leaf = self.tree.leaf(passage);
                leaf.level().is_none() && !leaf.is_row() && !is_next_entry
            }
        };
        let below = self.passage.next().up_to(self.tree.end()).iter().take(REACH);
        !below.take_while(is_under).any(self.cites_another)
    }
}
