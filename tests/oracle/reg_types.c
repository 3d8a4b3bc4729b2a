/* The types that each operation on registers takes, and the sizes that each layout does. */
#include "elementwise.h"
#include "reg.h"

/* clang-format off */
#define FLOATS "f16 f32 "
#define SIGNED "s8 s16 s32 s64 " FLOATS
#define WORDS "s16 u16 s32 u32 "
#define LONGS "s64 u64 "
#define INTEGERS "s8 u8 " WORDS LONGS
#define REALS INTEGERS FLOATS "bf16 "
#define COMPLEX "c32 c64 "
#define HALF_OR_WORD WORDS FLOATS "bf16 c32 "
#define SMALL HALF_OR_WORD "s4 s8 u8 e4m3 e5m2 e8m0 hif8 e2m1 e1m2 "
#define DATA SMALL LONGS "c64 "
#define ANY DATA "bool "

/* The types of the source, and how many modes there are if there are several. */
static const struct { const char* types; int modes; } forms[ASCREF_REG_OPCODE_LIMIT] = {
  [ASCREF_VECTOR_FILL] = {DATA}, [ASCREF_VECTOR_COPY] = {ANY}, [ASCREF_REG_SELECT] = {ANY},
  [ASCREF_VECTOR_AND] = {ANY}, [ASCREF_VECTOR_OR] = {ANY}, [ASCREF_REG_XOR] = {ANY}, [ASCREF_VECTOR_NOT] = {ANY},
  [ASCREF_VECTOR_ADD] = {REALS COMPLEX}, [ASCREF_VECTOR_SUB] = {REALS COMPLEX}, [ASCREF_VECTOR_ADD_SCALAR] = {REALS COMPLEX},
  [ASCREF_VECTOR_MUL] = {WORDS LONGS FLOATS COMPLEX "bf16"},
  [ASCREF_VECTOR_DIV] = {WORDS LONGS FLOATS COMPLEX}, [ASCREF_VECTOR_MUL_SCALAR] = {WORDS LONGS FLOATS COMPLEX},
  [ASCREF_VECTOR_MAX] = {REALS}, [ASCREF_VECTOR_MIN] = {REALS}, [ASCREF_VECTOR_MAX_SCALAR] = {REALS}, [ASCREF_VECTOR_MIN_SCALAR] = {REALS},
  [ASCREF_VECTOR_SHIFT_LEFT] = {INTEGERS}, [ASCREF_VECTOR_SHIFT_LEFT_SCALAR] = {INTEGERS},
  [ASCREF_VECTOR_SHIFT_RIGHT] = {INTEGERS}, [ASCREF_VECTOR_SHIFT_RIGHT_SCALAR] = {INTEGERS},
  [ASCREF_VECTOR_PRELU] = {FLOATS}, [ASCREF_VECTOR_LEAKY_RELU] = {FLOATS}, [ASCREF_VECTOR_RELU] = {FLOATS "s32 s64"},
  [ASCREF_VECTOR_ABS] = {SIGNED}, [ASCREF_VECTOR_NEG] = {SIGNED}, [ASCREF_REG_ARANGE] = {SIGNED, 2},
  [ASCREF_VECTOR_EXP] = {FLOATS}, [ASCREF_VECTOR_LN] = {FLOATS}, [ASCREF_REG_LOG2] = {FLOATS}, [ASCREF_REG_LOG10] = {FLOATS},
  [ASCREF_VECTOR_SQRT] = {FLOATS}, [ASCREF_VECTOR_AXPY] = {FLOATS LONGS}, [ASCREF_VECTOR_ABS_SUB] = {FLOATS "s64"},
  [ASCREF_VECTOR_MUL_ADD_DST] = {WORDS LONGS FLOATS "bf16"}, [ASCREF_VECTOR_MUL_DST_ADD] = {FLOATS "bf16"},
  [ASCREF_VECTOR_MULL] = {"s32 u32"}, [ASCREF_REG_ADD_CARRY] = {"s32 u32"}, [ASCREF_REG_SUB_CARRY] = {"s32 u32"},
  [ASCREF_REG_COMPARE] = {REALS, 6}, [ASCREF_REG_COMPARE_SCALAR] = {REALS, 6},
  [ASCREF_REG_BROADCAST] = {DATA}, [ASCREF_REG_INTERLEAVE] = {ANY, 3}, [ASCREF_REG_DEINTERLEAVE] = {ANY, 3},
  [ASCREF_REG_PACK] = {WORDS LONGS "bool"}, [ASCREF_REG_UNPACK] = {WORDS "s8 u8 bool"},
  [ASCREF_REG_PERMUTE] = {SMALL}, [ASCREF_REG_SQUEEZE] = {SMALL, 2}, [ASCREF_REG_UNSQUEEZE] = {WORDS "s8 u8"},
  [ASCREF_REG_REDUCE] = {WORDS LONGS FLOATS, 3}, [ASCREF_REG_REDUCE_BLOCKS] = {WORDS FLOATS, 3},
  [ASCREF_REG_ADD_PAIRS] = {FLOATS}, [ASCREF_REG_HISTOGRAM] = {"u8", 2},
  [ASCREF_REG_MASK_FIRST] = {DATA}, [ASCREF_REG_MASK_PATTERN] = {DATA, 16},
  [ASCREF_REG_MASK_OF_UNIT] = {HALF_OR_WORD}, [ASCREF_REG_MASK_FROM_BITS] = {HALF_OR_WORD},
};
/* clang-format on */

