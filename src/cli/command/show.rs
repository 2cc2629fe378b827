//! `livingwiki show`.

use std::io::{self, BufRead};
use std::num::NonZeroUsize;

use crate::base::{Diagnostic, distinct};
use crate::cli::arguments::{Show, ShowFormat};
use crate::cli::{Console, print};
use crate::publish::{AnswerFormat, Asked, SiteOptions, bibliography, fit_text};
use crate::source::Project;

pub fn run(project: Project, options: &Show, console: &mut Console) -> Result<(), Diagnostic> {
    let references = references(&options.references)?;
    let Some(site) = console.open(project, SiteOptions::default())? else { return Ok(()) };
    let answers = site.answers(&references);
    for remark in answers.iter().filter_map(|answer| answer.remark.as_ref()) {
        console.say(remark);
    }
    let asked = |format| Asked {
        format,
        only_text: options.text,
        max_bytes: options.max_bytes.map(NonZeroUsize::get),
    };
    match options.format {
        ShowFormat::Json => print(site.write_answers(answers, asked(AnswerFormat::Json))?),
        ShowFormat::Markdown => print(site.write_answers(answers, asked(AnswerFormat::Markdown))?),
        ShowFormat::Bibtex => {
            for answer in answers.iter().filter(|answer| !answer.known) {
                console.say(&format!("The wiki has not seen `{}`.", answer.reference));
            }
            let papers = distinct(answers.iter().flat_map(|answer| &answer.papers));
            let entries = bibliography(&site.atlas.wiki, papers);
            match options.max_bytes {
                Some(most) => print(fit_text(&entries, most.get() - 1, 1, site.words())),
                None => print(entries.trim_end()),
            }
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
