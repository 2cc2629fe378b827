//! The marks without which a text says something else: `~~900~~ 450` is not `900 450`, and 2¹⁰ is
//! not `210`. Whatever quotes a leaf without its markup has to keep these.

use std::borrow::Cow;
use std::ops::Range;

use super::{Leaf, Mark, Style, one_line};

/// How a run of text is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Plain,
    Struck,
    Raised,
}

impl Sense {
    /// What stands before and after such a run in plain text.
    pub fn signs(self) -> [&'static str; 2] {
        match self {
            Self::Plain => ["", ""],
            Self::Struck => ["~~", "~~"],
            Self::Raised => ["^", ""],
        }
    }
}

impl Leaf {
    /// Whether nothing in it is struck out or raised.
    pub fn is_plain(&self) -> bool {
        self.marks.iter().all(|mark| self.sense_of(mark).is_none())
    }

    /// A part of its text as a title: on one line, and with its signs.
    pub fn title_from(&self, part: &str) -> String {
        let start = if self.is_plain() { None } else { self.text.find(part) };
        match start {
            Some(start) => one_line(&self.plain_text(start..start + part.len())),
            None => one_line(part),
        }
    }

    /// All its text as [a title](Self::title_from).
    pub fn title(&self) -> String {
        self.title_from(&self.text)
    }
    /// `range`, cut wherever its sense changes. No run is empty.
    pub fn runs(&self, range: Range<usize>) -> Vec<(Range<usize>, Sense)> {
        let (mut runs, mut at) = (Vec::new(), range.start);
        for mark in self.marks.iter().take_while(|mark| mark.range.start < range.end) {
            let run = mark.range.start.max(at)..mark.range.end.min(range.end);
            if let Some(sense) = self.sense_of(mark).filter(|_| !run.is_empty()) {
                runs.extend([(at..run.start, Sense::Plain), (run.clone(), sense)]);
                at = run.end;
            }
        }
        runs.push((at..range.end, Sense::Plain));
        runs.retain(|(run, _)| !run.is_empty());
        runs
    }

    /// The text of `range`, with the [signs](Sense::signs) of its runs.
    pub fn plain_text(&self, range: Range<usize>) -> Cow<'_, str> {
        let with_signs = |(run, sense): &(Range<usize>, Sense)| {
            let [before, after] = sense.signs();
            [before, &self.text[run.clone()], after]
        };
        match &self.runs(range.clone())[..] {
            [(_, Sense::Plain)] => self.text[range].into(),
            runs => runs.iter().flat_map(with_signs).collect::<String>().into(),
        }
    }

    /// For each byte, whether it is no prose: code, a formula or the alt text of an image.
    pub fn code_bytes(&self) -> Vec<bool> {
        let mut bytes = vec![false; self.text.len()];
        for mark in &self.marks {
            if mark.style == Style::CODE || matches!(mark.style, Style::Math | Style::Image(_)) {
                bytes[mark.range.clone()].fill(true);
            }
        }
        bytes
    }

    /// A part of the text, with spaces for what is struck out, so that offsets stay as they are.
    pub fn standing_text(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        for (run, sense) in self.runs(range) {
            match sense {
                Sense::Struck => text.extend(run.map(|_| ' ')),
                _ => text.push_str(&self.text[run]),
            }
        }
        text
    }

    pub fn is_struck_at(&self, offset: usize) -> bool {
        self.marks.iter().any(|mark| mark.style == Style::STRUCK && mark.range.contains(&offset))
    }

    fn sense_of(&self, mark: &Mark) -> Option<Sense> {
        match mark.style {
            Style::STRUCK => Some(Sense::Struck),
            // A footnote's `[1]` is set apart by its brackets.
            Style::Element("sup") if !self.text[mark.range.clone()].starts_with('[') => {
                Some(Sense::Raised)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::Kind;

    #[test]
    fn any_part_of_a_leaf_keeps_its_signs() {
        let marks = [(0..7, "s"), (4..7, "strong"), (9..11, "sup"), (11..14, "sup")];
        let marks = marks.map(|(range, name)| Mark { range, style: Style::Element(name) }).into();
        let leaf = Leaf { marks, ..Leaf::plain(Kind::Paragraph, "was 900 210[1]") };
        assert_eq!(leaf.plain_text(0..14), "~~was 900~~ 2^10[1]");
        assert_eq!(leaf.plain_text(4..9), "~~900~~ 2");
        assert_eq!(leaf.plain_text(7..9), " 2");
    }
}
