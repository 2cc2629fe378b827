// The home page's day picker: the doc's changed words, the items and the disputes since `?since=DAY`.
/* global livingwiki, lwHistory, lwComparison, lwChanges */
"use strict";

{
  /**
   * As src/publish/view/page/home/news.rs writes them.
   * @typedef {{text: string, url: string}} Link
   * @typedef {{item: Link, stars: number | null, gist: string | null, filings: [section: string, verdict: string, label: string][]}} ItemNews
   * @typedef {{briefings: {briefing: Link, items: ItemNews[]}[], opened: Link[], closed: Link[]}} DayNews
   */
  const { element, word } = livingwiki;
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".catch-up"));
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const panel = /** @type {HTMLElement} */ (document.querySelector(".since-panel"));
  const docs = [...form.querySelectorAll("data")];

  /** @type {(to: Link, kind?: string) => HTMLElement} */
  const link = ({ text, url }, kind = "") => element("a", { class: kind, href: livingwiki.url(url) }, [text]);

  /** @type {(key: string, count: number, content: Node[]) => Node[]} */
  const part = (key, count, content) =>
    count > 0 ? [element("h2", {}, [word(key), " ", element("span", { class: "count" }, [String(count)])]), ...content] : [];

  /** @param {ItemNews} news */
  const drawItem = ({ item, stars, gist, filings }) => {
    const labels = filings.map(([section, verdict, label]) =>
      element("span", {}, [section, " ", element("span", { class: `status ${verdict}` }, [label])]),
    );
    return element("li", {}, [
      link(item, "entry"),
      " ",
      element("span", { class: "stars" }, ["★".repeat(stars ?? 0)]),
      gist ? element("p", { class: "gist" }, [gist]) : "",
      element("p", { class: "facts" }, labels),
    ]);
  };

  /** @type {(key: string, disputes: Link[]) => Node[]} */
  const drawDisputes = (key, disputes) => {
    const entries = disputes.map((dispute) => element("li", {}, [link(dispute, "dispute")]));
    return part(key, entries.length, [element("ul", { class: "entries" }, entries)]);
  };

  /** @type {(doc: string, day: string) => Promise<Node[]>} */
  const drawChanges = async (doc, day) => {
    const history = await lwHistory(doc);
    const { versions } = history;
    const first = versions.findIndex(({ date }) => date !== null && date >= day);
    // Nothing is known to be new in the oldest version.
    const ends = [Math.max(first - 1, 0), versions.length - 1];
    if (first < 0 || ends[0] === ends[1]) return [];
    const [older, newer] = await Promise.all(ends.map(history.sectionsAt));
    const range = element("span", { class: "count" }, [ends.map((end) => versions[end].label).join(" → ")]);
    const heading = element("h2", {}, [word("doc_changes"), " ", range]);
    return [heading, ...lwComparison.draw(history, older, newer, "").filter((drawn) => !drawn.matches(".summary"))];
  };

  /** @type {(doc: HTMLDataElement, day: string) => Promise<Node[]>} */
  const drawDoc = async ({ value: doc, dataset }, day) => {
    const months = (dataset.months ?? "").split(" ").filter((month) => month >= day.slice(0, 7));
    /** @type {Record<string, DayNews>[]} */
    const loaded = await Promise.all(months.map((month) => livingwiki.load(`${encodeURIComponent(doc)}/history/news-${month}.js`)));
    const days = loaded.flatMap(Object.entries).flatMap(([date, news]) => (date >= day ? [/** @type {DayNews} */ (news)] : []));
    days.reverse();
    const briefings = days.flatMap((news) => news.briefings);
    const items = briefings.flatMap(({ briefing, items }) => [
      element("h3", {}, [link(briefing)]),
      element("ul", { class: "entries items" }, items.map(drawItem)),
    ]);
    const [opened, closed] = [days.flatMap((news) => news.opened), days.flatMap((news) => news.closed)];
    const parts = [
      part("new_items", briefings.flatMap((briefing) => briefing.items).length, items),
      await drawChanges(doc, day),
      drawDisputes("report_opened", opened),
      drawDisputes("report_closed", closed),
    ].filter((nodes) => nodes.length > 0);
    const contents = parts.map(([heading]) => {
      const jump = element("button", { type: "button" }, [heading.textContent ?? ""]);
      jump.addEventListener("click", () => /** @type {Element} */ (heading).scrollIntoView());
      return jump;
    });
    const title = docs.length > 1 && parts.length > 0 ? [element("h2", { class: "doc" }, [doc])] : [];
    return parts.length > 0 ? [...title, element("p", { class: "tools" }, contents), ...parts.flat()] : [];
  };

  /** @param {string} day */
  const draw = async (day) => {
    await livingwiki.require("history", "diff-text", "diff-blocks", "leaf", "comparison", "changes");
    const drawn = (await Promise.all(docs.map((doc) => drawDoc(doc, day)))).flat();
    const notes = form.dataset.notes && element("p", {}, [link({ text: word("notes_since"), url: `${form.dataset.notes}?from=${day}` })]);
    return [...(drawn.length > 0 ? drawn : [element("p", {}, [word("nothing_since")])]), ...(notes ? [notes] : [])];
  };

  const picked = () =>
    livingwiki
      .here()
      .searchParams.get("since")
      ?.match(/^\d{4}-\d\d-\d\d$/)?.[0] ?? "";

  const show = async () => {
    const day = picked();
    if (field.value !== day) field.value = day;
    for (const button of form.querySelectorAll("button")) {
      if (button.value) button.ariaPressed = String(button.value === day);
      else button.hidden = !day;
    }
    const drawn = day ? await draw(day).catch(() => undefined) : [];
    if (day !== picked()) return;
    panel.hidden = !day;
    panel.querySelector(".changes")?.replaceChildren(...(drawn ?? [element("p", { role: "alert" }, [word("load_failed")])]));
    if (drawn?.length) lwChanges.refresh();
  };

  /** @param {string} day */
  const pick = (day) => {
    livingwiki.remember({ since: day, step: "" });
    show();
  };

  // While a year is being typed, it reads 0002, 0020, 0202.
  field.addEventListener("change", () => field.value.startsWith("0") || pick(field.value));
  form.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && pick(target.value));
  form.addEventListener("submit", (event) => event.preventDefault());
  // On Back, a browser fills in what the field last held, after this script has run.
  addEventListener("pageshow", () => (field.value = picked()));
  show();
}
