/* Makes the calls of the ABI for buffers, the pool, its subpools and their queues. */
#include "drive.h"

static uint32_t buffer_id(const subject* on, int64_t number) {
  return number > 0 && number <= MAX_BUFFERS ? on->buffer_ids[number] : 0;
}

static uint32_t queue_id(const subject* on, int64_t number) {
  return number >= 0 && number < on->queue_count ? on->queue_ids[number] : 0;
}

static uint32_t subpool_id(const subject* on, int64_t number) {
  if (number == 0) return 0;
  return number > 0 && number <= on->subpool_count ? on->subpool_ids[number - 1] : UINT32_MAX;
}

static ascref_status add_queue(subject* on, const ascref_call* call, const step* s) {
  uint32_t* id = &on->queue_ids[on->queue_count];
  ascref_status status;
  if (s->op == OP_POOL_QUEUE) {
    const pool_queue_args* a = &s->pool_queue;
    status = ascref_pool_add_queue(on->core, call, (ascref_position)a->position, a->depth, a->count,
                                   a->size, id);
  } else {
    const bound_queue_args* a = &s->bound_queue;
    ascref_span places[64];
    for (int64_t i = 0; i < 64; ++i) places[i] = (ascref_span){a->offset + i * a->size, a->size};
    const ascref_queue_spec spec = {.struct_size = sizeof spec,
                                    .source = (ascref_position)a->source,
                                    .destination = (ascref_position)a->destination,
                                    .subpool = subpool_id(on, a->subpool),
                                    .depth = a->depth,
                                    .count = a->count,
                                    .size = a->size,
                                    .places = a->placed ? places : NULL};
    status = ascref_queue_add(on->core, call, &spec, id);
  }
  on->queue_count += status == ASCREF_OK;
  return status;
}

static ascref_status add_subpool(subject* on, const ascref_call* call, const subpool_args* a,
                                 int64_t* offset) {
  const ascref_subpool_spec spec = {.struct_size = sizeof spec,
                                    .position = (ascref_position)a->position,
                                    .parent = subpool_id(on, a->parent),
                                    .shared = subpool_id(on, a->shared),
                                    .size = a->size,
                                    .most_buffers = a->most};
  uint32_t id = subpool_id(on, a->again);
  const ascref_status status = ascref_subpool_add(on->core, call, &spec, &id, offset);
  if (id != subpool_id(on, a->again)) on->subpool_ids[on->subpool_count++] = id;
  return status;
}

static ascref_status use_queue(subject* on, const ascref_call* call, const step* s,
                               ascref_buffer* made, int32_t numbers[2]) {
  ascref_core* core = on->core;
  const uint32_t id = queue_id(on, s->queued.queue);
  const uint32_t tensor = buffer_id(on, s->queued.buffer);
  const ascref_position from = (ascref_position)s->queued.source;
  const ascref_position to = (ascref_position)s->queued.destination;
  switch (s->op) {
    case OP_QUEUE_ALLOC: return ascref_queue_alloc(core, call, id, made);
    case OP_QUEUE_PUSH: return ascref_queue_push(core, call, id, tensor);
    case OP_QUEUE_PUSH_BETWEEN: return ascref_queue_push_between(core, call, id, from, to, tensor);
    case OP_QUEUE_POP: return ascref_queue_pop(core, call, id, made);
    case OP_QUEUE_POP_BETWEEN: return ascref_queue_pop_between(core, call, id, from, to, made);
    case OP_QUEUE_POP_IN_PLACE: return ascref_queue_pop_in_place(core, call, id, tensor);
    case OP_QUEUE_FREE: return ascref_queue_free(core, call, id, tensor);
    case OP_QUEUE_FREE_EVENTS: return ascref_queue_release_events(core, call, id);
    case OP_QUEUE_COUNT: return ascref_queue_count(core, call, id, &numbers[0], &numbers[1]);
    default: abort();
  }
}

