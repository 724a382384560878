// Why: one row's prediction as parts, with values that can be changed; and why some columns form no feature.

import { byId, empty, fill, h, input, labelled, messageOf, problem, select } from "./dom.js";
import { noModel } from "./features.js";
import { call } from "./server.js";
import { ended, featuresOf, shownRun, store, whileOpen } from "./store.js";
import { count, date, days, percent, rounded, signed } from "./words.js";

const MOST_FIELDS = 60;

/** @type {Record<string, Cell>} */
let changes = Object.create(null);
/** @type {RowParts | null} */
let parts = null;
let output = "";
let asked = 0;
/** @type {Promise<unknown>} */
let underWay = Promise.resolve();
/** @type {string[]} */
let chosen = [];
/** @type {number | null | undefined} */
let drawnRun;

const cells = h("div", { id: "cells" });
const sum = h("div", { id: "parts", "aria-live": "polite" });
const row = input({ id: "row", type: "number", min: 1, value: 1 }, "input", startRow);
const filter = input(
  { id: "cell-filter", type: "search", placeholder: "Find a column", "aria-label": "Find a column of the row" },
  "input",
  drawCells,
);
const name = input(
  { id: "why-not-column", list: "column-names", placeholder: "A column", "aria-label": "A column to ask about" },
  "change",
  () => {},
);
const chips = h("span", { class: "row" });
const answer = h("div", { id: "why-not-answer", "aria-live": "polite" });
const ask = h("button", { id: "why-not", type: "button", class: "primary", onclick: whyNot }, "Why not?");
const question = h("form", { class: "row" }, chips, name, h("button", { id: "why-not-add" }, "Add another"), ask);
const whole = h(
  "div",
  { class: "scroll" },
  h("h2", {}, "Why is there no feature on these columns?"),
  question,
  answer,
  h("h2", { class: "apart" }, "Why this prediction?"),
  h(
    "div",
    { class: "beside" },
    h(
      "div",
      {},
      h(
        "div",
        { class: "row" },
        labelled("Row", row),
        h("button", { id: "reset", onclick: startRow }, "Undo my changes"),
      ),
      filter,
      cells,
    ),
    sum,
  ),
);

question.addEventListener("submit", (event) => {
  event.preventDefault();
  if (name.value) takeName();
  else whyNot();
});

function takeName() {
  if (name.value.trim()) chosen = [...new Set([...chosen, name.value.trim()])];
  name.value = "";
  const drop = (/** @type {string} */ column) => {
    chosen = chosen.filter((each) => each !== column);
    takeName();
    name.focus();
  };
  fill(
    chips,
    chosen.map((column) =>
      h(
        "button",
        { type: "button", class: "chip", "aria-label": `Remove ${column}`, onclick: () => drop(column) },
        `${column} ×`,
      ),
    ),
  );
}

async function whyNot() {
  takeName();
  if (store.activity.state === "running") return fill(answer, problem("Wait for the task under way, or cancel it."));
  try {
    fill(answer, h("p", { class: "quiet" }, "Asking…"));
    const end = await ended(await call("why-not", { run: store.model?.run, columns: chosen }));
    fill(
      answer,
      end?.error
        ? problem(end.error)
        : Array.isArray(end?.result) &&
            h(
              "div",
              { class: "answer" },
              end.result.map((line) => h("p", {}, line)),
            ),
    );
  } catch (error) {
    fill(answer, problem(messageOf(error)));
  }
}

/** @param {Field} field @param {Cell} value */
function spelt(field, value) {
  return value === null ? "" : field.type === "date" && typeof value === "number" ? date(value) : String(value);
}

/** @param {Field} field @param {number} at */
function control(field, at) {
  const id = `cell-${at}`;
  const was = h("small");
  const value = spelt(field, field.name in changes ? changes[field.name] : field.value);
  const mark = () =>
    (was.textContent =
      field.name in changes
        ? field.type === "sequence"
          ? "changed"
          : `changed from ${spelt(field, field.value) || "missing"}`
        : "");
  const changed = (/** @type {string} */ text) => {
    const cell =
      text === "" ? null : field.type === "number" ? Number(text) : field.type === "date" ? days(text) : text;
    const wrong = typeof cell === "number" && !Number.isFinite(cell);
    editor.ariaInvalid = String(wrong);
    if (wrong) {
      was.textContent = field.type === "date" ? "Give a date, such as 2024-01-31." : "Give a number.";
      return;
    }
    if (text === spelt(field, field.value)) delete changes[field.name];
    else changes[field.name] = cell;
    mark();
    explain();
  };
  /** @type {HTMLTextAreaElement} */
  const letters = h(
    "textarea",
    { id, rows: 5, spellcheck: "false", oninput: () => changed(letters.value.trim()) },
    value,
  );
  /** @type {HTMLElement} */
  const editor =
    field.type === "text"
      ? select({ id }, [["", "(missing)"], ...new Set([...field.values, ...(value ? [value] : [])])], value, changed)
      : field.type === "sequence"
        ? letters
        : input(
            { id, value, inputmode: field.type === "number" && "decimal", placeholder: "(missing)" },
            "input",
            (text) => changed(text.trim()),
          );
  mark();
  return h("label", { class: "cell" }, h("span", {}, field.name), editor, was);
}

