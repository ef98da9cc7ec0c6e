// One question and its answer, as a card.

import { request } from "./api.js";
import { counted, element, offer } from "./elements.js";
import { showTable } from "./table.js";

const SECONDS_TO_SAVE = 60;

const template = document.getElementById("turn");

export class Turn {
  turnPage = async () => false;

  /** `entry` is what the thread keeps of the answer. Its result comes later, by `fill`. */
  constructor(entry, actions) {
    this.entry = entry;
    this.actions = actions;
    this.card = document.importNode(template.content.firstElementChild, true);
    this.card.className = entry.status;

    const { part } = this;
    part("question").append(...marked(entry));
    part("restatement").hidden = !entry.restatement;
    part("restatement").lastElementChild.textContent = entry.restatement;
    this.#say(entry);
    if (entry.status === "answered") this.#offerActions();
    else this.#offerWaysOn();
  }

  part = (name) => this.card.querySelector(`.${name}`);

  /** Only the last answer's readings can be chosen, and its word taught. */
  set isLast(isLast) {
    this.card.classList.toggle("last", isLast);
    for (const button of this.card.querySelectorAll(".choices .reading")) button.disabled = !isLast;
  }

  async fill(answer) {
    const { part } = this;
    const { display, rows, notes, restatement, sql } = answer;
    this.#say({ text: display.sentence, notes });
    part("caption").textContent = display.caption;
    part("sql").textContent = sql;
    disclose(part("show-sql"), part("sql"), sql);
    if (display.table) this.turnPage = showTable(part, answer, this.actions.attempt);
    const count = part("rows").querySelectorAll("tbody tr").length || rows.length;
    part("count").textContent = display.shortening ? "" : counted(count, "row");
    if (display.chart) {
      const picture = element("img", { src: display.chart, alt: `Chart of ${restatement}` });
      part("chart").hidden = false;
      part("chart").append(picture);
      await picture.decode(); // or the page would scroll before it has grown
    }
  }

  fail(message) {
    this.#say({ text: message, notes: [] });
    this.card.classList.add("failed");
  }

  #say({ text, notes }) {
    this.part("text").textContent = text;
    this.part("notes").replaceChildren(...notes.map((note) => element("li", {}, note)));
  }

  #readings() {
    return this.entry.readings.map((restatement) => {
      const item = offer(restatement, () => this.actions.choose(restatement));
      item.firstChild.className = "reading";
      return item;
    });
  }

  #offerActions() {
    const { part, entry, actions } = this;
    const others = entry.chosenFrom ? [] : this.#readings().slice(1);
    part("actions").hidden = !entry.permalink;
    part("readings").append(...others);
    disclose(part("show-readings"), part("readings"), others.length);
    part("undo").hidden = !entry.chosenFrom;
    part("undo").onclick = () => actions.undo(this);
    part("download").onclick = () => actions.attempt(() => download(entry.permalink));

    const address = part("link").querySelector("input");
    address.value = `${location.origin}${location.pathname}#answer=${entry.permalink}`;
    disclose(part("show-link"), part("link"), true);
    part("show-link").addEventListener("click", async () => {
      if (part("link").hidden) return;
      address.select();
      // Over plain HTTP there is no clipboard, and the selection must do.
      const isCopied = await navigator.clipboard?.writeText(address.value).then(() => true, () => false);
      part("copied").textContent = isCopied ? "Copied." : "";
    });
  }

  #offerWaysOn() {
    const { part, entry, actions } = this;
    const rewordings = Object.entries(entry.rewordings);
    if (entry.status === "ambiguous") {
      // The buttons say what the sentence would list.
      if (entry.readings.length > 1) part("text").textContent = "Which did you mean?";
      part("choices").append(...this.#readings());
    } else if (!rewordings.length) {
      part("instead").hidden = !entry.suggestions.length;
      part("choices").append(...entry.suggestions.map((text) => offer(text, () => actions.ask(text))));
    }

    const word = unknownWord(entry)?.text;
    if (!word) return;
    part("meanings").hidden = !rewordings.length;
    part("meanings").firstElementChild.textContent = `“${word}” could mean`;
    for (const [meaning, question] of rewordings) {
      const onclick = () => actions.ask(question);
      part("meanings").append(element("button", { type: "button", onclick }, meaning));
    }
    const [label, definition, fault] = part("teach").querySelectorAll("span, input, p");
    part("teach").hidden = false;
    label.textContent = `Teach it: “${word}” means`;
    part("teach").onsubmit = async (event) => {
      event.preventDefault();
      fault.textContent = await actions.teach(`${word} means ${definition.value.trim()}`);
    };
  }
}

/** The first word that was not understood. The server counts code points, and a text box does not. */
export function unknownWord({ question, marks }) {
  const mark = marks.find(({ correction }) => !correction);
  if (!mark) return null;
  const [start, end] = [mark.start, mark.end].map((at) => [...question].slice(0, at).join("").length);
  return { start, end, text: question.slice(start, end) };
}

/** The question, with its unknown and corrected words marked. Offsets count code points. */
function* marked({ question, marks, status }) {
  const characters = [...question];
  let position = 0;
  for (const { start, end, correction } of marks) {
    if (start < position) continue;
    const typed = characters.slice(start, end).join("");
    yield characters.slice(position, start).join("");
    if (correction) {
      yield* [element("del", {}, typed), " ", element("ins", { title: "Corrected" }, correction)];
    } else {
      yield element("mark", { title: status === "answered" ? "Left out" : "Not understood" }, typed);
    }
    position = end;
  }
  yield characters.slice(position).join("");
}

function disclose(button, panel, hasContent) {
  button.hidden = !hasContent;
  button.onclick = () => {
    panel.hidden = !panel.hidden;
    button.ariaExpanded = !panel.hidden;
    panel.scrollIntoView({ block: "nearest" });
  };
}

/** Fetched rather than linked to, because a link cannot carry the token. */
async function download(permalink) {
  const response = await request("csv", { permalink });
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SECONDS_TO_SAVE * 1000);
}
