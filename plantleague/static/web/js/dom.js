// Building elements. Text only ever goes in as text, so a name can never become markup.

const SVG = "http://www.w3.org/2000/svg";

/** h("button.small", {onclick}, "Undo"). Children may be nested lists, and false or null ones are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const hasAttributes = rest[0]?.constructor === Object;
  for (const [name, value] of Object.entries(hasAttributes ? rest.shift() : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...rest.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

export function button(selector, onclick, ...children) {
  return h(`button${selector}`, { type: "button", onclick }, ...children);
}

export function art(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", "art");
  picture.setAttribute("viewBox", "0 0 64 64");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${name}`);
  return picture;
}

/** The heading of a step, which takes the focus so that a screen reader says what is asked. */
export const prompt = (text) => h("h2", { tabindex: -1, "data-prompt": true }, text);
export const unseen = (text) => h("span.unseen", text);
export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
