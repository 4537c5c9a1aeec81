// Exponentials, by the methods and polynomials of cupbop/simd/math/exp.h. A vec2f here is the sum of its two parts, the
// second far smaller. Each step that is exact only as written is made opaque, so that no driver regroups it.

// a + b exactly, where a is 0 or the larger.
fn orderedSum(a: f32, b: f32) -> vec2f {
  let sum = opaque(a + b);
  return vec2f(sum, opaque(b - opaque(sum - a)));
}

// Halves of 12 bits multiply exactly, whether or not `fma` is fused.
fn exactProduct(a: f32, b: f32) -> vec2f {
  let high = bitcast<vec2f>(bitcast<vec2u>(vec2f(a, b)) & vec2u(0xfffff000));
  let low = vec2f(opaque(a - high.x), opaque(b - high.y));
  let product = opaque(a * b);
  let most = opaque(fma(high.x, low.y, opaque(fma(high.x, high.y, -product))));
  return vec2f(product, fma(low.x, low.y, opaque(fma(low.x, high.y, most))));
}

fn pairProduct(a: vec2f, b: vec2f) -> vec2f {
  let product = exactProduct(a.x, b.x);
  return vec2f(product.x, opaque(fma(a.y, b.x, fma(a.x, b.y, product.y))));
}

// ln 2, with a first part so short that its product with any exponent is exact.
const shortLn2 = vec2f(0.693145751953125, 1.4286068203094173e-06);

const log2OfE = vec2f(1.4426950216293335, 1.925963033500011e-8);

// Beyond these limits every exponential has overflowed or vanished. It takes NaN for one of them.
fn withinLimit(x: f32, limit: f32) -> f32 { return floatOfBits(signOf(x) | min(sizeBits(x), bitcast<u32>(limit))); }

// x × 2^n, for x between ½ and 2.
fn scaled(x: f32, n: f32) -> f32 {
  if abs(n) <= 125 { return floatOfBits(bitcast<u32>(x) + (u32(i32(n)) << 23)); }
  return ldexpf(x, i32(n));
}

// e^x / 2^n, for the whole n that brings it nearest to 1.
fn expWithout(x: f32, n: f32) -> f32 {
  let r = quickMultiplyAdd(n, -shortLn2.y, quickMultiplyAdd(n, -shortLn2.x, x));
  let tail = fma(fma(fma(fma(0.0013814508, r, 0.008368755), r, 0.041668393), r, 0.1666652), r, 0.49999994);
  return fma(fma(tail, r, 1), r, 1);
}

// Adding this rounds a small float to a whole number, which is then in the low bits.
const rounder = 0x1.8p23f;

// For a normal result.
fn moderateExp(a: f32) -> f32 {
  let shifted = quickMultiplyAdd(a, log2OfE.x, rounder);
  let bits = bitcast<u32>(expWithout(a, quickSubtractFloat(shifted, rounder))) + (bitcast<u32>(shifted) << 23);
  return floatOfBits(bits);
}

fn triedExpf(a: f32, doubt: Doubt) -> f32 {
  doubtUnless(lessLimit(abs(a), 27), doubt);
  return asWritten(moderateExp(a));
}

fn expf(a: f32) -> f32 {
  if lessLimit(abs(a), 86) { return moderateExp(a); }
  let x = withinLimit(a, 110);
  let n = round(x * log2OfE.x);
  return select(ldexpf(expWithout(x, n), i32(n)), a, isNan(a));
}

// The rounding of the last sum is nearly all of its error.
fn preciseExp(a: vec2f) -> f32 {
  let x = withinLimit(a.x, 110);
  let n = round(x * log2OfE.x);
  let rest = orderedSum(opaque(fma(n, -shortLn2.x, x)), opaque(fma(n, -shortLn2.y, select(0, a.y, abs(x) < 110))));
  let r = rest.x;
  let tail = fma(fma(fma(fma(fma(0.00019914232, r, 0.0013941064), r, 0.008333273), r, 0.041666355), r, 0.16666667), r, 0.5);
  let start = orderedSum(1, r);
  return scaled(start.x + opaque(start.y + fma(r * r, tail, fma(rest.y, r, rest.y))), n);
}

fn exp2f(a: f32) -> f32 {
  let x = withinLimit(a, 160);
  let r = opaque(x - round(x));
  let tail = fma(fma(fma(fma(0.00015353043, r, 0.0013398867), r, 0.009618439), r, 0.055503324), r, 0.24022648);
  return select(scaled(fma(fma(tail, r, 0.6931472), r, 1), round(x)), a, isNan(a));
}

fn exp10f(a: f32) -> f32 {
  let ln10 = vec2f(2.3025851249694824, -3.1975435632830344e-8);
  return select(preciseExp(pairProduct(vec2f(withinLimit(a, 50), 0), ln10)), a, isNan(a));
}

// Below this, an odd function whose slope at 0 is one rounds to its argument.
fn isSlight(x: f32) -> bool { return sizeBits(x) < bitcast<u32>(0x1p-30f); }

fn tanhf(a: f32) -> f32 {
  if isSlight(a) || isNan(a) { return a; }
  let x = abs(withinLimit(a, 20));
  if x >= 0.8 { return copysignf(1 - divideFloat(2, expf(x + x) + 1), a); }
  let s = x * x;
  let tail = fma(fma(fma(fma(fma(0.0015870515, s, -0.007414192), s, 0.021306539), s, -0.0538536), s, 0.13332242), s, -0.333333);
  return copysignf(fma(x * s, tail, x), a);
}

fn erff(a: f32) -> f32 {
  if isSlight(a) || isNan(a) { return multiplyFloat(a, 1.1283792); }
  let x = abs(withinLimit(a, 4));
  if x < 1 {
    let s = x * x;
    let high = fma(fma(fma(7.8538185e-05, s, -0.00080101937), s, 0.0051883296), s, -0.026853815);
    return copysignf(fma(x, opaque(fma(fma(fma(high, s, 0.112835854), s, -0.37612626), s, 0.12837917)), x), a);
  }
  let t = opaque(x - 1);
  let high = fma(fma(fma(0.00018561938, t, -0.0018263281), t, 0.009891108), t, -0.0415008);
  return copysignf(1 - expf(fma(fma(fma(high, t, -0.8431183), t, -2.6389668), t, -1.8496056)), a);
}
