// Puts a spy in place of the functions of the ABI that the fronts call, so that a vendor's call can
// be compared with the call of the ABI that it stands for, on any arguments:
//
//   CALL(asc_sync_wait(PIPE_V, PIPE_S, a)) IS(ascref_pipe_wait, PIPE_V, PIPE_S, a);
//
// Include it before any of the vendor's headers.
#pragma once

#include <ascref/ascref.h>
#include <ascref/high_level.h>

#include <type_traits>

namespace spy {

// Each input draws these anew. An operand is never dereferenced, and its size counts elements.
inline ascref_operand dst, src0, src1, extra, tmp, more[4];
inline uint8_t a, b, c, d, e, f, g, h, count, repeat, bits;
inline uint8_t dst_block, src0_block, src1_block, dst_repeat, src0_repeat, src1_repeat;
inline bool yes, also;
inline uint64_t words[2];
inline uint64_t answer;  // what the spy gives back, through a pointer
inline constexpr ascref_operand kNone{};

// Each adds to the record of the call in progress.
void note(uint64_t word);
void note(const ascref_operand& given);
void note(const ascref_align_copy& given);
void note(const ascref_block_copy& given);
void note(const ascref_broadcast& given);
void note(const ascref_cumsum& given);
void note(const ascref_math& given);
void note(const ascref_matrix_copy& given);
void note(const ascref_merge& given);
void note(const ascref_ndim_copy& given);
void note(const ascref_padded_copy& given);
void note(const ascref_quantization& given);
void note(const ascref_reduction& given);
void note(const ascref_reg_move& given);
void note(const ascref_reg_op& given);
void note(const ascref_sliced_copy& given);
void note(const ascref_softmax& given);
void note(const ascref_topk& given);
void note(const ascref_value_sort& given);
void note(const ascref_vector_op& given);
void note_site(const ascref_call* call);

// The elements behind a function's pointer.
template <auto kFunction>
inline constexpr int kListLength = 1;
template <>
inline constexpr int kListLength<ascref_atomic_get_store_config> = 2;
template <>
inline constexpr int kListLength<ascref_merge_read_counts> = 4;
template <>
inline constexpr int kListLength<ascref_records_merge> = 4;
template <>
inline constexpr int kListLength<ascref_vector_set_addresses> = 8;
template <>
inline constexpr int kListLength<ascref_vector_set_deq_table> = ASCREF_DEQ_TABLE_SIZE;

template <class T>
void take(const T& argument, int /*length*/) {
  note(argument);
}
template <class T>
void take(T* list, int length) {
  note(list != nullptr);
  for (int i = 0; list != nullptr && i < length; ++i) {
    if constexpr (std::is_const_v<T>) {
      note(list[i]);
    } else {
      list[i] = static_cast<T>(answer + i);
    }
  }
}
inline void take(const ascref_merge* given, int /*length*/) { note(*given); }
inline void take(const void* value, int /*length*/) { note(*static_cast<const uint8_t*>(value)); }
inline void take(void* value, int /*length*/) { take(static_cast<uint8_t*>(value), 1); }

template <auto kFunction, class... Arguments>
ascref_status record(ascref_core* /*core*/, const ascref_call* call, Arguments... arguments) {
  note_site(call);
  note(reinterpret_cast<uintptr_t>(kFunction));
  (take(arguments, kListLength<kFunction>), ...);
  return ASCREF_OK;
}
template <auto kFunction, class... Arguments>
constexpr auto spy_on(ascref_status (* /*like*/)(ascref_core*, const ascref_call*, Arguments...)) {
  return record<kFunction, Arguments...>;
}
template <auto kFunction>
inline constexpr auto kSpy = spy_on<kFunction>(kFunction);

void begin_front(const char* spelling, const char* file, int line);
void begin_abi();
void compare();

// The operands of a vector instruction, and its scalar.
enum : uint32_t {
  kDst = 1,
  kSrc0 = 2,
  kSrc1 = 4,
  kExtra = 8,
  kTmp = 16,
  kScalar = 32,
  kUnary = kDst | kSrc0,
  kBinary = kUnary | kSrc1,
  kWithScalar = kUnary | kScalar
};

// An instruction on halves, with the drawn value in each field that its operands and form use.
ascref_vector_op instruction(ascref_vector_opcode opcode, uint32_t operands, ascref_lane_form form);
inline ascref_vector_op op;

// The tables.
void spell_c_vector_calls();
void spell_c_casts();
void spell_c_crosslane_calls();
void spell_other_c_calls();
void spell_elementwise_calls();
void spell_crosslane_calls();
void spell_copies();
void spell_sorts();
void spell_modes_and_waits();
void spell_high_level_calls();
void spell_register_calls();
void spell_register_moves();
void spell_c_register_calls();
void spell_c_register_moves();

}  // namespace spy

