/* The high-level functions that work element by element, and the quantizations. */
#include <math.h>

#include "highlevel.h"

static bool is_power(int64_t function) {
  return function == ASCREF_MATH_POWER || function == ASCREF_MATH_PRECISE_POWER;
}

chip_types math_types(int64_t function) {
  enum { SHORTS = T(I16) | T(U16), SMALL_INTEGERS = SHORTS | T(I8) | T(U8) | T(I32) | T(U32) };
  switch (function) {
    case ASCREF_MATH_SIGMOID:
    case ASCREF_MATH_SILU:
    case ASCREF_MATH_TANH:
    case ASCREF_MATH_LOG:
    case ASCREF_MATH_LOG2:
    case ASCREF_MATH_LOG10:
    case ASCREF_MATH_FLOOR: return (chip_types){{FLOATS, FLOATS, FLOATS, FLOATS}};
    case ASCREF_MATH_SIGN: return (chip_types){{FLOATS | T(I64), FLOATS, FLOATS, FLOATS}};
    case ASCREF_MATH_PRECISE_TANH:
    case ASCREF_MATH_RINT: return (chip_types){{FLOATS}};
    case ASCREF_MATH_PRECISE_POWER: return (chip_types){{FLOATS | T(BF16)}};
    case ASCREF_MATH_CLAMP: return (chip_types){{NUMBERS}};
    case ASCREF_MATH_POWER:
      return (chip_types){{FLOATS | SMALL_INTEGERS, FLOATS | T(I32), FLOATS | T(I32)}};
    case ASCREF_MATH_XOR: return (chip_types){{SHORTS, SHORTS, SHORTS}};
    default: return (chip_types){{FLOATS, FLOATS, FLOATS}};
  }
}

int64_t math_sources(int64_t function) {
  if (function == ASCREF_MATH_CLAMP) return 3;
  return is_power(function) || function == ASCREF_MATH_SWISH || function >= ASCREF_MATH_CLAMP_MIN
             ? 2
             : 1;
}

static int64_t tmp_for_an_element(const model* m, int64_t type, int64_t function) {
  const int64_t size = size_of(type);
  const bool is_half = type == ASCREF_F16;
  if (emulates_masks(m)) return function == ASCREF_MATH_PRECISE_POWER ? 12 : 0;
  switch (function) {
    case ASCREF_MATH_SIGMOID:
    case ASCREF_MATH_XOR: return size;
    case ASCREF_MATH_SIGN: return 3 * size;
    case ASCREF_MATH_TANH: return is_half ? 8 : 4;
    case ASCREF_MATH_POWER: return is_half ? 28 : 16;
    case ASCREF_MATH_FRAC: return is_half ? 8 : 0;
    case ASCREF_MATH_LOG2:
    case ASCREF_MATH_FLOOR:
    case ASCREF_MATH_CEIL:
    case ASCREF_MATH_ROUND:
    case ASCREF_MATH_TRUNC: return is_half ? 4 : 0;
    default: return 0;
  }
}

tmp_need math_tmp(const model* m, int64_t type, const math_args* a) {
  const int64_t each = a->count > 0 ? tmp_for_an_element(m, type, a->function) : 0;
  return (tmp_need){each * smaller(a->count, 32), each * a->count};
}

static uint64_t one_plus_exp(lane l, uint64_t x, uint64_t factor) {
  return sum(with(l, exp_step(l, product(with(l, x, factor))), number(l, 1)));
}

static uint64_t whole(lane l, uint64_t x, int64_t rounding) {
  const long double value = lane_value(l.type, x);
  const long double rounded = isfinite(value) ? to_whole(value, rounding) : value;
  const bool keeps_sign = l.chip == ASCREF_CHIP_950 || l.chip == ASCREF_CHIP_KIRIN;
  return number(l, rounded == 0 && !keeps_sign ? 0 : rounded);
}

static uint64_t tanh_by_formula(lane f, uint64_t x) {
  const uint64_t clipped = maximum(with(f, minimum(with(f, x, number(f, 8.8L))), number(f, -8.8L)));
  const uint64_t e = exp_step(f, sum(with(f, clipped, clipped)));
  return divided(f, difference(with(f, e, number(f, 1))), sum(with(f, e, number(f, 1))));
}

static uint64_t whole_power(uint64_t base, int64_t exponent) {
  if (exponent < 0) return base != 1 && base != UINT64_MAX ? 0 : exponent % 2 != 0 ? base : 1;
  uint64_t result = 1;
  for (int bit = 31; bit >= 0; --bit) result *= result * (exponent >> bit & 1 ? base : 1);
  return result;
}

