//! Holds what became of items and disputes against the labels.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Scores;
use crate::support::{Site, shared, shared_site};

/// What a site says, or should say: for each kind of inference, a set of facts in words.
type Facts = BTreeSet<(&'static str, String)>;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_held(status: &Value) -> bool {
    status == "landed" || status == "already"
}

/// `name` gives an item's name, from its briefing, the item and its number.
fn said_by(graph: &Value, name: impl Fn(&Value, &Value, usize) -> String) -> Facts {
    let mut facts = Facts::new();
    for briefing in list(&graph["briefings"]) {
        for (number, item) in (1..).zip(list(&briefing["items"])) {
            let name = name(briefing, item, number);
            for filing in list(&item["filed_under"]) {
                let fact = format!("{name} {}", filing["section"]);
                facts.extend(is_held(&filing["status"]).then(|| ("landed", fact.clone())));
                facts.insert(("filing", fact));
            }
            facts.extend(
                list(&item["disputes"]).iter().map(|id| ("disputed item", format!("{name} {id}"))),
            );
        }
    }
    let settled = list(&graph["docs"][0]["disputes"])
        .iter()
        .filter(|one| one["status"].as_str().is_some_and(|status| status != "open"));
    facts
        .extend(settled.map(|one| ("settled dispute", format!("{} {}", one["id"], one["status"]))));
    facts
}

fn compare(said: &Facts, truth: &Facts, scores: &mut Scores) {
    said.iter().for_each(|fact| scores.answer(fact.0, truth.contains(fact)));
    truth.iter().for_each(|fact| scores.truth(fact.0, said.contains(fact)));
    if std::env::var_os("MISSES").is_some() {
        said.difference(truth).for_each(|(kind, fact)| println!("wrong {kind}: {fact}"));
        truth.difference(said).for_each(|(kind, fact)| println!("missed {kind}: {fact}"));
    }
}

pub fn score_invented(site: &Site, scores: &mut Scores) {
    let labels: Value = serde_json::from_str(&site.read("truth.json")).unwrap();
    let name = |item: &Value| format!("{} {}", item["briefing"], item["item"]);
    let mut truth = Facts::new();
    for filing in list(&labels["filings"]) {
        let fact = format!("{} {}", name(filing), filing["section"]);
        truth.extend((filing["absorbed"] == true).then(|| ("landed", fact.clone())));
        truth.insert(("filing", fact));
    }
    for dispute in list(&labels["disputes"]) {
        let (id, status) = (&dispute["id"], &dispute["status"]);
        truth.extend((status != "open").then(|| ("settled dispute", format!("{id} {status}"))));
        truth.extend(
            list(&dispute["items"])
                .iter()
                .map(|item| ("disputed item", format!("{} {id}", name(item)))),
        );
    }
    let said =
        said_by(&site.graph(), |briefing, _, number| format!("{} {number}", briefing["source"]));
    compare(&said, &truth, scores);
}

/// The shared labels cover only some filings and disputes, and the rest are not scored.
pub fn score_team(scores: &mut Scores) {
    let site = shared_site("team");
    let labels = std::fs::read(shared().join("data/living-doc/expected.json")).unwrap();
    let labels: Value = serde_json::from_slice(&labels).unwrap();
    let ties = |key: &str| {
        let mut facts = Facts::new();
        for (day, items) in labels[key].as_object().unwrap() {
            for (line, ids) in items.as_object().unwrap() {
                facts.extend(
                    list(ids).iter().map(|id| ("disputed item", format!("\"{day}\" {line} {id}"))),
                );
            }
        }
        facts
    };
    let (mut truth, mut labelled_filings) = (ties("disputed_items"), BTreeSet::new());
    for filing in list(&labels["filings"]) {
        let fact = format!("{} {} {}", filing["briefing"], filing["line"], filing["section"]);
        truth.extend(is_held(&filing["status"]).then(|| ("landed", fact.clone())));
        labelled_filings.insert(fact);
    }
    let settled =
        labels["dispute_status"].as_object().unwrap().iter().filter(|(_, one)| one[0] != "open");
    truth.extend(settled.map(|(id, one)| ("settled dispute", format!("\"{id}\" {}", one[0]))));

    let mut said = said_by(&site.graph(), |briefing, item, _| {
        format!("{} {}", briefing["date"], item["line"])
    });
    let optional = ties("disputed_items_may_also_show");
    said.retain(|fact| match fact.0 {
        "filing" => false,
        "landed" => labelled_filings.contains(&fact.1),
        "disputed item" => {
            let [day, line, _] = fact.1.split(' ').collect::<Vec<_>>()[..] else { unreachable!() };
            labels["disputed_items"][day.trim_matches('"')][line].is_array()
                && !optional.contains(fact)
        }
        _ => true,
    });
    compare(&said, &truth, scores);
}

/// A week of items, each with what the doc did with it. One that was absorbed in other words
/// altogether may be found, and need not.
pub fn score_week(site: &Site, scores: &mut Scores) {
    let labels: Value = serde_json::from_str(&site.read("truth.json")).unwrap();
    let graph = site.graph();
    for label in list(&labels) {
        let briefing =
            list(&graph["briefings"]).iter().find(|one| one["source"] == label["briefing"]);
        let item = &briefing.unwrap()["items"][label["item"].as_u64().unwrap() as usize - 1];
        let filing = &item["filed_under"][0];
        let status = filing["status"].as_str().unwrap();
        let truth = label["truth"].as_str().unwrap().replace("absorbed", "landed");
        let kind = |status: &str| match status {
            "landed" | "already" | "elsewhere" => Some("absorbed"),
            "declined" => Some("declined"),
            "differs" => Some("differs"),
            _ => None,
        };
        let is_right = status == truth;
        kind(status).inspect(|kind| scores.answer(kind, is_right));
        kind(&truth)
            .filter(|_| label["shared"] != false)
            .inspect(|kind| scores.truth(kind, is_right));
        if !is_right
            && kind(status).or(kind(&truth)).is_some()
            && std::env::var_os("MISSES").is_some()
        {
            println!("wrong: {status} for {truth}: {} {}", filing["wordings"], filing["evidence"]);
        }
    }
}
