// How well an engine answers what people type: the shared questions, and known-item queries.
import { readFileSync } from "node:fs";
import { mean } from "../support/statistics.mjs";
import { coldQueries } from "./cold.mjs";
import { FIRST_HITS } from "./known.mjs";

/**
 * @param {string} output Of the real briefings.
 * @param {import("./engines.mjs").Engine} engine
 * @param {string} file Each question, with a pattern that a good hit matches.
 */
export async function scoreQuestions(output, engine, file) {
  const questions = Object.entries(JSON.parse(readFileSync(file, "utf8"))).map(([text, pattern]) => ({
    text,
    pattern: new RegExp(pattern),
  }));
  const cold = await coldQueries(output, engine, questions);
  const isAnswered = ({ pattern }, index) => cold[index].displayed.slice(0, FIRST_HITS).some(({ snippet }) => pattern.test(snippet));
  return { count: questions.length, missed: questions.filter((question, index) => !isAnswered(question, index)) };
}

/**
 * @param {string} output
 * @param {import("./engines.mjs").Engine} engine
 * @param {import("./known.mjs").KnownItem[]} items
 */
export async function scoreKnownItems(output, engine, items) {
  const cold = await coldQueries(output, engine, items);
  const answers = items.map((item, index) => {
    const pages = [...new Set(cold[index].displayed.map(({ url }) => url))];
    return { ...item, ...cold[index], isFound: pages.slice(0, FIRST_HITS).includes(item.url) };
  });
  const ofForm = (form) => answers.filter((answer) => form === undefined || answer.form === form);
  return { ofForm, shareFound: (form) => mean(ofForm(form).map(({ isFound }) => Number(isFound))) };
}
