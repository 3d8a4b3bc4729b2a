// What the Ascend C++ tests share.
#pragma once

#include <tikicpulib.h>

#include <initializer_list>

#include "suite.h"

using namespace AscendC;

// A tensor in a new buffer of the live TPipe, whose element i is value(i).
template <class T, class Value>
LocalTensor<T> tensor(uint32_t count, const Value& value) {
  TBuf<> buffer;
  GetTPipePtr()->InitBuffer(buffer, count * sizeof(T));
  const LocalTensor<T> made = buffer.Get<T>();
  for (uint32_t i = 0; i < count; ++i) made.SetValue(i, value(i));
  return made;
}

template <class T>
LocalTensor<T> zeros(uint32_t count) {
  return tensor<T>(count, [](uint32_t) { return 0; });
}

template <class T>
LocalTensor<T> counting(uint32_t count) {
  return tensor<T>(count, [](uint32_t i) { return i; });
}

template <class T>
void expect_values(const LocalTensor<T>& actual, std::initializer_list<double> expected) {
  uint32_t i = 0;
  for (const double value : expected) {
    const auto got = static_cast<double>(actual.GetValue(i++));
    if (got != value) fail_msg("element %u is %g, not %g", i - 1, got, value);
  }
}
