// Addresses are #/SEASON/KIND/ID?QUERY. They name no file, so they outlive rebuilds. Without a season they mean the latest.

const main = document.querySelector("main");
const BUILT = new Map([["rankings", rankingsPage], ["events", eventsPage], ["player", playerPage], ["event", eventPage]]);
let visit = 0;
let routedSearch;

/** A page that the templates wrote, and so escaped. */
async function writtenPage(season, id, kind) {
  const number = Object.hasOwn(PAGES, kind) ? 0 : own(season.names, kind)?.indexOf(id) ?? -1;
  if (number < 0) return null;
  const page = await load(`${season.folder}/${language}/${kind}-${number}.js`);
  const holder = h("div");
  holder.innerHTML = page.html;
  for (const element of holder.querySelectorAll("[data-widget]")) {
    const key = element.dataset.widget;
    const widget = { ...page.widgets[key], rows: objects(page.widgets[key].fields, page.widgets[key].values) };
    if ("spec" in widget) mountChart(season, key, element, { ...widget, spec: season.words.specs[widget.spec] });
    else fill(element, table(season, key, widget.rows, widget.columns));
  }
  for (const details of holder.querySelectorAll(".directory")) keepOpen(details, "directory");
  for (const anchor of holder.querySelectorAll("[data-table]")) linkTable(season, anchor);
  for (const element of holder.querySelectorAll("[data-seasons-of]")) fill(element, await scenarioSeasons(season, element.dataset.seasonsOf));
  if (kind === "overview") holder.querySelector(".lead").after(...underWay());
  return [...holder.childNodes];
}

function decode(piece) {
  try {
    return decodeURIComponent(piece);
  } catch {
    return piece; // a link that a chat cut short
  }
}

/** `season` is undefined if the address names one that the site lacks. */
function address() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const pieces = path.split("/").map(decode);
  const named = seasonOf(pieces[0]) ?? site.seasons.find((each) => fold(each.id) === fold(pieces[0]));
  const isKind = [PAGES, PARENTS].some((kinds) => Object.hasOwn(kinds, pieces[0].toLowerCase()));
  const [kind, id = ""] = !named && isKind ? pieces : pieces.slice(1);
  const season = named ?? (isKind || !pieces[0] ? site.seasons[0] : undefined);
  return { season, first: pieces[0], kind: kind?.toLowerCase() || "overview", id, query: new URLSearchParams(query.join("?")) };
}

async function pageOf({ season, first, kind, id, query }) {
  if (!season) return /\d/.test(first) || kind !== "overview" ? missingSeason(first, kind) : missingPage(site.seasons[0], "", "");
  season.words = await load(`${season.folder}/${language}/words-0.js`);
  const build = (key) => (BUILT.has(kind) ? BUILT.get(kind)(season, key, query) : writtenPage(season, key, kind));
  const page = await build(id);
  if (page) return page;
  const other = await meant(season, kind, id);
  if (other && other !== id) history.replaceState(history.state, "", href(season, kind, other));
  return (other && (await build(other))) || missingPage(season, kind, other ?? id);
}

async function route() {
  const number = ++visit;
  routedSearch = location.search;
  const asked = address();
  const season = asked.season ?? site.seasons[0];
  main.setAttribute("aria-busy", "true");
  dropCharts();
  recall();
  let content;
  try {
    content = await pageOf(asked);
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    content = [h("h1", _("Not loaded")), outOfDate()];
  }
  if (number !== visit) return;
  const inMenu = Object.values(menus).includes(document.activeElement);
  showFrame(season, asked.kind);
  fill(main, content);
  nameWindow(season);
  const top = memory.scroll ?? 0;
  scrollTo(0, top);
  const chosen = memory.scroll == null ? main.querySelector("tr[aria-current] a") : null;
  chosen?.scrollIntoView({ block: "center" });
  if (number > 1 && !inMenu) (linkLeftBy() ?? chosen ?? main).focus({ preventScroll: true });
  await drawCharts();
  if (number !== visit) return;
  if (top) scrollTo(0, top);
  main.removeAttribute("aria-busy");
}

/** Back may lead to an address from before a change of language. Browsers report no change of hash for that. */
function returnAcrossLanguages() {
  if (location.search === routedSearch) return;
  nameLanguageInAddress(language);
  route();
}

main.setAttribute("aria-busy", "true");
speak(chosenLanguage()).then(() => {
  if (language !== site.language) nameLanguageInAddress(language); // so that a friend gets it too
  addEventListener("hashchange", route);
  addEventListener("popstate", returnAcrossLanguages);
  route();
});
