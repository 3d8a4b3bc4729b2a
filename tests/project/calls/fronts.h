// Every front whose calls docs/calls.md lists.
#pragma once

#include <c_api/asc_simd.h>
#include <simt_api/asc_simt.h>
#include <tikicpulib.h>
#include <tiling/tiling_api.h>
