/* The types that every call shares, and the conventions that every header relies on.
 *
 * Errors.    A call that takes a core returns a status, keeps its diagnostics on the core, and
 *            neither prints nor aborts (but see ASCREF_CALL_VENDOR). A call that fails changes no
 *            memory, no state and no output argument.
 * Ownership. Pointer arguments are borrowed for the call unless a function says otherwise. The
 *            exception is the strings of an ascref_call and of an ascref_operand: a later report
 *            may quote them, so they must live until the core is reset or destroyed, as string
 *            literals do.
 * Threads.   One thread at a time may use a core. Different cores need no locking, and a function
 *            that takes no core may be called from any thread.
 * Growth.    A struct that may grow starts with `struct_size`; set it to sizeof the struct.
 */
#ifndef ASCREF_BASE_H
#define ASCREF_BASE_H

#include <stddef.h>
#include <stdint.h>

#define ASCREF_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define ASCREF_BEGIN_DECLS extern "C" {
#define ASCREF_END_DECLS }
#else
#define ASCREF_BEGIN_DECLS
#define ASCREF_END_DECLS
#endif

/* Names the type of the parameters that take an enum's constants. To a compiler they are plain
 * integers, but bindgen, which reads C through clang, would otherwise make them unsigned. */
#if defined(__clang__) && !defined(__cplusplus)
/* clang-format off */
#define ASCREF_TYPED(type) \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wpedantic\"") \
  : type _Pragma("clang diagnostic pop")
/* clang-format on */
#else
#define ASCREF_TYPED(type)
#endif

ASCREF_BEGIN_DECLS

/** One simulated vector core: a chip, its memory, its pipes and its diagnostics. */
typedef struct ascref_core ascref_core;

typedef int32_t ascref_status;
enum ASCREF_TYPED(ascref_status) {
  ASCREF_OK = 0,        /**< The call ran. It may have left warnings. */
  ASCREF_REFUSED = 1,   /**< The call broke a rule. The diagnostics say which. */
  ASCREF_NO_MEMORY = 2, /**< The host is out of memory. The core still works. */
  ASCREF_NO_CORE = 3,   /**< The core is null, so there is nowhere to keep a diagnostic. */
  ASCREF_IO_ERROR = 4   /**< The trace cannot be written. An instruction has still run. */
};

/** An element type. Half and bfloat16 values cross the ABI as their 16 bits. */
typedef int32_t ascref_type;
enum ASCREF_TYPED(ascref_type) {
  ASCREF_TYPE_NONE = 0,
  ASCREF_F32 = 1,
  ASCREF_F16 = 2,
  ASCREF_BF16 = 3,
  ASCREF_I8 = 4,
  ASCREF_U8 = 5,
  ASCREF_I16 = 6,
  ASCREF_U16 = 7,
  ASCREF_I32 = 8,
  ASCREF_U32 = 9,
  ASCREF_I64 = 10,
  ASCREF_U64 = 11,
  ASCREF_BOOL = 12,
  /* Only the vector unit computes with the rest. Two elements of a 4-bit type share a byte, the
   * first in its low bits, and the size of such a type is 1. */
  ASCREF_I4 = 13,
  ASCREF_F64 = 14,
  ASCREF_COMPLEX32 = 15,
  ASCREF_COMPLEX64 = 16,
  ASCREF_FP8_E4M3 = 17,
  ASCREF_FP8_E5M2 = 18,
  ASCREF_FP8_E8M0 = 19,
  ASCREF_HIFLOAT8 = 20,
  ASCREF_FP4_E2M1 = 21,
  ASCREF_FP4_E1M2 = 22
};

/** A memory space. The last four belong to the cube unit and are reached through tiles. */
typedef int32_t ascref_space;
enum ASCREF_TYPED(ascref_space) {
  ASCREF_UB = 0,
  ASCREF_GM = 1,
  ASCREF_L1 = 2,
  ASCREF_L0A = 3,
  ASCREF_L0B = 4,
  ASCREF_L0C = 5
};

/** A pipe, with the vendor's numbers. */
typedef int32_t ascref_pipe;
enum ASCREF_TYPED(ascref_pipe) {
  ASCREF_PIPE_S = 0,
  ASCREF_PIPE_V = 1,
  ASCREF_PIPE_M = 2,
  ASCREF_PIPE_MTE1 = 3,
  ASCREF_PIPE_MTE2 = 4,
  ASCREF_PIPE_MTE3 = 5,
  ASCREF_PIPE_ALL = 6,
  ASCREF_PIPE_FIX = 10
};

