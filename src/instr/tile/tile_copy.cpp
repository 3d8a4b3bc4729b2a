// load, store and move: a tile's valid rows, from one memory to another.
#include "instr/tile/tile.h"

namespace ascref {
namespace {

// The bytes from the tensor's start to the block, or nothing after a report.
std::optional<uint64_t> judge_block(Call& call, const ascref_tensor_block& block, const Tile& tile,
                                    bool is_load) {
  if (!call.in_range("the tensor's rank", block.rank, 1, 32) ||
      !call.is_given(block.shape, "the shape") || !call.is_given(block.offsets, "the offsets") ||
      !need(call, block.rank > 1 || tile.rows == 1, "give the tensor two axes",
            "the tensor has one axis, and the tile has %" PRIu64 " rows", tile.rows)) {
    return std::nullopt;
  }
  // A device runs on into the next row. Only a store of rows that overlap has no known result.
  const bool rows_collide =
      !is_load && tile.rows > 1 && static_cast<int64_t>(tile.columns) > block.shape[block.rank - 1];
  uint64_t start = 0;
  for (int64_t axis = 0; axis < block.rank; ++axis) {
    const int64_t size = block.shape[axis];
    const int64_t offset = block.offsets[axis];
    const auto taken = static_cast<int64_t>(axis == block.rank - 1   ? tile.columns
                                            : axis == block.rank - 2 ? tile.rows
                                                                     : 1);
    if (!call.in_range("a size of the tensor", size, 0, INT64_MAX)) return std::nullopt;
    if (offset < 0 || offset > size - taken) {
      call.report({ASCREF_RULE_BUFFER_OVERRUN, offset >= 0 && !rows_collide},
                  "the block takes %" PRId64 " from offset %" PRId64 " on axis %" PRId64
                  ", whose size is %" PRId64,
                  taken, offset, axis, size)
          .operand(block.data.name != nullptr ? block.data.name : "tensor")
          .help("at an edge, shrink the tile with set_validshape");
      if (call.refused()) return std::nullopt;
    }
    start =
        std::min(times(start, static_cast<uint64_t>(size)) + static_cast<uint64_t>(offset), kHuge);
  }
  return times(start, tile.element_bytes());
}

// A copy moves bits, but the pipe that empties an Acc tile can also narrow them.
void judge_types(Call& call, const Tile& tile, ascref_type tensor) {
  const bool is_acc = tile.space == ASCREF_L0C;
  if (is_acc && tile.type == ASCREF_F32 && (tensor == ASCREF_F16 || tensor == ASCREF_BF16))
    return call.report_unsupported("a store from Acc that converts its elements");
  const bool has_its_size = tensor <= ASCREF_BOOL && tile.element_bytes() == type_info(tensor).size;
  need(call, is_acc ? tile.type == tensor : has_its_size, "give both one type",
       "the tile is %s and the tensor is %s", type_info(tile.type).name, type_info(tensor).name);
}

// Whether a move between these spaces is one that ascref runs; it reports any other.
bool judge_route(Call& call, ascref_space from, ascref_space to) {
  if (from == ASCREF_L1 ? to == ASCREF_L0A || to == ASCREF_L0B
                        : from == ASCREF_UB && to == ASCREF_UB)
    return true;
  if (from != to && from != ASCREF_L0A && from != ASCREF_L0B &&
      (to == ASCREF_UB || to == ASCREF_L1)) {
    call.report_unsupported(format("a move from %s to %s", kSpaces[from].name, kSpaces[to].name));
    return false;
  }
  return need(call, false, "a product's operands go from Mat to Left or Right",
              "there is no move from %s to %s", kSpaces[from].name, kSpaces[to].name);
}

}  // namespace

void copy_rows(uint8_t* dst, uint64_t dst_stride, const uint8_t* src, uint64_t src_stride,
               uint64_t rows, uint64_t size) {
  for (uint64_t row = 0; row < rows; ++row)
    std::memcpy(dst + row * dst_stride, src + row * src_stride, size);
}

void transpose_rows(uint8_t* dst, uint64_t dst_stride, const uint8_t* src, uint64_t src_stride,
                    uint64_t rows, uint64_t columns, uint64_t element_bytes) {
  for (uint64_t column = 0; column < columns; ++column)
    copy_rows(dst + column * dst_stride, element_bytes, src + column * element_bytes, src_stride,
              rows, element_bytes);
}

void tile_copy(Call& call, const ascref_tile* given, const ascref_tensor_block* block,
               bool is_load) {
  const std::optional<Tile> tile = open_tile(call, given, "tile");
  if (!call.is_valid(block, "the tensor") || !tile) return;
  need(call, tile->space == ASCREF_UB || tile->space == (is_load ? ASCREF_L1 : ASCREF_L0C),
       "load goes into Vec or Mat, and store comes from Vec or Acc", "the tile is in %s",
       kSpaces[tile->space].name);
  judge_types(call, *tile, block->type);
  const std::optional<uint64_t> start =
      call.refused() ? std::nullopt : judge_block(call, *block, *tile, is_load);
  if (!start) return;
  const uint64_t stride =
      times(static_cast<uint64_t>(block->shape[block->rank - 1]), tile->element_bytes());
  const uint64_t size = tile->columns * tile->element_bytes();
  Use use{block->data, Extent::pieces(size, tile->rows, stride, *start), !is_load};
  if (use.operand.name == nullptr) use.operand.name = "tensor";

  Footprint footprint(call, is_load ? kMte2 : tile->space == ASCREF_UB ? kMte3 : kFix);
  const Operand& local =
      add_tile(footprint, *tile, tile->block(tile->rows, tile->columns), is_load);
  const Operand& global = footprint.add(use.in(ASCREF_GM));

  footprint.run([&] {
    if (is_load) {
      copy_rows(local.data, tile->row_bytes(), global.data + *start, stride, tile->rows, size);
    } else {
      copy_rows(global.data + *start, stride, local.data, tile->row_bytes(), tile->rows, size);
    }
  });
}

void tile_move(Call& call, const ascref_tile* given_dst, const ascref_tile* given_src) {
  // The route comes first: no one section has both tiles of a move between the two units.
  const bool is_dst_valid = judge_tile(call, given_dst, "dst");
  if (!judge_tile(call, given_src, "src") || !is_dst_valid) return;
  if (given_src->space == ASCREF_L0C && given_dst->space == ASCREF_UB)
    return tile_send(call, given_dst, given_src, ASCREF_SPLIT_TO_FIRST);
  if (!judge_route(call, given_src->space, given_dst->space)) return;
  if (given_dst->space == ASCREF_UB && given_dst->layout != given_src->layout &&
      std::max(given_dst->layout, given_src->layout) >= ASCREF_LAYOUT_NZ)
    return call.report_unsupported("a move within UB to or from a fractal layout");
  const std::optional<Tile> dst = open_tile(call, given_dst, "dst");
  const std::optional<Tile> src = open_tile(call, given_src, "src");
  if (!dst || !src) return;
  const bool in_ub = dst->space == ASCREF_UB;
  need(call,
       dst->type == src->type && (in_ub || (dst->physical_rows == src->physical_rows &&
                                            dst->physical_columns == src->physical_columns)),
       "give both one type, and out of Mat one shape",
       "dst is %s [%" PRIu64 ", %" PRIu64 "] and src is %s [%" PRIu64 ", %" PRIu64 "]",
       type_info(dst->type).name, dst->physical_rows, dst->physical_columns,
       type_info(src->type).name, src->physical_rows, src->physical_columns);
  if (call.refused()) return;
  Tile moved = *src;
  if (in_ub) {  // only what is valid in both
    moved.rows = std::min(src->rows, dst->rows);
    moved.columns = std::min(src->columns, dst->columns);
  }

  Footprint footprint(call, in_ub ? kV : kMte1);
  const Operand& out = add_tile(footprint, *dst, dst->block(moved.rows, moved.columns), true);
  const Operand& in = add_tile(footprint, *src, src->block(moved.rows, moved.columns), false);
  footprint.run([&] {
    const uint64_t size = src->element_bytes();
    if (dst->is_column_major) {
      transpose_rows(out.data, dst->column_bytes(), in.data, src->row_bytes(), moved.rows,
                     moved.columns, size);
    } else {
      copy_rows(out.data, dst->row_bytes(), in.data, src->row_bytes(), moved.rows,
                moved.columns * size);
    }
  });
}

}  // namespace ascref
