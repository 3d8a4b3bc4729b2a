#include "instr/reg/move.h"

#include "check/place.h"

namespace ascref::reg {
namespace {

// A size is its own bit.
struct LayoutRow {
  const char* name;
  uint8_t load_sizes, store_sizes;
  uint8_t mask_load_sizes = 0, mask_store_sizes = 0;
  bool takes_halves = false;
};

constexpr uint8_t kAnySize = 1 | 2 | 4 | 8;

// By ascref_reg_layout.
constexpr LayoutRow kLayouts[] = {
    {"whole", kAnySize, kAnySize, 1, 1, true},
    {"one-element", 1 | 2 | 4, 1 | 2 | 4},
    {"packed", 1 | 2 | 4, 1 | 2 | 4, 0, 1},
    {"quarter-packed", 1, 1},
    {"interleaved", 1 | 2 | 4, 1 | 2 | 4},
    {"strided", kAnySize, kAnySize},
    {"indexed", kAnySize, kAnySize, 0, 0, true},
    {"unaligned", kAnySize, kAnySize, 0, 1 | 2 | 4, true},
    {"edge", kAnySize, kAnySize},
    {"upsampling", 1 | 2, 0, 1},
    {"downsampling", 1 | 2, 0, 1},
    {"one-block", kAnySize, 0},
    {"element-to-block", 2 | 4, 0},
    {"block-indexed", kAnySize, 0},
    {"squeezed", 0, kAnySize},
    {"squeezed edge", 0, kAnySize},
};

// Far enough for any offset that the vendor's parameters can hold.
constexpr int64_t kFarthest = int64_t{1} << 40;

bool has_form(const Move& move, bool stores) {
  const LayoutRow& row = kLayouts[move.layout];
  const uint32_t size = move.element_size;
  const uint32_t sizes = move.is_mask != 0 ? (stores ? row.mask_store_sizes : row.mask_load_sizes)
                                           : (stores ? row.store_sizes : row.load_sizes);
  if ((size & (size - 1)) != 0 || (sizes & size) == 0) return false;
  if (has_halves(move) && (!row.takes_halves || size < 4 || move.is_mask != 0)) return false;
  if (move.layout != ASCREF_LAYOUT_INDEXED) return true;
  if (has_halves(move)) return size == 8 && move.index_size == 4;
  return move.index_size == std::max(size, 2U) ||
         (move.index_size == 4 && (size == 8 || (size == 2 && !stores)));
}

[[gnu::cold]] void report_no_form(Call& call, const Move& move, bool stores) {
  const bool is_indexed = move.layout == ASCREF_LAYOUT_INDEXED;
  const std::string indices =
      is_indexed ? format(" and indices of %" PRIu64, move.index_size) : std::string();
  call.report(ASCREF_RULE_BAD_ARGUMENT, "there is no %s %s of %s with elements of %u bytes%s",
              kLayouts[move.layout].name, stores ? "store" : "load",
              move.is_mask != 0  ? "a mask"
              : has_halves(move) ? "a double register"
                                 : "a register",
              move.element_size, indices.c_str())
      .help("docs/registers.md lists the sizes that each layout takes");
}

}  // namespace

bool judge_move(Call& call, const Move& move, bool stores) {
  const ascref_reg_layout layout = move.layout;
  if (!call.in_range("the layout", layout, 0, ASCREF_LAYOUT_SQUEEZED_EDGE) ||
      !call.in_range("the offset", move.offset, -kFarthest, kFarthest))
    return false;
  if (!has_form(move, stores)) {
    report_no_form(call, move, stores);
    return false;
  }
  const auto has = [&](bool is_needed, const void* pointer, const char* name) {
    return !is_needed || call.is_given(pointer, name, ASCREF_RULE_NULL_OPERAND);
  };
  const bool is_edge = layout == ASCREF_LAYOUT_EDGE || layout == ASCREF_LAYOUT_SQUEEZED_EDGE;
  return has(!is_edge, move.reg, "the register") &&
         has(layout == ASCREF_LAYOUT_INTERLEAVED, move.second, "the second register") &&
         has(layout == ASCREF_LAYOUT_INDEXED || layout == ASCREF_LAYOUT_INDEXED_BLOCKS, move.index,
             "the index") &&
         has(is_edge || layout == ASCREF_LAYOUT_SQUEEZED, move.unaligned, "the unalign register") &&
         has(true, move.at.address, stores ? "dst" : "src") &&
         (layout != ASCREF_LAYOUT_STRIDED ||
          call.in_range("the block stride", move.count, 0, UINT16_MAX));
}

// A size vouches for no byte before its address.
ascref_operand shifted(ascref_operand operand, int64_t bytes) {
  const auto distance = static_cast<uint64_t>(bytes);
  operand.address =
      reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(operand.address) + distance);
  if (bytes < 0) operand.flags &= ~uint32_t{ASCREF_OPERAND_SIZED};
  operand.size -= std::min(operand.size, distance);
  return operand;
}

ByteSet Pieces::scattered_bytes(Core& core, uint64_t limit) const {
  ByteSetBuilder& builder = core.builders[0];
  builder.clear();
  for (const Piece& piece : *this) {
    if (piece.in_ub < limit)
      builder.add(piece.in_ub, std::min<uint64_t>(piece.size, limit - piece.in_ub));
  }
  return builder.finish();
}

// A lane is as wide as its element or its index. Of a double register, the image has whole
// elements.
void add_indexed(Call& call, const Move& move, const ascref_operand& base, Pieces& pieces) {
  const size_t size = move.element_size;
  const size_t lane = std::max<size_t>(size, move.index_size);
  const size_t mask_lane = has_halves(move) ? lane / 2 : lane;
  const Bits chosen = bits_of(move.mask);
  with_size(move.index_size, [&](auto zero) {
    for (size_t i = 0; i < lanes_in(kBytes, mask_lane); ++i) {
      if (!chosen.has(i * mask_lane)) continue;
      const uint64_t index = load<decltype(zero)>(move.index->bytes + i * sizeof zero);
      pieces.add(sizeof zero < 8 ? index * size : times(index, size), i * lane, size);
    }
  });
  if (strays_of(move.index).any()) {
    Bits used;
    for (size_t i = 0; i < lanes_in(kBytes, mask_lane); ++i)
      used.set(i * move.index_size, chosen.has(i * mask_lane));
    judge_strays(call, move.index, used.widened(move.index_size), "takes its indices from");
  }
  judge_strays(call, move.mask, Bits::all().starts(mask_lane), "selects by");

  Place place;
  locate(call.core, base, ASCREF_UB, call.site.vendor, place);
  if (pieces.empty() || !place.exists() || place.offset == kUnknown ||
      place.offset % kDataBlock == 0)
    return;
  call.report(ASCREF_RULE_TOLERATED_LIMIT, "%s is %" PRIu64 " bytes past a multiple of 32",
              base.name, place.offset % kDataBlock)
      .help("the manual wants the base aligned; add the difference to the indices");
}

}  // namespace ascref::reg
