/* Rules and diagnostics. The conventions of base.h apply; docs/rules.md explains each rule. */
#ifndef ASCREF_DIAGNOSTIC_H
#define ASCREF_DIAGNOSTIC_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** A rule's number and name are permanent. */
typedef int32_t ascref_rule;
enum ASCREF_TYPED(ascref_rule) {
  ASCREF_RULE_BAD_ARGUMENT = 1,
  ASCREF_RULE_NULL_OPERAND = 2,
  ASCREF_RULE_NOT_IN_UB = 3,
  ASCREF_RULE_NOT_IN_GM = 4,
  ASCREF_RULE_UB_OVERFLOW = 5,
  ASCREF_RULE_BUFFER_OVERRUN = 6,
  ASCREF_RULE_USE_AFTER_FREE = 7,
  ASCREF_RULE_MISALIGNED = 8,
  ASCREF_RULE_OPERAND_OVERLAP = 9,
  ASCREF_RULE_REPEAT_RANGE = 10,
  ASCREF_RULE_REPEAT_ZERO = 11,
  ASCREF_RULE_REPEAT_SHAPE = 12,
  ASCREF_RULE_VALID_BIT = 13,
  ASCREF_RULE_QUEUE_LENGTH = 14,
  ASCREF_RULE_QUEUE_EMPTY = 15,
  ASCREF_RULE_QUEUE_UNSORTED = 16,
  ASCREF_RULE_MERGE_SOURCE_ALIGN = 17,
  ASCREF_RULE_SUSPEND_ROOM = 18,
  ASCREF_RULE_COUNTS_UNAVAILABLE = 19,
  ASCREF_RULE_UNWRITTEN_KEY = 20,
  ASCREF_RULE_NAN_KEY = 21,
  ASCREF_RULE_TIE_ORDER = 22,
  ASCREF_RULE_UNSUPPORTED_ON_CHIP = 23,
  ASCREF_RULE_COPY_SIZE = 24,
  ASCREF_RULE_MISSING_SYNC = 25,
  ASCREF_RULE_MISSING_VECTOR_BARRIER = 26,
  ASCREF_RULE_WAIT_WITHOUT_NOTIFY = 27,
  ASCREF_RULE_DOUBLE_NOTIFY = 28,
  ASCREF_RULE_NOTIFY_UNCONSUMED = 29,
  ASCREF_RULE_EVENTS_EXHAUSTED = 30,
  ASCREF_RULE_MUTEX_MISUSE = 31,
  ASCREF_RULE_QUEUE_STATE = 32,
  ASCREF_RULE_TMP_SIZE = 33,
  ASCREF_RULE_COUNT_OVER_SIZE = 34,
  ASCREF_RULE_TILE_SHAPE = 35,
  ASCREF_RULE_TILE_GROUP = 36,
  ASCREF_RULE_UNWRITTEN_OUTPUT = 37,
  ASCREF_RULE_BARRIER_DEADLOCK = 38,
  ASCREF_RULE_TAIL_ROOM = 39,
  ASCREF_RULE_TRACE_FAILED = 40,
  ASCREF_RULE_UNSUPPORTED = 41,
  ASCREF_RULE_BLOCK_RACE = 42,
  ASCREF_RULE_SHARED_CACHE_LINE = 43,
  ASCREF_RULE_STALE_CACHE = 44,
  ASCREF_RULE_UNWRITTEN_GLOBAL = 45,
  ASCREF_RULE_MODE_LEFT_SET = 46,
  ASCREF_RULE_TOLERATED_LIMIT = 47,
  ASCREF_RULE_MISSING_MEM_BAR = 48,
  ASCREF_RULE_UNFLUSHED_STORE = 49,
  ASCREF_RULE_STRAY_LANES = 50,
  ASCREF_RULE_KERNEL_FAULT = 51,
  ASCREF_RULE_THREAD_RACE = 52,
  ASCREF_RULE_DIVERGENT_BARRIER = 53
};

typedef int32_t ascref_severity;
enum ASCREF_TYPED(ascref_severity) {
  ASCREF_SEVERITY_DEFAULT = 0, /**< Only for ascref_rule_set_severity(). */
  ASCREF_SEVERITY_OFF = 1,
  ASCREF_SEVERITY_WARNING = 2, /**< Reported, and the call runs. */
  ASCREF_SEVERITY_ERROR = 3    /**< Reported, and the call is refused. */
};

typedef struct ascref_rule_info {
  uint32_t struct_size;
  ascref_rule rule;
  ascref_severity severity; /**< The default. */
  uint32_t fixed;           /**< 1 if the rule cannot be lowered. */
  const char* name;
  const char* standing; /**< "documented", "measured" or "assumed". */
  const char* summary;
} ascref_rule_info;

/** The static description of a rule, or null if there is none. Rules are numbered from 1 with no
 *  gap, so counting up until null lists them. */
ASCREF_API const ascref_rule_info* ascref_rule_describe(ascref_rule rule);

