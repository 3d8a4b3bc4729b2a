/* What each elementwise call computes in a lane, and the types that it takes. */
#include "elementwise.h"

#include <math.h>

static long double x_of(lane l) { return lane_value(l.type, l.x); }
static long double y_of(lane l) { return lane_value(l.type, l.y); }
static lane on(lane l, uint64_t x, uint64_t y) { return step_on(l, l.type, x, y); }

static uint64_t rounded(lane l, long double exact) { return lane_bits(on(l, 0, 0), exact); }

/* A sum or a product: `wrapped` is the low bits of an integer one. */
static uint64_t result_of(lane l, long double exact, uint64_t wrapped) {
  l.saturates_casts = true;
  return is_float(l.type) || l.saturates_integers ? rounded(l, exact) : wrapped;
}

static uint64_t real_product(lane l) { return result_of(l, x_of(l) * y_of(l), l.x * l.y); }

static uint64_t real_quotient(lane l) {
  if (is_float(l.type)) return rounded(l, x_of(l) / y_of(l));
  if (y_of(l) == 0) return UINT64_MAX;
  const uint64_t size = (uint64_t)fabsl(x_of(l)) / (uint64_t)fabsl(y_of(l));
  return (x_of(l) < 0) != (y_of(l) < 0) ? 0 - size : size;
}

/* Complex numbers: the real part is the lower half. */

static bool is_complex(int64_t type) { return within(type, ASCREF_COMPLEX32, ASCREF_COMPLEX64); }
static int64_t part_type(int64_t type) {
  return type == ASCREF_COMPLEX32 ? ASCREF_F16 : ASCREF_F32;
}

/* The sources are parts `i` of x and `j` of y. */
static lane parts(lane l, int i, int j) {
  const int64_t bits = bits_in(l.type) / 2;
  l.x >>= i * bits;
  l.y >>= j * bits;
  l.type = part_type(l.type);
  if (is_complex(l.dst_type)) l.dst_type = part_type(l.dst_type);
  return l;
}

static uint64_t joined(lane l, uint64_t real, uint64_t imaginary) {
  return real | imaginary << bits_in(l.dst_type) / 2;
}

static uint64_t by_parts(lane l, uint64_t (*function)(lane)) {
  return joined(l, function(parts(l, 0, 0)), function(parts(l, 1, 1)));
}

static uint64_t complex_product(lane l) {
  const lane p = parts(l, 0, 0);
  return joined(l, difference(on(p, real_product(p), real_product(parts(l, 1, 1)))),
                sum(on(p, real_product(parts(l, 1, 0)), real_product(parts(l, 0, 1)))));
}

/* (a + bi) / (c + di), by Smith's method. */
static uint64_t complex_quotient(lane l) {
  const lane real = parts(l, 0, 0);
  const lane imaginary = parts(l, 1, 1);
  const uint64_t a = real.x;
  const uint64_t b = imaginary.x;
  if (y_of(real) == 0 && y_of(imaginary) == 0)
    return joined(l, real_quotient(on(real, a, 0)), real_quotient(on(real, b, 0)));
  const bool c_is_larger = fabsl(y_of(real)) >= fabsl(y_of(imaginary));
  const uint64_t large = c_is_larger ? real.y : imaginary.y;
  const uint64_t small = c_is_larger ? imaginary.y : real.y;
  const uint64_t ratio = real_quotient(on(real, small, large));
  const uint64_t norm = sum(on(real, large, real_product(on(real, small, ratio))));
  const uint64_t scale = real_quotient(on(real, rounded(real, 1), norm));
  const uint64_t ar = real_product(on(real, a, ratio));
  const uint64_t br = real_product(on(real, b, ratio));
  const uint64_t top = sum(c_is_larger ? on(real, a, br) : on(real, ar, b));
  const uint64_t side = difference(c_is_larger ? on(real, b, ar) : on(real, br, a));
  return joined(l, real_product(on(real, top, scale)), real_product(on(real, side, scale)));
}

/* Arithmetic */

uint64_t sum(lane l) {
  return is_complex(l.type) ? by_parts(l, sum) : result_of(l, x_of(l) + y_of(l), l.x + l.y);
}

