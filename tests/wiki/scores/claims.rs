//! The claims of the two real briefings: how many are read, and that none is called false when true.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Scores, set};
use crate::support::{CONFIG, Site, each, shared};

/// One row of a `claims.tsv`, with the words that it points at.
struct Label {
    source: String,
    line: u64,
    /// The version that it is about, then any that its entry names.
    versions: Vec<String>,
    says: String,
    kind: String,
    subject: String,
}

fn labelled_site() -> (Site, Vec<Label>) {
    let (site, mut labels) = (
        Site::configured(&CONFIG.replace("path = 'kb.md'\n", "").replace("'kb'", "'llm-infra'")),
        Vec::new(),
    );
    for (day, baseline) in [("09-28", "v3.45 morning"), ("09-30", "v3.47 morning")] {
        let name = format!("2026-{day}-llm-infra-e1prep.txt");
        let text = std::fs::read_to_string(shared().join("data/briefings").join(&name)).unwrap();
        for row in set(&format!("briefing-{day}")).read("claims.tsv").lines().skip(1) {
            let [line, columns, version, since, says, kind] =
                row.split('\t').collect::<Vec<_>>()[..]
            else {
                panic!("{row}")
            };
            let (first, last) = columns.split_once('-').unwrap();
            let [line, first, last] =
                [line, first, last].map(|number| number.parse::<usize>().unwrap());
            labels.push(Label {
                source: format!("inbox/{name}"),
                line: line as u64,
                versions: [version.replace("baseline", baseline), since.into()]
                    .into_iter()
                    .filter(|label| !label.is_empty())
                    .collect(),
                says: says.into(),
                kind: kind.into(),
                subject: text
                    .lines()
                    .nth(line - 1)
                    .unwrap()
                    .chars()
                    .take(last)
                    .skip(first - 1)
                    .collect(),
            });
        }
        site.write(&format!("inbox/{name}"), text);
    }
    (site, labels)
}

impl Label {
    fn is(&self, source: &Value, claim: &Value) -> bool {
        let subject = claim["subject"].as_str().unwrap();
        let own = self.subject.replace('-', ".");
        *source == self.source
            && claim["line"] == self.line
            && claim["says"] == self.says
            && self
                .versions
                .iter()
                .any(|version| claim["version"] == version.split(' ').next().unwrap())
            && (own.contains(&subject.replace('-', ".")) || subject.contains(&self.subject))
    }
}

#[test]
#[ignore = "needs the shared data"]
fn real_claims_keep_their_scores() {
    let ((site, labels), mut scores) = (labelled_site(), Scores::default());
    let graph = site.graph();
    let briefings = graph["briefings"].as_array().unwrap().iter();
    let claims: Vec<_> = briefings
        .flat_map(|one| {
            one["claims"].as_array().unwrap().iter().map(|claim| (&one["source"], claim))
        })
        .collect();
    let shows_misses = std::env::var_os("MISSES").is_some();
    for (source, claim) in &claims {
        let is_right = labels.iter().any(|label| label.is(source, claim));
        scores.answer("claim", is_right);
        if shows_misses && !is_right {
            println!("wrong: {claim}");
        }
    }
    for label in labels.iter().filter(|label| label.kind != "vague") {
        let is_read = claims.iter().any(|(source, claim)| label.is(source, claim));
        scores.truth("claim", is_read);
        if shows_misses && !is_read {
            println!(
                "missed: {} {} {:?} {}",
                label.source, label.line, label.versions, label.subject
            );
        }
    }
    scores.print("Real claims");
    scores.assert_at_least(&[("claim", 98, 90)]);
    assert!(claims.iter().all(|(_, claim)| claim["verdict"] == "unknown"), "no text is at hand");
}

const VERSIONS: [&str; 10] = [
    "v3.38",
    "v3.39",
    "v3.40",
    "v3.41",
    "v3.42",
    "v3.43",
    "v3.44 morning",
    "v3.45 morning",
    "v3.46 morning",
    "v3.47 morning",
];

/// Writes each version with all that the labels say it has, after `edit` has had each entry.
fn write_history(site: &Site, labels: &[Label], edit: impl Fn(&str, &str) -> String) {
    // Entries that name an item are the briefing's own, and it says of them too that the doc lacks them.
    let had = labels.iter().filter(|label| {
        label.says == "has" && label.kind != "vague" && !label.subject.contains("增量")
    });
    for version in VERSIONS {
        let so_far =
            had.clone().filter(|label| label.versions.iter().any(|own| own[..5] <= version[..5]));
        let entries: BTreeSet<_> =
            so_far.map(|label| label.subject.split("（多轮对话").next().unwrap()).collect();
        let entries: String =
            entries.into_iter().map(|entry| format!("- 见 {}\n", edit(version, entry))).collect();
        site.write(
            &format!("versions/{version}.md"),
            format!("# kb\n\n版本：{version}\n\n## 1. 全景\n\n### (1) 推理引擎\n\n{entries}"),
        );
    }
}

fn false_claims(site: &Site) -> Vec<String> {
    let problems = site.json(&["check", "--audit", "--format", "json"]);
    let all = each(&problems, "code").into_iter().zip(each(&problems, "message"));
    all.filter(|(code, _)| code == "false-claim").map(|(_, message)| message).collect()
}

#[test]
#[ignore = "needs the shared data"]
fn a_history_that_bears_the_claims_out_is_faulted_only_where_it_is_changed() {
    let (site, labels) = labelled_site();
    write_history(&site, &labels, |_, entry| entry.into());
    assert_eq!(false_claims(&site), [""; 0]);

    let listed =
        labels.iter().filter(|label| label.says == "has" && label.subject.starts_with("arXiv:"));
    let papers: Vec<_> =
        listed.map(|label| (&label.subject[6..16], &label.versions[0][..5])).collect();
    let mut random = fastrand::Rng::with_seed(27);
    for round in 0..12 {
        let (paper, claimed) = papers[random.usize(..papers.len())];
        let last_without = if round % 2 == 0 { claimed } else { "v9" };
        write_history(&site, &labels, |version, entry| {
            if entry.contains(paper) && &version[..5] <= last_without {
                String::new()
            } else {
                entry.into()
            }
        });
        let found = false_claims(&site);
        assert!(found.iter().any(|message| message.starts_with(paper)), "{paper}");
        let names = Vec::from_iter(
            labels
                .iter()
                .filter(|label| label.subject.contains(paper))
                .flat_map(|label| label.subject.split(' ')),
        );
        assert!(
            found.iter().all(|message| message.starts_with(paper)
                || names.iter().any(|name| message.contains(name))),
            "{found:?}"
        );
    }
    for (right, wrong) in [("12.7×", "17.2×"), ("92.2%", "29.2%"), ("12,500", "15,200")] {
        write_history(&site, &labels, |_, entry| entry.replace(right, wrong));
        let found = false_claims(&site);
        assert!(
            !found.is_empty() && found.iter().all(|message| message.starts_with(right)),
            "{right}: {found:?}"
        );
    }
}
