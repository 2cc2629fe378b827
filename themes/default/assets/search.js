// For a theme with its own core.js or search-worker.js, which loads this file and calls `lwSearch`.
/* exported lwSearch */
/* global livingwiki, lwSearchEngine */
"use strict";

Reflect.get(self, "importScripts")?.("livingwiki-search.js");

/** @type {typeof lwSearchEngine} */
const lwSearch = async (query, options) => {
  await livingwiki.require?.("livingwiki-search");
  return lwSearchEngine(query, options);
};
