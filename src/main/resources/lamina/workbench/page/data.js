// Data: the file, how each of its columns was read, and the parts that they play.

import { bars, inWords } from "./distribution.js";
import { byId, empty, fill, h, input, labelled, notice, problem, select } from "./dom.js";
import { offerKnowledge } from "./offers.js";
import { ROLES, roles, setRole, setType, types } from "./roles.js";
import { call, upload } from "./server.js";
import { commandBox, settingsForm } from "./settings.js";
import { changeSettings, route, same, store, vocabulary, whileOpen } from "./store.js";
import { count } from "./words.js";

const PAGE_SIZE = 50;
const LIMIT = `${vocabulary.mostUploadBytes / 1e9} GB`;
const TYPES = /** @type {Record<string, string>} */ ({
  number: "Numbers",
  date: "Dates",
  text: "Categories",
  sequence: "Letters",
});

/** @type {Contents} */
let contents = { tables: [], rules: [], complete: true };
let first = 0;

const side = h("aside");
const heading = h("div");
const columns = h("div");
const filter = input(
  { id: "filter", type: "search", placeholder: "Find a column", "aria-label": "Find a column" },
  "input",
  () => turnTo(0),
);
const tools = h("div", { class: "row" }, heading, filter);
const whole = h("div", { class: "split" }, side, h("div", {}, tools, columns));

/** @param {string[]} data */
async function choose(data) {
  await changeSettings((version) => call("choose", { data, version }));
  filter.value = "";
  first = 0;
  location.hash = "#data";
}

/** Several FASTA files are the classes of one table. @param {File[]} files */
async function receive(files) {
  if (!files.length) return;
  const large = files.find(({ size }) => size > vocabulary.mostUploadBytes);
  if (large)
    throw new Error(
      `${large.name} is over the limit of ${LIMIT} for a dropped file. Copy it into the folder, and choose it there.`,
    );
  const names = files.map(({ name }) => name);
  notice(`Copying ${names.join(", ")} into the folder…`);
  for (const file of files) await upload(file);
  notice(`The folder now holds ${names.join(", ")}.`);
  await choose(names);
  await list();
}

function picker() {
  const field = h("input", { id: "upload", type: "file", multiple: true, class: "unseen" });
  field.addEventListener("change", () => receive([...(field.files ?? [])]));
  return h(
    "label",
    { class: "drop" },
    field,
    h("span", {}, "Drop a file here, or ", h("u", {}, "browse")),
    h("small", {}, `CSV, Excel, Parquet, ARFF or FASTA, up to ${LIMIT}. It is copied into the folder.`),
  );
}

function incomplete() {
  return (
    !contents.complete &&
    h("p", { class: "quiet" }, "The folder holds too many files to list them all. Name any other on the command line.")
  );
}

function welcome() {
  return empty(
    "Choose a table to learn from",
    h("p", {}, "One row for each case, and one column with the answer to predict."),
    contents.tables.length
      ? h(
          "ul",
          { class: "choices" },
          contents.tables.map((name, at) =>
            h("li", {}, h("button", { id: `table-${at}`, onclick: () => choose([name]) }, name)),
          ),
        )
      : h(
          "p",
          {},
          "There is none in ",
          h("code", {}, vocabulary.folder),
          ". For an example, run ",
          h("code", {}, "lamina generate loans > loans.csv"),
          " there.",
        ),
    incomplete(),
    picker(),
  );
}

function drawSide() {
  const { recipe, command, runs } = store.state;
  const typing = document.activeElement;
  if (
    typing instanceof HTMLInputElement &&
    side.contains(typing) &&
    typing.type === "text" &&
    typing.value !== typing.defaultValue
  )
    return;
  const known = [
    recipe.data,
    ...contents.tables.map((name) => [name]),
    ...runs.map((run) => run.recipe.data).filter((data) => data.length > 1),
  ];
  const tables = new Map(known.map((data) => [data.join(", "), data]));
  fill(
    side,
    labelled(
      "File",
      select({ id: "file" }, [...tables.keys()], recipe.data.join(", "), (label) => choose(tables.get(label) ?? [])),
    ),
    incomplete(),
    picker(),
    settingsForm(),
    h("h3", {}, "The same from a shell"),
    commandBox("command", command),
  );
}

