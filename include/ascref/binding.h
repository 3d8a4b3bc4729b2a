/* The C ABI as a binding for another language needs it: with no thread-local variable, and nothing
 * that works on a thread's current core. See docs/binding.md. */
#ifndef ASCREF_BINDING_H
#define ASCREF_BINDING_H

#include "access.h"
#include "atomic.h"
#include "base.h"
#include "blocks.h"
#include "cache.h"
#include "composed.h"
#include "copy.h"
#include "core.h"
#include "debug.h"
#include "diagnostic.h"
#include "half.h"
#include "high_level.h"
#include "launch.h"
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
