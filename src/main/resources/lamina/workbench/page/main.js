// Starts the page: the tabs, the Learn button, the status line, and the loops that follow the server.

import "./data.js";
import "./features.js";
import "./why.js";
import "./knowledge.js";
import "./runs.js";
import { byId, fill, h, messageOf, notice, problem } from "./dom.js";
import { allowChecks, documents, editorLink, located, open, saveAll } from "./documents.js";
import { call } from "./server.js";
import {
  changeOptions,
  emit,
  hasPresentSettings,
  inputs,
  on,
  option,
  refresh,
  route,
  runsOfTable,
  setOption,
  settled,
  shownRun,
  showRun,
  store,
  vocabulary,
} from "./store.js";
import { auc, change, count, measure, score } from "./words.js";

const PAGES = ["data", "features", "why", "knowledge", "runs"];
const LOOK_MILLISECONDS = 2000;
const TASKS = {
  learn: "Learning",
  "why-not": "Putting the columns through the rules",
  price: "Learning without each rule",
};

const learnButton = /** @type {HTMLButtonElement} */ (byId("learn"));
const progress = h("progress", { "aria-label": "Progress" });
const doing = h("span");
const running = h(
  "div",
  { class: "running" },
  doing,
  progress,
  h("button", { id: "cancel", onclick: () => call("cancel") }, "Cancel"),
);

function turnPage() {
  if (!PAGES.includes(route().page)) history.replaceState(null, "", runsOfTable().length ? "#features" : "#data");
  for (const page of PAGES) byId(`page-${page}`).hidden = page !== route().page;
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${route().page}` ? "page" : null;
  }
  emit("route");
}

async function learn() {
  if (learnButton.disabled) return;
  await settled();
  // A rule file that the command line named may not exist yet.
  await Promise.all(store.state.rules.filter((path) => !store.state.fingerprints[path]).map(open));
  if (!(await saveAll())) {
    location.hash = "#knowledge";
    notice("A rule file is not saved, so nothing was learned.");
    return;
  }
  await call("learn");
  allowChecks();
  if (route().page === "data") location.hash = "#features";
}

function aboutModel() {
  const run = shownRun();
  if (!run)
    return [
      h(
        "span",
        { class: "quiet" },
        store.state.recipe.data.length
          ? "Nothing has been learned from these data yet."
          : "Choose the data to learn from.",
      ),
    ];
  const { summary } = run;
  const earlier = runsOfTable().findLast(({ number }) => number < run.number);
  const gain = earlier && change(earlier.summary, summary);
  return [
    h("b", {}, `Run ${run.number}`),
    h("span", {}, count(summary.features, "feature")),
    h("span", { id: "score", title: summary.estimate?.method }, `${measure(summary)} on new rows: ${score(summary)}`),
    auc(summary) && h("span", {}, `AUC ${auc(summary)}`),
    earlier &&
      h(
        "a",
        { id: "compare", href: `#runs/${earlier.number}/${run.number}` },
        gain ? `${gain} against run ${earlier.number}` : `compare with run ${earlier.number}`,
      ),
    (run.changed.length > 0 || !hasPresentSettings(run)) &&
      h(
        "span",
        { class: "stale" },
        `${run.changed.length === 1 ? `${run.changed[0]} has` : run.changed.length ? "Files have" : "The rules or settings have"} changed since. Learn to see the effect.`,
      ),
  ];
}

function drawStatus() {
  const { activity, state } = store;
  learnButton.disabled = !state.recipe.data.length;
  byId("table-name").textContent = state.recipe.data.join(", ");
  document.title = [...state.recipe.data.slice(0, 1), "lamina workbench"].join(" – ");
  if (activity.state === "running") {
    doing.textContent = `${activity.draft ? "The features are found. Estimating how well they predict" : TASKS[activity.kind ?? "learn"]}…`;
    if (activity.share) progress.value = activity.share;
    else progress.removeAttribute("value");
    if (!running.isConnected) fill(byId("status"), running);
  } else {
    const leaving = running.contains(document.activeElement);
    fill(byId("status"), activity.state === "cancelled" && h("b", { id: "cancelled" }, "Cancelled."), aboutModel());
    if (leaving) learnButton.focus();
  }
}

/** The task whose failure the user has closed. */
let dismissed = 0;
let shownProblems = "";

