// What each struct of parameters holds until a kernel sets it. A kernel may read any field, so the
// ones that the vendor reserves are here too.
#include <vector>

#include "kernel.h"

namespace {

template <class... Fields>
std::vector<int64_t> list(Fields... fields) {
  return {static_cast<int64_t>(fields)...};
}

}  // namespace

#define DEFAULTS(Struct, fields, values)     \
  {                                          \
    Struct p;                                \
    assert_true(list fields == list values); \
  }

// clang-format off
TEST(the_strides_of_a_vector_call_start_packed) {
  DEFAULTS(UnaryRepeatParams, (p.dstBlkStride, p.srcBlkStride, p.dstRepStride, p.srcRepStride), (1, 1, 8, 8))
  DEFAULTS(UnaryRepeatParams, (p.blockNumber, p.repeatStrideMode, p.strideSizeMode, p.halfBlock), (8, 0, 0, 0))
  assert_false(UnaryRepeatParams(1, 1, 8, 8).halfBlock);
  const auto expect_of_three_operands = [](const auto& p) {
    assert_true(list(p.dstBlkStride, p.src0BlkStride, p.src1BlkStride) == list(1, 1, 1));
    assert_true(list(p.dstRepStride, p.src0RepStride, p.src1RepStride) == list(8, 8, 8));
    assert_true(list(p.blockNumber, p.repeatStrideMode, p.strideSizeMode) == list(8, 0, 0));
  };
  expect_of_three_operands(BinaryRepeatParams());
  expect_of_three_operands(GatherRepeatParams());
  expect_of_three_operands(BrcbRepeatParams());
  DEFAULTS(TransposeParamsExt, (p.nSize, p.cSize, p.hSize, p.wSize, p.transposeType), (0, 0, 0, 0, 10))
}

TEST(a_copy_starts_as_one_empty_piece) {
  DEFAULTS(DataCopyExtParams, (p.blockCount, p.blockLen, p.srcStride, p.dstStride, p.rsv), (1, 0, 0, 0, 0))
  DEFAULTS(DataCopyEnhancedParams, (p.blockMode, p.deqScale, p.deqValue, p.sidStoreMode), (0, 0, 0, 0))
  DEFAULTS(DataCopyEnhancedParams, (p.isRelu, p.padMode, p.padValue, p.deqTensorAddr), (0, 0, 0, 0))
  DEFAULTS(LoopModeParams, (p.loop1Size, p.loop1SrcStride, p.loop1DstStride), (0, 0, 0))
  DEFAULTS(LoopModeParams, (p.loop2Size, p.loop2SrcStride, p.loop2DstStride), (0, 0, 0))
  DEFAULTS(NdDmaConfig, (p.isNearestValueMode, p.loopLpSize, p.loopRpSize, p.ascOptimize), (0, 65535, 65535, 0))
  assert_int_equal(SliceInfo(0, 7, 0, 1).shapeValue, 0);
}

TEST(configs_start_with_their_options_off) {
  DEFAULTS(TQueConfig, (p.nd2nz, p.nz2nd, p.scmBlockGroup, p.enableStaticEvtId, p.enableLoopQueue), (0, 0, 0, 0, 0))
  DEFAULTS(TQueConfig, (p.bufferLen, p.bufferNumber, p.consumerSize), (0, 0, 0))
  DEFAULTS(CheckLocalMemoryIAParam, (p.enableBit, p.startAddr, p.endAddr, p.isEnable, p.reserved), (0, 0, 0, 0, 0))
  DEFAULTS(CheckLocalMemoryIAParam, (p.isScalarRead, p.isVectorRead, p.isMteRead), (0, 0, 0))
  DEFAULTS(CheckLocalMemoryIAParam, (p.isScalarWrite, p.isVectorWrite, p.isMteWrite), (0, 0, 0))
  DEFAULTS(SortConfig, (p.type, p.isDescend, p.hasSrcIndex, p.hasDstIndex), (SortType::RADIX_SORT, 0, 0, 0))
  DEFAULTS(TopKConfig, (p.algo, p.order, p.sorted), (TopKAlgo::MERGE_SORT, TopKOrder::UNSET, 1))
  DEFAULTS(CumSumConfig, (p.isLastAxis, p.isReuseSource, p.outputLastRow), (1, 0, 0))
  DEFAULTS(CumSumInfo, (p.outter, p.inner), (0, 0))
  DEFAULTS(SoftMaxShapeInfo, (p.srcM, p.srcK, p.oriSrcM, p.oriSrcK), (0, 0, 0, 0))
  DEFAULTS(TopKInfo, (p.outter), (1))
  DEFAULTS(SumParams, (p.outter), (1))
}
// clang-format on
