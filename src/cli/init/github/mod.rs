//! The workflows of `init --ci github`.

mod branches;

use std::path::Path;

use self::branches::{default_branch, remote_commit};

use crate::base::{Code, Diagnostic, Printable, toml_string};
use crate::source::Repository;

const FILES: [(&str, &str); 8] = [
    ("workflows/wiki.yml", include_str!("wiki.yml")),
    ("workflows/wiki-preview.yml", include_str!("wiki-preview.yml")),
    ("livingwiki/action.yml", include_str!("action.yml")),
    ("livingwiki/destination.sh", include_str!("destination.sh")),
    ("livingwiki/install.sh", include_str!("install.sh")),
    ("livingwiki/pages.sh", include_str!("pages.sh")),
    ("livingwiki/publish.sh", include_str!("publish.sh")),
    ("livingwiki/submodules.sh", include_str!("submodules.sh")),
];

/// What the workflows must know of one repository.
pub struct Workflows {
    /// What leads from the top of the repository to the site's root.
    prefix: String,
    branch: String,
    /// Without one, they read the repository variable `LIVINGWIKI_GIT`.
    source: Option<Source>,
}

/// Where the workflows install livingwiki from.
struct Source {
    url: String,
    revision: String,
}

impl Workflows {
    /// `source` is `URL` or `URL#REVISION`.
    pub fn new(root: &Path, source: Option<&str>) -> Result<Self, Diagnostic> {
        let repository = Repository::at_head(root);
        let source = source.map(|source| Source::pinned(source, &repository)).transpose()?;
        Ok(Self { prefix: repository.prefix(), branch: default_branch(&repository), source })
    }

    /// Each file by its path from the site's root. They belong at the top of the repository.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let (source, revision) = match &self.source {
            Some(source) => (toml_string(&source.url), toml_string(&source.revision)),
            None => ("${{ vars.LIVINGWIKI_GIT }}".into(), toml_string("")),
        };
        let top = "../".repeat(self.prefix.matches('/').count());
        let file = |(path, text): (&str, &str)| {
            let text = text
                .replace("@ROOT@", &toml_string(&format!("./{}", self.prefix)))
                .replace("@BRANCH@", &toml_string(&self.branch))
                .replace("@SOURCE@", &source)
                .replace("@REVISION@", &revision);
            (format!("{top}.github/{path}"), text.into_bytes())
        };
        FILES.map(file).into()
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let message = "the workflows will fail until they know where to install livingwiki from";
        let help = "delete them, and run this again with `--source URL`. Or set the repository \
            variable LIVINGWIKI_GIT to livingwiki's git URL, which pull requests from forks do not get";
        self.source.is_none().then(|| Diagnostic::new(Code::NoSource, message, help))
    }

    /// What was chosen, and what is left to do.
    pub fn advice(&self) -> String {
        let source = self.source.as_ref().map_or(String::new(), |Source { url, revision }| {
            format!("They install livingwiki from {url} at {revision}.\n")
        });
        let advice = format!(
            "The workflows publish the branch `{}`. If that is not the default branch, correct wiki.yml.\n\
             {source}\
             Then commit .github/ and push. Each run's summary says where the wiki is.\n\n\
             A public repository's wiki goes to the branch `gh-pages`: let Pages serve it.\n\
             A private repository's wiki goes to the branch `site`, for you to host behind a sign-in:\n\
             see \"Hosting privately\" in livingwiki's docs/publishing.md. It goes to a branch that Pages serves\n\
             only if GitHub reports that the Pages site is private, or if you set the repository variable\n\
             LIVINGWIKI_PUBLISH_TO_EVERYONE to `true`.",
            self.branch
        );
        Printable(&advice).to_string()
    }
}

impl Source {
    /// Without a revision, takes the commit of this release, or else the newest.
    fn pinned(written: &str, repository: &Repository) -> Result<Self, Diagnostic> {
        let host = written.split_once("://").and_then(|(_, rest)| rest.split('/').next());
        if written.starts_with("http") && host.is_some_and(|host| host.contains('@')) {
            let help = "leave them out, and put a token in the secret LIVINGWIKI_TOKEN";
            let message = "--source holds credentials, which would be committed";
            return Err(Diagnostic::new(Code::Config, message, help));
        }
        if !is_remote(written) {
            let message =
                format!("--source {written} is no address that GitHub's runners can reach");
            let help = "give a git URL, such as https://github.com/OWNER/livingwiki";
            return Err(Diagnostic::new(Code::Config, message, help));
        }
        if let Some((url, revision)) = written.split_once('#').filter(|(_, name)| !name.is_empty())
        {
            return Ok(Self { url: url.into(), revision: revision.into() });
        }
        let url = written.trim_end_matches('#');
        let release = concat!("refs/tags/v", env!("CARGO_PKG_VERSION"));
        let revision = remote_commit(repository, url, &[release, "HEAD"]).map_err(|error| {
            let help =
                "correct the URL, or name a commit or tag as URL#REVISION, which is not looked up";
            Diagnostic::new(
                Code::Unreadable,
                format!("cannot read the source {url}: {error}"),
                help,
            )
        })?;
        Ok(Self { url: url.into(), revision })
    }
}

/// `SCHEME://HOST/PATH` or `USER@HOST:PATH`. Git reads most other things as a folder.
fn is_remote(source: &str) -> bool {
    match source.split_once("://") {
        Some((scheme, _)) => ["https", "http", "ssh", "git"].contains(&scheme),
        None => source
            .split_once(':')
            .is_some_and(|(host, _)| host.contains('@') && !host.contains('/')),
    }
}
