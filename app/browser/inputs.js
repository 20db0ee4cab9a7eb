// Reading and filling in a question's controls.

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 * @returns {URLSearchParams}
 */
export function fieldsOf(form, submitter) {
  return new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} fields
 */
export function fill(form, fields) {
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("input:not([type=hidden]), select, textarea")
  )) {
    if (["radio", "checkbox"].includes(field.type)) field.checked = fields.getAll(field.name).includes(field.value);
    else field.value = fields.get(field.name) ?? (field.closest(".ordering") ? field.value : "");
  }
  for (const list of form.querySelectorAll(".ordering")) arrange(list);
}

/** @param {Element} item */
function placeOf(item) {
  return /** @type {HTMLSelectElement} */ (item.querySelector("select"));
}

/** @param {Element} list */
function renumber(list) {
  for (const [place, item] of [...list.children].entries()) placeOf(item).value = String(place);
}

/** @param {Element} list */
function arrange(list) {
  list.replaceChildren(...[...list.children].sort((a, b) => Number(placeOf(a).value) - Number(placeOf(b).value)));
  renumber(list);
}

/**
 * Replaces an ordering question's drop-downs by buttons that move its items.
 * @param {Element} list
 */
function addMoveButtons(list) {
  const status = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
  for (const item of list.children) {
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
        renumber(list);
        status.textContent = `Now in place ${placeOf(item).selectedIndex + 1} of ${list.children.length}`;
        list.dispatchEvent(new Event("input", { bubbles: true }));
      });
      item.append(button);
    }
  }
  list.classList.add("movable");
  list.after(status);
  arrange(list);
}

for (const list of document.querySelectorAll(".ordering")) addMoveButtons(list);
