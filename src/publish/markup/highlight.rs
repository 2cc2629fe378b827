//! Marks a code block's comments, strings, numbers, keywords and names, for the theme to colour.

use std::sync::LazyLock;

use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::parse::{Mark, Style};

/// Grammars are regular expressions, which crawl on minified code and on dumps.
const MAX_BLOCK_BYTES: usize = 40_000;
const MAX_LINE_BYTES: usize = 1000;

/// Loaded by the first block that needs them.
static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "code-comment"),
        ("string", "code-string"),
        ("constant", "code-constant"),
        ("keyword", "code-keyword"),
        ("storage", "code-keyword"),
        ("entity", "code-name"),
        ("support", "code-name"),
        ("variable.function", "code-name"),
        ("markup.inserted", "code-string"),
        ("markup.deleted", "code-keyword"),
    ];
    classes
        .into_iter()
        .filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class)))
        .collect()
});

/// `None` leaves the block plain, as for Mermaid or a language that we do not know.
pub fn marks(language: &str, code: &str) -> Option<Vec<Mark>> {
    let language = match language.to_ascii_lowercase().as_str() {
        _ if super::is_plain_language(language) => return None,
        "shell" | "console" => "bash",
        "cuda" | "cu" => "cpp",
        "jsonc" | "jsonl" => "json",
        _ => language,
    };
    if code.len() > MAX_BLOCK_BYTES || code.lines().any(|line| line.len() > MAX_LINE_BYTES) {
        return None;
    }
    let mut parser = ParseState::new(SYNTAXES.find_syntax_by_token(language)?);
    let (mut scopes, mut marks, mut start) = (ScopeStack::new(), Vec::<Mark>::new(), 0);
    for line in format!("{code}\n").split_inclusive('\n') {
        for (range, operation) in
            ScopeRangeIterator::new(&parser.parse_line(line, &SYNTAXES).ok()?, line)
        {
            scopes.apply(operation).ok()?;
            let range = start + range.start..(start + range.end).min(code.len());
            let class =
                |scope: &Scope| CLASSES.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
            let Some(&(_, class)) =
                scopes.as_slice().iter().rev().find_map(class).filter(|_| !range.is_empty())
            else {
                continue;
            };
            match marks.last_mut() {
                Some(last)
                    if last.range.end == range.start && last.style == Style::Class(class) =>
                {
                    last.range.end = range.end
                }
                _ => marks.push(Mark { range, style: Style::Class(class) }),
            }
        }
        start += line.len();
    }
    Some(marks)
}
