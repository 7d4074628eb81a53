/** Version 1 drew this beside the other forms of sqrt. */
export const sqrtByAtan =
  "x = re(z); y = im(z); r = sqrt(sqrt(x*x + y*y)); t = atan(y/x)/2; complex(r*cos(t), r*sin(t))";

const renamedViews = new Map([
  ["maps", "map"],
  ["inspector", "inspect"],
  ["schemes", "libraries"],
]);

/**
 * Turns the settings of a link of version 1 into those of version 2. Version 1 had no subject: three of its views each
 * had settings that said what they showed. The defaults here are its own, and must never change.
 */
export function fromVersion1(settings: URLSearchParams): void {
  const take = (name: string, usual: string) => {
    const value = settings.getAll(name).at(-1) ?? usual;
    settings.delete(name);
    return value;
  };
  const set = (changes: Record<string, string>) => {
    for (const [name, value] of Object.entries(changes)) settings.set(name, value);
  };
  const view = take("view", "maps");
  const [measured, pictured] = [take("function", "sin"), take("pictured", "sqrt")];
  const [axes, plane] = [take("axes", "linear"), take("plane", "")];
  const [point, exponent] = [take("point", "-1.5+0.02i"), take("exponent", "1.5+0.5i")];
  if (settings.get("vary") === "divisor") settings.delete("vary");
  if (view === "ulps") set({ view: "accuracy", subject: measured });
  else if (view === "editor") {
    const schemes = `yours,${settings.get("base") ?? "smith"}`;
    set({ view: "map", drawer: "editor", schemes, against: "" });
  } else if (view === "pictures") {
    for (const ofDivision of ["viewport", "vary", "against", "tier"]) settings.delete(ofDivision);
    set({
      view: "map",
      subject: `c${pictured}`,
      picture: "both",
      map: axes === "logarithmic" ? "whole" : "plane",
      at: pictured === "pow" ? `z=${point};w=${exponent.trim() || "1.5+0.5i"}` : `z=${point}`,
      ...(pictured === "sqrt" && { also: sqrtByAtan }),
      ...(plane && { viewport: plane }),
    });
  } else set({ view: renamedViews.get(view) ?? view });
}
