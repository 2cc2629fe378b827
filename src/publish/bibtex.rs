//! Papers as BibTeX entries that BibTeX can read and LaTeX can set, whatever their titles hold.

use chrono::Datelike;

use crate::base::ArxivId;
use crate::model::Wiki;
use crate::source::ArxivRecord;

/// Commands that arXiv's titles use outside formulas. Any other backslash is printed as one.
const TEXT_COMMANDS: [&str; 8] =
    ["emph", "textbf", "textit", "textrm", "textsc", "texttt", "LaTeX", "TeX"];

/// Letters such as the `{\L}` of `{\L}ukasz`.
const LETTERS: [&str; 13] =
    ["L", "l", "O", "o", "AA", "aa", "AE", "ae", "OE", "oe", "ss", "i", "j"];

/// A `.bib` file.
pub fn bibliography<'a>(wiki: &Wiki, papers: impl IntoIterator<Item = &'a ArxivId>) -> String {
    let entries: Vec<_> = papers.into_iter().map(|id| entry_of(wiki, id) + "\n").collect();
    entries.join("\n")
}

/// The entry for one paper. What the wiki does not know is left out.
pub fn entry_of(wiki: &Wiki, id: &ArxivId) -> String {
    let title = wiki.papers.get(id).and_then(|paper| paper.title.as_ref());
    entry(id, wiki.corpus.metadata.get(id), title.map(|(title, _)| title.as_str()))
}

/// Without arXiv's record, the entry has the team's name for the paper, and says so.
fn entry(id: &ArxivId, record: Option<&ArxivRecord>, team_title: Option<&str>) -> String {
    let arxiv_title = record.map(|record| &record.title).filter(|title| !title.is_empty());
    let title = arxiv_title.map(|title| from_tex(title)).or_else(|| team_title.map(from_plain));
    let authors: Vec<_> =
        record.iter().flat_map(|record| &record.authors).map(|name| author(name)).collect();
    let is_unchecked = arxiv_title.is_none() && title.is_some();
    let fields = [
        ("title", title.map(|title| format!("{{{title}}}"))),
        ("author", Some(authors.join(" and ")).filter(|authors| !authors.is_empty())),
        ("year", record.and_then(|record| record.published).map(|date| date.year().to_string())),
        ("eprint", Some(id.to_string())),
        ("archivePrefix", Some("arXiv".into())),
        ("primaryClass", record.and_then(|record| record.category.as_deref()).map(from_plain)),
        ("url", Some(format!("https://arxiv.org/abs/{id}"))),
        ("annote", is_unchecked.then(|| "The title is the wiki's, not arXiv's".into())),
    ];
    let lines: String = fields
        .into_iter()
        .filter_map(|(key, value)| Some(format!("  {key} = {{{}}},\n", value?)))
        .collect();
    format!("@misc{{arxiv:{id},\n{lines}}}")
}

/// Braces keep `Centre for Data and Society` one author, and its commas from reordering it.
fn author(name: &str) -> String {
    let has_and = name.split_whitespace().any(|word| word.eq_ignore_ascii_case("and"));
    if has_and || name.contains(',') { format!("{{{}}}", from_tex(name)) } else { from_tex(name) }
}

fn from_plain(text: &str) -> String {
    let mut out = String::new();
    text.chars().for_each(|c| push_literal(&mut out, c));
    out
}

/// BibTeX counts the brace of `\{` too, so a lone one has to be spelled as a word.
fn push_literal(out: &mut String, c: char) {
    match c {
        '&' | '%' | '#' | '$' | '_' => out.extend(['\\', c]),
        '{' => out.push_str("\\textbraceleft{}"),
        '}' => out.push_str("\\textbraceright{}"),
        '\\' => out.push_str("\\textbackslash{}"),
        '^' => out.push_str("\\textasciicircum{}"),
        '~' => out.push_str("\\textasciitilde{}"),
        _ => out.push(if c.is_control() { ' ' } else { c }),
    }
}

/// arXiv's text is TeX where its authors meant it so. `$O(n^2)$ for $5 & my_model` keeps its
/// formula, and becomes `$O(n^2)$ for \$5 \& my\_model`.
fn from_tex(text: &str) -> String {
    let with_braces = escaped_but_for_tex(text, true);
    if is_balanced(&with_braces) { with_braces } else { escaped_but_for_tex(text, false) }
}

