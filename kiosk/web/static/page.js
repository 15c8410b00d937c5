// Keeps the page in step with the table, and sends what is tapped. The table decides the rest.

import { blocks as boardBlocks } from "./board.js";
import { html } from "./elements.js";
import { blocks as formBlocks } from "./forms.js";

const BLOCKS = { ...boardBlocks, ...formBlocks };
const RETRY_MS = 1000, SILENCE_MS = 20000, MESSAGE_MS = 6000, SETTLING_MS = 400;
const byId = (id) => document.getElementById(id);
let page = { tabs: [], offline: "Reconnecting…" }, stream, timer, messageTimer;
let isSending = false, sentAt = -Infinity;

const path = () => location.hash.slice(1) || "/";
const query = (more = {}) => new URLSearchParams({ path: path(), ...more });

// The name outlasts the table's secret, so that a regular sits down again with one tap.
function remembered(name) {
  try {
    if (name) localStorage.setItem("name", name);
    return localStorage.getItem("name") ?? "";
  } catch {
    return "";
  }
}

function say(words, isBad = false) {
  Object.assign(byId("message"), { textContent: words ?? "", className: isBad ? "bad" : "" });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(say, MESSAGE_MS * (isBad ? 2 : 1));
}

// A block that has not changed is left alone, with whatever has been typed into it.
function showBlocks(blocks) {
  const main = byId("blocks"), old = new Map([...main.children].map((child) => [child.source, child]));
  const wanted = blocks.map((block) => {
    const source = JSON.stringify(block), kept = old.get(source);
    old.delete(source);
    return kept ?? Object.assign(BLOCKS[block.type](block, table), { source });
  });
  [...main.children].filter((child) => !wanted.includes(child)).forEach((child) => child.remove());
  wanted.forEach((child, place) => main.children[place] === child || main.insertBefore(child, main.children[place]));
  const name = main.querySelector("[name=own-name]");
  if (name && !name.defaultValue) name.defaultValue = remembered();
}

function show(next) {
  if (next.is_my_turn && !page.is_my_turn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  if (JSON.stringify(next.tabs) !== JSON.stringify(page.tabs)) {
    byId("tabs").replaceChildren(...next.tabs.map(([text, to, isOpen]) =>
      html("a", { href: `#${to}`, "aria-current": isOpen && "page" }, text)));
  }
  if (next.aloud !== page.aloud) byId("aloud").textContent = next.aloud;
  page = next;
  remembered(page.name);
  document.documentElement.lang = page.language;
  document.title = byId("title").textContent = page.title;
  document.body.classList.toggle("my-turn", page.is_my_turn);
  showBlocks(page.blocks);
}

function showConnection(words) {
  Object.assign(byId("connection"), { textContent: words, hidden: !words });
  byId("blocks").classList.toggle("stale", Boolean(words));
}

function later(milliseconds, work = connect) {
  clearTimeout(timer);
  timer = setTimeout(work, milliseconds);
}

// A stream does not say why it failed, so the page is asked for by itself.
async function findOutWhy() {
  stream.close();
  const reply = await fetch(`/page?${query()}`).then((answer) => answer.json()).catch(() => ({}));
  if (reply.status === 404) location.hash = "/";
  if (reply.status === 403) {
    clearTimeout(timer);
    showConnection("");
    show({ ...page, ...reply.page });
  } else {
    showConnection(reply.page ? "" : page.offline);
    later(RETRY_MS);
  }
}

function connect() {
  stream?.close();
  stream = new EventSource(`/events?${query()}`);
  stream.onerror = findOutWhy;
  stream.addEventListener("ping", () => later(SILENCE_MS));
  stream.onmessage = (event) => {
    later(SILENCE_MS);
    showConnection("");
    show(JSON.parse(event.data));
  };
  later(SILENCE_MS);
}

async function post(route, details, body) {
  const answer = await fetch(`${route}?${query({ ticket: page.ticket, ...details })}`, { method: "POST", body })
    .then((response) => response.json()).catch(() => ({ message: page.offline }));
  page.ticket = answer.ticket ?? page.ticket;
  say(answer.message, answer.status !== 200);
  if (answer.go) location.hash = answer.go;
  return answer.status === 200;
}

// The second tap of a double tap may land on whatever key has taken the first one's place.
async function alone(work) {
  if (isSending || performance.now() - sentAt < SETTLING_MS) return false;
  isSending = true;
  sentAt = performance.now();
  byId("blocks").setAttribute("aria-busy", "true");
  try {
    return await work();
  } finally {
    isSending = false;
    setTimeout(() => byId("blocks").removeAttribute("aria-busy"), sentAt + SETTLING_MS - performance.now());
  }
}

const table = {
  act: (key, fields) => alone(() => post("/act", {}, JSON.stringify({ key, fields }))),
  upload: (key, files, field) => alone(async () => {
    for (const file of files) {
      if (file.size > field.most) return say(`${file.name}: ${field.hint}`, true);
      if (!await post("/upload", { key, name: file.name }, file)) return false;
    }
    return true;
  }),
};

history.replaceState(null, "", `/${location.hash}`);
addEventListener("hashchange", () => {
  showBlocks([]);
  connect();
});
addEventListener("online", connect);
// A phone drops the stream of a page in the background without saying so.
document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
