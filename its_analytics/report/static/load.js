// Data comes by script tags, since a page opened from a folder may not fetch.

const loads = new Map();
class Missing extends Error {}

function load(path) {
  if (!loads.has(path)) {
    loads.set(path, new Promise((resolve, reject) => {
      const script = h("script", { src: path, charset: "utf-8" });
      script.onload = () => resolve(script.payload);
      script.onerror = () => {
        loads.delete(path);
        reject(new Missing(path));
      };
      document.head.append(script);
    }));
  }
  return loads.get(path);
}

function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

const objects = (columns, rows) => rows.map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));

/** One key's rows of each table, as records.py packs them; null for an unknown key. `owner` is a season, or the site. */
async function loadRecord(owner, kind, key = "") {
  const { tables, records } = await load(`${owner.folder}/${kind}-${crc32(key) % owner.shards[kind]}.js`);
  const found = records.find((each) => each[0] === key);
  return found ? Object.fromEntries(Object.entries(tables).map(([name, columns], i) => [name, objects(columns, found[i + 1])])) : null;
}

const outOfDate = () => h("p.notice", _("This could not be loaded. The site may have been rebuilt since you opened it."), " ",
  h("button", { onclick: () => location.reload() }, _("Reload")));
