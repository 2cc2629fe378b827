// compare.html: `#v3.40..v3.47` compares two versions, `#v3.40` shows one, and `&section=…` narrows either.
// `&at=…` scrolls to a section.
/* global livingwiki, lwHistory, lwComparison, lwLeaf, lwChanges */
"use strict";

{
  const { element, word } = livingwiki;
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form.compare"));
  const [oldChoice, newChoice, sectionChoice] = form.querySelectorAll("select");
  const area = /** @type {Element} */ (document.querySelector(".changes"));
  const tools = /** @type {HTMLElement} */ (document.querySelector(".tools"));

  /** @param {string} fragment Another comparison is laid out like this one, and starts before its first step. */
  const addressOf = (fragment) => livingwiki.beside((livingwiki.here().searchParams.has("split") ? "?split=1" : "") + fragment);

  /** @param {string} text */
  const alert = (text) => [element("p", { class: "callout", role: "alert" }, [text])];

  /**
   * @param {string} label
   * @param {string[]} labels
   */
  const unknown = (label, labels) => {
    const place = labels.filter((other) => other.localeCompare(label, "en", { numeric: true }) < 0).length;
    const start = Math.max(Math.min(place - 2, labels.length - 5), 0);
    return alert(word("unknown_version", { version: label, nearest: labels.slice(start, start + 5).join(", ") }));
  };

  /**
   * @param {string} asked The address's fragment.
   * @param {() => boolean} isStale Whether the reader has since asked for something else.
   */
  const draw = async (asked, isStale) => {
    const history = await lwHistory(form.dataset.doc ?? "");
    const labels = history.versions.map(({ label }) => label);
    if (labels.length === 0) return alert(word("stub_doc"));
    for (const choice of newChoice.length === 0 ? [oldChoice, newChoice] : []) {
      for (const { label, date } of history.versions.toReversed())
        choice.add(new Option(date && !label.includes(date) ? `${label} · ${date}` : label, label));
    }

    // `v3.45 evening` is `v3.45-evening`, as is `v3.45` while that is its last edition.
    const canonical = (/** @type {string} */ name) => history.aliases.get(name.replaceAll(" ", "-")) ?? name.replaceAll(" ", "-");
    const address = new URLSearchParams(`range=${asked.slice(1)}`);
    const chosen = address.get("range")?.split("..").filter(Boolean).slice(0, 2).map(canonical) ?? [];
    if (chosen.length === 0) chosen.push(...labels.slice(-2));
    const missing = chosen.find((label) => !labels.includes(label));
    if (missing) return unknown(missing, labels);
    const sides = await Promise.all(chosen.map((label) => history.sectionsAt(labels.indexOf(label))));
    if (isStale()) return [];

    // A section may be named by its number too, as the later version has it.
    const wanted = address.get("section") ?? "";
    const id = sides[sides.length - 1].find(({ number }) => number === wanted)?.id ?? canonical(wanted);
    const sections = new Map(
      sides
        .toReversed()
        .flat()
        .map((section) => [section.id, section]),
    );
    sectionChoice.length = 1;
    for (const key of sections.keys()) {
      const section = sides.flat().findLast((other) => other.id === key);
      if (section) sectionChoice.add(new Option(lwComparison.nameOf(section), key));
    }
    [oldChoice.value, newChoice.value, sectionChoice.value] = [chosen.at(-2) ?? "", chosen.at(-1) ?? "", id];
    tools.hidden = sides.length < 2;
    if (id && !sections.has(id)) return alert(word("section_absent"));
    const range = `#${chosen.map(encodeURIComponent).join("..")}`;
    // A link that is copied now must show the same changes tomorrow.
    const rest = asked.slice(asked.search(/&|$/));
    if (range + rest !== asked)
      window.history.replaceState(window.history.state, "", livingwiki.beside(livingwiki.here().search + range + rest));
    const addresses = {
      within: (/** @type {string} */ other) => addressOf(`${range}${id && `&section=${id}`}&at=${other}`),
      alone: (/** @type {string} */ other) => addressOf(`${range}&section=${other}`),
    };
    if (sides.length === 2) return lwComparison.draw(history, sides[0], sides[1], id, addresses);
    return [lwLeaf.drawAll(lwComparison.under(sides[0], id).flatMap(({ blocks }) => blocks))];
  };

  /** @type {string | undefined} The address that is drawn, without its `at`. */
  let shown;
  let turns = 0;

  const show = async () => {
    const asked = livingwiki.here().hash;
    const [address, at] = asked.split("&at=");
    const turn = ++turns;
    if (address !== shown || area.getAttribute("aria-busy") === "true") {
      area.setAttribute("aria-busy", "true");
      const drawn = await draw(asked, () => turn !== turns).catch(() => undefined);
      if (turn !== turns) return;
      area.replaceChildren(...(drawn ?? alert(word("load_failed"))));
      if (form.getBoundingClientRect().top < 0 && shown !== undefined) form.scrollIntoView();
      lwChanges.refresh();
      shown = drawn && livingwiki.here().hash.split("&at=")[0];
    }
    area.setAttribute("aria-busy", "false");
    if (at && !livingwiki.here().searchParams.has("step")) scrollToSection(at);
    livingwiki.drawn();
  };

  /** @param {string} id */
  const scrollToSection = (id) => {
    const section = area.querySelector(`[data-section="${CSS.escape(id)}"]`);
    // With the focus there, `n` goes on from this section.
    section?.querySelector("a")?.focus({ preventScroll: true });
    section?.scrollIntoView();
  };

  form.addEventListener("change", () => {
    const range = [oldChoice.value, newChoice.value].filter(Boolean).map(encodeURIComponent).join("..");
    history.pushState(null, "", addressOf(sectionChoice.value ? `#${range}&section=${sectionChoice.value}` : `#${range}`));
    show();
  });
  // The menu and the skip link lead to ids of the theme, which are no versions.
  addEventListener("hashchange", () => livingwiki.here().hash.startsWith("#lw.") || show());
  show();
}
