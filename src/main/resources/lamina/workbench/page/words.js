// Numbers and scores as the page prints them.

const DAY = 86_400_000;

/** @param {number} number @param {string} thing */
export function count(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

/** @param {number} number */
export function rounded(number, digits = 4) {
  return String(
    Number(
      Math.abs(number) >= 10 ** digits && Math.abs(number) < 1e15 ? number.toFixed(0) : number.toPrecision(digits),
    ),
  );
}

/** @param {number} number @param {string} size the number without its sign */
export function signed(number, size = rounded(Math.abs(number), 3)) {
  return Number(size) === 0 ? size : (number > 0 ? "+" : "−") + size;
}

/** @param {number} share */
export function percent(share, decimals = 0) {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** A date is a number of days since 1970-01-01. @param {number} days */
export function date(days) {
  const time = new Date(Math.round(days * DAY));
  return Number.isNaN(time.getTime())
    ? rounded(days)
    : time
        .toISOString()
        .replace(/(T00:00:00|:00)?\.\d+Z$/, "")
        .replace("T", " ");
}

/** @param {string} text an ISO date, perhaps with a time */
export function days(text) {
  return /^\d{4}-\d\d-\d\d\b/.test(text.replace("T", " "))
    ? Date.parse(text.includes(":") ? `${text.replace(" ", "T")}Z` : text) / DAY
    : NaN;
}

/** @param {Summary} summary */
export function measure(summary) {
  return summary.numeric ? "R²" : "accuracy";
}

/** @param {Summary} summary */
export function score({ numeric, estimate }) {
  if (!estimate) return "too few rows to tell";
  return numeric
    ? `${estimate.score.toFixed(3)} ± ${estimate.error.toFixed(3)}`
    : `${percent(estimate.score, 1)} ± ${(100 * estimate.error).toFixed(1)}`;
}

/** @param {Summary} summary */
export function auc({ estimate }) {
  return estimate?.auc === undefined ? "" : estimate.auc.toFixed(3);
}

/** How the score changed, or nothing if the two scores do not measure the same. @param {Summary} before @param {Summary} after */
export function change(before, after) {
  if (!before.estimate || !after.estimate || before.target !== after.target || before.numeric !== after.numeric)
    return "";
  const gain = after.estimate.score - before.estimate.score;
  return after.numeric
    ? signed(gain, Math.abs(gain).toFixed(3))
    : `${signed(gain, Math.abs(100 * gain).toFixed(1))} points`;
}

/** @param {Summary} before @param {Summary} after */
export function aucChange(before, after) {
  if (!change(before, after) || before.estimate?.auc === undefined || after.estimate?.auc === undefined) return "";
  const gain = after.estimate.auc - before.estimate.auc;
  return signed(gain, Math.abs(gain).toFixed(3));
}
