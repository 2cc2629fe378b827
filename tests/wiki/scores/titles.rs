//! Papers' titles, against those that a reader finds in the same files.

use std::collections::BTreeMap;
use std::path::Path;

use super::Scores;
use crate::support::shared_site;

fn letters(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[test]
#[ignore = "needs the shared data"]
fn real_titles_keep_their_scores() {
    let mut scores = Scores::default();
    for name in ["digests", "paper-list"] {
        let site = shared_site(name);
        let labels =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/scores/titles/{name}.tsv"));
        let (labels, graph) = (std::fs::read_to_string(labels).unwrap(), site.graph());
        let mut truths = BTreeMap::<_, Vec<_>>::new();
        for row in labels.lines().skip(1) {
            let [id, path, line, first, last] = Vec::from_iter(
                row.splitn(4, '\t')
                    .enumerate()
                    .flat_map(|(column, cell)| cell.splitn(1 + column / 3, '-')),
            )[..] else {
                panic!("{row}")
            };
            let [line, first, last] =
                [line, first, last].map(|number| number.parse::<usize>().unwrap());
            let text = site.read(path);
            let title: String =
                text.lines().nth(line - 1).unwrap().chars().take(last).skip(first - 1).collect();
            truths.entry(id).or_default().push(letters(&title));
        }
        for (id, truths) in truths {
            let paper = graph["papers"].as_array().unwrap().iter().find(|paper| paper["id"] == id);
            let title =
                paper.and_then(|paper| paper["title"].as_str()).filter(|title| !title.is_empty());
            let is_right = title.is_some_and(|title| truths.contains(&letters(title)));
            if !is_right && std::env::var_os("MISSES").is_some() {
                println!("{id}: {title:?}, not {truths:?}");
            }
            title.into_iter().for_each(|_| scores.answer("title", is_right));
            scores.truth("title", is_right);
        }
    }
    scores.print("titles");
    scores.assert_at_least(&[("title", 99, 95)]);
}
