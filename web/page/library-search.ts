import type { Library, Scheme } from "../module/lab";
import { folded } from "./libraries";

const longestSearch = 100;

export interface Found {
  schemes: Scheme[];
  /** The libraries that were asked for, the likeliest first. */
  libraries: Library[];
  /** The name was whole, and not only the start of one. */
  isWhole: boolean;
  /** A version that was asked for and is none of these libraries'. */
  unknownVersion?: string;
}

/** The names that a library goes by. The start of an alias counts, so that "python" finds "python-3.11" too. */
function namesOf({ name, aliases }: Library): string[] {
  return [name, ...(aliases ?? []).flatMap((alias) => [alias, alias.split("-")[0] ?? ""])];
}

function byName(all: Scheme[], wanted: string): Found {
  const everyLibrary = all.flatMap((scheme) => scheme.libraries ?? []);
  const matching = (fits: (name: string) => boolean, isWhole: boolean): Found => {
    const libraries = [
      ...everyLibrary.filter((library) => library.aliases?.some(fits)),
      ...everyLibrary.filter((library) => namesOf(library).some(fits)),
      ...everyLibrary.filter((library) => library.serves?.some(fits)),
    ];
    const schemes = [
      ...all.filter(({ name }) => fits(name)),
      ...libraries.flatMap((library) => all.filter(({ name }) => name === library.scheme)),
      ...all.filter(({ name }) => name.split("-").some(fits)),
    ];
    return { schemes: [...new Set(schemes)], libraries: [...new Set(libraries)], isWhole };
  };
  const whole = matching((name) => folded(name) === wanted, true);
  return whole.schemes.length > 0 ? whole : matching((name) => folded(name).startsWith(wanted), false);
}

/** Finds schemes by their own names or their libraries', with or without a version. "Rust" does not find Thrust. */
export function searchLibraries(all: Scheme[], search: string): Found {
  const [, name = search, version] =
    search
      .trim()
      .slice(0, longestSearch)
      .match(/^(\D+?)[\s-]*v?(\d[\d.]*)$/i) ?? [];
  if (!folded(name)) return { schemes: all, libraries: [], isWhole: false };
  const found = byName(all, folded(name));
  if (!version) return found;
  const asked = version.split(".").filter(Boolean);
  const libraries = found.libraries.filter((library) => asked.every((n, i) => n === library.version.split(".")[i]));
  if (libraries.length === 0) return { ...found, unknownVersion: version };
  const schemes = found.schemes.filter((scheme) => libraries.some((library) => library.scheme === scheme.name));
  return { ...found, schemes, libraries };
}
