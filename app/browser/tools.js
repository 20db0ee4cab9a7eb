// Results that follow the typing: the playground, the labs, search and the editor's preview.

import { fieldsOf } from "./inputs.js";
import { complain, load } from "./requests.js";

/**
 * Updates a tool's result while the learner types, and keeps the address in step.
 * @param {HTMLFormElement} form
 */
function followTyping(form) {
  let [timer, latest] = [0, 0];
  const update = async () => {
    const [turn, fields, path] = [++latest, fieldsOf(form), new URL(form.action).pathname];
    const request = form.method === "post" ? load(path, { method: "POST", body: fields }) : load(`${path}?${fields}`);
    const reply = await request.catch(() => undefined);
    const [old, result] = [document, reply].map((page) => page?.getElementById(form.dataset.live ?? ""));
    if (turn !== latest || !old) return;
    if (!result) return complain(old.firstElementChild ?? old, reply);
    old.replaceWith(result);
    if (result.dataset.address) history.replaceState(null, "", result.dataset.address);
  };
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, 200);
  });
}

/** @param {HTMLAnchorElement} link */
async function stepTimeline(link) {
  const figure = /** @type {Element} */ (link.closest("figure"));
  const next = (await load(link.href).catch(() => undefined))?.querySelector("figure.timeline");
  if (!next) return complain(figure, undefined);
  if (figure.querySelector("details[open]")) next.querySelector("details")?.setAttribute("open", "");
  figure.replaceWith(next);
  const controls = [`[data-step=${link.dataset.step}][href]`, "[data-step][href]"].map((selector) =>
    next.querySelector(selector),
  );
  /** @type {HTMLElement | null} */ (controls[0] ?? controls[1])?.focus({ preventScroll: true });
}

for (const form of document.forms) if ("live" in form.dataset) followTyping(form);

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-step][href]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void stepTimeline(link);
});
