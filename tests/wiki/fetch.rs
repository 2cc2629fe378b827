//! `livingwiki fetch`, against a local server only.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;
use tiny_http::{Header, Response, Server};

use crate::support::{Run, Site, each, shared};

type Request = (Instant, Vec<String>);

/// Stands in for the arXiv API, and notes when it was asked for which ids.
struct Api {
    url: String,
    asked: Arc<Mutex<Vec<Request>>>,
}

impl Api {
    /// `reply` gets the number of the request and its ids. The body of a 503 is its `Retry-After`.
    fn new(reply: impl Fn(usize, &[String]) -> (u16, String) + Send + 'static) -> Self {
        let server = Server::http("127.0.0.1:0").unwrap();
        let api = Self {
            url: format!("http://{}/api/query", server.server_addr()),
            asked: Arc::default(),
        };
        let asked = Arc::clone(&api.asked);
        std::thread::spawn(move || {
            for (number, request) in server.incoming_requests().enumerate() {
                let query = percent_encoding::percent_decode_str(request.url())
                    .decode_utf8()
                    .unwrap()
                    .into_owned();
                let parameter = |name| {
                    query.split(['?', '&']).find_map(|pair| pair.strip_prefix(name)).unwrap()
                };
                let ids: Vec<_> = parameter("id_list=").split(',').map(str::to_owned).collect();
                assert!(parameter("max_results=").parse::<usize>().unwrap() >= ids.len());
                let (status, body) = reply(number, &ids);
                asked.lock().unwrap().push((Instant::now(), ids));
                let mut response = Response::from_string(&body).with_status_code(status);
                if status == 503 {
                    response.add_header(Header::from_bytes("Retry-After", body).unwrap());
                }
                request.respond(response).unwrap();
            }
        });
        api
    }

    fn fetch(&self, site: &Site) -> Run {
        fetch(site, &self.url, &[])
    }

    fn batch_sizes(&self) -> Vec<usize> {
        self.asked.lock().unwrap().iter().map(|(_, ids)| ids.len()).collect()
    }
}

/// Runs `fetch` with no proxy but those among `variables`.
fn fetch(site: &Site, endpoint: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = site.livingwiki();
    for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
        command.env_remove(name).env_remove(name.to_uppercase());
    }
    Run::of(command.args(["fetch", "--endpoint", endpoint]).envs(variables.iter().copied()))
}

/// A proxy that speaks HTTP CONNECT and SOCKS5, and leads only to one [`Api`].
struct Proxy {
    address: String,
    /// The protocol of each connection.
    used: Arc<Mutex<Vec<&'static str>>>,
}

impl Proxy {
    fn to(api: &Api) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy =
            Self { address: listener.local_addr().unwrap().to_string(), used: Arc::default() };
        let (used, target) =
            (Arc::clone(&proxy.used), api.url.split('/').nth(2).unwrap().to_owned());
        std::thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                used.lock().unwrap().push(Self::greet(&client).unwrap());
                let mut server = TcpStream::connect(&target).unwrap();
                let (mut from, mut to) = (server.try_clone().unwrap(), client.try_clone().unwrap());
                std::thread::spawn(move || io::copy(&mut from, &mut to));
                std::thread::spawn(move || io::copy(&mut client, &mut server));
            }
        });
        proxy
    }

    fn greet(mut client: &TcpStream) -> io::Result<&'static str> {
        let mut start = [0; 2];
        client.read_exact(&mut start)?;
        if let [5, methods] = start {
            client.read_exact(&mut vec![0; methods.into()])?;
            client.write_all(&[5, 0])?;
            client.read_exact(&mut [0; 10])?;
            client.write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0])?;
            return Ok("socks");
        }
        BufReader::new(client).lines().map_while(Result::ok).find(String::is_empty);
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        Ok("http")
    }
}

fn feed(ids: &[String]) -> (u16, String) {
    let entry = |id| {
        format!(
            "<entry><id>http://arxiv.org/abs/{id}v2</id><title>Caches &amp;\n  &lt;b&gt; {id}</title><summary>About caches.</summary>\
         <published>2026-09-01T00:00:00Z</published><author><name>First Author</name></author><author><name>Second Author</name></author></entry>"
        )
    };
    (
        200,
        format!(
            "<feed xmlns='http://www.w3.org/2005/Atom'>{}</feed>",
            ids.iter().rev().map(entry).collect::<String>()
        ),
    )
}

