//! What the docs say of a topic today, section by section, and when that last changed.

use serde::Serialize;

use crate::base::distinct;
use crate::model::{DocId, Topic, TopicMention, VersionId, continuing_rows, entries_under};
use crate::parse::{Kind, PassageId, Tree};
use crate::publish::view::part::place::place_ref;
use crate::publish::view::part::quote::Quoter;
use crate::publish::view::part::text::FileText;
use crate::publish::view::{Context, Ref};

/// Past this much text, the page links to the other sections.
const QUOTED_BYTES: usize = 3000;
const LINKED_SECTIONS: usize = 20;
const QUOTED_ROWS: usize = 8;

/// Of a longer passage, only the clause with the name is shown.
const WHOLE_PASSAGE_BYTES: usize = 700;

/// Today's text on a topic, without disputes, the change log and lists of ids.
#[derive(Serialize)]
pub struct Today {
    /// Whether the site has the text of any doc.
    has_doc: bool,
    sections: Vec<SaidInSection>,
    /// The sections that have passages beyond those shown.
    further: Vec<Ref>,
    further_count: usize,
    /// The last version to add or edit what is quoted of a mention, here or in those sections, or
    /// any row under a header with the name; or to drop a mention.
    changed: Option<Change>,
}

#[derive(Serialize)]
struct SaidInSection {
    /// Leads to the first passage.
    section: Ref,
    html: String,
    /// The same, as plain lines.
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Change {
    version: Ref,
    /// Whether the versions before it are not at hand, so that the change may be older still.
    is_oldest: bool,
}

impl Today {
    pub fn new(cx: Context, topic: &Topic) -> Self {
        let mut mentions = topic.stated_in_docs(cx.wiki);
        let changed = last_change(cx, topic, &mentions);
        mentions.dedup_by_key(|mention| (mention.file, mention.passage));
        let section_of =
            |mention: &TopicMention| cx.wiki.corpus.section_at(mention.file, mention.passage);
        let mut by_section: Vec<_> =
            mentions.chunk_by(|a, b| section_of(a) == section_of(b)).collect();
        by_section.sort_by_key(|mentions| !mentions[0].is_in_heading);
        let (mut sections, mut further, mut bytes) = (Vec::new(), Vec::new(), 0);
        for of_section in by_section {
            let mut said = SaidInSection {
                section: section_ref(cx, of_section[0]),
                html: String::new(),
                lines: Vec::new(),
            };
            let mut shown = Vec::new();
            for mention in of_section {
                if bytes > QUOTED_BYTES {
                    further.push(section_ref(cx, mention));
                    break;
                }
                bytes += cx.wiki.corpus[mention.file]
                    .article
                    .tree
                    .text(mention.passage)
                    .len()
                    .min(WHOLE_PASSAGE_BYTES);
                shown.push(*mention);
            }
            if !shown.is_empty() {
                said.quote(cx, &shown);
                sections.push(said);
            }
        }
        let further_count = further.len();
        further.truncate(LINKED_SECTIONS);
        Self {
            has_doc: cx.wiki.corpus.docs.iter().any(|doc| doc.file.is_some()),
            sections,
            further,
            further_count,
            changed,
        }
    }
}

impl SaidInSection {
    fn quote(&mut self, cx: Context, mentions: &[&TopicMention]) {
        let (file, tree) = (mentions[0].file, &cx.wiki.corpus[mentions[0].file].article.tree);

        let (short, long): (Vec<&TopicMention>, _) =
            mentions.iter().partition(|mention| is_short(tree, mention.passage));
        let whole = short.iter().flat_map(|mention| with_context(cx, mention, QUOTED_ROWS));
        let whole = distinct(whole.filter(|&passage| is_short(tree, passage)));
        self.html = FileText::new(cx, file).excerpt(whole.iter().copied());
        self.lines
            .extend(whole.into_iter().map(|passage| Quoter::new(cx, file, passage).whole().text));
        for mention in long {
            let quote = Quoter::new(cx, file, mention.passage).clause(mention.clause(cx.wiki));
            let marks = FileText::new(cx, file).marks_on(mention.passage, mention.clause(cx.wiki));
            self.html.extend(["<p>", &quote.html, &marks, "</p>\n"]);
            self.lines.push(quote.text);
        }
    }
}

fn is_short(tree: &Tree, passage: PassageId) -> bool {
    tree.text(passage).len() <= WHOLE_PASSAGE_BYTES
}

/// What to show for a passage. A row needs its header, a header its rows, a heading its text, and a
/// line the entries that it leads.
fn with_context(cx: Context, mention: &TopicMention, most_rows: usize) -> Vec<PassageId> {
    let (tree, passage) = (&cx.wiki.corpus[mention.file].article.tree, mention.passage);
    let is_in_table = |&other: &PassageId| tree[other].parent == tree[passage].parent;
    let after = passage.next().up_to(tree.end()).iter();
    match tree.leaf(passage).kind {
        Kind::Heading(_) => {
            after.take(1).filter(|&next| tree.leaf(next).kind == Kind::Paragraph).collect()
        }
        Kind::Row { is_header: true } => {
            [passage].into_iter().chain(after.take(most_rows).take_while(is_in_table)).collect()
        }
        Kind::Row { .. } => {
            let rows = [passage].into_iter().chain(continuing_rows(tree, passage).take(most_rows));
            tree.header_of(passage).into_iter().chain(rows).collect()
        }
        _ => {
            let entries = entries_under(tree, passage, &cx.wiki.corpus.words).into_iter();
            [passage].into_iter().chain(entries.take(most_rows)).collect()
        }
    }
}

fn section_ref(cx: Context, mention: &TopicMention) -> Ref {
    let url = cx.atlas.passage_url(mention.file, mention.passage);
    Ref { url, ..place_ref(cx, mention.file, mention.passage) }
}

fn last_change(cx: Context, topic: &Topic, mentions: &[&TopicMention]) -> Option<Change> {
    let history = |doc: DocId| &cx.wiki.corpus[doc].history;
    let changes = mentions.iter().filter_map(|mention| {
        let (doc, section) = cx.wiki.corpus.section_at(mention.file, mention.passage)?;
        Some((doc, last_change_of_quote(cx, doc, mention)?, section))
    });
    let removals = topic.removals.iter().map(|&(doc, event)| (doc, event.version, event.section));
    let (doc, version, section) = changes
        .chain(removals)
        .max_by_key(|&(doc, version, _)| (history(doc)[version].date, version))?;
    Some(Change {
        version: Ref::change(cx, doc, version, section),
        is_oldest: !history(doc).is_known_to_bring(version),
    })
}

fn last_change_of_quote(cx: Context, doc: DocId, mention: &TopicMention) -> Option<VersionId> {
    let (tree, ages) =
        (&cx.wiki.corpus[mention.file].article.tree, &cx.wiki.corpus[doc].history.ages);
    if !is_short(tree, mention.passage) {
        let sentences = ages.get(mention.passage.index())?.sentences.iter();
        let quoted = sentences.filter(|sentence| {
            sentence.range.start < mention.clause(cx.wiki).end
                && mention.clause(cx.wiki).start < sentence.range.end
        });
        return quoted.map(|sentence| sentence.changed.unwrap_or(sentence.added.version)).max();
    }
    let quoted = with_context(cx, mention, usize::MAX).into_iter().chain([mention.passage]);
    let quoted = quoted.filter(|&passage| is_short(tree, passage));
    let quoted = quoted.filter_map(|passage| ages.get(passage.index()));
    quoted.map(|age| age.changed.unwrap_or(age.added)).max()
}
