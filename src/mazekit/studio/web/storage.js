// What this browser keeps, so that it outlasts a reload and the server.

/** @import { Entry, Source } from "./types.js" */

// 0.2.0 named these stores. The second has each entry's source by its id, and the forms' values by name.
const [ENTRIES, VALUES] = ["works", "origins"];

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {WeakMap<Source, string>} the id under which each was written; one may be large, so once is enough */
const written = new WeakMap();

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function stores(mode) {
  if (!database) {
    const opening = indexedDB.open("mazekit");
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(ENTRIES, { keyPath: "id" });
      opening.result.createObjectStore(VALUES);
    };
    database = done(opening);
  }
  const transaction = (await database).transaction([ENTRIES, VALUES], mode);
  const committed = () =>
    new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  return { entries: transaction.objectStore(ENTRIES), values: transaction.objectStore(VALUES), committed };
}

/**
 * @param {string} name
 * @returns {Entry}
 */
export const newEntry = (name) => ({
  id: crypto.randomUUID(),
  name,
  words: "",
  history: [],
  at: 0,
  saved: 0,
});

/** @returns {Promise<Entry[]>} the newest first; none, if the browser keeps nothing */
export async function list() {
  try {
    const entries = await done((await stores("readonly")).entries.getAll());
    return entries.sort((one, other) => other.saved - one.saved);
  } catch {
    return [];
  }
}

/**
 * @param {Entry} entry
 * @returns {Promise<Source>}
 */
export async function sourceOf(entry) {
  const source = (await load(entry.id)) ?? { files: [], photo: null };
  written.set(source, entry.id);
  return source;
}

/**
 * Keep an entry. If another tab has changed it meanwhile, this one becomes a copy, and both are kept.
 * @param {Entry} entry
 * @param {Source} source
 */
export async function save(entry, source) {
  const { entries, values, committed } = await stores("readwrite");
  const kept = await done(entries.get(entry.id));
  if (kept && kept.saved !== entry.saved) entry.id = crypto.randomUUID();
  if (!kept || written.get(source) !== entry.id) values.put(source, entry.id);
  entry.saved = Math.max(Date.now(), entry.saved + 1);
  entries.put(entry);
  await committed();
  written.set(source, entry.id);
}

/** @param {Entry} entry */
export async function remove(entry) {
  const { entries, values, committed } = await stores("readwrite");
  entries.delete(entry.id);
  values.delete(entry.id);
  await committed();
}

/**
 * @param {string} key
 * @returns {Promise<any>} nothing, if the browser keeps nothing
 */
export function load(key) {
  return stores("readonly")
    .then(({ values }) => done(values.get(key)))
    .catch(() => undefined);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export async function store(key, value) {
  const { values, committed } = await stores("readwrite");
  values.put(value, key);
  await committed();
}
