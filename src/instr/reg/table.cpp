// The rows of the table, and the checks that they all share.
#include "instr/reg/table.h"

#include "kernels/lanes/functions.h"

namespace ascref::reg {
namespace {

using namespace types;

constexpr TypeSet kMask = 1U << ASCREF_BOOL;
constexpr TypeSet kAny = kEvery | 1U << ASCREF_I4;
constexpr TypeSet kData = kAny & ~kMask;
constexpr TypeSet kWords = I32 | U32;
constexpr TypeSet kNumbers = kPlainInts | kFloats;
constexpr TypeSet kFourBytes = kWords | F32 | 1U << ASCREF_COMPLEX32;
constexpr TypeSet kEightBytes = kLongs | 1U << ASCREF_COMPLEX64;
constexpr TypeSet kHalfOrWord = kShorts | F16 | BF16 | kFourBytes;
constexpr uint32_t kSources = kSrc0 | kSrc1;
constexpr uint32_t kFlags = 2 * ASCREF_REG_KEEP_SUBNORMALS - 1;
constexpr uint32_t kPatterns = 0xBFFF;

// clang-format off
constexpr Row kRows[] = {
  // opcode                            function           traits                      types                          modes
    {ASCREF_VECTOR_FILL,               run_lanes,         kOnBits,                    kData},
    {ASCREF_VECTOR_COPY,               run_lanes,         kSrc0 | kOnBits,            kAny},
    {ASCREF_VECTOR_ADD,                run_lanes,         kSources,                   kReals | kComplex},
    {ASCREF_VECTOR_SUB,                run_lanes,         kSources,                   kReals | kComplex},
    {ASCREF_VECTOR_MUL,                run_lanes,         kSources,                   kPlain | kLongs | kComplex},
    {ASCREF_VECTOR_DIV,                run_lanes,         kSources,                   kNumbers | kLongs | kComplex},
    {ASCREF_VECTOR_MAX,                run_lanes,         kSources,                   kReals},
    {ASCREF_VECTOR_MIN,                run_lanes,         kSources,                   kReals},
    {ASCREF_VECTOR_AND,                run_lanes,         kSources | kOnBits,         kAny},
    {ASCREF_VECTOR_OR,                 run_lanes,         kSources | kOnBits,         kAny},
    {ASCREF_REG_XOR,                   run_lanes,         kSources | kOnBits,         kAny,                          1, lane::bit_xor},
    {ASCREF_VECTOR_NOT,                run_lanes,         kSrc0 | kOnBits,            kAny},
    {ASCREF_VECTOR_SHIFT_LEFT,         run_lanes,         kSources,                   kInts},
    {ASCREF_VECTOR_SHIFT_RIGHT,        run_lanes,         kSources,                   kInts},
    {ASCREF_VECTOR_PRELU,              run_lanes,         kSources,                   kFloats},
    {ASCREF_VECTOR_ADD_SCALAR,         run_lanes,         kSrc0,                      kReals | kComplex},
    {ASCREF_VECTOR_MUL_SCALAR,         run_lanes,         kSrc0,                      kNumbers | kLongs | kComplex},
    {ASCREF_VECTOR_MAX_SCALAR,         run_lanes,         kSrc0,                      kReals},
    {ASCREF_VECTOR_MIN_SCALAR,         run_lanes,         kSrc0,                      kReals},
    {ASCREF_VECTOR_SHIFT_LEFT_SCALAR,  run_lanes,         kSrc0,                      kInts},
    {ASCREF_VECTOR_SHIFT_RIGHT_SCALAR, run_lanes,         kSrc0,                      kInts},
    {ASCREF_VECTOR_LEAKY_RELU,         run_lanes,         kSrc0,                      kFloats},
    {ASCREF_VECTOR_ABS,                run_lanes,         kSrc0,                      kSigned | I8 | I64},
    {ASCREF_VECTOR_NEG,                run_lanes,         kSrc0,                      kSigned | I8 | I64},
    {ASCREF_VECTOR_RELU,               run_lanes,         kSrc0,                      kFloats | I32 | I64},
    {ASCREF_VECTOR_EXP,                run_lanes,         kSrc0,                      kFloats},
    {ASCREF_VECTOR_LN,                 run_lanes,         kSrc0,                      kFloats},
    {ASCREF_REG_LOG2,                  run_lanes,         kSrc0,                      kFloats,                       1, lane::binary_logarithm},
    {ASCREF_REG_LOG10,                 run_lanes,         kSrc0,                      kFloats,                       1, lane::decimal_logarithm},
    {ASCREF_VECTOR_SQRT,               run_lanes,         kSrc0,                      kFloats},
    {ASCREF_VECTOR_AXPY,               run_lanes,         kSrc0,                      kFloats | kLongs},
    {ASCREF_VECTOR_MUL_ADD_DST,        run_lanes,         kSources,                   kPlain | kLongs},
    {ASCREF_VECTOR_MUL_DST_ADD,        run_lanes,         kSources,                   kFloats | BF16},
    {ASCREF_VECTOR_ABS_SUB,            run_lanes,         kSources,                   kFloats | I64},
    {ASCREF_VECTOR_MULL,               run_long_product,  kSources | kDst1,           kWords},
    {ASCREF_REG_ADD_CARRY,             run_with_carry,    kSources | kDst1,           kWords},
    {ASCREF_REG_SUB_CARRY,             run_with_carry,    kSources | kDst1,           kWords},
    {ASCREF_REG_COMPARE,               run_compare,       kSources,                   kReals,                        0x3F},
    {ASCREF_REG_COMPARE_SCALAR,        run_compare,       kSrc0,                      kReals,                        0x3F},
    {ASCREF_REG_SELECT,                run_select,        kSources,                   kAny},
    {ASCREF_REG_ARANGE,                run_arange,        0,                          kSigned | I8 | I64,            3},

    {ASCREF_VECTOR_CAST,               run_conversion,    kSrc0 | kConverts,          0},
    {ASCREF_VECTOR_TRUNCATE,           run_conversion,    kSrc0 | kConverts,          0},
    {ASCREF_VECTOR_MUL_SCALAR_CAST,    run_conversion,    kSrc0 | kConverts,          0},
    {ASCREF_VECTOR_EXP_SUB,            run_conversion,    kSources | kConverts,       F32},

    {ASCREF_REG_BROADCAST,             run_broadcast,     kSrc0,                      kData},
    {ASCREF_REG_INTERLEAVE,            run_rearrangement, kSources | kDst1,           kAny,                          7},
    {ASCREF_REG_DEINTERLEAVE,          run_rearrangement, kSources | kDst1,           kAny,                          7},
    {ASCREF_REG_PACK,                  run_rearrangement, kSrc0 | kNarrows,           kPlainInts | kLongs | kMask},
    {ASCREF_REG_UNPACK,                run_rearrangement, kSrc0 | kWidens,            types::kBytes | kPlainInts | kMask},
    {ASCREF_REG_PERMUTE,               run_permute,       kSources,                   kData & ~kEightBytes},
    {ASCREF_REG_SQUEEZE,               run_squeeze,       kSrc0,                      kData & ~kEightBytes,          3},
    {ASCREF_REG_UNSQUEEZE,             run_unsqueeze,     0,                          types::kBytes | kPlainInts},

    {ASCREF_REG_REDUCE,                run_reduce,        kSrc0,                      kNumbers | kLongs,             7},
    {ASCREF_REG_REDUCE_BLOCKS,         run_reduce,        kSrc0,                      kNumbers,                      7},
    {ASCREF_REG_ADD_PAIRS,             run_reduce,        kSrc0,                      kFloats},
    {ASCREF_REG_HISTOGRAM,             run_histogram,     kSrc0 | kWidens,            U8,                            3},

    {ASCREF_REG_MASK_FIRST,            make_mask,         0,                          kData},
    {ASCREF_REG_MASK_PATTERN,          make_mask,         0,                          kData,                         kPatterns},
    {ASCREF_REG_MASK_OF_UNIT,          make_mask,         0,                          kHalfOrWord},
    {ASCREF_REG_MASK_FROM_BITS,        make_mask,         kSrc0,                      kHalfOrWord},
};
// clang-format on

constexpr auto kRowOf = [] {
  std::array<const Row*, ASCREF_REG_OPCODE_LIMIT> rows{};
  for (const Row& row : kRows) rows[row.opcode] = &row;
  return rows;
}();

// The integer types are in pairs, by size, with the signed one first.
ascref_type usual_dst_type(const Row& row, const Op& op) {
  if (op.type == ASCREF_BOOL) return op.type;
  if (row.run == run_compare) return ASCREF_BOOL;
  if ((row.traits & kNarrows) != 0) return (op.type | 1) - 2;
  const bool sums_shorts = row.run == run_reduce && op.mode == 0 && (kShorts >> op.type & 1) != 0;
  return (row.traits & kWidens) != 0 || sums_shorts ? op.type + 2 : op.type;
}

// A bit for each mode that the row has with these types.
uint32_t modes_with(const Call& call, const Row& row, const Op& op) {
  if (size_of(op.type) == 0 || size_of(op.dst_type) == 0) return 0;
  if ((row.types >> op.type & 1) != 0 && op.dst_type == usual_dst_type(row, op)) return row.modes;
  if ((row.traits & kConverts) == 0) return 0;
  const auto is_cast = [&](ascref_type from, ascref_type to) {
    return op.opcode == ASCREF_VECTOR_CAST && op.type == from && op.dst_type == to;
  };
  if (is_cast(ASCREF_F32, ASCREF_F32) || is_cast(ASCREF_I32, ASCREF_F16)) return 0;
  ascref_vector_op like{};
  like.opcode = op.opcode;
  like.type = op.type;
  like.dst_type = op.dst_type;
  const uint32_t modes =
      is_cast(ASCREF_BF16, ASCREF_FP8_E8M0) || is_cast(ASCREF_FP8_E8M0, ASCREF_BF16)
          ? 1
          : conversion_modes(like, call.chip(), true);
  return modes == 1 && op.opcode == ASCREF_VECTOR_CAST ? 0xFF : modes;  // nothing is rounded
}

// How many values `part` may have.
int64_t parts_of(const Row& row, const Op& op) {
  if (op.opcode == ASCREF_REG_MASK_FROM_BITS) return int64_t{8} * type_info(op.type).size;
  if ((row.traits & kConverts) == 0) return (row.traits & (kWidens | kNarrows)) != 0 ? 2 : 1;
  const uint32_t from = type_info(op.type).bits();
  const uint32_t to = type_info(op.dst_type).bits();
  return from == to ? 4 : std::max(from, to) / std::min(from, to);  // unused if they are equal
}

[[gnu::cold]] void report_types(Call& call, const Row& row, const Op& op, uint32_t modes) {
  std::string what = type_info(op.type).name;
  if (op.dst_type != op.type) what += format(" to %s", type_info(op.dst_type).name);
  std::string choices;
  for_each_bit(modes != 0 ? modes : row.types, [&](size_t bit) {
    choices += choices.empty() ? "" : ", ";
    choices += modes != 0 ? std::to_string(bit) : type_info(static_cast<ascref_type>(bit)).name;
  });
  if (modes != 0) what += format(" with mode %d", op.mode);
  call.report(ASCREF_RULE_BAD_ARGUMENT, "registers have no form of this call for %s", what.c_str())
      .help(modes != 0        ? "its mode, or its rounding, can be " + choices
            : choices.empty() ? "convert in two steps, through float or half"
                              : "its source can be " + choices);
}

bool has_registers(Call& call, const Row& row, const Op& op) {
  const auto has = [&](uint32_t trait, const void* reg, const char* name) {
    return (row.traits & trait) != trait || call.is_given(reg, name, ASCREF_RULE_NULL_OPERAND);
  };
  if (!has(0, op.dst, "dst") || !has(kDst1, op.dst1, "dst1") || !has(kSrc0, op.src0, "src0") ||
      !has(kSrc1, op.src1, "src1"))
    return false;
  if ((row.traits & kDst1) == 0 || op.dst != op.dst1) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "the two results go to one register")
      .help("give each its own");
  return false;
}

}  // namespace