uint64_t difference(lane l) {
  return is_complex(l.type) ? by_parts(l, difference) : result_of(l, x_of(l) - y_of(l), l.x - l.y);
}

uint64_t product(lane l) { return is_complex(l.type) ? complex_product(l) : real_product(l); }
uint64_t quotient(lane l) { return is_complex(l.type) ? complex_quotient(l) : real_quotient(l); }

static uint64_t extreme(lane l, bool wants_larger) {
  const long double x = x_of(l);
  const long double y = y_of(l);
  const bool x_is_larger = x != y ? x > y : !signbit(x);
  return rounded(l, isnan(x) || isnan(y) ? NAN : x_is_larger == wants_larger ? x : y);
}

uint64_t maximum(lane l) { return extreme(l, true); }
uint64_t minimum(lane l) { return extreme(l, false); }

static uint64_t negation(lane l) { return is_float(l.type) ? rounded(l, -x_of(l)) : 0 - l.x; }
static uint64_t square_root(lane l) { return rounded(l, sqrtl(x_of(l))); }
static uint64_t inverse_root(lane l) { return rounded(l, 1 / sqrtl(x_of(l))); }
static uint64_t logarithm(lane l) { return rounded(l, logl(x_of(l))); }
uint64_t exponential(lane l) { return rounded(l, expl(x_of(l))); }
static uint64_t reciprocal(lane l) { return quotient(on(l, rounded(l, 1), l.x)); }
static uint64_t relu(lane l) { return rounded(l, x_of(l) <= 0 ? 0 : x_of(l)); }
static uint64_t leaky_relu(lane l) { return signbit(x_of(l)) ? product(l) : rounded(l, x_of(l)); }

static uint64_t absolute(lane l) {
  if (!is_complex(l.type)) return signbit(x_of(l)) ? negation(l) : rounded(l, x_of(l));
  l.y = l.x;
  const lane real = parts(l, 0, 0);
  return square_root(on(real, sum(on(real, product(real), product(parts(l, 1, 1)))), 0));
}

/* Bits */

static uint64_t same(lane l) { return l.x; }
static uint64_t bit_not(lane l) { return ~l.x; }
static uint64_t bit_and(lane l) { return l.x & l.y; }
static uint64_t bit_or(lane l) { return l.x | l.y; }

static int distance_of(lane l) { return y_of(l) < 0 || y_of(l) > 64 ? 64 : (int)y_of(l); }
static uint64_t shift_left(lane l) { return distance_of(l) < 64 ? l.x << distance_of(l) : 0; }
static uint64_t shift_right(lane l) { return rounded(l, floorl(ldexpl(x_of(l), -distance_of(l)))); }

static uint64_t shift_right_round(lane l) {
  if (l.type != ASCREF_I16 && l.type != ASCREF_I32) return shift_right(l);
  return rounded(l, floorl(ldexpl(x_of(l), -distance_of(l)) + 0.5L));
}

/* Conversions */

static uint64_t to_dst(lane l, uint64_t bits) { return converted(l, l.dst_type, l.type, bits); }

static uint64_t whole_number(lane l) {
  const long double whole = isfinite(x_of(l)) ? to_whole(x_of(l), l.rounding) : x_of(l);
  const bool keeps_sign = l.chip == ASCREF_CHIP_950 || l.chip == ASCREF_CHIP_KIRIN;
  return rounded(l, whole == 0 && !keeps_sign ? 0 : whole);
}

static uint64_t scaled_to_half(lane l) {
  const lane f = step_on(l, ASCREF_F32, 0, 0);
  const uint64_t scale = converted(f, ASCREF_F32, ASCREF_F16, l.scale);
  return converted(f, ASCREF_F16, ASCREF_F32, product(on(f, rounded(f, x_of(l)), scale)));
}

static uint64_t cast(lane l) {
  if (is_complex(l.type)) return by_parts(l, cast);
  if (l.type == ASCREF_I32 && l.dst_type == ASCREF_F16) return scaled_to_half(l);
  return l.type == l.dst_type ? whole_number(l) : to_dst(l, l.x);
}

