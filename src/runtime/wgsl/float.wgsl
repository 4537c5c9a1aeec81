// IEEE 754 arithmetic. WGSL lets a driver flush denormals, assume that there are no NaNs, regroup sums and approximate
// quotients, and drivers do all of these. So the hardware's sum or product is taken only when it is too large for a
// denormal to have mattered, and is worked out again otherwise; that test also keeps operations from being regrouped.
// Comparisons, signs, quotients and roots are done on the bits.

const signBit = 0x80000000u;

const infinityBits = 0x7f800000u;

const nanBits = 0x7fffffffu;

const leastNormalBits = 0x00800000u;

// A result above this is the same with or without denormal operands.
const leastTrusted = 0x1p-100f;

// A constant may not be infinite or NaN, but a function's result is no constant.
fn floatOfBits(bits: u32) -> f32 { return bitcast<f32>(bits); }

fn signOf(x: f32) -> u32 { return bitcast<u32>(x) & signBit; }

// With a mask that it knew, Mesa would turn a test for zero into a comparison of floats, which flushes.
fn sizeBits(x: f32) -> u32 { return bitcast<u32>(x) & (~signBit | select(launch.zero, 0, computesAsWritten)); }

fn isNan(x: f32) -> bool { return sizeBits(x) > infinityBits; }

fn isPositiveNormal(x: f32) -> bool { return bitcast<u32>(x) - leastNormalBits < infinityBits - leastNormalBits; }

// The same value, of whose origin the compiler knows nothing.
fn opaque(x: f32) -> f32 { return floatOfBits(bitcast<u32>(x) ^ launch.zero); }

fn flipSign(x: f32, signs: u32) -> f32 { return floatOfBits(bitcast<u32>(x) ^ signs); }

fn negateFloat(x: f32) -> f32 { return flipSign(x, signBit); }

fn fabsf(x: f32) -> f32 { return floatOfBits(sizeBits(x)); }

fn copysignf(x: f32, y: f32) -> f32 { return floatOfBits(sizeBits(x) | signOf(y)); }

// Integers in the order of the floats, with both zeros at 0.
fn rankOf(x: f32) -> i32 { return select(i32(sizeBits(x)), -i32(sizeBits(x)), signOf(x) != 0); }

fn areOrdered(a: f32, b: f32) -> bool { return max(sizeBits(a), sizeBits(b)) <= infinityBits; }

fn equalFloat(a: f32, b: f32) -> bool { return areOrdered(a, b) & (rankOf(a) == rankOf(b)); }

fn unequalFloat(a: f32, b: f32) -> bool { return !equalFloat(a, b); }

fn lessFloat(a: f32, b: f32) -> bool { return areOrdered(a, b) & (rankOf(a) < rankOf(b)); }

fn atMostFloat(a: f32, b: f32) -> bool { return areOrdered(a, b) & (rankOf(a) <= rankOf(b)); }

fn greaterFloat(a: f32, b: f32) -> bool { return lessFloat(b, a); }

fn atLeastFloat(a: f32, b: f32) -> bool { return atMostFloat(b, a); }

// Comparisons for a finite limit that is far from zero. A difference is +0 if they are equal, and keeps a NaN.
fn doesNotFall(low: f32, high: f32) -> bool {
  return select(bitcast<u32>(quickSubtractFloat(high, low)) <= infinityBits, low <= high, computesAsWritten);
}

fn rises(low: f32, high: f32) -> bool {
  return select(bitcast<u32>(quickSubtractFloat(high, low)) - 1 < infinityBits, low < high, computesAsWritten);
}

fn atMostLimit(x: f32, limit: f32) -> bool { return doesNotFall(x, opaque(limit)); }

fn atLeastLimit(x: f32, limit: f32) -> bool { return doesNotFall(opaque(limit), x); }

fn lessLimit(x: f32, limit: f32) -> bool { return rises(x, opaque(limit)); }

fn greaterLimit(x: f32, limit: f32) -> bool { return rises(opaque(limit), x); }

// As on a CUDA GPU, -0 is below +0.
fn fminf(a: f32, b: f32) -> f32 {
  let isLower = rankOf(b) < rankOf(a) || (rankOf(b) == rankOf(a) && signOf(b) != 0);
  return select(a, b, isNan(a) || (!isNan(b) && isLower));
}

fn fmaxf(a: f32, b: f32) -> f32 { return negateFloat(fminf(negateFloat(a), negateFloat(b))); }

// x × 2^100, for a small x.
fn magnified(x: f32) -> f32 {
  let size = sizeBits(x);
  return floatOfBits(signOf(x) | select(size + (100 << 23), bitcast<u32>(f32(size) * 0x1p-49f), size < leastNormalBits));
}

// Drivers inline all of this at every operation, and are slow to compile branches. So each operation has just one.
fn isTrusted(result: f32) -> bool { return abs(result) > leastTrusted; }

