//! Whether two definitions with one id are of one dispute.
//!
//! | First | Second | One dispute? |
//! |---|---|---|
//! | `TGI 退场时间精度矛盾` | `TGI 退场时间前后不一` | Yes: a name |
//! | `两套引擎基准不能混用` | `双源基准精度警示`, over a text with `两套` | Yes: how a title opens |
//! | `甲系统精度损失未报告` | `乙系统质量损失口径不明` | No |

use crate::base::{letters_and_digits, names_agree};
use crate::model::corpus::{Corpus, FileId};
use crate::model::keywords::Keywords;
use crate::parse::{DisputeDefinition, han_pairs};

/// One that only gives a verdict agrees with any other.
pub fn have_one_subject(corpus: &Corpus, definitions: [(FileId, &DisputeDefinition); 2]) -> bool {
    let [first, second] = definitions.map(|(_, definition)| letters_and_digits(&definition.title));
    if names_agree(&first, &second)
        || definitions.iter().any(|(_, definition)| definition.is_only_verdict)
    {
        return true;
    }
    let [first, second] =
        definitions.map(|(file, definition)| Subject::new(corpus, file, definition));
    if first.title.shared_names(&second.whole) + second.title.shared_names(&first.whole) > 0 {
        return true;
    }
    let names_differ = first.opens_with_name && second.opens_with_name;
    let shorter = first.title.pairs.len().min(second.title.pairs.len());
    !names_differ
        && (first.opens_with_word_of(&second)
            || second.opens_with_word_of(&first)
            || 3 * first.title.shared_with(&second.title) >= shorter)
}

struct Subject<'a> {
    title: Keywords<'a>,
    /// The first word of a title that opens in Chinese, which is mostly what it is about.
    opening: Option<[char; 2]>,
    opens_with_name: bool,
    whole: Keywords<'a>,
}

impl<'a> Subject<'a> {
    fn new(corpus: &'a Corpus, file: FileId, definition: &'a DisputeDefinition) -> Self {
        let mut whole = Keywords::default();
        for passage in definition.passages {
            whole.add(corpus[file].article.tree.text(passage), &corpus.words);
        }
        whole.names.remove(&definition.id.to_string().to_ascii_lowercase());
        let opening = han_pairs(&definition.title)
            .next()
            .filter(|pair| definition.title.starts_with(pair[0]));
        Self {
            title: Keywords::of(&definition.title, &corpus.words),
            opening,
            opens_with_name: definition.title.starts_with(|c: char| c.is_ascii_alphabetic()),
            whole,
        }
    }

    fn opens_with_word_of(&self, other: &Self) -> bool {
        self.opening.is_some_and(|pair| other.whole.pairs.contains(&pair))
    }
}