void run(Call& call, const Op& given) {
  const Row* row =
      given.opcode >= 0 && given.opcode < ASCREF_REG_OPCODE_LIMIT ? kRowOf[given.opcode] : nullptr;
  if (row == nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "registers have no operation %d", given.opcode)
        .help("use an opcode of ascref/reg.h");
    return;
  }
  if (given.flags > kFlags && !call.has_known_flags(given.flags, kFlags)) return;
  // Field by field: a wider load would wait for the caller's stores.
  const Op op = {sizeof op,
                 given.opcode,
                 given.type,
                 given.dst_type == ASCREF_TYPE_NONE && size_of(given.type) != 0
                     ? usual_dst_type(*row, given)
                     : given.dst_type,
                 given.mode,
                 given.flags,
                 given.part,
                 given.scalar,
                 given.dst,
                 given.dst1,
                 (row->traits & kSrc0) != 0 ? given.src0 : nullptr,
                 (row->traits & kSrc1) != 0 ? given.src1 : nullptr,
                 given.carry,
                 given.mask};
  const uint32_t modes = modes_with(call, *row, op);
  if (op.mode < 0 || op.mode > 15 || (modes >> op.mode & 1) == 0)
    return report_types(call, *row, op, modes);
  if ((op.part != 0 && !call.in_range("the part or layout", op.part, 0, parts_of(*row, op) - 1)) ||
      !has_registers(call, *row, op))
    return;
  const bool is_mask_logic = op.type == ASCREF_BOOL && row->run != run_rearrangement;
  (is_mask_logic ? run_mask_logic : row->run)(call, *row, op);
}

void write_selected(const Op& op, ascref_reg& dst, size_t size, const uint8_t* result,
                    const Origin& origin, const Bits& strays) {
  static constexpr uint8_t kZeros[reg::kBytes] = {};
  const Bits selected = selected_by(op, size);
  const bool is_whole = selected.is_full();
  const bool merges = (op.flags & ASCREF_REG_MERGE) != 0 && !is_whole;
  if (!is_whole || result != dst.bytes)
    blend(dst.bytes, selected, result, merges ? dst.bytes : kZeros);
  if (!merges && !origin.has_strays()) return origin.write_to(dst);
  const Bits left = (strays & selected) | strays_of(op.mask).lanes(size) |
                    (merges ? strays_of(&dst) & ~selected : Bits{});
  Origin(origin).add(merges ? &dst : nullptr).write_to(dst, left);
}

}  // namespace ascref::reg
