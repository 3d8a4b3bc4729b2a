/* Tiles and tile groups, on chip 950. The conventions of base.h apply; see docs/tiles.md. */
#ifndef ASCREF_TILE_H
#define ASCREF_TILE_H

#include "base.h"

ASCREF_BEGIN_DECLS

typedef int32_t ascref_layout;
enum {
  ASCREF_LAYOUT_ND = 0, /**< Row major; the only one that an operation on a UB tile takes. */
  ASCREF_LAYOUT_DN = 1,
  ASCREF_LAYOUT_NZ = 2,
  ASCREF_LAYOUT_ZN = 3,
  ASCREF_LAYOUT_ZZ = 4,
  ASCREF_LAYOUT_NN = 5
};

/** A view of memory, stored row major. It owns nothing, and every operation checks it anew. */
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
} ascref_tile;

/** make_tile: checks a tile's type, shape and address. `size` is the bytes set aside for it, or -1
 *  for just what it takes. */
ASCREF_API ascref_status ascref_tile_check(ascref_core* core, const ascref_call* call,
                                           const ascref_tile* tile, int64_t size);

/** set_validshape. */
ASCREF_API ascref_status ascref_tile_set_valid_shape(ascref_core* core, const ascref_call* call,
                                                     ascref_tile* tile, int64_t rows,
                                                     int64_t columns);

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
enum {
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
