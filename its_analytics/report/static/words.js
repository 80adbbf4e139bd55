// Words, numbers and dates in the page's language, as words/language.py writes them.

let language;
let words; // from browser_words.py
let collator;
let countries;
let plurals; // CLDR's rules, as Babel's are

async function speak(code) {
  words = await load(`${site.folder}/${code}/words-0.js`);
  language = document.documentElement.lang = code;
  collator = new Intl.Collator(code, { numeric: true });
  plurals = new Intl.PluralRules(code);
  countries = new Intl.DisplayNames(code, { type: "region" });
}

/** A template with its {fields}: text, or a list of pieces if a field is an element. */
function filled(template, fields) {
  const pieces = template.split(/\{(.+?)\}/).map((piece, i) => {
    const [name, spec] = piece.split(":");
    return i % 2 ? (spec ? format(fields[name], spec) : fields[name]) : piece;
  });
  return pieces.some((piece) => typeof piece === "object") ? pieces : pieces.join("");
}

const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);
const translated = (english) => own(words.messages, english)?.[0] ?? english;
const N_ = (english) => english;
const _ = (english, fields) => filled(translated(english), fields);
const ngettext = (one, many, n, fields) => filled((own(words.messages, one) ?? [one, many])[Number(plurals.select(n) !== "one")], { ...fields, n });
const count = (n, noun) => ngettext(`{n:,} ${noun}`, `{n:,} ${noun}s`, n);

/** As toFixed, but an exact half goes to the even digit, as it does in Python: 62.5 is 62 on every page. */
function fixed(value, places) {
  const half = value.toFixed(places + 30).match(/^(.*[02468])\.?50{29}$/);
  return half ? half[1] : value.toFixed(places);
}

function inEnglish(value, spec) {
  if (spec === ",") return value.toLocaleString("en");
  const percent = spec.endsWith("%");
  const digits = fixed(Math.abs(percent ? 100 * value : value), Number(spec.match(/\d/)[0]));
  const sign = Number(digits) === 0 ? "" : value < 0 ? "-" : spec.startsWith("+") ? "+" : "";
  return sign + digits + (percent ? "%" : "");
}

/** The formats that the charts' columns use: ",", ".1f", "+.0%" and the like. */
function format(value, spec) {
  if (value == null) return "–";
  return spec ? inEnglish(value, spec).replace(/[-.,%]/g, (sign) => words.symbols[sign]) : String(value);
}

const day = (date) => `${Number(date.slice(8))} ${words.months[date.slice(5, 7) - 1]} ${date.slice(0, 4)}`;
const country = (code) => code && countries.of(code);
const scenarioName = (name) => own(words.scenarios, name) ?? name;
const regionName = (name) => (["Spain", "USA", "International"].includes(name) ? _(name) : name);
const plainName = ({ name }) => name.replace(/^ITS Season (\d+)$/, (all, number) => _("ITS Season {number}", { number }));
const seasonName = (season) => (season.simulated ? _("{season} (simulated)", { season: plainName(season) }) : plainName(season));

/** One of the audit, or on a ruling, which the warehouse holds in English. */
const sentence = (season, english) => season.words.sentences.find(([written]) => written === english)?.[1] ?? english;

/** Text without case, accents or spare spaces. */
function fold(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return plain.replace(/[^\0-~]/g, (letter) => words.letters[letter] ?? letter).trim().replace(/\s+/g, " ");
}
