// What surrounds every page: the tabs, the menus of seasons and languages, and the footer.

const TABS = {
  overview: [N_("Overview"), "M4 11l8-7 8 7v9h-5v-6H9v6H4z"],
  rankings: [N_("Rankings"), "M3 20v-8h6v8M9 20V5h6v15M15 20v-5h6v5M2 20h20"],
  events: [N_("Events"), "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5"],
  factions: [N_("Factions"), "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z"],
  scenarios: [N_("Scenarios"), "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6"],
};
const MORE = { honours: [N_("Honours")], qualifiers: [N_("Qualifiers")], strength: [N_("Strength")], methods: [N_("Methods")], downloads: [N_("Downloads")] };
const PAGES = { ...TABS, ...MORE };
const PARENTS = { player: "rankings", honours: "rankings", qualifiers: "rankings", strength: "rankings", event: "events", faction: "factions", scenario: "scenarios" };
const part = (id) => document.getElementById(id);
const menus = {};

/** That of the address, else the reader's last choice, else the site's own. */
function chosenLanguage() {
  const wanted = [new URLSearchParams(location.search).get("lang")?.toLowerCase(), stored("localStorage", "its-language")];
  return wanted.find((code) => Object.hasOwn(site.languages, code)) ?? site.language;
}

const nameLanguageInAddress = (code) => history.replaceState(history.state, "", `?lang=${code}${location.hash}`);

async function switchLanguage({ target: { value } }) {
  stored("localStorage", "its-language", value);
  nameLanguageInAddress(value);
  await speak(value);
  route();
}

/** The same page of another season, with its filters and its list's order. An event is of one season only. */
function switchSeason({ target }) {
  const { kind, id, query } = address();
  const same = kind === "event" ? ["events"] : [kind, id].filter(Boolean);
  handOn("list");
  location.hash = href(site.seasons[target.selectedIndex], ...same) + (String(query) && kind !== "event" ? `?${query}` : "");
}

function icon(path) {
  const [svg, line] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("d", path);
  return fill(svg, line);
}

/** A menu is made once, so that it keeps the focus. */
function showMenu(name, label, onchange, options, chosen) {
  menus[name] ??= fill(part(name), h("select", { onchange })).firstChild;
  menus[name].setAttribute("aria-label", label);
  fill(menus[name], options).selectedIndex = chosen;
}

function showFrame(season, kind) {
  const tab = ([name, [title, path]]) => h("a", { href: href(season, name), "aria-current": [kind, own(PARENTS, kind)].includes(name) && "page" },
    path && icon(path), _(title));
  fill(part("tabs"), Object.entries(TABS).map(tab)).setAttribute("aria-label", _("Pages"));
  fill(part("more"), Object.entries(MORE).filter(([name]) => name !== "qualifiers" || season.has_seats).map(tab)).setAttribute("aria-label", _("More pages"));
  if (site.seasons.length === 1) fill(part("seasons"), plainName(season));
  else showMenu("seasons", _("Season"), switchSeason, site.seasons.map((each) => h("option", plainName(each))), site.seasons.indexOf(season));
  const codes = Object.keys(site.languages);
  showMenu("languages", _("Language"), switchLanguage, codes.map((code) => h("option", { value: code, lang: code }, site.languages[code])), codes.indexOf(language));
  for (const element of document.querySelectorAll("[data-words]")) element.textContent = _(element.dataset.words);
  document.querySelector(".brand").href = href(season);
  part("simulated").hidden = !season.simulated;
}

function nameWindow(season) {
  const heading = main.querySelector("h1").textContent;
  document.title = dotted(heading !== plainName(season) && heading, seasonName(season), site.title, _("Unofficial")).join("");
}