fn rejection() -> (u16, String) {
    (400, "<feed><entry><id>https://arxiv.org/api/errors#bad</id><title>Error</title><summary>bad id</summary></entry></feed>".into())
}

fn citing(count: usize) -> Site {
    Site::of_notes().with(
        "notes/a.md",
        (1..=count).map(|number| format!("Name{number} 2609.{number:05}\n\n")).collect::<String>(),
    )
}

fn saved(site: &Site) -> Vec<String> {
    serde_json::from_str::<Value>(&site.read("arxiv.json")).unwrap()["papers"]
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect()
}

#[test]
fn fetched_metadata_titles_the_paper_and_gives_bibtex() {
    let site = citing(2).with("notes/1-2609-00001.md", "# From the card");
    let api = Api::new(|_, ids| feed(&ids[..1]));
    api.fetch(&site).assert(0, &["Added 1 papers", "warning[unknown-paper]", "2609.00002"]);
    let site = site.built();
    assert_eq!(each(&site.graph()["papers"], "title"), ["Caches & <b> 2609.00001", "Name2"]);
    let bibtex = site.page("papers/2609.00001.html").text("pre");
    assert!(
        bibtex.contains("title = {{Caches \\& <b> 2609.00001}}")
            && bibtex.contains("{First Author and Second Author}"),
        "{bibtex}"
    );
    assert_eq!(site.page("papers/2609.00002.html").text("pre"), "");
}

#[test]
fn it_saves_as_it_goes_waits_between_requests_and_resumes() {
    let site = citing(130);
    let failing =
        Api::new(|number, ids| if number == 0 { feed(ids) } else { (403, String::new()) });
    failing.fetch(&site).assert(1, &["HTTP 403", "run `livingwiki fetch` again"]);
    assert_eq!(saved(&site).len(), 100);
    let times: Vec<_> = failing.asked.lock().unwrap().iter().map(|&(time, _)| time).collect();
    assert!(times[1] - times[0] >= Duration::from_secs(3));

    let working = Api::new(|_, ids| feed(ids));
    working.fetch(&site).assert_ok();
    working.fetch(&site).assert(0, &["Added 0"]);
    assert_eq!((saved(&site).len(), working.batch_sizes()), (130, vec![30]));
}

#[test]
fn it_retries_when_told_to_slow_down() {
    let site = citing(1);
    Api::new(|number, ids| if number == 0 { (429, String::new()) } else { feed(ids) })
        .fetch(&site)
        .assert(0, &["HTTP 429; trying again"]);
    assert_eq!(saved(&site), ["2609.00001"]);
}

#[test]
fn a_406_or_a_feed_that_lacks_its_entries_is_tried_again() {
    let empty = |total| {
        let count = format!(
            "<s:totalResults xmlns:s='http://a9.com/-/spec/opensearch/1.1/'>{total}</s:totalResults>"
        );
        (200, format!("<feed xmlns='http://www.w3.org/2005/Atom'>{count}</feed>"))
    };
    for first in [(406, String::new()), empty(1)] {
        let site = citing(1);
        Api::new(move |number, ids| if number == 0 { first.clone() } else { feed(ids) })
            .fetch(&site)
            .assert(0, &["trying again", "Added 1"]);
    }
    Api::new(move |_, _| empty(0)).fetch(&citing(1)).assert(0, &["look for a typo"]);
}

#[test]
fn one_bad_id_costs_no_other() {
    let site = citing(2);
    Api::new(|_, ids| if ids.contains(&"2609.00001".into()) { rejection() } else { feed(ids) })
        .fetch(&site)
        .assert(0, &["2609.00001"]);
    assert_eq!(saved(&site), ["2609.00002"]);
}

