// On a narrow screen, opens and closes the navigation and the contents list where the reader is.
// Their links do the same without this script, but add to the browser's history.
"use strict";

for (const [drawerSelector, openerSelector] of [
  [".sidebar", ".menu"],
  [".contents", ".contents .opener"],
]) {
  const drawer = document.querySelector(drawerSelector);
  /** @type {HTMLElement | null} */
  const opener = document.querySelector(openerSelector);
  if (!drawer || !opener) continue;

  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    drawer.classList.toggle("open", isOpen);
    opener.ariaExpanded = String(isOpen);
  };
  const close = () => {
    setOpen(false);
    opener.focus({ preventScroll: true });
  };

  opener.addEventListener("click", (event) => {
    event.preventDefault();
    setOpen(!drawer.matches(".open"));
    if (drawer.matches(".open")) /** @type {HTMLElement | null} */ (drawer.querySelector(".close"))?.focus({ preventScroll: true });
  });
  document.addEventListener("click", (event) => {
    const { target } = event;
    if (!drawer.matches(".open") || !(target instanceof Element) || opener.contains(target)) return;
    if (target.closest(".close")) {
      event.preventDefault();
      close();
    } else if (target.closest("a") || !drawer.contains(target)) {
      setOpen(false);
    }
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.matches(".open") && close());
  drawer.classList.add("scripted-drawer");
}
