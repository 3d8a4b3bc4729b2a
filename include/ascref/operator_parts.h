/* How an operator's host code reaches the library. The vendor's registration macros make these
 * calls, so a user of operators needs only operator.h. */
#ifndef ASCREF_OPERATOR_PARTS_H
#define ASCREF_OPERATOR_PARTS_H

#include "operator.h"
#include "platform.h"

ASCREF_BEGIN_DECLS

typedef int32_t ascref_presence;
enum ASCREF_TYPED(ascref_presence) { ASCREF_REQUIRED = 0, ASCREF_OPTIONAL = 1, ASCREF_LIST = 2 };

/** An input or an output in a definition. This struct never grows. */
typedef struct ascref_tensor_parameter {
  const char* name;
  ascref_presence presence;
  uint32_t type_count;
  const ascref_type* types; /**< Those that it takes. */
  /** 1 if its type must stand at the same index as that of each other tied parameter. */
  uint32_t is_tied;
} ascref_tensor_parameter;

/** An attribute in a definition, with its name, its kind and its default. It never grows. */
typedef struct ascref_attribute_parameter {
  ascref_attribute preset;
  ascref_presence presence;
} ascref_attribute_parameter;

/** An operator's parameters. This struct never grows. */
typedef struct ascref_definition {
  const ascref_tensor_parameter* inputs;
  const ascref_tensor_parameter* outputs;
  const ascref_attribute_parameter* attributes;
  uint32_t input_count;
  uint32_t output_count;
  uint32_t attribute_count;
} ascref_definition;

/** The tensors of one side of an operator. This struct never grows. */
typedef struct ascref_tensors {
  ascref_tensor* tensors;
  const uint32_t* instances; /**< For each parameter, how many of the tensors are its. */
  uint32_t tensor_count;
  uint32_t parameter_count;
} ascref_tensors;

/** One call of an operator, as its host code sees it. The library owns it, and it may grow. */
typedef struct ascref_node {
  uint32_t struct_size;
  const char* type;
  const ascref_platform* platform;
  ascref_tensors inputs;  /**< Without those that were left out. */
  ascref_tensors outputs; /**< Inference fills these in. */
  const ascref_attribute* attributes;
  uint32_t attribute_count;
  /** Tiling fills in the blocks, the key, the data with its size, and the workspace asked for. It
   *  may point `template_arguments` at a string that lasts until the thread next tiles. */
  ascref_plan* plan;
} ascref_node;

/** Returns 0 for success, and must not throw. */
typedef uint32_t (*ascref_node_function)(ascref_node* node, const void* user);

/** What one registration gives of an operator. Whatever it does not give is null. */
typedef struct ascref_operator_part {
  uint32_t struct_size;
  /** The operator. With a tiling struct, this may have "_" and a tiling key after it. */
  const char* type;
  const ascref_definition* definition;
  ascref_node_function infer_types;
  ascref_node_function infer_shapes;
  ascref_node_function tile;
  const void* user;
  const char* tiling_struct;
  const char* tiling_declarations; /**< Of that struct and those in it, as C++. */
} ascref_operator_part;

/** Registers a part, which is borrowed until it is removed. Where two give the same thing, the
 *  later one counts. */
ASCREF_API ascref_status ascref_operator_add(const ascref_operator_part* part);
ASCREF_API void ascref_operator_remove(const ascref_operator_part* part);

/** The registered parts, oldest first, or null past the last. */
ASCREF_API const ascref_operator_part* ascref_operator_get(uint64_t index);

/** The latest part that can tile this operator, or null. */
ASCREF_API const ascref_operator_part* ascref_operator_find_tiling(const char* type);

/** A type as kernels spell it, such as "half", or null. The string is static. */
ASCREF_API const char* ascref_operator_type_name(ascref_type type);

typedef int32_t ascref_log_level;
enum ASCREF_TYPED(ascref_log_level) {
  ASCREF_LOG_DEBUG = 0,
  ASCREF_LOG_INFO = 1,
  ASCREF_LOG_WARNING = 2,
  ASCREF_LOG_ERROR = 3
};

/** The least level that ascref_operator_log() does anything with. */
ASCREF_API ascref_log_level ascref_operator_log_level(void);

/** Logs a line of an operator's host code. Lines are printed from the level in the variable
 *  ASCEND_GLOBAL_LOG_LEVEL on. Without it only errors count: those of host code that fails go into
 *  the plan's refusal, and any others are printed. */
ASCREF_API void ascref_operator_log(ascref_log_level level, const char* file, uint32_t line,
                                    const char* text);

ASCREF_END_DECLS

#endif
