//! Answers requests with the bytes that `build` would write, plus the reload script.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde_json::json;
use tiny_http::{Header, Request, Response};

use super::{Shared, State};
use crate::diagnostic::Diagnostic;
use crate::route::SitePath;

const DEFAULT_PORTS: std::ops::Range<u16> = 8700..8720;
const RELOAD_SCRIPT: &str = include_str!("reload.js");

/// How long a page's question "has anything changed?" is held open.
const PATIENCE: Duration = Duration::from_secs(25);

pub struct Server(tiny_http::Server);

impl Server {
    /// Without a port, takes the first free one of the usual few.
    pub fn bind(port: Option<u16>) -> Result<Self, Diagnostic> {
        let bind = |port| tiny_http::Server::http(("127.0.0.1", port));
        let bound = match port {
            Some(port) => bind(port),
            None => DEFAULT_PORTS.map(bind).find(Result::is_ok).unwrap_or_else(|| bind(0)),
        };
        let failed = |error| {
            Diagnostic::error(
                "serve",
                format!("cannot listen on port {}: {error}", port.unwrap_or(0)),
                "choose another with --port",
            )
        };
        bound.map(Self).map_err(failed)
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }

    pub(super) fn answer_in_background(self, shared: Arc<Shared>) {
        thread::spawn(move || {
            for request in self.0.incoming_requests() {
                let shared = Arc::clone(&shared);
                // A request that gets no thread is dropped, which answers it with an error.
                _ = thread::Builder::new()
                    .stack_size(crate::STACK_BYTES)
                    .spawn(move || answer(request, &shared));
            }
        });
    }
}

fn answer(request: Request, shared: &Shared) {
    let (address, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let mut path =
        percent_decode_str(address.trim_start_matches('/')).decode_utf8_lossy().into_owned();
    if path.is_empty() || path.ends_with('/') {
        path.push_str("index.html");
    }
    let (status, content_type, body) = match path.as_str() {
        _ if !is_for_this_machine(&request) => {
            (403, "text/plain", b"This server answers only as 127.0.0.1 or localhost.".into())
        }
        "__livingwiki/reload.js" => (200, content_type(&path), RELOAD_SCRIPT.into()),
        "__livingwiki/changes" => {
            let state = shared.wait_after(query.parse().unwrap_or(0), PATIENCE);
            (
                200,
                "application/json",
                json!({ "generation": state.generation, "errors": state.errors })
                    .to_string()
                    .into_bytes(),
            )
        }
        _ => {
            let state = shared.lock().clone();
            file(&state, SitePath(path))
        }
    };
    let headers = [("Content-Type", content_type), ("Cache-Control", "no-store")];
    let headers =
        headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // A reader who has left needs no answer.
    _ = request.respond(
        headers.fold(Response::from_data(body).with_status_code(status), Response::with_header),
    );
}

/// A web page elsewhere could point a name of its own at 127.0.0.1, and so read the wiki.
fn is_for_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    host.is_none_or(|host| {
        matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost"))
    })
}

fn file(state: &State, path: SitePath) -> (u16, &'static str, Vec<u8>) {
    let render = |path: &SitePath| match state.site.as_ref().map(|site| site.render(path)) {
        Some(Ok(bytes)) => Ok(bytes.map(Vec::from)),
        Some(Err(error)) => Err(error.to_string()),
        None => Err(String::new()),
    };
    let html = content_type(".html");
    let (status, content_type, mut body) = match render(&path) {
        Ok(Some(bytes)) => (200, content_type(&path.0), bytes),
        Ok(None) => {
            (404, html, render(&SitePath("404.html".into())).ok().flatten().unwrap_or_default())
        }
        Err(error) => {
            let mut page = String::from("<!doctype html><title>livingwiki</title><pre>");
            crate::markup::escape(&mut page, &error);
            (500, html, (page + "</pre>").into_bytes())
        }
    };
    if content_type == html {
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

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" | "md" => "text/plain; charset=utf-8",
        "json" => "application/json",
        "xml" => "application/xml",
        "pdf" => "application/pdf",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        _ => "application/octet-stream",
    }
}
