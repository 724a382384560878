// Parts of the report that the server wrote, shown under the report's own styles. Its template has escaped all text.

import { h } from "./dom.js";

const WITHIN_PAGE = `main { max-width: none; padding: 0; }
  main > :first-child { margin-top: 0; padding-top: 0; border-top: 0; }
  h1 { font-size: 1.3rem; }`;

/** @type {WeakMap<ModelView, Document>} */
const parsed = new WeakMap();

/** @param {ModelView} view */
function reportOf(view) {
  const report = parsed.get(view) ?? new DOMParser().parseFromString(view.report, "text/html");
  parsed.set(view, report);
  return report;
}

/** @param {ModelView} view @param {Element[]} parts */
function framed(view, parts) {
  const frame = h("div", { class: "report" });
  const style = (reportOf(view).querySelector("style")?.textContent ?? "").replace(
    /(?<![\w.-])(:root|body)\b/g,
    ":host",
  );
  const main = h(
    "main",
    { role: "none" },
    parts.map((part) => document.importNode(part, true)),
  );
  frame.attachShadow({ mode: "open" }).append(h("style", {}, style, WITHIN_PAGE), main);
  for (const link of main.querySelectorAll('a[href^="#"]')) {
    const id = link.getAttribute("href")?.slice(1) ?? "";
    const feature = view.listing.features[Number(id.replace("feature-", "")) - 1];
    if (feature) link.setAttribute("href", `#features/${feature.name}`);
    else {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        frame.shadowRoot?.getElementById(id)?.scrollIntoView();
      });
    }
  }
  return frame;
}

/** All but the features' own sections. @param {ModelView} view */
export function overview(view) {
  return framed(view, [...reportOf(view).querySelectorAll("main > :not(.feature)")]);
}

/** A feature's section, without its lineage, which the page draws as a graph. @param {ModelView} view @param {Feature} feature */
export function card(view, feature) {
  const id = `feature-${view.listing.features.indexOf(feature) + 1}`;
  const section = reportOf(view).getElementById(id);
  const frame = framed(view, section ? [section] : []);
  // The report draws a small table only in its gallery.
  const thumbnail = reportOf(view).querySelector(`.gallery a[href="#${id}"] .drawings`);
  if (thumbnail && !section?.querySelector("figure")) {
    const figure = document.createElement("figure");
    figure.style.maxWidth = "24rem";
    figure.style.setProperty("--height", "144px");
    figure.append(thumbnail.cloneNode(true));
    frame.shadowRoot?.querySelector("header")?.after(figure);
  }
  for (const part of frame.shadowRoot?.querySelectorAll("h3:has(+ .lineage), details:has(> .lineage), .lineage") ?? [])
    part.remove();
  return frame;
}
