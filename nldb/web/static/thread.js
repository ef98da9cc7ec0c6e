// The cards of the page, in order, and the tab's record of them.

import { call } from "./api.js";
import { load, save } from "./storage.js";
import { Turn } from "./turn.js";

const CARD_MARGINS = 46; // pixels
const RUN_AT_ONCE = 3; // after a reload; the others run when they come into sight

export class Thread {
  turns = [];
  questions = [];
  #box;
  #actions;
  #database;
  #watcher = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) {
      const turn = this.turns.find(({ card }) => card === target);
      if (isIntersecting && turn) this.#run(turn);
    }
  });

  constructor(box, actions) {
    this.#box = box;
    this.#actions = actions;
  }

  get entries() {
    return this.turns.map((turn) => turn.entry);
  }

  get last() {
    return this.turns.at(-1);
  }

  get chartWidth() {
    return Math.max(200, this.#box.clientWidth - CARD_MARGINS);
  }

  async restore(database) {
    const { entries, questions } = load(database);
    [this.#database, this.questions] = [database, questions];
    this.turns = entries.map((entry) => new Turn(entry, this.#actions));
    this.#box.replaceChildren(...this.turns.map(({ card }) => card));
    this.#markLast();
    await Promise.all(this.turns.slice(-RUN_AT_ONCE).map((turn) => this.#run(turn)));
    this.last?.card.scrollIntoView({ block: "start" });
    for (const { card } of this.turns.slice(0, -RUN_AT_ONCE)) this.#watcher.observe(card);
  }

  /** Add a card, at the end or in place of another. Without its `answer`, it is run again. */
  async put(entry, answer, replaced) {
    const turn = new Turn(entry, this.#actions);
    if (!answer) await this.#run(turn);
    else if (entry.permalink) await turn.fill(answer);
    if (replaced) {
      this.turns[this.turns.indexOf(replaced)] = turn;
      replaced.card.replaceWith(turn.card);
    } else {
      this.turns.push(turn);
      this.#box.append(turn.card);
    }
    this.#markLast();
    turn.card.scrollIntoView({ block: "start" });
    this.#save();
  }

  remember(question) {
    this.questions = [...new Set([question, ...this.questions])];
    this.#save();
  }

  clear() {
    this.turns = [];
    this.#box.replaceChildren();
    this.#save();
  }

  async #run(turn) {
    const { permalink } = turn.entry;
    this.#watcher.unobserve(turn.card);
    if (!permalink) return;
    try {
      await turn.fill(await call("open", { permalink, display_width: this.chartWidth }));
    } catch (error) {
      turn.fail(error.message);
    }
  }

  #markLast() {
    for (const turn of this.turns) turn.isLast = turn === this.last;
  }

  #save() {
    save(this.#database, this.entries, this.questions);
  }
}
