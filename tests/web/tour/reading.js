// Runs in the page, and reads what is on show: the open dialog, or else the whole page.

const onShow = () => document.querySelector("dialog[open]") ?? document.body;

function textNodes() {
  const walker = document.createTreeWalker(onShow(), NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  // Without scripts there is no catalogue, so that one sentence stays English.
  return nodes.filter((node) => node.data.trim() && !node.parentElement.closest("noscript"));
}

/** All that a player could see or hear. */
window.allTexts = () => [
  document.title,
  ...textNodes().map((node) => node.data),
  ...[onShow(), ...onShow().querySelectorAll("*")].flatMap((element) =>
    ["aria-label", "title", "alt", "placeholder"].flatMap((name) => element.getAttribute(name) ?? []),
  ),
];

/** What leaves the screen, leaves its box, is cut off, or lies on other words. */
window.misfits = async () => {
  await document.fonts.ready;
  const found = new Set();
  const sticksOut = (box, from) => box.left < from.left - 1 || box.right > from.right + 1;
  const screen = { left: 0, right: document.documentElement.clientWidth };
  if (document.documentElement.scrollWidth > screen.right) found.add("the page scrolls sideways");
  for (const part of onShow().querySelectorAll(".dialog-body"))
    if (part.scrollWidth > part.clientWidth) found.add("the dialog scrolls sideways");

  const lines = textNodes().flatMap((node) => {
    const range = document.createRange();
    range.selectNode(node);
    const parent = node.parentElement;
    // A member's name can be of any length, and a zoomed board shows only a part.
    const mayBeCut = parent.closest(".person bdi, #board:has(.rulers > *)");
    const counts = parent.checkVisibility({ visibilityProperty: true }) && !mayBeCut;
    return counts ? [...range.getClientRects()].map((box) => ({ node, box })) : [];
  });
  for (const { node, box } of lines) {
    if (sticksOut(box, screen)) found.add(`off the screen: ${node.data}`);
    for (let holder = node.parentElement; holder; holder = holder.parentElement) {
      if (!holder.matches("a, button, h1, p, li, td, th, dt, svg, .card")) continue;
      const room = holder.getBoundingClientRect();
      const middle = (box.top + box.bottom) / 2;
      if (sticksOut(box, room) || middle < room.top || middle > room.bottom)
        found.add(`out of its ${holder.localName}: ${node.data}`);
    }
  }
  const words = lines.filter(({ node }) => /\S{3}/.test(node.data));
  for (const [n, { node, box }] of words.entries()) {
    for (const { node: otherNode, box: other } of words.slice(0, n)) {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      if (across > 1 && down > box.height / 2) found.add(`${node.data} lies on ${otherNode.data}`);
    }
  }
  return [...found];
};
