type Term = Element | string;

function node(tag: string, ...children: Term[]): Element {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

function token(text: string): Element {
  if (text.endsWith("²")) return node("msup", token(text.slice(0, -1)), node("mn", "2"));
  if (/\p{L}/u.test(text)) return node("mi", text);
  if (/\d/.test(text)) return node("mn", text);
  const operator = node(text === "|" || text === "/" ? "mi" : "mo", text);
  operator.setAttribute("stretchy", "false");
  return operator;
}

/** In text, each letter is a variable, and ² squares the letter before it. */
function row(...terms: Term[]): Element {
  const tokens = (text: string) => text.match(/\p{L}²?|[\d.]+|\S/gu)?.map(token) ?? [];
  return node("mrow", ...terms.flatMap((term) => (typeof term === "string" ? tokens(term) : term)));
}

export function over(numerator: string, denominator: string): Element {
  return node("mfrac", row(numerator), row(denominator));
}

/** A formula within a sentence. */
export function math(...terms: Term[]): Element {
  return node("math", row(...terms));
}

/** A formula on a line of its own. */
export function display(...terms: Term[]): Element {
  const element = math(...terms);
  element.setAttribute("display", "block");
  return element;
}
