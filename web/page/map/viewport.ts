import type { Viewport } from "../../module/lab";

/** A point of a picture: from 0 at the left and top to 1 at the right and bottom. */
export interface Spot {
  x: number;
  y: number;
}

export const centre: Spot = { x: 0.5, y: 0.5 };

/** The viewport in which what was at `from` is at `to`, magnified by `zoom`. */
export function moved(view: Viewport, from: Spot, to: Spot, zoom: number): Viewport {
  const width = view.right - view.left;
  const height = view.top - view.bottom;
  const left = view.left + (from.x - to.x / zoom) * width;
  const top = view.top - (from.y - to.y / zoom) * height;
  return { left, right: left + width / zoom, bottom: top - height / zoom, top };
}

/** Slides a viewport back inside `bounds`; null if it would fill them. */
export function within(view: Viewport, bounds: Viewport): Viewport | null {
  if (view.right - view.left >= bounds.right - bounds.left) return null;
  const dx = Math.max(0, bounds.left - view.left) + Math.min(0, bounds.right - view.right);
  const dy = Math.max(0, bounds.bottom - view.bottom) + Math.min(0, bounds.top - view.top);
  return { left: view.left + dx, right: view.right + dx, bottom: view.bottom + dy, top: view.top + dy };
}

/** Whether a viewport's edges are finite and can still be told apart. */
export function isUsable({ left, right, bottom, top }: Viewport): boolean {
  const apart = (low: number, high: number) =>
    Number.isFinite(high - low) && high - low > 64 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high));
  return apart(left, right) && apart(bottom, top);
}

/** The CSS transform that puts a picture of `drawn` in its place in a frame that shows `view`. */
export function placement(drawn: Viewport, view: Viewport): string {
  const width = view.right - view.left;
  const height = view.top - view.bottom;
  const shift = `${(100 * (drawn.left - view.left)) / width}%, ${(100 * (view.top - drawn.top)) / height}%`;
  return `translate(${shift}) scale(${(drawn.right - drawn.left) / width}, ${(drawn.top - drawn.bottom) / height})`;
}
