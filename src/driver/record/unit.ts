// What `--record` adds to a translated unit: a mark at each launch that says where it is written, and at the end a
// description of the unit's kernels and variables. An object thus carries its own types into whatever links it.

import { quoteText } from "../../backend/cpp/syntax.js";
import { describeUnit, type KernelToDescribe } from "../../diff/describe.js";
import { readUnit } from "../../frontend/cpp/index.js";
import type { Program } from "../../frontend/scan.js";
import { parameters } from "../../frontend/scan/declarators.js";
import { applyEdits, type Edit, insertAfter, insertBefore } from "../../transform/source/edit.js";
import { type KernelInstance, withStub } from "../../transform/source/instances.js";
import type { Target } from "../options.js";
import type { Toolchain } from "../toolchain.js";
import type { ScannedSource } from "../unit-source.js";

/** The source's text with its edits and the marks. */
export function markLaunches({ text, program: { syntax, launches } }: ScannedSource, edits: readonly Edit[]): string {
  const marks = launches.flatMap(({ kernel, closing }) => [
    insertBefore(syntax.at(kernel.start), "(::__cupbop_launch_site(__FILE__, __LINE__), "),
    insertAfter(syntax.at(syntax.partner(closing.end)), ")"),
  ]);
  return `#include <cupbop/record.h>\n${applyEdits(text, [...edits, ...marks])}`;
}

export async function printDescription(
  { program }: ScannedSource,
  instances: readonly KernelInstance[],
  target: Target,
  toolchain: Toolchain,
): Promise<string> {
  if (!program.syntax.balanced) return "";
  const { syntax, deviceVariables } = program;
  const kernels = instances.map((instance) => toDescribe(program, instance));
  const variables = deviceVariables.flatMap(({ declaration, declarators }) =>
    declarators.map(({ name }) => [...declaration.namespaces.filter(Boolean), syntax.spell(name)].join("::")),
  );
  const description = { target, ...describeUnit(await readUnit(syntax.tokens, toolchain), kernels, variables) };
  const ties = instances.map((instance, index) => {
    const name = `__cupbop_described_${index}`;
    const call = (stub: string): string =>
      `::__cupbop_describe_kernel(::__cupbop_unit, ${index}, (const void*)${stub})`;
    return withStub(program, instance, name, (stub) => `static const bool ${name} = ${call(stub)};`);
  });
  const unit = `static const unsigned __cupbop_unit = ::__cupbop_describe_unit(${quoteText(JSON.stringify(description))});`;
  return ["", '# 1 "<description for the recorder>" 3', unit, ...ties, ""].join("\n");
}

function toDescribe({ syntax }: Program, { name, definition, symbol }: KernelInstance): KernelToDescribe {
  const { file, line } = syntax.at(definition.qualifier);
  const parameterNames = parameters(syntax, definition.parameters).map((each) => syntax.spell(each.name));
  return { name, file, line, token: definition.qualifier, instantiation: symbol?.demangled, parameterNames };
}
