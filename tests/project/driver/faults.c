/* `faults NAME` makes one mistake, on the line that names it. `faults NAME fixed` is its twin. */
/* clang-format off */
#include <c_api/asc_simd.h>
#include <stdlib.h>
#include <string.h>

static const char* chosen;
static int wrong;
static volatile float sink;

#define FAULT(name) if (strcmp(chosen, name) == 0)

static void wait_unless_wrong(pipe_t from, pipe_t to) {
  if (wrong) return;
  asc_sync_notify(from, to, EVENT_ID0);
  asc_sync_wait(from, to, EVENT_ID0);
}

/* Each leaves a copy in flight, and between them they need more than all of UB. */
static void send(__gm__ float* out) {
  __ubuf__ float big[40000];
  asc_copy_ub2gm(out, big, 32);
}

static void receive(__gm__ float* in) {
  __ubuf__ float big[40000];
  asc_copy_gm2ub(big, in, 32); /* same_array: missing-sync */
}

static void fill_ub(void) {
  __ubuf__ char rest[253952 - 512]; /* capacity: ub-overflow "rest" */
  rest[0] = 0;
}

/* Each round loads what the last one stored. */
__simd_vf__ static void double_twice(__ubuf__ float* data) {
  vector_float x, sum;
  for (uint16_t i = 0; i < 2; ++i) {
    asc_loadalign(x, data); /* rounds: missing-mem-bar asc_mem_bar(VST_VLD) */
    asc_add(sum, x, x, asc_create_mask_b32(PAT_VL32));
    asc_storealign(data, sum, asc_create_mask_b32(PAT_VL32));
    if (!wrong) asc_mem_bar(VST_VLD);
  }
}

__global__ __vector__ void kernel(__gm__ float* memory) {
  __ubuf__ float scores[32], sorted[64];
  __ubuf__ uint32_t indices[32] = {0};
  asc_copy_gm2ub_sync(scores, memory, sizeof scores - 32);
  const int count = 32 - (strcmp(chosen, "fill") == 0 && wrong);
  for (int i = 24; i < count; ++i) scores[i] = -1;
  asc_sync();

  FAULT("fill") asc_bitsort(sorted, scores, indices, 1);                 /* fill: unwritten-key */
  FAULT("bounds") asc_copy_gm2ub(scores, memory, 128 + 32 * wrong);      /* bounds: buffer-overrun array "scores" */
  FAULT("alignment") asc_copy_gm2ub(sorted + 8 - wrong, memory, 32);     /* alignment: misaligned */
  FAULT("global") sink = memory[63 + wrong];                             /* global: buffer-overrun */
  FAULT("index") scores[31 + wrong] = 1;                                 /* index: buffer-overrun index 32 is outside */
  FAULT("negative") sink = sorted[-wrong];                               /* negative: buffer-overrun array "sorted" */
  FAULT("memset") memset(scores, 0, sizeof scores + (size_t)wrong);      /* memset: buffer-overrun */
  FAULT("rounds") double_twice(scores);
  FAULT("queue") {
    __ubuf__ float merged[128];
    __ubuf__ float* queues[4] = {sorted, sorted + 32};
    asc_bitsort_sync(sorted, scores, indices, 1);
    asc_mrgsort4(merged, queues, 1, 16, 16 + wrong, 0, 0, false, 3); /* queue: buffer-overrun array "sorted" */
  }
  FAULT("capacity") {
    if (wrong) {
      __ubuf__ char more[1];
      (void)more;
      fill_ub();
    }
    fill_ub();
  }
  FAULT("dynamic") {
    extern __ubuf__ float rest[];
    asc_copy_gm2ub(rest, memory, 64 + 32 * wrong); /* dynamic: buffer-overrun array "rest" */
  }
  FAULT("too_much") exit(3);
  FAULT("load") {
    asc_copy_gm2ub(scores, memory, 32);
    sink = scores[8];
    wait_unless_wrong(PIPE_MTE2, PIPE_S);
    sink = scores[7]; /* load: missing-sync */
  }
  FAULT("update") {
    asc_copy_ub2gm(memory, scores, 32);
    wait_unless_wrong(PIPE_MTE3, PIPE_S);
    scores[0] += 1; /* update: missing-sync */
  }
  FAULT("store") {
    scores[3] = 1; /* store: earlier */
    wait_unless_wrong(PIPE_S, PIPE_V);
    asc_bitsort(sorted, scores, indices, 1); /* store: missing-sync */
  }
  FAULT("memcpy") {
    float copy[2];
    asc_copy_gm2ub(scores, memory, 32);
    wait_unless_wrong(PIPE_MTE2, PIPE_S);
    memcpy(copy, scores, sizeof copy); /* memcpy: missing-sync */
    sink = copy[0];
  }
  FAULT("same_array") {
    send(memory + 32);
    receive(memory);
    if (!wrong) asc_sync();
    receive(memory);
  }
  FAULT("flag") {
    asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID1); /* flag: notify-unconsumed */
    if (!wrong) asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID1);
  }
  FAULT("host") asc_copy_ub2gm(memory, scores, 32);
}

int main(int count, char** arguments) {
  chosen = arguments[1];
  wrong = count == 2;
  float* memory = ascref_gm_alloc(64 * sizeof(float));
  FAULT("dynamic") kernel<<<1, 64>>>(memory);
  else FAULT("too_much") kernel<<<1, 1 << 20>>>(memory);
  else kernel(memory);
  /* The kernel is over, and the host is no kernel. */
  memory[0] += 1;
  ascref_gm_free(ascref_current_core(), NULL, memory);
  FAULT("heap") {
    volatile char* volatile bytes = malloc(8); /* or UBSan knows its size, and speaks first */
    bytes[7 + wrong] = 0; /* heap: AddressSanitizer */
    free((void*)bytes);
  }
  return 0;
}
