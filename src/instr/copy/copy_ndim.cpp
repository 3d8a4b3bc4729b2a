// The multi-dimensional copy into UB (950): five loops over single elements, with padding in each.
#include "instr/copy/arguments.h"
#include "instr/copy/copies.h"

namespace ascref {
namespace {

constexpr size_t kDimensions = ASCREF_NDIM_DIMENSIONS;
constexpr int64_t kMaxLocalField = (1 << 20) - 1;

// Strides are in bytes.
struct Dimension {
  uint64_t size, left, right, src_stride, dst_stride;

  uint64_t padded_size() const { return left + size + right; }
  // Where position `at` of the destination comes from, or the nearest such place.
  uint64_t source_of(uint64_t at) const {
    return (std::clamp(at, left, left + size - 1) - left) * src_stride;
  }
  bool is_padding(uint64_t at) const { return at - left >= size; }
};
using Dimensions = std::array<Dimension, kDimensions>;

void judge_strides(Call& call, NdimRegisters& registers, size_t i, int64_t dst, int64_t src) {
  registers.dst_strides[i] = call.count("a destination stride", dst, kMaxLocalField);
  registers.src_strides[i] = call.count("a source stride", src, kMaxGlobalStride);
}

// The registers as Ascend C++ sets them before it copies.
NdimRegisters judge_settings(Call& call, const ascref_ndim_copy& copy) {
  NdimRegisters registers;
  for (size_t i = 0; i < kDimensions; ++i) {
    const ascref_dimension& given = copy.dimensions[i];
    judge_strides(call, registers, i, given.dst_stride, given.src_stride);
    if (i == 0) continue;
    const uint64_t left = call.count("a left padding", given.left_padding, UINT8_MAX);
    const uint64_t right = call.count("a right padding", given.right_padding, UINT8_MAX);
    registers.pad_counts |= (left | right << 8) << 16 * (i - 1);
  }
  registers.padding = repeated(copy.padding_bits, copy.element_size) & UINT32_MAX;
  if (copy.element_size == 8 &&
      (copy.padding_bits != 0 || (copy.flags & ASCREF_NDIM_NEAREST) != 0)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "elements of 64 bits can be padded only with 0")
        .help("pass a constantValue of 0, without isNearestValueMode");
  }
  return registers;
}

// Where the strides in UB ascend, each dimension must step clear of all those within it.
void judge_interleaving(Call& call, Given dst, const Dimensions& dimensions) {
  uint64_t stride = 0;
  uint64_t reach = 0;
  size_t interleaved = 0;
  for (size_t i = 0; i < kDimensions; ++i) {
    const Dimension& dimension = dimensions[i];
    if (dimension.padded_size() <= 1) continue;
    if (dimension.dst_stride <= stride) return;
    stride = dimension.dst_stride;
    if (stride <= reach) interleaved = i;
    reach += (dimension.padded_size() - 1) * stride;
  }
  if (interleaved == 0 || call.refused()) return;
  call.report(ASCREF_RULE_OPERAND_OVERLAP,
              "the destination stride of dimension %zu ends among the elements of those before it",
              interleaved)
      .operand(dst.name)
      .help("a stride runs from start to start, and must cover the padding too");
}

void write_elements(uint8_t* dst, const uint8_t* src, const Dimensions& dimensions,
                    uint64_t element, std::optional<uint64_t> constant) {
  const Dimension& inner = dimensions[0];
  const bool is_dense = inner.src_stride == element && inner.dst_stride == element;
  std::array<uint64_t, kDimensions> at{};
  for (size_t carried = 0; carried < kDimensions;) {
    uint8_t* to = dst;
    const uint8_t* from = src;
    bool is_padding = false;
    for (size_t i = 1; i < kDimensions; ++i) {
      to += at[i] * dimensions[i].dst_stride;
      from += dimensions[i].source_of(at[i]);
      is_padding |= dimensions[i].is_padding(at[i]);
    }
    for (uint64_t i = 0; i < inner.padded_size(); ++i) {
      if (constant && (is_padding || inner.is_padding(i))) {
        store_bits(to + i * inner.dst_stride, element, *constant);
      } else if (is_dense && i == inner.left) {
        std::memcpy(to + i * element, from, inner.size * element);
        i += inner.size - 1;
      } else {
        store_bits(to + i * inner.dst_stride, element,
                   load_bits(from + inner.source_of(i), element));
      }
    }
    for (carried = 1; carried < kDimensions; ++carried) {
      if (++at[carried] < dimensions[carried].padded_size()) break;
      at[carried] = 0;
    }
  }
}

}  // namespace

