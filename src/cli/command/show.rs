//! `show` and `topics`, which answer questions and write nothing.

use std::io::{self, BufRead};

use rayon::prelude::*;

use crate::base::{Diagnostic, TopicConfig};
use crate::cli::arguments::{Show, ShowFormat};
use crate::cli::{Console, print, print_json};
use crate::model::distinct;
use crate::publish::{SiteOptions, bibliography, link};
use crate::source::Project;

pub fn show(project: Project, options: &Show, console: &mut Console) -> Result<(), Diagnostic> {
    let references = references(&options.references)?;
    let Some(site) = console.compile(project, SiteOptions::default())? else { return Ok(()) };
    console.progress("");
    let answers: Vec<_> = references.par_iter().map(|reference| site.answer(reference)).collect();
    match options.format {
        ShowFormat::Json => print_json(&answers),
        ShowFormat::Markdown => {
            let texts: Result<Vec<_>, _> =
                answers.iter().map(|answer| site.answer_as_markdown(answer)).collect();
            print(texts?.join("\n").trim_end())
        }
        ShowFormat::Bibtex => {
            for answer in answers.iter().filter(|answer| !answer.known) {
                console.say(&format!("The wiki has not seen `{}`.", answer.reference));
            }
            let papers = distinct(answers.iter().flat_map(|answer| &answer.papers));
            print(bibliography(&site.atlas.wiki, papers).trim_end())
        }
    }
}

/// The arguments, with the lines of standard input in place of `-`.
fn references(arguments: &[String]) -> Result<Vec<String>, Diagnostic> {
    let mut references = Vec::new();
    for argument in arguments {
        if argument != "-" {
            references.push(argument.trim().to_owned());
            continue;
        }
        for line in io::stdin().lock().lines() {
            let line = line.map_err(|error| Diagnostic::unreadable("standard input", &error))?;
            let reference = line.trim_start_matches('\u{feff}').trim();
            references.extend((!reference.is_empty()).then(|| reference.to_owned()));
        }
    }
    Ok(references)
}

pub fn topics(project: &Project, suggest: bool, console: &mut Console) -> Result<(), Diagnostic> {
    let wiki = link(project, &console.sink)?.wiki;
    console.flush();
    if console.errors > 0 {
        return Ok(());
    }
    if suggest {
        return print(TopicConfig::table(&wiki.suggest_topics()).trim_end());
    }
    if wiki.topics.is_empty() {
        console.say("site.toml has no [topics]. `livingwiki topics --suggest` offers some.");
        return Ok(());
    }
    let mut topics: Vec<_> = wiki.topics.iter().map(|(_, topic)| topic).collect();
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
