// Addresses are #/SEASON/KIND/ID?QUERY. They name no file, so they outlive rebuilds.

const main = document.querySelector("main");
const TABS = {
  overview: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  rankings: "M3 20v-8h6v8M9 20V5h6v15M15 20v-5h6v5M2 20h20",
  events: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  factions: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  scenarios: "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6",
};
const MORE = ["honours", "methods", "downloads"];
const PARENTS = { player: "rankings", honours: "rankings", event: "events", faction: "factions", scenario: "scenarios" };
const BUILT = new Map([["rankings", rankingsPage], ["events", eventsPage], ["player", playerPage], ["event", eventPage]]);
const home = { html: main.innerHTML, widgets: site.widgets };
const scrolls = new Map();
let visit = 0;

const seasonName = (season) => season.name + (season.simulated ? " (simulated)" : "");

/** A page that the templates wrote, and so escaped. */
async function writtenPage(season, id, kind) {
  const single = [...Object.keys(TABS), ...MORE].includes(kind);
  const number = single ? 0 : Object.hasOwn(season.names, kind) ? season.names[kind].indexOf(id) : -1;
  if (number < 0) return null;
  const page = kind === "overview" && season.folder === 0 ? home : await load(seasonFile(season, `${kind}-${number}.js`));
  const holder = h("div");
  holder.innerHTML = page.html;
  for (const element of holder.querySelectorAll("[data-widget]")) {
    const widget = page.widgets[element.dataset.widget];
    if (widget.spec) mountChart(season, element, widget);
    else fill(element, table(season, widget.rows, widget.columns));
  }
  for (const anchor of holder.querySelectorAll("[data-file]")) anchor.href = seasonFile(season, anchor.dataset.file);
  return [...holder.childNodes];
}

function icon(path) {
  const [svg, line] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  line.setAttribute("d", path);
  return fill(svg, line);
}

function showFrame(season, kind, id) {
  const tab = (name) => h("a", { href: href(season, name), "aria-current": [kind, PARENTS[kind]].includes(name) && "page" },
    TABS[name] && icon(TABS[name]), spaced(name));
  const onchange = (event) => {
    const same = kind === "event" ? ["events"] : [kind, id].filter(Boolean);
    location.hash = href(site.seasons[event.target.selectedIndex], ...same);
  };
  const options = site.seasons.map((each) => h("option", { selected: each === season && "" }, each.name));
  fill(document.getElementById("tabs"), Object.keys(TABS).map(tab));
  fill(document.getElementById("more"), MORE.map(tab));
  fill(document.getElementById("seasons"), options.length > 1 ? h("select", { "aria-label": "Season", onchange }, options) : season.name);
  document.getElementById("simulated").hidden = !season.simulated;
}

function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // a link that a chat cut short
  }
}

const notFound = (season) => [h("h1", "Not found"),
  h("p.lead", `There is no such page in ${season.name}. Try another season, or search the `,
    h("a", { href: href(season, "rankings") }, "rankings"), " or the ", h("a", { href: href(season, "events") }, "events"), ".")];

async function route() {
  const own = ++visit;
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [seasonId, named, id = ""] = path.split("/").map(decode);
  const kind = named || "overview";
  const asked = site.seasons.find((each) => !seasonId || each.id === seasonId);
  const season = asked ?? site.seasons[0];
  main.setAttribute("aria-busy", "true");
  dropCharts();
  let content;
  try {
    const build = BUILT.get(kind);
    content = asked && (await (build ? build(season, id, new URLSearchParams(query.join("?"))) : writtenPage(season, id, kind)));
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    content = [h("h1", "Not loaded"), outOfDate()];
  }
  if (own !== visit) return;
  showFrame(season, kind, id);
  fill(main, content ?? notFound(season));
  const heading = main.querySelector("h1").textContent;
  document.title = dotted(heading !== season.name && heading, seasonName(season), "Unofficial").join("");
  // An entry of the history that has been shown before bears a number; going back to it finds the same place.
  if (!history.state) history.replaceState(Math.random(), "");
  const top = scrolls.get(history.state) ?? 0;
  scrollTo(0, top);
  if (own > 1) main.focus({ preventScroll: true });
  await drawCharts();
  if (own !== visit) return;
  if (top) scrollTo(0, top);
  main.removeAttribute("aria-busy");
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => main.hasAttribute("aria-busy") || scrolls.set(history.state, scrollY), { passive: true });
addEventListener("hashchange", route);
route();
