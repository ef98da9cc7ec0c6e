// The page: one conversation with the database.

import { call, hasToken, rememberToken } from "./api.js";
import { complete } from "./completion.js";
import { Conversation } from "./conversation.js";
import { offer } from "./elements.js";
import { showSchema } from "./schema.js";
import { entryOf } from "./storage.js";
import { Thread } from "./thread.js";
import { unknownWord } from "./turn.js";

const NO_MORE_ROWS = "There are no other rows. To see more of a ranking, ask for a longer one.";

const byId = (id) => document.getElementById(id);
const input = byId("question");
const thread = new Thread(byId("thread"), { ask, choose, teach, undo, attempt });
const conversation = new Conversation(() => thread.entries);
const closeCompletions = complete(input, byId("completions"), () => thread.questions);
const hasKeyboard = matchMedia("(pointer: fine)").matches;

/** Do one thing at a time, and say why if it fails. */
async function attempt(work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = true;
  byId("problem").textContent = byId("token-problem").textContent = "";
  try {
    return await work();
  } catch (error) {
    if (error.status === 401) needToken(true);
    // Before any token is given, its form says all there is to say.
    if (error.status === 401 && !hasToken()) return;
    byId(byId("sign-in").hidden ? "problem" : "token-problem").textContent = error.message;
  } finally {
    document.body.ariaBusy = false;
  }
}

function needToken(needed) {
  byId("sign-in").hidden = !needed;
  byId("ask").hidden = byId("thread").hidden = byId("tools").hidden = needed;
  byId("welcome").hidden = true;
  if (hasKeyboard) (needed ? byId("token") : input).focus();
}

/** Bring the rest of the page into line with the thread. */
function settle() {
  const isAnswered = thread.entries.some(({ status }) => status === "answered");
  byId("welcome").hidden = thread.turns.length > 0;
  input.placeholder = isAnswered ? "Follow up, or ask anew" : "Ask a question";
  if (hasKeyboard) input.focus({ preventScroll: true });
  else input.blur();
}

/** `facts` tell how the answer came about. It takes the place of the turn that it settles. */
async function add(answer, facts = {}, replaced = null) {
  const isStale = [answer.question, replaced?.entry.question].includes(input.value);
  await thread.put({ ...entryOf(answer), ...facts }, answer, replaced);
  byId("spoken").textContent = answer.text;
  settle();
  const unknown = answer.status !== "answered" && unknownWord(answer);
  if (isStale) input.value = "";
  if (input.value || !(unknown || answer.status === "declined")) return;
  input.value = answer.question;
  if (hasKeyboard) input.setSelectionRange(unknown?.start ?? 0, unknown?.end ?? input.value.length);
}

/** A reply may choose a reading, or teach a word, and so answer the question before it. */
function addReply(said, answer) {
  const { last } = thread;
  const settled = answer.question !== said && answer.question === last?.entry.question ? last : null;
  const lessons = settled?.entry.lessons ?? [];
  if (answer.is_lesson && (answer.status !== "declined" || answer.question !== said)) {
    return add(answer, { lessons: [...lessons, said] }, settled);
  }
  const isChosen = settled && answer.status === "answered";
  return add(answer, isChosen ? { lessons, chosenFrom: settled.entry } : { lessons }, settled);
}

function ask(question) {
  closeCompletions();
  return attempt(async () => {
    const answer = await conversation.ask(question, thread.chartWidth);
    thread.remember(question);
    if ([question, thread.last?.entry.question].includes(input.value)) input.value = "";
    const paged = answer.paging && thread.turns.findLast(({ entry }) => entry.permalink);
    if (!paged) return addReply(question, answer);
    if (!(await paged.turnPage(answer.paging))) throw new Error(NO_MORE_ROWS);
  });
}

/** Gives the reason if the lesson is refused, which then leaves no card. */
function teach(lesson) {
  return attempt(async () => {
    const answer = await conversation.ask(lesson, thread.chartWidth);
    if (answer.status !== "answered" && answer.question === lesson) return answer.text;
    await addReply(lesson, answer);
  });
}

function choose(restatement) {
  return attempt(async () => {
    const { last } = thread;
    const answer = await conversation.choose(restatement, thread.chartWidth);
    await add(answer, { lessons: last.entry.lessons, chosenFrom: last.entry }, last);
  });
}

/** The first card comes back, and the conversation is built up again without the choice. */
function undo(turn) {
  return attempt(async () => {
    conversation.forget();
    await thread.put(turn.entry.chosenFrom, null, turn);
    settle();
  });
}

/** A link's reading is in the fragment, which no server or proxy is sent. */
async function openLink() {
  const permalink = new URLSearchParams(location.hash.slice(1)).get("answer");
  if (!permalink) return;
  const answer = await call("open", { permalink, display_width: thread.chartWidth });
  history.replaceState(null, "", location.pathname);
  conversation.forget();
  await add(answer, { isLinked: true });
}

async function start() {
  const { name, tables, examples } = await call("describe");
  document.title = `${name} · nldb`;
  byId("database").textContent = name;
  byId("examples").replaceChildren(...examples.map((text) => offer(text, () => ask(text))));
  showSchema(tables);
  needToken(false);
  await thread.restore(name);
  settle();
  await openLink();
}

byId("ask").onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim()) ask(input.value);
};
byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  rememberToken(byId("token").value.trim());
  attempt(start);
};
byId("restart").onclick = () =>
  attempt(() => {
    conversation.forget();
    thread.clear();
    input.value = "";
    settle();
  });
byId("show-tables").onclick = () => {
  byId("tables").showModal();
  if (hasKeyboard) byId("table-search").focus();
};
addEventListener("hashchange", () => attempt(openLink));

await attempt(start);
