// Runs in the page, and plays it. One call for each step is several times quicker than Playwright's
// own gestures, and the tour is taken in six languages. The other tests use real gestures.

async function until(find, what) {
  for (const deadline = performance.now() + 30_000; performance.now() < deadline; ) {
    const found = find();
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, 5));
  }
  throw new Error(`The page never showed ${what}`);
}

const visible = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());

window.tour = {
  sees: (selector) => until(() => visible(selector).length, selector),

  async press(label) {
    const named = (it) => it.ariaLabel === label || [...it.childNodes].some(({ data }) => data === label);
    (await until(() => visible("button").findLast(named), label)).click();
  },

  async go(address) {
    const before = document.querySelector("#board");
    location.hash = address;
    await until(() => visible("#board").some((board) => board !== before), address);
  },

  drag(cells) {
    const point = (type, cell) => {
      const { x, y, width } = document.getElementById(cell).getBoundingClientRect();
      const at = { clientX: x + width / 2, clientY: y + width / 2, pointerId: 1 };
      document.querySelector("#board").dispatchEvent(new PointerEvent(type, at));
    };
    for (const [n, cell] of cells.entries()) point(n ? "pointermove" : "pointerdown", cell);
    point("pointerup", cells.at(-1));
  },
};
