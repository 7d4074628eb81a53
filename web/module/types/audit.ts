import type { Arithmetic, ErrorClass, Format } from "./basics";
import type { SchemeUnder } from "./map";
import type { Case, Score } from "./report";

/** The most error that is accepted: in roundoffs if `normwise`, in steps of the worse part if `part`. */
export interface Tolerance {
  by: "normwise" | "part";
  limit: number;
}

export interface AuditRequest {
  /** What messages call the file. */
  file?: string;
  /** The dividend, the divisor and any results, by header name or by number from 1. */
  columns?: string[];
  /** For a file in which 1,234 could be either. */
  decimal?: "point" | "comma";
  /** The default is a typed file's own, else f32 and f64. */
  formats?: Format[];
  /** None stands for all that support the format. */
  schemes?: string[];
  arithmetic?: Arithmetic;
  tolerance?: Tolerance;
}

/** An audit in one format. Rows are numbered from 1, as an editor numbers the file's lines. */
export interface AuditReport {
  version: number;
  format: Format;
  arithmetic: Arithmetic;
  device: string;
  samples: number;
  /** Which columns were read as what. */
  columns: string;
  tolerance: Tolerance;
  /** Rows with an operand that overflowed or wholly vanished in the format. */
  lostRows: number;
  /** Columns of numbers that were left out of a file in which no results were found. */
  unread?: string[];
  notes: string[] | null;
  /** Best first. */
  schemes: AuditScore[];
  /** The cheapest scheme without a miss; empty if all have one, or rows were lost. */
  recommended: string;
  /** Present if the file holds results beside its operands. */
  results?: OwnResults;
}

export interface AuditScore extends Pick<Score, "name" | "normwise" | "worst"> {
  cost?: string;
  counts: Record<ErrorClass, number>;
  /** Rows outside the tolerance, and the first of them. */
  misses: number;
  rows: number[] | null;
  worstMiss?: Case;
}

export interface OwnResults extends AuditScore {
  /** The methods that give these very results on every row. */
  sameBits: SchemeUnder[] | null;
  closest?: SchemeUnder & { agreed: number; of: number };
}
