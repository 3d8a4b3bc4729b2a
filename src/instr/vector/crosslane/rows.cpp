// The rows of the cross-lane family, and which modes each shape has with a type on a chip.
#include "instr/vector/crosslane/crosslane.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

using namespace types;

constexpr TypeSet F64 = 1U << ASCREF_F64;
constexpr TypeSet kWords = I32 | U32 | F32;
constexpr TypeSet kUsual = kPlainInts | kFloats;
constexpr TypeSet kUnsigned = U16 | U32 | kFloats;
constexpr TypeSet kImageTypes =
    kBytes | kPlain | kTinyFloats | 1U << ASCREF_I4 | 1U << ASCREF_COMPLEX32;

constexpr uint32_t bit_of(int32_t mode) { return 1U << mode; }
constexpr uint32_t first_modes(int32_t count) { return bit_of(count) - 1; }
bool is_one_of(const Op& op, TypeSet set) { return (set >> op.type & 1) != 0; }

uint32_t comparisons(const Op& op, const Chip& chip) {
  const bool only_equality =
      chip.has_vector_registers ? op.type == ASCREF_F64 && op.opcode == ASCREF_VECTOR_COMPARE_SCALAR
                                : op.type == ASCREF_I32;
  return only_equality ? bit_of(ASCREF_COMPARE_EQ) : first_modes(6);
}

uint32_t reduce_orders(const Op& /*op*/, const Chip& chip) {
  return first_modes(chip.has_every_reduce_order ? 4 : 2);
}

uint32_t extreme_parts(const Op& /*op*/, const Chip& chip) {
  return bit_of(chip.has_every_reduce_order ? 1 : 0);
}

uint32_t bytes_need_a_count(const Op& op, const Chip& /*chip*/) {
  return is_one_of(op, kBytes) && has_mask(op) ? 0 : 1;
}

uint32_t patterns(const Op& op, const Chip& chip) {
  return first_modes(chip.has_first_gather_mask || op.opcode == ASCREF_VECTOR_SQUEEZE ? 7 : 8);
}

uint32_t transpositions(const Op& op, const Chip& /*chip*/) {
  return bit_of(ASCREF_TRANSPOSE_NONE) | bit_of(ASCREF_TRANSPOSE_TO_NHWC) |
         bit_of(ASCREF_TRANSPOSE_TO_NCHW) |
         (is_one_of(op, kShorts | F16) ? bit_of(ASCREF_TRANSPOSE_SQUARE) : 0);
}

// A sum of 16-bit integers has 32 bits.
ascref_type sum_type(ascref_type type) {
  return type == ASCREF_I16 ? ASCREF_I32 : type == ASCREF_U16 ? ASCREF_U32 : type;
}

constexpr const char* kComparisonNames = "LT GT EQ LE GE NE";
constexpr const char* kSelectionNames =
    "VSEL_CMPMASK_SPR VSEL_TENSOR_SCALAR_MODE VSEL_TENSOR_TENSOR_MODE";
constexpr const char* kOrderNames =
    "ORDER_VALUE_INDEX ORDER_INDEX_VALUE ORDER_ONLY_VALUE ORDER_ONLY_INDEX";
constexpr const char* kPartNames = "value value-and-index";
constexpr const char* kTranspositionNames =
    "TRANSPOSE_TYPE_NONE 1 2 3 4 5 6 7 8 9 TRANSPOSE_ND2ND_B16 TRANSPOSE_NCHW2NHWC "
    "TRANSPOSE_NHWC2NCHW";

constexpr uint32_t kOut = ASCREF_VECTOR_USES_DST;
constexpr uint32_t kIn = ASCREF_VECTOR_USES_SRC0;
constexpr uint32_t kBoth = kIn | ASCREF_VECTOR_USES_SRC1;
constexpr uint32_t kExtra = ASCREF_VECTOR_USES_EXTRA;
constexpr uint32_t kValue = ASCREF_VECTOR_USES_SCALAR;
constexpr uint32_t kTmp = ASCREF_VECTOR_USES_TMP;
constexpr uint32_t kAnySide = ASCREF_VECTOR_SCALAR_FIRST | ASCREF_VECTOR_SCALAR_IN_SRC1;
constexpr uint32_t kFromMask = ASCREF_VECTOR_FROM_COMPARE_MASK;
constexpr uint32_t kHalves = ASCREF_VECTOR_HIGH_HALF | ASCREF_VECTOR_SRC_HIGH_HALF;
constexpr uint32_t kTensorModes = bit_of(ASCREF_SELECT_SAME_BITS) | bit_of(ASCREF_SELECT_TENSORS);

