/* Makes the calls of the ABI for buffers, the pool and its queues. */
#include "drive.h"

static uint32_t buffer_id(const subject* on, int64_t number) {
  return number > 0 && number <= MAX_BUFFERS ? on->buffer_ids[number] : 0;
}

static uint32_t queue_id(const subject* on, int64_t number) {
  return number >= 0 && number < on->queue_count ? on->queue_ids[number] : 0;
}

static ascref_status add_queue(subject* on, const ascref_call* call, const pool_queue_args* a) {
  const ascref_status status =
      ascref_pool_add_queue(on->core, call, (ascref_position)a->position, a->depth, a->count,
                            a->size, &on->queue_ids[on->queue_count]);
  on->queue_count += status == ASCREF_OK;
  return status;
}

static ascref_status make_call(subject* on, const ascref_call* call, const step* s,
                               ascref_buffer* made, int32_t* event) {
  switch (s->op) {
    case OP_ALLOC: return ascref_buffer_alloc(on->core, call, "a", s->alloc.size, made);
    case OP_PLACE:
      return ascref_buffer_place(on->core, call, NULL, s->place.offset, s->place.size, made);
    case OP_FREE: return ascref_buffer_free(on->core, call, buffer_id(on, s->release.buffer));
    case OP_POOL_OPEN: return ascref_pool_open(on->core, call, on);
    case OP_POOL_RESET: return ascref_pool_reset(on->core, call);
    case OP_POOL_CLOSE: return ascref_pool_close(on->core, call);
    case OP_POOL_BUFFER:
      return ascref_pool_add_buffer(on->core, call, (ascref_position)s->pool_buffer.position,
                                    s->pool_buffer.size, made);
    case OP_POOL_QUEUE: return add_queue(on, call, &s->pool_queue);
    case OP_POOL_GET:
      return ascref_pool_get_buffer(on->core, call, buffer_id(on, s->pool_get.buffer),
                                    s->pool_get.size, made);
    case OP_FETCH_EVENT:
      return ascref_pool_fetch_event(on->core, call, (ascref_pipe)s->event.from,
                                     (ascref_pipe)s->event.to, event);
    case OP_QUEUE_ALLOC:
      return ascref_queue_alloc(on->core, call, queue_id(on, s->queued.queue), made);
    case OP_QUEUE_PUSH:
      return ascref_queue_push(on->core, call, queue_id(on, s->queued.queue),
                               buffer_id(on, s->queued.buffer));
    case OP_QUEUE_POP: return ascref_queue_pop(on->core, call, queue_id(on, s->queued.queue), made);
    case OP_QUEUE_FREE:
      return ascref_queue_free(on->core, call, queue_id(on, s->queued.queue),
                               buffer_id(on, s->queued.buffer));
    default: abort();
  }
}

ascref_status drive_framework(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  ascref_buffer made = {0};
  int32_t event = 0;
  const ascref_status status = make_call(on, call, s, &made, &event);
  out[0] = s->op == OP_FETCH_EVENT ? event : (int64_t)made.offset;
  out[1] = (int64_t)made.size;
  on->last_buffer = made.id;
  return status;
}
