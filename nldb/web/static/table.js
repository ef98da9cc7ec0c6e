// An answer's table, which the server sorts and pages over the whole result.

import { call } from "./api.js";
import { counted, element } from "./elements.js";

const ROWS_SHOWN = 200;
const MOST_ROWS_SHOWN = 1000;

/** Returns a function that turns the page, and says whether there was one to turn to. */
export function showTable(part, { permalink, display }, attempt) {
  const box = part("rows");
  let order = { sort: null, descending: false };
  let page;

  function show(shown) {
    page = shown;
    box.innerHTML = page.table; // the server has escaped every cell
    box.scrollTop = 0;
    if (box.querySelector("tbody tr + tr") || page.notice) box.querySelectorAll("th").forEach(sortable);
    part("notice").textContent = page.notice;
    part("previous").hidden = part("next").hidden = !page.notice;
    part("previous").disabled = !page.start;
    part("next").disabled = !page.has_more;
    signalColumns();
  }

  function sortable(header, sort) {
    const isSorted = order.sort === sort;
    if (isSorted) header.ariaSort = order.descending ? "descending" : "ascending";
    const onclick = () =>
      attempt(async () => {
        await load(0, ROWS_SHOWN, { sort, descending: isSorted && !order.descending });
        box.querySelectorAll("th button")[sort]?.focus({ preventScroll: true });
      });
    header.replaceChildren(element("button", { type: "button", onclick }, header.textContent));
  }

  async function load(start, count, wanted = order) {
    const shown = await call("rows", { permalink, start, count, ...wanted });
    order = wanted;
    show(shown);
  }

  async function turn({ is_forward: isForward, size: asked }) {
    if (isForward ? !page.has_more : !page.start) return false;
    const size = Math.min(asked ?? ROWS_SHOWN, MOST_ROWS_SHOWN);
    const start = isForward ? page.end : Math.max(0, page.start - size);
    await load(start, isForward ? size : page.start - start);
    part("table").scrollIntoView({ block: "nearest" });
    return true;
  }

  function columnsOutOfSight() {
    const edge = box.getBoundingClientRect().right + 12; // a cell's padding hides nothing
    return [...box.querySelectorAll("th")].filter((th) => th.getBoundingClientRect().right > edge);
  }

  function signalColumns() {
    const { length } = columnsOutOfSight();
    part("more-columns").style.visibility = length ? "" : "hidden";
    part("more-columns").textContent = `${counted(length, "more column")} →`;
    part("more-columns").hidden = box.scrollWidth <= box.clientWidth;
    box.classList.toggle("goes-on", length > 0);
  }

  part("table").hidden = false;
  part("previous").onclick = () => attempt(() => turn({ is_forward: false }));
  part("next").onclick = () => attempt(() => turn({ is_forward: true }));
  part("more-columns").onclick = () => {
    const start = columnsOutOfSight()[0].offsetLeft;
    box.scrollLeft = start > box.scrollLeft + 1 ? start : box.scrollLeft + box.clientWidth;
  };
  box.onscroll = signalColumns;
  box.onmouseover = ({ target }) => {
    if (target.matches("td") && target.scrollWidth > target.clientWidth) target.title = "Click for all";
  };
  box.onclick = ({ target }) => {
    if (getSelection().isCollapsed) target.closest("tbody tr")?.classList.toggle("open");
  };
  new ResizeObserver(signalColumns).observe(box);

  const { table, shortening } = display;
  show({ table, start: 0, end: ROWS_SHOWN, has_more: Boolean(shortening), notice: shortening });
  return turn;
}
