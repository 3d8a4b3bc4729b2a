// What the copies, sorts, waits and high-level calls of Ascend C++ stand for.
#include "tensors.h"

namespace spy {
namespace {

constexpr NdDmaConfig kNearest = {true, 3, 5};
constexpr SortConfig kDescending = {SortType::MERGE_SORT, true};
constexpr TopKConfig kSelect = {TopKAlgo::RADIX_SELECT, TopKOrder::SMALLEST, false};
constexpr SyncAllConfig kPipes = {PIPE_MTE3, PIPE_MTE2};
constexpr TanhConfig kPreciseTanh = {TanhAlgo::SUBSECTION_COMPENSATION};
constexpr PowerConfig kPrecisePower = {PowerAlgo::DOUBLE_FLOAT_TECH};
constexpr CumSumConfig kDownColumns = {false, false, false,
                                       CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY};
constexpr SoftmaxConfig kCompact = {true, 3, 5, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
constexpr AscendQuantConfig kCounts = {3, 5, 5, 7}, kOnes = {1, 1, 1, 1}, kNoCount = {0, 5, 5, 7},
                            kOnlyCount = {3, 0, 0, 0};

constexpr uint32_t when(bool condition, uint32_t flag) { return condition ? flag : 0; }

}  // namespace

// clang-format off
#define ENDS(DIRECTION) .direction = ASCREF_##DIRECTION, .dst = dst, .src = src0
#define IN_BLOCKS(DIRECTION, ...) IS_GIVEN(ascref_copy_blocks, ascref_block_copy, ENDS(DIRECTION), .element_size = 2, __VA_ARGS__)
#define PIECES .pieces = a, .piece_blocks = b, .src_gap = c, .dst_gap = d
#define COPIES(to, from, DIRECTION)                                                                \
  CALL(DataCopy(to(dst), from(src0), a)) IS(ascref_copy_elements, ASCREF_##DIRECTION, 2, dst, src0, a); \
  CALL(DataCopy(to(dst), from(src0), DataCopyParams(a, b, c, d)))     IN_BLOCKS(DIRECTION, PIECES);  \
  CALL(DataCopy(to(dst), from(src0), DataCopyParams(a, b, c, d), {})) IN_BLOCKS(DIRECTION, PIECES)
#define SLICED(DIRECTION, rank, ...) \
  IS_GIVEN(ascref_copy_slices, ascref_sliced_copy, ENDS(DIRECTION), .element_size = 2, .dimensions = rank, __VA_ARGS__)
#define SLICES(to, from, DIRECTION)                                                                \
  CALL(DataCopy(to(dst), from(src0), slices, slices + 1))                                          \
      SLICED(DIRECTION, 1, .dst_slices = {{a, b, c, d, 1}}, .src_slices = {{e, f, g, h, 2}});      \
  CALL(DataCopy(to(dst), from(src0), slices, slices + 1, 2))                                       \
      SLICED(DIRECTION, 2, .dst_slices = {{a, b, c, d, 1}, {e, f, g, h, 2}}, .src_slices = {{e, f, g, h, 2}, {0, 31, 0, 32, 0}})
#define PADDED(DIRECTION, ...)                                                                      \
  IS_GIVEN(ascref_copy_padded, ascref_padded_copy, ENDS(DIRECTION), .element_size = 2, .pieces = a, \
           .piece_size = b, .src_gap = c, .dst_gap = d, __VA_ARGS__)
#define PADDING .left_padding = e, .right_padding = f, .padding_bits = bits, .use_padding = yes
#define COPIES_IN(Name, to, from)                                                                   \
  CALL(Name(to(dst), from(src0), DataCopyExtParams(a, b, c, d, 0), {yes, e, f, scalar()})) PADDED(GM_TO_UB, PADDING); \
  CALL(Name<half, PaddingMode::Compact>(to(dst), from(src0), DataCopyParams(a, b, c, d), {yes, e, f, bits})) \
      PADDED(GM_TO_UB, PADDING, .compact = 1)
#define COPIES_OUT(Name, to, from)                                                            \
  CALL(Name(to(dst), from(src0), DataCopyExtParams(a, b, c, d, 0))) PADDED(UB_TO_GM);         \
  CALL(Name<half, PaddingMode::Compact>(to(dst), from(src0), DataCopyParams(a, b, c, d))) PADDED(UB_TO_GM, .compact = 1)
#define MATRICES(DIRECTION, ...) IS_GIVEN(ascref_copy_matrices, ascref_matrix_copy, ENDS(DIRECTION), .type = ASCREF_F16, __VA_ARGS__)
#define DIMENSIONS(its_flags, ...)                                                                  \
  IS_GIVEN(ascref_copy_ndim, ascref_ndim_copy, .flags = its_flags, .dst = dst, .src = src0, .element_size = 2, \
           .dimensions = {__VA_ARGS__, {1}, {1}, {1}}, .padding_bits = bits)

void spell_copies() {
  COPIES(ub, gm, GM_TO_UB); COPIES(gm, ub, UB_TO_GM); COPIES(ub, ub, UB_TO_UB);
  CALL(DataCopy(ub(dst), gm(src0), DataCopyParams())) IN_BLOCKS(GM_TO_UB, .pieces = 1);
  CALL(DataCopy(ub<int4b_t>(dst), gm<int4b_t>(src0), a)) IS(ascref_copy_elements, ASCREF_GM_TO_UB, 1, dst, src0, a / 2);
  const SliceInfo slices[3] = {{a, b, c, d, 1}, {e, f, g, h, 2}, {}};
  SLICES(ub, gm, GM_TO_UB); SLICES(gm, ub, UB_TO_GM);
  COPIES_IN(DataCopyPad, ub, gm);  COPIES_IN(DataCopyPadGm2UBImpl, at, at);
  COPIES_OUT(DataCopyPad, gm, ub); COPIES_OUT(DataCopyPadUB2GMImpl, at, at);
  CALL(DataCopyPad(ub(dst), gm(src0), DataCopyExtParams(), {}))
      IS_GIVEN(ascref_copy_padded, ascref_padded_copy, ENDS(GM_TO_UB), .element_size = 2, .pieces = 1);
  CALL(DataCopy(ub(dst), gm(src0), Nd2NzParams(a, b, c, d, e, f, g, h)))
      MATRICES(GM_TO_UB, .matrices = a, .rows = b, .columns = c, .nd_matrix_stride = d, .nd_row_stride = e,
               .nz_matrix_stride = h, .nz_column_stride = f, .nz_row_stride = g);
  CALL(DataCopy<half, true>(ub(dst), gm(src0), Nd2NzParams())) MATRICES(GM_TO_UB, .small_c0 = 1);
  CALL(DataCopy(gm(dst), ub(src0), Nz2NdParamsFull(a, b, c, d, e, f, g)))
      MATRICES(UB_TO_GM, .matrices = a, .rows = b, .columns = c, .nd_matrix_stride = g, .nd_row_stride = f,
               .nz_matrix_stride = d, .nz_column_stride = e);
  CALL(DataCopy(gm(dst), ub(src0), Nz2NdParamsFull())) MATRICES(UB_TO_GM, .matrices = 1, .nd_matrix_stride = 1, .nz_matrix_stride = 1);
  const NdDmaParams<half, 2> loops = {{{a, b}, {c, d}, {e, f}, {g, h}, {count, repeat}}, scalar()};
  CALL(DataCopy(ub(dst), gm(src0), loops))                    DIMENSIONS(0, {e, g, count, a, c}, {f, h, repeat, b, d});
  CALL(DataCopy<half, 2, kNearest>(ub(dst), gm(src0), loops)) DIMENSIONS(ASCREF_NDIM_NEAREST, {e, 3, 5, a, c}, {f, 3, 5, b, d});
  CALL(NdDmaDci())            IS(ascref_copy_refresh_ndim_cache);
  CALL(SetPadValue(scalar())) IS(ascref_copy_set_padding, ASCREF_F16, bits);
  CALL(SetLoopModePara({a, b, c, d, e, f}, DataCopyMVType::OUT_TO_UB))
      IS_ALL(ABI(ascref_copy_set_loop_strides, ASCREF_GM_TO_UB, 1, c, d), ABI(ascref_copy_set_loop_strides, ASCREF_GM_TO_UB, 2, e, f),
             ABI(ascref_copy_set_loop_counts, ASCREF_GM_TO_UB, a, b));
  CALL(ResetLoopModePara(DataCopyMVType::UB_TO_OUT)) IS(ascref_copy_set_loop_counts, ASCREF_UB_TO_GM, 1, 1);
}

#define SORTS(its_flags, INDEX, to_indices, from_indices, scratch)                                  \
  IS_GIVEN(ascref_values_sort, ascref_value_sort, .flags = its_flags, .type = ASCREF_F16, .index_type = ASCREF_##INDEX, \
           .dst = dst, .dst_indices = to_indices, .src = src0, .src_indices = from_indices, .tmp = scratch, .count = count)
#define TOPK_TENSORS ub(dst), ub<int32_t>(extra), ub(src0), ub<int32_t>(src1), ub<bool>(more[0])
#define TAKES_TOP(function, its_flags, scratch)                                                     \
  IS_GIVEN(function, ascref_topk, .flags = its_flags, .dst = dst, .dst_indices = extra, .src = src0, .src_indices = src1, \
           .finish = more[0], .tmp = scratch, .k = a, .rows = b, .inner = c, .n = d, .type = ASCREF_F16, .tiling = &tiled)

void spell_sorts() {
  const uint16_t lengths[4] = {a, b, c, d};
  const uint8_t valid = (4 << e % 3) - 1;
  const MrgSortSrcList<half> queues(ub(more[0]), ub(more[1]), ub(more[2]), ub(more[3]));
  ascref_merge merge = {.type = ASCREF_F16, .dst = dst, .queues = {more[0], more[1], more[2], more[3]},
                        .lengths = {a, b, c, d}, .valid_bit = valid, .repeat = repeat, .suspend = yes};
  uint32_t taken[4];
  uint16_t counts[4];
  CALL(Sort32(ub(dst), ub(src0), ub<uint32_t>(src1), a))         IS(ascref_pairs_bitsort, ASCREF_F16, dst, src0, src1, a);
  CALL(MrgSort(ub(dst), queues, {lengths, yes, valid, repeat}))  IS(ascref_pairs_mrgsort4, &merge);
  CALL(MrgSort4(ub(dst), queues, {lengths, yes, valid, repeat})) IS(ascref_proposals_mrgsort4, &merge);
  CALL(MrgSort(ub(dst), queues, {})) IS_GIVEN(ascref_pairs_mrgsort4, ascref_merge, .type = ASCREF_F16, .dst = dst, .queues = {more[0], more[1], more[2], more[3]}, .repeat = 1);
  CALL(MrgSort(ub(dst), queues, lengths, taken, valid, repeat))             IS_ALL(merge.suspend = 0, ABI(ascref_records_merge, &merge, taken));
  CALL(MrgSort<half, true>(ub(dst), queues, lengths, taken, valid, repeat)) IS_ALL(merge.suspend = 1, ABI(ascref_records_merge, &merge, taken));
  const auto note_counts = [&] { for (const uint16_t each : counts) note(each); };
  CALL(GetMrgSortResult(counts[0], counts[1], counts[2], counts[3]), note_counts())
      IS_ALL(ABI(ascref_merge_read_counts, counts), note_counts());
  CALL(ProposalConcat(ub(dst), ub(src0), a, b))  IS(ascref_proposals_concat, ASCREF_F16, dst, src0, a, b);
  CALL(ProposalExtract(ub(dst), ub(src0), a, b)) IS(ascref_proposals_extract, ASCREF_F16, dst, src0, a, b);
  CALL(RpSort16(ub(dst), ub(src0), a))           IS(ascref_proposals_sort16, ASCREF_F16, dst, src0, a);
  LocalTensor<half> joined;
  CALL(Concat(joined, ub(src0), ub(tmp), a), note(joined.ascref_view.as(nullptr)))
      IS_ALL(ABI(ascref_records_concat, ASCREF_F16, src0, tmp, a, taken), note(taken[0] != 0 ? tmp : src0));
  CALL(Sort<half, true>(ub(dst), ub(src0), ub<uint32_t>(src1), ub(tmp), a)) IS(ascref_records_sort, ASCREF_F16, dst, src0, src1, tmp, a, 1);
  CALL(Extract(ub(dst), ub<uint32_t>(extra), ub(src0), a))                  IS(ascref_records_extract, ASCREF_F16, dst, extra, src0, a);

  constexpr uint32_t kIndices = ASCREF_SORT_DST_INDEX | ASCREF_SORT_SRC_INDEX;
  CALL(Sort(ub(dst), ub(src0), count)) SORTS(ASCREF_SORT_FREE_UB, U32, kNone, kNone, kNone);
  CALL(Sort<half, true, kDescending>(ub(dst), ub(src0), ub<uint8_t>(tmp), count))
      SORTS(ASCREF_SORT_REUSE_SOURCE | ASCREF_SORT_MERGE | ASCREF_SORT_DESCEND, U32, kNone, kNone, tmp);
  CALL(Sort(ub(dst), ub<uint32_t>(extra), ub(src0), count))                   SORTS(ASCREF_SORT_DST_INDEX | ASCREF_SORT_FREE_UB, U32, extra, kNone, kNone);
  CALL(Sort(ub(dst), ub<uint32_t>(extra), ub(src0), ub<uint8_t>(tmp), count)) SORTS(ASCREF_SORT_DST_INDEX, U32, extra, kNone, tmp);
  CALL(Sort(ub(dst), ub<int64_t>(extra), ub(src0), ub<int64_t>(src1), count)) SORTS(kIndices | ASCREF_SORT_FREE_UB, I64, extra, src1, kNone);
  CALL(Sort(ub(dst), ub<int64_t>(extra), ub(src0), ub<int64_t>(src1), ub<uint8_t>(tmp), count)) SORTS(kIndices, I64, extra, src1, tmp);

  TopkTiling tiling{};
  tiling.tmpLocalSize = e;
  const ascref_topk_tiling tiled = {{e}};
  CALL(TopK(TOPK_TENSORS, a, tiling, {b, c, d}))                   TAKES_TOP(ascref_values_topk, ASCREF_TOPK_FREE_UB, kNone);
  CALL(TopK(TOPK_TENSORS, ub<uint8_t>(tmp), a, tiling, {b, c, d})) TAKES_TOP(ascref_values_topk, 0, tmp);
  CALL(TopK<half, true, false, false, TopKMode::TOPK_NSMALL>(TOPK_TENSORS, a, tiling, {b, c, d}, yes))
      TAKES_TOP(ascref_values_topk, ASCREF_TOPK_FREE_UB | ASCREF_TOPK_SRC_INDEX | ASCREF_TOPK_NSMALL | when(!yes, ASCREF_TOPK_SMALLEST), kNone);
  CALL(TopK<half, false, true>(TOPK_TENSORS, ub<uint8_t>(tmp), a, tiling, {b, c, d}, yes))
      TAKES_TOP(ascref_values_topk, ASCREF_TOPK_FINISH | when(!yes, ASCREF_TOPK_SMALLEST), tmp);
  CALL(TopK<half, false, false, true, TopKMode::TOPK_NORMAL, kSelect>(TOPK_TENSORS, ub<uint8_t>(tmp), a, tiling, {b, c, d}, yes))
      TAKES_TOP(ascref_values_select, when(true, ASCREF_TOPK_SMALLEST) | ASCREF_TOPK_UNSORTED | ASCREF_TOPK_REUSE_SOURCE, tmp);
}

#define EVENT(FROM, TO)                                                                  \
  CALL(SetFlag<HardEvent::FROM##_##TO>(a))  IS(ascref_pipe_notify, PIPE_##FROM, PIPE_##TO, a); \
  CALL(WaitFlag<HardEvent::FROM##_##TO>(a)) IS(ascref_pipe_wait, PIPE_##FROM, PIPE_##TO, a)
#define BOTH_WAYS(ONE, OTHER) EVENT(ONE, OTHER); EVENT(OTHER, ONE)
#define WORKSPACES gm<int32_t>(dst), ub<int32_t>(tmp)
#define IS_CONTROL(bit, value) IS(ascref_control_set, bit, bit, value)
#define READS_CONTROL(first, last, value) IS_ALL(ABI(ascref_control_get, first, last, &answer), note(value))

void spell_modes_and_waits() {
  const auto pipe = static_cast<pipe_t>(g);
  const auto other = static_cast<pipe_t>(h);
  BOTH_WAYS(S, V); BOTH_WAYS(S, MTE2); BOTH_WAYS(S, MTE3); BOTH_WAYS(V, MTE2); BOTH_WAYS(V, MTE3); BOTH_WAYS(MTE2, MTE3);
  CALL(SetFlag<HardEvent::V_V>(a), WaitFlag<HardEvent::V_V>(a)) IS(ascref_pipe_barrier, PIPE_V);
  CALL(TQueSync<PIPE_V, PIPE_S>().SetFlag(a))  IS(ascref_pipe_notify, PIPE_V, PIPE_S, a);
  CALL(TQueSync<PIPE_V, PIPE_S>().WaitFlag(a)) IS(ascref_pipe_wait, PIPE_V, PIPE_S, a);
  CALL(PipeBarrier<PIPE_MTE3>())         IS(ascref_pipe_barrier, PIPE_MTE3);
  CALL(DataSyncBarrier<MemDsbT::UB>())   IS(ascref_data_barrier, 2);
  CALL(Mutex::Lock<PIPE_V>(a))           IS(ascref_mutex_lock, PIPE_V, a, ASCREF_LOCK_BLOCK);
  CALL(Mutex::Unlock<PIPE_V>(a))         IS(ascref_mutex_unlock, PIPE_V, a, ASCREF_LOCK_BLOCK);
  CALL(set_flag(pipe, other, a))         IS(ascref_pipe_notify, pipe, other, a);
  CALL(wait_flag(pipe, other, a))        IS(ascref_pipe_wait, pipe, other, a);
  CALL(pipe_barrier(pipe))               IS(ascref_pipe_barrier, pipe);
  CALL(dsb(DSB_UB))                      IS(ascref_data_barrier, 2);
  CALL(get_buf(pipe, a, b))              IS(ascref_mutex_lock, pipe, a, b);
  CALL(rls_buf(pipe, a, b))              IS(ascref_mutex_unlock, pipe, a, b);

  CALL(SyncAll())                         IS(ascref_blocks_sync, 0, PIPE_ALL, PIPE_ALL);
  CALL(SyncAll<true, kPipes>())           IS(ascref_blocks_sync, 0, PIPE_MTE3, PIPE_MTE2);
  CALL(SyncAll<false, kPipes>())          IS(ascref_blocks_sync, ASCREF_SYNC_WITH_CUBE, PIPE_ALL, PIPE_ALL);
  CALL(SyncAll(WORKSPACES))               IS(ascref_blocks_soft_sync, dst, tmp, 0, 0);
  CALL(SyncAll<false>(WORKSPACES, a))     IS(ascref_blocks_soft_sync, dst, tmp, ASCREF_SYNC_WITH_CUBE, a);
  CALL(CrossCoreSetFlag<2, PIPE_MTE3>(a)) IS(ascref_blocks_arrive, 2, PIPE_MTE3, a);
  CALL(CrossCoreWaitFlag<2, PIPE_V>(a))   IS(ascref_blocks_wait, 2, PIPE_V, a);
  CALL(CrossCoreWaitFlag(a))              IS(ascref_blocks_wait, 0, PIPE_S, a);
  CALL(IBSet(WORKSPACES, a, b))           IS(ascref_blocks_set_flag, dst, tmp, 0, a, b);
  CALL(IBWait(WORKSPACES, a, b))          IS(ascref_blocks_take_flag, dst, tmp, 0, a, b);
  CALL(InitDetermineComputeWorkspace(WORKSPACES)) IS(ascref_blocks_turn, dst, tmp, ASCREF_TURN_INIT);
  CALL(WaitPreBlock(WORKSPACES))          IS(ascref_blocks_turn, dst, tmp, ASCREF_TURN_WAIT);
  CALL(NotifyNextBlock(WORKSPACES))       IS(ascref_blocks_turn, dst, tmp, ASCREF_TURN_PASS);

  uint16_t config[2];
  CALL(SetAtomicAdd<half>())     IS(ascref_atomic_set_mode, ASCREF_ATOMIC_ADD, ASCREF_F16);
  CALL(SetAtomicMax<int8_t>())   IS(ascref_atomic_set_mode, ASCREF_ATOMIC_MAX, ASCREF_I8);
  CALL(SetAtomicMin<int32_t>())  IS(ascref_atomic_set_mode, ASCREF_ATOMIC_MIN, ASCREF_I32);
  CALL(SetAtomicType<int16_t>()) IS(ascref_atomic_set_type, ASCREF_I16);
  CALL(SetAtomicNone())          IS(ascref_atomic_set_mode, ASCREF_ATOMIC_NONE, ASCREF_F32);
  CALL(DisableDmaAtomic())       IS(ascref_atomic_set_mode, ASCREF_ATOMIC_NONE, ASCREF_F32);
  CALL(SetStoreAtomicConfig<AtomicDtype::ATOMIC_S16, AtomicOp::ATOMIC_SUM>()) IS(ascref_atomic_set_store_config, 1, 3, 0);
  CALL(GetStoreAtomicConfig(config[0], config[1]), note(config[0]), note(config[1]))
      IS_ALL(ABI(ascref_atomic_get_store_config, config), note(config[0]), note(config[1]));
  CALL(note(AtomicAdd<uint64_t>(at<uint64_t>(dst), a)))    UPDATES(ADD, 0);
  CALL(note(AtomicMax<uint64_t>(at<uint64_t>(dst), a)))    UPDATES(MAX, 0);
  CALL(note(AtomicMin<uint64_t>(at<uint64_t>(dst), a)))    UPDATES(MIN, 0);
  CALL(note(AtomicExch<uint64_t>(at<uint64_t>(dst), a)))   UPDATES(EXCHANGE, 0);
  CALL(note(AtomicCas<uint64_t>(at<uint64_t>(dst), b, a))) UPDATES(CAS, b);

  CALL(DataCacheCleanAndInvalid<half, CacheLine::SINGLE_CACHE_LINE>(gm(dst))) IS(ascref_cache_clean, ASCREF_CACHE_DEFAULT, &dst);
  CALL(DataCacheCleanAndInvalid<half, CacheLine::ENTIRE_DATA_CACHE, DcciDst::CACHELINE_OUT>(gm(dst))) IS(ascref_cache_clean, ASCREF_CACHE_OUT, nullptr);
  CALL(DataCacheCleanAndInvalid<half, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_UB>(ub(dst)))  IS(ascref_cache_clean, ASCREF_CACHE_UB, &dst);
  CALL(dcci(at(dst), yes))                      IS(ascref_cache_clean, ASCREF_CACHE_DEFAULT, yes ? nullptr : &dst);
  CALL(dcci(at(dst), 0, CACHELINE_ATOMIC))      IS(ascref_cache_clean, ASCREF_CACHE_ATOMIC, &dst);
  CALL(DataCachePreload(gm<uint64_t>(dst), a))  IS(ascref_cache_preload, ascref_operand_at(at<char>(dst) + a));
  CALL(ICachePreLoad(a))                        IS(ascref_cache_preload_code, a);
  CALL(WriteGmByPassDCache(at<int16_t>(dst), a))    IS(ascref_uncached_store, dst, &a, 2);
  CALL(note(ReadGmByPassDCache(at<uint16_t>(dst)))) IS_ALL(ABI(ascref_uncached_load, dst, &result, 2), note(answer % 256));

  CALL(SetMaskCount())                            IS_CONTROL(56, 1);
  CALL(SetMaskNorm())                             IS_CONTROL(56, 0);
  CALL(ResetMask())                               IS(ascref_vector_set_mask, UINT64_MAX, UINT64_MAX);
  CALL(SetVectorMask<half>(words[1], words[0]))   IS(ascref_vector_set_mask, words[1], words[0]);
  CALL(SetVectorMask<half>(a))                    IS(ascref_vector_set_first_lanes, a);
  CALL(SetVectorMask<half, MaskMode::COUNTER>(a)) IS(ascref_vector_set_mask, 0, a);
  CALL(SetSaturationFlag<SaturationMode::FLOAT>(yes))         IS_CONTROL(48, !yes);
  CALL(SetSaturationFlag<SaturationMode::INT>(yes))           IS_CONTROL(53, yes);
  CALL(SetSaturationStrategy<OverrideStrategy::USE_GLOBAL>()) IS_CONTROL(60, 1);
  CALL(note(GetSaturationFlag<SaturationMode::CAST>()))       READS_CONTROL(59, 59, answer == 0);
  CALL(note(static_cast<uint8_t>(GetSaturationStrategy())))   READS_CONTROL(60, 60, answer % 256);
  CALL(SetCtrlSpr<6, 8>(a))      IS(ascref_control_set, 6, 8, a);
  CALL(ResetCtrlSpr<2, 59>())    IS(ascref_control_set, 2, 59, 2);
  CALL(ResetCtrlSpr<58, 60>())   IS(ascref_control_set, 58, 60, 4);
  CALL(note(GetCtrlSpr<6, 8>())) READS_CONTROL(6, 8, answer);
  CALL(set_ctrl(words[0]))       IS(ascref_control_set, 0, 63, words[0]);
  CALL(note(get_ctrl()))         READS_CONTROL(0, 63, answer);
  CALL(note(sbitset0(words[0], a))) COMPUTES(CLEAR_BIT, a);
  CALL(note(sbitset1(words[0], a))) COMPUTES(SET_BIT, a);

  float scales[16] = {};
  int16_t offsets[16] = {};
  bool signs[16] = {};
  uint64_t table[16] = {};
  table[a % 16] = ascref_deq_scale(scales[a % 16] = b, offsets[a % 16] = c, signs[a % 16] = yes);
  CALL(SetDeqScale(scalar()))                                   IS(ascref_vector_set_deq_scale, bits);
  CALL(SetDeqScale(b, c, yes))                                  IS(ascref_vector_set_deq_scale, table[a % 16]);
  CALL(SetDeqScale(ub(tmp), VdeqInfo(scales, offsets, signs))) IS(ascref_vector_set_deq_table, tmp, table);
}

// A call that is given no scratch says so in its flags.
#define FLAGS(scratch, further) .flags = when(scratch.address == nullptr, ASCREF_HIGH_FREE_UB) | (further)
#define MATH(FUNCTION, scalar_sources, scratch, its_count, ...)                                     \
  IS_GIVEN(ascref_math_run, ascref_math, FLAGS(scratch, ASCREF_MATH_SCALAR * scalar_sources), .function = ASCREF_MATH_##FUNCTION, \
           .type = ASCREF_F16, .dst = dst, __VA_ARGS__, .tmp = scratch, .count = static_cast<int64_t>(its_count))
#define WITHOUT_TMP(Name, FUNCTION)                                                      \
  CALL(Name(ub(dst), ub(src0), count)) MATH(FUNCTION, 0, kNone, count, .sources = {src0}); \
  CALL(Name(ub(dst), ub(src0)))        MATH(FUNCTION, 0, kNone, src0.size, .sources = {src0})
#define OF_ONE(Name, FUNCTION) \
  WITHOUT_TMP(Name, FUNCTION); CALL(Name(ub(dst), ub(src0), scratch, count)) MATH(FUNCTION, 0, tmp, count, .sources = {src0})
#define FOLDS(KIND, further, scratch, ...)                                                          \
  IS_GIVEN(ascref_reduction_run, ascref_reduction, FLAGS(scratch, further), .kind = ASCREF_REDUCE_##KIND, \
           .type = ASCREF_F16, .dst = dst, .src = src0, .tmp = scratch, .rows = a, __VA_ARGS__)
#define BY_PATTERN(Name, KIND)                                                                      \
  CALL(Name<half, Pattern::Reduce::AR>(ub(dst), ub(src0), shape, yes))                              \
      FOLDS(KIND, when(yes, ASCREF_REDUCE_INNER_PAD), kNone, .columns = b);                         \
  CALL(Name<half, Pattern::Reduce::RA, true>(ub(dst), ub(src0), scratch, shape, false))             \
      FOLDS(KIND, when(true, ASCREF_REDUCE_FIRST_AXIS) | ASCREF_HIGH_REUSE_SOURCE, tmp, .columns = b)
#define CUMULATES(further, scratch)                                                                 \
  IS_GIVEN(ascref_cumsum_run, ascref_cumsum, FLAGS(scratch, further), .type = ASCREF_F16, .dst = dst, \
           .last_row = extra, .src = src0, .tmp = scratch, .rows = a, .columns = b)
#define SPREADS(scratch, its_axis)                                                                  \
  IS_GIVEN(ascref_broadcast_run, ascref_broadcast, FLAGS(scratch, 0), .dst = dst, .src = src0, .tmp = scratch, \
           .element_size = 2, .rank = 2, .axis = its_axis, .dst_shape = {a, b}, .src_shape = {c, d})
#define QUANTIZES(further, TO, ...)                                                                 \
  IS_GIVEN(ascref_quantization_run, ascref_quantization, .flags = further, .type = ASCREF_F16,      \
           .dst_type = ASCREF_##TO, .dst = dst, .src = src0, __VA_ARGS__)
#define SOFTMAX(KIND, further, TOTAL, scratch, columns_in_use, ...)                                 \
  IS_GIVEN(ascref_softmax_run, ascref_softmax, FLAGS(scratch, further), .kind = ASCREF_SOFTMAX_##KIND, .type = ASCREF_F16, \
           .total_type = ASCREF_##TOTAL, .dst = dst, .src = src0, __VA_ARGS__ __VA_OPT__(, ) .tmp = scratch, .rows = a + 1, \
           .columns = b + 1, .real_rows = c, .real_columns = columns_in_use, .tiled_rows = e, .tiled_columns = f, .split_rows = g)
#define TOTALS .sum = more[0], .max = more[1]
#define EARLIER .in_sum = more[2], .in_max = more[3]
#define FLASH_TENSORS(Total) ub<Total>(more[0]), ub<Total>(more[1]), ub(src0), ub(extra), ub<Total>(more[2]), ub<Total>(more[3])

void spell_high_level_calls() {
  const LocalTensor<uint8_t> scratch = ub<uint8_t>(tmp);
  OF_ONE(Sigmoid, SIGMOID); OF_ONE(Log2, LOG2); OF_ONE(Floor, FLOOR); OF_ONE(Ceil, CEIL); OF_ONE(Round, ROUND);
  OF_ONE(Trunc, TRUNC); OF_ONE(Frac, FRAC); OF_ONE(Sign, SIGN); OF_ONE(Rint, RINT); OF_ONE(Tanh, TANH);
  WITHOUT_TMP(Log, LOG); WITHOUT_TMP(Log10, LOG10); WITHOUT_TMP(Silu, SILU);
  CALL(Tanh<half, false, kPreciseTanh>(ub(dst), ub(src0), scratch)) MATH(PRECISE_TANH, 0, tmp, src0.size, .sources = {src0});
  CALL(Xor(ub(dst), ub(src0), ub(src1), scratch, count)) MATH(XOR, 0, tmp, count, .sources = {src0, src1});
  CALL(Power<half, false, kPrecisePower>(ub(dst), ub(src0), ub(src1))) MATH(PRECISE_POWER, 0, kNone, src0.size, .sources = {src0, src1});
  CALL(Power(ub(dst), ub(src0), scalar()))            MATH(POWER, 2, kNone, src0.size, .sources = {src0}, .scalars = {0, bits});
  CALL(Power(ub(dst), scalar(), ub(src1), scratch))   MATH(POWER, 1, tmp, src1.size, .sources = {kNone, src1}, .scalars = {bits});
  CALL(ClampMin(ub(dst), ub(src0), scalar(), count))  MATH(CLAMP_MIN, 2, kNone, count, .sources = {src0}, .scalars = {0, bits});
  CALL(ClampMax(ub(dst), ub(src0), scratch, scalar(), count)) MATH(CLAMP_MAX, 2, tmp, count, .sources = {src0}, .scalars = {0, bits});
  CALL(Clamp(ub(dst), ub(src0), ub(src1), scalar(), count))   MATH(CLAMP, 4, kNone, count, .sources = {src0, src1}, .scalars = {0, 0, bits});
  CALL(Swish(ub(dst), ub(src0), count, scalar()))     MATH(SWISH, 2, kNone, count, .sources = {src0}, .scalars = {0, bits});

  const uint32_t shape[2] = {a, b};
  const uint32_t narrow[2] = {c, d};
  BY_PATTERN(ReduceSum, SUM); BY_PATTERN(ReduceMean, MEAN); BY_PATTERN(ReduceProd, PRODUCT); BY_PATTERN(ReduceMax, MAX);
  BY_PATTERN(ReduceMin, MIN); BY_PATTERN(ReduceAny, ANY); BY_PATTERN(ReduceAll, ALL);
  CALL(Sum(ub(dst), ub(src0), scratch, {a, b, c}))      FOLDS(ROW_SUM, 0, tmp, .columns = c, .inner = b);
  CALL(Mean(ub(dst), ub(src0), {a, b, c}))              FOLDS(ROW_MEAN, 0, kNone, .columns = c, .inner = b);
  CALL(Mean<half, float>(ub(dst), ub(src0), {a, b, c})) FOLDS(WIDE_MEAN, 0, kNone, .columns = c, .inner = b);
  CALL(CumSum(ub(dst), ub(extra), ub(src0), {a, b}))    CUMULATES(ASCREF_CUMSUM_LAST_ROW, kNone);
  CALL(CumSum<half, kDownColumns>(ub(dst), ub(extra), ub(src0), scratch, {a, b}))
      CUMULATES(ASCREF_CUMSUM_FIRST_AXIS | ASCREF_CUMSUM_SKLANSKY, tmp);
  CALL(Broadcast<half, 2, 1>(ub(dst), ub(src0), shape, narrow, scratch)) SPREADS(tmp, 1);
  CALL(BroadCast<half, 2, 0>(ub(dst), ub(src0), shape, narrow))          SPREADS(kNone, 0);
  BroadcastTiling spread;
  CALL(GetBroadcastTilingInfo<half>(2, shape, narrow, false, spread), Broadcast(ub(dst), ub(src0), shape, narrow, &spread))
      SPREADS(kNone, ASCREF_BROADCAST_ANY_AXES);
  CALL(Fill(gm(dst), a, scalar()))             IS(ascref_global_fill, 0, 2, dst, bits, a);
  CALL(InitGlobalMemory(gm(dst), a, scalar())) IS(ascref_global_fill, 0, 2, dst, bits, a);
  CALL(InitOutput(gm(dst), a, scalar()))       IS(ascref_global_fill, ASCREF_FILL_AS_INIT_OUTPUT, 2, dst, bits, a);

  const auto scale = static_cast<float>(a);
  const auto offset = static_cast<float>(b);
  constexpr uint32_t kBoth = ASCREF_QUANTIZE_SCALES | ASCREF_QUANTIZE_OFFSETS;
  CALL(AscendQuant(ub<int8_t>(dst), ub(src0), scratch, scale, offset, count))
      QUANTIZES(0, I8, .tmp = tmp, .scale = scale, .offset = offset, .count = count);
  CALL(AscendQuant(ub<int4b_t>(dst), ub(src0), scale, offset))
      QUANTIZES(ASCREF_HIGH_FREE_UB, I4, .scale = scale, .offset = offset, .count = static_cast<int64_t>(src0.size));
  CALL(AscendQuant(ub<int8_t>(dst), ub(src0), scratch, ub(src1), half(offset), c, count))
      QUANTIZES(ASCREF_QUANTIZE_SCALES, I8, .scales = src1, .tmp = tmp, .offset = offset, .count = count, .scale_count = c);
  CALL(AscendQuant(ub<int8_t>(dst), ub(src0), scratch, ub(src1), ub(extra), c, d, count))
      QUANTIZES(kBoth, I8, .scales = src1, .offsets = extra, .tmp = tmp, .count = count, .scale_count = c, .offset_count = d);
  CALL(AscendQuant<half, false, kCounts>(ub<int8_t>(dst), ub(src0), scratch, ub(src1), ub(extra)))
      QUANTIZES(kBoth, I8, .scales = src1, .offsets = extra, .tmp = tmp, .count = 3, .scale_count = 5, .offset_count = 5);
  CALL(AscendQuant<half, false, kOnes>(ub<int8_t>(dst), ub(src0), scale, offset, count))
      QUANTIZES(ASCREF_HIGH_FREE_UB, I8, .scale = scale, .offset = offset, .count = 1, .scale_count = 1, .offset_count = 1);
  CALL(AscendQuant<half, false, kNoCount>(ub<int8_t>(dst), ub(src0), scale, offset, count))
      QUANTIZES(ASCREF_HIGH_FREE_UB, I8, .scale = scale, .offset = offset, .count = count);
  CALL(AscendQuant<half, false, kOnlyCount>(ub<int8_t>(dst), ub(src0), scale, offset, count))
      QUANTIZES(ASCREF_HIGH_FREE_UB, I8, .scale = scale, .offset = offset, .count = count);

  const SoftMaxShapeInfo rows = {a + 1U, b + 1U, c, d};
  SoftMaxTiling tiling{};
  LogSoftMaxTiling log_tiling{};
  log_tiling.srcM = tiling.srcM = e;
  log_tiling.srcK = tiling.srcK = f;
  log_tiling.splitM = tiling.splitM = g;
  CALL(SoftMax(ub(dst), ub(src0), tiling, rows))                     SOFTMAX(PLAIN, 0, TYPE_NONE, kNone, d);
  CALL(SoftMax<half, true>(ub(dst), ub(src0), scratch, tiling, rows)) SOFTMAX(PLAIN, ASCREF_HIGH_REUSE_SOURCE, TYPE_NONE, tmp, d);
  CALL(SoftMax<half, false, true>(ub(dst), ub<float>(more[0]), ub<float>(more[1]), ub(src0), tiling, rows))
      SOFTMAX(WITH_TOTALS, ASCREF_SOFTMAX_BASIC_BLOCK, F32, kNone, d, TOTALS);
  CALL(SimpleSoftMax<half, false, false, true>(ub(dst), ub(more[2]), ub(more[3]), ub(src0), scratch, tiling, rows))
      SOFTMAX(SIMPLE, ASCREF_SOFTMAX_NZ, F16, tmp, d, EARLIER);
  CALL(LogSoftMax<half, true>(ub(dst), ub(more[0]), ub(more[1]), ub(src0), scratch, log_tiling, rows))
      SOFTMAX(LOG, ASCREF_HIGH_REUSE_SOURCE, F16, tmp, d, TOTALS);
  CALL(SoftmaxFlashV2(ub(dst), FLASH_TENSORS(half), tiling, rows)) SOFTMAX(FLASH, 0, F16, kNone, d, TOTALS, EARLIER, .exp_max = extra);
  CALL(SoftmaxFlashV2<half, true, false, true, false, kCompact>(ub(dst), FLASH_TENSORS(float), scratch, tiling, rows))
      SOFTMAX(FLASH_UPDATE, ASCREF_SOFTMAX_COMPACT, F32, tmp, 5, TOTALS, EARLIER, .exp_max = extra);
  CALL(SoftmaxFlashV2<half, true>(ub(dst), ub(src1), FLASH_TENSORS(half), tiling, rows))
      SOFTMAX(FLASH_OWN_MAX, 0, F16, kNone, d, TOTALS, EARLIER, .exp_max = extra, .own_max = src1);
}
// clang-format on

}  // namespace spy
