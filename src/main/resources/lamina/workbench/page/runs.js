// Runs: the history, any two compared, the price of each rule, and the downloads.

import { isFile, open, saveAll } from "./documents.js";
import { byId, empty, fill, h, messageOf, notice, problem, select } from "./dom.js";
import { call } from "./server.js";
import { commandBox } from "./settings.js";
import {
  changeSettings,
  ended,
  hasPresentSettings,
  refresh,
  route,
  showRun,
  store,
  vocabulary,
  whileOpen,
} from "./store.js";
import { auc, aucChange, change, count, measure, score } from "./words.js";

const ENDINGS = /** @type {Record<string, string>} */ ({ scorecard: "csv", meme: "txt" });

const history = h("div", { class: "history" });
const difference = h("div", { id: "difference" });
const prices = h("div", { id: "prices" });
const files = h("div");
const whole = h(
  "div",
  { class: "scroll" },
  history,
  h("div", { class: "beside compared" }, difference, h("div", {}, prices, files)),
);

let drawnPair = "";
let exported = 0;

/** The runs that the address names; or else the last, and the one before it on the same data. */
function pair() {
  const { runs } = store.state;
  const [first, second] = route().rest.map((number) => runs.find((run) => run.number === Number(number)));
  const after = second ?? runs[runs.length - 1];
  const before =
    first ?? runs.findLast((run) => run.number < after.number && String(run.recipe.data) === String(after.recipe.data));
  return { before, after };
}

/** @param {Listed} run @param {Listed | undefined} before @param {Listed} after */
function line(run, before, after) {
  const { number, summary } = run;
  const earlier = store.state.runs.findLast(
    (other) => other.number < number && String(other.recipe.data) === String(run.recipe.data),
  );
  /** @param {string} side @param {boolean} checked @param {string} address */
  const radio = (side, checked, address) =>
    h(
      "td",
      {},
      h("input", {
        type: "radio",
        id: `${side}-${number}`,
        name: side,
        checked,
        "aria-label": `Run ${number} as ${side}`,
        onchange: () => location.replace(address),
      }),
    );
  const show = async () => {
    await showRun(number);
    location.hash = "#features";
  };
  return h(
    "tr",
    { class: run === after ? "chosen" : undefined },
    radio("before", run === before, `#runs/${number}/${after.number}`),
    radio("after", run === after, `#runs/${before?.number ?? 0}/${number}`),
    h("th", { scope: "row" }, `Run ${number}`),
    h("td", {}, new Date(run.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })),
    h("td", {}, `${summary.target} in ${run.recipe.data.join(", ")}`),
    [
      String(summary.rules),
      String(summary.features),
      `${summary.numeric ? "R² " : ""}${score(summary)}`,
      earlier ? change(earlier.summary, summary) : "",
      auc(summary),
    ].map((text) => h("td", { class: "number" }, text)),
    h(
      "td",
      {},
      h(
        "button",
        { id: `show-${number}`, "aria-label": `Show the features of run ${number}`, onclick: show },
        "Features",
      ),
    ),
  );
}

/** What `diff` printed. Its signs say what colour repeats. @param {string} text */
function diffLines(text) {
  const kinds = /** @type {Record<string, string>} */ ({ "+": "gained", "-": "lost" });
  return h(
    "pre",
    { class: "diff" },
    text
      .trimEnd()
      .split("\n")
      .map((words) => h("span", { class: /^\S.*:$/.test(words) ? "heading" : kinds[words.trim()[0]] }, `${words}\n`)),
  );
}

/** @param {Listed | undefined} before @param {Listed} after */
async function drawDifference(before, after) {
  const key = drawnPair;
  if (!before)
    return fill(
      difference,
      h("h2", {}, "What changed"),
      h(
        "p",
        { class: "quiet" },
        "Add some knowledge and learn again, or choose a run under Before. The two are then compared here.",
      ),
    );
  const title = h("h2", {}, `From run ${before.number} to run ${after.number}`);
  const gain = change(before.summary, after.summary);
  fill(difference, title);
  const body = await call("diff", { before: before.number, run: after.number }).then(
    ({ text }) => diffLines(text),
    (error) => problem(messageOf(error)),
  );
  if (key !== drawnPair) return;
  fill(
    difference,
    title,
    gain &&
      h(
        "p",
        { class: "answer" },
        `The ${measure(after.summary)} on new rows went from ${score(before.summary)} to ${score(after.summary)}: `,
        h("b", {}, gain),
        ".",
      ),
    body,
  );
}

/** @param {Listed} run @param {Price} price */
function priceLine({ summary }, { rule, without, words }) {
  const details = h("details", {}, h("summary", {}, rule.name), without ? diffLines(words) : h("p", {}, words));
  const figures = without ? [score(without), change(without, summary), aucChange(without, summary)] : [];
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, details),
    without
      ? figures.map((text) => h("td", { class: "number" }, text))
      : h("td", { colspan: 3 }, "Other rules need it."),
  );
}