fn escaped_but_for_tex(text: &str, keeps_braces: bool) -> String {
    let (mut out, mut rest) = (String::new(), text);
    while let Some(c) = rest.chars().next() {
        if let Some(brace @ ('{' | '}')) =
            rest.strip_prefix('\\').and_then(|rest| rest.chars().next())
        {
            push_literal(&mut out, brace);
            rest = &rest[2..];
            continue;
        }
        let markup = match c {
            '$' => formula(rest),
            '\\' => command(rest).filter(|command| keeps_braces || !command.ends_with('{')),
            '{' | '}' if keeps_braces => Some(&rest[..1]),
            _ => None,
        };
        match markup {
            Some(markup) => out.push_str(markup),
            None => push_literal(&mut out, c),
        }
        rest = &rest[markup.map_or(c.len_utf8(), str::len)..];
    }
    out
}

/// The formula that opens `text`, with its dollars.
fn formula(text: &str) -> Option<&str> {
    let (inner, after) = text[1..].split_once('$')?;
    let next = if inner.ends_with("US") { after.trim_start() } else { after };
    let goes_on = inner.ends_with(' ') || next.starts_with(|c: char| c.is_ascii_digit());
    let has_command = inner.split('\\').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    let is_price = inner.starts_with(|c: char| c.is_ascii_digit()) && goes_on && !has_command;
    let has_bare_sign = inner.replace("\\%", "").contains(['%', '#', '&']);
    let is_whole = !inner.is_empty() && !inner.ends_with('\\') && is_balanced(inner);
    (is_whole && !is_price && !has_bare_sign).then(|| &text[..inner.len() + 2])
}

/// The escape, accent or known command that opens `text`, with the brace of its argument.
fn command(text: &str) -> Option<&str> {
    let name = &text[1..];
    if name.starts_with(['&', '%', '#', '$', '_', '\'', '"', '`', '^', '~']) {
        return Some(&text[..2]);
    }
    let after = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let (name, has_argument) = (&name[..name.len() - after.len()], after.starts_with('{'));
    let is_accent = has_argument && ["c", "v", "u", "H", "k", "r"].contains(&name)
        || name == "c" && after.starts_with(" c");
    (is_accent || LETTERS.contains(&name) || TEXT_COMMANDS.contains(&name))
        .then(|| &text[..1 + name.len() + usize::from(has_argument)])
}

fn is_balanced(text: &str) -> bool {
    let depth = text.chars().try_fold(0_usize, |depth, c| match c {
        '{' => Some(depth + 1),
        '}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tex_is_kept_and_all_else_is_escaped() {
        for (title, expected) in [
            (r"$O(n^2)$ for $5 & my_model", r"$O(n^2)$ for \$5 \& my\_model"),
            (r"From $5 to $10, 9\% off", r"From \$5 to \$10, 9\% off"),
            (r#"\emph{Fast} G\"odel"#, r#"\emph{Fast} G\"odel"#),
            (r"{\L}ukasz S{\o}ren Fran\c cois", r"{\L}ukasz S{\o}ren Fran\c cois"),
            (r"\{a\}", r"\textbraceleft{}a\textbraceright{}"),
            (r"$2 \times $ or $2 log n$", r"$2 \times $ or $2 log n$"),
            (r"From $5 (9\% off) to $10", r"From \$5 (9\% off) to \$10"),
            (r"$5/h vs US$ 7", r"\$5/h vs US\$ 7"),
            (r"On \r or", r"On \textbackslash{}r or"),
            (r"C:\new {set", r"C:\textbackslash{}new \textbraceleft{}set"),
            (r"$x_{1$ \", r"\$x\_\textbraceleft{}1\$ \textbackslash{}"),
        ] {
            assert_eq!(from_tex(title), expected);
        }
    }

    #[test]
    fn any_text_leaves_the_braces_balanced() {
        let mut random = fastrand::Rng::with_seed(15);
        let pieces = ["{", "}", "\\", "$", "_", "\\emph", "\\c", "x", " ", "%", "1", "缓"];
        for _ in 0..5000 {
            let text: String = (0..8).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert!(is_balanced(&from_tex(&text)) && is_balanced(&from_plain(&text)), "{text}");
        }
    }

    #[test]
    fn an_and_inside_a_name_does_not_split_it() {
        assert_eq!(author("Centre for Data and Society"), "{Centre for Data and Society}");
        assert_eq!(author("Sandy Anderson"), "Sandy Anderson");
    }

    #[test]
    fn a_title_of_the_team_is_plain_text_and_says_whose_it_is() {
        let (id, _) = ArxivId::split("2609.27746").unwrap();
        let entry = entry(&id, None, Some("$KV$_set"));
        assert!(entry.contains(r"title = {{\$KV\$\_set}},") && entry.contains("not arXiv's"));
        assert!(!entry.contains("author"));
    }
}
