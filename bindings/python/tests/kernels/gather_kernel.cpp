// It gives the tiling data, and then the last element of each tensor of the list.
#include "kernel_operator.h"

template <bool kHasBias>
__global__ __aicore__ void gather(GM_ADDR parts, GM_ADDR bias, GM_ADDR told, GM_ADDR /*workspace*/,
                                  GM_ADDR tiling) {
  static_assert(TILING_KEY_VAR == (kHasBias ? 1 : 0));
  assert(kHasBias == (bias != nullptr));
  auto* out = reinterpret_cast<float*>(told);
  for (int i = 0; i < 6; ++i) *out++ = reinterpret_cast<float*>(tiling)[i];
  const AscendC::ListTensorDesc list(parts);
  for (uint32_t i = 0; i < list.GetSize(); ++i) {
    uint64_t length = 0;
    AscendC::TensorDesc<float> part;
    part.SetShapeAddr(&length);
    list.GetDesc(part, i);
    *out++ = part.GetDataPtr()[length - 1];
  }
}
