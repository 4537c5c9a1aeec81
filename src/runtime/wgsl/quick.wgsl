// Float arithmetic where no denormal can arise, or where it may be flushed. Each operation is one `fma`, with a factor or
// term that the compiler cannot know, so that it has nothing to regroup or to simplify. A function that is named
// `tried…` has no branch. It gives a result that is zero or at least 2^-40, or else raises doubt.

// Set it only for a driver that does each fused `fma`, negation and comparison as it is written. That saves instructions.
override computesAsWritten: bool = false;

fn asWritten(x: f32) -> f32 { return select(opaque(x), x, computesAsWritten); }

fn quickMultiplyAdd(a: f32, b: f32, c: f32) -> f32 { return asWritten(fma(a, b, c)); }

// For an operand of one of these functions.
fn quickNegateFloat(x: f32) -> f32 { return select(negateFloat(x), -x, computesAsWritten); }

fn quickAddFloat(a: f32, b: f32) -> f32 { return quickMultiplyAdd(a, opaque(1), b); }

fn quickSubtractFloat(a: f32, b: f32) -> f32 { return quickMultiplyAdd(b, opaque(-1), a); }

fn quickMultiplyFloat(a: f32, b: f32) -> f32 { return quickMultiplyAdd(a, b, opaque(floatOfBits(signBit))); }

fn quickFmaf(a: f32, b: f32, c: f32) -> f32 {
  if fmaIsFused() { return quickMultiplyAdd(a, b, c); }
  return floatOfBits(fmaInIntegers(a, b, c));
}

fn quickRsqrtf(a: f32) -> f32 { return asWritten(inverseSqrt(a)); }

// NVIDIA's driver takes a choice between the very floats that are compared for a minimum, which minds no sign of zero.
fn quickEqualFloat(a: f32, b: f32) -> bool { return select(equalFloat(a, b), a == opaque(b), computesAsWritten); }

fn quickUnequalFloat(a: f32, b: f32) -> bool { return !quickEqualFloat(a, b); }

fn quickLessFloat(a: f32, b: f32) -> bool { return select(lessFloat(a, b), a < opaque(b), computesAsWritten); }

fn quickAtMostFloat(a: f32, b: f32) -> bool { return select(atMostFloat(a, b), a <= opaque(b), computesAsWritten); }

fn quickGreaterFloat(a: f32, b: f32) -> bool { return quickLessFloat(b, a); }

fn quickAtLeastFloat(a: f32, b: f32) -> bool { return quickAtMostFloat(b, a); }

alias Doubt = ptr<function, bool>;

fn doubtUnless(serves: bool, doubt: Doubt) { *doubt |= !serves; }
