// fill_index and gathermask, which make the indices for a sort and take its records apart.
#include "instr/tile/tile.h"

namespace ascref {

void tile_fill_index(Call& call, const ascref_tile* given, uint64_t start) {
  const std::optional<Tile> dst = open_vector_tile(call, given, "out");
  if (!dst ||
      !need(call, dst->type >= ASCREF_I16 && dst->type <= ASCREF_U32 && dst->physical_rows == 1,
            "give one row of integers of 16 or 32 bits", "out has %" PRIu64 " rows of %s",
            dst->physical_rows, type_info(dst->type).name))
    return;

  Footprint footprint(call, kV);
  const Operand& out = add_tile(footprint, *dst, dst->block(1, dst->columns), true);
  footprint.run([&] {
    const uint64_t size = dst->element_bytes();
    for (uint64_t i = 0; i < dst->columns; ++i) store_bits(out.data + i * size, size, start + i);
  });
}

void tile_gather_mask(Call& call, const ascref_tile* given_dst, const ascref_tile* given_src,
                      int64_t pattern) {
  const std::optional<Tile> dst = open_vector_tile(call, given_dst, "out");
  const std::optional<Tile> src = open_vector_tile(call, given_src, "src");
  if (!call.in_range("pattern_mode", pattern, 1, 7) || !dst || !src) return;
  const uint64_t size = src->element_bytes();
  if (!need(call, dst->element_bytes() == size, "give them types of one size",
            "out is %s and src is %s", type_info(dst->type).name, type_info(src->type).name))
    return;
  if (size == 8) return call.report_unsupported("gathermask of 64-bit elements");
  const uint64_t step = pattern == 7 ? 1 : pattern <= 2 ? 2 : 4;
  const uint64_t first = (pattern + 1) % step;
  const uint64_t kept = (src->columns + step - 1 - first) / step;
  if (kept == 0) return;
  if (src->rows > 1 && kept != dst->physical_columns) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "each row gives %" PRIu64 " elements, which a device packs, and out has %" PRIu64
                " columns",
                kept, dst->physical_columns)
        .operand("out")
        .help("give out as many columns as the pattern keeps");
  }

  Footprint footprint(call, kV);
  Operand& out = add_tile(footprint, *dst, Extent::bytes(src->rows * kept * size), true);
  Operand& in = add_tile(footprint, *src, src->block(src->rows, src->columns), false);
  if (out.address() == in.address()) footprint.allow_overlap(out, in);
  footprint.run([&] {
    for (uint64_t i = 0; i < src->rows * kept; ++i) {
      const uint8_t* row = in.data + i / kept * src->row_bytes();
      store_bits(out.data + i * size, size,
                 load_bits(row + (first + i % kept * step) * size, size));
    }
  });
}

}  // namespace ascref
