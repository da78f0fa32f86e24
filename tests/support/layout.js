// Lists the text on a page that is too small, broken, clipped, covered or overprinted. `least` has the smallest sizes in pixels.
(least) => {
  const faults = [], lines = [];
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - .5 && b.top < a.bottom - .5;
  const holds = (a, b) => a.left <= b.left + 1 && b.right <= a.right + 1 && a.top <= b.top + 1 && b.bottom <= a.bottom + 1;
  const cards = [...document.querySelectorAll("svg .unit, svg .disabled, svg .destroyed, svg .tray")]
    .map((card) => [card, card.getBoundingClientRect()]);

  function checkClipping(line, parent) {
    for (let outer = parent; outer; outer = outer.parentElement) {
      if (outer.matches(".map")) return; // It can be moved, so it always ends somewhere.
      if (outer !== document.body && getComputedStyle(outer).overflow === "visible") continue;
      if (outer.matches("svg.board[data-frames]")) return;
      if (!holds(outer.getBoundingClientRect(), line)) faults.push(`clipped: ${line.words}`);
    }
  }

  // Returns whether the text is a hex's number under a tray, which has its own caption there.
  function checkCovering(line, parent) {
    for (const [card, box] of cards) {
      if (card.ownerSVGElement !== parent.ownerSVGElement || !meet(line, box)) continue;
      if (card.matches(".tray") && parent.closest(".numbers") && holds(box, line)) return true;
      const isOnIt = card.compareDocumentPosition(parent) & Node.DOCUMENT_POSITION_FOLLOWING
        && card.parentElement.contains(parent) && holds(box, line);
      if (!isOnIt) faults.push(`across a counter: ${line.words}`);
    }
  }

  const texts = document.createTreeWalker(document.querySelector("main") || document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement, range = new Range();
    if (!text.data.trim()) continue;
    for (const word of text.data.matchAll(/\b[a-z]{2,16}\b/gi)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
    }
    range.selectNode(text);
    const isDrawn = parent instanceof SVGTextElement;
    const size = parseFloat(getComputedStyle(parent).fontSize) * (isDrawn ? parent.getScreenCTM()?.d : 1);
    const view = parent.closest("svg.board[data-frames]")?.getBoundingClientRect();
    for (const { left, right, top, bottom } of isDrawn ? parent.getClientRects() : range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const line = { words: text.data, left, right, top: middle - size * .35, bottom: middle + size * .35 };
      if (right - left < 1 || (view && !holds(view, line)) || (isDrawn && checkCovering(line, parent))) continue;
      const kind = isDrawn ? "drawn" : parent.closest(".checklist") ? "checklist" : "text";
      if (size < least[kind]) faults.push(`${size.toFixed(1)} px: ${text.data}`);
      checkClipping(line, parent);
      if (view && document.elementFromPoint((left + right) / 2, middle)?.closest(".zoom")) continue;
      for (const other of lines) if (meet(line, other)) faults.push(`overlap: ${line.words} and ${other.words}`);
      lines.push(line);
    }
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("it scrolls sideways");
  return lines.length ? faults : ["no text"];
}