/** @param {ColumnSummary} column @param {number} at @param {string} role @param {string} type */
function line(column, at, role, type) {
  const { name } = column;
  const read = TYPES[column.type] ?? "Not read";
  const choices = /** @type {[string, string][]} */ ([
    ["", type ? "As found" : read],
    ...["number", "date", "text"].map((each) => [each, `${TYPES[each]}, always`]),
  ]);
  const usable = column.type && !column.aside && role !== "--target";
  return h(
    "tr",
    { class: role === "--target" ? "target" : usable ? undefined : "aside" },
    h("th", { scope: "row" }, name),
    h(
      "td",
      {},
      select(
        { id: `role-${at}`, "aria-label": `Role of ${name}` },
        ROLES.filter(([each]) => (each === "--target") === (role === "--target")),
        role,
        (chosen) => setRole(name, chosen),
      ),
    ),
    h(
      "td",
      {},
      select({ id: `type-${at}`, "aria-label": `Type of ${name}` }, choices, type, (chosen) => setType(name, chosen)),
    ),
    h("td", {}, bars(column, 120, 24)),
    h(
      "td",
      { class: "words" },
      column.aside && !role && h("b", {}, `Set aside as ${column.aside}. `),
      inWords(column, store.table?.rows ?? 1),
    ),
    h(
      "td",
      {},
      usable &&
        h(
          "button",
          { id: `know-${at}`, "aria-label": `Add knowledge about ${name}`, onclick: () => offerKnowledge([name]) },
          "Add knowledge",
        ),
    ),
  );
}

/** @param {number} start */
function turnTo(start) {
  first = start;
  drawColumns();
}

function drawColumns() {
  const { table, reading } = store;
  tools.hidden = !table?.columns.length;
  if (!table) return fill(columns, empty("Reading the data…"));
  const places = new Set(table.positions);
  const wanted = filter.value.trim().toLowerCase();
  const own = table.columns
    .map((column, at) => ({ column, at }))
    .filter(({ column }) => !places.has(column.name) || wanted);
  const found = own.filter(({ column }) => column.name.toLowerCase().includes(wanted));
  found.sort((one, other) => Number(other.column.name === table.target) - Number(one.column.name === table.target));
  first = first < found.length ? first : 0;
  const last = Math.min(found.length, first + PAGE_SIZE);
  const [role, type] = [roles(), types()];
  fill(
    heading,
    h(
      "h2",
      {},
      `${table.problem ? "" : `${count(table.rows, "row")}, `}${count(table.columns.length - places.size, "column")}`,
      reading && h("small", {}, " reading again…"),
    ),
  );
  fill(
    columns,
    table.problem && problem(table.problem),
    found.length > 0 &&
      h(
        "table",
        { id: "columns" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            ["Column", "Role", "Read as"].map((title) => h("th", {}, title)),
            h("th", { colspan: 3 }, "Distribution"),
          ),
        ),
        h(
          "tbody",
          {},
          found
            .slice(first, last)
            .map(({ column, at }) => line(column, at, role.get(column.name) ?? "", type.get(column.name) ?? "")),
        ),
      ),
    !found.length && wanted && h("p", {}, "No column has that in its name."),
    found.length > PAGE_SIZE &&
      h(
        "div",
        { class: "row pages" },
        h("button", { id: "earlier", disabled: first === 0, onclick: () => turnTo(first - PAGE_SIZE) }, "Previous"),
        h("span", {}, `${first + 1} to ${last} of ${count(found.length, "column")}`),
        h("button", { id: "later", disabled: last === found.length, onclick: () => turnTo(last) }, "Next"),
      ),
    table.notes.length > 0 && [
      h("h3", {}, "How the file was read"),
      h(
        "ul",
        { id: "notes" },
        table.notes.map((note) => h("li", {}, note)),
      ),
    ],
  );
}

function draw() {
  const page = byId("page-data");
  if (!store.state.recipe.data.length) return fill(page, welcome());
  if (!whole.isConnected) fill(page, whole);
  drawSide();
  drawColumns();
}

async function list() {
  const now = await call("contents");
  if (same(now, contents)) return;
  contents = now;
  draw();
}

whileOpen("data", ["state", "table"], draw);
whileOpen("data", [], list);

addEventListener("focus", () => route().page === "data" && list());
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  receive([...event.dataTransfer.files]);
});
