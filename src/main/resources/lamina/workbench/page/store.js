// What the page knows, and who wants to hear when it changes. The folder is the truth; this is a copy.

import { messageOf } from "./dom.js";
import { call } from "./server.js";

/** @typedef {"state" | "table" | "model" | "activity" | "check" | "documents" | "route"} Topic */

export const vocabulary = await call("vocabulary");

export const store = {
  /** @type {State} */
  state: {
    recipe: { data: [], options: {} },
    version: "",
    command: "",
    fingerprints: {},
    rules: [],
    edited: {},
    runs: [],
    problems: [],
  },
  /** Why the folder cannot be read at all. */
  trouble: "",
  /** The data as they were last read. @type {TableSummary | null} */
  table: null,
  reading: false,
  /** @type {Activity} */
  activity: { version: -1, state: "idle" },
  /** The model on show. A draft, which lacks its estimate, has no run yet. @type {{run: number | null, view: ModelView} | null} */
  model: null,
  modelProblem: "",
  /** @type {Checked} */
  checked: {},
};

/** @type {{topics: Topic[], listener: () => void}[]} */
const listeners = [];

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
  listeners.push({ topics, listener });
}

/** @param {Topic} topic */
export function emit(topic) {
  for (const { topics, listener } of listeners) {
    if (topics.includes(topic)) listener();
  }
}

/** The page's name, and what follows it in the address. */
export function route() {
  const [page, ...rest] = location.hash.slice(1).split("/");
  return { page, rest };
}

/** Draws a page when it is opened, and at each of these changes while it is open. @param {string} page @param {Topic[]} topics @param {() => void} draw */
export function whileOpen(page, topics, draw) {
  on([...topics, "route"], () => route().page === page && draw());
}

/** @param {unknown} one @param {unknown} other */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

// An answer that left the server before a later change must not undo it.
let changes = 0;

/** @param {State} state */
export function adopt(state) {
  changes++;
  if (!store.trouble && same(state, store.state)) return;
  Object.assign(store, { state, trouble: "" });
  emit("state");
  readTable();
}

export async function refresh() {
  const seen = changes;
  try {
    const state = await call("state");
    if (seen === changes) adopt(state);
    else await refresh();
  } catch (error) {
    if (store.trouble === messageOf(error)) return;
    store.trouble = messageOf(error);
    emit("state");
  }
}

/** Notes a file that the page itself has written. @param {string} path @param {string} version */
export function written(path, version) {
  changes++;
  if (path in store.state.fingerprints) store.state.fingerprints[path] = version;
}

let pending = Promise.resolve();

/** Changes the settings, one change after another. @param {(version: string) => Promise<State>} request */
export function changeSettings(request) {
  const done = pending.then(async () => adopt(await request(store.state.version)));
  pending = done.catch(async () => {
    await refresh();
    // The controls go back to what is saved.
    emit("state");
  });
  return done;
}

/** Resolves when no change of the settings is on its way. */
export function settled() {
  return pending;
}

/** @param {(options: Record<string, string[]>) => void} edit */
export function changeOptions(edit) {
  return changeSettings((version) => {
    const recipe = structuredClone(store.state.recipe);
    edit(recipe.options);
    return call("recipe", { recipe, version });
  });
}

/** No values remove the option. @param {Record<string, string[]>} options @param {string} name @param {string[]} values */
export function setOption(options, name, values) {
  if (values.length) options[name] = values;
  else delete options[name];
}

/** @param {string} name */
export function option(name) {
  return store.state.recipe.options[name] ?? [];
}

let tableKey = "";

/** Reads the data again if they, or the options for reading them, have changed. */
async function readTable() {
  const { recipe, fingerprints } = store.state;
  const options = vocabulary.options.filter(({ file }) => !file).map(({ name }) => recipe.options[name]);
  const key = JSON.stringify([recipe.data, recipe.data.map((file) => fingerprints[file]), options]);
  if (key === tableKey) return;
  const other = !tableKey.startsWith(`[${JSON.stringify(recipe.data)}`);
  tableKey = key;
  Object.assign(store, { table: other ? null : store.table, reading: recipe.data.length > 0 });
  if (other) showRun(runsOfTable().at(-1)?.number ?? null);
  emit("table");
  if (!recipe.data.length) return;
  const table = await call("table").catch((error) => ({
    rows: 0,
    target: null,
    columns: [],
    positions: [],
    notes: [],
    problem: messageOf(error),
  }));
  if (key !== tableKey) return;
  Object.assign(store, { table, reading: false });
  emit("table");
}

/** @param {string} name */
export function column(name) {
  return store.table?.columns.find((each) => each.name === name);
}

/** The columns that learning may read. */
export function inputs() {
  return store.table?.columns.filter(({ name, type, aside }) => type && !aside && name !== store.table?.target) ?? [];
}

export function runsOfTable() {
  return store.state.runs.filter((run) => same(run.recipe.data, store.state.recipe.data));
}

/** The run whose model is on show. */
export function shownRun() {
  return store.state.runs.find((run) => run.number === store.model?.run);
}

/** Whether a run has the options that are now in use, in whatever order. @param {Listed} run */
export function hasPresentSettings({ recipe }) {
  const now = store.state.recipe;
  return same(recipe.data, now.data) && same(Object.entries(recipe.options).sort(), Object.entries(now.options).sort());
}

let wanted = 0;

/** Shows a finished run, the draft of the one under way, or none. @param {number | "draft" | null} run */
export async function showRun(run) {
  const request = ++wanted;
  try {
    const view = run === null ? null : await (run === "draft" ? call("draft") : call("view", { run }));
    if (request !== wanted) return;
    Object.assign(store, { model: view && { run: run === "draft" ? null : run, view }, modelProblem: "" });
  } catch (error) {
    // A draft is gone once the next task has begun.
    if (request !== wanted || run === "draft") return;
    Object.assign(store, { model: null, modelProblem: messageOf(error) });
  }
  emit("model");
}

/** The features of a model, without its corrections. @param {ModelView} view */
export function featuresOf(view) {
  return view.listing.features.filter(({ name }) => view.lineages.some(({ feature }) => feature === name));
}

/** Resolves when a task has ended, with its last state; or with nothing if another took its place. @param {number} id @returns {Promise<Activity | null>} */
export function ended(id) {
  return new Promise((resolve) => {
    const look = () => {
      const { activity } = store;
      if ((activity.id ?? 0) > id) resolve(null);
      else if (activity.id === id && activity.state !== "running") resolve(activity);
    };
    on(["activity"], look);
    look();
  });
}
