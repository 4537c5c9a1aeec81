// Runs the functions that ../random-floats.ts writes, on the GPU and on the host, and prints the results that differ.
// The operands are just large enough to raise no doubt, and often so close that their differences are far smaller.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

const int cases = 8192, operandCount = 4;

struct Floats {
  float v[operandCount];
};

template <class Function> __global__ void apply(Floats* values) {
  Floats& own = values[blockIdx.x * blockDim.x + threadIdx.x];
  own = Function()(own.v[0], own.v[1], own.v[2], own.v[3]);
}

inline Floats randomOperands(std::mt19937& random) {
  const int exponents[] = {-149, -126, -100, -63, -42, -40, -40, -40, -36, -32, -28, -20, -2, 60, 125};
  const auto any = [&] {
    return ldexpf(1 + random() % (1 << 23) / 8388608.0f, exponents[random() % 15] + random() % 4);
  };
  const float common = any();
  Floats operands;
  for (float& operand : operands.v) {
    const float forms[] = {common, nextafterf(common, 0), common * 1.001f, common * 3, any(), any(), 1, 0};
    operand = random() % 2 ? forms[random() % 8] : -forms[random() % 8];
  }
  return operands;
}

template <class Function> void check(int seed) {
  std::mt19937 random(seed);
  std::vector<Floats> in(cases), out(cases);
  for (Floats& operands : in) operands = randomOperands(random);
  Floats* values;
  cudaMalloc(&values, cases * sizeof(Floats));
  cudaMemcpy(values, in.data(), cases * sizeof(Floats), cudaMemcpyHostToDevice);
  apply<Function><<<cases / 64, 64>>>(values);
  cudaMemcpy(out.data(), values, cases * sizeof(Floats), cudaMemcpyDeviceToHost);
  cudaFree(values);
  for (int index = 0; index < cases; index++) {
    const float* v = in[index].v;
    const Floats wanted = Function()(v[0], v[1], v[2], v[3]);
    for (int part = 0; part < operandCount; part++) {
      const float a = out[index].v[part], b = wanted.v[part];
      if (memcmp(&a, &b, sizeof a) == 0 || (a != a && b != b)) continue;
      printf("seed %d: result %d for (%a, %a, %a, %a) is %a, not %a\n", seed, part, v[0], v[1], v[2], v[3], a, b);
      return;
    }
  }
}