static ascref_status make_call(subject* on, const ascref_call* call, const step* s,
                               ascref_buffer* made, int32_t numbers[2], int64_t* offset) {
  ascref_core* core = on->core;
  const ascref_pipe from = (ascref_pipe)s->event.from;
  const ascref_pipe to = (ascref_pipe)s->event.to;
  switch (s->op) {
    case OP_ALLOC: return ascref_buffer_alloc(core, call, "a", s->alloc.size, made);
    case OP_PLACE:
      return ascref_buffer_place(core, call, NULL, s->place.offset, s->place.size, made);
    case OP_FREE: return ascref_buffer_free(core, call, buffer_id(on, s->release.buffer));
    case OP_POOL_OPEN: return ascref_pool_open(core, call, on);
    case OP_POOL_RESET: return ascref_pool_reset(core, call);
    case OP_POOL_ABANDON: return ascref_pool_abandon(core, call);
    case OP_POOL_CLOSE: return ascref_pool_close(core, call);
    case OP_ALLOCATOR: return ascref_allocator_open(core, call, offset);
    case OP_SUBPOOL: return add_subpool(on, call, &s->subpool, offset);
    case OP_SUBPOOL_RESET:
      return ascref_subpool_reset(core, call, subpool_id(on, s->of_subpool.subpool));
    case OP_SUBPOOL_CLOSE:
      return ascref_subpool_close(core, call, subpool_id(on, s->of_subpool.subpool));
    case OP_POOL_BUFFER: {
      const pool_buffer_args* a = &s->pool_buffer;
      const ascref_position position = (ascref_position)a->position;
      if (a->subpool == 0) return ascref_pool_add_buffer(core, call, position, a->size, made);
      return ascref_subpool_add_buffer(core, call, subpool_id(on, a->subpool), position, a->size,
                                       made);
    }
    case OP_POOL_QUEUE:
    case OP_BOUND_QUEUE: return add_queue(on, call, s);
    case OP_POOL_GET:
      return ascref_pool_get_buffer(core, call, buffer_id(on, s->pool_get.buffer), s->pool_get.size,
                                    made);
    case OP_POOL_GET_PART:
      return ascref_pool_get_part(core, call, buffer_id(on, s->pool_get.buffer), s->pool_get.offset,
                                  s->pool_get.size, made);
    case OP_POOL_GET_REST:
      return ascref_pool_get_rest(core, call, (ascref_position)s->alias.position, made);
    case OP_ALIAS:
      return ascref_buffer_alias(core, call, (ascref_position)s->alias.position, s->alias.offset,
                                 s->alias.size, made);
    case OP_SET_TAG:
      return ascref_buffer_set_tag(core, call, buffer_id(on, s->tag.buffer), (int32_t)s->tag.tag);
    case OP_GET_TAG:
      return ascref_buffer_get_tag(core, call, buffer_id(on, s->tag.buffer), numbers);
    case OP_FETCH_EVENT: return ascref_pool_fetch_event(core, call, from, to, numbers);
    case OP_TAKE_EVENT: return ascref_pool_take_event(core, call, from, to, numbers);
    case OP_RELEASE_EVENT: return ascref_pool_release_event(core, call, from, to, s->event.id);
    case OP_TAKE_MUTEX: return ascref_pool_take_mutex(core, call, numbers);
    case OP_RELEASE_MUTEX: return ascref_pool_release_mutex(core, call, s->mutex_id.id);
    default: return use_queue(on, call, s, made, numbers);
  }
}

ascref_status drive_framework(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  /* One line that makes an alias twice gets the same one, and each step stands for another line. */
  static uint32_t line;
  ascref_call own = *call;
  own.line = ++line;
  ascref_buffer made = {0};
  int32_t numbers[2] = {0, 0};
  const ascref_status status = make_call(on, &own, s, &made, numbers, &out[0]);
  out[0] += numbers[0] + (int64_t)made.offset; /* a call gives only one of the three */
  out[1] = numbers[1] + (int64_t)made.size;
  on->last_buffer = made.id;
  return status;
}
