// Tiles as operands, and the instructions on them.
#pragma once

#include "ascref/tile.h"
#include "check/footprint.h"

namespace ascref {

// A tile whose fields have been checked, with -1 resolved in its valid shape.
struct Tile {
  ascref_type type;
  ascref_space space;
  uint64_t rows, columns;  // the valid ones
  uint64_t physical_rows, physical_columns;
  uint32_t mutexes;
  ascref_operand operand;  // from its first element on
  bool is_column_major;

  uint64_t element_bytes() const { return type_info(type).size; }
  uint64_t row_bytes() const { return physical_columns * element_bytes(); }
  uint64_t column_bytes() const { return physical_rows * element_bytes(); }
  // From here on, only the end of its space bounds it.
  void let_spill() { operand.flags = 0; }
  Extent block(uint64_t row_count, uint64_t column_count) const {
    if (is_column_major)
      return Extent::pieces(row_count * element_bytes(), column_count, column_bytes());
    return Extent::pieces(column_count * element_bytes(), row_count, row_bytes());
  }
};

// Checks a tile's fields and its place in its space; `size` is as for ascref_tile_check().
bool judge_tile(Call& call, const ascref_tile* given, const char* name, int64_t size = -1);

// The same for an operand of an operation, which also needs a UB tile to be row major.
std::optional<Tile> open_tile(Call& call, const ascref_tile* given, const char* name);

// The same for an operation that works in UB alone.
std::optional<Tile> open_vector_tile(Call& call, const ascref_tile* given, const char* name);

// Reports `tile-shape` unless `holds`.
[[gnu::format(printf, 4, 5)]] bool need(Call& call, bool holds, const char* help,
                                        const char* pattern, ...);

// Copies `rows` pieces of `size` bytes.
void copy_rows(uint8_t* dst, uint64_t dst_stride, const uint8_t* src, uint64_t src_stride,
               uint64_t rows, uint64_t size);

// Makes each of the `rows` of `columns` elements of `src` a column of `dst`.
void transpose_rows(uint8_t* dst, uint64_t dst_stride, const uint8_t* src, uint64_t src_stride,
                    uint64_t rows, uint64_t columns, uint64_t element_bytes);

// Adds part of a tile to a footprint, and locks its mutexes.
Operand& add_tile(Footprint& footprint, const Tile& tile, Extent extent, bool is_write);

void set_valid_shape(Call& call, ascref_tile* tile, int64_t rows, int64_t columns);
void slice_tile(Call& call, const ascref_tile* given, const std::array<int64_t, 2>& first,
                const std::array<int64_t, 2>& stop, ascref_tile* slice);
void access_element(Call& call, const ascref_tile* given, int64_t offset, uint64_t& bits,
                    bool is_write);
void tile_copy(Call& call, const ascref_tile* given, const ascref_tensor_block* block,
               bool is_load);
void tile_move(Call& call, const ascref_tile* dst, const ascref_tile* src);
void tile_send(Call& call, const ascref_tile* dst, const ascref_tile* src, ascref_tile_split split);
void tile_compute(Call& call, const ascref_tile_op& op);
void tile_fill_index(Call& call, const ascref_tile* given, uint64_t start);
void tile_gather_mask(Call& call, const ascref_tile* dst, const ascref_tile* src, int64_t pattern);
void tile_dump(Call& call, const ascref_tile_print& print);
void tile_matmul(Call& call, const ascref_tile* acc, const ascref_tile* left,
                 const ascref_tile* right);

void create_tile_group(Call& call, const ascref_tile_group_spec& spec, ascref_tile_group*& group);
void select_tile(Call& call, ascref_tile_group& group, ascref_tile_choice choice, int64_t index,
                 ascref_tile*& tile);

}  // namespace ascref

struct ascref_tile_group {
  std::vector<ascref_tile> tiles;
  size_t cursor;
};
