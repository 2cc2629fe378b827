// Reads the words by which a query asks for the newest on a subject, or for what the doc used to say of it.
/* exported lwTime */
/* global lwQuestion, lwText */
"use strict";

const lwTime = (() => {
  const RECENT =
    /(?:最新|最近|近期|近来|这几天|这周|今天)的?|有(?:什么|啥|哪些|没有|何)新的?|\b(?:latest|newest|(?:most )?recent(?:ly)?|lately|any(?:thing)?)\b/g;
  const NEWS =
    /新?(?:消息|新闻|动态|进展|更新|情况|资讯|动向|变化|动作|报道|发布|怎么样)|\b(?:news|new|updates?|developments?|info|changes|progress|releases?|mentions?)\b/g;
  /** These ask alone. A bare `最新` or `latest` does only at an end, and not in `最新版本`. */
  const ASKS_ALONE =
    /近况|新消息|新动态|新进展|有(?:什么|啥|哪些|何)新|\bwhat(?:'?s|’s| is) (?:new|the latest|happening)\b|\b(?:latest|news) (?=on|about|from|for|with)|(?<=[a-z\d ])(?:最新|最近)的?\??$|^最新的?(?=[a-z ])|^(?:the )?(?:latest|newest) |(?<= )(?:latest|newest|lately|recently)\??$/g;
  const FORMER =
    /(?:旧|老|历史|早期|上一?个?)版本?(?:里|中)?|被?删(?:掉|除|去)了?的|(?:以前|之前|原来|原先|曾经)(?:写|说)?过?的?|\b(?:(?:old|older|earlier|previous) versions?|used to|previously|removed|deleted)\b/g;

  /**
   * What is left of a query without some words, and without those that only ask.
   * @param {string} text
   * @param {RegExp[]} patterns
   */
  function subjectOf(text, patterns) {
    const rest = patterns.reduce((left, pattern) => left.replace(pattern, " , "), text);
    const { text: normalized, terms } = lwQuestion.parse(rest);
    const last = terms.at(-1);
    return last && normalized.slice(terms[0].start, last.start + last.text.length).replace(/ ?, ?(?!\d)/g, " ");
  }

  /**
   * `DeepSeek 最新消息` gives the news of `deepseek`.
   * @param {string} typed
   * @returns {{wants: "news" | "past", subject: string} | undefined}
   */
  return function read(typed) {
    const text = lwText.normalize(typed);
    const has = (/** @type {RegExp} */ pattern) => text.search(pattern) >= 0;
    const wants = has(/["“]/) ? undefined : has(FORMER) ? "past" : has(ASKS_ALONE) || (has(RECENT) && has(NEWS)) ? "news" : undefined;
    const subject = wants && subjectOf(text, wants === "past" ? [FORMER] : [NEWS, RECENT, ASKS_ALONE]);
    return wants && subject ? { wants, subject } : undefined;
  };
})();
