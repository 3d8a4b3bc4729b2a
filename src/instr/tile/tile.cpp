// The rules that hold for any tile.
#include "instr/tile/tile.h"

namespace ascref {
namespace {

bool judge_valid_shape(Call& call, const ascref_tile& tile, const char* name, int64_t rows,
                       int64_t columns, bool may_be_unset) {
  const auto fits = [&](int64_t valid, int64_t physical) {
    return (may_be_unset && valid == -1) || (valid >= 1 && valid <= physical);
  };
  return need(call, fits(rows, tile.rows) && fits(columns, tile.columns),
              "each valid size is from 1 to the physical size",
              "%s has shape [%" PRId64 ", %" PRId64 "] and cannot have valid shape [%" PRId64
              ", %" PRId64 "]",
              name, tile.rows, tile.columns, rows, columns);
}

int64_t elements_of(const ascref_tile& tile) { return times(tile.rows, tile.columns); }
uint64_t bytes_of(const ascref_tile& tile) {
  return times(elements_of(tile), type_info(tile.type).size);
}

// A single column is the same bytes either way.
bool is_row_major(const ascref_tile& tile) {
  return tile.layout == ASCREF_LAYOUT_ND || (tile.layout == ASCREF_LAYOUT_DN && tile.columns == 1);
}

}  // namespace

bool need(Call& call, bool holds, const char* help, const char* pattern, ...) {
  if (holds) return true;
  va_list arguments;
  va_start(arguments, pattern);
  const std::string message = vformat(pattern, arguments);
  va_end(arguments);
  call.report(ASCREF_RULE_TILE_SHAPE, "%s", message.c_str()).help(help);
  return false;
}

bool judge_tile(Call& call, const ascref_tile* given, const char* name, int64_t size) {
  const SizedStruct<ascref_tile> whole = call.read(given, name);
  if (!whole) return false;
  const ascref_tile& tile = *whole;
  if (!call.in_range("a tile's type", tile.type, ASCREF_F32, ASCREF_BOOL) ||
      !call.in_range("a tile's space", tile.space, ASCREF_UB, ASCREF_L0C) ||
      !call.in_range("a tile's layout", tile.layout, ASCREF_LAYOUT_ND, ASCREF_LAYOUT_NN) ||
      !call.in_range("a tile's mutex mask", static_cast<int64_t>(tile.mutexes), 0, UINT32_MAX) ||
      !call.in_range("a tile's address", tile.address, 0, INT64_MAX) ||
      !need(call, tile.space != ASCREF_GM, "global memory holds tensors", "%s is in global memory",
            name) ||
      !need(call, tile.rows >= 1 && tile.columns >= 1, "a shape is two positive integers",
            "%s has shape [%" PRId64 ", %" PRId64 "]", name, tile.rows, tile.columns) ||
      !judge_valid_shape(call, tile, name, tile.valid_rows, tile.valid_columns, true) ||
      !call.in_range("a tile's origin", tile.origin, 0,
                     tile.space == ASCREF_UB ? elements_of(tile) - 1 : 0) ||
      !need(call, size == -1 || (size > 0 && static_cast<uint64_t>(size) >= bytes_of(tile)),
            "leave the size out", "%s takes %" PRIu64 " bytes, and its size is %" PRId64, name,
            bytes_of(tile), size)) {
    return false;
  }
  const SpaceInfo& space = kSpaces[tile.space];
  const auto address = static_cast<uint64_t>(tile.address);
  const uint64_t capacity = tile.space == ASCREF_UB ? call.core.memory.ub.size() : space.bytes;
  const uint64_t bytes = size == -1 ? bytes_of(tile) : static_cast<uint64_t>(size);
  const bool aligned = address % space.alignment == 0;
  const bool fits = address + bytes <= capacity;
  if (!aligned) {
    call.report(ASCREF_RULE_MISALIGNED, "%s is at 0x%" PRIx64 " in %s", name, address, space.name)
        .operand(name)
        .help(format("place it at a multiple of %u bytes", space.alignment));
  }
  if (!fits) {
    call.report(tile.space == ASCREF_UB ? ASCREF_RULE_UB_OVERFLOW : ASCREF_RULE_BUFFER_OVERRUN,
                "%s takes %" PRIu64 " bytes from 0x%" PRIx64 ", and %s has %" PRIu64, name, bytes,
                address, space.name, capacity)
        .operand(name)
        .help("use a lower address, a smaller shape or fewer tiles");
  }
  return aligned && fits;
}

std::optional<Tile> open_tile(Call& call, const ascref_tile* given, const char* name) {
  if (!judge_tile(call, given, name)) return std::nullopt;
  const SizedStruct<ascref_tile> tile(given);
  if (!need(call, tile->space != ASCREF_UB || is_row_major(*tile), "give it layout ND",
            "%s is not row major", name)) {
    return std::nullopt;
  }
  const bool is_vector = tile->space == ASCREF_UB;
  const uint32_t outside = is_vector ? ASCREF_CALL_OUTSIDE_VECTOR : ASCREF_CALL_OUTSIDE_CUBE;
  if (!need(call, (call.flags & outside) == 0,
            is_vector ? "put the call under pl.section_vector()"
                      : "put the call under pl.section_cube()",
            "%s is in %s, which this section cannot use", name, kSpaces[tile->space].name)) {
    return std::nullopt;
  }
  const auto valid = [](int64_t size, int64_t physical) {
    return static_cast<uint64_t>(size == -1 ? physical : size);
  };
  const uint64_t skipped = tile->origin * type_info(tile->type).size;
  ascref_operand operand =
      ascref_operand_sized(call.core.memory.arena(tile->space).data() + tile->address + skipped,
                           bytes_of(*tile) - skipped);
  operand.name = name;
  return Tile{tile->type,
              tile->space,
              valid(tile->valid_rows, tile->rows),
              valid(tile->valid_columns, tile->columns),
              static_cast<uint64_t>(tile->rows),
              static_cast<uint64_t>(tile->columns),
              static_cast<uint32_t>(tile->mutexes),
              operand,
              tile->space == ASCREF_L0A && tile->layout == ASCREF_LAYOUT_NZ};
}

std::optional<Tile> open_vector_tile(Call& call, const ascref_tile* given, const char* name) {
  const std::optional<Tile> tile = open_tile(call, given, name);
  if (tile && !need(call, tile->space == ASCREF_UB, "give a Vec tile", "%s is in %s", name,
                    kSpaces[tile->space].name))
    return std::nullopt;
  return tile;
}

Operand& add_tile(Footprint& footprint, const Tile& tile, Extent extent, bool is_write) {
  footprint.lock(tile.mutexes);
  return footprint.add(Use{tile.operand, extent, is_write}.in(tile.space));
}

void set_valid_shape(Call& call, ascref_tile* tile, int64_t rows, int64_t columns) {
  if (!judge_tile(call, tile, "the tile") ||
      !judge_valid_shape(call, *tile, "the tile", rows, columns, false))
    return;
  tile->valid_rows = rows;
  tile->valid_columns = columns;
}

void slice_tile(Call& call, const ascref_tile* given, const std::array<int64_t, 2>& first,
                const std::array<int64_t, 2>& stop, ascref_tile* slice) {
  if (!judge_tile(call, given, "the tile") || !call.has_known_size(slice, "the slice") ||
      !call.in_range("the struct_size of the slice", slice->struct_size, sizeof *slice, INT32_MAX))
    return;
  ascref_tile tile = *SizedStruct<ascref_tile>(given);
  if (!need(call, tile.space == ASCREF_UB && is_row_major(tile), "slice a Vec tile of layout ND",
            "the tile is not a row-major one in UB"))
    return;
  const int64_t physical[] = {tile.rows, tile.columns};
  int64_t* const valid[] = {&tile.valid_rows, &tile.valid_columns};
  for (size_t axis = 0; axis < 2; ++axis) {
    const int64_t size = *valid[axis] == -1 ? physical[axis] : *valid[axis];
    const int64_t end = std::min(stop[axis], size);
    if (!need(call, first[axis] >= 0 && first[axis] < end,
              "a slice takes at least one valid element",
              "the slice is %" PRId64 ":%" PRId64 ", and the tile has %" PRId64 " valid %s",
              first[axis], stop[axis], size, axis == 0 ? "rows" : "columns"))
      return;
    *valid[axis] = end - first[axis];
  }
  tile.origin += first[0] * tile.columns + first[1];
  *slice = tile;
}

void access_element(Call& call, const ascref_tile* given, int64_t offset, uint64_t& bits,
                    bool is_write) {
  const std::optional<Tile> tile = open_vector_tile(call, given, "tile");
  if (!tile) return;
  const uint64_t size = tile->element_bytes();
  if (!call.in_range("the element's offset", offset, 0, tile->operand.size / size - 1,
                     ASCREF_RULE_BUFFER_OVERRUN))
    return;
  ascref_operand at = tile->operand;
  at.address = static_cast<const uint8_t*>(at.address) + offset * size;
  at.size = size;

  Footprint footprint(call, kS);
  footprint.lock(tile->mutexes);
  const Operand& element = footprint.add(Use{at, Extent::bytes(size), is_write}.aligned(1));
  footprint.run([&] {
    if (is_write) return store_bits(element.data, size, bits);
    bits = load_bits(element.data, size);
  });
}

}  // namespace ascref
