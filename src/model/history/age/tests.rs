use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Age, Tracker};
use crate::model::history::tests::versions_of;
use crate::model::history::{Comparison, VersionId, lineage};

/// After each of `texts` in turn, its passages with their ages.
fn ages_through(texts: &[impl AsRef<str>]) -> Vec<Vec<(String, Age)>> {
    let mut versions = versions_of(texts);
    lineage::trace(&mut versions);
    let mut tracker = Tracker::new(&versions[0]);
    let mut all = Vec::new();
    for (index, version) in versions.iter().enumerate() {
        if index > 0 {
            tracker.advance(VersionId(index), &Comparison::new(&versions[index - 1], version));
        }
        let blocks = version.sections.iter().flat_map(|(_, text)| &text.blocks);
        all.push(blocks.map(|block| block.leaf.text.clone()).zip(tracker.ages(version)).collect());
    }
    all
}

/// Each sentence with the index of the version that brought it.
fn arrivals(passages: &[(String, Age)]) -> Vec<(&str, usize)> {
    let mut found = Vec::new();
    for (text, age) in passages {
        found.extend(
            age.sentences.iter().map(|one| (&text[one.range.clone()], one.added.version.0)),
        );
    }
    found
}

#[test]
fn the_pieces_of_a_split_sentence_are_as_old_as_it() {
    let ages =
        ages_through(&["吞吐提高一倍，延迟保持不变。", "吞吐提高一倍。延迟保持不变。显存减半。"]);
    assert_eq!(
        arrivals(&ages[1]),
        [("吞吐提高一倍。", 0), ("延迟保持不变。", 0), ("显存减半。", 1)]
    );
}

#[test]
fn a_passage_lists_a_deletion_among_its_changes() {
    let ages = ages_through(&[
        "吞吐提高一倍。待测。",
        "吞吐提高一倍。",
        "吞吐提高一倍。\n\n别的",
        "吞吐提高两倍。",
    ]);
    let versions: Vec<_> = ages[3][0].1.events.iter().map(|event| event.version.0).collect();
    assert_eq!(versions, [0, 1, 3]);
}

#[test]
fn a_short_sentence_that_is_written_again_elsewhere_is_new() {
    let ages = ages_through(&["## 甲\n待测。\n## 乙", "## 甲\n## 乙", "## 甲\n## 乙\n待测。"]);
    assert_eq!(arrivals(&ages[2]).last(), Some(&("待测。", 2)));
}

#[derive(Clone)]
struct Sentence {
    words: Vec<String>,
    added: usize,
}

/// Sections of paragraphs of sentences.
type Doc = Vec<Vec<Vec<Sentence>>>;

/// Edits a doc at random, and knows the right answer.
struct Editor {
    random: Rng,
    is_english: bool,
    versions: Vec<Doc>,
}

impl Editor {
    /// From a small stock, so that unrelated sentences share words as real ones do.
    fn word(&mut self) -> String {
        if self.is_english {
            format!("word{} ", self.random.usize(..300))
        } else {
            char::from_u32(0x4e00 + self.random.u32(..300)).unwrap().to_string()
        }
    }

    fn sentence(&mut self) -> Sentence {
        let words = (0..self.random.usize(10..25)).map(|_| self.word()).collect();
        Sentence { words, added: self.versions.len() }
    }

    fn text(&self, sentence: &Sentence) -> String {
        sentence.words.concat().trim_end().to_owned() + if self.is_english { "." } else { "。" }
    }

    fn markdown(&self, doc: &Doc) -> String {
        let mut blocks = Vec::new();
        for (number, section) in doc.iter().enumerate() {
            blocks.push(format!("## Section{number}"));
            for paragraph in section {
                let sentences: Vec<_> = paragraph.iter().map(|one| self.text(one)).collect();
                blocks.push(sentences.join(if self.is_english { " " } else { "" }));
            }
        }
        blocks.join("\n\n")
    }