#[test]
fn it_stops_when_every_request_is_refused() {
    for (ids, requests) in [(130, vec![100, 1, 1, 1]), (2, vec![2, 1, 1])] {
        let api = Api::new(|_, _| rejection());
        api.fetch(&citing(ids)).assert(1, &["error[fetch]", "refused every request: bad id"]);
        assert_eq!(api.batch_sizes(), requests);
    }
}

#[test]
fn it_does_not_come_back_before_the_date_that_it_was_given() {
    let api = Api::new(|_, _| (503, "Fri, 01 Jan 2100 00:00:00 GMT".into()));
    api.fetch(&citing(1)).assert(1, &["HTTP 503, and asks for a wait of"]);
    assert_eq!(api.batch_sizes(), [1]);
}

#[test]
fn proxies_are_chosen_as_curl_chooses_them() {
    let api = Api::new(|_, ids| feed(ids));
    let proxy = Proxy::to(&api);
    let [http, socks] = ["http", "socks5"].map(|scheme| format!("{scheme}://{}", proxy.address));
    let used = |variables: &[(&str, &str)]| {
        fetch(&citing(1), &api.url, variables).assert(0, &["Added 1"]);
        std::mem::take(&mut *proxy.used.lock().unwrap())
    };
    assert_eq!(used(&[("https_proxy", &http), ("all_proxy", &socks)]), ["http"]);
    assert_eq!(used(&[("https_proxy", ""), ("ALL_PROXY", &socks)]), ["socks"]);
    assert!(used(&[("https_proxy", &http), ("no_proxy", "localhost, 127.0.0.1")]).is_empty());

    let mistyped = format!("htp://jay:secret@{}", proxy.address);
    let run = fetch(&citing(1), &api.url, &[("HTTPS_PROXY", &mistyped)]);
    assert!(!run.assert(1, &["`HTTPS_PROXY` is not"]).err.contains("secret"));
}

#[test]
fn what_users_put_in_the_file_is_never_lost() {
    let api = Api::new(|_, ids| feed(ids));
    let site = citing(2).with("arxiv.json", "\u{feff}{\"format\": 1, \"owner\": [\"jay\"],\r\n\"papers\": {\"2609.00001\": {\"title\": \"Mine\", \"venue\": \"X\"}}}");
    api.fetch(&site).assert_ok();
    assert!(
        ["\"Mine\"", "\"venue\": \"X\"", "2609.00002", "\"owner\"", "\"jay\""]
            .iter()
            .all(|kept| site.read("arxiv.json").contains(kept))
    );

    let broken = citing(1).with("arxiv.json", "{\n<<<<<<<");
    api.fetch(&broken).assert(1, &["error[metadata]", "arxiv.json:2:"]);
    assert_eq!(broken.read("arxiv.json"), "{\n<<<<<<<");
}

#[test]
#[ignore = "needs the shared data"]
fn recorded_replies_of_the_real_api_are_understood() {
    let fetched = |recording: &str, text: &str| {
        let reply: Value = serde_json::from_slice(
            &std::fs::read(shared().join(format!("data/arxiv-api/{recording}.json"))).unwrap(),
        )
        .unwrap();
        let site = Site::of_notes().with("notes/a.md", text);
        Api::new(move |_, _| {
            (reply["status_code"].as_u64().unwrap() as u16, reply["body"].as_str().unwrap().into())
        })
        .fetch(&site)
        .assert_ok();
        each(&site.graph()["papers"], "title")
    };
    assert!(
        fetched("id_astro-ph_0601001", "astro-ph/0601001")[0]
            .starts_with("Frequency of Hot Jupiters")
    );
    let partial = fetched("id_0808.05394_1707.08567", "1707.08567，1707.99999");
    assert!(partial[0].starts_with("Proceedings of Workshop AEW10") && partial[1].is_empty());
    assert_eq!(
        [fetched("id_0000.0000", "1707.99999"), fetched("id_abc", "1707.99999")],
        [[""], [""]]
    );
}

#[test]
fn metadata_of_a_later_format_asks_for_an_upgrade_whatever_its_shape() {
    let site = Site::configured("title = 'wiki'\nmetadata = 'later.json'\n")
        .with("later.json", r#"{"format": 2, "papers": []}"#);
    site.run(&["build"]).assert(1, &["a later release", "upgrade"]);
}
