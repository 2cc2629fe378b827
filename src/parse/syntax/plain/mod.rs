//! Recovers structure from the flattened text of a rendered page.
//!
//! All guesswork about that form is here. It only ever drops markers (`•`, ` - `, `|`), never
//! words: a line that fits no pattern is a paragraph.
//!
//! ```text
//! 一、本日增量                   a part: heading 2
//! 增量 1：KVSET（⭐⭐）          an item: heading 3
//! 要点： - 在线算法 - 命中 78%    a field, then a list of two
//! ```

mod columns;
mod line;
mod nesting;
mod run_on;
mod table;

use rustc_hash::FxHashSet;

use self::line::Line;
use super::builder::{Builder, MAX_NESTING};
use super::code::opens_heading;
use super::phrase::{DisputeHeading, Field, HeadingNumber, ItemHeading};
use super::{Container, Kind, Leaf, Marker, is_cjk};
use crate::base::{DisputeId, Vocabulary, han_number};
use crate::parse::prose::{bracket_depths, ends_in_bracket};

const MAX_HEADING_CHARS: usize = 100;

/// Whether a `.md` file has `•` bullets or `一、` lines, and no Markdown heading. Amid many of those,
/// a later line that opens with `# ` is a count or a shell's comment.
pub fn is_flattened(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_heading = |&(index, line): &(usize, &str)| {
        opens_heading(line) && (index == 0 || line.starts_with("##"))
            || line.len() > 2 && line.bytes().all(|byte| byte == b'=')
    };
    let signs = || lines().filter(|line| line.starts_with('•') || is_part(line)).count();
    !lines().enumerate().any(|line| is_heading(&line))
        && signs() > 2 * lines().filter(|line| line.starts_with("# ")).count()
}

/// Gives the first line that is nested too deeply to be shown so.
pub fn read(text: &str, words: &Vocabulary, builder: &mut Builder) -> Option<usize> {
    let mut reader = Reader {
        words,
        builder,
        lists: Vec::new(),
        place: Place::Start,
        disputes: FxHashSet::default(),
        first_flattened: None,
    };
    let mut lines = Line::split(text);
    nesting::restore(&mut lines);
    let mut rest = &lines[..];
    while let Some(line) = rest.first() {
        reader.builder.line = line.number;
        rest = &rest[reader.block(rest)..];
    }
    reader.first_flattened
}

fn push_lines(lines: &[Line], builder: &mut Builder) {
    builder.within(Container::Lines, |builder| {
        for line in lines {
            builder.line = line.number;
            run_on::push(line.text, builder);
        }
    });
}

/// Whether a heading is wrapped: it stops within brackets or after a joining sign, or its marks are on the next line.
fn continues_heading(heading: &Line, next: &Line) -> bool {
    let has_marks = |line: &Line| {
        line.text.trim_end_matches([')', '）', ' ', '\u{fe0f}']).ends_with(['⭐', '⚠', '⚬'])
    };
    let goes_on = ends_in_bracket(heading.text)
        || heading.text.trim_end().ends_with(['·', '+', '，', '、'])
        || has_marks(next) && !has_marks(heading);
    goes_on && next.marker.is_none() && !next.follows_blank && !next.text.contains('\t')
}

fn is_part(line: &str) -> bool {
    han_number(line).is_some_and(|(_, rest)| rest.starts_with('、'))
}

/// Where in a briefing the reader is, which decides what a short line means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Start,
    /// Between the title and the first part.
    Header,
    Part,
    Item,
}

struct OpenList {
    indent: usize,
    /// The marker of the item that would continue it.
    next: Marker,
    depth: usize,
}

struct Reader<'a> {
    words: &'a Vocabulary,
    builder: &'a mut Builder,
    lists: Vec<OpenList>,
    place: Place,
    /// A dispute's first `D212：…` is its heading; a later one is a recap.
    disputes: FxHashSet<DisputeId>,
    first_flattened: Option<usize>,
}

