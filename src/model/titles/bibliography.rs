//! The title in an entry of a list of references: what follows its authors.
//!
//! ```text
//! [3] W. Kwon, Z. Li, "Title," CoRR, vol. abs/2309.06180, 2023.
//! Kwon, W., & Li, Z. (2023). Title. arXiv preprint arXiv:2309.06180.
//! Woosuk Kwon and Zhuohan Li. 2023. Title. arXiv:2309.06180.
//! ```

use super::looks;
use crate::base::Vocabulary;

/// Stand among names without a capital.
const JOINERS: [&str; 11] =
    ["and", "&", "et", "al", "van", "von", "de", "der", "di", "others", "等"];

/// `None` for a text that is no such entry, and `Some(None)` for one whose title cannot be told.
/// `entry` ends where the paper is cited.
pub fn title<'a>(entry: &'a str, words: &Vocabulary) -> Option<Option<&'a str>> {
    let number = entry.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let text = number
        .filter(|(digits, _)| digits.parse::<u16>().is_ok())
        .map_or(entry, |(_, rest)| rest)
        .trim_start();
    let Some(rest) = after_authors(text) else {
        return ["CoRR", "arXiv preprint"]
            .iter()
            .any(|venue| text.contains(venue))
            .then(|| quoted(text).and_then(|title| looks::as_title(title, words)));
    };
    let rest = rest.trim_start_matches(|c: char| " .,:".contains(c));
    let after_year = rest
        .trim_start_matches('(')
        .split_at_checked(4)
        .filter(|(year, _)| year.parse::<u16>().is_ok());
    let after_year = after_year
        .map(|(_, after)| after.trim_start_matches(['a', 'b', 'c', ')']))
        .and_then(|after| after.strip_prefix(['.', ',', ' ']));
    let rest = after_year.unwrap_or(rest).trim_start();
    let ends = [". ", "? ", ", arXiv", ", CoRR", ", 19", ", 20", "[J]", "[C]"]
        .into_iter()
        .filter_map(|end| Some(rest.find(end)? + usize::from(end == "? ")));
    let title = if rest.starts_with(['"', '“']) {
        quoted(rest)
    } else {
        ends.min().map(|end| &rest[..end])
    };
    Some(
        title
            .and_then(|title| looks::as_title(title, words))
            .filter(|title| !title.starts_with("CoRR") && !title.starts_with("In ")),
    )
}

fn quoted(text: &str) -> Option<&str> {
    Some(text.split_once(['"', '“'])?.1.split_once(['"', '”'])?.0)
}

fn is_initial(word: &str) -> bool {
    let letters = word.trim_end_matches([',', ':']);
    letters.ends_with('.')
        && letters.split(['.', '-']).all(|part| part.chars().count() <= 1)
        && letters.starts_with(char::is_uppercase)
}

/// What follows the names that open `text`, if any do.
fn after_authors(text: &str) -> Option<&str> {
    let words: Vec<_> = text.split_inclusive(' ').take(400).collect();
    let is_surname_first = words.first()?.ends_with(", ") && is_initial(words.get(1)?.trim_end());
    let (mut end, mut is_list) = (0, false);
    for (index, written) in words.iter().enumerate() {
        let (word, next) =
            (written.trim_end(), words.get(index + 1).map_or("", |next| next.trim_end()));
        let bare = word.trim_matches(|c: char| !c.is_alphabetic() && c != '&');
        if word.starts_with(|c: char| "\"“(".contains(c) || c.is_ascii_digit())
            && text[..end].ends_with([',', '.', ' '])
        {
            break;
        }
        let is_joiner = JOINERS.contains(&bare);
        if !is_joiner && !bare.starts_with(char::is_uppercase)
            || word.ends_with(':') && !is_initial(word)
        {
            return None;
        }
        end += written.len();
        is_list |= is_initial(word)
            || bare == "al"
            || word.ends_with(',') && index <= 3
            || bare == "and" && index == 2;
        let goes_on = is_initial(word)
            && !word.ends_with(':')
            && (!is_surname_first || is_initial(next) || JOINERS.contains(&next));
        if word.ends_with(['.', ':']) && !goes_on {
            break;
        }
    }
    (is_list && end < text.len() && text[..end].trim_end().ends_with([',', '.', ':']))
        .then(|| &text[end..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_title_follows_the_authors_in_each_style() {
        let words = Vocabulary::default();
        for entry in [
            "[3] W. Kwon, Z. Li, and I. Stoica, “Paged memory: a study,” CoRR, vol. abs/",
            "Kwon, W., & Li, Z. (2023). Paged memory: a study. arXiv preprint ",
            "Kwon, W., Li, Z.: Paged memory: a study. CoRR abs/",
            "Woosuk Kwon and Zhuohan Li. 2023. Paged memory: a study. ",
            "Woosuk Kwon, Zhuohan Li, and Ion Stoica. Paged memory: a study, 2023. URL ",
            "Kwon et al. Paged memory: a study. ",
        ] {
            assert_eq!(title(entry, &words), Some(Some("Paged memory: a study")), "{entry}");
        }
        assert_eq!(title("W. Kwon, Z. Li. CoRR, vol. abs/", &words), Some(None));
        assert_eq!(title("Paged Memory: A Study ", &words), None);
    }
}
