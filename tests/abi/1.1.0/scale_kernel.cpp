// The kernel of the operator in scale_host.cpp. This file is never edited.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, GM_ADDR, GM_ADDR tiling_data) {
  GET_TILING_DATA(tiling, tiling_data);
  if (!TILING_KEY_IS(7)) return;
  GlobalTensor<DTYPE_X> in, out;
  in.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_X*>(x) + 8 * GetBlockIdx());
  out.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_X*>(y) + 8 * GetBlockIdx());
  const auto row = LocalMemAllocator<>().Alloc<DTYPE_X>(8);
  DataCopy(row, in, 8);
  PipeBarrier<PIPE_ALL>();
  Muls(row, row, tiling.factor, 8);
  PipeBarrier<PIPE_ALL>();
  DataCopy(out, row, 8);
}
