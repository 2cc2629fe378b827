// Empty. A theme with its own core.js or search-worker.js loads this file before search.js.
