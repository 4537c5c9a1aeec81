// Sizes, alignments and offsets by the Itanium C++ ABI, which g++, clang++ and nvcc follow: empty bases take no room,
// a derived class reuses the tail padding of a base that is not plain data, and a bit-field never straddles a unit of
// its declared type. The host compiler checks each result (layout-checks.ts).

import { Unsupported } from "../../../diagnostic.js";
import { readConstant } from "../semantics/constants.js";
import { isPlainData } from "../semantics/special-members.js";
import type { Declaration } from "../syntax/scan.js";
import { arithmeticSize, scalarOf } from "./arithmetic.js";
import { contentsOf } from "./classes.js";
import { declaredType } from "./declarators.js";
import type { Class, Contents, Layout, Subobject } from "./entities.js";
import { enumContentsOf } from "./enums.js";
import { isFunction } from "./functions.js";
import { outsideSubstitution, Reader, refuse, reject, type Site } from "./scope.js";
import { type Attributes, noAttributes, readAttributes } from "./specifiers.js";
import { classOf, classType, type CType, innermostElement } from "./types.js";

export function sizeOf(type: CType, site: Site): number {
  const { model } = site.scope.program;
  switch (type.kind) {
    case "class":
      return layoutOf(type.class, site).size;
    case "array":
      return typeof type.length === "number"
        ? type.length * sizeOf(type.element, site)
        : reject(site, "an array has no length");
    case "enum":
      return sizeOf(enumContentsOf(type.enum).underlying, site);
    case "void":
    case "function":
      return reject(site, `${type.kind} has no size`);
    default:
      return scalarOf(type, model) === "ptr" ? model.pointerSize : arithmeticSize(type, model);
  }
}

export function alignmentOf(type: CType, site: Site): number {
  const element = innermostElement(type);
  return element.kind === "class" ? layoutOf(element.class, site).alignment : sizeOf(element, site);
}

export function layoutOf(of: Class, site: Site): Layout {
  if (of.layout === "pending") refuse(site, `it needs the layout of '${of.name}' inside that class`);
  if (of.layout) return of.layout;
  const contents = contentsOf(of, site);
  of.layout = "pending";
  try {
    const layout = outsideSubstitution(site, () => layOut(of, contents));
    site.scope.program.laidOut.push(of);
    return (of.layout = layout);
  } finally {
    if (of.layout === "pending") delete of.layout;
  }
}

const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

interface Member extends Omit<Subobject, "offset" | "bits"> {
  readonly alignment: number;
  readonly isPacked?: boolean;
  readonly width?: number | undefined;
}

export function dataMembersOf({ members }: Contents): Declaration[] {
  const isData = (member: Declaration): boolean => member.kind === "object" && !member.modifiers.has("static");
  return members.declarations.filter((member) => isData(member) && !isFunction(members, member));
}

function membersOf(of: Class, contents: Contents): Member[] {
  if (of.captures) return of.captures.map((capture) => ({ ...capture, isBase: false, alignment: 0 }));
  const { members } = contents;
  for (const { kind, modifiers, at } of members.declarations) {
    if (modifiers.has("virtual")) refuse({ scope: members, at }, `it uses '${of.name}', which has virtual functions`);
    if (kind === "unreadable") refuse({ scope: members, at }, `a member of '${of.name}' could not be read`);
  }
  const bases = contents.bases.map((base) => ({ name: "", type: classType(base.class), isBase: true, alignment: 0 }));
  const fields = dataMembersOf(contents).map((declaration): Member => {
    const { colon } = declaration;
    const declared = declaredType(members, declaration);
    const width = colon === undefined ? undefined : readWidth(new Reader(members, colon + 1), declared.alignment);
    return { ...declared, isBase: false, declaration, width };
  });
  return [...bases, ...fields];
}

function readWidth(reader: Reader, alignment: number): number {
  const { value } = readConstant(reader);
  if (alignment > 0 || reader.text === "__attribute__") refuse(reader, "it uses a bit-field that has attributes");
  return Number(value);
}

