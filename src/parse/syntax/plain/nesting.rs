//! Gives back the indent that flattening took from sub-lists.
//!
//! ```text
//! • 关键数据：                • 关键数据：
//! • prefill 提速 1.9×    →      • prefill 提速 1.9×
//! • 局限：需要对齐            • 局限：需要对齐
//! ```
//!
//! A bullet that ends in a colon takes those after it, up to the next labelled one. Its own may have
//! labels too, as `• Keys：int8` under `• 方案：`, where their script sets them apart from it.

use super::line::Line;
use crate::parse::syntax::is_cjk;
use crate::parse::syntax::phrase::Field;

/// How a label is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    /// `适用场景`.
    Chinese,
    /// `相比 Prefix Caching`.
    ChineseFirst,
    /// `KV 内存`.
    LatinFirst,
}

pub fn restore(lines: &mut [Line]) {
    let mut index = 0;
    while let Some((opener, after)) = lines[index..].split_first_mut() {
        let count = if opens_list(opener) { count_children(opener, after) } else { 0 };
        after[..count].iter_mut().for_each(|child| child.indent += 1);
        index += 1 + count;
    }
}

fn opens_list(line: &Line) -> bool {
    line.marker.is_some() && line.text.ends_with(['：', ':'])
}

fn count_children(opener: &Line, after: &[Line]) -> usize {
    // A list that still has its indent needs nothing, and an empty line ends one.
    let Some(first) = after.first().filter(|first| first.indent == opener.indent) else { return 0 };
    let child_script =
        script(first.text).filter(|&child| child != script(opener.text).unwrap_or(Script::Chinese));
    let is_child = |line: &&Line| {
        let is_unlabelled = !opens_list(line)
            && script(line.text).is_none_or(|script| Some(script) == child_script);
        line.marker.is_some()
            && !line.follows_blank
            && (line.indent > opener.indent || line.indent == opener.indent && is_unlabelled)
    };
    after.iter().take_while(is_child).count()
}

/// That of the label that opens a bullet, if it has one.
fn script(text: &str) -> Option<Script> {
    let label = Field::parse(text)?.label;
    let label = label.split(['(', '（']).next()?.trim_matches(|c: char| !c.is_alphanumeric());
    Some(if label.chars().all(is_cjk) {
        Script::Chinese
    } else if label.starts_with(is_cjk) {
        Script::ChineseFirst
    } else {
        Script::LatinFirst
    })
}
