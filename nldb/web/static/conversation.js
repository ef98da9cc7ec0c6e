// The server's side of the thread. It may end at any time, and is then built up again.

import { call, request, Refusal } from "./api.js";

const ENDED = 410;
const UNANSWERABLE = [409, 413, 500, 504];

export class Conversation {
  #key = null;
  #offered = []; // the restatements that the server would choose among
  #entries;

  /** `entries` gives the thread as it stands. */
  constructor(entries) {
    this.#entries = entries;
  }

  /** For when the thread has changed in a way that the server knows nothing of. */
  forget() {
    this.#key = null;
  }

  ask(question, width) {
    return this.#within(() => this.#ask(question, width));
  }

  choose(restatement, width) {
    return this.#within(() => this.#choose(restatement, width));
  }

  async #within(work) {
    try {
      if (this.#key) return await work();
    } catch (error) {
      if (error.status !== ENDED) throw error;
    }
    await this.#rebuild();
    return work();
  }

  async #ask(question, width) {
    const answer = await call("ask", { question, conversation: this.#key, display_width: width });
    if (answer.readings.length) this.#offered = answer.readings.map((it) => it.restatement);
    return answer;
  }

  #choose(restatement, width) {
    const reading = this.#offered.indexOf(restatement);
    if (reading < 0) throw new Refusal("That reading is no longer on offer. Ask again.", 409);
    return call("choose", { conversation: this.#key, reading, display_width: width });
  }

  async #rebuild() {
    const entries = this.#entries();
    this.#key = (await call("conversations", {})).conversation;
    this.#offered = [];
    try {
      for (const entry of entries) await this.#repeat(entry, entry === entries.at(-1));
    } catch (error) {
      this.forget(); // half a thread would mislead the next follow-up
      throw error;
    }
  }

  /** A question is asked again only to make its choice again, or to have its readings on offer. */
  async #repeat({ question, lessons = [], chosenFrom, isLinked, permalink, restatement }, isLast) {
    for (const lesson of lessons) await tolerating(this.#ask(lesson));
    if (chosenFrom || (isLast && !isLinked)) {
      const again = async () => {
        const answer = await this.#ask(question);
        return chosenFrom ? this.#choose(restatement) : answer;
      };
      if ((await tolerating(again()))?.restatement === restatement) return;
    }
    if (permalink) await tolerating(request("resume", { conversation: this.#key, permalink }));
  }
}

/** One answer that can no longer be given must not hold up every later question. */
function tolerating(promise) {
  return promise.catch((error) => {
    if (!UNANSWERABLE.includes(error.status)) throw error;
  });
}
