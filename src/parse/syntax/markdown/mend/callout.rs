//! The callouts of MkDocs and VitePress, rewritten as Obsidian's.
//!
//! ```text
//! !!! warning "注意"        ::: warning 注意        > [!warning] 注意
//!     正文                  正文                    > 正文
//!                           :::
//! ```

use std::ops::Range;

use crate::parse::syntax::code::{CodeBlocks, indent, split_quotes};
use crate::parse::syntax::rewrite::{LineEdit, Rewritten};

const DEEPEST: usize = 4;

struct Opening<'a> {
    kind: &'a str,
    /// `-` for a closed fold, and `+` for an open one.
    fold: &'a str,
    title: &'a str,
    is_fenced: bool,
}

pub fn mend(text: &mut Rewritten) {
    for _ in 0..DEEPEST {
        if !text.has_any(&["!!! ", "??? ", "???+ ", ":::"]) {
            return;
        }
        text.apply(mend_outermost);
    }
}

fn mend_outermost(lines: &[&str]) -> Vec<LineEdit> {
    let (mut edits, mut code, mut next) = (Vec::new(), CodeBlocks::default(), 0);
    // Once one fence is found to have no end, so have all that follow it.
    let mut may_close = true;
    for (index, line) in lines.iter().enumerate() {
        if index < next || code.holds(line) {
            continue;
        }
        let text = split_quotes(line).1.trim_start();
        let prefix = &line[..line.len() - text.len()];
        let Some(Opening { kind, fold, title, is_fenced }) = opening(text.trim_end()) else {
            continue;
        };
        let inside = |at: usize| {
            lines[at]
                .strip_prefix(prefix)
                .or((lines[at].trim_end() == prefix.trim_end()).then_some(""))
        };
        let below = index + 1..lines.len();
        let end = if is_fenced {
            may_close.then(|| closing_fence(below, inside)).flatten()
        } else {
            Some(end_of_indented(below, inside))
        };
        may_close &= end.is_some();
        let Some(end) = end else { continue };
        let mut mended = vec![format!("{prefix}> [!{kind}]{fold} {title}")];
        let body = (index + 1..end).filter_map(inside);
        let margin = if is_fenced {
            0
        } else {
            body.clone().filter(|line| !line.trim().is_empty()).map(margin_of).min().unwrap_or(0)
        };
        mended.extend(
            body.map(|line| format!("{prefix}> {}", line.get(margin..).unwrap_or_default())),
        );
        // A blank line keeps what follows out of the quote.
        match mended.last_mut() {
            Some(last) if !is_fenced => last.extend(["\n", prefix]),
            _ => mended.push(prefix.to_owned()),
        }
        next = index + mended.len();
        edits.extend((index..).zip(mended).map(|(at, line)| LineEdit::replace(at, line)));
    }
    edits
}

fn margin_of(line: &str) -> usize {
    if line.starts_with('\t') {
        1
    } else {
        line.bytes().take(4).take_while(|&byte| byte == b' ').count()
    }
}

fn opening(text: &str) -> Option<Opening<'_>> {
    let signs = [("!!! ", ""), ("???+ ", "+"), ("??? ", "-"), (":::", "")];
    let (rest, fold) =
        signs.into_iter().find_map(|(sign, fold)| Some((text.strip_prefix(sign)?, fold)))?;
    let (is_fenced, rest) = (text.starts_with(':'), rest.trim_start_matches([':', ' ']));
    let (kind, title) = rest
        .split_at(rest.find(|c: char| !c.is_ascii_alphabetic() && c != '-').unwrap_or(rest.len()));
    let title = title.trim();
    let unwrapped = [('"', '"'), ('“', '”'), ('[', ']')]
        .into_iter()
        .find_map(|(opening, closing)| title.strip_prefix(opening)?.strip_suffix(closing));
    // `!!! do not run this` is a sentence.
    let is_callout = !kind.is_empty() && (is_fenced || title.is_empty() || unwrapped.is_some());
    let fold = if kind == "details" { "-" } else { fold };
    is_callout.then_some(Opening { kind, fold, title: unwrapped.unwrap_or(title), is_fenced })
}

fn closing_fence<'a>(
    below: Range<usize>,
    inside: impl Fn(usize) -> Option<&'a str>,
) -> Option<usize> {
    let (mut depth, mut code) = (1, CodeBlocks::default());
    for at in below {
        let line = inside(at)?;
        if !code.holds(line) && line.trim_start().starts_with(":::") {
            depth =
                if line.trim().bytes().all(|byte| byte == b':') { depth - 1 } else { depth + 1 };
        }
        if depth == 0 {
            return Some(at);
        }
    }
    None
}

fn end_of_indented<'a>(below: Range<usize>, inside: impl Fn(usize) -> Option<&'a str>) -> usize {
    let start = below.start;
    let lines = below.map_while(|at| {
        Some((at, inside(at).filter(|line| line.trim().is_empty() || indent(line) >= 2)?))
    });
    lines.filter(|(_, line)| !line.trim().is_empty()).last().map_or(start, |(at, _)| at + 1)
}
