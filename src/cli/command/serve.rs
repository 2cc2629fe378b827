//! `livingwiki serve`.

use crate::base::Diagnostic;
use crate::cli::Console;
use crate::cli::arguments::Serve;
use crate::cli::serve::{self, Server};
use crate::source::Project;

pub fn run(project: &Project, options: &Serve, console: &mut Console) -> Result<(), Diagnostic> {
    let server = Server::bind(options.port)?;
    let mut url = Some(server.url());
    serve::run(&project.worktree.root, server, |problems| {
        console.errors = 0;
        console.sink.report_all(problems);
        console.flush();
        match url.take() {
            Some(url) => {
                console.say(&format!("Serving {url} (Ctrl-C stops)"));
                if options.open && open::that_detached(&url).is_err() {
                    console.say("No browser could be started. Open the address above.");
                }
            }
            None if console.errors > 0 => console.say("Still showing the last site that built."),
            None => console.say("Rebuilt."),
        }
    })
}
