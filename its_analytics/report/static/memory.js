// What a reader did on a page, kept for each entry of the history, so that going back finds all as it was left.

const MEMORIES = 50;
let memory = {}; // of the entry on show: `scroll`, `focus`, and the state of each part by its key

/** Storage may be forbidden, or full. */
function stored(kind, key, value) {
  try {
    return value === undefined ? window[kind].getItem(key) : window[kind].setItem(key, value);
  } catch {
    return null;
  }
}

const memories = new Map(JSON.parse(stored("sessionStorage", "its-memories") ?? "[]"));

let handedOn = {}; // what the next new entry starts with

function recall() {
  if (!history.state) history.replaceState(Math.random(), "");
  if (!memories.has(history.state)) memories.set(history.state, handedOn);
  memory = memories.get(history.state);
  handedOn = {};
}

/** Lets the next page find one part as it is on this one. */
const handOn = (key) => (handedOn = structuredClone({ [`part ${key}`]: memory[`part ${key}`] }));

const stateOf = (key, start) => (memory[`part ${key}`] ??= start);
const linksTo = (address) => [...document.querySelectorAll("a[href]")].filter((each) => each.getAttribute("href") === address);

function keepOpen(details, key, open = false) {
  const state = stateOf(key, { open });
  details.open = state.open;
  details.addEventListener("toggle", () => (state.open = details.open));
  return details;
}

/** The link by which the reader left this entry. */
const linkLeftBy = () => memory.focus && linksTo(memory.focus.address)[memory.focus.index];

history.scrollRestoration = "manual";
addEventListener("scroll", () => main.hasAttribute("aria-busy") || (memory.scroll = scrollY), { passive: true });
addEventListener("click", ({ target }) => {
  const anchor = target.closest("a[href^='#']");
  if (!anchor) return;
  const address = anchor.getAttribute("href");
  Object.assign(memory, { scroll: scrollY, focus: { address, index: linksTo(address).indexOf(anchor) } });
}, true);
addEventListener("pagehide", () => stored("sessionStorage", "its-memories", JSON.stringify([...memories].slice(-MEMORIES))));
