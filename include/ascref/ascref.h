/* The whole C ABI of ascref. Start with base.h, which has the conventions. */
#ifndef ASCREF_ASCREF_H
#define ASCREF_ASCREF_H

#include "binding.h"
#include "current.h"
#include "fuzz.h"
#include "local.h"
#include "simt.h"

#endif