static uint64_t math_lane(const model* m, int64_t function, int64_t type, const uint64_t in[3]) {
  const lane l = lane_of(m, type, in[0], in[1]);
  const lane f = lane_of(m, ASCREF_F32, 0, 0);
  const lane w = emulates_masks(m) ? f : l; /* for those that only a register widens */
  const uint64_t as_f = converted(f, f.type, type, l.x);
  const uint64_t as_w = converted(w, w.type, type, l.x);
  const long double x = lane_value(type, l.x);
  const long double y = lane_value(type, l.y);
  switch (function) {
    case ASCREF_MATH_SIGMOID:
      return converted(l, type, w.type,
                       divided(w, number(w, 1), one_plus_exp(w, as_w, number(w, -1))));
    case ASCREF_MATH_SILU: return divided(l, l.x, one_plus_exp(l, l.x, number(l, -1)));
    case ASCREF_MATH_SWISH: return divided(l, l.x, one_plus_exp(l, l.x, number(l, -y)));
    case ASCREF_MATH_TANH: return converted(l, type, f.type, tanh_by_formula(f, as_f));
    case ASCREF_MATH_PRECISE_TANH: return number(l, tanhl(x));
    case ASCREF_MATH_LOG: return ln_step(l, l.x);
    case ASCREF_MATH_LOG2:
      return converted(l, type, f.type, product(with(f, ln_step(f, as_f), number(f, 1 / logl(2)))));
    case ASCREF_MATH_LOG10: return converted(l, type, w.type, log10_step(w, as_w));
    case ASCREF_MATH_POWER:
    case ASCREF_MATH_PRECISE_POWER:
      return is_float(type) ? number(l, powl(x, y)) : whole_power((uint64_t)(int64_t)x, (int64_t)y);
    case ASCREF_MATH_FLOOR: return whole(l, l.x, ASCREF_ROUND_DOWN);
    case ASCREF_MATH_CEIL: return whole(l, l.x, ASCREF_ROUND_UP);
    case ASCREF_MATH_ROUND:
    case ASCREF_MATH_RINT: return whole(l, l.x, ASCREF_ROUND_EVEN);
    case ASCREF_MATH_TRUNC: return whole(l, l.x, ASCREF_ROUND_TO_ZERO);
    case ASCREF_MATH_FRAC: return difference(with(l, l.x, whole(l, l.x, ASCREF_ROUND_TO_ZERO)));
    case ASCREF_MATH_SIGN: return number(l, (x > 0) - (x < 0));
    case ASCREF_MATH_CLAMP_MIN: return maximum(l);
    case ASCREF_MATH_CLAMP_MAX: return minimum(l);
    case ASCREF_MATH_CLAMP: return minimum(with(l, maximum(l), in[2]));
    default: return l.x ^ l.y;
  }
}

static void check_math_in_place(model* m, int64_t function, use* dst, use* src) {
  const bool reads_src_again = function == ASCREF_MATH_SILU || function == ASCREF_MATH_SWISH ||
                               function == ASCREF_MATH_FRAC || function == ASCREF_MATH_SIGN ||
                               function == ASCREF_MATH_XOR;
  if (function == ASCREF_MATH_ROUND || function == ASCREF_MATH_TRUNC) {
    if (is_in_place(dst, src)) may_overlap(m, dst, src);
  } else if (!is_power(function) && (!reads_src_again || emulates_masks(m))) {
    warn_if_in_place(m, dst, src);
  }
}

void run_math(model* m, const step* s) {
  const math_args* a = &s->math;
  if (!need(within(a->function, 0, ASCREF_MATH_XOR), BAD_ARGUMENT) ||
      !check_flags(m, a->flags, 31) || !check_listed_type(m, s->type, math_types(a->function)) ||
      a->count == 0)
    return;
  const int64_t count = count_of(m, a->count, UINT32_MAX);
  const int64_t size = size_of(s->type);
  use* dst = out(m, a->dst, count * size);
  use* tensors[3] = {NULL};
  for (int i = 0; i < math_sources(a->function); ++i) {
    if (a->flags & ASCREF_MATH_SCALAR << i) continue;
    tensors[i] = in(m, a->sources[i], count * size);
    check_math_in_place(m, a->function, dst, tensors[i]);
  }
  const taken_tmp tmp =
      take_tmp(m, a->flags, a->tmp, math_tmp(m, s->type, a), a->tmp_size > 0 ? a->tmp_size : 0);
  const bool s_reads_exponents = emulates_masks(m) && is_power(a->function) && !is_float(s->type) &&
                                 size > 1 && tensors[1] != NULL;
  if (!commit_after_s_waits(m, s_reads_exponents)) return;
  for (int64_t at = 0; at < count * size; at += size) {
    uint64_t in[3];
    for (int i = 0; i < 3; ++i)
      in[i] =
          get_bits(tensors[i] ? data(m, tensors[i]) + at : (const uint8_t*)&a->scalars[i], size);
    put_bits(data(m, dst) + at, size, math_lane(m, a->function, s->type, in));
  }
  finish(m, tmp);
}

