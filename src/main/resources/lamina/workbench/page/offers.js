// The dialog that offers the usual knowledge about a column or a feature, and writes it as a rule.

import { bars, inWords, isNumeric } from "./distribution.js";
import { append, editorLink } from "./documents.js";
import { byId, fill, h, input, labelled, notice, select } from "./dom.js";
import * as rules from "./ruletext.js";
import { column, inputs, store } from "./store.js";
import { date, days, rounded } from "./words.js";

const MOST_ORDERED = 30;
const PLOT_WIDTH = 360;

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} title
 * @property {string} meaning
 * @property {HTMLElement[]} fields
 * @property {() => rules.Rule | string} rule or else what is still needed
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("offers"));

/** @param {ColumnSummary} about @param {string} label @param {(other: ColumnSummary) => boolean} suits @param {string[]} related */
function otherColumn(about, label, suits, related) {
  const choices = inputs()
    .filter((other) => other !== about && suits(other))
    .map(({ name }) => name);
  const menu = select(
    { id: "offer-other" },
    [["", "choose a column"], ...choices],
    related.find((name) => choices.includes(name)) ?? "",
    () => {},
  );
  return { field: labelled(label, menu), value: () => menu.value };
}

/** @param {ColumnSummary} about @param {"Rising" | "Falling"} way @returns {Offer} */
function direction(about, way) {
  const target = column(store.table?.target ?? "");
  const classes = target?.type === "text" ? target.values : [];
  const outcome = select({ id: "offer-class" }, classes, classes[1], () => {});
  const sorted = about.values.toSorted((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const order = h(
    "textarea",
    { id: "offer-order", rows: Math.min(6, sorted.length), spellcheck: "false" },
    sorted.join("\n"),
  );
  return {
    id: way.toLowerCase(),
    title: way,
    meaning: `With all else equal, ${classes.length ? "a class's probability" : "the prediction"} never ${way === "Rising" ? "falls" : "rises"} as it grows. This holds whatever the data say.`,
    fields: [
      ...(classes.length ? [labelled("The class", outcome)] : []),
      ...(isNumeric(about) ? [] : [labelled("Its values, least first", order, "One on each line.")]),
    ],
    rule() {
      const values = order.value.split("\n").filter((value) => value);
      if (JSON.stringify(values.toSorted()) !== JSON.stringify(sorted.toSorted()))
        return "List each of its values once.";
      return rules.direction(way, about.name, classes.length ? outcome.value : (target?.name ?? ""), values);
    },
  };
}

/** @param {ColumnSummary} about @returns {Offer} */
function cuts(about) {
  const [least, , median, , greatest] = about.quartiles;
  const dated = about.type === "date";
  const spelt = (/** @type {number} */ number) => (dated ? date(Math.round(number)) : rounded(number, 2));
  const thresholds = input(
    { id: "offer-cuts", value: dated ? spelt(median) : rounded(median) },
    "input",
    () => (typed = true),
  );
  let typed = false;
  const plot = bars(about, PLOT_WIDTH, 60);
  plot.classList.add("pointable");
  plot.addEventListener("click", (event) => {
    const share = (event.clientX - plot.getBoundingClientRect().left) / PLOT_WIDTH;
    thresholds.value = `${typed && thresholds.value ? `${thresholds.value}, ` : ""}${spelt(least + share * (greatest - least))}`;
    thresholds.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return {
    id: "cuts",
    title: "Cut here",
    meaning: "The model sees only which interval it is in. A threshold belongs to the interval below it.",
    fields: [
      h("div", {}, plot),
      labelled("Thresholds", thresholds, "Click the picture, or type them with commas between."),
    ],
    rule() {
      const numbers = thresholds.value
        .split(/[,;\s]+/)
        .filter((word) => word)
        .map(dated ? days : Number);
      return numbers.length && numbers.every(Number.isFinite)
        ? rules.cuts(
            about.name,
            [...new Set(numbers)].sort((one, other) => one - other),
          )
        : `Give one ${dated ? "date, such as 2024-01-31," : "number"} or more.`;
    },
  };
}

/** @returns {Offer} */
function motif() {
  const pattern = input({ id: "offer-motif", placeholder: "TGTA.ATA" }, "input", () => {});
  return {
    id: "motif",
    title: "A known motif",
    meaning: "A hunch: the search tries it, and tells you what the data said.",
    fields: [
      labelled("Its letters", pattern, "A dot is any letter, and [ST] is either. In DNA, IUPAC codes count too."),
    ],
    rule: () => (pattern.value.trim() ? rules.motif(pattern.value.trim()) : "Spell the motif."),
  };
}

/** @param {ColumnSummary} about @param {Feature} [feature] @returns {Offer[]} */
function offers(about, feature) {
  const { name } = about;
  /** @param {string} id @param {string} title @param {string} meaning @param {string} label @param {(name: string, other: string) => rules.Rule} write @param {(other: ColumnSummary) => boolean} suits @returns {Offer} */
  const pair = (id, title, meaning, label, write, suits = () => true) => {
    const other = otherColumn(about, label, suits, feature?.columns ?? []);
    return {
      id,
      title,
      meaning,
      fields: [other.field],
      rule: () => (other.value() ? write(name, other.value()) : "Choose the other column."),
    };
  };
  const reason = input({ id: "offer-reason" }, "input", () => {});
  const why = [labelled("Your reason", reason, "It is shown with all that the rule refuses.")];
  const measured = isNumeric(about) && about.quartiles.length > 0;
  const ordered =
    measured ||
    (about.type === "text" && about.distinct <= MOST_ORDERED && !about.values.some((value) => /[\r\n]/.test(value)));
  const divisible = (/** @type {ColumnSummary} */ each) => each.type === "number" && !each.name.includes("`");
  const refused =
    feature && (feature.columns.length > rules.MOST_LISTED ? "of the same size" : "that reads just the same columns");
  return [
    {
      id: "forbid",
      title: "Forbid",
      meaning: "Nothing in the model reads it. Other columns may still stand in for it.",
      fields: [],
      rule: () => rules.forbid(name),
    },
    ...(about.type === "sequence" ? [motif()] : []),
    ...(ordered ? [direction(about, "Rising"), direction(about, "Falling")] : []),
    pair("apart", "Keep apart", "No feature reads both columns.", "From", rules.apart),
    ...(measured ? [cuts(about)] : []),
    ...(divisible(about)
      ? [
          pair(
            "ratio",
            "A ratio",
            "A hunch: the search tries it, and tells you what the data said.",
            "Divided by",
            rules.ratio,
            divisible,
          ),
        ]
      : []),
    ...(about.type === "number" && about.quartiles[0] > 0
      ? [
          {
            id: "positive",
            title: "Always above 0",
            meaning:
              "A ratio with it then has a certain direction, as Rising and Falling need. Any other number counts as missing.",
            fields: [],
            rule: () => rules.positive(name),
          },
        ]
      : []),
    pair(
      "together",
      "Interacts",
      "A hunch: the two are tried together, and you are told what the data said.",
      "With",
      rules.together,
    ),
    {
      id: "prefer",
      title: "Relevant",
      meaning: "A hunch: it is tried first, and needs a little less evidence.",
      fields: [],
      rule: () => rules.prefer(name),
    },
    {
      id: "alone",
      title: "Veto combinations",
      meaning: "It may count on its own, but no feature combines it with another column.",
      fields: why,
      rule: () => rules.vetoCombinations(name, reason.value.trim()),
    },
    ...(feature
      ? [
          {
            id: "veto",
            title: `Veto ${feature.name}`,
            meaning: `This feature is refused, and so is any other ${refused}.`,
            fields: why,
            rule: () => rules.vetoFeature(feature, reason.value.trim()),
          },
        ]
      : []),
  ];
}

/** @param {rules.Rule} rule */
async function add(rule) {
  dialog.close();
  const { path, line } = await append((text) => rules.written(rule, text));
  notice(`Added “${rule.name}” to `, h("a", { href: editorLink(path, line) }, path), ".");
}

/**
 * @param {string[]} names the columns to choose from
 * @param {Feature} [feature] the feature that reads them
 * @param {string} [chosen] the id of the offer to start with
 * @param {string} [name] the column to start with
 */
export function offerKnowledge(names, feature, chosen = "forbid", name = names[0]) {
  const about = column(name);
  if (!about)
    return notice(store.reading ? "The data are still being read." : `The data in use have no column “${name}”.`);
  const all = offers(about, feature);
  let offer = all.find(({ id }) => id === chosen) ?? all[0];
  const details = h("div");
  const preview = h("pre", { id: "offer-rule" });
  const submit = h("button", { id: "offer-add", class: "primary" }, "Add the rule");
  const update = () => {
    const rule = offer.rule();
    submit.disabled = typeof rule === "string";
    preview.textContent = typeof rule === "string" ? rule : rules.written(rule, "");
  };
  const show = (/** @type {Offer} */ next) => {
    offer = next;
    fill(details, h("p", {}, offer.meaning), offer.fields);
    update();
  };
  const form = h(
    "form",
    { oninput: update, onchange: update },
    h("h2", { id: "offers-title" }, `What do you know about ${names.length > 1 && feature ? feature.name : name}?`),
    names.length > 1 &&
      labelled(
        "Column",
        select({ id: "offer-column" }, names, name, (other) => offerKnowledge(names, feature, offer.id, other)),
      ),
    h("p", { class: "quiet" }, inWords(about, store.table?.rows ?? 1)),
    h(
      "div",
      { class: "offers" },
      h(
        "fieldset",
        { "aria-label": "Kind of knowledge" },
        all.map((each) =>
          h(
            "label",
            {},
            h("input", {
              id: `offer-${each.id}-kind`,
              type: "radio",
              name: "kind",
              checked: each === offer,
              autofocus: each === offer,
              onchange: () => show(each),
            }),
            each.title,
          ),
        ),
      ),
      h("div", {}, details, preview),
    ),
    h("div", { class: "row end" }, h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"), submit),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const rule = offer.rule();
    if (typeof rule !== "string") add(rule);
  });
  show(offer);
  fill(dialog, form);
  if (!dialog.open) dialog.showModal();
}