static int64_t integer_type(int64_t bits, bool is_signed) {
  const int64_t type = bits == 8    ? ASCREF_I8
                       : bits == 16 ? ASCREF_I16
                       : bits == 32 ? ASCREF_I32
                                    : ASCREF_I64;
  return is_signed ? type : type + 1;
}

static int64_t result_type(int64_t type, const reg_op_args* a) {
  const bool is_signed = type == ASCREF_I8 || type == ASCREF_I16 || type == ASCREF_I32;
  const bool sums = within(a->opcode, ASCREF_REG_REDUCE, ASCREF_REG_REDUCE_BLOCKS) && a->mode == 0;
  if (type == ASCREF_BOOL || within(a->opcode, ASCREF_REG_COMPARE, ASCREF_REG_COMPARE_SCALAR))
    return ASCREF_BOOL;
  if (a->opcode == ASCREF_REG_PACK) return integer_type(bits_in(type) / 2, false);
  if (a->opcode == ASCREF_REG_UNPACK || a->opcode == ASCREF_REG_HISTOGRAM ||
      (sums && within(type, ASCREF_I16, ASCREF_U16)))
    return integer_type(2 * bits_in(type), is_signed);
  return type;
}

/* A cast that never rounds takes no notice of the rounding. */
static bool casts(int64_t from, int64_t to, int64_t mode) {
  const char* list = line_of(ASCREF_VECTOR_CAST)->types[ASCREF_CHIP_950];
  if (!within(mode, 0, 7) || from == to || (from == ASCREF_I32 && to == ASCREF_F16)) return false;
  if (list_has("bf16>e8m0 e8m0>bf16", from, to, 0)) return true;
  return list_has(list, from, to, mode) ||
         (list_has(list, from, to, 0) && !list_has(list, from, to, 1));
}

bool registers_take(int64_t type, const reg_op_args* a, int64_t* dst_type) {
  const int64_t to = *dst_type =
      a->dst_type != ASCREF_TYPE_NONE ? a->dst_type : result_type(type, a);
  switch (a->opcode) {
    case ASCREF_VECTOR_CAST: return casts(type, to, a->mode);
    case ASCREF_VECTOR_TRUNCATE:
      return list_has("f16:RFCAZ f32:RFCAZ bf16:RFCAZ", type, to, a->mode);
    case ASCREF_VECTOR_MUL_SCALAR_CAST: return list_has("f32>f16", type, to, a->mode);
    case ASCREF_VECTOR_EXP_SUB: return list_has("f32 f16>f32", type, to, a->mode);
    default: break;
  }
  return within(a->opcode, 0, ASCREF_REG_OPCODE_LIMIT - 1) &&
         list_has(forms[a->opcode].types, type, type, 0) && to == result_type(type, a) &&
         within(a->mode, 0, larger(forms[a->opcode].modes, 1) - 1) && a->mode != 14;
}

bool layout_takes(int64_t size, const reg_move_args* a, bool stores) {
  /* For each layout, the sizes of a register's elements and then of a mask's. */
  static const char* const loads[16][2] = {{"1248", "1"}, {"124"},  {"124"},  {"1"},    {"124"},
                                           {"1248"},      {"1248"}, {"1248"}, {"1248"}, {"12", "1"},
                                           {"12", "1"},   {"1248"}, {"24"},   {"1248"}};
  static const char* const writes[16][2] = {
      {"1248", "1"}, {"124"},  {"124", "1"},    {"1"},    {"124"},
      {"1248"},      {"1248"}, {"1248", "124"}, {"1248"}, [ASCREF_LAYOUT_SQUEEZED] = {"1248"},
      {"1248"}};
  if (!within(a->layout, 0, 15)) return false;
  const char* sizes = (stores ? writes : loads)[a->layout][a->is_mask != 0];
  if (sizes == NULL || strchr(sizes, (int)('0' + size)) == NULL) return false;
  const bool is_double = is_register(a->second) && a->layout != ASCREF_LAYOUT_INTERLEAVED;
  if (a->layout == ASCREF_LAYOUT_INDEXED) {
    return is_double ? size == 8 && a->index_size == 4
                     : a->index_size == larger(size, 2) || (size == 8 && a->index_size == 4) ||
                           (size == 2 && a->index_size == 4 && !stores);
  }
  return !is_double || (size >= 4 && a->is_mask == 0 &&
                        (a->layout == ASCREF_LAYOUT_WHOLE || a->layout == ASCREF_LAYOUT_UNALIGNED));
}
