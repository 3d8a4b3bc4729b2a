// What each call of the C API stands for. Its macros in C have the same bodies as these overloads.
#include "spelling.h"
// The spy comes first.
#include <c_api/asc_simd.h>

#include <initializer_list>

namespace spy {
namespace {

// What a cast's name says of its rounding.
constexpr ascref_rounding ROUND = ASCREF_ROUND_NONE, ROUND_rn = ASCREF_ROUND_EVEN,
                          ROUND_rna = ASCREF_ROUND_AWAY, ROUND_rd = ASCREF_ROUND_DOWN,
                          ROUND_ru = ASCREF_ROUND_UP, ROUND_rz = ASCREF_ROUND_TO_ZERO,
                          ROUND_ro = ASCREF_ROUND_ODD;

}  // namespace

// clang-format off
#define TWO_STRIDES repeat, dst_block, src0_block, dst_repeat, src0_repeat
#define THREE_STRIDES repeat, dst_block, src0_block, src1_block, dst_repeat, src0_repeat, src1_repeat

// With a count, with a barrier too, and with strides.
#define FORMS(name, arguments, strides, OPCODE, operands, ...)                               \
  CALL(name(LIST arguments, count))        IS_VECTOR(OPCODE, operands, kCounted, __VA_ARGS__); \
  CALL(name##_sync(LIST arguments, count)) IS_VECTOR(OPCODE, operands, kCounted, __VA_ARGS__); \
  CALL(name(LIST arguments, strides))      IS_VECTOR(OPCODE, operands, kRepeated, __VA_ARGS__)
#define UNARY(name, OPCODE) FORMS(name, (at(dst), at(src0)), TWO_STRIDES, OPCODE, kUnary)
#define BINARY(name, OPCODE, To) \
  FORMS(name, (at<To>(dst), at(src0), at(src1)), THREE_STRIDES, OPCODE, kBinary, TYPES(To, half))
#define WITH_SCALAR(name, OPCODE, To) \
  FORMS(name, (at<To>(dst), at(src0), scalar()), TWO_STRIDES, OPCODE, kWithScalar, TYPES(To, half))
#define SHIFT(name, OPCODE) FORMS(name, (at(dst), at(src0), bits), TWO_STRIDES, OPCODE, kWithScalar)

void spell_c_vector_calls() {
  BINARY(asc_add, ADD, half);
  BINARY(asc_sub, SUB, half);
  BINARY(asc_mul, MUL, half);
  BINARY(asc_div, DIV, half);
  BINARY(asc_max, MAX, half);
  BINARY(asc_min, MIN, half);
  BINARY(asc_and, AND, half);
  BINARY(asc_or, OR, half);
  BINARY(asc_mul_add, MUL_DST_ADD, half);
  BINARY(asc_mul_add_relu, MUL_DST_ADD_RELU, half);
  BINARY(asc_add_relu, ADD_RELU, int8_t);
  BINARY(asc_sub_relu, SUB_RELU, int8_t);
  BINARY(asc_fma, MUL_ADD_DST, float);
  BINARY(asc_mul_cast_half2int8, MUL_CAST, int8_t);
  BINARY(asc_mul_cast_half2uint8, MUL_CAST, uint8_t);
  UNARY(asc_abs, ABS);
  UNARY(asc_relu, RELU);
  UNARY(asc_not, NOT);
  UNARY(asc_exp, EXP);
  UNARY(asc_log, LN);
  UNARY(asc_rcp, RECIPROCAL);
  UNARY(asc_sqrt, SQRT);
  UNARY(asc_rsqrt, RSQRT);
  UNARY(asc_copy, COPY);
  WITH_SCALAR(asc_add_scalar, ADD_SCALAR, half);
  WITH_SCALAR(asc_sub_scalar, ADD_NEGATED, half);
  WITH_SCALAR(asc_mul_scalar, MUL_SCALAR, half);
  WITH_SCALAR(asc_max_scalar, MAX_SCALAR, half);
  WITH_SCALAR(asc_min_scalar, MIN_SCALAR, half);
  WITH_SCALAR(asc_leakyrelu, LEAKY_RELU, half);
  WITH_SCALAR(asc_axpy, AXPY, float);
  SHIFT(asc_shiftleft, SHIFT_LEFT_SCALAR);
  SHIFT(asc_shiftright, SHIFT_RIGHT_SCALAR);
  SHIFT(asc_shiftright_round, SHIFT_RIGHT_ROUND);
  CALL(asc_duplicate(at(dst), scalar(), count)) IS(ascref_vector_fill, 2, dst, bits, count);
  CALL(asc_duplicate(at(dst), scalar(), repeat, dst_block, dst_repeat)) IS_VECTOR(FILL, kDst | kScalar, kRepeated);
  CALL(asc_set_vector_mask(words[1], words[0])) IS(ascref_vector_set_mask, words[1], words[0]);
  CALL(asc_set_mask_count()) IS(ascref_control_set, 56, 56, 1);
  CALL(asc_set_mask_norm())  IS(ascref_control_set, 56, 56, 0);
  CALL(asc_set_ctrl(words[0])) IS(ascref_control_set, 0, 63, words[0]);
  CALL(note(asc_get_ctrl())) IS_ALL(ABI(ascref_control_get, 0, 63, &answer), note(answer));
}

#define CAST(name, suffix, To, From)                                                          \
  FORMS(name##suffix, (at<To>(dst), at<From>(src0)), TWO_STRIDES, CAST, kUnary, TYPES(To, From), \
        op.mode = ROUND##suffix)
#define ROUNDED_CASTS(name, To, From)                                                    \
  CAST(name, _rn, To, From); CAST(name, _rna, To, From); CAST(name, _rd, To, From); \
  CAST(name, _ru, To, From); CAST(name, _rz, To, From)
#define ALL_CASTS(name, To, From) CAST(name, , To, From); ROUNDED_CASTS(name, To, From)
#define DEQUANTIZE(name, its_flags)                                                    \
  FORMS(name, (at<int8_t>(dst), at<int16_t>(src0)), TWO_STRIDES, DEQUANTIZE, kUnary, \
        TYPES(int8_t, int16_t), op.flags = its_flags)

void spell_c_casts() {
  ALL_CASTS(asc_float2half, half, float);
  ALL_CASTS(asc_half2int4, int4b_t, half);
  ALL_CASTS(asc_half2int8, int8_t, half);
  ALL_CASTS(asc_half2uint8, uint8_t, half);
  ALL_CASTS(asc_int162half, half, int16_t);
  ALL_CASTS(asc_int322float, float, int32_t);
  ROUNDED_CASTS(asc_float2bfloat16, bfloat16_t, float);
  ROUNDED_CASTS(asc_float2float, float, float);
  ROUNDED_CASTS(asc_float2int16, int16_t, float);
  ROUNDED_CASTS(asc_float2int32, int32_t, float);
  ROUNDED_CASTS(asc_float2int64, int64_t, float);
  ROUNDED_CASTS(asc_half2int16, int16_t, half);
  ROUNDED_CASTS(asc_half2int32, int32_t, half);
  ROUNDED_CASTS(asc_bfloat162int32, int32_t, bfloat16_t);
  ROUNDED_CASTS(asc_int642float, float, int64_t);
  CAST(asc_float2half, _ro, half, float);
  CAST(asc_half2float, , float, half);
  CAST(asc_bfloat162float, , float, bfloat16_t);
  CAST(asc_int42half, , half, int4b_t);
  CAST(asc_int82half, , half, int8_t);
  CAST(asc_uint82half, , half, uint8_t);
  CAST(asc_int162float, , float, int16_t);
  CAST(asc_int322int16, , int16_t, int32_t);
  CAST(asc_int322int64, , int64_t, int32_t);
  CAST(asc_int642int32, , int32_t, int64_t);
  CAST(asc_deq_int322half, , half, int32_t);
  DEQUANTIZE(asc_deq_int162b8_l, 0);
  DEQUANTIZE(asc_deq_int162b8_h, ASCREF_VECTOR_HIGH_HALF);
  DEQUANTIZE(asc_vdeq_int162b8_l, ASCREF_VECTOR_DEQ_TABLE);
  DEQUANTIZE(asc_vdeq_int162b8_h, ASCREF_VECTOR_DEQ_TABLE | ASCREF_VECTOR_HIGH_HALF);

  float scales[16] = {};
  int16_t offsets[16] = {};
  bool signs[16] = {};
  uint64_t table[16] = {};
  table[a % 16] = ascref_deq_scale(scales[a % 16] = b, offsets[a % 16] = c, signs[a % 16] = yes);
  CALL(asc_set_deq_scale(scalar()))  IS(ascref_vector_set_deq_scale, bits);
  CALL(asc_set_deq_scale(b, c, yes)) IS(ascref_vector_set_deq_scale, table[a % 16]);
  CALL(asc_set_deq_scale(at<uint64_t>(tmp), scales, offsets, signs)) IS(ascref_vector_set_deq_table, tmp, table);
}

#define COMPARISON(name, MODE)                                                                   \
  CALL(name(at<uint8_t>(dst), at(src0), at(src1), THREE_STRIDES))                                \
      IS_VECTOR(COMPARE, kBinary, kRepeated, op.mode = ASCREF_COMPARE_##MODE);                   \
  CALL(name(at(src0), at(src1), THREE_STRIDES))                                                  \
      IS_VECTOR(COMPARE_TO_MASK, kBinary, kRepeated, op.mode = ASCREF_COMPARE_##MODE, op.dst.at = kNone); \
  CALL(name##_scalar(at<uint8_t>(dst), at(src0), scalar(), TWO_STRIDES))                         \
      IS_VECTOR(COMPARE_SCALAR, kWithScalar, kRepeated, op.mode = ASCREF_COMPARE_##MODE)
#define REDUCTION(name, OPCODE, order)                                                       \
  CALL(name(at(dst), at(src0), count)) IS_VECTOR(OPCODE, kUnary, kCounted, op.mode = order); \
  CALL(name(at(dst), at(src0), repeat, dst_repeat, src0_block, src0_repeat))                 \
      IS_VECTOR(OPCODE, kUnary, kRepeated, op.mode = order, op.dst.block_stride = 1)
#define EXTREMES(name, OPCODE)                                     \
  REDUCTION(name##_value_index, OPCODE, ASCREF_ORDER_VALUE_INDEX); \
  REDUCTION(name##_index_value, OPCODE, ASCREF_ORDER_INDEX_VALUE); \
  REDUCTION(name##_only_value, OPCODE, ASCREF_ORDER_ONLY_VALUE);   \
  REDUCTION(name##_only_index, OPCODE, ASCREF_ORDER_ONLY_INDEX)
#define TRANSPOSES(T, its_flags)                                                                   \
  IS_VECTOR(TRANSPOSE_BLOCKS, 0, kRepeated, TYPES(T, T), op.flags = its_flags, op.scalar[0] = a, \
            op.scalar[1] = b, op.dst = {kNone, 1, c}, op.src0 = {kNone, 1, d})

void spell_c_crosslane_calls() {
  COMPARISON(asc_lt, LT);
  COMPARISON(asc_gt, GT);
  COMPARISON(asc_eq, EQ);
  COMPARISON(asc_le, LE);
  COMPARISON(asc_ge, GE);
  COMPARISON(asc_ne, NE);
  CALL(asc_get_cmp_mask(at(dst)))  IS_VECTOR(GET_COMPARE_MASK, kDst, kCounted, TYPES(uint8_t, uint8_t), op.count = 0);
  CALL(asc_set_cmp_mask(at(src0))) IS_VECTOR(SET_COMPARE_MASK, kSrc0, kCounted, TYPES(uint8_t, uint8_t), op.count = 0);
  FORMS(asc_select, (at(dst), at(src0), at(src1)), THREE_STRIDES, SELECT, kBinary, op.flags = ASCREF_VECTOR_FROM_COMPARE_MASK);

  REDUCTION(asc_pair_reduce_sum, PAIR_SUM, 0);
  REDUCTION(asc_datablock_reduce_sum, BLOCK_SUM, 0);
  REDUCTION(asc_datablock_reduce_max, BLOCK_MAX, 0);
  REDUCTION(asc_datablock_reduce_min, BLOCK_MIN, 0);
  REDUCTION(asc_repeat_reduce_sum, REPEAT_SUM, 0);
  EXTREMES(asc_repeat_reduce_max, REPEAT_MAX);
  EXTREMES(asc_repeat_reduce_min, REPEAT_MIN);
  float extreme = 0;
  uint32_t index = 0;
  CALL(asc_get_reduce_max_cnt(extreme, index), note(ascref_detail::bits_of(extreme) | uint64_t{index} << 32))
      IS_ALL(READS(GET_EXTREME, float, 1), note(answer));
  CALL(note(asc_get_acc_val()))    IS_ALL(READS(GET_SUM, float, 0), note(answer));
  CALL(note(asc_get_rsvd_count())) IS_ALL(READS(GET_KEPT, int64_t, 0), note(answer));

  CALL(asc_gather(at(dst), at(src0), at<uint32_t>(extra), count)) IS_VECTOR(GATHER, kUnary | kExtra, kCounted);
  CALL(asc_gather(at(dst), at(src0), at<uint32_t>(extra), dst_repeat, repeat))
      IS_VECTOR(GATHER, kUnary | kExtra, kRepeated, op.dst.block_stride = 1, op.src0 = {src0, 1, 0});
  CALL(asc_gather_datablock(at(dst), at(src0), at<uint32_t>(extra), dst_repeat, dst_block, repeat))
      IS_VECTOR(GATHER_BLOCKS, kUnary | kExtra, kRepeated, op.src0 = {src0, 1, 0});
  CALL(asc_reduce(at(dst), at(src0), at(src1), count))
      IS_VECTOR(GATHER_MASK, kBinary, kCounted, op.repeat = 1, op.src0 = {src0, 1, 0}, op.src1 = {src1, 1, 8});
  CALL(asc_reduce(at(dst), at(src0), at(src1), repeat, src0_block, a, src0_repeat, src1_repeat))
      IS_VECTOR(GATHER_MASK, kBinary, kRepeated, op.mode = a, op.dst = {dst, 1, 8}, op.src1.block_stride = 1);
  for (const int64_t pattern : {INT64_C(-2), INT64_C(0), int64_t{INT32_MAX}, INT32_MAX + INT64_C(1)}) {
    CALL(asc_reduce(at(dst), at(src0), at(src1), repeat, src0_block, pattern, src0_repeat, src1_repeat))
        IS_VECTOR(GATHER_MASK, kBinary, kRepeated, op.mode = pattern == (pattern & INT32_MAX) ? pattern : -1,
                  op.dst = {dst, 1, 8}, op.src1.block_stride = 1);
  }
  CALL(asc_squeeze(at(dst), at(src0), at(src1), THREE_STRIDES))
      IS_VECTOR(SQUEEZE, kBinary, kRepeated, op.mode = src1_block, op.src1.block_stride = 1);
  CALL(asc_brcb(at(dst), at(src0), dst_block, dst_repeat, repeat))
      IS_VECTOR(BROADCAST_BLOCKS, kUnary, kRepeated, op.src0 = {src0, 1, 0});
  CALL(asc_transpose(at(dst), at(src0))) IS_VECTOR(TRANSPOSE, kUnary, kCounted, op.count = 0);

  const ascref_operand blocks[8] = {dst, src0, src1, extra, more[0], more[1], more[2], more[3]};
  half* pointers[8];
  for (int i = 0; i < 8; ++i) pointers[i] = at(blocks[i]);
  CALL(asc_set_va_reg(a, pointers)) IS(ascref_vector_set_addresses, a, blocks);
  CALL(asc_transto5hd_b32(a, b, repeat, c, d)) TRANSPOSES(uint32_t, 0);
  CALL(asc_transto5hd_b16(a, b, repeat, c, d)) TRANSPOSES(uint16_t, 0);
  CALL(asc_transto5hd_b8(a, b, repeat, c, d, yes, also))
      TRANSPOSES(uint8_t, yes * ASCREF_VECTOR_HIGH_HALF | also * ASCREF_VECTOR_SRC_HIGH_HALF);
}

#define COPIES(name, DIRECTION)                                                                    \
  CALL(name(at(dst), at(src0), a))          IS(ascref_copy_bytes, ASCREF_##DIRECTION, dst, src0, a); \
  CALL(name(at(dst), at(src0), a, b, c, d)) IS(ascref_copy_bursts, ASCREF_##DIRECTION, dst, src0, a, b, c, d)
#define IS_ALIGNED(DIRECTION, its_flags, ...)                                                    \
  IS_GIVEN(ascref_copy_align_bursts, ascref_align_copy, .flags = static_cast<uint32_t>(its_flags), \
           .direction = ASCREF_##DIRECTION, .type = ASCREF_F16, .dst = dst, .src = src0,         \
           .n_burst = a, .len_burst = b, __VA_ARGS__)
#define EITHER_WAY(way, DIRECTION)                                                                   \
  CALL(asc_copy_##way##_align(at(dst), at(src0), a)) IS(ascref_copy_align, ASCREF_##DIRECTION, ASCREF_F16, dst, src0, a); \
  CALL(asc_copy_##way##_align(at(dst), at(src0), a, b, c, d, e, f))                                  \
      IS_ALIGNED(DIRECTION, 0, .left_padding = c, .right_padding = d, .src_step = e, .dst_step = f); \
  CALL(asc_set_##way##_loop_size(a, b))    IS(ascref_copy_set_loop_counts, ASCREF_##DIRECTION, a, b);    \
  CALL(asc_set_##way##_loop1_stride(a, b)) IS(ascref_copy_set_loop_strides, ASCREF_##DIRECTION, 1, a, b); \
  CALL(asc_set_##way##_loop2_stride(a, b)) IS(ascref_copy_set_loop_strides, ASCREF_##DIRECTION, 2, a, b)
#define NDIM_STRIDES(n) CALL(asc_set_ndim_loop##n##_stride(a, b)) IS(ascref_copy_set_ndim_strides, n, a, b)
#define ATOMIC_MODE(name, MODE, TYPE) CALL(name()) IS(ascref_atomic_set_mode, ASCREF_ATOMIC_##MODE, ASCREF_##TYPE)
#define ATOMIC_MODES(name, MODE)                                                                 \
  ATOMIC_MODE(name##_int8, MODE, I8); ATOMIC_MODE(name##_int16, MODE, I16); ATOMIC_MODE(name##_int, MODE, I32); \
  ATOMIC_MODE(name##_float16, MODE, F16); ATOMIC_MODE(name##_bfloat, MODE, BF16); ATOMIC_MODE(name##_float, MODE, F32)
#define ATOMIC(name, OPERATION) CALL(note(name(at<uint64_t>(dst), a))) UPDATES(OPERATION, 0)
#define ACROSS(name, MODE)                                                                    \
  CALL(name##_arrive(pipe, a)) IS(ascref_blocks_arrive, ASCREF_CROSS_##MODE, pipe, a); \
  CALL(name##_wait(pipe, a))   IS(ascref_blocks_wait, ASCREF_CROSS_##MODE, pipe, a)
#define REGISTER(name, WHICH) CALL(note(name())) IS_ALL(ABI(ascref_system_read, ASCREF_SYSTEM_##WHICH, &result), note(answer))

void spell_other_c_calls() {
  COPIES(asc_copy_gm2ub, GM_TO_UB);
  COPIES(asc_copy_ub2gm, UB_TO_GM);
  COPIES(asc_copy_ub2ub, UB_TO_UB);
  EITHER_WAY(gm2ub, GM_TO_UB);
  EITHER_WAY(ub2gm, UB_TO_GM);
  CALL(asc_copy_gm2ub_align(at(dst), at(src0), a, b, c, d, yes, int64_t{e}, f, g))
      IS_ALIGNED(GM_TO_UB, ASCREF_ALIGN_STRIDES | yes * ASCREF_ALIGN_CONSTANT_PAD, .left_padding = c,
                 .right_padding = d, .src_step = f, .dst_step = g, .l2_cache_mode = e);
  CALL(asc_copy_ub2gm_align(at(dst), at(src0), a, b, int64_t{c}, d, e))
      IS_ALIGNED(UB_TO_GM, ASCREF_ALIGN_STRIDES, .src_step = e, .dst_step = d, .l2_cache_mode = c);
  CALL(asc_set_copy_pad_val(scalar())) IS(ascref_copy_set_padding, ASCREF_F16, bits);
  CALL(asc_set_gm2ub_pad(a))           IS(ascref_copy_set_padding, ASCREF_U32, a);
  CALL(asc_ndim_copy_gm2ub(at(dst), at(src0), a, b, c, d, e, f, g, yes, int64_t{h}))
      IS_GIVEN(ascref_copy_ndim, ascref_ndim_copy, .flags = ASCREF_NDIM_AS_SET | (yes ? 0U : +ASCREF_NDIM_NEAREST),
               .dst = dst, .src = src0, .element_size = 2, .dimensions = {{a, f, g}, {b}, {c}, {d}, {e}}, .l2_cache_mode = h);
  NDIM_STRIDES(0); NDIM_STRIDES(1); NDIM_STRIDES(2); NDIM_STRIDES(3); NDIM_STRIDES(4);
  CALL(asc_set_ndim_pad_count({words[0]})) IS(ascref_copy_set_ndim_pad_counts, words[0]);
  CALL(asc_set_ndim_pad_value(scalar()))   IS(ascref_copy_set_ndim_padding, ASCREF_F16, bits);
  CALL(asc_ndim_copy_dci())                IS(ascref_copy_refresh_ndim_cache);

  ATOMIC_MODES(asc_set_atomic_add, ADD);
  ATOMIC_MODES(asc_set_atomic_max, MAX);
  ATOMIC_MODES(asc_set_atomic_min, MIN);
  ATOMIC_MODE(asc_set_atomic_none, NONE, TYPE_NONE);
  CALL(asc_set_store_atomic_config_v1(a, b)) IS(ascref_atomic_set_store_config, 1, a, b);
  CALL(asc_set_store_atomic_config_v2(a, b)) IS(ascref_atomic_set_store_config, 2, a, b);
  asc_store_atomic_config config;
  uint16_t kept[2];
  CALL(asc_get_store_atomic_config(config), note(config.atomic_type), note(config.atomic_op), note(config.reserved1))
      IS_ALL(ABI(ascref_atomic_get_store_config, kept), note(kept[0] % 8), note(kept[1] % 4), note(0));
  ATOMIC(asc_atomic_add, ADD); ATOMIC(asc_atomic_sub, SUB); ATOMIC(asc_atomic_max, MAX);
  ATOMIC(asc_atomic_min, MIN); ATOMIC(asc_atomic_and, AND); ATOMIC(asc_atomic_or, OR);
  ATOMIC(asc_atomic_xor, XOR); ATOMIC(asc_atomic_inc, INC); ATOMIC(asc_atomic_dec, DEC);
  ATOMIC(asc_atomic_exch, EXCHANGE);
  CALL(note(asc_atomic_cas(at<uint64_t>(dst), b, a))) UPDATES(CAS, b);

  half* queues[4] = {at(more[0]), at(more[1]), at(more[2]), at(more[3])};
  const uint8_t valid = (4 << e % 3) - 1;
  CALL(asc_bitsort(at(dst), at(src0), at<uint32_t>(src1), a)) IS(ascref_pairs_bitsort, ASCREF_F16, dst, src0, src1, a);
  CALL(asc_mrgsort4(at(dst), queues, repeat, a, b, c, d, yes, valid))
      IS_GIVEN(ascref_pairs_mrgsort4, ascref_merge, .type = ASCREF_F16, .dst = dst, .queues = {more[0], more[1], more[2], more[3]},
               .lengths = {a, b, c, d}, .valid_bit = valid, .repeat = repeat, .suspend = yes);
  half* only_two[2] = {at(more[0]), at(more[1])};
  CALL(asc_mrgsort4(at(dst), only_two, repeat, a, b, c, d, yes, 15))
      IS_GIVEN(ascref_pairs_mrgsort4, ascref_merge, .type = ASCREF_F16, .dst = dst, .queues = {more[0], more[1]},
               .lengths = {a, b, c, d}, .valid_bit = 15, .repeat = repeat, .suspend = yes);

  const auto pipe = static_cast<pipe_t>(g);
  const auto other = static_cast<pipe_t>(h);
  CALL(asc_sync())                      IS(ascref_pipe_barrier, PIPE_ALL);
  CALL(asc_sync_vec())                  IS(ascref_pipe_barrier, PIPE_ALL);
  CALL(asc_sync_pipe(pipe))             IS(ascref_pipe_barrier, pipe);
  CALL(asc_sync_notify(pipe, other, a)) IS(ascref_pipe_notify, pipe, other, a);
  CALL(asc_sync_wait(pipe, other, a))   IS(ascref_pipe_wait, pipe, other, a);
  CALL(asc_sync_vec(a))                 IS(ascref_pipe_broadcast, PIPE_V, a);
  CALL(asc_sync_mte2(a))                IS(ascref_pipe_broadcast, PIPE_MTE2, a);
  CALL(asc_sync_mte3(a))                IS(ascref_pipe_broadcast, PIPE_MTE3, a);
  CALL(asc_lock(pipe, a))               IS(ascref_mutex_lock, pipe, a, ASCREF_LOCK_BLOCK);
  CALL(asc_lock(pipe, a, b))            IS(ascref_mutex_lock, pipe, a, b);
  CALL(asc_unlock(pipe, a))             IS(ascref_mutex_unlock, pipe, a, ASCREF_LOCK_BLOCK);
  CALL(asc_unlock(pipe, a, b))          IS(ascref_mutex_unlock, pipe, a, b);
  CALL(asc_sync_data_barrier(DSB_UB))   IS(ascref_data_barrier, 2);
  ACROSS(asc_sync_inter, ALL_VECTORS);
  ACROSS(asc_sync_subblock, OWN_BLOCK);
  ACROSS(asc_sync_block, WITH_CUBE);
  ACROSS(asc_sync_intra, ONE_WITH_CUBE);

  CALL(asc_dcci_single(at(dst)))    IS(ascref_cache_clean, ASCREF_CACHE_OUT, &dst);
  CALL(asc_ub_dcci_single(at(dst))) IS(ascref_cache_clean, ASCREF_CACHE_UB, &dst);
  CALL(asc_dcci_entire_all())       IS(ascref_cache_clean, ASCREF_CACHE_ALL, nullptr);
  CALL(asc_dcci_entire_ub())        IS(ascref_cache_clean, ASCREF_CACHE_UB, nullptr);
  CALL(asc_dcci_entire_out())       IS(ascref_cache_clean, ASCREF_CACHE_OUT, nullptr);
  CALL(asc_dcci_entire_atomic())    IS(ascref_cache_clean, ASCREF_CACHE_ATOMIC, nullptr);
  CALL(asc_dci())                   IS(ascref_cache_invalidate);
  CALL(asc_datacache_preload(at(dst), a))   IS(ascref_cache_preload, ascref_operand_at(at<char>(dst) + a));
  CALL(asc_icache_preload(at(dst), a))      IS(ascref_cache_preload_code, a);
  CALL(asc_store_dev(at<uint16_t>(dst), a)) IS(ascref_uncached_store, dst, &a, 2);

  CALL(note(asc_zero_bits_cnt(words[0])))   COMPUTES(COUNT_ZEROS, 0);
  CALL(note(asc_popc(words[0])))            COMPUTES(COUNT_ONES, 0);
  CALL(note(asc_ffz(words[0])))             COMPUTES(FIRST_ZERO, 0);
  CALL(note(asc_ffs(words[0])))             COMPUTES(FIRST_ONE, 0);
  CALL(note(asc_clz(words[0])))             COMPUTES(LEADING_ZEROS, 0);
  CALL(note(asc_sflbits(words[0])))         COMPUTES(LEADING_SIGN_BITS, 0);
  CALL(note(asc_clear_nthbit(words[0], a))) COMPUTES(CLEAR_BIT, a);
  CALL(note(asc_set_nthbit(words[0], a)))   COMPUTES(SET_BIT, a);
  REGISTER(asc_get_core_id, CORE_ID);
  REGISTER(asc_get_system_cycle, CYCLE);
  REGISTER(asc_get_program_counter, PROGRAM_COUNTER);
  REGISTER(asc_get_ffts_base_addr, FFTS_BASE);
  REGISTER(asc_get_squeeze_status, SQUEEZED_BYTES);
  REGISTER(asc_get_status, STATUS);
  REGISTER(asc_get_phy_stack_base, STACK_BASE);
  REGISTER(asc_get_sys_virtual_base, VIRTUAL_BASE);
  REGISTER(asc_get_smmu_tag_version, SMMU_VERSION);
  CALL(asc_set_ffts_base_addr(a)) IS(ascref_system_write, ASCREF_SYSTEM_FFTS_BASE, a);
}
// clang-format on

}  // namespace spy