bool judge_has_ndim_copies(Call& call) {
  return call.on_chip(call.chip().has_ndim_copies, "only a 950 has multi-dimensional copies");
}

void copy_ndim(Call& call, const ascref_ndim_copy& copy) {
  const bool as_set = (copy.flags & ASCREF_NDIM_AS_SET) != 0;
  if (!judge_has_ndim_copies(call) ||
      !call.has_known_flags(copy.flags, 2 * ASCREF_NDIM_AS_SET - 1) ||
      !judge_element_size(call, copy.element_size, as_set ? 4 : 8))
    return;
  const auto element = static_cast<uint64_t>(copy.element_size);
  const NdimRegisters registers = as_set ? call.core.registers.ndim : judge_settings(call, copy);
  judge_l2_cache_mode(call, ASCREF_GM_TO_UB, copy.l2_cache_mode);
  const uint64_t left = call.count("a left padding", copy.dimensions[0].left_padding, UINT8_MAX);
  const uint64_t right = call.count("a right padding", copy.dimensions[0].right_padding, UINT8_MAX);

  Dimensions dimensions{};
  Walk from;
  Walk to;
  for (size_t i = 0; i < kDimensions; ++i) {
    const uint64_t pads = i == 0 ? left | right << 8 : registers.pad_counts >> 16 * (i - 1);
    const Dimension& dimension = dimensions[i] = {
        judge_burst_count(call, "a loop size", copy.dimensions[i].size, kMaxLocalField),
        pads & UINT8_MAX, pads >> 8 & UINT8_MAX, registers.src_strides[i] * element,
        registers.dst_strides[i] * element};
    from.loop(dimension.size, dimension.src_stride);
    to.loop(dimension.padded_size(), dimension.dst_stride);
  }
  if (call.has_no_work(from.count())) return;
  judge_interleaving(call, copy.dst, dimensions);

  std::optional<uint64_t> constant;
  if ((copy.flags & ASCREF_NDIM_NEAREST) == 0) constant = pad_pattern(registers.padding, element);
  CopyFootprint move(call, ASCREF_GM_TO_UB, {copy.dst, to, element}, {copy.src, from, element});
  move.footprint.run([&] {
    call.core.registers.ndim = registers;
    write_elements(move.out->data, move.in->data, dimensions, element, constant);
  });
}

void set_ndim_strides(Call& call, int64_t dimension, int64_t dst_stride, int64_t src_stride) {
  if (!judge_has_ndim_copies(call) ||
      !call.in_range("the dimension", dimension, 0, kDimensions - 1))
    return;
  NdimRegisters registers = call.core.registers.ndim;
  judge_strides(call, registers, static_cast<size_t>(dimension), dst_stride, src_stride);
  if (!call.refused()) call.core.registers.ndim = registers;
}

void set_ndim_pad_counts(Call& call, uint64_t counts) {
  if (judge_has_ndim_copies(call)) call.core.registers.ndim.pad_counts = counts;
}

void set_ndim_padding(Call& call, ascref_type type, uint64_t bits) {
  if (judge_has_ndim_copies(call) && judge_copy_type(call, type, 4))
    call.core.registers.ndim.padding = pad_value_of(bits, type_info(type).size);
}

}  // namespace ascref
