/* A kernel's printing, dumps and assertions. They write to standard output in the device's format.
 * The conventions of base.h apply; see docs/host.md. */
#ifndef ASCREF_DEBUG_H
#define ASCREF_DEBUG_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** 1 if this thread is running a block of a launch, and otherwise 0. It creates no core. */
ASCREF_API int32_t ascref_debug_in_launch(void);

typedef int32_t ascref_print_kind;
enum ASCREF_TYPED(ascref_print_kind) {
  ASCREF_PRINT_SIGNED = 0, /**< `bits` is an int64_t. */
  ASCREF_PRINT_UNSIGNED = 1,
  ASCREF_PRINT_FLOAT = 2, /**< `bits` is those of a float. */
  ASCREF_PRINT_POINTER = 3,
  ASCREF_PRINT_STRING = 4 /**< `bits` is its address. */
};

/** An argument of a kernel's printf. This struct never grows. */
typedef struct ascref_print_argument {
  uint64_t bits;
  ascref_print_kind kind;
  uint32_t reserved;
} ascref_print_argument;

/** printf, after the number of the block. What a device would print wrongly is `tolerated-limit`.
 */
ASCREF_API ascref_status ascref_debug_print(ascref_core* core, const ascref_call* call,
                                            const char* pattern,
                                            const ascref_print_argument* arguments, int64_t count);

enum {
  ASCREF_DUMP_ANY_SPACE =
      -1, /**< As a dump's space: UB if the address is there, else global memory. */
  ASCREF_DUMP_MAX_RANK = 8
};

typedef struct ascref_dump {
  uint32_t struct_size;
  ascref_type type;
  ascref_operand data;
  ascref_space space; /**< ASCREF_UB, ASCREF_GM or ASCREF_DUMP_ANY_SPACE. */
  uint32_t label;     /**< desc. */
  int64_t count;
  const uint32_t* shape;
  int64_t rank; /**< 0 for a flat list. */
} ascref_dump;

/** DumpTensor or asc_dump: a checked read, between two barriers over all pipes. */
ASCREF_API ascref_status ascref_debug_dump(ascref_core* core, const ascref_call* call,
                                           const ascref_dump* dump);

/** PrintTimeStamp. The time is that of ASCREF_SYSTEM_CYCLE. */
ASCREF_API ascref_status ascref_debug_time_stamp(ascref_core* core, const ascref_call* call,
                                                 uint32_t label);

/** A mark for the vendor's profiler, whose `id` is 0 to 4095. It is drawn on `pipe` in the trace.
 */
ASCREF_API ascref_status ascref_debug_mark(ascref_core* core, const ascref_call* call,
                                           ascref_pipe pipe, int64_t id);

/** CheckLocalMemoryIA. Turning a watch on is `unsupported`. */
ASCREF_API ascref_status ascref_debug_watch(ascref_core* core, const ascref_call* call,
                                            uint32_t enable);

/** A failed assertion, or with a null `assertion` a Trap: says so and aborts, whatever the options
 *  are. `pattern` may be null. */
__attribute__((noreturn)) ASCREF_API void ascref_debug_trap(
    const ascref_call* call, const char* assertion, const char* function, const char* pattern,
    const ascref_print_argument* arguments, int64_t count);

ASCREF_END_DECLS

#endif
