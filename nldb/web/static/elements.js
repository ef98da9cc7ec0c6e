// Text is only ever added as text nodes, so nothing from the database can become markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function offer(text, onclick) {
  return element("li", {}, element("button", { type: "button", onclick }, text));
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
