//! A built page, read with a real HTML tokenizer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use html5gum::{Token, Tokenizer};
use percent_encoding::percent_decode_str;
use rayon::prelude::*;

const VOID: [&str; 7] = ["br", "hr", "img", "input", "link", "meta", "wbr"];

pub struct Page {
    pub path: String,
    elements: Vec<Element>,
    text: String,
}

struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
    parent: Option<usize>,
    text: std::ops::Range<usize>,
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8().unwrap().into_owned()
}

impl Page {
    pub fn open(site: &Path, url: &str) -> Self {
        let path = decoded(url.split('#').next().unwrap());
        let html =
            fs::read_to_string(site.join(&path)).unwrap_or_else(|error| panic!("{path}: {error}"));
        Self::parse(path, html)
    }

    /// Fails on tags that do not nest.
    pub fn parse(path: String, html: String) -> Self {
        let (mut elements, mut open, mut text) = (Vec::<Element>::new(), Vec::new(), String::new());
        let string = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        for Ok(token) in Tokenizer::new(&html) {
            match token {
                Token::StartTag(tag) => {
                    let attributes = tag
                        .attributes
                        .iter()
                        .map(|(key, value)| (string(key), string(value)))
                        .collect();
                    let (name, parent) = (string(&tag.name), open.last().copied());
                    if !VOID.contains(&name.as_str()) && !tag.self_closing {
                        open.push(elements.len());
                    }
                    elements.push(Element {
                        name,
                        attributes,
                        parent,
                        text: text.len()..text.len(),
                    });
                }
                Token::EndTag(tag) => {
                    let element = &mut elements
                        [open.pop().unwrap_or_else(|| panic!("{path}: a stray end tag"))];
                    assert_eq!(element.name, string(&tag.name), "{path}: tags do not nest");
                    element.text.end = text.len();
                }
                Token::String(characters) => text.push_str(&string(&characters)),
                _ => {}
            }
        }
        assert!(open.is_empty(), "{path}: a tag is never closed");
        Self { path, elements, text }
    }

    /// `selector` is names, `.classes` and `#ids`, with spaces between ancestor and descendant.
    fn select(&self, selector: &str) -> impl Iterator<Item = &Element> {
        let fits = |element: &Element, step: &str| match (
            step.strip_prefix('.'),
            step.strip_prefix('#'),
        ) {
            (Some(class), _) => element
                .attributes
                .get("class")
                .is_some_and(|all| all.split(' ').any(|own| own == class)),
            (_, Some(id)) => element.attributes.get("id").is_some_and(|own| own == id),
            _ => step == "*" || element.name == step,
        };
        self.elements.iter().filter(move |element| {
            let mut steps = selector.rsplit(' ');
            let mut above =
                std::iter::successors(element.parent, |&index| self.elements[index].parent);
            fits(element, steps.next().unwrap())
                && steps.all(|step| above.any(|index| fits(&self.elements[index], step)))
        })
    }

    pub fn texts(&self, selector: &str) -> Vec<&str> {
        self.select(selector).map(|element| self.text[element.text.clone()].trim()).collect()
    }

    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).join("\n")
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<&str> {
        self.select(selector)
            .filter_map(|element| element.attributes.get(name))
            .map(String::as_str)
            .collect()
    }

    pub fn attribute_names(&self, selector: &str) -> BTreeSet<&str> {
        self.select(selector)
            .flat_map(|element| element.attributes.keys())
            .map(String::as_str)
            .collect()
    }

    /// Each link as `text -> target`, with the target decoded and from the site's root.
    pub fn links(&self, selector: &str) -> Vec<String> {
        let links = self
            .select(selector)
            .filter_map(|link| Some((&self.text[link.text.clone()], link.attributes.get("href")?)));
        links
            .map(|(text, href)| format!("{text} -> {}", self.resolve(href).unwrap_or(href.clone())))
            .collect()
    }

    /// `None` for an address outside the site.
    pub fn resolve(&self, href: &str) -> Option<String> {
        if href.split('/').next().unwrap().split('#').next().unwrap().contains(':') {
            return None;
        }
        // Only the not-found page, which a host shows at any depth, links from the host's root.
        let href = href.strip_prefix('/').filter(|_| self.path == "404.html").unwrap_or(href);
        assert!(!href.starts_with('/'), "{}: {href} is not relative", self.path);
        let (file, fragment) = href.split_at(href.find('#').unwrap_or(href.len()));
        let mut parts: Vec<_> = self.path.split('/').map(str::to_owned).collect();
        if !file.is_empty() {
            parts.pop();
        }
        for part in file.split('?').next().unwrap().split('/').filter(|part| !part.is_empty()) {
            match part {
                ".." => {
                    _ = parts
                        .pop()
                        .unwrap_or_else(|| panic!("{}: {href} leaves the site", self.path))
                }
                _ => parts.push(decoded(part)),
            }
        }
        Some(parts.join("/") + &decoded(fragment))
    }
}

/// Every page is well-formed with distinct ids, and every link, script, image and anchor exists.
pub fn assert_links_resolve(site: &Path) {
    let files = walkdir::WalkDir::new(site)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let files: BTreeSet<_> =
        files.map(|entry| entry.relative_path().to_str().unwrap().replace('\\', "/")).collect();
    let read = |path: &String| {
        let page = Page::parse(path.clone(), fs::read_to_string(site.join(path)).unwrap());
        let ids: BTreeSet<_> = page.attributes("*", "id").into_iter().map(str::to_owned).collect();
        assert_eq!(ids.len(), page.attributes("*", "id").len(), "{path} repeats an id");
        let addresses = ["href", "src"].into_iter().flat_map(|name| page.attributes("*", name));
        (
            path.clone(),
            (ids, addresses.filter_map(|address| page.resolve(address)).collect::<BTreeSet<_>>()),
        )
    };
    let pages: BTreeMap<_, _> =
        files.par_iter().filter(|path| path.ends_with(".html")).map(read).collect();
    assert!(pages.contains_key("index.html"));
    for (from, target) in pages
        .iter()
        .flat_map(|(from, (_, targets))| targets.iter().map(move |target| (from, target)))
    {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        assert!(files.contains(file), "{from} links to {target}, which is not there");
        let is_a_choice_of_versions = file.ends_with("compare.html") && anchor != "lw.main";
        assert!(
            anchor.is_empty() || is_a_choice_of_versions || pages[file].0.contains(anchor),
            "{from} links to {target}, which has no such anchor"
        );
    }
}
