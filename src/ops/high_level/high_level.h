// The high-level calls that ops.h does not have, and what their host functions advise.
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

void run_reduction(Call& call, const ascref_reduction& reduction);
Advice advise_reduction(const Chip& chip, const ascref_reduction& reduction);

void run_cumsum(Call& call, const ascref_cumsum& cumsum);
Advice advise_cumsum(const Chip& chip, const ascref_cumsum& cumsum);

void run_quantization(Call& call, const ascref_quantization& given);
Advice advise_quantization(const Chip& chip, const ascref_quantization& given);
void run_matrix_quantization(Call& call, const ascref_matrix_quantization& given);

void run_radix_select(Call& call, const ascref_topk& given);
Advice advise_radix_select(const Chip& chip, const ascref_topk& given);

void fill_global(Call& call, uint32_t flags, int64_t element_size, Given dst, uint64_t bits,
                 int64_t count);

}  // namespace ascref
