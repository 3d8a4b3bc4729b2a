// The rows of the elementwise family.
#include "instr/vector/elementwise.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

using namespace types;

constexpr uint32_t kDst = ASCREF_VECTOR_USES_DST;
constexpr uint32_t kOneSource = kDst | ASCREF_VECTOR_USES_SRC0;
constexpr uint32_t kTwoSources = kOneSource | ASCREF_VECTOR_USES_SRC1;
constexpr uint32_t kScalar = ASCREF_VECTOR_USES_SCALAR;
constexpr uint32_t kPrecision = ASCREF_VECTOR_KEEP_SUBNORMALS;
constexpr uint32_t kFlexible = ASCREF_VECTOR_SCALAR_FIRST | ASCREF_VECTOR_SCALAR_IN_SRC1;
constexpr uint32_t kDeqFlags = ASCREF_VECTOR_HIGH_HALF | ASCREF_VECTOR_DEQ_TABLE;

constexpr Shape kFill = {"fill", kDst | kScalar, ASCREF_VECTOR_SCALAR_IN_SRC1, run_lanes};
constexpr Shape kUnary = {"unary", kOneSource, kPrecision, run_lanes};
constexpr Shape kBinary = {"binary", kTwoSources, kPrecision, run_lanes};
constexpr Shape kWithScalar = {"with a scalar", kOneSource | kScalar, kFlexible, run_lanes};
constexpr Shape kDequantize = {"dequantize", kOneSource, kDeqFlags, run_lanes};
constexpr Shape kLongProduct = {"long product", kTwoSources | ASCREF_VECTOR_USES_EXTRA, 0,
                                run_long_product};
constexpr Shape kProgression = {"progression", kDst | kScalar, 0, run_progression};

constexpr Row kRows[] = {
#define ASCREF_VECTOR_OP ASCREF_VECTOR_ROW
#include "ascref/vector_ops/elementwise.def"
};

}  // namespace

const Family kElementwise = {kRows, std::size(kRows)};

}  // namespace ascref
