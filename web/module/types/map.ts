import type { Arithmetic, Format, Uint64 } from "./basics";

/** A two-dimensional family of operands. */
export type MapView = "magnitudes" | "plane" | "parts";

/** A rectangle in a view's own coordinates, which are linear across the picture. */
export interface Viewport {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Says which operands each pixel stands for. */
export interface Scene {
  format: Format;
  view?: MapView;
  vary?: "divisor" | "dividend";
  fixed?: string;
  viewport?: Viewport;
  width?: number;
  height?: number;
  seed?: Uint64;
}

export interface Tick {
  /** From 0 at the left or bottom to 1 at the right or top. */
  at: number;
  text: string;
  /** A superscript that follows the text. */
  power?: string;
}

export interface Axis {
  label: string;
  ticks: Tick[] | null;
}

export interface Layout {
  scene: Scene & { viewport: Viewport; width: number; height: number };
  home: Viewport;
  caption: string;
  x: Axis;
  y: Axis;
}

export interface LegendEntry {
  name: string;
  meaning: string;
  /** `#rrggbb` for a light page, and for a dark one. */
  light: string;
  dark: string;
  count: number;
  share: number;
}

export interface SchemeUnder {
  /** A scheme's name, or that of a library that ships it. */
  scheme: string;
  arithmetic?: Arithmetic;
}

/** Asks for an error map or, with `against`, for the map of where two methods disagree. */
export interface MapRequest extends SchemeUnder {
  scene: Scene;
  against?: SchemeUnder;
  dark?: boolean;
}

export interface DrawnMap extends Layout {
  legend: LegendEntry[];
  /** The share of the judged pixels where the scheme fails or, with `against`, where the two disagree. */
  flagged: number;
  /** All the pixels but those of special operands. */
  judged: number;
  /** Only in a picture of a function's values, which judges nothing: the colours of evenly spaced phases, from 0. */
  wheel?: string[];
  /** Where a picture of the plane was computed, which may not be on the lab's device; and what it was judged against. */
  device?: string;
  reference?: string;
  /** The caller's, to show or close. */
  picture: ImageBitmap;
}
