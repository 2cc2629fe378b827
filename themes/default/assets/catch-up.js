// The home page's day picker: the doc's changed words, the items and the disputes since `?since=DAY`.
/* global livingwiki, lwHistory, lwComparison, lwChanges */
"use strict";

{
  /**
   * As src/publish/view/page/home/news.rs writes them.
   * @typedef {{text: string, url: string}} Link
   * @typedef {{item: Link, stars: number | null, gist: string | null, disputes: Link[], filings: [section: string, verdict: string, label: string][]}} ItemNews
   * @typedef {{items: ItemNews[], opened: Link[], closed: Link[]}} DayNews
   */
  const { element, word } = livingwiki;
  const ITEMS_UNFOLDED = 3;
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".catch-up"));
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const panel = /** @type {HTMLElement} */ (document.querySelector(".since-panel"));
  const docs = [...form.querySelectorAll("data")];

  /** @type {(to: Link, kind?: string) => HTMLElement} */
  const link = ({ text, url }, kind = "") => element("a", { class: kind, href: livingwiki.url(url) }, [text]);

  /** @type {(text: string, count: number | string) => (Node | string)[]} */
  const counted = (text, count) => [text, " ", element("span", { class: "count" }, [String(count)])];

  /** @type {(text: string, entries: Element[]) => Node[]} */
  const fold = (text, entries) =>
    entries.length > 0
      ? [
          element("details", {}, [
            element("summary", {}, counted(text, entries.length)),
            element("ul", { class: "entries items" }, entries),
          ]),
        ]
      : [];

  /** @param {ItemNews & {day: string}} news */
  const drawItem = ({ item, stars, gist, filings, disputes, day }) => {
    const labels = filings.map(([section, verdict, label]) =>
      element("span", {}, [section, " ", element("span", { class: `status ${verdict}`, title: word(`meaning_${verdict}`) }, [label])]),
    );
    const doubts =
      disputes.length > 0
        ? element("span", { class: "warning" }, [`⚠ ${word("disputes")}`, ...disputes.flatMap((one) => [" ", link(one, "dispute")])])
        : "";
    return element("li", {}, [
      link(item, "entry"),
      " ",
      element("span", { class: "stars", title: word("stars") }, ["★".repeat(stars ?? 0)]),
      gist ? element("p", { class: "gist" }, [gist]) : "",
      element("p", { class: "facts" }, [element("time", {}, [day]), ...labels, doubts]),
    ]);
  };

  /** @param {Link} dispute */
  const drawDispute = (dispute) => element("li", {}, [link(dispute, "dispute")]);

  /** @type {(doc: string, day: string) => Promise<Node[]>} */
  const drawChanges = async (doc, day) => {
    const history = await lwHistory(doc);
    const { versions } = history;
    const first = versions.findIndex(({ date }) => date !== null && date >= day);
    // Nothing is known to be new in the oldest version.
    const ends = [Math.max(first - 1, 0), versions.length - 1];
    if (first < 0 || ends[0] === ends[1]) return [];
    const [older, newer] = await Promise.all(ends.map(history.sectionsAt));
    const heading = element("h2", {}, counted(word("doc_changes"), ends.map((end) => versions[end].label).join(" → ")));
    // The doc's opening holds its version's line, which the heading has said.
    const isVersionLine = (/** @type {Element} */ drawn) =>
      drawn.matches(`[data-section="${newer[0].id}"]`) &&
      drawn.querySelectorAll(".hunk").length === 1 &&
      /v\d/i.test(drawn.querySelector("ins")?.textContent ?? "");
    return [
      heading,
      ...lwComparison.draw(history, older, newer, "").filter((drawn) => !drawn.matches(".summary") && !isVersionLine(drawn)),
    ];
  };

  /** @type {(doc: HTMLDataElement, day: string) => Promise<Node[]>} */
  const drawDoc = async ({ value: doc, dataset }, day) => {
    const months = (dataset.months ?? "").split(" ").filter((month) => month >= day.slice(0, 7));
    /** @type {Record<string, DayNews>[]} */
    const loaded = await Promise.all(months.map((month) => livingwiki.load(`${encodeURIComponent(doc)}/history/news-${month}.js`)));
    const days = loaded
      .flatMap((month) => Object.entries(month))
      .filter(([date]) => date >= day)
      .reverse();
    const items = days.flatMap(([day, news]) => news.items.map((item) => ({ ...item, day })));
    const drawn = items.sort((a, b) => (b.stars ?? 0) - (a.stars ?? 0)).map(drawItem);
    const best = [
      element("h2", {}, counted(word("new_items"), items.length)),
      element("ul", { class: "entries items" }, drawn.slice(0, ITEMS_UNFOLDED)),
    ];
    const disputes = [
      ...fold(word("report_opened"), days.flatMap(([, news]) => news.opened).map(drawDispute)),
      ...fold(word("report_closed"), days.flatMap(([, news]) => news.closed).map(drawDispute)),
    ];
    const parts = [
      ...(items.length > 0 ? best : []),
      ...fold(word("other_items"), drawn.slice(ITEMS_UNFOLDED)),
      ...(disputes.length > 0 ? [element("h2", {}, [word("disputes")]), ...disputes] : []),
      ...(await drawChanges(doc, day)),
    ];
    return docs.length > 1 && parts.length > 0 ? [element("h2", {}, [doc]), ...parts] : parts;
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
    if (day === picked()) return;
    history.pushState(null, "", livingwiki.beside(day && `?since=${day}`));
    show();
  };

  // While a year is being typed, it reads 0002, 0020, 0202.
  field.addEventListener("change", () => field.value.startsWith("0") || pick(field.value));
  form.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && pick(target.value));
  form.addEventListener("submit", (event) => event.preventDefault());
  // On Back, a browser fills in what the field last held, after this script has run.
  addEventListener("pageshow", () => (field.value = picked()));
  addEventListener("popstate", show);
  show();
}
