// Logarithms and powers, by the methods and polynomials of cupbop/simd/math/log.h.

// k and f, for the bits of a positive, normal float that is 2^k × (1 + f), with 1 + f between √½ and √2.
fn normalNearOne(bits: u32) -> vec2f {
  let exponent = i32(bits - 0x3f3504f4) >> 23;
  return vec2f(f32(exponent), quickSubtractFloat(floatOfBits(bits - (u32(exponent) << 23)), 1));
}

// The same for the size of any ordinary x.
fn nearOne(x: f32) -> vec2f {
  let isDenormal = sizeBits(x) < leastNormalBits;
  return normalNearOne(sizeBits(select(x, magnified(x), isDenormal))) - vec2f(select(0f, 100f, isDenormal), 0);
}

// The logarithm as given, unless x is not both positive and finite.
fn unlessSpecial(logarithm: f32, x: f32) -> f32 {
  if bitcast<u32>(x) - 1 < infinityBits - 1 { return logarithm; }
  if sizeBits(x) == 0 { return floatOfBits(signBit | infinityBits); }
  return floatOfBits(select(nanBits, infinityBits, bitcast<u32>(x) == infinityBits));
}

fn logOfParts(parts: vec2f) -> f32 {
  let f = parts.y;
  let high = fma(fma(fma(fma(-0.07623032, f, 0.12906472), f, -0.13243547), f, 0.14181507), f, -0.16608956);
  let tail = quickMultiplyFloat(f, f) * fma(fma(fma(fma(high, f, 0.20001988), f, -0.2500159), f, 0.33333325), f, -0.49999988);
  return fma(parts.x, shortLn2.x, quickAddFloat(f, quickMultiplyAdd(parts.x, shortLn2.y, tail)));
}

fn triedLogf(x: f32, doubt: Doubt) -> f32 {
  doubtUnless(isPositiveNormal(x), doubt);
  return asWritten(logOfParts(normalNearOne(bitcast<u32>(x))));
}

fn logf(x: f32) -> f32 {
  if isPositiveNormal(x) { return logOfParts(normalNearOne(bitcast<u32>(x))); }
  return unlessSpecial(logOfParts(nearOne(x)), x);
}

// ln(1 + f) is 2 atanh(s), for s = f / (2 + f).
fn preciseLog(x: f32) -> vec2f {
  let parts = nearOne(x);
  let f = opaque(parts.y);
  let s = opaque(f / (2 + f));
  let product = exactProduct(s, f);
  let error = opaque(opaque(opaque(f - 2 * s) - product.x) - product.y) / (2 + f);
  let square = opaque(s * s);
  let tail = opaque(s * square) * fma(fma(fma(0.24278568, square, 0.28498796), square, 0.40000972), square, 0.6666666);
  let first = orderedSum(opaque(parts.x * shortLn2.x), s + s);
  let second = orderedSum(first.x, opaque(tail));
  return orderedSum(second.x, opaque(fma(parts.x, shortLn2.y, fma(error + error, square + 1, first.y + second.y))));
}

fn logInBase(x: f32, inverseLogOfBase: vec2f) -> f32 {
  let logarithm = pairProduct(preciseLog(x), inverseLogOfBase);
  return unlessSpecial(logarithm.x + logarithm.y, x);
}

fn log2f(x: f32) -> f32 { return logInBase(x, log2OfE); }

fn log10f(x: f32) -> f32 { return logInBase(x, vec2f(0.4342944920063019, -1.0103050108245659e-8)); }

fn powf(x: f32, y: f32) -> f32 {
  let one = bitcast<u32>(1f);
  if sizeBits(y) == 0 || bitcast<u32>(x) == one { return 1; }
  if !areOrdered(x, y) { return floatOfBits(nanBits); }
  if bitcast<u32>(y) == bitcast<u32>(2f) { return multiplyFloat(x, x); }
  let isWhole = sizeBits(truncf(y)) == sizeBits(y);
  let signs = select(0u, signOf(x), isWhole && sizeBits(y) < bitcast<u32>(0x1p24f) && (i32(y) & 1) != 0);
  if !isOrdinary(x) { return floatOfBits(signs | select(0u, infinityBits, (sizeBits(x) == 0) == (signOf(y) != 0))); }
  if signOf(x) != 0 && !isWhole { return floatOfBits(nanBits); }
  return flipSign(preciseExp(pairProduct(preciseLog(x), vec2f(withinLimit(y, 0x1p40f), 0))), signs);
}

fn fastPow(x: f32, y: f32) -> f32 { return exp2f(multiplyFloat(y, log2f(x))); }
