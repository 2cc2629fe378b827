//! A client of the arXiv API, which keeps to its rules: one connection, one request in 3 seconds.
//!
//! [`Client::fetch`] asks for one batch. The caller saves after each, so a later run resumes.

mod feed;
mod proxy;

use std::io::ErrorKind;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use chrono::DateTime;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::base::{ArxivId, Code, Diagnostic};
use crate::source::ArxivRecord;

/// As many ids as keep a request's URL short.
pub const BATCH: usize = 100;

const INTERVAL: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const TIMEOUT: Duration = Duration::from_secs(60);
/// Enough to outlast a short refusal by arXiv, without holding up CI when arXiv is down.
const ATTEMPTS: u32 = 4;

/// Give up after this many rejections with no success: one batch, then three single ids.
const MAX_REJECTIONS_UNANSWERED: usize = 4;

const RESUME: &str = "what was fetched is saved; run `livingwiki fetch` again later to go on";

/// Asks one endpoint, and remembers when it may ask next.
pub struct Client<'a> {
    agent: Agent,
    endpoint: &'a str,
    /// Shows the user a line, before each wait that is longer than usual.
    tell: &'a dyn Fn(&str),
    not_before: Instant,
    /// Whether any request has got a feed.
    has_answered: bool,
    /// arXiv's words on each request that it rejected.
    complaints: Vec<String>,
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
    help: &'static str,
}

impl Failure {
    /// One that may pass, so that the request is worth another try.
    fn transient(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), is_final: false, retry_after: None, help: RESUME }
    }

    fn of_connection(error: &ureq::Error) -> Self {
        use ureq::Error::{BadUri, Http, Io, Rustls, Tls};
        let is_tls = matches!(error, Rustls(_) | Tls(_))
            || matches!(error, Io(error) if error.kind() == ErrorKind::InvalidData);
        if is_tls {
            let help = "install the system's certificates, with that of any proxy that inspects \
                        traffic, or name a file of them in SSL_CERT_FILE";
            return Self { is_final: true, help, ..Self::transient(error) };
        }
        Self { is_final: matches!(error, BadUri(_) | Http(_)), ..Self::transient(error) }
    }
}

impl<'a> Client<'a> {
    pub fn new(endpoint: &'a str, tell: &'a dyn Fn(&str)) -> Result<Self, Diagnostic> {
        let agent = Agent::config_builder()
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT))
            .user_agent(concat!("livingwiki/", env!("CARGO_PKG_VERSION")))
            .proxy(proxy::for_endpoint(endpoint)?)
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .build()
            .into();
        let not_before = Instant::now();
        Ok(Self { agent, endpoint, tell, not_before, has_answered: false, complaints: Vec::new() })
    }

    /// Fails if every request was rejected. A lone rejection may be the fault of its one id.
    pub fn finish(self) -> Result<(), Diagnostic> {
        self.stop_if_all_rejected(2)
    }

    fn stop_if_all_rejected(&self, at_least: usize) -> Result<(), Diagnostic> {
        if self.has_answered || self.complaints.len() < at_least {
            return Ok(());
        }
        let message = format!("{} refused every request: {}", self.endpoint, self.complaints[0]);
        Err(Diagnostic::new(Code::Fetch, message, "check --endpoint, or try again later"))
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
                self.has_answered = true;
                found.extend(records.into_iter().filter(|(id, _)| ids.contains(&id)));
                Ok(())
            }
            Reply::Rejected(complaint) => {
                self.complaints.push(complaint.clone());
                self.stop_if_all_rejected(MAX_REJECTIONS_UNANSWERED)?;
                if ids.len() == 1 { Ok(()) } else { self.fetch_in_parts(ids, &complaint, found) }
            }
        }
    }

    /// One id that arXiv dislikes fails its whole batch. It is named, or else found by halving.
    fn fetch_in_parts(
        &mut self,
        ids: &[&ArxivId],
        complaint: &str,
        found: &mut Vec<(ArxivId, ArxivRecord)>,
    ) -> Result<(), Diagnostic> {
        let mut rest: Vec<_> =
            ids.iter().copied().filter(|id| !complaint.contains(id.as_str())).collect();
        if rest.is_empty() {
            rest = ids.to_vec();
        }
        // Halving would take 199 requests to learn that a server rejects everything.
        while !self.has_answered
            && let Some(newest) = rest.pop()
        {
            self.fetch(&[newest], found)?;
        }
        if rest.len() < ids.len() {
            return self.fetch(&rest, found);
        }
        let (first, second) = ids.split_at(ids.len() / 2);
        self.fetch(first, found)?;
        self.fetch(second, found)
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
                let message = format!("{} failed: {}", self.endpoint, failure.reason);
                return Err(Diagnostic::new(Code::Fetch, message, failure.help));
            }
            (self.tell)(&format!("{}; trying again in {} s", failure.reason, wait.as_secs()));
            self.not_before = Instant::now() + wait;
            attempt += 1;
        }
    }

    fn send(&self, ids: &[&ArxivId]) -> Result<Reply, Failure> {
        let list = ids.iter().map(|id| id.as_str()).collect::<Vec<_>>().join(",");
        // Without `max_results`, only ten come back.
        let request = self
            .agent
            .get(self.endpoint)
            .query("id_list", list)
            .query("max_results", ids.len().to_string());
        let mut response = request.call().map_err(|error| Failure::of_connection(&error))?;
        let body = response.body_mut().read_to_string().map_err(Failure::transient)?;
        match response.status().as_u16() {
            200 | 400 if let Some(complaint) = feed::complaint(&body) => {
                Ok(Reply::Rejected(complaint))
            }
            200 => feed::records(&body).map(Reply::Found).map_err(Failure::transient),
            status => {
                let header = response.headers().get("retry-after");
                #[expect(clippy::disallowed_methods, reason = "no file depends on this wait")]
                let now = SystemTime::now();
                let retry_after = header.and_then(|value| wait_asked(value.to_str().ok()?, now));
                let asked = retry_after
                    .filter(|&wait| wait > LONGEST_WAIT)
                    .map(|wait| format!(", and asks for a wait of {} s", wait.as_secs()));
                Err(Failure {
                    // arXiv throttles with 406 too.
                    is_final: !matches!(status, 406 | 429) && status < 500,
                    retry_after,
                    ..Failure::transient(format!("HTTP {status}{}", asked.unwrap_or_default()))
                })
            }
        }
    }
}

/// Reads `Retry-After`, which is a number of seconds or a date.
fn wait_asked(header: &str, now: SystemTime) -> Option<Duration> {
    if let Ok(seconds) = header.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = DateTime::parse_from_rfc2822(header).ok()?.timestamp().try_into().ok()?;
    Duration::from_secs(date).checked_sub(now.duration_since(UNIX_EPOCH).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = UNIX_EPOCH + Duration::from_secs(60);
        for (header, seconds) in [
            ("7", Some(7)),
            ("Thu, 01 Jan 1970 00:01:30 GMT", Some(30)),
            ("Thu, 01 Jan 1970 00:00:30 GMT", None),
            ("soon", None),
        ] {
            assert_eq!(wait_asked(header, now), seconds.map(Duration::from_secs), "{header}");
        }
    }
}
