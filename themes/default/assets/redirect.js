// Follows a redirect with its fragment, which the page's `refresh` would drop.
"use strict";

{
  const to = document.currentScript?.dataset.to ?? "";
  location.replace(location.hash ? to.split("#")[0] + location.hash : to);
}