// For a sum that is not trusted. Unless the terms are small too, they have cancelled or one is not finite.
fn tinySum(a: f32, b: f32) -> f32 {
  let larger = max(sizeBits(a), sizeBits(b));
  let large = quickAddFloat(magnified(a), magnified(b));
  // Below 2^-26 the second has the bits of the denormal, with an exponent of 100.
  let size = bitcast<u32>(max(abs(large), quickMultiplyAdd(abs(large), 0.5, 0x1p-27f))) - (100 << 23);
  return floatOfBits(select(select(0u, nanBits, larger >= infinityBits), signOf(large) | size, larger < bitcast<u32>(0x1p-60f)));
}

// For a product that is not trusted. Adding 2^23 rounds a multiple of the least denormal to a whole one.
fn tinyProduct(a: f32, b: f32) -> f32 {
  let smaller = min(sizeBits(a), sizeBits(b));
  let larger = max(sizeBits(a), sizeBits(b));
  let factor = opaque(magnified(floatOfBits(smaller)));
  let large = factor * floatOfBits(larger);
  let units = fma(factor, opaque(min(floatOfBits(larger), 0x1p60f) * 0x1p49f), 0x1p23f);
  let finite = select(bitcast<u32>(units) - bitcast<u32>(0x1p23f), bitcast<u32>(large) - (100 << 23), large >= 0x1p-26f);
  let size = select(finite, select(larger, nanBits, smaller == 0), larger >= infinityBits);
  return floatOfBits((signOf(a) ^ signOf(b)) | size);
}

fn addFloat(a: f32, b: f32) -> f32 {
  var sum = a + b;
  if !isTrusted(sum) { sum = tinySum(a, b); }
  return sum;
}

fn subtractFloat(a: f32, b: f32) -> f32 { return addFloat(a, negateFloat(b)); }

fn multiplyFloat(a: f32, b: f32) -> f32 {
  var product = a * b;
  if !isTrusted(product) { product = tinyProduct(a, b); }
  return product;
}

fn isTrustedFma(result: f32, a: f32, b: f32) -> bool { return abs(result) > fma(abs(a) + abs(b), leastTrusted, leastTrusted); }

// a × b + c, rounded once or twice, as nvcc is free to choose.
fn multiplyAdd(a: f32, b: f32, c: f32) -> f32 {
  var result = fma(a, b, c);
  if !isTrustedFma(result, a, b) {
    let product = select(tinyProduct(a, b), opaque(a * b), isTrusted(a * b));
    result = select(tinySum(product, c), product + c, isTrusted(product + c));
  }
  return result;
}

fn fmaIsFused() -> bool { return computesAsWritten || fma(opaque(0x1.001p0f), 0x1.001p0f, -0x1.002p0f) != 0; }

// A denormal addend, however slight, breaks a tie.
fn fmaf(a: f32, b: f32, c: f32) -> f32 {
  let result = fma(opaque(a), opaque(b), opaque(c));
  if fmaIsFused() && isTrustedFma(result, a, b) && sizeBits(c) - 1 >= leastNormalBits { return opaque(result); }
  return floatOfBits(fmaInIntegers(a, b, c));
}

fn fmaInIntegers(a: f32, b: f32, c: f32) -> u32 {
  let signs = signOf(a) ^ signOf(b);
  let hasZero = min(sizeBits(a), sizeBits(b)) == 0;
  if isNan(a) || isNan(b) || isNan(c) { return nanBits; }
  if max(sizeBits(a), sizeBits(b)) == infinityBits {
    return select(signs | infinityBits, nanBits, hasZero || (bitcast<u32>(c) ^ signs) == (signBit | infinityBits));
  }
  if sizeBits(c) == infinityBits || hasZero { return select(bitcast<u32>(c), signs & signOf(c), sizeBits(c) == 0); }

  let x = partsOf(a);
  let y = partsOf(b);
  let z = partsOf(c);
  // Both terms have their point below bit 60.
  let exponent = select(max(x.exponent + y.exponent, z.exponent), x.exponent + y.exponent, sizeBits(c) == 0);
  let product = shiftLeftLong(wideProduct(x.significand, y.significand), 14);
  let first = shiftRightSticky(product, u32(exponent - x.exponent - y.exponent));
  let second = shiftRightSticky(Long(0, z.significand << 5), u32(exponent - z.exponent));
  let sum = addLong(negateLongIf(first, signs != 0), negateLongIf(second, signOf(c) != 0));
  return (sum.y & signBit) | roundedLong(sizeOfLong(sum), exponent - 60);
}

// Far from denormals, even in the last bits of a product of this size.
const leastModerate = 0x1p-60f;

// Whether a result stays as it is when the rest is added, which is a little more than remainder × factor. A NaN does not.
fn isNearest(result: f32, remainder: f32, factor: f32) -> bool {
  let corrected = quickMultiplyAdd(remainder, quickMultiplyFloat(factor, 0x1.00001p0f), result);
  return fmaIsFused() & (bitcast<u32>(quickSubtractFloat(corrected, result)) == 0);
}

// One step of Newton's method nearly always gives the nearest float, and the exact remainder tells whether it has.
fn triedDivideFloat(a: f32, b: f32, doubt: Doubt) -> f32 {
  let inverse = 1 / b;
  let guess = quickMultiplyFloat(a, inverse);
  let quotient = quickMultiplyAdd(quickMultiplyAdd(-b, guess, a), inverse, guess);
  let isModerate = (min(abs(a), abs(inverse)) > leastModerate) & (abs(guess) > 0x1p-39f);
  doubtUnless(isModerate & isNearest(quotient, quickMultiplyAdd(-b, quotient, a), inverse), doubt);
  return quotient;
}

