// move, from a cube core's Acc tile into the UB of its vector cores.
#include "device/device.h"
#include "instr/tile/tile.h"

namespace ascref {
namespace {

// The part of src that one vector core gets.
struct Share {
  uint64_t rows, columns;
  uint64_t row_step = 0, column_step = 0;  // from the first core's part to the second's
};

Share share_of(const Tile& src, ascref_tile_split split) {
  const uint64_t half_rows = (src.rows + 1) / 2;
  const uint64_t half_columns = (src.columns + 31) / 32 * 16;
  if (split == ASCREF_SPLIT_ROWS) return {half_rows, src.columns, half_rows, 0};
  if (split == ASCREF_SPLIT_COLUMNS) return {src.rows, half_columns, 0, half_columns};
  return {src.rows, src.columns};
}

// What rounding adds beyond the shape of src is junk on a device, and the fill pattern here.
std::vector<uint8_t> pack(const Tile& src, const uint8_t* data, const Share& share,
                          uint64_t which) {
  const uint64_t size = src.element_bytes();
  const uint64_t row = std::min(which * share.row_step, src.physical_rows);
  const uint64_t column = std::min(which * share.column_step, src.physical_columns);
  const uint16_t pattern = ASCREF_FILL_PATTERN;
  std::vector<uint8_t> packed(share.rows * share.columns * size);
  copy_rows(packed.data(), 2, reinterpret_cast<const uint8_t*>(&pattern), 0, packed.size() / 2, 2);
  copy_rows(packed.data(), share.columns * size, data + row * src.row_bytes() + column * size,
            src.row_bytes(), std::min(share.rows, src.physical_rows - row),
            std::min(share.columns, src.physical_columns - column) * size);
  return packed;
}

}  // namespace

void tile_send(Call& call, const ascref_tile* given_dst, const ascref_tile* given_src,
               ascref_tile_split split) {
  Core& core = call.core;
  Device& device = core.device;
  if (!call.in_range("the split", split, ASCREF_SPLIT_TO_FIRST, ASCREF_SPLIT_COLUMNS)) return;
  if (!device.launch.is_cube(core.block))
    return call.report_unsupported("a move from L0C to UB in a kernel with no cross-core flag");
  call.flags &= ~ASCREF_CALL_OUTSIDE_VECTOR;  // dst belongs to other cores
  const std::optional<Tile> dst = open_vector_tile(call, given_dst, "dst");
  const std::optional<Tile> src = open_tile(call, given_src, "src");
  if (!dst || !src ||
      !need(call, src->space == ASCREF_L0C, "give an Acc tile", "src is in %s",
            kSpaces[src->space].name))
    return;
  if (dst->type != src->type)
    return call.report_unsupported("a move from Acc that converts its elements");
  const Share share = share_of(*src, split);
  if (!need(call, share.rows <= dst->physical_rows && share.columns <= dst->physical_columns,
            "give it a larger shape",
            "dst has shape [%" PRIu64 ", %" PRIu64 "], and a vector core gets [%" PRIu64
            ", %" PRIu64 "]",
            dst->physical_rows, dst->physical_columns, share.rows, share.columns))
    return;

  // The place of dst is the same in every UB, so this core's serves to judge it.
  const Extent bytes = dst->block(share.rows, share.columns);
  const uint64_t offset = Footprint(call, kFix).add(writes(dst->operand, bytes)).place.offset;
  Footprint footprint(call, kFix);
  footprint.lock(dst->mutexes);
  const Operand& in = add_tile(footprint, *src, src->block(src->rows, src->columns), false);
  footprint.run([] {});
  if (call.refused()) return;

  const Knowledge known = device.order.signal(core.block, core.pipes, kFix).learnt;
  for (const uint64_t which : {0, 1}) {
    if (split == (which == 0 ? ASCREF_SPLIT_TO_SECOND : ASCREF_SPLIT_TO_FIRST)) continue;
    const size_t to = device.launch.first_vector_of(core.block) + which;
    device.cube_links[to].parcels.push_back(
        {bytes.at(offset), pack(*src, in.data, share, which), core.pipes.issued(kFix),
         known && to < known->size() ? (*known)[to].clock : Clock{}, call.site});
  }
}

}  // namespace ascref
