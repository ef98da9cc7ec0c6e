// The page: one conversation with the database.

import { call, rememberToken } from "./api.js";
import { complete } from "./completion.js";
import { counted, element, offer } from "./elements.js";
import { showTurn } from "./turn.js";

const CARD_MARGINS = 46; // pixels

const byId = (id) => document.getElementById(id);
const input = byId("question");
const thread = byId("thread");
const closeCompletions = complete(input, byId("completions"));
const hasKeyboard = matchMedia("(pointer: fine)").matches;

let conversation = null;

/** Do one thing at a time, and say why if it fails. */
async function attempt(work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = true;
  byId("problem").textContent = "";
  try {
    await work();
  } catch (error) {
    byId("problem").textContent = error.message;
    if (error.status === 401) needToken(true);
    if (error.status === 410) conversation = null;
  } finally {
    document.body.ariaBusy = false;
  }
}

function needToken(needed) {
  byId("sign-in").hidden = !needed;
  byId("ask").hidden = needed;
  byId("welcome").hidden = needed || thread.children.length > 0;
  if (hasKeyboard) (needed ? byId("token") : input).focus();
}

/** An answer to a chosen reading takes the place of the turn that offered it. */
async function add(answer, isChosen) {
  const turn = showTurn(answer, isChosen, { ask, choose, attempt });
  await turn.querySelector("img")?.decode(); // or the page would scroll before it has grown
  if (isChosen) thread.lastElementChild.remove();
  // Only the last answer's readings can be chosen.
  for (const button of thread.querySelectorAll(".reading")) button.disabled = true;
  for (const part of thread.querySelectorAll(".show-readings, .readings")) part.hidden = true;
  thread.append(turn);
  byId("welcome").hidden = true;
  byId("spoken").textContent = answer.text;
  if (answer.status === "answered") input.placeholder = "Follow up, or ask anew";
  turn.scrollIntoView({ block: "start" });
  if (hasKeyboard) input.focus({ preventScroll: true });
  else input.blur();
}

function chartWidth() {
  return Math.max(200, thread.clientWidth - CARD_MARGINS);
}

function ask(question) {
  closeCompletions();
  return attempt(async () => {
    conversation ??= (await call("conversations", {})).conversation;
    const answer = await call("ask", { question, conversation, display_width: chartWidth() });
    if (input.value === question && answer.status !== "declined") input.value = "";
    await add(answer, answer.question !== question); // "the second" chooses too
    if (answer.status === "declined" && hasKeyboard) input.select();
  });
}

function choose(answer, reading) {
  return attempt(async () => {
    const body = { conversation: answer.conversation, reading, display_width: chartWidth() };
    await add(await call("choose", body), true);
  });
}

function tableEntry(table) {
  const size = element("small", {}, counted(table.rows, "row"));
  const columns = table.columns.map((column) => element("span", { title: column.kind }, column.words));
  return [element("dt", {}, table.name, " ", size), element("dd", {}, ...columns)];
}

async function describe() {
  const { name, tables, examples } = await call("describe");
  document.title = `${name} · nldb`;
  byId("database").textContent = name;
  byId("examples").replaceChildren(...examples.map((text) => offer(text, () => ask(text))));
  byId("table-list").replaceChildren(...tables.flatMap(tableEntry));
  needToken(false);
}

byId("ask").onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim()) ask(input.value);
};
byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  rememberToken(byId("token").value.trim());
  attempt(describe);
};
byId("restart").onclick = () =>
  attempt(() => {
    conversation = null;
    thread.replaceChildren();
    input.placeholder = "Ask a question";
    return describe();
  });
byId("show-tables").onclick = () => byId("tables").showModal();

await attempt(describe);
// The form for the token already says all there is to say.
if (!byId("sign-in").hidden) byId("problem").textContent = "";
