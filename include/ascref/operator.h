/* Planning the launch of an operator with its own tiling code. The conventions of base.h apply, and
 * docs/operators.md shows the whole route. */
#ifndef ASCREF_OPERATOR_H
#define ASCREF_OPERATOR_H

#include "base.h"

ASCREF_BEGIN_DECLS

enum { ASCREF_MAX_RANK = 25, ASCREF_MAX_TILING_BYTES = 65536 };

/** An input or an output of an operator. This struct never grows. */
typedef struct ascref_tensor {
  /** As the operator's definition names it. Null means the parameter after the previous tensor's.
   *  The tensors of a list all have its name. */
  const char* name;
  ascref_type type; /**< ASCREF_TYPE_NONE for an optional tensor that is left out. */
  uint32_t rank;
  int64_t dims[ASCREF_MAX_RANK];
  const void* data; /**< Null, unless the tiling depends on the tensor's values. */
} ascref_tensor;

typedef int32_t ascref_attribute_kind;
enum ASCREF_TYPED(ascref_attribute_kind) {
  ASCREF_ATTRIBUTE_INT = 1,        /**< `integer`. It also serves for a bool or a float. */
  ASCREF_ATTRIBUTE_BOOL = 2,       /**< `integer`. */
  ASCREF_ATTRIBUTE_FLOAT = 3,      /**< `real`. */
  ASCREF_ATTRIBUTE_STRING = 4,     /**< `values` is the string. */
  ASCREF_ATTRIBUTE_INT_LIST = 5,   /**< `values` is `count` of int64_t. */
  ASCREF_ATTRIBUTE_BOOL_LIST = 6,  /**< `values` is `count` of uint8_t. */
  ASCREF_ATTRIBUTE_FLOAT_LIST = 7, /**< `values` is `count` of float. */
  ASCREF_ATTRIBUTE_INT_LISTS = 8   /**< `values` is `count` attributes that are lists of int. */
};

/** An attribute of an operator. This struct never grows. */
typedef struct ascref_attribute {
  const char* name; /**< Null means the attribute after the previous one. */
  ascref_attribute_kind kind;
  uint32_t count;
  int64_t integer;
  double real;
  const void* values;
} ascref_attribute;

static inline ascref_attribute ascref_attribute_int(const char* name, int64_t value) {
  ascref_attribute attribute = {name, ASCREF_ATTRIBUTE_INT, 0, value, 0, NULL};
  return attribute;
}

/** What an operator is called with. */
typedef struct ascref_plan_request {
  uint32_t struct_size;
  const char* type; /**< The name that the operator registered, such as "MoeInitRouting". */
  const ascref_tensor* inputs;
  uint32_t input_count;
  const ascref_attribute* attributes; /**< Those that are left out take their defaults. */
  uint32_t attribute_count;
  const ascref_tensor* outputs; /**< Those that are left out are inferred, if the operator can. */
  uint32_t output_count;
  /** The model to tile for, such as "Ascend910B4". Null means the core's chip, with its UB. */
  const char* soc_version;
  uint32_t vector_cores; /**< 0 for as many as that model has. */
} ascref_plan_request;

/** What to launch the operator's kernel with. It may grow at its end. */
typedef struct ascref_plan {
  uint32_t struct_size;
  uint32_t blocks;
  uint64_t tiling_key;
  /** ASCREF_MAX_TILING_BYTES of global memory, with zeros after the tiling data. */
  uint8_t* tiling_data;
  uint64_t tiling_bytes;
  /** The size of the kernel's `workspace` argument: what the tiling code asked for, less the
   *  vendor's own part if it asked for that much. */
  uint64_t workspace_bytes;
  uint64_t asked_workspace_bytes;
  const ascref_tensor* outputs; /**< All of them, in the order of the kernel's parameters. */
  uint32_t output_count;
  /** The compiler flags that give the kernel these types, such as "-DDTYPE_X=half". They are empty
   *  if the operator's definition is not linked in. */
  const char* kernel_flags;
  /** For a kernel that is a template, the arguments that the key stands for, such as "half, 2". */
  const char* template_arguments;
} ascref_plan;

/** Runs the host code of an operator that is linked in or loaded: it checks the request against the
 *  definition, infers the outputs, and tiles. The caller owns `*plan`. A refusal's reason, with the
 *  errors that the operator logged, goes to `error` as for ascref_core_create(). */
ASCREF_API ascref_status ascref_plan_create(ascref_core* core, const ascref_plan_request* request,
                                            ascref_plan** plan, char* error, size_t error_size);

/** Frees a plan and its tiling data. Null is ignored. */
ASCREF_API void ascref_plan_destroy(ascref_plan* plan);

/** Writes, as snprintf does, the header that declares an operator's tiling structs to its kernel.
 *  Returns its length, which is 0 if no such operator is registered. */
ASCREF_API size_t ascref_operator_header(const char* type, char* buffer, size_t size);

/** ICPU_SET_TILING_KEY: the key of the kernels that the core runs or launches from now on. */
ASCREF_API ascref_status ascref_tiling_key_set(ascref_core* core, uint64_t key);

/** That key. It starts as 0. */
ASCREF_API uint64_t ascref_tiling_key_get(const ascref_core* core);

ASCREF_END_DECLS

#endif
