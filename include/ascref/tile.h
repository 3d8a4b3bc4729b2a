/* Tiles and tile groups, on chip 950. The conventions of base.h apply; see docs/tiles.md. */
#ifndef ASCREF_TILE_H
#define ASCREF_TILE_H

#include "vector.h"

ASCREF_BEGIN_DECLS

typedef int32_t ascref_layout;
enum ASCREF_TYPED(ascref_layout) {
  ASCREF_LAYOUT_ND = 0, /**< Row major. */
  ASCREF_LAYOUT_DN = 1, /**< In UB it needs a single column, and the rest are refused. */
  ASCREF_LAYOUT_NZ = 2,
  ASCREF_LAYOUT_ZN = 3,
  ASCREF_LAYOUT_ZZ = 4,
  ASCREF_LAYOUT_NN = 5
};

/** A view of memory. It owns nothing, and every operation checks it anew. It is stored row major,
 * or column major if it is in L0A and has layout NZ. */
typedef struct ascref_tile {
  uint32_t struct_size;
  ascref_type type;
  ascref_space space; /**< Any but ASCREF_GM. */
  ascref_layout layout;
  int64_t address; /**< The offset in its space. */
  int64_t rows;
  int64_t columns;
  int64_t valid_rows; /**< 1 to `rows`, or -1 for all. */
  int64_t valid_columns;
  uint64_t mutexes; /**< Bit i set: operations on the tile lock id i (0 to 31) on their pipe. */
  int64_t origin;   /**< For a slice, the elements from `address` to its first one. */
} ascref_tile;

/** make_tile: checks a tile's type, shape and address. `size` is the bytes set aside for it, or -1
 *  for just what it takes. */
ASCREF_API ascref_status ascref_tile_check(ascref_core* core, const ascref_call* call,
                                           const ascref_tile* tile, int64_t size);

/** set_validshape. */
ASCREF_API ascref_status ascref_tile_set_valid_shape(ascref_core* core, const ascref_call* call,
                                                     ascref_tile* tile, int64_t rows,
                                                     int64_t columns);

/** tile[first_row:stop_row, first_column:stop_column], of a UB tile. The slice has the shape and
 * the mutexes of `tile`, and is valid where both it and `tile` are. Set its `struct_size` first. */
ASCREF_API ascref_status ascref_tile_slice(ascref_core* core, const ascref_call* call,
                                           const ascref_tile* tile, int64_t first_row,
                                           int64_t stop_row, int64_t first_column,
                                           int64_t stop_column, ascref_tile* slice);

/** getval: the bits of the element `offset` elements into a UB tile, on S. */
ASCREF_API ascref_status ascref_tile_get_value(ascref_core* core, const ascref_call* call,
                                               const ascref_tile* tile, int64_t offset,
                                               uint64_t* bits);

/** setval: the reverse. */
ASCREF_API ascref_status ascref_tile_set_value(ascref_core* core, const ascref_call* call,
                                               const ascref_tile* tile, int64_t offset,
                                               uint64_t bits);

/** Tiles of one type, and a cursor that starts at the last. One thread at a time may use it. */
typedef struct ascref_tile_group ascref_tile_group;

enum {
  ASCREF_GROUP_ADDRESS_LIST = 1, /**< `addresses` places each tile; otherwise they are adjacent. */
  ASCREF_GROUP_DEPTH = 2,        /**< `depth` is given; otherwise it is `mutex_list_count`. */
  ASCREF_GROUP_MANUAL = 4        /**< auto_mutex is off: the ids are checked but never locked. */
};

typedef struct ascref_tile_group_spec {
  uint32_t struct_size;
  uint32_t flags;           /**< ASCREF_GROUP_* bits. */
  const ascref_tile* first; /**< The type of every tile, and the base address. */
  int64_t depth;
  const int64_t* addresses;
  int64_t address_count;
  const int64_t* mutex_ids;        /**< One list for each tile, end to end. */
  const int64_t* mutex_list_sizes; /**< The length of each list. */
  int64_t mutex_list_count;        /**< 0 for a group with no mutex. */
} ascref_tile_group_spec;

/** make_tile_group, of at most 65,536 tiles. The caller owns `*group`. */
ASCREF_API ascref_status ascref_tile_group_create(ascref_core* core, const ascref_call* call,
                                                  const ascref_tile_group_spec* spec,
                                                  ascref_tile_group** group);

/** Frees a group and its tiles. Null is ignored. */
ASCREF_API void ascref_tile_group_destroy(ascref_tile_group* group);

/** The number of tiles; 0 for null. */
ASCREF_API int64_t ascref_tile_group_depth(const ascref_tile_group* group);

typedef int32_t ascref_tile_choice;
enum ASCREF_TYPED(ascref_tile_choice) {
  ASCREF_TILE_CURRENT = 0,
  ASCREF_TILE_NEXT = 1, /**< The only one that moves the cursor. */
  ASCREF_TILE_PREVIOUS = 2,
  ASCREF_TILE_AT = 3 /**< The only one that reads `index`. */
};

/** Points `*tile` at one of the group's tiles, which the group owns. */
ASCREF_API ascref_status ascref_tile_group_select(ascref_core* core, const ascref_call* call,
                                                  ascref_tile_group* group,
                                                  ascref_tile_choice choice, int64_t index,
                                                  ascref_tile** tile);

/** A dense, row-major array in global memory, and a position in it. */
typedef struct ascref_tensor_block {
  uint32_t struct_size;
  ascref_type type;
  ascref_operand data;
  int64_t rank;           /**< 1 to 32. */
  const int64_t* shape;   /**< `rank` sizes. */
  const int64_t* offsets; /**< `rank` element offsets. */
} ascref_tensor_block;

