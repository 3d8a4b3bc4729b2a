/* Every elementwise call of the C API, by each of its names. This file is built as C and as C++. */
#include <c_api/asc_simd.h>
#include <math.h>

#include "suite.h"

enum { DST = 0, SRC0 = 1024, SRC1 = 2048, TABLE = 3072 };
#define IN_UB(type, offset) ((type*)ub(offset))

/* The types, by the words that the names of the casts use. */
typedef float float_element;
typedef half half_element;
typedef bfloat16_t bfloat16_element;
typedef int8_t int8_element;
typedef uint8_t uint8_element;
typedef int16_t int16_element;
typedef int32_t int32_element;
typedef int64_t int64_element;
#define AT(word, offset) IN_UB(word##_element, offset)

#define ELEMENT(word, to, from)                                                                    \
  static void put_##word(int64_t offset, int i, double value) { AT(word, offset)[i] = to(value); } \
  static double get_##word(int i) { return from(AT(word, DST)[i]); }
ELEMENT(float, (float), (double))
ELEMENT(half, ascref_to_half, ascref_from_half)
ELEMENT(bfloat16, ascref_to_bfloat16, ascref_from_bfloat16)
ELEMENT(int8, (int8_t), (double))
ELEMENT(uint8, (uint8_t), (double))
ELEMENT(int16, (int16_t), (double))
ELEMENT(int32, (int32_t), (double))
ELEMENT(int64, (int64_t), (double))

static void start(void) {
  use_core("chip=a2");
  memset(ub(0), 0, 4096);
}

static void expect_number(const char* name, double got, double wanted) {
  if (got != wanted) fail_msg("%s gave %.10g, not %.10g", name, got, wanted);
}

