// Finds accesses to neighbouring fields, such as those of a uchar4 or a row of floats, where the lanes' addresses are far
// apart. Each would be a gather by itself, and together they are one access to a record of up to 16 bytes.
//
// The loads of a record are done at the first of them, so nothing between may change their address or their memory.
// The stores are done at the last, so they follow each other directly.

import { integerValue } from "../../ir/build.js";
import type { Body, Expression, Statement, StatementOf } from "../../ir/kernel.js";
import { sizeOf, type Type } from "../../ir/types.js";
import { bodiesOf, targetOf, variablesOf } from "../../ir/walk.js";
import { splitAddress } from "../addresses.js";
import { changes, threatsTo } from "../effects.js";
import type { Changeable } from "../flow.js";
import { expressionKeys } from "../inspect.js";
import type { Plan } from "./plan.js";
import { isIrregular } from "./shapes.js";
import { joinTerms, splitTerms, strideOf } from "./terms.js";

type Access = StatementOf<"load" | "store">;

export interface MemoryRecord {
  readonly name: string;
  /** In the order of the source, which for stores is that of their addresses. */
  readonly accesses: readonly Access[];
  /** The one at the record's own address. */
  readonly lowest: Access;
  readonly bytes: number;
}

export interface Field {
  readonly access: Access;
  readonly record: MemoryRecord;
  readonly offset: number;
}

/** Accesses of one size, by their constant distance from one address. */
interface Group {
  readonly members: Map<number, Access>;
  readonly dependencies: readonly Changeable[];
}

/** Up to this many elements from lane to lane, those of 4 or 8 bytes are loaded whole and permuted. */
const narrowStride = 4;

const typeOf = (access: Access): Type => (access.kind === "load" ? access.target : access.value).type;

/** Takes the constants out of an address, and out of each index that cannot wrap without being undefined. */
function splitConstant({ address, space }: Access, { rangeOf }: Plan): { base: Expression; bytes: number } {
  const outer = splitAddress(address);
  let bytes = Number(outer.bytes);
  const parts = splitTerms(outer.base);
  const terms = parts.terms.map(({ index, scale }) => {
    const added = index.kind === "binary" && index.operator === "add" ? integerValue(index.right) : undefined;
    const isBounded = index.type === "u32" && (space === "shared" || rangeOf(index).max < 0xffffffffn);
    if (index.kind !== "binary" || added === undefined || !(index.type === "i32" || isBounded)) return { index, scale };
    bytes += Number(BigInt.asIntN(32, added)) * scale;
    return { index: index.left, scale };
  });
  return { base: joinTerms({ root: parts.root, terms }), bytes };
}

/** The sizes of record that are faster than their fields one by one, largest first. */
function usefulSizes(access: Access, size: number, { gang }: Plan): readonly number[] {
  const stride = strideOf(splitTerms(access.address), gang);
  const sizes = (size < 4 ? [4, 2] : access.kind === "load" ? [16, 8] : [8]).filter((bytes) => bytes > size);
  if (stride !== undefined) {
    return sizes.filter((bytes) => Math.abs(stride) >= bytes && (size < 4 || Math.abs(stride) > narrowStride * size));
  }
  // An address that is computed often turns out to be consecutive.
  return isIrregular(gang.shapeOf(access.address)) ? sizes : sizes.filter((bytes) => bytes >= 4 * size);
}

function findGroups(body: Body, plan: Plan): readonly Group[] {
  const keyOf = expressionKeys();
  const groups: Group[] = [];
  const open = new Map<string, Group>();
  for (const statement of body) {
    if (bodiesOf(statement).length > 0) open.clear();
    let own: Group | undefined;
    if (
      (statement.kind === "load" || statement.kind === "store") &&
      !statement.volatile &&
      !plan.moved.has(statement)
    ) {
      const { base, bytes } = splitConstant(statement, plan);
      const key = statement.kind + sizeOf(typeOf(statement), plan.kernel.pointerSize) + keyOf(base);
      own = open.get(key);
      const isRising = (group: Group): boolean => [...group.members.keys()].every((earlier) => earlier < bytes);
      if (!own || own.members.has(bytes) || (statement.kind === "store" && !isRising(own))) {
        const dependencies = statement.kind === "load" ? [...variablesOf([base]), ...threatsTo(statement)] : [];
        groups.push((own = { members: new Map(), dependencies }));
        open.set(key, own);
      }
      own.members.set(bytes, statement);
    }
    const changed = new Set([targetOf(statement), ...changes(statement)]);
    for (const [key, group] of open) {
      const ends = key.startsWith("store") ? group !== own : group.dependencies.some((thing) => changed.has(thing));
      if (ends) open.delete(key);
    }
  }
  return groups;
}

function cutIntoRecords({ members }: Group, plan: Plan): readonly Field[] {
  const fields: Field[] = [];
  const inOrder = [...members.values()];
  let done = -Infinity;
  for (const [start, lowest] of [...members].sort(([a], [b]) => a - b)) {
    if (start < done) continue;
    const size = sizeOf(typeOf(lowest), plan.kernel.pointerSize);
    const within = (bytes: number): Access[] =>
      Array.from({ length: bytes / size }, (_, index) => members.get(start + index * size) ?? []).flat();
    const isWhole = (bytes: number): boolean =>
      within(bytes).filter((access) => !["bool", "ptr"].includes(typeOf(access))).length === bytes / size;
    const bytes = usefulSizes(lowest, size, plan).find(isWhole);
    if (bytes === undefined) continue;
    const accesses = within(bytes);
    const record = { name: "record", accesses: inOrder.filter((access) => accesses.includes(access)), lowest, bytes };
    fields.push(...accesses.map((access, index) => ({ access, record, offset: index * size })));
    done = start + bytes;
  }
  return fields;
}

/** The statements of a body itself that belong to a record. */
export function findRecords(body: Body, plan: Plan): ReadonlyMap<Statement, Field> {
  if (plan.layout.lanes === 1) return new Map();
  const fields = findGroups(body, plan).flatMap((group) => cutIntoRecords(group, plan));
  return new Map(fields.map((field) => [field.access, field]));
}
