// The high-level calls other than the sorts, and what their host functions advise.
#pragma once

#include <optional>

#include "ascref/high_level.h"
#include "core/call.h"

namespace ascref {

using Advice = std::optional<ascref_tmp_sizes>;

void run_math(Call& call, const ascref_math& math);
Advice advise_math(const Chip& chip, const ascref_math& math);

void run_softmax(Call& call, const ascref_softmax& softmax);
Advice advise_softmax(const Chip& chip, const ascref_softmax& softmax);
int64_t choose_split_rows(const ascref_softmax& softmax, uint64_t tmp_bytes);

void run_broadcast(Call& call, const ascref_broadcast& broadcast);
Advice advise_broadcast(const Chip& chip, const ascref_broadcast& broadcast);

void fill_global(Call& call, uint32_t flags, int64_t element_size, Given dst, uint64_t bits,
                 int64_t count);

}  // namespace ascref
