//! Whether a file's front matter keeps it from being published.
//!
//! The mark is sought in the lines themselves, so that a slip of syntax publishes no draft.

use std::sync::LazyLock;

use regex::Regex;

use super::code::opening_fence;

static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let is = r#"["'“”]?\s*[:：=]\s*["'“”]?"#;
    let pattern = format!(
        r#"(?i)^\s*["'“”]?((draft|private){is}(true|yes|on|1|是)|publish(ed)?{is}(false|no|off|0|否))\b"#
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// Whether the front matter says `draft: true`, `private: true` or `publish: false`.
pub fn is_marked(text: &str) -> bool {
    let mut lines = after_opening_comments(text).lines().map(str::trim_end);
    let Some(fence) = lines.next().filter(|line| ["---", "+++"].contains(line)) else {
        return false;
    };
    let is_closing = |line: &str| line == fence || line == "...";
    let is_closed = lines.clone().any(is_closing);
    // A file may also open with a rule, and go on to show front matter in a block of code.
    let is_body = |line: &str| opening_fence(line).is_some() || !is_closed && line.is_empty();
    lines.take_while(|line| !is_closing(line) && !is_body(line)).any(|line| {
        let is_flow = line.trim_start().starts_with('{');
        line.split(|c| is_flow && "{,".contains(c)).any(|entry| MARK.is_match(entry))
    })
}

fn after_opening_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some((_, after)) = rest.strip_prefix("<!--").and_then(|open| open.split_once("-->")) {
        rest = after.trim_start();
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::is_marked;

    #[test]
    fn a_draft_is_known_however_its_mark_is_typed() {
        for text in [
            "---\ndraft:true\n---\n",
            "---\ndraft：true\n---\n",
            "---\n  draft: true\n---\n",
            "---\n{title: a, draft: true}\n---\n",
            "---\ndraft: true\n...\n",
            "---\nprivate: Yes # for now\n---\n",
            "+++\npublished=false\n+++\n",
            "---\ndraft: true\n\n# Never closed\n",
            "<!-- generated -->\n---\ndraft: true\n---\n",
        ] {
            assert!(is_marked(text), "{text}");
        }
    }

    #[test]
    fn talk_of_drafts_marks_none() {
        for text in [
            "---\ndraft: false\n---\ndraft: true\n",
            "---\ntitle: \"Hugo, draft: true\"\n---\n",
            "---\npublished: 2026-09-28\nprivate: only in part\n---\n",
            "---\n\n```yaml\ndraft: true\n```\n\n---\n",
        ] {
            assert!(!is_marked(text), "{text}");
        }
    }
}