/* With 3 in the first element of dst, the call leaves `wanted` there. */
#define GIVES(to, wanted, call) \
  put_##to(DST, 0, 3);          \
  call;                         \
  asc_sync();                   \
  expect_number(#call, get_##to(0), (wanted));

/* Each form of a call, given what comes before the count or the repeat. */
#define EACH_FORM(to, wanted, name, strides, ...) \
  GIVES(to, wanted, name(__VA_ARGS__, 2))         \
  GIVES(to, wanted, name##_sync(__VA_ARGS__, 2))  \
  asc_set_vector_mask(0, 3);                      \
  GIVES(to, wanted, name(__VA_ARGS__, 1, strides))
#define TWO_STRIDES 1, 1, 8, 8
#define THREE_STRIDES 1, 1, 1, 8, 8, 8

#define UNARY(name, type, x, wanted) \
  put_##type(SRC0, 0, x);            \
  EACH_FORM(type, wanted, name, TWO_STRIDES, AT(type, DST), AT(type, SRC0))
#define WITH_SCALAR(name, to, from, x, scalar, wanted) \
  put_##from(SRC0, 0, x);                              \
  EACH_FORM(to, wanted, name, TWO_STRIDES, AT(to, DST), AT(from, SRC0), scalar)
#define BINARY(name, to, from, x, y, wanted) \
  put_##from(SRC0, 0, x);                    \
  put_##from(SRC1, 0, y);                    \
  EACH_FORM(to, wanted, name, THREE_STRIDES, AT(to, DST), AT(from, SRC0), AT(from, SRC1))

/* clang-format off */
TEST(each_call_on_two_sources_does_its_own_work) {
  start();
  BINARY(asc_add, float, float, 7, 2, 9)
  BINARY(asc_add, int16, int16, 32767, 1, -32768)
  BINARY(asc_sub, half, half, 7, 2, 5)
  BINARY(asc_mul, int32, int32, 7, 2, 14)
  BINARY(asc_div, float, float, 7, 2, 3.5)
  BINARY(asc_max, int32, int32, -7, 2, 2)
  BINARY(asc_min, half, half, -7, 2, -7)
  BINARY(asc_and, int16, int16, 12, 10, 8)
  BINARY(asc_or, int16, int16, 12, 10, 14)
}

TEST(each_call_of_several_steps_does_its_own_work) {
  start();
  BINARY(asc_fma, float, half, 7, 2, 7 * 2 + 3)
  BINARY(asc_mul_add, float, float, 7, 2, 7 * 3 + 2)
  BINARY(asc_mul_add_relu, half, half, -7, 2, 0)
  BINARY(asc_add_relu, int8, int16, 100, 100, 127)
  BINARY(asc_add_relu, half, float, -7, 2, 0)
  BINARY(asc_sub_relu, int8, half, 7, 2.5, 4)
  BINARY(asc_sub_relu, float, float, 2, 7, 0)
  BINARY(asc_mul_cast_half2int8, int8, half, -20, 10, -128)
  BINARY(asc_mul_cast_half2uint8, uint8, half, 20, 10, 200)
  WITH_SCALAR(asc_axpy, float, half, 7, ascref_to_half(2), 7 * 2 + 3)
}

TEST(each_call_with_a_scalar_does_its_own_work) {
  start();
  WITH_SCALAR(asc_add_scalar, float, float, 7, 2, 9)
  WITH_SCALAR(asc_sub_scalar, half, half, 7, ascref_to_half(2), 5)
  WITH_SCALAR(asc_sub_scalar, int32, int32, 0, (1 << 24) + 1, -(1 << 24)) /* negated as a float */
  WITH_SCALAR(asc_mul_scalar, int16, int16, 7, -2, -14)
  WITH_SCALAR(asc_max_scalar, int32, int32, -7, 2, 2)
  WITH_SCALAR(asc_min_scalar, float, float, 7, 2.5F, 2.5)
  WITH_SCALAR(asc_leakyrelu, float, float, -8, 0.25F, -2)
  WITH_SCALAR(asc_shiftleft, int32, int32, -7, 2, -28)
  WITH_SCALAR(asc_shiftright, int16, int16, -7, 1, -4)
  WITH_SCALAR(asc_shiftright_round, int16, int16, -7, 1, -3)
}

TEST(each_call_on_one_source_does_its_own_work) {
  start();
  UNARY(asc_abs, half, -7, 7)
  UNARY(asc_relu, int32, -7, 0)
  UNARY(asc_not, int16, 7, -8)
  UNARY(asc_exp, float, 1, 2.71828183F)
  UNARY(asc_log, float, 2, 0.693147181F)
  UNARY(asc_rcp, half, 4, 0.25)
  UNARY(asc_sqrt, float, 16, 4)
  UNARY(asc_rsqrt, half, 16, 0.25)
  UNARY(asc_copy, int32, -7, -7)
  GIVES(half, 1.5, asc_duplicate(AT(half, DST), ascref_to_half(1.5), 1, 1, 8))
}
/* clang-format on */

/* Each rounding takes these four sizes to whole numbers in its own way. The third is negative. */
static const double inexact[] = {2.5, 3.5, 2.5, 2.25};
static const double by_rn[] = {2, 4, 2, 2}, by_rna[] = {3, 4, 3, 2}, by_rd[] = {2, 3, 3, 2},
                    by_ru[] = {3, 4, 2, 3}, by_rz[] = {2, 3, 2, 2}, by_ro[] = {3, 3, 3, 3};

/* Between `base` and twice that, the last bit of the dst type is worth one `unit`. */
typedef struct {
  void (*put)(int64_t offset, int i, double value);
  double (*get)(int i);
  double base, unit;
} conversion;

static void put_sizes(conversion c, const double sizes[4]) {
  asc_sync();
  memset(ub(DST), 0, 64);
  for (int i = 0; i < 4; ++i) c.put(SRC0, i, (i == 2 ? -1 : 1) * (c.base + sizes[i]) * c.unit);
}

static void expect_sizes(const char* name, conversion c, const double sizes[4]) {
  asc_sync();
  for (int i = 0; i < 4; ++i) {
    const double wanted = (i == 2 ? -1 : 1) * (c.base + sizes[i]) * c.unit;
    expect_number(name, c.get(i), c.get == get_uint8 ? fmax(0, wanted) : wanted);
  }
}

#define CASTS(name, from, to, base, unit, given, wanted)     \
  {                                                          \
    const conversion c = {put_##from, get_##to, base, unit}; \
    put_sizes(c, given);                                     \
    name(AT(to, DST), AT(from, SRC0), 4);                    \
    expect_sizes(#name, c, wanted);                          \
  }
#define ROUNDS(from, to, suffix, base, unit) \
  CASTS(asc_##from##2##to##suffix, from, to, base, unit, inexact, by##suffix)
#define ROUNDS_FIVE_WAYS(from, to, base, unit) \
  ROUNDS(from, to, _rn, base, unit)            \
  ROUNDS(from, to, _rna, base, unit)           \
  ROUNDS(from, to, _rd, base, unit)            \
  ROUNDS(from, to, _ru, base, unit)            \
  ROUNDS(from, to, _rz, base, unit)
#define ROUNDS_SIX_WAYS(from, to, base, unit) \
  ROUNDS_FIVE_WAYS(from, to, base, unit)      \
  CASTS(asc_##from##2##to, from, to, base, unit, inexact, by_rn)
#define KEEPS(from, to) CASTS(asc_##from##2##to, from, to, 0, 1, by_rna, by_rna)

/* clang-format off */
TEST(each_cast_from_a_float_rounds_as_its_name_says) {
  start();
  ROUNDS_SIX_WAYS(float, half, 1024, 1)
  ROUNDS(float, half, _ro, 1024, 1)
  ROUNDS_FIVE_WAYS(float, bfloat16, 128, 1)
  ROUNDS_FIVE_WAYS(float, float, 0, 1)
  ROUNDS_FIVE_WAYS(float, int16, 0, 1)
  ROUNDS_FIVE_WAYS(float, int32, 0, 1)
  ROUNDS_FIVE_WAYS(float, int64, 0, 1)
  ROUNDS_SIX_WAYS(half, int8, 0, 1)
  ROUNDS_SIX_WAYS(half, uint8, 0, 1)
  ROUNDS_FIVE_WAYS(half, int16, 0, 1)
  ROUNDS_FIVE_WAYS(half, int32, 0, 1)
  ROUNDS_FIVE_WAYS(bfloat16, int32, 0, 1)
  KEEPS(half, float)
  KEEPS(bfloat16, float)
}

TEST(each_cast_from_an_integer_rounds_as_its_name_says) {
  start();
  ROUNDS_SIX_WAYS(int16, half, 1024, 4)
  ROUNDS_SIX_WAYS(int32, float, 1 << 23, 4)
  ROUNDS_FIVE_WAYS(int64, float, 1 << 23, 1 << 20)
  KEEPS(int8, half)
  KEEPS(int16, float)
  KEEPS(int32, int16)
  KEEPS(int32, int64)
  KEEPS(int64, int32)
  put_uint8(SRC0, 0, 200);
  EACH_FORM(half, 200, asc_uint82half, TWO_STRIDES, AT(half, DST), AT(uint8, SRC0))
}
/* clang-format on */

#define THROUGH_INT4(name, wanted)                       \
  put_sizes(halves, inexact);                            \
  name##_sync(IN_UB(int4b_t, SRC1), AT(half, SRC0), 4);  \
  asc_int42half(AT(half, DST), IN_UB(int4b_t, SRC1), 4); \
  expect_sizes(#name, halves, wanted)

TEST(two_int4_share_a_byte) {
  start();
  const conversion halves = {put_half, get_half, 0, 1};
  THROUGH_INT4(asc_half2int4, by_rn);
  THROUGH_INT4(asc_half2int4_rn, by_rn);
  THROUGH_INT4(asc_half2int4_rna, by_rna);
  THROUGH_INT4(asc_half2int4_rd, by_rd);
  THROUGH_INT4(asc_half2int4_ru, by_ru);
  THROUGH_INT4(asc_half2int4_rz, by_rz);
  assert_memory_equal(ub(SRC1), "\x32\x2E\x00", 3);
  asc_half2int4(IN_UB(int4b_t, DST), AT(half, SRC0), 3);
  EXPECT_HERE(BAD_ARGUMENT, "the count, 3, selects one 4-bit element");
}

TEST(a_dequantization_fills_half_of_each_block) {
  start();
  for (int i = 0; i < 32; ++i) put_int16(SRC0, i, 10);
  asc_set_deq_scale(0.5F, -7, true);
  asc_deq_int162b8_h_sync(AT(int8, DST), AT(int16, SRC0), 32);
  assert_true(get_int8(15) == 0 && get_int8(16) == -2 && get_int8(32) == 0 && get_int8(63) == -2);
  EACH_FORM(int8, -2, asc_deq_int162b8_l, TWO_STRIDES, AT(int8, DST), AT(int16, SRC0))

  float scales[ASC_VDEQ_SIZE] = {1, 30};
  int16_t offsets[ASC_VDEQ_SIZE] = {5, 0, 9};
  bool sign_modes[ASC_VDEQ_SIZE] = {false};
  asc_set_deq_scale(IN_UB(uint64_t, TABLE), scales, offsets, sign_modes);
  asc_vdeq_int162b8_l(AT(uint8, DST), AT(int16, SRC0), 32);
  EXPECT_HERE(MISSING_SYNC, "asc_set_deq_scale on pipe S");
  asc_sync();
  EACH_FORM(uint8, 15, asc_vdeq_int162b8_l, TWO_STRIDES, AT(uint8, DST), AT(int16, SRC0))
  asc_vdeq_int162b8_h_sync(AT(uint8, DST), AT(int16, SRC0), 32);
  assert_memory_equal(ub(DST + 48), "\x0F\xFF\x09\x00", 4);

  asc_set_deq_scale(ascref_to_half(0.25));
  put_int32(SRC0, 0, 10);
  EACH_FORM(half, 2.5, asc_deq_int322half, TWO_STRIDES, AT(half, DST), AT(int32, SRC0))
}

TEST(each_stride_steps_its_own_operand) {
  start();
  for (int i = 0; i < 256; ++i) {
    put_int32(SRC0, i, i);
    put_int32(SRC1, i, 1000 * i);
  }
  asc_set_vector_mask(0, 0x100); /* the first lane of the second block */
  asc_add(AT(int32, DST), AT(int32, SRC0), AT(int32, SRC1), 2, 1, 2, 3, 4, 5, 6);
  asc_sync();
  assert_true(get_int32(8) == 8 * (2 + 3000) && get_int32(8 * 5) == 8 * (7 + 9000));
  asc_add_scalar(AT(int32, DST), AT(int32, SRC0), 1, 2, 2, 3, 4, 5);
  asc_sync();
  assert_true(get_int32(8 * 2) == 8 * 3 + 1 && get_int32(8 * 6) == 8 * 8 + 1);
  asc_duplicate(AT(int32, DST), -1, 2, 3, 4);
  asc_sync();
  assert_true(get_int32(8 * 3) == -1 && get_int32(8 * 7) == -1 && get_int32(0) == 0);
}

TEST(in_counter_mode_the_mask_decides_the_repeats) {
  start();
  asc_set_mask_count();
  assert_int_equal(asc_get_ctrl() >> ASCREF_CONTROL_COUNTER_MASK & 1, 1);
  asc_set_vector_mask(0, 70);
  asc_duplicate(AT(int32, DST), 5, 1, 1, 8);
  asc_set_mask_norm();
  asc_sync();
  assert_true(get_int32(69) == 5 && get_int32(70) == 0);
}

TEST(a_count_stays_in_the_mask_register) {
  start();
  asc_duplicate_sync(AT(int32, SRC0), 1, 5);
  asc_duplicate(AT(int32, DST), 9, 1, 1, 8);
  asc_sync();
  assert_true(get_int32(0) == 9 && get_int32(1) == 0 && get_int32(2) == 9 && get_int32(3) == 0);
}

TEST(ctrl_makes_integers_saturate) {
  start();
  asc_set_ctrl((uint64_t)asc_get_ctrl() | (uint64_t)1 << ASCREF_CONTROL_SATURATE_INTEGERS);
  BINARY(asc_add, int16, int16, 32767, 1, 32767)
}

TEST(one_vector_call_waits_for_another_only_at_a_barrier) {
  start();
  asc_abs(AT(float, SRC1), AT(float, SRC0), 8);
  asc_add(AT(float, DST), AT(float, SRC0), AT(float, SRC1), 8);
  EXPECT_HERE(MISSING_VECTOR_BARRIER, "asc_abs");
}

TEST(a_mistake_in_a_vector_call_is_named_at_its_line) {
  start();
  __ubuf__ float few[8] = {0};
  asc_add(AT(float, DST), AT(float, SRC0), few, 9);
  assert_string_equal(EXPECT_AT(__LINE__ - 1, BUFFER_OVERRUN, "src1")->call, "asc_add");
  asc_div(AT(int32, DST), AT(int32, SRC0), AT(int32, SRC1), 8);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "use float, half");
  asc_add(AT(float, DST), AT(float, SRC0), AT(float, SRC1), 1, 1, 1, 256, 8, 8, 8);
  EXPECT_HERE(BAD_ARGUMENT, "the block stride of src1 is 256");
  use_core("chip=950");
  asc_add(AT(float, DST), AT(float, SRC0), AT(float, SRC1), 8);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "only a2 has the C calls");
  asc_set_mask_count();
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "only a2 has the C calls");
}
