// Checking an answer in place. Choices that are not checked yet outlive a reload, and stay within this tab.

import { fieldsOf, fill } from "./inputs.js";
import { complain, load } from "./requests.js";

/** @param {HTMLFormElement} form */
function draftName(form) {
  const fields = fieldsOf(form);
  return ["quiz", "round", "version"].map((name) => fields.get(name)).join(" ");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function answer(form, submitter) {
  const card = /** @type {Element} */ (form.closest(".card"));
  form.ariaBusy = "true";
  const reply = await load(form.action, { method: "POST", body: fieldsOf(form, submitter) }).catch(() => undefined);
  form.ariaBusy = null;
  const actions = /** @type {Element} */ (form.querySelector(".actions"));
  const [marked, notice] = [reply?.querySelector(".card:has(.verdict)"), reply?.querySelector(".card form .notice")];
  if (!reply || !marked) {
    complain(actions, reply);
    if (notice) actions.previousElementSibling?.replaceWith(notice);
    return;
  }
  sessionStorage.removeItem(draftName(form));
  marked.id = card.id;
  for (const changed of [...reply.body.children]) document.getElementById(changed.id)?.replaceWith(changed);
  /** @type {HTMLElement | null} */ (marked.querySelector(".verdict"))?.focus();
}

for (const form of document.forms) {
  if (!("answer" in form.dataset)) continue;
  const draft = sessionStorage.getItem(draftName(form));
  if (draft !== null && !form.querySelector(".notice")) fill(form, new URLSearchParams(draft));
  form.addEventListener("input", () => sessionStorage.setItem(draftName(form), fieldsOf(form).toString()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!form.ariaBusy) void answer(form, event.submitter);
  });
}
