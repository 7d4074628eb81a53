import type { App, Part } from "../app";
import type { ViewName } from "../state";
import { auditView } from "./audit";
import { censusView } from "./census";
import { editorView } from "./editor";
import { fractalView } from "./fractal";
import { inspectorView } from "./inspector";
import { mapsView } from "./maps";
import { picturesView } from "./pictures";
import { probeView } from "./probe";
import { schemesView } from "./schemes";
import { speedView } from "./speed";
import { surveyView } from "./survey";
import { tourView } from "./tour";
import { ulpsView } from "./ulps";

export const sections = ["Learn", "Division", "Functions", "Your GPU"] as const;

interface View {
  title: string;
  section: (typeof sections)[number];
  make(app: App): Part;
}

/** Within a section, the tabs stand in the order of `viewNames`. */
export const views: Record<ViewName, View> = {
  tour: { title: "Tour", section: "Learn", make: tourView },
  maps: { title: "Maps", section: "Division", make: mapsView },
  inspector: { title: "Inspector", section: "Division", make: inspectorView },
  survey: { title: "Survey", section: "Division", make: surveyView },
  census: { title: "Census", section: "Division", make: censusView },
  audit: { title: "Audit", section: "Division", make: auditView },
  schemes: { title: "Schemes", section: "Division", make: schemesView },
  editor: { title: "Editor", section: "Division", make: editorView },
  fractal: { title: "Fractal", section: "Division", make: fractalView },
  pictures: { title: "Pictures", section: "Functions", make: picturesView },
  ulps: { title: "Accuracy", section: "Functions", make: ulpsView },
  probe: { title: "Probe", section: "Your GPU", make: probeView },
  speed: { title: "Speed", section: "Your GPU", make: speedView },
};