function drawCells() {
  const all = parts?.cells ?? [];
  const found = all
    .map((field, at) => ({ field, at }))
    .filter(({ field }) => field.name.toLowerCase().includes(filter.value.trim().toLowerCase()));
  filter.hidden = all.length <= MOST_FIELDS / 2 && !filter.value;
  fill(
    cells,
    found.slice(0, MOST_FIELDS).map(({ field, at }) => control(field, at)),
    found.length > MOST_FIELDS &&
      h(
        "p",
        { class: "quiet" },
        `The model reads ${count(found.length - MOST_FIELDS, "more column")}. Find one by its name.`,
      ),
  );
}

/** @param {RowSum} account */
function predicted({ prediction, probabilities }) {
  return typeof prediction === "number"
    ? rounded(prediction, 6)
    : `${prediction} (${percent(probabilities?.[prediction] ?? 0, 1)})`;
}

/** @param {RowSum} account @param {number} at */
function summands(account, at) {
  const named = new Set(store.model ? featuresOf(store.model.view).map((feature) => feature.name) : []);
  const corrections = account.features.filter((feature) => !named.has(feature.name));
  return [
    ...account.features
      .filter((feature) => named.has(feature.name))
      .map(({ name, definition, part }) => ({ name, definition, part: part[at] })),
    ...(corrections.length
      ? [
          {
            name: "",
            definition: count(corrections.length, "small correction"),
            part: corrections.reduce((total, { part }) => total + part[at], 0),
          },
        ]
      : []),
  ];
}

function drawSum() {
  if (!parts) return;
  const { before, after, words } = parts;
  const at = Math.max(0, after.outputs.indexOf(after.outputs.includes(output) ? output : String(before.prediction)));
  const [old, now] = [summands(before, at), summands(after, at)];
  const largest = Math.max(Number.MIN_VALUE, ...[...old, ...now].map(({ part }) => Math.abs(part)));
  const edited = Object.keys(changes).length > 0;
  const pick = (/** @type {string} */ label) => {
    output = label;
    drawSum();
  };
  const figure = (/** @type {number} */ part, /** @type {number} */ earlier) => [
    h("td", { class: "number" }, signed(part)),
    h("td", { class: "number quiet" }, signed(part) !== signed(earlier) && `was ${signed(earlier)}`),
  ];
  const total = (/** @type {string} */ title, /** @type {number} */ part, /** @type {number} */ earlier) =>
    h("tr", { class: "total" }, h("th", { scope: "row", colspan: 2 }, title), figure(part, earlier));
  const opened = sum.querySelector("details")?.open ?? false;
  fill(
    sum,
    h(
      "p",
      { class: "prediction" },
      "Prediction: ",
      h("b", { id: "prediction" }, predicted(after)),
      edited && h("span", { class: "quiet" }, ` was ${predicted(before)}`),
    ),
    after.outputs.length > 1
      ? labelled("The parts for", select({ id: "output" }, after.outputs, after.outputs[at], pick))
      : h(
          "p",
          { class: "quiet" },
          after.probabilities
            ? `The parts are log-odds: a filled bar to the right favours ${after.outputs[0]}.`
            : `${store.model?.view.listing.link === "log" ? "The parts add up to the logarithm of the prediction. " : ""}A filled bar to the right raises the prediction.`,
        ),
    h(
      "table",
      {},
      total("The average row", after.base[at], before.base[at]),
      now.map(({ name, definition, part }, index) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name && h("a", { href: `#features/${name}` }, name), ` ${definition}`),
          h(
            "td",
            { class: "bar" },
            h("i", { class: part > 0 ? "plus" : "minus", style: `width:${(50 * Math.abs(part)) / largest}%` }),
          ),
          figure(part, old[index].part),
        ),
      ),
      total("Sum", after.sum[at], before.sum[at]),
    ),
    h("details", { open: opened }, h("summary", {}, "In words, with what each feature found"), h("pre", {}, words)),
  );
}

/** Resolves to whether its answer is still the one wanted. */
async function explain() {
  const request = ++asked;
  // A late row takes a while to find, so of those asked for meanwhile only the last is sent.
  await underWay;
  if (request !== asked) return false;
  try {
    const sent = call("row", { run: store.model?.run, row: Number(row.value), changes });
    underWay = sent.catch(() => {});
    const got = await sent;
    if (request !== asked) return false;
    parts = got;
    drawSum();
  } catch (error) {
    if (request !== asked) return false;
    parts = null;
    fill(sum, problem(messageOf(error)));
  }
  return true;
}

async function startRow() {
  changes = Object.create(null);
  if (row.value && (await explain())) drawCells();
}

function draw() {
  const page = byId("page-why");
  const run = shownRun()?.number;
  if (!run) fill(page, store.activity.state === "running" ? empty("Learning…") : noModel());
  else if (!whole.isConnected) fill(page, whole);
  if (run && run !== drawnRun) {
    fill(answer);
    startRow();
  }
  drawnRun = run;
}

whileOpen("why", ["state", "model", "activity"], draw);
