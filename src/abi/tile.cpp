// The entry points of tile.h.
#include "instr/tile/tile.h"
#include "abi/entry.h"
#include "ops/ops.h"

using namespace ascref;

ascref_status ascref_tile_check(ascref_core* core, const ascref_call* call, const ascref_tile* tile,
                                int64_t size) {
  return run_call(core, call, Api::kTile, "make_tile",
                  [&](Call& c) { judge_tile(c, tile, "the tile", size); });
}

ascref_status ascref_tile_set_valid_shape(ascref_core* core, const ascref_call* call,
                                          ascref_tile* tile, int64_t rows, int64_t columns) {
  return run_call(core, call, Api::kTile, "set_validshape",
                  [&](Call& c) { set_valid_shape(c, tile, rows, columns); });
}

ascref_status ascref_tile_slice(ascref_core* core, const ascref_call* call, const ascref_tile* tile,
                                int64_t first_row, int64_t stop_row, int64_t first_column,
                                int64_t stop_column, ascref_tile* slice) {
  return run_call(core, call, Api::kTile, "Tile[]", [&](Call& c) {
    slice_tile(c, tile, {first_row, first_column}, {stop_row, stop_column}, slice);
  });
}

ascref_status ascref_tile_get_value(ascref_core* core, const ascref_call* call,
                                    const ascref_tile* tile, int64_t offset, uint64_t* bits) {
  return run_call(core, call, Api::kTile, "getval", [&](Call& c) {
    if (c.is_given(bits, "the bits argument")) access_element(c, tile, offset, *bits, false);
  });
}

ascref_status ascref_tile_set_value(ascref_core* core, const ascref_call* call,
                                    const ascref_tile* tile, int64_t offset, uint64_t bits) {
  return run_call(core, call, Api::kTile, "setval",
                  [&](Call& c) { access_element(c, tile, offset, bits, true); });
}

ascref_status ascref_tile_group_create(ascref_core* core, const ascref_call* call,
                                       const ascref_tile_group_spec* spec,
                                       ascref_tile_group** group) {
  return run_call(core, call, Api::kTile, "make_tile_group", [&](Call& c) {
    if (c.is_valid(spec, "the spec") && c.is_given(group, "the group argument")) {
      create_tile_group(c, *spec, *group);
    }
  });
}

void ascref_tile_group_destroy(ascref_tile_group* group) { delete group; }

int64_t ascref_tile_group_depth(const ascref_tile_group* group) {
  return group != nullptr ? static_cast<int64_t>(group->tiles.size()) : 0;
}

ascref_status ascref_tile_group_select(ascref_core* core, const ascref_call* call,
                                       ascref_tile_group* group, ascref_tile_choice choice,
                                       int64_t index, ascref_tile** tile) {
  return run_call(core, call, Api::kTile, "TileGroup", [&](Call& c) {
    if (c.is_given(group, "the group") && c.is_given(tile, "the tile argument")) {
      select_tile(c, *group, choice, index, *tile);
    }
  });
}

ascref_status ascref_tile_load(ascref_core* core, const ascref_call* call, const ascref_tile* tile,
                               const ascref_tensor_block* block) {
  return run_call(core, call, Api::kTile, "load",
                  [&](Call& c) { tile_copy(c, tile, block, true); });
}

ascref_status ascref_tile_store(ascref_core* core, const ascref_call* call,
                                const ascref_tensor_block* block, const ascref_tile* tile) {
  return run_call(core, call, Api::kTile, "store",
                  [&](Call& c) { tile_copy(c, tile, block, false); });
}

ascref_status ascref_tile_move(ascref_core* core, const ascref_call* call, const ascref_tile* dst,
                               const ascref_tile* src) {
  return run_call(core, call, Api::kTile, "move", [&](Call& c) { tile_move(c, dst, src); });
}

ascref_status ascref_tile_send(ascref_core* core, const ascref_call* call, const ascref_tile* dst,
                               const ascref_tile* src, ascref_tile_split split) {
  return run_call(core, call, Api::kTile, "move", [&](Call& c) { tile_send(c, dst, src, split); });
}

ascref_status ascref_tile_compute(ascref_core* core, const ascref_call* call,
                                  const ascref_tile_op* op) {
  return run_call(core, call, Api::kTile, __func__, [&](Call& c) {
    if (c.is_valid(op, "the operation")) tile_compute(c, *op);
  });
}

ascref_status ascref_tile_dump(ascref_core* core, const ascref_call* call,
                               const ascref_tile_print* print) {
  return run_call(core, call, Api::kTile, "dump_data", [&](Call& c) {
    if (c.is_valid(print, "what to print")) tile_dump(c, *print);
  });
}

ascref_status ascref_tile_matmul(ascref_core* core, const ascref_call* call, const ascref_tile* acc,
                                 const ascref_tile* left, const ascref_tile* right) {
  return run_call(core, call, Api::kTile, "matmul",
                  [&](Call& c) { tile_matmul(c, acc, left, right); });
}

ascref_status ascref_tile_sort32(ascref_core* core, const ascref_call* call, const ascref_tile* dst,
                                 const ascref_tile* src, const ascref_tile* indices,
                                 const ascref_tile* tmp) {
  return run_call(core, call, Api::kTile, "sort32",
                  [&](Call& c) { tile_sort32(c, dst, src, indices, tmp); });
}

ascref_status ascref_tile_mrgsort(ascref_core* core, const ascref_call* call,
                                  const ascref_tile* dst, const ascref_tile* src,
                                  int64_t run_columns) {
  return run_call(core, call, Api::kTile, "mrgsort",
                  [&](Call& c) { tile_mrgsort(c, dst, src, run_columns); });
}

ascref_status ascref_tile_mrgsort2(ascref_core* core, const ascref_call* call,
                                   const ascref_tile* dst, const ascref_tile* tmp,
                                   const ascref_tile* const* sources, int64_t source_count,
                                   uint32_t exhausted) {
  return run_call(core, call, Api::kTile, "mrgsort2", [&](Call& c) {
    tile_mrgsort2(c, dst, tmp, sources, source_count, exhausted != 0);
  });
}
