// Keeps the table's page fresh, and moves the view of the board. The page is complete without it.
"use strict";

const main = document.querySelector("main");
const lost = document.querySelector("#lost");
document.documentElement.classList.add("scripted");

// ---- Keeping in touch ----

const RETRY = 2000;
const SILENCE = 25000; // The server says that it is alive every 10 seconds.
let source = null;
let timer = 0;

function connect() {
  source?.close();
  source = new EventSource("events");
  source.onmessage = (event) => {
    heard();
    show(event.data);
  };
  source.addEventListener("alive", heard);
  source.onerror = () => {
    source.close();
    lost.hidden = false;
    wait(RETRY);
  };
  wait(SILENCE);
}

function heard() {
  lost.hidden = true;
  wait(SILENCE);
}

// Connects again after so many milliseconds, unless the server is heard from first.
function wait(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    lost.hidden = false;
    connect();
  }, delay);
}

function show(body) {
  const fresh = document.createElement("main");
  fresh.innerHTML = body;
  mend(main, fresh);
  fit();
  aim({ glide: true });
}

// Makes a node like a fresh one, and leaves alone whatever is the same, such as thousands of hexes.
function mend(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  const isAlike =
    node instanceof Element &&
    node.nodeName === fresh.nodeName &&
    node.getAttribute("data-key") === fresh.getAttribute("data-key");
  if (!isAlike) return node.replaceWith(fresh);
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const children = [...fresh.childNodes];
  if (children.length !== node.childNodes.length) return node.replaceChildren(...children);
  [...node.childNodes].forEach((child, index) => mend(child, children[index]));
}

// Nobody can scroll a television, so a long checklist is set smaller until it fits.
function fit() {
  const checklist = main.querySelector(".checklist");
  const set = (size) => document.body.style.setProperty("--fit", size);
  set(1);
  for (let size = 0.96; size > 0.4 && checklist.scrollHeight > checklist.clientHeight + 1; size -= 0.04) set(size);
}

// ---- The view of the board: a centre, and a scale in pixels to one unit of the drawing, in which a hex is 40 wide ----

const LARGEST = 5;
const GLIDE = 450;
let view = null;
let isChosen = false; // Whether the viewer has moved the view, which then stays where it is put.
let animation = 0;

const board = () => main.querySelector(".board");
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// Returns the view that just holds a frame.
function viewOf(frame) {
  const [left, top, width, height] = frame.split(" ").map(Number);
  const box = board().getBoundingClientRect();
  const scale = Math.min(box.width / width, box.height / height);
  return { x: left + width / 2, y: top + height / 2, scale, width, height };
}

function keptOnTheBoard({ x, y, scale }) {
  const whole = viewOf(board().dataset.whole);
  const box = board().getBoundingClientRect();
  scale = clamp(scale, whole.scale, Math.max(LARGEST, whole.scale));
  const across = Math.max(0, whole.width - box.width / scale) / 2;
  const down = Math.max(0, whole.height - box.height / scale) / 2;
  return { x: clamp(x, whole.x - across, whole.x + across), y: clamp(y, whole.y - down, whole.y + down), scale };
}

function viewOfTheAction() {
  const box = board().getBoundingClientRect();
  const side = Math.min(box.width, box.height);
  const legible = Math.max(1.1, side / 860);
  const nearest = Math.max(1.3, side / 450); // A few hexes alone would not say where they are.
  const choices = board().dataset.frames.split(",").map(viewOf);
  const wanted = choices.find((choice) => choice.scale >= legible) ?? choices.at(-1);
  return { ...wanted, scale: Math.min(wanted.scale, nearest) };
}

function draw(next) {
  view = next;
  const box = board().getBoundingClientRect();
  const [width, height] = [box.width / view.scale, box.height / view.scale];
  board().setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
}

function aim({ glide = false } = {}) {
  cancelAnimationFrame(animation);
  document.body.classList.toggle("chosen", isChosen);
  if (!board()?.getBoundingClientRect().height) return;
  const from = view;
  const to = keptOnTheBoard(isChosen ? view : viewOfTheAction());
  const isStill = document.hidden || matchMedia("(prefers-reduced-motion)").matches;
  if (!glide || !from || isStill || ["x", "y", "scale"].every((key) => from[key] === to[key])) return draw(to);
  const began = performance.now();
  const step = () => {
    const done = Math.min(1, (performance.now() - began) / GLIDE);
    const between = (key) => to[key] + (from[key] - to[key]) * (1 - done) ** 3;
    draw({ x: between("x"), y: between("y"), scale: between("scale") });
    if (done < 1) animation = requestAnimationFrame(step);
  };
  step();
}

// Zooms by a factor, and brings what was at one point of the screen to another.
function move(factor, from, to) {
  const box = board().getBoundingClientRect();
  const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  const { scale } = keptOnTheBoard({ ...view, scale: view.scale * factor });
  const along = (axis) =>
    view[axis] + ((from ?? middle)[axis] - middle[axis]) / view.scale - ((to ?? middle)[axis] - middle[axis]) / scale;
  view = { x: along("x"), y: along("y"), scale };
  isChosen = true;
  aim();
}

const pointers = new Map();

function grip() {
  const [first, second = first] = pointers.values();
  const spread = Math.hypot(first.x - second.x, first.y - second.y);
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
}

main.addEventListener("pointerdown", (event) => {
  if (event.target.closest(".board") && event.button === 0) pointers.set(event.pointerId, { x: event.x, y: event.y });
});
addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !board()) return;
  // Until the view is the viewer's own, a tap leaves it alone, and one finger going up or down scrolls the page.
  const [across, down] = [Math.abs(event.x - last.x), Math.abs(event.y - last.y)];
  const isDrag = event.pointerType === "touch" ? across > 12 && across > down : across + down > 4;
  if (!isChosen && pointers.size === 1 && !isDrag) return;
  const before = grip();
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  const after = grip();
  move(before.spread && after.spread ? after.spread / before.spread : 1, before, after);
});
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, (event) => pointers.delete(event.pointerId));
}
// Two fingers on the board zoom it, and never scroll the page.
main.addEventListener("touchmove", (event) => pointers.size > 1 && event.preventDefault(), { passive: false });
main.addEventListener(
  "wheel",
  (event) => {
    if (!event.target.closest(".board")) return;
    event.preventDefault();
    move(2 ** (-clamp(event.deltaY, -100, 100) / 300), event, event);
  },
  { passive: false },
);
main.addEventListener("click", (event) => {
  const zoom = event.target.dataset.zoom;
  if (zoom === "follow") {
    isChosen = false;
    aim({ glide: true });
  } else if (zoom) {
    move(zoom === "in" ? 1.5 : 1 / 1.5);
  }
});

addEventListener("resize", () => {
  fit();
  aim();
});
// A phone that has slept may hold a connection that is dead.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);

fit();
aim();
connect();
