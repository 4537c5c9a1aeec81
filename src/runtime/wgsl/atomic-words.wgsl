// A region of atomic words. Each update gives the old value. Those that WGSL lacks try again until no other thread has
// come between their reading and their writing.

alias REGIONWord = atomic<u32>;

fn loadREGION(address: u32) -> u32 { return atomicLoad(&regionWords[regionIndex(address)]); }

fn storeREGION(address: u32, value: u32) { atomicStore(&regionWords[regionIndex(address)], value); }

fn replacedREGION(address: u32, old: ptr<function, u32>, value: u32) -> bool {
  if value == *old { return true; }
  let attempt = atomicCompareExchangeWeak(&regionWords[regionIndex(address)], *old, value);
  *old = attempt.old_value;
  return attempt.exchanged;
}

fn storeREGIONPart(address: u32, value: u32, width: u32) {
  var old = loadREGION(address & ~3u);
  while !replacedREGION(address & ~3u, &old, insertBits(old, value, 8 * (address & 3), width)) {}
}

fn addREGION(address: u32, value: u32) -> u32 { return atomicAdd(&regionWords[regionIndex(address)], value); }

fn minREGION(address: u32, value: u32) -> u32 { return atomicMin(&regionWords[regionIndex(address)], value); }

fn maxREGION(address: u32, value: u32) -> u32 { return atomicMax(&regionWords[regionIndex(address)], value); }

fn andREGION(address: u32, value: u32) -> u32 { return atomicAnd(&regionWords[regionIndex(address)], value); }

fn orREGION(address: u32, value: u32) -> u32 { return atomicOr(&regionWords[regionIndex(address)], value); }

fn xorREGION(address: u32, value: u32) -> u32 { return atomicXor(&regionWords[regionIndex(address)], value); }

fn exchangeREGION(address: u32, value: u32) -> u32 { return atomicExchange(&regionWords[regionIndex(address)], value); }

fn compareExchangeREGION(address: u32, expected: u32, value: u32) -> u32 {
  loop {
    let attempt = atomicCompareExchangeWeak(&regionWords[regionIndex(address)], expected, value);
    if attempt.exchanged || attempt.old_value != expected { return attempt.old_value; }
  }
}

fn minIntREGION(address: u32, value: u32) -> u32 {
  var old = loadREGION(address);
  while !replacedREGION(address, &old, u32(min(i32(old), i32(value)))) {}
  return old;
}

fn maxIntREGION(address: u32, value: u32) -> u32 {
  var old = loadREGION(address);
  while !replacedREGION(address, &old, u32(max(i32(old), i32(value)))) {}
  return old;
}

fn incrementREGION(address: u32, value: u32) -> u32 {
  var old = loadREGION(address);
  while !replacedREGION(address, &old, select(old + 1, 0u, old >= value)) {}
  return old;
}

fn decrementREGION(address: u32, value: u32) -> u32 {
  var old = loadREGION(address);
  while !replacedREGION(address, &old, select(old - 1, value, old == 0 || old > value)) {}
  return old;
}

fn addFloatREGION(address: u32, value: u32) -> u32 {
  var old = loadREGION(address);
  while !replacedREGION(address, &old, bitcast<u32>(addFloat(floatOfBits(old), floatOfBits(value)))) {}
  return old;
}