/* y is a value of DEQSCALE. */
static uint64_t dequantized(lane l) {
  const lane f = step_on(l, ASCREF_F32, 0, 0);
  const uint64_t scaled = product(on(f, rounded(f, x_of(l)), l.y >> 13 << 13));
  const long double value = lane_value(ASCREF_F32, scaled);
  const int offset = (int)(l.y >> 37 & 255) - (int)(l.y >> 37 & 256);
  lane byte = step_on(l, l.y >> 46 & 1 ? ASCREF_I8 : ASCREF_U8, 0, 0);
  byte.saturates_casts = true;
  return rounded(byte, (isnan(value) ? 0 : fmaxl(-256, fminl(255, rintl(value)))) + offset);
}

/* Several steps */

static uint64_t sum_with_negated(lane l) {
  lane scalar = l;
  scalar.saturates_floats = false;
  scalar.saturates_casts = l.type == ASCREF_I32;
  return sum(on(l, l.x, rounded(scalar, 0 - (float)y_of(l))));
}

static uint64_t relu_of(lane l, uint64_t (*function)(lane)) {
  l.saturates_integers |= l.dst_type == ASCREF_I8;
  return to_dst(l, relu(on(l, function(l), 0)));
}

static uint64_t sum_relu(lane l) { return relu_of(l, sum); }
static uint64_t difference_relu(lane l) { return relu_of(l, difference); }
static uint64_t product_cast(lane l) { return to_dst(l, product(l)); }
static uint64_t absolute_difference(lane l) { return absolute(on(l, difference(l), 0)); }

static uint64_t product_round(lane l) {
  l.rounding = ASCREF_ROUND_AWAY;
  return product_cast(l);
}

static uint64_t sum_deq_relu(lane l) {
  return relu(step_on(l, ASCREF_F16, scaled_to_half(on(l, sum(l), 0)), 0));
}

static lane widened(lane l, int64_t to) {
  return step_on(l, to, converted(l, to, l.type, l.x), converted(l, to, l.type, l.y));
}

static uint64_t exponential_difference(lane l) {
  const lane f = widened(l, ASCREF_F32);
  return converted(l, l.dst_type, ASCREF_F32,
                   flushed(ASCREF_F32, exponential(on(f, difference(f), 0))));
}

/* x * y + addend. The 950 rounds once, so a sum that lost bits is moved off any tie. */
static uint64_t product_plus(lane l, uint64_t addend) {
  if (l.chip != ASCREF_CHIP_950 || !is_float(l.type)) return sum(on(l, product(l), addend));
  const long double p = x_of(l) * y_of(l);
  const long double z = lane_value(l.type, addend);
  const long double s = p + z;
  const long double lost = fabsl(p) > fabsl(z) ? z - (s - p) : p - (s - z);
  const bool may_be_tie = isfinite(s) && lost != 0 && (double)s == s;
  return rounded(l, may_be_tie ? nextafterl(s, copysignl(INFINITY, lost)) : s);
}

static uint64_t product_plus_dst(lane l) { return product_plus(widened(l, l.dst_type), l.dst); }
static uint64_t dst_scaled_plus(lane l) { return product_plus(on(l, l.x, l.dst), l.y); }
static uint64_t dst_scaled_plus_relu(lane l) { return relu_of(l, dst_scaled_plus); }

/* The lines, in the words of lanes.h. */
/* clang-format off */
#define FLOATS "f16 f32 "
#define SIGNED "s16 s32 " FLOATS
#define BYTES "s8 u8 "
#define SHORTS "s16 u16 "
#define WORDS SHORTS "s32 u32 "
#define LONGS "s64 u64 "
#define INTEGERS BYTES WORDS LONGS
#define PLAIN WORDS FLOATS "bf16 "
#define REALS INTEGERS FLOATS "bf16 "
#define COMPLEX "c32 c64 "
#define STORED REALS "e4m3 e5m2 e8m0 hif8 e2m1 e1m2 "
#define MIXED FLOATS "f16>f32 "
#define RELUS FLOATS "s16 f32>f16 f16>s8 s16>s8 "
#define QUANTIZED "s16>s8 s16>u8 "
#define NARROWED "f16>s8 f16>u8 "

