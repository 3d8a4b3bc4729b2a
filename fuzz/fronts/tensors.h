// The drawn operands as tensors.
#pragma once

#include "spelling.h"
// The spy comes first.
#include <kernel_operator.h>

namespace spy {

using namespace AscendC;

template <class T = half>
LocalTensor<T> ub(const ascref_operand& operand) {
  const auto address = reinterpret_cast<uintptr_t>(operand.address);
  return LocalTensor<T>(ascref_detail::View{address, operand.size * sizeof(T)});
}

template <class T = half>
GlobalTensor<T> gm(const ascref_operand& operand) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(at<T>(operand), operand.size);
  return tensor;
}

}  // namespace spy
