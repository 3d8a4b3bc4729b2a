// AscendQuant: src * scale + offset, worked in half unless dst is fp8, and rounded to 8 bits.
#include "ops/high_level/conventions.h"
#include "ops/high_level/values.h"

namespace ascref {
namespace {

constexpr uint32_t kQuantizationFlags = 2 * ASCREF_QUANTIZE_OFFSETS - 1;

bool judge_quantized_types(Call& call, const ascref_quantization& given) {
  using namespace types;
  return judge_listed_type(call, given.type, {kFloats | BF16, kFloats, kFloats, kFloats}) &&
         judge_listed_type(call, given.dst_type, {I8 | kFp8 | 1U << ASCREF_HIFLOAT8, I8, I8, I8});
}

void judge_channels(Call& call, const ascref_quantization& given) {
  if (!call.in_range("scaleCount", given.scale_count, 1, kMaxLength) ||
      !judge_whole_blocks(call, "scaleCount", given.scale_count, 1))
    return;
  if (has_flag(given, ASCREF_QUANTIZE_OFFSETS))
    call.in_range("offsetCount", given.offset_count, given.scale_count, given.scale_count);
  if (given.count % given.scale_count != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "calCount is %" PRId64 ", not a multiple of scaleCount %" PRId64, given.count,
                given.scale_count)
        .help("quantize whole rows of channels");
  }
}

// A scale or an offset: a tensor with one for each channel, or else one number.
struct Parameter {
  const Operand* tensor;
  float number;

  Values at(const Arithmetic& how, ascref_type type, uint64_t channel, uint64_t lanes) const {
    if (tensor == nullptr) return {how, ASCREF_F32, lanes, &number, 0};
    return {how, type, lanes, tensor->data + channel * type_info(type).size};
  }

  // Calls on UB cast a tensor of floats to half where it is, and leave it so.
  void narrow(const Arithmetic& how, uint64_t channels) const {
    if (tensor == nullptr || !tensor->is_write) return;
    for_each_chunk(channels, [&](uint64_t first, uint64_t lanes) {
      at(how, ASCREF_F32, first, lanes).as(ASCREF_F16).store(tensor->data + 2 * first);
    });
  }
};

}  // namespace

void run_quantization(Call& call, const ascref_quantization& given) {
  const bool has_scales = has_flag(given, ASCREF_QUANTIZE_SCALES);
  if (!call.has_known_flags(given.flags, has_scales ? kQuantizationFlags : kSharedFlags) ||
      !judge_quantized_types(call, given))
    return;
  const uint64_t count = call.count("calCount", given.count);
  if (has_scales) judge_channels(call, given);
  if (call.refused() || count == 0) return;
  const uint64_t size = type_info(given.type).size;
  if (count * size % kDataBlock != 0) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "calCount is %" PRIu64 ", not whole 32-byte blocks",
                count)
        .help("round it up, as the manual asks");
  }
  const uint64_t channels = has_scales ? static_cast<uint64_t>(given.scale_count) : count;
  const bool on_registers = works_on_registers(call.chip());

  Footprint footprint(call, kV);
  Operand& dst = footprint.add(writes(given.dst, count));
  Operand& src = footprint.add(reads(given.src, count * size));
  allow_in_place(footprint, dst, src);
  const auto parameter = [&](uint32_t flag, Given tensor, float number) {
    const Use use = {tensor, Extent::bytes(channels * size), !on_registers && size == 4};
    return Parameter{has_flag(given, flag) ? &footprint.add(use) : nullptr, number};
  };
  const Parameter scale = parameter(ASCREF_QUANTIZE_SCALES, given.scales, given.scale);
  const Parameter offset = parameter(ASCREF_QUANTIZE_OFFSETS, given.offsets, given.offset);
  const Tmp tmp(
      call, footprint, given.flags, given.tmp,
      on_registers ? TmpUse{} : TmpUse{2 * std::min<uint64_t>(channels, 32), 2 * channels});

  footprint.run([&] {
    const Arithmetic how(call.core);
    Arithmetic casting(call.core);
    casting.modes.saturates_floats |= on_registers;
    casting.modes.saturates_casts |= on_registers;
    const ascref_type wide = (kFp8 >> given.dst_type & 1) != 0 ? ASCREF_F32 : ASCREF_F16;
    const ascref_rounding rounding =
        given.dst_type == ASCREF_HIFLOAT8 ? ASCREF_ROUND_AWAY : ASCREF_ROUND_EVEN;
    for (uint64_t row = 0; row < count; row += channels) {
      for_each_chunk(channels, [&](uint64_t channel, uint64_t lanes) {
        const auto widened = [&](const Values& x) {
          return Values(how, wide, lanes, x.as(wide).bytes());
        };
        const Values x(casting, given.type, lanes, src.data + (row + channel) * size);
        const Values y = widened(x) * widened(scale.at(casting, given.type, channel, lanes)) +
                         widened(offset.at(casting, given.type, channel, lanes));
        Values(casting, wide, lanes, y.bytes())
            .as(given.dst_type, rounding)
            .store(dst.data + row + channel);
      });
    }
    scale.narrow(how, channels);
    offset.narrow(how, channels);
    tmp.clobber();
    leave_full_mask(call.core);
  });
}

Advice advise_quantization(const Chip& /*chip*/, const ascref_quantization& given) {
  if (!type_info(given.type).is_float() || given.count < 1 || given.count > UINT32_MAX) return {};
  const uint64_t least = 2 * kRepeatBytes;
  return {
      {least, std::max(least, round_up(2 * static_cast<uint64_t>(given.count), kDataBlock)), 2, 0}};
}

}  // namespace ascref
