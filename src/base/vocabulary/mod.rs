//! The words of the team's that the code relies on: `[vocabulary]` in `site.toml`.
//!
//! Punctuation, numerals and the signs of ranges and dates are grammar, and stay with the parsers.

mod declare;
mod filler;
mod words;

pub use filler::Filler;
pub use words::{Words, find_word};

// A list's default has its words joined by bars.
declare::vocabulary! {
    // Briefings.
    /// Opens an item's heading, before its number: `增量 3：…`.
    item: Words = "增量|主增量|承接稳态精修预备级锚定",
    /// After a number, shows that it counts and numbers nothing: `增量 6 条汇总`.
    counters: Words = "条|件|个|项",
    /// The field that files an item under sections.
    filed_under: Words = "建议归入章节|建议归入|归入章节",
    /// The field that names the version that a briefing was written against.
    baseline: Words = "底本",
    /// The fields that name the paper that an item is about.
    paper_fields: Words = "arXiv 号|arXiv|arXiv ID|URL",
    /// The field that rates an item with ★.
    credibility: Words = "可信度",
    /// The field that states an item's claim.
    thesis: Words = "核心论点",
    /// The field that lists an item's facts.
    key_points: Words = "要点",
    /// Marks a clause on the team's own filing, which is no part of an item's finding.
    bookkeeping: Words = "承接|沿用|主分类|入库|邻接|完整体系|完整链路|work-queue",
    /// Phrases that say nothing, and are folded.
    filler: Filler = "承接稳态精修预备级锚定|预备级预备",
    /// In a wording or an item's title, shows that it corrects the doc.
    corrections: Words = "更正|勘误|纠正|修正为|更新为|应改为|应为|陈旧|精度升级|correction",
    /// Beside a clause, takes it back or doubts it: `快 7 倍；该数字已撤回`.
    caveats: Words =
        "撤回|证伪|数据有误|数字有误|说法有误|不实|存疑|待核|未经核实|未核实|未经验证|无法复现|未能复现|未复现|\
         无人复现|需核验|建议核验|需核实|需独立验证|未独立核实|待验证|误读|算错|\
         未经证实|尚未证实|有待核|有待验证|尚未验证|尚未核实|真假未知|传闻|据传|\
         unconfirmed|rumor|rumour|not verified|not been verified|not yet verified|nobody has verified|\
         retract|withdrawn|debunk|unverified|not reproduc|not be reproduc",
    /// Turns down a filing, a merge or a figure: `不建议归入 §1.(1)`, `D3 并入 D2 不妥`.
    refusals: Words =
        "不建议|不归入|不要放|别写进|不宜|不妥|而非|否决|不成立|rather than|not under|rejected",
    /// In the doc, turns an item down, unless an object of its own follows: `…，不采纳`.
    declines: Words =
        "不采纳|未采纳|不予采纳|不采用|不予采用|不收录|未收录|不予收录|不收|不纳入|不予纳入|不列入|不写入|\
         不采信|不予采信|不引用|不要引用|否决|被否|否掉|否了|到此为止|不在考虑之列|驳回|不成立|不能成立|有误|不实|撤回|\
         不予考虑|不予接受|不考虑|不打算做|不打算用|不会采用|不再跟进|不跟进|不接入|不引入|不推荐|不可取|不值得|不划算|作罢|\
         路不走|我们不走|我们不做|我们不用|决定不做|决定不用|已放弃|决定放弃|\
         rejected|declined|not adopt|not include|not accept|we reject|we decline|we drop|\
         not pursu|not recommend|ruled out|will not use|won't use|won't adopt|not using|not be using|not be adopting|passed on|not worth|no use for|gave up on|dropped it|abandoned",
    /// In the doc, shows an item to be wrong, wherever it stands in the text on it: `未能复现`.
    disproofs: Words =
        "撤稿|已撤回|撤回了|被撤回|证伪|未能复现|没能复现|无法复现|不能复现|复现不出|复现不了|复现失败|\
         是错的|是错误的|造假|站不住|不可信|不足为据|经不起|行不通|名不副实|辟谣|没复现|未复现出|\
         is wrong|was wrong|are wrong|is incorrect|is flawed|is misleading|not credible|\
         couldn't reproduc|didn't reproduc|can't reproduc|cannot reproduc|turned out false|\
         retract|withdrawn|withdrew|debunk|refute|not reproduc|not be reproduc|not replicat|\
         not be replicat|failed to reproduc|failed to replicat|unable to reproduc|\
         leave it out|left it out|leaving it out|decided against|turned it down|not hold up",
    /// In the doc, puts an item off or reserves judgement, in the text on it or in a heading: `待读`.
    queues: Words =
        "待读|待看|待评估|待审|待跟进|待观察|待定|暂缓|再看|再议|再评估|留待|还没读|尚未读|未读|未细读|尚未评估|\
         可疑|怀疑|将信将疑|持保留|保留意见|无从核|无法核|无法证实|不能确认|\
         skeptical|sceptical|doubtful|we doubt|questionable|grain of salt|pinch of salt|far from settled|if true|too good|not convinced|unconvinced|\
         not rely on|not lean on|not trust|remains to be seen|hard to say|很难说|很难讲|难说|不好说|打个问号|able to confirm|\
         下次|再补|留到|下一版|还没人|尚无人|说不准|待办|待测|待复现|还没测|还没看|没来得及|抽空|排期|搁置|再说|backlog|queued|on hold|plan to|\
         to read|to review|to check|to verify|reading list|watch list|watchlist|will read|\
         will look|will revisit|not yet read|not yet reviewed|not yet evaluated|todo",
    /// Keeps a claim at a distance, so that one of `contrasts` doubts it: `号称 3×，但…`.
    attributions: Words =
        "声称|号称|宣称|自称|据称|据说|主张|所谓|宣传|标榜|鼓吹|论文里的|听说|听起来|听着|看着|看上去|看起来|\
         claim|advertis|tout|boast|promis|purport|supposedly|allegedly|reportedly|quoted|said to|looks|sounds",
    contrasts: Words =
        "但|却|可是|可它|然而|不过|其实|实际上|只|我们|\
         but|however|yet|though|although|only|nobody|neither|turns out|turned out|in fact|we|our",
    /// Before one of `declines`, only puts the item off: `暂不收录`.
    for_now: Words = "暂|暂时|暂且|先",
    /// Shows that a clause names something only to compare with it: `与 Lantern 互补`.
    comparisons: Words =
        "互补|类似|相比|不同于|不同|对照|对比|形成|无关|另见|参见|\
         unlike|compared|similar to|see also|complement|in contrast|unrelated",
    /// Right before a word of those lists, undoes it: `并未撤稿`.
    negations: Words = "未|没有|没|并非|未被|没有被|not|never|not been|never been",
    /// After one of `declines`, stands for the item: `不采纳这一结论`.
    pronouns: Words = "它|其|该|此|这|本文|本节|正文|§|it|this|that|the paper|here|because",
    /// Before a section's number in a filing, asks for a new section: `新增 §1.(4) 图检索`.
    new_section: Words = "新增|新建|新设|增设|新增章节|新增小节|new section|new subsection",
    /// Beside some minutes, shows that they are an article's length and no measurement.
    reading_time: Words = "阅读|阅读时间|阅读时长|长文|read|reading time",
    /// Right after a name, makes it describe something else: `OpenClaw 式`, `vLLM 相关工具`.
    name_suffixes: Words = "式|级|相关",
    /// Right before a name, shows that it is not its sentence's subject: `比 vLLM 轻量，…`.
    prepositions: Words = "比|对|专为",
    /// In a part's title, marks the inventory of the sources that were checked.
    sources: Words = "来源|sources",
    /// In a part's title, marks a mere list.
    lists: Words = "列表|清单|list of",

    // Claims.
    /// Says that a version has something: `v3.43 已实质锚入`.
    has: Words =
        "已锚定|已锚入|已实质锚定|已实质锚入|已明文锚定|仅锚入|仅锚定|已收录|已收入|已引用|已包含|\
         already has|already cites|already covers|already in",
    /// The same, or after a thing, only that it follows on from the version: `v3.45 沿用`.
    carries: Words = "沿用",
    /// Says that a version lacks something: `未明文锚定`.
    lacks: Words =
        "未明文锚定|未明文锚入|未锚定|未锚入|未收录|未引用|未提及|没有收录|缺|缺少|\
         lacks|does not have|does not cite|does not mention|not yet in",
    /// Says that the baseline lacks it.
    net_new: Words = "NET-new",
    /// May stand around such a verb, and is no part of what it governs: `棒位已锚定的`.
    claim_asides: Words = "棒位|邻接|arXiv|承接延续|稳态|表述|的|了|尚|还|也|均|都|中|早|still",
    /// Ends what it governs: `已锚定的 A + B 形成…`.
    claim_ends: Words = "形成|但|存在|需要|需更新|应更新|更新为|应改为|未独立|仅适用|闭合|but",
    /// Puts that before the version: `A 是 v3.47 未明文锚定的`.
    copulas: Words = "是|为|is|are",
    /// Before a version, makes it no claim: `建议 v3.48 沿用`.
    proposals: Words = "建议|若|如果|是否|待|if|should",
    /// Speaks of the briefing itself: `本棒位承接…`, `本期 6 条增量`.
    own_work: Words = "本棒位|本棒|本次|本条|本期|本轮|本简报|今日|共|this briefing",
    /// The field that says how many items a briefing has.
    item_count: Words = "增量条数|增量数|条目数|item count",

    // Disputes.
    /// What stands before a dispute's number.
    dispute_prefix: String = "D",
    /// Marks the section of disputes by its title, and may open a dispute's heading.
    dispute: Words = "争议|dispute",
    /// The field or column that says how grave a dispute is.
    severity: Words = "风险等级",
    /// The values of that field, gravest first. They also find it in a row that has lost its columns.
    severities: Words = "极高|高|中高|中-高|中|中低|中-低|低",
    /// Each gives a dispute its status: `D197：… → 已闭合`, `D205 并入 D212`.
    closed: Words = "已闭合|已解决|关闭|结案|closed|resolved",
    merged: Words = "并入|合并到|合并至|合并入",
    withdrawn: Words = "已撤销|已撤回",
    reopened: Words = "重新打开|重开",
    /// Sounds like one of those and settles nothing, so `check` says what to write: `D5：… → 已澄清`.
    near_verdicts: Words =
        "已核实|已确认|已澄清|已查明|已修正|已更正|已处理|已完成|已结束|已了结|了结|完结|闭合|解决|撤销|作废|\
         不再跟踪|搞定|done|fixed|settled|verified|confirmed|solved|withdrawn|obsolete|✅",
    /// Shows that a dispute names an item only to exclude it: `与增量 4 无关`.
    unrelated: Words = "无关|不相关|不涉及|不影响|unrelated|not related|not about|nothing to do",
    /// May stand between a dispute and its verdict: `D3、D4 均已闭合`, `本条已于 v3.46 撤销`.
    asides: Words = "本条|本争议|该争议|此争议|争议|经核实|全部|均|都|现|于|在|is|was|now",
    /// Opens a clause that makes such a word no fact: `建议并入 D212`.
    hedges: Words = "建议|若|如果|一旦|但",
    /// Words of any dispute's title, which say nothing of its subject.
    doubts: Words = "待核实|待核|核实|验证|交叉|矛盾|说法|数据|数字|沿用|是否|问题|的|与",
    /// The field of a definition that says what to do about it.
    suggestion: Words = "建议",
    /// Opens a briefing's list of what to do about each dispute.
    advice: Words = "争议处置",

    // Docs.
    /// Stands before a doc's label.
    version: Words = "版本|版本号|version",
    /// Before a `version` word, shows that the label is not this text's: `上一版本`.
    earlier: Words = "上一|上个|上一个|前一|旧|previous|last",
    /// Follows a label: `v3.45 morning`.
    editions: Words = "morning|noon|afternoon|evening|night",
    /// In a section's title, marks the change log.
    change_log: Words = "changelog|change log",
    /// Marks the change log together with one of `logs`: `变更日志`.
    changes: Words = "变更|更新|修订|版本",
    logs: Words = "日志|记录|历史",
    /// Beside `arXiv` in a section's title, marks the list of all ids.
    id_list: Words = "列表|清单|全量|list| ids",

    // References.
    /// Stands before the number of a paper's card: `paper_card 1565`.
    card: Words = "paper_card",
    /// Before a `§`, makes it a section of a paper: `论文 §3`.
    the_paper: Words = "论文|原文|该文|paper",
    /// Latin words before a reference that name no product or file: `since v3.2`.
    plain_words: Words =
        "a|added|after|against|and|as|at|baseline|before|between|by|changed|cf|compare|\
         doc|for|from|in|into|is|of|on|or|per|see|since|than|the|then|through|to|under|\
         until|version|versions|versus|vs|was|with",
    /// Joins the sections of one list: `v3.45 §1 和 §2`.
    conjunctions: Words = "和|与|及|and",
    /// Joins two versions of one product: `Triton v3.1 到 v3.2`.
    until: Words = "到|至",
    /// Ties a reference to the one before it: `v3.45 的 §3`.
    possessive: Words = "的",

    // Titles.
    /// The field of a card that gives its paper's title.
    title: Words = "标题|论文标题|title",
    /// Besides those, heads a table's column of titles.
    title_columns: Words = "论文|论文名|论文名称|题目|paper|paper title",
    /// Ends a product's Chinese name, so that the version after it is not the doc's.
    products: Words =
        "千问|通义|文心|一言|豆包|混元|智谱|清言|盘古|星火|百川|书生|飞桨|昇思|昇腾|深度求索|\
         模型|框架|引擎|驱动|固件|工具包|客户端",
    /// Link texts and words beside an id that name no paper.
    link_words: Words =
        "abs|abstract|also|and|arxiv|cf|code|doi|download|full|github|here|html|id|link|links|\
         page|paper|papers|pdf|preprint|project|read|see|source|text|url|view|\
         原文|论文|链接|全文|地址|来源|代码|阅读|查看|下载|详情|点击",
    /// After a section's number, opens a sentence and no title: `§3 收录了…`.
    sentence_openers: Words = "收录|已|沿用|锚定|的|中|里|和|与|见|是|应",
    /// After a space, ends the title that a section is cited by: `§1.(3) KV Cache 已收录`.
    after_title: Words = "已",
    /// After a space, ends the name that a paper is cited by: `2609.27746 KVSET 沿用`.
    after_name: Words = "沿用|主分类",
}

impl Vocabulary {
    /// Ends the name of a briefing: `2026-09-28-llm-infra-e1prep.md`. Only `init` guesses by it,
    /// before there is a `site.toml`. After that, `briefings` names the files.
    pub const BRIEFING_SUFFIX: &str = "-e1prep";
    /// The folder of the docs, likewise. After `init`, `path` names each.
    pub const DOC_FOLDER: &str = "knowledge";
}

/// The terms of the field, in groups that mean the same.
pub fn glossary() -> impl Iterator<Item = std::str::Split<'static, char>> {
    let lines = include_str!("glossary.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| line.split('|'))
}
