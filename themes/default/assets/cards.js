// Hover cards on papers, topics, sections, disputes, versions and verdicts: by mouse, by keyboard and by touch.
/* global livingwiki */
"use strict";

{
  const { element } = livingwiki;
  /** Long enough that a pointer can cross a link, or travel from the link to its card. */
  const DELAY = 250;
  const GAP = 8;
  const card = element("div", { class: "hover-card", id: "lw.card", role: "tooltip", hidden: "" });
  /** @type {HTMLAnchorElement | undefined} */
  let owner;
  let timer = 0;
  let wasTouched = false;

  /** @param {EventTarget | null} target */
  const referenceAt = (target) => {
    const link = target instanceof Element && target.closest("main a:is(.paper, .section, .dispute, .version, .topic, .verdict)");
    return link instanceof HTMLAnchorElement ? link : undefined;
  };

  const hide = () => {
    clearTimeout(timer);
    owner?.removeAttribute("aria-describedby");
    owner = undefined;
    card.hidden = true;
  };

  /**
   * @param {string} url From the site's root.
   * @returns {Promise<{title: string, facts: string[], text: string, warnings: string[]} | undefined>}
   */
  const lookUp = async (url) => {
    const { cardFiles } = await livingwiki.load("assets/constants.js");
    const file = [...url].reduce((file, character) => (file * 31 + character.charCodeAt(0)) % cardFiles, 0);
    return (await livingwiki.load(`assets/cards/${file}.js`))[url];
  };

  /**
   * Some hosts rewrite a page's links without `.html`, and in lower case. Gives what one may have been.
   * @param {string} url
   */
  const spellingsOf = (url) => {
    const [, page, anchor] = /** @type {string[]} */ (url.match(/^([^#]*)(.*)$/));
    if (page.endsWith(".html")) return [url];
    const stem = page.replace(/\/$/, "");
    const withCapitalName = stem.replace(/[^/]*$/, (name) => name.toUpperCase());
    return [`${stem}.html`, `${withCapitalName}.html`, `${stem}/index.html`].map((path) => path + anchor);
  };

  /** @param {HTMLAnchorElement} link */
  const cardOf = async (link) => {
    for (const url of spellingsOf(livingwiki.pathOf(link.href))) {
      const found = await lookUp(url).catch(() => undefined);
      if (found) return found;
    }
  };

  /**
   * @param {HTMLAnchorElement} link
   * @returns {Promise<Node[] | undefined>}
   */
  const contentOf = async (link) => {
    const grounds = link.matches(".verdict") && link.closest(".filing")?.querySelector(".grounds");
    if (grounds) return [...grounds.children].map((line) => element("p", {}, [line.cloneNode(true)]));
    const found = await cardOf(link);
    if (!found) return undefined;
    const facts = found.facts.map((fact) => element("span", {}, [fact]));
    return [
      element("a", { href: link.href, tabindex: "-1" }, [found.title]),
      element("p", { class: "facts" }, facts),
      element("p", {}, [found.text]),
      ...found.warnings.map((warning) => element("p", { class: "warning" }, [`⚠ ${warning}`])),
    ];
  };

  /**
   * Says whether there was a card to show.
   * @param {HTMLAnchorElement} link
   */
  const show = async (link) => {
    hide();
    owner = link;
    const content = await contentOf(link);
    if (!content || owner !== link) return Boolean(content);
    card.replaceChildren(...content);
    card.hidden = false;
    link.setAttribute("aria-describedby", card.id);
    const { left, top, bottom } = link.getBoundingClientRect();
    const fitsBelow = bottom + GAP + card.offsetHeight < innerHeight || top < card.offsetHeight + GAP;
    card.style.left = `${Math.max(GAP, Math.min(left, document.documentElement.clientWidth - card.offsetWidth - GAP))}px`;
    card.style.top = `${scrollY + (fitsBelow ? bottom + GAP : top - GAP - card.offsetHeight)}px`;
    return true;
  };

  document.body.append(card);
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    const link = referenceAt(target);
    const isStaying = card.contains(/** @type {Node} */ (target)) || link === owner || (!link && owner?.matches(":focus-visible"));
    if (!isStaying) timer = setTimeout(() => (link ? show(link) : hide()), DELAY);
  });
  document.addEventListener("focusin", ({ target }) => {
    const link = referenceAt(target);
    if (link?.matches(":focus-visible")) show(link);
    else if (!link && !card.contains(/** @type {Node} */ (target))) hide();
  });
  document.addEventListener("keydown", ({ key }) => {
    wasTouched = false;
    if (key === "Escape") hide();
  });
  // A finger cannot hover, so the first tap shows the card and the second follows the link.
  document.addEventListener("pointerdown", ({ pointerType }) => (wasTouched = pointerType === "touch"));
  document.addEventListener("click", async (event) => {
    const link = referenceAt(event.target);
    if (!wasTouched || !link || link === owner) return hide();
    event.preventDefault();
    if (!(await show(link))) location.assign(link.href);
  });
}