function attributesOf(of: Class, { declaration, members }: Contents): Attributes {
  const attributes = noAttributes();
  if (of.captures) return attributes;
  readAttributes(new Reader(members, declaration.declarator + 1), attributes);
  readAttributes(new Reader(members, members.program.source.after(declaration.body ?? 0)), attributes);
  return attributes;
}

/** The empty classes that start where an object of this type starts. Two of one class may not share an address. */
function leadingEmptyClasses(type: CType, site: Site): Class[] {
  const of = classOf(innermostElement(type));
  if (!of) return [];
  const { isEmpty, subobjects } = layoutOf(of, site);
  const inner = subobjects.flatMap((subobject) =>
    subobject.offset === 0 ? leadingEmptyClasses(subobject.type, site) : [],
  );
  return isEmpty ? [of, ...inner] : inner;
}

function layOut(of: Class, contents: Contents): Layout {
  const { source } = of.scope.program;
  const site = { scope: contents.members, at: contents.declaration.at };
  const attributes = attributesOf(of, contents);
  const packing = attributes.isPacked ? 1 : source.packingAt(site.at);
  const isUnion = source.text(contents.declaration.declarator) === "union";
  const subobjects: Subobject[] = [];
  const emptyAtStart = new Set<Class>();
  let alignment = Math.max(1, attributes.alignment);
  let usedBits = 0;
  let extent = 0;

  for (const { alignment: requested, isPacked, width, name, type, isBase, declaration } of membersOf(of, contents)) {
    const natural = Math.max(requested, alignmentOf(type, site));
    if (natural > (isPacked ? 1 : packing)) throw new Unsupported(`it uses '${of.name}', which is packed`);
    const base = isBase && type.kind === "class" ? layoutOf(type.class, site) : undefined;
    const size = type.kind === "array" && type.length === undefined ? 0 : sizeOf(type, site);
    const from = isUnion || base?.isEmpty ? 0 : usedBits;
    const subobject = { name, type, isBase, declaration };
    if (width === undefined) {
      let offset = roundUp(from / 8, natural);
      const empties = leadingEmptyClasses(type, site);
      if (offset === 0 && !isUnion && empties.some((empty) => emptyAtStart.has(empty))) {
        if (isBase) refuse(site, `it uses '${of.name}', which has the same empty base twice`);
        offset = natural;
      }
      if (offset === 0) empties.forEach((empty) => emptyAtStart.add(empty));
      subobjects.push({ ...subobject, offset });
      usedBits = Math.max(usedBits, (offset + (base?.dataSize ?? size)) * 8);
      extent = Math.max(extent, offset + size);
    } else {
      const unit = size * 8;
      if (width > unit) refuse(site, `a bit-field of '${of.name}' is wider than its type`);
      // Any packing, however loose, lets a bit-field straddle its units. No static_assert could check where it lies.
      if ((isPacked || packing < Infinity) && (from % unit) + width > unit)
        throw new Unsupported(`it uses '${of.name}', which is packed`);
      const start = width === 0 || (from % unit) + width > unit ? roundUp(from, unit) : from;
      usedBits = Math.max(usedBits, start + width);
      if (!name) continue;
      subobjects.push({ ...subobject, offset: Math.floor(start / unit) * size, bits: { shift: start % unit, width } });
    }
    alignment = Math.max(alignment, natural);
  }

  const used = Math.ceil(usedBits / 8);
  const isEmpty = used === 0;
  const size = roundUp(Math.max(used, extent, 1), alignment);
  const dataSize = isEmpty || !isPlainData(of, subobjects, site) ? used : size;
  return { size, dataSize, alignment, isEmpty, isUnion, subobjects };
}

/** The bases and anonymous members that lead from a class down to `inner`. */
export function pathTo(outer: Class, inner: Class, site: Site): Subobject[] | undefined {
  if (outer === inner) return [];
  const [path, other] = layoutOf(outer, site).subobjects.flatMap((subobject) => {
    const rest = !subobject.name && subobject.type.kind === "class" && pathTo(subobject.type.class, inner, site);
    return rest ? [[subobject, ...rest]] : [];
  });
  if (other) refuse(site, `'${inner.name}' is a base of '${outer.name}' more than once`);
  return path;
}