#define FIVE ":RFCAZ "
#define SIX ":NRFCAZ "
#define CASTS "s4>f16 s8>f16 u8>f16 s16>f32 f16>f32 bf16>f32 s32>s16 s32>s64 s64>s32 " \
  "s16>f16" SIX "f16>s4" SIX "f16>s8" SIX "f16>u8" SIX "s32>f32" SIX "s32>f16:NRFCAZO f32>f16:NRFCAZO " \
  "f16>s16" FIVE "f16>s32" FIVE "f32>s16" FIVE "f32>s32" FIVE "f32>s64" FIVE "s64>f32" FIVE
#define INTEGER_CASTS "s8>s16 s8>s32 u8>u16 u8>u32 s16>u8 s16>s32 s16>u32 u16>u8 u16>u32 " \
  "s32>u8 s32>u16 u32>u8 u32>s16 u32>u16 "
#define A2_CASTS CASTS "bf16>s32" FIVE "f32>bf16" FIVE "f32" FIVE
#define CASTS_ON_950 A2_CASTS INTEGER_CASTS "s4>s16 s4>bf16 s16>s4 f16>bf16" FIVE "bf16>f16" FIVE \
  "e2m1>bf16 e1m2>bf16 bf16>e2m1" FIVE "bf16>e1m2" FIVE "e4m3>f32 e5m2>f32 f32>e4m3:R f32>e5m2:R " \
  "hif8>f16 hif8>f32 f16>hif8:AH f32>hif8:AH s64>f64:RFCAZ! f64>f32:RFCAZ! f64>bf16:RFCAZ! " \
  "f64>s32:Z! f64>s64:Z! c32>c64! c64>c32:NRFCAZO! c64:RFCAZ!"
#define CASTS_ON_310P "s8>f16 u8>f16 s16>f16 f16>s4 f16>f32 s32>s16 s32>f32 f16>s8:NFCAZ " \
  "f16>u8:NFCAZ f16>s16:R s32>f16:NRFCAZO f32>f16:NO f16>s32" FIVE "f32>s32" FIVE

/* The 950's types, and those of the other chips and of the C API. */
#define ELSE(types) types, types, types, types
#define ONLY "", "", "", NULL

