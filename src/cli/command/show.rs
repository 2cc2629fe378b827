//! `livingwiki show`.

use std::io::{self, BufRead};

use rayon::prelude::*;

use crate::base::{Diagnostic, distinct};
use crate::cli::arguments::{Show, ShowFormat};
use crate::cli::{Console, print, print_json};
use crate::publish::{SiteOptions, bibliography};
use crate::source::Project;

pub fn run(project: Project, options: &Show, console: &mut Console) -> Result<(), Diagnostic> {
    let references = references(&options.references)?;
    let Some(site) = console.compile(project, SiteOptions::default())? else { return Ok(()) };
    console.progress("");
    let answers: Vec<_> = references.par_iter().map(|reference| site.answer(reference)).collect();
    for remark in answers.iter().filter_map(|answer| answer.remark.as_ref()) {
        console.say(remark);
    }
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