/* AscendQuant */

static bool check_quantize(model* m, int64_t type, const quantize_args* a) {
  const bool has_scales = a->flags & ASCREF_QUANTIZE_SCALES;
  const chip_types results = {
      {T(I8) | T(FP8_E4M3) | T(FP8_E5M2) | T(HIFLOAT8), T(I8), T(I8), T(I8)}};
  if (!check_flags(m, a->flags, has_scales ? 15 : SHARED_FLAGS) ||
      !check_listed_type(m, type, (chip_types){{FLOATS | T(BF16), FLOATS, FLOATS, FLOATS}}) ||
      !check_listed_type(m, a->dst_type, results) || !need(a->count >= 0, BAD_ARGUMENT))
    return false;
  return !has_scales ||
         (check_length(m, a->scale_count) &&
          need(a->scale_count % 32 == 0 && a->count % a->scale_count == 0 &&
                   (!(a->flags & ASCREF_QUANTIZE_OFFSETS) || a->offset_count == a->scale_count),
               BAD_ARGUMENT));
}

void run_quantize(model* m, const step* s) {
  const quantize_args* a = &s->quantize;
  if (!check_quantize(m, s->type, a) || a->count == 0) return;
  const int64_t size = size_of(s->type);
  need(a->count * size % 32 == 0, TOLERATED_LIMIT);
  const int64_t channels = a->flags & ASCREF_QUANTIZE_SCALES ? a->scale_count : a->count;
  use* dst = out(m, a->dst, a->count);
  use* src = in(m, a->src, a->count * size);
  if (is_in_place(dst, src)) may_overlap(m, dst, src);
  const bool narrows = !emulates_masks(m) && s->type == ASCREF_F32;
  uint8_t* tensors[2] = {NULL};
  for (int i = 0; i < 2; ++i) {
    if (a->flags & ASCREF_QUANTIZE_SCALES << i)
      tensors[i] =
          data(m, (narrows ? out : in)(m, i == 0 ? a->scales : a->offsets, channels * size));
  }
  const int64_t each = emulates_masks(m) ? 0 : 2;
  const taken_tmp tmp =
      take_tmp(m, a->flags, a->tmp, (tmp_need){each * smaller(channels, 32), each * channels}, 0);
  if (!commit(m, V)) return;

  const bool to_fp8 = a->dst_type == ASCREF_FP8_E4M3 || a->dst_type == ASCREF_FP8_E5M2;
  const lane l = lane_of(m, to_fp8 ? ASCREF_F32 : ASCREF_F16, 0, 0);
  lane cast = l;
  if (emulates_masks(m)) cast.saturates_floats = cast.saturates_casts = true;
  lane last = cast;
  if (a->dst_type == ASCREF_HIFLOAT8) last.rounding = ASCREF_ROUND_AWAY;
  for (int64_t i = 0; i < a->count; ++i) {
    uint64_t by[2];
    for (int j = 0; j < 2; ++j) {
      by[j] =
          tensors[j]
              ? converted(cast, l.type, s->type, get_bits(tensors[j] + i % channels * size, size))
              : converted(cast, l.type, ASCREF_F32, (uint32_t)(j == 0 ? a->scale : a->offset));
    }
    const uint64_t x = converted(cast, l.type, s->type, get_bits(data(m, src) + i * size, size));
    put_bits(data(m, dst) + i, 1,
             converted(last, a->dst_type, l.type, sum(with(l, product(with(l, x, by[0])), by[1]))));
  }
  for (int j = 0; j < 2 && narrows; ++j) {
    for (int64_t i = 0; tensors[j] != NULL && i < channels; ++i)
      put_bits(tensors[j] + 2 * i, 2,
               converted(l, ASCREF_F16, ASCREF_F32, get_bits(tensors[j] + 4 * i, 4)));
  }
  finish(m, tmp);
}

/* Quantize, and AscendQuant by token or group */

static bool is_fp4(int64_t type) { return type == ASCREF_FP4_E2M1 || type == ASCREF_FP4_E1M2; }

