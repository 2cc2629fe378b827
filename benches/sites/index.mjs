// The sites that are measured. Each is made when first asked for, and shared between benchmarks.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { REPOSITORY } from "../support/livingwiki.mjs";
import { run } from "../support/process.mjs";
import { progress } from "../support/report.mjs";
import { Corpus } from "./corpus.mjs";
import { writeTenfold } from "./tenfold.mjs";

export class Sites {
  #corpus;

  /** @param {string} folder Empty, and removed by the caller. */
  constructor(folder) {
    const shared = resolve(process.env.LIVINGWIKI_SHARED ?? join(REPOSITORY, "../shared"));
    const layOut = join(shared, "tools/lay-out-sites");
    if (!existsSync(layOut)) throw new Error(`${layOut} is missing; set LIVINGWIKI_SHARED to the shared folder`);
    run(layOut, [folder]);
    this.folder = folder;
    this.shared = shared;
    this.digests = join(folder, "digests");
    this.briefings = join(folder, "briefings");
    this.questions = join(shared, "data/briefings/questions.json");
    this.paperList = join(folder, "paper-list");
  }

  get corpus() {
    return (this.#corpus ??= new Corpus(join(this.digests, "digests")));
  }

  /** @param {number} days The team's site, carried on for so long. */
  grown(days) {
    const site = join(this.folder, `days-${days}`);
    if (!existsSync(site)) run(join(this.shared, "tools/grow-a-site"), [site, String(days)]);
    return site;
  }

  get tenfold() {
    const site = join(this.folder, "tenfold");
    if (!existsSync(site)) {
      progress("generating ten times the text");
      writeTenfold(site, this.corpus);
    }
    return site;
  }
}
