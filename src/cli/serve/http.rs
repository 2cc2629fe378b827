//! Answers requests with the bytes that `build` would write, plus the reload script.
//!
//! One thread and one request to a connection. tiny_http's thread pool can leave a connection
//! unanswered when a browser opens several at once.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde_json::json;

use super::{Shared, State};
use crate::base::{Code, Diagnostic};
use crate::publish::{Files, SitePath, escape};

const DEFAULT_PORTS: std::ops::Range<u16> = 8700..8720;
const RELOAD_SCRIPT: &str = include_str!("reload.js");

/// How long a page's question "has anything changed?" is held open.
const PATIENCE: Duration = Duration::from_secs(25);

const MAX_REQUEST_BYTES: u64 = 64 * 1024;

pub struct Server(TcpListener);

impl Server {
    /// Without a port, takes the first free one of the usual few.
    pub fn bind(port: Option<u16>) -> Result<Self, Diagnostic> {
        let bind = |port| TcpListener::bind(("127.0.0.1", port));
        let bound = match port {
            Some(port) => bind(port),
            None => DEFAULT_PORTS.map(bind).find(Result::is_ok).unwrap_or_else(|| bind(0)),
        };
        let failed = |error| {
            Diagnostic::new(
                Code::Serve,
                format!("cannot listen on port {}: {error}", port.unwrap_or(0)),
                "choose another with --port",
            )
        };
        bound.map(Self).map_err(failed)
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.0.local_addr().map_or(0, |address| address.port()))
    }

    pub(super) fn answer_in_background(self, shared: Arc<Shared>) {
        thread::spawn(move || {
            for stream in self.0.incoming().flatten() {
                let shared = Arc::clone(&shared);
                // A connection that fails is closed, and the browser says so.
                _ = thread::Builder::new()
                    .stack_size(crate::STACK_BYTES)
                    .spawn(move || converse(&stream, &shared));
            }
        });
    }
}

fn converse(mut stream: &TcpStream, shared: &Shared) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let (mut reader, mut head) = (BufReader::new(stream.take(MAX_REQUEST_BYTES)), Vec::new());
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request
        .parse(&head)
        .ok()
        .filter(httparse::Status::is_complete)
        .ok_or(io::ErrorKind::InvalidData)?;

    // A web page elsewhere could point a name of its own at 127.0.0.1, and so read the wiki.
    let mut hosts =
        request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host"));
    let is_local = hosts.all(|host| {
        matches!(host.value.split(|&byte| byte == b':').next(), Some(b"127.0.0.1" | b"localhost"))
    });
    let (status, content_type, body) = match request.path {
        Some(url) if is_local => answer(url, shared),
        _ => (
            "403 Forbidden",
            content_type("refusal.txt"),
            b"This server answers only as 127.0.0.1 or localhost.".into(),
        ),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(if request.method == Some("HEAD") { &[] } else { &body })
}

/// A status, a content type and a body.
type Answer = (&'static str, String, Vec<u8>);

fn answer(url: &str, shared: &Shared) -> Answer {
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    let mut path =
        percent_decode_str(address.trim_start_matches('/')).decode_utf8_lossy().into_owned();
    if path.is_empty() || path.ends_with('/') {
        path.push_str("index.html");
    }
    match path.as_str() {
        "__livingwiki/reload.js" => ("200 OK", content_type(&path), RELOAD_SCRIPT.into()),
        "__livingwiki/changes" => {
            let state = shared.wait_after(query.parse().unwrap_or(0), PATIENCE);
            (
                "200 OK",
                content_type("changes.json"),
                json!({ "generation": state.generation, "errors": state.errors, "warnings": state.warnings })
                    .to_string()
                    .into_bytes(),
            )
        }
        _ => {
            let state = shared.lock().clone();
            file(&state, SitePath::requested(path))
        }
    }
}

fn file(state: &State, path: SitePath) -> Answer {
    let render = |path: &SitePath| match state.site.as_ref().map(|site| site.render(path)) {
        Some(Ok(bytes)) => Ok(bytes.map(Vec::from)),
        Some(Err(error)) => Err(error.to_string()),
        None => Err(String::new()),
    };
    let html = || content_type("page.html");
    let (status, content_type, mut body) = match render(&path) {
        Ok(Some(bytes)) => ("200 OK", content_type(path.as_str()), bytes),
        Ok(None) => (
            "404 Not Found",
            html(),
            render(&SitePath::not_found()).ok().flatten().unwrap_or_default(),
        ),
        Err(error) => {
            let mut page = String::from("<!doctype html><title>livingwiki</title><pre>");
            escape(&mut page, &error);
            ("500 Internal Server Error", html(), (page + "</pre>").into_bytes())
        }
    };
    if content_type == html() {
        let script = format!(
            "<script src=\"/__livingwiki/reload.js\" data-generation=\"{}\"></script>",
            state.generation
        );
        let end =
            body.windows("</body>".len()).rposition(|tag| tag == b"</body>").unwrap_or(body.len());
        body.splice(end..end, script.into_bytes());
    }
    (status, content_type, body)
}

/// Text is declared as UTF-8, which a browser would otherwise guess at.
fn content_type(path: &str) -> String {
    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    let is_text = media_type.type_() == mime_guess::mime::TEXT;
    format!("{media_type}{}", if is_text { "; charset=utf-8" } else { "" })
}
