// Reads `asm("text" : outputs : inputs : clobbers)`, and writes a block of C++ that does the same:
//
//     asm("popc.b32 %0, %1;" : "=r"(n) : "r"(x))
//     { auto& __output0 = (n); unsigned __operand0 = 0; unsigned __operand1 = (unsigned)(x);
//       __operand0 = ::__popc(__operand1); ::__cupbop::ptx::assign(__output0, __operand0); }

import { type Span, type Syntax, words } from "../../../frontend/scan/syntax.js";
import { translateInstruction } from "./instructions.js";
import { type Registers, operandName } from "./registers.js";
import { type PtxStatement, parsePtx } from "./syntax.js";
import { type PtxType, UnsupportedPtx, spell } from "./types.js";

interface Operand {
  readonly constraint: string;
  readonly expression: string;
}

/** Its span takes in the semicolon. */
export interface AsmStatement extends Span {
  readonly text: string;
  readonly operands: readonly Operand[];
  readonly clobbersMemory: boolean;
}

const qualifiers = words("volatile inline");
const escapes: Readonly<Record<string, string>> = { n: "\n", t: " ", r: " ", "\n": "" };

export function readAsmStatement(syntax: Syntax, start: number): AsmStatement | undefined {
  let open = start + 1;
  while (qualifiers.has(syntax.text(open))) open++;
  const end = syntax.next(open);
  const isLabel = syntax.isWord(start - 1) && !["else", "do"].includes(syntax.text(start - 1));
  if (syntax.text(open) !== "(" || syntax.text(end) !== ";" || isLabel) return undefined;

  const [template, outputs, inputs, clobbers] = sectionsOf(syntax, syntax.inside(open));
  const operands = [outputs, inputs].flatMap((section) => (section ? readOperands(syntax, section) : []));
  const text = textOf(syntax, template);
  // Only a statement with a colon gives `%` a meaning.
  const substituted = text.replace(/%(%|=|\d+)/g, (_, what: string) =>
    what === "%" ? "%" : what === "=" ? "0" : operandName(what),
  );
  const clobbersMemory = textOf(syntax, clobbers).includes("memory");
  return { start, end: end + 1, text: outputs ? substituted : text, operands, clobbersMemory };
}

function sectionsOf(syntax: Syntax, { start, end }: Span): Span[] {
  const sections: Span[] = [];
  let from = start;
  for (let i = start; i < end; i = syntax.next(i)) {
    if (syntax.text(i) !== ":" && syntax.text(i) !== "::") continue;
    sections.push({ start: from, end: i });
    if (syntax.text(i) === "::") sections.push({ start: i, end: i });
    from = i + 1;
  }
  return [...sections, { start: from, end }];
}

function readOperands(syntax: Syntax, section: Span): Operand[] {
  return syntax.split(section).map(({ start, end }) => {
    const open = syntax.partner(end - 1);
    return { constraint: textOf(syntax, { start, end: open }), expression: syntax.spell({ start: open, end }) };
  });
}

/** What the string literals of a span say. */
function textOf(syntax: Syntax, span: Span | undefined): string {
  const literals = syntax.tokens.slice(span?.start ?? 0, span?.end ?? 0).filter(({ kind }) => kind === "string");
  const unquote = (literal: string): string =>
    /^R"([^(]*)\((.*)\)\1"$/s.exec(literal)?.[2] ??
    literal.slice(1, -1).replace(/\\(.)/gs, (_, escaped: string) => escapes[escaped] ?? escaped);
  return literals.map(({ text }) => unquote(text)).join("");
}

const constraintTypes = new Map<string, PtxType>([
  ["h", "u16"],
  ["r", "u32"],
  ["l", "u64"],
  ["f", "f32"],
  ["d", "f64"],
  ["n", "s64"],
]);

function bind(
  { constraint, expression }: Operand,
  index: number,
): { type: PtxType; code: string; before: string; after: string } {
  const type = constraintTypes.get(constraint.replace(/^[=+]&?/, ""));
  if (type === undefined) throw new UnsupportedPtx(`the constraint '${constraint}'`);
  const [code, output] = [`__operand${index}`, `__output${index}`];
  const declare = (value: string): string =>
    `${spell(type)} ${code} __attribute__((__unused__)) = (${spell(type)})${value};`;
  if (!/^[=+]/.test(constraint)) return { type, code, before: declare(expression), after: "" };
  const before = `auto& ${output} = ${expression}; ${declare(constraint.startsWith("+") ? output : "0")}`;
  return { type, code, before, after: `::__cupbop::ptx::assign(${output}, ${code});` };
}

/** The contents of the block, but for the variables that `registers` has made. Throws `UnsupportedPtx`. */
export function translateAsmStatement(statement: AsmStatement, registers: Registers): string {
  const operands = statement.operands.map(bind);
  registers.startStatement(statement.start, operands);
  const parts = parsePtx(statement.text);
  const labelFor = (name: string): string => {
    const index = parts.findIndex((part) => part.kind === "label" && part.name === name);
    if (index < 0) throw new UnsupportedPtx(`a branch to '${name}', outside its own statement`);
    return `__label${statement.start}_${index}`;
  };
  const body = parts.map((part) => translatePart(part, registers, labelFor));
  // A statement with no instructions is there to keep the compiler from moving accesses across it.
  const barrier = parts.length === 0 && statement.clobbersMemory ? ["::__threadfence_block();"] : [];
  const all = [...operands.map(({ before }) => before), ...body, ...barrier, ...operands.map(({ after }) => after)];
  return all.filter((text) => text !== "").join(" ");
}

function translatePart(part: PtxStatement, registers: Registers, labelFor: (name: string) => string): string {
  switch (part.kind) {
    case "open":
      registers.openScope();
      return "";
    case "close":
      registers.closeScope();
      return "";
    case "registers":
      for (const name of part.names) registers.declare(name, part.type);
      return "";
    case "label":
      return `${labelFor(part.name)}: __attribute__((__unused__));`;
    case "instruction": {
      const isBranch = part.words[0] === "bra";
      const code = isBranch ? `goto ${labelFor(part.operands[0] ?? "")};` : translateInstruction(part, registers);
      return part.guard === undefined ? code : `if (${registers.read(part.guard, "pred")}) { ${code} }`;
    }
  }
}
