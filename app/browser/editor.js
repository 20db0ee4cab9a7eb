// The editor: going from a problem to its line, and a warning before unsaved text is lost.

/** @param {HTMLFormElement} form */
function assistEditing(form) {
  const area = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  let isUnsaved = "unsaved" in form.dataset;
  form.addEventListener("input", () => {
    isUnsaved = true;
  });
  form.addEventListener("submit", () => {
    isUnsaved = false;
  });
  addEventListener("beforeunload", (event) => {
    if (isUnsaved) event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => {
    const place = target instanceof Element && target.closest(".problems li")?.querySelector("[data-line]");
    if (!(place instanceof HTMLElement)) return;
    const lines = area.value.split("\n").slice(0, Number(place.dataset.line));
    const end = lines.join("\n").length;
    // Focus scrolls to the caret, but not to a selection.
    area.setSelectionRange(end, end);
    area.focus();
    area.setSelectionRange(end - (lines.at(-1) ?? "").length, end);
  });
}

const editorForm = document.getElementById("sw-editor");
if (editorForm instanceof HTMLFormElement) assistEditing(editorForm);
