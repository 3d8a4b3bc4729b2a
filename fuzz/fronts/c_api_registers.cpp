// What the calls of the C API on vector registers stand for.
#include "registers.h"
// The spy comes first.
#include <c_api/asc_simd.h>

namespace spy {
namespace {

vector_half to, other, left, right;
vector_float wide;
vector_uint16_t indices;
vector_bool mask, flags, carry;
vector_load_unalign link;

template <class Register>
ascref_reg* of(Register& given) {
  return given.value;
}

void number_registers() {
  number({&to, &other, &left, &right, &wide, &indices, &mask, &flags, &carry, &link});
}

}  // namespace

// clang-format off
// A masked operation on halves, from `left` into `to`. The last arguments set further fields.
#define RUNS(OPCODE, ...)                                                                            \
  IS_ALL(on = {.opcode = ASCREF_##OPCODE, .type = ASCREF_F16, .dst = of(to), .src0 = of(left), .mask = of(mask)}, \
         __VA_ARGS__ __VA_OPT__(, ) ABI(ascref_reg_run, &on))
#define UNARY(name, OPCODE, its_mode) CALL(name(to, left, mask)) RUNS(OPCODE, on.mode = its_mode)
#define BINARY(name, OPCODE) CALL(name(to, left, right, mask)) RUNS(OPCODE, SECOND)
#define WITH_SCALAR(name, OPCODE) CALL(name(to, left, scalar(), mask)) RUNS(OPCODE, on.scalar = bits)
#define COMPARISON(name, MODE)                                                                      \
  CALL(name(flags, left, right, mask)) RUNS(REG_COMPARE, SECOND, on.dst = of(flags), on.mode = ASCREF_COMPARE_##MODE); \
  CALL(name##_scalar(flags, left, scalar(), mask))                                                  \
      RUNS(REG_COMPARE_SCALAR, on.scalar = bits, on.dst = of(flags), on.mode = ASCREF_COMPARE_##MODE)
#define OF_MASKS on.type = ASCREF_BOOL, on.dst = of(flags), on.src0 = of(carry)
#define NO_SOURCE on.src0 = nullptr

void spell_c_register_calls() {
  number_registers();
  UNARY(asc_abs, VECTOR_ABS, 0); UNARY(asc_neg, VECTOR_NEG, 0); UNARY(asc_not, VECTOR_NOT, 0); UNARY(asc_relu, VECTOR_RELU, 0);
  UNARY(asc_exp, VECTOR_EXP, 0); UNARY(asc_ln, VECTOR_LN, 0); UNARY(asc_sqrt, VECTOR_SQRT, 0); UNARY(asc_duplicate, REG_BROADCAST, 0);
  UNARY(asc_rint, VECTOR_TRUNCATE, ASCREF_ROUND_EVEN); UNARY(asc_round, VECTOR_TRUNCATE, ASCREF_ROUND_AWAY);
  UNARY(asc_floor, VECTOR_TRUNCATE, ASCREF_ROUND_DOWN); UNARY(asc_ceil, VECTOR_TRUNCATE, ASCREF_ROUND_UP);
  UNARY(asc_trunc, VECTOR_TRUNCATE, ASCREF_ROUND_TO_ZERO); UNARY(asc_pair_reduce_sum, REG_ADD_PAIRS, 0);
  UNARY(asc_squeeze, REG_SQUEEZE, 0); UNARY(asc_squeeze_with_status, REG_SQUEEZE, 1);
  UNARY(asc_reduce_max, REG_REDUCE, 1); UNARY(asc_reduce_max_datablock, REG_REDUCE_BLOCKS, 1);
  UNARY(asc_reduce_min, REG_REDUCE, 2); UNARY(asc_reduce_min_datablock, REG_REDUCE_BLOCKS, 2);
  BINARY(asc_add, VECTOR_ADD); BINARY(asc_sub, VECTOR_SUB); BINARY(asc_mul, VECTOR_MUL); BINARY(asc_div, VECTOR_DIV);
  BINARY(asc_max, VECTOR_MAX); BINARY(asc_min, VECTOR_MIN); BINARY(asc_and, VECTOR_AND); BINARY(asc_or, VECTOR_OR);
  BINARY(asc_xor, REG_XOR); BINARY(asc_prelu, VECTOR_PRELU); BINARY(asc_abs_sub, VECTOR_ABS_SUB); BINARY(asc_select, REG_SELECT);
  BINARY(asc_madd, VECTOR_MUL_DST_ADD); BINARY(asc_shiftleft, VECTOR_SHIFT_LEFT); BINARY(asc_shiftright, VECTOR_SHIFT_RIGHT);
  WITH_SCALAR(asc_add_scalar, VECTOR_ADD_SCALAR); WITH_SCALAR(asc_mul_scalar, VECTOR_MUL_SCALAR);
  WITH_SCALAR(asc_max_scalar, VECTOR_MAX_SCALAR); WITH_SCALAR(asc_min_scalar, VECTOR_MIN_SCALAR);
  WITH_SCALAR(asc_leakyrelu, VECTOR_LEAKY_RELU); WITH_SCALAR(asc_axpy, VECTOR_AXPY);
  COMPARISON(asc_lt, LT); COMPARISON(asc_gt, GT); COMPARISON(asc_eq, EQ);
  COMPARISON(asc_le, LE); COMPARISON(asc_ge, GE); COMPARISON(asc_ne, NE);
  CALL(asc_reduce_sum(wide, left, mask))          RUNS(REG_REDUCE, on.dst = of(wide), on.dst_type = ASCREF_F32);
  CALL(asc_shiftright_scalar(to, left, a, mask))  RUNS(VECTOR_SHIFT_RIGHT_SCALAR, on.scalar = a);
  CALL(asc_sub(flags, to, left, right, mask))     RUNS(REG_SUB_CARRY, SECOND, on.dst1 = of(flags));
  CALL(asc_addc(flags, to, left, right, carry, mask)) RUNS(REG_ADD_CARRY, SECOND, on.dst1 = of(flags), on.carry = of(carry));
  CALL(asc_mull(to, other, left, right, mask))    RUNS(VECTOR_MULL, SECOND, on.dst1 = of(other));
  CALL(asc_exp_sub_v2(wide, left, right, mask))   RUNS(VECTOR_EXP_SUB, SECOND, on.dst = of(wide), on.dst_type = ASCREF_F32, on.part = 1);
  CALL(asc_muls(to, wide, 2, mask))
      RUNS(VECTOR_MUL_SCALAR_CAST, on.src0 = of(wide), on.type = ASCREF_F32, on.dst_type = ASCREF_F16, on.scalar = 0x40000000);
  CALL(asc_duplicate_scalar(to, scalar(), mask))  RUNS(VECTOR_FILL, NO_SOURCE, on.scalar = bits);
  CALL(asc_arange_descend(to, scalar()))          RUNS(REG_ARANGE, NO_SOURCE, UNMASKED, on.scalar = bits, on.mode = 1);
  CALL(asc_copy(to, left, mask))                  RUNS(VECTOR_COPY, on.flags = ASCREF_REG_MERGE);
  CALL(asc_copy(flags, carry, mask))              RUNS(VECTOR_COPY, OF_MASKS);
  CALL(asc_copy(flags, carry))                    RUNS(VECTOR_COPY, OF_MASKS, UNMASKED);
  CALL(asc_copy(flags, indices, a))
      RUNS(REG_MASK_FROM_BITS, on.type = ASCREF_U16, on.dst = of(flags), on.src0 = of(indices), on.part = a, UNMASKED);
  CALL(asc_intlv(to, other, left, right))         RUNS(REG_INTERLEAVE, SECOND, on.dst1 = of(other), UNMASKED);
  CALL(asc_deintlv_b32(flags, mask, carry, flags))
      RUNS(REG_DEINTERLEAVE, OF_MASKS, on.dst1 = of(mask), on.src1 = of(flags), on.mode = 2, UNMASKED);
  CALL(asc_unpack_upper(wide, left))              RUNS(REG_UNPACK, on.dst = of(wide), on.part = 1, UNMASKED);
  CALL(asc_gather(to, left, indices))             RUNS(REG_PERMUTE, on.src1 = of(indices), UNMASKED);
  CALL(asc_unsqueeze(to, mask))                   RUNS(REG_UNSQUEEZE, NO_SOURCE);
  CALL(asc_clear_ar_spr())                        IS(ascref_system_write, ASCREF_SYSTEM_SQUEEZED_BYTES, 0);
  CALL(asc_mem_bar(VST_LD))                       IS(ascref_reg_barrier, ASCREF_VECTOR_STORES, ASCREF_SCALAR_LOADS);
}

#define MOVE(...) cursor = at(src0), CALL(__VA_ARGS__, note_cursor())
// With no offset, with either kind of it, and with the pointer moved on afterwards.
#define AT_OFFSETS(name, arguments, MOVED, LAYOUT, ...)                                                \
  MOVE(name(LIST arguments))                MOVED(LAYOUT, 0, __VA_ARGS__);                             \
  MOVE(name(LIST arguments, offset))        MOVED(LAYOUT, 0, move.offset = b __VA_OPT__(, ) __VA_ARGS__);      \
  MOVE(name(LIST arguments, int32_t{a}))    MOVED(LAYOUT, 0, move.offset = 2L * a __VA_OPT__(, ) __VA_ARGS__)
#define LOAD_AS(name, LAYOUT) \
  AT_OFFSETS(name, (to, cursor), LOADS, LAYOUT); MOVE(name##_postupdate(to, cursor, a)) LOADS(LAYOUT, 2UL * a)
#define STORE_AS(name, LAYOUT, size)                                                                         \
  MOVE(name(cursor, wide, mask))                 STORES(LAYOUT, 0, OF_WIDE(size));                          \
  MOVE(name(cursor, wide, offset, mask))         STORES(LAYOUT, 0, OF_WIDE(size), move.offset = b);         \
  MOVE(name(cursor, wide, int32_t{a}, mask))     STORES(LAYOUT, 0, OF_WIDE(size), move.offset = 4L * a);    \
  MOVE(name##_postupdate(cursor, wide, a, mask)) STORES(LAYOUT, 4UL * a, OF_WIDE(size))
#define OF_WIDE(size) move.reg = of(wide), move.element_size = size, MASKED

void spell_c_register_moves() {
  number_registers();
  addr_reg offset = {b};
  LOAD_AS(asc_loadalign, WHOLE); LOAD_AS(asc_loadalign_brc_elem, ONE); LOAD_AS(asc_loadalign_brc_datablock, BLOCK);
  LOAD_AS(asc_loadalign_brc_elem2datablock, TO_BLOCKS); LOAD_AS(asc_loadalign_upsample, TWICE);
  LOAD_AS(asc_loadalign_downsample, EVERY_OTHER); LOAD_AS(asc_loadalign_unpack, HALF); LOAD_AS(asc_loadalign_unpack4, QUARTER);
  STORE_AS(asc_storealign, WHOLE, 4); STORE_AS(asc_storealign_pack, HALF, 2); STORE_AS(asc_storealign_pack_quarter, QUARTER, 1);
  AT_OFFSETS(asc_loadalign_deintlv, (to, other, cursor), LOADS, INTERLEAVED, BOTH);
  AT_OFFSETS(asc_storealign_intlv, (cursor, to, other), STORES, INTERLEAVED, BOTH);
  AT_OFFSETS(asc_storealign_1st, (cursor, to), STORES, ONE);
  MOVE(asc_loadalign_deintlv_postupdate(to, other, cursor, a)) LOADS(INTERLEAVED, 2UL * a, BOTH);
  MOVE(asc_storealign_1st_postupdate(cursor, to, a))           STORES(ONE, 2UL * a);
  MOVE(asc_loadalign(to, cursor, a, c, mask))             LOADS(STRIDED, 0, move.count = a, move.offset = 32L * c, MASKED);
  MOVE(asc_loadalign_postupdate(to, cursor, a, c, mask))  LOADS(STRIDED, 32UL * c, move.count = a, MASKED);
  MOVE(asc_storealign(cursor, to, a, c, mask))            STORES(STRIDED, 0, move.count = a, move.offset = 32L * c, MASKED);
  MOVE(asc_storealign_postupdate(cursor, to, a, c, mask)) STORES(STRIDED, 32UL * c, move.count = a, MASKED);
  MOVE(asc_storealign(cursor, flags))                     STORES(WHOLE, 0, OF_FLAGS);
  MOVE(asc_storealign_pack(cursor, flags, offset))        STORES(HALF, 0, OF_FLAGS, move.offset = b);
  MOVE(asc_storealign(cursor, flags, int32_t{a}))         STORES(WHOLE, 0, OF_FLAGS, move.offset = a);
  MOVE(asc_storealign_postupdate(cursor, flags, a))       STORES(WHOLE, a, OF_FLAGS);

  MOVE(asc_load(to, cursor))                              LOADS(UNALIGNED, 0);
  MOVE(asc_store(cursor, to))                             STORES(UNALIGNED, 0, move.count = 128);
  MOVE(asc_store(cursor, to, a))                          STORES(UNALIGNED, 0, move.count = a);
  MOVE(asc_loadunalign_pre(link, cursor))                 LOADS(EDGE, 0, AT_THE_EDGE, move.element_size = 1);
  MOVE(asc_loadunalign_pre(link, cursor, offset))         LOADS(EDGE, 0, AT_THE_EDGE, move.element_size = 1, move.offset = b);
  MOVE(asc_loadunalign(to, link, cursor))                 LOADS(UNALIGNED, 0, LINKED, move.count = 128);
  MOVE(asc_loadunalign_postupdate(to, link, cursor, a))   LOADS(UNALIGNED, 2UL * a, LINKED, move.count = a);
  MOVE(asc_storeunalign(cursor, link, to, a))             STORES(UNALIGNED, 0, LINKED, move.count = a);
  MOVE(asc_storeunalign_postupdate(cursor, link, flags))  STORES(UNALIGNED, 16, LINKED, OF_FLAGS, move.element_size = 2);
  MOVE(asc_storeunalign_postupdate(cursor, link, to))     STORES(SQUEEZED, 0, LINKED, move.count = 1);
  MOVE(asc_storeunalign_postupdate(cursor, link, to, a))  STORES(UNALIGNED, 2UL * a, LINKED, move.count = a);
  MOVE(asc_storeunalign_post(cursor, link))               STORES(SQUEEZED_EDGE, 0, AT_THE_EDGE);
  MOVE(asc_storeunalign_post(cursor, link, int32_t{a}))   STORES(EDGE, 0, AT_THE_EDGE, move.offset = 2L * a);
  MOVE(asc_storeunalign_post_postupdate(cursor, link, a)) STORES(EDGE, 2UL * a, AT_THE_EDGE);
  // Each of these two moves the address register on for the next.
  MOVE(asc_loadunalign_postupdate(to, link, cursor, offset, a)) LOADS(UNALIGNED, 0, LINKED, move.count = -1, move.offset = b);
  MOVE(asc_storeunalign_postupdate(cursor, link, to, offset))   STORES(UNALIGNED, 0, LINKED, move.count = 128, move.offset = b + 2L * a);
  MOVE(asc_storeunalign_post(cursor, link, offset))             STORES(EDGE, 0, AT_THE_EDGE, move.offset = b + 2L * a + 256);
  MOVE(asc_gather(to, cursor, indices, mask))             LOADS(INDEXED, 0, BY_INDEX);
  MOVE(asc_scatter(cursor, to, indices, mask))            STORES(INDEXED, 0, BY_INDEX);
  MOVE(asc_scatter(to, cursor, indices, mask))            STORES(INDEXED, 0, BY_INDEX);
}
// clang-format on

}  // namespace spy
