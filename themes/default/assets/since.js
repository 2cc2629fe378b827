// The "since" picker of a section's page: its changes, and the items filed, since a chosen version.
/* global livingwiki, lwHistory, lwComparison, lwChanges */
"use strict";

{
  const { element, word } = livingwiki;
  /** @type {HTMLSelectElement | null} */
  const picker = document.querySelector("select.since");
  const panel = /** @type {HTMLElement} */ (document.querySelector(".since-panel"));
  const { doc = "", section = "" } = picker?.dataset ?? {};

  /** The page lists only the newest versions, so that it stays small. */
  const openHistory = async () => {
    await livingwiki.require("history");
    const history = await lwHistory(doc);
    const unlisted = history.versions.slice(0, -(picker?.length ?? 1));
    for (const { label } of unlisted.reverse()) picker?.add(new Option(label));
    return history;
  };

  /**
   * The items of the briefings that were written against `version` or a later one.
   * @param {DocHistory["versions"]} versions
   * @param {number} version
   */
  const itemsSince = (versions, version) => {
    const { date: day } = versions[version];
    const items = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".related .items > li"))];
    const since = items.filter(({ dataset: { baseline, date = "" } }) => {
      const held = versions.findIndex(({ label }) => label === baseline);
      return held < 0 ? day !== null && date >= day : held >= version;
    });
    const list = element(
      "ul",
      { class: "entries items" },
      since.map((item) => item.cloneNode(true)),
    );
    return since.length > 0 ? [element("h2", {}, [word("items_since")]), list] : [];
  };

  /** @param {string} label */
  const draw = async (label) => {
    const [history] = await Promise.all([openHistory(), livingwiki.require("diff-text", "diff-blocks", "leaf", "comparison", "changes")]);
    const version = history.versions.findIndex((other) => other.label === label);
    const [older, newer] = await Promise.all([version, history.versions.length - 1].map(history.sectionsAt));
    return [...lwComparison.draw(history, older, newer, section), ...itemsSince(history.versions, version)];
  };

  // A failure here is reported once a version is chosen.
  for (const type of ["focus", "pointerenter"]) picker?.addEventListener(type, () => openHistory().catch(() => {}), { once: true });
  /** @param {HTMLSelectElement} picker */
  const show = async (picker) => {
    const label = picker.value;
    const drawn = label ? await draw(label).catch(() => undefined) : [];
    if (label !== picker.value) return;
    panel.hidden = !label;
    panel.querySelector(".changes")?.replaceChildren(...(drawn ?? [element("p", { role: "alert" }, [word("load_failed")])]));
    if (drawn?.length) lwChanges.refresh();
  };

  picker?.addEventListener("change", () => {
    livingwiki.remember({ since: picker.value, step: "" });
    show(picker);
  });

  /** @param {HTMLSelectElement} picker The address holds its choice, which so survives Back, reload and sharing. */
  const restore = async (picker) => {
    let label = livingwiki.here().searchParams.get("since") ?? "";
    const isListed = () => [...picker.options].some(({ value }) => value === label);
    if (!isListed()) label = (await openHistory().catch(() => {}))?.aliases.get(label) ?? label;
    picker.value = isListed() ? label : "";
  };

  if (picker) {
    restore(picker).then(() => show(picker));
    // On Back, a browser fills in what the picker last held, after this script has run.
    addEventListener("pageshow", () => restore(picker));
  }
}
