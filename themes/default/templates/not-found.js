// Part of 404.html, which a host shows at any depth. Finds the site's root: the nearest folder
// above this address that has the theme's icon.
"use strict";

{
  const landmark = document.currentScript?.dataset.landmark ?? "";

  /** @param {URL} folder */
  const isRoot = (folder) =>
    new Promise((resolve) => {
      const icon = new Image();
      for (const type of ["load", "error"]) icon.addEventListener(type, () => resolve(type === "load"));
      icon.src = new URL(landmark, folder).href;
    });

  const pointLinksAtRoot = async () => {
    let folder = new URL(".", location.href);
    while (!(await isRoot(folder))) {
      const above = new URL("..", folder);
      if (above.href === folder.href) return;
      folder = above;
    }
    for (const link of document.links) link.href = new URL(link.dataset.page ?? "", folder).href;
  };

  // A one-file export has rewritten the links already.
  if (!("livingwikiHost" in window)) pointLinksAtRoot();
}
