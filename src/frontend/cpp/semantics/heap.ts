// `new`, `delete` and destructors that are called by name. Only the standard allocation functions are known. An array of
// objects with destructors is left to fibers, since the compiler hides its length in front of it.

import { readPointerOperators } from "../symbols/declarators.js";
import { alignmentOf, sizeOf } from "../symbols/layout.js";
import { lookUpMember } from "../symbols/lookup.js";
import { type Reader, refuse, type Site } from "../symbols/scope.js";
import { readSpecifiers } from "../symbols/specifiers.js";
import { classOf, type CType, decay, innermostElement, pointerTo, sizeType, voidType } from "../symbols/types.js";
import { afterAngles } from "../syntax/skip.js";
import { addressTerm, convert, valueOf } from "./conversions.js";
import { readInitialized } from "./declarations.js";
import { readArguments, readExpression } from "./expressions.js";
import { isTrivial } from "./special-members.js";
import { materialize, prvalue, type Term } from "./tree.js";

/** What the standard `operator new` promises. */
const heapAlignment = 16;

/** Refuses a type that the standard `operator new` and `operator delete` do not serve by themselves. */
function requireStandardAllocation(site: Site, type: CType, isArray: boolean): void {
  const { global, program } = site.scope;
  const owner = classOf(innermostElement(type));
  for (const name of ["operatornew", "operatornew[]", "operatordelete", "operatordelete[]"]) {
    const isReplaced = global.named(name).some(({ at }) => program.source.location(at));
    if (isReplaced || (owner && lookUpMember(owner, site, name)))
      refuse(site, "it has its own 'operator new' or 'delete'");
  }
  if (isArray && !isTrivial(type, "destroy", site))
    refuse(site, "it has an array of objects with destructors on the heap");
  if (alignmentOf(type, site) > heapAlignment)
    refuse(site, `it has an object aligned to more than ${heapAlignment} bytes on the heap`);
}

function readPlacement(reader: Reader): Term | undefined {
  const { site } = reader;
  if (reader.text !== "(") return undefined;
  const [place, other] = readArguments(reader);
  if (!place || other || decay(place.type).kind !== "pointer")
    refuse(site, "it gives 'new' something other than an address");
  return convert(site, place, pointerTo(voidType));
}

function readCount(reader: Reader): Term | undefined {
  if (!reader.accept("[")) return undefined;
  const count = convert(reader.site, readExpression(reader), sizeType);
  reader.expect("]");
  const hasValues = reader.text === "{" && reader.peek() !== "}";
  if (reader.text === "[" || hasValues) refuse(reader, "it gives 'new' an array with rows or with values");
  return count;
}

/** Reads from after `new`. */
export function readNew(reader: Reader): Term {
  const { site } = reader;
  const place = readPlacement(reader);
  const written = readPointerOperators(reader, readSpecifiers(reader).type);
  const count = readCount(reader);
  const { type, value } = readInitialized(reader, written);
  if (type.kind === "array") refuse(site, "it gives 'new' an array with rows or with values");
  requireStandardAllocation(site, type, count !== undefined);
  return { kind: "new", ...prvalue(pointerTo(type)), object: type, size: sizeOf(type, site), place, count, value };
}

const ending = (site: Site, name: string, pointer: Term): Term => ({
  kind: "builtin",
  ...prvalue(voidType),
  name,
  arguments: [pointer],
  site,
});

export function deletion(site: Site, operand: Term, isArray: boolean): Term {
  const pointer = valueOf(site, operand);
  if (pointer.type.kind !== "pointer" || pointer.type.target.kind === "void")
    refuse(site, "it deletes something other than a pointer to an object");
  requireStandardAllocation(site, pointer.type.target, isArray);
  return ending(site, "(delete)", pointer);
}

/** Reads `~T()`. The name is taken to be that of the object's own type, unless that has bases. */
export function readDestructorCall(reader: Reader, object: Term): Term {
  const { site, source } = reader;
  const owner = classOf(object.type);
  reader.expect("~");
  if (reader.next() !== owner?.name && owner?.contents?.bases.length)
    refuse(site, "it may call a base's destructor by name");
  if (reader.text === "<") reader.at = afterAngles(source, reader.at) ?? reader.unexpected();
  reader.expect("(");
  reader.expect(")");
  return ending(site, "(destroy)", addressTerm(materialize(object)));
}
