// The front end by itself, on sources that need no header: data models, layout checks and limits.

import { expect, test } from "vitest";
import { lowerKernel, readUnit } from "../../src/frontend/cpp/index.js";
import { tokenize } from "../../src/frontend/tokens.js";
import { validate } from "../../src/ir/validate.js";
import { statementsOf } from "../../src/ir/walk.js";

async function lower(text, model = { pointerSize: 8, longSize: 8 }) {
  const tokens = tokenize(text, "main.cu");
  const lowered = lowerKernel(await readUnit(tokens, model), {
    token: tokens.findIndex(({ text }) => text === "__global__"),
  });
  validate(lowered.kernel);
  return lowered;
}

const storedBy = ({ kernel }) =>
  statementsOf(kernel.body).flatMap((each) => (each.kind === "store" ? Number(each.value.value) : []));

test("the data model decides sizes, conversions and the sign of char", async () => {
  const text = `struct S { char c; long l; void* p; };
    __global__ void k(int* out) { out[0] = sizeof(S); out[1] = -1L < 1u; out[2] = '\\xff'; }`;
  expect(storedBy(await lower(text))).toEqual([24, 1, -1]);
  expect(storedBy(await lower(text, { pointerSize: 4, longSize: 4, charIsSigned: false }))).toEqual([12, 0, 255]);
});

test("a bit-field that has been counted up is promoted by its width, as nvcc and g++ have it", async () => {
  const text = "struct S { unsigned n : 4; }; __global__ void k(int* out, S s) { *out = decltype(s.n++ + 0)(-1) < 0; }";
  expect(storedBy(await lower(text)).at(-1)).toBe(1);
});

test("layout checks cover the classes that can be named at the end of the unit", async () => {
  const { layoutChecks } = await lower(`
    namespace n { template <class T, int N> struct Row { char c; T v[N]; }; }
    typedef struct { short a, b; } Unnamed;
    class Outer { struct Hidden { int h; }; public: Hidden hidden; };
    __global__ void k(n::Row<Unnamed*, 2> row, Unnamed u, Outer o) { struct Local { int l; } local; }`);
  expect(layoutChecks.map(({ expression, value }) => `${expression} ${value}`).toSorted()).toEqual(
    [
      "sizeof(::n::Row<::Unnamed*, 2>) 24",
      "alignof(::n::Row<::Unnamed*, 2>) 8",
      "__builtin_offsetof(::n::Row<::Unnamed*, 2>, v) 8",
      "sizeof(::Unnamed) 4",
      "alignof(::Unnamed) 2",
      "__builtin_offsetof(::Unnamed, b) 2",
      "sizeof(::Outer) 4",
      "alignof(::Outer) 4",
    ].toSorted(),
  );
});

test("pure conditions stay expressions, and a struct that is only read is not copied", async () => {
  const { kernel } = await lower(`struct S { int a[4], n; int get(int i) const { return a[i]; } };
    int least(int a, int b) { return a < b ? a : b; }
    __global__ void k(S s, int* out, int i) { *out = i > 0 && least(i, 3) < 2 || i == 9 ? i : -i; out[1] = s.get(i); }`);
  const kinds = statementsOf(kernel.body).map(({ kind }) => kind);
  expect(kinds.filter((kind) => kind !== "assign" && kind !== "load")).toEqual(["store", "store"]);
});

test("a call that never returns hides nothing from the paths that avoid it", async () => {
  const text = "int spin() { for (;;); } __global__ void k(int* out, int n) { int x = n ? spin() : 0; *out = 7; }";
  expect(storedBy(await lower(text))).toEqual([7]);
});

const doubling = Array.from({ length: 40 }, (_, n) => `int f${n + 1}(int x) { return f${n}(x) + f${n}(x); }`);

