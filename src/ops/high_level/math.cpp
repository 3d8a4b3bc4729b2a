// Sigmoid and the other high-level functions that work element by element.
#include "ops/high_level/math_table.h"

namespace ascref {
namespace {

constexpr uint32_t kMathFlags = kSharedFlags | 7 * ASCREF_MATH_SCALAR;

// The vendor's code passes a multiple of this many elements through tmp at a time.
constexpr uint64_t kTmpGroup = 32;

bool is_scalar(const ascref_math& math, uint32_t source) {
  return (math.flags & ASCREF_MATH_SCALAR << source) != 0;
}

bool is_power(const ascref_math& math) {
  return math.function == ASCREF_MATH_POWER || math.function == ASCREF_MATH_PRECISE_POWER;
}

TmpUse math_tmp_use(const Chip& chip, const MathRow& row, const ascref_math& math, uint64_t count) {
  uint64_t each = row.used.of(math.type);
  if (works_on_registers(chip))
    each = math.function == ASCREF_MATH_PRECISE_POWER ? 3 * sizeof(float) : 0;
  return {each * std::min(count, kTmpGroup), each * count};
}

ascref_tmp_sizes advise_power(const Chip& chip, const MathRow& row, const ascref_math& math,
                              uint64_t count) {
  const TypeInfo& type = type_info(math.type);
  if (works_on_registers(chip)) {
    const uint32_t each = type.is_float() ? 3 * sizeof(float) : 0;
    return {each * count, each * count, each / type.size, 0};
  }
  const bool is_half = math.type == ASCREF_F16;
  uint32_t nodes = type.is_float() ? row.advised.of(math.type) : 6;
  if (!is_half && (is_scalar(math, 0) || is_scalar(math, 1))) ++nodes;
  if (library_of(chip) == Library::kEarly) nodes += is_half ? 2 : 1;
  const uint64_t unit = is_half ? kRepeatBytes / 2 : kRepeatBytes;
  const uint32_t extra = type.is_float() ? kRepeatBytes : 0;
  return {nodes * unit + extra, nodes * std::max(count * type.size, unit) + extra, nodes, extra};
}

}  // namespace

void run_math(Call& call, const ascref_math& math) {
  if (!call.in_range("the function", math.function, 0, ASCREF_MATH_XOR) ||
      !call.has_known_flags(math.flags, kMathFlags))
    return;
  const MathRow& row = *find_math_row(math.function);
  if (!judge_listed_type(call, math.type, row.types)) return;
  const uint64_t count = call.count("calCount", math.count);
  if (call.has_no_work(count)) return;
  const uint64_t size = type_info(math.type).size;
  const bool on_registers = works_on_registers(call.chip());

  Footprint footprint(call, kV);
  Operand& dst = footprint.add(writes(math.dst, count * size));
  const Operand* tensors[3] = {};
  for (uint32_t i = 0; i < row.sources; ++i) {
    if (is_scalar(math, i)) continue;
    Operand& src = footprint.add(reads(math.sources[i], count * size));
    tensors[i] = &src;
    if (row.in_place == InPlace::kAllowed) {
      allow_in_place(footprint, dst, src);
    } else if (row.in_place == InPlace::kHarmless || (on_registers && !is_power(math))) {
      excuse_in_place(call, footprint, dst, src);
    }
  }
  const Tmp tmp(call, footprint, math.flags, math.tmp, math_tmp_use(call.chip(), row, math, count));

  footprint.run([&] {
    const Arithmetic how(call.core);
    for_each_chunk(count, [&](uint64_t first, uint64_t lanes) {
      const auto source = [&](uint32_t i) {
        if (tensors[i] != nullptr)
          return Values(how, math.type, lanes, tensors[i]->data + first * size);
        return Values(how, math.type, i < row.sources ? lanes : 0, &math.scalars[i], 0);
      };
      row.formula({source(0), source(1), source(2), on_registers}).store(dst.data + first * size);
    });
    tmp.clobber();
    leave_full_mask(call.core);
    // Pipe S reads the largest exponent, to know how often to multiply.
    if (on_registers && is_power(math) && !type_info(math.type).is_float() && size > 1 &&
        !is_scalar(math, 1))
      call.core.pipes.order(kV, kS);
  });
}

Advice advise_math(const Chip& chip, const ascref_math& math) {
  const MathRow* row = find_math_row(math.function);
  const uint64_t size = type_info(math.type).size;
  if (row == nullptr || size == 0 || math.count < 1 || math.count > UINT32_MAX) return {};
  const auto count = static_cast<uint64_t>(math.count);
  const uint64_t bytes = std::max(count * size, kRepeatBytes);
  uint32_t nodes = row->advised.of(math.type);
  switch (math.function) {
    case ASCREF_MATH_POWER:
    case ASCREF_MATH_PRECISE_POWER: return advise_power(chip, *row, math, count);
    case ASCREF_MATH_CLAMP_MIN:
    case ASCREF_MATH_CLAMP_MAX:
    case ASCREF_MATH_CLAMP: return {{kRepeatBytes / size, bytes / size, nodes, 0}};
    case ASCREF_MATH_LOG2:
      if (nodes == 0) break;
      return {{kRepeatBytes, std::max(count * sizeof(float), kRepeatBytes), nodes, 0}};
    case ASCREF_MATH_ROUND:
      nodes = works_on_registers(chip) ? 0 : nodes + (library_of(chip) == Library::kEarly ? 1 : 0);
      break;
    default: break;
  }
  return {{nodes * kRepeatBytes, nodes * bytes, nodes, 0}};
}

}  // namespace ascref
