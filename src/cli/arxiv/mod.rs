//! A client of the arXiv API, which keeps to its rules: one connection, one request in 3 seconds.
//!
//! [`Client::fetch`] asks for one batch. The caller saves after each, so a later run resumes.

mod feed;

use std::thread::sleep;
use std::time::{Duration, Instant};

use ureq::Agent;

use crate::base::{ArxivId, Code, Diagnostic};
use crate::source::ArxivRecord;

pub const ENDPOINT: &str = "https://export.arxiv.org/api/query";

/// As many ids as keep a request's URL short.
pub const BATCH: usize = 100;

const INTERVAL: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const TIMEOUT: Duration = Duration::from_secs(60);
const ATTEMPTS: u32 = 4;

/// Asks one endpoint, and remembers when it may ask next.
pub struct Client<'a> {
    agent: Agent,
    endpoint: &'a str,
    /// Shows the user a line, before each wait that is longer than usual.
    tell: &'a dyn Fn(&str),
    not_before: Instant,
}

enum Reply {
    Found(Vec<(ArxivId, ArxivRecord)>),
    /// HTTP 400, with arXiv's words on it.
    Rejected(String),
}

struct Failure {
    reason: String,
    is_final: bool,
    retry_after: Option<Duration>,
}

impl<'a> Client<'a> {
    pub fn new(endpoint: &'a str, tell: &'a dyn Fn(&str)) -> Self {
        let config =
            Agent::config_builder().http_status_as_error(false).timeout_global(Some(TIMEOUT));
        let agent =
            config.user_agent(concat!("livingwiki/", env!("CARGO_PKG_VERSION"))).build().into();
        Self { agent, endpoint, tell, not_before: Instant::now() }
    }

    /// Adds the records of those of `ids` that arXiv knows to `found`, even if it then fails.
    pub fn fetch(
        &mut self,
        ids: &[&ArxivId],
        found: &mut Vec<(ArxivId, ArxivRecord)>,
    ) -> Result<(), Diagnostic> {
        if ids.is_empty() {
            return Ok(());
        }
        match self.request(ids)? {
            Reply::Found(records) => {
                found.extend(records.into_iter().filter(|(id, _)| ids.contains(&id)))
            }
            Reply::Rejected(_) if ids.len() == 1 => {}
            // One id that arXiv dislikes fails its whole batch. It is named, or else found by halving.
            Reply::Rejected(complaint) => {
                let others: Vec<_> =
                    ids.iter().copied().filter(|id| !complaint.contains(id.as_str())).collect();
                let is_named = (1..ids.len()).contains(&others.len());
                let (first, second) =
                    if is_named { (&others[..], &[][..]) } else { ids.split_at(ids.len() / 2) };
                self.fetch(first, found)?;
                self.fetch(second, found)?;
            }
        }
        Ok(())
    }

    fn request(&mut self, ids: &[&ArxivId]) -> Result<Reply, Diagnostic> {
        let mut attempt = 1;
        loop {
            sleep(self.not_before.saturating_duration_since(Instant::now()));
            let outcome = self.send(ids);
            self.not_before = Instant::now() + INTERVAL;
            let failure = match outcome {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            let wait =
                failure.retry_after.unwrap_or_default().max(INTERVAL * 2_u32.pow(attempt - 1));
            if failure.is_final || attempt == ATTEMPTS || wait > LONGEST_WAIT {
                let help = "what was fetched is saved; run `livingwiki fetch` again later to go on";
                return Err(Diagnostic::new(
                    Code::Fetch,
                    format!("{} failed: {}", self.endpoint, failure.reason),
                    help,
                ));
            }
            (self.tell)(&format!("{}; trying again in {} s", failure.reason, wait.as_secs()));
            self.not_before = Instant::now() + wait;
            attempt += 1;
        }
    }

    fn send(&self, ids: &[&ArxivId]) -> Result<Reply, Failure> {
        let passing = |reason: String| Failure { reason, is_final: false, retry_after: None };
        let list = ids.iter().map(|id| id.as_str()).collect::<Vec<_>>().join(",");
        // Without `max_results`, only ten come back.
        let request = self
            .agent
            .get(self.endpoint)
            .query("id_list", list)
            .query("max_results", ids.len().to_string());
        let mut response = request.call().map_err(|error| Failure {
            is_final: matches!(error, ureq::Error::BadUri(_) | ureq::Error::Http(_)),
            ..passing(error.to_string())
        })?;
        let body =
            response.body_mut().read_to_string().map_err(|error| passing(error.to_string()))?;
        match response.status().as_u16() {
            200 | 400 if let Some(complaint) = feed::complaint(&body) => {
                Ok(Reply::Rejected(complaint))
            }
            200 => feed::records(&body)
                .map(Reply::Found)
                .ok_or_else(|| passing("the reply is not an Atom feed".into())),
            status => {
                let seconds = response
                    .headers()
                    .get("retry-after")
                    .and_then(|value| value.to_str().ok()?.parse().ok());
                Err(Failure {
                    reason: format!("HTTP {status}"),
                    is_final: status != 429 && status < 500,
                    retry_after: seconds.map(Duration::from_secs),
                })
            }
        }
    }
}
