// Elements and links. Text only ever enters the page as text nodes.

const site = JSON.parse(document.getElementById("site").textContent);

/** An element from "tag.class.class", optional attributes, and children. Null and false are left out. */
function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (present(value)) element.setAttribute(key, value);
  }
  return fill(element, children);
}

const present = (value) => value != null && value !== false;

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity).filter(present)) element.append(child);
  return element;
}

// Chats end a link at a bracket or a quote.
const encode = (part) => encodeURIComponent(part).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
const href = (season, ...parts) => `#/${[season.id, ...parts].map(encode).join("/")}`;
const pageLink = (season, kind, text) => h("a", { href: href(season, kind) }, text);

/** A link to a page, or plain text for a faction or scenario that has none. A scenario may be given as it is shown. */
function link(season, kind, id, text = kind === "scenario" ? scenarioName(id) : id) {
  const known = season.names[kind]?.find((name) => name === id || (kind === "scenario" && scenarioName(name) === id));
  return id == null || (kind in season.names && known == null) ? text : h("a", { href: href(season, kind, known ?? id) }, text);
}

const joined = (separator, parts) => parts.filter(Boolean).flatMap((part, i) => (i ? [separator, part] : [part]));
const dotted = (...parts) => joined(" · ", parts);

function groups(rows, key) {
  const found = new Map();
  for (const row of rows) (found.get(key(row)) ?? found.set(key(row), []).get(key(row))).push(row);
  return found;
}

const card = (title, ...content) => h("section.card", h("h2", title), content);
const tiles = (...pairs) => h("dl.tiles", pairs.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))));
const place = (number) => h(`span.place.place-${number}`, number);
const record = ({ wins, ties, losses }) => (wins + ties + losses ? `${wins}–${ties}–${losses}` : "–");
const signed = (change, spec = "+.1f") => h(change > 0 ? "span.above" : change < 0 ? "span.below" : "span", format(change, spec));
