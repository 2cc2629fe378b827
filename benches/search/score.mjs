// Holds an engine's answers against the truth.
import { browse } from "../support/browser.mjs";
import { mean } from "../support/statistics.mjs";
import { coldQueries } from "./cold.mjs";
import { fold } from "./truth.mjs";

/**
 * Recall and precision are means over the queries, so that a rare word weighs as much as a common one.
 * @param {string} output
 * @param {import("./engines.mjs").Engine} engine
 * @param {import("./queries.mjs").Query[]} queries
 */
export async function score(output, engine, queries) {
  const cold = await coldQueries(output, engine, queries);
  const answer = async (page) => {
    const answers = [];
    for (const [index, query] of queries.entries()) {
      const found = new Set(await page.evaluate(engine.allPages, query.text));
      const displayed = cold[index].displayed.filter(({ exact }) => exact);
      answers.push({
        ...query,
        found,
        displayed,
        missed: [...query.truth].filter((url) => !found.has(url)),
        extra: [...found].filter((url) => !query.truth.has(url)),
        blind: displayed.filter(({ snippet }) => !fold(snippet).includes(query.needle)).map(({ url }) => url),
      });
    }
    return answers;
  };
  const answers = await browse(output, (visit) => visit("index.html", answer));

  const recall = (some) => mean(some.map(({ missed, truth }) => 1 - missed.length / truth.size));
  const answered = answers.filter(({ found }) => found.size > 0);
  const displayedNotes = answers.flatMap(({ displayed, truth }) =>
    displayed.filter(({ isNote }) => isNote).map(({ url }) => Number(truth.has(url))),
  );
  return {
    cold,
    recall: recall(answers),
    strictRecall: recall(answers.filter(({ kind }) => kind === "chinese" || kind === "id")),
    precision: mean(answered.map(({ extra, found }) => 1 - extra.length / found.size)),
    displayedPrecision: mean(displayedNotes),
    snippets: 1 - answers.flatMap(({ blind }) => blind).length / answers.flatMap(({ displayed }) => displayed).length,
    wrong: answers.filter(({ missed, extra, blind }) => missed.length + extra.length + blind.length > 0),
  };
}
