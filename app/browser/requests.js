// Talking to the server. Every page works as links and forms; the script holds no grading and no Kafka logic.

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export function request(address, options) {
  return fetch(address, { signal: AbortSignal.timeout(20_000), ...options, headers: { "Streamwise-Swap": "true" } });
}

/**
 * @param {Response} reply
 * @returns {Promise<Document>}
 */
export async function documentOf(reply) {
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

/**
 * Asks for a page, or for the part of one that has changed.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Document>}
 */
export async function load(address, options) {
  return documentOf(await request(address, options));
}

/**
 * Puts a notice before the anchor, in place of any earlier one. Without text, it only removes that.
 * @param {Element} anchor
 * @param {string | null} text
 */
export function notify(anchor, text) {
  anchor.parentElement?.querySelector(":scope > .notice")?.remove();
  if (text)
    anchor.before(
      Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: text }),
    );
}

/**
 * Shows the server's advice, or else that it was not reached. What the learner entered stays as it is.
 * @param {Element} anchor
 * @param {Document | undefined} reply
 */
export function complain(anchor, reply) {
  const advice = reply?.getElementById("sw-advice")?.textContent;
  notify(anchor, advice ?? "The server cannot be reached. What you entered is still here, so try again.");
}
