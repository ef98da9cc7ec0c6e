// What the tab keeps across a reload: questions and their readings, but never rows.
// Session storage is this tab's alone, and goes when it is closed.

const KEY = "nldb-thread";
const VERSION = 1;
const MOST_ENTRIES = 100;
const MOST_QUESTIONS = 100;

/** The thread's entries, oldest first, and the questions typed, latest first. */
export function load(database) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY));
    if (kept.version === VERSION && kept.database === database) return kept;
  } catch {
    // Nothing is kept, or not by this page.
  }
  return { entries: [], questions: [] };
}

/** Old lessons stay, since later questions may use their words. */
export function save(database, entries, questions) {
  const first = entries.length - MOST_ENTRIES;
  const kept = {
    version: VERSION,
    database,
    entries: entries.filter((entry, index) => index >= first || entry.lessons?.length),
    questions: questions.slice(0, MOST_QUESTIONS),
  };
  sessionStorage.setItem(KEY, JSON.stringify(kept));
}

/** All that is kept of an answer. The sentence of one with a result is left out, as it has data. */
export function entryOf(answer) {
  const { question, status, restatement, marks, suggestions, permalink } = answer;
  return {
    ...{ question, status, restatement, marks, suggestions, permalink },
    text: permalink ? "" : answer.text,
    notes: permalink ? [] : answer.notes,
    readings: answer.readings.map((reading) => reading.restatement),
    rewordings: answer.display.rewordings,
  };
}
