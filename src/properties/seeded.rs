//! The properties, on texts that are strung together from the pieces that each parser looks for.

/// Pieces are parted by `¦`.
fn texts(seed: u64, pieces: &'static str) -> impl Iterator<Item = String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let pieces: Vec<_> = pieces.split('¦').collect();
    (0..3000).map(move |_| {
        (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect()
    })
}

#[test]
fn the_plain_reader_loses_no_text() {
    let pieces = "\n¦\n¦\n\n¦ ¦  ¦\t¦• ¦ - ¦- ¦1. ¦ 1. ¦ 2. ¦①¦②¦：¦:¦|¦|---|¦（¦）¦。¦一、¦增量 1：¦D12：¦⚠⚬¦⭐¦§1.(3)¦(2) ¦底本：¦\
        建议归入章节：¦风险等级¦缓存¦KV¦78.6%¦ 9ms¦ tok/s¦\n项目 甲 乙\n¦ 中¦a.md ¦\"¦✅ ¦：\n• ¦<b>¦😀";
    texts(1, pieces).for_each(|text| super::plain_text(&text));
}

#[test]
fn the_markdown_reader_loses_no_text() {
    let pieces = "\n¦\n¦\n\n¦\n\n¦ ¦    ¦# ¦## 1. ¦- ¦1. ¦> ¦- [x] ¦```\n¦`¦*¦**¦_¦~~¦~¦$¦\\¦[¦]¦](址)¦![¦[[¦]]¦|¦\n|-|-|\n¦===¦\
        <b>¦</b>¦<div>¦</div>¦<details>¦<summary>¦<pre>¦<td>¦<table>¦<br>¦<think>¦<script>¦[^注]¦&amp;¦https://a.org/¦\
        ==¦$$¦\\(¦\\)¦\\[¦\\]¦:x:¦ ^a¦\n  - ¦<video>¦%%¦**(3) 节**¦增量 1：¦D12：¦甲¦乙¦丙¦丁¦：¦a";
    texts(2, pieces).for_each(|text| super::markdown(&text));
}

#[test]
fn references_never_overlap_or_split_a_character() {
    let pieces = "arXiv¦:¦ ¦2609.27746¦1531-2609-30216¦v3¦.4¦§¦1¦.(3)¦（11）¦–¦-¦、¦IX¦一¦D¦12¦争议¦a.md¦/¦[[¦]]¦|¦!¦\
        https://¦www.¦10.1145/¦draft-ietf-¦paper_card¦(¦)¦·¦缓";
    texts(3, pieces).for_each(|text| super::references(&text));
}

#[test]
fn labels_and_dates_read_back_as_they_are_shown() {
    let pieces = "v¦V¦3¦.¦09¦28¦2026¦-¦/¦年¦月¦日¦ ¦(3)¦（4）¦IX¦2609.27746¦hep-th/9901001¦..¦T";
    texts(4, pieces).for_each(|text| super::labels(&text));
}

#[test]
fn dropping_insertions_gives_the_old_text_and_dropping_deletions_the_new() {
    let pieces = "缓¦存¦命中¦，¦。¦ · ¦ + ¦①¦78.6%¦KV¦ ¦\t¦\n¦😀¦a-b¦2609.27746¦<";
    let texts: Vec<_> = texts(5, pieces).collect();
    for [start, end, old, new] in texts.array_windows() {
        super::diff(&format!("{start}{old}{end}"), &format!("{start}{new}{end}"));
    }
}
