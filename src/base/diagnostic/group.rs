//! Folds a flood of like warnings into a few and a count, so that the others can be seen.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Code, Diagnostic, Severity};

/// Up to this many of one code are all shown.
const MOST_UNGROUPED: usize = 20;
const EXAMPLES: usize = 3;
const FILES_NAMED: usize = 3;

impl Diagnostic {
    /// `problems` for a person to read. The audit's findings each need their own mending, and all stay.
    pub fn grouped(problems: &[Self]) -> Vec<Self> {
        let mut by_code: FxHashMap<Code, Vec<&Self>> = FxHashMap::default();
        let may_group = |problem: &&Self| {
            problem.severity() == Severity::Warning && !problem.code.is_of_audit()
        };
        problems
            .iter()
            .filter(may_group)
            .for_each(|problem| by_code.entry(problem.code).or_default().push(problem));
        by_code.retain(|_, like| like.len() > MOST_UNGROUPED);
        let mut seen: FxHashMap<Code, usize> = FxHashMap::default();
        let shown = |problem: &Self| {
            let Some(like) = by_code.get(&problem.code) else { return Some(problem.clone()) };
            match *seen.entry(problem.code).and_modify(|count| *count += 1).or_default() {
                ..EXAMPLES => Some(problem.clone()),
                EXAMPLES => Some(Self::count_of(&like[EXAMPLES..])),
                _ => None,
            }
        };
        problems.iter().filter_map(shown).collect()
    }

    fn count_of(like: &[&Self]) -> Self {
        let mut by_file = BTreeMap::<_, usize>::new();
        like.iter()
            .filter_map(|problem| problem.place())
            .for_each(|(path, _)| *by_file.entry(path).or_default() += 1);
        let mut files = Vec::from_iter(by_file);
        files.sort_by_key(|&(_, count)| Reverse(count));
        let mut parts: Vec<_> = files
            .iter()
            .take(FILES_NAMED)
            .map(|(path, count)| format!("{count} in {path}"))
            .collect();
        parts.extend(
            (files.len() > FILES_NAMED)
                .then(|| format!("the rest in {} other files", files.len() - FILES_NAMED)),
        );
        let message = format!("{} more like these: {}", like.len(), parts.join(", "));
        Self::new(
            like[0].code,
            message,
            "`livingwiki check --format json` lists each, and `[check] silence` hides them",
        )
    }
}
