// Shows the pages of a one-file export. The address is `wiki.html#/papers/2609.27746.html#anchor`.
//
// Going to another page reloads the file, so each page starts as fresh as it does on a host, and
// back, forward and bookmarks are the browser's own.
"use strict";

{
  const ROOT = "https://wiki.invalid/";
  /** @type {Record<string, string>} */
  const TYPES = { css: "text/css", js: "text/javascript;charset=utf-8", svg: "image/svg+xml" };
  const self = location.href.split("#")[0];
  /** @type {NodeListOf<HTMLElement>} */
  const packed = document.querySelectorAll("script[data-path]");
  const files = new Map(Array.from(packed, (file) => [decodeURIComponent(file.dataset.path ?? ""), file]));

  /** @param {string} href */
  const pathOf = (href) => (href.startsWith(`${self}#/`) ? href.slice(self.length + 2) : "index.html");
  const here = () => new URL(pathOf(location.href), ROOT);

  /** @param {URL} url */
  const unpack = async ({ pathname }) => {
    const base64 = files.get(decodeURIComponent(pathname.slice(1)))?.textContent;
    if (!base64) throw new Error(`${pathname} is not in this file`);
    const gzipped = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
    const bytes = await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return new Blob([bytes], { type: TYPES[pathname.split(".").pop() ?? ""] ?? "" });
  };

  /** @type {SiteHost} */
  const host = {
    here,
    pathOf,
    url: (path) => `${self}#/${path}`,
    source: async (path) => URL.createObjectURL(await unpack(new URL(path, ROOT))),
  };

  /**
   * Makes one of a page's addresses lead into this file.
   * @param {Element} element
   * @param {string} name
   * @param {URL} page
   */
  const relink = async (element, name, page) => {
    const written = element.getAttribute(name) ?? "";
    if (/^[a-z]+:/i.test(written)) return;
    const url = new URL(written, page);
    const path = url.href.slice(ROOT.length);
    if (element.matches("a, form") && url.pathname.endsWith(".html")) return element.setAttribute(name, host.url(path));
    if (element.matches("a")) element.setAttribute("download", decodeURIComponent(url.pathname.split("/").pop() ?? ""));
    element.removeAttribute("srcset");
    // A data script is known to the theme by its path.
    element.setAttribute("data-path", path);
    element.setAttribute(name, await host.source(path));
  };

  /** @param {HTMLScriptElement} parsed A parsed script never runs, so a copy takes its place. */
  const run = (parsed) =>
    new Promise((resolve) => {
      const script = document.createElement("script");
      for (const { name, value } of parsed.attributes) script.setAttribute(name, value);
      script.onload = script.onerror = resolve;
      script.text = parsed.text;
      parsed.replaceWith(script);
      if (!script.src) resolve(undefined);
    });

  const show = async () => {
    const address = here();
    const html = await unpack(address).catch(() => unpack(new URL("404.html", ROOT)));
    const page = new DOMParser().parseFromString(await html.text(), "text/html");
    const redirect = page.querySelector("script[data-to]")?.getAttribute("data-to");
    if (redirect) return location.replace(host.url(new URL(redirect, address).href.slice(ROOT.length)));

    const addressed = ["href", "src", "action"].flatMap((name) =>
      Array.from(page.querySelectorAll(`[${name}]`), (element) => ({ element, name })),
    );
    await Promise.allSettled(addressed.map(({ element, name }) => relink(element, name, address)));
    const sheets = Array.from(
      page.querySelectorAll("link[rel=stylesheet]"),
      (link) => new Promise((done) => ["load", "error"].map((type) => link.addEventListener(type, done))),
    );
    Object.assign(window, { livingwikiHost: host });
    document.documentElement.replaceWith(page.documentElement);
    await Promise.all(sheets);
    for (const script of [...document.scripts]) await run(script);
    arrive();
    // After the theme's own listeners, which may scroll to the anchor.
    addEventListener("hashchange", returnToPlace);
    document.documentElement.dataset.shown = address.pathname;
    isShown = !isLeaving;
  };

  // The browser cannot keep the reader's place in a page that a script brings in. So each entry of
  // the history holds its own, and a new entry, which has none, starts at its top or its anchor.
  history.scrollRestoration = "manual";
  let isShown = false;
  /** Set once a reload has begun, which a page that is still coming in must not undo. */
  let isLeaving = false;
  let timer = 0;
  const keepPlace = () => isShown && history.replaceState({ ...history.state, scrolled: scrollY }, "");
  /** @type {number | undefined} The place that this entry held when the reader came to it. */
  let placeOnArrival;
  const returnToPlace = () => placeOnArrival !== undefined && scrollTo(0, placeOnArrival);
  const arrive = () => {
    placeOnArrival = history.state?.scrolled;
    returnToPlace();
  };
  addEventListener("click", keepPlace, true);
  addEventListener("beforeunload", keepPlace);
  // A reload may start from the entry as it was before its last change, so the place is handed on too.
  const HANDED_ON = "livingwiki.place";
  try {
    const [href, scrolled] = JSON.parse(sessionStorage.getItem(HANDED_ON) ?? "[]");
    sessionStorage.removeItem(HANDED_ON);
    if (href === location.href && history.state) history.replaceState({ ...history.state, scrolled }, "");
    addEventListener("pagehide", () => isShown && sessionStorage.setItem(HANDED_ON, JSON.stringify([location.href, scrollY])));
  } catch {
    // Where storage is forbidden, the entry's own place is at most a moment old.
  }
  addEventListener("scroll", () => {
    clearTimeout(timer);
    // Safari refuses to change the history many times a second.
    timer = setTimeout(keepPlace, 150);
  });
  addEventListener("popstate", () => {
    // The timer would store the place in the entry just left as this one's.
    clearTimeout(timer);
    arrive();
  });

  const pageOf = (/** @type {string} */ href) => pathOf(href).split("#")[0];
  addEventListener("hashchange", (event) => {
    if (pageOf(event.oldURL) === pageOf(event.newURL)) return;
    [isShown, isLeaving] = [false, true];
    event.stopImmediatePropagation();
    location.reload();
  });
  show();
}
