// Keeps the table's page fresh, and moves the view of the board. The page is complete without it.
// It must run in Chromium 68, the browser of a television from 2020.
"use strict";

const main = document.querySelector("main");
const root = document.documentElement;
root.classList.add("scripted");

// ---- Keeping in touch ----

const RETRY = 1000;
const PATIENCE = 20000;
let version = "";
let beat = 0;

// The server answers within a second, so many tabs can share the six connections that a browser allows.
function ask() {
  const request = new XMLHttpRequest();
  request.open("GET", `news?after=${version}`);
  request.timeout = PATIENCE;
  request.onloadend = () => {
    const isAnswered = request.status === 200;
    setTimeout(ask, isAnswered && !document.hidden ? 0 : RETRY);
    if (!isAnswered) return root.setAttribute("data-live", "no");
    if (request.responseText) show(request.responseText);
    version = request.getResponseHeader("Fizzle-Version");
    // Each change of this holds off the banner for a few seconds more. It comes last, so that any fault stops it.
    root.dataset.live = beat = 1 - beat;
  };
  request.send();
}

function show(body) {
  const fresh = document.createElement("main");
  fresh.innerHTML = body;
  if (jobsIn(fresh) !== jobsIn(main)) turns = 0;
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
  if (children.length === node.childNodes.length) {
    return [...node.childNodes].forEach((child, index) => mend(child, children[index]));
  }
  node.textContent = "";
  node.append(...children);
}

// ---- Nobody can scroll a television, so a list that is too long is shown a page at a time ----

const PAGE_TIME = 8000;
let turns = 0;
const jobsIn = (body) => (body.querySelector(".checklist") || {}).textContent;

// Shows only these of a box's items, and the headings that they come under.
function showOnly(box, items) {
  for (const part of box.querySelectorAll("li, .part")) part.hidden = !items.some((item) => part.contains(item));
}

function pagesOf(box, most) {
  const items = [...box.querySelectorAll("li")];
  const holds = (some) => {
    showOnly(box, some);
    return box.scrollHeight <= box.clientHeight + 1;
  };
  if (holds(items)) return [items];
  const pages = [];
  while (items.length && pages.length < most) {
    let count = 1;
    while (count < items.length && holds(items.slice(0, count + 1))) count += 1;
    pages.push(items.splice(0, count));
  }
  return pages;
}

function fit() {
  for (const box of main.querySelectorAll(".paged")) {
    const heading = box.querySelector("h2");
    box.classList.add("measured");
    const pages = pagesOf(box, Infinity);
    box.classList.toggle("measured", pages.length > 1);
    showOnly(box, pages[turns % pages.length]);
    heading.dataset.page = pages.length > 1 ? `Page ${(turns % pages.length) + 1} of ${pages.length}` : "";
  }
  for (const box of main.querySelectorAll(".rulings")) showOnly(box, pagesOf(box, 1)[0]);
}

setInterval(() => {
  turns += 1;
  if (main.querySelector(".measured")) fit();
}, PAGE_TIME);

// ---- The view of the board: a centre, and a scale in pixels to one unit of the drawing, in which a hex is 40 wide ----

const LARGEST = 5;
const LEGIBLE = 1.21; // The smallest text is then 9 pixels.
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
  const legible = Math.max(LEGIBLE, side / 860);
  const nearest = Math.max(1.4, side / 450); // A few hexes alone would not say where they are.
  const choices = board().dataset.frames.split(",").map(viewOf);
  const wanted = choices.find((choice) => choice.scale >= legible) || choices[choices.length - 1];
  return { ...wanted, scale: Math.min(wanted.scale, nearest) };
}

function draw(next) {
  view = next;
  const box = board().getBoundingClientRect();
  const [width, height] = [box.width / view.scale, box.height / view.scale];
  board().setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  board().classList.toggle("far", view.scale < LEGIBLE); // This hides the text that could not be read.
}

function aim({ glide = false } = {}) {
  cancelAnimationFrame(animation);
  document.body.classList.toggle("chosen", isChosen);
  if (!board() || !board().getBoundingClientRect().height) return;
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
    view[axis] + ((from || middle)[axis] - middle[axis]) / view.scale - ((to || middle)[axis] - middle[axis]) / scale;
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

ask();
