// What the calls of Ascend C++ on vector registers stand for.
#include "registers.h"
#include "tensors.h"

namespace spy {
namespace {

Reg::RegTensor<half> to, other, left, right;
Reg::RegTensor<float> wide;
Reg::RegTensor<uint16_t> indices;
Reg::MaskReg mask, flags, carry;
Reg::UnalignReg link;

constexpr Reg::MaskMergeMode kMerge = Reg::MaskMergeMode::MERGING;
constexpr Reg::ExpSpecificMode kExactExp = {kMerge, ExpAlgo::PRECISION_1ULP_FTZ_FALSE}, kUsualExp;
constexpr Reg::DivSpecificMode kExactDiv = {kMerge, false, DivAlgo::PRECISION_0ULP_FTZ_FALSE},
                               kUsualDiv;
constexpr Reg::SqrtSpecificMode kExactSqrt = {kMerge, false, SqrtAlgo::PRECISION_0ULP_FTZ_FALSE},
                                kPreciseSqrt = {kMerge, true}, kUsualSqrt;
constexpr Reg::CastTrait kTrait = {Reg::RegLayout::ONE, Reg::SatMode::SAT, kMerge,
                                   RoundMode::CAST_CEIL};
constexpr uint32_t kExact = ASCREF_REG_MERGE | ASCREF_REG_KEEP_SUBNORMALS;
constexpr Reg::PostLiteral kUpdate = Reg::PostLiteral::POST_MODE_UPDATE;
constexpr Reg::PostLiteral kStay = Reg::PostLiteral::POST_MODE_NORMAL;
constexpr Reg::DataCopyMode kInBlocks = Reg::DataCopyMode::DATA_BLOCK_COPY;

template <class T>
ascref_reg* of(Reg::RegTensor<T>& tensor) {
  return tensor.reg[0].value;
}
ascref_reg* of(Reg::MaskReg& bits_of_lanes) { return bits_of_lanes.value; }

void number_registers() {
  number({&to, &other, &left, &right, &wide, &indices, &mask, &flags, &carry, &link});
}

}  // namespace

// clang-format off
// A masked operation on halves, from `left` into `to`. The last arguments set further fields.
#define RUNS(OPCODE, ...)                                                                          \
  IS_ALL(on = {.opcode = ASCREF_##OPCODE, .type = ASCREF_F16, .dst_type = ASCREF_F16, .dst = of(to), \
               .src0 = of(left), .mask = of(mask)}, __VA_ARGS__ __VA_OPT__(, ) ABI(ascref_reg_run, &on))
#define INTO_FLAGS on.dst = of(flags), on.dst_type = ASCREF_BOOL
#define ON_MASKS INTO_FLAGS, on.src0 = of(carry), on.type = ASCREF_BOOL, UNMASKED
#define FROM_WIDE on.src0 = of(wide), on.type = ASCREF_F32
#define UNARY(Name, OPCODE)                              \
  CALL(Reg::Name(to, left, mask)) RUNS(OPCODE);          \
  CALL(Reg::Name<half, kMerge>(to, left, mask)) RUNS(OPCODE, on.flags = ASCREF_REG_MERGE)
#define BINARY(Name, OPCODE) CALL(Reg::Name(to, left, right, mask)) RUNS(OPCODE, SECOND)
#define WITH_SCALAR(Name, OPCODE) CALL(Reg::Name(to, left, scalar(), mask)) RUNS(OPCODE, on.scalar = bits)
#define WITH_CARRY(Name, WithCarry, OPCODE)                                               \
  CALL(Reg::Name(flags, to, left, right, mask)) RUNS(OPCODE, SECOND, on.dst1 = of(flags)); \
  CALL(Reg::WithCarry(flags, to, left, right, carry, mask)) RUNS(OPCODE, SECOND, on.dst1 = of(flags), on.carry = of(carry))

void spell_register_calls() {
  number_registers();
  UNARY(Abs, VECTOR_ABS); UNARY(Neg, VECTOR_NEG); UNARY(Not, VECTOR_NOT); UNARY(Relu, VECTOR_RELU);
  UNARY(Exp, VECTOR_EXP); UNARY(Sqrt, VECTOR_SQRT); UNARY(Ln, VECTOR_LN); UNARY(Log, VECTOR_LN);
  UNARY(Log2, REG_LOG2); UNARY(Log10, REG_LOG10);
  BINARY(Add, VECTOR_ADD); BINARY(Sub, VECTOR_SUB); BINARY(Mul, VECTOR_MUL); BINARY(Div, VECTOR_DIV);
  BINARY(Max, VECTOR_MAX); BINARY(Min, VECTOR_MIN); BINARY(And, VECTOR_AND); BINARY(Or, VECTOR_OR);
  BINARY(Xor, REG_XOR); BINARY(Prelu, VECTOR_PRELU); BINARY(Select, REG_SELECT); BINARY(AbsSub, VECTOR_ABS_SUB);
  BINARY(MulAddDst, VECTOR_MUL_ADD_DST); BINARY(MulDstAdd, VECTOR_MUL_DST_ADD); BINARY(ExpSub, VECTOR_EXP_SUB);
  BINARY(ShiftLeft, VECTOR_SHIFT_LEFT); BINARY(ShiftRight, VECTOR_SHIFT_RIGHT);
  WITH_SCALAR(Adds, VECTOR_ADD_SCALAR); WITH_SCALAR(Muls, VECTOR_MUL_SCALAR); WITH_SCALAR(Maxs, VECTOR_MAX_SCALAR);
  WITH_SCALAR(Mins, VECTOR_MIN_SCALAR); WITH_SCALAR(Axpy, VECTOR_AXPY); WITH_SCALAR(LeakyRelu, VECTOR_LEAKY_RELU);
  WITH_SCALAR(MulsCast, VECTOR_MUL_SCALAR_CAST);
  WITH_CARRY(Add, AddC, REG_ADD_CARRY); WITH_CARRY(Sub, SubC, REG_SUB_CARRY);
  CALL(Reg::ShiftLefts(to, left, a, mask))  RUNS(VECTOR_SHIFT_LEFT_SCALAR, on.scalar = a);
  CALL(Reg::ShiftRights(to, left, a, mask)) RUNS(VECTOR_SHIFT_RIGHT_SCALAR, on.scalar = a);
  CALL(Reg::Exp<half, &kUsualExp>(to, left, mask))        RUNS(VECTOR_EXP);
  CALL(Reg::Exp<half, &kExactExp>(to, left, mask))        RUNS(VECTOR_EXP, on.flags = kExact);
  CALL(Reg::Sqrt<half, &kUsualSqrt>(to, left, mask))      RUNS(VECTOR_SQRT);
  CALL(Reg::Sqrt<half, &kExactSqrt>(to, left, mask))      RUNS(VECTOR_SQRT, on.flags = kExact);
  CALL(Reg::Sqrt<half, &kPreciseSqrt>(to, left, mask))    RUNS(VECTOR_SQRT, on.flags = kExact);
  CALL(Reg::Div<half, &kUsualDiv>(to, left, right, mask)) RUNS(VECTOR_DIV, SECOND);
  CALL(Reg::Div<half, &kExactDiv>(to, left, right, mask)) RUNS(VECTOR_DIV, SECOND, on.flags = kExact);
  CALL(Reg::Mull(to, other, left, right, mask))           RUNS(VECTOR_MULL, SECOND, on.dst1 = of(other));
  CALL(Reg::Compare<half, CMPMODE::GE>(flags, left, right, mask)) RUNS(REG_COMPARE, SECOND, INTO_FLAGS, on.mode = ASCREF_COMPARE_GE);
  CALL(Reg::Compares(flags, left, scalar(), mask)) RUNS(REG_COMPARE_SCALAR, INTO_FLAGS, on.scalar = bits, on.mode = ASCREF_COMPARE_EQ);
  CALL(Reg::Move(to, left, mask))          RUNS(VECTOR_COPY, on.flags = ASCREF_REG_MERGE);
  CALL(Reg::Move(to, left))                RUNS(VECTOR_COPY, UNMASKED);
  CALL(Reg::Duplicate(to, scalar()))       RUNS(VECTOR_FILL, on.src0 = nullptr, on.scalar = bits, UNMASKED);
  CALL(Reg::Duplicate(to, scalar(), mask)) RUNS(VECTOR_FILL, on.src0 = nullptr, on.scalar = bits);
  CALL(Reg::Duplicate<half, Reg::HighLowPart::HIGHEST>(to, left, mask)) RUNS(REG_BROADCAST, on.part = 1);
  CALL(Reg::Arange<half, Reg::IndexOrder::DECREASE_ORDER>(to, scalar())) RUNS(REG_ARANGE, on.src0 = nullptr, on.scalar = bits, on.mode = 1, UNMASKED);
  CALL(Reg::Cast(to, wide, mask)) RUNS(VECTOR_CAST, FROM_WIDE);
  CALL(Reg::Cast<half, float, kTrait>(to, wide, mask))
      RUNS(VECTOR_CAST, FROM_WIDE, on.mode = ASCREF_ROUND_UP, on.part = 1, on.flags = ASCREF_REG_MERGE | ASCREF_REG_SATURATE);
  CALL(Reg::Truncate<half, RoundMode::CAST_FLOOR>(to, left, mask)) RUNS(VECTOR_TRUNCATE, on.mode = ASCREF_ROUND_DOWN);

  CALL(Reg::MaskGenWithRegTensor<half, 3>(flags, left))
      RUNS(REG_MASK_FROM_BITS, INTO_FLAGS, on.type = on.dst_type = ASCREF_U16, on.part = 3, UNMASKED);
  CALL(Reg::Interleave(to, other, left, right))   RUNS(REG_INTERLEAVE, SECOND, on.dst1 = of(other), UNMASKED);
  CALL(Reg::DeInterleave(to, other, left, right)) RUNS(REG_DEINTERLEAVE, SECOND, on.dst1 = of(other), UNMASKED);
  CALL(Reg::Pack<half, float, Reg::HighLowPart::HIGHEST>(to, wide)) RUNS(REG_PACK, FROM_WIDE, on.part = 1, UNMASKED);
  CALL(Reg::UnPack<Reg::HighLowPart::HIGHEST>(flags, carry))        RUNS(REG_UNPACK, ON_MASKS, on.part = 1);
  CALL(Reg::Gather(to, left, indices)) RUNS(REG_PERMUTE, on.src1 = of(indices), UNMASKED);
  CALL(Reg::Squeeze<half, Reg::GatherMaskMode::STORE_REG>(to, left, mask)) RUNS(REG_SQUEEZE, on.mode = 1);
  CALL(Reg::Unsqueeze(to, mask))                               RUNS(REG_UNSQUEEZE, on.src0 = nullptr);
  CALL(Reg::Reduce<ReduceType::MIN>(to, left, mask))           RUNS(REG_REDUCE, on.mode = 2);
  CALL(Reg::ReduceDataBlock<ReduceType::MAX>(to, left, mask))  RUNS(REG_REDUCE_BLOCKS, on.mode = 1);
  CALL(Reg::ReduceDataBlock<ReduceType::MAX, half, kMerge>(to, left, mask)) RUNS(REG_REDUCE_BLOCKS, on.mode = 1);
  CALL(Reg::PairReduceElem(to, left, mask))                    RUNS(REG_ADD_PAIRS);
  CALL(Reg::ReduceSum(to, left, mask))                         RUNS(REG_REDUCE);
  CALL(Reg::ReduceMax(to, left, mask))                         RUNS(REG_REDUCE, on.mode = 1);
  CALL(Reg::ReduceMinWithDataBlock(to, left, mask))            RUNS(REG_REDUCE_BLOCKS, on.mode = 2);
  CALL(Reg::Histograms<half, half, Reg::HistogramsBinType::BIN1, Reg::HistogramsType::FREQUENCY>(to, left, mask))
      RUNS(REG_HISTOGRAM, on.part = 1);
  CALL(Reg::LocalMemBar<Reg::MemType::VEC_ALL, Reg::MemType::SCALAR_LOAD>())
      IS(ascref_reg_barrier, ASCREF_VECTOR_STORES | ASCREF_VECTOR_LOADS, ASCREF_SCALAR_LOADS);
}

#define MOVE(...) cursor = at(src0), CALL(Reg::__VA_ARGS__, note_cursor())
#define LOAD_AS(DIST, LAYOUT, size) \
  MOVE(LoadAlign<half, Reg::LoadDist::DIST_##DIST>(to, cursor)) LOADS(LAYOUT, 0, move.element_size = size)
#define STORE_AS(DIST, LAYOUT, size) \
  MOVE(StoreAlign<half, Reg::StoreDist::DIST_##DIST>(cursor, to, mask)) STORES(LAYOUT, 0, move.element_size = size, MASKED)

void spell_register_moves() {
  number_registers();
  LOAD_AS(NORM, WHOLE, 2); LOAD_AS(BLK, BLOCK, 2); LOAD_AS(UNPACK4_B8, QUARTER, 1);
  LOAD_AS(BRC_B8, ONE, 1); LOAD_AS(BRC_B16, ONE, 2); LOAD_AS(BRC_B32, ONE, 4);
  LOAD_AS(US_B8, TWICE, 1); LOAD_AS(US_B16, TWICE, 2); LOAD_AS(DS_B8, EVERY_OTHER, 1); LOAD_AS(DS_B16, EVERY_OTHER, 2);
  LOAD_AS(DINTLV_B8, INTERLEAVED, 1); LOAD_AS(DINTLV_B16, INTERLEAVED, 2); LOAD_AS(DINTLV_B32, INTERLEAVED, 4);
  LOAD_AS(UNPACK_B8, HALF, 1); LOAD_AS(UNPACK_B16, HALF, 2); LOAD_AS(UNPACK_B32, HALF, 4);
  LOAD_AS(E2B_B16, TO_BLOCKS, 2); LOAD_AS(E2B_B32, TO_BLOCKS, 4);
  STORE_AS(NORM, WHOLE, 2); STORE_AS(NORM_B8, WHOLE, 1); STORE_AS(NORM_B16, WHOLE, 2); STORE_AS(NORM_B32, WHOLE, 4);
  STORE_AS(FIRST_ELEMENT_B8, ONE, 1); STORE_AS(FIRST_ELEMENT_B16, ONE, 2); STORE_AS(FIRST_ELEMENT_B32, ONE, 4);
  STORE_AS(PACK_B16, HALF, 1); STORE_AS(PACK_B32, HALF, 2); STORE_AS(PACK_B64, HALF, 4); STORE_AS(PACK4_B32, QUARTER, 1);
  STORE_AS(INTLV_B8, INTERLEAVED, 1); STORE_AS(INTLV_B16, INTERLEAVED, 2); STORE_AS(INTLV_B32, INTERLEAVED, 4);

  Reg::AddrReg offset = Reg::CreateAddrReg<half>(a, b, c, d, e, f, g, h);
  const int bytes = 2 * (a * b + c * d + e * f + g * h);
  CALL(note(Reg::CreateAddrReg<float>(a, b).bytes)) IS_ALL(note(4UL * a * b));
  MOVE(LoadAlign(to, cursor, offset))           LOADS(WHOLE, 0, move.offset = bytes);
  MOVE(DataCopy<half, kUpdate>(to, cursor, a))  LOADS(WHOLE, 2UL * a);
  MOVE(LoadAlign<half, Reg::LoadDist::DIST_DINTLV_B16>(to, other, cursor, offset))     LOADS(INTERLEAVED, 0, BOTH, move.offset = bytes);
  MOVE(LoadAlign<half, kUpdate, Reg::LoadDist::DIST_DINTLV_B16>(to, other, cursor, a)) LOADS(INTERLEAVED, 2UL * a, BOTH);
  MOVE(LoadAlign<half, kInBlocks>(to, cursor, a, mask))             LOADS(STRIDED, 0, move.count = a, MASKED);
  MOVE(LoadAlign<half, kInBlocks, kUpdate>(to, cursor, a, b, mask)) LOADS(STRIDED, 32UL * b, move.count = a, MASKED);
  MOVE(LoadAlign<half, kInBlocks, kStay>(to, cursor, a, b, mask))   LOADS(STRIDED, 0, move.count = a, move.offset = 32L * b, MASKED);
  MOVE(LoadAlign<half, Reg::MaskDist::DIST_DS>(flags, cursor, offset)) LOADS(EVERY_OTHER, 0, OF_FLAGS, move.offset = bytes);
  MOVE(LoadAlign<half, kUpdate>(flags, cursor, a))                     LOADS(WHOLE, a, OF_FLAGS);
  MOVE(StoreAlign(cursor, to, offset, mask))           STORES(WHOLE, 0, move.offset = bytes, MASKED);
  MOVE(StoreAlign<half, kUpdate>(cursor, to, a, mask)) STORES(WHOLE, 2UL * a, MASKED);
  MOVE(StoreAlign<half, Reg::StoreDist::DIST_INTLV_B16>(cursor, to, other, offset, mask)) STORES(INTERLEAVED, 0, BOTH, move.offset = bytes);
  MOVE(StoreAlign<half, Reg::StoreDist::DIST_INTLV_B16>(cursor, to, other, mask))         STORES(INTERLEAVED, 0, BOTH);
  MOVE(StoreAlign<half, kInBlocks>(cursor, to, a, mask))             STORES(STRIDED, 0, move.count = a, MASKED);
  MOVE(StoreAlign<half, kInBlocks, kUpdate>(cursor, to, a, b, mask)) STORES(STRIDED, 32UL * b, move.count = a, MASKED);
  MOVE(StoreAlign<half, kInBlocks, kStay>(cursor, to, a, b, mask))   STORES(STRIDED, 0, move.count = a, move.offset = 32L * b, MASKED);
  MOVE(StoreAlign<half, Reg::MaskDist::DIST_PACK>(cursor, flags, offset)) STORES(HALF, 0, OF_FLAGS, move.offset = bytes);
  MOVE(StoreAlign<half, kUpdate>(cursor, flags, a))                       STORES(WHOLE, a, OF_FLAGS);

  MOVE(Load(to, cursor))                         LOADS(UNALIGNED, 0);
  MOVE(Store(cursor, to))                        STORES(UNALIGNED, 0, move.count = 128);
  MOVE(Store(cursor, to, a))                     STORES(UNALIGNED, 0, move.count = a);
  MOVE(LoadUnAlignPre(link, cursor, offset))     LOADS(EDGE, 0, AT_THE_EDGE, move.offset = bytes);
  MOVE(LoadUnAlign(to, link, cursor))            LOADS(UNALIGNED, 0, LINKED, move.count = 128);
  MOVE(LoadUnAlign(to, link, cursor, a))         LOADS(UNALIGNED, 2UL * a, LINKED, move.count = a);
  MOVE(LoadUnAlign(to, link, cursor, offset, a)) LOADS(UNALIGNED, 0, LINKED, move.count = -1, move.offset = bytes);
  MOVE(StoreUnAlign(cursor, to, link, a))        STORES(UNALIGNED, 2UL * a, LINKED, move.count = a);
  MOVE(StoreUnAlign(cursor, to, link))           STORES(SQUEEZED, 0, LINKED, move.count = 1);
  MOVE(StoreUnAlign(cursor, flags, link))        STORES(UNALIGNED, 16, LINKED, OF_FLAGS, move.element_size = 2);
  MOVE(StoreUnAlign(cursor, to, link, offset))   STORES(UNALIGNED, 0, LINKED, move.count = 128, move.offset = bytes);
  MOVE(StoreUnAlignPost(cursor, link, offset))   STORES(EDGE, 0, AT_THE_EDGE, move.offset = bytes + 256);
  MOVE(StoreUnAlignPost(cursor, link, a))        STORES(EDGE, 2UL * a, AT_THE_EDGE);
  MOVE(StoreUnAlignPost<half, kStay>(cursor, link, a)) STORES(EDGE, 0, AT_THE_EDGE, move.offset = 2L * a);
  MOVE(StoreUnAlignPost(cursor, link))           STORES(SQUEEZED_EDGE, 0, AT_THE_EDGE);
  MOVE(Gather(to, cursor, indices, mask))        LOADS(INDEXED, 0, BY_INDEX);
  MOVE(GatherB(to, cursor, indices, mask))       LOADS(INDEXED_BLOCKS, 0, BY_INDEX);
  MOVE(Scatter(cursor, to, indices, mask))       STORES(INDEXED, 0, BY_INDEX);
}
// clang-format on

}  // namespace spy
