//! Any run of a tree's passages, inside the containers that hold them.

use std::ops::Range;

use super::{Href, Insert, borrowed, diagram, highlight, inline, start_tag};
use crate::parse::{CELL_BREAK, Container, ContainerId, Kind, Leaf, Marker, PassageId, Tree};

/// What a page adds to one passage.
#[derive(Default)]
pub struct Decor<'a> {
    pub id: Option<&'a str>,
    pub class: Option<&'a str>,
    pub hrefs: Vec<Href>,
    /// The runs of filler, which the theme folds.
    pub filler: Vec<Range<usize>>,
    pub inserts: Vec<Insert>,
    /// HTML that follows its text.
    pub note: String,
    /// The HTML of the passages that it embeds, which follows its element.
    pub embedded: String,
}

pub fn blocks<'a>(
    tree: &Tree,
    passages: impl IntoIterator<Item = PassageId>,
    decor: impl Fn(PassageId) -> Decor<'a>,
) -> String {
    let mut out = String::new();
    let mut open: Vec<ContainerId> = Vec::new();
    let mut wanted = Vec::new();
    for passage in passages {
        wanted.clear();
        wanted.extend(tree.ancestors(passage));
        wanted.reverse();
        let shared = open.iter().zip(&wanted).take_while(|(open, wanted)| open == wanted).count();
        close(&mut out, tree, &open[shared..]);

        let (leaf, decor) = (tree.leaf(passage), decor(passage));
        let around = |level: usize| {
            wanted.len().checked_sub(level).map(|index| tree.container(wanted[index]))
        };
        // The first paragraph of a tight item is the item itself, with no `<p>`.
        let is_bare = leaf.kind == Kind::Paragraph
            && shared < wanted.len()
            && matches!(around(2), Some(Container::List { is_tight, .. }) if *is_tight || leaf.text.is_empty());
        for (index, &id) in wanted.iter().enumerate().skip(shared) {
            start(
                &mut out,
                tree.container(id),
                decor.id.filter(|_| is_bare && index + 1 == wanted.len()),
            );
        }
        match around(1) {
            _ if is_bare => content(&mut out, leaf, &decor),
            Some(Container::Quote) if *leaf == Leaf::default() => {}
            Some(Container::Table(alignments)) => row(&mut out, leaf, &decor, alignments),
            Some(Container::FrontMatter) => front_matter_row(&mut out, leaf, &decor),
            _ if let Some(image) = leaf.diagram().and_then(Result::ok).and_then(diagram::image) => {
                out.extend([
                    "<figure class=\"diagram\"><div class=\"scroll\" tabindex=\"0\">",
                    &image,
                ]);
                out.push_str("</div><details><summary>Mermaid</summary>");
                self::leaf(&mut out, leaf, &decor);
                out.push_str("</details></figure>\n");
            }
            _ => self::leaf(&mut out, leaf, &decor),
        }
        out.push_str(&decor.embedded);
        std::mem::swap(&mut open, &mut wanted);
    }
    close(&mut out, tree, &open);
    out
}

/// Appends one leaf as the element of its kind.
pub fn leaf(out: &mut String, leaf: &Leaf, decor: &Decor) {
    const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];
    let element = match &leaf.kind {
        Kind::Paragraph => "p",
        Kind::Heading(level) => HEADINGS[usize::from(*level).clamp(1, 6) - 1],
        Kind::Summary => "summary",
        Kind::Row { .. } => return row(out, leaf, decor, &[]),
        Kind::Rule => return start_tag(out, "hr", decor.attributes()),
        Kind::Code { language } => {
            let class = format!("language-{language}");
            start_tag(out, "pre", decor.attributes().chain([("tabindex", "0")]));
            start_tag(out, "code", (!language.is_empty()).then_some(("class", class.as_str())));
            // In a diff, the marks of the change take the place of colour.
            let marks =
                leaf.marks.is_empty().then(|| highlight::marks(language, &leaf.text)).flatten();
            let coloured = marks.map(|marks| Leaf { marks, ..leaf.clone() });
            inline::write(out, coloured.as_ref().unwrap_or(leaf), decor, &mut |_| {});
            // A browser shows no line after the last newline.
            out.extend(leaf.text.ends_with('\n').then_some('\n'));
            return out.extend(["</code>", &decor.note, "</pre>\n"]);
        }
    };
    start_tag(out, element, decor.attributes());
    content(out, leaf, decor);
    out.extend(["</", element, ">\n"]);
}

fn content(out: &mut String, leaf: &Leaf, decor: &Decor) {
    inline::write(out, leaf, decor, &mut |out| out.push(' '));
    out.push_str(&decor.note);
}

fn row(out: &mut String, leaf: &Leaf, decor: &Decor, alignments: &[Option<&'static str>]) {
    let cell = if leaf.kind == (Kind::Row { is_header: true }) { "th" } else { "td" };
    // A row of flattened text that fits no columns spans them all.
    let span = (alignments.len() > 1 && !leaf.text.contains(CELL_BREAK))
        .then(|| alignments.len().to_string());
    let mut alignments = alignments.iter();
    let mut start_cell = |out: &mut String| {
        let alignment = alignments.next().copied().flatten().filter(|&side| side != "left");
        let span = span.as_deref().map(|columns| ("colspan", columns));
        start_tag(out, cell, alignment.map(|side| ("align", side)).into_iter().chain(span));
    };
    start_tag(out, "tr", decor.attributes());
    start_cell(out);
    inline::write(out, leaf, decor, &mut |out| {
        out.extend(["</", cell, "> "]);
        start_cell(out);
    });
    out.extend([&decor.note, "</", cell, "></tr>\n"]);
}

fn front_matter_row(out: &mut String, leaf: &Leaf, decor: &Decor) {
    start_tag(out, "p", decor.attributes());
    out.push_str("<b>");
    inline::write(out, leaf, decor, &mut |out| out.push_str("</b> "));
    out.extend([&decor.note, "</p>\n"]);
}

fn element(container: &Container) -> &'static str {
    match container {
        Container::Quote => "blockquote",
        Container::List { marker: Marker::Bullet, .. } => "ul",
        Container::List { .. } => "ol",
        Container::Item => "li",
        Container::Table(_) => "table",
        Container::Lines | Container::Footnote | Container::FrontMatter => "div",
        Container::Html(element) => element.name,
    }
}

fn start(out: &mut String, container: &Container, id: Option<&str>) {
    let element = element(container);
    if element == "table" {
        out.push_str("<div class=\"scroll\" tabindex=\"0\">");
    }
    match container {
        Container::List { marker: Marker::Number { start }, .. } if *start != 1 => {
            start_tag(out, element, [("start", start.to_string().as_str())]);
        }
        Container::List { marker: Marker::Written, .. } => {
            start_tag(out, element, [("class", "written")])
        }
        Container::Lines => start_tag(out, element, [("class", "lines")]),
        Container::FrontMatter => start_tag(out, element, [("class", "front-matter")]),
        Container::Footnote => start_tag(out, element, [("class", "footnote")]),
        Container::Html(html) => start_tag(out, element, borrowed(&html.attributes)),
        _ => start_tag(out, element, id.map(|id| ("id", id))),
    }
}

fn close(out: &mut String, tree: &Tree, containers: &[ContainerId]) {
    for element in containers.iter().rev().map(|&id| element(tree.container(id))) {
        out.extend(["</", element, if element == "table" { "></div>\n" } else { ">\n" }]);
    }
}

impl Decor<'_> {
    fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        [("id", self.id), ("class", self.class)]
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
    }
}