// clang-format off
//                                 name                  uses                           flags                    run                   modes                         their names          fewer modes
constexpr Shape kCompare       = {"compare",             kOut | kBoth,                  0,                       run_compare,          first_modes(6),               kComparisonNames,    comparisons};
constexpr Shape kCompareScalar = {"compare to a scalar", kOut | kIn | kValue,           kAnySide,                run_compare,          first_modes(6),               kComparisonNames,    comparisons};
constexpr Shape kCompareToMask = {"compare into a mask", kBoth,                         0,                       run_compare_to_mask,  first_modes(6),               kComparisonNames};
constexpr Shape kLoadMask      = {"load a register",     kIn,                           0,                       run_set_compare_mask};
constexpr Shape kStoreMask     = {"store a register",    kOut,                          0,                       run_get_compare_mask};
constexpr Shape kSelect        = {"select",              kOut | kBoth | kExtra,         kFromMask,               run_select,           kTensorModes,                 kSelectionNames};
constexpr Shape kSelectScalar  = {"select a scalar",     kOut | kIn | kExtra | kValue,  kFromMask | kAnySide,    run_select,           bit_of(ASCREF_SELECT_SCALAR), kSelectionNames};
constexpr Shape kOfPairs       = {"reduce pairs",        kOut | kIn,                    0,                       run_reduce_pairs};
constexpr Shape kOfBlocks      = {"reduce blocks",       kOut | kIn,                    0,                       run_reduce_blocks};
constexpr Shape kRepeatSum     = {"reduce repeats",      kOut | kIn,                    0,                       run_reduce_repeats,   1,                            nullptr,             nullptr, sum_type};
constexpr Shape kRepeatExtreme = {"reduce repeats",      kOut | kIn,                    0,                       run_reduce_repeats,   first_modes(4),               kOrderNames,         reduce_orders};
constexpr Shape kWholeSum      = {"reduce",              kOut | kIn | kTmp,             0,                       run_reduce_whole};
constexpr Shape kWholeExtreme  = {"reduce",              kOut | kIn | kTmp,             0,                       run_reduce_whole,     first_modes(2),               kPartNames};
constexpr Shape kReadSum       = {"read a register",     0,                             0,                       run_read_result};
constexpr Shape kReadExtreme   = {"read a register",     0,                             0,                       run_read_result,      first_modes(2),               kPartNames,          extreme_parts};
constexpr Shape kReadKept      = kReadSum;
constexpr Shape kGather        = {"gather",              kOut | kIn | kExtra | kValue,  0,                       run_gather,           1,                            nullptr,             bytes_need_a_count};
constexpr Shape kScatter       = {"scatter",             kOut | kIn | kExtra | kValue,  0,                       run_scatter,          1,                            nullptr,             bytes_need_a_count};
constexpr Shape kGatherBlocks  = {"gather blocks",       kOut | kIn | kExtra,           0,                       run_gather_blocks};
constexpr Shape kCompress      = {"compress",            kOut | kBoth,                  0,                       run_gather_mask,      first_modes(8),               nullptr,             patterns};
constexpr Shape kBroadcast     = {"broadcast",           kOut | kIn,                    0,                       run_broadcast};
constexpr Shape kPadding       = {"pad",                 kOut | kIn,                    ASCREF_VECTOR_HIGH_HALF, run_padding,          first_modes(3)};
constexpr Shape kInterleave    = {"interleave",          kOut | kBoth | kExtra,         0,                       run_interleave};
constexpr Shape kSplit         = {"interleave",          kOut | kIn | kExtra,           0,                       run_interleave};
constexpr Shape kSquare        = {"transpose",           kOut | kIn,                    0,                       run_transpose};
constexpr Shape kImages        = {"transpose images",    kOut | kIn | kValue | kTmp,    0,                       run_transpose_images, first_modes(13),              kTranspositionNames, transpositions};
constexpr Shape kListed        = {"transpose blocks",    kValue,                        kHalves,                 run_transpose_blocks};
constexpr Shape kInterpolate   = {"interpolate",         kOut | kBoth | kExtra | kValue | kTmp, 0,               run_interpolate,      first_modes(2)};
// clang-format on

constexpr uint32_t kInEveryApi = kAnyWidth | kInEveryCApi;

constexpr Row kCrossLaneRows[] = {
#define ASCREF_VECTOR_OP ASCREF_VECTOR_ROW
#include "ascref/vector_ops/crosslane.def"
};

}  // namespace

const Family kCrossLane = {kCrossLaneRows, std::size(kCrossLaneRows)};

}  // namespace ascref
