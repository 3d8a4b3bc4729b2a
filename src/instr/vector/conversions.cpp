// The combinations in which an operation changes the type or takes a rounding, on each chip. The C
// API has those of a2. For 310p and kirin, the vendor's source fills gaps in the manual.
#include "instr/vector/table.h"

namespace ascref {
namespace {

// The roundings that a combination takes.
constexpr uint16_t kNone = 1U << ASCREF_ROUND_NONE;
constexpr uint16_t kEven = 1U << ASCREF_ROUND_EVEN;
constexpr uint16_t kAway = 1U << ASCREF_ROUND_AWAY;
constexpr uint16_t kToZero = 1U << ASCREF_ROUND_TO_ZERO;
constexpr uint16_t kOdd = 1U << ASCREF_ROUND_ODD;
constexpr uint16_t kHybrid = 1U << ASCREF_ROUND_HYBRID;
constexpr uint16_t kFive =
    kEven | kAway | kToZero | 1U << ASCREF_ROUND_DOWN | 1U << ASCREF_ROUND_UP;
constexpr uint16_t kSix = kFive | kNone;
constexpr uint16_t kAll = kSix | kOdd;
constexpr uint16_t kCounted = 1U << 15;  // only in the form with a count

struct Conversion {
  uint8_t opcode, from, to;
  std::array<uint16_t, kChipCount> roundings;
};

// The most common come first.
// clang-format off
constexpr Conversion kConversions[] = {
  // operation                      from              to                 950                 a2     310p          kirin
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_F16,       {kAll,               kAll,  kNone | kOdd, kAll}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_F32,       {kNone,              kNone, kNone,        kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I32,       ASCREF_F32,       {kSix,               kSix,  kNone,        kSix}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_I32,       {kFive,              kFive, kFive,        kFive}},
    {ASCREF_VECTOR_CAST,            ASCREF_BF16,      ASCREF_F32,       {kNone,              kNone, 0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_BF16,      {kFive,              kFive, 0,            kAway}},
    {ASCREF_VECTOR_CAST,            ASCREF_I32,       ASCREF_I64,       {kNone,              kNone, 0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I64,       ASCREF_I32,       {kNone,              kNone, 0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_F32,       {kFive,              kFive, 0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_I16,       {kFive,              kFive, 0,            kFive}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_I64,       {kFive,              kFive, 0,            kFive}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_FP8_E4M3,  {kEven,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_FP8_E5M2,  {kEven,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F32,       ASCREF_HIFLOAT8,  {kAway | kHybrid,    0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_I4,        {kSix,               kSix,  kNone,        kSix}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_I8,        {kSix,               kSix,  kSix ^ kEven, kSix}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_U8,        {kSix,               kSix,  kSix ^ kEven, kSix}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_I16,       {kFive,              kFive, kEven,        kFive}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_I32,       {kFive,              kFive, kFive,        kFive}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_BF16,      {kFive,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F16,       ASCREF_HIFLOAT8,  {kAway | kHybrid,    0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_BF16,      ASCREF_I32,       {kFive,              kFive, 0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_BF16,      ASCREF_F16,       {kFive,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_BF16,      ASCREF_FP4_E2M1,  {kFive,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_BF16,      ASCREF_FP4_E1M2,  {kFive,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_I4,        ASCREF_F16,       {kNone,              kNone, 0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I4,        ASCREF_BF16,      {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_I4,        ASCREF_I16,       {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_I8,        ASCREF_F16,       {kNone,              kNone, kNone,        kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I8,        ASCREF_I16,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I8,        ASCREF_I32,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U8,        ASCREF_F16,       {kNone,              kNone, kNone,        kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U8,        ASCREF_U16,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U8,        ASCREF_U32,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I16,       ASCREF_F32,       {kNone,              kNone, 0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I16,       ASCREF_F16,       {kSix,               kSix,  kNone,        kSix}},
    {ASCREF_VECTOR_CAST,            ASCREF_I16,       ASCREF_I4,        {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_I16,       ASCREF_U8,        {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I16,       ASCREF_I32,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I16,       ASCREF_U32,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U16,       ASCREF_U8,        {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U16,       ASCREF_U32,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I32,       ASCREF_F16,       {kAll,               kAll,  kAll,         kAll}},
    {ASCREF_VECTOR_CAST,            ASCREF_I32,       ASCREF_U8,        {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I32,       ASCREF_I16,       {kNone,              kNone, kNone,        kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I32,       ASCREF_U16,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U32,       ASCREF_U8,        {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U32,       ASCREF_I16,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_U32,       ASCREF_U16,       {kNone,              0,     0,            kNone}},
    {ASCREF_VECTOR_CAST,            ASCREF_I64,       ASCREF_F32,       {kFive,              kFive, 0,            kFive}},
    {ASCREF_VECTOR_CAST,            ASCREF_I64,       ASCREF_F64,       {kFive | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F64,       ASCREF_F32,       {kFive | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F64,       ASCREF_BF16,      {kFive | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F64,       ASCREF_I32,       {kToZero | kCounted, 0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_F64,       ASCREF_I64,       {kToZero | kCounted, 0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_FP8_E4M3,  ASCREF_F32,       {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_FP8_E5M2,  ASCREF_F32,       {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_HIFLOAT8,  ASCREF_F32,       {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_HIFLOAT8,  ASCREF_F16,       {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_FP4_E2M1,  ASCREF_BF16,      {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_FP4_E1M2,  ASCREF_BF16,      {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_COMPLEX32, ASCREF_COMPLEX64, {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_COMPLEX64, ASCREF_COMPLEX32, {kAll | kCounted,    0,     0,            0}},
    {ASCREF_VECTOR_CAST,            ASCREF_COMPLEX64, ASCREF_COMPLEX64, {kFive | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_TRUNCATE,        ASCREF_F32,       ASCREF_F32,       {kFive,              0,     0,            0}},
    {ASCREF_VECTOR_TRUNCATE,        ASCREF_F16,       ASCREF_F16,       {kFive,              0,     0,            0}},
    {ASCREF_VECTOR_TRUNCATE,        ASCREF_BF16,      ASCREF_BF16,      {kFive,              0,     0,            0}},
    {ASCREF_VECTOR_DEQUANTIZE,      ASCREF_I16,       ASCREF_I8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_DEQUANTIZE,      ASCREF_I16,       ASCREF_U8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_ABS,             ASCREF_COMPLEX32, ASCREF_F16,       {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_ABS,             ASCREF_COMPLEX64, ASCREF_F32,       {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_ADD_RELU,        ASCREF_F32,       ASCREF_F16,       {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_ADD_RELU,        ASCREF_F16,       ASCREF_I8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_ADD_RELU,        ASCREF_I16,       ASCREF_I8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_ADD_RELU,        ASCREF_I64,       ASCREF_F32,       {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_ADD_RELU,        ASCREF_I64,       ASCREF_I32,       {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_SUB_RELU,        ASCREF_F32,       ASCREF_F16,       {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_SUB_RELU,        ASCREF_F16,       ASCREF_I8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_SUB_RELU,        ASCREF_I16,       ASCREF_I8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_SUB_RELU,        ASCREF_I64,       ASCREF_F32,       {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_SUB_RELU,        ASCREF_I64,       ASCREF_I32,       {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_ADD_DEQ_RELU,    ASCREF_I32,       ASCREF_F16,       {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_MUL_CAST,        ASCREF_F16,       ASCREF_I8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_MUL_CAST,        ASCREF_F16,       ASCREF_U8,        {kNone,              kNone, kNone,        0}},
    {ASCREF_VECTOR_MUL_CAST,        ASCREF_I64,       ASCREF_F32,       {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_MUL_CAST,        ASCREF_I64,       ASCREF_I32,       {kNone | kCounted,   0,     0,            0}},
    {ASCREF_VECTOR_MUL_SCALAR_CAST, ASCREF_F32,       ASCREF_F16,       {kNone,              0,     0,            0}},
    {ASCREF_VECTOR_AXPY,            ASCREF_F16,       ASCREF_F32,       {kNone,              kNone, kNone,        kNone}},
    {ASCREF_VECTOR_MUL_ADD_DST,     ASCREF_F16,       ASCREF_F32,       {kNone,              kNone, kNone,        kNone}},
    {ASCREF_VECTOR_EXP_SUB,         ASCREF_F16,       ASCREF_F32,       {kNone,              0,     0,            0}},
};
// clang-format on

}  // namespace

uint32_t conversion_modes(const Op& op, const Chip& chip, bool has_mask) {
  for (const Conversion& conversion : kConversions) {
    if (conversion.opcode != op.opcode || conversion.from != op.type ||
        conversion.to != dst_type_of(op))
      continue;
    const uint32_t roundings = conversion.roundings[chip.id];
    return has_mask && (roundings & kCounted) != 0 ? 0 : roundings & ~kCounted;
  }
  return 0;
}

}  // namespace ascref
