//! Takes Obsidian's `%%comments%%` out of a text before it is parsed, so nothing can show them.
//!
//! | Written | Read as |
//! |---|---|
//! | `吞吐%%待核实%%翻倍` | `吞吐翻倍` |
//! | `%%` on a line, then any blocks, then `%%` | Nothing, not even a blank line |
//! | `100%% 与 5%%`, `` `%%cython` ``, `%%time 与 %%timeit` | The same |

use super::code::{CodeBlocks, find_in_prose, split_quotes};
use super::rewrite::{LineEdit, Rewritten};

pub const SIGN: &str = "%%";

/// Jupyter's commands, which notes on code name in prose.
const MAGICS: [&str; 7] = ["bash", "capture", "prun", "sh", "time", "timeit", "writefile"];

/// A line's index, and an offset in it.
type Spot = (usize, usize);

/// Gives the index of the line on which a comment opens that never ends, and so hides the rest.
/// In flattened text, indentation marks no code.
pub fn remove(text: &mut Rewritten, is_flattened: bool) -> Option<usize> {
    let mut unclosed = None;
    if text.has_any(&[SIGN]) {
        text.apply(|lines| edits(lines, is_flattened, &mut unclosed));
    }
    unclosed
}

fn edits(lines: &[&str], is_flattened: bool, unclosed: &mut Option<usize>) -> Vec<LineEdit> {
    let mut edits = Vec::new();
    let mut code = CodeBlocks::default();
    let mut index = 0;
    while let Some(line) = lines.get(index) {
        let first = index;
        let is_code = code.holds(if is_flattened { line.trim_start() } else { line });
        if !is_code && line.contains(SIGN) {
            let (mut kept, mut from) = (String::new(), 0);
            while let Some(start) =
                keep_prose(&lines[index][from..], &lines[index + 1..], &mut kept)
            {
                let start = from + start;
                let opens_block = split_quotes(&kept).1.trim().is_empty();
                if let Some(end) = find_end(lines, (index, start), opens_block) {
                    (index, from) = end;
                } else if opens_block {
                    *unclosed = Some(index);
                    index = lines.len() - 1;
                    break;
                } else {
                    kept.push_str(&lines[index][start..]);
                    break;
                }
            }
            if kept != *line || index > first {
                let text = (!split_quotes(&kept).1.trim().is_empty()).then_some(kept);
                edits.push(LineEdit { lines: first..index + 1, text });
            }
        }
        index += 1;
    }
    edits
}

/// Copies a line without the comments that end on it. Stops at one that does not, and says where.
fn keep_prose(line: &str, later: &[&str], kept: &mut String) -> Option<usize> {
    let follows_digit = |at: usize| line[..at].ends_with(|c: char| c.is_ascii_digit());
    let signs = find_in_prose(line, SIGN);
    let mut from = 0;
    for (index, &start) in signs.iter().enumerate() {
        // After a digit it is a percent sign, unless it plainly has a partner: `v3.2%%待核实%%`.
        let is_paired = signs.get(index + 1).is_some_and(|&end| {
            let opens_word = |at: usize| line[at + SIGN.len()..].starts_with(char::is_alphanumeric);
            let are_even = (signs.len() - index).is_multiple_of(2);
            !follows_digit(end) && (are_even || opens_word(start) && !opens_word(end))
        });
        if start < from || follows_digit(start) && !is_paired || is_magic(&line[start..], later) {
            continue;
        }
        kept.push_str(&line[from..start]);
        let inside = start + SIGN.len();
        let Some(length) = line[inside..].find(SIGN) else { return Some(start) };
        from = inside + length + SIGN.len();
    }
    kept.push_str(&line[from..]);
    None
}

/// Whether the sign that opens `text` is Jupyter's. `%%time to check%%` is a comment, since it ends.
fn is_magic(text: &str, later: &[&str]) -> bool {
    let names_one = |after: &str| {
        MAGICS
            .contains(&after.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default())
    };
    let rest = &text[SIGN.len()..];
    let next_sign =
        || [rest].into_iter().chain(later.iter().copied()).find_map(|line| line.split_once(SIGN));
    names_one(rest) && next_sign().is_none_or(|(_, after)| names_one(after))
}

/// Where a comment ends that goes on past its line. One that opens amid text may be a stray sign,
/// as in `printf("%d%%")`. It passes a blank line only if its end is the end of a line.
fn find_end(lines: &[&str], (first, start): Spot, opens_block: bool) -> Option<Spot> {
    let mut later = lines.iter().enumerate().skip(first + 1);
    let (last, at) = later.find_map(|(index, line)| Some((index, line.find(SIGN)?)))?;
    let end = at + SIGN.len();
    let is_in_word = lines[first][..start].ends_with(|c: char| c.is_ascii_alphanumeric());
    let is_one_paragraph = lines[first..last].iter().all(|line| !line.trim().is_empty());
    let has_partner = lines[last].matches(SIGN).count().is_multiple_of(2);
    let fits =
        !is_in_word && !has_partner && (is_one_paragraph || lines[last][end..].trim().is_empty());
    (opens_block || fits).then_some((last, end))
}

#[cfg(test)]
mod tests {
    use crate::parse::syntax::rewrite::Rewritten;

    fn shown(text: &str) -> String {
        let mut text = Rewritten::new(text);
        super::remove(&mut text, false);
        text.text.trim_end().to_owned()
    }

    #[test]
    fn comments_leave_no_trace() {
        for (written, left) in [
            ("甲%%私%%乙 %% 私 %%丙", "甲乙 丙"),
            ("v3.2%%私%%，100%%，%%涨了 5%%", "v3.2，100%%，"),
            ("甲\n%%\n## 私\n\n```\n%%\n乙 %%私%%", "甲\n乙"),
            ("| a |\n%% | 私 | %%\n| b |", "| a |\n| b |"),
            ("> 甲\n> %%\n> 私\n> %%\n> 乙", "> 甲\n> 乙"),
            ("甲 %%私\n私%% 乙", "甲  乙"),
            ("甲%%time to check%%乙%%time to\ngo%%", "甲乙"),
            ("甲 %%私\n\n私%%\n乙", "甲 \n乙"),
            ("- 甲\n\n    %%私 `码`%%\n- 乙", "- 甲\n\n- 乙"),
            ("> ```\n> 码\n\n%%私%%", "> ```\n> 码"),
            ("甲\n\n%% 没有结束\n私", "甲"),
        ] {
            assert_eq!(shown(written), left, "{written}");
        }
    }

    #[test]
    fn code_and_percent_signs_are_no_comments() {
        for text in [
            "100%% 与 5%%",
            "`%%time` 与 `%%bash`",
            "Use %%time, and then %%timeit.",
            "%%time 测一次。\n\n要点\n\n%%timeit 测多次。",
            "```mermaid\n%% 图 %%\n```",
            "- ~~~\n  %%time\n  ~~~",
            "甲\n\n    %%time",
            "printf(\"%d%%\")\n\n和 %s%%",
            "\\%%甲\\%%",
        ] {
            assert_eq!(shown(text), text);
        }
    }
}
