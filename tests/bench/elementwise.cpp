// Elementwise calls on 4096 elements, with every check on, against plain loops on the same bytes.
#include <kernel_operator.h>

#include <cstdio>
#include <string>

#include "plain_loops.h"
#include "race.h"

using namespace AscendC;

namespace {

constexpr uint32_t kCount = 4096;
constexpr size_t kCalls = 8;  // for each reading of the clock, which would otherwise count

template <class T>
LocalTensor<T> numbers(TPipe& pipe) {
  TBuf<> buffer;
  pipe.InitBuffer(buffer, kCount * sizeof(T));
  const LocalTensor<T> tensor = buffer.Get<T>();
  for (uint32_t i = 0; i < kCount; ++i) tensor.SetValue(i, static_cast<T>(1 + i * 7919 % 61 / 8.0));
  return tensor;
}

// `call` takes dst and two sources.
template <class To, class From = To, class Call>
void time(const std::string& name, PlainLoop loop, const Call& call, double target = 1.0 / 3) {
  TPipe pipe;
  const auto dst = numbers<To>(pipe);
  const auto x = numbers<From>(pipe);
  const auto y = numbers<From>(pipe);
  const auto address = [](const auto& tensor) {
    return reinterpret_cast<void*>(tensor.GetPhyAddr());
  };
  const auto repeated = [](const auto& work) {
    return [work](size_t) {
      for (size_t i = 0; i < kCalls; ++i) work();
    };
  };
  print(race(
      name.c_str(), "a plain loop", target, kCalls, [](size_t) {},
      repeated([&] { call(dst, x, y); }),
      repeated([&] { loop(address(dst), address(x), address(y), kCount); })));
}

template <class To, class From>
void time_cast(const std::string& name, PlainLoop loop, RoundMode mode) {
  time<To, From>(name, loop, [mode](auto& dst, auto& x, auto&) { Cast(dst, x, mode, kCount); });
}

void time_all(const std::string& chip) {
  const auto add = [](auto& dst, auto& x, auto& y) { Add(dst, x, y, kCount); };
  time<float>(chip + "Add", plain::add, add);
  time<half>(chip + "Add, half", plain::add_halves, add);
  time<float>(chip + "Add, by repeats", plain::add,
              [](auto& dst, auto& x, auto& y) { Add(dst, x, y, 64, kCount / 64, {}); });
  time<float>(chip + "Muls", plain::multiply_by_3,
              [](auto& dst, auto& x, auto&) { Muls(dst, x, 3.0F, kCount); });
  time<float>(chip + "Div", plain::divide,
              [](auto& dst, auto& x, auto& y) { Div(dst, x, y, kCount); });
  time<float>(chip + "Max", plain::maximum,
              [](auto& dst, auto& x, auto& y) { Max(dst, x, y, kCount); });
  time<float>(chip + "Sqrt", plain::square_root,
              [](auto& dst, auto& x, auto&) { Sqrt(dst, x, kCount); });
  time<float>(chip + "MulAddDst", plain::add_product,
              [](auto& dst, auto& x, auto& y) { MulAddDst(dst, x, y, kCount); });
  time<float>(
      chip + "Exp", plain::exponential, [](auto& dst, auto& x, auto&) { Exp(dst, x, kCount); }, 0);
  time_cast<half, float>(chip + "float to half", plain::float_to_half, RoundMode::CAST_RINT);
  time_cast<float, half>(chip + "half to float", plain::half_to_float, RoundMode::CAST_NONE);
  time_cast<bfloat16_t, float>(chip + "float to bfloat16", plain::float_to_bfloat16,
                               RoundMode::CAST_RINT);
  time_cast<float, bfloat16_t>(chip + "bfloat16 to float", plain::bfloat16_to_float,
                               RoundMode::CAST_NONE);
  time_cast<int32_t, float>(chip + "float to int32", plain::float_to_int, RoundMode::CAST_TRUNC);
  time_cast<float, int32_t>(chip + "int32 to float", plain::int_to_float, RoundMode::CAST_RINT);
}

}  // namespace

int main() {
  std::puts("\nTimes are nanoseconds for a call on 4096 elements.\n");
  std::puts("| Work | ascref | Baseline | Time | Ratio | Target |\n|---|--:|---|--:|--:|---|");
  for (const std::string chip : {"a2", "950"}) {
    ascref_core* core = nullptr;
    if (ascref_core_create(("chip=" + chip).c_str(), &core, nullptr, 0) != ASCREF_OK) return 1;
    ascref_current_swap(core);
    time_all(chip + ": ");
    ascref_core_destroy(core);
  }
  return 0;
}
