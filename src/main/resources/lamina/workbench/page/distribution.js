// A column's distribution, as a picture and in words.

import { h, svg } from "./dom.js";
import { count, date, percent, rounded } from "./words.js";

const NAMED_VALUES = 4;
const MOST_BARS = 20;

/** @param {ColumnSummary} column */
export function isNumeric({ type }) {
  return type === "number" || type === "date";
}

/** @param {ColumnSummary} column @param {number} number */
function spelt(column, number) {
  return column.type === "date" ? date(number) : rounded(number);
}

/** Bars from the least number to the greatest, or from the commonest value down. @param {ColumnSummary} column @param {number} width @param {number} height */
export function bars(column, width, height) {
  const counts = column.counts.slice(0, MOST_BARS);
  const step = isNumeric(column) ? width / counts.length : Math.min(width / counts.length, width / 8);
  const most = Math.max(1, ...counts);
  return svg(
    "svg",
    { class: `bars ${column.type}`, width, height, "aria-hidden": "true" },
    counts.map((rows, at) => {
      const tall = rows ? Math.max(1, (height * rows) / most) : 0;
      const label = isNumeric(column) ? count(rows, "row") : `${column.values[at]}: ${rows.toLocaleString("en")}`;
      return svg(
        "rect",
        { x: at * step, y: height - tall, width: step - (isNumeric(column) ? 1 : 3), height: tall },
        svg("title", {}, label),
      );
    }),
  );
}

/** @param {ColumnSummary} column @param {number} rows */
export function inWords(column, rows) {
  const [least, , median, , greatest] = column.quartiles;
  const total = column.type === "text" ? rows : column.counts.reduce((sum, each) => sum + each, 0);
  const values = column.values
    .slice(0, NAMED_VALUES)
    .map((value, at) => `${value} ${percent(column.counts[at] / total)}`);
  const more = column.distinct - values.length;
  const parts = isNumeric(column)
    ? column.quartiles.length
      ? [`${spelt(column, least)} to ${spelt(column, greatest)}, median ${spelt(column, median)}`]
      : []
    : [...values, ...(more > 0 ? [`${more.toLocaleString("en")} more`] : [])];
  if (column.type === "sequence" && column.quartiles.length)
    parts.unshift(least === greatest ? count(least, "letter") : `${least} to ${greatest} letters`);
  return h(
    "span",
    {},
    parts.join(" · "),
    column.missing > 0 && h("b", {}, `${parts.length ? " · " : ""}${column.missing.toLocaleString("en")} missing`),
  );
}
