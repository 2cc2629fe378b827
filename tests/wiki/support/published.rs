//! Reads what the commands publish as a browser would: unpacked and decoded.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use serde_json::Value;

use super::Site;

type Files = BTreeMap<String, Vec<u8>>;

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn unzipped(site: &Site, name: &str) -> Files {
    let mut zip = zip::ZipArchive::new(File::open(site.root.join(name)).unwrap()).unwrap();
    let count = zip.len();
    let entry = |index| {
        let file = zip.by_index(index).unwrap();
        (file.enclosed_name().unwrap().to_str().unwrap().to_owned(), read_all(file))
    };
    (0..count).map(entry).collect()
}

/// The files within a one-file export, and the export itself.
pub fn unpacked(site: &Site, name: &str) -> Files {
    let html = site.read(name);
    let file = |line: &str| {
        let packed = line.strip_prefix("<script type=\"text/plain\" data-path=\"")?;
        let (path, base64) = packed.strip_suffix("</script>")?.split_once("\">")?;
        let gzip = BASE64_STANDARD.decode(base64).unwrap();
        Some((path.to_owned(), read_all(flate2::read::GzDecoder::new(&gzip[..]))))
    };
    html.lines().filter_map(file).chain([(name.to_owned(), html.clone().into())]).collect()
}

/// A file's text: the strings of a data script, the keys of a shard of the search index, or else
/// its bytes.
pub fn decoded(path: &str, bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let Some(json) = text.strip_prefix("livingwiki.receive(") else { return text.into_owned() };
    match serde_json::from_str(json.trim_end().strip_suffix(')').unwrap()).unwrap() {
        Value::String(shard) if path.starts_with("search/") && path.contains("/k") => {
            keys_of_shard(&BASE64_STANDARD_NO_PAD.decode(shard).unwrap())
        }
        value => value.to_string(),
    }
}

/// `src/publish/search/shard.rs` has the format.
fn keys_of_shard(shard: &[u8]) -> String {
    fn varint(bytes: &mut &[u8]) -> usize {
        let length = bytes.iter().position(|byte| byte & 0x80 == 0).unwrap() + 1;
        let digits = bytes.split_off(..length).unwrap().iter().rev();
        digits.fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f))
    }
    let (mut rest, mut key, mut keys) = (shard, Vec::new(), String::new());
    while !rest.is_empty() {
        let lengths = varint(&mut rest);
        key.truncate(lengths & 31);
        key.extend(rest.split_off(..lengths >> 5).unwrap());
        keys.extend([&String::from_utf8_lossy(&key), "\n"]);
        let list_length = varint(&mut rest) >> 3;
        rest = &rest[list_length..];
    }
    keys
}

/// `livingwiki serve`, until this is dropped.
pub struct Server {
    child: Child,
    address: String,
}

impl Server {
    pub fn start(site: &Site) -> Self {
        let mut serve = site.livingwiki();
        let mut child =
            serve.args(["serve", "--port", "0"]).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = said.find_map(|line| {
            Some(line.strip_prefix("Serving http://")?.split('/').next()?.to_owned())
        });
        Self { child, address: address.unwrap() }
    }

    /// The body of the answer.
    pub fn get(&self, path: &str) -> Vec<u8> {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request =
            format!("GET /{path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", self.address);
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = BufReader::new(stream);
        let headers: Vec<_> =
            (&mut answer).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = headers.iter().find_map(|line| line.strip_prefix("Content-Length: "));
        read_all(answer.take(length.unwrap().parse().unwrap()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