/** @param {string} message */
function lineLink(message) {
  const place = located(message);
  return place && h("a", { href: editorLink(place.path, place.line) }, "Go to the line");
}

/** An earlier start may have named rule files outside the folder, which this one may not touch. */
function wayOut() {
  const names = vocabulary.options.filter(({ file }) => file).map(({ name }) => name);
  const unnamed = (/** @type {string} */ path) => !vocabulary.named.includes(path);
  const drop = () =>
    changeOptions((options) =>
      names.forEach((name) =>
        setOption(
          options,
          name,
          option(name).filter((path) => !unnamed(path)),
        ),
      ),
    );
  return (
    !Object.keys(store.state.fingerprints).length &&
    names.flatMap(option).some(unnamed) &&
    h("button", { id: "way-out", onclick: drop }, "Go on without these rule files")
  );
}

function drawProblems() {
  const { activity, state, checked, trouble } = store;
  const failure =
    activity.state === "failed" && activity.kind !== "why-not" && activity.id !== dismissed
      ? (activity.error ?? "")
      : "";
  const elsewhere = route().page !== "knowledge";
  const stuck = [...documents.values()].filter((file) => elsewhere && (file.conflict || file.failure));
  const mistake =
    elsewhere && checked.mistake !== failure && checked.mistake !== store.table?.problem ? checked.mistake : "";
  const lasting = trouble
    ? [trouble]
    : [
        ...state.problems,
        ...stuck.map(({ path }) => `${path} is not saved. See Knowledge.`),
        ...(mistake ? [mistake] : []),
      ];
  // A screen reader reads these out whenever they are drawn.
  if (shownProblems === (shownProblems = JSON.stringify([failure, lasting]))) return;
  const dismiss = () => {
    dismissed = activity.id ?? 0;
    drawProblems();
  };
  fill(
    byId("problems"),
    failure &&
      problem(`Nothing was learned: ${failure}`, lineLink(failure), h("button", { onclick: dismiss }, "Close")),
    [...new Set(lasting)].map((message) =>
      problem(message, lineLink(message), state.problems.includes(message) && wayOut()),
    ),
  );
}

/** Brings the model on show up to date with a task of learning. @param {Activity} before @param {Activity} now */
async function followLearning(before, now) {
  if (now.state === "running") {
    if (now.draft && !(before.draft && before.id === now.id)) showRun("draft");
  } else if (now.state === "done" && typeof now.result === "number") {
    await refresh();
    await showRun(now.result);
    byId("spoken").textContent = `Run ${now.result} is learned.`;
  } else if (!store.model?.run) {
    await showRun(runsOfTable().at(-1)?.number ?? null);
  }
}

async function followActivity() {
  for (;;) {
    const before = store.activity;
    const now = await call("activity", { seen: before.version }).catch(() => null);
    if (!now) {
      store.activity = { version: -1, state: "idle" };
      emit("activity");
      await refresh();
      await new Promise((resume) => setTimeout(resume, LOOK_MILLISECONDS));
    } else if (now.version !== before.version) {
      // What had ended before the page was opened is no news.
      const old = before.version < 0 && now.state !== "running";
      if (!old && now.kind === "learn") await followLearning(before, now);
      store.activity = old ? { version: now.version, state: "idle" } : now;
      emit("activity");
    }
  }
}

let warmed = false;

/** Once the table is on the screen, the workers get ready for the first Learn and the first edit. */
async function warm() {
  if (warmed || !store.table) return;
  warmed = true;
  await call("warm", { search: true });
  await call("warm", { search: false });
}

addEventListener("unhandledrejection", (event) => notice(messageOf(event.reason)));
addEventListener("hashchange", turnPage);
addEventListener("focus", refresh);
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !document.querySelector("dialog[open]")) {
    event.preventDefault();
    learn();
  }
});
learnButton.addEventListener("click", learn);
on(["state", "model", "activity"], drawStatus);
on(["state", "table", "activity", "check", "documents", "route"], drawProblems);
on(["table"], warm);
on(["table"], () =>
  fill(
    byId("column-names"),
    inputs().map(({ name }) => h("option", { value: name })),
  ),
);

await refresh();
turnPage();
drawStatus();
setInterval(() => document.hidden || refresh(), LOOK_MILLISECONDS);
followActivity();
