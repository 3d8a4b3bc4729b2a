// What the sorts on tiles share.
#pragma once

#include "instr/tile/tile.h"

namespace ascref {

// A Vec tile of float or half that has the type of `like`, if there is one.
inline std::optional<Tile> open_scores(Call& call, const ascref_tile* given, const char* name,
                                       const std::optional<Tile>& like, bool one_row) {
  std::optional<Tile> tile = open_tile(call, given, name);
  if (!tile) return tile;
  const bool suits =
      need(call, tile->space == ASCREF_UB, "sort in MemorySpace.Vec", "%s is in %s", name,
           kSpaces[tile->space].name) &&
      need(call,
           like ? tile->type == like->type : tile->type == ASCREF_F32 || tile->type == ASCREF_F16,
           "make all tiles FP32, or all FP16", "%s is %s", name, type_info(tile->type).name) &&
      need(call, !one_row || tile->physical_rows == 1, "a merge takes tiles of one row",
           "%s has %" PRIu64 " rows", name, tile->physical_rows);
  return suits ? tile : std::nullopt;
}

inline uint64_t record_columns(const Tile& tile) { return kPairBytes / tile.element_bytes(); }

}  // namespace ascref