/** load: copies a block of the tile's valid shape from the tensor's last two axes, on MTE2. */
ASCREF_API ascref_status ascref_tile_load(ascref_core* core, const ascref_call* call,
                                          const ascref_tile* tile,
                                          const ascref_tensor_block* block);

/** store: the reverse, on MTE3, or on FIX from L0C. */
ASCREF_API ascref_status ascref_tile_store(ascref_core* core, const ascref_call* call,
                                           const ascref_tensor_block* block,
                                           const ascref_tile* tile);

/** move: from L1 to L0A or L0B on MTE1, or within UB on V. */
ASCREF_API ascref_status ascref_tile_move(ascref_core* core, const ascref_call* call,
                                          const ascref_tile* dst, const ascref_tile* src);

/** Which vector cores of its block a cube core moves a tile to: the vendor's AccToVecMode. */
typedef int32_t ascref_tile_split;
enum ASCREF_TYPED(ascref_tile_split) {
  ASCREF_SPLIT_TO_FIRST = 0,
  ASCREF_SPLIT_TO_SECOND = 1,
  ASCREF_SPLIT_ROWS = 2,   /**< Half to each, after rounding the valid rows up to 2. */
  ASCREF_SPLIT_COLUMNS = 3 /**< Half to each, after rounding the valid columns up to 32. */
};

/** move: from L0C to `dst` in the UB of vector cores, on FIX. It is for the cube cores of a launch
 *  with ASCREF_LAUNCH_WITH_CUBE. The bytes arrive with the next flag that is set after them. */
ASCREF_API ascref_status ascref_tile_send(ascref_core* core, const ascref_call* call,
                                          const ascref_tile* dst, const ascref_tile* src,
                                          ascref_tile_split split);

/** How the elements of an operation's tiles correspond. */
typedef int32_t ascref_tile_form;
enum ASCREF_TYPED(ascref_tile_form) {
  ASCREF_TILE_EACH = 0,           /**< Element by element, over the valid shape of dst. */
  ASCREF_TILE_EXPAND_ROWS = 1,    /**< The same, but src1 is a column with a value for each row. */
  ASCREF_TILE_EXPAND_COLUMNS = 2, /**< The same, but src1 is a row with a value for each column. */
  ASCREF_TILE_REDUCE_ROWS = 3,    /**< Each valid row of src0 gives one element. */
  ASCREF_TILE_REDUCE_COLUMNS = 4  /**< Each valid column of src0 gives one element. */
};

/** A row of the vector table, on UB tiles. Leave zero whatever it does not use. */
typedef struct ascref_tile_op {
  uint32_t struct_size;
  ascref_vector_opcode opcode;
  ascref_tile_form form;
  ascref_rounding rounding; /**< Of a cast. */
  const ascref_tile* dst;
  const ascref_tile* src0;
  const ascref_tile* src1; /**< For a reduction its `tmp`, which is locked and left alone. */
  uint64_t scalar; /**< A value of the type of src0, or else of dst; or a GatherMask pattern. */
} ascref_tile_op;

/** add, exp, cast, sum and the like, on V. docs/tiles.md has the operations and their types. */
ASCREF_API ascref_status ascref_tile_compute(ascref_core* core, const ascref_call* call,
                                             const ascref_tile_op* op);

/** What to print: a tile in UB or L0C, or else a tensor. */
typedef struct ascref_tile_print {
  uint32_t struct_size;
  const ascref_tile* tile;
  /** With no tile, the tensor, of rank 1 to 5. With one in L0C, the workspace that it is stored to.
   *  Its `offsets` are not read. */
  const ascref_tensor_block* tensor;
  const int64_t* offsets; /**< Of a window, for each axis; null for the whole. */
  const int64_t* sizes;
  void (*write)(const char* text, void* user); /**< Gets the text; null for standard output. */
  void* user;
} ascref_tile_print;

/** dump_data: a barrier over all pipes, and then a checked read. */
ASCREF_API ascref_status ascref_tile_dump(ascref_core* core, const ascref_call* call,
                                          const ascref_tile_print* print);

/** matmul: overwrites `acc` with the product, on M. */
ASCREF_API ascref_status ascref_tile_matmul(ascref_core* core, const ascref_call* call,
                                            const ascref_tile* acc, const ascref_tile* left,
                                            const ascref_tile* right);

/** sort32: sorts each 32 valid columns of `src`, in as many rows as `dst` has valid. Only a partial
 *  group needs `tmp`. */
ASCREF_API ascref_status ascref_tile_sort32(ascref_core* core, const ascref_call* call,
                                            const ascref_tile* dst, const ascref_tile* src,
                                            const ascref_tile* indices, const ascref_tile* tmp);

/** mrgsort: merges each four sorted runs of `run_columns` columns. */
ASCREF_API ascref_status ascref_tile_mrgsort(ascref_core* core, const ascref_call* call,
                                             const ascref_tile* dst, const ascref_tile* src,
                                             int64_t run_columns);

/** mrgsort2: merges 2 to 4 sources into `tmp`, and copies the front of it to `dst`. */
ASCREF_API ascref_status ascref_tile_mrgsort2(ascref_core* core, const ascref_call* call,
                                              const ascref_tile* dst, const ascref_tile* tmp,
                                              const ascref_tile* const* sources,
                                              int64_t source_count, uint32_t exhausted);

ASCREF_END_DECLS

#endif
