/* The whole C ABI of ascref. Start with base.h, which has the conventions. */
#ifndef ASCREF_ASCREF_H
#define ASCREF_ASCREF_H

#include "access.h"
#include "atomic.h"
#include "base.h"
#include "blocks.h"
#include "cache.h"
#include "composed.h"
#include "copy.h"
#include "core.h"
#include "current.h"
#include "debug.h"
#include "diagnostic.h"
#include "fuzz.h"
#include "half.h"
#include "high_level.h"
#include "launch.h"
#include "local.h"
#include "memory.h"
#include "operator.h"
#include "operator_parts.h"
#include "platform.h"
#include "pool.h"
#include "reg.h"
#include "sizes.h"
#include "sort.h"
#include "sync.h"
#include "system.h"
#include "tile.h"
#include "vector.h"

#endif
