// The terms that stand for each other: a topic's spellings, the glossary, and what the site glosses itself.
/* exported lwSynonyms */
/* global lwExact, lwQuestion, lwShard, lwText */
"use strict";

const lwSynonyms = (() => {
  /** They bound what one query loads. */
  const [MOST_TERMS, MOST_OTHERS] = [3, 8];

  /** @param {IndexSegment[]} segments */
  const ofTopics = (segments) => segments.flatMap(({ head }) => head.topics).map((written) => written.map((one) => lwText.normalize(one)));

  /**
   * The site's own glosses of the whole query and, if `byTerm`, of its first terms.
   * @param {IndexSegment[]} segments
   * @param {string} text
   * @param {boolean} byTerm
   */
  async function glossed(segments, text, byTerm) {
    const terms = byTerm ? lwQuestion.parse(text).terms.slice(0, MOST_TERMS) : [];
    const lookUp = (/** @type {string} */ term) =>
      segments
        .filter(({ head }) => head.hasNames)
        .map(async (segment) => {
          const { glossSign } = segment.constants;
          const keys = await segment.listed("name", term + glossSign, `${term}${glossSign}\uffff`);
          return keys.map(({ key }) => lwShard.textOf(key).split(glossSign));
        });
    const sought = new Set([lwExact.parse(text).phrase, ...terms.map((term) => term.text)]);
    return (await Promise.all([...sought].flatMap(lookUp))).flat();
  }

  /**
   * @param {string} text
   * @param {string} term
   * @returns {Span | undefined} Where it stands whole, or with the `s` of a plural.
   */
  function place(text, term) {
    const splitsWord = (/** @type {number} */ at) => at > 0 && /^[a-z\d]{2}$/.test(text.slice(at - 1, at + 1));
    for (let start = text.indexOf(term); start >= 0; start = text.indexOf(term, start + 1)) {
      const end = start + term.length + Number(/[a-z]{3}$/.test(term) && text[start + term.length] === "s");
      if (!splitsWord(start) && !splitsWord(end)) return [start, end];
    }
    return undefined;
  }

  /**
   * Where a text has a term of any group, with the terms that may take its place. Of two that overlap, the longer counts.
   * @param {string[][]} groups
   * @param {string} text Normalised.
   */
  function within(groups, text) {
    const found = groups.flatMap((group) =>
      (group.length > 1 ? group : []).flatMap((term) => {
        const [start, end = 0] = place(text.replaceAll("-", " "), term.replaceAll("-", " ")) ?? [];
        return start === undefined ? [] : [{ start, end, others: [term, ...group].filter((other) => other !== text.slice(start, end)) }];
      }),
    );
    /** @type {typeof found} */
    const kept = [];
    for (const one of found.sort((a, b) => b.end - b.start - (a.end - a.start))) {
      const overlapped = kept.find(({ start, end }) => start < one.end && one.start < end);
      if (!overlapped) kept.push(one);
      else if (overlapped.start === one.start && overlapped.end === one.end) overlapped.others.push(...one.others);
    }
    return kept.slice(0, MOST_TERMS).map((one) => ({ ...one, others: [...new Set(one.others)].slice(0, MOST_OTHERS) }));
  }

  const isHan = (/** @type {string} */ term) => /\p{sc=Han}/u.test(term);

  /**
   * Queries that mean the same: with a term set apart, with every term in the other language, and with one term replaced.
   * @param {string[][]} groups
   * @param {string} phrase Normalised.
   */
  function rewordings(groups, phrase) {
    const terms = within(groups, phrase);
    const replace = (/** @type {string} */ text, /** @type {{start: number, end: number}} */ term, /** @type {string} */ other) =>
      `${text.slice(0, term.start)} "${other}" ${text.slice(term.end)}`;
    let translated = terms.length > 1 ? [phrase] : [];
    for (const term of terms.toSorted((a, b) => b.start - a.start)) {
      const foreign = term.others.filter((other) => isHan(other) !== isHan(phrase.slice(term.start, term.end))).slice(0, 2);
      translated = translated.flatMap((text) => foreign.map((other) => replace(text, term, other)));
    }
    // Neighbouring terms are tried as one phrase first. Chinese has no space between them.
    const phrases = translated.map((text) => text.replace(/(?<=\p{sc=Han})" +"(?=\p{sc=Han})/gu, "").replace(/" +"/g, " "));
    // `vLLM吞吐` has been sought only as one word.
    const parted = terms
      .filter(({ start, end }) => end - start < phrase.length)
      .map((term) => replace(phrase, term, phrase.slice(term.start, term.end)));
    return [
      ...new Set([
        ...parted,
        ...phrases,
        ...translated,
        ...terms.flatMap((term) => term.others.map((other) => replace(phrase, term, other))),
      ]),
    ];
  }

  return { ofTopics, glossed, within, rewordings };
})();
