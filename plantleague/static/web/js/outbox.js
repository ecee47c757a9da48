// Sending finished drafts whenever the server can be reached. Each goes by itself, so a bad one blocks no other.
import { allDrafts, loadDraft, saveDraft } from "./drafts.js";

const EVERY_MS = 2500;
const TIMEOUT_MS = 8000;
const inFlight = new Set();

export const isMine = (draft) => draft.owner === document.body.dataset.user || draft.owner.startsWith("table ");

/** A void match takes no log, so its draft is held unsent until it is dropped. */
export const CALLED_OFF = { state: "editing", matchStatus: "void", fault: null, trouble: null };

// The last log that this phone has held for a match. It outlives the draft, so that one thrown away stays away.
const heldKey = ({ owner, match }) => `plantleague:held:1:${match}:${owner}`;

/** Whether the log is new to this phone. */
export function noteHeld(draft, logId) {
  try {
    if (localStorage.getItem(heldKey(draft)) === String(logId)) return false;
    localStorage.setItem(heldKey(draft), logId);
  } catch {
    // A browser that will not save remembers nothing.
  }
  return true;
}

function request(draft) {
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const url = new URL(draft.state === "ready" ? draft.links.send : draft.links.sent, location.href);
  // Another tab may have signed in as someone else since this page was drawn.
  url.searchParams.set("as", draft.owner);
  if (draft.state !== "ready") {
    url.searchParams.set("log", draft.logId);
    return fetch(url, options);
  }
  options.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  options.headers["Content-Type"] = "application/json";
  if (draft.resend) options.headers.Resend = "1";
  return fetch(url, { ...options, method: "POST", body: JSON.stringify(draft.log) });
}

/** What the server's answer changes in a draft. */
async function changesFor(draft) {
  let response, answer;
  try {
    response = await request(draft);
    answer = await response.json();
  } catch {
    // The server may have it after all, so the next try must not count as a second log.
    return { trouble: "away", resend: false };
  }
  if (answer.code === "match_void" || answer.match === "void") return CALLED_OFF;
  if (response.ok) {
    noteHeld(draft, answer.id);
    return { state: answer.status, logId: answer.id, fault: answer.fault, matchStatus: answer.match, trouble: null };
  }
  if (response.status === 401 || answer.code === "form_expired") return { trouble: "signed-out" };
  if (response.status >= 500 || response.status === 429) return { trouble: "away" };
  // The server no longer knows the log, as after a restore. The phone still does.
  if (answer.code === "unknown_log") return { state: "ready" };
  return { state: "rejected", fault: answer.errors?.[0] ?? { message: answer.detail, path: "" }, trouble: null };
}

async function advance(draft) {
  const key = `${draft.match} ${draft.owner}`;
  if (inFlight.has(key)) return;
  inFlight.add(key);
  const changes = await changesFor(draft);
  inFlight.delete(key);
  const now = loadDraft(draft.owner, draft.match);
  if (now?.state !== draft.state || JSON.stringify(now.log) !== JSON.stringify(draft.log)) return;
  if (JSON.stringify({ ...now, ...changes }) !== JSON.stringify(now)) saveDraft({ ...now, ...changes });
  if (changes.state === "pending" && draft.state === "ready") setTimeout(flush, 400);
}

export function flush() {
  allDrafts().filter((draft) => isMine(draft) && ["ready", "pending", "waiting"].includes(draft.state)).forEach(advance);
}

/** A short label, its style, and a sentence. Nothing here says "received" until the server has. */
export function progressOf(draft) {
  if (draft.matchStatus === "void") return ["Called off", "void", "This match was called off, and counts for nothing."];
  if (draft.state === "editing") return ["On this phone", "on-phone", "It is not finished, and has not been sent."];
  if (draft.state === "ready") {
    const signedOut = draft.trouble === "signed-out" || !isMine(draft);
    const why = signedOut ? `Sign in as ${draft.owner} to send it.` : "It goes by itself when the server answers.";
    return ["On this phone", "on-phone", `Not sent yet. ${why}`];
  }
  if (draft.state === "rejected") return ["Needs mending", "rejected", draft.fault.message];
  if (draft.state === "waiting") return ["Received", "waiting", draft.fault.message];
  if (draft.state === "pending") return ["Received", "pending", "The server has it, and is checking it."];
  const next = { settled: "The result stands.", disputed: "Another report differs, so staff will rule." };
  return ["Received", "valid", `It is legal. ${next[draft.matchStatus] ?? "It counts once it is confirmed."}`];
}

flush();
setInterval(flush, EVERY_MS);
addEventListener("online", flush);
