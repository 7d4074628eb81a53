import { centre, type Spot } from "./viewport";

export interface Gestures {
  /** Carries what is at `from` to `to`, magnified by `zoom`. */
  move(from: Spot, to: Spot, zoom: number): void;
  home(): void;
  isHome(): boolean;
  point(at: Spot | undefined): void;
  pick(at: Spot): void;
}

export const zoomStep = 2;
const keyStep = 0.125;
const dragPixels = 4;
const wheelPixelsPerDoubling = 300;
const scrollSettlesMs = 400;

const arrows: Record<string, Spot> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

let lastScroll = -Infinity;
addEventListener("scroll", (event) => {
  lastScroll = event.timeStamp;
});

function spotOf(frame: HTMLElement, event: MouseEvent): Spot {
  const box = frame.getBoundingClientRect();
  return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}

const distance = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a: Spot, b: Spot): Spot => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Turns the mouse, fingers, the wheel and keys on a map's frame into gestures. */
export function listen(frame: HTMLElement, on: Gestures): void {
  listenToPointers(frame, on);
  listenToKeys(frame, on);
  frame.addEventListener(
    "wheel",
    (event) => {
      // The page scrolls on past a map that slides under the pointer, or that is showing all it has.
      const scrolling = event.timeStamp - lastScroll < scrollSettlesMs || (event.deltaY > 0 && on.isHome());
      if (scrolling && !event.ctrlKey) return;
      event.preventDefault();
      const at = spotOf(frame, event);
      on.move(at, at, 2 ** (-event.deltaY / wheelPixelsPerDoubling));
    },
    { passive: false },
  );
}

function listenToPointers(frame: HTMLElement, on: Gestures): void {
  const pressed = new Map<number, Spot>();
  let dragged = false;
  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, spotOf(frame, event));
    dragged = pressed.size > 1;
  });
  frame.addEventListener("pointermove", (event) => {
    const from = pressed.get(event.pointerId);
    const to = spotOf(frame, event);
    if (!from) return on.point(to);
    dragged ||= distance(from, to) * frame.clientWidth > dragPixels;
    if (!dragged) return;
    const other = [...pressed.values()].find((spot) => spot !== from);
    pressed.set(event.pointerId, to);
    on.point(undefined);
    if (other) on.move(between(from, other), between(to, other), distance(to, other) / distance(from, other));
    else on.move(from, to, 1);
  });
  frame.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && !dragged) on.pick(spotOf(frame, event));
  });
  frame.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  frame.addEventListener("pointerleave", () => on.point(undefined));
}

/** The arrows move a cursor, which pushes the map along when it reaches an edge. */
function listenToKeys(frame: HTMLElement, on: Gestures): void {
  let cursor = centre;
  frame.addEventListener("focus", () => frame.matches(":focus-visible") && on.point(cursor));
  frame.addEventListener("blur", () => on.point(undefined));
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = arrows[event.key];
    if (arrow) {
      const step = event.shiftKey ? 1 / frame.clientWidth : keyStep;
      const next = { x: cursor.x + arrow.x * step, y: cursor.y + arrow.y * step };
      if (Math.min(next.x, next.y) > 0 && Math.max(next.x, next.y) < 1) cursor = next;
      else on.move(next, cursor, 1);
    } else if (event.key === "+" || event.key === "=") on.move(cursor, cursor, zoomStep);
    else if (event.key === "-") on.move(cursor, cursor, 1 / zoomStep);
    else if (event.key === "0") on.home();
    else if (event.key === "Enter") on.pick(cursor);
    else return;
    event.preventDefault();
    on.point(cursor);
  });
}
