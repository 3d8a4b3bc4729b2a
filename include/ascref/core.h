/* Creating, configuring and inspecting a core. The conventions of base.h apply. */
#ifndef ASCREF_CORE_H
#define ASCREF_CORE_H

#include "base.h"

ASCREF_BEGIN_DECLS

typedef int32_t ascref_chip;
enum ASCREF_TYPED(ascref_chip) {
  ASCREF_CHIP_950 = 0,
  ASCREF_CHIP_A2 = 1,
  ASCREF_CHIP_310P = 2,
  ASCREF_CHIP_KIRIN = 3
};

/** Creates a core from an options string such as "chip=a2,nan-key=warning"; null means defaults.
 *  The caller owns `*core`. On failure the reason is written to `error`, which may be null, cut to
 *  `error_size` bytes with its terminator. */
ASCREF_API ascref_status ascref_core_create(const char* options, ascref_core** core, char* error,
                                            size_t error_size);

/** Judges an options string as ascref_core_create() does, but creates no core and no file. */
ASCREF_API ascref_status ascref_options_check(const char* options, char* error, size_t error_size);

/** Sets the options that ASCREF_OPTIONS starts from, as ascref-cc does for a program's chip. Later
 *  calls add to earlier ones. It has no effect once a vendor-named call has been made. */
ASCREF_API ascref_status ascref_options_set_defaults(const char* options);

/** Frees a core, and prints its summary if `summary=1` asked for one. No other thread may have it
 *  as its current core. Null is ignored, and so is a core that the library owns. */
ASCREF_API void ascref_core_destroy(ascref_core* core);

/** Refills memory with the fill pattern and forgets buffers, pipe state and kept diagnostics.
 *  Options, the handler, attached ranges and the totals of ascref_core_info stay. */
ASCREF_API ascref_status ascref_core_reset(ascref_core* core);

typedef struct ascref_core_info {
  uint32_t struct_size;
  ascref_chip chip;
  const char* chip_name; /**< Static. */
  const char* isa;       /**< The instruction set that sorts; static. */
  void* ub;              /**< The host address of UB offset 0; valid as long as the core. */
  uint64_t ub_bytes;
  int64_t block_index; /**< 0 outside a launch. */
  int64_t block_count; /**< 1 outside a launch. */
  /* Totals since creation, with the blocks of finished launches. */
  uint64_t calls;
  uint64_t errors;
  uint64_t warnings;
  uint64_t unbounded_operands;  /**< Host operands whose size nothing could tell. */
  uint64_t dropped_accesses;    /**< Accesses that the ordering history had no room for. */
  uint64_t dropped_diagnostics; /**< Diagnostics beyond ASCREF_MAX_KEPT_DIAGNOSTICS. */
  uint64_t suppressed;          /**< Findings that an entry of the suppressions file matched. */
} ascref_core_info;

/** Fills `info`, whose `struct_size` the caller has set. */
ASCREF_API ascref_status ascref_core_get_info(ascref_core* core, ascref_core_info* info);

ASCREF_END_DECLS

#endif
