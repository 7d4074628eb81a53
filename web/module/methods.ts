import type { TypedArrays } from "./arguments";
import type { CodeRequest, EditorCalls, LabCalls, Layout, PaintedMap } from "./types/page";

/** What travels beside a request's JSON. A list is the one that `classify` gives, and then any buffers for results. */
interface Sent extends Record<"divide" | "evaluate" | "evaluateInto" | "reduce" | "explainValues", unknown[]> {
  adopt: GPUDevice;
  addScheme: Blob;
  audit: Blob;
  misses: Blob;
}

interface Painted {
  /** The caller's, to show or close. */
  picture: ImageBitmap;
}

/** What travels beside a result's JSON. */
type Received = Record<"divide" | "evaluate" | "reduce", TypedArrays> & Record<"map" | "drawNewton", Painted>;

type WithAttachments<Calls> = {
  [Name in keyof Calls]: Calls[Name] & {
    attachment: Name extends keyof Sent ? Sent[Name] : never;
    result: Name extends keyof Received ? Received[Name] : unknown;
  };
};

export type LabMethods = WithAttachments<LabCalls>;
export type EditorMethods = WithAttachments<EditorCalls>;

/** What a map and a picture of the plane have in common, and what only some have. */
export type DrawnMap = Layout &
  Painted &
  Pick<PaintedMap, "legend" | "flagged" | "judged" | "wheel" | "device"> & { reference?: string };

export type Language = CodeRequest["language"];