fn divideFloat(a: f32, b: f32) -> f32 {
  var doubt = false;
  let quotient = triedDivideFloat(a, b, &doubt);
  if !doubt { return quotient; }
  return divideInIntegers(a, b);
}

// The hardware's quotient is a guess, which the exact remainder corrects.
fn divideInIntegers(a: f32, b: f32) -> f32 {
  let signs = signOf(a) ^ signOf(b);
  if !isOrdinary(a) || !isOrdinary(b) {
    let isUndefined = !areOrdered(a, b) || sizeBits(a) == sizeBits(b);
    return floatOfBits(select(signs | select(0u, infinityBits, sizeBits(a) > sizeBits(b)), nanBits, isUndefined));
  }
  let x = partsOf(a);
  let y = partsOf(b);
  let isBelowOne = x.significand < y.significand;
  let dividend = x.significand << u32(isBelowOne);
  let inverse = 1 / f32(y.significand);
  let guess = u32(f32(dividend) * inverse * 0x1p24f);
  let better = guess + u32(i32(floor(fma(f32(i32((dividend << 24) - guess * y.significand)), inverse, 0.5))));
  let rest = i32((dividend << 24) - better * y.significand);
  let quotient = ((better - u32(rest < 0)) << 6) | u32(rest != 0);
  return floatOfBits(signs | roundedBits(quotient, x.exponent - y.exponent - i32(isBelowOne)));
}

fn fastDivide(a: f32, b: f32) -> f32 {
  if sizeBits(b) > bitcast<u32>(0x1p126f) && !isNan(b) { return multiplyFloat(a, floatOfBits(signOf(b))); }
  return divideFloat(a, b);
}

fn triedSqrtf(a: f32, doubt: Doubt) -> f32 {
  let inverse = inverseSqrt(abs(a));
  let slope = quickMultiplyFloat(inverse, 0.5);
  let guess = quickMultiplyFloat(abs(a), inverse);
  let root = quickMultiplyAdd(quickMultiplyAdd(-guess, guess, abs(a)), slope, guess);
  doubtUnless((a > leastModerate) & isNearest(root, quickMultiplyAdd(-root, root, a), slope), doubt);
  return root;
}

fn sqrtf(a: f32) -> f32 {
  var doubt = false;
  let root = triedSqrtf(a, &doubt);
  if !doubt { return root; }
  return sqrtInIntegers(a);
}

fn sqrtInIntegers(a: f32) -> f32 {
  if !isOrdinary(a) || signOf(a) != 0 { return floatOfBits(select(bitcast<u32>(a), nanBits, rankOf(a) < 0)); }
  let x = partsOf(a);
  let square = x.significand << u32(x.exponent & 1);
  let inverse = inverseSqrt(f32(square) * 0x1p25f);
  let guess = u32(f32(square) * 0x1p25f * inverse);
  let better = guess + u32(i32(floor(fma(f32(i32((square << 25) - guess * guess)), 0.5 * inverse, 0.5))));
  let rest = i32((square << 25) - better * better);
  return floatOfBits(roundedBits(((better - u32(rest < 0)) << 6) | u32(rest != 0), x.exponent >> 1));
}

// WGSL's bound for this one is CUDA's.
fn rsqrtf(a: f32) -> f32 {
  if isPositiveNormal(a) { return inverseSqrt(a); }
  if sizeBits(a) == 0 { return floatOfBits(signOf(a) | infinityBits); }
  if bitcast<u32>(a) < leastNormalBits { return inverseSqrt(opaque(magnified(a))) * 0x1p50f; }
  return floatOfBits(select(nanBits, 0u, bitcast<u32>(a) == infinityBits));
}

fn hypotf(a: f32, b: f32) -> f32 {
  if sizeBits(a) == infinityBits || sizeBits(b) == infinityBits { return floatOfBits(infinityBits); }
  let larger = floatOfBits(max(sizeBits(a), sizeBits(b)));
  if !isOrdinary(larger) { return larger; }
  let exponent = partsOf(larger).exponent;
  let sides = vec2f(ldexpf(a, -exponent), ldexpf(b, -exponent));
  return ldexpf(sqrtf(fma(sides.x, sides.x, sides.y * sides.y)), exponent);
}

fn fmodf(a: f32, b: f32) -> f32 {
  if sizeBits(a) >= infinityBits || sizeBits(b) == 0 || isNan(b) { return floatOfBits(nanBits); }
  if sizeBits(a) < sizeBits(b) { return a; }
  let x = partsOf(a);
  let y = partsOf(b);
  var rest = x.significand % y.significand;
  for (var gap = x.exponent - y.exponent; gap > 0; gap -= 8) { rest = (rest << u32(min(gap, 8))) % y.significand; }
  return floatOfBits(signOf(a) | roundedLong(Long(rest, 0), y.exponent - 23));
}
