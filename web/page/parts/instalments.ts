import type { Report } from "../../module/lab";
import type { App } from "../app";
import type { Plan, WorkOptions } from "./job";
import { fullReport } from "./report";

type Count = (instalment: { until: number; resume?: string }, options: WorkOptions) => Promise<Report>;

const instalmentMs = 500;

/** Has a survey or a census counted in stretches, the `first` of so many samples, so that a stop loses only the one under way. */
export function inInstalments(app: App, key: string, first: number, count: Count): Plan {
  let sofar: Report | undefined;
  return {
    key,
    resumes: true,
    async work(options, keep) {
      let quickest = Infinity;
      for (let step = first; ; ) {
        const start = performance.now();
        const report = await count(
          { until: (sofar?.samples ?? 0) + step, resume: sofar?.partial?.checkpoint },
          options,
        );
        const draw = () => fullReport(app, report);
        if (!report.partial) return draw;
        sofar = report;
        keep(draw);
        // Each instalment has a fixed cost, which the quickest bounds, and which should stay a small part of it.
        const took = performance.now() - start;
        quickest = Math.min(quickest, took);
        if (took < Math.max(instalmentMs, 4 * quickest)) step *= took < instalmentMs / 4 ? 4 : 2;
      }
    },
  };
}
