// What every page has: the search key, the learner's time zone, and the place in the course navigation.

document.addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element &&
    event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  /** @type {HTMLInputElement | undefined} */ ([...document.querySelectorAll("input[type=search]")].at(-1))?.select();
});

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const zoneField = document.querySelector("input[name=zone]");
if (!document.cookie.includes("streamwise_zone=") && zoneField instanceof HTMLInputElement && zoneField.value === "UTC")
  zoneField.value = timeZone;
// biome-ignore lint/suspicious/noDocumentCookie: the cookie store needs HTTPS
document.cookie = `streamwise_zone=${timeZone}; Path=/; Max-Age=31536000; SameSite=Lax`;

for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".shareable")))
  field.addEventListener("focus", () => field.select());

const currentChapter = document.querySelector(".chapters [aria-current]");
if (currentChapter instanceof HTMLElement)
  currentChapter.closest(".chapters")?.scrollTo(0, currentChapter.offsetTop - innerHeight / 2);
