// The chat page. Every text is added as a text node, so none is ever read as markup.

const NOTICE_POLL_MS = 4000;
const TIMEOUT_MS = 30000;
const GREETING = "/start";
const LINK = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]»])/;
const FAILURES = {
  401: "Esta página precisa de cookies. Permita-os e volte a abri-la.",
  409: "Não consigo retomar esta conversa. Escolha «Recomeçar».",
  422: "Não consegui ler essa mensagem. Escreva-a de outra forma.",
  429: "São muitas mensagens seguidas. Aguarde um momento.",
};
const FINAL = [401, 409, 422];

const log = document.getElementById("log");
const status = document.getElementById("status");
const input = document.getElementById("message");

let pollFailed = false;
let lastTask = Promise.resolve();

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function link(href, text, className = "") {
  return element("a", { href, className, target: "_blank", rel: "noopener noreferrer" }, text);
}

function bubble(className, speaker, ...content) {
  const label = element("span", { className: "unseen" }, `${speaker}: `);
  return log.appendChild(element("p", { className }, label, ...content));
}

function showUser(text) {
  const pressed = [...document.querySelectorAll("[data-payload]")].find(
    (button) => button.dataset.payload === text,
  );
  log.querySelectorAll(".buttons").forEach((row) => row.remove());
  if (text === GREETING) return;
  bubble("bubble user", "Eu", pressed?.textContent ?? text).scrollIntoView();
}

function showBot({ text, buttons = [], pin }) {
  const parts = text.split(LINK).map((part, index) => (index % 2 ? link(part, part) : part));
  if (pin) {
    const place = `mlat=${pin.latitude}&mlon=${pin.longitude}&zoom=17`;
    parts.push(link(`https://www.openstreetmap.org/?${place}`, "Ver no mapa", "map"));
  }
  const shown = bubble("bubble bot", document.title, ...parts);
  if (buttons.length) log.append(element("div", { className: "buttons" }, ...buttons.map(choice)));
  return shown;
}

function choice({ title, payload }) {
  const button = element("button", { type: "button" }, title);
  button.dataset.payload = payload;
  return button;
}

// Scrolls to the start of the reply, so that a long answer is read from its first line.
function showReply(messages) {
  messages.map(showBot)[0]?.scrollIntoView();
}

function setStatus(className, ...content) {
  status.className = `column ${className}`;
  status.replaceChildren(...content);
}

async function call(path, body = {}) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw response;
  return response.json();
}

// Calls until it works or cannot. A message keeps its id, so a retry never makes a second turn.
async function insist(path, body) {
  for (;;) {
    setStatus("", "Um momento…");
    try {
      const result = await call(path, body);
      setStatus("");
      return result;
    } catch (failure) {
      const cause = FAILURES[failure.status] ?? "Não obtive resposta do servidor.";
      setStatus("failed", cause, " ");
      if (FINAL.includes(failure.status)) return [];
      const retry = status.appendChild(element("button", { type: "button" }, "Tentar de novo"));
      retry.scrollIntoView();
      await new Promise((resolve) => (retry.onclick = input.form.onsubmit = resolve));
      input.focus();
    }
  }
}

function enqueue(task) {
  lastTask = lastTask.then(task);
}

async function converse(message) {
  showUser(message);
  const message_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  showReply(await insist("/chat/messages", { message, message_id }));
}

function showHistory(history) {
  log.replaceChildren();
  for (const { text, messages } of history) {
    if (text) showUser(text);
    showReply(messages);
  }
}

// A poll that failed may have taken a notice, which is then in the history.
async function showNotices() {
  try {
    if (pollFailed) showHistory(await call("/chat/session"));
    showReply(await call("/chat/notices"));
    pollFailed = false;
  } catch {
    pollFailed = true;
  }
}

function pollNotices() {
  enqueue(async () => {
    if (!document.hidden) await showNotices();
    setTimeout(pollNotices, NOTICE_POLL_MS);
  });
}

async function resume() {
  const history = await insist("/chat/session");
  showHistory(history);
  if (!history.length) await converse(GREETING);
}

document.addEventListener("click", ({ target, detail, pointerType }) => {
  const payload = target.dataset?.payload;
  // A reply can arrive within a double click, and put "Confirmar" under the pointer.
  if (!payload || detail > 1) return;
  if (log.contains(target)) target.parentNode.inert = true;
  if (pointerType !== "touch") input.focus(); // on a phone that would open the keyboard
  enqueue(() => converse(payload));
});

input.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const message = input.value.trim();
  input.value = "";
  input.focus();
  if (message) enqueue(() => converse(message));
});

enqueue(resume);
pollNotices();
