// nvcc preprocesses a file twice, with `__CUDA_ARCH__` for the device and without it for the host. This merges the two
// results into one unit, declaration by declaration. What only one side has is kept. Of a function that both have, a
// device function or kernel is the device's, a host function is the host's, and a `__host__ __device__` one becomes
// `if (inDeviceCode()) { … } else { … }`. What one C++ program cannot hold both ways is refused.

import { Failure } from "../../../diagnostic.js";
import { type FunctionDeclaration, type Program, readDeviceVariables } from "../../../frontend/scan.js";
import { type Declaration, findSpecifier, flatten } from "../../../frontend/scan/declarations.js";
import { specifiers } from "../../../frontend/scan/declarators.js";
import type { Span, Syntax } from "../../../frontend/scan/syntax.js";
import { type Token, tokenize } from "../../../frontend/tokens.js";
import { printTokens } from "./print.js";
import { declaredNames, deviceSuffix, isHostVariable, renameDifferences, textOf } from "./rename.js";

export interface MergedSides {
  /** Preprocessed text that serves both sides. */
  readonly text: string;
  /** The device's side alone, with the names that its declarations have in `text`. */
  readonly device: Program;
}

export function mergeSides(host: Program, original: Program): MergedSides {
  const device = renameDifferences(host, original);
  return { text: printTokens(new Merger(host, device).mergeScope(host.topLevel, device.topLevel)), device };
}

class Merger {
  private readonly sides: ReadonlyMap<number, FunctionDeclaration["runsOn"]>;
  /** Where the device does not see one of these, it must not be there to win an overload. */
  private readonly deviceFunctionsOfHost: ReadonlySet<number>;

  constructor(
    private readonly host: Program,
    private readonly device: Program,
  ) {
    this.sides = new Map(device.functions.map(({ start, runsOn }) => [start, runsOn]));
    const deviceFunctions = host.functions.filter(({ runsOn, isMember }) => runsOn === "device" && !isMember);
    this.deviceFunctionsOfHost = new Set(deviceFunctions.map(({ start }) => start));
  }

  /** What only the device has goes after the last declaration before it that both have. */
  mergeScope(onHost: readonly Declaration[], onDevice: readonly Declaration[]): Token[] {
    const positions = new Map<string, number[]>();
    onHost.forEach((declaration, position) => {
      const key = keyOf(this.host.syntax, declaration);
      positions.set(key, [...(positions.get(key) ?? []), position]);
    });
    const merged = onHost.map((each) => (this.deviceFunctionsOfHost.has(each.start) ? [] : slice(this.host, each)));
    const added = new Map<number, Token[][]>();
    let last = -1;
    for (const declaration of onDevice) {
      const position = positions.get(keyOf(this.device.syntax, declaration))?.shift() ?? -1;
      const twin = onHost[position];
      if (twin) merged[position] = this.merge(twin, declaration);
      else added.set(last, [...(added.get(last) ?? []), slice(this.device, declaration)]);
      last = Math.max(last, position);
    }
    const after = (position: number): Token[] => added.get(position)?.flat() ?? [];
    return [after(-1), ...merged.flatMap((tokens, position) => [tokens, after(position)])].flat();
  }

  private merge(onHost: Declaration, onDevice: Declaration): Token[] {
    if (this.areEqual(onHost, onDevice)) return slice(this.host, onHost);
    if (onHost.kind === "function") return this.mergeFunction(onHost, onDevice);
    if (isHostVariable(this.device.syntax, onDevice)) return slice(this.host, onHost);
    if (onHost.body === undefined || onDevice.body === undefined) return slice(this.device, onDevice);
    if (onHost.kind === "class" && !this.haveOneLayout(onHost, onDevice)) {
      const sides = flatten(onDevice.members).flatMap(({ start }) => this.sides.get(start) ?? []);
      if (sides.length > 0 && sides.every((side) => side === "device")) return slice(this.device, onDevice);
      throw this.refusal(onHost, "the data or constants of this class");
    }
    return this.withInside(onHost, onHost.body, this.mergeScope(onHost.members, onDevice.members));
  }

  private haveOneLayout(onHost: Declaration, onDevice: Declaration): boolean {
    const { syntax } = this.device;
    const known = new Set(onHost.members.map((member) => textOf(this.host.syntax, member)));
    const taken = new Set(onHost.members.flatMap((member) => declaredNames(this.host.syntax, member)));
    const fits = (member: Declaration): boolean => {
      if (known.has(textOf(syntax, member))) return true;
      const takesNoRoom = ["static", "typedef", "using", "enum"].some(
        (word) => syntax.find(member, word) !== undefined,
      );
      return declaredNames(syntax, member).every((name) => takesNoRoom && !taken.has(name.replace(deviceSuffix, "")));
    };
    const header = ({ start, head }: Declaration): Span => ({ start, end: head });
    return this.areEqual(header(onHost), header(onDevice)) && onDevice.members.every(fits);
  }

