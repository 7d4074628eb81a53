import type { App, Part } from "../app";
import type { ViewName } from "../state";
import { accuracyView } from "./accuracy";
import { auditView } from "./audit";
import { censusView } from "./census";
import { fractalView } from "./fractal";
import { inspectView } from "./inspect";
import { librariesView } from "./libraries";
import { mapView } from "./map";
import { probeView } from "./probe";
import { speedView } from "./speed";
import { surveyView } from "./survey";
import { tourView } from "./tour";

export const tabNames = ["Tour", "Map", "Inspect", "Rank", "Fractal", "Libraries", "Device"] as const;

interface View {
  title: string;
  tab: (typeof tabNames)[number];
  /** It studies division, or the device, whatever the state's subject. */
  fixedSubject?: true;
  make(app: App): Part;
}

/** Within a tab, the views stand in the order of `viewNames`. */
export const views: Record<ViewName, View> = {
  tour: { title: "Tour", tab: "Tour", make: tourView },
  map: { title: "Map", tab: "Map", make: mapView },
  inspect: { title: "Inspect", tab: "Inspect", make: inspectView },
  survey: { title: "Survey", tab: "Rank", make: surveyView },
  census: { title: "Census", tab: "Rank", fixedSubject: true, make: censusView },
  accuracy: { title: "Accuracy", tab: "Rank", make: accuracyView },
  audit: { title: "Audit", tab: "Rank", make: auditView },
  fractal: { title: "Fractal", tab: "Fractal", fixedSubject: true, make: fractalView },
  libraries: { title: "Libraries", tab: "Libraries", fixedSubject: true, make: librariesView },
  probe: { title: "Probe", tab: "Device", fixedSubject: true, make: probeView },
  speed: { title: "Speed", tab: "Device", make: speedView },
};
