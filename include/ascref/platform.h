/* What an operator's tiling code may ask about a device. */
#ifndef ASCREF_PLATFORM_H
#define ASCREF_PLATFORM_H

#include "core.h"

ASCREF_BEGIN_DECLS

/** One model of a chip. The library owns it, and it may grow at its end. */
typedef struct ascref_platform {
  uint32_t struct_size;
  ascref_chip chip;
  const char* soc_version; /**< Such as "Ascend910B1". */
  const char* family;      /**< Such as "Ascend910B". */
  uint32_t npu_arch;       /**< Such as 2201. */
  uint32_t separate_units; /**< 1 if the cube and the vector unit are in different cores. */
  uint32_t cube_cores;
  uint32_t vector_cores;
  uint32_t extra_vector_cores;    /**< Beside cores that have both units. */
  uint32_t vector_register_bytes; /**< 0 on a chip that computes only in UB. */
  uint64_t ub_bytes;
  uint64_t reserved_bytes; /**< What tiling code is not offered, of UB and of L1. */
  uint64_t l1_bytes;
  uint64_t l0a_bytes;
  uint64_t l0b_bytes;
  uint64_t l0c_bytes;
  uint64_t l2_bytes;
  uint64_t gm_bytes;
  uint64_t fixpipe_bytes;
  uint64_t bias_table_bytes;
  uint32_t l2_bytes_per_cycle;
  uint32_t gm_bytes_per_cycle;
  uint64_t system_workspace_bytes; /**< The vendor's own part of an operator's workspace. */
  uint64_t group_workspace_bytes;  /**< What a group of cores needs besides; 0 if there are none. */
} ascref_platform;

/** The model that stands for a chip, or null if the chip is unknown. */
ASCREF_API const ascref_platform* ascref_platform_of_chip(ascref_chip chip);

/** The model that a name such as "Ascend910B4" stands for, or null. A model that the library does
 *  not list gets its chip's. */
ASCREF_API const ascref_platform* ascref_platform_of_soc(const char* soc_version);

ASCREF_END_DECLS

#endif
