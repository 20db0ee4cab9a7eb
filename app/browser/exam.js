// An exam under way: moving between questions, autosave and the countdown. The server's clock decides; this one only shows it.
// A change stays in local storage until the server has it, so it outlives a lost connection and a closed tab.

import { fieldsOf, fill } from "./inputs.js";
import { documentOf, load, notify, request } from "./requests.js";

/** @typedef {{stamp: string, is_answered: boolean, notice: string | null, seconds_left: number | null, fields: string[][] | null}} Receipt */

const RETRY_MILLISECONDS = 2000;

class Sitting {
  /** @type {Map<number, URLSearchParams>} */
  unsaved = new Map();
  /** @type {Promise<void> | undefined} */
  saving;
  trouble = "";
  edits = 0;
  endsAt = Number.POSITIVE_INFINITY;
  isOver = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.sheets = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".sheet")]);
    this.forms = /** @type {HTMLFormElement[]} */ ([...root.querySelectorAll(".sheet form")]);
    this.cells = [...root.querySelectorAll(".grid button")];
    this.path = new URL(this.forms[0].action).pathname;
    if (root.dataset.seconds) this.endsAt = Date.now() + 1000 * Number(root.dataset.seconds);
    for (const [position, form] of this.forms.entries()) {
      form.addEventListener("input", () => this.change(position));
      this.restore(position);
    }
    root.addEventListener("submit", (event) => void this.submit(event));
    addEventListener("online", () => void this.save());
    setInterval(() => void this.save(), RETRY_MILLISECONDS);
    setInterval(() => void this.tick(), 250);
    void this.tick();
    void this.save();
  }

  /** @param {number} position */
  restore(position) {
    const kept = localStorage.getItem(`${this.path} ${position}`);
    if (kept === null) return;
    this.unsaved.set(position, new URLSearchParams(kept));
    fill(this.forms[position], new URLSearchParams(kept));
    this.mark(position, true);
  }

  /** @param {number} position */
  change(position) {
    const [fields, earlier] = [fieldsOf(this.forms[position]), this.unsaved.get(position)];
    // A change on top of an unsaved one speaks for the tab that made that, whose save may have arrived unacknowledged.
    for (const name of ["tab", "seen"]) fields.set(name, (earlier ?? fields).get(name) ?? "");
    this.edits = Math.max(this.edits, Number(earlier?.get("edit") ?? 0)) + 1;
    fields.set("edit", String(this.edits));
    this.unsaved.set(position, fields);
    localStorage.setItem(`${this.path} ${position}`, fields.toString());
    this.mark(
      position,
      [...fields].some(([name, value]) => /^(choice|text|slot)/.test(name) && value),
    );
    void this.save();
  }

  /** One request at a time, until all is saved or one fails. */
  save() {
    const sendAll = async () => {
      for (const [position, fields] of this.unsaved) {
        this.trouble = await this.send(position, fields).catch(() => "The server cannot be reached.");
        if (this.trouble) return;
      }
    };
    this.saving ??= sendAll().finally(() => {
      this.saving = undefined;
      this.report();
    });
    this.report();
    return this.saving;
  }

  /**
   * @param {number} position
   * @param {URLSearchParams} fields
   * @returns {Promise<string>} What went wrong, or nothing.
   */
  async send(position, fields) {
    const reply = await request(this.path, { method: "POST", body: fields });
    if (!reply.headers.get("content-type")?.includes("json")) {
      if (reply.status === 409) this.endsAt = 0;
      return (await documentOf(reply)).getElementById("sw-advice")?.textContent ?? "The server cannot be reached.";
    }
    const [form, receipt] = [this.forms[position], /** @type {Receipt} */ (await reply.json())];
    const newer = this.unsaved.get(position);
    /** @type {HTMLInputElement} */ (form.elements.namedItem("seen")).value = receipt.stamp;
    if (receipt.seconds_left !== null) this.endsAt = Date.now() + 1000 * receipt.seconds_left;
    this.unsaved.delete(position);
    if (newer && newer !== fields && !receipt.fields) {
      this.unsaved.set(position, newer);
      return "";
    }
    localStorage.removeItem(`${this.path} ${position}`);
    if (receipt.fields) {
      fill(form, new URLSearchParams(receipt.fields));
      this.show(position);
    }
    notify(/** @type {Element} */ (form.querySelector(".actions")), receipt.notice);
    this.mark(position, receipt.is_answered);
    return "";
  }

  report() {
    const status = /** @type {Element} */ (document.getElementById("sw-saved"));
    const waiting = this.trouble ? `⚠ ${this.unsaved.size} not saved. ${this.trouble} Still trying.` : "Saving…";
    const text = this.unsaved.size ? waiting : "✓ Saved";
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("unsaved", this.unsaved.size > 0 && this.trouble !== "");
  }

  /**
   * @param {number} position
   * @param {boolean} isAnswered
   */
  mark(position, isAnswered) {
    const [cell, isFlagged] = [this.cells[position], fieldsOf(this.forms[position]).has("flag")];
    cell.classList.toggle("answered", isAnswered);
    cell.classList.toggle("flagged", isFlagged);
    cell.ariaLabel = `Question ${position + 1}${isAnswered ? ", answered" : ""}${isFlagged ? ", flagged" : ""}`;
    const count = /** @type {Element} */ (document.getElementById("sw-answered"));
    count.textContent = String(this.cells.filter((other) => other.matches(".answered")).length);
  }

  /** @param {number} position */
  show(position) {
    for (const [index, sheet] of this.sheets.entries()) sheet.hidden = index !== position;
    for (const [index, cell] of this.cells.entries()) cell.ariaCurrent = index === position ? "step" : null;
    history.replaceState(null, "", `?q=${position + 1}`);
    const heading = /** @type {HTMLElement} */ (this.sheets[position].querySelector("h3"));
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {SubmitEvent} event */
  async submit(event) {
    event.preventDefault();
    const [form, button] = [
      /** @type {HTMLFormElement} */ (event.target),
      /** @type {HTMLButtonElement} */ (event.submitter),
    ];
    // The order in view may be the one that the learner wants, and then no control has changed.
    if (button.matches(".primary[name=go]") && form.querySelector(".ordering")) this.change(this.forms.indexOf(form));
    if (button.name === "go") {
      this.show(Number(button.value));
      if (Number(button.value) === this.forms.length) await this.catchUp();
      return;
    }
    await this.save();
    // A conflict has brought its question into view.
    if (form.hidden) return;
    if (this.unsaved.size === 0) return form.submit();
    notify(
      /** @type {Element} */ (form.querySelector(".actions")),
      "Some answers are not saved yet, so the exam was not handed in. Try again once they are.",
    );
  }

  /** Before handing in, shows what was saved in another tab or on another device. */
  async catchUp() {
    await this.save();
    const [stored, own] = [await load(this.path).catch(() => undefined), document].map((page) =>
      [...(page?.querySelectorAll("[name=seen]") ?? [])].map((field) => field.getAttribute("value")).join(),
    );
    if (stored && stored !== own && this.unsaved.size === 0) location.reload();
  }

  async tick() {
    const seconds = Math.ceil((this.endsAt - Date.now()) / 1000);
    if (!Number.isFinite(seconds) || this.isOver) return;
    const clock = /** @type {Element} */ (document.getElementById("sw-clock"));
    clock.textContent =
      seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left` : "Time is up";
    if (seconds > 0) return;
    this.isOver = true;
    await this.save();
    // Reloading while offline would only show the browser's error page.
    const reply = await request(this.path).catch(() => undefined);
    if (reply && reply.status < 500) return location.reload();
    setTimeout(() => Object.assign(this, { isOver: false }), RETRY_MILLISECONDS);
  }
}

/** On the report, says what this browser could not save in time, and forgets it. */
function reportLateChanges() {
  const result = document.getElementById("sw-result");
  const late = result ? Object.keys(localStorage).filter((name) => name.startsWith(`${location.pathname} `)) : [];
  if (!result || late.length === 0) return;
  const numbers = late.map((name) => Number(name.split(" ")[1]) + 1).sort((a, b) => a - b);
  notify(
    result,
    `Your last change did not reach the server in time, and does not count, for question ${numbers.join(", ")}.`,
  );
  for (const name of late) localStorage.removeItem(name);
}

const examRoot = document.getElementById("sw-exam");
if (examRoot) new Sitting(examRoot);
else reportLateChanges();
