// Quantize, and AscendQuant by token or group: src * scale + offset, where each patch of a matrix
// has a scale and an offset of its own.
#include "ops/high_level/conventions.h"
#include "ops/high_level/values.h"

namespace ascref {
namespace {

using Description = ascref_matrix_quantization;

constexpr uint32_t kFlags =
    ASCREF_QUANTIZE_OFFSETS | ASCREF_QUANTIZE_HAS_OFFSET | ASCREF_QUANTIZE_AS_ASCEND_QUANT;
constexpr TypeSet kFp4 = 1U << ASCREF_FP4_E2M1 | 1U << ASCREF_FP4_E1M2;

bool is_to(const Description& given, TypeSet set) { return (set >> given.dst_type & 1) != 0; }

bool judge_matrix_types(Call& call, const Description& given) {
  using namespace types;
  const TypeSet results = I8 | kFp8 | 1U << ASCREF_HIFLOAT8 |
                          (given.policy == ASCREF_QUANTIZE_PER_GROUP ? kFp4 : TypeSet{0});
  return judge_listed_type(call, given.type, {kFloats | BF16}) &&
         judge_listed_type(call, given.scale_type, {1U << given.type | 1U << ASCREF_F32}) &&
         judge_listed_type(call, given.dst_type, {results});
}

bool judge_policy(Call& call, const Description& given) {
  const int64_t first = has_flag(given, ASCREF_QUANTIZE_AS_ASCEND_QUANT)
                            ? ASCREF_QUANTIZE_PER_TOKEN
                            : ASCREF_QUANTIZE_PER_TENSOR;
  if (!call.in_range("policy", given.policy, first, ASCREF_QUANTIZE_PER_GROUP) ||
      !call.in_range("roundMode", given.rounding, ASCREF_ROUND_NONE, ASCREF_ROUND_HYBRID))
    return false;
  if (given.dst_type == ASCREF_HIFLOAT8 && given.rounding == ASCREF_ROUND_HYBRID) {
    call.report_unsupported("CAST_HYBRID, which rounds at random");
    return false;
  }
  if (given.policy == ASCREF_QUANTIZE_PER_TENSOR)
    return call.has_known_flags(given.flags, ASCREF_QUANTIZE_HAS_OFFSET);
  return given.policy != ASCREF_QUANTIZE_PER_GROUP ||
         (call.in_range("kDim", given.group_axis, 0, 1) &&
          call.in_range("groupSize", given.group_size, 1, UINT32_MAX) &&
          judge_whole_blocks(call, "groupSize", given.group_size, 1));
}

bool judge_rows(Call& call, const Description& given) {
  if (!call.in_range("n", given.columns, 1, kMaxLength)) return false;
  const int64_t unit = is_to(given, kFp4) ? 64 : 32;
  if (given.columns % unit != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "n is %" PRId64 ", not a multiple of %" PRId64,
                given.columns, unit)
        .help("pad each row of dst to a whole number of 32-byte blocks");
  } else if (given.count % given.columns != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "calCount is %" PRId64 ", not a multiple of n %" PRId64,
                given.count, given.columns)
        .help("quantize whole rows");
  }
  return !call.refused();
}

// The elements that share a scale.
struct Patch {
  uint64_t rows, columns;
};

Patch patch_of(const Description& given, uint64_t rows, uint64_t columns) {
  const auto group = static_cast<uint64_t>(given.group_size);
  switch (given.policy) {
    case ASCREF_QUANTIZE_PER_TENSOR: return {rows, columns};
    case ASCREF_QUANTIZE_PER_CHANNEL: return {rows, 1};
    case ASCREF_QUANTIZE_PER_TOKEN: return {1, columns};
    default: return given.group_axis == 0 ? Patch{group, 1} : Patch{1, group};
  }
}

// A rounding that the type of dst lacks gives way to its default.
ascref_rounding rounding_of(const Description& given) {
  if (given.dst_type == ASCREF_HIFLOAT8) return ASCREF_ROUND_AWAY;
  const bool is_listed =
      given.rounding >= ASCREF_ROUND_EVEN && given.rounding <= ASCREF_ROUND_TO_ZERO;
  return is_listed && !is_to(given, kFp8) ? given.rounding : ASCREF_ROUND_EVEN;
}

