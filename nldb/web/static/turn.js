// One question and its answer.

import { request } from "./api.js";
import { counted, element, offer } from "./elements.js";

const template = document.getElementById("turn");

/** `isChosen` says that the answer came of picking a reading, so that no other can be picked. */
export function showTurn(answer, isChosen, { ask, choose, attempt }) {
  const turn = document.importNode(template.content.firstElementChild, true);
  const part = (name) => turn.querySelector(`.${name}`);
  const readings = answer.readings.map((reading, index) => {
    const item = offer(reading.restatement, () => choose(answer, index));
    item.firstChild.className = "reading";
    item.hidden = !reading.sql;
    return item;
  });

  turn.className = answer.status;
  part("question").append(...marked(answer));
  part("text").textContent = answer.text;
  part("restatement").hidden = !answer.restatement;
  part("restatement").lastElementChild.textContent = answer.restatement;
  part("notes").append(...answer.notes.map((note) => element("li", {}, note)));
  part("actions").hidden = answer.status !== "answered";

  if (answer.status === "ambiguous") {
    // The buttons say what the sentence would list.
    if (readings.length > 1) part("text").textContent = "Which did you mean?";
    part("choices").append(...readings);
  } else if (answer.status === "declined") {
    part("instead").hidden = !answer.suggestions.length;
    part("choices").append(...answer.suggestions.map((text) => offer(text, () => ask(text))));
  } else {
    const others = isChosen ? [] : readings.slice(1).filter((item) => !item.hidden);
    showResult(answer, part);
    part("readings").append(...others);
    part("sql").textContent = answer.sql;
    disclose(part("show-readings"), part("readings"), others.length);
    disclose(part("show-sql"), part("sql"), answer.sql);
    part("download").onclick = () => attempt(() => download(answer));
  }
  return turn;
}

/** The question, with its unknown and corrected words marked. Offsets count code points. */
function* marked({ question, marks }) {
  const characters = [...question];
  let position = 0;
  for (const { start, end, correction } of marks) {
    if (start < position) continue;
    const typed = characters.slice(start, end).join("");
    yield characters.slice(position, start).join("");
    if (correction) {
      yield* [element("del", {}, typed), " ", element("ins", { title: "Corrected" }, correction)];
    } else {
      yield element("mark", { title: "Not understood" }, typed);
    }
    position = end;
  }
  yield characters.slice(position).join("");
}

function showResult({ display, restatement, rows }, part) {
  if (display.chart) {
    part("chart").hidden = false;
    part("chart").append(element("img", { src: display.chart, alt: `Chart of ${restatement}` }));
  }
  if (display.table) {
    part("rows").hidden = false;
    part("rows").innerHTML = display.table; // the server has escaped every cell
  }
  part("count").textContent = display.shortening
    ? `${display.shortening} The CSV has them all.`
    : counted(rows.length, "row");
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
async function download({ conversation, number, question }) {
  const response = await request(`conversations/${conversation}/answers/${number}.csv`);
  const href = URL.createObjectURL(await response.blob());
  const name = question.toLowerCase().match(/[\p{L}\p{N}]+/gu).join("-").slice(0, 60);
  element("a", { href, download: `${name}.csv` }).click();
  URL.revokeObjectURL(href);
}
