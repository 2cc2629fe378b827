//! What formulas that were copied from papers say about their numbers, which KaTeX would refuse.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Drops each `\label{tp}`, which shows nothing, and writes `\eqref{tp}` as the label's name.
pub fn without_labels(tex: &str) -> String {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\(label|eqref|ref)\s*\{([^{}]*)\}").expect("the pattern is valid")
    });
    let replaced = COMMAND.replace_all(tex, |found: &Captures| match &found[1] {
        "label" => " ".to_owned(),
        _ => format!("\\text{{({})}}", found[2].replace('_', "\\_")),
    });
    replaced.into_owned()
}

/// Whether it has a numbered environment or a tag, which only a displayed formula may have.
pub fn needs_display(tex: &str) -> bool {
    let mut environments =
        tex.split("\\begin{").skip(1).filter_map(|rest| rest.split(['}', '*']).next());
    tex.contains("\\tag")
        || environments
            .any(|name| ["align", "alignat", "equation", "gather", "split"].contains(&name))
}