void store_rounded(const Description& given, const Arithmetic& casting, const Values& result,
                   uint64_t lanes, uint8_t* to) {
  const ascref_type last_wide = is_to(given, kFp4) ? ASCREF_BF16 : result.type();
  const Values rounded = Values(casting, result.type(), lanes, result.bytes())
                             .as(last_wide)
                             .as(given.dst_type, rounding_of(given));
  std::memcpy(to, rounded.bytes(), lanes * type_info(given.dst_type).bits() / 8);
}

}  // namespace

void run_matrix_quantization(Call& call, const Description& given) {
  if (!judge_matrix_types(call, given) || !call.has_known_flags(given.flags, kFlags) ||
      !judge_policy(call, given))
    return;
  const uint64_t count = call.count("the number of elements", given.count);
  if (call.refused() || count == 0 || !judge_rows(call, given)) return;
  const bool as_ascend_quant = has_flag(given, ASCREF_QUANTIZE_AS_ASCEND_QUANT);
  const bool has_offset = has_flag(given, ASCREF_QUANTIZE_HAS_OFFSET);
  const bool adds = has_offset && !is_to(given, kFp4);
  if (has_offset && !adds && !as_ascend_quant) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "hasOffset is true, but a dst of 4 bits gets none")
        .help("set it to false, as the manual asks");
  }

  const auto columns = static_cast<uint64_t>(given.columns);
  const uint64_t rows = count / columns;
  const Patch patch = patch_of(given, rows, columns);
  const uint64_t patches_across = divide_up(columns, patch.columns);
  const uint64_t size = type_info(given.type).size;
  const uint64_t dst_bits = type_info(given.dst_type).bits();
  const uint64_t scale_size = type_info(given.scale_type).size;
  const uint64_t scale_bytes = divide_up(rows, patch.rows) * patches_across * scale_size;

  Footprint footprint(call, kV);
  Operand& dst = footprint.add(writes(given.dst, count / 8 * dst_bits));
  Operand& src = footprint.add(reads(given.src, count * size));
  if (as_ascend_quant) {
    allow_in_place(footprint, dst, src);
  } else {
    excuse_in_place(call, footprint, dst, src);
  }
  const auto tensor_if = [&](bool is_tensor, Given tensor) {
    return is_tensor ? &footprint.add(reads(tensor, scale_bytes)) : nullptr;
  };
  const Operand* scales = tensor_if(given.policy != ASCREF_QUANTIZE_PER_TENSOR, given.scales);
  const Operand* offsets =
      tensor_if(adds && has_flag(given, ASCREF_QUANTIZE_OFFSETS), given.offsets);

  footprint.run([&] {
    const Arithmetic how(call.core);
    Arithmetic casting(call.core);
    casting.modes.saturates_floats = casting.modes.saturates_casts = true;
    const ascref_type wide =
        as_ascend_quant && !is_to(given, kFp8) ? given.scale_type : ascref_type{ASCREF_F32};
    // A run of a row has one scale throughout, or else a scale for each element.
    const uint64_t run = patch.columns == 1 ? columns : patch.columns;
    const uint64_t stride = patch.columns == 1 ? scale_size : 0;
    for (uint64_t at = 0, lanes = 0; at < count; at += lanes) {
      const uint64_t column = at % columns;
      lanes = std::min<uint64_t>({kChunkLanes, columns - column, run - column % run});
      const uint64_t index = at / columns / patch.rows * patches_across + column / patch.columns;
      const auto parameter = [&](const Operand* tensor, const uint64_t& bits) {
        if (tensor == nullptr) return Values(how, given.scale_type, lanes, &bits, 0).as(wide);
        return Values(how, given.scale_type, lanes, tensor->data + index * scale_size, stride)
            .as(wide);
      };
      const Values scaled = Values(how, given.type, lanes, src.data + at * size).as(wide) *
                            parameter(scales, given.scale);
      store_rounded(given, casting, adds ? scaled + parameter(offsets, given.offset) : scaled,
                    lanes, dst.data + at * dst_bits / 8);
    }
  });
}

}  // namespace ascref
