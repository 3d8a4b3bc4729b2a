// What each vector call of Ascend C++ stands for.
#include "tensors.h"

namespace spy {
namespace {

constexpr ascref_lane_form kFirst = ASCREF_LANES_FIRST;
constexpr ascref_lane_form kBits = ASCREF_LANES_BITS;
constexpr ascref_lane_form kCountedOrSet = ASCREF_LANES_COUNT_OR_REGISTER;
constexpr BinaryConfig kScalarOnTheLeft = {0};
constexpr ExpConfig kExactExp = {ExpAlgo::PRECISION_1ULP_FTZ_FALSE};
constexpr SqrtConfig kExactSqrt = {SqrtAlgo::PRECISION_0ULP_FTZ_FALSE};
constexpr DivConfig kExactDiv = {DivAlgo::PRECISION_0ULP_FTZ_FALSE};

UnaryRepeatParams two() { return {dst_block, src0_block, dst_repeat, src0_repeat}; }
BinaryRepeatParams three() {
  return {dst_block, src0_block, src1_block, dst_repeat, src0_repeat, src1_repeat};
}

}  // namespace

// clang-format off
// With either kind of mask. The arguments before it and after it are in parentheses.
#define MASKED(Name, before, after, OPCODE, operands, ...)                                  \
  CALL(Name(LIST before, count, LIST after)) IS_VECTOR(OPCODE, operands, kFirst, __VA_ARGS__); \
  CALL(Name(LIST before, words, LIST after)) IS_VECTOR(OPCODE, operands, kBits, __VA_ARGS__)
// And with isSetMask false, which follows the template arguments in `types`.
#define MASKED_OR_SET(Name, types, before, after, OPCODE, operands, ...) \
  MASKED(Name, before, after, OPCODE, operands, __VA_ARGS__);            \
  CALL(Name<LIST types, false>(LIST before, count, LIST after)) IS_VECTOR(OPCODE, operands, kRepeated, __VA_ARGS__)
// And with a count.
#define FORMS(Name, types, arguments, strides, OPCODE, operands, ...)                   \
  CALL(Name(LIST arguments, count)) IS_VECTOR(OPCODE, operands, kCounted, __VA_ARGS__); \
  MASKED_OR_SET(Name, types, arguments, (repeat, strides), OPCODE, operands, __VA_ARGS__)

#define UNARY(Name, OPCODE) FORMS(Name, (half), (ub(dst), ub(src0)), two(), OPCODE, kUnary)
#define BINARY(Name, OPCODE) FORMS(Name, (half), (ub(dst), ub(src0), ub(src1)), three(), OPCODE, kBinary)
#define MIXED(Name, OPCODE, To) \
  FORMS(Name, (To, half), (ub<To>(dst), ub(src0), ub(src1)), three(), OPCODE, kBinary, TYPES(To, half))
#define WITH_SCALAR(Name, OPCODE) FORMS(Name, (half), (ub(dst), ub(src0), scalar()), two(), OPCODE, kWithScalar)
#define SHIFT(Name, OPCODE)                                                                         \
  FORMS(Name, (int16_t), (ub<int16_t>(dst), ub<int16_t>(src0), bits), two(), OPCODE##_SCALAR, kWithScalar, TYPES(int16_t, int16_t)); \
  CALL(Name<int16_t, int16_t, false>(ub<int16_t>(dst), ub<int16_t>(src0), bits, count))             \
      IS_VECTOR(OPCODE##_SCALAR, kWithScalar, kCountedOrSet, TYPES(int16_t, int16_t));              \
  CALL(Name(ub<uint16_t>(dst), ub<uint16_t>(src0), ub<int16_t>(src1), count))                       \
      IS_VECTOR(OPCODE, kBinary, kCounted, TYPES(uint16_t, uint16_t))
#define EXACT(Name, OPCODE, config)                                                                 \
  CALL(Name<half, config>(ub(dst), ub(src0), count)) IS_VECTOR(OPCODE, kUnary, kCounted, op.flags = ASCREF_VECTOR_KEEP_SUBNORMALS); \
  CALL(Name<half, true, config>(ub(dst), ub(src0), count, repeat, two()))                           \
      IS_VECTOR(OPCODE, kUnary, kFirst, op.flags = ASCREF_VECTOR_KEEP_SUBNORMALS)
#define DEQUANTIZE(Name)                                                                         \
  FORMS(Name, (int8_t, int16_t), (ub<int8_t>(dst), ub<int16_t>(src0)), two(), DEQUANTIZE, kUnary, \
        TYPES(int8_t, int16_t), op.flags = ASCREF_VECTOR_DEQ_TABLE | ASCREF_VECTOR_HIGH_HALF);   \
  CALL(Name<int8_t, int16_t, false, true>(ub<int8_t>(dst), ub<int16_t>(src0), count))            \
      IS_VECTOR(DEQUANTIZE, kUnary, kCounted, TYPES(int8_t, int16_t), op.flags = ASCREF_VECTOR_HIGH_HALF); \
  CALL(Name(ub(dst), ub<int32_t>(src0), count)) IS_VECTOR(CAST, kUnary, kCounted, TYPES(half, int32_t))

void spell_elementwise_calls() {
  BINARY(Add, ADD); BINARY(Sub, SUB); BINARY(Mul, MUL); BINARY(Div, DIV);
  BINARY(Max, MAX); BINARY(Min, MIN); BINARY(And, AND); BINARY(Or, OR);
  BINARY(Prelu, PRELU); BINARY(AddRelu, ADD_RELU); BINARY(SubRelu, SUB_RELU);
  BINARY(FusedMulAdd, MUL_DST_ADD); BINARY(MulAddRelu, MUL_DST_ADD_RELU); BINARY(FusedMulAddRelu, MUL_DST_ADD_RELU);
  BINARY(AbsSub, ABS_SUB); BINARY(FusedAbsSub, ABS_SUB);
  MIXED(MulAddDst, MUL_ADD_DST, float); MIXED(ExpSub, EXP_SUB, float); MIXED(FusedExpSub, EXP_SUB, float);
  MIXED(AddReluCast, ADD_RELU, int8_t); MIXED(SubReluCast, SUB_RELU, int8_t); MIXED(MulCast, MUL_CAST, int8_t);
  MIXED(AddDeqRelu, ADD_DEQ_RELU, float);
  UNARY(Abs, ABS); UNARY(Neg, NEG); UNARY(Relu, RELU); UNARY(Not, NOT); UNARY(Exp, EXP); UNARY(Ln, LN);
  UNARY(Sqrt, SQRT); UNARY(Rsqrt, RSQRT); UNARY(Reciprocal, RECIPROCAL);
  WITH_SCALAR(Adds, ADD_SCALAR); WITH_SCALAR(Subs, SUB_SCALAR); WITH_SCALAR(Muls, MUL_SCALAR);
  WITH_SCALAR(Divs, DIV_SCALAR); WITH_SCALAR(Maxs, MAX_SCALAR); WITH_SCALAR(Mins, MIN_SCALAR);
  WITH_SCALAR(Ands, AND_SCALAR); WITH_SCALAR(Ors, OR_SCALAR); WITH_SCALAR(LeakyRelu, LEAKY_RELU);
  SHIFT(ShiftLeft, SHIFT_LEFT); SHIFT(ShiftRight, SHIFT_RIGHT);
  EXACT(Exp, EXP, kExactExp); EXACT(Ln, LN, kExactExp); EXACT(Reciprocal, RECIPROCAL, kExactExp);
  EXACT(Sqrt, SQRT, kExactSqrt); EXACT(Rsqrt, RSQRT, kExactSqrt);
  DEQUANTIZE(CastDequant); DEQUANTIZE(CastDeq);

  CALL(Div<half, kExactDiv>(ub(dst), ub(src0), ub(src1), count))
      IS_VECTOR(DIV, kBinary, kCounted, op.flags = ASCREF_VECTOR_KEEP_SUBNORMALS);
  CALL(Add(ub(dst), ub(src0), ub(src1), count, repeat, {}))
      IS_VECTOR(ADD, kBinary, kFirst, op.dst = {dst, 1, 8}, op.src0 = {src0, 1, 8}, op.src1 = {src1, 1, 8});
  CALL(Abs(ub(dst), ub(src0), count, repeat, {})) IS_VECTOR(ABS, kUnary, kFirst, op.dst = {dst, 1, 8}, op.src0 = {src0, 1, 8});
  CALL(Abs(ub<float>(dst), ub(src0), count))      IS_VECTOR(ABS, kUnary, kCounted, TYPES(float, half));
  CALL(Subs<half, false>(ub(dst), ub(src0), scalar(), count))       IS_VECTOR(SUB_SCALAR, kWithScalar, kCountedOrSet);
  CALL(Subs<half, half, false>(ub(dst), ub(src0), scalar(), count)) IS_VECTOR(SUB_SCALAR, kWithScalar, kCountedOrSet);
  CALL(Subs<half, half, true>(ub(dst), ub(src0), scalar(), count, repeat, two())) IS_VECTOR(SUB_SCALAR, kWithScalar, kFirst);
  CALL(Subs(ub(dst), scalar(), ub(src0), count)) IS_VECTOR(SUB_SCALAR, kWithScalar, kCounted, op.flags = ASCREF_VECTOR_SCALAR_FIRST);
  CALL(Subs(ub(dst), ub(src0), ub(src1), count)) IS_VECTOR(SUB_SCALAR, kBinary, kCounted, op.flags = ASCREF_VECTOR_SCALAR_IN_SRC1);
  CALL(Subs<half, true, kScalarOnTheLeft>(ub(dst), ub(src1), ub(src0), count))
      IS_VECTOR(SUB_SCALAR, kBinary, kCounted, op.flags = ASCREF_VECTOR_SCALAR_IN_SRC1 | ASCREF_VECTOR_SCALAR_FIRST);
  CALL(MulsCast(ub<float>(dst), ub(src0), scalar(), count)) IS_VECTOR(MUL_SCALAR_CAST, kWithScalar, kCounted, TYPES(float, half));
  CALL(Mull(ub(dst), ub(extra), ub(src0), ub(src1), count)) IS_VECTOR(MULL, kBinary | kExtra, kCounted);
  FORMS(Axpy, (float, half), (ub<float>(dst), ub(src0), scalar()), two(), AXPY, kWithScalar, TYPES(float, half));
  CALL(ShiftLeft<int16_t, int16_t, true>(ub<int16_t>(dst), ub<int16_t>(src0), bits, count, repeat, two()))
      IS_VECTOR(SHIFT_LEFT_SCALAR, kWithScalar, kFirst, TYPES(int16_t, int16_t));
  CALL(ShiftRight<int16_t, int16_t, true>(ub<int16_t>(dst), ub<int16_t>(src0), bits, count, repeat, two(), true))
      IS_VECTOR(SHIFT_RIGHT_ROUND, kWithScalar, kFirst, TYPES(int16_t, int16_t));
  CALL(AddDeqRelu<false>(ub(dst), ub<int32_t>(src0), ub<int32_t>(src1), count, repeat, three()))
      IS_VECTOR(ADD_DEQ_RELU, kBinary, kRepeated, TYPES(half, int32_t));
  FORMS(Cast, (float, half), (ub<float>(dst), ub(src0), static_cast<RoundMode>(a)), two(), CAST, kUnary, TYPES(float, half), op.mode = a);
  CALL(Truncate<half, RoundMode::CAST_CEIL>(ub(dst), ub(src0), count)) IS_VECTOR(TRUNCATE, kUnary, kCounted, op.mode = ASCREF_ROUND_UP);

  FORMS(Duplicate, (half), (ub(dst), scalar()), LIST(dst_block, dst_repeat), FILL, kDst | kScalar);
  CALL(Duplicate(ub(dst), ub(src1), count))
      IS_VECTOR(FILL, kBinary, kCounted, op.src0.at = src1, op.flags = ASCREF_VECTOR_SCALAR_IN_SRC1);
  CALL(CreateVecIndex(ub(dst), scalar(), count)) IS_VECTOR(CREATE_INDEX, kDst | kScalar, kCounted);
  MASKED(CreateVecIndex, (ub(dst), scalar()), (repeat, dst_block, dst_repeat), CREATE_INDEX, kDst | kScalar);
  CALL(Arange(ub<int16_t>(dst), bits, a, count))           IS_VECTOR(ARANGE, kDst | kScalar, kCounted, TYPES(int16_t, int16_t), op.scalar[1] = a);
  CALL(ArithProgression(ub<int16_t>(dst), bits, a, count)) IS_VECTOR(ARANGE, kDst | kScalar, kCounted, TYPES(int16_t, int16_t), op.scalar[1] = a);
  FORMS(Copy, (half), (ub(dst), ub(src0)), CopyRepeatParams(dst_block, src0_block, dst_repeat, src0_repeat), COPY, kUnary);
  CALL(Copy(ub(dst), ub(src0), count, repeat, {})) IS_VECTOR(COPY, kUnary, kFirst, op.dst = {dst, 0, 8}, op.src0 = {src0, 0, 8});
}

#define PARTS dst_repeat, src0_block, src0_repeat
#define BY_PARTS(OPCODE, form, order) IS_VECTOR(OPCODE, kUnary, form, op.dst.block_stride = 1, op.mode = order)
#define OLDER_REDUCTION(Name, OPCODE)                                                           \
  MASKED_OR_SET(Name, (half), (ub(dst), ub(src0), repeat), (PARTS), OPCODE, kUnary, op.dst.block_stride = 1); \
  CALL(Name##IntrinsicsImpl(at(dst), at(src0), repeat, PARTS)) BY_PARTS(OPCODE, kRepeated, 0)
#define IN_ROWS op.dst = {dst, 1, 1}, op.src0.block_stride = 1
#define REDUCTIONS(Name, KIND)                                                                      \
  CALL(ReduceDataBlock<ReduceType::KIND>(ub(dst), ub(src0), count, repeat, PARTS)) BY_PARTS(BLOCK_##KIND, kFirst, 0); \
  CALL(ReduceRepeat<ReduceType::KIND>(ub(dst), ub(src0), words, repeat, PARTS))    BY_PARTS(REPEAT_##KIND, kBits, 0); \
  MASKED_OR_SET(Whole##Name, (half), (ub(dst), ub(src0)), (repeat, PARTS), REPEAT_##KIND, kUnary, op.dst.block_stride = 1); \
  CALL(Name(ub(dst), ub(src0), ub(tmp), count)) IS_VECTOR(REDUCE_##KIND, kUnary | kTmp, kCounted);  \
  MASKED(Name, (ub(dst), ub(src0), ub(tmp)), (repeat, src0_repeat), REDUCE_##KIND, kUnary | kTmp, IN_ROWS)
#define EXTREMES(Name, KIND)                                                                        \
  REDUCTIONS(Name, KIND);                                                                           \
  CALL(ReduceRepeat<ReduceType::KIND>(ub(dst), ub(src0), count, repeat, PARTS, order)) BY_PARTS(REPEAT_##KIND, kFirst, a); \
  CALL(Whole##Name(ub(dst), ub(src0), count, repeat, PARTS, order))                    BY_PARTS(REPEAT_##KIND, kFirst, a); \
  CALL(Name(ub(dst), ub(src0), ub(tmp), count, yes)) IS_VECTOR(REDUCE_##KIND, kUnary | kTmp, kCounted, op.mode = yes); \
  CALL(Name(ub(dst), ub(src0), ub(tmp), words, repeat, src0_repeat, yes))                           \
      IS_VECTOR(REDUCE_##KIND, kUnary | kTmp, kBits, IN_ROWS, op.mode = yes)
#define BY_OFFSETS(Name, OPCODE)                                                                    \
  CALL(Name(ub(dst), ub(src0), ub<uint32_t>(extra), bits, count)) IS_VECTOR(OPCODE, kWithScalar | kExtra, kCounted); \
  MASKED(Name, (ub(dst), ub(src0), ub<uint32_t>(extra), bits), (repeat, a), OPCODE, kWithScalar | kExtra, \
         op.dst = {dst, 1, a}, op.src0 = {src0, 1, a})
#define KEEPS(second, pattern, its_form, ...)                                                        \
  IS_VECTOR(GATHER_MASK, kUnary, kFirst, op.form = its_form, op.mode = pattern, op.dst = {dst, 1, 8}, \
            op.src1 = {second, 0, src1_repeat} __VA_OPT__(, ) __VA_ARGS__)
#define SRC1_STRIDES op.src1 = {kNone, src1_block, src1_repeat}

void spell_crosslane_calls() {
  const auto comparison = static_cast<CMPMODE>(a);
  const auto order = static_cast<ReduceOrder>(a);
  CALL(Compare(ub<uint8_t>(dst), ub(src0), ub(src1), comparison, count)) IS_VECTOR(COMPARE, kBinary, kCounted, op.mode = a);
  MASKED(Compare, (ub<uint8_t>(dst), ub(src0), ub(src1), comparison), (repeat, three()), COMPARE, kBinary, op.mode = a);
  CALL(Compare<half, uint8_t, false>(ub<uint8_t>(dst), ub(src0), ub(src1), comparison, words, repeat, three()))
      IS_VECTOR(COMPARE, kBinary, kRepeated, op.mode = a);
  CALL(Compare<half, uint8_t, false>(ub<uint8_t>(dst), ub(src0), ub(src1), comparison, count, repeat, three()))
      IS_VECTOR(COMPARE, kBinary, kFirst, op.mode = a);
  MASKED_OR_SET(Compare, (half), (ub(src0), ub(src1), comparison), (three()), COMPARE_TO_MASK, kBinary,
                op.mode = a, op.repeat = 1, op.dst.at = kNone);
  FORMS(Compares, (half, uint8_t), (ub<uint8_t>(dst), ub(src0), scalar(), comparison), two(), COMPARE_SCALAR, kWithScalar, op.mode = a);
  CALL(CompareScalar(ub<uint8_t>(dst), ub(src0), scalar(), comparison, count)) IS_VECTOR(COMPARE_SCALAR, kWithScalar, kCounted, op.mode = a);
  CALL(GetCmpMask(ub(dst)))  IS_VECTOR(GET_COMPARE_MASK, kDst, kCounted, TYPES(uint8_t, uint8_t), op.count = 0);
  CALL(SetCmpMask(ub(src0))) IS_VECTOR(SET_COMPARE_MASK, kSrc0, kCounted, TYPES(uint8_t, uint8_t), op.count = 0);
  CALL(Select(ub(dst), ub<uint8_t>(extra), ub(src0), ub(src1), SELMODE::VSEL_TENSOR_TENSOR_MODE, count))
      IS_VECTOR(SELECT, kBinary | kExtra, kCounted, op.mode = ASCREF_SELECT_TENSORS);
  CALL(Select(ub(dst), ub<uint8_t>(extra), ub(src0), ub(src1), SELMODE::VSEL_TENSOR_SCALAR_MODE, count))
      IS_VECTOR(SELECT_SCALAR, kBinary | kExtra, kCounted, op.mode = ASCREF_SELECT_SCALAR, op.flags = ASCREF_VECTOR_SCALAR_IN_SRC1);
  MASKED(Select, (ub(dst), ub<uint8_t>(extra), ub(src0), ub(src1), SELMODE::VSEL_CMPMASK_SPR), (repeat, three()), SELECT, kBinary | kExtra);
  MASKED(Select, (ub(dst), ub<uint8_t>(extra), ub(src0), scalar(), SELMODE::VSEL_TENSOR_SCALAR_MODE), (repeat, three()),
         SELECT_SCALAR, kWithScalar | kExtra, op.mode = ASCREF_SELECT_SCALAR, SRC1_STRIDES);
  CALL(Select<half, SELMODE::VSEL_TENSOR_TENSOR_MODE>(ub(dst), ub(src0), ub(src1), repeat, three()))
      IS_VECTOR(SELECT, kBinary, kRepeated, op.mode = ASCREF_SELECT_TENSORS, op.flags = ASCREF_VECTOR_FROM_COMPARE_MASK);
  CALL(Select(ub(dst), ub<uint8_t>(extra), ub(src0), repeat, three()))
      IS_VECTOR(SELECT_SCALAR, kUnary | kExtra, kRepeated, op.mode = ASCREF_SELECT_SCALAR, op.flags = ASCREF_VECTOR_FROM_COMPARE_MASK, SRC1_STRIDES);

  OLDER_REDUCTION(PairReduceSum, PAIR_SUM);   OLDER_REDUCTION(BlockReduceSum, BLOCK_SUM);
  OLDER_REDUCTION(BlockReduceMax, BLOCK_MAX); OLDER_REDUCTION(BlockReduceMin, BLOCK_MIN);
  REDUCTIONS(ReduceSum, SUM); EXTREMES(ReduceMax, MAX); EXTREMES(ReduceMin, MIN);
  CALL(ReducePairElem<ReduceType::SUM>(ub(dst), ub(src0), count, repeat, PARTS))               BY_PARTS(PAIR_SUM, kFirst, 0);
  CALL(ReduceRepeat<ReduceType::SUM>(ub(dst), ub(src0), count, repeat, PARTS, order))          BY_PARTS(REPEAT_SUM, kFirst, 0);
  CALL(RepeatReduceSum(ub(dst), ub(src0), repeat, count, a, src0_block, dst_repeat, src0_repeat)) BY_PARTS(REPEAT_SUM, kFirst, 0);
  CALL(ReduceSum<half, false>(ub(dst), ub(src0), ub(tmp), count)) IS_VECTOR(REDUCE_SUM, kUnary | kTmp, kCountedOrSet);
  uint32_t extreme = 0;
  uint32_t index = 0;
  CALL(note(GetAccVal()))                      IS_ALL(READS(GET_SUM, float, 0), note(answer));
  CALL(note(GetReduceRepeatSumSpr<int64_t>())) IS_ALL(READS(GET_SUM, int64_t, 0), note(answer));
  CALL(note(GetGatherMaskRemainCount()))       IS_ALL(READS(GET_KEPT, int64_t, 0), note(answer));
  CALL(GetReduceMaxMinCount<half>(extreme), note(extreme)) IS_ALL(READS(GET_EXTREME, half, 0), note(answer & UINT32_MAX));
  CALL(GetReduceRepeatMaxMinSpr<float>(extreme, index), note(extreme | uint64_t{index} << 32))
      IS_ALL(READS(GET_EXTREME, float, 1), note(answer));

  BY_OFFSETS(Gather, GATHER); BY_OFFSETS(Scatter, SCATTER);
  CALL(Gatherb(ub(dst), ub(src0), ub<uint32_t>(extra), repeat, {dst_block, dst_repeat}))
      IS_VECTOR(GATHER_BLOCKS, kDst | kExtra, kRepeated, op.src0.at = src0);
  CALL(Gatherb(ub(dst), ub(src0), ub<uint32_t>(extra), repeat, {}))
      IS_VECTOR(GATHER_BLOCKS, kExtra, kRepeated, op.dst = {dst, 1, 8}, op.src0.at = src0);
  const GatherMaskParams keep(src0_block, repeat, src0_repeat, src1_repeat);
  uint64_t kept = 0;
  CALL(GatherMask(ub(dst), ub(src0), a, yes, count, keep, kept))                  KEEPS(kNone, a, yes ? kCounted : kFirst, op.result = &kept);
  CALL(GatherMask(ub(dst), ub(src0), ub<uint16_t>(src1), yes, count, keep, kept)) KEEPS(src1, 0, yes ? kCounted : kFirst, op.result = &kept);
  CALL(GatherMask(ub(dst), ub(src0), ub(src1), a, keep))                          KEEPS(src1, a, kRepeated);
  CALL(GatherMask(ub(dst), ub(src0), a, keep))                                    KEEPS(kNone, a, kRepeated);
  CALL(GatherMask(ub(dst), ub(src0), a, {})) KEEPS(kNone, a, kRepeated, op.repeat = 0, op.src0 = {src0, 1, 8}, op.src1.repeat_stride = 8);
  MASKED(BilinearInterpolation, (ub(dst), ub(src0), ub<uint32_t>(extra), ub(src1)), (bits, yes, dst_block, a, repeat, ub<uint8_t>(tmp)),
         INTERPOLATE, kDst | kExtra | kTmp | kScalar, op.mode = yes, op.scalar[1] = a, op.dst.repeat_stride = 0, op.src0.at = src0, op.src1.at = src1);

  CALL(Brcb(ub(dst), ub(src0), repeat, {dst_block, dst_repeat})) IS_VECTOR(BROADCAST_BLOCKS, kDst, kRepeated, op.src0.at = src0);
  CALL(Brcb(ub(dst), ub(src0), repeat, {})) IS_VECTOR(BROADCAST_BLOCKS, 0, kRepeated, op.dst = {dst, 1, 8}, op.src0.at = src0);
  FORMS(VectorPadding, (half), (ub(dst), ub(src0), a, yes), two(), PAD_BLOCKS, kUnary, op.mode = a, op.flags = yes * ASCREF_VECTOR_HIGH_HALF);
  CALL(Interleave(ub(dst), ub(extra), ub(src0), ub(src1), count))   IS_VECTOR(INTERLEAVE, kBinary | kExtra, kCounted);
  CALL(DeInterleave(ub(dst), ub(extra), ub(src0), ub(src1), count)) IS_VECTOR(DEINTERLEAVE, kBinary | kExtra, kCounted);
  CALL(DeInterleave(ub(dst), ub(extra), ub(src0), count))           IS_VECTOR(DEINTERLEAVE_ONE, kUnary | kExtra, kCounted);
  CALL(Transpose(ub(dst), ub(src0))) IS_VECTOR(TRANSPOSE, kUnary, kCounted, op.count = 0);
  CALL(Transpose(ub(dst), ub(src0), ub<uint8_t>(tmp), {repeat, count, bits, a, TransposeType::TRANSPOSE_NHWC2NCHW}))
      IS_VECTOR(TRANSPOSE_IMAGES, kWithScalar | kTmp, kCounted, op.repeat = repeat, op.scalar[1] = a, op.mode = ASCREF_TRANSPOSE_TO_NCHW);

  ascref_operand blocks[32];
  LocalTensor<half> tensors[2][16];
  uint64_t addresses[32];
  for (int i = 0; i < 32; ++i) {
    blocks[i] = ascref_operand_at(at<char>(dst) + i);
    tensors[i / 16][i % 16] = ub(blocks[i]);
    addresses[i] = reinterpret_cast<uintptr_t>(blocks[i].address);
  }
  const auto transposes = [&](uint32_t flags, int64_t repeats, int64_t dst_step, int64_t src_step) {
    for (int64_t number = 0; number < 4; ++number) ABI(ascref_vector_set_addresses, number, blocks + 8 * number);
    VECTOR(TRANSPOSE_BLOCKS, 0, kRepeated, op.flags = flags, op.repeat = repeats, op.scalar[1] = 2,
           op.dst = {kNone, 1, dst_step}, op.src0 = {kNone, 1, src_step});
  };
  CALL(TransDataTo5HD(tensors[0], tensors[1], {yes, also, a, b, c}))
      IS_ALL(transposes(yes * ASCREF_VECTOR_HIGH_HALF | also * ASCREF_VECTOR_SRC_HIGH_HALF, a, b, c));
  CALL(TransDataTo5HD<half>(addresses, addresses + 16, {})) IS_ALL(transposes(0, 1, 0, 0));
}
// clang-format on

}  // namespace spy
