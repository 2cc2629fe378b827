// Reads a query as a person means it: parted at punctuation and at a change of script, and without its question words.
//
// `SGLang和vLLM哪个更快？` gives the terms `sglang`, `vllm` and `更快`.
/* exported lwQuestion */
/* global lwText */
"use strict";

/**
 * @typedef {object} Term
 * @property {string} text Normalised.
 * @property {"han" | "word" | "quoted"} kind A run of Han characters may be several words.
 * @property {number} start Where it stands in the normalised query.
 * @property {boolean} isName Whether it is written like one: `TGI`, `H100`, or any Latin word amid Chinese.
 */

const lwQuestion = (() => {
  const list = (/** @type {string} */ words) => words.trim().split(/\s+/);

  const ENGLISH = new Set(
    list(`a about an and any anyone anything are as at be been best better between by can could did do does explain find for from get
      give good had has have how i if in into is it its know me mean means mention mentioned mentions much many my of on or our please
      s said say says should show so some tell than that the their them there these they this those to us versus vs was we were what
      whats when where which who whom whose why will with would you your`),
  );

  /** Fewer may be part of a title that is sought: `state of the art`. */
  const LEAST_QUESTION_WORDS = 3;

  /** Words that only ask, and particles that only join. */
  const CHINESE =
    list(`什么时候 什么意思 怎么回事 是不是 有没有 能不能 可不可以 会不会 要不要 为什么 怎么样 怎么办 有哪些 有什么 有多少 有多大
    告诉我 我想知道 想知道 我想了解 我想找 介绍一下 解释一下 帮我找 帮我 请问 什么 怎么 怎样 如何 为何 何时 哪个 哪些 哪里 哪儿 哪种 哪篇 哪家 哪天 哪一个 多少
    多久 是否 能否 可以 应该 关于 有关 一下 到底 究竟 这个 那个 这些 那些 我们 你们 提到 说了 讲了 干嘛 还是 以及 或者 之间
    那句话 那一句 那句 那段 那一段 一节 文档里 文档中 有哪些办法 有什么办法
    有没有讲 有什么关系 有什么区别 有什么不同 的关系 的区别 的文章 的内容 的资料 的信息 的消息 的笔记 的情况 怎么说
    的 了 吗 呢 吧 啊 呀 啥 谁 哪 是 和 与 及 或 跟`);

  /** Words that hold one of those particles. */
  const KEPT = list("目的 的确 饱和 缓和 求和 总和 亲和 参与 涉及 普及 及时 及格 提及 跟踪 跟进 跟随 了解 异或");

  /** Characters that often stand alone and mean little, but as often are part of a word, as in `在线`. */
  const SLIGHT = "在有对把被用做能会要中里上下为从到比更最很太都也还就才又个这那我你他它们说讲给让不没请得地着过去来好";

  const longestFirst = (/** @type {string[]} */ words) => words.toSorted((a, b) => b.length - a.length).join("|");

  /** A run of Han; or a word, within which a figure keeps its point and its thousands. */
  const TERM = /(\p{sc=Han}+)|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}]|(?<=\d)\.(?=\d)|(?<=\d),(?=\d{3}(?!\d)))+(?:(?<=\d)[×倍%]|\+\+)?/gu;

  /**
   * The stretches of a run of Han that its question words leave.
   * @param {string} run
   * @param {number} start
   * @returns {Term[]}
   */
  function withoutAsking(run, start) {
    const blanked = run.replace(new RegExp(longestFirst([...KEPT, ...CHINESE]), "g"), (word) =>
      KEPT.includes(word) ? word : " ".repeat(word.length),
    );
    const stretches = [...blanked.matchAll(/\S+/g)].filter(([text]) => !(text.length === 1 && SLIGHT.includes(text)));
    return stretches.map(({ 0: text, index }) => ({ text, kind: "han", start: start + index, isName: false }));
  }

  /**
   * @param {string} typed
   * @returns {{text: string, terms: Term[]}}
   */
  function parse(typed) {
    const text = lwText.normalize(typed);
    /** @type {Term[]} */
    const terms = [];
    const unquoted = text.replace(/"[^"]+"|“[^”]+”/g, (quoted, start) => {
      const phrase = quoted.slice(1, -1).trim();
      if (phrase) terms.push({ text: phrase, kind: "quoted", start: start + 1, isName: true });
      return " ".repeat(quoted.length);
    });
    const isAmidChinese = /\p{sc=Han}/u.test(text);
    // A capital marks a name, unless it only starts the sentence.
    const capitalised = new Set(
      typed
        .trim()
        .match(/\w+[A-Z]\w*|(?<!^)\b[A-Z]\w+/g)
        ?.map((word) => word.toLowerCase()),
    );
    const isAcronym = (/** @type {string} */ word) =>
      word.length > 1 && /[a-z]/.test(typed) && new RegExp(`\\b${word.toUpperCase()}\\b`).test(typed);
    for (const { 0: word, 1: han, index: start } of unquoted.matchAll(TERM)) {
      if (han) terms.push(...withoutAsking(han, start));
      else if (!ENGLISH.has(word) || isAcronym(word)) {
        terms.push({
          text: word,
          kind: "word",
          start,
          isName: word.length > 2 && (isAmidChinese || capitalised.has(word) || /\d/.test(word)),
        });
      }
    }
    return { text, terms: terms.sort((a, b) => a.start - b.start) };
  }

  /** @param {string} typed Whether it is worded as an English question: `what do we know about vLLM`. */
  const isEnglishQuestion = (typed) =>
    lwText
      .normalize(typed)
      .split(" ")
      .filter((word) => ENGLISH.has(word)).length >= LEAST_QUESTION_WORDS;

  return { parse, isEnglishQuestion, isSlight: (/** @type {string} */ character) => SLIGHT.includes(character) };
})();