#define CALL(...) begin_front(#__VA_ARGS__, __FILE__, __LINE__), (__VA_ARGS__), begin_abi(),
#define ABI(function, ...) function(nullptr, nullptr __VA_OPT__(, ) __VA_ARGS__)
#define IS(...) ABI(__VA_ARGS__), compare()
// For several calls of the ABI, or a result to note.
#define IS_ALL(...) __VA_ARGS__, compare()
// For a function that takes a struct, of which these are the fields.
#define IS_GIVEN(function, Struct, ...) \
  IS(function, &static_cast<const Struct&>(Struct{__VA_ARGS__}))
// The last arguments set further fields of `op`.
#define VECTOR(OPCODE, operands, form, ...)                 \
  op = instruction(ASCREF_VECTOR_##OPCODE, operands, form), \
  __VA_ARGS__ __VA_OPT__(, ) ABI(ascref_vector_run, &op)
#define IS_VECTOR(...) VECTOR(__VA_ARGS__), compare()

#define ascref_atomic_get_store_config spy::kSpy<ascref_atomic_get_store_config>
#define ascref_atomic_set_mode spy::kSpy<ascref_atomic_set_mode>
#define ascref_atomic_set_store_config spy::kSpy<ascref_atomic_set_store_config>
#define ascref_atomic_set_type spy::kSpy<ascref_atomic_set_type>
#define ascref_atomic_update spy::kSpy<ascref_atomic_update>
#define ascref_blocks_arrive spy::kSpy<ascref_blocks_arrive>
#define ascref_blocks_set_flag spy::kSpy<ascref_blocks_set_flag>
#define ascref_blocks_soft_sync spy::kSpy<ascref_blocks_soft_sync>
#define ascref_blocks_sync spy::kSpy<ascref_blocks_sync>
#define ascref_blocks_take_flag spy::kSpy<ascref_blocks_take_flag>
#define ascref_blocks_turn spy::kSpy<ascref_blocks_turn>
#define ascref_blocks_wait spy::kSpy<ascref_blocks_wait>
#define ascref_broadcast_run spy::kSpy<ascref_broadcast_run>
#define ascref_cache_clean spy::kSpy<ascref_cache_clean>
#define ascref_cache_invalidate spy::kSpy<ascref_cache_invalidate>
#define ascref_cache_preload spy::kSpy<ascref_cache_preload>
#define ascref_cache_preload_code spy::kSpy<ascref_cache_preload_code>
#define ascref_control_get spy::kSpy<ascref_control_get>
#define ascref_control_set spy::kSpy<ascref_control_set>
#define ascref_copy_align spy::kSpy<ascref_copy_align>
#define ascref_copy_align_bursts spy::kSpy<ascref_copy_align_bursts>
#define ascref_copy_blocks spy::kSpy<ascref_copy_blocks>
#define ascref_copy_bursts spy::kSpy<ascref_copy_bursts>
#define ascref_copy_bytes spy::kSpy<ascref_copy_bytes>
#define ascref_copy_elements spy::kSpy<ascref_copy_elements>
#define ascref_copy_matrices spy::kSpy<ascref_copy_matrices>
#define ascref_copy_ndim spy::kSpy<ascref_copy_ndim>
#define ascref_copy_padded spy::kSpy<ascref_copy_padded>
#define ascref_copy_refresh_ndim_cache spy::kSpy<ascref_copy_refresh_ndim_cache>
#define ascref_copy_set_loop_counts spy::kSpy<ascref_copy_set_loop_counts>
#define ascref_copy_set_loop_strides spy::kSpy<ascref_copy_set_loop_strides>
#define ascref_copy_set_ndim_pad_counts spy::kSpy<ascref_copy_set_ndim_pad_counts>
#define ascref_copy_set_ndim_padding spy::kSpy<ascref_copy_set_ndim_padding>
#define ascref_copy_set_ndim_strides spy::kSpy<ascref_copy_set_ndim_strides>
#define ascref_copy_set_padding spy::kSpy<ascref_copy_set_padding>
#define ascref_copy_slices spy::kSpy<ascref_copy_slices>
#define ascref_cumsum_run spy::kSpy<ascref_cumsum_run>
#define ascref_data_barrier spy::kSpy<ascref_data_barrier>
#define ascref_global_fill spy::kSpy<ascref_global_fill>
#define ascref_math_run spy::kSpy<ascref_math_run>
#define ascref_merge_read_counts spy::kSpy<ascref_merge_read_counts>
#define ascref_mutex_lock spy::kSpy<ascref_mutex_lock>
#define ascref_mutex_unlock spy::kSpy<ascref_mutex_unlock>
#define ascref_pairs_bitsort spy::kSpy<ascref_pairs_bitsort>
#define ascref_pairs_mrgsort4 spy::kSpy<ascref_pairs_mrgsort4>
#define ascref_pipe_barrier spy::kSpy<ascref_pipe_barrier>
#define ascref_pipe_broadcast spy::kSpy<ascref_pipe_broadcast>
#define ascref_pipe_notify spy::kSpy<ascref_pipe_notify>
#define ascref_pipe_wait spy::kSpy<ascref_pipe_wait>
#define ascref_proposals_concat spy::kSpy<ascref_proposals_concat>
#define ascref_proposals_extract spy::kSpy<ascref_proposals_extract>
#define ascref_proposals_mrgsort4 spy::kSpy<ascref_proposals_mrgsort4>
#define ascref_proposals_sort16 spy::kSpy<ascref_proposals_sort16>
#define ascref_quantization_run spy::kSpy<ascref_quantization_run>
#define ascref_records_concat spy::kSpy<ascref_records_concat>
#define ascref_records_extract spy::kSpy<ascref_records_extract>
#define ascref_records_merge spy::kSpy<ascref_records_merge>
#define ascref_records_sort spy::kSpy<ascref_records_sort>
#define ascref_reduction_run spy::kSpy<ascref_reduction_run>
#define ascref_reg_barrier spy::kSpy<ascref_reg_barrier>
#define ascref_reg_load spy::kSpy<ascref_reg_load>
#define ascref_reg_run spy::kSpy<ascref_reg_run>
#define ascref_reg_store spy::kSpy<ascref_reg_store>
#define ascref_scalar_compute spy::kSpy<ascref_scalar_compute>
#define ascref_softmax_run spy::kSpy<ascref_softmax_run>
#define ascref_system_read spy::kSpy<ascref_system_read>
#define ascref_system_write spy::kSpy<ascref_system_write>
#define ascref_uncached_load spy::kSpy<ascref_uncached_load>
#define ascref_uncached_store spy::kSpy<ascref_uncached_store>
#define ascref_values_select spy::kSpy<ascref_values_select>
#define ascref_values_sort spy::kSpy<ascref_values_sort>
#define ascref_values_topk spy::kSpy<ascref_values_topk>
#define ascref_vector_fill spy::kSpy<ascref_vector_fill>
#define ascref_vector_run spy::kSpy<ascref_vector_run>
#define ascref_vector_set_addresses spy::kSpy<ascref_vector_set_addresses>
#define ascref_vector_set_deq_scale spy::kSpy<ascref_vector_set_deq_scale>
#define ascref_vector_set_deq_table spy::kSpy<ascref_vector_set_deq_table>
#define ascref_vector_set_first_lanes spy::kSpy<ascref_vector_set_first_lanes>
#define ascref_vector_set_mask spy::kSpy<ascref_vector_set_mask>