static const line lines[ASCREF_VECTOR_OPCODE_LIMIT] = {
  [ASCREF_VECTOR_FILL]               = {SCALAR,      same,                   0,                  {STORED COMPLEX "bool", ELSE(PLAIN)}},
  [ASCREF_VECTOR_CREATE_INDEX]       = {RISING,      NULL,                   0,                  {SIGNED "s8 s64", SIGNED, SIGNED, SIGNED, NULL}},
  [ASCREF_VECTOR_ARANGE]             = {RISING,      NULL,                   COUNT_ONLY,         {SIGNED "s64", SIGNED, SIGNED, SIGNED, NULL}},
  [ASCREF_VECTOR_COPY]               = {ONE_SOURCE,  same,                   COPIES | ANY_WIDTH, {STORED, PLAIN, "", WORDS FLOATS, WORDS}},

  [ASCREF_VECTOR_ADD]                = {TWO_SOURCES, sum,                    FOLDS,              {REALS COMPLEX, ELSE(SIGNED)}},
  [ASCREF_VECTOR_SUB]                = {TWO_SOURCES, difference,             FOLDS,              {REALS COMPLEX, ELSE(SIGNED)}},
  [ASCREF_VECTOR_MUL]                = {TWO_SOURCES, product,                FOLDS,              {PLAIN LONGS COMPLEX, ELSE(SIGNED)}},
  [ASCREF_VECTOR_DIV]                = {TWO_SOURCES, quotient,               FLUSHES,            {WORDS FLOATS LONGS COMPLEX, ELSE(FLOATS)}},
  [ASCREF_VECTOR_MAX]                = {TWO_SOURCES, maximum,                FOLDS,              {REALS, ELSE(SIGNED)}},
  [ASCREF_VECTOR_MIN]                = {TWO_SOURCES, minimum,                FOLDS,              {REALS, ELSE(SIGNED)}},
  [ASCREF_VECTOR_AND]                = {TWO_SOURCES, bit_and,                IN_SHORTS,          {INTEGERS, WORDS, SHORTS, SHORTS, SHORTS}},
  [ASCREF_VECTOR_OR]                 = {TWO_SOURCES, bit_or,                 IN_SHORTS,          {INTEGERS, WORDS, SHORTS, SHORTS, SHORTS}},
  [ASCREF_VECTOR_SHIFT_LEFT]         = {TWO_SOURCES, shift_left,             COUNT_ONLY,         {INTEGERS, ONLY}},
  [ASCREF_VECTOR_SHIFT_RIGHT]        = {TWO_SOURCES, shift_right,            COUNT_ONLY,         {INTEGERS, ONLY}},
  [ASCREF_VECTOR_PRELU]              = {TWO_SOURCES, leaky_relu,             COUNT_ONLY,         {FLOATS, ONLY}},
  [ASCREF_VECTOR_MULL]               = {TWO_RESULTS, NULL,                   COUNT_ONLY,         {"s32 u32", ONLY}},

  [ASCREF_VECTOR_ADD_SCALAR]         = {WITH_SCALAR, sum,                    0,                  {SIGNED "bf16 " BYTES LONGS COMPLEX, ELSE(SIGNED)}},
  [ASCREF_VECTOR_SUB_SCALAR]         = {WITH_SCALAR, difference,             0,                  {SIGNED "bf16 " LONGS COMPLEX, ONLY}},
  [ASCREF_VECTOR_ADD_NEGATED]        = {WITH_SCALAR, sum_with_negated,       0,                  {NULL, NULL, NULL, NULL, SIGNED}},
  [ASCREF_VECTOR_MUL_SCALAR]         = {WITH_SCALAR, product,                0,                  {SIGNED "bf16 " LONGS COMPLEX, ELSE(SIGNED)}},
  [ASCREF_VECTOR_DIV_SCALAR]         = {WITH_SCALAR, quotient,               FLUSHES,            {FLOATS LONGS COMPLEX, ONLY}},
  [ASCREF_VECTOR_MAX_SCALAR]         = {WITH_SCALAR, maximum,                0,                  {SIGNED "bf16 " BYTES LONGS, ELSE(SIGNED)}},
  [ASCREF_VECTOR_MIN_SCALAR]         = {WITH_SCALAR, minimum,                0,                  {SIGNED "bf16 " BYTES LONGS, ELSE(SIGNED)}},
  [ASCREF_VECTOR_AND_SCALAR]         = {WITH_SCALAR, bit_and,                0,                  {SHORTS LONGS, ONLY}},
  [ASCREF_VECTOR_OR_SCALAR]          = {WITH_SCALAR, bit_or,                 0,                  {SHORTS LONGS, ONLY}},
  [ASCREF_VECTOR_SHIFT_LEFT_SCALAR]  = {WITH_SCALAR, shift_left,             SHIFTS,             {INTEGERS, WORDS, "", "", WORDS}},
  [ASCREF_VECTOR_SHIFT_RIGHT_SCALAR] = {WITH_SCALAR, shift_right,            SHIFTS,             {INTEGERS, WORDS, "", "", WORDS}},
  [ASCREF_VECTOR_SHIFT_RIGHT_ROUND]  = {WITH_SCALAR, shift_right_round,      SHIFTS,             {"", WORDS, "", "", "s16 s32"}},
  [ASCREF_VECTOR_LEAKY_RELU]         = {WITH_SCALAR, leaky_relu,             0,                  {FLOATS, ELSE(FLOATS)}},

  [ASCREF_VECTOR_ABS]                = {ONE_SOURCE,  absolute,               0,                  {SIGNED "s8 s64 c32>f16! c64>f32!", ELSE(FLOATS)}},
  [ASCREF_VECTOR_NEG]                = {ONE_SOURCE,  negation,               COUNT_ONLY,         {SIGNED "s8 s64", ONLY}},
  [ASCREF_VECTOR_RELU]               = {ONE_SOURCE,  relu,                   0,                  {FLOATS "s32 s64", ELSE(FLOATS "s32")}},
  [ASCREF_VECTOR_NOT]                = {ONE_SOURCE,  bit_not,                0,                  {INTEGERS FLOATS, ELSE(SHORTS)}},
  [ASCREF_VECTOR_EXP]                = {ONE_SOURCE,  exponential,            FLUSHES,            {FLOATS, ELSE(FLOATS)}},
  [ASCREF_VECTOR_LN]                 = {ONE_SOURCE,  logarithm,              FLUSHES,            {FLOATS, ELSE(FLOATS)}},
  [ASCREF_VECTOR_RECIPROCAL]         = {ONE_SOURCE,  reciprocal,             FLUSHES,            {FLOATS LONGS, ELSE(FLOATS)}},
  [ASCREF_VECTOR_SQRT]               = {ONE_SOURCE,  square_root,            FLUSHES,            {FLOATS, ELSE(FLOATS)}},
  [ASCREF_VECTOR_RSQRT]              = {ONE_SOURCE,  inverse_root,           FLUSHES,            {FLOATS, ELSE(FLOATS)}},

  [ASCREF_VECTOR_CAST]               = {ONE_SOURCE,  cast,                   0,                  {CASTS_ON_950, A2_CASTS, CASTS_ON_310P, CASTS INTEGER_CASTS "f32>bf16:A", A2_CASTS}},
  [ASCREF_VECTOR_TRUNCATE]           = {ONE_SOURCE,  whole_number,           COUNT_ONLY,         {"f16" FIVE "f32" FIVE "bf16" FIVE, ONLY}},
  [ASCREF_VECTOR_DEQUANTIZE]         = {WITH_SCALES, dequantized,            0,                  {QUANTIZED, QUANTIZED, QUANTIZED, "", QUANTIZED}},

  [ASCREF_VECTOR_ADD_RELU]           = {TWO_SOURCES, sum_relu,               FOLDS,              {RELUS LONGS "s64>f32 s64>s32!", RELUS, RELUS, "", RELUS}},
  [ASCREF_VECTOR_SUB_RELU]           = {TWO_SOURCES, difference_relu,        FOLDS,              {RELUS LONGS "s64>f32! s64>s32!", RELUS, RELUS, "", RELUS}},
  [ASCREF_VECTOR_ADD_DEQ_RELU]       = {TWO_SOURCES, sum_deq_relu,           0,                  {"s32>f16", "s32>f16", "s32>f16", "", NULL}},
  [ASCREF_VECTOR_MUL_CAST]           = {TWO_SOURCES, product_cast,           0,                  {NARROWED "s64>f32! s64>s32!", NARROWED, NARROWED, "", NARROWED}},
  [ASCREF_VECTOR_MUL_SCALAR_CAST]    = {WITH_SCALAR, product_round,          COUNT_ONLY,         {"f32>f16", ONLY}},
  [ASCREF_VECTOR_AXPY]               = {WITH_SCALAR, product_plus_dst,       READS_DST,          {MIXED "bf16 " LONGS, ELSE(MIXED)}},
  [ASCREF_VECTOR_MUL_ADD_DST]        = {TWO_SOURCES, product_plus_dst,       READS_DST,          {MIXED LONGS, ELSE(MIXED)}},
  [ASCREF_VECTOR_MUL_DST_ADD]        = {TWO_SOURCES, dst_scaled_plus,        READS_DST,          {FLOATS "bf16 " LONGS, ELSE(FLOATS)}},
  [ASCREF_VECTOR_MUL_DST_ADD_RELU]   = {TWO_SOURCES, dst_scaled_plus_relu,   READS_DST,          {FLOATS LONGS, FLOATS, FLOATS, "", FLOATS}},
  [ASCREF_VECTOR_ABS_SUB]            = {TWO_SOURCES, absolute_difference,    COUNT_ONLY,         {FLOATS, ONLY}},
  [ASCREF_VECTOR_EXP_SUB]            = {TWO_SOURCES, exponential_difference, COUNT_ONLY,         {MIXED, ONLY}},
};
/* clang-format on */

const line* line_of(ascref_vector_opcode opcode) { return &lines[opcode]; }