/** Sets a rule's severity on a core, as an option does. Lowering a fixed rule is refused. */
ASCREF_API ascref_status ascref_rule_set_severity(ascref_core* core, ascref_rule rule,
                                                  ascref_severity severity);

/** One side of a race. No string is null. */
typedef struct ascref_race_access {
  uint32_t struct_size;
  uint32_t line;
  const char* file;
  const char* call;
  const char* operand;
  ascref_pipe pipe;
  uint32_t writes; /**< 1 for a write, 0 for a read. */
} ascref_race_access;

/** One function of a call stack. No string is null; one that is not known is empty. This struct
 *  never grows. */
typedef struct ascref_frame {
  const char* function; /**< As `__func__` has it. */
  const char* file;     /**< Empty if the function was compiled without line tables. */
  const char* binary;   /**< Without a file: the program or library that has the function. */
  uint64_t offset;      /**< In that binary, as addr2line takes it. */
  uint32_t line;        /**< 0 without a file. */
} ascref_frame;

/** One broken rule. The library owns it. No string is null; one that does not apply is empty. */
typedef struct ascref_diagnostic {
  uint32_t struct_size;
  ascref_rule rule;
  ascref_severity severity;
  uint32_t line;
  const char* file;
  const char* call;
  const char* operand;
  const char* message; /**< One line that stands alone. */
  const char* detail;  /**< The values behind it; may hold several lines. */
  const char* help;    /**< The fix. */
  int64_t ub_begin;    /**< The UB offsets concerned, end excluded; both -1 outside UB. */
  int64_t ub_end;
  int64_t block;                     /**< -1 outside a launch. */
  const ascref_race_access* earlier; /**< Both null unless this is a race. */
  const ascref_race_access* later;
  const char* function;    /**< The function that the call stands in. */
  const char* suppression; /**< The line of a suppressions file that would accept this finding. */
  /** The call stack: the call's own line, then its caller's, and so on. Inlined functions count,
   *  and those of ascref do not. A call from an interpreter has only its own line. */
  const ascref_frame* stack;
  /** The same for the earlier call that the finding names, such as the other side of a race. */
  const ascref_frame* earlier_stack;
  uint32_t stack_depth; /**< How many frames each has; it may be 0. */
  uint32_t earlier_stack_depth;
} ascref_diagnostic;

/** A core keeps its first diagnostics, up to this many, and counts the rest. */
#define ASCREF_MAX_KEPT_DIAGNOSTICS 256

/** How many diagnostics the core keeps at present; 0 for a null core. */
ASCREF_API uint64_t ascref_diagnostic_count(const ascref_core* core);

/** A kept diagnostic, oldest first, or null past the last. It is valid until the diagnostics are
 *  cleared, or the core is reset or destroyed. */
ASCREF_API const ascref_diagnostic* ascref_diagnostic_get(const ascref_core* core, uint64_t index);

/** Forgets the kept diagnostics. */
ASCREF_API ascref_status ascref_diagnostic_clear(ascref_core* core);

typedef int32_t ascref_format;
enum ASCREF_TYPED(ascref_format) {
  ASCREF_FORMAT_TEXT = 0,
  ASCREF_FORMAT_JSON = 1,
  ASCREF_FORMAT_COLOUR = 2
};

/** Writes a diagnostic, with a final newline, as snprintf() would, and returns its full length.
 *  Returns 0 for a null diagnostic, an unknown format, or when memory runs out. */
ASCREF_API size_t ascref_diagnostic_format(const ascref_diagnostic* diagnostic,
                                           ascref_format format, char* text, size_t text_size);

/** Gets each diagnostic as its call ends, on the calling thread. `diagnostic` is valid until the
 *  handler returns. A handler may use the core but must not destroy it, throw or longjmp. */
typedef void (*ascref_handler)(const ascref_diagnostic* diagnostic, void* user);

/** Sets the handler, or with null removes it. While there is one, vendor-named calls neither print
 *  nor abort. `user` is borrowed until the handler is replaced. */
ASCREF_API ascref_status ascref_core_set_handler(ascref_core* core, ascref_handler handler,
                                                 void* user);

/** An entry of the file that the option `suppressions` names; see docs/suppressions.md. */
typedef struct ascref_suppression {
  uint32_t struct_size;
  uint32_t line;    /**< In that file. */
  const char* text; /**< As written, without its comment; valid as long as the core. */
  uint64_t matches; /**< The findings that it has accepted so far. */
} ascref_suppression;

/** How many entries the core's suppressions file has; 0 without one, or for a null core. */
ASCREF_API uint64_t ascref_suppression_count(const ascref_core* core);

/** Fills `entry`, whose `struct_size` the caller has set. Entries are in the order of the file. */
ASCREF_API ascref_status ascref_suppression_get(ascref_core* core, int64_t index,
                                                ascref_suppression* entry);

ASCREF_END_DECLS

#endif