test.for([
  ["more than 500000 operations", `int f0(int x) { return x; } ${doubling.join("\n")}`, "f40(*out)"],
  ["templates nest", "template <int N> struct S { enum { v = S<N + 1>::v }; };", "S<0>::v"],
  ["nest more than 256 deep", "", `${"(".repeat(300)}1${")".repeat(300)}`],
  ["nest too deeply", "", Array(20000).fill("*out").join(" + ")],
  ["more than one 'f' for (int)", "int f(long); int f(short);", "f(1)"],
  ["'f' has a 'requires' clause", "int f(long); template <class T> int f(T) requires (sizeof(T) > 4) {}", "f(1)"],
  [
    "of 'S' has a 'requires'",
    "template <class T> struct S {}; template <class T> requires true struct S<T> {};",
    "sizeof(S<int>)",
  ],
  ["arguments of 'C'", "template <class T> concept C = true; int f(long); template <C T> int f(T);", "f(1)"],
  ["'f' has an 'auto' parameter", "int f(long); int f(auto x);", "f(1)"],
  ["the declaration of 'f' could not be read", "int f(long) { return 1; } int @ f(int);", "f(1)"],
  ["'S', which is packed", "struct __attribute__((packed)) S { char a : 5, b : 5; };", "sizeof(S)"],
  ["'S', which is packed", "#pragma pack(8)\nstruct S { int a : 20, b : 20; };", "sizeof(S)"],
  ["a bit-field that has attributes", "struct S { char a : 5, b : 5 __attribute__((packed)); };", "sizeof(S)"],
  ["in C++20 an 'operator=='", "struct S { operator int(); bool operator==(int); };", "S() != 1"],
  ["in C++20 an 'operator=='", "struct S { operator int(); bool operator==(int); };", "1 == S()"],
  [
    "testing for 'x', which is not public",
    "class S { int x; }; template <class T> auto f(T t, int) -> decltype(t.x); int f(S, long) { return 1; }",
    "f(S(), 0)",
  ],
  [
    "whether a conversion narrows",
    "template <class T> auto f(T t, int) -> decltype(int{t}); int f(double, long) { return 1; }",
    "f(0.5, 0)",
  ],
  [
    "leaves others to be deduced",
    "template <class... T> int f(T...); template <class T> int f(T, long) {}",
    "f<int>(1, 2)",
  ],
  ["a destructor in 'f'", "struct S { ~S() {} }; int& f(int* p) { S s; return *p; }", "f(out)"],
  ["'n' could mean more than one thing", "int n; namespace { int n; int f() { return n; } }", "f()"],
])("refuses: %s", async ([reason, declarations, expression]) => {
  const lowering = lower(`${declarations}\n__global__ void k(int* out) { *out = ${expression}; }`);
  await expect(lowering).rejects.toThrow(reason);
});

const early = "struct S {}; int f(S, long) { return 1; }";
const late = "int f(S, int) { return 2; }";
const kernelWith = (expression) => `__global__ void k(int* out) { *out = ${expression}; }`;

test.for([
  [
    "a call that does not depend on the parameter",
    `${early} template <class T> int g(T) { return f(S(), 1); } ${late} ${kernelWith("g(0)")}`,
  ],
  [
    "an operator that competes with the built-in one",
    `enum E { e }; template <class T> int g(T) { return e + e; } int operator+(E, E) { return 2; } ${kernelWith("g(0)")}`,
  ],
  [
    "a test for a function that is declared after the kernel",
    `struct S {}; template <class T> auto has(T t, int) -> decltype(f(t, 1)) { return 1; }
    template <class T> int has(T, long) { return 0; } ${kernelWith("has(S(), 0)")} ${late}`,
  ],
  [
    "a member of a base that is named through a typedef",
    `int f() { return 1; } template <class T> struct B { int f() { return 2; } };
    template <class T> struct O { typedef B<T> Base; struct D : Base { int g() { return f(); } }; };
    ${kernelWith("O<int>::D().g()")}`,
  ],
])("in a template, refuses %s", async ([, text]) => {
  await expect(lower(text)).rejects.toThrow(/may or may not see|may depend on a template parameter/);
});

test("a template sees the later functions that it must, and no others", async () => {
  const chosenBy = async (declarations, call) => storedBy(await lower(`${declarations} ${kernelWith(call)}`));
  const caller = "template <class T> int g(T t) { return f(t, 1); }";
  const fallback = "template <class T> int f(T, long) { return 1; }";
  expect(await chosenBy(`${fallback} ${caller} struct S {}; ${late}`, "g(S())")).toEqual([2]);
  expect(await chosenBy(`struct S {}; ${caller} ${late}`, "g(S())")).toEqual([2]);
  expect(await chosenBy(`${fallback} ${caller} int f(int, int) { return 2; }`, "g(0)")).toEqual([1]);
});

test("a using-declaration may end with an attribute, as those of libc++ do", async () => {
  const declarations = "int f() { return 3; } namespace n { using ::f __attribute__((__using_if_exists__)); }";
  expect(storedBy(await lower(`${declarations} ${kernelWith("n::f()")}`))).toEqual([3]);
});

test("the builtins that newer C libraries write assert with give the place in the source", async () => {
  const text = `__global__ void k(int* out) {
    out[0] = __builtin_LINE(); const char* file = __builtin_FILE(); }`;
  expect(storedBy(await lower(text))).toEqual([2]);
  const fromCaller =
    "__device__ int at(int line = __builtin_LINE()) { return line; }\n__global__ void k(int* out) { *out = at(); }";
  await expect(lower(fromCaller)).rejects.toThrow("caller's place");
});