impl Reader<'_> {
    /// Reads the block that `lines` starts with, and says how many lines it took.
    fn block(&mut self, lines: &[Line]) -> usize {
        let line = &lines[0];
        if let Some(marker) = line.marker {
            self.open_item(line.indent, marker);
            run_on::push(line.text, self.builder);
            return 1;
        }
        if let Some(level) = self.heading_level(line, lines.get(1)) {
            self.close_lists(0);
            let rest = lines
                .get(1)
                .filter(|next| !self.stands_alone(next.text) && continues_heading(line, next));
            let mut text = line.text.trim().to_owned();
            if let Some(rest) = rest.map(|rest| rest.text.trim()) {
                let is_in_word = text.ends_with(is_cjk) && rest.starts_with(is_cjk);
                text.extend([if is_in_word { "" } else { " " }, rest]);
            }
            self.builder.push(Leaf::plain(Kind::Heading(level), text));
            return 1 + usize::from(rest.is_some());
        }
        // Rows right under a bullet belong to it.
        if line.follows_blank || self.stands_alone(line.text) {
            self.close_lists(0);
        }
        let continues = |line: &&Line| {
            line.marker.is_none() && !line.follows_blank && !self.stands_alone(line.text)
        };
        let more = if self.stands_alone(line.text) {
            0
        } else {
            lines[1..].iter().take_while(continues).count()
        };
        if more > 0 {
            self.rows(&lines[..=more]);
        } else if self.place == Place::Header {
            run_on::split_fields(line.text.trim(), self.words)
                .for_each(|field| run_on::push(field, self.builder));
        } else {
            run_on::push(line.text.trim(), self.builder);
        }
        more + 1
    }

    /// Consecutive lines are a table, or else stay one row a line.
    fn rows(&mut self, lines: &[Line]) {
        if let Some(rows) = table::split(lines) {
            // The rule under a piped table's header is no row.
            let below_header = &lines[lines.len() + 1 - rows.len()..];
            return table::push_rows(&rows, lines[..1].iter().chain(below_header), self.builder);
        }
        let texts: Vec<_> = lines.iter().map(|line| line.text.trim()).collect();
        match columns::split(&texts, self.words) {
            Some(rows) => table::push_rows(&rows, lines, self.builder),
            None => push_lines(lines, self.builder),
        }
    }

    /// Whether a line is a heading or a field, and so no row, even with no blank line before it.
    fn stands_alone(&self, text: &str) -> bool {
        let text = text.trim();
        is_part(text)
            || ItemHeading::parse(text, self.words).is_some_and(|item| item.has_colon)
            || DisputeHeading::parse(text, self.words).is_some_and(|dispute| dispute.has_colon)
            || is_section(text)
            || !text.contains('\t')
                && Field::parse(text)
                    .is_some_and(|field| field.is_known(self.words) || !field.label.contains(' '))
    }

    fn heading_level(&mut self, line: &Line, next: Option<&Line>) -> Option<u8> {
        let text = line.text.trim();
        let is_short = text.chars().nth(MAX_HEADING_CHARS).is_none() && !text.contains('\t');
        let is_apart = line.follows_blank
            && next.is_some_and(|next| next.follows_blank || next.marker.is_some());
        let is_sentence = text.ends_with([':', '.'])
            || bracket_depths(text).any(|(_, c, depth)| depth == 0 && "：。，；".contains(c));
        let is_caption = is_short && is_apart && !is_sentence;
        let leads_rows =
            next.is_some_and(|next| next.marker.is_some() || !self.stands_alone(next.text));
        let number = HeadingNumber::split(text)
            .filter(|_| is_short && !text.contains('。'))
            .map(|(number, _)| number);

        let is_item = ItemHeading::parse(text, self.words).is_some_and(|item| item.has_colon);
        let dispute = DisputeHeading::parse(text, self.words).filter(|dispute| dispute.has_colon);
        let (level, place) =
            if is_item || dispute.is_some_and(|dispute| self.disputes.insert(dispute.id)) {
                (3, Place::Item)
            } else if is_part(text) && !text.contains('。') {
                (2, Place::Part)
            } else if self.place == Place::Start {
                self.place = Place::Header;
                return (is_short || Field::parse(text).is_none())
                    .then_some(1)
                    .filter(|_| !text.contains('\t'));
            } else if self.place == Place::Item && !text.starts_with('§') {
                return (is_caption && leads_rows).then_some(4);
            } else if let Some(number) = number.filter(|_| is_caption || is_section(text)) {
                match number {
                    HeadingNumber::Whole(number) => (1 + number.depth().min(5) as u8, Place::Part),
                    HeadingNumber::Bracketed(_) => (3, Place::Part),
                }
            } else if self.place == Place::Header
                && is_short
                && (is_caption || next.is_some_and(|n| n.marker.is_some()))
            {
                // An unnumbered first part, such as 状态摘要.
                (text.chars().count() <= 12 && !text.contains(['：', ':', '。']))
                    .then_some((2, Place::Part))?
            } else {
                return None;
            };
        self.place = place;
        Some(level)
    }

    fn open_item(&mut self, indent: usize, marker: Marker) {
        let written = self.lists.iter().take_while(|list| list.indent < indent).count();
        let outer = written.min(MAX_NESTING - 2);
        self.first_flattened =
            self.first_flattened.or((outer < written).then_some(self.builder.line));
        let continued =
            self.lists.get(outer).filter(|list| list.next == marker).map(|list| list.depth);
        let depth = match continued {
            Some(depth) => {
                self.lists.truncate(outer);
                self.builder.close_to(depth + 1);
                depth
            }
            None => {
                self.close_lists(outer);
                self.builder.open(Container::List { marker, is_tight: true });
                self.builder.depth() - 1
            }
        };
        let next = if let Marker::Number { start } = marker {
            Marker::Number { start: start + 1 }
        } else {
            marker
        };
        self.lists.push(OpenList { indent, next, depth });
        self.builder.open(Container::Item);
    }

    fn close_lists(&mut self, keep: usize) {
        if let Some(list) = self.lists.get(keep) {
            self.builder.close_to(list.depth);
        }
        self.lists.truncate(keep);
    }
}

/// `§1.(3) KV Cache` or `(3) KV Cache`, rather than a sentence that opens with a number.
fn is_section(text: &str) -> bool {
    let Some((number, title)) = HeadingNumber::split(text) else { return false };
    let is_marked = text.starts_with('§')
        || match number {
            HeadingNumber::Whole(number) => number.is_bracketed(),
            HeadingNumber::Bracketed(_) => true,
        };
    is_marked && title.chars().count() <= 40 && !title.contains(['。', '，', '；', '·', '§', '\t'])
}
