/* Buffers and queues, which lean to what the state makes legal. */
#include "decoder.h"

static void use_queue(decoder* d, step* s) {
  queued_args* a = &s->queued;
  const model* m = d->rig->oracle;
  a->queue = m->framework.first_live_queue +
             pick(d, m->framework.queue_count - m->framework.first_live_queue);
  a->buffer = 1 + pick(d, m->buffer_count);
  if (a->queue >= m->framework.queue_count || one_in(d, 8)) return;
  const queue* q = &m->framework.queues[a->queue];
  for (int64_t start = pick(d, q->count), i = start; i < start + q->count; ++i) {
    if (m->buffers[q->first + i % q->count].state == TAKEN) a->buffer = q->first + i % q->count + 1;
  }
}

static int64_t pick_size(decoder* d) {
  const int64_t all = d->rig->oracle->ub_bytes;
  return PICK_FROM(d, 1, 32, 33, 256, 256, 1024, all / 2, all);
}

static int64_t pick_position(decoder* d) {
  return PICK_FROM(d, ASCREF_VECIN, ASCREF_VECIN, ASCREF_VECOUT, ASCREF_VECCALC);
}

void decode_framework(decoder* d, step* s) {
  const model* m = d->rig->oracle;
  /* A call that stands alone has no earlier step to open its pool. */
  if (!d->crowded && operation_of(s->op)->dialect == IN_ASCENDC && s->op != OP_POOL_OPEN)
    rig_run(d->rig, &(step){.op = OP_POOL_OPEN});
  switch (s->op) {
    case OP_ALLOC: s->alloc.size = pick_size(d); break;
    case OP_PLACE:
      s->place.size = pick_size(d);
      s->place.offset = 256 * pick(d, 8);
      break;
    case OP_POOL_BUFFER:
      s->pool_buffer.size = pick_size(d);
      s->pool_buffer.position = pick_position(d);
      break;
    case OP_POOL_QUEUE:
      s->pool_queue.size = pick_size(d);
      s->pool_queue.position = pick_position(d);
      s->pool_queue.count = PICK_FROM(d, 1, 2, 3, 9);
      s->pool_queue.depth = PICK_FROM(d, 1, 2, 9);
      break;
    case OP_FREE: s->release.buffer = 1 + pick(d, m->buffer_count); break;
    case OP_POOL_GET:
      s->pool_get.buffer = 1 + pick(d, m->buffer_count);
      s->pool_get.size = PICK_FROM(d, -1, 32, 256, 288, 8);
      break;
    case OP_FETCH_EVENT:
      s->event.from = pick_pipe(d);
      s->event.to = pick_pipe(d);
      break;
    case OP_QUEUE_ALLOC:
    case OP_QUEUE_PUSH:
    case OP_QUEUE_POP:
    case OP_QUEUE_FREE: use_queue(d, s); break;
    default: break;
  }
}
