// The entry points of high_level.h.
#include "ops/high_level/high_level.h"

#include "abi/entry.h"

using namespace ascref;

namespace {

void name_operands(std::initializer_list<std::pair<ascref_operand*, const char*>> operands) {
  for (const auto& [operand, name] : operands) *operand = named(*operand, name);
}

void name_operands(ascref_math& math) {
  name_operands({{&math.dst, "dst"},
                 {&math.sources[0], "src0"},
                 {&math.sources[1], "src1"},
                 {&math.sources[2], "src2"}});
}

void name_operands(ascref_softmax& softmax) {
  name_operands({{&softmax.dst, "dst"},
                 {&softmax.src, "src"},
                 {&softmax.sum, "sum"},
                 {&softmax.max, "max"},
                 {&softmax.in_sum, "inSum"},
                 {&softmax.in_max, "inMax"},
                 {&softmax.exp_max, "expMax"},
                 {&softmax.own_max, "outReduceMax"}});
}

void name_operands(ascref_cumsum& cumsum) {
  name_operands({{&cumsum.dst, "dst"}, {&cumsum.src, "src"}, {&cumsum.last_row, "lastRow"}});
}

template <class Description>
void name_quantized_operands(Description& given) {
  name_operands({{&given.dst, "dst"},
                 {&given.src, "src"},
                 {&given.scales, "scale"},
                 {&given.offsets, "offset"}});
}

void name_operands(ascref_quantization& given) { name_quantized_operands(given); }

void name_operands(ascref_topk& topk) {
  name_operands({{&topk.dst, "dst"},
                 {&topk.dst_indices, "dst_indices"},
                 {&topk.src, "src"},
                 {&topk.src_indices, "src_indices"}});
}

template <class Description>
void name_operands(Description& description) {
  name_operands({{&description.dst, "dst"}, {&description.src, "src"}});
}

template <class Description>
ascref_status run_described(ascref_core* core, const ascref_call* call, const char* name,
                            const Description* given, void (*run)(Call&, const Description&)) {
  return run_call(core, call, Api::kAscendC, name, [&](Call& c) {
    const auto whole = c.read(given, "the description");
    if (!whole) return;
    Description description = *whole;
    name_operands(description);
    description.tmp = named(description.tmp, "tmp");
    run(c, description);
  });
}

template <class Description>
bool is_whole(const Description* given) {
  return given != nullptr && given->struct_size == sizeof *given;
}

template <class Description>
int give_advice(ascref_chip chip, const Description* given, ascref_tmp_sizes* sizes,
                Advice (*advise)(const Chip&, const Description&)) {
  const Chip* known = find_chip(chip);
  if (known == nullptr || !is_whole(given) || sizes == nullptr) return 0;
  const Advice advice = advise(*known, *given);
  if (advice) *sizes = *advice;
  return advice ? 1 : 0;
}

}  // namespace

ascref_status ascref_math_run(ascref_core* core, const ascref_call* call, const ascref_math* math) {
  return run_described(core, call, __func__, math, run_math);
}

int ascref_math_tmp_sizes(ascref_chip chip, const ascref_math* math, ascref_tmp_sizes* sizes) {
  return give_advice(chip, math, sizes, advise_math);
}

ascref_status ascref_softmax_run(ascref_core* core, const ascref_call* call,
                                 const ascref_softmax* softmax) {
  return run_described(core, call, __func__, softmax, run_softmax);
}

int ascref_softmax_tmp_sizes(ascref_chip chip, const ascref_softmax* softmax,
                             ascref_tmp_sizes* sizes) {
  return give_advice(chip, softmax, sizes, advise_softmax);
}

int64_t ascref_softmax_split_rows(const ascref_softmax* softmax, uint32_t tmp_bytes) {
  return is_whole(softmax) ? choose_split_rows(*softmax, tmp_bytes) : -1;
}

ascref_status ascref_broadcast_run(ascref_core* core, const ascref_call* call,
                                   const ascref_broadcast* broadcast) {
  return run_described(core, call, __func__, broadcast, run_broadcast);
}

int ascref_broadcast_tmp_sizes(ascref_chip chip, const ascref_broadcast* broadcast,
                               ascref_tmp_sizes* sizes) {
  return give_advice(chip, broadcast, sizes, advise_broadcast);
}

ascref_status ascref_global_fill(ascref_core* core, const ascref_call* call, uint32_t flags,
                                 int64_t element_size, ascref_operand dst, uint64_t bits,
                                 int64_t count) {
  return run_call(core, call, Api::kAscendC, __func__, [&](Call& c) {
    fill_global(c, flags, element_size, named(dst, "dst"), bits, count);
  });
}

ascref_status ascref_reduction_run(ascref_core* core, const ascref_call* call,
                                   const ascref_reduction* reduction) {
  return run_described(core, call, __func__, reduction, run_reduction);
}

int ascref_reduction_tmp_sizes(ascref_chip chip, const ascref_reduction* reduction,
                               ascref_tmp_sizes* sizes) {
  return give_advice(chip, reduction, sizes, advise_reduction);
}

ascref_status ascref_cumsum_run(ascref_core* core, const ascref_call* call,
                                const ascref_cumsum* cumsum) {
  return run_described(core, call, __func__, cumsum, run_cumsum);
}

int ascref_cumsum_tmp_sizes(ascref_chip chip, const ascref_cumsum* cumsum,
                            ascref_tmp_sizes* sizes) {
  return give_advice(chip, cumsum, sizes, advise_cumsum);
}

ascref_status ascref_quantization_run(ascref_core* core, const ascref_call* call,
                                      const ascref_quantization* quantization) {
  return run_described(core, call, __func__, quantization, run_quantization);
}

int ascref_quantization_tmp_sizes(ascref_chip chip, const ascref_quantization* quantization,
                                  ascref_tmp_sizes* sizes) {
  return give_advice(chip, quantization, sizes, advise_quantization);
}

ascref_status ascref_matrix_quantization_run(ascref_core* core, const ascref_call* call,
                                             const ascref_matrix_quantization* quantization) {
  return run_call(core, call, Api::kAscendC, __func__, [&](Call& c) {
    const auto given = c.read(quantization, "the description");
    if (!given) return;
    ascref_matrix_quantization description = *given;
    name_quantized_operands(description);
    run_matrix_quantization(c, description);
  });
}

ascref_status ascref_values_select(ascref_core* core, const ascref_call* call,
                                   const ascref_topk* topk) {
  return run_described(core, call, __func__, topk, run_radix_select);
}

int ascref_select_tmp_sizes(ascref_chip chip, const ascref_topk* topk, ascref_tmp_sizes* sizes) {
  return give_advice(chip, topk, sizes, advise_radix_select);
}
