use crate::base::Vocabulary;

/// Flattens a table whose cells are parted by `|`, and expects to get it back.
#[track_caller]
fn check(table: &str) {
    assert_eq!(read(table).as_deref(), Some(table));
}

fn read(table: &str) -> Option<String> {
    let flattened = table.replace('|', " ");
    let rows = super::split(&flattened.lines().collect::<Vec<_>>(), &Vocabulary::default())?;
    let rows =
        rows.iter().map(|row| row.iter().map(|cell| cell.trim()).collect::<Vec<_>>().join("|"));
    Some(rows.collect::<Vec<_>>().join("\n"))
}

#[test]
fn figures_side_by_side_are_columns() {
    check(
        "项目|甲引擎|乙引擎|倍数\n首字 延迟（p50）|12ms|30ms|2.5× ⭐⭐\n吞吐 Llama 3.1 8B|9,100 tok/s|7,000 tok/s|—\n命中率|60–70%|5%|+12%",
    );
    check("项目|Alpha|Beta|结论\n延迟|12 ms|30 ms|Alpha 快 60%\n显存 占用|40GB|38GB|Beta 省 5%");
    check("Model|Latency (ms)|Cost\nLlama 8B|12|$0.10\nQwen 72B|95|$0.90");
    check(
        "方案|batch 8 (warm)|Peak batch 64\nINT4 + AWQ|310 tok/s (+2%)|900 tok/s\nFP16 基线|300 tok/s|850 tok/s",
    );
    check("项目|vLLM 吞吐|SGLang 吞吐\n短 提示|120|130\n很 长 的提示|20|35");
}

#[test]
fn one_shape_amid_text_parts_three_columns() {
    check("讲座|长度|内容\nServing 101|12 min|8 张卡上的 调度\nWhy caches miss|7 min|前缀 与 淘汰");
    check("系统|会议|要点\nKite|NSDI 25|分层 缓存\nNo more copies|2026|零拷贝 卸载");
}

#[test]
fn ids_paths_and_ratings_get_columns() {
    check(
        "编号|内容|风险等级|出处\nD1 ⚠⚬|日期 不一致|中|甲 的笔记\nD2 ⚠|条件 不明（共 3 处）|低|乙 9-30 §2",
    );
    check(
        "目录|文件|agent 相关度\ninbox/a|2026-01-02-feed.md（晨 · 3KB）|极高 ⭐⭐⭐（新）\ninbox/b|x.md + y.md|相邻\n\
         cards 今早|12-2601-00001 Kite · 新卡|相邻（旧）\ninbox/b|z.md|中~低\ninbox/c|w.md|高\n其余 全部 不变",
    );
}

#[test]
fn columns_that_cannot_be_told_apart_stay_one_cell() {
    check(
        "arXiv ID|题目 状态\n2601.00001|Kite 分层缓存 排队 Top 3\n2601.00002|Long Prompts 排队 Top 5",
    );
    check("arXiv ID|题目 出处|建议归入章节\n2601.00001|Kite 甲 9-30 0900 §2|§1.(3) + §1.(2)");
    check("场景 收益\n冷 启动 快 3× 以上\n长文本 吞吐 +20% 左右");
    check("Model Size Peak Memory\nLlama with long prompts 12 40\nQwen with short ones 95 20");
}

#[test]
fn prose_and_lists_of_paths_have_no_header() {
    assert_eq!(
        read("this line is wrapped at\nsome width of 80 or so and\ngoes on for 3 more lines"),
        None
    );
    assert_eq!(read("a/b.md 第一份\na/c.md 第二份\na/d.md 第三份"), None);
    assert_eq!(read("TTFT 均值 79ms 103ms\nITL 6ms 7ms"), None);
}
