//! Refuses a text that is small enough in bytes, but holds too many things for 1 GiB of memory.
//!
//! Each passage, mark and reference costs some hundreds of bytes, however short it is written. So
//! before anything is parsed, this counts what could become one. `- **a** §1` counts six: its
//! line, `-`, `**` twice, the number, and the id that it ends.

use crate::base::{Code, Diagnostic, Position};
use crate::source::SourceFile;

const MAX_PIECES: usize = 600_000;

/// What may open a mark or a cell anywhere in a line.
const MARKUP: &[u8] = b"*_`$~=[]<|\\&";

/// What may open a container or a heading, before a line's first word.
const MARKERS: &[u8] = b">-+#";

/// The error for a file with too many pieces, at the line where they pass the limit.
pub fn too_many_pieces(file: &SourceFile) -> Option<Diagnostic> {
    // A letter counts for nothing, and no other byte for more than two, so most files need no counting.
    let may_count = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphabetic();
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|byte| u8::from(may_count(byte))).sum::<u8>();
    let signs = || {
        file.text.as_bytes().chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum::<usize>()
    };
    if file.text.len() <= MAX_PIECES / 2 || signs() < MAX_PIECES / 2 {
        return None;
    }
    let mut count = 0;
    let index = file.text.lines().position(|line| {
        count += pieces(line.trim_ascii().as_bytes());
        count > MAX_PIECES
    })?;
    let message =
        "this file passes the limit of 600,000 lines, markup signs, numbers and addresses here";
    let error = Diagnostic::new(Code::TooLarge, message, "split it, or list it under `exclude`");
    Some(error.at(&file.path, Position::line(index + 1)))
}

/// As much of a file as is sure to be within the limit.
pub fn start_of(file: &SourceFile) -> SourceFile {
    let text = &file.text[..file.text.floor_char_boundary(MAX_PIECES / 2)];
    SourceFile { path: file.path.clone(), text: text.to_owned() }
}

fn pieces(line: &[u8]) -> usize {
    let before_words =
        line.iter().take_while(|byte| !byte.is_ascii_alphabetic() && byte.is_ascii());
    let markers = before_words.filter(|byte| MARKERS.contains(byte)).count();
    let runs = line.chunk_by(|a, b| a == b || a.is_ascii_digit() && b.is_ascii_digit());
    let in_runs = runs.map(|run| match run[0] {
        b'0'..=b'9' => 1,
        b'|' => run.len(),
        // `**` is one sign.
        sign if MARKUP.contains(&sign) => run.len().div_ceil(2),
        _ => 0,
    });
    // A link with its backlink, as `D1` or `§1` makes, costs twice what a mark does.
    let opens_id = |byte: u8| byte.is_ascii_alphabetic() || "§".as_bytes().ends_with(&[byte]);
    let ids = line.windows(2).filter(|pair| opens_id(pair[0]) && pair[1].is_ascii_digit()).count();
    let addresses = memchr::memmem::find_iter(line, "://").count();
    usize::from(!line.is_empty()) + markers + in_runs.sum::<usize>() + ids + addresses
}

#[cfg(test)]
mod tests {
    use super::pieces;

    #[test]
    fn what_could_become_a_passage_mark_or_reference_counts() {
        for (line, count) in [
            ("", 0),
            ("前缀缓存 well-known", 1),
            ("- **a** §1", 6),
            ("|a||", 4),
            ("https://a.b 78.6", 4),
        ] {
            assert_eq!(pieces(line.as_bytes()), count, "{line}");
        }
    }
}
