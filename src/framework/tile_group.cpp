// make_tile_group, and its cursor.
#include "instr/tile/tile.h"

namespace ascref {
namespace {

constexpr int64_t kMaxDepth = 65536;
constexpr ascref_rule kRule = ASCREF_RULE_TILE_GROUP;

// The depth, or 0 after a report.
int64_t judge_depth(Call& call, const ascref_tile_group_spec& spec) {
  const bool given = (spec.flags & ASCREF_GROUP_DEPTH) != 0;
  const int64_t depth = given ? spec.depth : spec.mutex_list_count;
  if (!given && depth == 0) {
    call.report(kRule, "the group has neither a depth nor mutex ids").help("give one or both");
  } else if (call.in_range("the depth", depth, 1, kMaxDepth, kRule)) {
    if (spec.mutex_list_count != 0 && spec.mutex_list_count != depth) {
      call.report(kRule, "the depth is %" PRId64 ", but mutex ids are given for %" PRId64 " tiles",
                  depth, spec.mutex_list_count)
          .help("leave the depth out");
    }
    if ((spec.flags & ASCREF_GROUP_ADDRESS_LIST) != 0 && spec.address_count != depth) {
      call.report(kRule, "the depth is %" PRId64 ", but %" PRId64 " addresses are given", depth,
                  spec.address_count)
          .help("give one address for each tile, or one base address that is not in a list");
    }
  }
  return call.refused() ? 0 : depth;
}

uint64_t judge_mutexes(Call& call, const ascref_tile_group_spec& spec, int64_t index) {
  const int64_t size = spec.mutex_list_sizes[index];
  if (!call.in_range("the number of a tile's mutex ids", size, 1, kMutexIds, kRule)) return 0;
  if (size != spec.mutex_list_sizes[0]) {
    call.report(kRule, "tile %" PRId64 " has %" PRId64 " mutex ids, and tile 0 has %" PRId64, index,
                size, spec.mutex_list_sizes[0])
        .help("give each tile as many");
    return 0;
  }
  if (!call.is_given(spec.mutex_ids, "mutex_ids")) return 0;
  uint64_t mask = 0;
  for (const int64_t* id = spec.mutex_ids + index * size; id != spec.mutex_ids + (index + 1) * size;
       ++id) {
    if (!call.in_range("a mutex id", *id, 0, kMutexIds - 1, kRule)) return 0;
    if ((mask >> *id & 1) != 0) {
      call.report(kRule, "tile %" PRId64 " has mutex id %" PRId64 " twice", index, *id)
          .help("list it once");
    }
    mask |= uint64_t{1} << *id;
  }
  return mask;
}

}  // namespace

void create_tile_group(Call& call, const ascref_tile_group_spec& spec, ascref_tile_group*& group) {
  if (!call.has_known_flags(spec.flags,
                            ASCREF_GROUP_ADDRESS_LIST | ASCREF_GROUP_DEPTH | ASCREF_GROUP_MANUAL) ||
      !call.has_known_size(spec.first, "the tile type"))
    return;
  const int64_t depth = judge_depth(call, spec);
  const bool listed = (spec.flags & ASCREF_GROUP_ADDRESS_LIST) != 0;
  const bool has_mutexes = spec.mutex_list_count != 0;
  if (depth == 0 || (listed && !call.is_given(spec.addresses, "addresses")) ||
      (has_mutexes && !call.is_given(spec.mutex_list_sizes, "mutex_list_sizes")))
    return;

  std::vector<ascref_tile> tiles;
  ascref_tile tile = *SizedStruct<ascref_tile>(spec.first);
  tile.struct_size =
      spec.first->struct_size;  // the caller may copy a tile into a struct of its own
  for (int64_t i = 0; i < depth; ++i) {
    if (listed) tile.address = spec.addresses[i];
    tile.mutexes = has_mutexes ? judge_mutexes(call, spec, i) : 0;
    if ((spec.flags & ASCREF_GROUP_MANUAL) != 0) tile.mutexes = 0;
    if (call.refused() || !call.in_range("a tile's address", tile.address, 0, INT64_MAX, kRule) ||
        !judge_tile(call, &tile, format("tile %" PRId64, i).c_str()))
      return;
    tiles.push_back(tile);
    tile.address += tile.rows * tile.columns * type_info(tile.type).size;
  }
  group = new ascref_tile_group{std::move(tiles), static_cast<size_t>(depth - 1)};
}

void select_tile(Call& call, ascref_tile_group& group, ascref_tile_choice choice, int64_t index,
                 ascref_tile*& tile) {
  const size_t depth = group.tiles.size();
  if (!call.in_range("the choice", choice, ASCREF_TILE_CURRENT, ASCREF_TILE_AT)) return;
  if (choice == ASCREF_TILE_AT) {
    if (call.in_range("the subscript", index, 0, static_cast<int64_t>(depth) - 1, kRule))
      tile = &group.tiles[static_cast<size_t>(index)];
    return;
  }
  if (choice == ASCREF_TILE_NEXT) group.cursor = (group.cursor + 1) % depth;
  tile = &group.tiles[choice == ASCREF_TILE_PREVIOUS ? (group.cursor + depth - 1) % depth
                                                     : group.cursor];
}

}  // namespace ascref
