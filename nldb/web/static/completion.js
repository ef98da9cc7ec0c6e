// A combobox: arrows move, Tab or Enter takes the marked completion, Escape closes the list.
// While the box is empty, an arrow or a click lists the earlier questions.

import { call } from "./api.js";
import { element } from "./elements.js";

const PAUSE_MS = 80;

/** Offer completions of `input` in `list`. Returns a function that closes the list. */
export function complete(input, list, earlier) {
  let active = -1;
  let timer;
  let latest = 0;

  function mark(index) {
    active = index;
    [...list.children].forEach((option, at) => (option.ariaSelected = at === index));
    if (index < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  }

  function show(texts) {
    list.replaceChildren(...texts.map(option));
    list.hidden = !texts.length;
    input.ariaExpanded = !list.hidden;
    mark(-1);
  }

  function option(text, index) {
    const typed = text.toLowerCase().startsWith(input.value.toLowerCase()) ? input.value.length : 0;
    const properties = { id: `completion-${index}`, role: "option", onclick: () => take(text) };
    const rest = element("b", {}, text.slice(typed));
    return element("li", properties, text.slice(0, typed), rest);
  }

  function close() {
    clearTimeout(timer);
    latest += 1;
    show([]);
  }

  function take(text) {
    input.value = text;
    close();
  }

  /** The latest is last, and so next to the box. */
  function recall() {
    close();
    show(earlier().toReversed());
    list.scrollTop = list.scrollHeight;
  }

  async function look() {
    const [mine, prefix] = [++latest, input.value];
    const query = new URLSearchParams({ prefix, limit: 6 });
    // Completion is a courtesy: if it fails, asking will say why.
    const found = await call(`suggest?${query}`).catch(() => ({ suggestions: [] }));
    if (mine === latest) show(found.suggestions.filter((text) => text !== prefix));
  }

  input.addEventListener("input", () => {
    if (!input.value.trim()) return close();
    mark(-1);
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    if (!input.value && list.hidden && ["ArrowUp", "ArrowDown"].includes(event.key)) recall();
    const count = list.children.length;
    if (event.key === "Escape") return close();
    if (!count || event.isComposing) return;
    if (event.key === "ArrowDown") mark((active + 1) % count);
    else if (event.key === "ArrowUp") mark(active <= 0 ? count - 1 : active - 1);
    else if (active >= 0 && ["Enter", "Tab"].includes(event.key)) {
      take(list.children[active].textContent);
    } else return;
    event.preventDefault();
  });
  input.addEventListener("click", () => input.value || recall());
  input.addEventListener("blur", close);
  // Keep the focus in the input, or the list would close before the click lands.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return close;
}