    fn add_version(&mut self) {
        let count = self.versions.len();
        if self.random.usize(..8) == 0 {
            let reverted = self.versions[count.saturating_sub(self.random.usize(2..5))].clone();
            return self.versions.push(reverted);
        }
        let mut doc = self.versions[count - 1].clone();
        let mut reworded = Vec::new();
        for _ in 0..self.random.usize(1..5) {
            self.edit(&mut doc, &mut reworded);
        }
        self.versions.push(doc);
    }

    /// `reworded` has the sentences that this version has reworded already. A second rewording
    /// could leave too little of one for anybody to know it.
    fn edit(&mut self, doc: &mut Doc, reworded: &mut Vec<Vec<String>>) {
        let [section, other] = [(); 2].map(|()| self.random.usize(..doc.len()));
        let paragraphs = &mut doc[section];
        let at = self.random.usize(..paragraphs.len());
        let within = self.random.usize(..paragraphs[at].len());
        let (has_paragraphs, has_sentences) = (paragraphs.len() > 1, paragraphs[at].len() > 1);
        match self.random.usize(..9) {
            0 => paragraphs[at].push(self.sentence()),
            1 => paragraphs.insert(at, vec![self.sentence(), self.sentence()]),
            2 if !reworded.contains(&paragraphs[at][within].words) => {
                let words = &mut paragraphs[at][within].words;
                let place = self.random.usize(..words.len());
                words[place] = self.word();
                reworded.push(words.clone());
            }
            3 if within > 0 => {
                let second_half = paragraphs[at].split_off(within);
                paragraphs.insert(at + 1, second_half);
            }
            4 if at > 0 => {
                let second = paragraphs.remove(at);
                paragraphs[at - 1].extend(second);
            }
            5 if has_paragraphs => {
                let moved = paragraphs.remove(at);
                let place = self.random.usize(..=doc[other].len());
                doc[other].insert(place, moved);
            }
            6 if has_sentences => {
                let moved = paragraphs[at].remove(within);
                let place = self.random.usize(..doc[other].len());
                doc[other][place].push(moved);
            }
            7 if has_sentences => _ = paragraphs[at].remove(within),
            8 if has_paragraphs => _ = paragraphs.remove(at),
            _ => {}
        }
    }
}

#[test]
fn every_sentence_of_a_randomly_edited_doc_leads_to_the_version_that_brought_it() {
    for seed in 0..30 {
        let mut editor = Editor {
            random: Rng::with_seed(seed),
            is_english: seed % 3 == 0,
            versions: Vec::new(),
        };
        let mut paragraph = || vec![editor.sentence(), editor.sentence(), editor.sentence()];
        let first = (0..3).map(|_| vec![paragraph(), paragraph()]).collect();
        editor.versions.push(first);
        (0..30).for_each(|_| editor.add_version());

        let texts: Vec<_> = editor.versions.iter().map(|doc| editor.markdown(doc)).collect();
        for (index, (doc, ages)) in editor.versions.iter().zip(ages_through(&texts)).enumerate() {
            let found: BTreeMap<_, _> = arrivals(&ages).into_iter().collect();
            for sentence in doc.iter().flatten().flatten() {
                let text = editor.text(sentence);
                assert_eq!(
                    found[text.as_str()],
                    sentence.added,
                    "seed {seed}, version {index}: {text}"
                );
            }
        }
    }
}

#[test]
fn an_entry_of_a_list_is_known_by_its_link_and_not_by_its_boilerplate() {
    let entry = |title: &str, url: &str| format!("- {title}, on arXiv in 2023 [Paper]({url})");
    let first = entry("Junk DNA as a task-centric angle on sparsity", "https://a.org/1");
    let retitled = "- Pruning small weights impairs hard tasks, ICML 2024 [PDF](https://a.org/1)";
    assert_eq!(ages_through(&[first.as_str(), retitled])[1][0].1.added, VersionId(0));

    let replaced = [
        entry("AWQ for weights", "https://a.org/1"),
        entry("SpQR for outliers", "https://a.org/2"),
    ];
    assert_eq!(ages_through(&replaced)[1][0].1.added, VersionId(1));
}