static bool check_matrix_quantize(model* m, int64_t type, const matrix_quantize_args* a) {
  const bool by_group = a->policy == ASCREF_QUANTIZE_PER_GROUP;
  const uint32_t results =
      T(I8) | T(FP8_E4M3) | T(FP8_E5M2) | T(HIFLOAT8) | (by_group ? T(FP4_E2M1) | T(FP4_E1M2) : 0);
  return check_listed_type(m, type, (chip_types){{FLOATS | T(BF16)}}) &&
         need(a->scale_type == type || a->scale_type == ASCREF_F32, BAD_ARGUMENT) &&
         check_listed_type(m, a->dst_type, (chip_types){{results}}) &&
         check_flags(m, a->flags, 56) &&
         need(within(a->policy, a->flags & ASCREF_QUANTIZE_AS_ASCEND_QUANT ? 2 : 0, 3) &&
                  within(a->rounding, 0, ASCREF_ROUND_HYBRID),
              BAD_ARGUMENT) &&
         need(a->dst_type != ASCREF_HIFLOAT8 || a->rounding != ASCREF_ROUND_HYBRID, UNSUPPORTED) &&
         need(a->policy != ASCREF_QUANTIZE_PER_TENSOR || !(a->flags & ASCREF_QUANTIZE_OFFSETS),
              BAD_ARGUMENT) &&
         need(!by_group || (within(a->group_axis, 0, 1) && within(a->group_size, 1, UINT32_MAX) &&
                            a->group_size % 32 == 0),
              BAD_ARGUMENT) &&
         need(a->count >= 0, BAD_ARGUMENT) && a->count != 0 && check_length(m, a->columns) &&
         need(a->columns % (is_fp4(a->dst_type) ? 64 : 32) == 0 && a->count % a->columns == 0,
              BAD_ARGUMENT);
}

int64_t scale_index(const matrix_quantize_args* a, int64_t element) {
  const int64_t row = element / a->columns;
  const int64_t column = element % a->columns;
  if (a->policy == ASCREF_QUANTIZE_PER_TENSOR) return 0;
  if (a->policy == ASCREF_QUANTIZE_PER_CHANNEL) return column;
  if (a->policy == ASCREF_QUANTIZE_PER_TOKEN) return row;
  if (a->group_axis == 0) return row / a->group_size * a->columns + column;
  return row * (up_to(a->columns, a->group_size) / a->group_size) + column / a->group_size;
}

void run_matrix_quantize(model* m, const step* s) {
  const matrix_quantize_args* a = &s->matrix_quantize;
  if (!check_matrix_quantize(m, s->type, a)) return;
  const bool is_older = a->flags & ASCREF_QUANTIZE_AS_ASCEND_QUANT;
  const bool to_fp4 = is_fp4(a->dst_type);
  const bool to_fp8 = a->dst_type == ASCREF_FP8_E4M3 || a->dst_type == ASCREF_FP8_E5M2;
  const bool has_offset = a->flags & ASCREF_QUANTIZE_HAS_OFFSET;
  need(is_older || !to_fp4 || !has_offset, TOLERATED_LIMIT);
  const bool adds = has_offset && !to_fp4;
  const int64_t size = size_of(s->type);
  const int64_t each = size_of(a->scale_type);
  use* dst = out(m, a->dst, to_fp4 ? a->count / 2 : a->count);
  use* src = in(m, a->src, a->count * size);
  if (!is_older) warn_if_in_place(m, dst, src);
  if (is_older && is_in_place(dst, src)) may_overlap(m, dst, src);
  const int64_t scale_bytes = (scale_index(a, a->count - 1) + 1) * each;
  const uint8_t* tensors[2] = {NULL};
  if (a->policy != ASCREF_QUANTIZE_PER_TENSOR) tensors[0] = data(m, in(m, a->scales, scale_bytes));
  if (adds && (a->flags & ASCREF_QUANTIZE_OFFSETS))
    tensors[1] = data(m, in(m, a->offsets, scale_bytes));
  if (!commit(m, V)) return;

  const lane l = lane_of(m, is_older && !to_fp8 ? a->scale_type : ASCREF_F32, 0, 0);
  lane cast = l;
  cast.saturates_floats = cast.saturates_casts = true;
  lane last = cast;
  if (within(a->rounding, ASCREF_ROUND_EVEN, ASCREF_ROUND_TO_ZERO) && !to_fp8)
    last.rounding = a->rounding;
  if (a->dst_type == ASCREF_HIFLOAT8) last.rounding = ASCREF_ROUND_AWAY;
  for (int64_t i = 0; i < a->count; ++i) {
    uint64_t by[2];
    for (int j = 0; j < 2; ++j) {
      const void* given = j == 0 ? &a->scale : &a->offset;
      if (tensors[j] != NULL) given = tensors[j] + scale_index(a, i) * each;
      by[j] = converted(l, l.type, a->scale_type, get_bits(given, each));
    }
    uint64_t y = converted(l, l.type, s->type, get_bits(data(m, src) + i * size, size));
    y = product(with(l, y, by[0]));
    if (adds) y = sum(with(l, y, by[1]));
    if (to_fp4) {
      const uint64_t code =
          converted(last, a->dst_type, ASCREF_BF16, converted(cast, ASCREF_BF16, l.type, y));
      uint8_t* pair = data(m, dst) + i / 2;
      *pair = (uint8_t)(i % 2 == 0 ? code : *pair | code << 4);
    } else {
      put_bits(data(m, dst) + i, 1, converted(last, a->dst_type, l.type, y));
    }
  }
}
