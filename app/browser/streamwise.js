// Every page works as links and forms. This only swaps the server's replies in place; it holds no grading and no Kafka logic.

/**
 * Asks the server for a page, or for the part of one that has changed.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Document>}
 */
async function load(address, options) {
  const reply = await fetch(address, {
    signal: AbortSignal.timeout(20_000),
    ...options,
    headers: { "Streamwise-Swap": "true" },
  });
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 * @returns {URLSearchParams}
 */
function fieldsOf(form, submitter) {
  return new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
}

/**
 * Shows the server's advice, or else that it was not reached. What the learner entered stays as it is.
 * @param {Element} anchor
 * @param {Document | undefined} reply
 */
function complain(anchor, reply) {
  anchor.parentElement?.querySelector(":scope > .notice")?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert" });
  notice.textContent =
    reply?.getElementById("sw-advice")?.textContent ??
    "The server cannot be reached. What you entered is still here, so try again.";
  anchor.before(notice);
}

// Choices that are not checked yet outlive a reload, and stay within this tab.

/** @param {HTMLFormElement} form */
function draftName(form) {
  const fields = fieldsOf(form);
  return ["quiz", "round", "version"].map((name) => fields.get(name)).join(" ");
}

/** @param {HTMLFormElement} form */
function keepDraft(form) {
  sessionStorage.setItem(draftName(form), fieldsOf(form).toString());
}

/** @param {HTMLFormElement} form */
function restoreDraft(form) {
  const saved = sessionStorage.getItem(draftName(form));
  if (saved === null || form.querySelector(".notice")) return;
  const draft = new URLSearchParams(saved);
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("input:not([type=hidden]), select, textarea")
  )) {
    if (field.name === "choice") field.checked = draft.getAll(field.name).includes(field.value);
    else field.value = draft.get(field.name) ?? field.value;
  }
}

/**
 * Replaces an ordering question's drop-downs by buttons that move its items.
 * @param {Element} list
 * @param {HTMLFormElement} form
 */
function addMoveButtons(list, form) {
  const placeOf = (/** @type {Element} */ item) => /** @type {HTMLSelectElement} */ (item.querySelector("select"));
  const items = [...list.children].sort((a, b) => Number(placeOf(a).value) - Number(placeOf(b).value));
  const status = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
  const renumber = () => {
    for (const [place, item] of [...list.children].entries()) placeOf(item).value = String(place);
  };
  for (const item of items) {
    const text = item.querySelector("span")?.textContent;
    for (const [sign, direction] of [
      ["↑", "up"],
      ["↓", "down"],
    ]) {
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        textContent: sign,
        ariaLabel: `Move ${direction}: ${text}`,
      });
      // The neighbour is what moves, so the button keeps the focus.
      button.addEventListener("click", () => {
        if (direction === "up" && item.previousElementSibling) item.after(item.previousElementSibling);
        if (direction === "down" && item.nextElementSibling) item.before(item.nextElementSibling);
        renumber();
        status.textContent = `Now in place ${placeOf(item).selectedIndex + 1} of ${items.length}`;
        keepDraft(form);
      });
      item.append(button);
    }
  }
  list.replaceChildren(...items);
  list.classList.add("movable");
  list.after(status);
  renumber();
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
    history.replaceState(null, "", result.dataset.address ?? path);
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

for (const form of document.forms) {
  if ("live" in form.dataset) followTyping(form);
  if (!("answer" in form.dataset)) continue;
  restoreDraft(form);
  for (const list of form.querySelectorAll(".ordering")) addMoveButtons(list, form);
  form.addEventListener("input", () => keepDraft(form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!form.ariaBusy) void answer(form, event.submitter);
  });
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-step][href]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void stepTimeline(link);
});

const currentChapter = document.querySelector(".chapters [aria-current]");
if (currentChapter instanceof HTMLElement)
  currentChapter.closest(".chapters")?.scrollTo(0, currentChapter.offsetTop - innerHeight / 2);
