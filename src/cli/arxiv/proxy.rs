//! The proxy that the environment names.
//!
//! ureq would prefer `all_proxy` to `https_proxy`. curl and git do the reverse, so people who set
//! both expect the reverse.

use std::env;

use ureq::Proxy;

use crate::base::{Code, Diagnostic};

/// The proxy for the endpoint's own scheme, or else any that is set.
pub fn for_endpoint(endpoint: &str) -> Result<Option<Proxy>, Diagnostic> {
    let for_scheme = if endpoint.starts_with("http://") { "http_proxy" } else { "https_proxy" };
    let mut names = [for_scheme, "https_proxy", "all_proxy", "http_proxy"].into_iter();
    let Some((name, address)) = names.find_map(variable) else { return Ok(None) };
    // The address may hold a password, so the message names only its variable.
    with_exceptions(&address).map(Some).map_err(|_| {
        let help = "write it as http://HOST:PORT or socks5h://HOST:PORT, or unset it";
        Diagnostic::new(Code::Fetch, format!("`{name}` is not the address of a proxy"), help)
    })
}

/// The proxy at `address`, for all hosts but those in `no_proxy`.
fn with_exceptions(address: &str) -> Result<Proxy, ureq::Error> {
    let parsed = Proxy::new(address)?;
    let mut proxy = Proxy::builder(parsed.protocol()).host(parsed.host()).port(parsed.port());
    if let Some(username) = parsed.username() {
        proxy = proxy.username(username).password(parsed.password().unwrap_or_default());
    }
    if let Some((_, hosts)) = variable("no_proxy") {
        for host in hosts.split(',') {
            proxy = proxy.no_proxy(host.trim());
        }
    }
    proxy.build()
}

/// A variable's name as it is spelled, in lower or upper case, and its value unless that is empty.
fn variable(name: &str) -> Option<(String, String)> {
    [name.to_owned(), name.to_uppercase()].into_iter().find_map(|name| {
        let value = env::var(&name).ok().filter(|value| !value.is_empty())?;
        Some((name, value))
    })
}
