//! Rewrites what models and Obsidian write into what CommonMark reads as they meant it.
//!
//! Each step sees the lines, leaves code alone, and changes only signs and white space.

mod callout;
mod formula;
mod inline;
mod list;
mod row;

pub use self::callout::mend as mend_callouts;
use crate::parse::syntax::code::{CodeBlocks, opening_fence};
use crate::parse::syntax::rewrite::Rewritten;

pub fn mend(text: &mut Rewritten) {
    if text.has_any(&["$$", "\\(", "\\[", "\\begin{"]) {
        text.apply(formula::mend);
    }
    if text.has_any(&["\n ", ">  "]) {
        text.apply(list::mend);
    }
    if text.has_any(&["-|", "- |", ":|", ": |"]) {
        text.apply(row::mend);
    }
    if inline::has_spaced_path(&text.text) {
        text.apply(inline::mend_paths);
    }
    if text.has_any(&["^["]) {
        text.apply(inline::mend_footnotes);
    }
}

/// A model's answer that was saved with its `markdown` fence, without that fence. Its lines stay.
pub fn unfenced(text: &str) -> Option<String> {
    let (opening, rest) = text.trim_start().split_once('\n')?;
    let (sign, length) = opening_fence(opening)?;
    let language = opening[length..].trim().to_ascii_lowercase();
    let (inside, closing) = rest.trim_end().rsplit_once('\n')?;
    let is_closed = closing.len() >= length && closing.bytes().all(|byte| byte == sign);
    if !is_closed || !["markdown", "md"].contains(&language.as_str()) {
        return None;
    }
    // Where the fences inside do not pair up, the first and the last belong to two blocks.
    let mut code = CodeBlocks::default();
    inside.lines().for_each(|line| _ = code.holds(line));
    let lines_before = text[..text.len() - rest.len()].matches('\n').count();
    (!code.is_fenced()).then(|| format!("{}{inside}\n", "\n".repeat(lines_before)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(written: &str, meant: &str) {
        let mut text = Rewritten::new(written);
        mend(&mut text);
        assert_eq!(text.text.trim_end(), meant);
    }

    #[test]
    fn a_formula_over_several_lines_becomes_one() {
        check("$$\nT\n=\n\n- b\n$$\n后", "$$ T = - b $$\n后");
        check("> \\[\n> a\n> + b\n> \\]", "> $$ a + b $$");
        check("- 得 $$a =\n  + b$$ 即可", "- 得 $$a = + b$$ 即可");
        check("\\begin{align}\na\n\\end{align}", "$$\\begin{align} a \\end{align}$$");
        check("价格 $$\n- 贵\n- 价格 $$", "价格 $$\n- 贵\n- 价格 $$");
    }

    #[test]
    fn escaped_brackets_are_a_formula_only_around_math() {
        check(r"为 \( 2 d \) 字节，\[T = \frac{B}{t}\]", r"为 $`2 d`$ 字节，$$T = \frac{B}{t}$$");
        for text in [r"\[1\] \(注\) \(see above\) \[x\] \(2024\) \[a\_b\]", r"`\(x\)` \\(x\\)"] {
            check(text, text);
        }
    }

    #[test]
    fn a_shallow_sub_list_is_indented_under_its_item() {
        check(
            "1. 甲\n  - 乙\n    - 丙\n2. 丁\n  1. 戊\n  2. 己",
            "1. 甲\n   - 乙\n     - 丙\n2. 丁\n   1. 戊\n   2. 己",
        );
        check("1. 甲\n  2. 乙\n\n```\n1. a\n  - b\n```", "1. 甲\n  2. 乙\n\n```\n1. a\n  - b\n```");
    }

    #[test]
    fn a_bar_in_code_or_math_splits_no_cell() {
        check("|a|b|\n|-|-|\n|$p(y|x)$|`a|b`|", "|a|b|\n|-|-|\n|$p(y\\|x)$|`a\\|b`|");
        check("|$|x|$|b|\n|-|-|\n|[[n|名]]|c|", "|$\\|x\\|$|b|\n|-|-|\n|[[n\\|名]]|c|");
        check("|a|b|\n|-|-|\n|$3|$4|多|\n|`|`|", "|a|b|\n|-|-|\n|$3|$4|多|\n|`|`|");
    }

    #[test]
    fn only_a_fence_around_the_whole_file_is_taken_off() {
        assert_eq!(
            unfenced("```md\n# 题\n```sh\nls\n```\n```\n").unwrap(),
            "\n# 题\n```sh\nls\n```\n"
        );
        assert_eq!(unfenced("```md\n# 题\n```\n文\n```sh\nls\n```\n"), None);
    }
}
