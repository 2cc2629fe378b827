//! The `[topics]` table of `site.toml`.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::{Spanned, Value};
use unicode_normalization::UnicodeNormalization;

use super::toml_string;

/// A name that gets a page, and its other spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TopicConfig {
    pub name: String,
    pub aliases: Vec<String>,
}

/// The table as written.
pub type WrittenTopics = BTreeMap<Spanned<String>, Value>;

/// What is wrong with one line of the table.
pub struct TopicFault {
    pub span: Range<usize>,
    pub message: String,
    pub help: &'static str,
}

impl TopicConfig {
    /// Its name, then its aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str)
    }

    /// A `[topics]` table, to paste into `site.toml`.
    pub fn table(topics: &[Self]) -> String {
        let mut table = String::from("[topics]\n");
        for Self { name, aliases } in topics {
            let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            let aliases: Vec<_> = aliases.iter().map(|alias| toml_string(alias)).collect();
            let key = if is_bare { name.clone() } else { toml_string(name) };
            table += &format!("{key} = [{}]\n", aliases.join(", "));
        }
        table
    }

    /// The topics in the order of the file.
    pub(super) fn check_all(written: WrittenTopics) -> Result<Vec<Self>, TopicFault> {
        let mut lines: Vec<_> = written.into_iter().collect();
        lines.sort_by_key(|(name, _)| name.span().start);
        let mut owners: BTreeMap<String, String> = BTreeMap::new();
        let mut topics = Vec::new();
        for (name, aliases) in lines {
            let fault = |message, help| TopicFault { span: name.span(), message, help };
            // A line that is added at the end of the file lands in this table.
            let is_list = aliases.as_array().is_some_and(|values| !values.is_empty());
            if is_list && ["notes", "exclude", "briefings"].contains(&name.get_ref().as_str())
                || name.get_ref() == "base_url"
            {
                let message = format!("`{name}` is a setting, but stands among the topics");
                return Err(fault(message, "move it above [topics]"));
            }
            let topic = Self::read(name.get_ref(), &aliases).ok_or_else(|| {
                let message = format!("the topic `{name}` needs a list of its other spellings");
                fault(
                    message,
                    "write `vLLM = []`, and quote a name with a dot: `\"llama.cpp\" = []`",
                )
            })?;
            for spelling in topic.spellings() {
                if !spelling.contains(char::is_alphanumeric) {
                    let message = format!("the spelling `{spelling}` has no letter or digit");
                    return Err(fault(message, "remove it"));
                }
                if let Some(owner) = owners.get(spelling) {
                    let message = format!("`{spelling}` is already a spelling of `{owner}`");
                    return Err(fault(message, "keep it under one topic"));
                }
            }
            owners.extend(topic.spellings().map(|spelling| (spelling.into(), topic.name.clone())));
            topics.push(topic);
        }
        Ok(topics)
    }

    fn read(name: &str, aliases: &Value) -> Option<Self> {
        let tidy =
            |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        let aliases = aliases.as_array()?.iter().map(|alias| alias.as_str().map(tidy));
        Some(Self { name: tidy(name), aliases: aliases.collect::<Option<_>>()? })
    }
}
