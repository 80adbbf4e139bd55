// Elements, links and formats. Text only ever enters the page as text nodes.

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

/** A link to a page, or plain text for a faction or scenario that has none. */
function link(season, kind, id, text = id) {
  return id == null || season.names[kind]?.includes(id) === false ? text : h("a", { href: href(season, kind, id) }, text);
}

/** As toFixed, but an exact half goes to the even digit, as it does in Python: 62.5 is 62 on every page. */
function fixed(value, places) {
  const half = value.toFixed(places + 30).match(/^(.*[02468])\.?50{29}$/);
  return half ? half[1] : value.toFixed(places);
}

/** The formats that the charts' columns use: ",", ".1f", "+.0%" and the like. */
function format(value, spec) {
  if (value == null) return "–";
  if (!spec) return String(value);
  if (spec === ",") return value.toLocaleString("en");
  const percent = spec.endsWith("%");
  const digits = fixed(Math.abs(percent ? 100 * value : value), Number(spec.match(/\d/)[0]));
  const sign = Number(digits) === 0 ? "" : value < 0 ? "−" : spec.startsWith("+") ? "+" : "";
  return sign + digits + (percent ? "%" : "");
}

const count = (number, noun) => `${format(number, ",")} ${noun}${number === 1 ? "" : "s"}`;
const dotted = (...parts) => parts.filter(Boolean).flatMap((part, i) => (i ? [" · ", part] : [part]));
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const spaced = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

const months = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });
const day = (date) => `${Number(date.slice(8))} ${months.format(new Date(date))}`;
const countries = new Intl.DisplayNames("en", { type: "region" });
const country = (code) => code && countries.of(code);

function groups(rows, key) {
  const found = new Map();
  for (const row of rows) (found.get(key(row)) ?? found.set(key(row), []).get(key(row))).push(row);
  return found;
}

const card = (title, ...content) => h("section.card", h("h2", title), content);
const tiles = (...pairs) => h("dl.tiles", pairs.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))));
const place = (number) => h(`span.place.place-${number}`, number);
const record = ({ wins, ties, losses }) => (wins + ties + losses ? `${wins}–${ties}–${losses}` : "–");
const signed = (change) => h(change > 0 ? "span.above" : change < 0 ? "span.below" : "span", format(change, "+.1f"));
const rulingsCard = (rows, title = "Rulings") => rows.length > 0 &&
  card(title, h("ul", rows.map((row) => h("li", row.summary, row.reason && h("small", row.reason)))));
const closedNotice = (season) => season.closed_differs && h("p.notice", "This season is closed, and its results have changed since. ",
  "These figures follow the data as it is now; the ", h("a", { href: href(season, "honours") }, "honours"), " are those of the closing.");