/** @param {Listed} run */
async function drawPrices(run) {
  const key = drawnPair;
  const known = run.summary.rules ? await call("prices", { run: run.number }) : [];
  if (key !== drawnPair) return;
  const measureAll = async () => {
    if (store.activity.state === "running") return notice("Wait for the task under way, or cancel it.");
    await ended(await call("price", { run: run.number }));
    if (key === drawnPair) await drawPrices(run);
  };
  fill(
    prices,
    h("h2", {}, `The price of each rule in run ${run.number}`),
    !known && [
      h(
        "p",
        { class: "quiet" },
        `lamina learns again without each rule in turn, which takes up to ${count(run.summary.rules, "more run")}.`,
      ),
      h("button", { id: "price", onclick: measureAll }, "Measure the prices"),
    ],
    known?.length === 0 && h("p", { class: "quiet" }, "No rule of yours fired in this run."),
    known &&
      known.length > 0 && [
        h(
          "table",
          {},
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              h("th", {}, "Rule"),
              ["Without it", "It changes", auc(run.summary) && "AUC"].map((title) =>
                h("th", { class: "number" }, title),
              ),
            ),
          ),
          h(
            "tbody",
            {},
            known.map((price) => priceLine(run, price)),
          ),
        ),
        h(
          "p",
          { class: "quiet" },
          "A loss is the rule's price, with all the others in force. A change within the ± may be chance.",
        ),
      ],
  );
}

/** @param {string} name @param {Printed} printed */
function download(name, { text, notes }) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  if (notes) notice(notes);
}

/** Brings back a run's settings and the text of its rule files. @param {Listed} run */
async function goBack(run) {
  if (
    !confirm(
      `Replace the present settings and rules with those of run ${run.number}? Ctrl+Z in the editor undoes it for a rule file.`,
    )
  )
    return;
  const stored = await call("rules", { run: run.number });
  await changeSettings((version) => call("recipe", { recipe: run.recipe, version }));
  for (const path of Object.keys(store.state.fingerprints).filter((each) => !run.recipe.data.includes(each))) {
    const text = stored.find((file) => isFile(path, file.path))?.text;
    const { doc } = await open(path);
    if (text !== undefined && text !== doc.getValue()) doc.setValue(text);
  }
  await saveAll();
  await refresh();
  await showRun(run.number);
}

/** @param {Listed} listed */
function drawFiles(listed) {
  const run = listed.number;
  const stem = `${listed.recipe.data[0].replace(/^.*[/\\]/, "").replace(/\..*/, "")}-run-${run}`;
  const kinds = vocabulary.exports.map((options) => options.filter((word) => !word.startsWith("--")));
  const labels = kinds.map(
    ([language, dialect], at) =>
      /** @type {[string, string]} */ ([String(at), dialect ? `SQL for ${dialect}` : language]),
  );
  const exportRun = async () =>
    download(
      `${stem}.${ENDINGS[kinds[exported][0]] ?? kinds[exported][0]}`,
      await call("export", { run, options: vocabulary.exports[exported] }),
    );
  fill(
    files,
    h("h2", { class: "apart" }, `Take run ${run} with you`),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { id: "download-model", onclick: async () => download(`${stem}.json`, await call("model", { run })) },
        "Model",
      ),
      h(
        "button",
        {
          id: "download-report",
          onclick: async () => download(`${stem}.html`, { text: (await call("view", { run })).report, notes: "" }),
        },
        "Report",
      ),
      select(
        { id: "export-kind", "aria-label": "Kind of export" },
        labels,
        String(exported),
        (at) => (exported = Number(at)),
      ),
      h("button", { id: "download-export", onclick: exportRun }, "Export"),
    ),
    h(
      "p",
      {},
      listed.changed.length
        ? "This command gave it:"
        : "In the workbench's folder, this command gives the same model, byte for byte:",
    ),
    commandBox("run-command", listed.command),
    listed.changed.length > 0 &&
      h(
        "p",
        { class: "stale", id: "changed" },
        `It would now give another, since ${listed.changed.join(", ")} ${listed.changed.length > 1 ? "have" : "has"} changed.`,
      ),
    (listed.changed.some((path) => !listed.recipe.data.includes(path)) || !hasPresentSettings(listed)) &&
      h("button", { id: "go-back", onclick: () => goBack(listed) }, "Go back to its rules and settings"),
  );
}

function draw() {
  const page = byId("page-runs");
  const { runs } = store.state;
  if (!runs.length)
    return fill(
      page,
      empty(
        "No runs yet",
        h("p", {}, "Each time you press Learn, the model is kept here, to compare and to download."),
      ),
    );
  if (!whole.isConnected) fill(page, whole);
  const { before, after } = pair();
  const numbers = [
    "Your rules",
    "Features",
    "Score on new rows",
    "Change",
    runs.some(({ summary }) => auc(summary)) ? "AUC" : "",
  ];
  fill(
    history,
    h(
      "table",
      { id: "history" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ["Before", "After", "Run", "Learned", "Predicts"].map((title) => h("th", {}, title)),
          numbers.map((title) => h("th", { class: "number" }, title)),
          h("td"),
        ),
      ),
      h(
        "tbody",
        {},
        runs.toReversed().map((run) => line(run, before, after)),
      ),
    ),
  );
  drawFiles(after);
  if (drawnPair === (drawnPair = JSON.stringify([before?.number, after.number, after.time]))) return;
  drawDifference(before, after);
  drawPrices(after);
}

whileOpen("runs", ["state"], draw);