/** The vendor API that a call is written against; a few rules differ between them. A call that
 *  only one API has is judged as that API's, whatever is given here. */
typedef int32_t ascref_dialect;
enum ASCREF_TYPED(ascref_dialect) {
  ASCREF_DIALECT_C = 0,
  ASCREF_DIALECT_ASCENDC = 1,
  ASCREF_DIALECT_TILE = 2
};

enum {
  /** A barrier over all pipes follows the call, as in the vendor's `_sync` forms. */
  ASCREF_CALL_SYNC = 1,
  /** The call stands for a vendor-named one, which has no status to return. Host operands of
   *  unknown size are trusted; without a handler, diagnostics are printed and an error aborts. */
  ASCREF_CALL_VENDOR = 2,
  /** The call is not in a vector section of a tile kernel, so it takes no UB tile. */
  ASCREF_CALL_OUTSIDE_VECTOR = 4,
  /** The call is not in a cube section, so it takes no tile of another space. */
  ASCREF_CALL_OUTSIDE_CUBE = 8,
  /** A scalar store to global memory is written as `tensor(i) = x`, for which the vendor's compiler
   *  adds the waits. It adds none for SetValue. */
  ASCREF_CALL_AUTO_SYNC = 16
};

/** Where a call was written, and in what terms. Every function accepts null for it. */
typedef struct ascref_call {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_CALL_* bits. */
  ascref_dialect dialect;
  uint32_t line;
  const char* file;     /**< May be null. */
  const char* name;     /**< The call as the user wrote it; null for the library's name. */
  const char* function; /**< The function that it stands in, for suppressions; may be null. */
} ascref_call;

/** An initialiser for an ascref_call that names the line it stands on. */
#define ASCREF_CALL_INIT \
  { sizeof(ascref_call), 0, ASCREF_DIALECT_C, __LINE__, __FILE__, NULL, __builtin_FUNCTION() }

#ifdef __cplusplus
#define ASCREF_HERE (&static_cast<const ascref_call&>(ascref_call ASCREF_CALL_INIT))
#else
/** A `call` argument that names the line it stands on. */
#define ASCREF_HERE (&(const ascref_call)ASCREF_CALL_INIT)
#endif

enum {
  /** `size` bounds the operand, and the caller vouches that those bytes exist. */
  ASCREF_OPERAND_SIZED = 1,
  /** The host array starts on 32 bytes, so alignment can be judged on the address. */
  ASCREF_OPERAND_ALIGNED = 2,
  /** `size` is what a tensor's GetSize() claims, in bytes. It is no bound. */
  ASCREF_OPERAND_NOMINAL = 4
};

/** The start of an instruction's operand. This struct never grows.
 *
 *  An address in the core's UB, in an attached range or in ascref_gm_alloc() memory needs nothing
 *  more. Any other is refused unless it is ASCREF_OPERAND_SIZED. */
typedef struct ascref_operand {
  const void* address;
  uint64_t size;    /**< Bytes from `address` on; see the flags. */
  const char* name; /**< The operand as the user knows it; null for the library's name. */
  uint32_t buffer;  /**< The id of the buffer that bounds it; 0 to find one by address. */
  uint32_t flags;   /**< ASCREF_OPERAND_* bits. */
} ascref_operand;

/** An operand in memory that the core knows. */
static inline ascref_operand ascref_operand_at(const void* address) {
  ascref_operand operand = {address, 0, NULL, 0, 0};
  return operand;
}

/** An operand of `size` bytes, in any memory. */
static inline ascref_operand ascref_operand_sized(const void* address, uint64_t size) {
  ascref_operand operand = {address, size, NULL, 0, ASCREF_OPERAND_SIZED};
  return operand;
}

/** The library's version, such as "1.1.0". The string is static. */
ASCREF_API const char* ascref_version_string(void);

/** A few words on a status. The string is static. */
ASCREF_API const char* ascref_status_string(ascref_status status);

/** The bytes of one element, or 0 if `type` is none. */
ASCREF_API uint32_t ascref_type_size(ascref_type type);

ASCREF_END_DECLS

#endif