  private mergeFunction(onHost: Declaration, onDevice: Declaration): Token[] {
    const side = this.sides.get(onDevice.start);
    if (side === "device") return slice(this.device, onDevice);
    if (onHost.body === undefined || onDevice.body === undefined) return slice(this.host, onHost);
    if (side === "host") return this.mergeLambdas(onHost, onDevice);
    const [hostInitializers, deviceInitializers] = [
      initializers(this.host, onHost),
      initializers(this.device, onDevice),
    ];
    if (!this.areEqual(hostInitializers, deviceInitializers))
      throw this.refusal(onHost, "this constructor's initialisers");
    const head = slice(this.host, { start: onHost.start, end: onHost.body });
    if (side === "kernel") return [...head, ...slice(this.device, { start: onDevice.body, end: onDevice.end })];
    const isConstexpr = findSpecifier(this.host.syntax, onHost, "constexpr") !== undefined;
    const inside = this.choiceOfBodies(onHost.body, onDevice.body, isConstexpr);
    return this.withInside(onHost, onHost.body, inside);
  }

  /** A host function is the host's, but for the bodies of its device lambdas. */
  private mergeLambdas(onHost: Declaration, onDevice: Declaration): Token[] {
    const lambdasOf = ({ deviceBodies }: Program, { start, end }: Span): number[] =>
      deviceBodies.filter((body) => start < body && body < end);
    const { syntax } = this.host;
    const twins = lambdasOf(this.device, onDevice);
    const parts: Token[][] = [];
    let start = onHost.start;
    for (const body of lambdasOf(this.host, onHost)) {
      const index = twins.findIndex((twin) => this.device.syntax.at(twin).line === syntax.at(body).line);
      const [twin] = index < 0 ? [] : twins.splice(index, 1);
      if (twin === undefined) continue;
      const qualifier = syntax.findAll({ start, end: body }, "__device__").at(-1) ?? body;
      const runsOnHost = [qualifier - 1, qualifier + 1].some((index) => syntax.text(index) === "__host__");
      const inside = runsOnHost
        ? this.choiceOfBodies(body, twin, false)
        : slice(this.device, this.device.syntax.inside(twin));
      parts.push(slice(this.host, { start, end: body + 1 }), inside);
      start = syntax.partner(body);
    }
    return [...parts.flat(), ...slice(this.host, { start, end: onHost.end })];
  }

  /** The statements that run one body on the host and the other on the device. */
  private choiceOfBodies(onHost: number, onDevice: number, isConstexpr: boolean): Token[] {
    const [hostBlock, deviceBlock] = [block(this.host, onHost), block(this.device, onDevice)];
    if (this.areEqual(hostBlock, deviceBlock)) return slice(this.host, this.host.syntax.inside(onHost));
    const { file, line, system, library } = this.host.syntax.at(onHost);
    const written = (text: string): Token[] =>
      tokenize(text).map((token) => ({ ...token, file, line, system, library }));
    return [
      ...written(`if (${isConstexpr ? "!__builtin_is_constant_evaluated() && " : ""}::__cupbop::inDeviceCode())`),
      ...slice(this.device, deviceBlock),
      ...written("else"),
      ...slice(this.host, hostBlock),
    ];
  }

  /** The host's declaration, with other tokens between its braces. */
  private withInside({ start, end }: Span, body: number, inside: readonly Token[]): Token[] {
    const close = this.host.syntax.partner(body);
    return [...slice(this.host, { start, end: body + 1 }), ...inside, ...slice(this.host, { start: close, end })];
  }

  private areEqual(onHost: Span, onDevice: Span): boolean {
    const length = onHost.end - onHost.start;
    if (length !== onDevice.end - onDevice.start) return false;
    for (let i = 0; i < length; i++) {
      if (this.host.syntax.text(onHost.start + i) !== this.device.syntax.text(onDevice.start + i)) return false;
    }
    return true;
  }

  private refusal(declaration: Declaration, what: string): Failure {
    return new Failure(`__CUDA_ARCH__ changes ${what}, which host and device code must share here`, {
      location: this.host.syntax.at(declaration.head),
      advice: "Test __CUDA_ARCH__ only inside functions, or around whole functions and constants.",
    });
  }
}

function slice({ syntax }: Program, { start, end }: Span): Token[] {
  return syntax.tokens.slice(start, end);
}

function block({ syntax }: Program, open: number): Span {
  return { start: open, end: syntax.next(open) };
}

/** What follows the colon of a constructor; empty for any other function. */
function initializers({ syntax }: Pick<Program, "syntax">, { parameters, body, end }: Declaration): Span {
  const limit = body ?? end;
  return { start: syntax.find({ start: parameters ?? limit, end: limit }, ":") ?? limit, end: limit };
}

/** Equal for the two sides' forms of one declaration, whatever qualifiers and bodies they have. */
function keyOf(syntax: Syntax, declaration: Declaration): string {
  const { kind, start, head, body } = declaration;
  const isRenamed = declaredNames(syntax, declaration).some((name) => name.endsWith(deviceSuffix));
  const isVariable = readDeviceVariables(syntax, declaration) !== undefined || isHostVariable(syntax, declaration);
  if (isVariable && !isRenamed) return declaredNames(syntax, declaration).join();
  if (kind === "other" || isRenamed) return textOf(syntax, declaration);
  if (kind === "namespace") return `${syntax.at(start).file}:${syntax.at(start).line}`;

  const key: string[] = [];
  const end = kind === "function" ? initializers({ syntax }, declaration).start : (body ?? declaration.end);
  for (let i = kind === "function" ? start : head; i < end; i = Math.max(i + 1, syntax.afterAttribute(i))) {
    const text = syntax.text(i);
    const isDecoration =
      syntax.afterAttribute(i) > i || (specifiers.has(text) && text !== "const" && text !== "volatile");
    if (!isDecoration) key.push(text.replace(deviceSuffix, ""));
  }
  return key.join(" ");
}
