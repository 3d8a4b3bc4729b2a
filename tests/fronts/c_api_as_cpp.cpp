// The same tests as C++, beside the other API, with what only C++ can write.
#include <kernel_operator.h>

#include "c_api.c"  // NOLINT(bugprone-suspicious-include)

template <class T, int kOffset>
static T* region() {
  return static_cast<T*>(ub(kOffset));
}

TEST(a_comma_in_a_template_argument_is_fine) {
  memset(ub(0), 0, 128);
  asc_bitsort(region<float, 256>(), region<float, 0>(), region<uint32_t, 128>(), 1);
  assert_true(*floats(256) == 0);
}

TEST(half_converts_from_any_number) {
  static_assert(sizeof(half) == 2 && std::is_trivially_copyable_v<bfloat16_t>);
  static_assert(half(2049).bits == 0x6800 && half(-1e9).bits == 0xFC00 &&
                half(true).bits == 0x3C00);
  half sum = 1.5;
  sum += 2;
  assert_true(-sum == -3.5F && bfloat16_t(sum) == 3.5F);
}
