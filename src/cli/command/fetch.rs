//! `livingwiki fetch`.

use crate::base::{Code, Diagnostic, Sink};
use crate::cli::Console;
use crate::cli::arguments::Fetch;
use crate::cli::arxiv::{BATCH, Client};
use crate::publish::link;
use crate::source::{Metadata, Project};

/// How many of the ids that arXiv does not know are spelled out.
const IDS_NAMED: usize = 10;

pub fn run(project: &Project, options: &Fetch, console: &mut Console) -> Result<(), Diagnostic> {
    // A file that does not parse must stop us here, before it could be written over.
    let mut metadata = Metadata::read(project, &Sink::ignored())?;
    let atlas = link(project, &console.sink)?;
    console.flush();
    let missing: Vec<_> =
        atlas.wiki.papers.keys().filter(|id| metadata.get(id).is_none()).collect();

    let tell = |line: &str| console.say(line);
    let mut client = Client::new(&options.endpoint, &tell)?;
    for (batch, ids) in missing.chunks(BATCH).enumerate() {
        tell(&format!(
            "Fetching {}–{} of {}",
            batch * BATCH + 1,
            batch * BATCH + ids.len(),
            missing.len()
        ));
        let mut found = Vec::new();
        let outcome = client.fetch(ids, &mut found);
        if !found.is_empty() {
            found.into_iter().for_each(|(id, record)| metadata.insert(&id, record));
            metadata.save(project)?;
        }
        outcome?;
    }
    client.finish()?;

    let unknown: Vec<_> =
        missing.iter().filter(|id| metadata.get(id).is_none()).map(|id| id.as_str()).collect();
    if !unknown.is_empty() {
        let message = format!(
            "arXiv does not know {} of the ids: {}",
            unknown.len(),
            unknown[..unknown.len().min(IDS_NAMED)].join(", ")
        );
        console.sink.report(Diagnostic::new(
            Code::UnknownPaper,
            message,
            "look for a typo in them; a paper of today is listed tomorrow",
        ));
        console.flush();
    }
    console.say(&format!(
        "Added {} papers to {}",
        missing.len() - unknown.len(),
        project.config.metadata.value
    ));
    Ok(())
}
