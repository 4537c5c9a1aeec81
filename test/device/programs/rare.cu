// Intrinsics that few programs call, on values whose answers follow from their definitions.
#include <cuda_bf16.h>

__global__ void rare(long long* out, float x) {
  __barrier_sync(1);
  __prof_trigger(0);
  cudaGridDependencySynchronize();
  const __half2 product = __hcmadd(__half2(1.f, x), __half2(3.f, 4.f), __half2(10.f, 20.f));
  *out++ = (int)(float)product.x;
  *out++ = (int)(2 * (float)product.y);
  *out++ = __half2char_rz(-100 * x);
  *out++ = __half2uchar_rz(x);
  *out++ = float2int(x, cudaRoundNearest) + 10 * float2int(x, cudaRoundPosInf) + 100 * double2int(-x, cudaRoundMinInf);
  *out++ = double2ll(x * 1e10);
  *out++ = __nv_bswap16(0x1234) == 0x3412 && __nv_bswap64(0x0102030405060708) == 0x0807060504030201;
  const half large = 100 * x;
  const signed char byte = large;
  *out++ = byte;
  *out++ = (unsigned char)-large + (unsigned)-large + (int)large + (large ? 1000 : 0);
  *out++ = (short)nv_bfloat16(1e5f * x);
  *out++ = (long long)(double)half(nv_bfloat16(large));
}

int main() {
  long long* out;
  cudaMallocManaged(&out, 11 * sizeof *out);
  rare<<<1, 1>>>(out, 2.5f);
  cudaDeviceSynchronize();
  for (int index = 0; index < 11; index++) printf("%lld ", out[index]);
}
