//! `livingwiki topics`.

use crate::base::{Diagnostic, TopicConfig};
use crate::cli::{Console, print};
use crate::source::Project;

pub fn run(project: &Project, suggest: bool, console: &mut Console) -> Result<(), Diagnostic> {
    let Some(atlas) = console.link(project)? else { return Ok(()) };
    let wiki = atlas.wiki;
    if suggest {
        return print(TopicConfig::table(&wiki.topics().suggest(&wiki)).trim_end());
    }
    if wiki.listed_topics.is_empty() {
        console.say("site.toml has no [topics]. `livingwiki topics --suggest` offers some.");
        return Ok(());
    }
    let mut topics: Vec<_> = wiki.topics().iter().map(|(_, topic)| topic).collect();
    topics.sort_by_key(|topic| std::cmp::Reverse(topic.mention_count()));
    let lines = topics.into_iter().map(|topic| {
        let aliases = if topic.aliases.is_empty() {
            String::new()
        } else {
            format!(" ({})", topic.aliases.join(", "))
        };
        format!("{:>7}  {}{aliases}", topic.mention_count(), topic.name)
    });
    print(lines.collect::<Vec<_>>().join("\n"))
}
