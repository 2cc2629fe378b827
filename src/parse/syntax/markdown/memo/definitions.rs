//! The definitions of links and footnotes, which give a block meaning from elsewhere in its file.
//!
//! A block that says `见 [论文][kv]` is parsed with the line `[kv]: https://…` after it, and so has to
//! be parsed again only when it or that line changes.

use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;
use rustc_hash::FxHashMap;

/// A line that is certainly the whole definition of a link, or the start of a footnote.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let link = r#"\[(?<link>[^\[\]\\^][^\[\]\\]{0,200})\]: +[^\s<>()\\]+(?: +"[^"\\]*")? *$"#;
    let footnote = r"\[(?<footnote>\^[^\[\]\\\s]+)\]:";
    Regex::new(&format!("^(?:{link}|{footnote})")).expect("the pattern is valid")
});

/// By the letters and digits of its label, a line that stands for each definition.
#[derive(Default)]
pub struct Definitions(FxHashMap<String, String>);

impl Definitions {
    /// `None` if some line may be a definition, but only a parser could tell.
    pub fn find(blocks: &[&str]) -> Option<Self> {
        let mut definitions = Self::default();
        for block in blocks.iter().filter(|block| memmem::find(block.as_bytes(), b"]:").is_some()) {
            definitions.add_from(block)?;
        }
        Some(definitions)
    }

    fn add_from(&mut self, block: &str) -> Option<()> {
        // A link's definition cannot interrupt a paragraph, and nothing is defined in code or HTML.
        let (mut may_define_link, mut may_be_verbatim) = (true, false);
        let mut follows_link = false;
        for line in block.lines() {
            let content =
                line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c));
            may_be_verbatim |= ["```", "~~~", "<"].iter().any(|opener| content.starts_with(opener));
            // A title may stand on the next line, and a table's rule makes the line above a header.
            if follows_link && !line.is_empty() && !line.starts_with('[') {
                return None;
            }
            let found = DEFINITION.captures(line).filter(|_| !may_be_verbatim);
            let link =
                found.as_ref().and_then(|found| found.name("link")).filter(|_| may_define_link);
            let footnote = found.as_ref().and_then(|found| found.name("footnote"));
            if let Some(label) = link.or(footnote) {
                let stand_in =
                    if link.is_some() { line.into() } else { format!("[{}]: .", label.as_str()) };
                // Which of two definitions wins is the parser's to say.
                if label.as_str().trim().is_empty()
                    || self.0.insert(key(label.as_str()), stand_in).is_some()
                {
                    return None;
                }
            }
            let rest =
                if footnote.is_some() { line.split_once("]:")?.1.trim_start() } else { content };
            if link.is_none() && may_end_a_label(rest) {
                return None;
            }
            follows_link = link.is_some();
            may_define_link = follows_link || line.is_empty();
        }
        Some(())
    }

    /// The definitions that a block may use, as Markdown.
    pub fn used_by(&self, block: &str) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        let labels = block.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        let mut lines: Vec<_> = labels.filter_map(|label| self.0.get(&key(label))).collect();
        lines.sort_unstable();
        lines.dedup();
        lines.into_iter().flat_map(|line| ["\n", line, "\n"]).collect()
    }
}

/// Whether a line's `]:` may close a label that opens this line or an earlier one. That of
/// `a[0]: first` does not.
fn may_end_a_label(content: &str) -> bool {
    content
        .split_once("]:")
        .is_some_and(|(before, _)| before.starts_with('[') || !before.contains('['))
}

/// Labels that Markdown takes for the same have the same key.
fn key(label: &str) -> String {
    let kept = label.chars().filter(|&c| c.is_alphanumeric() || c == '^');
    kept.flat_map(char::to_lowercase).flat_map(char::to_uppercase).collect()
}
