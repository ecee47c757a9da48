// Refreshing the parts of a page that are marked data-live, which gives the seconds between two looks.
import { noteServerTime, showClocks } from "./clock.js";

const TIMEOUT_MS = 8000;
const regions = [...document.querySelectorAll("[data-live]")];
const shown = new Map(regions.map((region) => [region.id, contentOf(region)]));
let etag = null;

/** Without what differs on every drawing of the same thing. */
function contentOf(region) {
  const copy = region.cloneNode(true);
  for (const each of copy.querySelectorAll("[name=csrfmiddlewaretoken], [name=once]")) each.remove();
  for (const clock of copy.querySelectorAll(".clock")) {
    clock.replaceChildren();
    clock.className = "clock";
  }
  return copy.innerHTML;
}

const inUse = (region) => region.querySelector(":checked, details[open], :is(input, textarea):focus, [aria-busy]");

function replace(region, fresh) {
  const focused = region.contains(document.activeElement) && document.activeElement.textContent;
  region.replaceChildren(...fresh.childNodes);
  if (focused) [...region.querySelectorAll("a, button, summary")].find((each) => each.textContent === focused)?.focus();
}

async function refresh() {
  const headers = { "Live-Refresh": "1", ...(etag && { "If-None-Match": etag }) };
  const response = await fetch(location.href, { headers, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  noteServerTime(response);
  if (response.status >= 500) throw new Error("The server is away");
  if (response.status !== 200) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  etag = response.headers.get("ETag");
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    if (!fresh || contentOf(fresh) === shown.get(region.id)) continue;
    if (inUse(region)) {
      etag = null; // So that the change is sent again.
      continue;
    }
    shown.set(region.id, contentOf(fresh));
    replace(region, fresh);
  }
  showClocks();
}

async function keepRefreshing(seconds) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, 1000 * seconds));
    if (document.hidden) continue;
    const answered = await refresh().then(() => true, () => false);
    document.body.toggleAttribute("data-away", !answered);
  }
}

if (regions.length) keepRefreshing(Math.min(...regions.map((region) => region.dataset.live)));
